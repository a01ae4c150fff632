"""The estimator of `chapters/forest.py`."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from math import fsum, log2, sqrt
from numbers import Integral
from random import Random
from typing import Optional, Union

from ..chapters.baseline import shares
from ..core.arrays import array_results
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import contributions_section
from ..core.weights import ClassWeight, relative_weights
from ..engines import forest, pruning, tree
from ..engines.tree import Node
from ..guards.errors import PyclfError
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_flag, check_number, check_whole_number, seed_of
from ..maths.matrix import Vector, add
from ..maths.moments import Weights, mean
from ..prepare.defaults import with_common_words
from ..table.values import Row, show
from .family import Family, Size
from .tree import CRITERIA, TreeClassifier, check_projected_size, check_trees, numbers_in_trees


def affordable_rows(size: Size) -> float:
    """The number of training rows on which a forest is cross-validated in about a minute."""
    return 20_000 / sqrt(size.columns) / (1 + size.classes // 30)


@array_results("feature_importances_")
@dataclass(eq=False, repr=False)
class RandomForestClassifier(TreeClassifier):
    """Trees on numbers, categories and missing values. `max_features` is the number of features
    for each split: "sqrt", "log2", a number, a share, or None for all.

    After `fit`: `trees_`, `feature_importances_`, and `oob_score_` if `oob_score` is set.
    """

    n_estimators: int = 100
    criterion: str = "gini"
    max_depth: Optional[int] = None
    min_samples_leaf: float = 1
    max_features: Union[str, float, None] = "sqrt"
    bootstrap: bool = True
    oob_score: bool = False
    class_weight: ClassWeight = None
    random_state: Optional[int] = 0
    n_jobs: Optional[int] = None  # it makes no difference
    min_samples_split: float = 2

    trees_: list[list[Node]] = field(init=False)
    oob_score_: Optional[float] = field(init=False)

    family = Family(
        "forest",
        with_common_words,
        affordable_rows=affordable_rows,
        if_large="A forest on {rows:,} rows takes minutes, and makes a large file. Try boosting.",
    )

    def check_settings(self) -> None:
        check_whole_number("n_estimators", self.n_estimators, 1)
        super().check_settings()
        if isinstance(self.max_features, str):
            check_choice("max_features", self.max_features, ("sqrt", "log2"))
        elif self.max_features is not None:
            check_number("max_features", self.max_features, zero=False)
            if self.max_features > 1:
                check_whole_number("max_features", self.max_features, 1)
        check_flag("bootstrap", self.bootstrap)
        check_flag("oob_score", self.oob_score)
        if self.oob_score and not self.bootstrap:
            raise PyclfError("With bootstrap=False no row is out of the bag. Leave oob_score out.")

    def check_results(self) -> None:
        """Refuse loaded trees whose branches lead back up, or nowhere."""
        check_trees(self.trees_)

    def features_per_split(self, d: int) -> int:
        """How many of the d features each split may choose from, as `max_features` says."""
        setting = self.max_features
        if setting is None:
            return d
        if isinstance(setting, str):
            return max(1, int(sqrt(d) if setting == "sqrt" else log2(d)))
        if isinstance(setting, Integral):
            return int(setting)
        return max(1, int(setting * d))

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Grow `n_estimators` trees, and if asked, measure their out-of-bag accuracy."""
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        random = Random(seed_of(self.random_state))
        X, recipe = self.rows_and_recipe(rows, y)
        recipe = forest.with_random_features(recipe, self.features_per_split(len(rows[0])), random)
        remedy = "Lower n_estimators, or give a max_depth or a min_samples_leaf."
        self.trees_ = []
        bags = []
        size = 0
        for _ in with_progress(range(self.n_estimators), self.n_estimators):
            counts = forest.bootstrap_counts(weights, random) if self.bootstrap else weights
            nodes = forest.grow_on_sample(X, y, counts, recipe)
            self.trees_.append(nodes)
            size += numbers_in_trees([nodes])
            check_projected_size(size, len(self.trees_), self.n_estimators, remedy)
            if self.oob_score:
                bags.append(counts)
        self.oob_score_ = forest.out_of_bag(self.trees_, bags, rows, y) if self.oob_score else None

    def formula(self) -> Formula:
        """The function from a row to each class's mean share in the leaves that it reaches."""
        return partial(forest.scores, self.trees_)

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's importance: its mean over the trees that gained anything."""
        self.check_fitted()
        d = len(self.schema_.features)
        criterion = CRITERIA[self.criterion].cost
        by_tree = [
            pruning.feature_importances(nodes, pruning.node_impurities(nodes, criterion), d)
            for nodes in self.trees_
        ]
        totals = list(map(fsum, zip(*by_tree)))
        return shares(totals) if any(totals) else totals

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: what each feature added to the shares, and then the votes."""
        scores = self.class_scores(row)
        return [self.features_section(row, scores), self.votes_section(row, scores)]

    def features_section(self, row: Row, scores: Vector) -> Section:
        """The table that leads from the mean shares at the roots, by feature, to a row's scores."""
        credits: dict[int, Vector] = {}
        for nodes in self.trees_:
            for j, change in forest.feature_credits(nodes, row):
                so_far = credits.get(j, [0.0] * len(scores))
                credits[j] = add(so_far, change, 1 / len(self.trees_))
        shares_at_roots = [shares(nodes[0].value) for nodes in self.trees_]
        start = list(map(mean, zip(*shares_at_roots)))
        title = "What each feature added to the shares"
        header = list(map(show, self.class_list))
        return contributions_section(title, header, start, credits, scores, self.schema_, row)

    def votes_section(self, row: Row, scores: Vector) -> Section:
        """The table of how many trees put each class first for a row, and of its votes."""
        tree_count = len(self.trees_)
        times_first = Counter(tree.predict(nodes, row) for nodes in self.trees_)
        lines = [
            (label, times_first[c], share * tree_count, share)
            for c, (label, share) in enumerate(zip(self.class_list, scores))
        ]
        footer = (
            f"Each tree shares one vote as its leaf does its rows. share = votes / {tree_count}"
        )
        return Section("Votes", ("class", "first in trees", "votes", "share"), lines, footer)
