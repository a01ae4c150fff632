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
from ..guards.keywords import AnyFunction, checks_keywords
from ..table.table import Table
from ..table.values import as_builtin, as_list

T = TypeVar("T")


def is_array(value: object) -> bool:
    """Whether this is an array, a sparse matrix, a series or a frame."""
    return type(value) is not list and bool(getattr(value, "shape", ()))


def as_array(value: T, like: Any = None) -> T:
    """A list or a table as a NumPy array, and a tuple of them as a tuple of arrays.

    Any other value comes back unchanged, and so does every value if NumPy is not loaded. `like` is
    the array or frame that the user gave, which may be able to load it.
    """
    if "numpy" not in sys.modules and hasattr(like, "to_numpy"):
        with suppress(ImportError):
            like.head(0).to_numpy()  # polars loads NumPy only when it needs it
    numpy = sys.modules.get("numpy")
    if isinstance(value, tuple):
        return cast(T, tuple(as_array(item) for item in value))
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


def arrays_for_arrays(function: AnyFunction) -> AnyFunction:
    """A decorator: the function, made to return arrays if any argument is an array or a frame.

    It also refuses an unknown keyword, as `checks_keywords` does.
    """
    with_keyword_check = checks_keywords(function)

    @wraps(function)
    def wrapper(*arguments: object, **keywords: object) -> object:
        """The function's result, as arrays if any argument is an array or a frame."""
        if keywords:
            result = with_keyword_check(*arguments, **keywords)
            arguments = (*arguments, *keywords.values())
        else:
            result = function(*arguments)
        for argument in arguments:
            if is_array(argument):
                return as_array(result, like=argument)
        return result

    return cast(AnyFunction, wrapper)


def list_shape(value: object) -> tuple[int, ...]:
    """The shape of nested lists, judged by the first item at each depth.

    >>> list_shape([[1, 2, 3], [4, 5, 6]])
    (2, 3)
    """
    if isinstance(value, list) and value:
        return (len(value), *list_shape(value[0]))
    return ()


class ArrayResult:
    """A descriptor for a result such as `coef_`, which is stored as a list, but is read as an
    array if its estimator was fitted on one.
    """

    def __init__(self, name: str, computed_by: Optional[property]) -> None:
        self.name = name
        self.computed_by = computed_by  # None if the result is stored in the estimator

    def __get__(self, estimator: Any, cls: type) -> Any:
        """The result: a list, or a read-only array if the estimator was fitted on an array."""
        if estimator is None:
            return self
        if self.computed_by:
            value = self.computed_by.__get__(estimator)
        elif self.name in vars(estimator):
            value = vars(estimator)[self.name]
        else:
            raise AttributeError(f"This {cls.__name__} has no {self.name}. Call fit first.")
        result = estimator.as_array_if_fitted_on_one(value)
        if is_array(result) and result is not value:
            result.flags.writeable = False  # it is a copy, so writing into it would change nothing
        return result

    def __set__(self, estimator: object, value: object) -> None:
        """Store the result, with any arrays as lists. Weights must keep the shape that they had."""
        if self.computed_by:
            raise AttributeError(f"{self.name} is read-only, for it follows from other results.")
        if is_array(value) or (isinstance(value, list) and any(map(is_array, value))):
            value = list(map(as_builtin, as_list(value, self.name)))
        old_value = vars(estimator).get(self.name)
        if self.name in ("coef_", "intercept_") and isinstance(old_value, list):
            shape = list_shape(old_value)
            if list_shape(value) != shape:
                raise PyclfError(f"{self.name} has the shape {shape}. Give one of that shape.")
        vars(estimator)[self.name] = value

    def __delete__(self, estimator: object) -> None:
        del vars(estimator)[self.name]


def array_results(*names: str) -> Callable[[T], T]:
    """A class decorator that makes each of these attributes or properties an `ArrayResult`."""

    def decorate(cls: T) -> T:
        for name in names:
            setattr(cls, name, ArrayResult(name, computed_by=vars(cls).get(name)))
        return cls

    return decorate


def take_rows(values: Any, indices: Sequence[int]) -> Any:
    """The rows at these indices. A table, an array or a frame gives another; the rest, a list."""
    if isinstance(values, Table):
        return values.take(indices)
    if hasattr(values, "tocsr"):  # a sparse matrix, of which not every format can be indexed
        values = values.tocsr()
    if hasattr(values, "to_pylist"):  # Arrow
        return values.take(list(indices))
    if is_array(values):
        by_position = getattr(values, "iloc", values)  # pandas' plain [] goes by label
        return by_position[list(indices)]
    items = as_list(values, "Each array")
    return [items[i] for i in indices]
