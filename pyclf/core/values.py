"""Cells and labels: their types, their limits, and when two spellings are one value."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from numbers import Integral
from typing import SupportsFloat, Union, cast

from .errors import PyclfError, brief

Label = Union[str, int, float, bool]
Counts = Mapping[str, float]  # how often each word occurs
Cell = Union[Label, Counts, None]  # None is a missing value
Row = Sequence[Cell]

LARGEST = 1e100  # beyond this, sums of squares of products would overflow
MAX_CELLS = 200_000_000

BLANKS = ("", "?")  # missing wherever they stand
MARKERS = ("na", "n/a", "nan", "null", ".")  # missing among numbers, in any letter case


def plain(value: object) -> object:
    """A NumPy scalar, a Decimal or the like as the built-in value that it stands for."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):  # the missing values of pandas
        return None
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str):
        return "".join(value)
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, SupportsFloat) else value


def fold(value: object) -> str:
    """What is left of a value without its letter case, outer spaces and Unicode form.

    >>> fold(" Yes") == fold("YES"), fold(2.0) == fold("2")
    (True, True)
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return unicodedata.normalize("NFD", str(value).casefold().strip(" \t\r\n"))


def in_order(values: Iterable[Label]) -> list[Label]:
    """The distinct values, sorted: numbers first, then text."""
    return sorted(set(values), key=lambda value: (isinstance(value, str), value))


def show(value: object, digits: int = 15) -> str:
    """A value as one line of text that cannot disturb a terminal.

    >>> show(3750.0), show(2 / 3, 4), show(123456.7, 4), show(None), show("a\\nb")
    ('3750', '0.6667', '123457', 'missing', 'a\\\\nb')
    """
    if value is None:
        return "missing"
    if isinstance(value, float):
        return f"{value:.0f}" if 10**digits <= abs(value) < 1e15 else f"{value + 0.0:.{digits}g}"
    if isinstance(value, Mapping):
        return show(" ".join(map(str, value)))
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


def check_size(rows: int, columns: int, cause: str) -> None:
    if rows * columns > MAX_CELLS:
        raise PyclfError(
            f"{rows:,} rows of {columns:,} encoded columns pass the limit of {MAX_CELLS:,} "
            f"cells. {cause}"
        )


def as_list(values: object, name: str) -> list[object]:
    """A list, an array, a series or any other ordered collection, as a list."""
    if type(values) is list:
        return values
    if hasattr(values, "toarray"):
        values = values.toarray()
    if hasattr(values, "to_numpy") and not hasattr(values, "tolist"):
        values = values.to_numpy()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Iterable):
        raise PyclfError(f"{name} must be a list with one item for each row, not {brief(values)}.")
    return list(values)


def as_labels(y: object, name: str = "y", rows: int | None = None) -> list[Label]:
    """Check that y is all text or all numbers, with none missing, one for each row."""
    labels = cast("list[Label]", list(as_list(y, name)))
    if not set(map(type, labels)) <= {str, int, bool}:
        labels = [as_label(value, i, name) for i, value in enumerate(labels)]
    if rows is not None and len(labels) != rows:
        raise PyclfError(f"There are {rows} rows, but {name} has {len(labels)}. Give one a row.")
    if not labels:
        raise PyclfError(f"{name} is empty. Give at least one label.")
    check_one_type(labels, name)
    return labels


def as_label(value: object, i: int, name: str) -> Label:
    label = plain(value)
    if isinstance(label, (str, int)) or (isinstance(label, float) and isfinite(label)):
        return label
    raise PyclfError(
        f"The label of row {i + 1} ({name}[{i}]) is {brief(label)}. Give each row one "
        "label (text, a whole number or a bool), or leave the row out."
    )


def check_one_type(labels: Iterable[Label], where: str) -> None:
    """Text never equals a number, so a mixture would only be counted wrong in silence."""
    examples = {isinstance(label, str): label for label in dict.fromkeys(labels)}
    if len(examples) > 1:
        text, number = examples[True], examples[False]
        raise PyclfError(
            f"The labels in {where} mix str ({brief(text)}) and {type(number).__name__} "
            f"({number!r}), which are never equal. Convert them to one type."
        )


def check_not_measured(labels: Sequence[Label], subject: str, most_whole: float) -> None:
    """Refuse numbers that look like amounts: many of them, or fractions that seldom repeat."""
    distinct = set(labels)
    fractions = any(isinstance(label, float) and not label.is_integer() for label in distinct)
    seldom_repeat = 2 * len(distinct) > len(labels) and len(distinct) > 2
    if len(distinct) > most_whole or (fractions and (len(distinct) > 10 or seldom_repeat)):
        raise PyclfError(
            f"{subject} looks like a measurement, not a class: it has {len(distinct)} different "
            f"numbers in {len(labels)} rows. Choose another column (--target), or group its "
            "values into classes. If they are classes, give them as text (--category)."
        )


def check_target(labels: Sequence[Label], subject: str, kind: str) -> None:
    count = len(set(labels))
    if count < 2:
        what = f"only one class, {brief(labels[0])}" if labels else "no values"
        raise PyclfError(
            f"{subject} has {what}, so there is nothing to tell apart. "
            "Choose another column (--target), or add rows of other classes."
        )
    if kind == "number":
        check_not_measured(labels, subject, most_whole=min(30, max(9, len(labels) / 2)))
    elif kind != "category":
        what = "free text" if kind == "text" else "an identifier or a measurement"
        raise PyclfError(
            f"{subject} looks like {what}, not a class: it has {count} different values in "
            f"{len(labels)} rows. Choose another column (--target), or overrule with --category."
        )
