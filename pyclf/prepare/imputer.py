"""Imputing missing values, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Optional, cast

from ..core.explanation import Section
from ..core.formulas import Formula
from ..core.transformer import Transformer
from ..engines.preparation import (
    commonest,
    impute_with_indicators,
    non_missing,
    weights_of_non_missing,
)
from ..guards.settings import check_choice, check_flag
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean, median
from ..table.preparation import Preparation
from ..table.values import Label, Row

MISSING = "(missing)"  # the category that stands for a missing value


@dataclass(eq=False, repr=False)
class SimpleImputer(Transformer):
    """Fill each missing value with a typical training value of its feature.

    >>> SimpleImputer().fit_transform([[1, "a"], [3, "a"], [None, None]])
    [[1.0, 'a'], [3.0, 'a'], [2.0, 'a']]

    `strategy`, for numbers, is "mean", "median", "most_frequent", or None to leave them missing. A
    category takes the most frequent value, or with `missing_category` a value of its own, if it had
    missing values in training. After `fit`, `statistics_` holds the fill value of each column.

    `add_indicator` adds a column of 0 and 1 for each numeric feature that had missing values in
    training.
    """

    strategy: Optional[str] = "mean"
    add_indicator: bool = False
    missing_category: bool = False

    statistics_: list[Optional[Label]] = field(init=False)
    indicated_: list[int] = field(init=False)  # the indices of the columns that get an indicator

    def check_settings(self) -> None:
        if self.strategy is not None:
            check_choice("strategy", self.strategy, ("mean", "median", "most_frequent"))
        check_flag("missing_category", self.missing_category)
        check_flag("add_indicator", self.add_indicator)

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        """Find each column's fill value, and the columns that get an indicator."""
        self.statistics_ = []
        self.indicated_ = []
        for j, (cells, kind) in enumerate(zip(zip(*rows), self.schema_.kinds)):
            self.statistics_.append(self.fill_value(cells, kind, weights))
            if self.add_indicator and kind == "number" and None in cells:
                self.indicated_.append(j)

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column that came in, and then of each indicator."""
        indicators = []
        for j in self.indicated_:
            name = f"{self.schema_.columns[j]} is missing"
            while name in self.schema_.columns:  # a column has that name already
                name += "?"
            indicators.append((name, "flag"))
        return self.schema_.marked_features + indicators

    def fill_value(self, cells: Row, kind: str, row_weights: Weights) -> Optional[Label]:
        """The value to put in the missing cells of this column, or None to leave them missing."""
        if self.missing_category and kind == "category" and None in cells:
            return MISSING
        if self.strategy is None:
            return None
        values = non_missing(cells)
        weights = weights_of_non_missing(cells, row_weights)
        if not values or kind == "counts":
            return 0.0 if kind == "number" else None
        if kind != "number" or self.strategy == "most_frequent":
            return cast(Label, commonest(values, weights))
        if self.strategy == "mean":
            return mean(cast(Vector, values), weights)
        return median(cast(Vector, values), weights)

    def has_work(self) -> bool:
        """Whether any column has a fill value or an indicator."""
        return bool(non_missing(self.statistics_) or self.indicated_)

    def formula(self) -> Formula:
        """The function that fills in the missing values of one row, and appends its indicators."""
        return partial(impute_with_indicators, self.statistics_, self.indicated_)

    def preparation_after(self, before: Preparation) -> Preparation:
        """The preparation unchanged, since imputing changes no unit and no category."""
        return before

    def undo(self, row: Row) -> Row:
        """The row without its indicators. The values that were filled in stay."""
        return row[: len(self.statistics_)]

    def working(self, row: Row) -> list[Section]:
        """A table of the values that are filled into this row, if there are any."""
        fill_values = self.schema_.shown_row(self.statistics_)
        lines = [
            (name, fill_value)
            for name, fill_value, cell in zip(self.schema_.names, fill_values, row)
            if cell is None and fill_value is not None
        ]
        return [Section("Missing values", ("feature", "filled with"), lines)] if lines else []
