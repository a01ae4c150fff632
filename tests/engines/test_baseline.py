"""The laws of `engines/baseline.py`."""

from hypothesis import given
from strategies import training_sets
from support import labelled_rows, vectors

from pyclf.chapters import baseline as chapter
from pyclf.engines import baseline


@given(training_sets(), vectors(2))
def test_the_engine_is_the_chapter(rows, x):
    assert baseline.scores(baseline.learn(*rows), x) == chapter.scores(chapter.learn(*rows), x)


@given(labelled_rows())
def test_the_scores_are_the_shares_even_if_a_class_has_no_rows(rows):
    X, y = rows
    shares = [y.count(c) / len(y) for c in range(max(y) + 1)]
    assert baseline.scores(baseline.learn(X, y), X[0]) == shares
