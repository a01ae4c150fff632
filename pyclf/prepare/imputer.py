"""Fill each gap with a typical training value of its column.

>>> SimpleImputer().fit_transform([[1, "a"], [3, "a"], [None, None]])
[[1.0, 'a'], [3.0, 'a'], [2.0, 'a']]
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Optional, cast

from ..core.errors import check_choice
from ..core.explanation import Section
from ..core.values import Label, Row, in_order
from ..maths.moments import mean
from .transformer import Transformer


def commonest(values: list[Label]) -> Label:
    """The most frequent value; of several, the first in sorted order."""
    return max(in_order(values), key=Counter(values).__getitem__)


def median(values: list[float]) -> float:
    ordered = sorted(values)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


@dataclass(eq=False, repr=False)
class SimpleImputer(Transformer):
    """`strategy`, for numbers, is "mean", "median" or "most_frequent". A category always takes the
    most frequent value. After `fit`, `statistics_` holds the filling of each column.
    """

    strategy: str = "mean"

    def check_settings(self) -> None:
        check_choice("strategy", self.strategy, ("mean", "median", "most_frequent"))

    def learn(self, rows: list[Row]) -> None:
        self.statistics_ = [
            self.filling([cast(Label, row[j]) for row in rows if row[j] is not None], kind)
            for j, kind in enumerate(self.schema_.kinds)
        ]

    def filling(self, values: list[Label], kind: str) -> Optional[Label]:
        if kind == "number" and not values:
            return 0.0
        if kind == "number" and self.strategy != "most_frequent":
            return (mean if self.strategy == "mean" else median)(cast("list[float]", values))
        return commonest(values) if values and kind != "counts" else None

    def apply(self, rows: list[Row]) -> list[Row]:
        return [
            [filling if cell is None else cell for cell, filling in zip(row, self.statistics_)]
            for row in rows
        ]

    def working(self, row: Row) -> list[Section]:
        lines = [
            line[:2] for line in zip(self.schema_.names, self.statistics_, row) if line[2] is None
        ]
        return [Section("Gaps", ("column", "filled with"), lines)] if lines else []
