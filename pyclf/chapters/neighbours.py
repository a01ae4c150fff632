"""k nearest neighbours (kNN): a row probably has the class of the rows most like it.

To classify a row x, sort the training rows by their distance from it, and let the first k vote. The
distance to a row v is the Euclidean one, sqrt(sum_j (x_j - v_j)^2), summed over the features j;
`maths/distances.py` has others. The probability of class c, given x, is then taken to be

    P(c | x) = (neighbours of class c) / k                               (1)

Why should that work? Suppose that the probability of a class changes little from one point to the
next. Then the k nearest rows are much like k rows that all lie at x itself, and their vote
estimates P(c | x). A small k follows the data closely, including its noise: the random variation
that will not come again in new rows. A large k averages the noise away, but the detail too. At
k = n or above, every row votes, and (1) is the baseline. The points where the predicted class
changes form the decision boundary. It is ragged for a small k, and smooth for a large one.

With k = 3, the neighbours of x = 7 are the rows at 8, 9 and 2. Two of them are of class 1:

    >>> model = learn([[1], [2], [8], [9]], [0, 0, 1, 1], k=3)
    >>> [round(p, 2) for p in scores(model, [7])], predict(model, [7])
    ([0.33, 0.67], 1)

Distance weights
----------------

It is natural to trust a near neighbour more than a far one. To do so, give each neighbour's vote
the weight 1 / distance, and divide by the sum of the k weights instead of by k. Above, the rows at
8, 9 and 2 get the weights 1, 1/2 and 1/5, so class 1 has the
probability (1 + 1/2) / (1 + 1/2 + 1/5) = 0.88. The code below uses equal votes.

Cost and limits
---------------

Cost: learning only keeps the rows, so kNN is called a lazy learner. A prediction measures all n of
them, in n d steps, and sorts the distances. `kdtree.py` finds the same neighbours with less work.

kNN fails on unscaled features, where a mass of thousands of grams outweighs a length of a few
metres. `preparation.py` solves that problem.

The curse of dimensionality
---------------------------

kNN also fails when there are many features. Spread the rows evenly through a cube in d dimensions,
whose edges have the length 1. A smaller cube around x with edges s holds the fraction s^d of them,
so to hold k of the n rows it needs

    s = (k / n)^(1 / d)                                                  (2)

For the nearest 1% of the rows, s is 0.1 in two dimensions, 0.63 in ten, and 0.95 in a hundred.
These neighbours range over nearly all of every feature: they are not near, and say little about x.
To keep s at 0.1, each new feature needs ten times the rows. Real data escapes the curse when its
features depend on each other, and so fill few dimensions. Every useless feature makes it worse.

Origin: Fix and Hodges (1951). Cover and Hart (1967) proved how near it comes to the best possible
classifier.

Engine: `engines/neighbours.py` shares votes fairly between rows that tie in distance, and has
distance weights.
"""

from typing import NamedTuple

from ..maths.distances import Distance, euclidean
from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector
from .baseline import Classes, class_counts, shares


def nearest(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """The indices in X of the k rows nearest to x, the nearest first. Among rows that are equally
    far, any choice is right. `distance(u, v)` gives the distance between two rows.

    `sorted(indices, key=lambda i: ...)` sorts the indices by what follows the colon.

    >>> nearest([[1], [2], [8], [9]], [7], 3, euclidean)
    [2, 3, 1]
    """
    return sorted(range(len(X)), key=lambda i: distance(X[i], x))[:k]


def vote(y: Classes, indices: list[int]) -> list[float]:
    """Equation (1) for each class from 0 to max(y), where the neighbours have these indices.

    >>> vote([0, 0, 1, 2], indices=[0, 3])
    [0.5, 0.0, 0.5]
    """
    return shares(class_counts(max(y) + 1, [y[i] for i in indices]))


class Model(NamedTuple):
    X: Matrix
    y: Classes
    k: int
    distance: Distance


def learn(X: Matrix, y: Classes, k: int = 5, distance: Distance = euclidean) -> Model:
    """There is nothing to work out. The model is the training set itself."""
    return Model(X, y, k, distance)


def scores(model: Model, x: Vector) -> list[float]:
    """P(c | x) for each class: find the neighbours of x, and let them vote."""
    return vote(model.y, nearest(model.X, x, model.k, model.distance))


def predict(model: Model, x: Vector) -> int:
    """The class with the most votes."""
    return argmax(scores(model, x))
