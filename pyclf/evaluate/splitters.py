"""The splitters of scikit-learn, which give the same folds as theirs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Optional

from ..core.arrays import as_array, is_array
from ..core.folds import seeded_random
from ..core.inputs import Data
from ..engines.evaluation import Fold, as_folds, indices_by_value, stratified_tests
from ..guards.errors import PyclfError
from ..guards.keywords import ChecksKeywords
from ..guards.settings import check_flag, check_whole
from ..maths.shuffle import permutation
from ..table.labels import as_labels
from ..table.values import as_list


class Splitter(ChecksKeywords, ABC):
    @abstractmethod
    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """The rows of each test."""

    def split(self, X: Data, y: Data | None = None, groups: Data | None = None) -> Iterator[Fold]:
        """The places of the training rows and of the test rows, fold by fold."""
        n = len(as_list(X, "X"))
        folds = (as_folds([test], n)[0] for test in self.tests(n, y, groups))
        return (as_array(fold, X) for fold in folds) if is_array(X) else folds

    def get_n_splits(self, X: Data = (), y: Data | None = None, groups: Data | None = None) -> int:
        return getattr(self, "n_splits", 0) or len(as_list(X, "X"))


@dataclass
class LeaveOneOut(Splitter):
    """Test on each row alone."""

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        return [[i] for i in range(n)]


def check_splits(n_splits: int, count: int, what: str) -> None:
    check_whole("n_splits", n_splits, 2)
    if n_splits > count:
        raise PyclfError(f"n_splits={n_splits}, but there are only {count} {what}. Lower n_splits.")


@dataclass
class KFold(Splitter):
    """Cut the rows into blocks, as they stand or after a shuffle.

    >>> [test for _, test in KFold(2).split(range(5))]
    [[0, 1, 2], [3, 4]]
    """

    n_splits: int = 5
    shuffle: bool = False
    random_state: Optional[int] = None  # None means 0

    def __post_init__(self) -> None:
        check_flag("shuffle", self.shuffle)
        if self.random_state is not None and not self.shuffle:
            raise PyclfError(
                "random_state does nothing without shuffle=True. Give both, or neither."
            )

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        check_splits(self.n_splits, n, "rows")
        rows = iter(permutation(n, seeded_random(self.random_state)) if self.shuffle else range(n))
        return [list(islice(rows, len(range(f, n, self.n_splits)))) for f in range(self.n_splits)]


class StratifiedKFold(KFold):
    """The same within each class, so that every fold is like the whole."""

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        labels = as_labels(y, "y", n)
        check_splits(self.n_splits, max(Counter(labels).values()), "rows in the largest class")
        return stratified_tests(
            labels, self.n_splits, seeded_random(self.random_state) if self.shuffle else None
        )


@dataclass
class GroupKFold(Splitter):
    """Give each group, the largest first, whole to the fold that has the fewest rows."""

    n_splits: int = 5

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        if groups is None:
            raise PyclfError("GroupKFold needs groups=, with the group of each row.")
        members = indices_by_value(as_labels(groups, "groups", n))
        check_splits(self.n_splits, len(members), "groups")
        tests: list[list[int]] = [[] for _ in range(self.n_splits)]
        for group in sorted(members, key=lambda group: (len(members[group]), group), reverse=True):
            min(tests, key=len).extend(members[group])
        return tests
