"""Rows with a column for each category or word. They are nearly all zeros, and so are not kept:
each is made when it is asked for, and a model that goes by columns need never ask.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from ..engines.baseline import AnyRow
from ..engines.sparse import SparseColumn, as_dense, as_sparse
from ..guards.limits import check_limit
from ..maths.matrix import Vector, transpose
from .formulas import Formula
from .shapes import Vocabularies

USE_A_SPARSE_MODEL = "use logistic regression, or naive Bayes"


@dataclass
class EncodedRows(Sequence[Any]):
    """A sequence of wide rows, each of which is made from a narrow one when it is asked for."""

    narrow: Sequence[AnyRow]  # the rows before encoding, with one cell for a category or a message
    vocabularies: Vocabularies  # for each narrow column, the values that get columns of their own
    widen: Formula  # from a narrow row to its wide one
    remedy: str  # the advice to give if there is no room to make all the rows

    def __len__(self) -> int:
        return len(self.narrow)

    def __getitem__(self, i: int | slice) -> Any:
        """The wide row at an index; or for a slice, more `EncodedRows`."""
        if isinstance(i, slice):
            return replace(self, narrow=self.narrow[i])
        return tuple(self.widen(self.narrow[i]))

    def __iter__(self) -> Iterator[AnyRow]:
        return map(tuple, map(self.widen, self.narrow))


def in_memory(rows: Sequence[AnyRow]) -> list[Any]:
    """The rows as a list. `EncodedRows` are refused if they would make too many cells."""
    if isinstance(rows, EncodedRows):
        check_limit("encoded cells", len(rows) * len(rows[0]), rows.remedy)
    return rows if isinstance(rows, list) else list(rows)


def rows_with_weight(rows: Sequence[AnyRow], weights: Vector) -> Sequence[AnyRow]:
    """The rows whose weight is not 0. `EncodedRows` stay so."""
    if isinstance(rows, EncodedRows):
        return replace(rows, narrow=rows_with_weight(rows.narrow, weights))
    return list(compress(rows, weights))


def unencoded_columns(rows: Sequence[AnyRow]) -> list[AnyRow]:
    """The columns that an encoding passes on unchanged. Of plain rows, that is all of them."""
    if not isinstance(rows, EncodedRows):
        return list(zip(*rows))
    columns = zip(*rows.narrow)
    return [cells for cells, vocabulary in zip(columns, rows.vocabularies) if vocabulary is None]


def encode_column(cells: AnyRow, vocabulary: AnyRow) -> list[SparseColumn]:
    """For each category or word of the vocabulary, a column of its counts in these cells.

    A category counts as a bag of words that holds it once.
    """
    entries: dict[object, tuple[list[int], list[float]]] = {value: ([], []) for value in vocabulary}
    for i, cell in enumerate(cells):
        bag = cell.items() if isinstance(cell, dict) else [(cell, 1.0)]
        for value, count in bag:
            if value in entries:
                indices, counts = entries[value]
                indices.append(i)
                counts.append(count)
    columns = []
    for indices, counts in entries.values():
        column = SparseColumn(indices, counts)
        if len(indices) >= len(cells) / 4:  # so full that `as_sparse` may rather keep the zeros
            column = as_sparse(as_dense(column, len(cells)))
        columns.append(column)
    return columns


def sparse_columns(rows: Sequence[AnyRow]) -> list[SparseColumn]:
    """The columns of some rows, without their many zeros. No wide row is made on the way."""
    if not isinstance(rows, EncodedRows):
        return [as_sparse(cells) for cells in transpose(rows)]
    columns = []
    for narrow_column, vocabulary in zip(sparse_columns(rows.narrow), rows.vocabularies):
        if vocabulary is None:
            columns.append(narrow_column)
        else:
            columns += encode_column(as_dense(narrow_column, len(rows)), vocabulary)
    return columns


def stored_width(rows: Sequence[AnyRow]) -> int:
    """The number of columns that are held in memory: for `EncodedRows`, those before encoding."""
    return stored_width(rows.narrow) if isinstance(rows, EncodedRows) else len(rows[0])
