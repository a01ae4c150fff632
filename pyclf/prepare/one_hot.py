"""One-hot encoding, as `chapters/preparation.py` describes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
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

LEAST_REFERENCE_SHARE = 0.05  # a category in a smaller share of the rows is no reference level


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
        columns = zip(self.schema_.kinds, self.schema_.known)
        return [values for kind, values in columns if kind == "category"]

    def encoded_values(self) -> list[list[Label] | None]:
        """For each column, the values that get a column each, or None if it passes unchanged."""
        first = 1 if self.drop else 0
        return [
            values[first:] if kind == "category" else None
            for kind, values in zip(self.schema_.kinds, self.schema_.known)
        ]

    def training_table(self, X: Data) -> Table:
        """X as a table in which text is a category, and so is every column of a table of codes."""
        table = as_table(X)
        if not self.categories_only and holds_only_whole_numbers(table):
            return replace(table, kinds=["category"] * len(table.kinds))
        kinds = ["category" if kind == "text" else kind for kind in table.kinds]
        return replace(table, kinds=kinds)

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column that comes out. One-hot columns are "name=value"."""
        features = []
        for (name, kind), values in zip(self.schema_.marked_features, self.encoded_values()):
            if values is None:
                features.append((name, kind))
            else:
                features += [(f"{name}={show(value)}", "number") for value in values]
        return features

    def has_work(self) -> bool:
        """Whether there is any category column."""
        return bool(self.categories_)

    def formula(self) -> Formula:
        """The function that one-hot encodes one row."""
        return partial(one_hot, self.encoded_values())

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        """The one-hot encoded rows, each of which is made only when it is asked for."""
        # If they prove too wide to hold, the advice names the column with the most values.
        value_counts = [len(values) for values in self.schema_.known]
        most = max(value_counts)
        name = self.schema_.columns[value_counts.index(most)]
        remedy = f"Column {name!r} has {most:,} values: drop it, or {USE_A_SPARSE_MODEL}."
        return EncodedRows(rows, self.encoded_values(), self.row_formula, remedy)

    def levels(self, feature: str, values: list[Label], counts: list[int]) -> list[Level]:
        """The levels of one category column, with the reference first.

        `counts` has the rows of each value, and last the rows with none. A model from an old file
        has no `counts`.
        """
        levels = [Level(show(value), f"{feature}={show(value)}") for value in values]
        if self.drop:
            levels[0] = levels[0]._replace(column=None)
        if counts and counts[-1]:
            levels.append(Level(MISSING, None))
        reference = levels.pop(self.reference_index(values, counts))
        return [reference, *levels]

    def reference_index(self, values: list[Label], counts: list[int]) -> int:
        """The index of the value that a summary compares a category's other values with.

        That is the first value, unless it is rare or stands for a missing one; then the commonest.
        """
        candidates = [index for index, value in enumerate(values) if value != MISSING] or [0]
        if not counts:  # a model from an old file, whose standard errors are against the first
            return 0 if self.drop else candidates[0]
        if candidates[0] == 0 and counts[0] >= LEAST_REFERENCE_SHARE * sum(counts):
            return 0
        return max(candidates, key=lambda index: counts[index])

    def preparation_after(self, before: Preparation) -> Preparation:
        """The preparation so far, with the levels of each category that this step encodes.

        It is `UNKNOWN` if this step takes the numbers that an earlier one made for codes.
        """
        schema = self.schema_
        features = [name for name, kind in zip(schema.columns, schema.kinds) if kind == "category"]
        one_hot_columns = {level.column for levels in before.levels.values() for level in levels}
        if any(name in one_hot_columns or name in before.scalings for name in features):
            return UNKNOWN
        levels_by_feature = dict(before.levels)
        dropped = 1 if self.drop else 0
        for feature, values, counts in zip(features, self.categories_, self.counts_):
            if len(values) > dropped:  # or it has no column
                levels_by_feature[feature] = self.levels(feature, values, counts)
        return before._replace(levels=levels_by_feature)

    def undo(self, row: Row) -> Row:
        """An encoded row, with each group of one-hot columns turned back into its category.

        A group of zeros gives the value that was dropped, or else None.
        """
        remaining = iter(row)
        cells = []
        for values, known in zip(self.encoded_values(), self.schema_.known):
            if values is None:
                cells.append(next(remaining))
                continue
            group = islice(remaining, len(values))
            marked = [value for value, cell in zip(values, group) if cell]
            if marked:
                cells.append(marked[0])
            elif self.drop and known:
                cells.append(known[0])
            else:
                cells.append(None)
        return cells


def holds_only_whole_numbers(table: Table) -> bool:
    """Whether every cell that is not missing is a whole number, as in a table of codes."""
    if not {*table.kinds} <= {"number", "flag"}:
        return False
    # NaN, which differs from itself, is a missing value too.
    cells = (cell for row in table.rows for cell in row if cell is not None and cell == cell)
    return all(isinstance(cell, Real) and cell % 1 == 0 for cell in cells)
