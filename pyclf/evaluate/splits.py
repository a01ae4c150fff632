"""Ways to hold rows back, since a model must be judged on rows that it has not seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, floor
from numbers import Integral, Real
from operator import sub
from random import Random
from typing import Any

from ..core.arrays import is_array, take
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


def in_proportion(sizes: Sequence[int], count: int, random: Random) -> list[int]:
    """Each class gets the whole part of its share. The places left over go to those that are
    furthest below theirs, and ties are drawn as scikit-learn draws them.
    """
    exact = [size / sum(sizes) * count for size in sizes]
    taken = list(map(floor, exact))
    for _, tied in sorted(indices_by_value(list(map(sub, exact, taken))).items(), reverse=True):
        if sum(taken) < count:
            for place in permutation(len(tied), random)[: count - sum(taken)]:
                taken[tied[place]] += 1
    return taken


def stratified_sample(y: Sequence[Label], train_size: int, test_size: int, random: Random) -> Fold:
    """Two parts with the classes in proportion. No class is left out of the first."""
    members = [rows for _, rows in sorted(indices_by_value(y).items())]
    if train_size < len(members):
        raise PyclfError(
            f"{train_size} training rows of {len(y)} cannot hold one of each of the {len(members)} "
            "classes. Lower test_size, or give more rows."
        )
    trained = in_proportion(list(map(len, members)), train_size, random)
    for c in [c for c, count in enumerate(trained) if not count]:
        trained[trained.index(max(trained))] -= 1
        trained[c] = 1
    tested = in_proportion(list(map(sub, map(len, members), trained)), test_size, random)
    train, test = [], []
    for rows, first, second in zip(members, trained, tested):
        shuffled = [rows[i] for i in permutation(len(rows), random)]
        train += shuffled[:first]
        test += shuffled[first : first + second]
    train = [train[i] for i in permutation(len(train), random)]
    return train, [test[i] for i in permutation(len(test), random)]


def count_of(name: str, size: object, n: int, rounded: Callable[[float], int]) -> int:
    """A number of rows, from that or from a share."""
    count = int(size) if isinstance(size, Integral) else 0
    if isinstance(size, Real) and 0 < float(size) < 1:
        count = rounded(float(size) * n)
    if not 0 < count < n:
        raise PyclfError(
            f"{name}={short_repr(size)} does not part {n} rows into two groups. "
            "Give a share between 0 and 1, or a number of rows."
        )
    return count


def sizes_of(n: int, train_size: float | None, test_size: float | None) -> tuple[int, int]:
    train = None if train_size is None else count_of("train_size", train_size, n, floor)
    if train is not None and test_size is None:
        return train, n - train
    test = count_of("test_size", 0.25 if test_size is None else test_size, n, ceil)
    if train is not None and train + test > n:
        raise PyclfError(f"train_size and test_size ask for {train + test} of {n} rows. Give one.")
    return n - test if train is None else train, test


def stratified_parts(y: list[Label], train_size: int, test_size: int, random: Random) -> Fold:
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
        own if is_array(own) or isinstance(own, Table) else as_list(own, "Each array")
        for own in arrays
    ]
    lengths = [own.shape[0] if is_array(own) else len(own) for own in data]
    if len(set(lengths)) != 1:
        raise PyclfError(f"Give one or more arrays of one length, not of the lengths {lengths}.")
    n, random = lengths[0], seeded_random(random_state)
    train, test = sizes_of(n, train_size, test_size)
    check_flag("shuffle", shuffle)
    if not shuffle and stratify is not None:
        raise PyclfError("stratify needs a shuffle. Leave out either it or shuffle=False.")
    if not shuffle:
        parts = list(range(train)), list(range(train, train + test))
    elif stratify is None:
        order = permutation(n, random)
        parts = order[test : test + train], order[:test]
    else:
        parts = stratified_parts(as_labels(stratify, "stratify", n), train, test, random)
    return [take(own, part) for own in data for part in parts]
