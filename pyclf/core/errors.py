"""What pyclf raises and warns with, and the checks on settings that every model needs."""

import warnings
from collections.abc import Collection, Iterable
from math import inf
from numbers import Integral, Real


class PyclfError(ValueError):
    """Bad input. The message names the place and the remedy."""


class NotFittedError(PyclfError, AttributeError):
    """A model was used before `fit`."""


class PyclfWarning(UserWarning):
    """The work went on, but something about it should be known."""


def warn(message: str) -> None:
    warnings.warn(message, PyclfWarning, stacklevel=3)


def brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def listed(values: Iterable[object], most: int = 12) -> str:
    shown = [brief(value) for value in values]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "")


def suggest(wrong: object, names: Iterable[str]) -> str:
    """The remedy for a wrong name: the nearest right one, and the choice.

    >>> suggest("kn", ["knn", "svm"])
    "Did you mean 'knn'? Choose from 'knn', 'svm'."
    """
    from difflib import get_close_matches  # slow to import, and only mistakes need it

    by_lower = {name.lower(): name for name in names}
    near = get_close_matches(str(wrong).lower(), by_lower, n=1, cutoff=0.5)
    guess = f"Did you mean {by_lower[near[0]]!r}? " if near else ""
    return f"{guess}Choose from {listed(by_lower.values()) or 'nothing'}."


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise PyclfError(f"There is no {name} {brief(value)}. {suggest(value, choices)}")


def check_flag(name: str, value: object) -> None:
    if value not in (True, False):
        raise PyclfError(f"{name} must be True or False, not {brief(value)}.")


def check_whole(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise PyclfError(f"{name} must be a whole number, {least} or more, not {brief(value)}.")


def check_number(name: str, value: object, *, zero: bool) -> None:
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else -1
    if not (0 < number < inf or (zero and number == 0)):
        bound = "0 or more" if zero else "above 0"
        raise PyclfError(f"{name} must be a finite number, {bound}, not {brief(value)}.")
