"""The perceptron: whenever a row is on the wrong side of the line, move the line towards it.

Begin with two classes, and call them y = -1 and y = +1. Each feature j has a weight w_j, and a
row's score is the dot product w.x = w_1 x_1 + w_2 x_2 + ... The answer is the sign of the score. So
the decision boundary is where w.x = 0: a line for two features, a plane for three, and in general a
hyperplane. Such a model is a linear classifier. To let that line miss the origin, give every row
one more feature that is always 1. Its weight is the intercept, also called the bias term (which has
nothing to do with bias and variance). A row is a mistake if

    y w.x <= 0                                                           (1)

Learning from mistakes
----------------------

Start from w = 0, and go through the rows again and again. One such pass is an epoch. After each
mistake, and only then:

    new w = w + y x                                                      (2)

That raises the row's y w.x by y y x.x. Since y y = 1, that is |x|^2, where |x| is its length. It
may turn other rows into mistakes. And yet, if the classes are linearly separable, which means that
some line has each on its own side, the mistakes come to an end. That is the perceptron convergence
theorem (Novikoff, 1962).

The proof
---------

Suppose that some weights u, of length 1, put every row on the right side of the line, and at least
a distance called the margin away from it: y u.x >= margin. Let R be the length of the longest row.
(Here u, R and the margin all include the extra feature of 1.) Each mistake raises u.w by at least
the margin, since by (2) it adds y u.x. And it cannot lengthen w much, since |w + y x|^2 = |w|^2 + 2
y w.x + |x|^2, in which (1) makes the middle term 0 or less. So after k mistakes

    u.w >= k margin,   and   |w|^2 <= k R^2

But u.w is at most |w|, since it is |w| times the cosine of the angle between them. So
k margin <= sqrt(k) R, and

    k <= (R / margin)^2                                                  (3)

however many rows and features there are.

By hand
-------

Below, the first row is (1, 1) with its extra feature, and is a mistake at w = 0, so w becomes
(-1, -1). The second, (3, 1), then scores -4, and w becomes (2, 0). Eight more mistakes follow:

    >>> train([[1, 1], [3, 1]], [-1, 1], epochs=1)
    [2.0, 0.0]
    >>> model = learn([[1], [3]], [0, 1])
    >>> model, predict(model, [2.5])
    (Model(weights=[[2.0, -4.0]]), 1)

More classes
------------

With more than two classes, each gets a perceptron of its own that tells it from all the others, and
the highest score wins. That is called one-vs-rest. It needs each class to be separable from all the
rest.

Cost and limits
---------------

Cost: n d for each epoch.

The perceptron fails when the classes are not linearly separable: it then never converges, and its
last line may be good or bad. And when it does converge, it stops at the first line that works,
which may pass very close to a row. `logistic.py` solves the first problem, and `margin.py` the
second. On unscaled features R is large, and the epochs can run out first.

Origin: Rosenblatt (1958), who meant it as a model of the brain.

Engine: `engines/perceptron.py` shuffles the rows and reports after each epoch, so that the
estimator can stop early.
"""

from typing import NamedTuple

from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector, add, dot
from .baseline import Classes


def is_mistake(w: Vector, x: Vector, y: int) -> bool:
    """Equation (1)."""
    return y * dot(w, x) <= 0


def corrected(w: Vector, x: Vector, y: int) -> list[float]:
    """Equation (2). `add(w, x, y)` is w + y x."""
    return add(w, x, y)


def train(X: Matrix, y: Classes, epochs: int) -> list[float]:
    """From w = 0, (1) and (2) for each row in order, for `epochs` epochs. Here y holds -1 and +1,
    and the rows have their 1 already. It may stop after an epoch with no mistake.
    """
    w = [0.0] * len(X[0])
    for _ in range(epochs):
        mistakes = 0
        for x, sign in zip(X, y):
            if is_mistake(w, x, sign):
                w, mistakes = corrected(w, x, sign), mistakes + 1
        if mistakes == 0:
            break
    return w


def with_ones(X: Matrix) -> list[list[float]]:
    """The rows, each with a 1 at its end for the intercept.

    >>> with_ones([[5, 6]])
    [[5, 6, 1.0]]
    """
    return [[*x, 1.0] for x in X]


def one_vs_rest(y: Classes) -> list[list[int]]:
    """For each class in turn, 1 for its rows and 0 for all the others. Two classes need only one
    such binary problem: that of class 1.

    >>> one_vs_rest([0, 1, 2, 0]), one_vs_rest([0, 1, 1])
    ([[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]], [[0, 1, 1]])
    """
    asked = [1] if max(y) == 1 else range(max(y) + 1)
    return [[int(label == c) for label in y] for c in asked]


class Model(NamedTuple):
    weights: Matrix  # a w for each problem of `one_vs_rest`, with the intercept last


def learn(X: Matrix, y: Classes, epochs: int = 100) -> Model:
    """Train a perceptron for each problem of `one_vs_rest`, with its 0s made -1."""
    signs = [[2 * answer - 1 for answer in answers] for answers in one_vs_rest(y)]
    return Model([train(with_ones(X), labels, epochs) for labels in signs])


def scores(model: Model, x: Vector) -> list[float]:
    """w.x for each class, once x has its 1. Two classes have only one w, which is that of class 1.
    Class 0 then scores 0, so that the sign decides.
    """
    z = [dot(w, [*x, 1.0]) for w in model.weights]
    return [0.0, z[0]] if len(z) == 1 else z


def predict(model: Model, x: Vector) -> int:
    """The class with the highest score: for two classes, the side of the line that x is on."""
    return argmax(scores(model, x))
