"""Apply a reading to a whole column of a file."""

from __future__ import annotations

import re
from binascii import crc32
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from typing import Optional, cast
from unicodedata import normalize

from ..guards.errors import PyclfError, short_repr
from ..table.file_rows import TwoReadings
from ..table.numerals import without_unit
from ..table.reading import Reading, Source, read_cell
from ..table.values import LARGEST, Cell, trimmed
from .decimals import DRESSED, NAME_THE_MARK, check_as_trained, is_numeral
from .grid import Grid
from .options import ORDERS, Options

WITHOUT_PLAIN = str.maketrans("", "", "0123456789.eE+-\0 ")
USUAL_MARKER = re.compile(r"(?<![^\0]) ?(\?|NA|N/A|n/a|nan|NaN|null|NULL|)(?![^\0])")


def plain_numbers(column: str, decimal: Optional[str]) -> Optional[list[Optional[float]]]:
    """What `read_cell` gives, far sooner, if `float` is a fair judge of every cell; or
    else None.
    """
    if decimal != ".":
        if "." in column or (decimal is None and "," in column):
            return None
        column = column.replace(",", ".")
    if column.translate(WITHOUT_PLAIN):
        column = USUAL_MARKER.sub("", column) if re.search(r"[0-9]", column[:1000]) else "?"
        if column.translate(WITHOUT_PLAIN):
            return None
    kind = float if any(mark in column for mark in ".eE") else int
    cells = column.split("\0")
    try:
        numbers = list(map(kind, filter(None, cells)))
        if not numbers or not hypot(*numbers) < LARGEST:
            return None
    except (ValueError, OverflowError):
        return None
    if len(numbers) == len(cells):
        return cast("list[Optional[float]]", numbers)
    rest = iter(numbers)
    return [next(rest) if cell else None for cell in cells]


def finished(reading: Reading, numbers: list[Optional[float]], floats: bool = True) -> list[Cell]:
    """Without the codes for a missing value, and as whole numbers if all are, so 1 and 1.0 are one.

    `floats` says that there are no `int`s among them unless all are.
    """
    codes = {*reading.gaps, *reading.codes}
    if codes:
        numbers = [None if n in codes else n for n in numbers]
    if all(n is None or n % 1 == 0 for n in numbers):
        return [None if n is None else int(n) for n in numbers]
    return (
        cast("list[Cell]", numbers) if floats else [n if n is None else float(n) for n in numbers]
    )


def read_column(grid: Grid, name: str, reading: Reading) -> list[Cell]:
    by_text = reading.gaps and all(isinstance(gap, str) for gap in reading.gaps)
    if reading.kind == "number" and not by_text:
        numbers = plain_numbers(grid.cells[name], reading.decimal)
        if numbers is not None:
            return finished(reading, numbers)
    cells = grid.column(name)
    values = {}
    for cell in dict.fromkeys(cells):
        try:
            values[cell] = read_cell(reading, normalize("NFC", cell))
        except ValueError as error:
            raise PyclfError(
                f"{grid.place(name, trimmed(cell))} {error}. {remedy(reading, cell)}"
            ) from None
    found = list(map(values.__getitem__, cells))
    return found if reading.kind == "text" else finished(reading, found, floats=False)


def remedy(reading: Reading, cell: str) -> str:
    match = DRESSED.fullmatch(trimmed(cell))
    if reading.kind == "date" and re.match("[0-9]{1,2}[-/.]", trimmed(cell)):
        others = " or ".join(
            f"--dates {n}" for n, order in ORDERS.items() if order != reading.order
        )
        return (
            f"Correct it, or if the dates are in another order, give {others} (dates= in Python)."
        )
    if match and is_numeral(without_unit(trimmed(cell), reading.units)):
        return f"Correct it, or {NAME_THE_MARK}."
    if match and (unit := match["before"] or match["after"]) and not reading.units:
        return f"Correct it, or if {unit!r} is the unit that training had, give --unit {unit!r}."
    return f"Correct it, or if it means missing, give --missing {short_repr(trimmed(cell))}."


def read_as_trained(
    grid: Grid, readings: Mapping[str, Reading], options: Options, training: Optional[Source]
) -> dict[str, list[Cell]]:
    """Some columns of a new file, by the readings of a model and the user's options."""
    values = {name: read_column(grid, name, options.applied(own)) for name, own in readings.items()}
    if options.decimal is None:
        check_as_trained(grid, readings, (training or grid.source).separator)
    return values


@dataclass
class FileCells:
    """What a table keeps of its file. `FileText` describes the methods."""

    grid: Grid
    options: Options
    # By the readings that were asked for, so that predicting row by row reads the file only once.
    cache: dict[str, dict[str, TwoReadings]] = field(default_factory=dict)

    @cached_property
    def checksum(self) -> int:
        checksum = 0
        for column in self.grid.cells.values():
            checksum = crc32(column.encode(errors="surrogatepass"), checksum)
        return checksum

    def texts(self, name: str) -> list[str]:
        return self.grid.column(name)

    def read_again(
        self, readings: Mapping[str, Reading], training: Optional[Source]
    ) -> dict[str, TwoReadings]:
        in_table = self.grid.source.readings
        different = {
            name: reading
            for name, reading in readings.items()
            if self.options.applied(reading) != in_table[name]
        }
        key = repr(different)
        if key not in self.cache:
            for_model = read_as_trained(self.grid, different, self.options, training)
            self.cache[key] = {
                name: TwoReadings(read_column(self.grid, name, in_table[name]), values)
                for name, values in for_model.items()
            }
        return self.cache[key]
