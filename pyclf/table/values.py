"""Cells: their types, their limits, and when two spellings are one value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Optional, SupportsFloat, Union

from ..guards.errors import PyclfError, printable, short_repr
from ..maths.text import caseless

Label = Union[str, int, float, bool]
Counts = Mapping[str, float]  # how often each word occurs
Cell = Union[Label, Counts, None]  # None is a missing value
Row = Sequence[Cell]

LARGEST = 1e100  # beyond this, sums of squares of products would overflow

SECONDS_A_DAY = 86_400
MILLISECONDS_A_DAY = 1000 * SECONDS_A_DAY
ORDINAL_OF_1970 = 719_163  # date(1970, 1, 1).toordinal(), from which day numbers are counted

BLANKS = ("", "?")  # missing wherever they stand
MARKERS = ("na", "n/a", "nan", "null", ".")  # missing among numbers, in any letter case


# What `str.strip` takes off in CPython, though not in MicroPython, and a byte-order mark.
SPACES = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
)


def strip_spaces(text: str) -> str:
    """Text without its outer spaces, of any kind."""
    text = text.strip()
    while text and text[0] in SPACES:
        text = text[1:]
    while text and text[-1] in SPACES:
        text = text[:-1]
    return text


def as_builtin(value: object) -> object:
    """A NumPy scalar, a Decimal or the like as the built-in value that it stands for."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):  # the missing values of pandas
        return None
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, str):
        return "".join(value)  # a plain `str`, whatever a subclass makes of `str(value)`
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, SupportsFloat) else value


def comparable_text(value: object) -> str:
    """A value as text without its letter case, outer spaces and Unicode form.

    >>> comparable_text(" Yes"), comparable_text(2.0)
    ('yes', '2')
    """
    if isinstance(value, float) and value % 1 == 0:
        value = int(value)
    return caseless(strip_spaces(str(value)))


class Day(float):
    """A day number, counted from 1970-01-01, that shows itself as a date.

    >>> Day(19783), Day(19783.5), Day(19783) + 1
    (2024-03-01, 2024-03-01 12:00:00, 19784.0)
    """

    def __repr__(self) -> str:
        from datetime import datetime, timedelta  # only a table with dates needs it

        if not -719162 <= self < 2932896.99999999:  # the years 1 to 9999
            return repr(float(self))
        moment = datetime(1970, 1, 1) + timedelta(milliseconds=round(self * MILLISECONDS_A_DAY))
        return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")


CLOCKS = ("h:m", "m:s", "h:m:s")  # the ways in which times are written


def as_written(mark: Optional[str], days: float) -> Union[float, str]:
    """A number as its column was written: as a date if `mark` is "date", as a time if it is one of
    the `CLOCKS`, and otherwise unchanged.

    >>> as_written("h:m", 0.53125), as_written("m:s", 0.0625)
    ('12:45', '90:00')
    >>> as_written("date", 1), as_written(None, 1)
    (1970-01-02, 1)
    """
    if mark in CLOCKS:
        return time_as_text(days, mark)
    return Day(days) if mark == "date" else days


def time_as_text(days: float, clock: str) -> str:
    """A time or a duration, written to the millisecond as one of the `CLOCKS`, such as "h:m"."""
    minutes, milliseconds = divmod(round(abs(days) * MILLISECONDS_A_DAY), 60_000)
    seconds = f":{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    if clock == "h:m":
        text = f"{minutes // 60:02}:{minutes % 60:02}"
        if milliseconds:
            text += seconds
    elif clock == "h:m:s" and minutes >= 60:
        text = f"{minutes // 60}:{minutes % 60:02}{seconds}"
    else:
        text = f"{minutes}{seconds}"
    return "-" + text if days < 0 else text


def show(value: object, digits: int = 15) -> str:
    """A value as one line of text that cannot disturb a terminal. A float is rounded to so many
    significant `digits`, though not before its decimal point.

    >>> show(3750.0), show(2 / 3, 4), show(123456.7, 4), show(None), show("a\\nb")
    ('3750', '0.6667', '123457', 'missing', 'a\\\\nb')
    """
    if value is None:
        return "missing"
    if isinstance(value, Day):
        return repr(value)
    if isinstance(value, float):
        if 10**digits <= abs(value) < 1e15:  # the format below would give it an exponent
            return f"{value:.0f}"
        return f"{value + 0.0:.{digits}g}"  # adding 0.0 turns -0.0 into 0.0
    if isinstance(value, Mapping):
        return show(" ".join(map(str, value)))
    return printable(str(value))


def as_list(values: object, name: str) -> list[object]:
    """A list, an array, a series or any other ordered collection, as a list.

    A list is not copied. Anything else, such as a text or a set, is refused under this `name`.
    """
    if type(values) is list:
        return values
    if hasattr(values, "toarray"):  # a sparse matrix
        values = values.toarray()
    if hasattr(values, "to_numpy") and not hasattr(values, "tolist"):
        values = values.to_numpy()
    elif hasattr(values, "__array__") and not isinstance(values, Iterable):
        values = values.__array__()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Iterable):
        raise PyclfError(
            f"{name} must be a list with one item for each row, not {short_repr(values)}."
        )
    return list(values)
