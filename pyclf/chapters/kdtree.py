"""A kd-tree: find the nearest rows without measuring the distance to every one.

Cut the rows in half at the median of one feature, cut each half again, and so on, until only a few
rows share a box. (Other books call a cut a split, and a box a leaf.) (The name means a tree in k
dimensions. Here k is still the number of neighbours.) To search, go first to the box where the
row x belongs, since its rows are probably near. Call the distance to the k-th nearest row found so
far the radius.

When a side can be skipped
--------------------------

Now take a cut at the value t of feature j, and a row v on the other side of it from x. The distance
from x to v is at least their difference in feature j alone, and t lies between x_j and v_j:

    distance(x, v) >= |x_j - v_j| >= |x_j - t|                           (1)

So if |x_j - t| is larger than the radius, that whole side can be skipped. The first step of (1)
holds for the Euclidean, Manhattan and Chebyshev distances, but not for the cosine (see
`maths/distances.py`).

By hand
-------

Below, the cut is at 10. From x = 1 the search goes to the rows at 0 and 4, and the radius becomes
1. The cut is 9 away, so the rows at 10 and 11 are never measured. The search returns the distance
of the nearest row, and its index in X:

    >>> X, y = [[0], [4], [10], [11]], [0, 0, 1, 1]
    >>> tree = build(X, box_size=2)
    >>> tree.value, nearest(tree, [1], 1, euclidean)
    (10, [(1.0, 0)])
    >>> predict(learn(X, y, k=1, box_size=2), [9])
    1

Cost and limits
---------------

Cost: building sorts the rows at each of log n levels, and a search in few dimensions visits about
log n cuts and a few boxes.

The kd-tree fails by the curse of dimensionality. To cut each of d features only once takes 2^d
boxes. And the more features there are, the smaller is the part of the distance that comes from any
one, so (1) lets the search skip almost nothing. Beyond about eight features, measuring every row is
faster.

Origin: Bentley (1975). Friedman, Bentley and Finkel (1977) used it to find neighbours.

Engine: `engines/kdtree.py` also finds every row that ties with the k-th, and needs no recursion to
search.
"""

from __future__ import annotations  # so that `Cut` can name `Tree`, which comes after it

from collections.abc import Sequence
from math import inf
from typing import NamedTuple, Union

from ..maths.distances import Distance, euclidean
from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector, transpose
from .baseline import Classes
from .neighbours import vote


class Box(NamedTuple):
    places: list[int]  # the index in X of each of its rows
    rows: Matrix  # those rows, in the same order


class Cut(NamedTuple):
    feature: int
    value: float
    below: Tree  # rows at or below the value
    above: Tree  # rows at or above it


Tree = Union[Box, Cut]
Found = Sequence[tuple[float, int]]  # distances, each with the index of its row in X


def widest_feature(rows: Matrix) -> int:
    """A feature with the largest range. Cutting there keeps the boxes compact.

    >>> widest_feature([[100, 0], [101, 5]])
    1
    """
    ranges = [max(column) - min(column) for column in transpose(rows)]
    return ranges.index(max(ranges))


def halve(X: Matrix, indices: list[int], box_size: int) -> Tree:
    """The tree of the rows with these indices. Up to `box_size` rows make a box. More are sorted by
    their widest feature, and cut into two halves, at a value that lies between the halves.
    """
    rows = [X[i] for i in indices]
    if len(indices) <= box_size:
        return Box(indices, rows)
    j, half = widest_feature(rows), len(indices) // 2
    order = sorted(indices, key=lambda i: X[i][j])
    below, above = halve(X, order[:half], box_size), halve(X, order[half:], box_size)
    return Cut(j, X[order[half]][j], below, above)


def build(X: Matrix, box_size: int) -> Tree:
    """The tree of all the rows."""
    return halve(X, list(range(len(X))), box_size)


def nearest(tree: Tree, x: Vector, k: int, distance: Distance, found: Found = ()) -> Found:
    """The k nearest of the rows in this tree and those `found` so far, the nearest first.

    In a box, measure every row. At a cut, search the side that x is on. Then search the other side,
    unless k rows are found already and (1) shows that it holds no nearer row.
    """
    if isinstance(tree, Box):
        measured = [(distance(x, row), i) for row, i in zip(tree.rows, tree.places)]
        return sorted(list(found) + measured)[:k]
    offset = x[tree.feature] - tree.value
    near, far = (tree.below, tree.above) if offset < 0 else (tree.above, tree.below)
    found = nearest(near, x, k, distance, found)
    radius = found[-1][0] if len(found) == k else inf
    return found if abs(offset) > radius else nearest(far, x, k, distance, found)


class Model(NamedTuple):
    tree: Tree
    y: Classes
    k: int
    distance: Distance


def learn(
    X: Matrix, y: Classes, k: int = 5, distance: Distance = euclidean, box_size: int = 32
) -> Model:
    """kNN, with a tree in place of X."""
    return Model(build(X, box_size), y, k, distance)


def scores(model: Model, x: Vector) -> list[float]:
    """The `vote` of the neighbours that the tree finds."""
    found = nearest(model.tree, x, model.k, model.distance)
    return vote(model.y, [i for _, i in found])


def predict(model: Model, x: Vector) -> int:
    """The class with the most votes."""
    return argmax(scores(model, x))
