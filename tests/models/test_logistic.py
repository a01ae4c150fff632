"""The laws of logistic regression, through its estimators."""

import math
import warnings
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import training_sets
from support import blobs, close, labelled_rows

from pyclf import LogisticRegression, PyclfError, PyclfWarning, StandardScaler
from pyclf.chapters import logistic as chapter
from pyclf.maths.matrix import dot, transpose


def written_out(model, X, y):
    """J / n, straight from its definition."""
    columns = list(map(model.classes_.index, y))
    loss = -sum(math.log(p[c]) for p, c in zip(model.predict_proba(X), columns))
    return (loss + model.alpha / 2 * sum(dot(w, w) for w in model.coef_)) / len(y)


def weights_of(model):
    return [[*w, b] for w, b in zip(model.coef_, model.intercept_)]


@given(training_sets())
def test_the_estimator_descends_as_the_chapter_does(rows):
    model = LogisticRegression(2, "gd", 0.05, max_iter=7, tol=0).fit(*rows)
    plain = chapter.learn(*rows, alpha=2, rate=0.05, steps=7)
    assert close(weights_of(model), plain.weights)
    assert model.predict(rows[0]) == [chapter.predict(plain, x) for x in rows[0]]


def test_by_default_the_chapter_is_the_estimator_by_descent():
    X, y = blobs(6, 1)
    model = LogisticRegression(solver="gd", tol=0).fit(X, y)
    assert close(chapter.learn(X, y).weights, weights_of(model), 1e-12)
    slow = LogisticRegression(solver="gd", tol=0, learning_rate=0.001).fit(X, y)
    assert close(chapter.learn(X, y, rate=0.001).weights, weights_of(slow), 1e-12)


@pytest.mark.parametrize("solver", ["gd", "newton", "lbfgs"])
@given(labelled_rows())
def test_the_history_holds_the_mean_loss_before_each_step(solver, rows):
    two, three = (
        LogisticRegression(alpha=2, solver=solver, max_iter=n, tol=0).fit(*rows) for n in (2, 3)
    )
    assert len(three.loss_history_) == 3
    assert close(three.loss_history_[0], math.log(len(three.classes_)))
    assert close(three.loss_history_[2], written_out(two, *rows))


@given(labelled_rows(), st.sampled_from([1e-3, 1, 1e6]), st.sampled_from([0.01, 1, 30]))
def test_at_the_optimum_the_errors_balance_the_penalty_in_the_users_units(rows, unit, alpha):
    X, y = [[unit * row[0], *row[1:]] for row in rows[0]], rows[1]
    model = LogisticRegression(alpha=alpha).fit(X, y)
    c = model.classes_[-1]
    errors = [p[-1] - (label == c) for p, label in zip(model.predict_proba(X), y)]
    assert close(sum(errors), 0, 1e-4)
    for column, w in zip(transpose(X), model.coef_[-1]):
        assert close(dot(errors, column), -alpha * w, 1e-4 * max(1, *map(abs, column)))


@given(labelled_rows(classes=2))
def test_the_decision_is_the_log_of_the_odds(rows):
    model = LogisticRegression().fit(*rows)
    odds = [math.log(yes / no) for no, yes in model.predict_proba(rows[0])]
    assert close(model.decision_function(rows[0]), odds)


def test_a_fit_that_cannot_be_trusted_says_so_and_a_sound_one_is_silent():
    X, y = blobs(30)
    with pytest.warns(PyclfWarning, match="did not converge in 1 steps"):
        LogisticRegression(max_iter=1).fit(X, y)
    with pytest.warns(PyclfWarning, match="separable"):
        LogisticRegression(alpha=0).fit([[0], [1]], [0, 1])
    with pytest.raises(PyclfError, match="learning_rate"):
        LogisticRegression(solver="gd", learning_rate=1e6).fit(X, y)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        LogisticRegression(alpha=0).fit(X, y)
        LogisticRegression().fit([[0], [1]], [0, 1])
        LogisticRegression(alpha=0).fit([[0], [1]], [1, 1])
        LogisticRegression(max_iter=1, tol=0).fit(X, y)


def test_the_standard_errors_of_a_table_of_counts_are_the_textbook_ones():
    counts = {(0, "a"): 8, (0, "b"): 4, (0, "c"): 5, (3, "a"): 2, (3, "b"): 6, (3, "c"): 10}
    X, y = zip(*[([x], c) for (x, c), n in counts.items() for _ in range(n)])
    rows = LogisticRegression(alpha=0).fit(X, y).summary().rows
    assert [row[0] for row in rows] == ["b: intercept", "b: column1", "c: intercept", "c: column1"]
    error = math.sqrt(1 / 8 + 1 / 4 + 1 / 2 + 1 / 6) / 3
    z = math.log(6) / 3 / error
    assert close(
        rows[1][1:], [math.log(6) / 3, 6 ** (1 / 3), error, z, 2 * NormalDist().cdf(-z)], 1e-5
    )
    assert close(rows[2][3], math.sqrt(1 / 8 + 1 / 5), 1e-5)


def test_there_are_no_standard_errors_with_a_penalty_or_with_a_column_twice():
    X, y = blobs(30)
    for model, rows, reason in [
        (LogisticRegression(), X, "no regularisation"),
        (LogisticRegression(0), [[a, a] for a, _ in X], "follows from"),
    ]:
        summary = model.fit(rows, y).summary()
        assert len(summary.rows[0]) == 3 and reason in summary.footer


@given(labelled_rows(st.integers(-10, 10).map(lambda n: n / 10), most=8), st.booleans())
def test_the_three_solvers_meet_at_one_optimum(rows, intercept):
    settings = {"learning_rate": 0.7, "max_iter": 5000, "fit_intercept": intercept}
    gd, by_hessian, by_memory = (
        LogisticRegression(solver=solver, **settings).fit(*rows)
        for solver in ("gd", "newton", "lbfgs")
    )
    for model in (gd, by_memory):
        assert close(model.coef_, by_hessian.coef_, 1e-4)
        assert close(model.intercept_, by_hessian.intercept_, 1e-3)
    assert intercept or not any(by_hessian.intercept_)


@pytest.mark.parametrize("solver", ["newton", "lbfgs"])
def test_a_timestamp_costs_neither_accuracy_nor_steps(solver):
    X, y = blobs(60, classes=3)
    late = [[a + 1.76e9, b] for a, b in X]
    near, far = (LogisticRegression(solver=solver).fit(rows, y) for rows in (X, late))
    assert close(far.predict_proba(late), near.predict_proba(X), 1e-4)
    assert len(far.loss_history_) <= len(near.loss_history_) + 2


@pytest.mark.parametrize(
    "width, alpha, solver", [(3, 0, "newton"), (3, 1, "lbfgs"), (90, 0, "lbfgs")]
)
def test_auto_is_newton_only_for_few_weights_with_no_penalty(width, alpha, solver):
    X, y = blobs(40, width)
    auto, named = (LogisticRegression(alpha, item).fit(X, y) for item in ("auto", solver))
    assert auto.coef_ == named.coef_


def test_newton_needs_fewer_steps_than_lbfgs():
    X, y = blobs(60, 5, classes=3)
    by_hessian, by_memory = (LogisticRegression(solver=s).fit(X, y) for s in ("newton", "lbfgs"))
    assert len(by_hessian.loss_history_) < min(10, len(by_memory.loss_history_))


def test_scaled_flags_are_left_out_like_zeros_and_give_the_same_model(monkeypatch):
    X = [[float((i * (j + 2)) % 11 == j) for j in range(6)] + [i % 5] for i in range(66)]
    y = [(i % 11 + i % 2) % 3 for i in range(66)]
    scaled = StandardScaler().fit_transform(X)
    quick = LogisticRegression(tol=1e-10).fit(scaled, y)
    monkeypatch.setattr("pyclf.engines.logistic.usual_value", lambda values: None)
    plain = LogisticRegression(tol=1e-10).fit(scaled, y)
    assert close([quick.coef_, quick.intercept_], [plain.coef_, plain.intercept_], 1e-6)
