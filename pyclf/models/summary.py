"""The coefficients of a logistic regression, in the user's own units and categories.

The table is the whole model: a row's score is the intercept, plus each number times its
coefficient, plus the coefficient of each category that is not the reference. e^coefficient is the
odds ratio, by which one more unit of the feature multiplies the odds.

z = coefficient / standard error counts how many such errors it lies from 0, and p is the chance of
lying at least that far if the feature did nothing.
"""

from collections.abc import Sequence
from itertools import cycle
from math import erfc, exp, fsum, inf, sqrt
from typing import NamedTuple, Optional

from ..core.explanation import Section
from ..core.sections import ClassLabels
from ..maths.matrix import Matrix, Vector, add
from ..table.preparation import Preparation
from ..table.values import Cell, Row, show


class Term(NamedTuple):
    """A line of the summary, as a sum of the model's own weights."""

    name: str
    of_weights: dict[int, float]  # the factor of each weight, by its index
    of_intercept: float = 0.0

    def coefficient(self, weights: Vector, intercept: float) -> float:
        products = [factor * weights[j] for j, factor in self.of_weights.items()]
        return fsum([*products, self.of_intercept * intercept])


def terms_of(columns: Sequence[str], preparation: Optional[Preparation]) -> list[Term]:
    """The intercept, a term for each number, and one for each category but the reference."""
    scalings, levels, _ = preparation or Preparation()
    index = {column: j for j, column in enumerate(columns)}

    def per_unit(column: Optional[str], sign: int = 1) -> dict[int, float]:
        """The coefficient of a column before it was scaled. A level with no column has 0."""
        if column is None:
            return {}
        _, unit = scalings.get(column, (0.0, 1.0))
        return {index[column]: sign / unit}

    # The intercept is the score where every number is 0, and every category is its reference.
    intercept = {index[column]: -shift / unit for column, (shift, unit) in scalings.items()}
    by_column = {column: [Term(column, per_unit(column))] for column in columns}
    for feature, (reference, *others) in levels.items():
        for j, factor in per_unit(reference.column).items():
            intercept[j] = intercept.get(j, 0.0) + factor
        encoded = [level.column for level in [reference, *others] if level.column is not None]
        by_column.update({column: [] for column in encoded})
        by_column[encoded[0]] = [
            Term(
                f"{feature}={level.value}, against {reference.value}",
                {**per_unit(level.column), **per_unit(reference.column, -1)},
            )
            for level in others
        ]
    return [Term("intercept", intercept, 1.0), *(t for terms in by_column.values() for t in terms)]


def unbounded(terms: Sequence[Term], errors: Sequence[Optional[float]]) -> list[str]:
    """The names of the terms, but for the intercept, that have no finite estimate."""
    names = [
        term.name
        for term, error in zip(cycle(terms), errors)
        if error == 0 and not term.of_intercept
    ]
    return list(dict.fromkeys(names))


def significance(coefficient: float, error: Optional[float]) -> list[Cell]:
    """The standard error, z and p, or three missing values if there is no error."""
    if not error:
        return [None, None, None]
    return [error, coefficient / error, erfc(abs(coefficient / error) / sqrt(2))]


def summary(
    classes: ClassLabels,
    terms: Sequence[Term],
    weights: Matrix,
    intercepts: Vector,
    errors: Sequence[Optional[float]],
    remarks: Sequence[str],
) -> Section:
    """The table. Among more than two classes, the odds of each are against the first."""
    by_class = [[term.coefficient(w, b) for term in terms] for w, b in zip(weights, intercepts)]
    if len(classes) != 2:
        by_class = [add(coefficients, by_class[0], -1) for coefficients in by_class[1:]]
    lines: list[Row] = []
    for label, coefficients in zip(classes[1:], by_class):
        for term, coefficient in zip(terms, coefficients):
            name = term.name if len(classes) == 2 else f"{show(label)}: {term.name}"
            odds_ratio = exp(coefficient) if coefficient < 709 else inf
            tests = significance(coefficient, errors[len(lines)]) if errors else []
            lines.append([name, coefficient, odds_ratio, *tests])

    header = ["feature", "coefficient", "odds ratio"]
    if errors:
        header += ["standard error", "z", "p"]
    subject = show(classes[1]) if len(classes) == 2 else "each class"
    endless = [f"{name} has no finite estimate." for name in unbounded(terms, errors)]
    title = f"The odds of {subject} against {show(classes[0])}"
    return Section(title, header, lines, " ".join([*endless, *remarks]))
