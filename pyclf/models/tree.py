"""The estimator of `chapters/tree.py`, `chapters/splitting.py` and `chapters/pruning.py`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from math import ceil, inf
from numbers import Integral
from typing import Optional

from ..core.arrays import array_results
from ..core.classifier import ShareClassifier, WeightedClassifier
from ..core.columns import Reads
from ..core.estimator import clone
from ..core.explanation import MOST_LINES, Origin, Section
from ..core.formulas import Formula
from ..core.inputs import Data
from ..core.schema import Schema
from ..core.sections import ClassLabels, shares_section
from ..core.weights import ClassWeight, check_class_weight, relative_weights
from ..engines import pruning, splitting, tree
from ..engines.baseline import class_counts
from ..engines.pruning import PruningPath, prune, pruning_path
from ..engines.tree import Node
from ..guards.settings import (
    check_choice,
    check_count_or_share,
    check_number,
    check_seed,
    check_whole,
)
from ..maths.matrix import Matrix
from ..maths.moments import Weights
from ..prepare.defaults import with_common_words
from ..table.values import Cell, Row, show
from . import rules
from .family import Family

CRITERIA = {
    "gini": (tree.gini, splitting.sweep_gini),
    "entropy": (tree.entropy, splitting.sweep_entropy),
}


def categories_of(schema: Schema) -> set[int]:
    return {j for j, (_, kind) in enumerate(schema.features) if kind != "number"}


def count_of_rows(count_or_share: float, rows: int) -> int:
    """A whole number as it is, and any other as that share of the rows, rounded up."""
    return (
        int(count_or_share) if isinstance(count_or_share, Integral) else ceil(count_or_share * rows)
    )


def check_depth(depth: Optional[int]) -> None:
    if depth is not None:
        check_whole("max_depth", depth, 1)


def check_trees(trees: Iterable[list[Node]]) -> None:
    for nodes in trees:
        for place, (_, split, *children) in enumerate(nodes):
            if split and not all(place < child < len(nodes) for child in children):
                raise ValueError("a branch of a tree leads back up, or nowhere")


def size_of(trees: Iterable[list[Node]]) -> int:
    """The numbers that some trees hold. A node's own frame takes the memory of ten."""
    nodes = [node for own in trees for node in own]
    return sum(
        10 + len(value) + (2 * len(split.sides) if split else 0) for value, split, _, _ in nodes
    )


def depths(nodes: list[Node]) -> list[int]:
    """How many splits lie above each node. A parent always comes before its children."""
    found = [0] * len(nodes)
    for place, node in enumerate(nodes):
        if node.split:
            found[node.left] = found[node.right] = found[place] + 1
    return found


class Grower(ShareClassifier[Row], WeightedClassifier[Row]):
    """What a tree and a forest share: these settings, and the recipe that they make."""

    criterion: str
    max_depth: Optional[int]
    min_samples_leaf: float
    min_samples_split: float
    class_weight: ClassWeight
    random_state: Optional[int]

    @property
    def reads(self) -> Reads:
        return Reads(categories=True, gaps=True)

    def check_settings(self) -> None:
        check_choice("criterion", self.criterion, CRITERIA)
        check_depth(self.max_depth)
        check_count_or_share("min_samples_leaf", self.min_samples_leaf, 1)
        check_count_or_share("min_samples_split", self.min_samples_split, 2)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)

    def recipe(self, rows: int) -> tree.Recipe:
        """The recipe for a tree on so many training rows."""
        in_a_leaf = count_of_rows(self.min_samples_leaf, rows)
        (cost, sweep), d = CRITERIA[self.criterion], len(self.schema_.features)
        return tree.Recipe(
            cost,
            leaf=partial(class_counts, len(self.class_list)),
            columns=lambda: range(d),
            search=splitting.by_sweeps(sweep),
            categories=categories_of(self.schema_),
            depth=self.max_depth or inf,
            least=in_a_leaf if in_a_leaf > 1 else 0,
            least_to_split=count_of_rows(self.min_samples_split, rows),
        )


@array_results("feature_importances_")
@dataclass(eq=False, repr=False)
class DecisionTreeClassifier(Grower):
    """A CART tree on numbers, categories and missing values. `criterion` is "gini" or "entropy".

    `ccp_alpha` is the cost of a leaf in cost-complexity pruning. After `fit`, `nodes_` holds
    the tree.
    """

    criterion: str = "gini"
    max_depth: Optional[int] = None
    min_samples_leaf: float = 1
    ccp_alpha: float = 0.0
    class_weight: ClassWeight = None
    random_state: Optional[int] = None  # nothing in it is random
    min_samples_split: float = 2

    nodes_: list[Node] = field(init=False)

    family = Family(
        "tree",
        with_common_words,
        not_for_text="a tree splits on one word at a time, and is slow over so many",
    )

    def check_settings(self) -> None:
        super().check_settings()
        check_number("ccp_alpha", self.ccp_alpha, zero=True)

    def check_results(self) -> None:
        check_trees([self.nodes_])

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        self.nodes_ = tree.grow(rows, y, weights, self.recipe(len(rows)))
        if self.ccp_alpha:
            self.nodes_ = prune(self.nodes_, self.impurities(), self.ccp_alpha)

    def formula(self) -> Formula:
        return partial(tree.scores, self.nodes_)

    def impurities(self) -> list[float]:
        return pruning.costs(self.nodes_, CRITERIA[self.criterion][0])

    @property
    def feature_importances_(self) -> list[float]:
        self.check_fitted()
        return pruning.importances(self.nodes_, self.impurities(), len(self.schema_.features))

    def cost_complexity_pruning_path(self, X: Data, y: Data) -> PruningPath:
        """Each `ccp_alpha` at which a tree grown on this data gets smaller."""
        full = clone(self).set_params(ccp_alpha=0.0).fit(X, y)
        return PruningPath(*map(full.as_fitted, pruning_path(full.nodes_, full.impurities())))

    def get_depth(self) -> int:
        self.check_fitted()
        return max(depths(self.nodes_))

    def get_n_leaves(self) -> int:
        self.check_fitted()
        return sum(node.split is None for node in self.nodes_)

    def rules(self) -> str:
        """The tree in words, with one line for each leaf."""
        self.check_fitted()
        return "\n".join(rules.rules(self.nodes_, self.schema_, self.class_list))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        passed = tree.path(self.nodes_, row)
        steps, counts = (list(rules.steps(passed, row, self.schema_)), [n.value for n in passed])
        return [
            path_section(self.class_list, steps, counts),
            shares_section("Leaf", self.class_list, counts[-1]),
        ]


def path_section(classes: ClassLabels, steps: list[tuple[Cell, str]], counts: Matrix) -> Section:
    """Each split, with the training rows that took the same path so far."""
    lines: list[Row] = [("all training rows", "", *counts[0])]
    lines += [(text, value, *own) for (value, text), own in zip(steps, counts[1:])]
    if len(lines) > 3 * MOST_LINES:
        skipped = f"{len(lines) - 2 * MOST_LINES} other steps"
        lines[MOST_LINES:-MOST_LINES] = [(skipped, "", *counts[-MOST_LINES - 1])]
    header = ("split", "value", *map(show, classes))
    return Section("Path", header, lines)
