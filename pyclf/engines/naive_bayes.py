"""The engine of `chapters/naive_bayes.py`. It adds weights, missing values, alpha = 0 and any unit.

A missing value adds no term to (3). That follows from (2): the probabilities of all the values that
it might have had add up to a factor of 1. A category that training never saw is skipped too, but
that is a convention. One could as well give it a count of 0 in (4), which would favour the smaller
classes.

With alpha = 0 a count of 0 makes its class impossible, with the score -inf. The counts are kept,
and not their logs, so that an explanation can show each fraction.

The chapter's least sigma suits only standardised features. Here it comes from the feature's own
values (see `gaussians_of_column`), so that a change of unit changes no probability.
"""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from math import fsum, hypot, inf, log, pi, sqrt
from typing import NamedTuple

from ..chapters.baseline import shares
from ..maths.functions import log_or_minus_inf
from ..maths.matrix import Vector, add
from ..maths.moments import Weights, deviation, mean, rounding_of, smallest_step
from .baseline import AnyCell, AnyRow, weights_at
from .preparation import non_missing, sorted_values, weights_of_non_missing

VARIANCE_SMOOTHING = 1e-9  # the share of a column's variance that is added to that of each class


def smoothed_fraction(count: float, total: float, alpha: float, V: int) -> tuple[float, float]:
    """The smoothed probability (4) of one of V values, as (numerator, denominator).

    Where that would be 0 / 0, it is 1 / V.
    """
    if total == 0 and alpha == 0:
        return 1, V
    return count + alpha, total + alpha * V


def log_fraction(fraction: tuple[float, float]) -> float:
    """The log of numerator / denominator, or -inf if that is 0."""
    numerator, denominator = fraction
    return log_or_minus_inf(numerator / denominator)


class Frequencies(NamedTuple):
    """How often each value of one category column comes with each class."""

    column: int
    counts: dict[AnyCell, list[float]]  # n_cv, by value and then by class
    totals: list[float]  # n_c, without the rows whose value is missing
    alpha: float


def count_categories(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Frequencies:
    """How often each value of column j comes with each class: the counts of (4)."""
    m = max(y) + 1
    column = [x[j] for x in X]
    values = sorted_values(non_missing(column))
    counts: dict[AnyCell, list[float]] = {value: [0] * m for value in values}
    totals: list[float] = [0] * m
    for value, c, weight in zip(column, y, weights or repeat(1)):
        if value is not None:
            counts[value][c] += weight
            totals[c] += weight
    return Frequencies(j, counts, totals, alpha)


def log_frequencies(frequencies: Frequencies, x: AnyRow) -> list[float]:
    """The log likelihood (4) of the row's category under each class; 0 if it is missing or new."""
    j, counts, totals, alpha = frequencies
    if x[j] not in counts:
        return [0.0] * len(totals)
    return [
        log_fraction(smoothed_fraction(n_cv, n_c, alpha, len(counts)))
        for n_cv, n_c in zip(counts[x[j]], totals)
    ]


# A column, mu, sigma, and the log of the density's peak. Model files hold it as a plain tuple.
Gaussian = tuple[int, float, float, float]


def gaussian(j: int, mu: float, sigma: float) -> Gaussian:
    """The Gaussian of column j with this mean and standard deviation, and the log of its peak.

    That log is the first term of (5), and is the same for every row.
    """
    return j, mu, sigma, -log(sigma * sqrt(2 * pi))


def gaussians_of_column(
    j: int, values_by_class: Sequence[Vector], weights_by_class: Sequence[Weights]
) -> list[Gaussian]:
    """A Gaussian for each class's values in column j, or none if the column is constant or empty.

    Equation (5) cannot take sigma = 0. But values that were all recorded alike are only known to
    differ by less than the column's smallest step. So spread them evenly over one such step. The
    mean of u^2 from -1/2 to 1/2 is 1/12, which gives sigma = step / sqrt(12). And lest a sigma be
    mere rounding, each sigma^2 gets a billionth of the column's: `hypot(a, b)` is sqrt(a^2 + b^2).
    A class with no values takes the mean and the deviation of the whole column.
    """
    sizes, means, sigmas = [], [], []
    for values, weights in zip(values_by_class, weights_by_class):
        mu = mean(values, weights) if values else 0.0
        sizes.append(fsum(weights) if weights else len(values))
        means.append(mu)
        sigmas.append(deviation(values, mu, weights) if values else 0.0)
    if not any(sizes):
        return []

    # The whole column's variance is that within the classes, plus that of their means.
    column_mean = mean(means, sizes)
    column_sigma = hypot(deviation(sigmas, 0.0, sizes), deviation(means, column_mean, sizes))
    if column_sigma <= rounding_of(column_mean):
        return []

    if 0 in sigmas:
        sigma_of_one_step = smallest_step(list(chain(*values_by_class))) / sqrt(12)
        sigmas = [sigma_of_one_step if sigma == 0 else sigma for sigma in sigmas]
    gaussians = []
    for size, mu, sigma in zip(sizes, means, sigmas):
        if size == 0:
            mu, sigma = column_mean, column_sigma
        gaussians.append(gaussian(j, mu, hypot(sigma, sqrt(VARIANCE_SMOOTHING) * column_sigma)))
    return gaussians


class Gaussians(NamedTuple):
    """A Gaussian for each class and each number column that varies."""

    bells: list[list[Gaussian]]  # the Gaussians, by class and then by column. Files use this name


def fit_gaussians(
    X: Sequence[AnyRow], y: Sequence[int], columns: Sequence[int], weights: Weights = None
) -> Gaussians:
    """The Gaussians of each class in these columns. A constant column is left out."""
    m = max(y) + 1
    members: list[list[int]] = [[] for _ in range(m)]
    for i, c in enumerate(y):
        members[c].append(i)
    empty_columns = [()] * len(X[0])
    columns_by_class = [list(zip(*[X[i] for i in rows])) or empty_columns for rows in members]
    weights_by_class = [weights_at(rows, weights) for rows in members]

    by_column = []
    for j in columns:
        cells_by_class = [class_columns[j] for class_columns in columns_by_class]
        values = list(map(non_missing, cells_by_class))
        weights_of_values = list(map(weights_of_non_missing, cells_by_class, weights_by_class))
        gaussians = gaussians_of_column(j, values, weights_of_values)
        if gaussians:
            by_column.append(gaussians)
    return Gaussians([[gaussians[c] for gaussians in by_column] for c in range(m)])


def log_density(gaussians: Sequence[Gaussian], x: AnyRow) -> float:
    """The log density (5) of x, summed over one class's Gaussians. A missing value adds nothing."""
    log_peaks = squares = 0.0
    for j, mu, sigma, log_peak in gaussians:
        value = x[j]
        if value is not None:
            z = (value - mu) / sigma
            log_peaks += log_peak
            squares += z * z
    return log_peaks - squares / 2


def log_gaussians(gaussians: Gaussians, x: AnyRow) -> list[float]:
    """The log density of the row's numbers under each class."""
    return [log_density(class_gaussians, x) for class_gaussians in gaussians.bells]


class Model(NamedTuple):
    """The terms of (3): the log priors, and functions that give a row's log likelihoods."""

    log_priors: list[float]
    log_likelihoods: list[Callable[[AnyRow], list[float]]]  # each for some features, by class


def log_priors(counts: Vector) -> list[float]:
    """The log of each class's share of the counts, or -inf if it has none."""
    return [log_or_minus_inf(share) for share in shares(counts)]


def scores(model: Model, x: AnyRow) -> list[float]:
    """Each class's score (3): its log prior plus the log likelihoods of the row.

    If every class is impossible, (1) would be 0 / 0, and the scores are the log priors.
    """
    totals = model.log_priors
    for log_likelihood in model.log_likelihoods:
        totals = add(totals, log_likelihood(x))
    return list(totals if max(totals) > -inf else model.log_priors)
