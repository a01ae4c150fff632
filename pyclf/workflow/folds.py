"""How `compare`, `train` and `report` choose their folds.

Shuffled folds flatter a model if a test row has a close relative in training. So the table is
searched for a cause of that, and the first one that is found decides the split:

1. A subject that shows in the table's shape. Each chick is weighed once a day, so `Chick` meets
   each `Time` at most once, where chance would give many repeats.
2. A subject that the other features give away: its rows mostly share a class, and a row's nearest
   neighbour is often one of them. Or a column that is named as a subject is, such as `device_id`.
3. A column of dates along which the class comes in runs, or the features drift. The folds are
   then blocks of time.
4. Copies of whole rows, if they change the accuracy.
5. Any other column that is named as a subject, and repeats.

In 1 and 2, a subject is a column of ten or more names or whole numbers, whose rows share a class
clearly more often than by chance. Of several, that comes first whose rows share it most. Each
subject's rows stay in one fold, and its column is no feature.

A cause is passed over if its folds would be lopsided, or would sink the baseline. With no cause,
the folds are shuffled. The order of the file is never a cause, for far more files are sorted than
are series without a date. `leakage.py` has the measurements.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import NamedTuple, Optional, cast

from ..core.folds import checked_group_folds
from ..data.identifiers import names_a_subject
from ..engines import evaluation
from ..engines.evaluation import Fold
from ..engines.preparation import non_missing
from ..table.table import Table
from ..table.values import Label
from .columns import MANY, TypedColumn
from .leakage import (
    SAMPLED_OF_A_GROUP,
    Keys,
    are_recognisable,
    comes_in_runs,
    copies_matter,
    meets_each_once,
    pairs_within,
)

MOST_SUSPECTS = 5  # columns that are examined as subjects, so that a wide table stays quick
LEAST_REPEATS = 0.02  # the share of a subject's cells that must repeat an earlier one
STRONG_AGREEMENT = 0.4  # a kappa. Below it, an unnamed column is as likely a county or a rating
SUNK = 0.1  # a fall in the baseline's accuracy that makes any model look good beside it


class Cause(NamedTuple):
    """A reason to keep some rows in one fold."""

    split: str  # "grouped", "time" or "order"
    column: Optional[str]  # None for copies, and for the order of the file
    keys: Keys  # for each row, its group or its time
    by_name_alone: bool = False  # if so, the column may as well be a category


def could_be_subject(column: TypedColumn, X: Table) -> bool:
    """Whether a column holds many names or whole numbers that repeat."""
    is_words = column.kind in ("text", "counts") and column.name in X.columns
    if column.kind == "date" or is_words or X.told_kinds.get(column.name) == "number":
        return False
    cells = non_missing(column.cells)
    values = set(cells)
    has_fractions = any(isinstance(value, float) and value % 1 for value in values)
    return MANY <= len(values) <= (1 - LEAST_REPEATS) * len(cells) and not has_fractions


def is_named_as_subject(column: TypedColumn, X: Table) -> bool:
    """Whether a column's name says that it is a subject, and the user has not said otherwise.

    A bare `name` whose values mostly differ may be that of anything, such as a model of car.
    """
    is_vague = column.name.lower() == "name" and column.kind != "category"
    return (
        names_a_subject(column.name)
        and not is_vague
        and X.told_kinds.get(column.name) != "category"
    )


def causes(X: Table, y: list[Label], columns: list[TypedColumn]) -> Iterator[Cause]:
    """The causes of leakage that the columns show, in the order given at the top of this file."""
    repeating = [
        column for column in columns if could_be_subject(column, X) and X.columns != [column.name]
    ]
    named = [column for column in repeating if is_named_as_subject(column, X)]
    agreement = {column.name: pairs_within(column.cells, y) for column in repeating}
    suspects = sorted(
        (column for column in repeating if agreement[column.name].clearly_agree),
        key=lambda column: (agreement[column.name].kappa, column in named, len(set(column.cells))),
        reverse=True,
    )[:MOST_SUSPECTS]

    for name, cells, _ in suspects:
        if any(meets_each_once(cells, other.cells) for other in columns if other.kind != "counts"):
            yield Cause("grouped", name, cells)
    for suspect in suspects:
        if suspect in named or agreement[suspect.name].kappa >= STRONG_AGREEMENT:
            others = X.select([name for name in X.columns if name != suspect.name])
            recognisable = are_recognisable(others, y, suspect.cells)
            if recognisable or suspect in named:
                yield Cause("grouped", suspect.name, suspect.cells, by_name_alone=not recognisable)
    for name, cells, kind in columns:
        if kind == "date" and len(set(cells)) >= MANY:
            classes_in_time = [y[i] for i in earliest_first(cells) if cells[i] is not None]
            if comes_in_runs(classes_in_time) or features_drift(X, y, cells):
                yield Cause("time", name, cells)
    rows: Keys = list(map(repr, X.rows)) if "counts" in X.kinds else list(map(tuple, X.rows))
    if copies_matter(X, y, rows):
        yield Cause("grouped", None, rows)
    for name, cells, _ in named:
        yield Cause("grouped", name, cells, by_name_alone=True)


def earliest_first(times: Keys) -> list[int]:
    """The indices of the rows in order of time, with ties shuffled and missing times last."""
    shuffled = Random(0).sample(range(len(times)), len(times))
    timed = [i for i in shuffled if times[i] is not None]
    untimed = [i for i in shuffled if times[i] is None]
    return sorted(timed, key=lambda i: cast(float, times[i])) + untimed


def features_drift(X: Table, y: list[Label], times: Keys) -> bool:
    """Whether a model can score by recognising, from the features, when a row was taken."""
    stretches, length = [0] * len(y), max(1, min(SAMPLED_OF_A_GROUP, len(y) // MANY))
    for rank, i in enumerate(earliest_first(times)):
        stretches[i] = rank // length
    return are_recognisable(X, y, stretches)


def group_numbers(keys: Keys) -> list[int]:
    """A number for each row's group. A row with no key is a group by itself.

    >>> group_numbers(["a", None, "a", None])
    [0, 1, 0, 3]
    """
    first_row: dict[Hashable, int] = {}
    return [i if key is None else first_row.setdefault(key, i) for i, key in enumerate(keys)]


def folds_by_group(y: list[Label], keys: Keys, count: int, random_state: int) -> list[Fold]:
    """Folds that keep each group whole. There are fewer than `count` if there are fewer groups."""
    groups = group_numbers(keys)
    return checked_group_folds(y, groups, max(2, min(count, len(set(groups)))), random_state)


def folds_by_time(y: list[Label], times: Keys, count: int, groups: Keys = ()) -> list[Fold]:
    """Folds that each test one block of time of every class. Any `groups` stay whole; or else the
    rows of one class at one time do, since they have no order.
    """
    moments = [None if time is None else (time, label) for time, label in zip(times, y)]
    return evaluation.block_folds(y, earliest_first(times), groups or moments, count)


def baseline_accuracy(y: list[Label], folds: Sequence[Fold]) -> float:
    """The accuracy of always saying the commonest class of the training rows."""
    right = 0
    for train, test in folds:
        [(commonest, _)] = Counter(y[i] for i in train).most_common(1)
        right += sum(y[i] == commonest for i in test)
    return right / sum(len(test) for _, test in folds)


def are_usable(y: list[Label], folds: Sequence[Fold], shuffled: Sequence[Fold]) -> bool:
    """Whether these folds can stand in for the shuffled ones: there are as many, none has over
    twice its share of the rows, and the baseline's accuracy falls by less than `SUNK`.
    """
    largest = max(len(test) for _, test in folds)
    if len(folds) < len(shuffled) or largest > 2 * len(y) / len(folds):
        return False
    return baseline_accuracy(y, folds) > baseline_accuracy(y, shuffled) - SUNK
