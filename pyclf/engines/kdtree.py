"""The engine of `chapters/kdtree.py`. It adds ties, and speed.

The search keeps every row that ties with the k-th, so it finds exactly what `neighbours.nearest`
does. It is a loop with a stack, which costs less than a call for each cut. And the feature to cut
is chosen from a sample of the rows, since a wrong choice costs only time.

From x = 2 the rows 0 and 4 are both 2 away:

    >>> from ..maths.distances import euclidean
    >>> nearest(build([[0], [4], [10], [11]], box_size=2), [2], 1, euclidean)
    [(2.0, 0), (2.0, 1)]
"""

from __future__ import annotations

from heapq import nsmallest
from itertools import repeat
from math import inf

from ..chapters.kdtree import Box, Cut, Tree, widest_feature
from ..maths.distances import Distance
from ..maths.functions import TIE
from ..maths.matrix import Matrix, Vector
from .neighbours import NearestRows

ROWS_TO_CHOOSE_A_CUT = 32  # at most so many are sampled to find the widest feature
QUICK_TO_SORT = 300  # values. For more, a heap finds the smallest sooner


def build(X: Matrix, box_size: int) -> Tree:
    """A kd-tree of the rows, which are halved until no box holds more than `box_size`."""

    def subtree(indices: list[int]) -> Tree:
        """The tree of the rows with these indices, which it sorts in place."""
        if len(indices) <= box_size:
            return Box(indices, [X[i] for i in indices])
        sampled = indices[:: 1 + len(indices) // ROWS_TO_CHOOSE_A_CUT]
        j = widest_feature([X[i] for i in sampled])
        indices.sort(key=lambda i: X[i][j])
        half = len(indices) // 2
        return Cut(j, X[indices[half]][j], subtree(indices[:half]), subtree(indices[half:]))

    return subtree(list(range(len(X))))


def k_smallest(k: int, values: list[float]) -> list[float]:
    """The k smallest of the values, in order."""
    return sorted(values)[:k] if len(values) < QUICK_TO_SORT else nsmallest(k, values)


def nearest(tree: Tree, x: Vector, k: int, distance: Distance) -> NearestRows:
    """The k rows nearest to x and any that tie with the last, as (distance, index), in order.

    They are those of `neighbours.nearest`, found without opening the boxes that (1) rules out.
    """
    candidates: NearestRows = []
    shortest: list[float] = []  # the k smallest distances so far
    radius = inf
    stack = [(0.0, tree)]  # subtrees, each with the least distance (1) that its rows can have
    while stack:
        least_distance, node = stack.pop()
        if least_distance > radius:
            continue
        while isinstance(node, Cut):  # go down the near side, and leave the far side for later
            offset = x[node.feature] - node.value
            near, far = (node.below, node.above) if offset < 0 else (node.above, node.below)
            stack.append((abs(offset), far))
            node = near
        distances = list(map(distance, repeat(x), node.rows))
        shortest = k_smallest(k, shortest + distances)
        if len(shortest) == k:
            radius = shortest[-1] * (1 + TIE)  # a little more, for ties
        candidates += [(length, i) for length, i in zip(distances, node.places) if length <= radius]
    # The radius has shrunk since the first candidates were taken.
    return sorted([(length, i) for length, i in candidates if length <= radius])
