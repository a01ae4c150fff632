"""Held-out figures in words, each with its confidence interval."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from ..chapters.confidence import wilson_interval
from ..maths.moments import mean
from ..table.values import Label
from .held_out import HeldOut
from .plan import Plan

Z = 1.96  # standard errors on each side of a 95% interval


def clustered_interval(right: Sequence[bool], clusters: Sequence[Hashable]) -> tuple[float, float]:
    """Wilson's 95% interval for the share of rows that are right.

    Where the rows of a cluster go right or wrong together, they count as fewer.

    >>> [round(end, 3) for end in clustered_interval([True] * 8 + [False] * 2, range(10))]
    [0.49, 0.943]
    >>> [round(end, 3) for end in clustered_interval([True] * 8 + [False] * 2, "aabbccddee")]
    [0.376, 0.964]
    """
    p, surplus = mean(right), dict.fromkeys(clusters, 0.0)
    for is_right, cluster in zip(right, clusters):
        surplus[cluster] += is_right - p
    variance = sum(total**2 for total in surplus.values()) / len(right) ** 2
    n = min(len(right), p * (1 - p) / variance) if variance > 1e-15 else len(surplus)
    low, high = wilson_interval(p, n, Z)
    return max(0.0, low), min(1.0, high)


class Estimate(NamedTuple):
    """A share, with the ends of its 95% interval."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"


def share_right(plan: Plan, is_right: Mapping[int, bool]) -> Estimate:
    """The share of some rows of a plan, given by their indices, that got the right class."""
    clusters = plan.clusters or range(len(plan.y))
    right = list(is_right.values())
    return Estimate(mean(right), *clustered_interval(right, [clusters[i] for i in is_right]))


def recall_of(plan: Plan, result: HeldOut, positive: Label) -> Estimate:
    """The share of the held-out rows of one class that were found."""
    is_found = {i: right for i, right in result.is_right().items() if plan.y[i] == positive}
    return share_right(plan, is_found)


def accuracy_in_words(plan: Plan, result: HeldOut, baseline: float) -> str:
    """A sentence with the held-out accuracy, its interval and the baseline's; and another if the
    model had only a sample.
    """
    sentence = (
        f"Held-out accuracy: {share_right(plan, result.is_right())}, beside the baseline's "
        f"{baseline:.3f}; on {len(result.rows):,} rows in {plan.title}."
    )
    if result.trained_on:
        sentence += f" To save time, each fold trained on a sample of {result.trained_on:,} rows."
    return sentence


def recall_in_words(plan: Plan, result: HeldOut, positive: Label) -> str:
    """A sentence with the held-out recall of one class, its interval, and the precision."""
    hits = list(zip(result.truth, result.predictions)).count((positive, positive))
    cases, alarms = result.truth.count(positive), result.predictions.count(positive)
    return (
        f"On held-out rows that gives a recall of {recall_of(plan, result, positive)}: {hits} of "
        f"{cases}, at a precision of {hits / max(1, alarms):.3f} ({alarms - hits:,} false "
        "positives)."
    )
