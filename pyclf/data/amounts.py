"""Which columns are numbers, in what unit, and with what code for a missing value."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NoReturn, Optional

from ..guards.errors import PyclfError, comma_list, short_repr
from ..table.dates import MONTHS, position_among
from ..table.kinds import are_choices
from ..table.numerals import parse_number, without_unit
from ..table.reading import Reading
from ..table.values import BLANKS, MARKERS, Cell, trimmed
from .cells import finished, plain_numbers, read_column
from .decimals import CURRENCY, DRESSED, FEW, is_numeral
from .grid import Grid
from .placeholders import without_placeholders

LEADING_ZERO = re.compile(r"(?<![^\0]) *0[0-9]+ *(?![^\0])")
BOUND = re.compile(r"[<>=\u2264\u2265]+ ?[0-9.,]+|[0-9.,]+ ?(\+|or more|or less|more)")  # 3+, <5
FAILURE = re.compile(r"[-+]?(inf|infinity|\u221e)|#.+", re.IGNORECASE)  # a sum that went wrong
SYMBOL = re.compile(rf"{CURRENCY}|%")
UNIT = re.compile(r"([^\W\d_]|[%\u00b0\u2030$\u00a2-\u00a5\u20a0-\u20bf]).*|-")
PLURAL = re.compile(r"(?<=ch)es$|(?<=[a-z]{2})s$")


class Survey:
    """The different cells of one column, sorted into numbers, missing values and other words."""

    def __init__(self, cells: Sequence[str], reading: Reading) -> None:
        self.counts = Counter(map(trimmed, cells))
        self.numbers: dict[str, float] = {}
        self.words: list[str] = []
        markers = {*BLANKS, *reading.gaps}
        for cell in self.counts:
            if cell not in markers and cell.lower() not in MARKERS:
                number = parse_number(without_unit(cell, reading.units), reading.decimal or ".")
                if number is None:
                    self.words.append(cell)
                else:
                    self.numbers[cell] = number

    def total(self, cells: Iterable[str]) -> int:
        return sum(self.counts[cell] for cell in cells)

    def units(self) -> list[str]:
        """The units of amounts like $5 or 5 kg, unless they are a few named bands."""
        matches = [
            match for word in self.words if len(word) < 50 and (match := DRESSED.fullmatch(word))
        ]
        units = list(
            dict.fromkeys(m["before"] or m["after"] for m in matches if m["before"] or m["after"])
        )
        if not 0 < len(units) < min(4, len(matches)) or 10 * len(matches) < 9 * len(self.words):
            return []
        if not all(UNIT.fullmatch(unit) and not is_no_unit(unit) for unit in units):
            return []
        different = len(self.numbers) + len(self.words)
        repeat = different <= max(3, self.total([*self.numbers, *self.words]) / 2)
        letters = len(units) > 1 and all(re.fullmatch("[0-9]+[A-Za-z]", own) for own in self.words)
        if letters and (repeat or not {*"".join(units)} <= {*"KMBGT"}) and "".join(units).isupper():
            return []  # such as the forms 7B and 11N
        varied = different > FEW or not repeat
        return units if varied or (len(units) == 1 and SYMBOL.fullmatch(units[0])) else []

    def has_strays(self) -> bool:
        """Is this a measurement with a few other cells, rather than text with some numbers?"""
        numbers, strays, values = (
            self.total(self.numbers),
            self.total(self.words),
            set(self.numbers.values()),
        )
        different, whole = len(values), all(value % 1 == 0 for value in values)
        if values and all(map(BOUND.fullmatch, self.words)):  # 0, 1, 2, 3+ are bands; 0.4, <0.1 not
            counts_up = max(values) - min(values) < FEW and "." not in "".join(self.words)
            if different <= FEW and whole and (counts_up or 2 * different <= numbers):
                return False
            if numbers > strays or len(self.words) <= 3:
                return True
        if numbers <= strays:
            return different > FEW and len(self.words) <= 3
        if any(map(FAILURE.fullmatch, self.words)):
            return True
        if not whole:
            return different > len(self.words)
        if different > FEW:  # if much of it is other text, these are tickets or postcodes
            return len(self.words) <= 3 or 10 * strays <= numbers
        # Among a few codes, a code repeats; a slip does not.
        return strays == len(self.words) and (20 * strays < numbers or different == numbers > 2)


def is_no_unit(text: str) -> bool:
    """As in 1st, 5pm or 13 Feb."""
    return text.lower() in ("st", "nd", "rd", "th", "am", "pm") or (
        text.istitle() and bool(position_among(MONTHS, text.lower()))
    )


def refuse(grid: Grid, name: str, survey: Survey, reading: Reading) -> NoReturn:
    cell, units = survey.words[0], survey.units()
    match = DRESSED.fullmatch(cell)
    if is_numeral(without_unit(cell, reading.units)):
        other = "." if reading.decimal == "," else ","
        remedy = f"Write one decimal mark throughout; if it is {other!r}, give --decimal {other!r}"
    elif units == ["-"]:
        remedy = "Write its minus sign in front"
    elif len(units) > 1:
        remedy = f"Write the column in one unit: it has {comma_list(units)}"
    elif match and units and (match["before"] or match["after"]):
        remedy = f"If {units[0]!r} is the unit of the whole column, give --unit {units[0]!r}"
    elif grid.line_of(name, cell) == 1:
        remedy = "Correct it, or if this line names the columns, give --header"
    else:
        remedy = f"Correct it, or if it means missing, give --missing {short_repr(cell)}"
    raise PyclfError(
        f"{grid.place(name, cell)} is not a number. {remedy}. If the column is not a measurement, "
        "name it with --category or --drop."
    )


def are_codes(grid: Grid, name: str, values: Sequence[Cell]) -> bool:
    """Would it lose something to read these as numbers? 01 is not 001, nor section 1.10 1.1."""
    column = grid.cells[name]
    if not any(type(value) is float for value in values[:1000]):
        bracketed = column.count("(") == len(values) and len(set(values)) <= FEW
        return bracketed or bool(LEADING_ZERO.search(column))
    if len(set(values[:200])) > 2 * FEW:
        return False
    counts = Counter(map(trimmed, grid.column(name)))
    short = [cell for cell in counts if re.fullmatch(r"[0-9]+\.[1-9]", cell)]
    twice = [cell for cell in short if min(counts[cell], counts[cell + "0"]) > 1]
    # Had the writer padded with zeros at times, that would show in the other values too.
    return bool(twice) and 2 * len(twice) <= len([cell for cell in short if counts[cell] > 1])


def read_numbers(
    grid: Grid, name: str, reading: Reading, asked: bool
) -> Optional[tuple[Reading, list[Cell]]]:
    """A column's reading and values, or None if it is text. A measurement with stray cells is
    neither, and is refused.
    """
    numbers = plain_numbers(grid.cells[name], reading.decimal)
    if numbers is None:
        survey = Survey(grid.column(name), reading)
        if survey.words and not asked and are_choices([*survey.words, *survey.numbers]):
            return None
        units = survey.units()
        stems = {PLURAL.sub("", unit) for unit in units}  # 13 days and 1 day
        if len(stems) == 1 and units != ["-"] and not any(survey.numbers.values()):
            forms = sorted({*units, *stems}, key=len, reverse=True)
            reading = reading._replace(units=[*reading.units, *forms])
            survey = Survey(grid.column(name), reading)
        if survey.words:
            zeros = LEADING_ZERO.search(grid.cells[name]) and all(
                n % 1 == 0 for n in survey.numbers.values()
            )
            if asked or units or (not zeros and survey.has_strays()):
                refuse(grid, name, survey, reading)
            return None
        thousands = "." if reading.decimal == "," else ","
        reading = reading._replace(
            strict=any(thousands in without_unit(cell, reading.units) for cell in survey.numbers)
        )
    values = read_column(grid, name, reading) if numbers is None else finished(reading, numbers)
    if asked:
        return reading, values
    return (
        None if are_codes(grid, name, values) else without_placeholders(grid, name, reading, values)
    )
