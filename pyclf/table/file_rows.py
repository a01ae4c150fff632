"""What ties the rows of a table to the file that they were read from.

A table's cells are values. Their text is needed again when a model reads a column in another way,
and a column that was left out is needed to choose the folds. So each row carries its index in the
file, and it may be moved, sorted or deleted freely.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Optional, Protocol

from .reading import Reading, Source
from .values import Cell, Row


class FileRow(list[Cell]):
    """A row of cells that knows which file it came from, and which row of that file it is."""

    __slots__ = ("file_checksum", "file_index")

    file_checksum: int
    file_index: int


def file_row(cells: Iterable[Cell], file_checksum: int, file_index: int) -> FileRow:
    """These cells as a row that knows its file, and its index there."""
    row = FileRow(cells)
    row.file_checksum, row.file_index = file_checksum, file_index
    return row


def selected_cells(row: Row, indices: list[int]) -> Row:
    """A new row of the cells at these indices, which still knows its file if the old one did."""
    cells = [row[j] for j in indices]
    return file_row(cells, row.file_checksum, row.file_index) if isinstance(row, FileRow) else cells


class TwoReadings(NamedTuple):
    """The values of a whole column of a file, as its table has them and as a model reads them."""

    in_table: list[Cell]
    for_model: list[Cell]


class FileText(Protocol):
    """The cells of a whole file, as text."""

    @property
    def checksum(self) -> int:
        """A number that tells this file's cells from those of another."""

    def texts(self, name: str) -> list[str]:
        """The text of each cell of a column."""

    def read_again(
        self, readings: Mapping[str, Reading], training: Optional[Source]
    ) -> dict[str, TwoReadings]:
        """The values, read both ways, of each column that a model's `readings` read differently
        from the table. `training` is how the model's training file was read.
        """
