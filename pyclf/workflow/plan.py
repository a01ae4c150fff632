"""The plan of a job: its features, labels and folds, and the words that describe them.

`folds.py` says how the folds are chosen. `cross_val_score` chooses nothing, and does as it is told.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Optional, cast

from ..core.folds import Folds, checked_stratified_folds, folds_for
from ..data.description import shorten_value
from ..engines import evaluation
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError
from ..guards.limits import check_training_size
from ..table.names import NameOrPosition, find_column, index_of_name
from ..table.table import Table
from ..table.values import Label, show
from .columns import TypedColumn, all_column_names, columns_to_examine, typed_column
from .folds import (
    Cause,
    are_usable,
    causes,
    earliest_first,
    features_drift,
    folds_by_group,
    folds_by_time,
    group_numbers,
)
from .leakage import Keys

STRETCHES = 20  # a series is cut into so many, and the rows of each count as one in an interval
GROUP = "it is the group, whose rows stay in one fold (--group)"
MEANING = "So the accuracy is that on {}, and the shuffled accuracy that on {}."
SERIES = (
    "Rows that stand close in the file are alike. If they are a series in time, trust "
    "the accuracy in blocks (--time order). If they are merely sorted, trust the first."
)


@dataclass
class Plan:
    """The features, labels and folds of a job, with the words that describe the folds."""

    X: Table
    y: list[Label]
    folds: list[Fold]
    split: str = "stratified"  # or "grouped", "time", "order", or "given" by a splitter
    title: str = ""
    notes: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # columns, each with the reason
    group: Optional[str] = None  # the column whose values stay in one fold
    by_name_alone: bool = False  # nothing but its name says that it is the group
    clusters: Keys = ()  # for each row. Rows of one cluster are not independent
    # The plan of the second figure: shuffled folds if these are not, or else perhaps blocks.
    second: Optional[Plan] = None

    def within(self, rows: list[int]) -> Plan:
        """The plan of some of the rows, each in the fold that it had."""
        new_index = {i: new for new, i in enumerate(rows)}
        tests = [[new_index[i] for i in test if i in new_index] for _, test in self.folds]
        folds = evaluation.as_folds([test for test in tests if test], len(rows))
        return Plan(self.X.take(rows), [self.y[i] for i in rows], folds, self.split, self.title)


def plan_for(
    X: Table,
    y: list[Label],
    cv: Folds = 5,
    random_state: int = 0,
    group: NameOrPosition | None = None,
    time: NameOrPosition | None = None,
    whole: Table | None = None,
) -> Plan:
    """The plan for features X and labels y, with folds that close any leak that is found.

    A `group` or a `time` forces the split, and the group "none" gives shuffled folds. X may be some
    columns of a `whole` table, all of which are then examined.
    """
    check_training_size(len(y), len(X.columns))
    whole = whole or X
    unshuffled = group != "none" or "none" in all_column_names(whole)
    named_group = group_cause(whole, group) if group is not None and unshuffled else None
    named_time = time_cause(whole, time) if time is not None else None
    searching = group is None and time is None
    possible_causes = causes(X, y, columns_to_examine(whole)) if searching else iter(())

    if isinstance(cv, (list, tuple)) or (hasattr(cv, "split") and not isinstance(cv, str)):
        subjects = (cause for cause in possible_causes if cause.split == "grouped" and cause.column)
        return with_given_folds(X, y, cv, named_group or next(subjects, None))
    folds = checked_stratified_folds(y, cast(int, cv), random_state)
    shuffled = Plan(X, y, folds, title=f"{len(folds)} stratified folds")
    if named_time:
        return in_blocks(shuffled, named_time, named_group)
    if named_group:
        return in_groups(shuffled, named_group, random_state)

    passed_over = []
    for cause in possible_causes:
        is_group = cause.split == "grouped"
        plan = in_groups(shuffled, cause, random_state) if is_group else in_blocks(shuffled, cause)
        if are_usable(y, plan.folds, shuffled.folds):
            return plan
        if cause.column and not cause.by_name_alone:
            passed_over.append(
                f"Rows that are alike in {cause.column!r} may give each other away, but folds by "
                "it would be too uneven to trust. So this accuracy may be too high "
                f"({'--group' if is_group else '--time'} forces them)."
            )
    shuffled.notes += passed_over[:1]
    if searching and features_drift(X, y, range(len(y))):
        blocks = in_blocks(shuffled, Cause("order", None, range(len(y))))
        return replace(
            shuffled, second=replace(blocks, second=None), notes=[*shuffled.notes, SERIES]
        )
    return shuffled


def column_named(X: Table, column: NameOrPosition, role: str) -> TypedColumn:
    """The column that the user names as the group or the time."""
    names = all_column_names(X)
    name = names[find_column(column, names)]
    if name == X.target:
        raise PyclfError(
            f"{name!r} is the target, so it cannot be the {role}. Name another column."
        )
    return typed_column(X, name)


def group_cause(X: Table, column: NameOrPosition) -> Cause:
    """The cause for the column that the user names as the group, if it has two groups or more."""
    name, cells, kind = column_named(X, column, "group")
    if kind == "counts" or len(set(group_numbers(cells))) < 2:
        raise PyclfError(f"{name!r} does not part the rows into groups. Name another column.")
    return Cause("grouped", name, cells)


def time_cause(X: Table, column: NameOrPosition) -> Cause:
    """The time that the user names: a column, or "order" for the order of the rows."""
    if column == "order" and index_of_name("order", all_column_names(X)) is None:
        return Cause("order", None, range(len(X)))
    name, cells, _ = column_named(X, column, "time")
    times = [cell for cell in cells if cell is not None]
    if not all(isinstance(time, (int, float)) for time in times) or len(set(times)) < 2:
        raise PyclfError(
            f"{name!r} has no dates or numbers that vary, so it cannot be the time. Name another "
            "column, or the word order for the order of the file."
        )
    return Cause("time", name, cells)


def without_group(plan: Plan, cause: Cause) -> Plan:
    """The plan with a column as its group. A subject's name tells nothing of a new subject, so it
    is no feature, unless the user has said how to use it.
    """
    X, name = plan.X, cause.column
    assert name is not None
    left_out = {}
    if name in X.columns and X.told_kinds.get(name, "id") == "id":
        if len(X.columns) == 1:
            raise PyclfError(
                f"{name!r} is the group, so no column is left to learn from. Add other columns."
            )
        X, left_out = X.select([other for other in X.columns if other != name]), {name: GROUP}
    fate = "" if name in X.columns else ", and it is no feature"
    note = f"The rows of each {name!r} stay in one fold{fate} (--group)."
    by_name_alone = cause.by_name_alone and name in plan.X.columns
    return replace(
        plan, X=X, notes=[note], left_out=left_out, group=name, by_name_alone=by_name_alone
    )


def with_given_folds(X: Table, y: list[Label], cv: Folds, group: Optional[Cause]) -> Plan:
    """The plan with the user's own splitter or folds. A splitter is told of any group."""
    folds = folds_for(X, y, cv, None, group_numbers(group.keys) if group else None)
    plan = Plan(X, y, folds, "given", f"{len(folds)} folds")
    return replace(without_group(plan, group), notes=[], by_name_alone=False) if group else plan


def in_groups(shuffled: Plan, cause: Cause, random_state: int) -> Plan:
    """The plan whose folds keep each subject whole, or each row with its copies."""
    y = shuffled.y
    folds = folds_by_group(y, cause.keys, len(shuffled.folds), random_state)
    if cause.column:
        plan, by = without_group(shuffled, cause), shorten_value(show(cause.column))
        meaning = MEANING.format(f"a new {cause.column!r}", "more rows of a known one")
        note = f"{plan.notes[0]} {meaning}"
    else:
        plan, by = shuffled, "copies"
        meaning = MEANING.format("new rows", "rows whose copies may be known")
        note = (
            f"{len(y) - len(set(cause.keys)):,} rows have the features of another, and stay in "
            f"its fold (--group none). {meaning}"
        )
    return replace(
        plan,
        folds=folds,
        split="grouped",
        title=f"{len(folds)} folds grouped by {by}",
        notes=[note],
        clusters=group_numbers(cause.keys),
        second=shuffled,
    )


def in_blocks(shuffled: Plan, cause: Cause, group: Optional[Cause] = None) -> Plan:
    """The plan whose folds are blocks of time, or of the file's order. Any group stays whole."""
    y, groups = shuffled.y, group.keys if group else ()
    folds = folds_by_time(y, cause.keys, len(shuffled.folds), groups)
    plan = without_group(shuffled, group) if group else replace(shuffled, notes=[])
    what, order = ("time", repr(cause.column)) if cause.column else ("rows", "the file")
    by = shorten_value(show(cause.column or "the file's order"))
    title = f"{len(folds)} folds that are blocks of {what}, by {by}"
    if group:
        title += f", grouped by {shorten_value(show(group.column))}"
    meaning = MEANING.format(f"a new stretch of {what}", "rows that lie between known ones")
    note = f"Each fold is a block of each class's rows, in the order of {order} (--time). {meaning}"
    stretches = evaluation.block_numbers(
        y, earliest_first(cause.keys), groups or range(len(y)), STRETCHES
    )
    if len(folds) < 2 and (group or cause.split == "time"):
        raise PyclfError(
            "All the rows fall in one block of time, so none can be held out. Name a column with "
            "more different times."
        )
    return replace(
        plan,
        folds=folds,
        split=cause.split,
        title=title,
        notes=[" ".join([*plan.notes, note])],
        clusters=stretches,
        second=shuffled,
    )
