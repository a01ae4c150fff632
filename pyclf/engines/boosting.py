"""The engine of `chapters/boosting.py`. It grows other trees, and boosts all classes together.

They are the trees of `tree.py`, which take weights, categories and missing values.
`histograms.py` finds their splits.

With m > 2 classes, each has its own F and its own tree in every round, p comes from the softmax,
and y is 1 for the row's own class. All the scores then move at once, and Friedman shortens the
steps by (m - 1) / m. As in the chapter, and unlike scikit-learn, a step has a limit.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import partial
from math import exp, fsum, log
from operator import sub, truediv
from typing import NamedTuple, Optional

from ..chapters.baseline import shares
from ..chapters.boosting import newton_step
from ..maths.functions import sigmoid
from ..maths.matrix import Matrix, Vector, dot, times
from . import tree
from .baseline import AnyRow, class_counts, scored_classes
from .tree import Group, Recipe, Split, SplitSearch, Targets, Tree

STEP = 0  # the index of the step in a node's value, which `newton_leaf` makes


def class_probabilities(F: Matrix) -> Matrix:
    """The probabilities that the scores F give, laid out like them.

    F[c][i] is the score of class c for row i. For two classes, F holds that of class 1 alone.
    """
    if len(F) == 1:
        return [list(map(sigmoid, F[0]))]
    # The softmax of all the rows at once. Each row's highest score is taken off, against overflow.
    highest_scores = list(map(max, *F))
    powers = [list(map(exp, map(sub, F_c, highest_scores))) for F_c in F]
    totals = list(map(fsum, zip(*powers)))
    return [list(map(truediv, class_powers, totals)) for class_powers in powers]


def residuals(y: Sequence[int], c: int, p: Vector) -> list[float]:
    """Each row's residual (1) for class c: 1 if it is of that class, or else 0, less its p."""
    return [(1.0 if label == c else 0.0) - p_i for label, p_i in zip(y, p)]


def squared_error(r: Targets, weights: Vector) -> float:
    """The weighted sum of the squared distances of the residuals r from their mean."""
    return dot(times(r, r), weights) - dot(r, weights) ** 2 / sum(weights)


def newton_leaf(rate: float, r: Targets, weights: Vector) -> list[float]:
    """What a node keeps of its rows' residuals r: [rate * step, G, n].

    The step is Newton's, equation (3). G is the weighted sum of the residuals, and n the sum of the
    weights. Those two tell later what each split gained.
    """
    weighted_residuals = times(r, weights)
    G = sum(weighted_residuals)
    curvature = sum(map(abs, weighted_residuals)) - dot(weighted_residuals, r)
    return [rate * newton_step(G, curvature), G, sum(weights)]


def initial_scores(counts: Vector) -> list[float]:
    """The scores F before any tree, from the count of each class.

    That is the log odds of class 1, or among more classes the log of each one's share.
    """
    logs = [log(p) for p in shares(counts)]
    return [logs[1] - logs[0]] if len(counts) == 2 else logs


def split_if_mixed(search: SplitSearch, group: Group, recipe: Recipe) -> Optional[Split]:
    """The split that `search` finds, or None unless the group has residuals of both signs.

    Residuals of one sign mean that all the rows are of this tree's class, or none is. As in a
    plain tree, such rows are not split.
    """
    return search(group, recipe) if min(group.y) < 0 < max(group.y) else None


def boosting_rounds(
    X: Sequence[AnyRow],
    y: Sequence[int],
    weights: Vector,
    search: SplitSearch,
    categories: Container[int],
    rate: float,
    max_depth: float,
) -> Iterator[tuple[list[Tree], Matrix]]:
    """For each round of (4), without end: its trees, and the probabilities that it began from.

    There is a tree for each class that has a score. `categories` are the categorical columns.
    """
    m = max(y) + 1
    F = [[start] * len(y) for start in initial_scores(class_counts(m, y, weights))]
    features = range(len(X[0]))
    recipe = Recipe(
        criterion=squared_error,
        leaf=partial(newton_leaf, rate if m == 2 else rate * (m - 1) / m),
        columns=lambda: features,
        search=partial(split_if_mixed, search),
        categories=categories,
        max_depth=max_depth,
    )
    indexed_rows = [(*x, i) for i, x in enumerate(X)]  # no split asks about that last cell
    while True:
        P = class_probabilities(F)
        trees = []
        for c, p, F_c in zip(scored_classes(m), P, F):
            leaves: list[Group] = []
            trees.append(tree.grow(indexed_rows, residuals(y, c, p), weights, recipe, leaves))
            for leaf in leaves:
                step = leaf.value[STEP]
                for x in leaf.X:
                    F_c[x[-1]] += step  # x[-1] is the row's index
        yield trees, P


class Model(NamedTuple):
    """Boosted trees, and the scores that they add to."""

    starts: list[float]  # the initial scores: one for two classes, and otherwise one a class
    trees: list[list[Tree]]  # for each of those, its trees
    m: int  # the number of classes


def scores(model: Model, x: AnyRow) -> list[float]:
    """Each class's score F(x): its start, plus its trees' steps. Of two, class 0 scores 0."""
    F = []
    for start, class_trees in zip(model.starts, model.trees):
        steps = [tree.leaf_value(nodes, x)[STEP] for nodes in class_trees]
        F.append(start + fsum(steps))
    return [0.0] + F if model.m == 2 else F
