"""How a column's text becomes values.

That is decided once, from the training file, and is saved with the model. The command, the library
and an exported file all apply it with `read_cell`, which sees one cell and nothing else.

    >>> prices = Reading("number", ",", strict=True, units=["$"], codes=[-9999])
    >>> [read_cell(prices, cell) for cell in ("$1.250,5", " 7 ", "-9999,0", "NA")]
    [1250.5, 7, None, None]
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple, Optional

from ..engines.baseline import AnyCell
from .dates import parse_date, parse_time
from .numerals import parse_number, without_unit
from .values import BLANKS, LARGEST, MARKERS, SECONDS_A_DAY, Label, comparable_text, strip_spaces


class Reading(NamedTuple):
    """How the text of one column becomes values. Model files hold these fields by name."""

    kind: str  # "number", "date", "time" or "text"
    decimal: Optional[str] = "."  # None if nothing showed it
    strict: bool = False  # the other mark parts thousands here, so it is never decimal
    units: list[str] = []
    order: str = ""  # of the day, the month and the year, such as "dmy"; or a time's, "h:m"
    gaps: list[Label] = []  # the markers of a missing value, besides the usual ones
    codes: list[float] = []  # numbers, such as -9999, that were only guessed to be such markers
    spellings: dict[str, str] = {}  # each rarer spelling, with the usual one
    century: int = 1969  # the first of the years that two digits stand for


def read_number(text: str, decimal: Optional[str], strict: bool) -> float:
    """The number that a text is, or else a ValueError.

    Unless `strict`, one that only the other decimal mark can read, as 6,5, is read by that.
    """
    number = parse_number(text, decimal) if decimal else None
    if number is not None:
        return number
    candidates = list({parse_number(text, mark) for mark in ".,"} - {None})
    if not candidates:
        raise ValueError("is not a number")
    if len(candidates) == 1 and candidates[0] is not None and not strict:
        return candidates[0]
    raise ValueError("leaves its decimal mark in doubt")


def without_datetime_types(cell: AnyCell) -> AnyCell:
    """A date or a time as a file's text, a duration in days, and any other cell unchanged."""
    if hasattr(cell, "total_seconds"):
        return float(cell.total_seconds() / SECONDS_A_DAY)
    if not hasattr(cell, "isoformat"):
        return cell
    text = str(cell.isoformat()).replace("T", " ")
    return text[: -len(" 00:00:00")] if text.endswith(" 00:00:00") else text


def read_cell(reading: Reading, cell: AnyCell) -> AnyCell:
    """A cell's value, or None if it is missing. A cell that cannot be read is a ValueError.

    The cell may be text, or a value already.
    """
    kind, decimal, strict, units, order, markers, codes, spellings, century = reading
    cell = None if cell != cell else without_datetime_types(cell)  # only NaN differs from itself
    if kind == "date" and isinstance(cell, (int, float)) and 10**7 <= cell < 10**8:
        cell, order = str(int(cell)), "ymd"  # 20210101 is no day number
    if isinstance(cell, str):
        cell = strip_spaces(cell)
        if cell in BLANKS or cell in markers:
            return None
        if kind == "text":
            return spellings.get(cell, cell)
        if cell.lower() in MARKERS:
            return None
        if kind == "number":
            cell = read_number(without_unit(cell, units), decimal, strict)
        elif kind == "date":
            cell = parse_date(cell, order, century)
            if cell is None:
                raise ValueError("is not a date, or could be two")
        else:
            cell = parse_time(cell, order)
            if cell is None:
                raise ValueError("is not a time")
    elif kind != "text" and isinstance(cell, (int, float)) and abs(cell) >= LARGEST:
        raise ValueError("is too large")
    return None if cell in markers or cell in codes else cell


def read_cell_of_column(name: str, reading: Reading, cell: AnyCell) -> AnyCell:
    """A cell's value, as from `read_cell`, but any error names the column and the cell."""
    try:
        return read_cell(reading, cell)
    except ValueError as error:
        fault = str(error)
    where = "Column " + repr(name) + " holds " + repr(cell)
    raise ValueError(where + ", which " + fault + ". Correct it, or give None if it is missing.")


def numeric_key(value: AnyCell) -> str:
    """A key that a code keeps even after it has been held as a number, perhaps of 32 bits.

    >>> numeric_key("02130") == numeric_key(2130.0), numeric_key(0.1) == numeric_key(0.10000000149)
    (True, True)
    """
    number = parse_number(comparable_text(value), ".")
    if number is None:
        return comparable_text(value)
    digits = str(int(number)) if number % 1 == 0 else f"{number:.6g}"
    return "\0" + digits  # so that it equals no text's key


def spelling_table(known: Iterable[Label]) -> dict[str, Optional[Label]]:
    """The known value that each key stands for, where there is only one.

    A value's keys are its `comparable_text` and its `numeric_key`. A marker such as "na" stands
    for a missing value, unless it is a known value's key.
    """
    values_by_key: dict[str, list[Label]] = {}
    for value in known:
        for key in {comparable_text(value), numeric_key(value)}:
            values_by_key.setdefault(key, []).append(value)
    missing = {marker: None for marker in BLANKS + MARKERS if marker not in values_by_key}
    certain = {key: values[0] for key, values in values_by_key.items() if len(values) == 1}
    return {**missing, **certain}


def respell(known: Container[AnyCell], meanings: Mapping[str, AnyCell], value: AnyCell) -> AnyCell:
    """A category as training spelled it, so that MALE does not pass for a new one.

    `meanings` is the `spelling_table` of the known values. A value that matches none is unchanged.
    """
    if value is None or value in known:
        return value
    fallback = value if isinstance(value, str) else meanings.get(numeric_key(value), value)
    return meanings.get(comparable_text(value), fallback)


def with_options(
    reading: Reading,
    decimal: Optional[str] = None,
    missing: Sequence[str] = (),
    units: Sequence[str] = (),
    order: Optional[str] = None,
) -> Reading:
    """The reading, changed by those of the user's options that suit its kind.

    A marker of a missing value that is a number counts in any form: -1 stands for -1.0 too.
    """
    markers: list[Label] = [*reading.gaps, *map(strip_spaces, missing)]
    if reading.kind == "number":
        if decimal:
            strict = reading.strict or decimal != reading.decimal
            reading = reading._replace(decimal=decimal, strict=strict)
        reading = reading._replace(units=list(dict.fromkeys([*reading.units, *units])))
        numbers = [
            parse_number(text, reading.decimal or ".") for text in map(strip_spaces, missing)
        ]
        markers += [number for number in numbers if number is not None]
    elif reading.kind == "date" and order:
        reading = reading._replace(order=order)
    return reading._replace(gaps=list(dict.fromkeys(markers)))


class Source(NamedTuple):
    """How a file was read. A model keeps this, to read later files the same way."""

    columns: list[str]
    header: bool  # whether a line of the file named the columns
    separator: str
    quote: Optional[str] = None
    readings: dict[str, Reading] = {}
    more_header: list[list[str]] = []  # the cells of any further lines of the header
