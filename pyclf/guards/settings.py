"""The checks on settings that every estimator needs."""

from __future__ import annotations

from collections.abc import Collection
from math import inf, nan
from numbers import Integral, Real
from typing import Optional, cast

from .errors import PyclfError, name_advice, short_repr

LARGEST_SETTING = 1e100  # sums with a larger number would overflow


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a setting that is none of the choices, and suggest the closest."""
    if not isinstance(value, str) or value not in choices:
        raise PyclfError(f"There is no {name} {short_repr(value)}. {name_advice(value, choices)}")


def check_flag(name: str, value: object) -> None:
    """Refuse a setting that is neither True nor False."""
    if value not in (True, False):
        raise PyclfError(f"{name} must be True or False, not {short_repr(value)}.")


def check_whole_number(name: str, value: object, least: int) -> None:
    """Refuse a setting that is not a whole number of `least` or more."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise PyclfError(
            f"{name} must be a whole number, {least} or more, not {short_repr(value)}."
        )


def check_count_or_share(name: str, value: object, least: int) -> None:
    """Refuse a setting that is neither a whole number of `least` or more, nor a share in (0, 1]."""
    if isinstance(value, Integral):
        check_whole_number(name, value, least)
    elif not isinstance(value, Real) or not 0 < float(value) <= 1:
        raise PyclfError(
            f"{name} must be a whole number, {least} or more, or a share up to 1.0, not "
            f"{short_repr(value)}."
        )


def check_number(name: str, value: object, *, zero: bool) -> None:
    """Refuse a setting that is not a finite number above 0. With `zero`, 0 is allowed too."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    try:
        number = float(cast(Real, value)) if is_number else nan  # which fails every comparison
    except OverflowError:  # a whole number that is too large for a float
        number = inf
    if not (0 < number < inf or (zero and number == 0)):
        bound = "0 or more" if zero else "above 0"
        raise PyclfError(f"{name} must be a finite number, {bound}, not {short_repr(value)}.")
    if number >= LARGEST_SETTING and name != "C":  # a huge C is a way to ask for no penalty
        raise PyclfError(f"{name} must be below 1e100, or sums with it would overflow.")


def check_seed(value: Optional[int]) -> None:
    """Refuse a `random_state` that is neither None nor a whole number of 0 or more."""
    if value is not None:
        check_whole_number("random_state", value, 0)


def seed_of(value: Optional[int]) -> int:
    """The seed that a `random_state` stands for. None is 0, so results never depend on chance."""
    return int(value or 0)


def check_jobs(n_jobs: object) -> None:
    """Refuse an `n_jobs` that is neither None nor a whole number other than 0."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise PyclfError(
            f"n_jobs must be a number of processes, or -1 for all, not {short_repr(n_jobs)}."
        )
