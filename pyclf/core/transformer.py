"""The base class of the steps that prepare a table for a model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import TypeVar, cast

from ..guards.errors import PyclfError
from ..guards.keywords import checks_keywords
from ..table.preparation import UNKNOWN, Preparation
from ..table.table import PreparedTable, Table, check_widths
from ..table.values import Cell, Counts, Row, as_list
from .arrays import arrays_for_arrays, is_array
from .columns import Reads
from .encoded_rows import EncodedRows, in_memory
from .estimator import Estimator, cached, default_settings, is_pyclf_object
from .explanation import Section
from .formulas import Formula
from .inputs import Data, WordCounts, as_table
from .schema import Schema
from .weights import as_weights, has_parameter, non_zero_weights

Self = TypeVar("Self", bound="Transformer")


class Transformer(Estimator, ABC):
    """A step that works on the columns of its own kind, and passes the others on as they are."""

    @property
    def reads(self) -> Reads:
        """What X may hold. For a step that is anything, and NaN counts as a missing value."""
        return Reads(categories=True, gaps=True, nan=True, counts=True)

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether to assign this setting drops the fit, as every setting of pyclf's steps does."""
        return is_pyclf_object(self) and setting in default_settings(type(self))

    @abstractmethod
    def learn(self, rows: list[Row]) -> None:
        """Work out the results from checked training rows."""

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        """The transformed rows, given checked ones."""
        return list(map(self.row_formula, rows))

    def formula(self) -> Formula:
        """What `apply` does to one row, as a `Formula`. A step overrides one of the two."""
        raise NotImplementedError(f"{type(self).__name__} needs a method apply(rows).")

    @cached
    def row_formula(self) -> Formula:
        """The `formula`, built once after each fit."""
        return self.formula()

    def exported(self) -> list[Formula]:
        """The formulas that an export needs for this step: one, or none if it has no work."""
        return [self.row_formula] if self.has_work() else []

    def has_work(self) -> bool:
        """Whether training had any column for this step to work on. If not, it can be skipped."""
        return True

    def undo(self, row: Row) -> Row | None:
        """A transformed row as it was before, to be shown. None if there is no way back."""
        return None

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column that comes out."""
        return self.schema_.features

    def preparation_after(self, before: Preparation) -> Preparation:
        """How the columns that come out were made, given how those that go in were."""
        return UNKNOWN

    def working(self, row: Row) -> list[Section]:
        """The tables in which `explain` shows what this step does to a checked row."""
        return []

    def fit(self: Self, X: Data, y: object = None, sample_weight: Data | None = None) -> Self:
        """Learn from the training rows. The labels play no part, and the weights only if `learn`
        takes an argument `weights`.
        """
        with self.fitting(X):
            table = self.training_table(X)
            weights = as_weights(sample_weight, len(table))
            self.schema_, checked = Schema.learn(table, self.reads, weights)
            if weights and has_parameter(self.learn, "weights"):
                self.learn(in_memory(checked), weights=non_zero_weights(weights))  # type: ignore[call-arg]
            else:
                self.learn(in_memory(checked))
        return self

    def fit_and_apply(self, X: Data) -> Sequence[Row]:
        """Fit on X, and return its transformed rows. X is checked only once."""
        with self.fitting(X):
            self.schema_, checked = Schema.learn(self.training_table(X), self.reads)
            return self.learn_and_apply(in_memory(checked))

    def learn_and_apply(self, rows: list[Row]) -> Sequence[Row]:
        """The rows, transformed after learning from them. A step may do both in one pass."""
        self.learn(rows)
        return self.apply_if_needed(rows)

    def apply_if_needed(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The checked rows, transformed; or if the step has no work, those very rows."""
        return self.apply(in_memory(rows)) if self.has_work() else rows

    def training_table(self, X: Data) -> Table:
        """X as the table to learn from. A step may override this to change the kinds of columns."""
        return as_table(X)

    @checks_keywords
    def transform(self, X: Data) -> Table | list[Row] | list[Cell]:
        """The new rows: a table for a table, an array for an array or a frame, or a list."""
        return self.in_the_form_of(X, self.apply(in_memory(self.read(X))))

    @arrays_for_arrays
    def in_the_form_of(self, X: Data, rows: Sequence[Row]) -> Table | list[Row] | list[Cell]:
        """Transformed rows as a table if X is one, an array if X is one, and otherwise a list."""
        if isinstance(rows, EncodedRows):
            rows = [list(row) for row in in_memory(rows)]
        table = replace(self.schema_.table(rows, self.features_out()), preparation=None)
        if len(rows[0]) != len(table.columns):
            raise PyclfError(
                f"{type(self).__name__} makes {len(rows[0])} columns out of {len(table.columns)}. "
                "Give it a method features_out() that lists the name and kind of each."
            )
        if isinstance(X, Table):
            return table
        if table.kinds != ["counts"]:
            return table.rows
        bags = [WordCounts(cast(Counts, row[0])) for row in table.rows]
        return cast("list[Cell]", [[bag] for bag in bags] if is_array(X) else bags)

    def table_for_next_step(self, rows: Sequence[Row]) -> PreparedTable:
        """Transformed rows as a table that the next step need not check again.

        Only pyclf's own steps are trusted to make one.
        """
        layout = self.empty_output_table
        return PreparedTable(
            layout.columns, cast("list[Row]", rows), layout.kinds, layout.target, layout.named
        )

    @cached
    def empty_output_table(self) -> Table:
        """A table with the columns that come out of this step, and no rows."""
        return self.schema_.table([], self.features_out())

    def fit_transform(
        self, X: Data, y: object = None, sample_weight: Data | None = None
    ) -> Table | list[Row] | list[Cell]:
        """Fit on X, and return X transformed."""
        if sample_weight is None and is_pyclf_object(self):
            return self.in_the_form_of(X, self.fit_and_apply(X))
        keywords = {} if sample_weight is None else {"sample_weight": sample_weight}
        return self.fit(X, y, **keywords).transform(X)

    def get_feature_names_out(self, input_features: Data | None = None) -> list[str]:
        """The names of the new columns. Those of the old ones can be given, if they had none."""
        self.check_fitted()
        step = self
        if input_features is not None:
            names = list(map(str, as_list(input_features, "input_features")))
            check_widths([names], len(self.schema_.columns))
            step = copy(self)
            step.schema_ = replace(self.schema_, columns=names)
        return self.as_array_if_fitted_on_one([name for name, _ in step.features_out()])
