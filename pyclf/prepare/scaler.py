"""Put every number column in the same unit: deviations from its mean.

    z = (x - mean) / deviation

kNN and the SVM add up columns in a distance, and a penalty treats all weights alike. Without this
step, a column would count for more by being in grams instead of kilograms.

    >>> StandardScaler().fit_transform([[10, "a"], [30, "b"]])
    [[-1.0, 'a'], [1.0, 'b']]
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from ..core.explanation import Section, most_important
from ..core.values import Row
from ..maths.moments import deviation, mean
from .transformer import Transformer


class StandardScaler(Transformer):
    """After `fit`, `mean_` and `scale_` have an entry for each number column.

    A constant column is only shifted. Categories, word counts and gaps pass unchanged.
    """

    def learn(self, rows: list[Row]) -> None:
        self.columns_ = [j for j, (_, kind) in enumerate(self.schema_.features) if kind == "number"]
        self.mean_: list[float] = []
        self.scale_: list[float] = []
        for j in self.columns_:
            values = [cast(float, row[j]) for row in rows if row[j] is not None] or [0.0]
            self.mean_.append(mean(values))
            self.scale_.append(deviation(values, self.mean_[-1]) or 1.0)

    def scalings(self) -> Iterator[tuple[int, float, float]]:
        return zip(self.columns_, self.mean_, self.scale_)

    def apply(self, rows: list[Row]) -> list[Row]:
        result = [list(row) for row in rows]
        for j, centre, scale in self.scalings():
            for row in result:
                x = row[j]
                if isinstance(x, float):
                    row[j] = (x - centre) / scale
        return list(result)

    def undo(self, row: Row) -> Row:
        result = list(row)
        for j, centre, scale in self.scalings():
            z = row[j]
            if isinstance(z, float):
                x = centre + z * scale
                result[j] = x if abs(x) > 1e-12 * scale else 0.0  # a 0 comes back as rounding
        return result

    def working(self, row: Row) -> list[Section]:
        names, [scaled] = self.schema_.names, self.apply([row])
        lines = [
            (names[j], row[j], centre, scale, scaled[j]) for j, centre, scale in self.scalings()
        ]
        shown, folded = most_important([cast(float, line[-1] or 0.0) for line in lines])
        footer = "scaled = (value - mean) / deviation"
        if folded:
            footer += f", and likewise for {len(folded)} others"
        header = ("column", "value", "mean", "deviation", "scaled")
        return (
            [Section("Scaling", header, [lines[j] for j in sorted(shown)], footer)] if lines else []
        )
