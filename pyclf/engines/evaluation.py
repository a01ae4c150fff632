"""The engine of `chapters/evaluation.py`. It adds speed, more kinds of fold, and thresholds.

- The counts of all the classes come from one pass over the rows.
- One sort of the scores gives the whole ROC curve. Its area, strip by strip, is the chapter's AUC,
  in n log n steps where every pair would take n^2.
- Folds can keep groups whole, or be blocks of time, against the first two of the chapter's leaks.
  Stratified ones are those of scikit-learn.
- The counts and the area take weights. So does the log loss, with scikit-learn's least probability.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from itertools import repeat
from math import fsum, inf, log
from random import Random
from sys import float_info
from typing import Any, Optional, TypeVar

from ..chapters.evaluation import Labels, Tally, recall
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean
from ..maths.shuffle import permutation

T = TypeVar("T", bound=Hashable)
Fold = tuple[list[int], list[int]]  # the places of the training rows, and of the test rows


def tallies(
    truth: Labels, predictions: Labels, classes: Labels, weights: Weights = None
) -> list[Tally]:
    """The counts for (2) to (4), with each of these classes in turn as the positive one."""
    hits, raised, cases = (defaultdict[Hashable, Any](int) for _ in range(3))
    for true, predicted, weight in zip(truth, predictions, weights or repeat(1)):
        hits[true] += weight * (true == predicted)
        raised[predicted] += weight
        cases[true] += weight
    return [Tally(hits[c], raised[c] - hits[c], cases[c] - hits[c]) for c in classes]


def balanced_accuracy(by_class: Sequence[Tally]) -> float:
    """The mean of (3) over the classes."""
    return fsum(map(recall, by_class)) / len(by_class)


def alarms(
    positive: Sequence[bool], scores: Vector, weights: Weights = None
) -> tuple[list[Any], list[Any], list[float]]:
    """Lower the threshold past each score in turn: FP, TP, and the thresholds. Rows with equal
    scores pass together.
    """
    FP: list[float] = [0]
    TP, thresholds = list(FP), [inf]
    for score, wanted, weight in sorted(zip(scores, positive, weights or repeat(1)), reverse=True):
        if len(thresholds) == 1 or score != thresholds[-1]:
            FP.append(FP[-1])
            TP.append(TP[-1])
            thresholds.append(score)
        (TP if wanted else FP)[-1] += weight
    return FP, TP, thresholds


def threshold_for(positive: Sequence[bool], scores: Vector, wanted: float) -> tuple[float, Tally]:
    """The highest threshold that reaches a wanted recall, and what comes of it.

    >>> threshold_for([False, True, False, True], [0.1, 0.3, 0.4, 0.8], wanted=0.9)
    (0.3, Tally(TP=2, FP=1, FN=0))
    """
    FP, TP, thresholds = alarms(positive, scores)
    found = [Tally(hits, false, TP[-1] - hits) for hits, false in zip(TP, FP)]
    return next(pair for pair in zip(thresholds, found) if recall(pair[1]) >= wanted)


def roc(
    positive: Sequence[bool], scores: Vector, weights: Weights = None
) -> tuple[list[float], list[float], list[float]]:
    """For each threshold the share of false alarms and the recall, and the thresholds themselves.

    >>> roc([False, True, False, True], [0.1, 0.4, 0.4, 0.8])
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    FP, TP, thresholds = alarms(positive, scores, weights)
    return [count / FP[-1] for count in FP], [count / TP[-1] for count in TP], thresholds


def roc_area(positive: Sequence[bool], scores: Vector, weights: Weights = None) -> float:
    """Equation (5), strip by strip: the width of each, times the mean of its two heights.

    >>> roc_area([False, True, False, True], [0.1, 0.4, 0.4, 0.8])  # three wins and a tie, of four
    0.875
    """
    return area(*roc(positive, scores, weights)[:2])


def area(across: Vector, up: Vector) -> float:
    return fsum((across[i] - across[i - 1]) * (up[i] + up[i - 1]) / 2 for i in range(1, len(up)))


def log_loss(p: Vector, weights: Weights = None) -> float:
    """Equation (6). No p counts as less than 2.2e-16, so a sure mistake costs 36, not infinity."""
    least = float_info.epsilon
    return mean([-log(p_i if p_i > least else least) for p_i in p], weights)


def shuffled_groups(y: Labels, random: Random) -> list[list[int]]:
    """For each class, the places of its rows in a random order."""
    members: dict[Hashable, list[int]] = {}
    for i in permutation(len(y), random):
        members.setdefault(y[i], []).append(i)
    return list(members.values())


def as_folds(tests: Sequence[Collection[int]], n: int) -> list[Fold]:
    """Each test trains on all the other rows."""
    return [([i for i in range(n) if i not in test], sorted(test)) for test in map(set, tests)]


def stratified_tests(y: Labels, count: int, random: Optional[Random]) -> list[list[int]]:
    """Each fold gets what dealing like cards would give it of each class: rows that stand together,
    or with a shuffle, any.

    >>> stratified_tests("aaaabb", 2, None)
    [[0, 1, 4], [2, 3, 5]]
    """
    tests: list[list[int]] = [[] for _ in range(count)]
    dealt = 0
    for rows in indices_by_value(y).values():
        folds = sorted((dealt + i) % count for i in range(len(rows)))
        for row, i in zip(rows, permutation(len(rows), random) if random else range(len(rows))):
            tests[folds[i]].append(row)
        dealt += len(rows)
    return tests


def indices_by_value(values: Sequence[T]) -> dict[T, list[int]]:
    places: dict[T, list[int]] = {}
    for i, value in enumerate(values):
        places.setdefault(value, []).append(i)
    return places


def grouped_folds(y: Labels, groups: Labels, count: int, random: Random) -> list[Fold]:
    """Deal out whole groups, the largest first, each to the fold that most lacks its classes.

    >>> from ..maths.shuffle import generator
    >>> [test for _, test in grouped_folds("aabbaabb", "ppqqrrss", 2, generator(0))]
    [[0, 1, 6, 7], [2, 3, 4, 5]]
    """
    sizes = Counter(y)
    tests: list[list[int]] = [[] for _ in range(count)]
    held: list[Counter[Hashable]] = [Counter() for _ in range(count)]
    for group in sorted(shuffled_groups(groups, random), key=len, reverse=True):
        joining = Counter(y[i] for i in group)
        overlap = [
            sum(n_c * fold[c] / sizes[c] ** 2 for c, n_c in joining.items()) for fold in held
        ]
        _, _, best = min(zip(overlap, map(len, tests), range(count)))
        tests[best] += group
        held[best] += joining
    return as_folds(tests, len(y))


def blocks(y: Labels, order: Sequence[int], groups: Labels, count: int) -> list[int]:
    """Cut each class's own rows, in this order, into blocks. A group stays with its first row.

    >>> blocks("aaaabb", range(6), ["May", "June", "June", None, None, None], 2)
    [0, 0, 0, 1, 0, 1]
    """
    sizes, found = Counter(y), [0] * len(y)
    passed: Counter[Hashable] = Counter()
    first: dict[Hashable, int] = {}
    for i in order:
        block = passed[y[i]] * count // sizes[y[i]]
        found[i] = block if groups[i] is None else first.setdefault(groups[i], block)
        passed[y[i]] += 1
    return found


def block_folds(y: Labels, order: Sequence[int], groups: Labels, count: int) -> list[Fold]:
    """Each fold tests one block of every class, so no class is ever missing from training."""
    tests: list[list[int]] = [[] for _ in range(count)]
    for i, block in enumerate(blocks(y, order, groups, count)):
        tests[block].append(i)
    return as_folds([test for test in tests if test], len(y))
