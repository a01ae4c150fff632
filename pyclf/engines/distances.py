"""The Euclidean distances from a row to many others, when most columns are nearly always zero.

Call such columns rare. Unless two rows u and v share one, each rare column adds u_j^2 or v_j^2 to
the square of their distance, and never both. All of u's rare columns can then be replaced by one
that holds their length, and all of v's by another. Only the few rows that do share a rare column
with u are measured in full.

    >>> rows = [[i, *(float(i == j) for j in range(20))] for i in range(20)]
    >>> distances_from = SparseDistances(rows)
    >>> len(distances_from.short_rows[0])
    3
    >>> [round(distance**2) for distance in distances_from(rows[1])[:3]]
    [3, 0, 3]
"""

from itertools import compress, repeat
from math import dist, hypot

from ..maths.matrix import Matrix, Vector

MOST_NONZERO = 0.06  # the share of rows, at most, in which a rare column is not zero
ROWS_INSPECTED = 200  # at most, to find the rare columns
SHORT_ROW = 16  # columns. Up to here a plain distance is quick enough


def rare_columns(rows: Matrix) -> list[bool]:
    """For each column, whether it is nearly always zero in a sample of the rows."""
    sample = rows[:: 1 + len(rows) // ROWS_INSPECTED]
    return [column.count(0.0) >= (1 - MOST_NONZERO) * len(sample) for column in zip(*sample)]


def has_many_rare_columns(rows: Matrix) -> bool:
    """Whether the rows are long and most columns rare, so that `SparseDistances` saves time."""
    d = len(rows[0])
    return d > SHORT_ROW and sum(rare_columns(rows)) > d / 2


class SparseDistances:
    """A function from any row to its Euclidean distances from each of some fixed rows.

    It is quick if most of their columns are rare, as the top of this file explains.
    """

    def __init__(self, rows: Matrix) -> None:
        self.rows = rows
        self.is_rare = rare_columns(rows)
        self.is_common = [not is_rare for is_rare in self.is_rare]
        # A row's common columns, the length of its rare ones, and 0 opposite the other row's.
        self.short_rows = [
            (*compress(v, self.is_common), hypot(*compress(v, self.is_rare)), 0.0) for v in rows
        ]
        # For each rare column, the indices of the rows in which it is not zero.
        self.nonzero_rows: list[list[int]] = [[] for _ in range(sum(self.is_rare))]
        for i, v in enumerate(rows):
            rare_values = compress(v, self.is_rare)
            for indices in compress(self.nonzero_rows, rare_values):
                indices.append(i)

    def __call__(self, u: Vector) -> list[float]:
        """The distance from u to each of the rows."""
        rare_values = list(compress(u, self.is_rare))
        short_u = (*compress(u, self.is_common), 0.0, hypot(*rare_values))
        distances = list(map(dist, repeat(short_u), self.short_rows))
        rows_sharing_a_rare_column = {
            i for indices in compress(self.nonzero_rows, rare_values) for i in indices
        }
        for i in rows_sharing_a_rare_column:
            distances[i] = dist(u, self.rows[i])
        return distances
