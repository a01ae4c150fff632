"""What an estimator can read, and what it remembers of the columns that it was fitted on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Optional, cast

from ..guards.errors import PyclfError, comma_list
from ..table.names import indices_of
from ..table.preparation import Preparation
from ..table.profiles import Profile
from ..table.reading import Reading, Source
from ..table.values import CLOCKS, Label


class Reads(NamedTuple):
    """What X may hold, for one estimator."""

    numbers: bool = True  # if not, a number is a category
    negatives: bool = True  # numbers below 0
    categories: bool = False
    gaps: bool = False  # missing values. Model files hold this name, so it stays
    nan: bool = False  # NaN in a list is a missing value, and not a mistake
    counts: bool = False  # word counts stay a mapping; if not, each word gets a column
    one_message: bool = False  # the whole row is one mapping, with a column's name as its word


# Kinds of column that are plain numbers to a model. But dates and times are shown as such, and a
# flag, which is an imputer's indicator of 0 or 1, is never scaled.
MARKED_KINDS = ("date", *CLOCKS, "flag")
ANYTHING = Reads(categories=True, gaps=True, counts=True)


@dataclass
class TrainingColumns:
    """Names and kinds of columns, with the categories or words that each held in training."""

    reads: Reads
    columns: list[str]  # their names
    kinds: list[str]  # "number", "category", "text" or "counts", as the estimator reads them
    known: list[list[Label]]  # each column's sorted categories or words; empty for other kinds
    named: bool  # False if the names were made up for a plain list of rows
    target: Optional[str]  # the name of the column of labels, if they were split off a table
    source: Optional[Source]  # how the training file was read, if there was one
    marks: dict[str, str] = field(default_factory=dict)  # by name, the kinds in `MARKED_KINDS`
    profiles: list[Profile] = field(default_factory=list)  # if the columns came from a file
    preparation: Optional[Preparation] = None  # if they came from the steps of a pipeline

    @cached_property
    def only_numbers(self) -> bool:
        """Whether every column holds numbers."""
        return set(self.kinds) == {"number"}

    @cached_property
    def readings(self) -> list[Reading]:
        """How each column's text is read: as in the training file, or else in the plainest way."""
        in_file = self.source.readings if self.source else {}
        return [
            in_file.get(name, self.plain_reading(name, kind, categories))
            for name, kind, categories in zip(self.columns, self.kinds, self.known)
        ]

    def plain_reading(self, name: str, kind: str, categories: list[Label]) -> Reading:
        """How to read text as values of a column, judged only by what it held in training."""
        if self.marks.get(name) == "date":
            return Reading("date")
        category_types = set(map(type, categories))
        if kind == "number" or (category_types and category_types <= {int, float}):
            return Reading("number")
        return Reading("text")

    def column_indices(self, names: Sequence[str], remedy: str = "") -> list[int]:
        """The index among `names` of each training column. If one is absent, the error says so,
        and ends with the `remedy`.
        """
        indices = indices_of(self.columns, names)
        absent = [column for column, j in zip(self.columns, indices) if j is None]
        if absent:
            raise PyclfError(
                f"The model needs the column(s) {comma_list(absent)}, but the data has only "
                f"{comma_list(names)}. Add or rename them: columns are matched by name.{remedy}"
            )
        return cast("list[int]", indices)
