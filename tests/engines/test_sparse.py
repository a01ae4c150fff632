"""The laws of `engines/sparse.py`."""

from hypothesis import given
from hypothesis import strategies as st
from support import close, vectors

from pyclf.engines import sparse
from pyclf.maths import matrix


@given(vectors(4, vectors(9, st.sampled_from([0.0] * 9 + [1.0, -2.0]))), vectors(9), vectors(4))
def test_skipping_zeros_changes_no_product(columns, v, w):
    X = sparse.SparseMatrix(list(map(sparse.as_sparse, columns)), 9)
    assert [sparse.as_dense(own, 9) for own in X.columns] == columns
    assert close(X.dots(v), matrix.matvec(columns, v))
    assert close(X.times(w), matrix.matvec(matrix.transpose(columns), w))
    assert close(X.crossed(v), [matrix.matvec(columns, matrix.times(v, own)) for own in columns])


def test_the_cost_of_crossing_counts_the_shorter_column_of_each_pair():
    X = sparse.SparseMatrix([sparse.as_sparse([1, 0, 0, 0, 0]), sparse.as_sparse([1] * 5)], 5)
    assert X.crossing_cost() == (5 + 1 + 1) / (5 + 1)
    assert sparse.SparseMatrix([sparse.as_sparse([0])], 1).crossing_cost() == 0


def test_zeros_are_left_out_if_they_are_over_three_quarters():
    assert [len(sparse.as_sparse([0.0] * n + [1.0]).places) for n in (3, 4)] == [4, 1]


def test_full_columns_are_crossed_too():
    X = sparse.SparseMatrix([sparse.as_sparse([1, 2]), sparse.as_sparse([3, 4])], 2)
    assert X.crossed([1, 0]) == [[1, 3], [3, 9]]
