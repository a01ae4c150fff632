"""The laws of scoring an estimator."""

from itertools import product
from random import Random
from statistics import fmean, harmonic_mean

from hypothesis import assume, given
from hypothesis import strategies as st
from support import blobs, close, small_ints, vectors

import pyclf
from pyclf.chapters import evaluation as chapter
from pyclf.chapters import neighbours
from pyclf.engines import evaluation


def test_on_the_same_folds_cross_validation_of_a_chapter_is_that_of_its_estimator():
    X, y = blobs(40)
    folds = [
        (sorted({*range(40)} - {*fold}), fold) for fold in chapter.stratified_folds(y, 5, Random(0))
    ]
    found = chapter.cross_validate(neighbours.learn, neighbours.predict, X, y)
    assert found == pyclf.cross_val_score(pyclf.KNeighborsClassifier(), X, y, cv=folds)


@given(vectors(10, st.booleans()), vectors(10, small_ints))
def test_the_area_under_the_roc_curve_is_the_chance_of_the_right_order(y, scores):
    assume(len(set(y)) == 2)
    sides = ([s for s, c in zip(scores, y) if c == side] for side in (True, False))
    wins = [(a > b) + (a == b) / 2 for a, b in product(*sides)]
    assert close(pyclf.roc_auc_score(y, scores), fmean(wins))


@given(vectors(9, st.integers(0, 2)), vectors(9, st.integers(0, 2)))
def test_the_tallies_count_the_rows_and_f1_is_the_harmonic_mean(truth, guesses):
    pairs = list(zip(truth, guesses))
    for c, counts in enumerate(evaluation.class_tallies(truth, guesses, range(3))):
        kinds = [(a == c, b == c) for a, b in pairs]
        assert counts == tuple(map(kinds.count, [(True, True), (False, True), (True, False)]))
        both = [chapter.precision(counts), chapter.recall(counts)]
        assert close(chapter.f1(counts), harmonic_mean(both))
