"""The labels in a table's target column, which are names rather than amounts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Optional

from ..guards.errors import comma_list, short_repr
from .reading import Reading, read_cell
from .values import MARKERS, Cell, comparable_text, trimmed

NO_LABEL = ("na", "n/a", "nan", "null")
MOST_NAMED_AMOUNTS = 12  # so few amounts with a unit, such as 10% and 20%, are names


def shape(text: str) -> list[tuple[bool, bool]]:
    return [(c.isupper(), c.islower()) for c in text]


def is_code(marker: str, values: Iterable[object]) -> bool:
    """Does NA stand among codes of its own shape, as North America does?

    >>> is_code("NA", ["EU", "NA", "AS"]), is_code("NA", ["YES", "NO", "NA"])
    (True, False)
    """
    others = [value for value in values if isinstance(value, str) and value.lower() not in MARKERS]
    return marker.lower() == "na" and 2 * list(map(shape, others)).count(shape(marker)) > len(
        others
    )


def unedited_texts(
    texts: Sequence[Optional[str]], cells: list[Cell], reading: Reading
) -> list[Optional[str]]:
    """The file's text of each cell, or None if it has none or has been given another value."""
    unedited: dict[tuple[Optional[str], Cell], str] = {
        (text, cell): trimmed(text)
        for text, cell in set(zip(texts, cells))
        if text is not None and comparable_text(read_cell(reading, text)) == comparable_text(cell)
    }
    return [unedited.get(pair) for pair in zip(texts, cells)]


def as_names(
    cells: list[Cell], kind: str, reading: Reading, texts: Sequence[Optional[str]]
) -> tuple[list[Cell], str]:
    """The cells and the kind of a column, once what only suits a feature is undone: a date, or an
    amount such as 10%, is its text again, and 99 is no longer a missing value.
    """
    text_of: dict[Cell, str] = {
        cell: text for text, cell in zip(texts, cells) if text and cell is not None
    }
    has_unit = any(unit in text for unit in reading.units for text in text_of.values())
    if reading.kind in ("date", "time") or (has_unit and len(set(cells)) <= MOST_NAMED_AMOUNTS):
        if len(text_of) == len(set(cells) - {None}):
            names: list[Cell] = [text_of.get(cell) for cell in cells]
            return names, "category" if 2 * len(set(names)) <= len(names) else "id"
    elif reading.codes:
        literal = reading._replace(codes=[])
        cells = [read_cell(literal, text) if text else cell for text, cell in zip(texts, cells)]
    return cells, kind


def labels_of(
    name: str,
    cells: list[Cell],
    kind: str,
    reading: Optional[Reading],
    texts: Sequence[Optional[str]],
) -> tuple[list[Cell], str, list[str]]:
    """The label of each row or None, the column's kind, and a note for each merge of labels."""
    if reading:
        texts = unedited_texts(texts, cells, reading)
        cells, kind = as_names(cells, kind, reading, texts)
    words = {cell for cell in cells if isinstance(cell, str)}
    no_label = {word for word in words if word.lower() in NO_LABEL and not is_code(word, words)}
    labels = [None if isinstance(cell, str) and cell in no_label else cell for cell in cells]

    spellings: dict[Cell, dict[str, None]] = {}
    for text, label in zip(texts, labels):
        if text is not None and label is not None:
            spellings.setdefault(label, {})[text] = None
    notes = [
        f"The labels {comma_list(written)} in {name!r} are one class, {short_repr(label)} (--category "
        "keeps them apart)."
        for label, written in spellings.items()
        if len(written) > 1 and kind in ("number", "category")
    ]
    return labels, kind, notes
