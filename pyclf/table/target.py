"""The labels in a table's target column, which are names rather than amounts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Optional

from ..guards.errors import comma_list, short_repr
from .reading import Reading, read_cell
from .values import MARKERS, Cell, comparable_text, strip_spaces

NO_LABEL = ("na", "n/a", "nan", "null")
MOST_NAMED_AMOUNTS = 12  # so few amounts with a unit, such as 10% and 20%, are names


def case_pattern(text: str) -> list[tuple[bool, bool]]:
    """For each character, whether it is a capital letter, and whether it is a small one."""
    return [(character.isupper(), character.islower()) for character in text]


def is_na_as_code(marker: str, values: Iterable[object]) -> bool:
    """Whether this marker of a missing value is an NA that is really a code, as for North America.

    It is if most of the other values have the same length and letter case.

    >>> is_na_as_code("NA", ["EU", "NA", "AS"]), is_na_as_code("NA", ["YES", "NO", "NA"])
    (True, False)
    """
    if marker.lower() != "na":
        return False
    others = [value for value in values if isinstance(value, str) and value.lower() not in MARKERS]
    patterns = [case_pattern(value) for value in others]
    return 2 * patterns.count(case_pattern(marker)) > len(others)


def unedited_texts(
    texts: Sequence[Optional[str]], cells: list[Cell], reading: Reading
) -> list[Optional[str]]:
    """The file's text of each cell, or None if it has none or has been given another value."""
    unedited: dict[tuple[Optional[str], Cell], str] = {
        (text, cell): strip_spaces(text)
        for text, cell in set(zip(texts, cells))
        if text is not None and comparable_text(read_cell(reading, text)) == comparable_text(cell)
    }
    return [unedited.get(pair) for pair in zip(texts, cells)]


def as_class_names(
    cells: list[Cell], kind: str, reading: Reading, texts: Sequence[Optional[str]]
) -> tuple[list[Cell], str]:
    """The cells and the kind of a column, once what only suits a feature is undone: a date, or an
    amount such as 10%, is its text again, and 99 is no longer a missing value.
    """
    text_of: dict[Cell, str] = {
        cell: text for text, cell in zip(texts, cells) if text and cell is not None
    }
    has_unit = any(unit in text for unit in reading.units for text in text_of.values())
    are_named_amounts = has_unit and len(set(cells)) <= MOST_NAMED_AMOUNTS
    if reading.kind in ("date", "time") or are_named_amounts:
        all_have_text = len(text_of) == len(set(cells) - {None})
        if all_have_text:
            names: list[Cell] = [text_of.get(cell) for cell in cells]
            names_repeat = 2 * len(set(names)) <= len(names)
            return names, "category" if names_repeat else "id"
    elif reading.codes:
        literal = reading._replace(codes=[])
        cells = [read_cell(literal, text) if text else cell for text, cell in zip(texts, cells)]
    return cells, kind


def merge_notes(name: str, labels: list[Cell], texts: Sequence[Optional[str]]) -> list[str]:
    """A note for each label that the file writes in several ways."""
    spellings_of: dict[Cell, dict[str, None]] = {}  # the inner dicts are sets that keep their order
    for text, label in zip(texts, labels):
        if text is not None and label is not None:
            spellings_of.setdefault(label, {})[text] = None
    return [
        f"The labels {comma_list(spellings)} in {name!r} are one class, {short_repr(label)} "
        "(--category keeps them apart)."
        for label, spellings in spellings_of.items()
        if len(spellings) > 1
    ]


def labels_of(
    name: str,
    cells: list[Cell],
    kind: str,
    reading: Optional[Reading],
    texts: Sequence[Optional[str]],
) -> tuple[list[Cell], str, list[str]]:
    """The label of each row or None, the column's kind, and a note for each merge of labels.

    `reading` and `texts` say how the column was read and written, if it came from a file.
    """
    if reading:
        texts = unedited_texts(texts, cells, reading)
        cells, kind = as_class_names(cells, kind, reading, texts)
    words = {cell for cell in cells if isinstance(cell, str)}
    markers = {
        word for word in words if word.lower() in NO_LABEL and not is_na_as_code(word, words)
    }
    labels = [None if isinstance(cell, str) and cell in markers else cell for cell in cells]
    notes = merge_notes(name, labels, texts) if kind in ("number", "category") else []
    return labels, kind, notes
