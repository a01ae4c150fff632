"""A matrix by its columns, of which some may be nearly all zeros.

One-hot columns and word counts are like that. Zeros add nothing to a dot product, so such a column
lists only its other entries, and costs time and memory for those alone.

    >>> X = SparseMatrix([as_sparse([1, 2, 3, 4, 5]), as_sparse([0, 0, 7, 0, 0])], n=5)
    >>> X.columns[1]
    SparseColumn(indices=[2], values=[7])
    >>> X.times([1, 10]), X.transpose_times([1, 1, 1, 1, 1]), X.gram_matrix([1, 1, 1, 1, 1])
    ([1, 2, 73, 4, 5], [15, 7], [[55, 21], [21, 49]])
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from ..maths.matrix import Vector, dot, matvec, times, transpose

MOST_ZEROS_LISTED = 3 / 4  # of a column. To leave out so few would save no time


class SparseColumn(NamedTuple):
    """A column that lists the values of some of its rows, or of all. Any others hold 0."""

    indices: Sequence[int]  # of the rows that are listed, in order
    values: Vector


def as_sparse(values: Vector) -> SparseColumn:
    """The values as a column, which leaves out the zeros if they are over three quarters of it."""
    indices = range(len(values))
    if values.count(0.0) <= MOST_ZEROS_LISTED * len(values):
        return SparseColumn(indices, values)
    return SparseColumn(
        [i for i in indices if values[i] != 0], [value for value in values if value != 0]
    )


def as_dense(column: SparseColumn, n: int) -> Vector:
    """All n values of the column, with its zeros."""
    if len(column.indices) == n:
        return column.values
    dense = [0.0] * n
    for i, value in zip(column.indices, column.values):
        dense[i] = value
    return dense


def at_listed_rows(column: SparseColumn, v: Vector) -> Vector:
    """The entries of v in the rows that the column lists."""
    return v if len(column.indices) == len(v) else [v[i] for i in column.indices]


class SparseMatrix:
    """A matrix X of n rows, which is to be multiplied many times."""

    def __init__(self, columns: Sequence[SparseColumn], n: int) -> None:
        self.columns = columns
        self.n = n
        self.is_dense = [len(column.indices) == n for column in columns]
        dense_columns = [column.values for column in compress(columns, self.is_dense)]
        self.dense_rows = transpose(dense_columns) if dense_columns else [()] * n

    def times(self, w: Vector) -> list[float]:
        """X w, the dot product of w with each row.

        The dense columns are summed row by row, and then each entry of the others is added.
        """
        z = matvec(self.dense_rows, list(compress(w, self.is_dense)))
        for column, w_j, is_dense in zip(self.columns, w, self.is_dense):
            if not is_dense:
                for i, value in zip(column.indices, column.values):
                    z[i] += w_j * value
        return z

    def transpose_times(self, v: Vector) -> list[float]:
        """X^T v, the dot product of v with each column."""
        return [dot(column.values, at_listed_rows(column, v)) for column in self.columns]

    def gram_matrix(self, v: Vector) -> list[list[float]]:
        """The matrix of sum_i v_i x_ij x_ik, for each two columns j and k.

        Each sum runs over the rows of the column that lists fewer.
        """
        columns = self.columns
        shortest_first = sorted(range(len(columns)), key=lambda j: len(columns[j].indices))
        sums = [[0.0] * len(columns) for _ in columns]
        for rank, j in enumerate(shortest_first):
            products = times(columns[j].values, at_listed_rows(columns[j], v))
            v_times_column = as_dense(SparseColumn(columns[j].indices, products), self.n)
            for k in shortest_first[: rank + 1]:
                total = dot(columns[k].values, at_listed_rows(columns[k], v_times_column))
                sums[j][k] = sums[k][j] = total
        return sums

    def gram_matrix_cost(self) -> float:
        """About how many calls of `transpose_times` take as long as one of `gram_matrix`."""
        lengths = sorted((len(column.indices) for column in self.columns), reverse=True)
        # The longest column leads one sum, the next longest two, and so on.
        return dot(lengths, range(1, len(lengths) + 1)) / max(1, sum(lengths))
