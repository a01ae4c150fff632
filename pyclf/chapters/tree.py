"""Decision trees: ask one question after another, each chosen from the data.

A split asks one question about one feature: "is it at most t?", for some threshold t. Find the
split that best separates the classes. Then do the same for the rows that said yes, and for those
that said no, and so on. The first split is the root, and the groups that are left at the end are
the leaves. To predict, follow a row's answers to its leaf, and take the majority class there.

Impurity
--------

"Best" needs a measure of how mixed a group is. Suppose that it has n rows, n_c of them in class c,
so that the proportion of class c is p_c = n_c / n. Two rows drawn at random, with the first put
back, are both of class c with the probability p_c^2. So the probability that their classes differ
is the Gini impurity:

    Gini    = 1 - sum_c p_c^2                                            (1)

Another measure is the entropy, which is the least number of bits per row that can encode the
classes of many such rows:

    entropy = -sum_c p_c log2 p_c                                        (2)

Both are 0 for a pure group, which has one class, and highest when the proportions are equal. A
large group matters more than a small one. So if a split sends n_left rows left (yes) and n_right
right (no), the best split has the lowest weighted impurity, which we call its

    cost = n_left impurity(left) + n_right impurity(right)               (3)

With the entropy, the fall that a split brings, entropy(whole group) - cost / n, is its information
gain.

Why not simply count the mistakes? Because a split can make one side pure and still leave the same
majority on both, so that the count sees no progress: splitting the counts (5, 1) into (3, 0) and
(2, 1) leaves the one mistake. Gini does see it: n times (1) is 5/3 before, and (3) is 4/3 after.
Both impurities fall like that whenever the two sides differ in their proportions. A split that
gains nothing is still allowed: for XOR, "one or the other but not both", no first split gains, and
yet two levels of splits get every row right.

Choosing the threshold
----------------------

The thresholds worth trying lie halfway between neighbouring values. Only the order of the values
matters, so nothing needs scaling.

The values 10, 20, 30 and 40, with the classes 0, 0, 1, 0, have three thresholds. The middle one
costs 2 * 0 + 2 * (1 - 1/4 - 1/4) = 1, and the others 4/3. One more split makes its right side pure:

    >>> tree = learn([[10], [20], [30], [40]], [0, 0, 1, 0])
    >>> tree.split, tree.left, tree.right.split
    (Split(feature=0, threshold=25.0), Leaf(counts=[2, 0]), Split(feature=0, threshold=35.0))
    >>> scores(tree, [31]), predict(tree, [31])
    ([0.0, 1.0], 1)

Cost and limits
---------------

Cost: each of d features has up to n thresholds, and each is tried on n rows: n^2 d for one split.
`splitting.py` finds the same splits with far less.

A tree fails by overfitting. A full tree, which is grown until no leaf can be split, gets every
training row right, even the noisy ones, unless equal rows differ in class. Limit its depth (the
most splits between the root and a leaf), or prune it (`pruning.py`). It can only approximate a
diagonal boundary, by a staircase. It is greedy, which means that no split looks ahead, so it may
miss the best tree. And it is unstable: if a few changed rows change one split, everything below
that split can change.

Origin: this is CART (classification and regression trees), from Breiman, Friedman, Olshen and Stone
(1984). Quinlan (1986) grew trees by information gain.

Engine: `engines/tree.py` takes sample weights, categories and missing values, and needs no
recursion, which Python allows only about a thousand levels deep.
"""

from __future__ import annotations  # so that `Branch` can name `Tree`, which comes after it

from collections.abc import Callable
from math import inf, log2
from typing import NamedTuple, Optional, Union

from ..maths.functions import argmax, midpoint
from ..maths.matrix import Matrix, Vector, transpose
from .baseline import Classes, class_counts, shares

Impurity = Callable[[Vector], float]  # from a group's count of each class, to (1) or (2)


def gini(counts: Vector) -> float:
    """Equation (1), from each n_c.

    >>> gini([2, 2]), gini([4, 0])
    (0.5, 0.0)
    """
    return 1 - sum([p * p for p in shares(counts)])


def entropy(counts: Vector) -> float:
    """Equation (2), from each n_c. A class that is absent adds nothing."""
    return sum([-p * log2(p) for p in shares(counts) if p > 0])


def cost(left: Vector, right: Vector, impurity: Impurity) -> float:
    """Equation (3), from the counts of the classes on each side."""
    return sum(left) * impurity(left) + sum(right) * impurity(right)


class Split(NamedTuple):
    """A row x goes left if x[feature] <= threshold, and otherwise right."""

    feature: int
    threshold: float


def thresholds(column: Vector) -> list[float]:
    """The `midpoint` of each two neighbours among the different values, in rising order.

    >>> thresholds([3, 1, 3, 4])
    [2.0, 3.5]
    """
    values = sorted(set(column))
    return [midpoint(low, high) for low, high in zip(values, values[1:])]


def best_split(X: Matrix, y: Classes, impurity: Impurity) -> Optional[Split]:
    """Try every threshold of every feature, and give a split with the lowest cost. If all the rows
    are equal there is none, and the answer is None.
    """
    m, best, lowest = max(y) + 1, None, inf
    for j, column in enumerate(transpose(X)):
        for t in thresholds(column):
            left = class_counts(m, [c for value, c in zip(column, y) if value <= t])
            right = class_counts(m, [c for value, c in zip(column, y) if value > t])
            if cost(left, right, impurity) < lowest:
                best, lowest = Split(j, t), cost(left, right, impurity)
    return best


def sides(X: Matrix, split: Split) -> tuple[list[int], list[int]]:
    """The indices of the rows that go left, and of those that go right."""
    left = [i for i, x in enumerate(X) if x[split.feature] <= split.threshold]
    right = [i for i, x in enumerate(X) if x[split.feature] > split.threshold]
    return left, right


class Leaf(NamedTuple):
    counts: list[int]  # n_c for each class, among the training rows that came here


class Branch(NamedTuple):
    split: Split
    left: Tree
    right: Tree


Tree = Union[Leaf, Branch]
Search = Callable[[Matrix, Classes], Optional[Split]]  # a way to choose the split for some rows


def grow(X: Matrix, y: Classes, m: int, depth: float, search: Search) -> Tree:
    """The tree of these rows, for m classes. It is a leaf if no depth is left, if the rows are of
    one class, or if `search(X, y)` finds no split. Otherwise each side grows a tree of its own,
    with one less depth.
    """
    split = search(X, y) if depth > 0 and len(set(y)) > 1 else None
    if split is None:
        return Leaf(class_counts(m, y))
    left, right = sides(X, split)
    return Branch(
        split,
        grow([X[i] for i in left], [y[i] for i in left], m, depth - 1, search),
        grow([X[i] for i in right], [y[i] for i in right], m, depth - 1, search),
    )


def learn(X: Matrix, y: Classes, depth: float = inf, impurity: Impurity = gini) -> Tree:
    """Grow a tree whose search is `best_split`, with at most `depth` splits above any leaf."""
    return grow(X, y, max(y) + 1, depth, lambda rows, labels: best_split(rows, labels, impurity))


def scores(tree: Tree, x: Vector) -> list[float]:
    """Follow the answers of x down to its leaf, and give each p_c there."""
    while isinstance(tree, Branch):
        tree = tree.left if x[tree.split.feature] <= tree.split.threshold else tree.right
    return shares(tree.counts)


def predict(tree: Tree, x: Vector) -> int:
    """The majority class in the leaf of x."""
    return argmax(scores(tree, x))
