"""Values that stand for none, such as -9999 and 9999-12-31."""

import re
from collections.abc import Sequence
from typing import cast

from ..engines.preparation import non_missing
from ..table.reading import Reading
from ..table.values import Cell, Day, show
from .decimals import ENOUGH
from .grid import Grid
from .notes import alert

NINES = re.compile(r"-9|-?99+(\.9+)?")
LEAST_DAYS, END_OF_TIME = 20 * 365, 300_000  # from the other dates; and some day in the year 2791


def placeholders(values: Sequence[Cell], dates: bool) -> list[float]:
    """Repeated values that are over three times as far out as any other on their side. A number
    must be a run of nines, and is measured from 0. A date is measured from the middle one.
    """
    numbers = cast("list[float]", values if all(values) else non_missing(values))
    origin = sorted(set(numbers))[len(set(numbers)) // 2] if dates else 0
    codes = sorted({day for day in numbers if day > END_OF_TIME}) if dates else []
    for end in (min, max) if len(numbers) >= ENOUGH else ():
        code = end(numbers)
        odd = dates or (NINES.fullmatch(show(code)) and (code < 0) == (end is min))
        if odd and code not in codes and numbers.count(code) > 1:
            rest = {number for number in numbers if number != code and number not in codes}
            edge = end(origin, origin, *rest)
            if len(rest) > 1 and abs(code - origin) > max(
                3 * abs(edge - origin), dates * LEAST_DAYS
            ):
                codes.append(code)
    return codes


def without_placeholders(
    grid: Grid, name: str, reading: Reading, values: list[Cell]
) -> tuple[Reading, list[Cell]]:
    dates = reading.kind == "date"
    codes = placeholders(values, dates)
    if not codes:
        return reading, values
    alert(
        grid.notes,
        f"In column {name!r}, {', '.join(show(Day(c) if dates else c) for c in codes[:5])} is far "
        "from the rest, so as a feature it is a missing value (--number keeps it).",
    )
    return reading._replace(codes=codes), [None if v in codes else v for v in values]
