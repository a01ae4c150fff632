"""A matrix by its columns, of which some may be nearly all zeros.

One-hot columns and word counts are like that. Zeros add nothing to a dot product, so such a column
lists only its other entries, and costs time and memory for those alone.

    >>> X = SparseMatrix([as_sparse([1, 2, 3, 4, 5]), as_sparse([0, 0, 7, 0, 0])], n=5)
    >>> X.columns[1]
    SparseColumn(places=[2], values=[7])
    >>> X.times([1, 10]), X.dots([1, 1, 1, 1, 1]), X.crossed([1, 1, 1, 1, 1])
    ([1, 2, 73, 4, 5], [15, 7], [[55, 21], [21, 49]])
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from ..maths.matrix import Vector, dot, matvec, times, transpose


class SparseColumn(NamedTuple):
    places: Sequence[int]  # the rows that are listed, in order. All the others hold 0
    values: Vector


def as_sparse(values: Vector) -> SparseColumn:
    """Leave the zeros out if they are more than three quarters. Fewer are not worth the detour."""
    places = range(len(values))
    if 4 * values.count(0.0) <= 3 * len(values):
        return SparseColumn(places, values)
    return SparseColumn(
        [i for i in places if values[i] != 0], [value for value in values if value != 0]
    )


def as_dense(column: SparseColumn, n: int) -> Vector:
    """The column with its zeros."""
    if len(column.places) == n:
        return column.values
    full = [0.0] * n
    for i, value in zip(*column):
        full[i] = value
    return full


def beside(column: SparseColumn, v: Vector) -> Vector:
    """The entries of v in the rows that the column lists."""
    return v if len(column.places) == len(v) else [v[i] for i in column.places]


class SparseMatrix:
    """A matrix X of n rows, which is to be multiplied many times."""

    def __init__(self, columns: Sequence[SparseColumn], n: int) -> None:
        self.columns, self.n = columns, n
        self.full = [len(column.places) == n for column in columns]
        self.rows = transpose([own.values for own in compress(columns, self.full)]) or [()] * n

    def times(self, w: Vector) -> list[float]:
        """X w: the full columns row by row, and then each entry of the others."""
        z = matvec(self.rows, list(compress(w, self.full)))
        for column, w_j, full in zip(self.columns, w, self.full):
            if not full:
                for i, value in zip(*column):
                    z[i] += w_j * value
        return z

    def dots(self, v: Vector) -> list[float]:
        """The dot product of v with each column."""
        return [dot(column.values, beside(column, v)) for column in self.columns]

    def crossed(self, v: Vector) -> list[list[float]]:
        """For each two columns j and l, sum_i v_i x_ij x_il. The shorter one leads the sum."""
        order = sorted(enumerate(self.columns), key=lambda item: len(item[1].places))
        sums = [[0.0] * len(order) for _ in order]
        for count, (j, own) in enumerate(order, 1):
            weighted = as_dense(SparseColumn(own.places, times(own.values, beside(own, v))), self.n)
            for place, other in order[:count]:
                sums[j][place] = sums[place][j] = dot(other.values, beside(other, weighted))
        return sums

    def crossing_cost(self) -> float:
        """About how many times the work of `dots` is that of `crossed`."""
        sizes = sorted((len(column.places) for column in self.columns), reverse=True)
        return dot(sizes, range(1, len(sizes) + 1)) / max(1, sum(sizes))
