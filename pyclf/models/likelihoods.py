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
from ..engines.naive_bayes import Frequencies, Gaussians, log_fraction, smoothed_fraction
from ..maths.matrix import Vector
from ..table.values import Cell, Label, Row, show

CountedLikelihood = Union[Frequencies, Multinomial, Bernoulli]
Likelihood = Union[Gaussians, CountedLikelihood]

LARGEST_EXPONENT = 709  # e to a higher power overflows


def log_likelihood_formula(likelihood: Likelihood) -> Formula:
    """The function from a row to its log likelihood under each class."""
    if isinstance(likelihood, Gaussians):
        return partial(naive_bayes.log_gaussians, likelihood)
    if isinstance(likelihood, Frequencies):
        return partial(naive_bayes.log_frequencies, likelihood)
    if isinstance(likelihood, Multinomial):
        return partial(bag_of_words.log_multinomial, likelihood)
    return partial(bag_of_words.log_bernoulli, likelihood)


def likelihood_fraction(
    likelihood: CountedLikelihood, value: baseline.AnyCell, c: int
) -> tuple[float, float]:
    """P(value | c) for a category or a word, as (numerator, denominator)."""
    count, alpha = likelihood.counts[value][c], likelihood.alpha
    if isinstance(likelihood, Bernoulli):
        total = likelihood.totals[value][c]
        return bag_of_words.presence_fraction(count, total, alpha, present=True)
    return smoothed_fraction(count, likelihood.totals[c], alpha, len(likelihood.counts))


def fraction_text(fraction: tuple[float, float]) -> str:
    """A numerator and a denominator as text, such as "3/8"."""
    return "/".join(show(float(number), 10) for number in fraction)


class Factor(NamedTuple):
    """One factor in the product of naive Bayes, as a line of an explanation."""

    name: str  # of the feature or the word
    value: Cell
    text: str  # how it was worked out: a fraction or a density
    log: float


def factors_of(
    likelihood: Likelihood, row: baseline.AnyRow, c: int, schema: Schema
) -> Iterator[Factor]:
    """The factors that one likelihood puts into a row's product for class c."""
    if isinstance(likelihood, Gaussians):
        for gaussian in likelihood.bells[c]:
            yield gaussian_factor(gaussian, row, schema)
    elif isinstance(likelihood, Frequencies):
        yield category_factor(likelihood, row, c, schema)
    else:
        yield from word_factors(likelihood, row[likelihood.column], c)


def gaussian_factor(gaussian: naive_bayes.Gaussian, row: baseline.AnyRow, schema: Schema) -> Factor:
    """The factor of one number of the row: its density under this Gaussian, or 1 if missing."""
    j, mu, sigma, _ = gaussian
    name = schema.names[j]
    value = schema.shown_value(name, row[j])
    if value is None:
        text = "no evidence"
    else:
        text = f"normal({show(schema.shown_value(name, mu), 7)}, {four_digits(sigma)})"
    return Factor(name, value, text, naive_bayes.log_density([gaussian], row))


def category_factor(
    frequencies: Frequencies, row: baseline.AnyRow, c: int, schema: Schema
) -> Factor:
    """The factor of one category of the row: its likelihood in class c, or 1 if missing or new."""
    value = row[frequencies.column]
    if value in frequencies.counts:
        text = fraction_text(likelihood_fraction(frequencies, value, c))
    else:
        text = "no evidence"
    log_likelihood = naive_bayes.log_frequencies(frequencies, row)[c]
    return Factor(schema.names[frequencies.column], value, text, log_likelihood)


def word_factors(
    likelihood: Union[Multinomial, Bernoulli], bag: bag_of_words.Bag, c: int
) -> Iterator[Factor]:
    """The factor for class c of each known word in the bag; for Bernoulli, then of those absent."""
    not_absent = {
        word: count
        for word, count in bag.items()
        if word in likelihood.counts and (count is None or count > 0)
    }
    for word, count in not_absent.items():
        if count is None:
            continue
        fraction = likelihood_fraction(likelihood, word, c)
        text = fraction_text(fraction)
        if isinstance(likelihood, Multinomial):
            power_text = text if count == 1 else f"({text})^{show(count)}"
            yield Factor(word, count, power_text, count * log_fraction(fraction))
        else:
            yield Factor(word, "present", text, log_fraction(fraction))
    if isinstance(likelihood, Bernoulli):
        _, log_absent = bag_of_words.log_present_and_absent(likelihood, bag, c)
        name = f"{len(likelihood.counts) - len(not_absent)} words"
        yield Factor(name, "absent", "each 1 - p, multiplied", log_absent)


def range_of_logs(factors: tuple[Factor, ...]) -> float:
    """How much one feature's log likelihood differs between the classes; inf if it is ever -inf."""
    logs = [factor.log for factor in factors]
    return max(logs) - min(logs) if max(logs) > -inf else inf


def product_section(label: Label, factors: list[Factor], log_product: float) -> Section:
    """The table of one class's factors, and last their product."""
    lines = [
        (name, value, text, exp(min(log, LARGEST_EXPONENT)), log)
        for name, value, text, log in [*factors, Factor("product", "", "", log_product)]
    ]
    header = ("term", "value", "worked out as", "factor", "log")
    return Section(f"Prior and likelihoods of {show(label)}", header, lines)


def posterior_sections(
    classes: ClassLabels, counts: Vector, factors_by_class: list[list[Factor]], scores: Vector
) -> list[Section]:
    """A table for each class of its prior times its factors, and then one of the posterior.

    The priors are the shares of `counts`. Of many factors, those that differ least between the
    classes are folded into one line.
    """
    shown, folded = most_important(list(map(range_of_logs, zip(*factors_by_class))))
    sections, log_products = [], []
    for label, count, factors in zip(classes, counts, factors_by_class):
        prior = (count, sum(counts))
        listed = [Factor("prior", "", fraction_text(prior), log_fraction(prior))]
        listed += [factors[j] for j in sorted(shown)]
        if folded:
            log_of_others = fsum(factors[j].log for j in folded)
            listed.append(Factor(f"{len(folded)} others", "", "", log_of_others))
        log_product = fsum(factor.log for factor in listed)
        log_products.append(log_product)
        sections.append(product_section(label, listed, log_product))
    if any(factor.text.startswith("normal") for factor in factors_by_class[0]):
        note = "The Gaussian density normal(m, s) = e^(-((value - m) / s)^2 / 2) / (s sqrt(2 pi))"
        sections[0].footer = note
    title = "Posterior" if max(log_products) > -inf else "Every product is 0, so the priors decide"
    return [*sections, normalisation_section(title, classes, scores, "log", "product")]


def likelihood_table(likelihood: Likelihood, classes: ClassLabels, schema: Schema) -> Section:
    """The table of all that one likelihood has learnt."""
    if isinstance(likelihood, Gaussians):
        return gaussian_table(likelihood, classes, schema)
    return frequency_table(likelihood, classes, schema.names[likelihood.column])


def gaussian_table(gaussians: Gaussians, classes: ClassLabels, schema: Schema) -> Section:
    """The table of each number feature's mean and standard deviation in each class."""
    header = ["feature"]
    for label in classes:
        header += [f"{show(label)} mean", f"{show(label)} std"]
    names = schema.names
    lines: list[Row] = []
    for column_gaussians in zip(*gaussians.bells):
        j, _, _, _ = column_gaussians[0]
        line: list[Cell] = [names[j]]
        for _, mu, sigma, _ in column_gaussians:
            line += [schema.shown_value(names[j], mu), sigma]
        lines.append(line)
    return Section("Gaussian likelihoods", header, lines)


def frequency_table(likelihood: CountedLikelihood, classes: ClassLabels, name: str) -> Section:
    """The table of each value's count and likelihood in each class, for the feature of this name.

    Of many values, the rarest are folded into one line.
    """
    counts = likelihood.counts
    values = list(counts)
    shown, folded = most_important([sum(counts[value]) for value in values])
    lines: list[Row] = []
    for index in shown:
        value = values[index]
        fractions = [likelihood_fraction(likelihood, value, c) for c in range(len(classes))]
        lines.append([value, *counts[value], *map(fraction_text, fractions)])
    if folded:
        folded_counts = [counts[values[index]] for index in folded]
        totals = list(map(fsum, zip(*folded_counts)))
        blanks = [""] * len(classes)
        lines.append([f"{len(folded)} others", *totals, *blanks])
    header = ["value", *map(show, classes), *(f"P(value | {show(label)})" for label in classes)]
    return Section(f"Frequencies and likelihoods of {name}", header, lines)
