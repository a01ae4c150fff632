"""The laws of discriminant analysis, through its estimators."""

import math

from hypothesis import given
from hypothesis import strategies as st
from support import blobs, close, labelled_rows, small_ints, vectors

import pyclf
from pyclf.maths.matrix import dot

kinds = st.sampled_from([pyclf.LinearDiscriminantAnalysis, pyclf.QuadraticDiscriminantAnalysis])
mixings = vectors(2, vectors(2, small_ints)).filter(
    lambda A: A[0][0] * A[1][1] != A[0][1] * A[1][0]
)


@given(
    kinds, labelled_rows(small_ints, width=2), mixings, st.sampled_from([1e-6, 1, 1e6]), small_ints
)
def test_a_mixing_of_the_columns_that_can_be_undone_changes_no_probability(
    kind, rows, A, unit, shift
):
    X, y = rows
    mixed = [[unit * dot(A[0], x), dot(A[1], x) + shift] for x in X]
    assert close(*(kind().fit(item, y).predict_proba(item) for item in (X, mixed)), 1e-6)


@given(kinds, labelled_rows(small_ints, width=2))
def test_constant_and_collinear_columns_change_nothing(kind, rows):
    X, y = rows
    more = [[0.1, a, b, a, 0.3 * a - b] for a, b in X]
    assert close(*(kind().fit(item, y).predict_proba(item) for item in (X, more)), 1e-6)


@given(kinds)
def test_a_category_that_tells_the_class_is_used(kind):
    X, y = [[x, "ab"[c]] for [x, _], c in zip(blobs(40)[0], [0, 0, 1, 1] * 10)], [0, 0, 1, 1] * 10
    assert pyclf.make_pipeline(pyclf.OneHotEncoder(), kind()).fit(X, y).predict(X) == y


@given(kinds, labelled_rows(width=2), vectors(2))
def test_its_explanation_adds_up(kind, rows, x):
    model = kind().fit(*rows)
    means, bells, last = model.explain(x).sections
    assert means.column("value") == [x[j] for j in model.columns_]
    redone = [math.log(p) - distance**2 / 2 - spread for _, p, distance, spread, _ in bells.rows]
    assert close(redone, bells.column("score")) and [
        last.column("probability")
    ] == model.predict_proba([x])


def test_two_rows_with_gaps_do_not_tip_the_default_qda_towards_the_class_without():
    X, y = pyclf.load_dataset("penguins").split_target()
    X = X.select(["bill_length_mm", "bill_depth_mm"])
    whole = [i for i, row in enumerate(X) if None not in row]
    models = [pyclf.default_pipeline("qda") for _ in range(2)]
    models[0].fit(X, y)
    models[1].fit(X.take(whole), [y[i] for i in whole])
    assert close(*(model.predict_proba([[45, 17]]) for model in models), 0.1)
