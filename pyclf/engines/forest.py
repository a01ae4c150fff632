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
from .tree import Group, Recipe, Split, Tree


def bootstrap_counts(weights: Vector, random: Random) -> list[float]:
    """How often each row is drawn into a bootstrap sample.

    There are as many draws as rows, and a row's chance in each is in proportion to its weight.
    """
    n = len(weights)
    chances = None if tree.all_alike(weights) else weights
    counts = [0.0] * n
    for i in random.choices(range(n), chances, k=n):
        counts[i] += 1.0
    return counts


def with_random_features(recipe: Recipe, count: int, random: Random) -> Recipe:
    """The recipe, changed to offer each split only `count` features, drawn at random.

    If none of those can split the rows, all the features are tried.
    """
    all_columns = list(recipe.columns())
    if count >= len(all_columns):
        return recipe

    def search(group: Group, random_recipe: Recipe) -> Optional[Split]:
        """The best split on a few random features, or failing that, on any."""
        return recipe.search(group, random_recipe) or recipe.search(group, recipe)

    return recipe._replace(columns=lambda: random.sample(all_columns, count), search=search)


def grow_on_sample(X: AnyRow, y: Sequence[int], counts: Vector, recipe: Recipe) -> Tree:
    """A tree of the rows that were drawn, each weighted by `counts`, how often it was drawn."""
    weights = [count for count in counts if count]
    return tree.grow(list(compress(X, counts)), list(compress(y, counts)), weights, recipe)


def scores(trees: Sequence[Tree], x: AnyRow) -> list[float]:
    """Each class's probability (3): the mean over the trees of its share in the leaf of x."""
    shares_by_tree = [tree.scores(nodes, x) for nodes in trees]
    return [fsum(class_shares) / len(trees) for class_shares in zip(*shares_by_tree)]


def predict(trees: Sequence[Tree], x: AnyRow) -> int:
    """The class with the largest mean share in the leaves of x."""
    return argmax(scores(trees, x))


def out_of_bag(trees: Sequence[Tree], bags: Matrix, X: Sequence[AnyRow], y: Sequence[int]) -> float:
    """The accuracy when each row is predicted only by the trees that were not trained on it.

    `bags` holds each tree's `bootstrap_counts`. A row that is in every bag is passed over. If all
    are, the accuracy is given as 0.
    """
    is_correct = []
    for i, (x, c) in enumerate(zip(X, y)):
        trees_without_row = [nodes for nodes, counts in zip(trees, bags) if counts[i] == 0]
        if trees_without_row:
            is_correct.append(predict(trees_without_row, x) == c)
    return sum(is_correct) / len(is_correct) if is_correct else 0.0


def feature_credits(
    nodes: Tree, x: AnyRow, prediction_of: Callable[[Vector], Vector] = shares
) -> Iterator[tuple[int, Vector]]:
    """For each split on the path of x, its column and how it changed the prediction: see (a).

    `prediction_of` turns a node's value into what the node would predict if it were a leaf.
    """
    path = tree.path_to_leaf(nodes, x)
    for parent, child in zip(path, path[1:]):
        if parent.split:
            change = add(prediction_of(child.value), prediction_of(parent.value), -1)
            yield parent.split.column, change
