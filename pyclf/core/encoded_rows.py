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
    narrow: Sequence[AnyRow]
    vocabularies: Vocabularies  # for each narrow column, the values that get columns of their own
    widen: Formula
    remedy: str  # if there is no room to make all the rows

    def __len__(self) -> int:
        return len(self.narrow)

    def __getitem__(self, i: int | slice) -> Any:
        if isinstance(i, slice):
            return replace(self, narrow=self.narrow[i])
        return tuple(self.widen(self.narrow[i]))

    def __iter__(self) -> Iterator[AnyRow]:
        return map(tuple, map(self.widen, self.narrow))


def in_memory(rows: Sequence[AnyRow]) -> list[Any]:
    """The rows as a list, if there is room."""
    if isinstance(rows, EncodedRows):
        check_limit("encoded cells", len(rows) * len(rows[0]), rows.remedy)
    return rows if isinstance(rows, list) else list(rows)


def chosen(rows: Sequence[AnyRow], wanted: Vector) -> Sequence[AnyRow]:
    if isinstance(rows, EncodedRows):
        return replace(rows, narrow=chosen(rows.narrow, wanted))
    return list(compress(rows, wanted))


def unwidened(rows: Sequence[AnyRow]) -> list[AnyRow]:
    """The columns that were numbers or bags of words before any were made from categories."""
    if not isinstance(rows, EncodedRows):
        return list(zip(*rows))
    return [cells for cells, own in zip(zip(*rows.narrow), rows.vocabularies) if own is None]


def spread_out(cells: AnyRow, vocabulary: AnyRow) -> list[SparseColumn]:
    """A column for each value or word. A category counts as a bag that holds it once."""
    found: dict[object, tuple[list[int], list[float]]] = {value: ([], []) for value in vocabulary}
    for i, cell in enumerate(cells):
        for value, count in cell.items() if isinstance(cell, dict) else [(cell, 1.0)]:
            if value in found:
                found[value][0].append(i)
                found[value][1].append(count)
    columns, n = [SparseColumn(*own) for own in found.values()], len(cells)
    return [as_sparse(as_dense(own, n)) if 4 * len(own.places) >= n else own for own in columns]


def sparse_columns(rows: Sequence[AnyRow]) -> list[SparseColumn]:
    """The columns of some rows, without their many zeros."""
    found, n = [], len(rows)
    if not isinstance(rows, EncodedRows):
        return [as_sparse(cells) for cells in transpose(rows)]
    for column, vocabulary in zip(sparse_columns(rows.narrow), rows.vocabularies):
        found += [column] if vocabulary is None else spread_out(as_dense(column, n), vocabulary)
    return found


def narrowest(rows: Sequence[AnyRow]) -> int:
    """The number of columns that are really held."""
    return narrowest(rows.narrow) if isinstance(rows, EncodedRows) else len(rows[0])
