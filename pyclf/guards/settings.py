"""The checks on settings that every estimator needs."""

from __future__ import annotations

from collections.abc import Collection
from math import inf
from numbers import Integral, Real
from typing import Optional

from .errors import PyclfError, short_repr, suggest


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise PyclfError(f"There is no {name} {short_repr(value)}. {suggest(value, choices)}")


def check_flag(name: str, value: object) -> None:
    if value not in (True, False):
        raise PyclfError(f"{name} must be True or False, not {short_repr(value)}.")


def check_whole(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise PyclfError(
            f"{name} must be a whole number, {least} or more, not {short_repr(value)}."
        )


def check_count_or_share(name: str, value: object, least: int) -> None:
    if isinstance(value, Integral):
        check_whole(name, value, least)
    elif not isinstance(value, Real) or not 0 < float(value) <= 1:
        raise PyclfError(
            f"{name} must be a whole number, {least} or more, or a share up to 1.0, not "
            f"{short_repr(value)}."
        )


def check_number(name: str, value: object, *, zero: bool) -> None:
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else -1
    if not (0 < number < inf or (zero and number == 0)):
        bound = "0 or more" if zero else "above 0"
        raise PyclfError(f"{name} must be a finite number, {bound}, not {short_repr(value)}.")
    if number >= 1e100 and name != "C":  # which is a way to say that there is no penalty
        raise PyclfError(f"{name} must be below 1e100, or sums with it would overflow.")


def check_seed(value: Optional[int]) -> None:
    if value is not None:
        check_whole("random_state", value, 0)


def seed_of(value: Optional[int]) -> int:
    """Results never depend on chance, so None is the seed 0."""
    return int(value or 0)


def check_jobs(n_jobs: object) -> None:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise PyclfError(
            f"n_jobs must be a number of processes, or -1 for all, not {short_repr(n_jobs)}."
        )
