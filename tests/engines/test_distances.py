"""The laws of `engines/distances.py`."""

import math

from hypothesis import given
from hypothesis import strategies as st
from support import close, small_ints, vectors

from pyclf.engines import distances


@given(vectors(20, vectors(5, st.sampled_from([0.0] * 12 + [1.0, -2.0]))), vectors(5, small_ints))
def test_sparse_distances_are_the_plain_distances(rows, u):
    rows = [[i, *row, float(i == 3)] for i, row in enumerate(rows)]
    for x in ([1, *u, 1], [1, *u, 0], rows[3]):
        assert close(distances.SparseDistances(rows)(x), [math.dist(x, row) for row in rows], 1e-12)


def test_they_are_used_for_many_one_hot_columns_and_not_for_dense_or_short_rows():
    one_hot = [[float(i == j) for j in range(100)] for i in range(100)]
    assert distances.has_many_rare_columns(one_hot)
    assert not distances.has_many_rare_columns([[1.0] * 200 + row for row in one_hot])
    assert not distances.has_many_rare_columns([row[:2] for row in one_hot])
    assert distances.rare_columns([[0.0, 0.0], [1.0, 0.0]]) == [False, True]
