"""Scaling, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from ..core.arrays import array_results
from ..core.explanation import Section, most_important
from ..core.formulas import Formula
from ..core.transformer import Transformer
from ..engines.preparation import (
    mean_and_deviation,
    non_missing,
    standardise_row,
    weights_of_non_missing,
)
from ..maths.moments import Weights
from ..table.preparation import Preparation
from ..table.values import CLOCKS, Row

NEGLIGIBLE = 1e-12  # in standard deviations. An unscaled value this near to 0 is a rounded 0


@array_results("mean_", "scale_")
class StandardScaler(Transformer):
    """Put every numeric feature in the same unit: standard deviations from its mean.

    >>> StandardScaler().fit_transform([[10, "a"], [30, "b"]])
    [[-1.0, 'a'], [1.0, 'b']]

    After `fit`, `mean_` and `scale_` have an entry for each number column.

    True and False count as 1 and 0, and a constant column is only shifted. Categories, word counts,
    missing values and an imputer's indicators pass unchanged.
    """

    columns_: list[int]  # the indices of the columns that are scaled
    mean_: list[float]
    scale_: list[float]

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        """Find the mean and the standard deviation of each numeric column."""
        self.columns_ = [
            j
            for j, (_, kind) in enumerate(self.schema_.marked_features)
            if kind in ("number", "date", *CLOCKS) or j in self.schema_.boolean_columns
        ]
        columns = list(zip(*rows))
        scalings = []
        for j in self.columns_:
            values = non_missing(columns[j]) or [0.0]  # a column with no values is left as it is
            scalings.append(mean_and_deviation(values, weights_of_non_missing(columns[j], weights)))
        self.mean_ = [float(centre) for centre, _ in scalings]
        self.scale_ = [unit for _, unit in scalings]

    def scalings(self) -> Iterator[tuple[int, float, float]]:
        """For each scaled column: its index, its mean, and the unit that it is divided by."""
        stored = vars(self)  # here the results are lists, even if the attributes give arrays
        return zip(self.columns_, stored["mean_"], stored["scale_"])

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column. A scaled one is a number, whatever it was before."""
        scaled = set(self.columns_)
        return [
            (name, "number" if j in scaled else kind)
            for j, (name, kind) in enumerate(self.schema_.marked_features)
        ]

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        """The scaled rows. Text is refused in a column of True and False."""
        self.schema_.check_booleans(rows, self.columns_)
        return super().apply(rows)

    def has_work(self) -> bool:
        """Whether there is any column to scale."""
        return bool(self.columns_)

    def formula(self) -> Formula:
        """The function that scales one row."""
        by_column = {j: (centre, unit) for j, centre, unit in self.scalings()}
        return partial(
            standardise_row, [by_column.get(j) for j in range(len(self.schema_.columns))]
        )

    def preparation_after(self, before: Preparation) -> Preparation:
        """The preparation so far, with each column's scaling combined with any earlier one."""
        scalings = dict(before.scalings)
        names = self.schema_.names
        for j, centre, unit in self.scalings():
            earlier_shift, earlier_unit = scalings.get(names[j], (0.0, 1.0))
            scalings[names[j]] = (earlier_shift + centre * earlier_unit, earlier_unit * unit)
        return before._replace(scalings=scalings)

    def undo(self, row: Row) -> Row:
        """A scaled row in its original units."""
        cells = list(row)
        for j, centre, unit in self.scalings():
            scaled = row[j]
            if isinstance(scaled, float):
                value = centre + scaled * unit
                cells[j] = value if abs(value) > NEGLIGIBLE * unit else 0.0
        return cells

    def working(self, row: Row) -> list[Section]:
        """A table of how this row's values are scaled. Of many, it shows the most extreme."""
        names = self.schema_.names
        shown = self.schema_.shown_value
        [scaled] = self.apply([row])
        lines = [
            (names[j], shown(names[j], row[j]), shown(names[j], centre), unit, scaled[j])
            for j, centre, unit in self.scalings()
        ]
        if not lines:
            return []
        sizes = [cast(float, scaled_value or 0.0) for *_, scaled_value in lines]
        important, folded = most_important(sizes)
        footer = "scaled = (value - mean) / std, the standard deviation"
        if folded:
            footer += f", and likewise for {len(folded)} others"
        header = ("feature", "value", "mean", "std", "scaled")
        return [Section("Scaling", header, [lines[index] for index in sorted(important)], footer)]
