"""What pyclf raises and warns with, and the pieces of its messages."""

import warnings
from collections.abc import Iterable


class PyclfError(ValueError):
    """Bad input. The message names the place and the remedy."""


class NotFittedError(PyclfError, AttributeError):
    """A model was used before `fit`."""


class PyclfWarning(UserWarning):
    """The work went on, but something about it should be known."""


def printable(text: str) -> str:
    """Text on one line, with escapes for whatever could disturb a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def warn(message: str) -> None:
    warnings.warn(printable(message), PyclfWarning, stacklevel=3)


def short_repr(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def comma_list(values: Iterable[object], most: int = 12) -> str:
    shown = [short_repr(value) for value in values]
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
    return f"{guess}Choose from {comma_list(by_lower.values()) or 'nothing'}."
