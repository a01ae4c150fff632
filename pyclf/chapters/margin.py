"""The margin: take the line that leaves the most room between two classes.

The perceptron stops at any line that separates the classes. But a line that passes very close to a
training row will misclassify new rows that are only a little different. The linear support vector
machine (SVM) takes the line that stays furthest from both classes.

The margin
----------

As for the perceptron, the classes are y = -1 and y = +1, each row gets a last feature of 1 for the
intercept, and its score is f(x) = w.x. But now we ask for more than the right sign. We ask that y
f(x) >= 1 for every training row. That leaves an empty strip between the lines f = -1 and f = 1,
called the margin. (The perceptron's proof used that word for the distance to one side only.)

How wide is it? In this chapter, |w| is the length of the weights without the intercept. The
shortest way across the strip is in the direction of those weights, and each unit of distance in
that direction adds |w| to f. To cross the strip we must add 2, so

    width = 2 / |w|                                                      (1)

So the widest margin belongs to the shortest w that keeps every row out of the strip. That is the
hard margin.

The hinge loss
--------------

Real classes overlap, and then no w keeps every row out. So we allow a soft margin: a row's y f(x)
may fall short of 1. The row is then said to violate the margin, and the amount by which it falls
short is its hinge loss:

    hinge = max(0, 1 - y f(x))                                           (2)

It is 0 beyond the row's own edge of the margin, 1 on the decision boundary, and more than 1 on the
wrong side. We want both a wide margin and a small loss, and the hyperparameter C says how much the
second matters:

    J = |w|^2 / 2 + C sum_i max(0, 1 - y_i f(x_i))                       (3)

A small C gives a wide margin with many rows inside it. A large C comes near to the hard margin.

Now divide (3) by C, which does not move its minimum. The result is the J of `logistic.py`, with
1 / C for alpha, and with the hinge loss instead of the cross-entropy. So a wide margin is L2
regularisation, seen as a picture. The difference is that the hinge loss is exactly 0 for a row that
is well on its own side. Such a row can be removed, or moved anywhere beyond the margin, and the
solution stays the same. The rows that do affect the solution are the support vectors. All of them
are on the edge of the margin or violate it.

Subgradient descent
-------------------

In `logistic.py` a row's error was the derivative of its loss with respect to its score. For the
hinge loss, that is

    error = -y if y f(x) < 1,   and otherwise 0                          (4)

At y f(x) = 1 the loss has a corner, and no derivative. Any value between the derivatives on its two
sides may be used there, and is called a subgradient; we take 0. With these errors, the gradient of
J / C has the same form as before, again with no last term for the intercept:

    g_j = sum_i error_i x_ij + w_j / C                                   (5)

Near the minimum of a smooth loss the gradient tends to 0, and so the steps do too. At a corner it
does not, and steps of a fixed size would jump across the minimum for ever. So let the learning rate
fall. In step t, counting from 1,

    new w = w - rate / sqrt(t) * g / n                                   (6)

Compare the perceptron, which adds y x to w when y f(x) <= 0. Here a row adds a multiple of y x as
long as y f(x) < 1, and the penalty keeps w short.

One step by hand
----------------

Take x = -1 in class -1 and x = 1 in class +1, with C = 1 and a learning rate of 1/2. At w = 0 both
rows fall short, so their errors are 1 and -1. By (5), g = 1 * -1 + -1 * 1 = -2, and by (6) the
weight moves to 1/2. The margin is then 4 wide, with both rows inside. Further steps bring its edges
to the two rows:

    >>> X, y = [[-1], [1]], [0, 1]
    >>> [w] = learn(X, y, rate=0.5, steps=1).weights
    >>> w, width(w)
    ([0.5, 0.0], 4.0)
    >>> model = learn(X, y, rate=0.5)
    >>> round(width(model.weights[0]), 1), predict(model, [3])
    (2.0, 1)

With more than two classes, `learn` uses one-vs-rest.

Cost and limits
---------------

Cost: n d for each step and class. The descent converges slowly, but a rough solution already
predicts well.

The linear SVM fails on unscaled features, since the width is a distance, and where the true
boundary is curved. The next chapter solves the second problem. And f is not a probability:
`calibration.py` turns it into one.

Origin: the soft margin is from Cortes and Vapnik (1995). Shalev-Shwartz, Singer and Srebro (2007)
showed that subgradient descent suits large data sets.

It has no engine. The estimator `SVC(kernel="linear")` finds the minimum of (3) by the method of
`smo.py`.
"""

from math import sqrt

from ..maths.matrix import Matrix, Vector, add, dot
from . import perceptron
from .baseline import Classes
from .logistic import slopes
from .perceptron import Model, one_vs_rest, with_ones

# Until `learn`, y holds -1 and +1, every row has its 1, and the last weight is the intercept.


def width(w: Vector) -> float:
    """Equation (1). The intercept is no part of |w|, and you may assume that |w| is not 0."""
    return 2 / sqrt(dot(w[:-1], w[:-1]))


def hinge(y: int, f: float) -> float:
    """Equation (2), for a row of class y with the score f.

    >>> hinge(1, 2.0), hinge(1, 0.25), hinge(-1, 2.0)
    (0.0, 0.75, 3.0)
    """
    return max(0.0, 1 - y * f)


def objective(X: Matrix, y: Classes, C: float, w: Vector) -> float:
    """The J of equation (3). The descent needs only its gradient, but J shows the progress."""
    losses = [hinge(y_i, dot(w, x)) for x, y_i in zip(X, y)]
    return dot(w[:-1], w[:-1]) / 2 + C * sum(losses)


def hinge_error(y: int, f: float) -> float:
    """Equation (4), for a row of class y with the score f.

    >>> hinge_error(1, 0.25), hinge_error(1, 1.0), hinge_error(-1, 2.0)
    (-1, 0, 1)
    """
    return -y if y * f < 1 else 0


def subgradient(X: Matrix, y: Classes, C: float, w: Vector) -> list[float]:
    """Equation (5), divided by n. `slopes(X, errors, alpha, w)` from `logistic.py` does the sums
    and the division, if it is given 1 / C for alpha.
    """
    errors = [hinge_error(y_i, dot(w, x)) for x, y_i in zip(X, y)]
    return slopes(X, errors, 1 / C, w)


def descend(X: Matrix, y: Classes, C: float, rate: float, steps: int) -> list[float]:
    """From w = 0, `steps` steps of equation (6). The `subgradient` is g / n already."""
    w = [0.0] * len(X[0])
    for t in range(1, steps + 1):
        w = add(w, subgradient(X, y, C, w), -rate / sqrt(t))
    return w


def learn(X: Matrix, y: Classes, C: float = 1.0, rate: float = 1.0, steps: int = 1000) -> Model:
    """Give the rows their 1, and descend for each problem of `one_vs_rest`, with its 0s made -1."""
    signs = [[2 * answer - 1 for answer in answers] for answers in one_vs_rest(y)]
    return Model([descend(with_ones(X), labels, C, rate, steps) for labels in signs])


scores, predict = perceptron.scores, perceptron.predict  # only the learning has changed
