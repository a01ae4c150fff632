"""The estimator of `chapters/tree.py`, `chapters/splitting.py` and `chapters/pruning.py`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil, inf
from numbers import Integral
from typing import NamedTuple, Optional

from ..core.arrays import array_results
from ..core.classifier import ShareClassifier, WeightedClassifier
from ..core.columns import Reads
from ..core.encoded_rows import in_memory, sparse_columns
from ..core.estimator import clone
from ..core.explanation import MOST_EXPLANATION_LINES, Origin, Section
from ..core.formulas import Formula
from ..core.inputs import Data
from ..core.schema import Schema
from ..core.sections import ClassLabels, shares_section
from ..core.weights import ClassWeight, check_class_weight, relative_weights
from ..engines import pruning, splitting, tree
from ..engines.baseline import AnyRow, class_counts
from ..engines.pruning import PruningPath, prune, pruning_path
from ..engines.sparse_splitting import CostOfCounts, SparseSearch
from ..engines.tree import Node
from ..guards.limits import check_limit
from ..guards.settings import (
    check_choice,
    check_count_or_share,
    check_number,
    check_seed,
    check_whole_number,
)
from ..maths.matrix import Matrix
from ..maths.moments import Weights
from ..prepare.defaults import with_common_words
from ..table.values import Cell, Row, show
from . import rules
from .family import Family


class Criterion(NamedTuple):
    """One impurity, in the three forms that the engines need."""

    cost: tree.Criterion  # of some rows
    sweep: splitting.Sweep  # it finds the cut with the least cost
    cost_of_counts: CostOfCounts


CRITERIA = {
    "gini": Criterion(tree.gini, splitting.sweep_gini, splitting.gini_of_counts),
    "entropy": Criterion(tree.entropy, splitting.sweep_entropy, splitting.entropy_of_counts),
}
NODE_OVERHEAD = 10  # a node itself takes as much memory as so many numbers


def category_columns(schema: Schema) -> set[int]:
    """The indices of the features that are not numbers."""
    return {j for j, (_, kind) in enumerate(schema.features) if kind != "number"}


def count_of_rows(count_or_share: float, rows: int) -> int:
    """A number of rows: a whole number as it is, and any other as a share of `rows`, rounded up."""
    if isinstance(count_or_share, Integral):
        return int(count_or_share)
    return ceil(count_or_share * rows)


def check_depth(depth: Optional[int]) -> None:
    """Refuse a `max_depth` that is neither None nor a whole number from 1."""
    if depth is not None:
        check_whole_number("max_depth", depth, 1)


def check_trees(trees: Iterable[list[Node]]) -> None:
    """Raise a ValueError unless both children of every split stand after it in its tree."""
    for nodes in trees:
        for index, (_, split, left, right) in enumerate(nodes):
            if split and not all(index < child < len(nodes) for child in (left, right)):
                raise ValueError("a branch of a tree leads back up, or nowhere")


def numbers_in_trees(trees: Iterable[list[Node]]) -> int:
    """About how much memory some trees take, as a count of numbers."""
    total = 0
    for nodes in trees:
        for value, split, _, _ in nodes:
            total += NODE_OVERHEAD + len(value)
            if split:
                total += 2 * len(split.sides)  # each category, and its side
    return total


def check_projected_size(size: int, rounds_done: int, all_rounds: int, remedy: str) -> None:
    """Refuse an ensemble that will be too large, to judge by its `numbers_in_trees` so far."""
    check_limit("numbers in all the trees", size * all_rounds // rounds_done, remedy)


def depths_of_nodes(nodes: list[Node]) -> list[int]:
    """The depth of each node: how many splits lie above it."""
    node_depths = [0] * len(nodes)
    for index, node in enumerate(nodes):  # a parent always comes before its children
        if node.split:
            node_depths[node.left] = node_depths[node.right] = node_depths[index] + 1
    return node_depths


class TreeClassifier(ShareClassifier[Row], WeightedClassifier[Row]):
    """The base of a tree and a forest: the settings that they share, and the recipe those make."""

    criterion: str
    max_depth: Optional[int]
    min_samples_leaf: float
    min_samples_split: float
    class_weight: ClassWeight
    random_state: Optional[int]

    by_columns = True

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: numbers, categories and missing values."""
        return Reads(categories=True, gaps=True)

    def check_settings(self) -> None:
        check_choice("criterion", self.criterion, CRITERIA)
        check_depth(self.max_depth)
        check_count_or_share("min_samples_leaf", self.min_samples_leaf, 1)
        check_count_or_share("min_samples_split", self.min_samples_split, 2)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)

    def rows_and_recipe(self, rows: Sequence[Row], y: list[int]) -> tuple[AnyRow, tree.Recipe]:
        """What the engine needs to grow a tree with these settings: its X, and its recipe.

        If most columns are nearly all zeros, X holds only each row's index.
        """
        criterion = CRITERIA[self.criterion]
        features = range(len(self.schema_.features))
        min_rows_in_leaf = count_of_rows(self.min_samples_leaf, len(y))
        recipe = tree.Recipe(
            criterion.cost,
            leaf=partial(class_counts, len(self.class_list)),
            columns=lambda: features,
            search=splitting.search_by_sweeps(criterion.sweep),
            categories=category_columns(self.schema_),
            max_depth=self.max_depth or inf,
            min_rows_in_leaf=min_rows_in_leaf if min_rows_in_leaf > 1 else 0,
            min_rows_to_split=count_of_rows(self.min_samples_split, len(y)),
        )
        columns = sparse_columns(rows)
        sparse_count = sum(len(column.indices) < len(y) for column in columns)
        if 2 * sparse_count <= len(columns):
            return in_memory(rows), recipe
        table = SparseSearch(
            columns, y, recipe.categories, criterion.sweep, criterion.cost_of_counts
        )
        return range(len(y)), recipe._replace(search=table.search, divide=table.divide)


@array_results("feature_importances_")
@dataclass(eq=False, repr=False)
class DecisionTreeClassifier(TreeClassifier):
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

    family = Family("tree", with_common_words)

    def check_settings(self) -> None:
        super().check_settings()
        check_number("ccp_alpha", self.ccp_alpha, zero=True)

    def check_results(self) -> None:
        """Refuse a loaded tree whose branches lead back up, or nowhere."""
        check_trees([self.nodes_])

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Grow the tree, and prune it if `ccp_alpha` is above 0."""
        weights = relative_weights(self.class_weight, self.class_list, y, weights)
        X, recipe = self.rows_and_recipe(rows, y)
        self.nodes_ = tree.grow(X, y, weights, recipe)
        if self.ccp_alpha:
            self.nodes_ = prune(self.nodes_, self.impurities(), self.ccp_alpha)

    def formula(self) -> Formula:
        """The function from a row to each class's share in the leaf that it reaches."""
        return partial(tree.scores, self.nodes_)

    def impurities(self) -> list[float]:
        """Each node's impurity, times its share of the training rows."""
        criterion = CRITERIA[self.criterion].cost
        return pruning.node_impurities(self.nodes_, criterion)

    @property
    def feature_importances_(self) -> list[float]:
        """Each feature's share of the fall in impurity that all the splits bring."""
        self.check_fitted()
        d = len(self.schema_.features)
        return pruning.feature_importances(self.nodes_, self.impurities(), d)

    def cost_complexity_pruning_path(self, X: Data, y: Data) -> PruningPath:
        """Each `ccp_alpha` at which a tree grown on this data gets smaller, and its impurity."""
        unpruned = clone(self).set_params(ccp_alpha=0.0).fit(X, y)
        alphas, impurities = pruning_path(unpruned.nodes_, unpruned.impurities())
        return PruningPath(
            unpruned.as_array_if_fitted_on_one(alphas),
            unpruned.as_array_if_fitted_on_one(impurities),
        )

    def get_depth(self) -> int:
        """The most splits between the root and a leaf."""
        self.check_fitted()
        return max(depths_of_nodes(self.nodes_))

    def get_n_leaves(self) -> int:
        """The number of leaves."""
        self.check_fitted()
        return sum(node.split is None for node in self.nodes_)

    def rules(self) -> str:
        """The tree in words, with one line for each leaf."""
        self.check_fitted()
        return "\n".join(rules.leaf_rules(self.nodes_, self.schema_, self.class_list))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: the splits on its path, and the classes' shares in its leaf."""
        path = tree.path_to_leaf(self.nodes_, row)
        steps = list(rules.steps_along(path, row, self.schema_))
        counts = [node.value for node in path]
        return [
            path_section(self.class_list, steps, counts),
            shares_section("Leaf", self.class_list, counts[-1]),
        ]


def path_section(classes: ClassLabels, steps: list[tuple[Cell, str]], counts: Matrix) -> Section:
    """The table of each split on a row's path, with the training rows that came the same way.

    `counts` holds those of each class at every node of the path, from the root on. The middle of a
    very long path is folded into one line.
    """
    lines: list[Row] = [("all training rows", "", *counts[0])]
    for (value, condition), node_counts in zip(steps, counts[1:]):
        lines.append((condition, value, *node_counts))
    if len(lines) > 3 * MOST_EXPLANATION_LINES:
        summary = f"{len(lines) - 2 * MOST_EXPLANATION_LINES} other steps"
        counts_after_them = counts[-MOST_EXPLANATION_LINES - 1]
        lines[MOST_EXPLANATION_LINES:-MOST_EXPLANATION_LINES] = [(summary, "", *counts_after_them)]
    header = ("split", "value", *map(show, classes))
    return Section("Path", header, lines)
