"""The laws of `engines/splitting.py`."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import training_sets
from support import (
    any_rows,
    blobs,
    close,
    criteria,
    exact_gini,
    grown,
    labelled_rows,
    nested,
    recipe_for,
    small_ints,
    vectors,
)

from pyclf.chapters import splitting as chapter
from pyclf.chapters import tree as tree_chapter
from pyclf.engines import splitting, tree
from pyclf.engines.baseline import class_counts
from pyclf.models.tree import CRITERIA


def group_of(y, weights):
    return tree.Group([], y, weights, class_counts(max(y) + 1, y, weights))


def cost_of(split, cells, y, weights, recipe):
    sides = [
        [i for i, cell in enumerate(cells) if tree.goes_left(split, cell) == go]
        for go in (True, False)
    ]
    assert all(len(side) >= recipe.min_rows_in_leaf for side in sides)
    return sum(recipe.criterion([y[i] for i in side], [weights[i] for i in side]) for side in sides)


@given(training_sets(small_ints, most=20), st.sampled_from([1, 2, math.inf]))
def test_the_engine_grows_the_chapters_tree(rows, depth):
    assert nested(grown(*rows, depth, sweep=True)) == chapter.learn(*rows, depth, exact_gini)


@given(training_sets(small_ints, width=1), criteria)
def test_a_sweep_finds_the_first_of_the_chapters_lowest_costs(rows, name):
    cells, y = [x for [x] in rows[0]], rows[1]
    every = chapter.sweep(cells, y, getattr(tree_chapter, name))
    cost, split = splitting.best_split_in_column(
        CRITERIA[name][1], 0, cells, group_of(y, [1] * len(y)), recipe_for(*rows), math.inf
    )
    assert close(cost, min(every)[0] if every else math.inf)
    assert split is None or split.threshold == min(t for item, t in every if close(item, cost))


@settings(max_examples=settings().max_examples * 3)
@given(any_rows, criteria, st.sampled_from([0, 2, 3]), st.data())
def test_the_sweep_finds_a_split_as_good_as_trying_every_one(rows, name, least, data):
    (X, y), (criterion, sweep, _) = rows, CRITERIA[name]
    weights = data.draw(
        vectors(len(y), st.just(1)) | vectors(len(y), st.sampled_from([0.25, 1, 3.5]))
    )
    recipe = recipe_for(X, y)._replace(criterion=criterion, min_rows_in_leaf=least)
    for j, cells in enumerate(zip(*X)):
        lowest, _ = tree.try_every_split(j, cells, group_of(y, weights), recipe, math.inf)
        cost, split = splitting.best_split_in_column(
            sweep, j, cells, group_of(y, weights), recipe, math.inf
        )
        assert close(cost, lowest, 1e-8) and (split is None) == (lowest == math.inf)
        assert split is None or close(cost_of(split, cells, y, weights, recipe), cost, 1e-8)


@given(labelled_rows(st.none() | small_ints, width=3, most=20), st.sampled_from([2, math.inf]))
def test_on_numbers_the_two_grow_the_very_same_tree(rows, depth):
    assert grown(*rows, depth, sweep=True) == grown(*rows, depth)


def test_a_side_too_light_to_tell_from_rounding_is_passed_over():
    recipe = recipe_for([[0]], [1])
    _, split = splitting.best_split_in_column(
        splitting.sweep_gini, 0, [1, 2, 3], group_of([0, 1, 0], [1, 1, 1e-20]), recipe, math.inf
    )
    assert split.threshold == 1.5


@pytest.mark.parametrize("classes, least", [(2, 0), (2, 2), (3, 0)])
def test_categories_too_many_to_try_every_split_are_still_split_well(classes, least):
    cells, y = [f"v{i}" for i in range(60)], [i % classes for i in range(60)]
    recipe = recipe_for([cells[:1]], y)._replace(min_rows_in_leaf=least)
    _, split = splitting.best_split_in_column(
        splitting.sweep_gini, 0, cells, group_of(y, [1] * 60), recipe, math.inf
    )
    assert len({(c, split.sides[cell]) for cell, c in zip(cells, y)}) == classes
    assert set(split.sides.values()) == {True, False}


def test_a_few_categories_get_the_best_split_even_where_no_order_by_share_has_it():
    counts = {"a": [1, 1, 2, 0], "b": [2, 3, 1, 2], "c": [2, 0, 1, 1], "d": [0, 1, 2, 2]}
    rows = [(cell, c) for cell in counts for c, n in enumerate(counts[cell]) for _ in range(n)]
    cells, y = map(list, zip(*rows))
    problem = 0, cells, group_of(y, [1] * len(y)), recipe_for([cells[:1]], y), math.inf
    cost, _ = splitting.best_split_in_column(splitting.sweep_gini, *problem)
    assert close(cost, tree.try_every_split(*problem)[0])


@pytest.mark.parametrize("sweep", [splitting.sweep_gini, splitting.sweep_entropy])
def test_of_equal_cuts_the_first_is_taken(sweep):
    group = tree.Group([], [0, 1, 0], [1, 1, 1], [2, 1])
    assert sweep([1, 2, 3], [0, 1, 2], group, (0, 3), math.inf)[1:] == (1, 2)
    assert sweep([1], [0], tree.Group([], [0], [1], [1]), (0, 1), math.inf) is None


def test_the_bounds_are_open_with_no_least_size_and_empty_if_it_cannot_be_met():
    group, recipe = (tree.Group([], [0, 1], [0.25, 0.25], [0.25, 0.25]), recipe_for([[0]], [0]))
    assert close(splitting.left_weight_bounds([0, 1], group, recipe), [0, 0.5])
    assert splitting.left_weight_bounds([0, 1], group, recipe._replace(min_rows_in_leaf=2)) == (
        math.inf,
        0,
    )


def test_categories_are_sorted_by_their_share_of_each_class():
    group = tree.Group([], [16, 16, 1, 1, 8], [1] * 5, [0] * 17)
    orders = splitting.orders_by_class_share("abc", "abbcc", group)
    assert list(map("".join, orders)) == ["abc", "abc", "cba"]


def test_merging_the_repeats_of_a_long_column_changes_no_tree():
    X, y = blobs(260, classes=3)
    X = [[round(a), None if b > 2 else round(b)] for a, b in X]
    assert grown(X, y, depth=2, sweep=True) == grown(X, y, depth=2)
