"""What pandas, polars and NumPy hold, as plain names and cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from ..guards.errors import PyclfError
from .values import Cell, Day, Row, as_builtin


def as_value(given: object) -> object:
    """Like `as_builtin`, with a date as its day number, a duration in days, and a band as its name."""
    if type(given) in (str, int, float, bool, type(None), Day):
        return given
    value = as_builtin(in_microseconds(given))
    if hasattr(value, "toordinal"):
        return day_of(value)
    if hasattr(value, "microsecond"):  # a time of day
        return seconds_of(value) / 86400
    if hasattr(value, "total_seconds"):
        return value.total_seconds() / 86400
    return str(value) if type(value).__name__ == "Interval" else value


def in_microseconds(array: Any) -> Any:
    """In any finer unit, NumPy would list its dates and durations as bare whole numbers."""
    unit = {"M": "datetime64[us]", "m": "timedelta64[us]"}
    kind = getattr(getattr(array, "dtype", None), "kind", "")
    return array.astype(unit[kind]) if kind in unit and not hasattr(array, "to_numpy") else array


def seconds_of(time: Any) -> float:
    return float(3600 * time.hour + 60 * time.minute + time.second + time.microsecond / 1e6)


def day_of(date: Any) -> Day:
    """With a time zone, the time is that of UTC, as it is for a date in a file."""
    seconds = 0.0
    if hasattr(date, "hour"):
        seconds = seconds_of(date)
        seconds -= date.utcoffset().total_seconds() if date.utcoffset() else 0
    return Day(date.toordinal() - 719163 + seconds / 86400)


def as_cells(row: Iterable[object]) -> Row:
    """Arrays and frames have no None, and write NaN for a missing value."""
    return cast("list[Cell]", [value if value == value else None for value in map(as_value, row)])


def field_names(X: Any) -> list[str]:
    """Those of a record array or one of its records, a named tuple, or a row of a database."""
    is_row = hasattr(X, "keys") and not isinstance(X, Mapping) and not hasattr(X, "tolist")
    names: Any = getattr(getattr(X, "dtype", None), "names", None) or getattr(X, "_fields", ())
    return list(map(str, X.keys() if is_row else names))


def frame_names(X: Any) -> list[str]:
    """The names of the columns, if X has any."""
    if hasattr(X, "dtype"):
        return field_names(X)
    names: Any = getattr(X, "column_names", None) or getattr(X, "columns", ())
    if not isinstance(names, Iterable) or any(
        hasattr(name, "__len__") and not isinstance(name, (str, tuple)) for name in names
    ):
        raise PyclfError(
            f"X is a {type(X).__name__}, whose columns pyclf cannot read. Give a list of rows or "
            "of dicts, an array, or a frame of pandas or polars."
        )
    return list(map(str, names))


def frame_rows(X: Any) -> Iterable[Iterable[object]] | None:
    """The rows of a frame, with each column in its own type. None if X is no frame."""
    if hasattr(X, "itertuples"):
        return cast("Iterable[Row]", X.itertuples(index=False, name=None))
    if hasattr(X, "to_pylist") and hasattr(X, "column_names"):  # Arrow
        return zip(*(column.to_pylist() for column in X.columns))
    if hasattr(X, "dtype") and (names := field_names(X)):
        return zip(*(in_microseconds(X[name]).tolist() for name in names))
    return X.iter_rows() if hasattr(X, "iter_rows") else None


def declared_categories(X: Any) -> list[int]:
    """The places of the columns that a frame calls categories, though they may hold numbers."""
    types = getattr(X, "dtypes", getattr(getattr(X, "schema", None), "types", ()))
    named = ("category", "Categorical", "Enum", "dictionary")  # by pandas, polars and Arrow
    return [
        j
        for j, own in enumerate(types if hasattr(X, "columns") else ())
        if str(own).startswith(named)
    ]


def only_numbered(names: Sequence[str]) -> bool:
    """Are these the 0, 1, 2, ... that pandas gives to columns without names?"""
    return list(names) == list(map(str, range(len(names))))
