"""Finding a column by its name or its position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Optional, Union

from ..guards.errors import PyclfError, name_advice, short_repr
from .values import comparable_text

NameOrPosition = Union[str, int]  # a name, or a position from 1


def indices_of(wanted: Sequence[str], names: Sequence[str]) -> list[Optional[int]]:
    """The index of each wanted name among the names, or None if it is not there.

    Letter case and outer spaces are forgiven if that leaves only one candidate.
    """
    exact = {names[j]: j for j in range(len(names) - 1, -1, -1)}  # backwards, so the first wins
    loose: dict[str, Optional[int]] = {}
    if not all(name in exact for name in wanted):
        for j, name in enumerate(names):
            key = comparable_text(name)
            loose[key] = None if key in loose else j
    return [exact[name] if name in exact else loose.get(comparable_text(name)) for name in wanted]


def index_of_name(name: str, names: Sequence[str]) -> Optional[int]:
    """The index of one name among the names, or None. Case and outer spaces may be forgiven."""
    return indices_of([name], names)[0]


def find_column(column: NameOrPosition, names: Sequence[str]) -> int:
    """The index of a column that is given by its name or by its position from 1.

    Digits that name no column are a position. A column that does not exist is refused.
    """
    if isinstance(column, str):
        index = index_of_name(column, names)
        if index is not None:
            return index
        if not column.isdecimal():
            raise PyclfError(
                f"There is no column {short_repr(column)}. {name_advice(column, names)}"
            )
    if not 1 <= int(column) <= len(names):
        raise PyclfError(f"There is no column {column}: positions run from 1 to {len(names)}.")
    return int(column) - 1


def find_columns(columns: Sequence[NameOrPosition], names: Sequence[str]) -> list[int]:
    """The index of each column, as `find_column` gives it, but with one pass over the names."""
    wanted = [column for column in columns if isinstance(column, str)]
    index_by_name = dict(zip(wanted, indices_of(wanted, names)))
    indices = []
    for column in columns:
        index = index_by_name[column] if isinstance(column, str) else None
        indices.append(find_column(column, names) if index is None else index)
    return indices


def made_up_names(width: int) -> list[str]:
    """The names column1, column2, ... for a table that has none."""
    return [f"column{j + 1}" for j in range(width)]


def resolve_names(columns: Sequence[NameOrPosition], names: Sequence[str]) -> list[str]:
    """The names of one column or several, each given by its name or its position."""
    wanted = [columns] if isinstance(columns, (str, int)) else columns
    return [names[j] for j in find_columns(wanted, names)]
