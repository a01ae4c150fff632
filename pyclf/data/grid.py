"""A table whose cells are still text."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..guards.errors import short_repr
from ..table.reading import Source
from ..table.values import trimmed


@dataclass
class Grid:
    source: Source
    header: list[str]  # the names as they were written
    # Each column is one string, with NUL between its cells. A file may not hold that character,
    # and a string for each cell would take several times the memory.
    cells: dict[str, str]
    lines: Sequence[int]  # where each row starts in the file
    notes: list[str]

    def column(self, name: str) -> list[str]:
        return self.cells[name].split("\0")

    def line_of(self, name: str, cell: str) -> int:
        return self.lines[list(map(trimmed, self.column(name))).index(trimmed(cell))]

    def place(self, name: str, cell: str) -> str:
        """The start of a message about a cell."""
        return f"The value {short_repr(cell)} at line {self.line_of(name, cell)}, column {name!r},"
