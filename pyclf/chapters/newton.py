"""Newton's method: the weights of logistic regression, in far fewer steps.

Gradient descent uses only the first derivatives of the loss. Suppose that the loss is like a long,
narrow valley. A learning rate that is safe in the steep direction then makes almost no progress in
the flat one. The solution is to use the second derivatives, or curvature, too.

One weight
----------

With one weight, write J' and J'' for the first and second derivatives of the loss. Taylor's formula
says that after a step s, the loss is about

    J + J' s + J'' s^2 / 2

That is a parabola in s, whose minimum is at s = -J' / J''. Newton's method jumps there, and
repeats.

Many weights
------------

With many weights, the gradient g replaces J'. A matrix of second derivatives, the Hessian H,
replaces J''. Its entry H_jl is the partial derivative of g_j with respect to w_l. Write H s for the
vector with the entries sum_l H_jl s_l. Then

    J(w + s) ~ J(w) + g.s + s.(H s) / 2                                  (1)

Since H_jl = H_lj, the partial derivative of the last term with respect to s_j is (H s)_j. So the
gradient of (1) is g + H s, and the step to its minimum solves the linear equations

    H s = -g                                                             (2)

The Hessian of logistic regression
----------------------------------

`logistic.py` found g_j = sum_i (p_i - y_i) x_ij + alpha w_j. Differentiate that with respect to
w_l. The derivative of each p_i is p_i (1 - p_i) x_il, and so

    H_jl = sum_i p_i (1 - p_i) x_ij x_il,   plus alpha if j = l          (3)

with no alpha for the intercept. This also proves that J is convex. By (1), the second derivative of
J in any direction s is s.(H s). Put in (3), and write x_i for the whole of row i. The result is
sum_i p_i (1 - p_i) (s.x_i)^2, plus alpha s_j^2 for each weight but the intercept, and is never
negative. Such an H is called positive semidefinite. So wherever g = 0, J is at its global minimum.

With more than two classes, `learn` uses one-vs-rest, where `logistic.py` used the softmax.

By hand
-------

For the rows -1 and 1 at w = 0, the first derivative is -1, as in `logistic.py`. The second is 1/4
for each row, plus alpha = 1. So the first step is 1 / (3/2), and a few more converge to 0.6748:

    >>> X, y = [[-1], [1]], [0, 1]
    >>> round(learn(X, y, steps=1).weights[0][0], 4), round(learn(X, y).weights[0][0], 4)
    (0.6667, 0.6748)
    >>> predict(learn(X, y), [2])
    1

Cost and limits
---------------

Cost: n d^2 for H and d^3 to solve (2), where a step of descent costs n d. But there is no learning
rate to choose, and near the minimum each step doubles the number of right digits, so on
standardised features about ten steps are enough. For thousands of weights H costs too much.
Quasi-Newton methods, such as L-BFGS, then estimate it from how the gradient changed over the last
few steps.

Newton's method fails where (1) is a poor approximation of J. Far from the minimum a step can
overshoot, and if J is not convex, (2) may lead to a maximum.

Origin: the method goes back to Newton and Raphson. Nelder and Wedderburn (1972) fitted a whole
family of models with it, and Liu and Nocedal (1989) describe L-BFGS.

Engine: `engines/newton.py` shortens a step that overshoots, and has L-BFGS.
"""

from ..maths.matrix import Matrix, Vector, add, dot, solve, times, transpose
from . import perceptron
from .baseline import Classes
from .logistic import gradient, probability
from .perceptron import Model, one_vs_rest, with_ones


def hessian(X: Matrix, alpha: float, w: Vector) -> list[list[float]]:
    """Equation (3), divided by n, as the gradient is. The rows have their 1, and the last weight
    is the intercept. `times(u, v)` multiplies two lists entry by entry.
    """
    P = [probability(w, x) for x in X]
    curvatures, columns = [p * (1 - p) for p in P], transpose(X)
    weighted = [times(curvatures, column) for column in columns]
    H = [[dot(u, v) / len(X) for v in columns] for u in weighted]
    for j in range(len(w) - 1):
        H[j][j] += alpha / len(X)
    return H


def step(X: Matrix, y: Vector, alpha: float, w: Vector) -> list[float]:
    """The s of equation (2). `solve(A, b)` finds the s with A s = b."""
    return solve(hessian(X, alpha, w), [-g_j for g_j in gradient(X, y, alpha, w)])


def minimise(X: Matrix, y: Vector, alpha: float, steps: int) -> list[float]:
    """From w = 0, `steps` of Newton's steps."""
    w = [0.0] * len(X[0])
    for _ in range(steps):
        w = add(w, step(X, y, alpha, w))
    return w


def learn(X: Matrix, y: Classes, alpha: float = 1.0, steps: int = 10) -> Model:
    """Logistic regression by Newton's method: a w for each problem of `one_vs_rest`."""
    return Model([minimise(with_ones(X), answers, alpha, steps) for answers in one_vs_rest(y)])


scores, predict = perceptron.scores, perceptron.predict  # only the learning has changed
