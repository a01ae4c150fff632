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
    negatives: bool = True
    categories: bool = False
    gaps: bool = False  # missing values
    nan: bool = False  # NaN in a list is a missing value, and not a mistake
    counts: bool = False  # word counts stay a mapping; if not, each word gets a column
    one_message: bool = False  # the whole row is one mapping, with a column's name as its word


MARKS = ("date", *CLOCKS, "flag")  # numbers to a model, but shown otherwise, or never scaled
ANYTHING = Reads(categories=True, gaps=True, counts=True)


@dataclass
class TrainingColumns:
    """Names and kinds of columns, with the categories or words that each held in training."""

    reads: Reads
    columns: list[str]
    kinds: list[str]
    known: list[list[Label]]
    named: bool
    target: Optional[str]
    source: Optional[Source]
    marks: dict[str, str] = field(default_factory=dict)  # the numbers that are among `MARKS`
    profiles: list[Profile] = field(default_factory=list)  # if the columns came from a file
    preparation: Optional[Preparation] = None  # if they came from the steps of a pipeline

    @cached_property
    def only_numbers(self) -> bool:
        return set(self.kinds) == {"number"}

    @cached_property
    def readings(self) -> list[Reading]:
        """How each column's text is read: as in the training file, or else in the plainest way."""
        found = []
        for name, kind, known in zip(self.columns, self.kinds, self.known):
            numbers = kind == "number" or (known and {*map(type, known)} <= {int, float})
            plainest = Reading(
                "date" if self.marks.get(name) == "date" else "number" if numbers else "text"
            )
            found.append(self.source.readings.get(name, plainest) if self.source else plainest)
        return found

    def column_indices(self, names: Sequence[str], remedy: str = "") -> list[int]:
        """Where each of the model's columns stands among these."""
        places = indices_of(self.columns, names)
        absent = [column for column, j in zip(self.columns, places) if j is None]
        if absent:
            raise PyclfError(
                f"The model needs the column(s) {comma_list(absent)}, but the data has only "
                f"{comma_list(names)}. Add or rename them: columns are matched by name.{remedy}"
            )
        return cast("list[int]", places)
