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

OVERFLOWING_COEFFICIENT = 709  # from about here on, e^coefficient is too large for a float


class Term(NamedTuple):
    """A line of the summary, as a sum of the model's own weights."""

    name: str
    of_weights: dict[int, float]  # the factor of each weight, by its index
    of_intercept: float = 0.0  # the factor of the intercept

    def coefficient(self, weights: Vector, intercept: float) -> float:
        """The term's value, for a class with these weights and this intercept."""
        products = [factor * weights[j] for j, factor in self.of_weights.items()]
        return fsum([*products, self.of_intercept * intercept])


def summary_terms_of(columns: Sequence[str], preparation: Optional[Preparation]) -> list[Term]:
    """The terms of a summary: the intercept, each number, and each category but the reference.

    `columns` are the names of the model's own, and `preparation` says how those were made.
    """
    scalings, levels, _ = preparation or Preparation()
    index_of = {column: j for j, column in enumerate(columns)}

    def unscaled_factors(column: Optional[str], sign: int = 1) -> dict[int, float]:
        """The factors that give a column's coefficient before it was scaled, times `sign`.

        A category with no column has none, so its coefficient is 0.
        """
        if column is None:
            return {}
        _, unit = scalings.get(column, (0.0, 1.0))
        return {index_of[column]: sign / unit}

    # The intercept is the score where every number is 0, and every category is its reference.
    intercept = {index_of[column]: -shift / unit for column, (shift, unit) in scalings.items()}
    terms_by_column = {column: [Term(column, unscaled_factors(column))] for column in columns}
    for feature, (reference, *others) in levels.items():
        for j, factor in unscaled_factors(reference.column).items():
            intercept[j] = intercept.get(j, 0.0) + factor
        # The contrasts with the reference replace the terms of the feature's one-hot columns.
        one_hot = [level.column for level in [reference, *others] if level.column is not None]
        for column in one_hot:
            terms_by_column[column] = []
        terms_by_column[one_hot[0]] = [
            Term(
                f"{feature}={level.value}, against {reference.value}",
                {**unscaled_factors(level.column), **unscaled_factors(reference.column, -1)},
            )
            for level in others
        ]
    feature_terms = [term for terms in terms_by_column.values() for term in terms]
    return [Term("intercept", intercept, of_intercept=1.0), *feature_terms]


def unbounded_terms(terms: Sequence[Term], errors: Sequence[Optional[float]]) -> list[str]:
    """The names of the terms, but for the intercept, that have no finite estimate.

    `errors` holds the terms' standard errors for one class after another, with 0 for such a term.
    """
    names = [
        term.name
        for term, error in zip(cycle(terms), errors)
        if error == 0 and not term.of_intercept
    ]
    return list(dict.fromkeys(names))


def significance_cells(coefficient: float, error: Optional[float]) -> list[Cell]:
    """A coefficient's standard error, z and two-sided p, or three Nones if it has no error."""
    if not error:
        return [None, None, None]
    z = coefficient / error
    return [error, z, erfc(abs(z) / sqrt(2))]


def coefficient_table(
    classes: ClassLabels,
    terms: Sequence[Term],
    weights: Matrix,
    intercepts: Vector,
    errors: Sequence[Optional[float]],
    remarks: Sequence[str],
) -> Section:
    """The table of each term's coefficient and odds ratio, and with `errors`, its significance.

    The odds of each class are against the first. `errors` is empty, or has one entry for each line.
    The `remarks` go into the footer.
    """
    by_class = [[term.coefficient(w, b) for term in terms] for w, b in zip(weights, intercepts)]
    if len(classes) != 2:
        reference, *others = by_class
        by_class = [add(coefficients, reference, -1) for coefficients in others]
    lines: list[Row] = []
    for label, coefficients in zip(classes[1:], by_class):
        for term, coefficient in zip(terms, coefficients):
            name = term.name if len(classes) == 2 else f"{show(label)}: {term.name}"
            odds_ratio = exp(coefficient) if coefficient < OVERFLOWING_COEFFICIENT else inf
            line: list[Cell] = [name, coefficient, odds_ratio]
            if errors:
                line += significance_cells(coefficient, errors[len(lines)])
            lines.append(line)

    header = ["feature", "coefficient", "odds ratio"]
    if errors:
        header += ["standard error", "z", "p"]
    subject = show(classes[1]) if len(classes) == 2 else "each class"
    title = f"The odds of {subject} against {show(classes[0])}"
    warnings = [f"{name} has no finite estimate." for name in unbounded_terms(terms, errors)]
    return Section(title, header, lines, " ".join([*warnings, *remarks]))
