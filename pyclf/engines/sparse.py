"""A matrix by its columns, of which some may be nearly all zeros.

One-hot columns and word counts are like that. Zeros add nothing to a dot product, so such a column
lists only its other entries, and costs time and memory for those alone.

    >>> X = SparseMatrix([as_sparse([1, 2, 3, 4, 5]), as_sparse([0, 0, 7, 0, 0])], n=5)
    >>> X.columns[1]
    SparseColumn(indices=[2], values=[7])
    >>> X.times([1, 10]), X.transpose_times([1, 1, 1, 1, 1]), X.gram_matrix([1, 1, 1, 1, 1])
    ([1.0, 2.0, 73.0, 4.0, 5.0], [15, 7], [[55, 21], [21, 49]])
"""

from collections.abc import Callable, Sequence
from itertools import compress
from operator import add, itemgetter
from typing import NamedTuple

from ..maths.matrix import Vector, dot, matvec, times, transpose

MOST_ZEROS_LISTED = 3 / 4  # of a column. To leave out so few would save no time

Picker = Callable[[Vector], Vector]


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


def picker(indices: Sequence[int]) -> Picker:
    """The function from a vector to its entries at these indices. It is quicker than a loop.

    >>> picker([0, 2])([5, 6, 7]), picker([1])([5, 6, 7]), picker([])([5, 6, 7])
    ((5, 7), [6], [])
    """
    if len(indices) > 1:
        return itemgetter(*indices)
    return lambda v: [v[i] for i in indices]  # `itemgetter` would give one entry bare


class SparseMatrix:
    """A matrix X of n rows, which is to be multiplied many times. It has three kinds of column.

    A flag lists a single value, as a one-hot column does, so its part of a product needs only sums.
    Of the other columns, a dense one lists every row, and a sparse one does not.
    """

    def __init__(self, columns: Sequence[SparseColumn], n: int) -> None:
        self.columns = columns
        self.n = n
        is_full = [len(column.indices) == n for column in columns]
        self.is_flag = [
            len(values) > 0 and values.count(values[0]) == len(values) for _, values in columns
        ]
        if all(compress(is_full, self.is_flag)):  # the intercept alone is not worth its own pass
            self.is_flag = [False] * len(columns)
        self.is_dense = [full and not flag for full, flag in zip(is_full, self.is_flag)]
        self.is_sparse = [not full and not flag for full, flag in zip(is_full, self.is_flag)]
        self.dense_rows = transpose([values for _, values in compress(columns, self.is_dense)])
        self.flag_values = [values[0] for _, values in compress(columns, self.is_flag)]
        flags_of_row: list[list[int]] = [[] for _ in range(n if self.flag_values else 0)]
        for flag, (indices, _) in enumerate(compress(columns, self.is_flag)):
            for i in indices:
                flags_of_row[i].append(flag)
        self.flag_pickers = list(map(picker, flags_of_row))
        self.row_pickers = [
            picker(column.indices) if not full else None for column, full in zip(columns, is_full)
        ]

    def times(self, w: Vector) -> list[float]:
        """X w, the dot product of w with each row.

        The flags and the dense columns are summed row by row, and then each other entry is added.
        """
        terms = times(self.flag_values, list(compress(w, self.is_flag)))
        z = [sum(pick(terms), 0.0) for pick in self.flag_pickers]
        if self.dense_rows:
            dense_sums = matvec(self.dense_rows, list(compress(w, self.is_dense)))
            z = list(map(add, z, dense_sums)) if z else dense_sums
        z = z or [0.0] * self.n
        for column, w_j in compress(zip(self.columns, w), self.is_sparse):
            for i, value in zip(column.indices, column.values):
                z[i] += w_j * value
        return z

    def transpose_times(self, v: Vector) -> list[float]:
        """X^T v, the dot product of v with each column."""
        products = []
        for (_, values), pick, is_flag in zip(self.columns, self.row_pickers, self.is_flag):
            listed = pick(v) if pick else v
            products.append(values[0] * sum(listed) if is_flag else dot(values, listed))
        return products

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
