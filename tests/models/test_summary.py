"""The summary of a logistic regression is the model, in the user's units."""

import random
from math import exp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, close, command, tenths

import pyclf
from pyclf import LogisticRegression, OneHotEncoder, StandardScaler, Table, make_pipeline
from pyclf.maths.functions import softmax

COLUMNS = ["mass", "wood", "dry"]
rows = st.tuples(tenths, st.sampled_from(["elm", "oak", "yew", None]), st.booleans()).map(list)


def probabilities_by_the_table(summary, classes, row):
    """Add up the lines that apply to a row, as a reader with a pencil would."""
    cells, scores = dict(zip(COLUMNS, row)), dict.fromkeys(map(str, classes), 0.0)
    for name, coefficient, *_ in summary.rows:
        label, _, term = name.rpartition(": ")
        feature, _, value = term.partition(", against")[0].partition("=")
        cell = 1 if term == "intercept" else cells[feature]
        applies = (("(missing)" if cell is None else str(cell)) == value) if value else cell
        scores[label or str(classes[1])] += coefficient * applies
    return softmax(list(scores.values()))


def search(model):
    return pyclf.GridSearchCV(model, {"alpha": [0.5, 2]}, cv=2)


PIPELINES = {
    "default": lambda: pyclf.default_pipeline("logistic"),
    "drop": lambda: pyclf.default_pipeline("logistic").set_params(onehotencoder__drop="first"),
    "scaled last": lambda: make_pipeline(OneHotEncoder(), StandardScaler(), LogisticRegression()),
    "scaled twice": lambda: make_pipeline(
        StandardScaler(),
        make_pipeline(OneHotEncoder("first"), StandardScaler(), LogisticRegression()),
    ),
    "search inside": lambda: make_pipeline(
        StandardScaler(), OneHotEncoder(), search(LogisticRegression())
    ),
    "search outside": lambda: search(pyclf.default_pipeline("logistic")),
    "threshold": lambda: pyclf.FixedThresholdClassifier(pyclf.default_pipeline("logistic"), 0.3, 1),
}


@pytest.mark.parametrize("name", PIPELINES)
@settings(max_examples=settings().max_examples // 3)
@given(st.lists(rows, min_size=10, max_size=30), st.integers(2, 3))
def test_the_table_gives_the_models_probability(name, others, classes):
    X = [[1.5, "elm", True], [0.5, "oak", False], *others]
    model = PIPELINES[name]().fit(Table(COLUMNS, X), [i % classes for i in range(len(X))])
    summary = model.innermost().summary()
    for row, wanted in zip(X, model.predict_proba(X)):
        assert close(probabilities_by_the_table(summary, model.classes_, row), wanted)


@pytest.mark.parametrize("drop", [None, "first"])
@pytest.mark.parametrize("first", [None, "ash"])
def test_the_reference_is_never_a_rare_or_missing_value(first, drop):
    draw = random.Random(0)
    X = [[first]] * 4 + [["elm"]] * 60 + [["oak"]] * 136
    y = [0, 1, 0, 1] + [int(draw.random() < (0.3 if row == ["elm"] else 0.6)) for row in X[4:]]
    model = pyclf.default_pipeline("logistic").set_params(alpha=0, onehotencoder__drop=drop)
    _, rare, elm = model.fit(Table(["wood"], X), y)[-1].summary().rows
    assert rare[0].endswith("against oak") and elm[0] == "wood=elm, against oak"
    (a, b), (c, d) = ((part.count(1), part.count(0)) for part in (y[4:64], y[64:]))
    woolf = (1 / a + 1 / b + 1 / c + 1 / d) ** 0.5  # the textbook error of a table of counts
    assert [elm[2], elm[3]] == pytest.approx([a * d / (b * c), woolf], rel=1e-4)


def test_a_search_inside_a_pipeline_speaks_in_the_users_units():
    X, y = pyclf.load_dataset("breast_cancer").split_target()
    X = X.select(X.columns[:2])
    inside = make_pipeline(StandardScaler(), search(LogisticRegression())).fit(X, y)
    plain = make_pipeline(StandardScaler(), LogisticRegression(**inside[-1].best_params_)).fit(X, y)
    assert inside[-1].best_estimator_.summary() == inside[-1].summary() == plain[-1].summary()


def test_a_step_that_cannot_be_undone_is_said_to_be_there():
    model = make_pipeline(pyclf.PolynomialFeatures(), search(LogisticRegression()))
    assert "prepared features" in model.fit([[1], [2], [3], [4]], [0, 1, 0, 1])[-1].summary().footer


def test_a_model_with_a_threshold_has_its_steps_and_its_summary(tmp_path):
    data = [ROOT / "examples/loans.csv", "--drop", "account", "--model", "logistic"]
    for name, options in (("plain", []), ("recall", ["--recall", "0.9"])):
        command("train", *data, *options, "-o", tmp_path / name)
    plain, recall = (pyclf.load(tmp_path / name)[-1].summary() for name in ("plain", "recall"))
    assert plain == recall


def test_a_file_of_format_3_has_its_summary_in_the_users_units():
    old = pyclf.load(ROOT / "tests/format3/unpenalised.json")
    intercept, first, second = old[-1].summary().rows
    [[_, p]] = old.predict_proba([[2.0, -1.0]])
    assert close(1 / (1 + exp(-(intercept[1] + 2 * first[1] - second[1]))), p)
    assert first[3] > 0 and intercept[3] is None  # its error was that for the means
    penguins = pyclf.load(ROOT / "tests/format3/file-penguins.json")[-1].summary()
    assert "Gentoo: sex=male, against female" in penguins.column("feature")
    assert "own" in pyclf.load(ROOT / "tests/format3/file-recall.json")[-1].summary().footer
