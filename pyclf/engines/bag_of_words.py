"""The engine of `chapters/bag_of_words.py`. It adds weights, missing counts, alpha = 0, and speed.

The bag is one column j of a row, so that other features can stand beside it, and a count may be
missing (None).

Equation (4) seems to need all V words. But the sum for an empty message can be made once. Each word
that is present then swaps its log(1 - p_cw) in that sum for log p_cw.

By (3), each word here has p_cw = 2/3 in a class that used it, and otherwise 1/3. For "win" present
and the other three absent, class 0 gets (1/3)^4, and class 1 gets (2/3)^3 (1/3):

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
from .naive_bayes import log_fraction, smoothed_fraction

Bag = Mapping[str, Optional[float]]  # each word's count, or None if that is missing


class Multinomial(NamedTuple):
    """How often each word occurs in each class, in one column of bags."""

    column: int
    counts: dict[str, list[float]]  # N_cw, by word and then by class
    totals: list[float]  # N_c, the number of words in each class
    alpha: float


def count_words(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Multinomial:
    """How often each word occurs in each class, among the bags of column j: the counts of (1)."""
    m = max(y) + 1
    counts: dict[str, list[float]] = {}
    for x, c, weight in zip(X, y, weights or repeat(1)):
        for word, count in x[j].items():
            counts.setdefault(word, [0.0] * m)[c] += weight * (count or 0)
    totals = [fsum(by_class[c] for by_class in counts.values()) for c in range(m)]
    return Multinomial(j, counts, totals, alpha)


def log_multinomial(multinomial: Multinomial, x: AnyRow) -> list[float]:
    """The log likelihood of the row's word counts under each class, by (1) and (2).

    A word that training never saw is skipped.
    """
    j, counts, totals, alpha = multinomial
    known_words = [(counts[word], x_w) for word, x_w in x[j].items() if x_w and word in counts]
    V = len(counts)
    log_likelihoods = []
    for c, N_c in enumerate(totals):
        terms = [
            x_w * log_fraction(smoothed_fraction(N_w[c], N_c, alpha, V)) for N_w, x_w in known_words
        ]
        log_likelihoods.append(fsum(terms))
    return log_likelihoods


class Bernoulli(NamedTuple):
    """How many rows of each class hold each word, in one column of bags."""

    column: int
    counts: dict[str, list[float]]  # n_cw, by word and then by class
    totals: dict[str, list[float]]  # n_c, without the bags in which this word's count is missing
    alpha: float
    # For each class, the terms of (4) for an empty message, as `finite_sum_and_infinities`.
    empty: list[tuple[float, int]]


def presence_fraction(n_cw: float, n_c: float, alpha: float, present: bool) -> tuple[float, float]:
    """The probability (3) that a word is present, or else absent, as (numerator, denominator)."""
    count = n_cw if present else max(0, n_c - n_cw)
    return smoothed_fraction(count, n_c, alpha, 2)


def finite_sum_and_infinities(logs: list[float]) -> tuple[float, int]:
    """The sum of the finite logs, and the number of those that are -inf.

    With alpha = 0 a log can be -inf, which could never be taken out of a sum again.
    """
    return fsum([term for term in logs if term > -inf]), logs.count(-inf)


def bernoulli_from_counts(
    j: int, counts: dict[str, list[float]], totals: dict[str, list[float]], m: int, alpha: float
) -> Bernoulli:
    """The `Bernoulli` of these counts, with the sum (4) for an empty message worked out."""
    empty = []
    for c in range(m):
        logs_if_absent = [
            log_fraction(presence_fraction(counts[word][c], totals[word][c], alpha, present=False))
            for word in counts
        ]
        empty.append(finite_sum_and_infinities(logs_if_absent))
    return Bernoulli(j, counts, totals, alpha, empty)


def count_presence(
    X: Sequence[AnyRow], y: Sequence[int], j: int, alpha: float, weights: Weights = None
) -> Bernoulli:
    """How many rows of each class hold each word in their bag in column j: the counts of (3)."""
    m = max(y) + 1
    class_sizes = class_counts(m, y, weights)
    counts: dict[str, list[float]] = {}
    totals: dict[str, list[float]] = {}
    for x, c, weight in zip(X, y, weights or repeat(1)):
        for word, count in x[j].items():
            if word not in counts:
                counts[word] = [0] * m
                totals[word] = list(class_sizes)
            if count is None:
                totals[word][c] -= weight
            elif count > 0:
                counts[word][c] += weight
    return bernoulli_from_counts(j, counts, totals, m, alpha)


def log_present_and_absent(bernoulli: Bernoulli, message: Bag, c: int) -> tuple[float, float]:
    """The log likelihoods, under class c, of the words that are present and of those absent.

    They are the two sums of (4). A word whose count is missing is in neither.
    """
    _, counts, totals, alpha, empty = bernoulli
    logs_of_present = []
    logs_to_remove = []  # from the sum for an empty message, since their words are not absent
    for word, count in message.items():
        if word in counts and (count is None or count > 0):
            n_cw, n_c = counts[word][c], totals[word][c]
            logs_to_remove.append(log_fraction(presence_fraction(n_cw, n_c, alpha, present=False)))
            if count is not None:
                fraction = presence_fraction(n_cw, n_c, alpha, present=True)
                logs_of_present.append(log_fraction(fraction))
    empty_sum, empty_infinities = empty[c]
    removed_sum, removed_infinities = finite_sum_and_infinities(logs_to_remove)
    log_absent = empty_sum - removed_sum if removed_infinities == empty_infinities else -inf
    return fsum(logs_of_present), log_absent


def log_bernoulli(bernoulli: Bernoulli, x: AnyRow) -> list[float]:
    """The log likelihood (4), under each class, of which words the row holds and lacks."""
    message = x[bernoulli.column]
    m = len(bernoulli.empty)
    return [sum(log_present_and_absent(bernoulli, message, c)) for c in range(m)]
