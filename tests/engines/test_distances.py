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


def test_they_are_used_if_most_of_many_columns_are_rare():
    def rows(common, rare, filled=3):
        return [[1.0] * common + [float(i < filled)] * rare for i in range(50)]

    assert [
        distances.has_many_rare_columns(rows(*shape))
        for shape in [(8, 9), (9, 9), (1, 15), (8, 9, 4)]
    ] == [1, 0, 0, 0]
    assert distances.has_many_rare_columns([[0.0] * 17]) and distances.rare_columns(
        [[0.0], [1.0]]
    ) == [False]
