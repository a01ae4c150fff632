"""What `cv=` means: a number of folds, a splitter, or the folds themselves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import Any, Protocol, Union, cast

from ..engines import evaluation
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, warn
from ..guards.settings import check_seed, check_whole, seed_of
from ..maths.shuffle import generator
from ..table.labels import as_labels
from ..table.table import Table
from ..table.values import Label, as_list
from .arrays import as_array, is_array
from .inputs import Data


class Splitter(Protocol):
    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterable[tuple[Data, Data]]: ...


Folds = Union[int, Splitter, Iterable[Fold], None]


def seeded_random(random_state: int | None) -> Random:
    check_seed(random_state)
    if seed_of(random_state) >= 2**32:
        raise PyclfError(f"random_state must be below 2**32, not {random_state}.")
    return generator(seed_of(random_state))


def warn_of_small_classes(y: Sequence[Label], folds: int = 1) -> None:
    for label, size in Counter(y).items():
        if size == 1:
            warn(f"The class {label} has 1 row, which stays in training and is never tested.")
        elif size < folds:
            warn(f"The class {label} has {size} rows, too few to test in all {folds} folds.")


def checked_stratified_folds(
    y: Sequence[Label], count: int, random_state: int | None
) -> list[Fold]:
    """Those of `StratifiedKFold`, shuffled if there is a seed. But the only row of a class is never
    tested: no model could learn that class without it.
    """
    check_whole("cv", count, 2)
    random, sizes = None if random_state is None else seeded_random(random_state), Counter(y)
    dealt = [i for i, label in enumerate(y) if sizes[label] > 1]
    if len(dealt) < count:
        raise PyclfError(
            f"{count} folds need at least {count} rows in classes of two rows or more, but there "
            f"are {len(dealt)}. Give more rows, or fewer folds (cv)."
        )
    warn_of_small_classes(y, count)
    tests = evaluation.stratified_tests([y[i] for i in dealt], count, random)
    return evaluation.as_folds([[dealt[i] for i in test] for test in tests], len(y))


def checked_group_folds(
    y: Sequence[Label], groups: Sequence[Hashable], count: int, random_state: int | None
) -> list[Fold]:
    check_whole("cv", count, 2)
    if len(set(groups)) < count:
        raise PyclfError(
            f"{count} folds need at least {count} groups, but there are {len(set(groups))}. "
            "Give fewer folds (cv), or other groups."
        )
    return evaluation.grouped_folds(y, groups, count, seeded_random(random_state))


def folds_for(
    X: Data, y: list[Label], cv: Folds, random_state: int | None, groups: Data | None = None
) -> list[Fold]:
    members = None if groups is None else as_labels(groups, "groups", len(y))
    if isinstance(cv, str) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        count = 5 if cv is None else cv
        return (
            checked_stratified_folds(y, count, random_state)
            if members is None
            else checked_group_folds(y, members, count, random_state)
        )
    pairs = cast("Iterable[tuple[Data, Data]]", cv)
    if hasattr(cv, "split"):
        given = [y, *filter(None, [members])]
        rows = X.rows if isinstance(X, Table) else X
        pairs = cast(Splitter, cv).split(rows, *(map(as_array, given) if is_array(X) else given))
    parts = [(as_list(train, "A fold"), as_list(test, "A fold")) for train, test in pairs]
    places = {i for fold in parts for part in fold for i in part}
    if not parts or not all(type(i) is int and 0 <= i < len(y) for i in places):
        raise PyclfError(
            "cv must be a number of folds, a splitter, or pairs of lists of row places from 0."
        )
    folds = cast("list[Fold]", parts)
    if members and any(
        {members[i] for i in train} & {members[i] for i in test} for train, test in folds
    ):
        warn("These folds split some of the groups. Give cv a number, or GroupKFold().")
    return folds
