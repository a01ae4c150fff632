"""Decide how each column of a training file is read, and what kind it is."""

import warnings
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Optional

from ..engines.preparation import non_missing
from ..guards.errors import PyclfError, PyclfWarning, comma_list, short_repr
from ..table.file_rows import file_row
from ..table.kinds import kind_of
from ..table.names import NameOrPosition, find_column, resolve_names
from ..table.reading import Reading
from ..table.table import Table
from ..table.target import is_na_as_code
from ..table.values import BLANKS, MARKERS, Cell, Row, strip_spaces
from .amounts import read_numbers
from .cells import FileCells, ParsedColumn, read_column
from .dates import read_date_columns
from .decimals import decimal_marks
from .grid import Grid
from .identifiers import names_a_subject, refined_kind
from .options import Options
from .spellings import usual_spellings

ROWS_MOVED_AT_ONCE = 500  # from the columns into the table


def typed_table(grid: Grid, options: Options, may_be_codes: Sequence[NameOrPosition] = ()) -> Table:
    """The table of a grid, with each column read as dates, or else as numbers, or else as text.

    A column that mixes numbers with other cells, as 207 and 207a, is refused, unless it
    `may_be_codes` or is named as a subject is. Then it is text.
    """
    names = grid.source.columns
    code_columns = {*resolve_names(may_be_codes, names), *subject_columns(grid)}
    told_kinds = {names[find_column(column, names)]: kind for column, kind in options.kinds.items()}

    columns = read_date_columns(grid, told_kinds, options)
    unread = [name for name in names if name not in columns]
    columns.update(read_number_columns(grid, unread, told_kinds, code_columns, options))
    unread = [name for name in names if name not in columns]
    markers = markers_in_use(grid, columns) if unread else []
    for name in unread:
        reading = options.apply_to(Reading("text"))
        columns[name] = read_text(grid, name, reading, markers, name not in told_kinds)

    readings = {name: columns[name].reading for name in names}
    grid.notes.extend(number_notes(readings, options.units))
    kinds = [
        column_kind(name, columns[name], told_kinds.get(name), is_first=j == 0)
        for j, name in enumerate(names)
    ]
    table = assemble_table(grid, options, readings, [columns[name].values for name in names], kinds)
    return replace(table, told_kinds=told_kinds)


def subject_columns(grid: Grid) -> list[str]:
    """The columns that are named as a subject is, and have no point or comma in any cell."""
    return [
        name
        for name, column in grid.cells.items()
        if names_a_subject(name) and "." not in column and "," not in column
    ]


def read_number_columns(
    grid: Grid,
    names: Sequence[str],
    told_kinds: Mapping[str, str],
    may_be_codes: Container[str],
    options: Options,
) -> dict[str, ParsedColumn]:
    """Those of these columns that hold numbers, by name, each with its reading and its values.

    One with stray words is refused, unless it `may_be_codes` and the user gave it no kind.
    """
    names = [name for name in names if told_kinds.get(name) in (None, "number")]
    marks: Mapping[str, Optional[str]]
    if options.decimal:
        marks = dict.fromkeys(names, options.decimal)
    else:
        marks = decimal_marks(grid, names, known_numbers=told_kinds)
    columns = {}
    for name in names:
        reading = options.apply_to(Reading("number", marks[name]))
        try:
            column = read_numbers(grid, name, reading, must_be_numbers=name in told_kinds)
        except PyclfError:
            if name in told_kinds or name not in may_be_codes:
                raise
            continue
        if column is not None:
            columns[name] = column
    return columns


def markers_in_use(grid: Grid, columns: Mapping[str, ParsedColumn]) -> list[str]:
    """The markers of a missing value, such as NA, that stand among these numbers or dates."""
    missing_cells: set[str] = set()
    for name, (_, values) in columns.items():
        # `all` is a quick first test, which most columns without a missing value pass.
        if not all(values) and 0 < values.count(None) < len(values):
            missing_cells.update(
                strip_spaces(cell)
                for cell, value in zip(grid.column(name), values)
                if value is None
            )
    return sorted(cell for cell in missing_cells if cell.lower() in MARKERS)


def read_text(
    grid: Grid, name: str, reading: Reading, markers: Iterable[str], merge_spellings: bool
) -> ParsedColumn:
    """A column read as text, and if it is a category, perhaps with its spellings merged.

    `markers` are missing values among this file's numbers, and so here too, unless they look like
    codes.
    """
    distinct = set(map(strip_spaces, set(grid.column(name))))
    missing = [
        marker
        for marker in markers
        if marker in distinct and not is_na_as_code(marker, distinct - {*BLANKS})
    ]
    if missing:
        grid.notes.append(
            f"{comma_list(missing)} stands among numbers, so it is a missing value in {name!r} too."
        )
    reading = reading._replace(gaps=[*reading.gaps, *missing])
    values = read_column(grid, name, reading)
    spellings = {}
    if merge_spellings and text_or_category(values) == "category":
        spellings = usual_spellings(non_missing(values))
    if spellings:
        rare, usual = next(iter(spellings.items()))
        grid.notes.append(
            f"In column {name!r}, {len(spellings)} spelling(s) joined a commoner one, as "
            f"{short_repr(rare)} did {short_repr(usual)} (--category keeps them apart)."
        )
        values = [spellings.get(cell, cell) if isinstance(cell, str) else cell for cell in values]
    return ParsedColumn(reading._replace(spellings=spellings), values)


def text_or_category(values: list[Cell]) -> str:
    """The kind of a column that was read as text: "text" or "category".

    It is never "number", since codes that look like numbers have been told from numbers already.
    """
    return "text" if kind_of(values) == "text" else "category"


def column_kind(name: str, column: ParsedColumn, told_kind: Optional[str], is_first: bool) -> str:
    """The kind of a column that has been read: the one that the user gave, unless it holds dates;
    or else the one that its values and its name show. Times are numbers.
    """
    if column.reading.kind == "date":
        return "date"
    if told_kind:
        return told_kind
    kind = text_or_category(column.values) if column.reading.kind == "text" else "number"
    return refined_kind(name, column.values, kind, is_first)


def number_notes(readings: Mapping[str, Reading], told_units: Sequence[str]) -> list[str]:
    """The notes on a file's decimal marks, its thousands marks, and the units that were guessed."""
    numbers = {name: reading for name, reading in readings.items() if reading.kind == "number"}
    comma_columns = [name for name, reading in numbers.items() if reading.decimal == ","]
    if not comma_columns:
        marks = "point"
    elif any(reading.decimal == "." for reading in numbers.values()):
        marks = f"comma in {comma_list(comma_columns)}, and elsewhere point"
    else:
        marks = "comma"
    notes = [f"Decimal mark: {marks} (--decimal)."]
    for name, reading in numbers.items():
        if reading.strict:
            thousands_mark = "a point" if reading.decimal == "," else "a comma"
            notes.append(f"In column {name!r}, {thousands_mark} parts thousands.")
        guessed_units = reading.units[len(told_units) :]
        if guessed_units:
            notes.append(f"Column {name!r} is read without its unit, {guessed_units[0]!r}.")
    return notes


def assemble_table(
    grid: Grid,
    options: Options,
    readings: dict[str, Reading],
    columns: list[list[Cell]],
    kinds: list[str],
) -> Table:
    """The table with these columns of values, whose rows know the grid that they came from.

    The readings are stored in the grid's source. To save memory, the columns are emptied.
    """
    grid.source = grid.source._replace(readings=readings)
    file = FileCells(grid, options)
    rows: list[Row] = []
    while columns[0]:  # from the end, so that the columns shrink as the rows grow
        last_rows_backwards = zip(*(column[: -ROWS_MOVED_AT_ONCE - 1 : -1] for column in columns))
        indices = reversed(range(len(columns[0])))
        rows += map(file_row, last_rows_backwards, repeat(file.checksum), indices)
        for column in columns:
            del column[-ROWS_MOVED_AT_ONCE:]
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
