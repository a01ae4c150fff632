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

from ..chapters import tree
from ..chapters.baseline import shares
from ..maths.functions import argmax, midpoint
from ..maths.matrix import Vector
from .baseline import AnyCell, AnyRow, class_counts
from .preparation import non_missing, sorted_values

ANY_NUMBER = 1e100  # the threshold of a split between the numbers and the missing values
ROUNDING = 1e-9  # a later split must be better by more than this, so that ties go to the first

Targets = Sequence[AnyCell]  # what the tree is to learn of each row: here, its class


def gini(y: Targets, weights: Vector) -> float:
    """The cost of a group by equation (1).

    >>> gini([0, 0, 1, 1], [1, 1, 1, 1])
    2.0
    """
    return sum(weights) * tree.gini(class_counts(max(y) + 1, y, weights))


def entropy(y: Targets, weights: Vector) -> float:
    """The cost of a group by equation (2)."""
    return sum(weights) * tree.entropy(class_counts(max(y) + 1, y, weights))


class Split(NamedTuple):
    """A question on one feature. Yes leads left."""

    column: int
    threshold: Optional[float]  # a number goes left if it is at most this; None for categories
    sides: dict[AnyCell, bool]  # whether each category goes left, and a missing value (None)
    others_left: bool = True  # the same for one that training never saw here: the heavier side


def goes_left(split: Split, cell: AnyCell) -> bool:
    """The side of a cell: by the threshold for a number, and otherwise by the sides."""
    _, threshold, sides, others_left = split
    if threshold is not None and cell is not None:
        return bool(cell <= threshold)
    return sides.get(cell, others_left)


def threshold_between(low: float, high: float) -> float:
    """Missing values may be sorted last, as infinity."""
    return ANY_NUMBER if high == inf else midpoint(low, high)


def thresholds(j: int, cells: AnyRow) -> Iterator[Split]:
    """Every split on a number column: with any missing values right, and then left."""
    values = sorted(set(non_missing(cells)))
    for sides in [{None: False}, {None: True}] if None in cells else [{}]:
        for low, high in zip(values, [*values[1:], inf]):
            yield Split(j, threshold_between(low, high), sides)


def subsets(j: int, cells: AnyRow) -> Iterator[Split]:
    """Every split on a category column. Swapping the sides changes nothing, so the last
    value can stay on the right.
    """
    values = sorted_values(non_missing(cells)) + [None] * (None in cells)
    for size in range(1, len(values)):
        for chosen in combinations(values[:-1], size):
            yield Split(j, None, {value: value in chosen for value in values})


def part(items: AnyRow, answers: Sequence[Sequence[bool]]) -> list[list[AnyCell]]:
    """The items on each side, given whether each is on the left, and whether on the right."""
    return [list(compress(items, own)) for own in answers]


def sides_of(split: Split, cells: AnyRow) -> tuple[list[bool], list[bool]]:
    """`goes_left` for many cells, and its opposite. Only None or a category needs looking up."""
    _, threshold, sides, others = split
    if threshold is None:
        yes = [sides.get(cell, others) for cell in cells]
    else:
        missing = goes_left(split, None)
        yes = [missing if cell is None else cell <= threshold for cell in cells]
    return yes, list(map(not_, yes))


@dataclass(eq=False)
class Group:
    """The training rows that reach one node."""

    X: Sequence[AnyRow]
    y: Targets
    weights: Vector
    value: list[float]  # what the node keeps of them: here, each n_c
    relatives: tuple[Group, ...] = ()  # its parent and its sibling, for `histograms.py`
    sizes: Vector = ()  # if rows have been merged, how many each stands for


ScoredSplit = tuple[float, Optional[Split]]  # equation (3), and its split if there is one


class Recipe(NamedTuple):
    """All that differs between one kind of tree and another."""

    criterion: Callable[[Targets, Vector], float]  # the cost of a group
    leaf: Callable[[Targets, Vector], list[float]]  # what to keep of a group
    columns: Callable[[], Iterable[int]]  # the columns to try, which may differ by split
    search: Callable[[Group, Recipe], Optional[Split]]  # the way to the best split
    categories: Container[int] = ()  # the columns that hold categories
    depth: float = inf  # the most splits on the way to a leaf
    least: float = 0  # the fewest rows in a leaf
    least_to_split: int = 2


def try_every_split(
    j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest: float
) -> ScoredSplit:
    """The lowest (3) for column j and its split, the first of equals. If none costs less than
    the `lowest` so far, then that and None. Each side must hold a row, and the recipe's `least`.
    """
    best, sizes = None, group.sizes or [1] * len(cells)
    for split in subsets(j, cells) if j in recipe.categories else thresholds(j, cells):
        answers = sides_of(split, cells)
        left, right = part(group.y, answers)
        left_weights, right_weights = part(group.weights, answers)
        if left and right and min(map(sum, part(sizes, answers))) >= recipe.least:
            cost = recipe.criterion(left, left_weights) + recipe.criterion(right, right_weights)
            if cost < lowest - ROUNDING:
                lowest, best = cost, split
    return lowest, best


ColumnSearch = Callable[[int, AnyRow, Group, Recipe, float], ScoredSplit]


def best_split(in_column: ColumnSearch, group: Group, recipe: Recipe) -> Optional[Split]:
    """The best split on any of the columns. Of equals, the first is taken."""
    lowest, best = inf, None
    for j in recipe.columns():
        lowest, split = in_column(j, [x[j] for x in group.X], group, recipe, lowest)
        best = split or best
        if lowest < ROUNDING:  # both sides are pure, and nothing can beat that
            break
    return best


class Node(NamedTuple):
    """A tree is a list of nodes, the root first. A node names its children by their places."""

    value: list[float]  # what `leaf` made of the training rows that came here
    split: Optional[Split] = None  # None in a leaf
    left: int = 0
    right: int = 0


def all_alike(y: Targets) -> bool:
    return y[0] == y[-1] and y.count(y[0]) == len(y)


def halves(group: Group, split: Split, recipe: Recipe) -> list[Group]:
    """The rows that say yes, and those that say no."""
    answers = sides_of(split, [x[split.column] for x in group.X])
    parts = zip(part(group.X, answers), part(group.y, answers), part(group.weights, answers))
    return [Group(X, y, weights, recipe.leaf(y, weights)) for X, y, weights in parts]


def grow(
    X: Sequence[AnyRow],
    y: Targets,
    weights: Vector,
    recipe: Recipe,
    leaves: Optional[list[Group]] = None,
) -> list[Node]:
    """Split and split again. Every weight must be above 0. If a list of `leaves` is given, the
    group of each leaf is added to it.
    """
    root = Group(X, y, weights, recipe.leaf(y, weights))
    nodes, waiting = [Node(root.value)], [(0, 0, root)]  # nodes to be tried: place, level, rows
    while waiting:
        place, level, group = waiting.pop()
        settled = (
            level >= recipe.depth or len(group.y) < recipe.least_to_split or all_alike(group.y)
        )
        split = None if settled else recipe.search(group, recipe)
        group.relatives = ()  # so that their rows can be forgotten
        if split is not None:
            left, right = halves(group, split, recipe)
            split = Split(*split[:3], others_left=sum(left.weights) >= sum(right.weights))
            nodes[place] = Node(group.value, split, len(nodes), len(nodes) + 1)
            for own, sibling in ((left, right), (right, left)):
                own.relatives = (group, sibling)
                waiting.append((len(nodes), level + 1, own))
                nodes.append(Node(own.value))
        elif leaves is not None:
            leaves.append(group)
    return nodes


def leaf_of(nodes: Sequence[Node], x: AnyRow) -> list[float]:
    """Follow a row's answers from the root, and give what its leaf keeps.

    It unpacks the nodes: were it to name their fields, an export would need a third more memory.
    """
    value, split, left, right = nodes[0]
    while split is not None:
        value, split, left, right = nodes[left if goes_left(split, x[split[0]]) else right]
    return value


def path(nodes: Sequence[Node], x: AnyRow) -> list[Node]:
    """The nodes on that way, to explain it."""
    passed = [nodes[0]]
    while split := passed[-1].split:
        here = passed[-1]
        passed.append(nodes[here.left if goes_left(split, x[split.column]) else here.right])
    return passed


def scores(nodes: Sequence[Node], x: AnyRow) -> list[float]:
    """Each p_c, in the leaf of x."""
    return shares(leaf_of(nodes, x))


def predict(nodes: Sequence[Node], x: AnyRow) -> int:
    """The commonest class in the leaf of x."""
    return argmax(scores(nodes, x))
