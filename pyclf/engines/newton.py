"""The engine of `chapters/newton.py`: solvers for any function. It adds a line search, and L-BFGS.

Each solver yields its iterates one by one, so that a caller can record the loss and stop at will.

L-BFGS (limited memory, after Broyden, Fletcher, Goldfarb and Shanno) imitates (2) without H. It
keeps a guess B at the inverse of H, the matrix that undoes H, and steps by s = -B g. If a step s
changed the gradient by u, then H s ~ u, so the next guess ought to turn u into s. Let I be the
identity matrix, which changes no vector. Let ^T swap rows and columns, so that u s^T is the matrix
with the entries u_j s_l. With

    new B = V^T B V + s s^T / (s.u),   where V = I - u s^T / (s.u)       (a)

we have V u = u - u (s.u) / (s.u) = 0. So the first term ignores u, and the second turns it into s,
as wanted. The V^T keeps B symmetric, as H is. L-BFGS stores no matrix. It remembers its last
steps, and applies (a) to g for each of them. If H is dear but not too dear, the two methods can
meet halfway: work out H now and then, and start B from its inverse.

For W weights, L-BFGS adds to the gradient's cost only W for each step remembered, and needs tens or
hundreds of steps.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import isfinite, sqrt
from typing import NamedTuple, Optional

from ..maths.matrix import Matrix, Vector, add, dot, inverse

SUFFICIENT_DECREASE = 1e-4  # the share of the fall that the gradient promises, which a step needs
MOST_HALVINGS = 60  # after which a step is lost in rounding
RELATIVE_ROUNDING = 1e-15  # in a value of J
DAMPING = 1e-12  # the curvature that is added to the diagonal of H, in proportion to 1 + H_jj
LEAST_SU = 1e-100  # L-BFGS divides by s.u, so it forgets a step with less


class Iterate(NamedTuple):
    """Some weights w that a solver has reached, with the value and the gradient of J there."""

    w: Vector
    value: float
    gradient: Vector


Objective = Callable[[Vector], Iterate]  # a function J to minimise, which gives its gradient too
Hessian = Callable[[Vector], Matrix]  # from w to the second derivatives of J there
InverseHessian = Callable[[Vector], Vector]  # a guess B at H^-1, as the function from v to B v


def gradient_descent(J: Objective, w: Vector, rate: float) -> Iterator[Iterate]:
    """The iterates of gradient descent with a fixed learning rate, from w on and without end."""
    while True:
        current = J(w)
        yield current
        w = add(w, current.gradient, -rate)


def line_search(J: Objective, current: Iterate, s: Vector) -> Iterate:
    """The iterate after the step s, or half of it, or a quarter: the first to lower J by enough.

    Equation (1) holds only nearby, so a whole step can overshoot. "Enough" is a small share of the
    change g.s that the gradient promises, give or take the rounding in J. If no step will do, the
    result is `current`.
    """
    promised_change = dot(current.gradient, s)
    rounding = RELATIVE_ROUNDING * (1 + abs(current.value))
    for halvings in range(MOST_HALVINGS):
        length = 0.5**halvings
        trial = J(add(current.w, s, length))
        if trial.value <= current.value + SUFFICIENT_DECREASE * length * promised_change + rounding:
            return trial
    return current


def damped_inverse(H: Matrix) -> InverseHessian:
    """The function from v to H^-1 v, after a trace of curvature is added to the diagonal of H.

    Where J is flat in some direction (two copies of one column, say), (2) has no single answer.
    That trace gives it one, and does not move the minimum.
    """
    lower_triangle = [[*row[:j], row[j] + DAMPING * (1 + row[j])] for j, row in enumerate(H)]
    return inverse(lower_triangle)


def newton(J: Objective, hessian: Hessian, w: Vector) -> Iterator[Iterate]:
    """The iterates of Newton's method (2) with a line search, from w on and without end."""
    current = J(w)
    while True:
        yield current
        times_inverse = damped_inverse(hessian(current.w))
        step = times_inverse([-g for g in current.gradient])
        current = line_search(J, current, step)


class PastStep(NamedTuple):
    """What L-BFGS remembers of one step."""

    s: Vector  # the change in w
    u: Vector  # the change in the gradient
    su: float  # s.u


def times_inverse_hessian(
    v: Vector, memory: Sequence[PastStep], initial_B: Optional[InverseHessian] = None
) -> Vector:
    """B v, where B is the guess at H^-1 that (a) makes of the steps in `memory`, the oldest first.

    By (a): multiply by V, then by the older B, then by V^T, and add the last term. The older B is
    itself (a), so all the V come first, newest to oldest, then the initial B, and then all the V^T.
    If none is given, the initial B is I times the number that best turns the newest u into its s,
    s.u / u.u; or I itself, if nothing is remembered.
    """
    coefficients = []  # each step's s.v / s.u
    for s, u, su in reversed(memory):  # V v = v - u (s.v / s.u)
        coefficients.append(dot(s, v) / su)
        v = add(v, u, -coefficients[-1])
    if initial_B:
        v = initial_B(v)
    elif memory:
        newest = memory[-1]
        scale = newest.su / dot(newest.u, newest.u)
        v = [v_j * scale for v_j in v]
    for s, u, su in memory:  # V^T v = v - s (u.v / s.u). The last term is s times its coefficient
        v = add(v, s, coefficients.pop() - dot(u, v) / su)
    return v


def lbfgs(
    J: Objective, w: Vector, memory_size: int = 50, hessian: Optional[Hessian] = None
) -> Iterator[Iterate]:
    """The iterates of L-BFGS with a line search, from w on and without end.

    It steps by s = -B g, and learns the curvature from its last `memory_size` steps. Given the
    `hessian`, it starts B afresh from that ever more seldom, as w settles.
    """
    memory: deque[PastStep] = deque(maxlen=memory_size)
    initial_B = None
    current = J(w)
    for steps_taken in count():
        yield current
        is_time_to_restart = sqrt(steps_taken) % 2 == 0  # after 0, 4, 16, 36, ... steps
        if hessian and is_time_to_restart:
            initial_B = damped_inverse(hessian(current.w))
            memory.clear()
        step = times_inverse_hessian([-g for g in current.gradient], memory, initial_B)
        following = line_search(J, current, step)
        s = add(following.w, current.w, -1)
        u = add(following.gradient, current.gradient, -1)
        su = dot(s, u)
        if su > LEAST_SU:  # if J is convex it is positive, unless the step was lost in rounding
            memory.append(PastStep(s, u, su))
        current = following


class Minimum(NamedTuple):
    """Where a solver stopped, the value of J before each of its steps, and whether it converged."""

    w: Vector
    history: list[float]
    converged: bool


def minimise(iterates: Iterator[Iterate], steps: int, tol: float) -> Minimum:
    """Where a solver stops: once every partial derivative is below `tol`, or after so many steps.

    It raises an OverflowError if J ceases to be finite.
    """
    history: list[float] = []
    while True:
        current = next(iterates)
        if not isfinite(current.value):
            raise OverflowError("The steps lead uphill without end.")
        converged = all(abs(g) < tol for g in current.gradient)
        if converged or len(history) == steps:
            return Minimum(current.w, history, converged)
        history.append(current.value)
