"""One small input for each kind of fault that users of other classifiers and readers have met.

The `max_seconds` of a case is not asserted, since speed is no matter for a test.
"""

import json
import math
import random
from contextlib import nullcontext
from pathlib import Path

import pytest
from support import close, read

import pyclf
from pyclf import PyclfError, PyclfWarning
from pyclf.cli.main import main

CASES = json.loads(Path(__file__).with_name("hard-cases.json").read_text(encoding="utf-8"))
KINDS = {
    "logistic": pyclf.LogisticRegression,
    "one_vs_rest_logistic": lambda **p: pyclf.OneVsRestClassifier(pyclf.LogisticRegression(**p)),
    "gaussian_nb": pyclf.GaussianNB,
    "categorical_nb": pyclf.CategoricalNB,
    "multinomial_nb": pyclf.MultinomialNB,
    "knn": pyclf.KNeighborsClassifier,
    "svm": pyclf.SVC,
    "tree": pyclf.DecisionTreeClassifier,
}
MESSAGES = {  # what each error or warning must say
    "separable-a": "separable",
    "mnb-negative-a": r"X\[1\]\[1\].*negative, -1",
    "knn-k-too-big-a": "n_neighbors=5.* 3 rows",
    "nan-in-numeric-a": r"X\[1\]\[0\]",
    "svm-unscaled-a": "scaling",
    "split-rare-class-a": "class c has 1 row",
    "metrics-zero-division-a": "c is never predicted",
    "metrics-label-mismatch-a": "str .* int",
    "csv-ragged-a": "2 fields at line 3, but 3 are expected",
    "csv-nan-inf-words-a": "'Infinity' at line 3, column 'rate'",
    "csv-stray-text-a": "'3.O' at line 4, column 'mass'",
}


def check_model(case, expect, tmp_path):
    X, y, queries = (
        eval(case["rule"][key]) if "rule" in case else case[key] for key in ("X", "y", "queries")
    )
    model = KINDS[case["model"]](**case["params"]).fit(X, y)
    labels = model.predict(queries)
    if "alternative" in expect:
        return
    assert labels == (y if expect.get("labels_equal_y") else expect["labels"])
    assert model.classes_ == expect.get("classes", model.classes_)
    for key, method in (("proba", "predict_proba"), ("decision", "decision_function")):
        assert key not in expect or close(
            getattr(model, method)(queries), expect[key], expect["tol"]
        )
    if expect.get("finite_weights"):
        assert all(map(math.isfinite, model.coef_[0] + model.intercept_))
    if expect.get("proba_finite_and_sum_to_1"):
        assert all(close(sum(row), 1) for row in model.predict_proba(queries))
    for seed in range(20 if expect.get("same_for_any_row_order") else 0):
        shuffled = pyclf.clone(model).fit(
            *zip(*random.Random(seed).sample(list(zip(X, y)), len(y)))
        )
        assert shuffled.predict_proba(queries) == model.predict_proba(queries)
        assert shuffled.predict(queries) == labels
    if expect.get("same_after_renaming_labels"):
        swap = dict(zip(model.classes_, reversed(model.classes_)))
        assert pyclf.clone(model).fit(X, map(swap.get, y)).predict(queries) == list(
            map(swap.get, labels)
        )
    if expect.get("same_after_save_load"):
        pyclf.save(model, tmp_path / "model.json")
        loaded = pyclf.load(tmp_path / "model.json")
        assert repr(loaded.predict(queries)) == repr(labels)
        assert loaded.predict_proba(queries) == model.predict_proba(queries)


def check_scaler(case, expect, _):
    scaled = pyclf.StandardScaler().fit(case["X"]).transform(case["queries"])
    assert close(scaled, expect["transformed"], expect["tol"])


def check_split(case, expect, _):
    y = case["y"]
    if "scores" in expect:
        scores = pyclf.cross_val_score(pyclf.KNeighborsClassifier(1), case["X"], y, cv=3)
        assert scores == expect["scores"]
        return
    for seed in range(50):
        train, test = pyclf.train_test_split(range(len(y)), stratify=y, random_state=seed)
        assert len(test) == 3 and {y[i] for i in test} == {"a", "b"}
        assert sorted(train + test) == list(range(len(y)))


def check_metrics(case, expect, _):
    if "log_loss" in expect:
        loss = pyclf.log_loss(case["y_true"], case["y_proba"], **case["params"])
        assert close(loss, expect["log_loss"], expect["tol"])
        return
    pyclf.accuracy_score(case["y_true"], case["y_pred"])
    for name in ("precision", "recall", "f1"):
        score = getattr(pyclf, f"{name}_score")(case["y_true"], case["y_pred"], **case["params"])
        assert close(score, expect[name], expect["tol"])


def check_csv(case, expect, tmp_path):
    table = read(case["csv"])
    for key in ("columns", "rows", "kinds"):
        assert key not in expect or getattr(table, key) == expect[key]
    if "n_classes" in expect:
        assert len(set(map(repr, table.split_target()[1]))) == expect["n_classes"]
    if "predict_csv" in case:
        train, new, model, out = (str(tmp_path / name) for name in ("a", "b", "model", "out"))
        Path(train).write_text(case["csv"])
        Path(new).write_text(case["predict_csv"])
        knn = "knn" in case["params"]["estimator"]
        for name in [["knn", "--set", "n_neighbors=1"]] if knn else [["tree"], ["bayes"]]:
            assert main(["train", train, "-o", model, "--model", *name]) == 0
            assert main(["predict", model, new, "-o", out]) == 0
            assert pyclf.read_csv(out).column("prediction") == expect["labels"]
            assert pyclf.load(model).predict(read(case["predict_csv"])) == expect["labels"]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_hard_case(case, tmp_path):
    expect, outcome = case["expect"], nullcontext()
    if "error" in expect:
        outcome = pytest.raises(PyclfError, match=MESSAGES[case["id"]])
    elif "should_warn" in expect or "alternative" in expect:
        outcome = pytest.warns(PyclfWarning, match=MESSAGES[case["id"]])
    checks = {
        "scaler": check_scaler,
        "split": check_split,
        "metrics": check_metrics,
        "csv": check_csv,
    }
    with outcome:
        checks.get(case["model"], check_model)(case, expect, tmp_path)
