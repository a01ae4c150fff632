"""The check of every cell of X. Past it, a number is a finite float, or None if it is missing."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import starmap
from math import hypot
from typing import NoReturn, cast

from ..guards.errors import PyclfError, short_repr
from ..maths.matrix import Matrix, Vector
from ..table.frames import as_value
from ..table.values import LARGEST, Cell, Day, Row, as_builtin
from .columns import TrainingColumns

GIVE_COUNTERS = "If the rows are mappings from words to counts, make each a Counter."


def are_finite_numbers(rows: Matrix) -> bool:
    """Whether every cell is a finite number, and all together stay below `LARGEST`.

    `hypot` finds any text, None, NaN or inf at C speed.
    """
    try:
        return sum(starmap(hypot, rows)) < LARGEST
    except (TypeError, OverflowError):
        return False


def checked_rows(schema: TrainingColumns, rows: list[Row]) -> list[Row]:
    """The rows as tuples, with each cell as `checked_cell` gives it. A bad cell is refused."""
    numbers = cast(Matrix, rows)
    if schema.only_numbers and schema.reads.negatives and are_finite_numbers(numbers):
        return [tuple(map(float, row)) for row in numbers]
    columns = [checked_column(schema, cells, j) for j, cells in enumerate(zip(*rows))]
    return list(zip(*columns))


def checked_column(schema: TrainingColumns, cells: Row, j: int) -> Row:
    """The cells of column j, each as `checked_cell` gives it.

    For speed, a column of plain text or plain numbers is checked whole, and not cell by cell.
    """
    kind = schema.kinds[j]
    types = set(map(type, cells))
    if schema.reads.gaps:
        types.discard(type(None))
    if kind in ("category", "text") and types <= {str}:
        return cells
    if kind == "number" and types <= {int, float} and schema.reads.negatives:
        numbers = cast(Vector, cells)
        non_zero = list(filter(None, numbers))  # which also leaves out the missing values
        if are_finite_numbers([non_zero]):
            if int not in types:
                return cells
            return [None if number is None else float(number) for number in numbers]
    return [checked_cell(schema, cell, i, j) for i, cell in enumerate(cells)]


def checked_cell(schema: TrainingColumns, cell: object, i: int, j: int) -> Cell:
    """X[i][j] as a value of its column's kind: a float, a category, a text, word counts, or None.

    A cell that cannot be one is refused.
    """
    kind = schema.kinds[j]
    value = as_value(cell)
    if value is None or (schema.reads.nan and value != value):  # only NaN differs from itself
        if kind == "counts":
            return {}
        if not schema.reads.gaps:
            remedy = "Fill missing values (None or NaN) with SimpleImputer"
            if schema.named and not schema.source:
                remedy += f". {GIVE_COUNTERS.rstrip('.')}"
            refuse_cell(schema, i, j, "is missing", remedy)
        return None
    if kind == "counts":
        if not isinstance(value, Mapping):
            remedy = "Give a mapping from words to counts"
            refuse_cell(schema, i, j, f"is {short_repr(value)}", remedy)
        return {str(word): checked_count(schema, count, i, j) for word, count in value.items()}
    if kind == "number":
        return checked_number(schema, value, i, j)
    if isinstance(value, (int, float)):
        checked_number(schema, value, i, j)  # a category may be a number, but not NaN or inf
    if not isinstance(value, (str, int, float)):
        refuse_cell(schema, i, j, f"is {short_repr(value)}", "Give text, a number or None")
    if isinstance(value, Day):  # among categories, a date is a name
        return float(value) if schema.columns[j] in schema.marks else repr(value)
    return value


def checked_count(schema: TrainingColumns, value: object, i: int, j: int) -> float:
    """One of the word counts in X[i][j], as a float. It must be a number, 0 or more."""
    count = checked_number(schema, as_builtin(value), i, j)
    if count < 0:
        refuse_cell(schema, i, j, f"holds the negative count {count!r}", "Give counts of 0 or more")
    return count


def checked_number(schema: TrainingColumns, value: object, i: int, j: int) -> float:
    """The value in X[i][j] as a float. It must be a finite number that the estimator can read."""
    if not isinstance(value, (int, float)):
        remedy = "Convert it, or encode the column with OneHotEncoder or CountVectorizer"
        refuse_cell(schema, i, j, f"is {short_repr(value)}, where a number is needed", remedy)
    if not abs(value) < LARGEST:  # written so that NaN fails too
        remedy = f"Give a finite number below {LARGEST:g}, or None for a missing value"
        refuse_cell(schema, i, j, f"is {short_repr(value)}", remedy)
    if value < 0 and not schema.reads.negatives:
        refuse_cell(schema, i, j, f"is negative, {value!r}", "Give counts, and do not scale them")
    return float(value)


def refuse_cell(schema: TrainingColumns, i: int, j: int, fault: str, remedy: str) -> NoReturn:
    """Raise the error for X[i][j], which names its row and column, the fault and the remedy."""
    column = repr(schema.columns[j]) if schema.named else j + 1
    raise PyclfError(f"The value in row {i + 1}, column {column} (X[{i}][{j}]) {fault}. {remedy}.")
