"""The Euclidean distances from a row to many others, when most columns are nearly always zero.

Call such columns rare. Unless two rows u and v share one, each rare column adds u_j^2 or v_j^2 to
the square of their distance, and never both. All of u's rare columns can then be replaced by one
that holds their length, and all of v's by another. Only the few rows that do share a rare column
with u are measured in full.

    >>> rows = [[i, *(float(i == j) for j in range(20))] for i in range(20)]
    >>> measure = SparseDistances(rows)
    >>> len(measure.short[0]), [round(length**2) for length in measure(rows[1])[:3]]
    (3, [3, 0, 3])
"""

from itertools import compress, repeat
from math import dist, hypot
from operator import not_

from ..maths.matrix import Matrix, Vector

RARE = 0.06  # the share of rows, at most, in which a rare column is not zero


def rare_columns(rows: Matrix) -> list[bool]:
    """For each column, whether it is rare in a sample of the rows."""
    sample = rows[:: 1 + len(rows) // 200]
    return [column.count(0.0) >= (1 - RARE) * len(sample) for column in zip(*sample)]


def has_many_rare_columns(rows: Matrix) -> bool:
    """Are there so many rare columns that a `SparseDistances` is worth making?"""
    return len(rows[0]) > 16 and 2 * sum(rare_columns(rows)) > len(rows[0])


class SparseDistances:
    def __init__(self, rows: Matrix) -> None:
        self.rows, self.rare = rows, rare_columns(rows)
        self.common = list(map(not_, self.rare))
        self.short = [
            (*compress(v, self.common), hypot(*compress(v, self.rare)), 0.0) for v in rows
        ]
        self.holders: list[list[int]] = [[] for _ in compress(self.rare, self.rare)]
        for i, v in enumerate(rows):
            for holders in compress(self.holders, compress(v, self.rare)):
                holders.append(i)

    def __call__(self, u: Vector) -> list[float]:
        rare = list(compress(u, self.rare))
        short = (*compress(u, self.common), 0.0, hypot(*rare))
        distances = list(map(dist, repeat(short), self.short))
        for i in {i for holders in compress(self.holders, rare) for i in holders}:
            distances[i] = dist(u, self.rows[i])
        return distances
