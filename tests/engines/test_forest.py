"""The laws of `engines/forest.py`."""

import math
import random
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st
from strategies import seeds, training_sets
from support import close, exact_gini, nested, recipe_for, small_ints, vectors

from pyclf.chapters import forest as chapter
from pyclf.engines import forest, tree


def learn(X, y, count, offered, seed=0):
    """The trees, and their bags."""
    draws = random.Random(seed)
    recipe = forest.with_random_features(recipe_for(X, y, sweep=True), offered, draws)
    bags = [forest.bootstrap_counts([1] * len(y), draws) for _ in range(count)]
    return [forest.grow_on_sample(X, y, counts, recipe) for counts in bags], bags


@given(training_sets(small_ints, width=1), vectors(1), st.integers(1, 5), seeds)
def test_where_every_feature_is_offered_the_engine_is_the_chapter(rows, x, count, seed):
    (trees, bags), plain = learn(*rows, count, 1, seed), chapter.learn(*rows, count, seed)
    assert bags == [[bag.count(i) for i in range(len(bag))] for bag in plain.bags]
    assert close(forest.scores(trees, x), chapter.scores(plain, x))
    assert forest.predict(trees, x) == chapter.predict(plain, x)
    if not all(map(all, bags)):
        assert forest.out_of_bag(trees, bags, *rows) == chapter.out_of_bag(plain, *rows)


@given(training_sets(small_ints, most=16, width=5), seeds)
def test_with_the_same_random_features_a_tree_of_the_engine_is_the_chapters(rows, seed):
    """The two visit the nodes in different orders, so here a node's rows seed its draws."""
    (X, y), draws = rows, random.Random()
    bag = chapter.bootstrap(len(y), random.Random(seed))

    def seeded_by(X):
        draws.seed(str(sorted({*map(tuple, X)})))
        return draws

    recipe = forest.with_random_features(recipe_for(X, y, sweep=True), math.isqrt(5), draws)
    reseeding = recipe._replace(search=lambda g, r: seeded_by(g.X) and recipe.search(g, r))
    nodes = forest.grow_on_sample(X, y, [bag.count(i) for i in range(len(y))], reseeding)
    with patch.object(chapter, "gini", exact_gini):
        plain = chapter.grow(
            [X[i] for i in bag],
            [y[i] for i in bag],
            max(y) + 1,
            math.inf,
            lambda X, y: chapter.random_split(X, y, seeded_by(X)),
        )
    assert nested(nodes) == plain


def test_a_bootstrap_draws_n_rows_and_misses_one_in_e():
    counts = forest.bootstrap_counts([1] * 5000, random.Random(0))
    assert sum(counts) == 5000 and close(counts.count(0) / 5000, 1 / math.e, 0.015)
    assert [sum(forest.bootstrap_counts([w] * 5, random.Random(0))) for w in (0.01, 2, 1e6)] == [
        5,
        5,
        5,
    ]


def test_a_row_is_put_only_to_the_trees_that_never_saw_it():
    says_0, says_1 = [tree.Node([1, 0])], [tree.Node([0, 1])]
    assert (
        forest.out_of_bag([says_0, says_1], [[1, 0, 0, 1], [0, 1, 1, 1]], [[0]] * 4, [1, 0, 1, 0])
        == 2 / 3
    )


def test_with_no_row_out_of_the_bag_the_score_is_0():
    assert forest.out_of_bag([[tree.Node([1])]], [[1]], [[1]], [0]) == 0


def test_a_split_gets_every_feature_if_its_few_cannot_part_the_rows():
    y = [0, 1] * 20
    trees, _ = learn([[0] * 8 + [c] for c in y], y, count=10, offered=3)
    assert all(len(nodes) == 3 for nodes in trees)
