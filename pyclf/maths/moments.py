"""Where a column of numbers lies, and how widely it spreads.

    mean      = (x_1 + ... + x_n) / n                                    (1)
    deviation = sqrt(((x_1 - mean)^2 + ... + (x_n - mean)^2) / n)        (2)

The square of (2) is the variance. Expanding it gives mean(x^2) - mean^2, a short cut that
fails on timestamps: two huge, nearly equal numbers are subtracted and only rounding is left.

    >>> times = [1760000000001.0, 1760000000003.0, 1760000000005.0, 1760000000007.0]
    >>> round(deviation(times, mean(times)) ** 2, 6)
    5.0
"""

from math import dist, fsum, sqrt

from .matrix import Vector


def mean(values: Vector) -> float:
    """Equation (1). A constant column gives that very constant, and so a deviation of 0.

    >>> mean([0.1, 0.1, 0.1]), fsum([0.1, 0.1, 0.1]) / 3
    (0.1, 0.10000000000000002)
    """
    first = values[0]
    if first == values[-1] and values.count(first) == len(values):
        return first
    return fsum(values) / len(values)


def deviation(values: Vector, centre: float) -> float:
    """Equation (2): the distance from (x_1, ..., x_n) to (centre, ..., centre), over sqrt(n)."""
    return dist(values, (centre,) * len(values)) / sqrt(len(values))


def smallest_step(values: Vector) -> float:
    """The least difference between two unequal values: how finely they were recorded.

    >>> smallest_step([4, 1, 1, 6])
    2
    """
    ordered = sorted(set(values))
    return min(b - a for a, b in zip(ordered, ordered[1:]))
