"""Values that stand for a missing one, such as -9999 and 9999-12-31."""

import re
from collections.abc import Sequence
from typing import cast

from ..engines.preparation import non_missing
from ..table.values import Cell, Day, show
from .cells import ParsedColumn
from .decimals import ENOUGH_VALUES
from .grid import Grid
from .notes import warn_and_note

NINES = re.compile(r"-9|-?99+(\.9+)?")
LEAST_DAYS_AWAY = 20 * 365  # from the middle date, for a date to be a placeholder
LATEST_REAL_DAY = 300_000  # some day in the year 2791


def find_placeholders(values: Sequence[Cell], are_dates: bool) -> list[float]:
    """The values of a column that stand for a missing one.

    They are its least or its greatest value, if that repeats and is over three times as far out as
    any other on its side. A number must be a run of nines, and is measured from 0. A date is
    measured from the middle one, and one in the far future is always a placeholder.
    """
    numbers = cast("list[float]", values if all(values) else non_missing(values))  # spares a copy
    origin: float = 0
    least_distance = 0
    placeholders: list[float] = []
    if are_dates:
        days = sorted(set(numbers))
        origin = days[len(days) // 2]
        least_distance = LEAST_DAYS_AWAY
        placeholders = [day for day in days if day > LATEST_REAL_DAY]
    if len(numbers) < ENOUGH_VALUES:
        return placeholders
    for outermost in (min, max):
        candidate = outermost(numbers)
        is_on_its_side = (candidate < 0) == (outermost is min)  # a least value of 99 is none
        is_plausible = are_dates or (is_on_its_side and NINES.fullmatch(show(candidate)))
        if not is_plausible or candidate in placeholders or numbers.count(candidate) < 2:
            continue
        others = set(numbers) - {candidate, *placeholders}
        distance_of_others = abs(outermost([origin, *others]) - origin)
        is_far_out = abs(candidate - origin) > max(3 * distance_of_others, least_distance)
        if len(others) > 1 and is_far_out:
            placeholders.append(candidate)
    return placeholders


def without_placeholders(grid: Grid, name: str, column: ParsedColumn) -> ParsedColumn:
    """The column with None for each placeholder, and with those as the `codes` of its reading.

    If it has any, the user is warned.
    """
    are_dates = column.reading.kind == "date"
    placeholders = find_placeholders(column.values, are_dates)
    if not placeholders:
        return column
    examples = ", ".join(show(Day(value) if are_dates else value) for value in placeholders[:5])
    warn_and_note(
        grid.notes,
        f"In column {name!r}, {examples} is far from the rest, so as a feature it is a missing "
        "value (--number keeps it).",
    )
    values = [None if value in placeholders else value for value in column.values]
    return ParsedColumn(column.reading._replace(codes=placeholders), values)
