"""Sequential minimal optimisation: the SVM's dual problem, solved two rows at a time.

`svm.py` derives the problem. With labels y_i = +1 or -1, find the coefficients a that maximise

    D(a) = sum_i y_i a_i - 1/2 sum_ij a_i a_j K_ij                       (1)

where the a_i add up to 0, and each lies between 0 and y_i C. The slope of D along a_i is

    g_i = y_i - sum_j a_j K_ij                                           (2)

No coefficient can move alone, for their sum must stay 0. The smallest possible move raises one,
a_i, by some t, and lowers another, a_j, by as much. Putting that into (1), D grows by

    t (g_i - g_j) - t^2 q / 2,   where q = K_ii + K_jj - 2 K_ij          (3)

This is a parabola, with its top at t = (g_i - g_j) / q, where it is (g_i - g_j)^2 / (2 q). If
either coefficient meets its bound first, the step ends there. By (2), every slope then changes
by -t (K_ki - K_kj), so the slopes are kept up to date from two rows of K.

A move helps whenever g_i > g_j. So a is the best exactly when no such pair can move:

    gap = (largest g that can rise) - (smallest g that can fall) <= 0    (4)

These are the Karush-Kuhn-Tucker (KKT) conditions, and we stop when the gap is below `tol`. Until
then, i is the steepest coefficient that can rise, and j is the partner that promises most by (3):
the second-order choice of Fan, Chen and Lin (2005).

For the rows -1 and 1, with K_ij = x_i x_j: at first g = y = (-1, 1), and q = 1 + 1 + 2. One step
of t = 2 / 4 makes both slopes 0, and the gap with them.

    >>> from pyclf.maths.kernels import linear
    >>> solve_dual([[-1.0], [1.0]], [-1.0, 1.0], linear, C=10, tol=1e-3)
    Solution(a=[-0.5, 0.5], b=0.0, converged=True)

Cost: a step takes n operations and two rows of K, and there are usually a few steps for each
support vector: about n^2 d in all. K has n^2 entries, so only the rows last used are kept.

It fails by crawling. On unscaled columns q is huge and the steps are tiny, while overlapping
rows must still be carried all the way to C.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from math import fsum, isfinite
from typing import NamedTuple

from ..maths.kernels import Kernel
from ..maths.matrix import Matrix, Vector

CACHE_BYTES = 128 * 2**20
LEAST_CURVATURE = 1e-12  # identical rows have q = 0: (3) is a line, and the step goes to a bound


class Solution(NamedTuple):
    a: list[float]
    b: float
    converged: bool


def step_limit(n: int) -> int:
    """Far more steps than scaled data needs."""
    return 100_000 + 50 * n


def best_partner(
    i: int, can_fall: Iterable[int], g: Vector, K_i: Vector, diagonal: Vector
) -> tuple[int, float]:
    """The j for which the top of the parabola (3) is highest, and the gap (4)."""
    g_i, K_ii = g[i], diagonal[i]
    best, partner, gap = -1.0, i, 0.0
    for j in can_fall:
        slope = g_i - g[j]
        if slope > 0.0:
            q = K_ii + diagonal[j] - 2.0 * K_i[j]
            gain = slope * slope / (q if q > LEAST_CURVATURE else LEAST_CURVATURE)
            if gain > best:
                best, partner = gain, j
            if slope > gap:
                gap = slope
    return partner, gap


def bias(g: Vector, can_rise: dict[int, None], can_fall: dict[int, None]) -> float:
    """A row strictly inside its bounds lies on the margin, f(x_i) = y_i, and so by (2) b = g_i.

    With no such row, any b between the two sides of (4) will do, and we take the middle.
    """
    free = [g[i] for i in can_rise if i in can_fall]
    if free:
        return fsum(free) / len(free)
    return (max(g[i] for i in can_rise) + min(g[j] for j in can_fall)) / 2


def solve_dual(rows: Matrix, y: Vector, kernel: Kernel, C: float, tol: float) -> Solution:
    """Maximise (1), starting from a = 0."""
    n = len(rows)

    @lru_cache(maxsize=max(2, CACHE_BYTES // (8 * n)))
    def K(i: int) -> Vector:
        row = kernel(rows[i], rows)
        if not isfinite(sum(row)):
            raise OverflowError("The kernel is not finite.")
        return array("d", row)  # 8 bytes a number, where a list takes 32

    diagonal = [kernel(x, [x])[0] for x in rows]
    lowest, highest = [min(0.0, C * sign) for sign in y], [max(0.0, C * sign) for sign in y]
    a, g = [0.0] * n, list(y)
    # Dictionaries serve as sets that keep their order, so that ties fall alike everywhere.
    can_rise = dict.fromkeys(i for i in range(n) if y[i] > 0)
    can_fall = dict.fromkeys(j for j in range(n) if y[j] < 0)

    for _ in range(step_limit(n)):
        i = max(can_rise, key=g.__getitem__)
        j, gap = best_partner(i, can_fall, g, K(i), diagonal)
        if gap < tol:
            return Solution(a, bias(g, can_rise, can_fall), True)

        q = max(diagonal[i] + diagonal[j] - 2 * K(i)[j], LEAST_CURVATURE)
        room_i, room_j = highest[i] - a[i], a[j] - lowest[j]
        t = min((g[i] - g[j]) / q, room_i, room_j)
        a[i], a[j] = a[i] + t, a[j] - t
        g = [g_k - t * (K_ki - K_kj) for g_k, K_ki, K_kj in zip(g, K(i), K(j))]

        can_fall[i] = can_rise[j] = None
        if t == room_i:
            a[i] = highest[i]  # exactly, whatever the rounding
            del can_rise[i]
        if t == room_j:
            a[j] = lowest[j]
            del can_fall[j]
    return Solution(a, bias(g, can_rise, can_fall), False)
