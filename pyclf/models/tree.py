"""Decision trees: twenty questions, with each question chosen from the data.

Ask the one question, about one column, that best parts the classes. Then do the same for the
rows that said yes, and for those that said no, until every group is of one class. To predict,
answer the questions, and take the shares of the training rows in the leaf that they lead to:

    P(c | x) = n_c / n, in the leaf of x                                 (1)

This is CART (Breiman, Friedman, Olshen and Stone, 1984). "Best" needs a measure of how mixed a
group is. The count of mistakes is too blunt: a split can make one side pure and still leave the
same majority on both. An impurity I that curves like a dome, as Gini and entropy do, rewards any
split that changes the shares. With n rows parted into n_left and n_right,

    gain = n I(all) - n_left I(left) - n_right I(right)                  (2)

The shares of the whole are an average of those of the two sides, and a dome is at least as high
at an average as the average of its heights, so (2) is never negative. `splitting.py` finds the
split with the most. A gain of 0 is allowed: for "x or y but not both" no first question gains
anything, and yet two settle it. A column's importance is its share of all the gains:

    importance_j = (sum of the gains in column j) / (sum of all gains)   (3)

Only the order of a column's numbers matters, so nothing needs scaling. Categories and gaps are
used as they are, and the tree can be read aloud (`rules.py`):

    >>> X = [["bus", 5], ["bus", 20], ["car", 10], ["car", 30], ["car", 40]]
    >>> print(DecisionTreeClassifier().fit(X, ["fine", "late", "fine", "fine", "fine"]).rules())
    column1 in {bus} and column2 <= 12.5: fine (1 of 1)
    column1 in {bus} and column2 > 12.5: late (1 of 1)
    column1 in {car}: fine (3 of 3)

At the root, n I = 5 - (16 + 1) / 5 = 1.6 by Gini. The first question leaves 0 + 1, a gain of 0.6.

Cost: every level of the tree sorts all n rows by each of d columns, so d n log n for each level.
A prediction asks one question a level.

It fails by learning the noise: a full tree fits any consistent data perfectly. Limit it, or cut
it back (`pruning.py`). It draws a slanting boundary as a staircase, and because each choice is
greedy, a few changed rows can give a quite different tree.
"""

from dataclasses import dataclass, replace
from itertools import compress
from math import fsum, inf
from typing import Optional

from ..core.base import ShareClassifier
from ..core.errors import check_choice, check_number, check_whole
from ..core.explanation import Origin, Section
from ..core.schema import Reads
from ..core.table import Data
from ..core.values import Row
from . import rules, workings
from .baseline import class_counts, shares
from .nodes import Node, Split, depths, path
from .pruning import PruningPath, prune, pruning_path
from .splitting import ROUNDING, Impurity, split_categories, split_numbers


def best_split(
    rows: list[Row],
    y: list[int],
    counts: list[int],
    kinds: list[str],
    impurity: Impurity,
    least: int,
) -> Optional[Split]:
    """The split with the most gain (2), over all columns. Of equals, the first is taken."""
    lowest, best = inf, None
    for j, cells in enumerate(zip(*rows)):
        search = split_numbers if kinds[j] == "number" else split_categories
        lowest, split = search(j, cells, y, counts, impurity, least, lowest)
        best = split or best
        if lowest < ROUNDING:  # both sides are pure, and nothing can beat that
            break
    return best


def grow(
    rows: list[Row], y: list[int], kinds: list[str], impurity: Impurity, depth: float, least: int
) -> list[Node]:
    """Split and split again, to at most `depth` levels, with `least` rows or more in a leaf."""
    classes = max(y) + 1
    nodes = [Node(class_counts(y, classes))]
    waiting = [(nodes[0], rows, y, 0)]
    while waiting:
        node, rows, y, level = waiting.pop()
        if level >= depth or max(node.counts) == len(y):
            continue
        split = node.split = best_split(rows, y, node.counts, kinds, impurity, least)
        if split is None:
            continue
        node.left, node.right = len(nodes), len(nodes) + 1
        yes = [split.goes_left(row[split.column]) for row in rows]
        for side in (yes, [not answer for answer in yes]):
            own_rows, own_y = list(compress(rows, side)), list(compress(y, side))
            nodes.append(Node(class_counts(own_y, classes)))
            waiting.append((nodes[-1], own_rows, own_y, level + 1))
    return nodes


def weighted_impurities(nodes: list[Node], criterion: str) -> list[float]:
    """The impurity of each node, times its share of all the rows."""
    n = sum(nodes[0].counts)
    impurity = Impurity(criterion, n)
    return [impurity.cost(node.counts) / n for node in nodes]


def importances(nodes: list[Node], R: list[float], columns: int) -> list[float]:
    """Equation (3). All are 0 for a tree that gained nothing."""
    gains = [0.0] * columns
    for t, node in enumerate(nodes):
        if node.split:
            gains[node.split.column] += max(0.0, R[t] - R[node.left] - R[node.right])
    total = fsum(gains)
    return [gain / total if total > 1e-14 else 0.0 for gain in gains]


@dataclass(eq=False, repr=False)
class DecisionTreeClassifier(ShareClassifier[Row]):
    """A CART tree on numbers, categories and gaps. `criterion` is "gini" or "entropy".

    `ccp_alpha` is the rent for a leaf in `pruning.py`. After `fit`, `nodes_` holds the tree.
    """

    criterion: str = "gini"
    max_depth: Optional[int] = None
    min_samples_leaf: int = 1
    ccp_alpha: float = 0.0

    @property
    def reads(self) -> Reads:
        return Reads(categories=True, gaps=True)

    def check_settings(self) -> None:
        check_choice("criterion", self.criterion, ("gini", "entropy"))
        if self.max_depth is not None:
            check_whole("max_depth", self.max_depth, 1)
        check_whole("min_samples_leaf", self.min_samples_leaf, 1)
        check_number("ccp_alpha", self.ccp_alpha, zero=True)

    def learn(self, rows: list[Row], y: list[int]) -> None:
        kinds = [kind for _, kind in self.schema_.features]
        impurity = Impurity(self.criterion, len(rows))
        self.nodes_ = grow(rows, y, kinds, impurity, self.max_depth or inf, self.min_samples_leaf)
        if self.ccp_alpha:
            self.nodes_ = prune(self.nodes_, self.impurities(), self.ccp_alpha)

    def class_scores(self, row: Row) -> list[float]:
        return shares(path(self.nodes_, row)[-1].counts)

    def impurities(self) -> list[float]:
        return weighted_impurities(self.nodes_, self.criterion)

    @property
    def feature_importances_(self) -> list[float]:
        self.check_fitted()
        return importances(self.nodes_, self.impurities(), len(self.schema_.features))

    def cost_complexity_pruning_path(self, X: Data, y: Data) -> PruningPath:
        """Each `ccp_alpha` at which a tree grown on this data gets smaller."""
        full = replace(self, ccp_alpha=0.0).fit(X, y)
        return pruning_path(full.nodes_, full.impurities())

    def get_depth(self) -> int:
        self.check_fitted()
        return max(depths(self.nodes_))

    def get_n_leaves(self) -> int:
        self.check_fitted()
        return sum(node.split is None for node in self.nodes_)

    def rules(self) -> str:
        """The tree in words, with one line for each leaf."""
        self.check_fitted()
        return "\n".join(rules.rules(self.nodes_, self.schema_.names, self.classes_))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        passed = path(self.nodes_, row)
        steps = list(rules.steps(passed, row, self.schema_.names))
        return workings.path(self.classes_, steps, [node.counts for node in passed])
