"""The tables that the explanations of several models share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import exp, fsum

from ..maths.functions import softmax
from ..maths.matrix import Matrix, Vector, times
from ..table.values import Label, Row, show
from .explanation import Origin, Section, most_important
from .schema import Schema

ClassLabels = Sequence[Label]

LARGEST_EXPONENT = 500  # e^500 and e^-500 are safely within the range of a float


def four_digits(number: float) -> str:
    """A number as text, rounded to four significant digits."""
    return show(float(number), 4)


def shares_section(title: str, classes: ClassLabels, counts: Vector) -> Section:
    """A table of each class's count of rows, and its share of them all."""
    total = sum(counts)
    lines = [(label, count, count / total) for label, count in zip(classes, counts)]
    return Section(title, ("class", "rows", "share"), lines, f"share = rows / {show(total, 7)}")


def normalisation_section(
    title: str, classes: ClassLabels, logs: Vector, log_name: str, power_name: str
) -> Section:
    """A table that leads from each class's log score, through e to that power, to its probability.

    The two names head those columns. Where the powers would be beyond a float, the largest log is
    subtracted from them all first.
    """
    shift = 0.0
    if abs(max(logs)) > LARGEST_EXPONENT:
        shift = max(logs)
        power_name = f"e^({log_name} - largest)"
    powers = [exp(log - shift) for log in logs]
    lines = list(zip(classes, logs, powers, softmax(logs)))
    footer = f"probability = {power_name} / {four_digits(fsum(powers))}, the sum of that column"
    return Section(title, ("class", log_name, power_name, "probability"), lines, footer)


def probabilities_section(classes: ClassLabels, scores: Vector) -> Section:
    """A table of the softmax of the scores. For the two scores 0 and z, it is the sigmoid of z."""
    if len(classes) != 2:
        return normalisation_section("Softmax", classes, scores, "score", "e^score")
    _, z = scores
    negative, positive = map(show, classes)
    footer = f"P({positive}) = 1 / (1 + e^{four_digits(-z)}), and P({negative}) is the rest."
    return Section("Sigmoid", ("class", "probability"), list(zip(classes, softmax(scores))), footer)


def weighted_sum_sections(
    classes: ClassLabels,
    names: list[str],
    row: Vector,
    origin: Origin,
    W: Matrix,
    intercepts: Vector,
    scores: Vector,
) -> list[Section]:
    """For each class that has weights, a table that adds up its score w.x + b.

    W has a row of weights for each class; but of two classes, the first has none.
    """
    first = len(classes) - len(W)
    return [
        weighted_sum_section(f"Score of {show(label)}", names, row, origin, w, b, score)
        for label, w, b, score in zip(classes[first:], W, intercepts, scores[first:])
    ]


def contributions_section(
    title: str,
    header: Sequence[str],
    start: Vector,
    credits: Mapping[int, Vector],
    total: Vector,
    schema: Schema,
    row: Row,
) -> Section:
    """A table of the starting scores, what each feature of the row added to them, and the total.

    `credits` holds the additions by the feature's index. It, `start` and `total` have a number for
    each name in the `header`.
    """
    features = sorted(credits)
    names = schema.names
    shown, folded = most_important([max(map(abs, credits[j])) for j in features])
    lines: list[Row] = [("start", "", *start)]
    for j in sorted(features[index] for index in shown):
        lines.append((names[j], schema.shown_value(names[j], row[j]), *credits[j]))
    if folded:
        other_credits = [credits[features[index]] for index in folded]
        lines.append((f"{len(folded)} others", "", *map(fsum, zip(*other_credits))))
    return Section(title, ("feature", "value", *header), [*lines, ("sum", "", *total)])


def weighted_sum_section(
    title: str, names: list[str], row: Vector, origin: Origin, w: Vector, b: float, total: float
) -> Section:
    """A table that adds up w.x + b for one row x, with a line for each important feature."""
    products = times(w, row)
    shown, folded = most_important(products)
    lines: list[Row] = [
        (names[j], origin.given.get(names[j], row[j]), row[j], w[j], products[j])
        for j in sorted(shown)
    ]
    if folded:
        lines.append((f"{len(folded)} others", "", "", "", fsum(products[j] for j in folded)))
    lines += [("intercept", "", "", "", b), ("sum", "", "", "", total)]
    return Section(title, ("feature", "value", "scaled", "weight", "product"), lines)
