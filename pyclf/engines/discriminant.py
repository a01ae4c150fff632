"""The engine of `chapters/discriminant.py`. It mends a singular S in a way that suits any unit.

The chapter's ridge has a unit, and so needs scaled features. Two things can make S singular:

- A feature may follow from the others in all the rows: it is constant, or a copy, or the last of a
  one-hot set. It says nothing new, and is left out.
- Or only one class's rows do not vary: they are too few, or all share a category. Then T / n is
  added to S, where T is (1) for all the rows together, and n counts the rows that S was learnt
  from. That is much like adding one typical row, as Laplace smoothing does for counts.

If no feature is left out, replacing the features by weighted sums that can be undone then changes
no probability. To halve the work, only the lower triangle of each S is kept.
"""

from collections.abc import Callable, Iterable, Sequence
from math import fsum, hypot, log, sqrt
from typing import NamedTuple

from ..chapters.baseline import shares
from ..chapters.discriminant import mean_row
from ..maths.matrix import Matrix, Vector, add, cholesky, dot, solve_lower, times, transpose
from ..maths.moments import rounding_of
from .baseline import class_counts
from .sparse import picker

NEGLIGIBLE_VARIANCE = 1e-10  # so small a share of a column's variance is not told from none
NEGLIGIBLE_LENGTH = 1e-12  # nor so small a share of a column's length
MOST_ORTHOGONALISED = 200  # columns. For more, `nearly_dependent_columns` would be slow
SPARSE_SHARE = 0.1  # a column with fewer values that are not 0, such as a word's, is sparse
SPARE_ROWS = 50  # how many more rows than columns it samples, at least

# It passes on the rows of a long loop, and may count them to report progress.
RowTracker = Callable[[Matrix], Iterable[Vector]]


def covariances(X: Matrix, mu: Vector, track: RowTracker = iter) -> Matrix:
    """The covariance matrix (1) of the rows X about their mean mu, as a lower triangle.

    S_jl = S_lj, so row j ends at the diagonal.
    """
    columns = transpose(X)
    centred = [[value - mu_j for value in column] for column, mu_j in zip(columns, mu)]
    totals = list(map(fsum, centred))  # 0, but for rounding
    S = []
    for j, column in enumerate(track(columns)):
        nonzero = [i for i, value in enumerate(column) if value]
        if len(nonzero) < SPARSE_SHARE * len(X):
            # Multiply out (x_j - mu_j) times the other column. The rows where x_j is 0 add nothing.
            pick = picker(nonzero)
            values = pick(column)
            others = zip(centred[: j + 1], totals)
            sums = [dot(values, pick(other)) - mu[j] * total for other, total in others]
        else:
            sums = [dot(centred[j], other) for other in centred[: j + 1]]
        S.append([total / len(X) for total in sums])
    return S


def sum_of_matrices(matrices: Sequence[Matrix], weights: Vector) -> Matrix:
    """The weighted sum of some matrices of one shape."""
    return [[dot(weights, entries) for entries in zip(*rows)] for rows in zip(*matrices)]


def total_covariances(pooled: Matrix, means: Matrix, priors: Vector) -> Matrix:
    """T, the covariance matrix of all the rows together, as a lower triangle.

    It needs no pass over the rows, being the covariances within the classes (`pooled`) plus those
    of the classes' means.
    """
    centred = []
    for column in transpose(means):
        shifted = [value - column[0] for value in column]  # so that equal means give exactly 0
        overall_mean = dot(priors, shifted)
        centred.append([value - overall_mean for value in shifted])
    between_classes = [
        [dot(times(priors, column), other) for other in centred[: j + 1]]
        for j, column in enumerate(centred)
    ]
    return sum_of_matrices([pooled, between_classes], [1, 1])


def covariances_among(columns: Sequence[int], S: Matrix) -> Matrix:
    """The part of the lower triangle S that concerns these columns, which must be in order."""
    return [[S[j][other] for other in columns[: index + 1]] for index, j in enumerate(columns)]


def cholesky_factor(S: Matrix, T: Matrix, n: float, track: RowTracker = iter) -> list[list[float]]:
    """The triangle L with L L^T = S, or with L L^T = S + T / n if S is singular.

    S holds the covariances of n rows within a class, and T those of all the rows together.
    """
    total_variances = [row[-1] for row in T]
    least_variances = [NEGLIGIBLE_VARIANCE * variance for variance in total_variances]
    independent, L = cholesky(track(S), least_variances)
    if len(independent) < len(S):
        regularised = sum_of_matrices([S, T], [1, 1 / n])
        _, L = cholesky(track(regularised), [0] * len(S))
    return L


class Model(NamedTuple):
    """A prior and a multivariate Gaussian for each class."""

    columns: list[int]  # those that do not follow from earlier ones. The rest are left out
    priors: list[float]
    means: list[list[float]]  # by class, and then by column
    factors: list[list[list[float]]]  # a Cholesky factor L for each class, or one for all


def learn(X: Matrix, y: Sequence[int], quadratic: bool = False, track: RowTracker = iter) -> Model:
    """The model of each class's mean and covariances. Unless `quadratic`, those are pooled."""
    counts = class_counts(max(y) + 1, y)
    priors = shares(counts)
    rows_by_class = [[x for x, label in zip(X, y) if label == c] for c in range(len(counts))]
    means = list(map(mean_row, rows_by_class))
    class_covariances = [covariances(rows, mu, track) for rows, mu in zip(rows_by_class, means)]
    pooled = sum_of_matrices(class_covariances, priors)

    T = total_covariances(pooled, means, priors)
    total_variances = [row[-1] for row in T]
    least_variances = [
        NEGLIGIBLE_VARIANCE * variance + rounding_of(mu) ** 2
        for variance, mu in zip(total_variances, means[0])
    ]
    columns, _ = cholesky(track(T), least_variances)

    matrices_and_counts = zip(class_covariances, counts) if quadratic else [(pooled, len(y))]
    factors = [
        cholesky_factor(covariances_among(columns, S), covariances_among(columns, T), n, track)
        for S, n in matrices_and_counts
    ]
    return Model(columns, priors, means, factors)


def nearly_dependent_columns(X: Matrix, used_columns: Sequence[int]) -> list[int]:
    """The columns that were left out, and yet do not quite follow from the `used_columns`.

    They differ too faintly for a covariance to show it: an end time, say, a minute after a start
    that varies by years. Gram and Schmidt's method takes the used columns out of each, with none of
    the squaring that loses half the digits. It works on a sample of the rows.
    """
    if len(used_columns) == len(X[0]) or len(used_columns) > MOST_ORTHOGONALISED:
        return []
    stride = max(1, len(X) // (len(used_columns) + SPARE_ROWS))
    rows = X[::stride]
    columns = transpose(rows)
    left_out = [j for j in range(len(columns)) if j not in used_columns]
    constant_axis = [len(rows) ** -0.5] * len(rows)
    axes = [constant_axis]  # each of length 1, and at right angles to the others
    nearly_dependent = []
    for j in [*used_columns, *left_out]:
        remainder = list(columns[j])
        for axis in axes + axes:  # the second pass mends the first one's rounding
            remainder = add(remainder, axis, -dot(axis, remainder))
        length = hypot(*remainder)
        if length > NEGLIGIBLE_LENGTH * hypot(*columns[j]):
            if j in used_columns:
                axes.append([value / length for value in remainder])
            else:
                nearly_dependent.append(j)
    return nearly_dependent


def mahalanobis_distances(model: Model, x: Vector) -> list[float]:
    """The Mahalanobis distance (2) from x to each class's mean, in the model's columns alone."""
    is_pooled = len(model.factors) == 1
    distances = []
    for c, mu in enumerate(model.means):
        L = model.factors[0 if is_pooled else c]
        z = solve_lower(L, [x[j] - mu[j] for j in model.columns])
        distances.append(sqrt(dot(z, z)))
    return distances


def log_determinants(model: Model) -> list[float]:
    """For each class, the log det L of (3): the sum of the logs of its factor's diagonal."""
    by_factor = [fsum([log(row[-1]) for row in L]) for L in model.factors]
    is_pooled = len(model.factors) == 1
    return by_factor * len(model.means) if is_pooled else by_factor


def scores(model: Model, x: Vector) -> list[float]:
    """Each class's score (3): its log prior plus its log density at x, but for a constant."""
    terms = zip(model.priors, mahalanobis_distances(model, x), log_determinants(model))
    return [log(prior) - distance * distance / 2 - log_det for prior, distance, log_det in terms]
