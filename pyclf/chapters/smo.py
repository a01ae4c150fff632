"""Sequential minimal optimisation (SMO): the standard solver for an SVM.

The previous chapter treated the intercept b as one more weight. The usual SVM leaves it out of the
penalty, so that shifting all the rows by the same amount does not change the margin. Write
f(x) = w.x + b, and derive the dual again. The Lagrangian gains the term -b sum_i a_i. Setting its
partial derivative with respect to b to 0 gives a new constraint:

    sum_i a_i = 0                                                        (1)

D is as before. The rows no longer need a last feature of 1, so K_ij = kernel(x_i, x_j). The
gradient of D is still g_i = y_i - sum_r a_r K_ir. Each a_i still lies between 0 and y_i C. But by
(1), none can change alone. The smallest possible change is to raise one, a_i, by some t, and lower
another, a_j, by as much. The derivative of D with respect to t is g_i - g_j. Each unit of t lowers
g_i by K_ii - K_ij, and raises g_j by K_jj - K_ij. So the derivative reaches 0, and D its maximum,
at

    t = (g_i - g_j) / q,   where q = K_ii + K_jj - 2 K_ij                (2)

Take that step, or as much of it as the bounds on a_i and a_j allow.

Choose the pair
---------------

A step helps whenever g_i > g_j, a_i has room to rise and a_j room to fall. So take for i the
largest g among those that can rise, and for j the smallest among those that can fall. If no such
step helps, then no other change does (we do not prove this). So `a` is the solution exactly when
even this pair has

    g_i - g_j <= 0                                                       (3)

These are the Karush-Kuhn-Tucker (KKT) conditions. We stop when (3) holds to within a small
tolerance. A row whose a_i can move both ways lies on the edge of the margin, where f(x_i) = y_i.
Since f(x_i) = y_i - g_i + b, it has g_i = b. Its g lies between those of the last pair, so we take
for b the middle of those two. If there is no such row, any b between them is equally good.

Update the gradient
-------------------

A step changes only two terms in the sum for any g_r. So there is no need to work out the whole sum
again:

    new g_r = g_r - t (K_ir - K_jr)                                      (4)

That needs only the rows i and j of K, and if the support vectors are few, most rows are never
chosen. So compute a row of K when it is first needed, and keep it.

By hand
-------

Take x = 1 in class -1, and x = 3 and x = 7 in class +1. At first g = y = (-1, 1, 1), so i is the
row at 3 and j the row at 1. Then q = 9 + 1 - 6, and t = 2 / 4. By (4) the gradient becomes
(-2, -2, -6), so (3) holds, and b = -2. With w = 3/2 - 1/2, the margin runs from 1 to 3:

    >>> model = learn([[1], [3], [7]], [0, 1, 1])
    >>> model.machines[0].a, model.machines[0].b, predict(model, [5])
    ([-0.5, 0.5], -2.0, 1)

Cost and limits
---------------

Cost: a step takes n operations and at most two new rows of K, and there are usually some steps for
each support vector.

SMO fails on unscaled features, by being too slow. There q is huge and the steps are tiny, while the
a_i of overlapping rows must still grow all the way to C. It then stops unfinished, after `steps`.

Origin: Platt (1998). This way to choose the pair is from Keerthi and others (2001).

Engine: `engines/smo.py` takes sample weights, chooses j more cleverly, and limits the memory for K.
"""

from ..maths.kernels import Kernel, linear
from ..maths.matrix import Matrix, Vector
from . import svm
from .baseline import Classes
from .multiclass import one_vs_one
from .svm import Machine, Model


def room_to_rise(a_i: float, y_i: int, C: float) -> float:
    """How far a_i is below its upper bound, which is C if y_i is +1, and 0 if it is -1."""
    return (C if y_i > 0 else 0.0) - a_i


def room_to_fall(a_j: float, y_j: int, C: float) -> float:
    """How far a_j is above its lower bound, which is 0 if y_j is +1, and -C if it is -1."""
    return a_j - (0.0 if y_j > 0 else -C)


def best_pair(a: Vector, g: Vector, y: Classes, C: float) -> tuple[int, int]:
    """The i and j for (3). Room of less than 1e-12 is only rounding, and counts as none."""
    can_rise = [i for i in range(len(y)) if room_to_rise(a[i], y[i], C) > 1e-12]
    can_fall = [j for j in range(len(y)) if room_to_fall(a[j], y[j], C) > 1e-12]
    return max(can_rise, key=lambda i: g[i]), min(can_fall, key=lambda j: g[j])


def step_size(difference: float, q: float, room: float) -> float:
    """The t of (2), where `difference` is g_i - g_j, but no more than the `room`. Two equal rows
    have q = 0. D is then a straight line, and t takes all the room.
    """
    return min(difference / q, room) if q > 0 else room


def new_slopes(g: Vector, t: float, K_i: Vector, K_j: Vector) -> list[float]:
    """The new gradient: equation (4), for every row r."""
    return [g_r - t * (K_ir - K_jr) for g_r, K_ir, K_jr in zip(g, K_i, K_j)]


def train(X: Matrix, y: Classes, kernel: Kernel, C: float, steps: int) -> Machine:
    """From a = 0, step until g_i - g_j is below 0.001, or for `steps` steps. y holds -1 and +1.
    The machine keeps the rows whose a_i is not 0.
    """
    a, g = [0.0] * len(y), [float(y_i) for y_i in y]
    K: dict[int, Vector] = {}
    for _ in range(steps):
        i, j = best_pair(a, g, y, C)
        if g[i] - g[j] < 0.001:
            break
        for r in (i, j):
            if r not in K:
                K[r] = [kernel(X[r], v) for v in X]
        room = min(room_to_rise(a[i], y[i], C), room_to_fall(a[j], y[j], C))
        t = step_size(g[i] - g[j], K[i][i] + K[j][j] - 2 * K[i][j], room)
        a[i], a[j] = a[i] + t, a[j] - t
        g = new_slopes(g, t, K[i], K[j])
    support = [r for r in range(len(X)) if a[r] != 0]
    return Machine(kernel, [X[r] for r in support], [a[r] for r in support], (g[i] + g[j]) / 2)


def learn(
    X: Matrix, y: Classes, kernel: Kernel = linear, C: float = 1.0, steps: int = 10_000
) -> Model:
    """As in `svm.py`: a machine for each training set of `one_vs_one`, with -1 for 0."""
    machines = []
    for rows, answers in one_vs_one(X, y):
        machines.append(train(rows, [2 * answer - 1 for answer in answers], kernel, C, steps))
    return Model(machines, max(y) + 1)


scores, predict = svm.scores, svm.predict  # only the learning has changed
