"""Imputing missing values, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Optional, cast

from ..core.explanation import Section
from ..core.formulas import Formula
from ..core.transformer import Transformer
from ..engines.preparation import commonest, fill_and_mark, non_missing, weights_of_non_missing
from ..guards.settings import check_choice, check_flag
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean, median
from ..table.preparation import Preparation
from ..table.values import Label, Row

MISSING = "(missing)"


@dataclass(eq=False, repr=False)
class SimpleImputer(Transformer):
    """Fill each missing value with a typical training value of its feature.

    >>> SimpleImputer().fit_transform([[1, "a"], [3, "a"], [None, None]])
    [[1.0, 'a'], [3.0, 'a'], [2.0, 'a']]

    `strategy`, for numbers, is "mean", "median", "most_frequent", or None to leave them missing. A
    category takes the most frequent value, or with `missing_category` a value of its own, if it had
    gaps in training. After `fit`, `statistics_` holds the filling of each column.

    `add_indicator` adds a column of 0 and 1 for each numeric feature that had any in training.
    """

    strategy: Optional[str] = "mean"
    add_indicator: bool = False
    missing_category: bool = False

    statistics_: list[Optional[Label]] = field(init=False)
    indicated_: list[int] = field(init=False)

    def check_settings(self) -> None:
        if self.strategy is not None:
            check_choice("strategy", self.strategy, ("mean", "median", "most_frequent"))
        check_flag("missing_category", self.missing_category)
        check_flag("add_indicator", self.add_indicator)

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        columns = zip(zip(*rows), self.schema_.kinds)
        self.statistics_ = [
            MISSING
            if self.missing_category and kind == "category" and None in cells
            else self.filling(non_missing(cells), weights_of_non_missing(cells, weights), kind)
            for cells, kind in columns
        ]
        numbers = [j for j, kind in enumerate(self.schema_.kinds) if kind == "number"]
        self.indicated_ = [
            j for j in numbers if self.add_indicator and any(row[j] is None for row in rows)
        ]

    def features_out(self) -> list[tuple[str, str]]:
        flags = []
        for j in self.indicated_:
            name = f"{self.schema_.columns[j]} is missing"
            while name in self.schema_.columns:
                name += "?"
            flags.append((name, "flag"))
        return self.schema_.marked_features + flags

    def filling(self, values: list[Label], weights: Weights, kind: str) -> Optional[Label]:
        if self.strategy is None:
            return None
        if not values or kind == "counts":
            return 0.0 if kind == "number" else None
        if kind != "number" or self.strategy == "most_frequent":
            return cast(Label, commonest(values, weights))
        if self.strategy == "mean":
            return mean(cast(Vector, values), weights)
        return median(cast(Vector, values), weights)

    def works(self) -> bool:
        return bool(non_missing(self.statistics_) or self.indicated_)

    def formula(self) -> Formula:
        return partial(fill_and_mark, self.statistics_, self.indicated_)

    def preparation_after(self, before: Preparation) -> Preparation:
        return before

    def undo(self, row: Row) -> Row:
        return row[: len(self.statistics_)]

    def working(self, row: Row) -> list[Section]:
        lines = [
            line[:2]
            for line in zip(self.schema_.names, self.schema_.shown_row(self.statistics_), row)
            if line[2] is None and line[1] is not None
        ]
        return [Section("Missing values", ("feature", "filled with"), lines)] if lines else []
