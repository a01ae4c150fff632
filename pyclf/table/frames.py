"""What pandas, polars and NumPy hold, as plain names and cells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from ..guards.errors import PyclfError
from .values import ORDINAL_OF_1970, SECONDS_A_DAY, Cell, Day, Row, as_builtin

CATEGORY_TYPES = ("category", "Categorical", "Enum", "dictionary")  # in pandas, polars and Arrow


def as_value(given: object) -> object:
    """The built-in value that an item of an array or a frame stands for.

    A date becomes its day number, a time or a duration a number of days, and an interval its text.
    """
    if type(given) in (str, int, float, bool, type(None), Day):
        return given
    value = as_builtin(in_microseconds(given))
    if hasattr(value, "toordinal"):  # a date
        return as_day(value)
    if hasattr(value, "microsecond"):  # a time of day
        return seconds_since_midnight(value) / SECONDS_A_DAY
    if hasattr(value, "total_seconds"):  # a duration
        return value.total_seconds() / SECONDS_A_DAY
    return str(value) if type(value).__name__ == "Interval" else value


def in_microseconds(array: Any) -> Any:
    """NumPy's dates or durations with the microsecond as their unit, and anything else unchanged.

    In any finer unit, NumPy would list them as bare whole numbers.
    """
    new_types = {"M": "datetime64[us]", "m": "timedelta64[us]"}  # by NumPy's letter for the kind
    kind = getattr(getattr(array, "dtype", None), "kind", "")
    if kind in new_types and not hasattr(array, "to_numpy"):
        return array.astype(new_types[kind])
    return array


def seconds_since_midnight(time: Any) -> float:
    return float(3600 * time.hour + 60 * time.minute + time.second + time.microsecond / 1e6)


def as_day(date: Any) -> Day:
    """The day number of a `date` or a `datetime`.

    With a time zone, the time is that of UTC, as it is for a date in a file.
    """
    seconds = 0.0
    if hasattr(date, "hour"):
        seconds = seconds_since_midnight(date)
        if date.utcoffset():
            seconds -= date.utcoffset().total_seconds()
    return Day(date.toordinal() - ORDINAL_OF_1970 + seconds / SECONDS_A_DAY)


def as_cells(row: Iterable[object]) -> Row:
    """A row of an array or a frame as cells, with None for NaN, which is their missing value."""
    return cast("list[Cell]", [value if value == value else None for value in map(as_value, row)])


def field_names(X: Any) -> list[str]:
    """The names of the fields of a record array or one of its records, of a named tuple, or of a
    row of a database. Anything else has none.
    """
    is_database_row = hasattr(X, "keys") and not isinstance(X, Mapping) and not hasattr(X, "tolist")
    names: Any = getattr(getattr(X, "dtype", None), "names", None) or getattr(X, "_fields", ())
    return list(map(str, X.keys() if is_database_row else names))


def frame_names(X: Any) -> list[str]:
    """The names of the columns, if X has any.

    X is refused if its `columns` are something other than names, such as the data themselves.
    """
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
    """The rows of a frame, in which each column keeps its type. None if X is no frame."""
    if hasattr(X, "itertuples"):  # pandas
        return cast("Iterable[Row]", X.itertuples(index=False, name=None))
    if hasattr(X, "to_pylist") and hasattr(X, "column_names"):  # Arrow
        return zip(*(column.to_pylist() for column in X.columns))
    if hasattr(X, "dtype") and (names := field_names(X)):  # a record array
        return zip(*(in_microseconds(X[name]).tolist() for name in names))
    return X.iter_rows() if hasattr(X, "iter_rows") else None  # polars


def declared_categories(X: Any) -> list[int]:
    """The indices of the columns that a frame calls categories, though they may hold numbers."""
    arrow_types = getattr(getattr(X, "schema", None), "types", ())
    dtypes = getattr(X, "dtypes", arrow_types)
    if not hasattr(X, "columns"):
        return []
    return [j for j, dtype in enumerate(dtypes) if str(dtype).startswith(CATEGORY_TYPES)]


def are_default_names(names: Sequence[str]) -> bool:
    """Whether these are the 0, 1, 2, ... that pandas gives to columns without names."""
    return list(names) == list(map(str, range(len(names))))
