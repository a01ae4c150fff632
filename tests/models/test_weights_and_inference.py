"""Weights scale the loss and count no rows; and what a fitted model says of itself is true."""

import random
import warnings
from math import exp

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, blobs, close, command

import pyclf
from pyclf.guards import limits

TREES = [
    pyclf.DecisionTreeClassifier(),
    pyclf.DecisionTreeClassifier(min_samples_leaf=4, ccp_alpha=0.01),
    pyclf.RandomForestClassifier(5, min_samples_leaf=3, oob_score=True),
    pyclf.RandomForestClassifier(3, bootstrap=False, class_weight="balanced"),
]


@pytest.mark.parametrize("model", TREES, ids=repr)
@given(st.integers(0, 99), st.sampled_from([1e-30, 1 / 90, 0.3, 10, 1e30]), st.booleans())
def test_to_multiply_all_weights_changes_no_tree(model, seed, factor, alike):
    draw = random.Random(seed)
    X = [[draw.random(), draw.choice("abc")] for _ in range(30)]
    y, w = [draw.randrange(3) for _ in X], [1 if alike else draw.uniform(0.1, 5) for _ in X]
    first = pyclf.clone(model).fit(X, y, None if alike else w)
    second = pyclf.clone(model).fit(X, y, [factor * item for item in w])
    assert close(first.predict_proba(X), second.predict_proba(X))
    assert getattr(first, "oob_score_", 0) == getattr(second, "oob_score_", 0)


@pytest.mark.parametrize("kind", [pyclf.DecisionTreeClassifier, pyclf.RandomForestClassifier])
def test_the_least_leaf_counts_rows_whatever_they_weigh(kind):
    from pyclf.engines.tree import leaf_value

    draw = random.Random(0)
    X = [[draw.randrange(30), draw.choice("abcdef"), draw.random()] for _ in range(400)]
    y = [draw.random() < 0.05 for _ in X]
    model = kind(min_samples_leaf=20, class_weight="balanced").fit(X, y)
    for nodes in getattr(model, "trees_", None) or [model.nodes_]:
        leaves = [id(leaf_value(nodes, x)) for x in X]
        assert min(map(leaves.count, set(leaves))) >= 20


def test_boosting_finds_a_rare_tail_and_does_not_diverge():
    X, y = pyclf.read_csv(CASES / "rare-tail.csv").split_target()
    for sign in (1, -1):
        rows = [[sign * v for v in x] for x in X.rows]
        model = pyclf.GradientBoostingClassifier(30).fit(rows[:3500], y[:3500])
        assert pyclf.balanced_accuracy_score(y[3500:], model.predict(rows[3500:])) > 0.95
    model = pyclf.GradientBoostingClassifier().fit([[0]] * 997 + [[1]] * 3, [0] * 998 + [1] * 2)
    assert abs(model.predict_proba([[1]])[0][1] - 2 / 3) < 0.01


def test_balanced_classes_find_noise_no_more_often_than_chance():
    found = []
    for seed in range(100):
        draw = random.Random(seed)
        X, y = [[draw.gauss(0, 1)] for _ in range(400)], [1] * 40 + [0] * 360
        model = pyclf.LogisticRegression(alpha=0, class_weight="balanced").fit(X, y)
        found.append(model.summary().rows[1][-1] < 0.05)
    assert sum(found) <= 10


def test_the_size_of_the_weights_changes_no_standard_error():
    X, y = blobs(200)
    fits = [pyclf.LogisticRegression(alpha=0).fit(X, y, [w] * 200) for w in (1, 50)]
    plain = pyclf.LogisticRegression(alpha=0).fit(X, y).standard_errors_
    assert fits[0].standard_errors_ == pytest.approx(fits[1].standard_errors_, rel=1e-4)
    assert fits[0].standard_errors_ == pytest.approx(plain, rel=0.25)


@pytest.mark.parametrize("drop", [None, "first"])
def test_a_pipeline_gives_odds_in_the_users_units(drop, tmp_path):
    draw = random.Random(0)
    rows = [[draw.randint(20, 80), draw.choice(["elm", "oak"])] for _ in range(300)]
    y = [draw.random() < 1 / (1 + exp(2 - age / 25 + (wood == "oak"))) for age, wood in rows]
    model = pyclf.default_pipeline("logistic").set_params(alpha=0, onehotencoder__drop=drop)
    pyclf.save(model.fit(pyclf.Table(["age", "wood"], rows), y), tmp_path / "m.json")
    bare = pyclf.LogisticRegression(alpha=0).fit([[a, float(w == "oak")] for a, w in rows], y)
    for item in (model, pyclf.load(tmp_path / "m.json")):
        lines = item[-1].summary().rows
        assert [line[0] for line in lines] == ["intercept", "age", "wood=oak, against elm"]
        for line, right in zip(lines, bare.summary().rows):
            assert line[1:] == pytest.approx(right[1:], rel=1e-3)


def test_a_flag_that_separates_gets_a_warning_and_no_p():
    X, y = pyclf.read_csv(CASES / "quasi-separation.csv").split_target()
    with pytest.warns(pyclf.PyclfWarning, match="no finite estimate"):
        summary = pyclf.LogisticRegression(alpha=0).fit(X, y).summary()
    [flag] = [line[0] for line in summary.rows if line[-1] is None]
    assert set(X.column(flag)) == {0, 1} and f"{flag} has no finite" in summary.footer


@pytest.mark.parametrize("family", ["lda", "qda"])
def test_a_column_that_a_discriminant_drops_is_named_unless_it_says_nothing(family):
    with pytest.warns(pyclf.PyclfWarning, match="Left out 'end'"):
        pyclf.default_pipeline(family).fit(
            *pyclf.read_csv(CASES / "start-and-end.csv").split_target()
        )
    X, y = pyclf.load_dataset("penguins").split_target()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        pyclf.default_pipeline(family).fit(X, y)


@pytest.mark.parametrize("kind", [pyclf.LogisticRegression, pyclf.Perceptron])
def test_weights_can_be_set_at_any_time(kind):
    model = kind().fit([[-1], [1]], [0, 1])
    assert model.predict([[5]]) == [1]
    model.coef_ = [[-3.0]]
    assert model.predict([[5]]) == [0]
    model.coef_[0][0] = 3.0
    assert model.predict([[5]]) == [1]
    with pytest.raises(pyclf.PyclfError, match="shape"):
        model.coef_ = [1.0]
    with pytest.raises(AttributeError, match="read-only"):
        pyclf.SVC(kernel="linear").fit([[-1], [1]], [0, 1]).coef_ = [[1.0]]


@pytest.mark.parametrize("family", ["boosting", "logistic --set solver=gd"])
@pytest.mark.parametrize("rate", ["1e308", "1e99"])
def test_a_huge_learning_rate_ends_in_no_traceback(family, rate, tmp_path):
    options = [*family.split(), "--set", f"learning_rate={rate}", "-o", tmp_path / "m.json"]
    code, _, err = command("train", "iris", "--model", *options)
    assert code == 0 or (code == 2 and "learning_rate" in err)


@pytest.mark.parametrize("kind", [pyclf.RandomForestClassifier, pyclf.GradientBoostingClassifier])
def test_trees_are_refused_by_what_the_first_of_them_cost(kind, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "numbers in all the trees", 30_000)
    X = [[f"v{i % 40}", i * 7 % 11] for i in range(200)]
    kind().fit([x[1:] for x in X], [x[1] > 5 for x in X])
    with pytest.raises(pyclf.PyclfError, match="numbers in all the trees"):
        kind().fit(X, [random.Random(i).randrange(4) for i in range(200)])


def test_many_classes_cost_naive_bayes_nothing(monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "cells to learn from", 1000)
    X, y = [[i] for i in range(200)], [i % 20 for i in range(200)]
    assert len(pyclf.GaussianNB().fit(X, y).classes_) == 20
    with pytest.raises(pyclf.PyclfError, match="20 classes"):
        pyclf.LogisticRegression().fit(X, y)
