"""Where a column of numbers lies, and how widely it spreads.

    mean      = (sum_i x_i) / n                                          (1)
    deviation = sqrt((sum_i (x_i - mean)^2) / n)                         (2)

If the values have weights, each term is multiplied by its weight, and n is their sum. A weight of
2 is then the value twice. The square of (2) is the variance. Expanding it gives mean(x^2) -
mean^2, a short cut that fails on timestamps: two huge, nearly equal numbers are subtracted and
only rounding is left.

    >>> times = [1760000000001.0, 1760000000003.0, 1760000000005.0, 1760000000007.0]
    >>> round(deviation(times, mean(times)) ** 2, 6)
    5.0
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from math import dist, fsum, hypot, sqrt
from typing import Optional

from .matrix import Vector, careful_dot

Weights = Optional[Vector]  # None if every weight is 1


def mean(values: Vector, weights: Weights = None) -> float:
    """Equation (1). A constant column gives that very constant, and so a deviation of 0.

    >>> mean([0.1, 0.1, 0.1]), fsum([0.1, 0.1, 0.1]) / 3
    (0.1, 0.10000000000000002)
    """
    first = values[0]
    if first == values[-1] and values.count(first) == len(values):
        return first
    return careful_dot(values, weights) / fsum(weights) if weights else fsum(values) / len(values)


def deviation(values: Vector, centre: float, weights: Weights = None) -> float:
    """Equation (2): the distance from (x_1, ..., x_n) to (centre, ..., centre), over sqrt(n)."""
    if weights:
        return hypot(*[sqrt(w) * (x - centre) for x, w in zip(values, weights)]) / sqrt(
            fsum(weights)
        )
    return dist(values, (centre,) * len(values)) / sqrt(len(values))


def rounding_of(centre: float) -> float:
    """The deviation that rounding alone can give to values near this one, like 0.1 + 0.2, 0.3."""
    return 1e-14 * abs(centre) + 1e-300


def smallest_step(values: Vector) -> float:
    """The least difference between two unequal values: how finely they were recorded.

    >>> smallest_step([4, 1, 1, 6])
    2
    """
    ordered = sorted(set(values))
    return min(b - a for a, b in zip(ordered, ordered[1:]))


def median(values: Vector, weights: Weights = None) -> float:
    """The value with half of the weight on each side. Between two such values, their mean.

    >>> median([1, 9, 2]), median([1, 9, 2], weights=[1, 2, 1])
    (2.0, 5.5)
    """
    ordered = sorted(zip(values, weights or [1] * len(values)))
    totals = list(accumulate(weight for _, weight in ordered))
    low, high = bisect_left(totals, totals[-1] / 2), bisect_right(totals, totals[-1] / 2)
    return (ordered[low][0] + ordered[high][0]) / 2
