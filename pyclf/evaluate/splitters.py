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
from ..guards.settings import check_flag, check_whole_number
from ..maths.shuffle import permutation
from ..table.labels import as_labels
from ..table.values import as_list


class BaseSplitter(ChecksKeywords, ABC):
    """A way to make folds. A subclass says which rows each fold tests. It trains on the rest."""

    @abstractmethod
    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """For each fold, the indices of its test rows, out of n rows."""

    def split(self, X: Data, y: Data | None = None, groups: Data | None = None) -> Iterator[Fold]:
        """The indices of the training rows and of the test rows, fold by fold."""
        n = len(as_list(X, "X"))
        folds = (as_folds([test], n)[0] for test in self.tests(n, y, groups))
        return (as_array(fold, X) for fold in folds) if is_array(X) else folds

    def get_n_splits(self, X: Data = (), y: Data | None = None, groups: Data | None = None) -> int:
        """The number of folds: `n_splits` if the splitter has that, or else one for each row."""
        return getattr(self, "n_splits", 0) or len(as_list(X, "X"))


@dataclass
class LeaveOneOut(BaseSplitter):
    """Test on each row alone."""

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """The test rows of n folds: one row each."""
        return [[i] for i in range(n)]


def check_splits(n_splits: int, count: int, what: str) -> None:
    """Refuse an `n_splits` below 2, or above the `count` of `what` there is to share out."""
    check_whole_number("n_splits", n_splits, 2)
    if n_splits > count:
        raise PyclfError(f"n_splits={n_splits}, but there are only {count} {what}. Lower n_splits.")


@dataclass
class KFold(BaseSplitter):
    """Cut the rows into blocks, as they stand or after a shuffle.

    >>> [test for _, test in KFold(2).split(range(5))]
    [[0, 1, 2], [3, 4]]
    """

    n_splits: int = 5
    shuffle: bool = False
    random_state: Optional[int] = None  # None means 0

    def __post_init__(self) -> None:
        """Refuse a `random_state` that would have no effect."""
        check_flag("shuffle", self.shuffle)
        if self.random_state is not None and not self.shuffle:
            raise PyclfError(
                "random_state does nothing without shuffle=True. Give both, or neither."
            )

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """The test rows of each fold: one block of the rows. The first blocks may be one larger."""
        check_splits(self.n_splits, n, "rows")
        rows = iter(permutation(n, seeded_random(self.random_state)) if self.shuffle else range(n))
        size, left_over = divmod(n, self.n_splits)
        sizes = [size + 1 if fold < left_over else size for fold in range(self.n_splits)]
        return [list(islice(rows, fold_size)) for fold_size in sizes]


class StratifiedKFold(KFold):
    """Cut each class into blocks as `KFold` does, so that every fold is like the whole."""

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """The test rows of each fold, with the classes of y in proportion."""
        labels = as_labels(y, "y", n)
        check_splits(self.n_splits, max(Counter(labels).values()), "rows in the largest class")
        return stratified_tests(
            labels, self.n_splits, seeded_random(self.random_state) if self.shuffle else None
        )


@dataclass
class GroupKFold(BaseSplitter):
    """Give each group, the largest first, whole to the fold that has the fewest rows."""

    n_splits: int = 5

    def tests(self, n: int, y: Data | None, groups: Data | None) -> list[list[int]]:
        """The test rows of each fold, in which every group stays whole."""
        if groups is None:
            raise PyclfError("GroupKFold needs groups=, with the group of each row.")
        members = indices_by_value(as_labels(groups, "groups", n))
        check_splits(self.n_splits, len(members), "groups")
        tests: list[list[int]] = [[] for _ in range(self.n_splits)]
        for group in sorted(members, key=lambda group: (len(members[group]), group), reverse=True):
            min(tests, key=len).extend(members[group])
        return tests
