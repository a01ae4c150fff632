"""The laws of `engines/evaluation.py`."""

import math
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from strategies import training_sets
from support import close, small_ints, vectors

from pyclf.chapters import decisions
from pyclf.chapters import evaluation as chapter
from pyclf.engines import evaluation
from pyclf.engines.evaluation import as_folds, stratified_tests
from pyclf.maths.shuffle import generator

labels = st.lists(st.sampled_from("aaabbc"), min_size=8, max_size=40)
seeds = st.integers(0, 2**32 - 1)


@given(
    vectors(9, st.integers(0, 2)), vectors(9, st.integers(0, 2)), vectors(4, st.floats(1e-15, 1))
)
def test_the_counts_and_the_log_loss_are_the_chapters(truth, predictions, p):
    expected = [chapter.tally(truth, predictions, c) for c in range(3)]
    assert evaluation.class_tallies(truth, predictions, range(3)) == expected
    assert close(evaluation.log_loss(p), chapter.log_loss(p))


@given(st.lists(small_ints, min_size=1), st.lists(small_ints, min_size=1))
def test_the_roc_curve_and_its_area_are_the_chapters(positives, negatives):
    y, scores = [True] * len(positives) + [False] * len(negatives), positives + negatives
    across, up, thresholds = evaluation.roc_points(y, scores)
    assert list(zip(across, up)) == [chapter.roc_point(positives, negatives, t) for t in thresholds]
    assert close(evaluation.roc_area(y, scores), chapter.auc(positives, negatives))


@given(training_sets(most=30), st.integers(2, 4), seeds)
def test_but_for_the_shuffle_the_folds_are_the_chapters(rows, count, seed):
    y = rows[1]
    ours = stratified_tests(y, count, generator(seed))
    theirs = chapter.stratified_folds(y, count, Random(seed))
    assert list(map(len, ours)) == list(map(len, theirs))
    for c in set(y):
        assert sorted([y[i] for i in fold].count(c) for fold in ours) == sorted(
            [y[i] for i in fold].count(c) for fold in theirs
        )


@given(labels, st.integers(2, 5), seeds)
def test_folds_partition_the_rows_and_share_out_each_class(y, count, seed):
    folds = as_folds(stratified_tests(y, count, generator(seed)), len(y))
    assert sorted(i for _, test in folds for i in test) == list(range(len(y)))
    for train, test in folds:
        assert sorted(train + test) == list(range(len(y)))
        assert {y[i] for i in train} >= {label for label in y if y.count(label) > 1}
    for label in set(y):
        sizes = [[y[i] for i in test].count(label) for _, test in folds]
        assert max(sizes) - min(sizes) <= 1


@given(labels, st.data(), st.integers(2, 4), seeds)
def test_grouped_folds_test_each_row_once_and_never_part_a_group(y, data, count, seed):
    groups = [0, 1, 2, 3, *data.draw(vectors(len(y) - 4, st.integers(0, 9)))]
    folds = evaluation.grouped_folds(y, groups, count, generator(seed))
    assert sorted(i for _, test in folds for i in test) == list(range(len(y)))
    for train, test in folds:
        assert test and sorted(train + test) == list(range(len(y)))
        assert not {groups[i] for i in train} & {groups[i] for i in test}


@given(labels, st.integers(2, 4), seeds)
def test_groups_of_one_row_are_shared_out_like_cards(y, count, seed):
    folds = evaluation.grouped_folds(y, range(len(y)), count, generator(seed))
    for label in set(y):
        sizes = [[y[i] for i in test].count(label) for _, test in folds]
        assert max(sizes) - min(sizes) <= 1


@given(st.lists(st.integers(0, 30), min_size=1).map(sorted), st.integers(2, 5))
def test_blocks_follow_each_other_in_time(days, count):
    order = range(len(days))
    tests = [test for _, test in evaluation.block_folds([0] * len(days), order, days, count)]
    assert sum(tests, []) == list(range(len(days))) and len(tests) <= count
    assert all(days[a[-1]] < days[b[0]] for a, b in zip(tests, tests[1:]))


@given(st.lists(st.integers(0, 2), min_size=1), st.integers(2, 5))
def test_each_class_is_cut_into_even_blocks_of_its_own(y, count):
    found = evaluation.block_numbers(y, range(len(y)), [None] * len(y), count)
    for c in set(y):
        item = [block for block, label in zip(found, y) if label == c]
        sizes = list(map(item.count, range(count)))
        assert item == sorted(item) and max(sizes) - min(sizes) <= 1


@given(vectors(10, st.booleans()).filter(any), vectors(10, small_ints))
def test_one_sort_gives_the_precision_recall_curve_of_the_chapter_on_decisions(y, scores):
    FP, TP, _ = evaluation.counts_by_threshold(y, scores)
    positives, negatives = ([s for s, label in zip(scores, y) if label == c] for c in (True, False))
    curve = [(hits / sum(y), hits / (hits + false)) for hits, false in zip(TP[1:], FP[1:])]
    assert close(curve, decisions.precision_recall_curve(positives, negatives))


def test_the_metrics_by_hand():
    assert chapter.recall(chapter.Tally(0, 1, 2)) == 0
    assert evaluation.balanced_accuracy([chapter.Tally(1, 0, 1), chapter.Tally(1, 0, 0)]) == 0.75
    assert close(evaluation.log_loss([0.5, 0.25]), 1.5 * math.log(2))
    assert evaluation.as_folds([[16, 8, 1]], 17)[0][1] == [1, 8, 16]


def test_the_largest_group_is_dealt_first():
    folds = evaluation.grouped_folds([0] * 6, "abcccd", 2, generator(0))
    assert sorted(test for _, test in folds) == [[0, 1, 5], [2, 3, 4]]


def test_groups_are_dealt_so_that_each_class_is_spread_by_its_shares():
    """The last group goes where the squares of the folds' shares of the classes grow least."""
    for groups in [
        ("aaaaaab", "aaabb", "aab"),
        ("aaaaaaaab", "aabbb", "aab"),
        ("aaaaaaaaaaaab", "abbb", "aab"),
        ("aaaaaab", "abb", "ab"),
    ]:
        y, names = "".join(groups), [g for g, item in enumerate(groups) for _ in item]

        def unevenness(fold, y=y, groups=groups):
            parts = [item + groups[2] * (g == fold) for g, item in enumerate(groups[:2])]
            return sum((item.count(c) / y.count(c)) ** 2 for item in parts for c in "ab")

        folds = evaluation.grouped_folds(y, names, 2, generator(0))
        assert len(y) - 1 in folds[min([0, 1], key=unevenness)][1]
