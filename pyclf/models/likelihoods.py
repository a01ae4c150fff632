"""The four likelihoods of naive Bayes: the formula of each, and how it is shown."""

from collections.abc import Iterator
from functools import partial
from math import exp, fsum, inf
from typing import NamedTuple, Union

from ..core.explanation import Section, most_important
from ..core.formulas import Formula
from ..core.schema import Schema
from ..core.sections import ClassLabels, four_digits, normalisation_section
from ..engines import bag_of_words, baseline, naive_bayes
from ..engines.bag_of_words import Bernoulli, Multinomial
from ..engines.naive_bayes import Frequencies, Gaussians, log_fraction, smoothed
from ..maths.matrix import Vector
from ..table.values import Cell, Row, show

Counted = Union[Frequencies, Multinomial, Bernoulli]
Likelihood = Union[Gaussians, Counted]


def log_likelihood(part: Likelihood) -> Formula:
    """From a row to its log likelihood under each class."""
    if isinstance(part, Gaussians):
        return partial(naive_bayes.log_gaussians, part)
    if isinstance(part, Frequencies):
        return partial(naive_bayes.log_frequencies, part)
    if isinstance(part, Multinomial):
        return partial(bag_of_words.log_multinomial, part)
    return partial(bag_of_words.log_bernoulli, part)


def fraction(part: Counted, value: baseline.AnyCell, c: int) -> tuple[float, float]:
    """P(value | c), above and below the line."""
    if isinstance(part, Bernoulli):
        return bag_of_words.coin(part.counts[value][c], part.totals[value][c], part.alpha, True)
    return smoothed(part.counts[value][c], part.totals[c], part.alpha, len(part.counts))


def fraction_text(fraction: tuple[float, float]) -> str:
    return "/".join(show(float(number), 10) for number in fraction)


class Factor(NamedTuple):
    """One likelihood in the product of naive Bayes."""

    name: str
    value: Cell
    text: str  # the fraction or the density that it is
    log: float


def factors(part: Likelihood, row: baseline.AnyRow, c: int, schema: Schema) -> Iterator[Factor]:
    """The terms that this part adds to the score of class c."""
    names = schema.names
    if isinstance(part, Gaussians):
        for gaussian in part.bells[c]:
            j, mu, sigma, _ = gaussian
            value, centre = schema.shown(names[j], row[j]), schema.shown(names[j], mu)
            text = (
                "no evidence"
                if value is None
                else f"normal({show(centre, 7)}, {four_digits(sigma)})"
            )
            yield Factor(names[j], value, text, naive_bayes.log_density([gaussian], row))
    elif isinstance(part, Frequencies):
        value = row[part.column]
        text = fraction_text(fraction(part, value, c)) if value in part.counts else "no evidence"
        yield Factor(names[part.column], value, text, naive_bayes.log_frequencies(part, row)[c])
    else:
        yield from word_factors(part, row[part.column], c)


def word_factors(
    part: Union[Multinomial, Bernoulli], bag: bag_of_words.Bag, c: int
) -> Iterator[Factor]:
    known = {word: n for word, n in bag.items() if word in part.counts and (n is None or n > 0)}
    for word, n in known.items():
        own = fraction(part, word, c)
        if n and isinstance(part, Multinomial):
            text = fraction_text(own) if n == 1 else f"({fraction_text(own)})^{show(n)}"
            yield Factor(word, n, text, n * log_fraction(own))
        elif n:
            yield Factor(word, "present", fraction_text(own), log_fraction(own))
    if isinstance(part, Bernoulli):
        _, absent = bag_of_words.log_present_and_absent(part, bag, c)
        name = f"{len(part.counts) - len(known)} words"
        yield Factor(name, "absent", "each 1 - p, multiplied", absent)


def products(
    classes: ClassLabels, counts: Vector, factors: list[list[Factor]], scores: Vector
) -> list[Section]:
    """The product of each class, and then the posterior."""
    logs = [[factor.log for factor in same] for same in zip(*factors)]
    shown, folded = most_important(
        [max(own) - min(own) if max(own) > -inf else inf for own in logs]
    )
    sections, totals = [], []
    for label, count, own in zip(classes, counts, factors):
        prior = count, sum(counts)
        kept = [Factor("prior", "", fraction_text(prior), log_fraction(prior))]
        kept += [own[j] for j in sorted(shown)]
        if folded:
            kept.append(Factor(f"{len(folded)} others", "", "", fsum(own[j].log for j in folded)))
        totals.append(fsum(factor.log for factor in kept))
        kept.append(Factor("product", "", "", totals[-1]))
        lines = [(*factor[:3], exp(min(factor.log, 709)), factor.log) for factor in kept]
        header = ("term", "value", "worked out as", "factor", "log")
        sections.append(Section(f"Prior and likelihoods of {show(label)}", header, lines))
    if any(factor.text.startswith("normal") for factor in factors[0]):
        sections[
            0
        ].footer = (
            "The Gaussian density normal(m, s) = e^(-((value - m) / s)^2 / 2) / (s sqrt(2 pi))"
        )
    title = "Posterior" if max(totals) > -inf else "Every product is 0, so the priors decide"
    return [*sections, normalisation_section(title, classes, scores, "log", "product")]


def table_of(part: Likelihood, classes: ClassLabels, schema: Schema) -> Section:
    """All that this part has learnt."""
    names = schema.names
    if not isinstance(part, Gaussians):
        return frequency_table(classes, names[part.column], part)
    header = ["feature", *(f"{show(c)} {what}" for c in classes for what in ("mean", "std"))]
    lines: list[Row] = [
        [
            names[by_class[0][0]],
            *(
                number
                for j, mu, sigma, _ in by_class
                for number in (schema.shown(names[j], mu), sigma)
            ),
        ]
        for by_class in zip(*part.bells)
    ]
    return Section("Gaussian likelihoods", header, lines)


def frequency_table(classes: ClassLabels, name: str, part: Counted) -> Section:
    values = list(part.counts)
    shown, folded = most_important([sum(part.counts[value]) for value in values])
    lines: list[Row] = []
    for value in (values[j] for j in shown):
        fractions = [fraction_text(fraction(part, value, c)) for c in range(len(classes))]
        lines.append([value, *part.counts[value], *fractions])
    if folded:
        rest = [fsum(own) for own in zip(*(part.counts[values[j]] for j in folded))]
        lines.append([f"{len(folded)} others", *rest, *[""] * len(classes)])
    header = ["value", *map(show, classes), *(f"P(value | {show(c)})" for c in classes)]
    return Section(f"Frequencies and likelihoods of {name}", header, lines)
