"""The engine of `chapters/evaluation.py`. It adds speed, weights, and more kinds of fold.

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
Fold = tuple[list[int], list[int]]  # the indices of the training rows, and of the test rows


def class_tallies(
    truth: Labels, predictions: Labels, classes: Labels, weights: Weights = None
) -> list[Tally]:
    """TP, FP and FN, the counts for (2) to (4), with each class in turn as the positive one."""
    # By class. The counts are whole numbers unless there are weights.
    correct: dict[Hashable, Any] = defaultdict(int)
    predicted: dict[Hashable, Any] = defaultdict(int)
    actual: dict[Hashable, Any] = defaultdict(int)
    for label, prediction, weight in zip(truth, predictions, weights or repeat(1)):
        if label == prediction:
            correct[label] += weight
        predicted[prediction] += weight
        actual[label] += weight
    return [
        Tally(TP=correct[c], FP=predicted[c] - correct[c], FN=actual[c] - correct[c])
        for c in classes
    ]


def balanced_accuracy(by_class: Sequence[Tally]) -> float:
    """The mean of the classes' recalls (3)."""
    return fsum(map(recall, by_class)) / len(by_class)


def counts_by_threshold(
    positive: Sequence[bool], scores: Vector, weights: Weights = None
) -> tuple[list[Any], list[Any], list[float]]:
    """The false positives at each threshold, the true positives, and the thresholds themselves.

    The threshold starts at infinity and is lowered to each score in turn, so rows with equal scores
    pass it together. `positive` says whether each row really is positive.
    """
    FP: list[float] = [0]
    TP: list[float] = [0]
    thresholds = [inf]
    highest_first = sorted(zip(scores, positive, weights or repeat(1)), reverse=True)
    for score, is_positive, weight in highest_first:
        if len(thresholds) == 1 or score != thresholds[-1]:
            FP.append(FP[-1])
            TP.append(TP[-1])
            thresholds.append(score)
        if is_positive:
            TP[-1] += weight
        else:
            FP[-1] += weight
    return FP, TP, thresholds


def roc_points(
    positive: Sequence[bool], scores: Vector, weights: Weights = None
) -> tuple[list[float], list[float], list[float]]:
    """The ROC curve: the false positive rate at each threshold, the recall, and the thresholds.

    >>> roc_points([False, True, False, True], [0.1, 0.4, 0.4, 0.8])
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    FP, TP, thresholds = counts_by_threshold(positive, scores, weights)
    return [count / FP[-1] for count in FP], [count / TP[-1] for count in TP], thresholds


def roc_area(positive: Sequence[bool], scores: Vector, weights: Weights = None) -> float:
    """The area under the ROC curve, which is the AUC of (5).

    >>> roc_area([False, True, False, True], [0.1, 0.4, 0.4, 0.8])  # three wins and a tie, of four
    0.875
    """
    false_positive_rates, recalls, _ = roc_points(positive, scores, weights)
    return trapezium_area(false_positive_rates, recalls)


def trapezium_area(across: Vector, up: Vector) -> float:
    """The area under the line through the points (across[i], up[i]), by the trapezium rule.

    Each strip adds its width times the mean of its two heights.
    """
    return fsum((across[i] - across[i - 1]) * (up[i] + up[i - 1]) / 2 for i in range(1, len(up)))


def log_loss(p: Vector, weights: Weights = None) -> float:
    """The log loss (6), from the probability p that each row gave to its true class.

    No p counts as less than 2.2e-16, so a sure mistake costs 36, and not infinity.
    """
    least = float_info.epsilon
    return mean([-log(p_i if p_i > least else least) for p_i in p], weights)


def shuffled_groups(y: Labels, random: Random) -> list[list[int]]:
    """For each different value of y, the indices of its rows in a random order."""
    members: dict[Hashable, list[int]] = {}
    for i in permutation(len(y), random):
        members.setdefault(y[i], []).append(i)
    return list(members.values())


def as_folds(tests: Sequence[Collection[int]], n: int) -> list[Fold]:
    """A fold for each set of test rows, which trains on all the others of the n rows."""
    return [([i for i in range(n) if i not in test], sorted(test)) for test in map(set, tests)]


def stratified_tests(y: Labels, count: int, random: Optional[Random]) -> list[list[int]]:
    """The test rows of each of `count` folds, with every class shared out evenly.

    A fold gets as many rows of each class as dealing them in turn would give it. They are rows that
    stand together, or with `random`, any.

    >>> stratified_tests("aaaabb", 2, None)
    [[0, 1, 4], [2, 3, 5]]
    """
    tests: list[list[int]] = [[] for _ in range(count)]
    rows_dealt = 0
    for rows in indices_by_value(y).values():
        folds = sorted((rows_dealt + turn) % count for turn in range(len(rows)))
        if random:
            folds = [folds[index] for index in permutation(len(rows), random)]
        for i, fold in zip(rows, folds):
            tests[fold].append(i)
        rows_dealt += len(rows)
    return tests


def indices_by_value(values: Sequence[T]) -> dict[T, list[int]]:
    """For each different value, in order of first appearance, the indices at which it stands."""
    indices: dict[T, list[int]] = {}
    for i, value in enumerate(values):
        indices.setdefault(value, []).append(i)
    return indices


def grouped_folds(y: Labels, groups: Labels, count: int, random: Random) -> list[Fold]:
    """`count` folds that keep each group whole, and share out the classes as evenly as they can.

    The groups are dealt out, the largest first, each to the fold that most lacks its classes. Of
    equal folds, the one with the fewest rows is taken, and of those the first.

    >>> from ..maths.shuffle import generator
    >>> [test for _, test in grouped_folds("aabbaabb", "ppqqrrss", 2, generator(0))]
    [[0, 1, 6, 7], [2, 3, 4, 5]]
    """
    class_sizes = Counter(y)
    tests: list[list[int]] = [[] for _ in range(count)]
    counts_by_fold: list[Counter[Hashable]] = [Counter() for _ in range(count)]
    for group in sorted(shuffled_groups(groups, random), key=len, reverse=True):
        group_counts = Counter(y[i] for i in group)
        # For each fold, the sum over the classes of the group's share times the fold's.
        overlaps = [
            sum(n_c * fold_counts[c] / class_sizes[c] ** 2 for c, n_c in group_counts.items())
            for fold_counts in counts_by_fold
        ]
        _, _, best_fold = min(zip(overlaps, map(len, tests), range(count)))
        tests[best_fold] += group
        counts_by_fold[best_fold] += group_counts
    return as_folds(tests, len(y))


def block_numbers(y: Labels, order: Sequence[int], groups: Labels, count: int) -> list[int]:
    """The number of each row's block, when each class is cut, in this order, into `count` blocks.

    A group goes into the block of its first row. A row whose group is None belongs to none.

    >>> block_numbers("aaaabb", range(6), ["May", "June", "June", None, None, None], 2)
    [0, 0, 0, 1, 0, 1]
    """
    class_sizes = Counter(y)
    rows_so_far: Counter[Hashable] = Counter()  # of each class
    block_of_row = [0] * len(y)
    block_of_group: dict[Hashable, int] = {}
    for i in order:
        block = rows_so_far[y[i]] * count // class_sizes[y[i]]
        if groups[i] is not None:
            block = block_of_group.setdefault(groups[i], block)
        block_of_row[i] = block
        rows_so_far[y[i]] += 1
    return block_of_row


def block_folds(y: Labels, order: Sequence[int], groups: Labels, count: int) -> list[Fold]:
    """Up to `count` folds, each of which tests one of the `block_numbers` of every class.

    So a class is missing from training only if it is one row, or one group. A fold with no test
    rows is left out.
    """
    tests: list[list[int]] = [[] for _ in range(count)]
    for i, block in enumerate(block_numbers(y, order, groups, count)):
        tests[block].append(i)
    return as_folds([test for test in tests if test], len(y))
