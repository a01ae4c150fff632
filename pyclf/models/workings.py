"""The tables that `explain` prints. The chapters work out the numbers; this lays them out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import exp, fsum, inf, log
from typing import Any, NamedTuple, Optional, Protocol

from ..core.explanation import MOST_LINES, Origin, Section, most_important
from ..core.values import Cell, Label, Row, show
from ..maths.functions import TIE, sigmoid, softmax
from ..maths.matrix import Matrix, Vector, times

Classes = Sequence[Label]


def short(number: float) -> str:
    return show(float(number), 4)


def shares(title: str, classes: Classes, counts: list[int]) -> Section:
    n = sum(counts)
    lines = [(label, count, count / n) for label, count in zip(classes, counts)]
    return Section(title, ("class", "rows", "share"), lines, f"share = rows / {n}")


def weighted_sums(
    classes: Classes,
    names: list[str],
    row: Vector,
    origin: Origin,
    coef: Matrix,
    intercept: Vector,
    scores: Vector,
) -> list[Section]:
    """Logistic regression: the sum of each class that has weights, and then the probabilities."""
    sections = []
    scored = slice(len(classes) - len(coef), None)
    for label, w, b, z in zip(classes[scored], coef, intercept, scores[scored]):
        terms = times(w, row)
        shown, folded = most_important(terms)
        lines: list[Row] = [
            (names[j], origin.given.get(names[j], row[j]), row[j], w[j], terms[j])
            for j in sorted(shown)
        ]
        if folded:
            lines.append((f"{len(folded)} others", "", "", "", fsum(terms[j] for j in folded)))
        lines += [("intercept", "", "", "", b), ("sum", "", "", "", z)]
        header = ("column", "value", "scaled", "weight", "product")
        sections.append(Section(f"Score of {show(label)}", header, lines))
    if len(classes) == 2:
        z, (no, yes) = scores[1], map(show, classes)
        footer = f"P({yes}) = 1 / (1 + e^{short(-z)}), and P({no}) is the rest."
        lines = list(zip(classes, softmax(scores)))
        return [*sections, Section("Sigmoid", ("class", "probability"), lines, footer)]
    return [*sections, division("Softmax", classes, scores, "score", "e^score")]


def division(title: str, classes: Classes, logs: Vector, log_name: str, name: str) -> Section:
    """From logs to shares. Where e^log is beyond a float, take a common factor out first."""
    shift = max(logs) if abs(max(logs)) > 500 else 0.0
    if shift:
        name = f"e^({log_name} - largest)"
    powers = [exp(z - shift) for z in logs]
    lines = list(zip(classes, logs, powers, softmax(logs)))
    footer = f"probability = {name} / {short(fsum(powers))}, the sum of that column"
    return Section(title, ("class", log_name, name, "probability"), lines, footer)


def votes(
    classes: Classes,
    neighbours: Sequence[tuple[int, int, float, float, float]],
    rows: Matrix,
    origin: Origin,
    scores: Vector,
    summed_distances: Vector,
) -> list[Section]:
    """kNN: who voted, and the count."""
    lines: list[Row] = [
        (i + 1, origin.restore(rows[i]), classes[c], distance, vote)
        for i, c, distance, _, vote in neighbours[:MOST_LINES]
    ]
    totals: list[Row] = []
    for c, label in enumerate(classes):
        rest = [vote for _, own, _, _, vote in neighbours[MOST_LINES:] if own == c]
        if rest:
            lines.append((f"{len(rest)} others", "", label, "", fsum(rest)))
        total = fsum(vote for _, own, _, _, vote in neighbours if own == c)
        totals.append((label, total, scores[c], summed_distances[c]))
    shared = any(place < 1 for _, _, _, place, _ in neighbours)
    note = "The rows tied at the last distance share the places left." if shared else ""
    everyone = short(fsum(vote for *_, vote in neighbours))
    return [
        Section("Neighbours", ("training row", "values", "class", "distance", "vote"), lines, note),
        Section(
            "Votes",
            ("class", "votes", "share", "summed distance"),
            totals,
            f"share = votes / {everyone}. A tie goes to the smaller summed distance.",
        ),
    ]


class Factor(NamedTuple):
    """One likelihood in the product of naive Bayes."""

    name: str
    value: Cell
    text: str  # the fraction or the density that it is
    log: float


def fraction_text(above: float, below: float) -> str:
    return f"{show(float(above), 10)}/{show(float(below), 10)}"


def bell_text(mean: float, deviation: float) -> str:
    return f"normal({show(mean, 7)}, {short(deviation)})"


def products(
    classes: Classes, counts: list[int], factors: list[list[Factor]], scores: Vector
) -> list[Section]:
    """Naive Bayes: the product of each class, and then the division."""
    logs = [[factor.log for factor in same] for same in zip(*factors)]
    shown, folded = most_important(
        [max(own) - min(own) if max(own) > -inf else inf for own in logs]
    )
    sections, totals = [], []
    for label, count, own in zip(classes, counts, factors):
        kept = [Factor("prior", "", fraction_text(count, sum(counts)), log(count / sum(counts)))]
        kept += [own[j] for j in sorted(shown)]
        if folded:
            kept.append(Factor(f"{len(folded)} others", "", "", fsum(own[j].log for j in folded)))
        totals.append(fsum(factor.log for factor in kept))
        kept.append(Factor("product", "", "", totals[-1]))
        lines = [(*factor[:3], exp(min(factor.log, 709)), factor.log) for factor in kept]
        header = ("term", "value", "worked out as", "factor", "log")
        sections.append(Section(f"If it is {show(label)}", header, lines))
    if any(factor.text.startswith("normal") for factor in factors[0]):
        sections[0].footer = "normal(m, s) = e^(-((value - m) / s)^2 / 2) / (s sqrt(2 pi))"
    title = "Division" if max(totals) > -inf else "Every product is 0, so the priors decide"
    return [*sections, division(title, classes, scores, "log", "product")]


def bell_table(classes: Classes, names: list[str], means: Matrix, deviations: Matrix) -> Section:
    header = ["column", *(f"{show(c)} {part}" for c in classes for part in ("mean", "deviation"))]
    lines: list[Row] = [
        [name, *(value for m, s in zip(means, deviations) for value in (m[j], s[j]))]
        for j, name in enumerate(names)
    ]
    return Section("Bell curves", header, lines)


class Counted(Protocol):
    """A likelihood made by counting. It counts either categories or words."""

    @property
    def counts(self) -> Mapping[Any, Sequence[float]]: ...

    def fraction(self, value: Any, c: int, /) -> tuple[float, float]: ...


def frequency_table(classes: Classes, name: str, part: Counted) -> Section:
    values = list(part.counts)
    shown, folded = most_important([sum(part.counts[value]) for value in values])
    lines: list[Row] = []
    for value in (values[j] for j in shown):
        fractions = [fraction_text(*part.fraction(value, c)) for c in range(len(classes))]
        lines.append([value, *part.counts[value], *fractions])
    if folded:
        rest = [fsum(own) for own in zip(*(part.counts[values[j]] for j in folded))]
        lines.append([f"{len(folded)} others", *rest, *[""] * len(classes)])
    header = ["value", *map(show, classes), *(f"P(value | {show(c)})" for c in classes)]
    return Section(f"Frequencies and likelihoods of {name}", header, lines)


def kernel_formula(kernel: object, gamma: float, coef0: float, degree: int) -> Section:
    formulas = {
        "linear": "x.z, with the training mean taken from both",
        "poly": f"({short(gamma)} x.z + {short(coef0)})^{degree}",
        "rbf": f"e^(-{short(gamma)} |x - z|^2)",
    }
    formula = formulas.get(str(kernel), "your own function")
    return Section("Kernel", footer=f"Between this row x and a support vector z: {formula}")


def kernel_sum(
    pair: Classes,
    vectors: Sequence[tuple[int, Vector, float]],
    a: Vector,
    bias: float,
    total: float,
    origin: Origin,
) -> Section:
    """One machine of an SVM. Each vector comes with its training row and its kernel value."""
    used = [(*vector, a_i) for vector, a_i in zip(vectors, a) if a_i]
    terms = [value * a_i for _, _, value, a_i in used]
    shown, folded = most_important(terms)
    lines: list[Row] = []
    for place in sorted(shown, key=lambda place: -abs(terms[place])):
        i, row, value, a_i = used[place]
        lines.append((i + 1, origin.restore(row), pair[a_i > 0], value, a_i, terms[place]))
    blank = ("",) * 4
    if folded:
        lines.append((f"{len(folded)} others", *blank, fsum(terms[place] for place in folded)))
    lines += [("bias", *blank, bias), ("sum", *blank, total)]
    first, second = map(show, pair)
    header = ("training row", "values", "class", "kernel", "coefficient", "product")
    footer = f"A sum above 0 means {second}, and otherwise {first}."
    return Section(f"Support vectors of {first} against {second}", header, lines, footer)


def pairwise(
    classes: Classes,
    pairs: list[tuple[int, int]],
    margins: Vector,
    votes: list[int],
    sums: Vector,
    scores: Vector,
) -> list[Section]:
    contests = [
        (classes[first], classes[second], z, classes[second if z > TIE else first])
        for (first, second), z in zip(pairs, margins)
    ]
    return [
        Section("Pairs", ("first", "second", "margin", "vote"), contests),
        Section(
            "Votes",
            ("class", "votes", "t", "score"),
            list(zip(classes, votes, sums, scores)),
            "t = margins won - margins lost. score = votes + t / (3 (|t| + 1)), to break ties.",
        ),
    ]


def against_the_rest(classes: Classes, scores: Vector, shares: Optional[Vector]) -> Section:
    title = "Each class against the rest"
    if shares is None:
        return Section(title, ("class", "score"), list(zip(classes, scores)), "The highest wins.")
    lines = list(zip(classes, scores, map(sigmoid, scores), shares))
    footer = "score = log(P(True) / P(False)). probability = sigmoid / the sum of that column"
    return Section(title, ("class", "score", "sigmoid", "probability"), lines, footer)


def under(question: str, sections: list[Section]) -> list[Section]:
    """The steps of an inner model, each headed by the question that it answers."""
    return [replace(section, title=f"{question} {section.title}") for section in sections]


def path(classes: Classes, steps: list[tuple[Cell, str]], counts: list[list[int]]) -> list[Section]:
    """A tree: each answer, with the training rows that gave the same answers so far."""
    lines: list[Row] = [("all training rows", "", *counts[0])]
    lines += [(text, value, *own) for (value, text), own in zip(steps, counts[1:])]
    if len(lines) > 3 * MOST_LINES:
        skipped = f"{len(lines) - 2 * MOST_LINES} other steps"
        lines[MOST_LINES:-MOST_LINES] = [(skipped, "", *counts[-MOST_LINES - 1])]
    header = ("answer", "value", *map(show, classes))
    return [Section("Path", header, lines), shares("Leaf", classes, counts[-1])]
