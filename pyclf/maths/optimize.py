"""Three ways to walk downhill to the minimum of a smooth, bowl-shaped function J(w).

Near a point w, Taylor's formula gives J from its gradient g (the slopes) and its Hessian H
(the curvatures):

    J(w + s) ~ J(w) + g.s + s.H s / 2                                    (1)

Gradient descent uses the slopes alone. Of all short steps s, the one against g makes g.s
lowest, so it takes

    s = -rate * g                                                        (2)

Newton's method jumps to the bottom of (1), where its gradient g + H s is zero:

    H s = -g                                                             (3)

L-BFGS imitates (3) without H. A step s that changed the gradient by u has measured the
curvature in one direction: H s ~ u. The least change to an estimate B of the inverse of H that
honours this measurement is

    B' = V^T B V + s s^T / s.u,   where V = I - u s^T / s.u              (4)

(check that V u = 0, and so B' u = s). L-BFGS applies (4) for its most recent steps.

On J(w) = (w - 3)^2 from w = 0, where g = 2 (w - 3) and H = 2:

    >>> class Bowl:
    ...     def value_and_gradient(self, w): return (w[0] - 3) ** 2, [2 * (w[0] - 3)]
    ...     def hessian(self, w): return [[2.0]]
    >>> minimize(gradient_descent(Bowl(), [0.0], rate=0.25), max_iter=2, tol=0).w
    [2.25]
    >>> round(minimize(newton(Bowl(), [0.0]), max_iter=1, tol=0).w[0], 6)
    3.0

With d weights, every step costs a gradient. L-BFGS adds 4 d operations for each step that it
remembers, and Newton a Hessian and d^3. Newton needs about ten steps, L-BFGS tens or hundreds.
Descent crawls along a narrow valley, and climbs out of it if the rate is too large.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple, Protocol

from .matrix import Matrix, Vector, add, dot, solve


class Objective(Protocol):
    """A function to minimise."""

    def value_and_gradient(self, w: Vector) -> tuple[float, Vector]: ...

    def hessian(self, w: Vector) -> Matrix: ...


class Point(NamedTuple):
    """A place on the way down. Each solver is an endless stream of these."""

    w: Vector
    value: float
    gradient: Vector


def visit(J: Objective, w: Vector) -> Point:
    """Measure J at w."""
    return Point(w, *J.value_and_gradient(w))


def gradient_descent(J: Objective, w: Vector, rate: float) -> Iterator[Point]:
    """Equation (2), over and over."""
    while True:
        here = visit(J, w)
        yield here
        w = add(w, here.gradient, -rate)


def line_search(J: Objective, here: Point, step: Vector) -> Point:
    """Take the step, or half of it, or a quarter: the first that goes down by enough.

    Equation (1) holds only nearby, so a whole step can overshoot. "Enough" is a small part of
    the fall that the slope promises (Armijo's rule), give or take the rounding in J.
    """
    slope = dot(here.gradient, step)
    rounding = 1e-15 * (1 + abs(here.value))
    for halvings in range(60):
        length = 0.5**halvings
        there = visit(J, add(here.w, step, length))
        if there.value <= here.value + 1e-4 * length * slope + rounding:
            return there
    return here


def newton(J: Objective, w: Vector) -> Iterator[Point]:
    """Equation (3), over and over.

    Where J is flat in some direction (two copies of one column, say), H is singular. A trace
    of curvature on the diagonal makes (3) solvable, and does not move the minimum.
    """
    here = visit(J, w)
    while True:
        yield here
        H = [list(row) for row in J.hessian(here.w)]
        for j, row in enumerate(H):
            row[j] += 1e-12 * (1 + row[j])
        here = line_search(J, here, solve(H, [-g for g in here.gradient]))


Lesson = tuple[Vector, Vector, float]  # s, u and s.u


def times_inverse_hessian(v: Vector, memory: Sequence[Lesson]) -> Vector:
    """Return B v, by equation (4) for each remembered step. No matrix is ever built."""
    if not memory:
        return v
    shares = []
    for s, u, su in reversed(memory):  # multiply by each V, the newest first
        shares.append(dot(s, v) / su)
        v = add(v, u, -shares[-1])
    s, u, su = memory[-1]
    first_guess = su / dot(u, u)  # the oldest B: one curvature for all directions
    v = [first_guess * value for value in v]
    for s, u, su in memory:  # multiply by each V^T, and add the last term of (4)
        v = add(v, s, shares.pop() - dot(u, v) / su)
    return v


def lbfgs(J: Objective, w: Vector, remembered: int = 50) -> Iterator[Point]:
    """Step by s = -B g, and learn the curvature from each step."""
    memory: deque[Lesson] = deque(maxlen=remembered)
    here = visit(J, w)
    while True:
        yield here
        there = line_search(J, here, times_inverse_hessian([-g for g in here.gradient], memory))
        s, u = add(there.w, here.w, -1), add(there.gradient, here.gradient, -1)
        su = dot(s, u)
        if su > 1e-100:  # on a bowl it is positive, unless the step was lost in rounding
            memory.append((s, u, su))
        here = there


class Minimum(NamedTuple):
    """Where a solver stopped, and the value of J before each of its steps."""

    w: Vector
    history: list[float]
    converged: bool


def minimize(points: Iterator[Point], max_iter: int, tol: float) -> Minimum:
    """Follow any solver until every slope is below `tol`, or for `max_iter` steps."""
    history: list[float] = []
    while True:
        here = next(points)
        if not isfinite(here.value):
            raise OverflowError("The steps lead uphill without end.")
        flat = all(abs(g) < tol for g in here.gradient)
        if flat or len(history) == max_iter:
            return Minimum(here.w, history, flat)
        history.append(here.value)
