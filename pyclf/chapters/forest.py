"""Random forests: grow many trees that are wrong in different ways, and average them.

A full tree has little bias, but much variance: another training set would give quite another tree.
A model made of many models is an ensemble, and averaging one lowers the variance. Suppose that one
tree's answer for a row has the variance v, and that two trees' answers have the covariance r v.
This r, their correlation, is 0 if they are unrelated and 1 if they are the same. The variance of
the mean of B trees is the mean covariance over all B^2 pairs of them. B of those pair a tree with
itself and give v, and the others give r v. So the forest has the

    variance = r v + (1 - r) v / B                                       (1)

More trees remove the second term, so a forest does not overfit by growing. The first term shrinks
only if the trees are less alike. The bias stays that of one of its trees. A random forest makes the
trees differ in two ways.

Bagging
-------

The name is short for bootstrap aggregating. Each tree learns from a bootstrap sample: n rows, drawn
from the n training rows with replacement, which means that each is put back before the next draw.
Some rows come twice or more. A row is missed by one draw with the probability 1 - 1/n, and so by
all of them with the probability

    (1 - 1/n)^n ~ 1/e ~ 0.37                                             (2)

Random features
---------------

Each split may choose only among a few features, drawn anew: about the square root of their number.
Otherwise one strong feature would stand at the top of every tree. The forest's answer is then

    P(c | x) = the mean, over the trees, of p_c in the leaf of x         (3)

The out-of-bag score
--------------------

By (2), each row is unseen by about a third of the trees: it is out of their bag. Asking only those
trees about it tests the forest with no rows held back. That accuracy is the out-of-bag score.

By hand
-------

Below, one bootstrap sample of four rows draws the second and the fourth twice each. A tree that
drew no row of class 0 knows only class 1, which happens with the probability (1/2)^4 = 1/16. Here 8
of the 100 are such trees:

    >>> bootstrap(4, Random(0))
    [3, 3, 1, 1]
    >>> model = learn([[1], [2], [8], [9]], [0, 0, 1, 1], count=100)
    >>> [round(p, 2) for p in scores(model, [0])], predict(model, [0])
    ([0.92, 0.08], 0)

Cost and limits
---------------

Cost: B trees, each cheaper than a plain one, since it tries few features.

A forest fails when only a few of very many features are useful, because most random subsets then
contain no useful feature. And unlike one tree, a hundred are too many for a person to read.

Origin: Breiman (1996) for bagging, and Breiman (2001) for the forest.

Engine: `engines/forest.py` grows the engine's trees, and tells what each feature added to a
prediction.
"""

from math import isqrt
from random import Random
from typing import NamedTuple, Optional

from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector, transpose
from ..maths.moments import mean
from . import splitting, tree
from .baseline import Classes
from .tree import Split, Tree, gini, grow


def bootstrap(n: int, random: Random) -> list[int]:
    """The indices of a bootstrap sample: n random draws from 0 to n - 1, with replacement."""
    return random.choices(range(n), k=n)


def random_split(X: Matrix, y: Classes, random: Random) -> Optional[Split]:
    """The best split on isqrt(d) different features, drawn at random. If those have none, the best
    on all d. `splitting.best_split(X, y, features, gini)` finds either, or gives None.
    """
    d = len(X[0])
    split = splitting.best_split(X, y, random.sample(range(d), isqrt(d)), gini)
    return splitting.best_split(X, y, range(d), gini) if split is None else split


def random_tree(X: Matrix, y: Classes, bag: list[int], random: Random) -> Tree:
    """`grow` a full tree by random splits, from the rows whose indices are in the bag. Its leaves
    count all the classes of y, and no tree is deeper than it has rows.
    """
    rows, labels = [X[i] for i in bag], [y[i] for i in bag]
    return grow(rows, labels, max(y) + 1, len(bag), lambda X, y: random_split(X, y, random))


def average(trees: list[Tree], x: Vector) -> list[float]:
    """Equation (3). `tree.scores` gives the p_c in one tree's leaf."""
    return [mean(shares) for shares in transpose([tree.scores(each, x) for each in trees])]


class Model(NamedTuple):
    trees: list[Tree]
    bags: list[list[int]]  # the bootstrap sample of each tree


def out_of_bag(model: Model, X: Matrix, y: Classes) -> float:
    """The accuracy on the training set, when each row is predicted only by the trees whose bags
    lack it. A row that is in every bag is skipped, and at least one must be left.
    """
    right = []
    for i in range(len(X)):
        voters = [each for each, bag in zip(model.trees, model.bags) if i not in bag]
        if voters:
            right.append(argmax(average(voters, X[i])) == y[i])
    return sum(right) / len(right)


def learn(X: Matrix, y: Classes, count: int = 50, seed: int = 0) -> Model:
    """Grow `count` trees, each from its own bootstrap sample. All draw from one `Random(seed)`."""
    random = Random(seed)
    bags = [bootstrap(len(X), random) for _ in range(count)]
    return Model([random_tree(X, y, bag, random) for bag in bags], bags)


def scores(model: Model, x: Vector) -> list[float]:
    """The average of all the trees."""
    return average(model.trees, x)


def predict(model: Model, x: Vector) -> int:
    """The class with the highest mean probability."""
    return argmax(scores(model, x))
