"""What a model remembers of its training file's columns, to tell when a new file is unlike it."""

from __future__ import annotations

from binascii import crc32
from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple, Optional, cast

from .values import Cell, show

LEAST_SHARE, LEAST_ROWS = 0.05, 20


class Profile(NamedTuple):
    rows: int
    missing: int
    total: float  # of the numbers, or of the other values' checksums. It shows the same file again
    quartiles: list[float]  # of numbers: the least, the lower quartile, the upper, the greatest


def profile_of(cells: Sequence[Cell], numbers: bool) -> Profile:
    values = [cell for cell in cells if cell is not None]
    counts = len(cells), len(cells) - len(values)
    if not numbers or not values:
        checksums = (crc32(ascii(value).encode()) * n for value, n in Counter(values).items())
        return Profile(*counts, sum(checksums), [])
    ordered, quarter = sorted(cast("list[float]", values)), len(values) // 4
    return Profile(*counts, fsum(ordered), [ordered[i] for i in (0, quarter, ~quarter, -1)])


def difference_in_words(old: Profile, cells: Sequence[Cell], amounts: bool) -> Optional[str]:
    """How a new column differs from that of training, if by far more than chance would have it."""
    new = profile_of(cells, amounts)
    was, now = (old.missing + 1) / (old.rows + 2), new.missing / new.rows
    if now - was > max(
        0.2, 4 * sqrt(was * (1 - was) * (1 / new.rows + 1 / old.rows)), 2 / new.rows
    ):
        return f"is empty in {now:.0%} of the rows, and was in {old.missing / old.rows:.0%}"
    if not old.quartiles or not new.quartiles:
        return None
    (low, lower, upper, high), (least, *_, most) = old.quartiles, new.quartiles
    values = [cast(float, cell) for cell in cells if cell is not None]
    far = sum(not 2 * low - high <= value <= 2 * high - low for value in values)
    # A smaller unit sends values out of the range. A larger one only crowds them near 0.
    size, usual = max(-least, most), max(-lower, upper)
    shrunk = 0 < 5 * size < (usual if len(values) >= LEAST_ROWS else low / 4)
    if shrunk or (far >= LEAST_SHARE * len(values) and old.rows - old.missing >= LEAST_ROWS):
        ranges = [f"{show(a, 6)} to {show(b, 6)}" for a, b in ((least, most), (low, high))]
        return "runs from {}, and ran from {}".format(*ranges)
    return None
