"""What pyclf raises and warns with, and the pieces of its messages."""

import warnings
from collections.abc import Iterable

LONGEST_SHOWN = 60  # characters of one value in a message


class PyclfError(ValueError):
    """Bad input. The message names the place and the remedy."""


class NotFittedError(PyclfError, AttributeError):
    """A model was used before `fit`."""


class PyclfWarning(UserWarning):
    """The work went on, but something about it should be known."""


def printable(text: str) -> str:
    """Text on one line, with escapes for whatever could disturb a terminal."""
    # `ascii` gives the escape between quotes, which the slice takes off.
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def warn(message: str) -> None:
    """Issue a `PyclfWarning`, attributed to the caller of the function that warns."""
    warnings.warn(printable(message), PyclfWarning, stacklevel=3)


def truncate(text: str) -> str:
    """The text, cut to `LONGEST_SHOWN` characters and ended with "..." if it is longer."""
    if len(text) <= LONGEST_SHOWN:
        return text
    return text[: LONGEST_SHOWN - len("...")] + "..."


def short_repr(value: object) -> str:
    """The `repr` of a value, cut short enough for a message."""
    return truncate(repr(value))


def comma_list(values: Iterable[object], most: int = 12) -> str:
    """The first `most` values with commas between them, and "..." if there are more."""
    texts = [short_repr(value) for value in values]
    ending = ", ..." if len(texts) > most else ""
    return ", ".join(texts[:most]) + ending


def name_advice(wrong: object, names: Iterable[str]) -> str:
    """The advice for a wrong name: the closest of the right names, and a list of them.

    >>> name_advice("kn", ["knn", "svm"])
    "Did you mean 'knn'? Choose from 'knn', 'svm'."
    """
    from difflib import get_close_matches  # slow to import, and only mistakes need it

    by_lower_case = {name.lower(): name for name in names}
    closest = get_close_matches(str(wrong).lower(), by_lower_case, n=1, cutoff=0.5)
    guess = f"Did you mean {by_lower_case[closest[0]]!r}? " if closest else ""
    return f"{guess}Choose from {comma_list(by_lower_case.values()) or 'nothing'}."
