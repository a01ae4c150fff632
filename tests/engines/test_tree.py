"""The laws of `engines/tree.py`."""

import math
from functools import partial

from hypothesis import given
from hypothesis import strategies as st
from strategies import training_sets
from support import close, exact_gini, grown, mixed_rows, nested, recipe_for, small_ints, vectors

from pyclf.chapters import tree as chapter
from pyclf.engines import tree
from pyclf.engines.tree import (
    Recipe,
    best_split,
    entropy,
    gini,
    grow,
    path_to_leaf,
    predict,
    try_every_split,
)
from pyclf.maths.functions import midpoint
from pyclf.maths.matrix import dot


@given(training_sets(small_ints, most=20), st.sampled_from([1, 2, math.inf]), vectors(2))
def test_the_engine_is_the_chapter(rows, depth, x):
    nodes, plain = grown(*rows, depth), chapter.learn(*rows, depth, exact_gini)
    assert nested(nodes) == plain
    assert (tree.scores(nodes, x), predict(nodes, x)) == (
        chapter.scores(plain, x),
        chapter.predict(plain, x),
    )


@given(st.integers(1, 8), st.integers(1, 4))
def test_the_costs_of_equal_shares(m, each):
    y, weights = list(range(m)), [each] * m
    assert close([gini(y, weights), entropy(y, weights)], [each * (m - 1), each * m * math.log2(m)])


@given(mixed_rows(), st.data())
def test_a_weight_of_two_is_the_row_twice(rows, data):
    X, y = rows
    weights = data.draw(vectors(len(y), st.integers(1, 3)))
    copies = [i for i, weight in enumerate(weights) for _ in range(weight)]
    assert grow(X, y, weights, recipe_for(X, y)) == grown(
        [X[i] for i in copies], [y[i] for i in copies]
    )


@given(mixed_rows())
def test_the_plain_tree_predicts_consistent_rows_rightly(rows):
    consistent = dict(zip(map(tuple, rows[0]), rows[1]))
    nodes = grown(list(consistent), list(consistent.values()))
    assert {x: predict(nodes, x) for x in consistent} == consistent


def test_another_criterion_and_leaf_make_a_tree_for_numbers():
    def average(y, weights):
        return [dot(y, weights) / sum(weights)]

    def squares(y, weights):
        return dot([(value - average(y, weights)[0]) ** 2 for value in y], weights)

    X, y = [[9, 1], [0, 2], [9, 3], [0, 4]], [0.5, 1.5, 10.0, 14.0]
    nodes = grow(
        X,
        y,
        [1, 1, 0.25, 0.75],
        Recipe(squares, average, lambda: [0, 1], partial(best_split, try_every_split), max_depth=1),
    )
    assert [path_to_leaf(nodes, x)[-1].value for x in X] == [[1], [1], [13], [13]]


def test_the_columns_are_chosen_anew_for_each_split():
    X, y = [[i, i, i] for i in range(4)], [0, 1, 0, 1]
    turns = iter([[2], [1], [0]])
    nodes = grow(X, y, [1] * 4, recipe_for(X, y)._replace(columns=lambda: next(turns)))
    assert [node.split.column for node in nodes if node.split] == [2, 1, 0]


def test_a_value_on_the_threshold_goes_left_and_so_by_default_does_a_new_one():
    split = tree.Split(0, 2, {})
    assert tree.goes_left(split, 2) and tree.goes_left(split, None)
    assert tree.side_masks(split, [2, 3]) == ([True, False], [False, True])
    assert midpoint(0.1 + 0.2, math.nextafter(0.1 + 0.2, 1)) == 0.1 + 0.2


def test_every_split_is_listed_once():
    assert [split.sides for split in tree.threshold_splits(0, [1, None])] == [
        {None: False},
        {None: True},
    ]
    lefts = [
        [v for v, left in split.sides.items() if left]
        for split in tree.category_splits(0, [*"abc"])
    ]
    assert lefts == [["a"], ["b"], ["a", "b"]]


def test_of_equal_splits_the_first_is_taken_if_both_sides_are_large_enough():
    X, y = [[1], [2], [3], [4]], [0, 1, 1, 0]
    group, recipe = tree.Group(X, y, [1] * 4, [2, 2]), recipe_for(X, y)
    found = [
        tree.try_every_split(
            0, [1, 2, 3, 4], group, recipe._replace(min_rows_in_leaf=least), math.inf
        )[1]
        for least in (0, 2, 3)
    ]
    assert [split and split.threshold for split in found] == [1.5, 2.5, None]


def test_one_row_makes_a_leaf():
    assert grown([[1]], [0]) == [tree.Node([1])]
