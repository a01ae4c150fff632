"""Multiclass classification from a binary classifier, which tells only two classes apart.

Such a classifier gives a row a score z, which is above 0 for class 1 and below 0 for class 0. For
logistic regression, sigmoid(z) is the probability of class 1. There are two ways to use it for m
classes.

One-vs-rest
-----------

One-vs-rest, which `perceptron.py` used: for each class c, learn the binary problem "is the row of
class c?". That gives a row m scores z_c, and the highest wins. The m answers were learnt
separately, so their probabilities need not add up to 1. Divide by their sum, over all the classes
h:

    P(c | x) = sigmoid(z_c) / sum_h sigmoid(z_h)                         (1)

`perceptron.learn` is the loop for that, and `normalised` below turns its scores into (1).

One-vs-one
----------

One-vs-one: for each of the m (m - 1) / 2 pairs of classes, learn "is it the second rather than the
first?" from the rows of those two alone. Each pair then votes for one of its classes:

    score_c = the number of pairs that class c won                       (2)

Below, the pairs' z say that 0 beats 1, 2 beats 0, and 2 beats 1:

    >>> pairs(3), votes(3, [-1.0, 3.0, 0.5])
    ([(0, 1), (0, 2), (1, 2)], [1, 0, 2])

`learn` is one-vs-one, around any chapter's `learn` and `scores`; by default logistic regression:

    >>> model = learn([[-3], [-2], [0], [0.5], [2], [3]], [0, 0, 1, 1, 2, 2])
    >>> [predict(model, [x]) for x in (-4, 0, 4)]
    [0, 1, 2]

Cost and limits
---------------

Cost: one-vs-rest makes m fits on all n rows, and one-vs-one m (m - 1) / 2 fits on about 2 n / m
rows each. If a fit costs n^2, as in `svm.py`, the many small fits are cheaper.

One-vs-rest can fail with a linear classifier when a class lies between two others: no line
separates it from the rest, so it wins only where both other scores are low. One-vs-one fails when
the classes have few rows, and its votes can tie: 0 beats 1, 1 beats 2, and 2 beats 0.

Origin: one-vs-one is from Knerr, Personnaz and Dreyfus (1990). Rifkin and Klautau (2004) found that
one-vs-rest does as well, if its classifiers are well tuned.

Engine: `engines/multiclass.py` breaks such a tie by the sizes of the z.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..maths.functions import argmax, log_sigmoid, softmax
from ..maths.matrix import Matrix, Vector
from . import logistic
from .baseline import Classes

Learn = Callable[[Matrix, Classes], object]  # any chapter's `learn`
Scores = Callable[..., Vector]  # and its `scores`, whatever its arguments


def normalised(z: Vector) -> list[float]:
    """Equation (1). If every z_c is very negative, all the sigmoids round to 0, and (1) as written
    would be 0 / 0. But `softmax` takes e to each value and divides by the sum, and is safe. So
    give it the `log_sigmoid` of each z_c.
    """
    return softmax([log_sigmoid(z_c) for z_c in z])


def pairs(m: int) -> list[tuple[int, int]]:
    """Every two of the m classes, the lower first, in sorted order."""
    return [(first, second) for first in range(m) for second in range(first + 1, m)]


def one_vs_one(X: Matrix, y: Classes) -> list[tuple[Matrix, Classes]]:
    """For each of the `pairs`, a training set: the rows of its two classes in the order of X, and
    for each row 0 if it is of the first class, or 1 if of the second.

    >>> one_vs_one([[5], [6], [7]], [2, 0, 1])
    [([[6], [7]], [0, 1]), ([[5], [6]], [1, 0]), ([[5], [7]], [1, 0])]
    """
    sets: list[tuple[Matrix, Classes]] = []
    for first, second in pairs(max(y) + 1):
        indices = [i for i, label in enumerate(y) if label in (first, second)]
        sets.append(([X[i] for i in indices], [int(y[i] == second) for i in indices]))
    return sets


def lead(scores: Vector) -> float:
    """z, from the two scores of a binary classifier: by how much class 1 is ahead of class 0."""
    return scores[1] - scores[0]


def votes(m: int, z: Vector) -> list[int]:
    """Equation (2), from the z of each of the `pairs`. Only a z above 0 is a win for the second."""
    won = [0] * m
    for (first, second), z_pair in zip(pairs(m), z):
        won[second if z_pair > 0 else first] += 1
    return won


class Model(NamedTuple):
    binary_models: list[object]  # one for each pair
    binary_scores: Scores  # the function that gives their scores
    m: int


def learn(
    X: Matrix,
    y: Classes,
    binary_learn: Learn = logistic.learn,
    binary_scores: Scores = logistic.scores,
) -> Model:
    """Learn a binary model from each training set of `one_vs_one`."""
    models = [binary_learn(rows, answers) for rows, answers in one_vs_one(X, y)]
    return Model(models, binary_scores, max(y) + 1)


def scores(model: Model, x: Vector) -> Vector:
    """Ask every pair's model for its z, and count the votes."""
    return votes(model.m, [lead(model.binary_scores(each, x)) for each in model.binary_models])


def predict(model: Model, x: Vector) -> int:
    """The class with the most votes."""
    return argmax(scores(model, x))
