"""The estimator of `chapters/boosting.py`."""

from collections import defaultdict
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
from ..core.sections import credits_section, probabilities_section
from ..core.weights import ClassWeight, check_class_weight, relative_weights
from ..engines import boosting, forest
from ..engines.baseline import class_counts
from ..engines.evaluation import log_loss
from ..engines.histograms import Histograms
from ..engines.tree import Node
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..guards.settings import check_number, check_seed, check_whole
from ..maths.moments import Weights
from ..prepare.defaults import with_common_words
from ..table.values import Row, show
from .family import Family, Size
from .tree import categories_of, check_depth, check_trees, size_of


def bins_for(rows: float) -> int:
    """Few rows cannot tell finer bins apart, and every bin costs time at every node."""
    return 32 if rows < 1000 else 64


def trees_a_round(size: Size) -> int:
    return size.classes if size.classes > 2 else 1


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

    starts_: list[float] = field(init=False)
    trees_: list[list[list[Node]]] = field(init=False)
    loss_history_: list[float] = field(init=False)

    family = Family(
        "boosting",
        with_common_words,
        not_for_text="its trees split on one word at a time, and are slow over so many",
        too_slow=lambda size: "it grows a hundred trees for each class" * (size.classes > 20),
        sample=lambda size: 2 * 10**6 / (trees_a_round(size) * (30 + size.columns)),
    )

    @property
    def reads(self) -> Reads:
        return Reads(categories=True, gaps=True)

    def check_settings(self) -> None:
        check_whole("n_estimators", self.n_estimators, 1)
        check_number("learning_rate", self.learning_rate, zero=False)
        check_depth(self.max_depth)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)

    def check_results(self) -> None:
        check_trees(nodes for own in self.trees_ for nodes in own)

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        m, categories, size = len(self.class_list), categories_of(self.schema_), 0
        histograms = Histograms(rows, weights, categories, bins_for(len(rows)), y)
        settings = categories, float(self.learning_rate), self.max_depth or inf
        rounds = boosting.rounds(rows, y, weights, histograms.search, *settings)
        self.starts_ = boosting.first_scores(class_counts(m, y, weights))
        self.trees_, self.loss_history_ = [[] for _ in self.starts_], []
        for trees, P in with_progress(rounds, self.n_estimators) if m > 1 else ():
            for own, nodes in zip(self.trees_, trees):
                own.append(nodes)
            size += size_of(trees)
            remedy = "Lower n_estimators or max_depth, or drop a column of many categories."
            check_limit(
                "numbers in all the trees", size * self.n_estimators // len(self.trees_[0]), remedy
            )
            given = (
                [p if c else 1 - p for p, c in zip(P[0], y)]
                if m == 2
                else [P[c][i] for i, c in enumerate(y)]
            )
            self.loss_history_.append(log_loss(given, weights))

    def formula(self) -> Formula:
        return partial(
            boosting.scores, boosting.Model(self.starts_, self.trees_, len(self.class_list))
        )

    def from_scores(self) -> dict[str, Formula]:
        return {**super().from_scores(), "decision_function": lead}

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's share of the gain of all the splits."""
        self.check_fitted()
        gains = [0.0] * len(self.schema_.features)
        for nodes in (nodes for own in self.trees_ for nodes in own):
            terms = [G * G / n for _, G, n in (node.value for node in nodes)]
            for term, node in zip(terms, nodes):
                if node.split:
                    gains[node.split.column] += max(
                        0.0, terms[node.left] + terms[node.right] - term
                    )
        total = fsum(gains) or 1
        return [gain / total for gain in gains]

    def working(self, row: Row, origin: Origin) -> list[Section]:
        scores, count = self.class_scores(row), len(self.starts_)
        start, credits = list(self.starts_), defaultdict[int, list[float]](lambda: [0.0] * count)
        for c, own in enumerate(self.trees_):
            for nodes in own:
                start[c] += nodes[0].value[0]
                for j, [change] in forest.credits(nodes, row, lambda value: value[:1]):
                    credits[j][c] += change
        header = list(map(show, self.class_list[-count:]))
        return [
            credits_section(
                "What each feature added to the score",
                header,
                start,
                credits,
                scores[-count:],
                self.schema_,
                row,
            ),
            probabilities_section(self.class_list, scores),
        ]
