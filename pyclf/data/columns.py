"""Decide how each column of a training file is read, and what kind it is."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat

from ..engines.preparation import non_missing
from ..guards.errors import PyclfError, PyclfWarning, comma_list, short_repr
from ..table.file_rows import file_row
from ..table.kinds import kind_of
from ..table.names import NameOrPosition, find_column, resolve_names
from ..table.reading import Reading
from ..table.table import Table
from ..table.target import is_na_as_code
from ..table.values import BLANKS, MARKERS, Cell, Row, trimmed
from .amounts import read_numbers
from .cells import FileCells, read_column
from .dates import date_columns
from .decimals import decimal_marks
from .grid import Grid
from .identifiers import column_kind, names_a_subject
from .options import Options
from .spellings import spellings

CHUNK = 500  # rows


def kind_of_text(values: list[Cell]) -> str:
    """Codes that look like numbers have been told from numbers already."""
    return "text" if kind_of(values) == "text" else "category"


def as_text(
    grid: Grid, name: str, reading: Reading, markers: Iterable[str], merge: bool
) -> tuple[Reading, list[Cell]]:
    """`markers` are missing values among this file's numbers, and so here too, unless they look
    like codes.
    """
    different = set(map(trimmed, set(grid.column(name))))
    missing = [
        marker
        for marker in markers
        if marker in different and not is_na_as_code(marker, different - {*BLANKS})
    ]
    if missing:
        grid.notes.append(
            f"{comma_list(missing)} stands among numbers, so it is a missing value in {name!r} too."
        )
    reading = reading._replace(gaps=[*reading.gaps, *missing])
    values = read_column(grid, name, reading)
    changes = spellings(non_missing(values)) if merge and kind_of_text(values) == "category" else {}
    if changes:
        rare, usual = next(iter(changes.items()))
        grid.notes.append(
            f"In column {name!r}, {len(changes)} spelling(s) joined a commoner one, as "
            f"{short_repr(rare)} did {short_repr(usual)} (--category keeps them apart)."
        )
        values = [changes.get(cell, cell) if isinstance(cell, str) else cell for cell in values]
    return reading._replace(spellings=changes), values


def markers_among(grid: Grid, columns: Mapping[str, tuple[Reading, list[Cell]]]) -> list[str]:
    found: set[str] = set()
    for name, (_, values) in columns.items():
        if not all(values) and 0 < values.count(None) < len(values):
            found.update(
                trimmed(cell) for cell, value in zip(grid.column(name), values) if value is None
            )
    return sorted(cell for cell in found if cell.lower() in MARKERS)


def number_notes(readings: Mapping[str, Reading], given: Sequence[str]) -> Iterator[str]:
    numbers = {name: own for name, own in readings.items() if own.kind == "number"}
    commas = [name for name, own in numbers.items() if own.decimal == ","]
    mixed = commas and any(own.decimal == "." for own in numbers.values())
    marks = (
        f"comma in {comma_list(commas)}, and elsewhere point"
        if mixed
        else "comma"
        if commas
        else "point"
    )
    yield f"Decimal mark: {marks} (--decimal)."
    for name, own in numbers.items():
        if own.strict:
            yield (
                f"In column {name!r}, {'a point' if name in commas else 'a comma'} parts thousands."
            )
        if own.units[len(given) :]:
            yield f"Column {name!r} is read without its unit, {own.units[len(given)]!r}."


def typed_table(grid: Grid, options: Options, may_be_codes: Sequence[NameOrPosition] = ()) -> Table:
    """The table of a grid. A column that mixes numbers with other cells, as 207 and 207a, is
    refused, unless it `may_be_codes` or is named as a subject is. Then it is text.
    """
    names = grid.source.columns
    whole = [name for name in names if "." not in grid.cells[name] and "," not in grid.cells[name]]
    codes = {*resolve_names(may_be_codes, names), *filter(names_a_subject, whole)}
    asked = {names[find_column(column, names)]: kind for column, kind in options.kinds.items()}
    found = date_columns(grid, asked, options)
    others = [name for name in names if name not in found and asked.get(name, "number") == "number"]
    marks = (
        dict.fromkeys(others, options.decimal)
        if options.decimal
        else decimal_marks(grid, others, asked)
    )
    for name in others:
        reading = options.applied(Reading("number", marks[name]))
        try:
            if numbers := read_numbers(grid, name, reading, name in asked):
                found[name] = numbers
        except PyclfError:
            if name in asked or name not in codes:
                raise
    texts = [name for name in names if name not in found]
    markers = markers_among(grid, found) if texts else []
    for name in texts:
        found[name] = as_text(
            grid, name, options.applied(Reading("text")), markers, name not in asked
        )

    readings = {name: found[name][0] for name in names}
    columns = [found[name][1] for name in names]
    grid.notes.extend(number_notes(readings, options.units))
    kinds = []
    for j, (name, values) in enumerate(zip(names, columns)):
        own = "number" if readings[name].kind == "time" else readings[name].kind
        kinds.append(
            (own != "date" and asked.get(name))
            or column_kind(name, values, kind_of_text(values) if own == "text" else own, j == 0)
        )
    return replace(table_of(grid, options, readings, columns, kinds), told=asked)


def table_of(
    grid: Grid,
    options: Options,
    readings: dict[str, Reading],
    columns: list[list[Cell]],
    kinds: list[str],
) -> Table:
    """The columns are used up."""
    grid.source = grid.source._replace(readings=readings)
    file = FileCells(grid, options)
    rows: list[Row] = []
    while columns[0]:  # from the end, so that the columns shrink as the rows grow
        backwards = zip(*(column[: -CHUNK - 1 : -1] for column in columns))
        indices = range(len(columns[0]) - 1, -1, -1)
        rows += map(file_row, backwards, repeat(file.checksum), indices)
        for column in columns:
            del column[-CHUNK:]
    rows.reverse()
    return Table(
        list(grid.source.columns), rows, kinds, source=grid.source, notes=grid.notes, file=file
    )


def typed_left_out_column(file: FileCells, name: str) -> tuple[list[Cell], str]:
    """The values and the kind that a column of a file has as a feature, though it was left out.

    A dropped column was read as mere text, so that nothing in it could stop the reader or sway
    another column. Here it is read in full, beside the dates that may settle its order.
    """
    source = file.grid.source
    names = [
        other
        for other in source.columns
        if other == name or (other in source.readings and source.readings[other].kind == "date")
    ]
    cells = {other: file.grid.cells[other] for other in names}
    grid = replace(file.grid, source=source._replace(columns=names), cells=cells, notes=[])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PyclfWarning)
        try:
            table = typed_table(grid, replace(file.options, kinds={}), may_be_codes=[name])
        except PyclfError:  # as for a decimal mark in doubt
            table = typed_table(grid, replace(file.options, kinds={name: "id"}))
    return table.column(name), table.kinds[names.index(name)]
