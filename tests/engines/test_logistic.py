"""The laws of `engines/logistic.py`."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import finite_differences, scaled, training_sets
from support import blobs, close, labelled_rows, slopes, vectors

from pyclf.chapters import logistic as chapter
from pyclf.chapters import newton as newton_chapter
from pyclf.chapters.perceptron import with_ones
from pyclf.engines import logistic, perceptron
from pyclf.engines.logistic import LogLoss
from pyclf.engines.sparse import as_sparse
from pyclf.maths.functions import softmax
from pyclf.maths.matrix import add, chunks, transpose


def change_of_units(column, alpha, centred):
    return logistic.solver_units([as_sparse(column)], len(column), alpha, centred, None)[0]


def loss_of(X, y, alpha):
    """J for rows that have their 1."""
    return LogLoss(list(map(as_sparse, transpose(X))), y, [alpha] * (len(X[0]) - 1) + [0.0])


@given(training_sets(classes=2), vectors(3, scaled))
def test_for_two_classes_the_loss_the_gradient_and_the_hessian_are_the_chapters(rows, w):
    X, y = with_ones(rows[0]), rows[1]
    J = loss_of(X, y, 0.7)
    assert close(J.at(w).value, chapter.loss(X, y, 0.7, w))
    assert close(J.at(w).gradient, chapter.gradient(X, y, 0.7, w))
    assert close(J.hessian(w), newton_chapter.hessian(X, 0.7, w))


@given(training_sets(classes=4).filter(lambda rows: max(rows[1]) > 1), vectors(12, scaled))
def test_for_more_classes_the_gradient_is_the_chapters(rows, weights):
    X, y = with_ones(rows[0]), rows[1]
    w = weights[: 3 * (max(y) + 1)]
    assert close(
        chunks(loss_of(X, y, 0.7).at(w).gradient, 3),
        chapter.softmax_gradient(X, y, 0.7, chunks(w, 3)),
    )


@settings(max_examples=settings().max_examples // 4)
@given(training_sets(scaled, most=6))
def test_the_engine_finds_what_the_chapters_descent_finds(rows):
    slow, quick = chapter.learn(*rows, rate=0.7, steps=500), logistic.learn(*rows)
    for x in rows[0]:
        assert close(softmax(chapter.scores(slow, x)), softmax(perceptron.scores(quick, x)), 1e-4)


def test_the_solver_sees_centred_columns_of_like_size():
    assert change_of_units([1.0, 5.0], 0, True) == (3, pytest.approx(2))
    shift, unit = change_of_units([1.0, 5.0], 0.2, True)
    assert shift == 3 and unit > 2  # a penalty adds curvature
    assert change_of_units([0.0] * 8 + [6.0], 0, True) == pytest.approx((6 / 9, 2))
    assert change_of_units([4.0, 4.0], 0, True) == (4, 1)


@given(labelled_rows(classes=2) | labelled_rows(), st.data())
def test_an_offset_is_as_good_as_a_shift_of_the_column(rows, data):
    X, y = with_ones(rows[0]), rows[1]
    offsets = [*data.draw(vectors(len(X[0]) - 1, scaled)), 0.0]
    shifted = loss_of([add(x, offsets, -1) for x in X], y, 0.7)
    alphas = shifted.alphas[: len(offsets)]
    J = LogLoss(list(map(as_sparse, transpose(X))), y, alphas, offsets=offsets)
    w = data.draw(vectors(len(J.alphas), scaled))
    assert close(list(J.at(w)), list(shifted.at(w))) and close(J.hessian(w), shifted.hessian(w))


def test_a_centred_column_of_flags_still_leaves_out_its_zeros():
    flags, y = [0.0] * 8 + [1.0] * 2, [0, 1] * 5
    columns = [as_sparse(flags), as_sparse([2.5 * flag - 0.5 for flag in flags])]
    units = logistic.solver_units(columns, 10, 1.0, True, None)
    J = logistic.loss_in_units(columns, y, 1.0, units, 2.0, None)
    assert [list(column.indices) for column in J.X.columns[:2]] == [[8, 9], [8, 9]]
    assert close(sum(J.scores([1, 3, 0])), 0)


def test_the_unit_of_a_column_grows_with_its_spread():
    assert change_of_units([0.0, 14.0], 0, True) == (7, pytest.approx(7))


@given(labelled_rows(classes=2) | labelled_rows(), st.data())
def test_the_gradient_is_the_slope_of_the_loss_and_the_hessian_that_of_the_gradient(rows, data):
    J = loss_of(with_ones(rows[0]), rows[1], 0.7)
    w = data.draw(vectors(len(J.alphas), scaled))
    assert close(J.at(w).gradient, finite_differences(lambda v: J.at(v).value, w), 1e-6)
    assert close(J.hessian(w), list(slopes(lambda v: J.at(v).gradient, w)), 1e-6)


def test_one_row_is_enough():
    assert close(loss_of([[1, 1]], [2], 0).at([0] * 6).value, math.log(3))
    assert close(loss_of([[3, 0]], [2], 0).at([0] * 6).gradient, [1, 0, 1, 0, -2, 0])


def test_it_centres_its_columns_and_so_can_take_timestamps():
    X, y = blobs(20, 1)
    late = [[x + 1.76e9] for [x] in X]
    assert close(logistic.learn(late, y).weights, logistic.learn(X, y).weights, 1e-5)
