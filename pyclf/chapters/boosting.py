"""Gradient boosting: add small trees one by one, each fitted to what the others still get wrong.

Logistic regression gave a row the score w.x, and moved the weights downhill on the cross-entropy.
Now let the score be any function F(x), and move F itself. Take two classes, y = 0 and 1, and
p = sigmoid(F). `logistic.py` found that the derivative of a row's loss with respect to its score is
p - y. So the loss falls if we move the row's score in the opposite direction. That negative
gradient is the row's residual:

    r = y - p                                                            (1)

A tree for the residuals
------------------------

That is gradient descent, but only at the training rows. To carry the step over to new rows, grow a
small regression tree: one that predicts a number, here r. It grows like the trees of `tree.py`, but
the cost of a group of n rows is now its squared error,

    sum_i (r_i - mean of r)^2 = sum_i r_i^2 - G^2 / n,   where G = sum_i r_i

The sum of all the r_i^2 is the same however the rows are split. So the best split has the highest
sum of the other terms, which we call its

    gain = G_left^2 / n_left + G_right^2 / n_right                       (2)

The step in a leaf
------------------

How far should the scores in a leaf move? If they all rise together, their loss has the first
derivative -G, and its second derivative is the sum of their p (1 - p). So the first derivative
reaches 0 after a step of about G divided by that sum. (This is one step of Newton's method.) Since
|r| is either p or 1 - p, p (1 - p) equals |r| (1 - |r|), and

    step = G / sum_i |r_i| (1 - |r_i|)                                   (3)

That assumes that the second derivative stays as it is. Where p is near 0 or 1, it is almost 0, and
(3) gives far too large a step. So no step may go beyond 100, up or down.

Begin with F as the log odds of the classes, log(n_1 / n_0), and take only a small part of each
tree's step. That part is the learning rate, also called shrinkage:

    new F(x) = F(x) + rate * (the step in the leaf of x)                 (4)

Small steps leave room for later trees to correct earlier ones. More than two classes are boosted
one-vs-rest here.

By hand
-------

With two rows of each class, F starts at 0, so p = 1/2 and r is -1/2 or 1/2. The tree separates the
classes, and by (3) the steps are -2 and 2, of which we take a tenth:

    >>> model = learn([[1], [2], [8], [9]], [0, 0, 1, 1], count=1)
    >>> scores(model, [7]), predict(model, [7])
    ([0.0, 0.2], 1)

Cost and limits
---------------

Cost: n log n for each feature, at each level of each tree.

Unlike a forest, boosting overfits with too many trees. So watch the loss on a validation set, and
stop when that begins to rise. This is called early stopping. It is slow with many classes.

Origin: Friedman (2001).

Engine: `engines/boosting.py` grows the engine's trees from histograms, which is far faster, and
boosts many classes together, by the softmax.
"""

from __future__ import annotations  # so that `Branch` can name `Tree`, which comes after it

from math import inf, log
from typing import NamedTuple, Optional, Union

from ..maths.functions import argmax, midpoint, sigmoid
from ..maths.matrix import Matrix, Vector, transpose
from .baseline import Classes
from .perceptron import one_vs_rest
from .tree import Split, sides


def residuals(y: Classes, F: Vector) -> list[float]:
    """Equation (1), from each row's class, 0 or 1, and its score."""
    return [label - sigmoid(f) for label, f in zip(y, F)]


def best_split(X: Matrix, r: Vector) -> Optional[Split]:
    """A split with the highest (2), or None if all the rows are equal. For each feature, sort the
    rows, and move them left one by one. A threshold is the `midpoint` of two values that differ.
    """
    n, G, best, highest = len(r), sum(r), None, -inf
    for j, column in enumerate(transpose(X)):
        rows, G_left = sorted(zip(column, r)), 0.0
        for n_left in range(1, n):
            (value, r_i), (following, _) = rows[n_left - 1], rows[n_left]
            G_left += r_i
            gain = G_left**2 / n_left + (G - G_left) ** 2 / (n - n_left)
            if value < following and gain > highest + 1e-12:  # better by more than rounding
                best, highest = Split(j, midpoint(value, following)), gain
    return best


def newton_step(G: float, curvature: float) -> float:
    """G / curvature, kept between -100 and 100. A curvature below 1e-150 counts as 1e-150."""
    return max(-100.0, min(G / max(curvature, 1e-150), 100.0))


def leaf_step(r: Vector) -> float:
    """Equation (3), as a `newton_step`."""
    return newton_step(sum(r), sum([abs(r_i) * (1 - abs(r_i)) for r_i in r]))


class Branch(NamedTuple):
    split: Split
    left: Tree
    right: Tree


Tree = Union[float, Branch]  # a leaf is just its step


def grow(X: Matrix, r: Vector, depth: int) -> Tree:
    """A regression tree. It is a leaf if no depth is left, if there is no split, or unless some
    residuals are below 0 and some above: as in `tree.py`, rows of one class are not split.
    """
    split = best_split(X, r) if depth > 0 and min(r) < 0 < max(r) else None
    if split is None:
        return leaf_step(r)
    left, right = sides(X, split)
    return Branch(
        split,
        grow([X[i] for i in left], [r[i] for i in left], depth - 1),
        grow([X[i] for i in right], [r[i] for i in right], depth - 1),
    )


def step_at(tree: Tree, x: Vector) -> float:
    """Follow the answers of x down to its leaf, and give the step there."""
    while isinstance(tree, Branch):
        tree = tree.left if x[tree.split.feature] <= tree.split.threshold else tree.right
    return tree


class Ensemble(NamedTuple):
    """The F of two classes."""

    start: float
    trees: list[Tree]
    rate: float


def boost(X: Matrix, y: Classes, count: int, rate: float, depth: int) -> Ensemble:
    """From the log odds, `count` times: grow a tree on the residuals, and apply equation (4)."""
    start, trees = log(y.count(1) / y.count(0)), []
    F = [start] * len(X)
    for _ in range(count):
        tree = grow(X, residuals(y, F), depth)
        F = [f + rate * step_at(tree, x) for f, x in zip(F, X)]
        trees.append(tree)
    return Ensemble(start, trees, rate)


def score(ensemble: Ensemble, x: Vector) -> float:
    """F(x), after (4) for all the trees."""
    return ensemble.start + ensemble.rate * sum([step_at(tree, x) for tree in ensemble.trees])


def learn(
    X: Matrix, y: Classes, count: int = 50, rate: float = 0.1, depth: int = 3
) -> list[Ensemble]:
    """An ensemble for each problem of `one_vs_rest`."""
    return [boost(X, answers, count, rate, depth) for answers in one_vs_rest(y)]


def scores(model: list[Ensemble], x: Vector) -> list[float]:
    """F(x) for each class. Two classes have only the F of class 1, and class 0 scores 0."""
    F = [score(ensemble, x) for ensemble in model]
    return [0.0, F[0]] if len(F) == 1 else F


def predict(model: list[Ensemble], x: Vector) -> int:
    """The class with the highest score."""
    return argmax(scores(model, x))
