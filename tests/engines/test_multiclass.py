"""The laws of `engines/multiclass.py`."""

import math

from hypothesis import given
from strategies import training_sets
from support import close, vectors

from pyclf.chapters import multiclass as chapter
from pyclf.chapters.multiclass import pairs
from pyclf.engines import multiclass
from pyclf.engines.multiclass import scores_from_votes


@given(training_sets(classes=4), vectors(6))
def test_but_for_breaking_ties_the_engine_is_the_chapter(rows, z):
    X, y = rows
    problems = multiclass.one_vs_one(y, max(y) + 1)
    assert [
        ([X[i] for i in places], answers) for places, answers in problems
    ] == chapter.one_vs_one(X, y)
    assert list(map(round, scores_from_votes(4, z))) == chapter.votes(4, z)


@given(vectors(6))
def test_margins_break_ties_and_never_overturn_a_vote(margins):
    for c, score in enumerate(scores_from_votes(4, margins)):
        won = [pair[z > 0] for pair, z in zip(pairs(4), margins)].count(c)
        t = sum(z if c == pair[1] else -z for pair, z in zip(pairs(4), margins) if c in pair)
        assert abs(score - won) < 1 / 3
        assert close(score - won, math.copysign(1 / 3 - 1 / (3 + 3 * abs(t)), t))


def test_the_rows_of_a_pair_keep_their_order():
    assert next(multiclass.one_vs_one([1, 2, 0, 1], 3)) == ([0, 2, 3], [1, 0, 1])
