"""The estimator of `chapters/boosting.py`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import fsum, inf
from typing import Optional

from ..chapters.multiclass import lead
from ..core.arrays import array_results
from ..core.classifier import SoftmaxClassifier, WeightedClassifier
from ..core.columns import Reads
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import contributions_section, probabilities_section
from ..core.weights import ClassWeight, check_class_weight, relative_weights
from ..engines import boosting, forest
from ..engines.baseline import class_counts
from ..engines.boosting import STEP
from ..engines.evaluation import log_loss
from ..engines.histograms import Histograms
from ..engines.tree import Node
from ..guards.progress import with_progress
from ..guards.settings import check_number, check_seed, check_whole_number
from ..maths.matrix import Matrix, Vector
from ..maths.moments import Weights
from ..prepare.defaults import with_common_words
from ..table.values import Row, show
from .family import Family, Size
from .tree import category_columns, check_depth, check_projected_size, check_trees, numbers_in_trees

MOST_BOOSTED_CLASSES = 20  # for more, `compare` leaves boosting out unless it is asked for


def bin_count(rows: int) -> int:
    """The number of bins into which to sort each number column, for a table of so many rows.

    Few rows cannot tell finer bins apart, and every bin costs time at every node.
    """
    return 32 if rows < 1000 else 64


def why_too_slow(size: Size) -> str:
    """The reason why boosting would be too slow on any sample of this table, or "" if none."""
    return "it grows a hundred trees for each class" if size.classes > MOST_BOOSTED_CLASSES else ""


def affordable_rows(size: Size) -> float:
    """The number of training rows on which boosting is cross-validated in about a minute."""
    trees_per_round = size.classes if size.classes > 2 else 1
    return 2 * 10**6 / (trees_per_round * (30 + size.columns))


def true_class_probabilities(P: Matrix, y: Sequence[int]) -> list[float]:
    """The probability that each row has of its true class.

    P[c][i] is that of class c for row i. For two classes, P holds that of class 1 alone.
    """
    if len(P) == 1:
        return [p if c == 1 else 1 - p for p, c in zip(P[0], y)]
    return [P[c][i] for i, c in enumerate(y)]


def step_only(value: Vector) -> Vector:
    """What a node of a boosted tree would add to the score if it were a leaf, as a list of one."""
    return [value[STEP]]


@array_results("feature_importances_")
@dataclass(eq=False, repr=False)
class GradientBoostingClassifier(SoftmaxClassifier[Row], WeightedClassifier[Row]):
    """Boosted trees on numbers, categories and missing values. Nothing in it is random, so
    `random_state` changes nothing.

    After `fit`: `starts_` and `trees_` (one entry for two classes, otherwise one a class),
    `feature_importances_`, and `loss_history_`, the mean loss before each round.
    """

    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: Optional[int] = 3
    class_weight: ClassWeight = None
    random_state: Optional[int] = 0

    starts_: list[float] = field(init=False)  # the scores before any tree
    trees_: list[list[list[Node]]] = field(init=False)  # for each of those scores, its trees
    loss_history_: list[float] = field(init=False)

    family = Family(
        "boosting",
        with_common_words,
        not_for_text="its trees split on one word at a time, and are slow over so many",
        too_slow=why_too_slow,
        affordable_rows=affordable_rows,
    )

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: numbers, categories and missing values."""
        return Reads(categories=True, gaps=True)

    def check_settings(self) -> None:
        check_whole_number("n_estimators", self.n_estimators, 1)
        check_number("learning_rate", self.learning_rate, zero=False)
        check_depth(self.max_depth)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)

    def check_results(self) -> None:
        """Refuse loaded trees whose branches lead back up, or nowhere."""
        check_trees(self.all_trees())

    def all_trees(self) -> list[list[Node]]:
        """The trees of all the classes, in one list."""
        return [nodes for class_trees in self.trees_ for nodes in class_trees]

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Boost for `n_estimators` rounds, and keep the trees and the losses."""
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        m = len(self.class_list)
        self.starts_ = boosting.initial_scores(class_counts(m, y, weights))
        self.trees_ = [[] for _ in self.starts_]
        self.loss_history_ = []
        if m == 1:
            return

        categories = category_columns(self.schema_)
        histograms = Histograms(rows, weights, categories, bin_count(len(rows)), y)
        rounds = boosting.boosting_rounds(
            rows,
            y,
            weights,
            histograms.search,
            categories,
            rate=float(self.learning_rate),
            max_depth=self.max_depth or inf,
        )
        remedy = "Lower n_estimators or max_depth, or drop a column of many categories."
        size = 0
        for rounds_done, (trees, P) in enumerate(with_progress(rounds, self.n_estimators), 1):
            for class_trees, nodes in zip(self.trees_, trees):
                class_trees.append(nodes)
            size += numbers_in_trees(trees)
            check_projected_size(size, rounds_done, self.n_estimators, remedy)
            self.loss_history_.append(log_loss(true_class_probabilities(P, y), weights))

    def formula(self) -> Formula:
        """The function from a row to each class's start plus the steps of its trees."""
        model = boosting.Model(self.starts_, self.trees_, len(self.class_list))
        return partial(boosting.scores, model)

    def score_converters(self) -> dict[str, Formula]:
        """How each method gets its result from the scores, with `decision_function` added."""
        return {**super().score_converters(), "decision_function": lead}

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's share of the gain of all the splits."""
        self.check_fitted()
        gains = [0.0] * len(self.schema_.features)
        for nodes in self.all_trees():
            values = [node.value for node in nodes]
            terms = [G * G / n for _, G, n in values]  # each node's term in the chapter's gain (2)
            for term, node in zip(terms, nodes):
                if node.split:
                    gain = terms[node.left] + terms[node.right] - term
                    gains[node.split.column] += max(0.0, gain)
        total = fsum(gains) or 1
        return [gain / total for gain in gains]

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: what each feature added to the scores, then their softmax."""
        scores = self.class_scores(row)
        score_count = len(self.starts_)  # of two classes, only the second has a score
        starts = list(self.starts_)  # with the steps at the roots, which no feature accounts for
        credits: dict[int, list[float]] = defaultdict(lambda: [0.0] * score_count)
        for c, class_trees in enumerate(self.trees_):
            for nodes in class_trees:
                starts[c] += nodes[0].value[STEP]
                for j, [change] in forest.feature_credits(nodes, row, step_only):
                    credits[j][c] += change
        title = "What each feature added to the score"
        header = list(map(show, self.class_list[-score_count:]))
        totals = scores[-score_count:]
        return [
            contributions_section(title, header, starts, credits, totals, self.schema_, row),
            probabilities_section(self.class_list, scores),
        ]
