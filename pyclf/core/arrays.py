"""Give back what came in: arrays for arrays and frames, and lists for lists and tables.

`predicted == 1` compares an array entry by entry, but is simply False for a list. Inside pyclf all
is lists, and this is the one place where they become arrays. NumPy is never imported: whoever
holds an array has loaded it already.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, Optional, TypeVar, cast

from ..guards.errors import PyclfError
from ..guards.keywords import Function, checks_keywords
from ..table.table import Table
from ..table.values import as_builtin, as_list

T = TypeVar("T")


def is_array(value: object) -> bool:
    """Is this an array, a sparse matrix, a series or a frame?"""
    return type(value) is not list and bool(getattr(value, "shape", ()))


def as_array(value: T, like: Any = None) -> T:
    """A list as an array, and a tuple of lists as a tuple of arrays."""
    if "numpy" not in sys.modules and hasattr(like, "to_numpy"):
        with suppress(ImportError):
            like.head(0).to_numpy()  # polars loads NumPy only when it needs it
    numpy = sys.modules.get("numpy")
    if isinstance(value, tuple):
        return cast(T, tuple(as_array(own) for own in value))
    if numpy is None or not isinstance(value, (list, Table)):
        return value
    items: list[Any] = list(value)
    if not items or not isinstance(items[0], (list, tuple)):
        return cast(T, numpy.array(items))
    cells = numpy.array(items, dtype=object)  # or a number beside a text would become a text
    types = set(map(type, cells.flat))
    if types <= {int, float, type(None)}:
        cells = cells.astype(int if types == {int} else float)  # None becomes NaN
    return cast(T, cells)


def arrays_for_arrays(function: Function) -> Function:
    """The function, `checks_keywords`, and with arrays as its results if any argument is one."""
    checked = checks_keywords(function)

    @wraps(function)
    def echoing(*arguments: object, **keywords: object) -> object:
        result = checked(*arguments, **keywords) if keywords else function(*arguments)
        for given in (*arguments, *keywords.values()) if keywords else arguments:
            if is_array(given):
                return as_array(result, given)
        return result

    return cast(Function, echoing)


def shape(value: object) -> tuple[int, ...]:
    return (len(value), *shape(value[0])) if isinstance(value, list) and value else ()


class Result:
    """A result that shows as an array, if its estimator was fitted on one."""

    def __init__(self, name: str, worked_out: Optional[property]) -> None:
        self.name, self.worked_out = name, worked_out

    def __get__(self, estimator: Any, kind: type) -> Any:
        if estimator is None:
            return self
        if not self.worked_out and self.name not in vars(estimator):
            raise AttributeError(f"This {kind.__name__} has no {self.name}. Call fit first.")
        value = (
            self.worked_out.__get__(estimator) if self.worked_out else vars(estimator)[self.name]
        )
        shown = estimator.as_fitted(value)
        if is_array(shown) and shown is not value:
            shown.flags.writeable = False  # it is a copy, so to write into it would change nothing
        return shown

    def __set__(self, estimator: object, value: object) -> None:
        if self.worked_out:
            raise AttributeError(f"{self.name} is read-only, for it follows from other results.")
        if is_array(value) or (isinstance(value, list) and any(map(is_array, value))):
            value = list(map(as_builtin, as_list(value, self.name)))
        old = vars(estimator).get(self.name)
        if (
            isinstance(old, list)
            and self.name in ("coef_", "intercept_")
            and shape(old) != shape(value)
        ):
            raise PyclfError(f"{self.name} has the shape {shape(old)}. Give one of that shape.")
        vars(estimator)[self.name] = value

    def __delete__(self, estimator: object) -> None:
        del vars(estimator)[self.name]


def array_results(*names: str) -> Callable[[T], T]:
    """For a class: make each of these attributes or properties a `Result`."""

    def decorate(kind: T) -> T:
        for name in names:
            setattr(kind, name, Result(name, vars(kind).get(name)))
        return kind

    return decorate


def take(values: Any, places: Sequence[int]) -> Any:
    """Some rows of anything, as the same kind of thing."""
    if isinstance(values, Table):
        return values.take(places)
    if hasattr(values, "tocsr"):
        values = values.tocsr()
    if hasattr(values, "to_pylist"):  # Arrow
        return values.take(list(places))
    if is_array(values):
        return getattr(values, "iloc", values)[list(places)]
    items = as_list(values, "Each array")
    return [items[i] for i in places]
