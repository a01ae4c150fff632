"""The check of every row against the columns that an estimator was fitted on.

This is the one door by which X enters. Past it, a number is a finite float, a category is
spelled as it was in training, and the columns are in their training order.
"""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Optional, cast

from ..engines.preparation import sorted_values
from ..guards.errors import PyclfError, comma_list, short_repr
from ..guards.limits import check_training
from ..maths.matrix import Matrix
from ..maths.moments import Weights
from ..table.frames import only_numbered
from ..table.names import indices_of
from ..table.profiles import Profile, profile_of
from ..table.reading import respell, spelling_table
from ..table.table import PreparedTable, Table, check_widths
from ..table.values import Cell, Counts, Day, Label, Row, as_shown
from .checking import all_ordinary, checked_rows, refuse
from .columns import ANYTHING, MARKS, Reads, TrainingColumns
from .encoded_rows import USE_A_SPARSE_MODEL, EncodedRows, chosen, in_memory, narrowest, unwidened
from .formulas import Formula
from .inputs import Data, Fields, as_rows, column_names
from .rereading import LIKE, reread
from .shapes import Vocabularies, complete, gather, spread, unspread


class Schema(TrainingColumns):
    """The columns of training, and the way from any X to checked rows of them."""

    @classmethod
    def learn(
        cls, table: Table, reads: Reads, weights: Weights = None
    ) -> tuple[Schema, Sequence[Row]]:
        """The schema of a training table, and its checked rows, but for those of weight 0."""
        kinds = [kind_as_read(kind, reads) for kind in table.kinds]
        marks = {name: kind for name, kind in zip(table.columns, table.kinds) if kind in MARKS}
        source = table.source
        if source:  # nothing of a column that is left out may stay in a model but its name
            source = source._replace(
                readings={n: source.readings[n] for n in table.columns if n in source.readings}
            )
            times = {n: own.order for n, own in source.readings.items() if own.kind == "time"}
            marks.update(
                {n: times[n] for n, k in zip(table.columns, kinds) if n in times and k == "number"}
            )
        schema = cls(
            reads, list(table.columns), kinds, [], table.named, table.target, source, marks
        )
        schema.preparation = table.preparation
        rows: Sequence[Row] = table.rows
        check_training(len(rows), narrowest(rows))
        if not schema.can_trust(table):
            check_widths(rows, len(kinds))
            rows = schema.check(rows)
        rows = chosen(rows, weights) if weights else rows
        for j, kind in enumerate(kinds):
            values: list[Label] = []
            if kind == "category":
                values = cast("list[Label]", list({row[j] for row in rows} - {None}))
            elif kind == "counts":
                values = [word for row in rows for word in cast(Counts, row[j])]
            schema.known.append(sorted_values(values) if values else [])
        if source and "counts" not in kinds:
            schema.profiles = schema.profiles_of(rows)
        return schema, schema.reshape(rows)

    def profiles_of(self, rows: Sequence[Row]) -> list[Profile]:
        return [profile_of(cells, kind == "number") for cells, kind in zip(zip(*rows), self.kinds)]

    def read(self, X: Data) -> Sequence[Row]:
        if isinstance(X, PreparedTable) and self.can_trust(X):
            return self.reshape(X.rows)
        rows, names = as_rows(X), column_names(X)
        if rows and len(rows[0]) == 1 and isinstance(rows[0][0], Mapping):
            rows = self.by_key(rows)
        elif names is not None and names != self.columns and self.goes_by(names):
            places = self.column_indices(names, f" {LIKE}" if getattr(X, "source", None) else "")
            rows, names = [[row[j] for j in places] for row in rows], [names[j] for j in places]
        if not rows:
            raise PyclfError("X is empty. Give at least one row.")
        check_widths(rows, len(self.columns))
        if names and not isinstance(X, Table):
            self.check_dates(rows)
        rows = reread(self, X, names or (X.columns if isinstance(X, Table) else self.columns), rows)
        return self.reshape(self.respell(self.check(rows)))

    def goes_by(self, names: list[str]) -> bool:
        """Do these names count? Mere numbering does only if the other side has the same."""
        numbered = only_numbered(names) or only_numbered(self.columns)
        return self.named and (not numbered or {*self.columns} <= {*names})

    def by_key(self, rows: list[Row]) -> list[Row]:
        """Unless the model takes word counts, a mapping goes from column names to values. A key
        that only some rows lack is missing in those.
        """
        if self.kinds == ["counts"]:
            return rows
        if not self.named and all(type(row[0]) is Fields for row in rows):
            return [list(cast(Counts, row[0]).values()) for row in rows]
        records = {
            i: row[0] for i, row in enumerate(rows) if len(row) == 1 and isinstance(row[0], Mapping)
        }
        shapes = dict.fromkeys(tuple(map(str, own)) for own in records.values())
        where = {keys: indices_of(self.columns, keys) for keys in shapes}
        if any(set(places) == {None} for places in zip(*where.values())):
            self.column_indices(list(dict.fromkeys(chain(*shapes))))  # which names what is missing
        found = list(rows)
        for i, own in records.items():
            values = list(own.values())
            found[i] = [None if j is None else values[j] for j in where[tuple(map(str, own))]]
        return found

    @cached_property
    def truths(self) -> list[int]:
        """The category columns that held only True and False, which can count as 1 and 0."""
        return [j for j, own in enumerate(self.known) if {*map(type, own)} == {bool}]

    def check_dates(self, rows: Sequence[Row]) -> None:
        """A frame's dates come as day numbers, which must not pass for a column's own numbers."""
        for j, (name, cells) in enumerate(zip(self.columns, zip(*rows))):
            if (
                name not in self.marks
                and self.kinds[j] == "number"
                and Day in (types := list(map(type, cells)))
            ):
                remedy = "Give what training had, or train again"
                refuse(self, types.index(Day), j, "is a date, and was none in training", remedy)

    def check_truths(self, rows: Sequence[Row], columns: Container[int]) -> None:
        for j in self.truths:
            for i, row in enumerate(rows) if j in columns else ():
                if isinstance(row[j], str):
                    refuse(self, i, j, f"is {short_repr(row[j])}", "Give True, False or None")

    def check(self, rows: Sequence[Row]) -> list[Row]:
        return checked_rows(self, in_memory(rows))

    def can_trust(self, X: Data) -> bool:
        """Has a step of a pipeline made this table, with nothing in it that needs a check here?"""
        if not isinstance(X, PreparedTable) or not self.reads.negatives:
            return False
        if self.kinds != [kind_as_read(kind, ANYTHING) for kind in X.kinds]:
            return False
        if self.reads.gaps:
            return True
        if self.only_numbers and not isinstance(X.rows, EncodedRows):
            return all_ordinary(cast(Matrix, X.rows))
        numbers = [cells for cells in unwidened(X.rows) if not isinstance(cells[0], dict)]
        return {*self.kinds} <= {"number", "counts"} and all_ordinary(numbers)

    @cached_property
    def spellings(self) -> dict[int, dict[str, Optional[Label]]]:
        return {
            j: spelling_table(self.known[j])
            for j, kind in enumerate(self.kinds)
            if kind == "category"
        }

    @cached_property
    def known_sets(self) -> list[set[Cell]]:
        return [{None, *values} for values in self.known]

    def respell(self, rows: list[Row]) -> list[Row]:
        for j, meanings in self.spellings.items():
            known = self.known_sets[j]
            for i, row in enumerate(rows):
                if row[j] not in known:
                    rows[i] = (*row[:j], respell(known, meanings, row[j]), *row[j + 1 :])
            if rows and (rows[0][j] is None or rows[0][j] not in known):
                self.check_some_known(j, {row[j] for row in rows} - {None})
        return rows

    def check_some_known(self, j: int, values: set[Cell]) -> None:
        """One new category is no evidence. But numbers where all were text are another coding."""
        types = [{isinstance(value, str) for value in own} for own in (values, self.known[j])]
        if len(values) > 1 and types[1] and not types[0] & types[1]:
            raise PyclfError(
                f"Column {self.columns[j]!r} holds {comma_list(sorted_values(values), 3)}, where training "
                f"had {comma_list(self.known[j], 3)}. Give its values as training had them."
            )

    @cached_property
    def spreads(self) -> bool:
        return "counts" in self.kinds and not self.reads.counts

    @cached_property
    def gathers(self) -> bool:
        return self.reads.one_message and self.kinds != ["counts"]

    @cached_property
    def vocabularies(self) -> Vocabularies:
        return [own if kind == "counts" else None for kind, own in zip(self.kinds, self.known)]

    def reshape(self, rows: Sequence[Row]) -> Sequence[Row]:
        if self.gathers:
            return [gather(self.columns, row) for row in rows]
        if self.spreads:
            remedy = f"Give CountVectorizer a max_features, or {USE_A_SPARSE_MODEL}."
            return EncodedRows(rows, self.vocabularies, partial(spread, self.vocabularies), remedy)
        return rows

    def exported(self) -> list[Formula]:
        """What `read` does to a row whose cells are right already."""
        steps: list[Formula] = [partial(gather, self.columns)] if self.gathers else []
        steps += [partial(spread, self.vocabularies)] if self.spreads else []
        return steps if self.reads.gaps else [*steps, complete]

    def unspread(self, row: Row) -> Row:
        return unspread(self.vocabularies, row) if self.spreads else row

    @property
    def features(self) -> list[tuple[str, str]]:
        """The name and kind of each value in a checked row."""
        if self.gathers:
            return [("counts", "counts")]
        features = []
        for j, (name, kind) in enumerate(zip(self.columns, self.kinds)):
            if kind == "counts" and self.spreads:
                prefix = f"{name}:" if len(self.columns) > 1 else ""
                features += [(f"{prefix}{word}", "number") for word in self.known[j]]
            else:
                features.append((name, kind))
        return features

    @property
    def marked_features(self) -> list[tuple[str, str]]:
        """The same, for a step that leaves a date a date."""
        return [(name, self.marks.get(name, kind)) for name, kind in self.features]

    def shown(self, name: str, value: Cell) -> Cell:
        """A value of this column as a person would write it."""
        return as_shown(self.marks.get(name), value) if isinstance(value, (int, float)) else value

    def shown_row(self, row: Row) -> Row:
        return list(map(self.shown, self.names, row)) if self.marks else row

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.features]

    def table(
        self, rows: Sequence[Row], features: Sequence[tuple[str, str]] | None = None
    ) -> Table:
        """Checked rows as a table again, to be handed to another estimator."""
        features = self.marked_features if features is None else features
        names, kinds = [name for name, _ in features], [kind for _, kind in features]
        return Table(
            names, list(rows), kinds, self.target, self.named, preparation=self.preparation
        )


def kind_as_read(kind: str, reads: Reads) -> str:
    if kind == "counts":
        return kind
    if not reads.categories or (kind in MARKS and reads.numbers):
        return "number"
    if kind == "id" or not reads.numbers or (kind == "text" and not reads.counts):
        return "category"
    return kind
