"""From a file's table, and what the user said of its columns, to the plan of a command."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..data.identifiers import PERSON
from ..guards.errors import comma_list, warn
from ..table.features import FREE_TEXT, ColumnChoices, warn_of_left_out
from ..table.names import NameOrPosition
from ..table.table import Table
from ..table.values import Label
from .plan import Plan, plan_for

FOLDS = 5
NO_HELP = "it is free text that does not clearly help (--text counts its words)"


class Roles(NamedTuple):
    """The columns that the user named with the options of these names."""

    target: Optional[NameOrPosition] = None
    drop: Sequence[NameOrPosition] = ()
    keep: Sequence[NameOrPosition] = ()
    text: Sequence[NameOrPosition] = ()
    group: Optional[NameOrPosition] = None
    time: Optional[NameOrPosition] = None


def features_and_labels(table: Table, roles: Roles) -> tuple[Table, list[Label]]:
    """X and y, with a warning if the target is only a guess."""
    if roles.target is None and table.target is None:
        warn(f"The target is the last column, {table.target_name()!r} (--target names another).")
    return table.split_target(roles.target, drop=roles.drop, keep=roles.keep, text=roles.text)


def plan_for_table(table: Table, roles: Roles) -> Plan:
    """The plan for a whole table. Free text beside other columns is used if it clearly helps,
    unless it is people's names. The plan has no folds if no class has a row to spare.
    """
    choice = ColumnChoices(table.target_name(roles.target), roles.drop, roles.keep, roles.text)
    left_out = table.left_out(choice)
    on_trial = [
        name for name, why in left_out.items() if why == FREE_TEXT and not PERSON.fullmatch(name)
    ]
    X, y = features_and_labels(table, roles._replace(text=[*roles.text, *on_trial]))
    plan = plan_with_texts(X, y, on_trial, roles.group, roles.time)
    if on_trial and plan.second and plan.split != "stratified":
        plan.second = plan_with_texts(X, y, on_trial, "none", None)

    useless = {name: NO_HELP for name in on_trial if name not in [*plan.X.columns, plan.group]}
    warn_of_left_out(useless)
    unused = {name: why for name, why in left_out.items() if name not in plan.X.columns}
    plan.left_out = {**unused, **useless, **plan.left_out}
    if used := [name for name in on_trial if name in plan.X.columns]:
        plan.notes.append(
            f"The words of {comma_list(used)} are counted, for that clearly raises the held-out "
            "score (--drop leaves them out)."
        )
    return plan


def plan_with_texts(
    X: Table,
    y: list[Label],
    on_trial: list[str],
    group: Optional[NameOrPosition],
    time: Optional[NameOrPosition],
) -> Plan:
    """The plan for X, without those of the text columns `on_trial` that do not help."""
    testable_rows = sum(size for size in Counter(y).values() if size > 1)
    if not testable_rows:
        return Plan(X, y, [])
    count = min(FOLDS, testable_rows)
    plan = plan_for(X, y, count, group=group, time=time)
    if not on_trial:
        return plan
    from .free_text import helpful_texts  # it loads every model, which `describe` seldom needs

    helpful = helpful_texts(plan, [name for name in on_trial if name in plan.X.columns])
    features = [name for name in X.columns if name in helpful or name not in on_trial]
    if features == X.columns:
        return plan
    return plan_for(X.select(features), y, count, group=group, time=time)
