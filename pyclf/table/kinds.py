"""What kind of column some values make."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from .frames import as_value
from .values import Cell, Day

MOST_CHOICES = 40  # that one question of a survey may offer


def are_choices(cells: Iterable[object]) -> bool:
    """Whether these are the answers to "tick all that apply", such as `bus;bike` or `2,5,9`.

    They are lists of different lengths, in which a few choices make at least twice as many
    different cells, and none stands twice in one.

    >>> are_choices(["a", "b", "c", "a;b", "a;c", "b;c"]), are_choices(["Doe, J", "Roe, J"])
    (True, False)
    """
    choices: set[str] = set()
    answers: set[frozenset[str]] = set()
    for cell in filter(None, cells):
        parts = [part.strip() for part in re.split("[;,|]", str(cell))]
        ticked = list(filter(None, parts))
        choices.update(ticked)
        answers.add(frozenset(ticked))
        if len(choices) > MOST_CHOICES or len(set(ticked)) < len(ticked):
            return False
    return len(answers) >= 2 * len(choices) > 0 and len(set(map(len, answers))) > 1


def kind_of(cells: Sequence[Cell]) -> str:
    """The kind that most of a column's values show: "number", "date", "category", "text" or, if
    they are mappings, "counts".
    """
    types = set(map(type, cells))
    if types & {int, float} and types <= {int, float, type(None)}:
        return "number"
    values = cells if types <= {str, type(None)} else map(as_value, cells)
    present = [value for value in values if value is not None and value == value]  # NaN != NaN
    if present and isinstance(present[0], Mapping):
        return "counts"
    if 2 * sum(isinstance(value, Day) for value in present) > len(present):
        return "date"
    strings = [value for value in present if isinstance(value, str)]
    if 2 * len(strings) > len(present):
        return kind_of_strings(strings)
    return "category" if all(isinstance(value, bool) for value in present) else "number"


def kind_of_strings(strings: Sequence[str]) -> str:
    """The kind of a column of strings: "number" if they are decimals, "text" if they are lists of
    choices or varied phrases of three words or more on average, and otherwise "category".
    """
    distinct = set(strings)
    are_numerals = all(re.fullmatch(r"-?\d*(\.\d*)?|NA|\?", value) for value in distinct)
    if are_numerals and any(re.search(r"\.\d", value) for value in distinct):
        return "number"  # measurements left as text, which a model will then refuse
    if are_choices(distinct):
        return "text"  # so that each choice is counted as a word
    are_phrases = sum(len(value.split()) for value in distinct) >= 3 * len(distinct)
    are_varied = 2 * len(distinct) > len(strings) or len(distinct) > 100
    return "text" if are_phrases and are_varied and len(distinct) > 3 else "category"
