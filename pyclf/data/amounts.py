"""Which columns are numbers, in what unit, and with what code for a missing value."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Optional

from ..guards.errors import PyclfError, comma_list, short_repr
from ..table.dates import MONTHS, position_among
from ..table.kinds import are_choices
from ..table.numerals import parse_number, without_unit
from ..table.reading import Reading
from ..table.values import BLANKS, MARKERS, Cell, strip_spaces
from .cells import ParsedColumn, numbers_as_cells, plain_numbers, read_column
from .decimals import AMOUNT, CURRENCY, MOST_CODES, is_numeral, other_mark, unit_of
from .grid import Grid
from .placeholders import without_placeholders

LEADING_ZERO = re.compile(r"(?<![^\0]) *0[0-9]+ *(?![^\0])")  # a cell like 007 in a grid's column
BOUND = re.compile(r"[<>=\u2264\u2265]+ ?[0-9.,]+|[0-9.,]+ ?(\+|or more|or less|more)")  # 3+, <5
FAILED_SUM = re.compile(r"[-+]?(inf|infinity|\u221e)|#.+", re.IGNORECASE)  # inf, #DIV/0!
CURRENCY_OR_PERCENT = re.compile(rf"{CURRENCY}|%")
# A unit starts with a letter, or a sign for a share, a degree or money. Or it is a trailing minus.
UNIT_TEXT = re.compile(r"([^\W\d_]|[%\u00b0\u2030$\u00a2-\u00a5\u20a0-\u20bf]).*|-")
PLURAL_ENDING = re.compile(r"(?<=ch)es$|(?<=[a-z]{2})s$")  # inches, days

MAGNITUDE_LETTERS = set("KMBGT")  # as in 5K and 2M
MOST_UNITS = 3  # a column with more different ones is text
LONGEST_WITH_UNIT = 49  # characters
FEW_STRAY_WORDS = 3  # so few different words among numbers are slips, however often they come


class ColumnSurvey:
    """The different cells of one column, sorted into numbers and words. A word is any cell that is
    neither a number nor a missing value.
    """

    def __init__(self, cells: Sequence[str], reading: Reading) -> None:
        self.counts = Counter(map(strip_spaces, cells))
        self.numbers: dict[str, float] = {}  # each cell that is a number, with its value
        self.words: list[str] = []
        markers = {*BLANKS, *reading.gaps}
        for cell in self.counts:
            if cell not in markers and cell.lower() not in MARKERS:
                number = parse_number(without_unit(cell, reading.units), reading.decimal or ".")
                if number is None:
                    self.words.append(cell)
                else:
                    self.numbers[cell] = number

    def rows_with(self, cells: Iterable[str]) -> int:
        """The number of rows that hold one of these cells."""
        return sum(self.counts[cell] for cell in cells)

    def numbers_are_whole(self) -> bool:
        return all(number % 1 == 0 for number in self.numbers.values())

    def units(self) -> list[str]:
        """The units of a column of amounts like $5 or 5 kg. There are none if the cells are rather
        codes, or a few repeated doses like 5 mg, which are categories.
        """
        units = units_in(self.words)
        if not units:
            return []
        distinct = len(self.numbers) + len(self.words)
        cells_repeat = distinct <= max(3, self.rows_with([*self.numbers, *self.words]) / 2)
        if are_lettered_codes(self.words, units, cells_repeat):
            return []
        is_varied = distinct > MOST_CODES or not cells_repeat
        is_money_or_share = len(units) == 1 and CURRENCY_OR_PERCENT.fullmatch(units[0])
        return units if is_varied or is_money_or_share else []

    def is_measurement_with_strays(self) -> bool:
        """Whether the column is a measurement with a few stray words, rather than text or codes
        with some numbers among them.
        """
        number_rows, word_rows = self.rows_with(self.numbers), self.rows_with(self.words)
        distinct_numbers = len(set(self.numbers.values()))
        has_few_words = len(self.words) <= FEW_STRAY_WORDS
        if self.numbers and all(map(BOUND.fullmatch, self.words)):
            if self.bounds_are_bands():
                return False
            if number_rows > word_rows or has_few_words:
                return True
        if number_rows <= word_rows:
            return distinct_numbers > MOST_CODES and has_few_words
        if any(map(FAILED_SUM.fullmatch, self.words)):
            return True
        if not self.numbers_are_whole():
            return distinct_numbers > len(self.words)
        if distinct_numbers > MOST_CODES:  # if much of it is words, these are tickets or postcodes
            return has_few_words or 10 * word_rows <= number_rows
        # Among a few codes, a word that is a code too repeats, and a slip does not.
        no_word_repeats = word_rows == len(self.words)
        words_are_rare = 20 * word_rows < number_rows
        no_number_repeats = distinct_numbers == number_rows > 2
        return no_word_repeats and (words_are_rare or no_number_repeats)

    def bounds_are_bands(self) -> bool:
        """Whether words like 3+ are bands beside a few counts, as in 0, 1, 2, 3+, rather than the
        limits of a measurement, as in 0.4, <0.1.
        """
        values = set(self.numbers.values())
        if len(values) > MOST_CODES or not self.numbers_are_whole():
            return False
        are_small_counts = max(values) - min(values) < MOST_CODES and "." not in "".join(self.words)
        values_repeat = 2 * len(values) <= self.rows_with(self.numbers)
        return are_small_counts or values_repeat


def units_in(words: Sequence[str]) -> list[str]:
    """The different units in these cells, if nine in ten of them are amounts and they share a few
    plausible units. Otherwise there are none.
    """
    matches = [AMOUNT.fullmatch(word) for word in words if len(word) <= LONGEST_WITH_UNIT]
    amounts = [match for match in matches if match]
    units = [unit for unit in dict.fromkeys(map(unit_of, amounts)) if unit]
    are_shared = len(units) <= MOST_UNITS and len(units) < len(amounts)
    if not are_shared or 10 * len(amounts) < 9 * len(words):
        return []
    are_plausible = all(UNIT_TEXT.fullmatch(unit) and not is_part_of_date(unit) for unit in units)
    return units if are_plausible else []


def is_part_of_date(suffix: str) -> bool:
    """Whether what follows a number makes it a date, a time or a rank, as in 13 Feb, 5pm or 1st."""
    is_month = suffix.istitle() and position_among(MONTHS, suffix.lower()) > 0
    return is_month or suffix.lower() in ("st", "nd", "rd", "th", "am", "pm")


def are_lettered_codes(words: Sequence[str], units: Sequence[str], cells_repeat: bool) -> bool:
    """Whether cells like 7B and 11N are codes, whose capital letters are no units.

    If they seldom repeat and the letters are all magnitudes, as in 5K and 2M, they are amounts.
    """
    letters = "".join(units)
    if len(units) < 2 or not letters.isupper():
        return False
    if not all(re.fullmatch("[0-9]+[A-Za-z]", word) for word in words):
        return False
    return cells_repeat or not set(letters) <= MAGNITUDE_LETTERS


def not_a_number_error(grid: Grid, name: str, survey: ColumnSurvey, reading: Reading) -> PyclfError:
    """The error for the first word in a column of numbers, with the likeliest remedy."""
    cell = survey.words[0]
    units = survey.units()
    amount = AMOUNT.fullmatch(cell)
    if is_numeral(without_unit(cell, reading.units)):
        other = other_mark(reading.decimal)
        remedy = f"Write one decimal mark throughout; if it is {other!r}, give --decimal {other!r}"
    elif units == ["-"]:
        remedy = "Write its minus sign in front"
    elif len(units) > 1:
        remedy = f"Write the column in one unit: it has {comma_list(units)}"
    elif units and amount and unit_of(amount):
        remedy = f"If {units[0]!r} is the unit of the whole column, give --unit {units[0]!r}"
    elif grid.line_of(name, cell) == 1:
        remedy = "Correct it, or if this line names the columns, give --header"
    else:
        remedy = f"Correct it, or if it means missing, give --missing {short_repr(cell)}"
    return PyclfError(
        f"{grid.cell_in_words(name, cell)} is not a number. {remedy}. If the column is not a "
        "measurement, name it with --category or --drop."
    )


def are_codes(grid: Grid, name: str, values: Sequence[Cell]) -> bool:
    """Whether a column that can be read as these numbers holds codes, and so would lose by it.

    01 is not 001, (1) is not -1, and section 1.10 is not 1.1. To be quick, only the first values
    are asked whether they have fractions or are too varied.
    """
    column = grid.cells[name]
    has_fractions = any(type(value) is float for value in values[:1000])
    if not has_fractions:
        are_bracketed_codes = column.count("(") == len(values) and len(set(values)) <= MOST_CODES
        return are_bracketed_codes or bool(LEADING_ZERO.search(column))
    if len(set(values[:200])) > 2 * MOST_CODES:
        return False
    return are_section_numbers(grid.column(name))


def are_section_numbers(cells: Sequence[str]) -> bool:
    """Whether cells like 1.1 and 1.10 both repeat, while at least as many like 1.2 have no 1.20.

    Had the writer only padded with zeros at times, that would show in the other values too.
    """
    counts = Counter(map(strip_spaces, cells))
    repeated = [
        cell for cell in counts if re.fullmatch(r"[0-9]+\.[1-9]", cell) and counts[cell] > 1
    ]
    also_with_zero = [cell for cell in repeated if counts[cell + "0"] > 1]
    return 0 < 2 * len(also_with_zero) <= len(repeated)


def with_shared_unit(reading: Reading, units: Sequence[str]) -> Optional[Reading]:
    """The reading with these units added, if they are all forms of one, as in 13 days and 1 day.
    Otherwise None.
    """
    singulars = {PLURAL_ENDING.sub("", unit) for unit in units}
    if len(singulars) != 1 or "-" in units:
        return None
    longest_first = sorted({*units, *singulars}, key=len, reverse=True)
    return reading._replace(units=[*reading.units, *longest_first])


def completed_reading(
    grid: Grid, name: str, reading: Reading, must_be_numbers: bool
) -> Optional[Reading]:
    """The reading with the unit and the thousands mark that a column's cells show, or None if the
    column is text. A measurement with stray words is refused.
    """
    survey = ColumnSurvey(grid.column(name), reading)
    if survey.words and not must_be_numbers and are_choices([*survey.words, *survey.numbers]):
        return None
    units = survey.units()
    with_unit = with_shared_unit(reading, units)
    if with_unit and not any(survey.numbers.values()):  # only 0 may go without the unit
        reading = with_unit
        survey = ColumnSurvey(grid.column(name), reading)
    if survey.words:
        are_padded_codes = LEADING_ZERO.search(grid.cells[name]) and survey.numbers_are_whole()
        has_strays = not are_padded_codes and survey.is_measurement_with_strays()
        if must_be_numbers or units or has_strays:
            raise not_a_number_error(grid, name, survey, reading)
        return None
    thousands_mark = other_mark(reading.decimal)
    strict = any(thousands_mark in without_unit(cell, reading.units) for cell in survey.numbers)
    return reading._replace(strict=strict)


def read_numbers(
    grid: Grid, name: str, reading: Reading, must_be_numbers: bool
) -> Optional[ParsedColumn]:
    """A column read as numbers, or None if it is text or codes. A measurement with stray words is
    neither, and is refused.

    If the user said that it `must_be_numbers`, no value is taken for a code or a placeholder.
    """
    numbers = plain_numbers(grid.cells[name], reading.decimal)
    if numbers is not None:
        column = ParsedColumn(reading, numbers_as_cells(reading, numbers))
    elif completed := completed_reading(grid, name, reading, must_be_numbers):
        column = ParsedColumn(completed, read_column(grid, name, completed))
    else:
        return None
    if must_be_numbers:
        return column
    if are_codes(grid, name, column.values):
        return None
    return without_placeholders(grid, name, column)
