"""The estimator of `chapters/baseline.py`."""

from functools import partial

from ..core.classifier import ShareClassifier, WeightedClassifier
from ..core.columns import ANYTHING, Reads
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import shares_section
from ..engines import baseline
from ..maths.moments import Weights
from ..prepare.defaults import with_every_word
from ..table.values import Row
from .family import Family


class DummyClassifier(ShareClassifier[Row], WeightedClassifier[Row]):
    """The majority class. After `fit`, `class_count_` holds the number of rows in each."""

    family = Family("baseline", with_every_word)
    poor_on_numbers = True

    class_count_: list[float]

    keeps_score_per_class = False

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: any, since it ignores them."""
        return ANYTHING

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Count the rows of each class."""
        self.class_count_ = baseline.learn(rows, y, weights)

    def formula(self) -> Formula:
        """The function that gives every row the classes' shares of the training rows."""
        return partial(baseline.scores, self.class_count_)

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of any row: one table of the classes' counts and shares."""
        return [shares_section("All the training rows", self.class_list, self.class_count_)]
