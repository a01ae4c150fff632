"""The columns that may shape the folds. One that is left out can leak as much as a feature."""

from __future__ import annotations

from typing import NamedTuple

from ..data.cells import FileCells
from ..data.columns import typed_left_out_column
from ..guards.errors import PyclfError
from ..table.table import Table
from ..table.values import Row

MANY = 10  # a column with fewer different values is a plain category, and never shapes the folds


class TypedColumn(NamedTuple):
    name: str
    cells: Row
    kind: str


def all_column_names(X: Table) -> list[str]:
    """The names of the columns of X's file in their order, and then any others that X has."""
    in_file = X.source.columns if X.source and X.file else []
    return list(dict.fromkeys([*in_file, *X.columns]))


def typed_column(X: Table, name: str) -> TypedColumn:
    """A column of X, or one that X's file had, with a cell for each row of X."""
    if name in X.columns:
        return TypedColumn(name, X.column(name), X.kinds[X.columns.index(name)])
    assert isinstance(X.file, FileCells)
    values, kind = typed_left_out_column(X.file, name)
    cells = []
    for i, index in enumerate(X.file_indices()):
        if index is None:
            raise PyclfError(
                f"Row {i + 1} (X[{i}]) is not one of the file's own rows, so its {name!r} is lost, "
                "and the folds may depend on that. Change a row's cells in place, as in "
                'X.rows[0][1] = 5; or edit the table before split_target; or give group="none".'
            )
        cells.append(values[index])
    return TypedColumn(name, cells, kind)


def can_link_rows(X: Table, name: str) -> bool:
    """Whether a column of X's file that X lacks has many values, which repeat or are dates."""
    assert isinstance(X.file, FileCells)
    texts = X.file.texts(name)
    if len(set(texts)) < MANY:
        return False
    return len(set(texts)) < len(texts) or typed_left_out_column(X.file, name)[1] == "date"


def columns_to_examine(X: Table) -> list[TypedColumn]:
    """All the columns of X, and those left out of it that can link rows. Never the target."""
    features = map(TypedColumn, X.columns, zip(*X.rows), X.kinds)
    by_name = {column.name: column for column in features}
    return [
        by_name.get(name) or typed_column(X, name)
        for name in all_column_names(X)
        if name != X.target and (name in by_name or can_link_rows(X, name))
    ]
