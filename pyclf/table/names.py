"""Finding a column by its name or its position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Optional, Union

from ..guards.errors import PyclfError, short_repr, suggest
from .values import comparable_text

NameOrPosition = Union[str, int]  # a name, or a position from 1


def indices_of(wanted: Sequence[str], names: Sequence[str]) -> list[Optional[int]]:
    """Where each name stands, forgiving its case and spaces if that leaves only one candidate."""
    exact = {names[j]: j for j in range(len(names) - 1, -1, -1)}
    alike: dict[str, Optional[int]] = {}
    if not all(name in exact for name in wanted):
        for j, name in enumerate(names):
            key = comparable_text(name)
            alike[key] = None if key in alike else j
    return [exact[name] if name in exact else alike.get(comparable_text(name)) for name in wanted]


def index_of_name(name: str, names: Sequence[str]) -> Optional[int]:
    return indices_of([name], names)[0]


def find_column(column: NameOrPosition, names: Sequence[str]) -> int:
    """The place, from 0, of a column given by its name or by its position from 1."""
    if isinstance(column, str):
        place = index_of_name(column, names)
        if place is not None:
            return place
        if not column.isdecimal():
            raise PyclfError(f"There is no column {short_repr(column)}. {suggest(column, names)}")
    if not 1 <= int(column) <= len(names):
        raise PyclfError(f"There is no column {column}: positions run from 1 to {len(names)}.")
    return int(column) - 1


def find_columns(columns: Sequence[NameOrPosition], names: Sequence[str]) -> list[int]:
    """The same for many, with one pass over the names."""
    by_name = iter(indices_of([own for own in columns if isinstance(own, str)], names))
    found = [next(by_name) if isinstance(own, str) else None for own in columns]
    return [find_column(own, names) if j is None else j for own, j in zip(columns, found)]


def made_up_names(width: int) -> list[str]:
    return [f"column{j + 1}" for j in range(width)]


def resolve_names(columns: Sequence[NameOrPosition], names: Sequence[str]) -> list[str]:
    """The names of one column or several, each given by its name or its position."""
    given = [columns] if isinstance(columns, (str, int)) else columns
    return [names[j] for j in find_columns(given, names)]
