"""Scaling, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from ..core.arrays import array_results
from ..core.explanation import Section, most_important
from ..core.formulas import Formula
from ..core.transformer import Transformer
from ..engines.preparation import non_missing, scale, scaling, weights_of_non_missing
from ..maths.moments import Weights
from ..table.preparation import Preparation
from ..table.values import CLOCKS, Row


@array_results("mean_", "scale_")
class StandardScaler(Transformer):
    """Put every numeric feature in the same unit: standard deviations from its mean.

    >>> StandardScaler().fit_transform([[10, "a"], [30, "b"]])
    [[-1.0, 'a'], [1.0, 'b']]

    After `fit`, `mean_` and `scale_` have an entry for each number column.

    True and False count as 1 and 0, and a constant column is only shifted. Categories, word counts,
    missing values and an imputer's indicators pass unchanged.
    """

    columns_: list[int]
    mean_: list[float]
    scale_: list[float]

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        self.columns_ = [
            j
            for j, (_, kind) in enumerate(self.schema_.marked_features)
            if kind in ("number", "date", *CLOCKS) or j in self.schema_.truths
        ]
        cells = list(zip(*rows))
        columns = (cells[j] for j in self.columns_)
        found = [
            scaling(non_missing(own) or [0.0], weights_of_non_missing(own, weights))
            for own in columns
        ]
        self.mean_ = [float(centre) for centre, _ in found]
        self.scale_ = [unit for _, unit in found]

    def scalings(self) -> Iterator[tuple[int, float, float]]:
        return zip(self.columns_, vars(self)["mean_"], vars(self)["scale_"])

    def features_out(self) -> list[tuple[str, str]]:
        scaled, features = set(self.columns_), enumerate(self.schema_.marked_features)
        return [(name, "number" if j in scaled else kind) for j, (name, kind) in features]

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        self.schema_.check_truths(rows, self.columns_)
        return super().apply(rows)

    def works(self) -> bool:
        return bool(self.columns_)

    def formula(self) -> Formula:
        by_column = {j: (centre, unit) for j, centre, unit in self.scalings()}
        return partial(scale, [by_column.get(j) for j in range(len(self.schema_.columns))])

    def preparation_after(self, before: Preparation) -> Preparation:
        scalings, names = dict(before.scalings), self.schema_.names
        for j, centre, deviation in self.scalings():
            shift, unit = scalings.get(names[j], (0.0, 1.0))  # of an earlier scaler
            scalings[names[j]] = (shift + centre * unit, unit * deviation)
        return before._replace(scalings=scalings)

    def undo(self, row: Row) -> Row:
        result = list(row)
        for j, centre, unit in self.scalings():
            z = row[j]
            if isinstance(z, float):
                x = centre + z * unit
                result[j] = x if abs(x) > 1e-12 * unit else 0.0  # a 0 comes back as rounding
        return result

    def working(self, row: Row) -> list[Section]:
        names, shown, [scaled] = self.schema_.names, self.schema_.shown, self.apply([row])
        lines = [
            (names[j], shown(names[j], row[j]), shown(names[j], centre), unit, scaled[j])
            for j, centre, unit in self.scalings()
        ]
        kept, folded = most_important([cast(float, line[-1] or 0.0) for line in lines])
        footer = "scaled = (value - mean) / std, the standard deviation"
        if folded:
            footer += f", and likewise for {len(folded)} others"
        header = ("feature", "value", "mean", "std", "scaled")
        return (
            [Section("Scaling", header, [lines[j] for j in sorted(kept)], footer)] if lines else []
        )
