"""Spot the columns that only tell rows apart.

In a file sorted by class, the row number predicts the label perfectly, and predicts nothing about
a new row. A model that is allowed to see it looks excellent and is worthless.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ..core.table import Table, kind_of
from ..core.values import Cell

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|#|no\.?|nr\.?|row([ _]?(n\w*|id))?|unnamed.*)"
    r"|.*[a-z](Id|ID)"
)
ENOUGH = 10  # fewer rows than this say too little, unless the name helps


def is_identifier(name: str, cells: Sequence[Cell], kind: str, first: bool) -> bool:
    values = [cell for cell in cells if cell is not None]
    if kind not in ("number", "category") or not values:
        return False
    different = len(set(values))
    if 2 * different <= len(values):
        return False
    if kind == "category":
        return different >= ENOUGH or bool(ID_NAME.fullmatch(name))
    if not all(isinstance(value, (int, float)) and value % 1 == 0 for value in values):
        return False
    if ID_NAME.fullmatch(name):
        return True
    numbers = [value for value in values if isinstance(value, (int, float))]
    if different < max(ENOUGH, len(cells)):
        return False
    # Row numbers count up. In the first column they may also be shuffled, or have a few holes.
    if first:
        return max(numbers) - min(numbers) < 1.2 * different
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in zip(numbers, numbers[1:]))


def column_kind(name: str, cells: Sequence[Cell], first: bool) -> str:
    """ "number", "category", "text" or "id"."""
    kind = kind_of(cells)
    return "id" if is_identifier(name, cells, kind, first) else kind


def with_identifiers(table: Table) -> Table:
    """The same table, with its identifiers marked."""
    columns = enumerate(zip(table.columns, zip(*table.rows)))
    return replace(table, kinds=[column_kind(name, cells, j == 0) for j, (name, cells) in columns])
