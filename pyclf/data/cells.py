"""Apply a reading to a whole column of a file."""

from __future__ import annotations

import re
from binascii import crc32
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from typing import NamedTuple, Optional, cast
from unicodedata import normalize

from ..guards.errors import PyclfError, short_repr
from ..table.file_rows import TwoReadings
from ..table.numerals import without_unit
from ..table.reading import Reading, Source, read_cell
from ..table.values import LARGEST, Cell, strip_spaces
from .decimals import AMOUNT, NAME_THE_MARK, check_marks_as_trained, is_numeral, unit_of
from .grid import Grid
from .options import ORDERS, Options

# For `str.translate`: it deletes all that a grid's column of plain numbers may hold.
DELETE_PLAIN = str.maketrans("", "", "0123456789.eE+-\0 ")
# A whole cell of a grid's column that is blank, or one of the usual markers of a missing value.
MISSING_CELL = re.compile(r"(?<![^\0]) ?(\?|NA|N/A|n/a|nan|NaN|null|NULL|)(?![^\0])")


class ParsedColumn(NamedTuple):
    """The values of a column, and the reading that made them from its text."""

    reading: Reading
    values: list[Cell]


def plain_numbers(column: str, decimal: Optional[str]) -> Optional[list[Optional[float]]]:
    """The numbers in a grid's column, with None for a missing one; or None if some cell is not so
    plain that `float` can judge it.

    It gives what `read_cell` would, far sooner. The numbers are all `int` or all `float`.
    """
    if decimal != ".":
        if "." in column or (decimal is None and "," in column):
            return None
        column = column.replace(",", ".")
    if column.translate(DELETE_PLAIN):  # something is left, which may be markers
        if not re.search(r"[0-9]", column[:1000]):  # it is text, so spare the work
            return None
        column = MISSING_CELL.sub("", column)
        if column.translate(DELETE_PLAIN):
            return None
    number_type = float if any(mark in column for mark in ".eE") else int
    cells = column.split("\0")
    try:
        numbers = list(map(number_type, filter(None, cells)))
        if not numbers or not hypot(*numbers) < LARGEST:  # `hypot` is a quick bound on them all
            return None
    except (ValueError, OverflowError):
        return None
    if len(numbers) == len(cells):
        return cast("list[Optional[float]]", numbers)
    remaining = iter(numbers)
    return [next(remaining) if cell else None for cell in cells]


def numbers_as_cells(
    reading: Reading, numbers: list[Optional[float]], of_one_type: bool = True
) -> list[Cell]:
    """The numbers with None for the reading's markers of a missing value, and all of one type:
    `int` if all are whole, and otherwise `float`. So 1 and 1.0 are one value.

    `of_one_type` promises that they do not mix the two types, which spares a pass.
    """
    markers = {*reading.gaps, *reading.codes}
    if markers:
        numbers = [None if number in markers else number for number in numbers]
    if all(number is None or number % 1 == 0 for number in numbers):
        return [None if number is None else int(number) for number in numbers]
    if of_one_type:
        return cast("list[Cell]", numbers)
    return [None if number is None else float(number) for number in numbers]


def read_column(grid: Grid, name: str, reading: Reading) -> list[Cell]:
    """The values of a column by this reading. A cell that it cannot read is refused."""
    # The quick way matches a marker only as a number.
    has_only_text_markers = reading.gaps and all(isinstance(marker, str) for marker in reading.gaps)
    if reading.kind == "number" and not has_only_text_markers:
        numbers = plain_numbers(grid.cells[name], reading.decimal)
        if numbers is not None:
            return numbers_as_cells(reading, numbers)
    cells = grid.column(name)
    value_of = {}  # so that each different cell is read once
    for cell in dict.fromkeys(cells):
        try:
            value_of[cell] = read_cell(reading, normalize("NFC", cell))
        except ValueError as error:
            text = strip_spaces(cell)
            message = f"{grid.cell_in_words(name, text)} {error}. {remedy_for_cell(reading, text)}"
            raise PyclfError(message) from None
    values = list(map(value_of.__getitem__, cells))  # quicker than a comprehension
    if reading.kind == "text":
        return values
    return numbers_as_cells(reading, values, of_one_type=False)


def remedy_for_cell(reading: Reading, cell: str) -> str:
    """The sentence that tells the user what to do about a cell that this reading cannot read."""
    if reading.kind == "date" and re.match("[0-9]{1,2}[-/.]", cell):
        flags = " or ".join(f"--dates {word}" for word in ORDERS if ORDERS[word] != reading.order)
        return f"Correct it, or if the dates are in another order, give {flags} (dates= in Python)."
    amount = AMOUNT.fullmatch(cell)
    if amount and is_numeral(without_unit(cell, reading.units)):
        return f"Correct it, or {NAME_THE_MARK}."
    unit = unit_of(amount) if amount else None
    if unit and not reading.units:
        return f"Correct it, or if {unit!r} is the unit that training had, give --unit {unit!r}."
    return f"Correct it, or if it means missing, give --missing {short_repr(cell)}."


def read_as_trained(
    grid: Grid, readings: Mapping[str, Reading], options: Options, training: Optional[Source]
) -> dict[str, list[Cell]]:
    """The values of some columns of a new file, by a model's readings and the user's options.

    The file is refused if its decimal mark is in doubt.
    """
    values = {
        name: read_column(grid, name, options.apply_to(reading))
        for name, reading in readings.items()
    }
    if options.decimal is None:
        check_marks_as_trained(grid, readings, (training or grid.source).separator)
    return values


@dataclass
class FileCells:
    """What a table keeps of its file, so that a column can be read again. It is a `FileText`."""

    grid: Grid
    options: Options
    # By the readings that were asked for, so that predicting row by row reads the file only once.
    cache: dict[str, dict[str, TwoReadings]] = field(default_factory=dict)

    @cached_property
    def checksum(self) -> int:
        """The CRC-32 of all the cells, which tells this file from another."""
        checksum = 0
        for column in self.grid.cells.values():
            checksum = crc32(column.encode(errors="surrogatepass"), checksum)
        return checksum

    def texts(self, name: str) -> list[str]:
        """The text of each cell of a column."""
        return self.grid.column(name)

    def read_again(
        self, readings: Mapping[str, Reading], training: Optional[Source]
    ) -> dict[str, TwoReadings]:
        """The values, read both ways, of each column that a model's `readings` read differently
        from the table. `training` is how the model's training file was read.
        """
        table_readings = self.grid.source.readings
        differing = {
            name: reading
            for name, reading in readings.items()
            if self.options.apply_to(reading) != table_readings[name]
        }
        key = repr(differing)
        if key not in self.cache:
            for_model = read_as_trained(self.grid, differing, self.options, training)
            self.cache[key] = {
                name: TwoReadings(read_column(self.grid, name, table_readings[name]), values)
                for name, values in for_model.items()
            }
        return self.cache[key]
