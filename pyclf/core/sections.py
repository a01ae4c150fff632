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


def four_digits(number: float) -> str:
    return show(float(number), 4)


def shares_section(title: str, classes: ClassLabels, counts: Vector) -> Section:
    n = sum(counts)
    lines = [(label, count, count / n) for label, count in zip(classes, counts)]
    return Section(title, ("class", "rows", "share"), lines, f"share = rows / {show(n, 7)}")


def normalisation_section(
    title: str, classes: ClassLabels, logs: Vector, log_name: str, name: str
) -> Section:
    """From logs to shares. Where e^log is beyond a float, take a common factor out first."""
    shift = max(logs) if abs(max(logs)) > 500 else 0.0
    if shift:
        name = f"e^({log_name} - largest)"
    powers = [exp(z - shift) for z in logs]
    lines = list(zip(classes, logs, powers, softmax(logs)))
    footer = f"probability = {name} / {four_digits(fsum(powers))}, the sum of that column"
    return Section(title, ("class", log_name, name, "probability"), lines, footer)


def probabilities_section(classes: ClassLabels, scores: Vector) -> Section:
    """The softmax of the scores, which for the two scores 0 and z is the sigmoid of z."""
    if len(classes) != 2:
        return normalisation_section("Softmax", classes, scores, "score", "e^score")
    z, (no, yes) = scores[1], map(show, classes)
    footer = f"P({yes}) = 1 / (1 + e^{four_digits(-z)}), and P({no}) is the rest."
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
    """The sum of each class that has weights. Of two classes, the first has none."""
    scored = slice(len(classes) - len(W), None)
    return [
        weighted_sum(f"Score of {show(label)}", names, row, origin, w, b, z)
        for label, w, b, z in zip(classes[scored], W, intercepts, scores[scored])
    ]


def credits_section(
    title: str,
    header: Sequence[str],
    start: Vector,
    credits: Mapping[int, Vector],
    total: Vector,
    schema: Schema,
    row: Row,
) -> Section:
    """A start, what each feature added to it, and the total."""
    columns, names = sorted(credits), schema.names
    shown, folded = most_important([max(map(abs, credits[j])) for j in columns])
    lines: list[Row] = [("start", "", *start)]
    for j in sorted(columns[place] for place in shown):
        lines.append((names[j], schema.shown(names[j], row[j]), *credits[j]))
    if folded:
        rest = [credits[columns[place]] for place in folded]
        lines.append((f"{len(folded)} others", "", *map(fsum, zip(*rest))))
    return Section(title, ("feature", "value", *header), [*lines, ("sum", "", *total)])


def weighted_sum(
    title: str, names: list[str], row: Vector, origin: Origin, w: Vector, b: float, total: float
) -> Section:
    terms = times(w, row)
    shown, folded = most_important(terms)
    lines: list[Row] = [
        (names[j], origin.given.get(names[j], row[j]), row[j], w[j], terms[j])
        for j in sorted(shown)
    ]
    if folded:
        lines.append((f"{len(folded)} others", "", "", "", fsum(terms[j] for j in folded)))
    lines += [("intercept", "", "", "", b), ("sum", "", "", "", total)]
    return Section(title, ("feature", "value", "scaled", "weight", "product"), lines)
