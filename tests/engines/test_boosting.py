"""The laws of `engines/boosting.py`."""

import math
from itertools import islice

from hypothesis import assume, example, given
from hypothesis import strategies as st
from strategies import training_sets
from support import close

from pyclf.chapters import boosting as chapter
from pyclf.engines import boosting, tree
from pyclf.engines.histograms import Histograms
from pyclf.maths.functions import softmax


def learn(X, y, count, rate, depth=3, watch=lambda group, recipe: None):
    """The first rounds as a model, with a bin for each value. `watch` sees every search."""
    weights, m = [1] * len(y), max(y) + 1
    histograms = Histograms(X, weights, (), len(y), y)

    def search(group, recipe):
        watch(group, recipe)
        return histograms.search(group, recipe)

    rounds = islice(boosting.boosting_rounds(X, y, weights, search, (), rate, depth), count)
    starts = boosting.initial_scores([y.count(c) for c in range(m)])
    return boosting.Model(starts, list(zip(*[trees for trees, _ in rounds])), m)


def reject_ties(group, recipe):
    """Of two equally good ways to part the rows, the chapter takes whichever rounding favours."""
    costs = {}
    for j in recipe.columns():
        for split in list(tree.threshold_splits(j, [x[j] for x in group.X]))[:-1]:
            halves = tree.child_groups(group, split, recipe)
            parting = frozenset(tuple(item.X) for item in halves)
            costs[parting] = sum(boosting.squared_error(item.y, item.weights) for item in halves)
    assume(sum(cost < min(costs.values()) + 1e-7 for cost in costs.values()) <= 1)


@given(training_sets(classes=2), st.integers(1, 4), st.sampled_from([0.1, 0.3]), st.integers(1, 3))
def test_for_two_classes_and_with_no_ties_the_engine_is_the_chapter(rows, count, rate, depth):
    model, plain = (
        learn(*rows, count, rate, depth, reject_ties),
        chapter.learn(*rows, count, rate, depth),
    )
    assert close(
        [boosting.scores(model, x) for x in rows[0]], [chapter.scores(plain, x) for x in rows[0]]
    )


def test_huge_scores_do_not_overflow_and_a_leaf_that_is_sure_stays_put():
    assert boosting.class_probabilities([[1000], [0], [-1000]]) == [[1], [0], [0]]
    assert boosting.newton_leaf(0.1, [0, 0], [1, 1]) == [0, 0, 2]


@given(st.lists(st.sampled_from([-0.5, -0.25, 0.0, 0.25, 0.5]), min_size=1, max_size=3))
@example([0.0, -0.5])
def test_only_a_group_with_both_signs_is_parted(r):
    found = boosting.split_if_mixed(lambda *_: "asked", tree.Group([], r, [], []), None)
    assert (found == "asked") == (any(r_i < 0 for r_i in r) and any(r_i > 0 for r_i in r))


@given(training_sets(classes=4), st.integers(1, 3), st.sampled_from([0.1, 0.3]), st.integers(1, 2))
def test_among_more_classes_each_tree_is_the_chapters_on_the_softmaxs_residuals(
    rows, count, rate, depth
):
    (X, y), m = rows, max(rows[1]) + 1
    assume(m > 2)
    after = learn(X, y, count, rate, depth, reject_ties)
    before = after._replace(trees=[trees[:-1] for trees in after.trees])
    for c in range(m):
        r = [(label == c) - softmax(boosting.scores(before, x))[c] for x, label in zip(X, y)]
        plain = chapter.grow(X, r, depth)
        moves = [boosting.scores(after, x)[c] - boosting.scores(before, x)[c] for x in X]
        assert close(moves, [rate * (m - 1) / m * chapter.step_at(plain, x) for x in X])


def test_among_more_classes_a_step_is_newtons_shortened():
    model = learn([[0], [1], [2]], [0, 1, 2], count=1, rate=1)
    assert close(
        boosting.scores(model, [0]), [math.log(1 / 3) + 2 / 3 * step for step in (3, -1.5, -1.5)]
    )
