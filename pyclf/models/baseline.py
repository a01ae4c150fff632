"""The baseline: always answer with the commonest class.

A model that ignores the row can do no better than this. If class c has n_c of the n training
rows, always answering c is right n_c / n of the time, so the best such answer has the largest

    P(c) = n_c / n                                                       (1)

    >>> model = DummyClassifier().fit([[1], [2], [3], [4]], ["well", "well", "well", "ill"])
    >>> model.predict([[4]]), model.predict_proba([[4]])
    (['well'], [[0.25, 0.75]])

It costs one pass over the labels, and it fails by design. Its job is to give other scores a
meaning: 75% accuracy on these rows would show that a model had learnt nothing.

It is also the smallest example of the frame that all chapters share: `learn` gets the rows with
their classes as numbers from 0, and `class_scores` scores one row.
"""

from ..core.base import ShareClassifier
from ..core.explanation import Origin, Section
from ..core.schema import ANYTHING, Reads
from ..core.values import Row
from . import workings


def class_counts(y: list[int], classes: int) -> list[int]:
    """n_c, for each class c."""
    return [y.count(c) for c in range(classes)]


def shares(counts: list[int]) -> list[float]:
    """Equation (1), for each class."""
    n = sum(counts)
    return [count / n for count in counts]


class DummyClassifier(ShareClassifier[Row]):
    """The majority class. After `fit`, `class_count_` holds each n_c."""

    @property
    def reads(self) -> Reads:
        return ANYTHING

    def learn(self, rows: list[Row], y: list[int]) -> None:
        self.class_count_ = class_counts(y, len(self.classes_))

    def class_scores(self, row: Row) -> list[float]:
        return shares(self.class_count_)

    def working(self, row: Row, origin: Origin) -> list[Section]:
        return [workings.shares("All the training rows", self.classes_, self.class_count_)]
