"""Support vector machines (SVMs): the dual problem, and kernels for a curved boundary.

`margin.py` found the widest margin by learning a weight for each feature. Here we find it by
learning a number for each row instead. That form shows which rows matter, and it lets the boundary
curve. As before, y is -1 or +1, each row gets a last feature of 1, and its score is f(x) = w.x. One
thing changes: to keep the solver simple, the intercept is now part of the penalty, like any other
weight.

Slack variables
---------------

The hinge loss has a corner. To remove it, give each row i a slack variable s_i (often written with
the Greek letter xi), which says by how much the row may fall short of its edge of the margin. Our
problem, which is called the primal problem, is then to minimise (1) under two conditions for each
row, the constraints:

    minimise     |w|^2 / 2 + C sum_i s_i                                 (1)
    subject to   y_i f(x_i) >= 1 - s_i   and   s_i >= 0,   for every row i

The smallest s_i that meets both constraints is the row's hinge loss, so this is the previous
chapter's problem again.

Lagrange multipliers
--------------------

Write each constraint as an expression that must be 0 or more. Multiply each expression by a new
variable, its Lagrange multiplier, and subtract it from (1). Row i has the multipliers alpha_i >= 0
and mu_i >= 0. The result is the Lagrangian:

    L = |w|^2 / 2 + C sum_i s_i - sum_i alpha_i (y_i w.x_i - 1 + s_i) - sum_i mu_i s_i

Wherever the constraints hold, we have subtracted nothing negative, so L is at most (1). Therefore,
for any multipliers, the minimum of L over all w and s is a lower bound on the minimum of (1). In L,
each s_i is multiplied by C - alpha_i - mu_i. Unless that factor is 0, some s_i makes L as low as we
like, and the bound is useless. So we need alpha_i + mu_i = C. Then every s_i cancels from L, and
alpha_i lies between 0 and C. To minimise over w, set the gradient of L with respect to w to 0. That
gives w = sum_i alpha_i y_i x_i.

The product alpha_i y_i comes up so often that we call it a_i. It lies between 0 and y_i C, so it is
negative in class -1, and alpha_i = y_i a_i is its size. Most books keep to alpha_i. Then

    w = sum_i a_i x_i                                                    (2)

The kernel trick
----------------

By (2), f(x) = sum_i a_i x_i.x, so the rows are needed only in dot products. A kernel is a function
that gives the dot product of two rows after each is given new features, without ever making those
features. Three are in common use. `maths/kernels.py` has them, by default with degree = 2 and
gamma = 1:

    linear       kernel(u, v) = u.v
    polynomial   kernel(u, v) = (u.v + 1)^degree
    RBF          kernel(u, v) = e^(-gamma |u - v|^2)

The polynomial kernel's new features are all the products of up to `degree` old ones. The RBF
(radial basis function) kernel stands for infinitely many. It is a similarity that falls from 1
towards 0 with distance, and gamma says how fast. A boundary that is straight in the new features is
curved in the old ones. The kernel receives the rows without their last feature of 1. To include
that feature, we add 1 to the result. So the dot product of the rows i and j is

    K_ij = kernel(x_i, x_j) + 1

and the score of any row is

    f(x) = sum_i a_i kernel(x_i, x) + b,   where b = sum_i a_i           (3)

The dual problem
----------------

What is left of L is |w|^2 / 2 - w.(sum_i a_i x_i) + sum_i alpha_i. By (2) the middle term is |w|^2,
and that is the sum of a_i a_j K_ij over all pairs of rows i and j. So the lower bound depends on
the a_i alone:

    D(a) = sum_i y_i a_i - 1/2 sum_ij a_i a_j K_ij                       (4)

The dual problem is to maximise D. Because the primal problem is convex, with linear constraints
that can be met, the highest lower bound equals its minimum. That is called strong duality, and we
do not prove it. At that solution L equals (1), so each term that we subtracted is 0, which is
called complementary slackness. So a row beyond the margin has a_i = 0, and plays no part in (3). A
row with s_i > 0 has mu_i = 0, and so |a_i| = C. Only a row exactly on the edge can have a value in
between. The rows whose a_i is not 0 are the support vectors.

Coordinate ascent
-----------------

Maximise D by changing one a_i at a time. As a function of a_i alone, D is a parabola. Its
derivative is

    g_i = y_i - sum_j a_j K_ij                                           (5)

and its second derivative is -K_ii. So its maximum is at

    new a_i = a_i + g_i / K_ii,   but kept between 0 and y_i C           (6)

Do that for every row in turn, for many epochs. The larger C is, the more epochs it takes.

By hand
-------

Take the linear kernel, with x = -1 in class -1, and x = 1 and x = 5 in class +1. The first has
g = -1 and K_ii = 2, so its `a` becomes -1/2. The second has K_ij = -1 + 1 = 0 with the first, so it
has g = 1, and gets 1/2. Now w = 1 and b = 0. The row at 5 is beyond the margin, and (6) keeps its
`a` at 0:

    >>> model = learn([[-1], [1], [5]], [0, 1, 1])
    >>> model.machines[0].vectors, model.machines[0].a
    ([[-1], [1]], [-0.5, 0.5])
    >>> scores(model, [3]), predict(model, [3])
    ([0.0, 3.0], 1)

Cost and limits
---------------

Cost: n^2 kernel values, and n^2 steps for each epoch. A prediction costs one kernel value for each
support vector.

The SVM fails on unscaled features, and is slow beyond some thousands of rows. A large gamma
overfits, with a small region of its own around every row. So gamma and C must be chosen together,
by cross-validation.

The usual SVM leaves b out of the penalty, as `margin.py` did. Its dual needs the solver of
`smo.py`. On standardised features the two differ little.

Origin: Boser, Guyon and Vapnik (1992) joined the widest margin with kernels. The solver is that of
Hsieh and others (2008).

Engine: `engines/svm.py`, for the usual SVM, shares support vectors between the pairs of classes.
"""

from typing import NamedTuple

from ..maths.functions import argmax
from ..maths.kernels import Kernel, linear
from ..maths.matrix import Matrix, Vector, dot
from . import margin
from .baseline import Classes
from .multiclass import one_vs_one, votes


def hinge(y: int, f: float) -> float:
    """The smallest s_i that (1) allows, for a row of class y, which is -1 or +1, with the score f.
    That is `margin.hinge`. The solver works on the dual, so this is only a reminder.

    >>> hinge(1, 2.0), hinge(1, 0.25), hinge(-1, 2.0)
    (0.0, 0.75, 3.0)
    """
    return margin.hinge(y, f)


def clip(a_i: float, y_i: int, C: float) -> float:
    """The end of (6): the number between 0 and y_i C that is nearest to a_i.

    >>> clip(5.0, 1, C=2.0), clip(5.0, -1, C=2.0), clip(-5.0, -1, C=2.0)
    (2.0, 0.0, -2.0)
    """
    lowest, highest = (0.0, C) if y_i > 0 else (-C, 0.0)
    return min(max(a_i, lowest), highest)


def ascend(K: Matrix, y: Classes, C: float, epochs: int) -> list[float]:
    """From a = 0, equations (5) and (6) for each row in order, for `epochs` epochs. y holds -1 and
    +1, and K[i][j] is K_ij.
    """
    a = [0.0] * len(y)
    for _ in range(epochs):
        for i in range(len(y)):
            g_i = y[i] - dot(a, K[i])
            a[i] = clip(a[i] + g_i / K[i][i], y[i], C)
    return a


class Machine(NamedTuple):
    """An SVM for two classes."""

    kernel: Kernel
    vectors: Matrix  # the support vectors, in the order of X
    a: Vector  # their a_i
    b: float


def train(X: Matrix, y: Classes, kernel: Kernel, C: float, epochs: int) -> Machine:
    """Work out each K_ij = kernel(x_i, x_j) + 1, ascend, and keep the rows whose a_i is not 0. The
    rows of X have no last feature of 1, and y holds -1 and +1.
    """
    K = [[kernel(u, v) + 1 for v in X] for u in X]
    a = ascend(K, y, C, epochs)
    support = [i for i in range(len(X)) if a[i] != 0]
    return Machine(kernel, [X[i] for i in support], [a[i] for i in support], sum(a))


def decision(machine: Machine, x: Vector) -> float:
    """Equation (3), with the machine's own b. In `smo.py` that is not the sum of the a_i."""
    return dot(machine.a, [machine.kernel(v, x) for v in machine.vectors]) + machine.b


class Model(NamedTuple):
    machines: list[Machine]  # one for each pair of classes
    m: int


def learn(
    X: Matrix, y: Classes, kernel: Kernel = linear, C: float = 1.0, epochs: int = 100
) -> Model:
    """Train a machine on each training set of `one_vs_one`, with its 0s made -1."""
    machines = []
    for rows, answers in one_vs_one(X, y):
        machines.append(train(rows, [2 * answer - 1 for answer in answers], kernel, C, epochs))
    return Model(machines, max(y) + 1)


def scores(model: Model, x: Vector) -> Vector:
    """For two classes, 0 and f(x). For more, the `votes` that the machines' f(x) give."""
    f = [decision(machine, x) for machine in model.machines]
    return [0.0, f[0]] if model.m == 2 else votes(model.m, f)


def predict(model: Model, x: Vector) -> int:
    """The class with the highest score: for two classes, the side of the boundary that x is on."""
    return argmax(scores(model, x))
