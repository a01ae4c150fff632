"""The laws of `engines/discriminant.py`."""

import math
from random import Random
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import seeds
from support import blobs, close, vectors

from pyclf.chapters import discriminant as chapter
from pyclf.engines import discriminant


@given(seeds, st.integers(1, 3), st.integers(2, 3), st.booleans(), vectors(3))
def test_where_no_covariance_is_singular_the_engine_is_the_chapter(seed, d, m, quadratic, x):
    X, y = blobs(25, d, m, seed)
    expected = chapter.scores(chapter.learn(X, y, quadratic, ridge=0), x[:d])
    assert discriminant.scores(discriminant.learn(X, y, quadratic), x[:d]) == pytest.approx(
        expected, 1e-8, 1e-8
    )


@pytest.mark.parametrize("quadratic", [False, True])
def test_in_one_column_the_scores_are_the_logs_of_bell_curves(quadratic):
    model = discriminant.learn([[0], [2], [5], [11], [8]], [0, 0, 1, 1, 1], quadratic)
    variances = [1, 6] if quadratic else [4, 4]
    heights = [p * NormalDist(mu, v**0.5).pdf(3) for p, mu, v in zip([0.4, 0.6], [1, 8], variances)]
    assert close(
        discriminant.scores(model, [3]), [math.log(h * math.sqrt(2 * math.pi)) for h in heights]
    )


def test_a_flat_class_gets_the_spread_of_all_the_rows_over_its_count():
    model = discriminant.learn([[0], [0], [2], [6]], [0, 0, 1, 1], quadratic=True)
    assert close(model.factors, [[[math.sqrt(6 / 2)]], [[2]]])


def test_the_covariances_are_triangles_and_those_within_and_between_add_up():
    X, y = blobs(12, 3)
    groups = [X[0::2], X[1::2]]
    means = list(map(chapter.mean_row, groups))
    pooled = discriminant.sum_of_matrices(
        list(map(discriminant.covariances, groups, means)), [0.5, 0.5]
    )
    whole = discriminant.covariances(X, chapter.mean_row(X))
    assert list(map(len, whole)) == [1, 2, 3]
    assert close(discriminant.total_covariances(pooled, means, [0.5, 0.5]), whole)
    assert discriminant.covariances_among([0, 2], whole) == [whole[0], whole[2][::2]]


@pytest.mark.parametrize("quadratic", [False, True])
def test_there_is_a_spread_for_each_class_and_by_default_they_share_it(quadratic):
    X, y = blobs(12, classes=3)
    assert len(discriminant.log_determinants(discriminant.learn(X, y, quadratic))) == 3
    assert len(discriminant.learn(X, y).factors) == 1


def test_a_column_is_left_out_if_only_rounding_moves_it_however_small_the_others_are():
    X, y = blobs(12, 1)
    rows = [[1 + 1e-9 * x, 0.1 + 0.2 if i % 3 else 0.3, 1e-20 * i] for i, [x] in enumerate(X)]
    assert discriminant.learn(rows, y).columns == [0, 2]
    assert discriminant.learn(rows, [0] * 12).columns == [0, 2]


@given(seeds, st.sampled_from([0, 1e9]))
def test_sparse_columns_have_the_chapters_covariances(seed, offset):
    """Even beside a column whose mean is so large that it is rounded."""
    random = Random(seed)
    X = [[offset + random.random(), 0.0, 0.0, random.random()] for _ in range(50)]
    for j in (1, 2):
        for i in random.sample(range(6), 3):
            X[i][j] = random.uniform(-5, 5)
    mu = chapter.mean_row(X)
    expected = chapter.covariance([[a - b for a, b in zip(x, mu)] for x in X], ridge=0)
    for row, whole_row in zip(discriminant.covariances(X, mu), expected):
        assert row == pytest.approx(whole_row[: len(row)], abs=1e-12)
