"""A table: rows under named columns, each column of one kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Optional, Union, cast, overload

from ..guards.errors import PyclfError, printable, warn
from .features import ColumnChoices, feature_names, is_stray_column, reasons_to_leave_out
from .file_rows import FileRow, FileText, selected_cells
from .kinds import kind_of
from .labels import check_target
from .names import NameOrPosition, find_column, find_columns, resolve_names
from .preparation import Preparation
from .reading import Source
from .target import labels_of
from .values import Cell, Label, Row


@dataclass
class Table:
    """Rows of cells, with `None` for a missing one.

    A column's kind is "number", "date" (held as a day number), "category", "text" (free text),
    "id" (it tells rows apart and nothing more) or, after `CountVectorizer`, "counts".

    >>> table = Table(["mass", "kind"], [[1.5, "oak"], [None, "elm"]])
    >>> table.kinds
    ['number', 'category']
    >>> X, y = table.split_target("kind")
    >>> X.rows, y
    ([[1.5], [None]], ['oak', 'elm'])
    """

    columns: list[str]
    rows: list[Row]
    kinds: list[str] = field(default_factory=list)
    target: Optional[str] = None  # the usual target, or the one that was split off
    named: bool = True  # False if the names were made up for a plain list of rows
    source: Optional[Source] = None  # how its file was read, if it has one
    notes: list[str] = field(default_factory=list)  # what the reader guessed
    file: Optional[FileText] = field(default=None, compare=False)  # that file's cells as text
    keeps_constants: bool = False  # True if a column that never varies is a feature all the same
    # For each column that the user spoke of, the kind that they gave it, or "keep".
    told_kinds: dict[str, str] = field(default_factory=dict)
    preparation: Optional[Preparation] = None  # how a pipeline made these columns, if one did

    def __post_init__(self) -> None:
        """If no kinds were given, check the widths of the rows, and tell the kinds from them."""
        if not self.kinds:
            check_widths(self.rows, len(self.columns))
            if set(map(type, chain.from_iterable(self.rows))) <= {int, float}:
                self.kinds = ["number"] * len(self.columns)
            else:
                self.kinds = [kind_of(column) for column in zip(*self.rows)]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Table: ...
    def __getitem__(self, index: Union[int, slice]) -> Union[Row, Table]:
        if isinstance(index, slice):
            return self.take(range(len(self.rows))[index])
        if isinstance(index, str):
            raise PyclfError(f"A table is indexed by row. Use table.column({index!r}).")
        return self.rows[index]

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows)} rows: {printable(', '.join(self.columns))}>"

    def column(self, column: NameOrPosition) -> list[Cell]:
        """The cells of one column."""
        j = find_column(column, self.columns)
        return [row[j] for row in self.rows]

    def select(self, columns: Iterable[NameOrPosition]) -> Table:
        """A table of these columns alone."""
        indices = find_columns(list(columns), self.columns)
        return replace(
            self,
            columns=[self.columns[j] for j in indices],
            kinds=[self.kinds[j] for j in indices],
            rows=[selected_cells(row, indices) for row in self.rows],
        )

    def take(self, rows: Iterable[int]) -> Table:
        """A table of these rows alone, counted from 0."""
        return replace(self, rows=[self.rows[i] for i in rows])

    def file_indices(self) -> list[Optional[int]]:
        """The index of each row in the table's file, or None for a row that is not from there."""
        checksum = self.file.checksum if self.file else None
        return [
            row.file_index if isinstance(row, FileRow) and row.file_checksum == checksum else None
            for row in self.rows
        ]

    def texts(self, name: str) -> list[Optional[str]]:
        """The cells of a column as the file wrote them, with None for a row from elsewhere."""
        texts = self.file.texts(name) if self.file else []
        return [None if i is None else texts[i] for i in self.file_indices()]

    def target_name(self, target: Optional[NameOrPosition] = None) -> str:
        """The name of the column asked for, or else of the usual target, or else of the last
        column that is not a stray one.
        """
        if target is None:
            target = self.target if self.target in self.columns else last_real_column(self)
        return self.columns[find_column(target, self.columns)]

    def split_target(
        self,
        target: Optional[NameOrPosition] = None,
        *,
        drop: Sequence[NameOrPosition] = (),
        keep: Sequence[NameOrPosition] = (),
        text: Sequence[NameOrPosition] = (),
    ) -> tuple[Table, list[Label]]:
        """The features X and the labels y.

        Rows without a label, and columns that can be no feature, are left out with a warning.
        `drop` leaves more columns out, `keep` keeps one, and `text` has its words counted.
        """
        name = self.target_name(target)
        cells, kind, notes = self.labels(name)
        labelled = [i for i, cell in enumerate(cells) if cell is not None]
        y = cast("list[Label]", [cells[i] for i in labelled])
        check_target(y, f"The target {name!r}", kind)
        for note in notes:
            warn(note)
        if len(y) < len(cells):
            warn(
                f"Left out {len(cells) - len(y)} row(s) with no {name!r}; "
                f"the first is row {cells.index(None) + 1}."
            )
        X = replace(self.take(labelled), target=name)
        return X.features(ColumnChoices(name, drop, keep, text)), y

    def labels(self, name: str) -> tuple[list[Cell], str, list[str]]:
        """A column as a target: its labels or None, its kind, and a note for each merge."""
        reading = self.source.readings.get(name) if self.source else None
        cells = self.column(name)
        kind = self.kinds[self.columns.index(name)]
        texts = self.texts(name) if reading else [None] * len(cells)
        return labels_of(name, cells, kind, reading, texts)

    def left_out(self, choice: ColumnChoices) -> dict[str, str]:
        """The columns that are not used as features, each with the reason."""
        return reasons_to_leave_out(
            self.columns, self.kinds, self.rows, choice, self.keeps_constants
        )

    def features(self, choice: ColumnChoices) -> Table:
        """A table of the columns that a model learns from. It warns of the others."""
        X = self.select(feature_names(self.columns, choice.target, self.left_out(choice)))
        text_columns = resolve_names(choice.text, self.columns)
        X.told_kinds = {
            **dict.fromkeys(resolve_names(choice.keep, self.columns), "keep"),
            **X.told_kinds,
        }
        for j, name in enumerate(X.columns):
            if name in text_columns:
                X.kinds[j] = "text"
            elif X.kinds[j] == "id":  # it is here because the user keeps it
                X.kinds[j] = kind_of(X.column(name))
        return X


def last_real_column(table: Table) -> NameOrPosition:
    """The name of the last column that is not a stray one, or else the position of the last."""
    for j, name in reversed(list(enumerate(table.columns))):
        if not is_stray_column(name, table.rows, j):
            return name
    return len(table.columns)


def check_widths(rows: Sequence[Row], width: int) -> None:
    """Refuse a row that does not have `width` values."""
    for i, row in enumerate(rows):
        if len(row) != width:
            raise PyclfError(
                f"Row {i + 1} (X[{i}]) has {len(row)} values, but {width} columns are expected. "
                "Give every row a value for every column."
            )


class PreparedTable(Table):
    """What one step of a pipeline hands to the next. Its cells have been checked, and it is never
    in a user's hands, so they are not checked or copied again.
    """
