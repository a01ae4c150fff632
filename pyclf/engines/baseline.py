"""The engine of `chapters/baseline.py`. It adds weights, and cells that are not numbers.

A row may have a weight, and a weight of 2 counts as the row twice. So in every engine, n and n_c
can be sums of weights. Weights let a user make a rare class count for as much as a common one.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from ..chapters.baseline import shares
from ..maths.matrix import Vector
from ..maths.moments import Weights

AnyCell = Any  # a number, a category, the counts of some words, or None for a missing value
AnyRow = Sequence[AnyCell]


def class_counts(m: int, y: Sequence[int], weights: Weights = None) -> list[float]:
    """The number of rows in each of the m classes, or their total weight: the n_c of (1).

    >>> class_counts(3, [0, 2, 2]), class_counts(3, [0, 2, 2], weights=[1, 2, 0.5])
    ([1, 0, 2], [1, 0, 2.5])
    """
    counts: list[float] = [0] * m
    for c, weight in zip(y, weights or repeat(1)):
        counts[c] += weight
    return counts


def weights_at(indices: Iterable[int], weights: Weights) -> Weights:
    """The weights of the rows with these indices, or None if the rows have no weights."""
    return [weights[i] for i in indices] if weights else None


def scored_classes(m: int) -> range:
    """Which of m classes need a score to be learnt: all of them, but of two only class 1.

    >>> list(scored_classes(2)), list(scored_classes(3))
    ([1], [0, 1, 2])
    """
    return range(1, 2) if m == 2 else range(m)


def learn(X: Sequence[AnyRow], y: Sequence[int], weights: Weights = None) -> list[float]:
    """The count of each class, which is the baseline's whole model."""
    return class_counts(max(y) + 1, y, weights)


def scores(counts: Vector, x: AnyRow) -> list[float]:
    """Each class's share of the training rows, whatever the row x."""
    return shares(counts)
