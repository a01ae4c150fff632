"""A kd-tree: find the nearest rows without measuring the distance to every one.

Cut the rows in half at the median of one column, cut each half again, and so on, until only a
few rows share a box. To search, go first to the query's own box: its rows are probably near.
The distance to the k-th nearest found so far is the reach. Now consider the far side of a cut
at value t in column j. Every row v over there has

    distance(x, v) >= |x_j - v_j| >= |x_j - t|                           (1)

so if |x_j - t| is beyond the reach, that whole side can be skipped unseen. The first step of
(1) holds for the Euclidean, Manhattan and Chebyshev distances, but not for the cosine.

The search keeps every row that ties with the k-th, so it returns exactly what looking at all
the rows would. Here the cut at 10 is 8 away from the query, and the reach is only 2, so
the rows 10 and 11 are never measured:

    >>> tree = build([(0,), (4,), (10,), (11,)], box_size=2)
    >>> tree.value, nearest(tree, (2,), 1, lambda x, v: abs(x[0] - v[0]))
    (10, [(2, 0), (2, 1)])

Cost: building sorts the rows at each of log n levels, and a search in few columns visits about
log n cuts and a few boxes.

It fails in many columns. Halving each of d columns only once takes 2^d boxes, and one column is
an ever smaller part of the distance, so (1) rules out almost nothing. Beyond about eight columns
one big box is faster, and a tree of one box is the plain search.
"""

from __future__ import annotations

from heapq import nsmallest
from itertools import repeat
from math import inf
from typing import NamedTuple, Union

from ..maths.distances import Distance
from ..maths.functions import TIE
from ..maths.matrix import Matrix, Vector

Found = list[tuple[float, int]]  # distances, each with the number of its training row


class Box(NamedTuple):
    numbers: list[int]
    rows: Matrix


class Cut(NamedTuple):
    column: int
    value: float
    below: Tree  # rows at or below the value
    above: Tree  # rows at or above it


Tree = Union[Box, Cut]


def widest_column(rows: Matrix) -> int:
    """The column with the largest range. Cutting there keeps the boxes compact."""
    ranges = [max(column) - min(column) for column in zip(*rows)]
    return ranges.index(max(ranges))


def build(rows: Matrix, box_size: int) -> Tree:
    """Halve the rows until no box holds more than `box_size`."""

    def grow(numbers: list[int]) -> Tree:
        if len(numbers) <= box_size:
            return Box(numbers, [rows[i] for i in numbers])
        # A few dozen rows show which column is widest, and a wrong choice costs only time.
        j = widest_column([rows[i] for i in numbers[:: 1 + len(numbers) // 32]])
        numbers.sort(key=lambda i: rows[i][j])
        half = len(numbers) // 2
        return Cut(j, rows[numbers[half]][j], grow(numbers[:half]), grow(numbers[half:]))

    return grow(list(range(len(rows))))


def nearest(tree: Tree, x: Vector, k: int, distance: Distance) -> Found:
    """The k rows nearest to x, and any that tie with the last of them, the nearest first."""
    found: Found = []
    best: list[float] = []  # the k smallest distances so far
    reach = inf
    waiting = [(0.0, tree)]  # parts of the tree, each with the bound (1) on its rows
    while waiting:
        bound, part = waiting.pop()
        if bound > reach:
            continue
        while isinstance(part, Cut):
            gap = x[part.column] - part.value
            part, far = (part.below, part.above) if gap < 0 else (part.above, part.below)
            waiting.append((abs(gap), far))
        distances = list(map(distance, repeat(x), part.rows))
        best = smallest(k, best + distances)
        if len(best) == k:
            reach = best[-1] * (1 + TIE)  # a little more, for ties
        found += [(d, i) for d, i in zip(distances, part.numbers) if d <= reach]
    return sorted([pair for pair in found if pair[0] <= reach])


def smallest(k: int, values: list[float]) -> list[float]:
    """The k smallest, in order. A heap pays only for many values."""
    return sorted(values)[:k] if len(values) < 300 else nsmallest(k, values)
