"""The engine of `chapters/bag_of_words.py`. It adds weights, missing counts, alpha = 0, and speed.

The bag is one column j of a row, so that other features can stand beside it, and a count may be
missing (None).

Equation (4) seems to need all V words. But the sum for an empty message can be made once. Each word
that is present then swaps its log(1 - p_cw) in that sum for log p_cw.

By (3), each coin here says yes with 2/3 in a class that used its word, and otherwise with 1/3. For
"win" present and the other three absent, class 0 gets (1/3)^4, and class 1 gets (2/3)^3 (1/3):

    >>> from math import exp
    >>> X = [[{"see": 1, "you": 1, "now": 1}], [{"win": 2, "now": 1}]]
    >>> [round(81 * exp(z)) for z in log_bernoulli(count_presence(X, [0, 1], 0, 1), [{"win": 1}])]
    [1, 8]
"""

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import fsum, inf
from typing import NamedTuple, Optional

from ..maths.moments import Weights
from .baseline import AnyRow, class_counts
from .naive_bayes import log_fraction, smoothed

Bag = Mapping[str, Optional[float]]  # None for a count that is not known


class Multinomial(NamedTuple):
    """What is learnt of the bags in one column."""

    column: int
    counts: dict[str, list[float]]  # N_cw, by word and then by class
    totals: list[float]  # N_c
    alpha: float


def count_words(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Multinomial:
    """For (1), empty the bags of column j into one hat for each class."""
    m = max(y) + 1
    counts: dict[str, list[float]] = {}
    for x, c, weight in zip(X, y, weights or repeat(1)):
        for w, x_w in x[j].items():
            counts.setdefault(w, [0.0] * m)[c] += weight * (x_w or 0)
    totals = [fsum(own[c] for own in counts.values()) for c in range(m)]
    return Multinomial(j, counts, totals, alpha)


def log_multinomial(multinomial: Multinomial, x: AnyRow) -> list[float]:
    """Equations (1) and (2), for each class. A word that training never saw is skipped."""
    j, counts, totals, alpha = multinomial
    known = [(counts[w], x_w) for w, x_w in x[j].items() if x_w and w in counts]
    V = len(counts)
    return [
        fsum([x_w * log_fraction(smoothed(N_w[c], N_c, alpha, V)) for N_w, x_w in known])
        for c, N_c in enumerate(totals)
    ]


class Bernoulli(NamedTuple):
    """What is learnt of the bags in one column, if only presence counts."""

    column: int
    counts: dict[str, list[float]]  # n_cw, by word and then by class
    totals: dict[str, list[float]]  # n_c, without the bags in which this word's count is not known
    alpha: float
    empty: list[tuple[float, int]]  # for each class, the terms of (4) for an empty message


def coin(n_cw: float, n_c: float, alpha: float, present: bool) -> tuple[float, float]:
    """Equation (3), or 1 minus it for an absent word, as the fraction that `smoothed` makes."""
    return smoothed(n_cw if present else max(0, n_c - n_cw), n_c, alpha, 2)


def sum_and_vetoes(logs: list[float]) -> tuple[float, int]:
    """With alpha = 0 a log can be -inf, which could never be taken out of a sum again. So count
    those apart, and add up the others.
    """
    return fsum([term for term in logs if term > -inf]), logs.count(-inf)


def bernoulli_from_counts(
    j: int, counts: dict[str, list[float]], totals: dict[str, list[float]], m: int, alpha: float
) -> Bernoulli:
    """The counts, together with the sum for an empty message."""
    absent = [
        [log_fraction(coin(counts[w][c], totals[w][c], alpha, False)) for w in counts]
        for c in range(m)
    ]
    return Bernoulli(j, counts, totals, alpha, list(map(sum_and_vetoes, absent)))


def count_presence(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Bernoulli:
    """Count the bags of column j that hold each word."""
    m = max(y) + 1
    sizes = class_counts(m, y, weights)
    counts: dict[str, list[float]] = {}
    totals: dict[str, list[float]] = {}
    for x, c, weight in zip(X, y, weights or repeat(1)):
        for w, x_w in x[j].items():
            if w not in counts:
                counts[w], totals[w] = [0] * m, list(sizes)
            if x_w is None:
                totals[w][c] -= weight
            elif x_w > 0:
                counts[w][c] += weight
    return bernoulli_from_counts(j, counts, totals, m, alpha)


def log_present_and_absent(bernoulli: Bernoulli, message: Bag, c: int) -> tuple[float, float]:
    """The two sums of (4), for class c. A word whose count is not known is in neither."""
    _, counts, totals, alpha, empty = bernoulli
    present, taken_out = [], []
    for w, x_w in message.items():
        if w in counts and (x_w is None or x_w > 0):
            taken_out.append(log_fraction(coin(counts[w][c], totals[w][c], alpha, False)))
            if x_w is not None:
                present.append(log_fraction(coin(counts[w][c], totals[w][c], alpha, True)))
    (whole, all_vetoes), (part, own_vetoes) = empty[c], sum_and_vetoes(taken_out)
    return fsum(present), whole - part if own_vetoes == all_vetoes else -inf


def log_bernoulli(bernoulli: Bernoulli, x: AnyRow) -> list[float]:
    """Equation (4), for each class."""
    message, m = x[bernoulli.column], len(bernoulli.empty)
    return [sum(log_present_and_absent(bernoulli, message, c)) for c in range(m)]
