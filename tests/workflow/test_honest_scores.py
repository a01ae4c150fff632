"""Scores that hold up: the right positive class, pooled folds, and thresholds."""

import csv
import json
import random
import re
from io import StringIO

import pytest
from support import CASES, ROOT, blobs, close, command, compared, table_file

import pyclf
from pyclf import PyclfError, PyclfWarning, cross_val_score, default_pipeline
from pyclf.workflow.plan import plan_for

LOANS = ROOT / "examples/loans.csv"


def test_the_positive_class_is_1_or_the_one_that_is_named():
    X, model = [[0]] * 20, pyclf.DummyClassifier()
    assert cross_val_score(model, X, [1] * 15 + [2] * 5, scoring="recall") == [1] * 5
    y = ["good"] * 15 + ["bad"] * 5
    with pytest.raises(PyclfError, match="pos_label one of 'bad', 'good'"):
        cross_val_score(model, X, y, scoring="f1")
    search = pyclf.GridSearchCV(model, {}, scoring="recall", pos_label="bad").fit(X, y)
    assert search.best_score_ == search.score(X, y) == 0


def test_no_figure_rewards_a_fold_for_lacking_a_class():
    X, y = [[i % 7] for i in range(1000)], ["fraud"] * 2 + ["fine"] * 998
    baseline = pyclf.compare(X, y, models=["baseline"]).models["baseline"]
    assert (round(baseline["macro_f1"], 3), baseline["balanced_accuracy"], baseline["auc"]) == (
        0.499,
        0.5,
        0.5,
    )
    for scoring in ("f1_macro", "recall_macro", "precision_macro", "balanced_accuracy"):
        assert max(cross_val_score(pyclf.DummyClassifier(), X, y, scoring=scoring)) == 0.5


def test_noise_is_said_to_be_no_better_than_the_baseline():
    X, y = blobs(120)[0], [i // 2 % 4 == 0 for i in range(120)]
    assert "No model beats" in pyclf.compare(X, y).notes[0]


def test_the_table_fits_80_columns():
    X, y = pyclf.read_csv(CASES / "emoji.csv").split_target()
    for text in (str(pyclf.compare(X, y)), command("compare", LOANS, "--models", "bayes")[1]):
        assert max(map(len, text.splitlines())) <= 80 and "balanced" in text and "AUC" in text


@pytest.mark.parametrize(
    "truth, guess", [(["high", "low"], ["high.", "low."]), ([0, 1, 1, 0], [0.2, 0.8, 0.8, 0.2])]
)
def test_labels_that_can_never_match_are_refused(truth, guess):
    with pytest.raises(PyclfError, match="spelled differently|probabilities"):
        pyclf.accuracy_score(truth, guess)


def test_labels_that_partly_or_wholly_miss_get_a_word():
    for guess in (["high.", "low"], ["p", "q"]):
        with pytest.warns(PyclfWarning, match="spelled differently|share nothing"):
            pyclf.accuracy_score(["high", "low"], guess)


def test_a_split_that_leaves_a_class_untested_says_so():
    y = ["a"] * 12 + ["b"] * 2
    with pytest.warns(PyclfWarning, match="no row of the class.* 'b'"):
        pyclf.train_test_split(y, test_size=0.2, stratify=y)


def test_every_row_gets_an_out_of_fold_probability_for_every_class():
    X, y = blobs(21)[0], [0, 1] * 10 + [2]
    found = pyclf.cross_val_predict(pyclf.GaussianNB(), X, y, method="predict_proba")
    assert close(list(map(sum, found)), [1] * 21) and found[-1][2] == 0
    with pytest.raises(PyclfError, match="exactly once"):
        pyclf.cross_val_predict(pyclf.GaussianNB(), X, y, cv=[([0, 1], [2])])


@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_a_wanted_recall_is_kept_by_predict_explain_and_the_export(name, tmp_path):
    path = tmp_path / "m.json"
    code, _, err = command(
        "train", LOANS, "--drop", "account", "--model", name, "--recall", "0.9", "-o", path
    )
    assert code == 0 and re.search(
        r"recall of 0\.[89]\d+ \(95%.*of 34, at a precision of 0\.\d+", err
    )
    model, names = pyclf.load(path), {}
    result = json.loads(command("predict", path, LOANS, "--proba", "--json")[1])
    assert result["classes"] == ["bad", "good"] and model.threshold < 0.2
    assert result["predictions"] == [
        "bad" if p >= model.threshold else "good" for p, _ in result["probabilities"]
    ]
    exec(pyclf.export_python(model), names)
    with open(LOANS, newline="") as file:
        rows = list(csv.DictReader(file))[:50]
    assert list(map(names["predict"], rows)) == result["predictions"][:50]
    row = result["predictions"].index("bad") + 1
    assert command("explain", path, LOANS, "--row", row)[1].endswith("Prediction: bad\n")


def test_the_threshold_comes_from_out_of_fold_probabilities(tmp_path):
    command(
        "train",
        LOANS,
        "--drop",
        "account",
        "--model",
        "logistic",
        "--recall",
        "0.5",
        "-o",
        tmp_path / "m.json",
    )
    plan = plan_for(*pyclf.read_csv(LOANS).split_target(drop=["account"]))
    shares = pyclf.cross_val_predict(
        default_pipeline("logistic"), plan.X, plan.y, cv=plan.folds, method="predict_proba"
    )
    risks = sorted(p for (p, _), label in zip(shares, plan.y) if label == "bad")
    assert close(pyclf.load(tmp_path / "m.json").threshold, risks[17])


def test_a_search_uses_the_folds_of_compare_and_saves_the_best(tmp_path):
    data, path = CASES / "group-leak.csv", tmp_path / "m.json"
    _, out, _ = command("train", data, "--model", "knn", "--set", "n_neighbors=1,5,40", "-o", path)
    lines = {int(k): rest.split() for k, rest in re.findall(r"n_neighbors=(\d+)(.*)", out)}
    assert "grouped by patient_id" in out and list(lines) == [1, 5, 40]
    assert float(lines[5][0]) == round(
        compared(data, "--models", "knn")["models"]["knn"]["accuracy"], 3
    )
    assert pyclf.load(path)[-1].n_neighbors == max(lines, key=lambda k: lines[k][-1])


def test_probabilities_as_csv_and_for_an_svm_only_when_asked_for(tmp_path):
    train = ["train", "iris", "--model", "svm", "-o", tmp_path / "m.json"]
    command(*train)
    assert "--proba" in command("predict", tmp_path / "m.json", "iris", "--proba")[2]
    command(*train, "--proba")
    header, first, *_ = csv.reader(
        StringIO(command("predict", tmp_path / "m.json", "iris", "--proba")[1])
    )
    assert header[-4:] == ["prediction", "P(setosa)", "P(versicolor)", "P(virginica)"]
    assert close(sum(map(float, first[-3:])), 1) and float(first[-3]) > 0.9


def test_the_report_ranks_a_random_code_low_and_shows_nothing_that_was_left_out(tmp_path):
    (X, y), draw = blobs(400), random.Random(0)
    rows = [
        [
            f"ID{i:03}x",
            ["Secret", "SECRET", "hidden"][i % 3],
            7_654_321 + i % 9,
            f"told us about case {i}",
            f"v{draw.randrange(120)}",
            a,
            "pq"[c],
        ]
        for i, ((a, _), c) in enumerate(zip(X, y))
    ]
    path = table_file(tmp_path, "ref,ssn,pay,remark,lot,signal,k", rows)
    assert (
        command(
            "report",
            path,
            "--drop",
            "ssn",
            "--drop",
            "pay",
            "--models",
            "tree,bayes",
            "-o",
            tmp_path / "r.html",
        )[0]
        == 0
    )
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "ssn" in page and not re.search(r"(?i)secret|>hidden|765432|ID\d+x|told us", page)
    bars = dict(re.findall(r">(lot|signal)</text>\n<text[^>]*>(-?[\d.]+)<", page))
    assert float(bars["lot"]) < 0.05 < 0.1 < float(bars["signal"])
    assert "these 400 rows" in page and "Precision and recall" in page
