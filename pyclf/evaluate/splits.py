"""Ways to hold rows back, since a model must be judged on rows that it has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, floor
from numbers import Integral, Real
from random import Random
from typing import Any

from ..core.arrays import is_array, take_rows
from ..core.folds import seeded_random, warn_of_small_classes
from ..core.inputs import Data
from ..engines.evaluation import Fold, indices_by_value
from ..guards.errors import PyclfError, comma_list, short_repr, warn
from ..guards.keywords import checks_keywords
from ..guards.settings import check_flag
from ..maths.shuffle import permutation
from ..table.labels import as_labels
from ..table.table import Table
from ..table.values import Label, as_list


def proportional_counts(sizes: Sequence[int], count: int, random: Random) -> list[int]:
    """How many of `count` rows to take from each class, in proportion to the classes' sizes.

    Each class gets the whole part of its share. The rows left over go to those that are furthest
    below theirs, and ties are drawn as scikit-learn draws them.
    """
    exact = [size / sum(sizes) * count for size in sizes]
    counts = [floor(share) for share in exact]
    classes_by_remainder = indices_by_value([share - floor(share) for share in exact])
    for _, tied in sorted(classes_by_remainder.items(), reverse=True):
        left_over = count - sum(counts)
        if left_over > 0:
            for index in permutation(len(tied), random)[:left_over]:
                counts[tied[index]] += 1
    return counts


def stratified_sample(y: Sequence[Label], train_size: int, test_size: int, random: Random) -> Fold:
    """The indices of some training rows and some test rows, each with the classes in proportion.

    No class is left out of the training rows.
    """
    members = [rows for _, rows in sorted(indices_by_value(y).items())]
    if train_size < len(members):
        raise PyclfError(
            f"{train_size} training rows of {len(y)} cannot hold one of each of the {len(members)} "
            "classes. Lower test_size, or give more rows."
        )
    train_counts = proportional_counts(list(map(len, members)), train_size, random)
    left_out = [c for c, count in enumerate(train_counts) if not count]
    for c in left_out:  # it takes a row from the class that has most
        train_counts[train_counts.index(max(train_counts))] -= 1
        train_counts[c] = 1
    remaining = [len(rows) - count for rows, count in zip(members, train_counts)]
    test_counts = proportional_counts(remaining, test_size, random)
    train, test = [], []
    for rows, train_count, test_count in zip(members, train_counts, test_counts):
        shuffled = [rows[i] for i in permutation(len(rows), random)]
        train += shuffled[:train_count]
        test += shuffled[train_count : train_count + test_count]
    train = [train[i] for i in permutation(len(train), random)]
    return train, [test[i] for i in permutation(len(test), random)]


def row_count(name: str, size: object, n: int, rounded: Callable[[float], int]) -> int:
    """The number of rows that a size stands for: a count itself, or a share of n, `rounded`.

    It must be from 1 to n - 1. `name` is the argument that it came as.
    """
    count = int(size) if isinstance(size, Integral) else 0
    if isinstance(size, Real) and 0 < float(size) < 1:
        count = rounded(float(size) * n)
    if not 0 < count < n:
        raise PyclfError(
            f"{name}={short_repr(size)} does not part {n} rows into two groups. "
            "Give a share between 0 and 1, or a number of rows."
        )
    return count


def part_sizes(n: int, train_size: float | None, test_size: float | None) -> tuple[int, int]:
    """The numbers of training rows and of test rows, out of n. A size that is None gets the rest,
    and if both are None, a quarter are tested.
    """
    train = None if train_size is None else row_count("train_size", train_size, n, floor)
    if train is not None and test_size is None:
        return train, n - train
    test = row_count("test_size", 0.25 if test_size is None else test_size, n, ceil)
    if train is not None and train + test > n:
        raise PyclfError(f"train_size and test_size ask for {train + test} of {n} rows. Give one.")
    return n - test if train is None else train, test


def stratified_parts(y: list[Label], train_size: int, test_size: int, random: Random) -> Fold:
    """The indices of a stratified training part and test part, with a warning of any class that is
    very small or goes untested.
    """
    warn_of_small_classes(y)
    train, test = stratified_sample(y, train_size, test_size, random)
    tested = {y[i] for i in test}
    untested = [label for label, count in Counter(y).items() if count > 1 and label not in tested]
    if untested:
        warn(f"The test part has no row of the class(es) {comma_list(untested)}. Raise test_size.")
    return train, test


@checks_keywords
def train_test_split(
    *arrays: Data,
    test_size: float | None = None,
    train_size: float | None = None,
    random_state: int | None = 0,
    shuffle: bool = True,
    stratify: Data | None = None,
) -> list[Any]:
    """For each array its training part and then its test part, of the kind that it is itself.

    A size is a share, or a number of rows; by default a quarter are tested. `stratify=y` keeps the
    classes in proportion. The rows are the ones that scikit-learn picks.

    >>> train_test_split("a b c d".split(), [1, 2, 3, 4])
    [['d', 'b', 'a'], ['c'], [4, 2, 1], [3]]
    """
    data: list[Any] = [
        array if is_array(array) or isinstance(array, Table) else as_list(array, "Each array")
        for array in arrays
    ]
    lengths = [array.shape[0] if is_array(array) else len(array) for array in data]
    if len(set(lengths)) != 1:
        raise PyclfError(f"Give one or more arrays of one length, not of the lengths {lengths}.")
    n = lengths[0]
    random = seeded_random(random_state)
    train_count, test_count = part_sizes(n, train_size, test_size)
    check_flag("shuffle", shuffle)
    if not shuffle and stratify is not None:
        raise PyclfError("stratify needs a shuffle. Leave out either it or shuffle=False.")
    if not shuffle:
        parts = list(range(train_count)), list(range(train_count, train_count + test_count))
    elif stratify is None:
        order = permutation(n, random)
        parts = order[test_count : test_count + train_count], order[:test_count]
    else:
        parts = stratified_parts(
            as_labels(stratify, "stratify", n), train_count, test_count, random
        )
    return [take_rows(array, part) for array in data for part in parts]
