"""The laws of one-vs-rest and one-vs-one, through its estimators."""

from itertools import combinations

import pytest
from hypothesis import given
from support import blobs, close, labelled_rows

from pyclf import (
    SVC,
    DecisionTreeClassifier,
    GaussianNB,
    LogisticRegression,
    MultinomialNB,
    OneVsOneClassifier,
    OneVsRestClassifier,
    Table,
    clone,
    default_pipeline,
)
from pyclf.chapters import multiclass as chapter
from pyclf.chapters import newton

INNER = [
    LogisticRegression(),
    GaussianNB(),
    DecisionTreeClassifier(max_depth=2),
    default_pipeline("knn"),
]


def test_the_wrapper_casts_the_chapters_votes():
    X, y = blobs(40, classes=4)
    plain, model = (
        chapter.learn(X, y, newton.learn, newton.scores),
        OneVsOneClassifier(LogisticRegression()).fit(X, y),
    )
    for x, scores, label in zip(X, model.decision_function(X), model.predict(X)):
        votes = chapter.scores(plain, x)
        assert list(map(round, scores)) == votes and votes[label] == max(votes)


@pytest.mark.parametrize("inner", INNER, ids=repr)
def test_one_against_the_rest_divides_each_yes_by_the_sum_of_them(inner):
    X, y = blobs(45, classes=3)
    yes = [clone(inner).fit(X, [label == c for label in y]).predict_proba(X) for c in range(3)]
    expected = [[p[1] / sum(q[1] for q in row) for p in row] for row in zip(*yes)]
    assert close(OneVsRestClassifier(inner).fit(X, y).predict_proba(X), expected)


@given(labelled_rows(classes=2))
def test_with_two_classes_a_wrapper_is_its_model(rows):
    X, model = rows[0], LogisticRegression().fit(*rows)
    rest, one = (kind(model).fit(*rows) for kind in (OneVsRestClassifier, OneVsOneClassifier))
    assert len(rest.estimators_) == len(one.estimators_) == 1
    assert close(rest.predict_proba(X), model.predict_proba(X))
    assert close(rest.decision_function(X), model.decision_function(X))
    assert one.predict(X) == model.predict(X)


@pytest.mark.parametrize("inner", INNER[:2], ids=repr)
def test_each_pair_is_fitted_on_its_own_rows_and_votes_for_its_winner(inner):
    X, y = blobs(48, classes=4)
    votes = [[0] * 4 for _ in X]
    for pair in combinations(range(4), 2):
        item = [(row, c) for row, c in zip(X, y) if c in pair]
        for row, c in zip(votes, clone(inner).fit(*zip(*item)).predict(X)):
            row[c] += 1
    scores = OneVsOneClassifier(inner).fit(X, y).decision_function(X)
    assert [list(map(round, row)) for row in scores] == votes


def test_a_model_without_probabilities_gives_a_wrapper_without_them():
    model = OneVsRestClassifier(SVC()).fit(*blobs(30, classes=3))
    assert not hasattr(model, "predict_proba")
    item = [part.decision_function([[0, 0]])[0] for part in model.estimators_]
    assert model.decision_function([[0, 0]]) == [item]


def test_a_lone_class_has_no_model_and_no_lead():
    model = OneVsRestClassifier(SVC()).fit([[1], [2]], ["a", "a"])
    assert (model.estimators_, model.decision_function([[0]])) == ([], [[0]])


def test_a_model_of_counts_is_handed_the_columns_under_their_own_names():
    X = Table(["ham", "eggs"], [[3, 0], [0, 3], [2, 2]])
    model = OneVsRestClassifier(MultinomialNB()).fit(X, [0, 1, 2])
    assert [inner.feature_names_in_ for inner in model.estimators_] == [X.columns] * 3
