"""A table whose cells are still text."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..guards.errors import short_repr
from ..table.reading import Source
from ..table.values import strip_spaces


@dataclass
class Grid:
    """The columns of a file as text, and what is known so far of how to read it."""

    source: Source
    header: list[str]  # the names as they were written
    # Each column is one string, with NUL between its cells. A file may not hold that character,
    # and a string for each cell would take several times the memory.
    cells: dict[str, str]
    row_lines: Sequence[int]  # the line of the file at which each row starts
    notes: list[str]

    def column(self, name: str) -> list[str]:
        """The text of each cell of a column."""
        return self.cells[name].split("\0")

    def line_of(self, name: str, cell: str) -> int:
        """The line of the first row that has this cell in this column."""
        row_index = list(map(strip_spaces, self.column(name))).index(strip_spaces(cell))
        return self.row_lines[row_index]

    def cell_in_words(self, name: str, cell: str) -> str:
        """The start of a message about a cell, which gives its text, its line and its column."""
        return f"The value {short_repr(cell)} at line {self.line_of(name, cell)}, column {name!r},"

    def rename_columns(self, names: list[str]) -> None:
        """Give the columns these names, in order."""
        self.cells = dict(zip(names, self.cells.values()))
        self.header = names
        self.source = self.source._replace(columns=names)
