"""The engine of `chapters/forest.py`. It grows the engine's trees, and explains a prediction.

A row that is drawn twice is given the weight 2, so a tree handles only two thirds of the rows.

A tree's answer also tells what each feature did. Along the path of x, every split changes the
shares from those of one node to those of the next. Credit that change to the split's feature, and

    shares in the leaf = shares at the root + the sum of the features' credits           (a)
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from math import fsum
from random import Random
from typing import Optional

from ..chapters.baseline import shares
from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector, add
from . import tree
from .baseline import AnyRow
from .tree import Group, Node, Recipe, Split

Tree = list[Node]


def bootstrap(weights: Vector, random: Random) -> list[float]:
    """How often each row is drawn, in as many draws as there are rows. Its weight is its chance."""
    n, counts = len(weights), [0.0] * len(weights)
    for i in random.choices(range(n), None if tree.all_alike(weights) else weights, k=n):
        counts[i] += 1.0
    return counts


def with_random_features(recipe: Recipe, count: int, random: Random) -> Recipe:
    """The recipe, with `count` random features for each split. If none of those can part the
    rows, the split may have them all.
    """
    every = list(recipe.columns())
    if count >= len(every):
        return recipe

    def search(group: Group, own: Recipe) -> Optional[Split]:
        return recipe.search(group, own) or recipe.search(group, recipe)

    return recipe._replace(columns=lambda: random.sample(every, count), search=search)


def grow_on(X: Sequence[AnyRow], y: Sequence[int], counts: Vector, recipe: Recipe) -> Tree:
    """One tree, on the rows that were drawn."""
    return tree.grow(
        list(compress(X, counts)), list(compress(y, counts)), list(filter(None, counts)), recipe
    )


def scores(trees: Sequence[Tree], x: AnyRow) -> list[float]:
    """Equation (3)."""
    by_tree = [tree.scores(nodes, x) for nodes in trees]
    return [fsum(own) / len(trees) for own in zip(*by_tree)]


def predict(trees: Sequence[Tree], x: AnyRow) -> int:
    """The class with the largest mean share."""
    return argmax(scores(trees, x))


def out_of_bag(trees: Sequence[Tree], bags: Matrix, X: Sequence[AnyRow], y: Sequence[int]) -> float:
    """The accuracy of (3), when each row is put only to the trees whose bag, its counts, lacks it.

    A row that is in every bag is passed over. If all are, the score is 0.
    """
    right = []
    for i, (x, c) in enumerate(zip(X, y)):
        strangers = [nodes for nodes, counts in zip(trees, bags) if counts[i] == 0]
        if strangers:
            right.append(predict(strangers, x) == c)
    return sum(right) / len(right) if right else 0.0


def credits(
    nodes: Tree, x: AnyRow, answer: Callable[[Vector], Vector] = shares
) -> Iterator[tuple[int, Vector]]:
    """Equation (a): for each split on the path of x, its feature and the change that it made.
    `answer` turns what a node keeps into what the node would say.
    """
    passed = tree.path(nodes, x)
    for here, there in zip(passed, passed[1:]):
        if here.split:
            yield here.split.column, add(answer(there.value), answer(here.value), -1)
