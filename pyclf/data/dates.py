"""Which columns are dates or times, and how they are written.

A reading must be plausible for the whole column. Of several, that which keeps the values close
together wins.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple, Optional, cast

from ..engines.preparation import non_missing
from ..guards.errors import PyclfError
from ..table.dates import parse_date, parse_time
from ..table.reading import Reading
from ..table.values import BLANKS, MARKERS, ORDINAL_OF_1970, strip_spaces
from .cells import ParsedColumn, read_column
from .decimals import ENOUGH_VALUES, MOST_CODES
from .grid import Grid
from .notes import warn_and_note
from .options import ORDERS, Options
from .placeholders import without_placeholders

NEEDS_ORDER = re.compile(r"(?<![0-9./-])[0-9]{1,2}([-/.])[0-9]{1,2}\1[0-9]+")  # 2/1/1970, 02.01.70
COMPACT_DATE = re.compile(r"[0-9]{8}|[0-9]{4}-[0-9]{2}")  # 20210101, 1990-01
TIME_AFTER_DATE = re.compile(r"[\sT,]+[0-9]{1,2}:.*")
NULL_DATE = re.compile(r"000[01]-0[01]-0[01].*")  # what databases write for no date

USUAL_YEAR = 1985  # two-digit years lie as near to it as they can, whatever the year is now
POSIX_CENTURY = 1969  # POSIX takes two digits for one of the hundred years from this one on
SAMPLE_CHARACTERS, SAMPLE_DATES = 2000, 30  # of a column, to tell whether it is worth a closer look


def distinct_texts(cells: Iterable[str], options: Options) -> list[str]:
    """The different cells that are not missing values, without their outer spaces."""
    markers = {*BLANKS, *MARKERS, *map(str.lower, options.missing)}
    return [text for text in map(strip_spaces, dict.fromkeys(cells)) if text.lower() not in markers]


def inner_range(values: Sequence[Optional[float]]) -> float:
    """The range of some numbers, without the lowest and the highest twentieth of them."""
    ordered = sorted(cast("Sequence[float]", values))
    twentieth = len(ordered) // 20
    return ordered[-1 - twentieth] - ordered[twentieth]


class Century(NamedTuple):
    """What the two-digit years of a column stand for."""

    first_year: int  # of the hundred that two digits can stand for
    years: list[int]  # those of the column, in full and in order
    is_in_doubt: bool


class YearGap(NamedTuple):
    """A stretch of years in which a column has no date."""

    width: int
    next_year: int


def two_digit_years(dates: Sequence[str], order: str) -> list[int]:
    """The different years that these dates write in two digits, in order, as 1901 to 2000."""
    years = set()
    for text in dates:
        day = parse_date(text, order, 1901)
        if day is not None and day != parse_date(text, order, 2001):  # so the century matters
            years.add(date.fromordinal(int(day) + ORDINAL_OF_1970).year)
    return sorted(years)


def guess_century(dates: Sequence[str], order: str) -> Century:
    """The century that keeps the two-digit years of these dates closest together.

    The years lie on a circle, where 00 follows 99, and the dates begin after the widest gap. If the
    next widest is over half as wide, that is in doubt. POSIX's century is then taken, if it too
    begins in so wide a gap.
    """
    years = two_digit_years(dates, order)
    if not years:
        return Century(POSIX_CENTURY, [], is_in_doubt=False)
    gaps = sorted(
        YearGap((year - previous) % 100 or 100, year)
        for previous, year in zip([years[-1], *years], years)
    )
    widest = gaps[-1]
    is_in_doubt = len(gaps) > 1 and widest.width < 2 * gaps[-2].width
    posix_gap = min(gaps, key=lambda gap: (gap.next_year - POSIX_CENTURY) % 100)
    if is_in_doubt and widest.width < 2 * posix_gap.width:
        first_year = POSIX_CENTURY
    else:
        middle_year = widest.next_year + (100 - widest.width) // 2
        middle_year += 100 * round((USUAL_YEAR - middle_year) / 100)
        first_year = middle_year - 50
    full_years = sorted(first_year + (year - first_year) % 100 for year in years)
    return Century(first_year, full_years, is_in_doubt)


def possible_orders(cells: Sequence[str], options: Options) -> list[str]:
    """The orders of day, month and year that are plausible for a column; [""] if none is needed.

    Such an order reads every date, and spreads them at most twice as widely as any other does.
    """
    if options.dates:
        return [ORDERS[options.dates]]
    dates = list({match[0] for match in map(NEEDS_ORDER.search, cells) if match})
    if not dates:
        return [""]
    ranges = {}
    for order in ORDERS.values():
        if all(parse_date(text, order) is not None for text in dates):
            century = guess_century(dates, order).first_year
            days = [parse_date(text, order, century) for text in dates]
            # Under a year shows nothing: twelve days of January may be the firsts of twelve months.
            ranges[order] = max(366, inner_range(days))
    return [order for order in ranges if ranges[order] <= 2 * min(ranges.values())]


def are_compact_dates(cells: Sequence[str]) -> bool:
    """Whether all the cells are dates like 20210101 or 1990-01. School years like 2010-11 are not.

    The years must be from 1800 to 2099, or placeholders such as 9999.
    """
    centuries = ("18", "19", "20", "99")
    if not all(COMPACT_DATE.fullmatch(cell) and cell[:2] in centuries for cell in cells):
        return False
    are_school_years = all(cell[4:] == f"-{(int(cell[:4]) + 1) % 100:02}" for cell in cells)
    return not are_school_years and all(parse_date(cell, "ymd") is not None for cell in cells)


def guess_clock(cells: Sequence[str]) -> str:
    """How a column writes its times: "h:m", "m:s" or "h:m:s".

    Two fields, as in 25:41, are hours and minutes in the first, and minutes and seconds in the
    others.
    """
    with_two_fields = sum(cell.count(":") == 1 for cell in cells)
    if with_two_fields == len(cells):
        # Only seconds have a fraction, and no time of day is past 24:00.
        suggests_minutes = any("." in cell or (parse_time(cell, "h:m") or 0) > 1 for cell in cells)
        if suggests_minutes and all(parse_time(cell, "m:s") is not None for cell in cells):
            return "m:s"
        return "h:m"
    if with_two_fields == 0:
        are_durations = all(cell[1] == ":" and cell[-1].isdigit() for cell in cells if ":" in cell)
        return "h:m:s" if are_durations else "h:m"
    ranges = {}  # With both forms, the clock wins that keeps the times closest together.
    for clock in ("h:m", "h:m:s"):
        times = [parse_time(cell, clock) for cell in cells]
        if None not in times:
            ranges[clock] = inner_range(times)
    return min(ranges, key=lambda clock: ranges[clock], default="h:m")


def date_or_time(cells: Sequence[str]) -> Optional[str]:
    """The kind that most of the cells can be read as: "time", or else "date", or else None."""
    times = sum(
        parse_time(cell, "h:m:s") is not None or parse_time(cell, "h:m") is not None
        for cell in cells
    )
    if 2 * times > len(cells):
        return "time"
    dates = sum(
        any(parse_date(cell, order) is not None for order in ORDERS.values()) for cell in cells
    )
    return "date" if 2 * dates > len(cells) else None


def plausible_readings(
    grid: Grid, name: str, told_kind: Optional[str], options: Options
) -> Optional[list[Reading]]:
    """The plausible readings of a column as dates or times, or None if it is something else.

    The list is empty if the column holds dates that no one order reads. A few repeated values may
    be categories instead, unless the user gave the column a kind.
    """
    first_cells = grid.cells[name][:SAMPLE_CHARACTERS].split("\0")[:SAMPLE_DATES]
    sample = distinct_texts(first_cells, options)
    kind = "date" if told_kind == "date" else date_or_time(sample)
    if kind is None:
        return None
    cells = distinct_texts(grid.column(name), options)
    cells_repeat = len(grid.row_lines) >= max(ENOUGH_VALUES, 2 * len(cells))
    may_be_codes = not told_kind and cells_repeat and len(cells) <= MOST_CODES
    if kind == "time":
        return None if may_be_codes else [Reading("time", order=guess_clock(cells))]
    if any(map(COMPACT_DATE.fullmatch, sample)):
        are_too_few = cells_repeat and len(cells) < ENOUGH_VALUES
        is_plausible = not told_kind and not are_too_few and are_compact_dates(cells)
        return [Reading("date", order="ymd")] if is_plausible or told_kind == "date" else None
    return date_readings(cells, may_be_codes, options)


def date_readings(
    cells: Sequence[str], may_be_codes: bool, options: Options
) -> Optional[list[Reading]]:
    """A reading for each plausible order of these dates.

    It is None if they `may_be_codes` and have two-digit years, as versions like 10.2.13 seem to.
    An order from the user overrules that, unless they are written with points.
    """
    null_dates = [cell for cell in cells if NULL_DATE.fullmatch(cell)]
    dates = list({TIME_AFTER_DATE.sub("", cell) for cell in cells})
    readings = []
    for order in possible_orders(dates, options):
        century = guess_century(dates, order)
        if may_be_codes and century.years and ("." in cells[0] or not options.dates):
            return None
        readings.append(
            Reading("date", order=order, gaps=[*null_dates], century=century.first_year)
        )
    return readings


def only_reading(name: str, readings: Sequence[Reading]) -> Reading:
    """The one reading of a column of dates. If there are several, or none, it is refused."""
    if not readings:
        raise PyclfError(
            f"No one order of day and month reads all the dates in column {name!r}. Correct them."
        )
    if len(readings) > 1:
        orders = [reading.order for reading in readings]
        flags = " or ".join(f"--dates {word}" for word, order in ORDERS.items() if order in orders)
        raise PyclfError(
            f"The dates in column {name!r} do not show the order of day, month and year. "
            f"Give {flags} (dates= in Python)."
        )
    return readings[0]


def note_time_reading(grid: Grid, name: str, reading: Reading) -> None:
    """Add to the grid's notes what two fields, as in 25:41, mean in this column."""
    meaning = "hours and minutes" if reading.order == "h:m" else "minutes and seconds"
    grid.notes.append(f"Column {name!r} is read as times, with two fields as {meaning}.")


def note_date_reading(grid: Grid, name: str, column: ParsedColumn) -> None:
    """Add to the grid's notes the order and the century of a column's dates, if it needed either.

    If the century is in doubt, the user is warned too.
    """
    dates = {
        TIME_AFTER_DATE.sub("", text)
        for text, value in zip(grid.column(name), column.values)
        if value is not None
    }
    century = guess_century(list(map(strip_spaces, dates)), column.reading.order)
    guesses = [f"{word} (--dates)" for word in ORDERS if ORDERS[word] == column.reading.order]
    if century.years:
        guesses.append(f"with its years as {century.years[0]} to {century.years[-1]}")
    if not guesses:
        return
    message = f"Column {name!r} is read as dates, {', '.join(guesses)}."
    if century.is_in_doubt:
        warn_and_note(grid.notes, f"{message} If that is wrong, write the years in four digits.")
    else:
        grid.notes.append(message)


def order_of_file(candidates: Iterable[Optional[list[Reading]]]) -> Optional[str]:
    """The order of day, month and year of the columns that have only one plausible reading, or
    None if there are none or they disagree.
    """
    orders = {readings[0].order for readings in candidates if readings and len(readings) == 1}
    orders &= set(ORDERS.values())
    return orders.pop() if len(orders) == 1 else None


def read_date_columns(
    grid: Grid, told_kinds: Mapping[str, str], options: Options
) -> dict[str, ParsedColumn]:
    """The columns that hold dates or times, by name, each with its reading and its values.

    One that cannot be read is left to be text, with a warning; or it is refused, if the user gave
    it a kind.
    """
    names = [name for name in grid.cells if told_kinds.get(name) in (None, "date", "number")]
    candidates = {
        name: plausible_readings(grid, name, told_kinds.get(name), options) for name in names
    }
    file_order = order_of_file(candidates.values())
    columns = {}
    for name, readings in candidates.items():
        if readings is None:
            continue
        in_file_order = [reading for reading in readings if reading.order == file_order]
        try:
            guess = only_reading(name, in_file_order or readings)
            reading = options.apply_to(guess)
            column = ParsedColumn(reading, read_column(grid, name, reading))
        except PyclfError as error:
            if name in told_kinds:
                raise
            warn_and_note(grid.notes, f"{error} Until then the column is read as text.")
            continue
        if reading.kind == "time":
            note_time_reading(grid, name, reading)
        else:
            note_date_reading(grid, name, column)
        for null_date in guess.gaps:
            message = f"In column {name!r}, {null_date} is no date, so it is a missing value."
            warn_and_note(grid.notes, message)
        if reading.kind == "date" and name not in told_kinds and non_missing(column.values):
            column = without_placeholders(grid, name, column)
        columns[name] = column
    return columns
