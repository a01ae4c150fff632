"""The best split on one feature, found in one sweep.

The previous chapter counts both sides again for each of n thresholds, which takes n^2 steps. But
two neighbouring thresholds differ only in the rows between them. So sort the rows by the feature,
start with all of them on the right, and move them to the left one by one. Moving a row of class c
changes only two counts:

    left_c = left_c + 1,    right_c = right_c - 1                        (1)

After each move, the counts give the cost of a threshold between this row and the next. If the two
rows have the same value, no threshold can come between them, so no cost is worked out.

By hand
-------

The classes 0, 0, 1, 0 start as the counts (0, 0) on the left and (3, 1) on the right. One move
gives (1, 0) and (2, 1), at a Gini cost of 4/3. The next gives (2, 0) and (1, 1), at a cost of 1:

    >>> [(round(c, 2), t) for c, t in sweep([10, 20, 30, 40], [0, 0, 1, 0], gini)]
    [(1.33, 15.0), (1.0, 25.0), (1.33, 35.0)]
    >>> X, y = [[10], [20], [30], [40]], [0, 0, 1, 0]
    >>> learn(X, y) == tree.learn(X, y), predict(learn(X, y), [31])
    (True, 1)

Cost and limits
---------------

Cost: n log n for the sort, and n m for the sweep. Each level of a tree does that for all d
features.

The sweep fails for a feature that has no order, such as a category.

Origin: Breiman, Friedman, Olshen and Stone (1984) and Quinlan (1993) both search in this way.

Engine: `engines/splitting.py` gives categories an order, and keeps the cost itself up to date, so
that a move takes one step however many classes there are.
"""

from collections.abc import Sequence
from math import inf
from typing import Optional

from ..maths.functions import midpoint
from ..maths.matrix import Matrix, Vector
from . import tree
from .baseline import Classes, class_counts
from .tree import Impurity, Split, Tree, cost, gini, grow


def sweep(column: Vector, y: Classes, impurity: Impurity) -> list[tuple[float, float]]:
    """Every threshold of one feature in rising order, each as (its `cost`, the threshold), by
    equation (1). A threshold is the `midpoint` of two neighbouring values that differ.
    """
    rows = sorted(zip(column, y))  # pairs sort by their first items
    m = max(y) + 1
    left, right = [0] * m, class_counts(m, y)
    found = []
    for (value, c), (following, _) in zip(rows, rows[1:]):
        left[c] += 1
        right[c] -= 1
        if value < following:
            found.append((cost(left, right, impurity), midpoint(value, following)))
    return found


def best_split(
    X: Matrix, y: Classes, features: Sequence[int], impurity: Impurity
) -> Optional[Split]:
    """Sweep each of these features, and give a split with the lowest cost, or None if there is no
    split on any of them.
    """
    best, lowest = None, inf
    for j in features:
        for split_cost, t in sweep([x[j] for x in X], y, impurity):
            if split_cost < lowest:
                best, lowest = Split(j, t), split_cost
    return best


def learn(X: Matrix, y: Classes, depth: float = inf, impurity: Impurity = gini) -> Tree:
    """The tree of the previous chapter: `grow` it with this search, over all the features."""
    features = range(len(X[0]))
    return grow(
        X, y, max(y) + 1, depth, lambda rows, labels: best_split(rows, labels, features, impurity)
    )


scores, predict = tree.scores, tree.predict  # only the learning has changed
