"""The laws of `engines/sparse.py`."""

from hypothesis import given
from hypothesis import strategies as st
from support import close, vectors

from pyclf.engines import sparse
from pyclf.maths import matrix

mostly_zeros = vectors(9, st.sampled_from([0.0] * 9 + [1.0, -2.0]))
any_column = mostly_zeros | vectors(9) | st.just([2.0] * 9)


@given(vectors(4, any_column), vectors(9), vectors(4))
def test_skipping_zeros_changes_no_product(columns, v, w):
    X = sparse.SparseMatrix(list(map(sparse.as_sparse, columns)), 9)
    assert [sparse.as_dense(item, 9) for item in X.columns] == columns
    assert close(X.transpose_times(v), matrix.matvec(columns, v))
    assert close(X.times(w), matrix.matvec(matrix.transpose(columns), w))
    assert close(
        X.gram_matrix(v), [matrix.matvec(columns, matrix.times(v, item)) for item in columns]
    )


def test_the_cost_of_a_gram_matrix_grows_less_with_a_sparse_column_than_a_dense_one():
    def cost(*columns):
        return sparse.SparseMatrix(list(map(sparse.as_sparse, columns)), 50).gram_matrix_cost()

    dense, rare = [1] * 50, [1] + [0] * 49
    assert cost([0] * 50) < cost(dense) < cost(rare, dense) < cost(dense, dense)


def test_zeros_are_left_out_of_a_column_that_is_nearly_all_zeros():
    assert sparse.as_sparse([0.0] * 99 + [2.0]) == ([99], [2.0])


def test_full_columns_are_crossed_too():
    X = sparse.SparseMatrix([sparse.as_sparse([1, 2]), sparse.as_sparse([3, 4])], 2)
    assert X.gram_matrix([1, 0]) == [[1, 3], [3, 9]]
