"""Word counts can be mappings or columns. These turn a row into the form that a model reads."""

from collections.abc import Sequence
from typing import Optional

from ..engines.baseline import AnyCell, AnyRow

Vocabularies = Sequence[Optional[AnyRow]]  # the words of each column, or None if it holds no counts


def columns_to_one_bag(names: Sequence[str], row: AnyRow) -> list[AnyCell]:
    """A row of one cell: the bag of words of all the columns. A plain column's name is its word."""
    bag = {}
    for name, cell in zip(names, row):
        if isinstance(cell, dict):
            bag.update({name + ":" + word: count for word, count in cell.items()})
        else:
            bag[name] = cell
    return [bag]


def bags_to_columns(vocabularies: Vocabularies, row: AnyRow) -> list[AnyCell]:
    """The row, with each bag of words replaced by a count for each word of its vocabulary."""
    cells = []
    for cell, words in zip(row, vocabularies):
        if words is None:
            cells.append(cell)
        else:
            cells += [cell.get(word, 0.0) for word in words]
    return cells


def columns_to_bags(vocabularies: Vocabularies, row: AnyRow) -> list[AnyCell]:
    """The row as it was before `bags_to_columns`, without the words whose count is 0."""
    remaining = iter(row)
    cells = []
    for words in vocabularies:
        if words is None:
            cells.append(next(remaining))
        else:  # `zip` takes just one count for each word
            cells.append({word: count for word, count in zip(words, remaining) if count})
    return cells


def require_no_missing(row: AnyRow) -> AnyRow:
    """The row unchanged. A ValueError is raised if a value in it is missing."""
    if None in row:
        raise ValueError("A value is missing, and this model has no way to fill it.")
    return row
