"""The engine of `chapters/boosting.py`. It grows other trees, and boosts all classes together.

They are the trees of `tree.py`, which take weights, categories and missing values.
`histograms.py` finds their splits.

With m > 2 classes, each has its own F and its own tree in every round, p comes from the softmax,
and y is 1 for the row's own class. All the scores then move at once, and Friedman shortens the
steps by (m - 1) / m. As in the chapter, and unlike scikit-learn, a step has a limit.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from math import exp, fsum, log
from operator import sub, truediv
from typing import NamedTuple, Optional

from ..chapters.baseline import shares
from ..chapters.boosting import newton_step
from ..maths.functions import sigmoid
from ..maths.matrix import Matrix, Vector, dot, times
from . import tree
from .baseline import AnyRow, class_counts
from .tree import Group, Node, Recipe, Split, Targets

Tree = list[Node]


def probabilities(F: Matrix) -> Matrix:
    """F[c][i] is the score of class c for row i. For two classes, F holds that of class 1 alone."""
    if len(F) == 1:
        return [list(map(sigmoid, F[0]))]
    tops = list(map(max, *F))  # the softmax, for all the rows at once
    powers = [list(map(exp, map(sub, own, tops))) for own in F]
    totals = list(map(fsum, zip(*powers)))
    return [list(map(truediv, own, totals)) for own in powers]


def residuals(y: Sequence[int], c: int, p: Vector) -> list[float]:
    """Equation (1), for class c."""
    return [(1.0 if own == c else 0.0) - p_i for own, p_i in zip(y, p)]


def squares(r: Targets, weights: Vector) -> float:
    """The squared error. A weight multiplies its row's term in every sum."""
    return dot(times(r, r), weights) - dot(r, weights) ** 2 / sum(weights)


def newton_leaf(rate: float, r: Targets, weights: Vector) -> list[float]:
    """[rate * step, G, n], by equation (3). Weights multiply every term, so n is their sum.

    G and n tell later what each split gained.
    """
    pulls = times(r, weights)
    G, curvature = sum(pulls), sum(map(abs, pulls)) - dot(pulls, r)
    return [rate * newton_step(G, curvature), G, sum(weights)]


def first_scores(counts: Vector) -> list[float]:
    """The F that (4) begins with: the log odds, or among more classes the log of each share."""
    logs = [log(p) for p in shares(counts)]
    return [logs[1] - logs[0]] if len(counts) == 2 else logs


def if_mixed(
    search: Callable[[Group, Recipe], Optional[Split]], group: Group, recipe: Recipe
) -> Optional[Split]:
    """Residuals of one sign mean that all the rows are of this tree's class, or none is. As in a
    plain tree, such rows are not parted.
    """
    return search(group, recipe) if min(group.y) < 0 < max(group.y) else None


def rounds(
    X: Sequence[AnyRow],
    y: Sequence[int],
    weights: Vector,
    search: Callable[[Group, Recipe], Optional[Split]],
    categories: Container[int],
    rate: float,
    depth: float,
) -> Iterator[tuple[list[Tree], Matrix]]:
    """Equation (4), over and over: each round's trees, and the probabilities that they
    began from.
    """
    m = max(y) + 1
    F = [[start] * len(y) for start in first_scores(class_counts(m, y, weights))]
    keep = partial(newton_leaf, rate if m == 2 else rate * (m - 1) / m)
    features = range(len(X[0]))
    recipe = Recipe(squares, keep, lambda: features, partial(if_mixed, search), categories, depth)
    X = [(*x, i) for i, x in enumerate(X)]  # a last cell, never asked about, says which row it is
    while True:
        P, trees = probabilities(F), []
        for c, (p, own) in enumerate(zip(P, F), 1 if m == 2 else 0):
            leaves: list[Group] = []
            trees.append(tree.grow(X, residuals(y, c, p), weights, recipe, leaves))
            for leaf in leaves:
                change = leaf.value[0]
                for x in leaf.X:
                    own[x[-1]] += change
        yield trees, P


class Model(NamedTuple):
    starts: list[float]  # one for two classes, and otherwise one for each class
    trees: list[list[Tree]]  # for each of those, its trees
    m: int


def scores(model: Model, x: AnyRow) -> list[float]:
    """F(x) for each class, after (4) for all the trees. With two, class 0 scores 0."""
    steps = [[tree.leaf_of(nodes, x)[0] for nodes in own] for own in model.trees]
    F = [start + fsum(own) for start, own in zip(model.starts, steps)]
    return [0.0] + F if model.m == 2 else F
