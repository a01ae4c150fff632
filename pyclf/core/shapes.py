"""Word counts can be mappings or columns. These turn a row into the form that a model reads."""

from collections.abc import Sequence
from typing import Optional

from ..engines.baseline import AnyCell, AnyRow

Vocabularies = Sequence[Optional[AnyRow]]  # the words of each column, or None if it holds no counts


def gather(names: Sequence[str], row: AnyRow) -> list[AnyCell]:
    """Make one bag of words from all the columns. A plain column's name is its word."""
    bag = {}
    for name, cell in zip(names, row):
        if isinstance(cell, dict):
            bag.update({name + ":" + word: count for word, count in cell.items()})
        else:
            bag[name] = cell
    return [bag]


def spread(vocabularies: Vocabularies, row: AnyRow) -> list[AnyCell]:
    """Give each word a column."""
    cells = []
    for cell, words in zip(row, vocabularies):
        cells += [cell] if words is None else [cell.get(word, 0.0) for word in words]
    return cells


def unspread(vocabularies: Vocabularies, row: AnyRow) -> list[AnyCell]:
    """The way back from `spread`, to show a row."""
    cells = iter(row)
    return [
        next(cells) if words is None else {word: n for word, n in zip(words, cells) if n}
        for words in vocabularies
    ]


def complete(row: AnyRow) -> AnyRow:
    """The check that an exported model makes if it cannot take missing values."""
    if None in row:
        raise ValueError("A value is missing, and this model has no way to fill it.")
    return row
