"""Which columns are dates or times, and how they are written.

A reading must be plausible for the whole column. Of several, that which keeps the values close
together wins.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Optional, cast

from ..engines.preparation import non_missing
from ..guards.errors import PyclfError
from ..table.dates import parse_date, parse_time
from ..table.reading import Reading
from ..table.values import BLANKS, MARKERS, Cell, trimmed
from .cells import read_column
from .decimals import ENOUGH, FEW
from .grid import Grid
from .notes import alert
from .options import ORDERS, Options
from .placeholders import without_placeholders

NUMBERED = re.compile(r"(?<![0-9./-])[0-9]{1,2}([-/.])[0-9]{1,2}\1[0-9]+")  # it needs an order
COMPACT = re.compile(r"[0-9]{8}|[0-9]{4}-[0-9]{2}")  # 20210101, 1990-01
TIME = re.compile(r"[\sT,]+[0-9]{1,2}:.*")
NEVER = re.compile(r"000[01]-0[01]-0[01].*")  # what databases write for no date
USUAL_YEAR = 1985  # two-digit years lie as near to it as they can, whatever the year is now


def texts_of(cells: Iterable[str], options: Options) -> list[str]:
    markers = {*BLANKS, *MARKERS, *map(str.lower, options.missing)}
    return [text for text in map(trimmed, dict.fromkeys(cells)) if text.lower() not in markers]


def spread(values: Sequence[Optional[float]]) -> float:
    """How far apart the values lie, without the outer twentieths."""
    ordered = sorted(cast("Sequence[float]", values))
    return ordered[~(len(ordered) // 20)] - ordered[len(ordered) // 20]


def closest(spreads: Mapping[str, float]) -> list[str]:
    """The readings that no other beats by half."""
    return [name for name, own in spreads.items() if own <= 2 * min(spreads.values())]


def century_of(dates: Sequence[str], order: str) -> tuple[int, list[int], bool]:
    """The first of the hundred years that two digits stand for; the years that they then are; and
    whether that is in doubt. Round the circle of years, the dates begin after the widest gap.
    """
    days = ((parse_date(own, order, 1901), parse_date(own, order, 2001)) for own in dates)
    used = sorted(
        {date.fromordinal(int(a) + 719163).year for a, b in days if a != b and a is not None}
    )
    gaps = sorted(((b - a) % 100 or 100, b) for a, b in zip(used[-1:] + used, used))
    if not gaps:
        return 1969, [], False
    (widest, first), doubt = gaps[-1], len(gaps) > 1 and gaps[-1][0] < 2 * gaps[-2][0]
    middle = first + (100 - widest) // 2
    start = middle - 50 + 100 * round((USUAL_YEAR - middle) / 100)
    usual = min(gaps, key=lambda gap: (gap[1] - 1969) % 100)[0]  # the gap that POSIX counts on
    start = 1969 if doubt and 2 * usual > widest else start
    return start, sorted(start + (year - start) % 100 for year in used), doubt


def possible_orders(cells: Sequence[str], options: Options) -> list[str]:
    """The orders that are plausible for a column's dates; [""] if none is needed."""
    dates = list({match[0] for match in map(NUMBERED.search, cells) if match})
    if options.dates or not dates:
        return [ORDERS.get(options.dates or "", "")]
    orders = [own for own in ORDERS.values() if all(parse_date(d, own) is not None for d in dates)]
    centuries = {own: century_of(dates, own)[0] for own in orders}
    # Within a year it shows nothing: twelve days of January may be the firsts of twelve months.
    return closest(
        {
            own: max(366, spread([parse_date(d, own, centuries[own]) for d in dates]))
            for own in orders
        }
    )


def are_compact(cells: Sequence[str]) -> bool:
    """As 20210101 and 1990-01 are, and the school years 2010-11 and 2011-12 are not."""
    recent = all(COMPACT.fullmatch(cell) and cell[:2] in ("18", "19", "20", "99") for cell in cells)
    dates = recent and all(parse_date(cell, "ymd") is not None for cell in cells)
    return dates and not all(cell[4:] == f"-{(int(cell[:4]) + 1) % 100:02}" for cell in cells)


def clock_order(cells: Sequence[str]) -> str:
    """Whether 25:41 is in hours or in minutes, as it is for "h:m:s" too."""
    short = [cell for cell in cells if cell.count(":") == 1]
    if len(short) == len(cells):
        minutes = any("." in cell or (parse_time(cell, "h:m") or 0) > 1 for cell in cells)
        return "m:s" if minutes and all(parse_time(c, "m:s") is not None for c in cells) else "h:m"
    values = {own: [parse_time(cell, own) for cell in cells] for own in ("h:m", "h:m:s")}
    spreads = {own: spread(found) for own, found in values.items() if None not in found}
    if not short:
        return "h:m:s" if all(cell[1] == ":" and cell[-1].isdigit() for cell in cells) else "h:m"
    return min(spreads, key=spreads.__getitem__, default="h:m")


def readings_of(
    grid: Grid, name: str, asked: Optional[str], options: Options
) -> Optional[list[Reading]]:
    """The plausible readings of a column as dates or times. None if it is something else."""
    sample = texts_of(grid.cells[name][:2000].split("\0")[:30], options)
    dates = sum(
        any(parse_date(cell, own) is not None for own in ORDERS.values()) for cell in sample
    )
    times = sum(
        parse_time(cell, "h:m:s") is not None or parse_time(cell, "h:m") is not None
        for cell in sample
    )
    kind = "time" if 2 * times > len(sample) else "date" if 2 * dates > len(sample) else None
    if asked != "date" and kind is None:
        return None
    cells = texts_of(grid.column(name), options)
    repeat = not asked and len(grid.lines) >= max(ENOUGH, 2 * len(cells))
    if kind == "time" and asked != "date":
        return None if repeat and len(cells) <= FEW else [Reading("time", order=clock_order(cells))]
    never = [cell for cell in cells if NEVER.fullmatch(cell)]
    if any(map(COMPACT.fullmatch, sample)):
        plausible = not asked and are_compact(cells) and not (repeat and len(cells) < ENOUGH)
        return [Reading("date", order="ymd")] if plausible or asked == "date" else None
    days, found = list({TIME.sub("", cell) for cell in cells}), []
    for order in possible_orders(days, options):
        century, years, _ = century_of(days, order)
        if years and repeat and len(cells) <= FEW and ("." in cells[0] or not options.dates):
            return None  # such as versions
        found.append(Reading("date", order=order, gaps=[*never], century=century))
    return found


def note_reading(grid: Grid, name: str, reading: Reading, cells: list[Cell]) -> None:
    if reading.kind == "time":
        short = "hours and minutes" if reading.order == "h:m" else "minutes and seconds"
        return grid.notes.append(f"Column {name!r} is read as times, with two fields as {short}.")
    days = list(
        {TIME.sub("", text) for text, cell in zip(grid.column(name), cells) if cell is not None}
    )
    _, years, doubt = century_of(list(map(trimmed, days)), reading.order)
    order = [f"{word} (--dates)" for word, own in ORDERS.items() if own == reading.order]
    ways = order + [f"with its years as {years[0]} to {years[-1]}" for _ in years[:1]]
    if ways:
        message = f"Column {name!r} is read as dates, {', '.join(ways)}."
        if doubt:
            return alert(grid.notes, f"{message} If that is wrong, write the years in four digits.")
        grid.notes.append(message)


def date_columns(
    grid: Grid, asked: Mapping[str, str], options: Options
) -> dict[str, tuple[Reading, list[Cell]]]:
    """The reading and the values of each such column. One that cannot be read stays text."""
    names = [name for name in grid.cells if asked.get(name, "date") in ("date", "number")]
    choices = {name: readings_of(grid, name, asked.get(name), options) for name in names}
    shown = {own[0].order for own in choices.values() if own and len(own) == 1} & {*ORDERS.values()}
    found = {}
    for name, readings in choices.items():
        if readings is None:
            continue
        readings = [own for own in readings if {own.order} == shown] or readings  # others settle it
        try:
            if len(readings) > 1:
                orders = [own.order for own in readings]
                ways = " or ".join(f"--dates {word}" for word, o in ORDERS.items() if o in orders)
                raise PyclfError(
                    f"The dates in column {name!r} do not show the order of day, month and year. "
                    f"Give {ways} (dates= in Python)."
                )
            if not readings:
                raise PyclfError(
                    f"No one order of day and month reads all the dates in column {name!r}. "
                    "Correct them."
                )
            reading = options.applied(readings[0])
            cells = read_column(grid, name, reading)
        except PyclfError as error:
            if name in asked:
                raise
            alert(grid.notes, f"{error} Until then the column is read as text.")
            continue
        note_reading(grid, name, reading, cells)
        for text in readings[0].gaps:
            alert(grid.notes, f"In column {name!r}, {text} is no date, so it is a missing value.")
        keep = name in asked or reading.kind == "time" or not non_missing(cells)
        found[name] = (reading, cells) if keep else without_placeholders(grid, name, reading, cells)
    return found
