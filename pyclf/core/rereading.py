"""New rows, read the way that the model's training file was."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from ..guards.errors import PyclfError, comma_list
from ..table.file_rows import TwoReadings
from ..table.frames import in_microseconds
from ..table.reading import Reading, Source, read_cell_of_column
from ..table.table import Table
from ..table.values import Cell, Day, Row, as_builtin
from .columns import TrainingColumns

READ_LIKE_TRAINING = "To read a file as training did, use read_csv(path, like=model)."


def names_by_position(schema: TrainingColumns, width: int) -> list[str]:
    """The names of the columns of a file that has no header and is `width` columns wide.

    It must be laid out like the training file, with or without the target, or hold just the
    features. If the training file had a header, only a lone column may go without one.
    """
    source = schema.source
    if source and source.header and not width == len(schema.columns) == 1:
        raise PyclfError(
            "The file has no header, and columns are matched by name. "
            f"Add a first line that names them: the model needs {comma_list(schema.columns)}."
        )
    all_names = source.columns if source else schema.columns
    without_target = [name for name in all_names if name != schema.target]
    for names in (all_names, without_target, schema.columns):
        if len(names) == width:
            return names
    raise PyclfError(
        f"The file has {width} columns, and the model was trained on {len(all_names)} with no "
        "header. Give the same columns in the same order; the target may be left out."
    )


def as_plain_cell(cell: Cell, reading: Reading) -> Cell:
    """A cell as a built-in value. A frame's date is a day number, but among categories a name."""
    if type(cell) is Day and reading.kind == "text":
        return repr(cell)
    return cast(Cell, as_builtin(in_microseconds(cell)))


def read_value(name: str, reading: Reading, cell: Cell, i: int) -> Cell:
    """The value, by this reading, of a cell that was given in Python and has no text in a file.

    An error names the column `name` and the row i.
    """
    try:
        return cast(Cell, read_cell_of_column(name, reading, as_plain_cell(cell, reading)))
    except ValueError as error:
        raise PyclfError(f"Row {i + 1} (X[{i}]): {error}") from None


def read_values(name: str, reading: Reading, cells: Row) -> Row:
    """The values, by this reading, of a column of cells that were given in Python."""
    only_numbers = reading.kind == "number" and {*map(type, cells)} <= {int, float, type(None)}
    has_missing_markers = reading.gaps or reading.codes
    if only_numbers and not has_missing_markers:
        return cells
    return [read_value(name, reading, cell, i) for i, cell in enumerate(cells)]


def read_from_file(name: str, reading: Reading, cells: Row, column: TwoReadings, X: Table) -> Row:
    """The values of a column of a file's table, by the model's reading instead of the table's.

    A cell that has been changed since the file was read keeps its new value.
    """
    values = []
    for i, (cell, file_index) in enumerate(zip(cells, X.file_indices())):
        if file_index is None:  # the row is not from the file
            values.append(read_value(name, reading, cell, i))
        elif cell == column.in_table[file_index]:
            values.append(column.for_model[file_index])
        else:
            values.append(cell)
    return values


def check_positions(schema: TrainingColumns, source: Source, names: list[str]) -> None:
    """Refuse a file with no header whose columns are not where training had them."""
    if schema.source and not source.header and not schema.source.header:
        by_position = dict(zip(source.columns, names_by_position(schema, len(source.columns))))
        if any(by_position.get(name, name) != name for name in names):
            raise PyclfError(
                f"The table's columns do not stand where they did in training. {READ_LIKE_TRAINING}"
            )


def readings_to_apply(
    schema: TrainingColumns, names: list[str], file_readings: dict[str, Reading]
) -> dict[str, Reading]:
    """The model's reading of each column that must be read again, by its name in the new data.

    `file_readings` says how the new data's columns have been read, if they came from a file.
    """
    readings = {}
    for name, reading in zip(names, schema.readings):
        # A model that was not fitted on a file knows only that its text columns are text.
        is_certain = schema.source or (name in file_readings and reading.kind == "text")
        if is_certain and reading != file_readings.get(name):
            readings[name] = reading
    return readings


def reread(schema: TrainingColumns, X: object, names: list[str], rows: list[Row]) -> list[Row]:
    """The rows of X, with each column read as the model's training file was.

    Where the cells came from a file, its text is read again, since the guesses that were made about
    that file depend on its other rows.
    """
    file_readings: dict[str, Reading] = {}
    if isinstance(X, Table) and X.file and X.source:
        check_positions(schema, X.source, names)
        file_readings = X.source.readings
    elif not schema.source:
        return rows
    readings = readings_to_apply(schema, names, file_readings)
    if not readings:
        return rows
    columns: dict[str, Row] = dict(zip(names, zip(*rows)))
    for name, reading in readings.items():
        if name not in file_readings:
            columns[name] = read_values(name, reading, columns[name])
    if isinstance(X, Table) and X.file:
        from_file = {name: reading for name, reading in readings.items() if name in file_readings}
        for name, column in X.file.read_again(from_file, schema.source).items():
            columns[name] = read_from_file(name, readings[name], columns[name], column, X)
    return list(zip(*columns.values()))


def read_as_in_training(schema: TrainingColumns, X: Table) -> Table:
    """A copy of a file's table, with the model's columns read as they were in training.

    The copy is cut off from the file, so its cells can be moved from row to row.
    """
    if not X.file:
        return X
    indices = schema.column_indices(X.columns) if schema.named else list(range(len(schema.columns)))
    features = X.select([X.columns[j] for j in indices])
    rows = [list(row) for row in X.rows]
    for row, cells in zip(rows, reread(schema, X, features.columns, features.rows)):
        for j, cell in zip(indices, cells):
            row[j] = cell
    return replace(X, rows=list(rows), file=None)
