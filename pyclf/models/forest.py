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
from ..core.sections import credits_section
from ..core.weights import ClassWeight, relative_weights
from ..engines import forest, pruning, tree
from ..engines.tree import Node
from ..guards.errors import PyclfError
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_flag, check_number, check_whole, seed_of
from ..maths.matrix import Vector, add
from ..maths.moments import Weights, mean
from ..prepare.defaults import with_common_words
from ..table.values import Row, show
from .family import Family
from .tree import CRITERIA, Grower, check_trees, size_of


@array_results("feature_importances_")
@dataclass(eq=False, repr=False)
class RandomForestClassifier(Grower):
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
        not_for_text="its trees split on one word at a time, and are slow over so many",
        sample=lambda size: 20_000 / sqrt(size.columns) / (1 + size.classes // 30),
        if_large="A forest on {rows:,} rows takes minutes, and makes a large file. Try boosting.",
    )

    def check_settings(self) -> None:
        check_whole("n_estimators", self.n_estimators, 1)
        super().check_settings()
        if isinstance(self.max_features, str):
            check_choice("max_features", self.max_features, ("sqrt", "log2"))
        elif self.max_features is not None:
            check_number("max_features", self.max_features, zero=False)
            if self.max_features > 1:
                check_whole("max_features", self.max_features, 1)
        check_flag("bootstrap", self.bootstrap)
        check_flag("oob_score", self.oob_score)
        if self.oob_score and not self.bootstrap:
            raise PyclfError("With bootstrap=False no row is out of the bag. Leave oob_score out.")

    def check_results(self) -> None:
        check_trees(self.trees_)

    def features_offered(self, d: int) -> int:
        wanted = self.max_features
        if wanted is None:
            return d
        if isinstance(wanted, str):
            return max(1, int(sqrt(d) if wanted == "sqrt" else log2(d)))
        return int(wanted) if isinstance(wanted, Integral) else max(1, int(wanted * d))

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        random = Random(seed_of(self.random_state))
        recipe = forest.with_random_features(
            self.recipe(len(rows)), self.features_offered(len(rows[0])), random
        )
        self.trees_, bags, size = [], [], 0
        for _ in with_progress(range(self.n_estimators), self.n_estimators):
            counts = forest.bootstrap(weights, random) if self.bootstrap else weights
            self.trees_.append(forest.grow_on(rows, y, counts, recipe))
            size += size_of(self.trees_[-1:])
            remedy = "Lower n_estimators, or give a max_depth or a min_samples_leaf."
            check_limit(
                "numbers in all the trees", size * self.n_estimators // len(self.trees_), remedy
            )
            bags += [counts] if self.oob_score else []
        self.oob_score_ = forest.out_of_bag(self.trees_, bags, rows, y) if self.oob_score else None

    def formula(self) -> Formula:
        return partial(forest.scores, self.trees_)

    @property
    def feature_importances_(self) -> list[float]:
        """The mean of the trees' importances."""
        self.check_fitted()
        d, (cost, _) = len(self.schema_.features), CRITERIA[self.criterion]
        by_tree = [
            pruning.importances(nodes, pruning.costs(nodes, cost), d) for nodes in self.trees_
        ]
        totals = list(map(fsum, zip(*by_tree)))
        return shares(totals) if any(totals) else totals

    def working(self, row: Row, origin: Origin) -> list[Section]:
        scores, count = self.class_scores(row), len(self.trees_)
        chosen = Counter(tree.predict(nodes, row) for nodes in self.trees_)
        lines = [
            (label, chosen[c], p * count, p)
            for c, (label, p) in enumerate(zip(self.class_list, scores))
        ]
        rule = f"Each tree shares one vote as its leaf does its rows. share = votes / {count}"
        credits: dict[int, Vector] = {}
        for nodes in self.trees_:
            for j, change in forest.credits(nodes, row):
                credits[j] = add(credits.get(j, [0.0] * len(scores)), change, 1 / count)
        start = list(map(mean, zip(*(shares(nodes[0].value) for nodes in self.trees_))))
        return [
            credits_section(
                "What each feature added to the shares",
                list(map(show, self.class_list)),
                start,
                credits,
                scores,
                self.schema_,
                row,
            ),
            Section("Votes", ("class", "first in trees", "votes", "share"), lines, rule),
        ]
