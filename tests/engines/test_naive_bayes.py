"""The laws of `engines/naive_bayes.py`."""

import math
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import consistent_sets
from support import categories, close, small_ints, vectors

from pyclf.chapters import naive_bayes as chapter
from pyclf.engines import naive_bayes
from pyclf.engines.baseline import class_counts


def learn(X, y, numbers, names, alpha):
    evidence = [partial(naive_bayes.log_gaussians, naive_bayes.fit_gaussians(X, y, numbers))]
    evidence += [
        partial(naive_bayes.log_frequencies, naive_bayes.count_categories(X, y, j, alpha))
        for j in names
    ]
    return naive_bayes.Model(naive_bayes.log_priors(class_counts(max(y) + 1, y)), evidence)


@given(
    consistent_sets(st.integers(-9, 9), width=1),
    vectors(12, categories),
    small_ints,
    categories,
    st.sampled_from([0.5, 1, 3]),
)
def test_where_every_class_varies_the_engine_is_the_chapter(rows, names, number, name, alpha):
    X, y, x = [[*row, item] for row, item in zip(rows[0], names)], rows[1], [number, name]
    expected = chapter.scores(chapter.learn(X, y, alpha), x)
    assert naive_bayes.scores(learn(X, y, [0], [1], alpha), x) == pytest.approx(
        expected, 1e-6, 1e-6
    )


def test_a_class_with_no_rows_takes_after_the_whole_column():
    absent, present = naive_bayes.fit_gaussians([[1], [3]], [1, 1], [0]).bells
    assert absent == present and naive_bayes.fit_gaussians([[1]], [1], [0]).bells == [[], []]


def test_if_every_class_is_vetoed_the_priors_decide():
    model = learn([["a", "x"], ["b", "y"], ["b", "y"]], [0, 1, 1], [], [0, 1], alpha=0)
    assert close(naive_bayes.scores(model, ["a", "y"]), [math.log(1 / 3), math.log(2 / 3)])
