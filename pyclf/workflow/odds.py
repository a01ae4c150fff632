"""The odds ratios of a logistic regression, as `train` and `report` show them."""

from __future__ import annotations

from math import exp, floor, inf, log10
from typing import Optional, cast

from ..core.explanation import Section
from ..core.predictor import Predictor
from ..models.logistic import LogisticRegression
from ..table.values import Label, Row, show
from .assessment import Z

MOST_ODDS_RATIOS = 30
OVERFLOWS = 709  # e to a much larger power is beyond a float


def odds_ratio(coefficient: float) -> str:
    """e to the coefficient, with digits enough to show how far it is from 1."""
    zeros = min(6, -floor(log10(abs(coefficient)))) if 0 < abs(coefficient) < 1 else 0
    return show(exp(coefficient) if coefficient < OVERFLOWS else inf, max(4, 3 + zeros))


def odds_ratios(model: Predictor, positive: Label) -> Optional[Section]:
    """The table of a fitted model's odds ratios, or None if it is no logistic regression.

    Of two classes, the odds are those of the `positive` one.
    """
    regression = model.innermost()
    if not isinstance(regression, LogisticRegression):
        return None
    summary = regression.summary()
    title = summary.title
    has_errors = "standard error" in summary.header
    names = summary.column("feature")
    coefficients = cast("list[float]", summary.column("coefficient"))
    errors = summary.column("standard error") if has_errors else [None] * len(names)
    first, *others = regression.class_list
    if positive == first and len(others) == 1:
        title = f"The odds of {show(first)} against {show(others[0])}"
        coefficients = [-coefficient for coefficient in coefficients]

    lines: list[Row] = []
    for name, coefficient, error in zip(names, coefficients, errors):
        line = [name, odds_ratio(coefficient)]
        if isinstance(error, float):
            line += [odds_ratio(coefficient - Z * error), odds_ratio(coefficient + Z * error)]
        elif has_errors:
            line += ["", ""]
        lines.append(line)

    footer = [
        "An odds ratio is what one more unit of the feature multiplies the odds by.",
        summary.footer.replace("(alpha=0)", "(train --set alpha=0)"),
    ]
    if len(lines) > MOST_ODDS_RATIOS:
        footer.append(f"Of {len(lines):,} lines, these are the furthest from 1.")
        largest = sorted(range(len(lines)), key=lambda i: -abs(coefficients[i]))[:MOST_ODDS_RATIOS]
        lines = [lines[i] for i in sorted(largest)]
    header = ["feature", "odds ratio", *(["95% from", "to"] if has_errors else [])]
    return Section(title, header, lines, " ".join(filter(None, footer)))
