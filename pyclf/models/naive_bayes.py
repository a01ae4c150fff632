"""Naive Bayes: ask which class would most probably have produced this row.

The chance of class c together with row x is both P(x) P(c | x) and P(c) P(x | c). Equate them,
and Bayes' rule follows:

    P(c | x) = P(c) P(x | c) / P(x)                                      (1)

The prior P(c) is the class's share of the training rows. P(x) is the sum of the numerators
over all classes, and only makes the answers add up to 1. The likelihood P(x | c) is the hard
part, since a whole row may never have been seen before. The naive step is to take the columns
as independent within a class, so that each can be learnt alone:

    P(x | c) = P(x_1 | c) P(x_2 | c) ... P(x_d | c)                      (2)

A long product of small numbers rounds to 0, so we add logs. The softmax of these scores is (1):

    score_c = log P(c) + sum_j log P(x_j | c)                            (3)

Summing (2) over all that a missing value might have been gives 1 for its factor, so it adds no
term. Nor does a category that training never saw.

For a category, count. If n_cv of the n_c rows of class c have the value v, the plain estimate is
n_cv / n_c; but then a single count of 0 vetoes the class, whatever the other columns say.
Laplace's cure is to pretend that each of the column's V values was seen alpha more times:

    P(v | c) = (n_cv + alpha) / (n_c + alpha V)                          (4)

For a number, use the height of a bell curve. The mean m and deviation s of the class's own
values (dividing by n_c) are the ones that make those values most probable:

    log P(x | c) = -log(s sqrt(2 pi)) - ((x - m) / s)^2 / 2              (5)

The likelihoods for words are in `bag_of_words.py`.

Of three rows that play, one is sunny; the one that does not play is sunny too. With alpha = 0,
the numerators of (1) are 3/4 * 1/3 and 1/4 * 1/1, which are equal:

    >>> X, y = [["sunny"], ["rainy"], ["rainy"], ["sunny"]], ["yes", "yes", "yes", "no"]
    >>> [round(p, 4) for p in CategoricalNB(alpha=0).fit(X, y).predict_proba([["sunny"]])[0]]
    [0.5, 0.5]

Cost: one pass over the n d cells to fit, and d steps for each class to predict.

It fails when columns repeat each other: (2) then counts the same evidence many times. The label
often survives this, but the probabilities are far too sure.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import fsum, hypot, inf, log, pi, sqrt
from operator import sub, truediv
from typing import Optional, Union, cast

from ..core.base import SoftmaxClassifier
from ..core.errors import check_number
from ..core.explanation import Origin, Section, Sections
from ..core.schema import Reads
from ..core.values import Label, Row, in_order
from ..maths.functions import log_or_minus_inf
from ..maths.matrix import Vector, add
from ..maths.moments import deviation, mean, smallest_step
from . import workings
from .bag_of_words import Bernoulli, Message, Multinomial
from .baseline import class_counts, shares
from .workings import Factor, fraction_text

LOG_ROOT_2PI = log(sqrt(2 * pi))


@dataclass
class Frequencies:
    """Equation (4), for one category column."""

    column: int
    counts: dict[Label, list[int]]  # n_cv, by value and then by class
    totals: list[int]  # n_c, less the rows in which the value is missing
    alpha: float

    @classmethod
    def learn(
        cls, column: int, rows: list[Row], y: list[int], classes: int, alpha: float
    ) -> Frequencies:
        seen = [(cast(Label, row[column]), c) for row, c in zip(rows, y) if row[column] is not None]
        counts = {value: [0] * classes for value in in_order(value for value, _ in seen)}
        for value, c in seen:
            counts[value][c] += 1
        return cls(column, counts, class_counts([c for _, c in seen], classes), alpha)

    def fraction(self, value: Label, c: int) -> tuple[float, float]:
        """Equation (4), above and below the line. With nothing seen, each value is as likely."""
        below = self.totals[c] + self.alpha * len(self.counts)
        return (self.counts[value][c] + self.alpha, below) if below else (1, len(self.counts))

    def log_likelihoods(self, row: Row) -> list[float]:
        value, classes = cast(Label, row[self.column]), range(len(self.totals))
        if value not in self.counts:
            return [0.0 for _ in classes]
        return [log_or_minus_inf(truediv(*self.fraction(value, c))) for c in classes]

    def factors(self, row: Row, c: int, names: list[str]) -> Iterator[Factor]:
        value = cast(Label, row[self.column])
        text = fraction_text(*self.fraction(value, c)) if value in self.counts else "no evidence"
        yield Factor(names[self.column], value, text, self.log_likelihoods(row)[c])


def bell_curves(by_class: list[Vector]) -> Optional[list[tuple[float, float]]]:
    """The m and s of each class in one column, or None if the column is constant.

    Equation (5) cannot take s = 0. A class whose values were all recorded alike is not known
    to be constant: only to vary by less than the column's smallest step. Values spread evenly
    over one step have the variance step^2 / 12. Every class also gets a billionth of the
    column's own variance, which, unlike a fixed number, means the same in every unit.
    """
    everything = [value for values in by_class for value in values]
    spread = deviation(everything, mean(everything)) if everything else 0.0
    if spread < 1e-300:
        return None
    curves, step = [], 0.0
    for values in by_class:
        m = mean(values or everything)  # a class with only gaps takes after the whole column
        s = deviation(values or everything, m)
        if s == 0:
            step = step or smallest_step(everything)
            s = step / sqrt(12)
        curves.append((m, hypot(s, sqrt(1e-9) * spread)))
    return curves


def log_density(xs: Vector, means: Vector, deviations: Vector, log_deviations: float) -> float:
    """Equation (5), summed over some columns. `hypot` is the root of a sum of squares."""
    length = hypot(*map(truediv, map(sub, xs, means), deviations))
    return -log_deviations - len(xs) * LOG_ROOT_2PI - length * length / 2


@dataclass
class Gaussians:
    """Equation (5), for all the number columns that vary."""

    columns: list[int]
    means: list[list[float]]  # by class, and then by column
    deviations: list[list[float]]

    @classmethod
    def learn(cls, columns: list[int], rows: list[Row], y: list[int], classes: int) -> Gaussians:
        groups: list[list[Row]] = [[] for _ in range(classes)]
        for row, c in zip(rows, y):
            groups[c].append(row)
        cells = [list(zip(*group)) for group in groups]  # by class, and then by column
        result = cls([], [[] for _ in groups], [[] for _ in groups])
        for j in columns:
            curves = bell_curves([[x for x in own[j] if x is not None] for own in cells])
            if curves:
                result.columns.append(j)
                for c, (m, s) in enumerate(curves):
                    result.means[c].append(m)
                    result.deviations[c].append(s)
        return result

    @cached_property
    def curves(self) -> list[tuple[Vector, Vector, float]]:
        return [(m, s, fsum(map(log, s))) for m, s in zip(self.means, self.deviations)]

    def log_likelihoods(self, row: Row) -> list[float]:
        xs = [row[j] for j in self.columns]
        if None in xs:
            return [fsum(term for *_, term in self.terms(row, c)) for c in range(len(self.means))]
        return [log_density(cast(Vector, xs), *curve) for curve in self.curves]

    def terms(self, row: Row, c: int) -> Iterator[tuple[int, float, float, float]]:
        """Column by column: its place, m, s, and equation (5)."""
        for j, m, s in zip(self.columns, self.means[c], self.deviations[c]):
            x = cast(Optional[float], row[j])
            yield j, m, s, 0.0 if x is None else log_density([x], [m], [s], log(s))

    def factors(self, row: Row, c: int, names: list[str]) -> Iterator[Factor]:
        for j, m, s, term in self.terms(row, c):
            text = "no evidence" if row[j] is None else workings.bell_text(m, s)
            yield Factor(names[j], row[j], text, term)


Likelihood = Union[Frequencies, Gaussians, Multinomial, Bernoulli]


class NaiveBayes(SoftmaxClassifier[Row]):
    """Equation (3). The five models below differ only in what they read, and as what."""

    def learn(self, rows: list[Row], y: list[int]) -> None:
        self.class_count_ = class_counts(y, len(self.classes_))
        self.likelihoods_ = self.learn_likelihoods(rows, y, len(self.classes_))

    @abstractmethod
    def learn_likelihoods(
        self, rows: list[Row], y: list[int], classes: int
    ) -> list[Likelihood]: ...

    @property
    def class_prior_(self) -> list[float]:
        return shares(self.class_count_)

    @cached_property
    def log_priors(self) -> list[float]:
        return list(map(log, self.class_prior_))

    def class_scores(self, row: Row) -> list[float]:
        scores = self.log_priors
        for likelihood in self.likelihoods_:
            scores = add(scores, likelihood.log_likelihoods(row))
        return list(self.log_priors if max(scores) == -inf else scores)  # (1) would be 0 / 0

    def working(self, row: Row, origin: Origin) -> list[Section]:
        names = self.schema_.names
        factors = [
            [factor for part in self.likelihoods_ for factor in part.factors(row, c, names)]
            for c in range(len(self.classes_))
        ]
        return workings.products(self.classes_, self.class_count_, factors, self.class_scores(row))

    def tables(self) -> Sections:
        """What was learnt: the prior, and the frequencies and likelihoods of every column."""
        self.check_fitted()
        names, classes = self.schema_.names, self.classes_
        sections = [workings.shares("Prior", classes, self.class_count_)]
        for part in self.likelihoods_:
            if isinstance(part, Gaussians):
                varying = [names[j] for j in part.columns]
                sections.append(workings.bell_table(classes, varying, part.means, part.deviations))
            else:
                sections.append(workings.frequency_table(classes, names[part.column], part))
        return Sections(sections)


class GaussianNB(NaiveBayes):
    """Naive Bayes on numbers. `theta_` and `var_` hold m and s^2 for the columns that vary."""

    @property
    def reads(self) -> Reads:
        return Reads(gaps=True)

    def learn_likelihoods(self, rows: list[Row], y: list[int], classes: int) -> list[Likelihood]:
        return [Gaussians.learn(list(range(len(rows[0]))), rows, y, classes)]

    @property
    def theta_(self) -> list[list[float]]:
        return cast(Gaussians, self.likelihoods_[0]).means

    @property
    def var_(self) -> list[list[float]]:
        return [[s * s for s in own] for own in cast(Gaussians, self.likelihoods_[0]).deviations]


@dataclass(eq=False, repr=False)
class MixedNB(NaiveBayes):
    """Naive Bayes on a whole table: (5) for numbers, (4) for categories, multinomial for words."""

    alpha: float = 1.0

    @property
    def reads(self) -> Reads:
        return Reads(categories=True, gaps=True, counts=True)

    def check_settings(self) -> None:
        check_number("alpha", self.alpha, zero=True)

    def learn_likelihoods(self, rows: list[Row], y: list[int], classes: int) -> list[Likelihood]:
        kinds = [kind for _, kind in self.schema_.features]
        numbers = [j for j, kind in enumerate(kinds) if kind == "number"]
        parts: list[Likelihood] = [Gaussians.learn(numbers, rows, y, classes)] if numbers else []
        for j, kind in enumerate(kinds):
            if kind == "counts":
                messages = [cast(Message, row[j]) for row in rows]
                parts.append(Multinomial.learn(j, messages, y, classes, self.alpha))
            elif kind != "number":
                parts.append(Frequencies.learn(j, rows, y, classes, self.alpha))
        return parts


class CategoricalNB(MixedNB):
    """Naive Bayes that takes every value as a category, be it text or a number."""

    @property
    def reads(self) -> Reads:
        return Reads(numbers=False, categories=True, gaps=True)


class MultinomialNB(MixedNB):
    """Naive Bayes on how often each word occurs: mappings of words, or lists of counts."""

    words: type[Multinomial | Bernoulli] = Multinomial

    @property
    def reads(self) -> Reads:
        return Reads(negatives=False, gaps=True, counts=True, one_message=True)

    def learn_likelihoods(self, rows: list[Row], y: list[int], classes: int) -> list[Likelihood]:
        messages = [cast(Message, row[0]) for row in rows]
        return [self.words.learn(0, messages, y, classes, self.alpha)]


class BernoulliNB(MultinomialNB):
    """Naive Bayes on which words occur at all. A value above 0 means present."""

    words = Bernoulli

    @property
    def reads(self) -> Reads:
        return Reads(gaps=True, counts=True, one_message=True)
