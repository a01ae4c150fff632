"""What `cv=` means: a number of folds, a splitter, or the folds themselves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import Any, Protocol, Union, cast

from ..engines import evaluation
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, warn
from ..guards.settings import check_seed, check_whole_number, seed_of
from ..maths.shuffle import generator
from ..table.labels import as_labels
from ..table.table import Table
from ..table.values import Label, as_list
from .arrays import as_array, is_array
from .inputs import Data


class SplitterLike(Protocol):
    """Any library's splitter, whose `split` gives pairs of training and test indices."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterable[tuple[Data, Data]]: ...


Folds = Union[int, SplitterLike, Iterable[Fold], None]
DEFAULT_FOLDS = 5


def seeded_random(random_state: int | None) -> Random:
    """A random generator with this seed, which must be below 2**32. None is the seed 0."""
    check_seed(random_state)
    if seed_of(random_state) >= 2**32:
        raise PyclfError(f"random_state must be below 2**32, not {random_state}.")
    return generator(seed_of(random_state))


def warn_of_small_classes(y: Sequence[Label], folds: int = 1) -> None:
    """Warn of each class that has too few rows to be tested in every one of the folds."""
    for label, size in Counter(y).items():
        if size == 1:
            warn(f"The class {label} has 1 row, which stays in training and is never tested.")
        elif size < folds:
            warn(f"The class {label} has {size} rows, too few to test in all {folds} folds.")


def checked_stratified_folds(
    y: Sequence[Label], count: int, random_state: int | None
) -> list[Fold]:
    """`count` folds that each test their share of every class, shuffled if there is a seed.

    They are those of `StratifiedKFold`, except that the only row of a class is never tested: no
    model could learn that class without it.
    """
    check_whole_number("cv", count, 2)
    random = None if random_state is None else seeded_random(random_state)
    class_sizes = Counter(y)
    testable = [i for i, label in enumerate(y) if class_sizes[label] > 1]
    if len(testable) < count:
        raise PyclfError(
            f"{count} folds need at least {count} rows in classes of two rows or more, but there "
            f"are {len(testable)}. Give more rows, or fewer folds (cv)."
        )
    warn_of_small_classes(y, count)
    tests = evaluation.stratified_tests([y[i] for i in testable], count, random)
    return evaluation.as_folds([[testable[i] for i in test] for test in tests], len(y))


def checked_group_folds(
    y: Sequence[Label], groups: Sequence[Hashable], count: int, random_state: int | None
) -> list[Fold]:
    """`count` folds that keep the rows of each group together. Too few groups are refused."""
    check_whole_number("cv", count, 2)
    if len(set(groups)) < count:
        raise PyclfError(
            f"{count} folds need at least {count} groups, but there are {len(set(groups))}. "
            "Give fewer folds (cv), or other groups."
        )
    return evaluation.grouped_folds(y, groups, count, seeded_random(random_state))


def folds_for(
    X: Data, y: list[Label], cv: Folds, random_state: int | None, groups: Data | None = None
) -> list[Fold]:
    """The folds that `cv` asks for, each a pair of lists of training and test indices.

    A number of folds, or None for the default, gives stratified folds; or with `groups`, folds that
    keep each group whole. A splitter is asked for its folds, and ready-made ones are checked.
    """
    row_groups = None if groups is None else as_labels(groups, "groups", len(y))
    # A text is iterable and has `split`, but it is to be refused as a wrong number of folds.
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        count = DEFAULT_FOLDS if cv is None else cv
        if row_groups is None:
            return checked_stratified_folds(y, count, random_state)
        return checked_group_folds(y, row_groups, count, random_state)
    pairs = cast("Iterable[tuple[Data, Data]]", cv)
    if hasattr(cv, "split"):
        pairs = run_splitter(cast(SplitterLike, cv), X, y, row_groups)
    folds = checked_index_pairs(pairs, len(y))
    if row_groups and any(splits_a_group(fold, row_groups) for fold in folds):
        warn("These folds split some of the groups. Give cv a number, or GroupKFold().")
    return folds


def run_splitter(
    splitter: SplitterLike, X: Data, y: list[Label], groups: list[Label] | None
) -> Iterable[tuple[Data, Data]]:
    """The splitter's pairs of training and test indices. With X an array, y is one too."""
    arguments = [y, groups] if groups else [y]
    if is_array(X):
        arguments = [as_array(argument) for argument in arguments]
    rows = X.rows if isinstance(X, Table) else X
    return splitter.split(rows, *arguments)


def checked_index_pairs(pairs: Iterable[tuple[Data, Data]], row_count: int) -> list[Fold]:
    """Pairs of training and test indices as folds. Refuses no pairs, or an index of no row."""
    folds = [(as_list(train, "A fold"), as_list(test, "A fold")) for train, test in pairs]
    indices = {i for fold in folds for part in fold for i in part}
    if not folds or not all(type(i) is int and 0 <= i < row_count for i in indices):
        raise PyclfError(
            "cv must be a number of folds, a splitter, or pairs of lists of row indices from 0."
        )
    return cast("list[Fold]", folds)


def splits_a_group(fold: Fold, groups: Sequence[Hashable]) -> bool:
    """Whether some group has rows in both the training part and the test part of the fold."""
    train, test = fold
    return bool({groups[i] for i in train} & {groups[i] for i in test})
