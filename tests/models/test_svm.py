"""The laws of the SVM, through its estimators."""

import math
import warnings
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import blobs, close, labelled_rows, vectors

from pyclf import SVC, OneVsOneClassifier, PyclfError, PyclfWarning
from pyclf.chapters import smo as chapter
from pyclf.chapters.svm import decision
from pyclf.engines.multiclass import scores_from_votes
from pyclf.maths.kernels import rbf
from pyclf.maths.matrix import dot

KERNELS = {
    "linear": dot,
    "poly": lambda x, z: (0.1 * dot(x, z) + 1) ** 2,
    "rbf": lambda x, z: math.exp(-0.1 * math.dist(x, z) ** 2),
}
SETTINGS = {"gamma": 0.1, "coef0": 1, "degree": 2}
machines = st.builds(
    lambda kernel, C: SVC(C, kernel, **SETTINGS),
    st.sampled_from(list(KERNELS)),
    st.sampled_from([0.05, 1, 20]),
)


def solution(model, X, y):
    """For each row its multiplier |a_i|, and y_i f(x_i)."""
    a = dict(zip(model.support_, model.dual_coef_[0]))
    signs = [1 if c else -1 for c in y]
    margins = [sign * f for sign, f in zip(signs, model.decision_function(X))]
    return [sign * a.get(i, 0) for i, sign in enumerate(signs)], margins


def test_the_estimator_is_the_chapter():
    X, y = blobs(30, classes=3)
    model, plain = SVC(2, gamma=0.4).fit(X, y), chapter.learn(X, y, partial(rbf, gamma=0.4), 2)
    expected = [
        scores_from_votes(3, [decision(machine, x) for machine in plain.machines]) for x in X
    ]
    assert close(model.decision_function(X), expected, 1e-2)
    assert model.predict(X) == [chapter.predict(plain, x) for x in X]


def test_by_default_the_chapter_is_the_linear_estimator():
    X, y = blobs(16)
    plain = chapter.learn(X, y)
    assert close(
        [chapter.scores(plain, x)[1] for x in X],
        SVC(kernel="linear").fit(X, y).decision_function(X),
        1e-2,
    )


@given(labelled_rows(classes=2), machines)
def test_the_solution_meets_the_kkt_conditions(rows, model):
    model.fit(*rows)
    assert close(sum(model.dual_coef_[0]), 0) and all(model.dual_coef_[0])
    for multiplier, margin in zip(*solution(model, *rows)):
        assert 0 <= multiplier <= model.C
        assert multiplier == model.C or margin >= 1 - model.tol
        assert multiplier == 0 or margin <= 1 + model.tol


@given(labelled_rows(classes=2), machines)
def test_there_is_no_duality_gap_beyond_the_tolerance(rows, model):
    multipliers, margins = solution(model.fit(*rows), *rows)
    terms = list(zip(model.dual_coef_[0], model.support_vectors_))
    w_squared = sum(a * b * KERNELS[model.kernel](x, z) for a, x in terms for b, z in terms)
    primal = w_squared / 2 + model.C * sum(max(0, 1 - margin) for margin in margins)
    dual = sum(multipliers) - w_squared / 2
    assert -1e-8 <= primal - dual <= model.C * model.tol * len(margins)


@given(labelled_rows(classes=2, width=2), machines, vectors(2))
def test_the_decision_is_the_kernel_sum_over_the_support_vectors(rows, model, x):
    terms = zip(model.fit(*rows).dual_coef_[0], model.support_vectors_)
    f = sum(a * KERNELS[model.kernel](z, x) for a, z in terms) + model.intercept_[0]
    assert close(model.decision_function([x]), [f], 1e-8)
    if model.kernel == "linear":
        assert close(dot(model.coef_[0], x) + model.intercept_[0], f, 1e-8)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernel_of_ones_own_works_like_the_built_in_one(kernel):
    X, y = blobs(30, classes=3)
    item, built_in = (SVC(1, k, tol=1e-9, **SETTINGS).fit(X, y) for k in (KERNELS[kernel], kernel))
    assert close(item.decision_function(X), built_in.decision_function(X), 1e-6)


@pytest.mark.parametrize("kernel", KERNELS)
def test_more_classes_are_one_vs_one(kernel):
    X, y = blobs(48, classes=4)
    model = SVC(1, kernel, tol=1e-9, **SETTINGS)
    expected = OneVsOneClassifier(model).fit(X, y).decision_function(X)
    assert close(model.fit(X, y).decision_function(X), expected, 1e-6)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_timestamp_changes_nothing(kernel):
    X, y = blobs(30, classes=3)
    late = [[a + 1.76e9, b] for a, b in X]
    near, far = (SVC(kernel=kernel).fit(rows, y).decision_function(rows) for rows in (X, late))
    assert close(near, far, 1e-2)


def test_gamma_follows_the_spread_of_the_rows():
    X, y = [[0, 10], [2, 14]], [0, 1]
    assert close(SVC().fit(X, y).gamma_, 1 / (1 + 4))
    assert close(SVC(kernel="poly").fit(X, y).gamma_, 1 / (2 * 32.75))
    assert (SVC(gamma="auto").fit(X, y).gamma_, SVC().fit([[3], [3]], y).gamma_) == (0.5, 1)


def test_the_margin_is_the_width_of_the_street():
    assert close(SVC(kernel="linear").fit([[0, 0], [3, 4]], [0, 1]).margin_, [5])
    assert SVC(kernel="linear").fit([[1], [1]], [0, 1]).margin_ == [math.inf]
    assert not hasattr(SVC().fit([[0], [1]], [0, 1]), "coef_")
    assert not hasattr(SVC(), "predict_proba")


def test_a_fit_that_hits_the_cap_recommends_scaling_and_a_sound_one_is_silent():
    X, y = blobs(12)
    with pytest.warns(PyclfWarning, match="scaling"):
        SVC(kernel="linear").fit([[1e5 * a, 1e5 * b] for a, b in X + X], y + y[::-1][1:] + [0])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        SVC(kernel="linear", C=100).fit(*blobs(60))


def test_a_kernel_that_overflows_is_a_clear_error():
    with pytest.raises(PyclfError, match="Scale"):
        SVC(kernel="poly", gamma=1, degree=9).fit([[1e90], [1]], [0, 1])
    with pytest.raises(PyclfError, match="Scale"):
        SVC(kernel="poly", gamma=1, degree=9).fit([[0], [1]], [0, 1]).predict([[1e90]])
    with pytest.raises(PyclfError, match="kernel"):
        SVC(kernel=lambda x, z: math.nan).fit([[0], [1]], [0, 1])


def test_gamma_follows_a_small_unit():
    assert close(SVC().fit([[0], [0.02]], [0, 1]).gamma_, 1e4, 1e-6)


def test_support_vectors_keep_the_order_of_their_rows_and_one_weight_makes_a_margin():
    X = [[x, 0] for x in range(64)]
    model = SVC(C=10, kernel="linear").fit(X, [int(x > 31) for x in range(64)])
    assert model.support_ == [31, 32] and close(model.margin_, [1], 1e-3)


def test_with_no_row_on_the_margin_the_boundary_takes_the_middle():
    assert close(SVC(C=0.01, kernel="linear").fit([[1], [3]], [0, 1]).decision_function([[2]]), [0])
