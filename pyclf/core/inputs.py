"""Whatever is given as X, turned into rows: lists, tables, arrays, frames, texts or mappings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, Union, cast

from .errors import PyclfError, brief
from .labels import as_list
from .table import Table
from .values import Row, plain


class Array(Protocol):
    def tolist(self) -> object: ...


class Frame(Protocol):
    def to_numpy(self) -> object: ...


Data = Union[Iterable[object], Array, Frame]


def column_names(X: object) -> list[str] | None:
    """The names that X gives its columns, if it gives any."""
    if isinstance(X, Table):
        return X.columns if X.named else None
    if not hasattr(X, "columns"):
        return None
    names = list(X.columns)
    return names if all(isinstance(name, str) for name in names) else None


def as_rows(X: Data) -> list[Row]:
    """The rows of X. A message, or a mapping of word counts, is a row of one cell."""
    if isinstance(X, Table):
        return X.rows
    items = as_list(X, "X")
    rows = [
        item if type(item) in (list, tuple) else as_row(item, i) for i, item in enumerate(items)
    ]
    if items is not X and (hasattr(X, "tolist") or hasattr(X, "to_numpy")):
        return [without_nan(row) for row in cast("list[Row]", rows)]
    return cast("list[Row]", rows)


def as_row(item: object, i: int) -> object:
    value = plain(item)
    if hasattr(item, "tolist") and isinstance(value, list):
        return without_nan(value)
    if value is None or isinstance(value, (str, Mapping)) or value != value:
        return [value]
    if isinstance(value, Iterable) and not isinstance(value, (bytes, set)):
        return list(value)
    raise PyclfError(
        f"X must be a list of rows, but row {i + 1} (X[{i}]) is the single value {brief(item)}. "
        "Write [[1, 2]] for one row, or [[1], [2]] for one column."
    )


def without_nan(row: Row) -> Row:
    """Arrays and frames have no None, and write NaN for a missing value."""
    return cast(Row, [value if value == value else None for value in map(plain, row)])


def as_table(X: Data) -> Table:
    """X as a table with at least one row and one column."""
    if not isinstance(X, Table):
        names = column_names(X)
        items = X if hasattr(X, "tolist") or hasattr(X, "to_numpy") else as_list(X, "X")
        rows = as_rows(items)
        width = len(rows[0]) if rows else 0
        X = Table(names or made_up_names(width), rows, named=names is not None)
        if X.kinds == ["category"] and any(isinstance(item, str) for item in as_list(items, "X")):
            X.kinds = ["text"]
    if not X.rows or not X.columns:
        raise PyclfError("X is empty. Give at least one row, of at least one column.")
    if len(set(X.columns)) < len(X.columns):
        twice = next(name for name in X.columns if X.columns.count(name) > 1)
        raise PyclfError(f"Two columns of X are named {twice!r}. Rename one of them.")
    return X


def made_up_names(width: int) -> list[str]:
    return [f"column{j + 1}" for j in range(width)]
