"""From scores to probabilities and choices, without overflow.

A score z can be any number; a probability lies in [0, 1]. Read z as the log of the odds,
z = log(p / (1 - p)), and solve for p:

    sigmoid(z) = 1 / (1 + e^-z)                                          (1)

With one score for each of m classes, make each positive with e^z, and divide by the total:

    softmax(z)_c = e^z_c / (e^z_1 + ... + e^z_m)                         (2)

For the two scores (0, z), equation (2) is (1) again. The log of its denominator has a name:

    log_sum_exp(z) = log(e^z_1 + ... + e^z_m)                            (3)

None of these can be typed in as written, for e^710 is too large for a float. The cure is
to take out the largest factor, e^max(z), so that no exponent is large.

    >>> [round(p, 4) for p in softmax([1000, 1000 + log(3)])]
    [0.25, 0.75]
"""

from math import exp, fsum, inf, isinf, log, log1p

from .matrix import Vector

TIE = 1e-12  # numbers this close, for their size, differ by rounding alone


def sigmoid(z: float) -> float:
    """Squash a score into a probability, equation (1).

    >>> sigmoid(0), sigmoid(-1000)
    (0.5, 0.0)
    """
    if z < -700:
        return exp(z)  # e^-z would overflow, and the 1 beside it is too small to count
    return 1 / (1 + exp(-z))


def log_sigmoid(z: float) -> float:
    """The log of (1), which stays finite long after the sigmoid has rounded to 0.

    >>> log_sigmoid(-1000)
    -1000.0
    """
    if z >= 0:
        return -log1p(exp(-z))
    return z - log1p(exp(z))  # the same value: multiply (1) above and below by e^z


def softmax(scores: Vector) -> list[float]:
    """Equation (2). If every score is -inf, nothing tells them apart and they share equally."""
    top = max(scores)
    powers = [exp(z - top) if z != top else 1.0 for z in scores]
    total = fsum(powers)
    return [power / total for power in powers]


def log_sum_exp(scores: Vector) -> float:
    """Equation (3).

    >>> round(log_sum_exp([1000, 1000]), 4)
    1000.6931
    """
    top = max(scores)
    if isinf(top):
        return top
    return top + log(fsum([exp(z - top) for z in scores]))


def log_softmax(scores: Vector) -> list[float]:
    """The logs of (2), which stay finite long after the probabilities have rounded to 0."""
    total = log_sum_exp(scores)
    return [z - total for z in scores]


def log_or_minus_inf(p: float) -> float:
    """The log of a probability, which is -inf for the impossible."""
    return log(p) if p > 0 else -inf


def argmax(scores: Vector) -> int:
    """The index of the largest score; the first such index, if they differ only by rounding.

    Pythons round sums differently. Were the last bit to settle a tie, a saved model could
    give another label on another machine.

    >>> argmax([0.1, 0.3, 0.1 + 0.2])
    1
    """
    top = max(scores)
    enough = top if isinf(top) else top - TIE * max(1.0, abs(top))
    index = 0
    while scores[index] < enough:
        index += 1
    return index


def midpoint(low: float, high: float) -> float:
    """The number halfway between two, to 15 digits so that it prints briefly. It is always below
    `high`, even where no float lies between them.

    >>> midpoint(43.3, 43.4), midpoint(0.3, 0.1 + 0.2)
    (43.35, 0.3)
    """
    middle = (low + high) / 2
    return next((t for t in (float(f"{middle:.15g}"), middle) if low <= t < high), low)
