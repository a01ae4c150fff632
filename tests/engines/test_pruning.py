"""The laws of `engines/pruning.py`."""

from hypothesis import given
from strategies import training_sets
from support import close, grown, nested, pruning_alphas, small_ints

from pyclf.chapters import pruning as chapter
from pyclf.chapters.baseline import shares
from pyclf.engines import pruning


@given(training_sets(small_ints, most=20), pruning_alphas)
def test_the_engine_prunes_as_the_chapter_does(rows, alpha):
    nodes = grown(*rows)
    found = pruning.prune(nodes, pruning.node_impurities(nodes), alpha)
    assert nested(found) == chapter.prune(nested(nodes), len(rows[1]), alpha)


@given(training_sets(small_ints, most=20))
def test_the_path_holds_the_chapters_trees(rows):
    nodes, n = grown(*rows), len(rows[1])
    alphas, impurities = pruning.pruning_path(nodes, pruning.node_impurities(nodes))
    for low, high, impurity in zip(alphas, [*alphas[1:], 1], impurities):
        for alpha in (low + 1e-7, high - 1e-7) if high > 1e-6 else ():
            assert close(
                chapter.cost_complexity(chapter.prune(nested(nodes), n, alpha), n, 0), impurity
            )


@given(training_sets(small_ints, most=20))
def test_the_importances_are_the_shares_of_the_chapters_gains(rows):
    nodes = grown(*rows)
    gains = chapter.gains(nested(nodes), len(rows[1]), 2)
    expected = shares(gains) if sum(gains) > 1e-9 else [0, 0]
    assert close(pruning.feature_importances(nodes, pruning.node_impurities(nodes), 2), expected)
