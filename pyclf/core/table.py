"""A table: rows under named columns, each column of one kind. Any X becomes one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple, Optional, Protocol, Union, cast

from .errors import PyclfError, brief, suggest, warn
from .values import Cell, Counts, Label, Row, as_list, check_target, fold, plain

Column = Union[str, int]  # a name, or a position from 1


class Source(NamedTuple):
    """How the file was laid out. A model keeps this, to read later files the same way."""

    columns: list[str]
    header: bool
    separator: str
    decimal: Optional[str]  # None if no cell showed it
    missing: list[str]
    units: list[str]


@dataclass
class Table:
    """Rows of cells, with `None` for a missing one.

    A column's kind is "number", "category", "text" (free text), "id" (it tells rows apart and
    nothing more) or, after `CountVectorizer`, "counts".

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
    source: Optional[Source] = None
    notes: list[str] = field(default_factory=list)  # what the reader guessed

    def __post_init__(self) -> None:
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

    def __getitem__(self, index: Union[int, slice]) -> Union[Row, Table]:
        if isinstance(index, slice):
            return replace(self, rows=self.rows[index])
        if isinstance(index, str):
            raise PyclfError(f"A table is indexed by row. Use table.column({index!r}).")
        return self.rows[index]

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows)} rows: {', '.join(self.columns)}>"

    def column(self, column: Column) -> list[Cell]:
        """The cells of one column."""
        j = find_column(column, self.columns)
        return [row[j] for row in self.rows]

    def select(self, columns: Iterable[Column]) -> Table:
        """A table of these columns alone."""
        exact: dict[Column, int] = {name: j for j, name in enumerate(self.columns)}
        places = [exact[c] if c in exact else find_column(c, self.columns) for c in columns]
        return replace(
            self,
            columns=[self.columns[j] for j in places],
            kinds=[self.kinds[j] for j in places],
            rows=[[row[j] for j in places] for row in self.rows],
        )

    def take(self, places: Iterable[int]) -> Table:
        """A table of these rows alone, counted from 0."""
        return replace(self, rows=[self.rows[i] for i in places])

    def target_name(self, target: Optional[Column] = None) -> str:
        """The column asked for, or else the usual target, or else the last column."""
        if target is None:
            target = self.target if self.target in self.columns else len(self.columns)
        return self.columns[find_column(target, self.columns)]

    def split_target(
        self,
        target: Optional[Column] = None,
        *,
        drop: Sequence[Column] = (),
        keep: Sequence[Column] = (),
        text: Sequence[Column] = (),
    ) -> tuple[Table, list[Label]]:
        """Part the features X from the labels y.

        Rows without a label, identifiers and free text are left out, each with a warning.
        `drop` leaves more columns out, `keep` keeps one, and `text` has its words counted.
        """
        name = self.target_name(target)
        cells = self.column(name)
        labelled = [i for i, cell in enumerate(cells) if cell is not None]
        y = cast("list[Label]", [cells[i] for i in labelled])
        check_target(y, f"The target {name!r}", self.kinds[self.columns.index(name)])
        if len(y) < len(cells):
            warn(
                f"Left out {len(cells) - len(y)} row(s) with no {name!r}; "
                f"the first is row {cells.index(None) + 1}."
            )
        return replace(self.take(labelled), target=name).features(name, drop, keep, text), y

    def left_out(
        self,
        target: Optional[str],
        drop: Sequence[Column] = (),
        keep: Sequence[Column] = (),
        text: Sequence[Column] = (),
    ) -> dict[str, str]:
        """The columns that are not used as features, each with the reason."""
        dropped, kept = self._names(drop), self._names(keep) + self._names(text)
        reasons, free_text = {}, []
        for j, (name, kind) in enumerate(zip(self.columns, self.kinds)):
            if name == target or (name in kept and name not in dropped):
                continue
            if name in dropped:
                reasons[name] = "it was dropped"
            elif all(row[j] is None for row in self.rows):
                reasons[name] = "it is empty"
            elif kind == "id":
                reasons[name] = "it looks like an identifier (--keep uses it, --text its words)"
            elif kind == "text":
                free_text.append(name)
        if len(reasons) + len(free_text) < len(set(self.columns) - {target}):
            reasons.update(dict.fromkeys(free_text, "it is free text (--text counts its words)"))
        return reasons

    def features(
        self,
        target: Optional[str],
        drop: Sequence[Column] = (),
        keep: Sequence[Column] = (),
        text: Sequence[Column] = (),
    ) -> Table:
        reasons = self.left_out(target, drop, keep, text)
        for name, reason in reasons.items():
            warn(f"Left out column {name!r}: {reason}.")
        names = [name for name in self.columns if name != target and name not in reasons]
        if not names:
            why = "".join(f" {name!r} is left out: {reason}." for name, reason in reasons.items())
            raise PyclfError(
                "No column is left to learn from."
                + (why or " The table has one column; if it should have more, give --separator.")
            )
        X, counted = self.select(names), self._names(text)
        for j, name in enumerate(names):
            if name in counted:
                X.kinds[j] = "text"
            elif X.kinds[j] == "id":
                X.kinds[j] = kind_of(X.column(name))
        return X

    def _names(self, columns: Sequence[Column]) -> list[str]:
        given = [columns] if isinstance(columns, (str, int)) else columns
        return [self.columns[find_column(column, self.columns)] for column in given]


def place_of_name(name: str, names: Sequence[str]) -> Optional[int]:
    """Where a name stands, forgiving its case and spaces if that leaves only one candidate."""
    if name in names:
        return names.index(name)
    alike = [j for j, other in enumerate(names) if fold(other) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def find_column(column: Column, names: Sequence[str]) -> int:
    """The place, from 0, of a column given by its name or by its position from 1."""
    if isinstance(column, str):
        place = place_of_name(column, names)
        if place is not None:
            return place
        if not column.isdecimal():
            raise PyclfError(f"There is no column {brief(column)}. {suggest(column, names)}")
    if not 1 <= int(column) <= len(names):
        raise PyclfError(f"There is no column {column}: positions run from 1 to {len(names)}.")
    return int(column) - 1


def check_widths(rows: Sequence[Row], width: int) -> None:
    for i, row in enumerate(rows):
        if len(row) != width:
            raise PyclfError(
                f"Row {i + 1} (X[{i}]) has {len(row)} values, but {width} columns are expected. "
                "Give every row a value for every column."
            )


def kind_of(cells: Sequence[Cell]) -> str:
    """The kind of a column, as far as its values show it. Most of them decide."""
    types = set(map(type, cells))
    if types & {int, float} and types <= {int, float, type(None)}:
        return "number"
    present = [value for value in map(plain, cells) if value is not None and value == value]
    if present and isinstance(present[0], Mapping):
        return "counts"
    strings = [value for value in present if isinstance(value, str)]
    if 2 * len(strings) <= len(present):
        return "category" if all(isinstance(value, bool) for value in present) else "number"
    distinct = set(strings)
    numerals = all(re.fullmatch(r"-?\d*(\.\d*)?|NA|\?", value) for value in distinct)
    if numerals and any(re.search(r"\.\d", value) for value in distinct):
        return "number"  # measurements left as text, which a model will then refuse
    wordy = sum(len(value.split()) for value in distinct) >= 3 * len(distinct)
    varied = 2 * len(distinct) > len(strings) or len(distinct) > 100
    return "text" if wordy and varied and len(distinct) > 3 else "category"


class Array(Protocol):
    def tolist(self) -> object: ...


class Frame(Protocol):
    def to_numpy(self) -> object: ...


Data = Union[Iterable[object], Array, Frame]


def column_names(X: object) -> list[str] | None:
    if isinstance(X, Table):
        return X.columns if X.named else None
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def as_rows(X: Data) -> list[Row]:
    """The rows of X. A message, or a mapping of word counts, is a row of one cell."""
    if isinstance(X, Table):
        return X.rows
    items = as_list(X, "X")
    rows = [
        item if type(item) in (list, tuple) else as_row(item, i) for i, item in enumerate(items)
    ]
    if items is not X and (hasattr(X, "tolist") or hasattr(X, "to_numpy")):
        return [without_nan(row) for row in cast("list[Row]", rows)]
    return cast("list[Row]", rows)


def as_row(item: object, i: int) -> object:
    value = plain(item)
    if hasattr(item, "tolist") and isinstance(value, list):
        names = list(item.to_dict()) if hasattr(item, "to_dict") else [0]  # a row of a frame
        row = without_nan(value)
        return [dict(zip(names, row))] if isinstance(names[0], str) else row
    if value is None or isinstance(value, (str, Mapping)) or value != value:
        return [value]
    if isinstance(value, Iterable) and not isinstance(value, (bytes, set)):
        return list(value)
    raise PyclfError(
        f"X must be a list of rows, but row {i + 1} (X[{i}]) is the single value {brief(item)}. "
        "Write [[1, 2]] for one row, or [[1], [2]] for one column."
    )


def without_nan(row: Row) -> Row:
    """Arrays and frames have no None, and write NaN for a missing value."""
    return cast(Row, [value if value == value else None for value in map(plain, row)])


def as_table(X: Data) -> Table:
    """X as a table with at least one row and one column."""
    if not isinstance(X, Table):
        names = column_names(X)
        items = X if hasattr(X, "tolist") or hasattr(X, "to_numpy") else as_list(X, "X")
        rows = as_rows(items)
        records = [cast(Counts, row[0]) for row in rows if len(row) == 1]
        if records and are_records(records):
            names = list(map(str, records[0]))
            rows = [[record[name] for name in records[0]] for record in records]
        width = len(rows[0]) if rows else 0
        X = Table(names or made_up_names(width), rows, named=names is not None)
        if X.kinds == ["category"] and any(isinstance(item, str) for item in as_list(items, "X")):
            X.kinds = ["text"]
    if not X.rows or not X.columns:
        raise PyclfError("X is empty. Give at least one row, of at least one column.")
    if len(set(X.columns)) < len(X.columns):
        twice = next(name for name in X.columns if X.columns.count(name) > 1)
        raise PyclfError(f"Two columns of X are named {twice!r}. Rename one of them.")
    return X


def are_records(rows: list[Counts]) -> bool:
    """Mappings with the same keys throughout, and not of whole numbers, name columns."""
    alike = all(isinstance(row, Mapping) and row.keys() == rows[0].keys() for row in rows)
    return alike and any(type(value) is not int for row in rows for value in row.values())


def made_up_names(width: int) -> list[str]:
    return [f"column{j + 1}" for j in range(width)]
