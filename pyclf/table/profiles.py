"""What a model remembers of its training file's columns, to tell when a new file is unlike it."""

from __future__ import annotations

from binascii import crc32
from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple, Optional, cast

from .values import Cell, show

LEAST_RISE_IN_MISSING = 0.2  # a smaller rise in the share of missing cells is not worth a remark
LEAST_SHARE_FAR_OUT = 0.05  # nor is a smaller share of values far outside the range of training
ROWS_FOR_A_RANGE = 20  # fewer values say too little about a column's range


class Profile(NamedTuple):
    """A summary of one column."""

    rows: int
    missing: int
    total: float  # of the numbers, or of the other values' checksums. It shows the same file again
    quartiles: list[float]  # of numbers: the least, the lower quartile, the upper, the greatest


def profile_of(cells: Sequence[Cell], numbers: bool) -> Profile:
    """The profile of a column. It has quartiles only if the cells are `numbers`."""
    values = [cell for cell in cells if cell is not None]
    missing = len(cells) - len(values)
    if not numbers or not values:
        checksums = (crc32(ascii(value).encode()) * n for value, n in Counter(values).items())
        return Profile(len(cells), missing, sum(checksums), [])
    ordered = sorted(cast("list[float]", values))
    quarter = len(values) // 4
    quartiles = [ordered[0], ordered[quarter], ordered[-1 - quarter], ordered[-1]]
    return Profile(len(cells), missing, fsum(ordered), quartiles)


def is_far_outside(value: float, low: float, high: float) -> bool:
    """Whether a value lies outside a range by more than the range's width."""
    return not 2 * low - high <= value <= 2 * high - low


def is_missing_more_often(old: Profile, new: Profile) -> bool:
    """Whether the share of missing cells has risen much: by over four standard errors, and by over
    two rows.
    """
    old_share = (old.missing + 1) / (old.rows + 2)  # smoothed, so that its error is never 0
    standard_error = sqrt(old_share * (1 - old_share) * (1 / new.rows + 1 / old.rows))
    rise = new.missing / new.rows - old_share
    return rise > max(LEAST_RISE_IN_MISSING, 4 * standard_error, 2 / new.rows)


def has_other_scale(old: Profile, new: Profile, values: Sequence[float]) -> bool:
    """Whether a new column's values look as if they were in another unit than the old one's.

    A smaller unit sends values far out of the old range. A larger one only crowds them near 0.
    """
    low, lower_quartile, upper_quartile, high = old.quartiles
    new_low, _, _, new_high = new.quartiles
    largest_size = max(-new_low, new_high)
    if len(values) >= ROWS_FOR_A_RANGE:
        expected_size = max(-lower_quartile, upper_quartile)
    else:
        expected_size = low / 4  # a few values may all be small by chance
    if 0 < 5 * largest_size < expected_size:
        return True
    far_out = sum(is_far_outside(value, low, high) for value in values)
    range_is_known = old.rows - old.missing >= ROWS_FOR_A_RANGE
    return range_is_known and far_out >= LEAST_SHARE_FAR_OUT * len(values)


def range_in_words(profile: Profile) -> str:
    low, _, _, high = profile.quartiles
    return f"{show(low, 6)} to {show(high, 6)}"


def difference_in_words(old: Profile, cells: Sequence[Cell], amounts: bool) -> Optional[str]:
    """How a new column differs from that of training, or None unless it does so by far more than
    chance would have it. Ranges are compared only if the cells are `amounts`.
    """
    new = profile_of(cells, amounts)
    if is_missing_more_often(old, new):
        new_share, old_share = new.missing / new.rows, old.missing / old.rows
        return f"is empty in {new_share:.0%} of the rows, and was in {old_share:.0%}"
    if not old.quartiles or not new.quartiles:
        return None
    values = [cast(float, cell) for cell in cells if cell is not None]
    if has_other_scale(old, new, values):
        return f"runs from {range_in_words(new)}, and ran from {range_in_words(old)}"
    return None
