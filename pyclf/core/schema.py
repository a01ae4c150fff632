"""The check of every row against the columns that an estimator was fitted on.

This is the one door by which X enters. Past it, a number is a finite float, a category is
spelled as it was in training, and the columns are in their training order.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Optional, cast

from ..engines.preparation import sorted_values
from ..guards.errors import PyclfError, comma_list, short_repr
from ..guards.limits import check_training_size
from ..maths.matrix import Matrix
from ..maths.moments import Weights
from ..table.frames import are_default_names
from ..table.names import indices_of
from ..table.profiles import Profile, profile_of
from ..table.reading import Source, respell, spelling_table
from ..table.table import PreparedTable, Table, check_widths
from ..table.values import Cell, Counts, Day, Label, Row, as_written
from .checking import are_finite_numbers, checked_rows, refuse_cell
from .columns import ANYTHING, MARKED_KINDS, Reads, TrainingColumns
from .encoded_rows import (
    USE_A_SPARSE_MODEL,
    EncodedRows,
    in_memory,
    rows_with_weight,
    stored_width,
    unencoded_columns,
)
from .formulas import Formula
from .inputs import Data, NamedRow, as_rows, given_column_names, is_mapping_row
from .rereading import READ_LIKE_TRAINING, reread
from .shapes import (
    Vocabularies,
    bags_to_columns,
    columns_to_bags,
    columns_to_one_bag,
    require_no_missing,
)


class Schema(TrainingColumns):
    """The columns of training, and the way from any X to checked rows of them."""

    @classmethod
    def learn(
        cls, table: Table, reads: Reads, weights: Weights = None
    ) -> tuple[Schema, Sequence[Row]]:
        """The schema of a training table, and its checked rows without those of weight 0."""
        kinds = [kind_as_read(kind, reads) for kind in table.kinds]
        schema = cls(
            reads=reads,
            columns=list(table.columns),
            kinds=kinds,
            known=[],  # filled in below, once the rows are checked
            named=table.named,
            target=table.target,
            source=source_for_model(table),
            marks=column_marks(table, kinds),
            preparation=table.preparation,
        )
        rows: Sequence[Row] = table.rows
        check_training_size(len(rows), stored_width(rows))
        if not schema.can_trust(table):
            check_widths(rows, len(kinds))
            rows = schema.check(rows)
        if weights:
            rows = rows_with_weight(rows, weights)
        schema.known = [known_values(rows, j, kind) for j, kind in enumerate(kinds)]
        if schema.source and "counts" not in kinds:
            schema.profiles = schema.profiles_of(rows)
        return schema, schema.reshape(rows)

    def profiles_of(self, rows: Sequence[Row]) -> list[Profile]:
        """A `Profile` of each column of these checked rows."""
        return [profile_of(cells, kind == "number") for cells, kind in zip(zip(*rows), self.kinds)]

    def read(self, X: Data) -> Sequence[Row]:
        """The rows of X as the estimator takes them: with the training columns in their order, and
        each cell read, checked and spelled as in training.
        """
        if isinstance(X, PreparedTable) and self.can_trust(X):
            return self.reshape(X.rows)
        rows = as_rows(X)
        names = given_column_names(X)
        if rows and is_mapping_row(rows[0]):
            rows = self.rows_from_mappings(rows)
        elif names is not None and names != self.columns and self.matches_by_name(names):
            remedy = f" {READ_LIKE_TRAINING}" if getattr(X, "source", None) else ""
            indices = self.column_indices(names, remedy)
            rows = [[row[j] for j in indices] for row in rows]
            names = [names[j] for j in indices]
        if not rows:
            raise PyclfError("X is empty. Give at least one row.")
        check_widths(rows, len(self.columns))
        if not names:
            names = X.columns if isinstance(X, Table) else self.columns
        elif not isinstance(X, Table):
            self.check_no_new_dates(rows)
        rows = reread(self, X, names, rows)
        return self.reshape(self.respell(self.check(rows)))

    def matches_by_name(self, names: list[str]) -> bool:
        """Whether columns with these names are matched to the training ones by name, not position.

        If either side is merely numbered, the names count only if every training column is there.
        """
        numbered = are_default_names(names) or are_default_names(self.columns)
        return self.named and (not numbered or {*self.columns} <= {*names})

    def rows_from_mappings(self, rows: list[Row]) -> list[Row]:
        """The rows, with each mapping from column names to values as a list in training order.

        A key that only some rows lack is missing in those; one that all lack is refused. For a
        model that takes word counts, the mappings stay as they are.
        """
        if self.kinds == ["counts"]:
            return rows
        if not self.named and all(type(row[0]) is NamedRow for row in rows):
            return [list(cast(Counts, row[0]).values()) for row in rows]
        records = {i: cast(Counts, row[0]) for i, row in enumerate(rows) if is_mapping_row(row)}
        # Most records have the same keys, so each distinct tuple of keys is matched just once.
        key_tuples = dict.fromkeys(tuple(map(str, record)) for record in records.values())
        indices_by_keys = {keys: indices_of(self.columns, keys) for keys in key_tuples}
        if any(set(indices) == {None} for indices in zip(*indices_by_keys.values())):
            all_keys = list(dict.fromkeys(chain(*key_tuples)))
            self.column_indices(all_keys)  # for its error, which names the absent columns
        new_rows = list(rows)
        for i, record in records.items():
            values = list(record.values())
            indices = indices_by_keys[tuple(map(str, record))]
            new_rows[i] = [None if j is None else values[j] for j in indices]
        return new_rows

    @cached_property
    def boolean_columns(self) -> list[int]:
        """The indices of the columns that held only True and False, which can count as 1 and 0."""
        return [j for j, values in enumerate(self.known) if {*map(type, values)} == {bool}]

    def check_no_new_dates(self, rows: Sequence[Row]) -> None:
        """Refuse a date in a column that held plain numbers in training.

        A frame's dates come as day numbers, which would otherwise pass for such numbers.
        """
        for j, (name, cells) in enumerate(zip(self.columns, zip(*rows))):
            if self.kinds[j] != "number" or name in self.marks:
                continue
            types = list(map(type, cells))
            if Day in types:
                fault = "is a date, and was none in training"
                remedy = "Give what training had, or train again"
                refuse_cell(self, types.index(Day), j, fault, remedy)

    def check_booleans(self, rows: Sequence[Row], columns: Container[int]) -> None:
        """Refuse text in any of these columns that held only True and False in training."""
        for j in self.boolean_columns:
            if j not in columns:
                continue
            for i, row in enumerate(rows):
                if isinstance(row[j], str):
                    refuse_cell(self, i, j, f"is {short_repr(row[j])}", "Give True, False or None")

    def check(self, rows: Sequence[Row]) -> list[Row]:
        """The rows, with each cell as a value of its column's kind. A bad cell is refused."""
        return checked_rows(self, in_memory(rows))

    def can_trust(self, X: Data) -> bool:
        """Whether X is a table from a step of a pipeline, with no cell that needs a check here."""
        if not isinstance(X, PreparedTable) or not self.reads.negatives:
            return False
        if self.kinds != [kind_as_read(kind, ANYTHING) for kind in X.kinds]:
            return False
        if self.reads.gaps:
            return True
        # What is left to rule out is a missing value, which the step may have passed on.
        if self.only_numbers and not isinstance(X.rows, EncodedRows):
            return are_finite_numbers(cast(Matrix, X.rows))
        numbers = [cells for cells in unencoded_columns(X.rows) if not isinstance(cells[0], dict)]
        return {*self.kinds} <= {"number", "counts"} and are_finite_numbers(numbers)

    @cached_property
    def spellings(self) -> dict[int, dict[str, Optional[Label]]]:
        """For each category column, by its index, the category that each spelling stands for."""
        return {
            j: spelling_table(self.known[j])
            for j, kind in enumerate(self.kinds)
            if kind == "category"
        }

    @cached_property
    def known_sets(self) -> list[set[Cell]]:
        """For each column, the set of values that are not new: training's, and None for missing."""
        return [{None, *values} for values in self.known]

    def respell(self, rows: list[Row]) -> list[Row]:
        """The same list, changed in place so that each category is spelled as in training."""
        for j, meanings in self.spellings.items():
            known = self.known_sets[j]
            for i, row in enumerate(rows):
                if row[j] not in known:
                    rows[i] = (*row[:j], respell(known, meanings, row[j]), *row[j + 1 :])
            # A known category in the first row shows that the column is coded as in training.
            if rows and (rows[0][j] is None or rows[0][j] not in known):
                self.check_same_coding(j, {row[j] for row in rows} - {None})
        return rows

    def check_same_coding(self, j: int, values: set[Cell]) -> None:
        """Refuse these values of category column j if all are numbers where training had only text,
        or the other way round. A single value passes, since it may just be a new category.
        """
        is_text_now = {isinstance(value, str) for value in values}
        was_text = {isinstance(value, str) for value in self.known[j]}
        if len(values) > 1 and was_text and is_text_now.isdisjoint(was_text):
            raise PyclfError(
                f"Column {self.columns[j]!r} holds {comma_list(sorted_values(values), 3)}, where "
                f"training had {comma_list(self.known[j], 3)}. "
                "Give its values as training had them."
            )

    @cached_property
    def needs_word_columns(self) -> bool:
        """Whether there are bags of words, and the estimator needs a column for each word."""
        return "counts" in self.kinds and not self.reads.counts

    @cached_property
    def needs_one_bag(self) -> bool:
        """Whether the columns must be joined into the one bag of words that the estimator reads."""
        return self.reads.one_message and self.kinds != ["counts"]

    @cached_property
    def vocabularies(self) -> Vocabularies:
        """For each column its words in training, or None if it holds no word counts."""
        return [words if kind == "counts" else None for kind, words in zip(self.kinds, self.known)]

    def reshape(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Checked rows, with word counts as the estimator reads them: in one bag, or in columns."""
        if self.needs_one_bag:
            return [columns_to_one_bag(self.columns, row) for row in rows]
        if self.needs_word_columns:
            widen = partial(bags_to_columns, self.vocabularies)
            remedy = f"Give CountVectorizer a max_features, or {USE_A_SPARSE_MODEL}."
            return EncodedRows(rows, self.vocabularies, widen, remedy)
        return rows

    def exported(self) -> list[Formula]:
        """The formulas with which an export reshapes a row, and refuses a missing value in it."""
        steps: list[Formula] = []
        if self.needs_one_bag:
            steps.append(partial(columns_to_one_bag, self.columns))
        if self.needs_word_columns:
            steps.append(partial(bags_to_columns, self.vocabularies))
        if not self.reads.gaps:
            steps.append(require_no_missing)
        return steps

    def undo_word_columns(self, row: Row) -> Row:
        """A reshaped row, with any columns of single words turned back into bags of words."""
        return columns_to_bags(self.vocabularies, row) if self.needs_word_columns else row

    @property
    def features(self) -> list[tuple[str, str]]:
        """The name and kind of each value in a row that `read` gives."""
        if self.needs_one_bag:
            return [("counts", "counts")]
        features = []
        for j, (name, kind) in enumerate(zip(self.columns, self.kinds)):
            if kind == "counts" and self.needs_word_columns:
                prefix = f"{name}:" if len(self.columns) > 1 else ""
                features += [(f"{prefix}{word}", "number") for word in self.known[j]]
            else:
                features.append((name, kind))
        return features

    @property
    def marked_features(self) -> list[tuple[str, str]]:
        """The name and kind of each feature, where a date, time or flag has that as its kind."""
        return [(name, self.marks.get(name, kind)) for name, kind in self.features]

    def shown_value(self, name: str, value: Cell) -> Cell:
        """A value of this column as a person would write it, such as a day number as a date."""
        return as_written(self.marks.get(name), value) if isinstance(value, (int, float)) else value

    def shown_row(self, row: Row) -> Row:
        """A checked row, with its dates and times as a person would write them."""
        return list(map(self.shown_value, self.names, row)) if self.marks else row

    @property
    def names(self) -> list[str]:
        """The name of each value in a row that `read` gives."""
        return [name for name, _ in self.features]

    def table(
        self, rows: Sequence[Row], features: Sequence[tuple[str, str]] | None = None
    ) -> Table:
        """Checked rows as a table again, to be handed to another estimator.

        `features` gives the name and kind of each column, if they are not the schema's.
        """
        if features is None:
            features = self.marked_features
        names = [name for name, _ in features]
        kinds = [kind for _, kind in features]
        return Table(
            names, list(rows), kinds, self.target, self.named, preparation=self.preparation
        )


def kind_as_read(kind: str, reads: Reads) -> str:
    """The kind that a table's column of this kind has for an estimator that `reads` so."""
    if kind == "counts":
        return kind
    if not reads.categories or (kind in MARKED_KINDS and reads.numbers):
        return "number"
    if kind == "id" or not reads.numbers or (kind == "text" and not reads.counts):
        return "category"
    return kind


def source_for_model(table: Table) -> Optional[Source]:
    """The table's `Source`, if it has one, with the readings of the table's columns alone.

    Nothing of a column that was left out may stay in a model but its name.
    """
    if not table.source:
        return None
    in_file = table.source.readings
    readings = {name: in_file[name] for name in table.columns if name in in_file}
    return table.source._replace(readings=readings)


def column_marks(table: Table, kinds_as_read: list[str]) -> dict[str, str]:
    """For each column of dates, flags or times, by its name: "date", "flag" or such as "h:m"."""
    marks = {name: kind for name, kind in zip(table.columns, table.kinds) if kind in MARKED_KINDS}
    if table.source:
        for name, kind in zip(table.columns, kinds_as_read):
            reading = table.source.readings.get(name)
            if reading and reading.kind == "time" and kind == "number":
                marks[name] = reading.order
    return marks


def known_values(rows: Sequence[Row], j: int, kind: str) -> list[Label]:
    """The sorted categories or words in column j. A column of any other kind has none."""
    if kind == "category":
        return sorted_values({row[j] for row in rows} - {None})
    if kind == "counts":
        return sorted_values(word for row in rows for word in cast(Counts, row[j]))
    return []
