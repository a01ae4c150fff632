"""The steps that make a raw table fit for a model that reads only numbers."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Optional, TypeVar, cast

from ..core.base import Estimator
from ..core.errors import PyclfError, check_choice, check_flag, check_whole
from ..core.explanation import Section, most_important
from ..core.schema import Reads, Schema
from ..core.table import Data, Table, as_table, column_names
from ..core.values import Cell, Label, Row, check_size, in_order, show
from ..maths.moments import deviation, mean

Self = TypeVar("Self", bound="Transformer")


class Transformer(Estimator, ABC):
    """A step works on the columns of its own kind, and passes the others on as they are."""

    @property
    def reads(self) -> Reads:
        return Reads(categories=True, gaps=True, nan=True, counts=True)

    @abstractmethod
    def learn(self, rows: list[Row]) -> None:
        """Work out the results from checked training rows."""

    @abstractmethod
    def apply(self, rows: list[Row]) -> list[Row]:
        """Transform checked rows."""

    def undo(self, row: Row) -> Row:
        """A transformed row as it was before, as far as that can be known."""
        return row

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column that comes out."""
        return self.schema_.features

    def working(self, row: Row) -> list[Section]:
        """What `explain` should say of this step."""
        return []

    def fit(self: Self, X: Data, y: object = None) -> Self:
        """Learn from the training rows. The labels play no part."""
        with self.fitting():
            self.schema_, rows = Schema.learn(self.training_table(X), self.reads)
            self.learn(rows)
        return self

    def training_table(self, X: Data) -> Table:
        return as_table(X)

    def transform(self, X: Data) -> Table | list[Row] | list[Cell]:
        """The transformed rows: a table for a table or a frame, and otherwise a list."""
        rows = self.apply(self.read(X))
        table = self.schema_.table(rows, self.features_out())
        if isinstance(X, Table) or column_names(X) is not None:
            return table
        return [row[0] for row in table.rows] if table.kinds == ["counts"] else table.rows

    def fit_transform(self, X: Data, y: object = None) -> Table | list[Row] | list[Cell]:
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        self.check_fitted()
        return [name for name, _ in self.features_out()]


class StandardScaler(Transformer):
    """Put every number column in the same unit: deviations from its mean.

        z = (x - mean) / deviation

    A distance adds up columns, and a penalty treats all weights alike. Unscaled, a column would
    count for more by being in grams instead of kilograms.

    >>> StandardScaler().fit_transform([[10, "a"], [30, "b"]])
    [[-1.0, 'a'], [1.0, 'b']]

    After `fit`, `mean_` and `scale_` have an entry for each number column.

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


def commonest(values: list[Label]) -> Label:
    """The most frequent value; of several, the first in sorted order."""
    return max(in_order(values), key=Counter(values).__getitem__)


def median(values: list[float]) -> float:
    ordered = sorted(values)
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


@dataclass(eq=False, repr=False)
class SimpleImputer(Transformer):
    """Fill each gap with a typical training value of its column.

    >>> SimpleImputer().fit_transform([[1, "a"], [3, "a"], [None, None]])
    [[1.0, 'a'], [3.0, 'a'], [2.0, 'a']]

    `strategy`, for numbers, is "mean", "median" or "most_frequent". A category always takes the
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


class OneHotEncoder(Transformer):
    """Turn a category into numbers: one column for each value, 1 in its own and 0 in the others.

    Numbering the values 1, 2, 3 would claim an order, and that the first two are the closer pair.

    >>> OneHotEncoder().fit([["oak", 5], ["elm", 7]]).transform([["oak", 6], ["ash", 6]])
    [[0.0, 1.0, 6.0], [0.0, 0.0, 6.0]]

    Numbers pass unchanged. A gap, or a value that training never saw, gives only zeros.
    """

    def learn(self, rows: list[Row]) -> None:
        self.check_room(len(rows))

    def check_room(self, rows: int) -> None:
        name, values = max(zip(self.schema_.columns, self.schema_.known), key=lambda c: len(c[1]))
        cause = (
            f"Column {name!r} has {len(values):,} values: drop it, or use a tree or naive Bayes."
        )
        check_size(rows, len(self.features_out()), cause)

    @property
    def categories_(self) -> list[list[Label]]:
        """The values of each category column."""
        return [values for values in self.encoded() if values is not None]

    def encoded(self) -> Iterator[list[Label] | None]:
        """For each column its values, or None if it passes unchanged."""
        for kind, values in zip(self.schema_.kinds, self.schema_.known):
            yield values if kind == "category" else None

    def training_table(self, X: Data) -> Table:
        table = as_table(X)
        return replace(table, kinds=["category" if k == "text" else k for k in table.kinds])

    def features_out(self) -> list[tuple[str, str]]:
        features = []
        for (name, kind), values in zip(self.schema_.features, self.encoded()):
            if values is None:
                features.append((name, kind))
            else:
                features += [(f"{name}={show(value)}", "number") for value in values]
        return features

    def apply(self, rows: list[Row]) -> list[Row]:
        self.check_room(len(rows))
        result: list[list[Cell]] = [[] for _ in rows]
        for j, values in enumerate(self.encoded()):
            for row, cells in zip(rows, result):
                cell = row[j]
                cells += [cell] if values is None else [1.0 if cell == v else 0.0 for v in values]
        return list(result)

    def undo(self, row: Row) -> Row:
        cells, result = iter(row), []
        for values in self.encoded():
            if values is None:
                result.append(next(cells))
            else:
                marked = [v for v, cell in zip(values, islice(cells, len(values))) if cell]
                result.append(marked[0] if marked else None)
        return result


WORD = re.compile(r"\w\w+")


def words(message: Cell) -> list[str]:
    """The runs of two or more letters or digits, with no regard to case."""
    return [] if message is None else WORD.findall(str(message).casefold())


@dataclass(eq=False, repr=False)
class CountVectorizer(Transformer):
    """Turn a message into the counts of its words.

    A message uses few of all the words there are, so its row is a mapping that lists only those.

    >>> CountVectorizer().fit(["Win a prize", "see you"]).transform(["WIN, win or lose!"])
    [{'win': 2}]

    Counts the words in a list of messages, or in the free-text columns of a table.

    `max_features` keeps only the commonest words. If no column is known to be free text, the
    category columns are counted instead, unless `free_text_only` is set.
    After `fit`, `vocabulary_` maps each word to its place in sorted order.
    """

    max_features: Optional[int] = None
    free_text_only: bool = False

    def check_settings(self) -> None:
        check_flag("free_text_only", self.free_text_only)
        if self.max_features is not None:
            check_whole("max_features", self.max_features, 1)

    def training_table(self, X: Data) -> Table:
        table = as_table(X)
        if self.free_text_only or "text" in table.kinds:
            return table
        if "category" not in table.kinds:
            raise PyclfError("X holds no text to count. Give a list of messages.")
        return replace(table, kinds=["text" if k == "category" else k for k in table.kinds])

    def text_columns(self) -> list[int]:
        return [j for j, kind in enumerate(self.schema_.kinds) if kind == "text"]

    def learn(self, rows: list[Row]) -> None:
        columns = self.text_columns()
        counts = Counter(word for j in columns for row in rows for word in words(row[j]))
        if columns and not counts:
            raise PyclfError("The text has no words. A word is two or more letters or digits.")
        kept = sorted(counts, key=lambda word: (-counts[word], word))[: self.max_features]
        self.vocabulary_ = {word: place for place, word in enumerate(sorted(kept))}

    def features_out(self) -> list[tuple[str, str]]:
        return [(name, "counts" if k == "text" else k) for name, k in self.schema_.features]

    def apply(self, rows: list[Row]) -> list[Row]:
        result = [list(row) for row in rows]
        for j in self.text_columns():
            for row in result:
                row[j] = dict(Counter(word for word in words(row[j]) if word in self.vocabulary_))
        return list(result)

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        self.check_fitted()
        return list(self.vocabulary_)
