"""Which columns of a table a model learns from, and why the others are left out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..guards.errors import PyclfError, comma_list, warn
from .kinds import are_choices
from .names import NameOrPosition, resolve_names
from .values import Row

DROPPED = "it was dropped"
FREE_TEXT = "it is free text (--text counts its words)"
MOST_SEPARATE_WARNINGS = 3  # if more columns share a reason, they share a warning too


class ColumnChoices(NamedTuple):
    """What the user said about the columns."""

    target: Optional[str] = None
    drop: Sequence[NameOrPosition] = ()
    keep: Sequence[NameOrPosition] = ()
    text: Sequence[NameOrPosition] = ()


def is_stray_column(name: str, rows: Sequence[Row], j: int) -> bool:
    """Whether column j has no name and is over four fifths empty.

    Such a column exists only because a few rows ran over, or someone made a mark beside them.
    """
    if not re.fullmatch(r"(?i)unnamed(: )?[0-9]+", name):
        return False
    return 5 * sum(row[j] is None for row in rows) > 4 * len(rows)


def reasons_to_leave_out(
    columns: list[str],
    kinds: list[str],
    rows: list[Row],
    choice: ColumnChoices,
    keeps_constants: bool,
) -> dict[str, str]:
    """The columns that are not used as features, each with the reason.

    Free text is left out only if some other feature remains.
    """
    dropped = resolve_names(choice.drop, columns)
    wanted = resolve_names(choice.keep, columns) + resolve_names(choice.text, columns)
    reasons: dict[str, str] = {}
    free_text: list[str] = []
    for j, (name, kind) in enumerate(zip(columns, kinds)):
        if name == choice.target or (name in wanted and name not in dropped):
            continue
        if name in dropped:
            reasons[name] = DROPPED
        elif all(row[j] is None for row in rows):
            reasons[name] = "it is empty"
        elif not keeps_constants and len(rows) > 1 and all(row[j] == rows[0][j] for row in rows):
            reasons[name] = "it is the same in every row (--keep uses it)"
        elif is_stray_column(name, rows, j):
            reasons[name] = "it has no name and is nearly empty (--keep uses it)"
        elif kind == "id":
            reasons[name] = "it looks like an identifier (--keep uses it, --text its words)"
        elif kind == "text" and not are_choices({row[j] for row in rows}):
            free_text.append(name)
    has_other_features = len(reasons) + len(free_text) < len(set(columns) - {choice.target})
    if has_other_features:
        reasons.update(dict.fromkeys(free_text, FREE_TEXT))
    return reasons


def warn_of_left_out(reasons: dict[str, str]) -> None:
    """Warn of each column that is left out, but only once for many that share a reason."""
    counts = Counter(reasons.values())
    for name, reason in reasons.items():
        if counts[reason] <= MOST_SEPARATE_WARNINGS:
            warn(f"Left out column {name!r}: {reason}.")
    for reason, count in counts.items():
        if count > MOST_SEPARATE_WARNINGS:
            names = [name for name in reasons if reasons[name] == reason]
            warn(f"Left out {count} columns ({comma_list(names)}), each because {reason}.")


def feature_names(columns: list[str], target: Optional[str], reasons: dict[str, str]) -> list[str]:
    """The columns that are neither the target nor left out for one of the `reasons`.

    It warns of those that are left out, and refuses a table in which none remains.
    """
    warn_of_left_out(reasons)
    names = [name for name in columns if name != target and name not in reasons]
    if not names:
        why = "".join(f" {name!r} is left out: {reason}." for name, reason in reasons.items())
        raise PyclfError(
            "No column is left to learn from."
            + (why or " The table has one column. If it should have more, --separator must differ.")
        )
    return names
