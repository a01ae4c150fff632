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


def all_ordinary(rows: Matrix) -> bool:
    """Is nothing wrong with these numbers? `hypot` finds any text, None, NaN or inf at C speed."""
    try:
        return sum(starmap(hypot, rows)) < LARGEST
    except (TypeError, OverflowError):
        return False


def checked_rows(schema: TrainingColumns, rows: list[Row]) -> list[Row]:
    numbers = cast(Matrix, rows)
    if schema.only_numbers and schema.reads.negatives and all_ordinary(numbers):
        return [tuple(map(float, row)) for row in numbers]
    return list(zip(*[checked_column(schema, cells, j) for j, cells in enumerate(zip(*rows))]))


def checked_column(schema: TrainingColumns, cells: Row, j: int) -> Row:
    """A column of the usual types is taken whole. Any other is looked at cell by cell."""
    types, kind = set(map(type, cells)), schema.kinds[j]
    missing = schema.reads.gaps and type(None) in types
    types -= {type(None)} if missing else set()
    if kind in ("category", "text") and types <= {str}:
        return cells
    if kind == "number" and types <= {int, float} and schema.reads.negatives:
        numbers = cast(Vector, cells)
        if all_ordinary([list(filter(None, numbers))]):
            return [None if x is None else float(x) for x in numbers] if int in types else cells
    return [as_cell(schema, value, i, j) for i, value in enumerate(cells)]


def as_cell(schema: TrainingColumns, given: object, i: int, j: int) -> Cell:
    kind = schema.kinds[j]
    value = as_value(given)
    if value is None or (schema.reads.nan and value != value):
        if kind == "counts":
            return {}
        if not schema.reads.gaps:
            remedy = "Fill missing values (None or NaN) with SimpleImputer"
            if schema.named and not schema.source:
                remedy += f". {GIVE_COUNTERS.rstrip('.')}"
            refuse(schema, i, j, "is missing", remedy)
        return None
    if kind == "counts":
        if not isinstance(value, Mapping):
            refuse(schema, i, j, f"is {short_repr(value)}", "Give a mapping from words to counts")
        return {str(word): as_count(schema, n, i, j) for word, n in value.items()}
    if kind == "number":
        return as_number(schema, value, i, j)
    if isinstance(value, (int, float)):
        as_number(schema, value, i, j)
    if not isinstance(value, (str, int, float)):
        refuse(schema, i, j, f"is {short_repr(value)}", "Give text, a number or None")
    if isinstance(value, Day):  # among categories, a date is a name
        return float(value) if schema.columns[j] in schema.marks else repr(value)
    return value


def as_count(schema: TrainingColumns, value: object, i: int, j: int) -> float:
    count = as_number(schema, as_builtin(value), i, j)
    if count < 0:
        refuse(schema, i, j, f"holds the negative count {count!r}", "Give counts of 0 or more")
    return count


def as_number(schema: TrainingColumns, value: object, i: int, j: int) -> float:
    if not isinstance(value, (int, float)):
        remedy = "Convert it, or encode the column with OneHotEncoder or CountVectorizer"
        refuse(schema, i, j, f"is {short_repr(value)}, where a number is needed", remedy)
    if not abs(value) < LARGEST:
        remedy = f"Give a finite number below {LARGEST:g}, or None for a missing value"
        refuse(schema, i, j, f"is {short_repr(value)}", remedy)
    if value < 0 and not schema.reads.negatives:
        refuse(schema, i, j, f"is negative, {value!r}", "Give counts, and do not scale them")
    return float(value)


def refuse(schema: TrainingColumns, i: int, j: int, fault: str, remedy: str) -> NoReturn:
    column = repr(schema.columns[j]) if schema.named else j + 1
    raise PyclfError(f"The value in row {i + 1}, column {column} (X[{i}][{j}]) {fault}. {remedy}.")
