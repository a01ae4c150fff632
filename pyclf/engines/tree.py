"""The engine of `chapters/tree.py`. It adds weights, categories, missing values and any depth.

- A categorical feature is asked "is it one of these?". V categories can be split in about 2^V ways.
- Missing values are tried on either side. A value that a node never saw takes the heavier side.
- A split must beat the best so far by more than rounding, so that every Python grows one tree.
- A tree is a flat list of nodes, so that it needs no recursion to be grown, saved or exported.
- One grower serves the tree, the forest and boosting. All that differs between them is in a
  `Recipe`: the cost, what a leaf keeps, the features to try, and the search.

Here a group's cost is its weight n times its impurity, so (3) is the sum of two costs.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress
from math import inf
from operator import not_
from typing import NamedTuple, Optional

from ..chapters import tree as chapter
from ..chapters.baseline import shares
from ..maths.functions import argmax, midpoint
from ..maths.matrix import Vector
from .baseline import AnyCell, AnyRow, class_counts
from .preparation import non_missing, sorted_values

ANY_NUMBER = 1e100  # the threshold of a split between the numbers and the missing values
ROUNDING = 1e-9  # a later split must be better by more than this, so that ties go to the first

Targets = Sequence[AnyCell]  # what a tree is to learn of each row: its class, or its residual
Criterion = Callable[[Targets, Vector], float]  # from some rows' targets and weights to their cost


def gini(y: Targets, weights: Vector) -> float:
    """The cost of some rows by Gini: their total weight times their impurity (1).

    >>> gini([0, 0, 1, 1], [1, 1, 1, 1])
    2.0
    """
    return sum(weights) * chapter.gini(class_counts(max(y) + 1, y, weights))


def entropy(y: Targets, weights: Vector) -> float:
    """The cost of some rows by entropy: their total weight times their impurity (2)."""
    return sum(weights) * chapter.entropy(class_counts(max(y) + 1, y, weights))


class Split(NamedTuple):
    """A question on one feature. Yes leads left."""

    column: int
    threshold: Optional[float]  # a number goes left if it is at most this; None for categories
    sides: dict[AnyCell, bool]  # whether each category goes left, and a missing value (None)
    others_left: bool = True  # the same for one that training never saw here: the heavier side


def goes_left(split: Split, cell: AnyCell) -> bool:
    """Whether a split sends a cell left: a number by the threshold, any other by the sides."""
    _, threshold, sides, others_left = split
    if threshold is not None and cell is not None:
        return bool(cell <= threshold)
    return sides.get(cell, others_left)


def threshold_between(low: float, high: float) -> float:
    """The threshold midway between two values, or one above every number if `high` is infinite.

    Infinity stands for the missing values, where those are sorted last.
    """
    return ANY_NUMBER if high == inf else midpoint(low, high)


def threshold_splits(j: int, cells: AnyRow) -> Iterator[Split]:
    """Every split on the number column j: with any missing values right, and then left."""
    values = sorted(set(non_missing(cells)))
    sides_to_try = [{None: False}, {None: True}] if None in cells else [{}]
    for sides in sides_to_try:
        for low, high in zip(values, [*values[1:], inf]):
            yield Split(j, threshold_between(low, high), sides)


def categories_in(cells: AnyRow) -> list[AnyCell]:
    """The different values among the cells, sorted, and last None if any cell is missing."""
    categories = sorted_values(non_missing(cells))
    if None in cells:
        categories.append(None)
    return categories


def category_splits(j: int, cells: AnyRow) -> Iterator[Split]:
    """Every split on the category column j.

    Swapping the sides changes nothing, so the last category can stay on the right.
    """
    categories = categories_in(cells)
    for size in range(1, len(categories)):
        for on_left in combinations(categories[:-1], size):
            yield Split(j, None, {category: category in on_left for category in categories})


def side_masks(split: Split, cells: AnyRow) -> tuple[list[bool], list[bool]]:
    """Whether each cell goes left, and whether each goes right. It is `goes_left`, made quick."""
    _, threshold, sides, others_left = split
    if threshold is None:
        is_left = [sides.get(cell, others_left) for cell in cells]
    else:
        missing_go_left = goes_left(split, None)
        is_left = [missing_go_left if cell is None else cell <= threshold for cell in cells]
    return is_left, list(map(not_, is_left))


def items_by_side(items: AnyRow, masks: Sequence[Sequence[bool]]) -> list[list[AnyCell]]:
    """The items that go left, and those that go right, given the `side_masks` of their rows."""
    return [list(compress(items, mask)) for mask in masks]


@dataclass(eq=False)
class Group:
    """The training rows that reach one node."""

    X: AnyRow  # the rows, or for `sparse_splitting.py` their indices
    y: Targets
    weights: Vector
    value: list[float]  # what the node keeps of them: in a plain tree, each class's weight n_c
    row_counts: Vector = ()  # if rows have been merged, how many each stands for
    # These two are for `histograms.py`, and are set only until the group has been searched.
    parent: Optional[Group] = None
    sibling: Optional[Group] = None


ScoredSplit = tuple[float, Optional[Split]]  # a cost (3), and its split if there is one
SplitSearch = Callable[[Group, "Recipe"], Optional[Split]]  # it finds a group's best split, if any


def child_groups(group: Group, split: Split, recipe: Recipe) -> list[Group]:
    """The group of the rows that a split sends left, and that of those it sends right."""
    masks = side_masks(split, [x[split.column] for x in group.X])
    X_by_side = items_by_side(group.X, masks)
    y_by_side = items_by_side(group.y, masks)
    weights_by_side = items_by_side(group.weights, masks)
    return [
        Group(X, y, weights, recipe.leaf(y, weights))
        for X, y, weights in zip(X_by_side, y_by_side, weights_by_side)
    ]


class Recipe(NamedTuple):
    """All that differs between one kind of tree and another."""

    criterion: Criterion
    leaf: Callable[[Targets, Vector], list[float]]  # from a group's targets and weights, its value
    columns: Callable[[], Iterable[int]]  # the columns to try, which may differ by split
    search: SplitSearch
    categories: Container[int] = ()  # the columns that hold categories
    max_depth: float = inf  # the most splits on the way to a leaf
    min_rows_in_leaf: float = 0  # 0 if one is enough, which spares the counting
    min_rows_to_split: int = 2
    divide: Callable[[Group, Split, Recipe], list[Group]] = child_groups


def try_every_split(
    j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest_cost: float
) -> ScoredSplit:
    """The cost (3) and the best split of column j; or if none beats `lowest_cost`, that and None.

    Each side must hold a row, and as many as the recipe asks. Of equal splits the first is taken.
    """
    row_counts = group.row_counts or [1] * len(cells)
    splits = category_splits(j, cells) if j in recipe.categories else threshold_splits(j, cells)
    cheapest_split = None
    for split in splits:
        masks = side_masks(split, cells)
        left_y, right_y = items_by_side(group.y, masks)
        left_weights, right_weights = items_by_side(group.weights, masks)
        rows_on_smaller_side = min(map(sum, items_by_side(row_counts, masks)))
        if left_y and right_y and rows_on_smaller_side >= recipe.min_rows_in_leaf:
            cost = recipe.criterion(left_y, left_weights) + recipe.criterion(right_y, right_weights)
            if cost < lowest_cost - ROUNDING:
                lowest_cost, cheapest_split = cost, split
    return lowest_cost, cheapest_split


ColumnSearch = Callable[[int, AnyRow, Group, Recipe, float], ScoredSplit]  # like `try_every_split`


def best_split(search_column: ColumnSearch, group: Group, recipe: Recipe) -> Optional[Split]:
    """The best split on any of the recipe's columns, or None. Of equals, the first is taken."""
    lowest_cost, cheapest_split = inf, None
    for j in recipe.columns():
        cells = [x[j] for x in group.X]
        lowest_cost, split = search_column(j, cells, group, recipe, lowest_cost)
        if split is not None:
            cheapest_split = split
        if lowest_cost < ROUNDING:  # both sides are pure, and nothing can beat that
            break
    return cheapest_split


class Node(NamedTuple):
    """A leaf of a tree, or a split with the indices of its two children in the list of nodes."""

    value: list[float]  # what the recipe's `leaf` made of the training rows that came here
    split: Optional[Split] = None  # None in a leaf
    left: int = 0
    right: int = 0


Tree = list[Node]  # the root first, and every child after its parent


def all_alike(values: AnyRow) -> bool:
    """Whether all the values are equal. Comparing the two ends first often spares the count."""
    return values[0] == values[-1] and values.count(values[0]) == len(values)


def grow(
    X: AnyRow, y: Targets, weights: Vector, recipe: Recipe, leaves: Optional[list[Group]] = None
) -> Tree:
    """The tree that the recipe grows on these rows, by splitting them again and again.

    Every weight must be above 0. If a list of `leaves` is given, each leaf's group is added to it.
    """
    root = Group(X, y, weights, recipe.leaf(y, weights))
    nodes = [Node(root.value)]
    stack = [(0, 0, root)]  # the nodes that may yet be split: each one's index, depth and rows
    while stack:
        index, depth, group = stack.pop()
        must_be_leaf = (
            depth >= recipe.max_depth
            or len(group.y) < recipe.min_rows_to_split
            or all_alike(group.y)
        )
        split = None if must_be_leaf else recipe.search(group, recipe)
        group.parent = group.sibling = None  # so that their rows can be freed
        if split is not None:
            left, right = recipe.divide(group, split, recipe)
            left_is_heavier = sum(left.weights) >= sum(right.weights)
            split = Split(split.column, split.threshold, split.sides, others_left=left_is_heavier)
            nodes[index] = Node(group.value, split, left=len(nodes), right=len(nodes) + 1)
            for child, sibling in ((left, right), (right, left)):
                child.parent, child.sibling = group, sibling
                stack.append((len(nodes), depth + 1, child))
                nodes.append(Node(child.value))
        elif leaves is not None:
            leaves.append(group)
    return nodes


def leaf_value(nodes: Sequence[Node], x: AnyRow) -> list[float]:
    """The value of the leaf that the row x reaches.

    It reads no field by name: if it did, an export would need a third more memory.
    """
    value, split, left, right = nodes[0]
    while split is not None:
        cell = x[split[0]]  # split[0] is its column
        value, split, left, right = nodes[left if goes_left(split, cell) else right]
    return value


def path_to_leaf(nodes: Sequence[Node], x: AnyRow) -> list[Node]:
    """The nodes that the row x passes, from the root to its leaf."""
    node = nodes[0]
    visited = [node]
    while node.split is not None:
        cell = x[node.split.column]
        node = nodes[node.left if goes_left(node.split, cell) else node.right]
        visited.append(node)
    return visited


def scores(nodes: Sequence[Node], x: AnyRow) -> list[float]:
    """Each class's share of the training rows in the leaf of x."""
    return shares(leaf_value(nodes, x))


def predict(nodes: Sequence[Node], x: AnyRow) -> int:
    """The commonest class in the leaf of x."""
    return argmax(scores(nodes, x))
