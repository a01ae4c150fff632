"""The laws of `engines/histograms.py`."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import training_sets
from support import close, labelled_rows, mixed_rows, recipe_for, small_ints, vectors

from pyclf.chapters import boosting as chapter
from pyclf.engines import boosting, tree
from pyclf.engines.histograms import Histograms, best_cut_between_bins, equal_weight_bins


def cost_of(split, group, recipe):
    return sum(
        boosting.squared_error(item.y, item.weights)
        for item in tree.child_groups(group, split, recipe)
    )


def for_residuals(X):
    return recipe_for(X, [0], depth=3)._replace(
        criterion=boosting.squared_error, leaf=partial(boosting.newton_leaf, 1)
    )


def grow_and_compare(X, r, weights, other_search):
    """At every node of a tree, the histograms' split must be as good as the other search's."""
    recipe = for_residuals(X)
    histograms = Histograms(X, weights, recipe.categories, len(X), [0] * len(X))

    def both(group, recipe):
        quick, plain = histograms.search(group, recipe), other_search(group, recipe)
        assert (quick is None) == (plain is None)
        assert quick is None or close(
            cost_of(quick, group, recipe), cost_of(plain, group, recipe), 1e-7
        )
        return quick

    tree.grow([(*x, i) for i, x in enumerate(X)], r, weights, recipe._replace(search=both))


def first_tree(X, y, bins, search=None):
    weights, text = [1] * len(y), recipe_for(X, y).categories
    search = search or Histograms(X, weights, text, bins, [0] * len(X)).search
    [nodes], _ = next(boosting.boosting_rounds(X, y, weights, search, text, 0.1, 3))
    return nodes


@given(training_sets(small_ints), vectors(12))
def test_with_a_bin_for_each_value_a_split_is_as_good_as_the_chapters(rows, r):
    def by_the_chapter(group, recipe):
        split = chapter.best_split([x[:-1] for x in group.X], group.y)
        return split and tree.Split(split.feature, split.threshold, {})

    X, _ = rows
    grow_and_compare(X, r[: len(X)], [1] * len(X), by_the_chapter)


@given(st.lists(st.none() | st.integers(0, 40), min_size=1, max_size=60), st.integers(1, 12))
def test_the_bins_hold_every_value_in_order(column, count):
    bins, values = equal_weight_bins(column, [1] * len(column), count), sorted({*column} - {None})
    assert sum(bins, []) == values and min(count, len(values)) >= len(bins) and all(bins)
    assert len(values) > count or len(bins) == len(values)


def test_bins_weigh_about_the_same_and_a_heavy_value_takes_only_one():
    assert list(map(len, equal_weight_bins(range(40), [1] * 40, 4))) == [10] * 4
    assert list(map(len, equal_weight_bins(range(31), [900] + [1] * 30, 4))) == [1, 10, 10, 10]


@pytest.mark.parametrize(
    "weights, expected",
    [([3, 2, 3], [[0, 1], [2]]), ([3, 2.5, 2.5], [[0], [1, 2]]), ([1, 1, 6], [[0, 1], [2]])],
)
def test_a_value_joins_a_bin_if_half_of_it_fits(weights, expected):
    assert equal_weight_bins([0, 1, 2], weights, 2) == expected


@settings(max_examples=settings().max_examples * 3)
@given(mixed_rows(), st.data())
def test_with_a_bin_for_each_value_histograms_find_what_trying_every_split_finds(rows, data):
    X, n = rows[0], len(rows[0])
    r, weights = data.draw(vectors(n)), data.draw(vectors(n, st.sampled_from([0.3, 1, 2])))
    grow_and_compare(X, r, weights, partial(tree.best_split, tree.try_every_split))


@given(
    labelled_rows(classes=2, width=2) | labelled_rows(st.none() | small_ints, classes=2, width=1)
)
def test_on_numbers_the_first_tree_is_the_very_same(rows):
    plain = first_tree(*rows, 0, partial(tree.best_split, tree.try_every_split))
    assert [node.split for node in first_tree(*rows, 99)] == [node.split for node in plain]


def test_the_best_cut_gives_the_gain_itself():
    gain, size = best_cut_between_bins([1 + 1j, 1 + 1j, -3 + 2j])
    assert size == 2 and close(gain, 4 / 2 + 9 / 2, 1e-12)


def test_categories_are_never_binned_and_the_lowest_residuals_go_left():
    nodes = first_tree([["a"], ["b"], ["c"], ["d"]], [0, 1, 0, 1], bins=2)
    assert list(nodes[0].split.sides.items()) == list(zip("abcd", [True, False, True, False]))


def test_missing_values_that_are_parted_from_all_numbers_go_right():
    X = [[None], [None], [1], [2]]
    split = Histograms(X, [1] * 4, (), 4, [0] * 4).split_at(0, [2, 0, 1], 1, for_residuals(X))
    assert split == tree.Split(0, tree.ANY_NUMBER, {None: False})
