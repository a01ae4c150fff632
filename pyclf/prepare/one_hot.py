"""One-hot encoding, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from numbers import Real
from typing import Optional

from ..core.encoded_rows import USE_A_SPARSE_MODEL, EncodedRows
from ..core.formulas import Formula
from ..core.inputs import Data, as_table
from ..core.transformer import Transformer
from ..engines.preparation import one_hot
from ..guards.errors import PyclfError
from ..guards.settings import check_choice, check_flag
from ..table.preparation import UNKNOWN, Level, Preparation
from ..table.table import Table
from ..table.values import Label, Row, show
from .imputer import MISSING

RARE = 0.05  # a category with a smaller share of the rows is no reference for the others


@dataclass(eq=False, repr=False)
class OneHotEncoder(Transformer):
    """Turn a category into numbers: one column for each value, 1 in its own and 0 in the others.

    >>> OneHotEncoder().fit([["oak", 5], ["elm", 7]]).transform([["oak", 6], ["ash", 6]])
    [[0.0, 1.0, 6.0], [0.0, 0.0, 6.0]]

    Numbers pass unchanged, unless the table is all whole numbers, which are then taken for codes;
    `categories_only` forbids that.
    A missing value, or one that training never saw, gives only zeros.
    `drop="first"` gives the first value no column, since the others tell it.
    """

    drop: Optional[str] = None
    categories_only: bool = False
    sparse_output: bool = False  # so that code for scikit-learn runs. It is never True

    # For each category column, the rows that have each of its values, and last those with none.
    counts_: list[list[int]] = field(init=False)

    formerly = {"categories_only": True}

    def check_settings(self) -> None:
        check_flag("categories_only", self.categories_only)
        if self.sparse_output is not False:
            raise PyclfError("pyclf makes no sparse matrix. Leave sparse_output out.")
        if self.drop is not None:
            check_choice("drop", self.drop, ["first"])

    def learn(self, rows: list[Row]) -> None:
        """Count the categories. The schema holds their values already."""
        self.counts_ = []
        for j, (kind, values) in enumerate(zip(self.schema_.kinds, self.schema_.known)):
            if kind == "category":
                counts = Counter(row[j] for row in rows)
                self.counts_.append([counts[value] for value in [*values, None]])

    @property
    def categories_(self) -> list[list[Label]]:
        """The values of each category column."""
        return [
            own for kind, own in zip(self.schema_.kinds, self.schema_.known) if kind == "category"
        ]

    def encoded(self) -> Iterator[list[Label] | None]:
        """For each column the values that get columns, or None if it passes unchanged."""
        for kind, values in zip(self.schema_.kinds, self.schema_.known):
            yield values[bool(self.drop) :] if kind == "category" else None

    def training_table(self, X: Data) -> Table:
        table = as_table(X)
        cells = (cell for row in table.rows for cell in row if cell is not None and cell == cell)
        codes = not self.categories_only and {*table.kinds} <= {"number", "flag"}
        if codes and all(isinstance(cell, Real) and cell % 1 == 0 for cell in cells):
            return replace(table, kinds=["category"] * len(table.kinds))
        return replace(table, kinds=["category" if k == "text" else k for k in table.kinds])

    def features_out(self) -> list[tuple[str, str]]:
        features = []
        for (name, kind), values in zip(self.schema_.marked_features, self.encoded()):
            if values is None:
                features.append((name, kind))
            else:
                features += [(f"{name}={show(value)}", "number") for value in values]
        return features

    def works(self) -> bool:
        return bool(self.categories_)

    def formula(self) -> Formula:
        return partial(one_hot, list(self.encoded()))

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        name, values = max(zip(self.schema_.columns, self.schema_.known), key=lambda c: len(c[1]))
        remedy = f"Column {name!r} has {len(values):,} values: drop it, or {USE_A_SPARSE_MODEL}."
        return EncodedRows(rows, list(self.encoded()), self.on_one_row, remedy)

    def levels(self, feature: str, values: list[Label], counts: list[int]) -> list[Level]:
        """The levels of one category column, with the reference first.

        That is the first value, unless it is rare or stands for a missing one; then the commonest.
        A model from an old file has no `counts`.
        """
        levels = [Level(show(value), f"{feature}={show(value)}") for value in values]
        if self.drop:
            levels[0] = levels[0]._replace(column=None)
        real = [k for k, value in enumerate(values) if value != MISSING] or [0]
        if not counts:
            reference = 0 if self.drop else real[0]  # its standard errors are against the first
        elif real[0] == 0 and counts[0] >= RARE * sum(counts):
            reference = 0
        else:
            reference = max(real, key=counts.__getitem__)
        if counts and counts[-1]:
            levels.append(Level(MISSING, None))
        return [levels[reference], *levels[:reference], *levels[reference + 1 :]]

    def preparation_after(self, before: Preparation) -> Preparation:
        schema, levels = self.schema_, dict(before.levels)
        features = [name for name, kind in zip(schema.columns, schema.kinds) if kind == "category"]
        made_earlier = {level.column for earlier in levels.values() for level in earlier}
        if not made_earlier.union(before.scalings).isdisjoint(features):
            return UNKNOWN  # it takes an earlier step's numbers for codes
        for feature, values, counts in zip(features, self.categories_, self.counts_):
            if len(values) > bool(self.drop):  # or it has no column
                levels[feature] = self.levels(feature, values, counts)
        return before._replace(levels=levels)

    def undo(self, row: Row) -> Row:
        cells, result = iter(row), []
        for values, known in zip(self.encoded(), self.schema_.known):
            if values is None:
                result.append(next(cells))
            else:
                marked = [v for v, cell in zip(values, islice(cells, len(values))) if cell]
                result.append([*marked, *known[: bool(self.drop)], None][0])
        return result
