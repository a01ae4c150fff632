"""The engine of `chapters/smo.py`. It adds weights, a better choice of j, and a limit on memory.

Each row has its own C, so that a row of weight 2 counts as if it stood there twice.

i is chosen as in the chapter. A step gains t (g_i - g_j) - t^2 q / 2, which at the t of (2) is

    gain = (g_i - g_j)^2 / (2 q)                                         (a)

and j is the partner that promises the most (Fan, Chen and Lin, 2005). That saves many steps.

Only the rows of K that were last used are kept, up to `CACHE_BYTES`. And an a_i within rounding of
its bound is put on it, so that no row is a support vector by rounding alone.

    >>> from .kernels import linear
    >>> solve_dual([[-1.0], [1.0]], [-1.0, 1.0], linear, C=[10, 10], tol=1e-3)
    (Solution(a=[-0.5, 0.5], b=0.0), True)
"""

from array import array
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from math import fsum, isfinite
from typing import NamedTuple

from ..chapters.smo import new_slopes
from ..maths.functions import TIE
from ..maths.matrix import Matrix, Vector, times
from .kernels import BatchKernel

CACHE_BYTES = 128 * 2**20
BYTES_PER_VALUE = 8  # in an `array`, where a list takes 32
LEAST_CURVATURE = 1e-12  # identical rows have q = 0: D is a line, and the step goes to a bound


class Solution(NamedTuple):
    """An SVM for two classes: each training row's coefficient, and the intercept."""

    a: list[float]
    b: float


def coefficient_bounds(y: Vector, C: Vector) -> tuple[list[float], list[float]]:
    """The lowest values that the a_i may take, and the highest: each lies between 0 and y_i C_i."""
    ends = times(y, C)
    return [min(0.0, end) for end in ends], [max(0.0, end) for end in ends]


def step_pair(
    a_i: float, a_j: float, difference: float, q: float, highest: float, lowest: float
) -> tuple[float, float, float]:
    """The new a_i and a_j after the step (2), and t, by which the one rose and the other fell.

    `difference` is g_i - g_j, and q is the curvature, which never counts as less than
    `LEAST_CURVATURE`. a_i may rise to `highest`, and a_j fall to `lowest`. One that reaches its
    bound is set to exactly that, whatever the rounding.
    """
    room_i, room_j = highest - a_i, a_j - lowest
    t = min(difference / max(q, LEAST_CURVATURE), room_i, room_j)
    t_with_rounding = t + TIE * max(t, abs(a_i), abs(a_j))
    new_a_i = highest if t_with_rounding >= room_i else a_i + t
    new_a_j = lowest if t_with_rounding >= room_j else a_j - t
    return new_a_i, new_a_j, t


def intercept_from_gradient(
    g: Vector, can_rise: Collection[int], can_fall: Collection[int]
) -> float:
    """The intercept b: the mean of the gradient g over the rows whose a_i can move both ways.

    Those rows are on the edge of the margin. With no such row, b can lie anywhere from the largest
    g_i that can rise to the smallest that can fall, and we take the middle.
    """
    on_edge = [g[i] for i in can_rise if i in can_fall]
    if on_edge:
        return fsum(on_edge) / len(on_edge)
    return (max(g[i] for i in can_rise) + min(g[j] for j in can_fall)) / 2


def cached_kernel_rows(X: Matrix, kernel: BatchKernel) -> Callable[[int], Vector]:
    """The function from i to row i of the kernel matrix K. It keeps the rows last used."""
    rows_that_fit = CACHE_BYTES // (BYTES_PER_VALUE * len(X))

    @lru_cache(maxsize=max(2, rows_that_fit))  # each step needs two
    def kernel_row(i: int) -> Vector:
        """The kernel between row i and each row. An OverflowError refuses one that is infinite."""
        row = kernel(X[i], X)
        if not isfinite(sum(row)):
            raise OverflowError("The kernel is not finite.")
        return array("d", row)

    return kernel_row


def best_partner(
    i: int, can_fall: Iterable[int], g: Vector, K_i: Vector, diagonal: Vector
) -> tuple[int, float]:
    """The row j whose step with row i gains most by (a), and the largest g_i - g_j of any row.

    That difference is the left side of (3), which is 0 or less at the optimum. K_i is row i of the
    kernel matrix, and `diagonal` holds each K_jj. Only a j with g_j < g_i will do, and of equals
    the first. With none, the answer is i and 0. No q counts as less than `LEAST_CURVATURE`.
    """
    g_i, K_ii = g[i], diagonal[i]
    best_twice_gain, partner = -1.0, i
    largest_difference = 0.0
    for j in can_fall:
        difference = g_i - g[j]
        if difference > 0.0:
            q = K_ii + diagonal[j] - 2.0 * K_i[j]
            # This loop is hot, and a comparison costs less than a call of `max`.
            twice_gain = difference * difference / (q if q > LEAST_CURVATURE else LEAST_CURVATURE)
            if twice_gain > best_twice_gain:
                best_twice_gain, partner = twice_gain, j
            if difference > largest_difference:
                largest_difference = difference
    return partner, largest_difference


def step_limit(n: int) -> int:
    """The most steps that are allowed for n rows: far more than scaled data needs."""
    return 100_000 + 50 * n


def solve_dual(
    X: Matrix, y: Vector, kernel: BatchKernel, C: Vector, tol: float
) -> tuple[Solution, bool]:
    """The SVM that maximises the dual D, and whether (3) came within `tol` before the step limit.

    Each y is -1 or 1, and each row has its own C. The search starts from a = 0.
    """
    n = len(X)
    K = cached_kernel_rows(X, kernel)
    diagonal = [kernel(x, [x])[0] for x in X]
    lowest, highest = coefficient_bounds(y, C)
    a = [0.0] * n
    g = list(y)  # the gradient of D
    # Dictionaries serve as sets that keep their order, so that ties fall alike everywhere.
    can_rise = dict.fromkeys(i for i in range(n) if y[i] > 0)
    can_fall = dict.fromkeys(j for j in range(n) if y[j] < 0)

    converged = False
    for _ in range(step_limit(n)):
        i = max(can_rise, key=g.__getitem__)
        j, largest_difference = best_partner(i, can_fall, g, K(i), diagonal)
        if largest_difference < tol:
            converged = True
            break

        q = diagonal[i] + diagonal[j] - 2 * K(i)[j]
        a[i], a[j], t = step_pair(a[i], a[j], g[i] - g[j], q, highest[i], lowest[j])
        g = new_slopes(g, t, K(i), K(j))

        # Each can now go back, and perhaps no further.
        can_fall[i] = None
        can_rise[j] = None
        if a[i] == highest[i]:
            del can_rise[i]
        if a[j] == lowest[j]:
            del can_fall[j]
    return Solution(a, intercept_from_gradient(g, can_rise, can_fall)), converged
