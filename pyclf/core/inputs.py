"""From whatever was given as X (lists, mappings, arrays, frames) to rows, or to a `Table`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Protocol, Union, cast

from ..guards.errors import PyclfError, short_repr
from ..guards.limits import check_limit
from ..maths.matrix import Matrix
from ..table.file_rows import FileRow
from ..table.frames import (
    are_default_names,
    as_cells,
    declared_categories,
    field_names,
    frame_names,
    frame_rows,
    in_microseconds,
)
from ..table.names import made_up_names
from ..table.table import Table
from ..table.values import Cell, Counts, Row, as_builtin, as_list
from .arrays import is_array
from .checking import GIVE_COUNTERS, are_finite_numbers


class Array(Protocol):
    """Anything like an array of NumPy or a series."""

    def tolist(self) -> object: ...


class Frame(Protocol):
    """Anything like a frame of pandas or polars."""

    def to_numpy(self) -> object: ...


Data = Union[Iterable[object], Array, Frame]


class NamedRow(dict[str, Cell]):
    """A row that names its cells, and also has them in order, as a named tuple does."""


def given_column_names(X: object) -> list[str] | None:
    """The names that X gives its columns, or None if it gives none."""
    if isinstance(X, Table):
        return X.columns if X.named else None
    return frame_names(X) or None


def as_rows(X: Data) -> list[Row]:
    """The rows of X. A message, or a mapping of word counts, is a row of one cell."""
    if isinstance(X, Table):
        return X.rows
    if type(X) is list and set(map(type, X)) <= {list, tuple, FileRow}:
        return cast("list[Row]", X)
    rows_of_frame = frame_rows(X)
    if rows_of_frame is not None:
        return list(map(as_cells, rows_of_frame))
    items = as_list(in_microseconds(X), "X")
    rows = [
        item if type(item) in (list, tuple) else as_row(item, i) for i, item in enumerate(items)
    ]
    if is_array(X) and not are_finite_numbers(cast(Matrix, rows)):
        return list(map(as_cells, cast("list[Row]", rows)))  # which turns NaN into None
    return cast("list[Row]", rows)


def as_row(item: object, i: int) -> object:
    """The item X[i] as a list of cells. A single number is refused.

    A message, a missing value, a mapping and a row with named cells each become a row of one cell.
    """
    fields = field_names(item)
    if fields:
        cells = as_cells(cast(Row, item)[j] for j in range(len(fields)))
        return [NamedRow(zip(fields, cells))]
    value = as_builtin(in_microseconds(item))
    if hasattr(item, "tolist") and isinstance(value, list):  # an array or a series
        names = list(map(str, item.to_dict())) if hasattr(item, "to_dict") else []
        cells = as_cells(value)
        if are_default_names(names):
            return cells
        named_cells: dict[str, Cell] = dict(zip(names, cells))
        return [named_cells]
    if value is None or isinstance(value, (str, Mapping)) or value != value:  # the last is NaN
        return [value]
    if isinstance(value, Iterable) and not isinstance(value, (bytes, set)):
        return list(value)
    raise PyclfError(
        f"X must be a list of rows, but row {i + 1} (X[{i}]) is the single value "
        f"{short_repr(item)}. Write [[1, 2]] for one row, or [[1], [2]] for one column. "
        "Reshape your data with reshape(1, -1) or reshape(-1, 1) if it is an array."
    )


def as_table(X: Data, counts: bool = False) -> Table:
    """X as a table with at least one row and one column. With `counts`, plain mappings may be word
    counts: see `are_word_counts`.
    """
    table = X if isinstance(X, Table) else new_table(X, counts)
    if not table.rows or not table.columns:
        raise PyclfError("X is empty. Give at least one row, of at least one column.")
    if len(set(table.columns)) < len(table.columns):
        [(repeated, _)] = Counter(table.columns).most_common(1)
        raise PyclfError(f"Two columns of X are named {repeated!r}. Rename one of them.")
    return table


def new_table(X: Data, counts: bool) -> Table:
    """A table made from lists, mappings, messages, an array or a frame.

    Mappings get a column for each key, unless they are word counts. `counts` says that the model
    counts words.
    """
    names = given_column_names(X)
    items = X if is_array(X) else as_list(X, "X")
    rows = as_rows(items)
    if rows and all(is_mapping_row(row) for row in rows):
        records = [cast(Counts, row[0]) for row in rows]
        keys = list(dict.fromkeys(key for record in records for key in record))
        if keys and not are_word_counts(records, counts):
            check_limit("cells in a file", len(records) * len(keys), GIVE_COUNTERS)
            names = list(map(str, keys))
            rows = [list(map(record.get, keys)) for record in records]
    width = len(rows[0]) if rows else 0
    table = Table(names or made_up_names(width), rows, named=bool(names))
    if table.kinds:
        for j in declared_categories(X):
            table.kinds[j] = "category"
    is_one_unnamed_category = table.kinds == ["category"] and not names
    if is_one_unnamed_category and any(isinstance(item, str) for item in as_list(items, "X")):
        table.kinds = ["text"]  # a flat list of strings is a list of messages
    return table


def is_mapping_row(row: Row) -> bool:
    """Whether the row's only cell is a mapping, which is how `as_rows` gives a mapping in X."""
    return len(row) == 1 and isinstance(row[0], Mapping)


class WordCounts(dict[str, float]):
    """A mapping that is known to hold word counts, whatever the others beside it hold."""


def are_word_counts(mappings: list[Counts], model_counts_words: bool) -> bool:
    """Whether these mappings are the counts of words. Otherwise they are records.

    Their type may say so. Or the model may: one that counts words takes any mappings of numbers,
    except for measurements under the same keys, which a step before it may need as columns.
    """
    if any(isinstance(mapping, (Counter, WordCounts)) for mapping in mappings):
        return True
    if not model_counts_words or any(type(mapping) is NamedRow for mapping in mappings):
        return False
    types = {type(as_builtin(value)) for mapping in mappings for value in mapping.values()}
    same_keys = all(mapping.keys() == mappings[0].keys() for mapping in mappings)
    return types <= {int} or (types <= {int, float} and not same_keys)


def one_row(row: object) -> Data:
    """One row as an X. A table or frame of one row is an X already, and keeps its names."""
    if hasattr(row, "columns"):
        count = len(cast("list[object]", row))
        if count != 1:
            raise PyclfError(f"explain takes one row, but {short_repr(row)} has {count}.")
        return cast(Data, row)
    return [row]
