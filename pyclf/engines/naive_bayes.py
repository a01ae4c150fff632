"""The engine of `chapters/naive_bayes.py`. It adds weights, missing values, alpha = 0 and any unit.

A missing value adds no term to (3). That follows from (2): the probabilities of all the values that
it might have had add up to a factor of 1. A category that training never saw is skipped too, but
that is a convention. One could as well give it a count of 0 in (4), which would favour the smaller
classes.

With alpha = 0 a count of 0 vetoes its class, whose score is then -inf. The counts are kept, and not
their logs, so that an explanation can show each fraction.

The chapter's least sigma suits only standardised features. Here it comes from the feature's own
values (see `fit_gaussian`), so that a change of unit changes no probability.
"""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from math import fsum, hypot, inf, log, pi, sqrt
from typing import NamedTuple

from ..chapters.baseline import shares
from ..maths.functions import log_or_minus_inf
from ..maths.matrix import Vector, add
from ..maths.moments import Weights, deviation, mean, rounding_of, smallest_step
from .baseline import AnyCell, AnyRow
from .preparation import non_missing, sorted_values, weights_of_non_missing


def smoothed(count: float, total: float, alpha: float, V: int) -> tuple[float, float]:
    """Equation (4), above and below the line. If that would be (0, 0), give (1, V)."""
    return (count + alpha, total + alpha * V) if total or alpha else (1, V)


def log_fraction(fraction: tuple[float, float]) -> float:
    above, below = fraction
    return log_or_minus_inf(above / below)


class Frequencies(NamedTuple):
    """What is learnt of one category column."""

    column: int
    counts: dict[AnyCell, list[float]]  # n_cv, by value and then by class
    totals: list[float]  # n_c, without the rows whose value is missing
    alpha: float


def count_categories(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Frequencies:
    """For (4), count how often each value of column j comes with each class."""
    m, column = max(y) + 1, [x[j] for x in X]
    counts: dict[AnyCell, list[float]] = {v: [0] * m for v in sorted_values(non_missing(column))}
    totals: list[float] = [0] * m
    for v, c, weight in zip(column, y, weights or repeat(1)):
        if v is not None:
            counts[v][c] += weight
            totals[c] += weight
    return Frequencies(j, counts, totals, alpha)


def log_frequencies(frequencies: Frequencies, x: AnyRow) -> list[float]:
    """The log of equation (4), for each class. A missing or a new value gives 0 for all."""
    j, counts, totals, alpha = frequencies
    if x[j] not in counts:
        return [0.0] * len(totals)
    pairs = zip(counts[x[j]], totals)
    return [log_fraction(smoothed(n_cv, n_c, alpha, len(counts))) for n_cv, n_c in pairs]


Gaussian = tuple[int, float, float, float]  # a feature, mu, sigma, and the first term of (5)


def gaussian(j: int, mu: float, sigma: float) -> Gaussian:
    """The first term of (5) is the log of its peak, and is the same for every row."""
    return j, mu, sigma, -log(sigma * sqrt(2 * pi))


def fit_gaussian(j: int, by_class: Sequence[Vector], weights: Sequence[Weights]) -> list[Gaussian]:
    """A Gaussian for each class's values in column j, or none if the column is constant.

    Equation (5) cannot take sigma = 0. But values that were all recorded alike are only known to
    differ by less than the column's smallest step. So spread them evenly over one such step. The
    mean of u^2 from -1/2 to 1/2 is 1/12, which gives sigma = step / sqrt(12). And lest a sigma be
    mere rounding, each sigma^2 gets a billionth of the column's: `hypot(a, b)` is sqrt(a^2 + b^2).
    A class with no values takes the mean and the deviation of the whole column.
    """
    sizes = [fsum(own) if own else len(values) for values, own in zip(by_class, weights)]
    if not any(sizes):
        return []
    means = [mean(values, own) if values else 0.0 for values, own in zip(by_class, weights)]
    sigmas = [deviation(*own) if own[0] else 0.0 for own in zip(by_class, means, weights)]
    # The whole column's variance is that within the classes, plus that of their means.
    centre = mean(means, sizes)
    spread = hypot(deviation(sigmas, 0.0, sizes), deviation(means, centre, sizes))
    if spread <= rounding_of(centre):
        return []
    flat = smallest_step([*chain(*by_class)]) / sqrt(12) if 0 in sigmas else 0.0
    curves = [(mu, sigma) if n else (centre, spread) for mu, sigma, n in zip(means, sigmas, sizes)]
    return [gaussian(j, mu, hypot(sigma or flat, sqrt(1e-9) * spread)) for mu, sigma in curves]


class Gaussians(NamedTuple):
    """What is learnt of all the number columns."""

    bells: list[list[Gaussian]]  # by class, and then by column


def fit_gaussians(
    X: Sequence[AnyRow], y: Sequence[int], columns: Sequence[int], weights: Weights = None
) -> Gaussians:
    """Part the rows by class, and fit the curves of each of these columns."""
    members: list[list[int]] = [[] for _ in range(max(y) + 1)]
    for i, c in enumerate(y):
        members[c].append(i)
    cells = [list(zip(*[X[i] for i in own])) or [()] * len(X[0]) for own in members]
    heavy = [weights and [weights[i] for i in own] for own in members]
    fitted = []
    for j in columns:
        by_class = [own[j] for own in cells]
        fitted.append(
            fit_gaussian(
                j,
                list(map(non_missing, by_class)),
                list(map(weights_of_non_missing, by_class, heavy)),
            )
        )
    return Gaussians([[curves[c] for curves in fitted if curves] for c in range(len(members))])


def log_density(curves: Sequence[Gaussian], x: AnyRow) -> float:
    """Equation (5), summed over the curves of one class. A missing value adds nothing."""
    peaks = squares = 0.0
    for j, mu, sigma, log_peak in curves:
        v = x[j]
        if v is not None:
            z = (v - mu) / sigma
            peaks += log_peak
            squares += z * z
    return peaks - squares / 2


def log_gaussians(gaussians: Gaussians, x: AnyRow) -> list[float]:
    """The same, for each class."""
    return [log_density(curves, x) for curves in gaussians.bells]


class Model(NamedTuple):
    log_priors: list[float]
    evidence: list[Callable[[AnyRow], list[float]]]  # each gives some log P(x_j | c), for every c


def log_priors(counts: Vector) -> list[float]:
    return [log_or_minus_inf(share) for share in shares(counts)]


def scores(model: Model, x: AnyRow) -> list[float]:
    """Equation (3). If every class is vetoed, (1) would be 0 / 0, and the priors decide."""
    totals = model.log_priors
    for log_likelihoods in model.evidence:
        totals = add(totals, log_likelihoods(x))
    return list(totals if max(totals) > -inf else model.log_priors)
