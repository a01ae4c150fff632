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
from .values import BLANKS, LARGEST, MARKERS, Label, comparable_text, trimmed


class Reading(NamedTuple):
    kind: str  # "number", "date", "time" or "text"
    decimal: Optional[str] = "."  # None if nothing showed it
    strict: bool = False  # the other mark parts thousands here, so it is never decimal
    units: list[str] = []
    order: str = ""  # of the day, the month and the year, such as "dmy"; or a time's, "h:m"
    gaps: list[Label] = []  # the texts and the numbers that mean no value, besides the usual ones
    codes: list[float] = []  # numbers, such as -9999, that were only guessed to mean none
    spellings: dict[str, str] = {}  # each rarer spelling, with the usual one
    century: int = 1969  # the first of the years that two digits stand for


def read_number(text: str, decimal: Optional[str], strict: bool) -> float:
    """A number that only the other mark can read, as 6,5, leaves no doubt, and is read by that."""
    number = parse_number(text, decimal) if decimal else None
    if number is not None:
        return number
    found = list({parse_number(text, mark) for mark in ".,"} - {None})
    if not found:
        raise ValueError("is not a number")
    if len(found) == 1 and found[0] is not None and not strict:
        return found[0]
    raise ValueError("leaves its decimal mark in doubt")


def as_text(cell: AnyCell) -> AnyCell:
    """Python's dates and times as a file would have them, and a duration in days."""
    if hasattr(cell, "total_seconds"):
        return float(cell.total_seconds() / 86400)
    if not hasattr(cell, "isoformat"):
        return cell
    text = str(cell.isoformat()).replace("T", " ")
    return text[:-9] if text.endswith(" 00:00:00") else text


def read_cell(reading: Reading, cell: AnyCell) -> AnyCell:
    """A cell's value, or None if it is missing, as even a cell that is a value already may be."""
    kind, decimal, strict, units, order, markers, codes, spellings, century = reading
    cell = None if cell != cell else as_text(cell)
    if isinstance(cell, str):
        cell = trimmed(cell)
        if cell in BLANKS or cell in markers:
            return None
        if kind == "text":
            return spellings.get(cell, cell)
        if cell.lower() in MARKERS:
            return None
        if kind == "number":
            cell = read_number(without_unit(cell, units), decimal, strict)
        else:
            cell = parse_date(cell, order, century) if kind == "date" else parse_time(cell, order)
        if cell is None:
            raise ValueError(
                "is not a date, or could be two" if kind == "date" else "is not a time"
            )
    elif kind == "date" and isinstance(cell, (int, float)) and 10**7 <= cell < 10**8:
        return read_cell(reading._replace(order="ymd"), str(int(cell)))  # 20210101 is no day number
    elif kind != "text" and isinstance(cell, (int, float)) and abs(cell) >= LARGEST:
        raise ValueError("is too large")
    return None if cell in markers or cell in codes else cell


def read_named(name: str, reading: Reading, cell: AnyCell) -> AnyCell:
    """The same, with an error that says where."""
    try:
        return read_cell(reading, cell)
    except ValueError as error:
        fault = str(error)
    place = "Column " + repr(name) + " holds " + repr(cell)
    raise ValueError(place + ", which " + fault + ". Correct it, or give None if it is missing.")


def as_amount(value: AnyCell) -> str:
    """What is left of a code that has been held as a number, perhaps of 32 bits.

    >>> as_amount("02130") == as_amount(2130.0), as_amount(0.1) == as_amount(0.10000000149)
    (True, True)
    """
    number = parse_number(comparable_text(value), ".")
    if number is None:
        return comparable_text(value)
    return "\0" + (str(int(number)) if number % 1 == 0 else f"{number:.6g}")


def spelling_table(known: Iterable[Label]) -> dict[str, Optional[Label]]:
    """What each folded spelling means, where that is certain. A marker that is no value
    is a missing value.
    """
    alike: dict[str, list[Label]] = {}
    for value in known:
        for key in {comparable_text(value), as_amount(value)}:
            alike.setdefault(key, []).append(value)
    missing = {marker: None for marker in BLANKS + MARKERS if marker not in alike}
    return {**missing, **{key: values[0] for key, values in alike.items() if len(values) == 1}}


def respell(known: Container[AnyCell], meanings: Mapping[str, AnyCell], value: AnyCell) -> AnyCell:
    """A category as training spelled it, so that MALE does not pass for a new one."""
    if value is None or value in known:
        return value
    found = value if isinstance(value, str) else meanings.get(as_amount(value), value)
    return meanings.get(comparable_text(value), found)


def with_options(
    reading: Reading,
    decimal: Optional[str] = None,
    missing: Sequence[str] = (),
    units: Sequence[str] = (),
    order: Optional[str] = None,
) -> Reading:
    """A reading, with what the user says of a file. A numeric marker counts in any form."""
    markers: list[Label] = [*reading.gaps, *map(trimmed, missing)]
    if reading.kind == "number":
        if decimal:
            reading = reading._replace(
                decimal=decimal, strict=reading.strict or decimal != reading.decimal
            )
        reading = reading._replace(units=list(dict.fromkeys([*reading.units, *units])))
        numbers = [parse_number(text, reading.decimal or ".") for text in map(trimmed, missing)]
        markers += [number for number in numbers if number is not None]
    elif reading.kind == "date" and order:
        reading = reading._replace(order=order)
    return reading._replace(gaps=list(dict.fromkeys(markers)))


class Source(NamedTuple):
    """How a file was read. A model keeps this, to read later files the same way."""

    columns: list[str]
    header: bool
    separator: str
    quote: Optional[str] = None
    readings: dict[str, Reading] = {}
    more_header: list[list[str]] = []  # any further lines of it
