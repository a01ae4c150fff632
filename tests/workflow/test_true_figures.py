"""What `train`, `predict` and `report` print is true of the saved model."""

import json
import random
import re
from html import unescape
from math import exp

import pytest
from support import CASES, ROOT, blobs, command, compared, table_file

import pyclf
from pyclf.models.families import FAMILIES
from pyclf.workflow.plan import plan_for
from pyclf.workflow.thresholds import check_calibration, check_threshold

LOANS = ROOT / "examples/loans.csv"
FIGURE = (
    r"Held-out accuracy: (\S+) \(95% interval (\S+) to (\S+)\), beside the baseline's ([\d.]+);"
)


def write(path, header, rows):
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return path


def usage(seed, n, unit=1, gaps=0):
    """Heavy use, which has a long tail, makes the class."""
    draw = random.Random(seed)
    used = [draw.lognormvariate(2, 1) for _ in range(n)]
    return [
        [
            f"{v * unit:.4g}",
            "" if draw.random() < gaps else draw.randint(20, 70),
            "ny"[v * draw.uniform(0.5, 2) > 20],
        ]
        for v in used
    ]


@pytest.fixture
def model(tmp_path):
    data = write(tmp_path / "old.csv", "gb,age,k", usage(0, 300))
    assert command("train", data, "--model", "logistic", "-o", tmp_path / "m.json")[0] == 0
    return tmp_path / "m.json"


def test_train_gives_the_figure_of_compare_with_an_interval(tmp_path):
    err = command("train", "penguins", "--model", "tree", "-o", tmp_path / "m.json")[2]
    accuracy, low, high, baseline = map(float, re.search(FIGURE, err).groups())
    found = pyclf.compare(*pyclf.load_dataset("penguins").split_target(), models=["tree"]).models
    assert [accuracy, baseline] == [round(found[n]["accuracy"], 3) for n in ("tree", "baseline")]
    assert low < accuracy < high < low + 0.06


def test_a_large_table_is_tested_on_every_fold_and_a_tiny_one_still_trains(tmp_path):
    for n, said in [(6000, "6,000 rows in 5"), (4, "4 rows in 4"), (2, "no held-out figure")]:
        data = write(tmp_path / "d.csv", "a,b,k", [[*x, c] for x, c in zip(*blobs(n))])
        code, _, err = command("train", data, "--model", "bayes", "-o", tmp_path / "m.json")
        assert code == 0 and said in err


def test_a_search_on_noise_is_not_credited_with_its_luck(tmp_path):
    gains = []
    for seed in range(8):
        draw = random.Random(seed)
        data = write(
            tmp_path / "d.csv", "a,b,k", [[draw.random(), draw.random(), i % 2] for i in range(60)]
        )
        search = ["--model", "knn", "--set", "n_neighbors=1,2,3,5,9,15,25"]
        _, out, err = command("train", data, *search, "-o", tmp_path / "m.json")
        chosen = re.search(r"best by AUC is (\S+)\.", err)[1]
        gains.append(
            float(re.search(chosen + r" +(\S+)", out)[1]) - float(re.search(FIGURE, err)[1])
        )
    assert sum(gains) / len(gains) > 0.01


def test_with_a_rare_class_the_auc_chooses(tmp_path):
    search = ["--drop", "account", "--model", "tree", "--set", "max_depth=3,30"]
    command("train", LOANS, *search, "-o", tmp_path / "m.json")
    assert pyclf.load(tmp_path / "m.json")[-1].max_depth == 3
    command("report", LOANS, "--drop", "account", "--models", "tree,logistic", "-o", tmp_path / "r")
    page = (tmp_path / "r").read_text(encoding="utf-8")
    assert page.index("The best model by AUC is logistic") < page.index("The data")
    assert "Each class, by logistic" in page and page.count("Prediction:") == 1


@pytest.mark.parametrize("options", [["--recall", "0.9"], ["--proba"]])
def test_a_class_that_came_all_at_once_is_found(options, tmp_path):
    data = CASES / "one-outage.csv"
    assert command("train", data, "--model", "svm", *options, "-o", tmp_path / "m.json")[0] == 0
    err = command("predict", tmp_path / "m.json", data)[2]
    assert int(re.search(r"'yes' \S+ \((\d+) of 30\)", err)[1]) >= 27


@pytest.mark.parametrize(
    "options, said",
    [
        (["perceptron", "--recall", "0.9"], "does not hold|nearly every row"),
        (["tree", "--recall", "0.9"], "nearly every row"),
    ],
)
def test_what_does_not_hold_is_refused_with_a_remedy(options, said, tmp_path):
    data, path = CASES / "unsteady-threshold.csv", tmp_path / "m.json"
    code, _, err = command("train", data, "--model", *options, "-o", path)
    assert code == 2 and re.search(said, err) and "--model logistic" in err and not path.exists()


def test_sigmoids_and_thresholds_that_do_not_suit_the_final_model_are_refused():
    plan = plan_for(*pyclf.read_csv(CASES / "one-outage.csv").split_target())
    model = pyclf.CalibratedClassifierCV(pyclf.default_pipeline("svm"), plan.folds)
    check_calibration(model.fit(plan.X, plan.y), plan, "svm")
    model.sigmoids_ = [model.sigmoids_[0]._replace(B=-20)]
    with pytest.raises(pyclf.PyclfError, match="calibration does not hold"):
        check_calibration(model, plan, "svm")
    with pytest.raises(pyclf.PyclfError, match="finds 0% of its own"):
        check_threshold(model, plan, "yes", 0.9, "svm")


def test_no_sigmoid_is_fitted_to_one_class():
    X, y = [[i] for i in range(30)], [0] * 20 + [1] * 10
    with pytest.raises(pyclf.PyclfError, match="nothing to calibrate on"):
        pyclf.CalibratedClassifierCV(pyclf.SVC(), pyclf.KFold(3)).fit(X, y)


@pytest.mark.parametrize(
    "change, column", [({"unit": 1024}, "gb"), ({"unit": 1 / 1024}, "gb"), ({"gaps": 0.5}, "age")]
)
def test_a_column_that_is_unlike_training_is_named(change, column, model, tmp_path):
    new = write(tmp_path / "new.csv", "gb,age,k", usage(1, 200, **change))
    assert re.findall(r"Column '(\w+)'", command("predict", model, new)[2]) == [column]


def test_an_ordinary_new_file_gets_no_such_note(model, tmp_path):
    for seed, n in enumerate([1, 2, 5, 20, 50, 1000] * 4, 1):
        new = write(tmp_path / "new.csv", "gb,age,k", usage(seed, n))
        err = command("predict", model, new)[2]
        assert "Column" not in err and "only if" in err and "The baseline" in err


def test_the_training_file_is_known_again_in_any_order(model, tmp_path):
    again = write(tmp_path / "new.csv", "gb,age,k", usage(0, 300)[::-1])
    assert "this is no test" in command("predict", model, again)[2]


@pytest.mark.parametrize(
    "family", ["logistic", "knn", "bayes", "svm", "tree", "forest", "boosting"]
)
@pytest.mark.parametrize("options", [[], ["--keep", "name"], ["--group", "none"]])
def test_the_report_shows_no_name_and_no_message(family, options, tmp_path):
    draw = random.Random(0)
    rows = [
        [
            f"Zed{i % 25}",
            f"please {['pay', 'fix'][i % 25 % 2]} my thing {i}",
            draw.random(),
            i % 25 % 2,
        ]
        for i in range(100)
    ]
    data = write(tmp_path / "d.csv", "name,message,noise,k", rows)
    options = [*options, "--text", "message", "--models", family, "-o", tmp_path / "r.html"]
    assert command("report", data, *options)[0] == 0
    assert not re.search(
        "(?i)zed[0-9]|please (pay|fix) my", (tmp_path / "r.html").read_text(encoding="utf-8")
    )


def test_train_tests_every_block_of_a_long_series(tmp_path):
    data = CASES / "fading-signal.csv"
    said = command("train", data, "--model", "logistic", "-o", tmp_path / "m.json")[2]
    figures = compared(data, "--models", "logistic")["models"]["logistic"]
    assert re.search(FIGURE, said)[1] == f"{figures['accuracy']:.3f}"
    assert abs(figures["accuracy"] - 0.59) < 0.02
    assert f"Shuffled accuracy: {figures['shuffled_accuracy']:.3f}" in said


def test_a_slow_model_is_tested_on_the_samples_that_compare_gives_it(tmp_path, monkeypatch):
    family, model = FAMILIES["lda"]
    monkeypatch.setitem(FAMILIES, "lda", (family._replace(affordable_rows=lambda size: 0), model))
    data = write(tmp_path / "d.csv", "a,b,k", [[*x, c] for x, c in zip(*blobs(9000))])
    said = command("train", data, "--model", "lda", "-o", tmp_path / "m.json")[2]
    figures = compared(data, "--models", "lda")["models"]["lda"]
    assert re.search(FIGURE, said)[1] == f"{figures['accuracy']:.3f}"
    assert f"on {figures['tested_on']:,} rows" in said and "sample of 2,000 rows" in said


@pytest.mark.parametrize("labels", [("0", "1"), ("no", "yes"), ("False", "True"), ("N", "Y")])
def test_the_class_of_interest_is_the_second_of_the_usual_pairs(labels, tmp_path):
    rows = [[*row[:-1], labels[row[-1]]] for row in pyclf.read_csv(CASES / "rarest-positive.csv")]
    data, model = write(tmp_path / "d.csv", "a,b,k", rows), tmp_path / "m.json"
    command("train", data, "--model", "logistic", "--recall", "0.95", "-o", model)
    recall = re.search(rf"{labels[1]}'? (0\.\d+) \(", command("predict", model, data)[2])[1]
    assert abs(float(recall) - 0.95) < 0.02


@pytest.mark.parametrize("name, option", [("train", "--model"), ("report", "--models")])
def test_a_recall_asks_for_its_class_if_none_is_clearly_rare(name, option, tmp_path):
    rows = [[*row[:-1], "pq"[row[-1]]] for row in pyclf.read_csv(CASES / "rarest-positive.csv")]
    data = write(tmp_path / "d.csv", "a,b,k", rows)
    words = [name, data, option, "logistic", "--recall", "0.9", "-o", tmp_path / "out"]
    code, _, said = command(*words)
    assert code == 2 and "--positive" in said
    assert command(*words, "--positive", "q")[0] == 0


def test_the_report_shows_the_decision_that_train_hands_over(tmp_path):
    data = [LOANS, "--drop", "account", "--recall", "0.9", "-o", tmp_path / "out"]
    decision = re.search("It says .*", command("train", *data, "--model", "logistic")[2])[0]
    assert command("report", *data, "--models", "logistic,tree")[0] == 0
    page = unescape((tmp_path / "out").read_text(encoding="utf-8"))
    assert decision in page and "logistic with its threshold" in page and ">Threshold<" in page
    assert "odds ratio" in page
    code, _, said = command("report", *data, "--models", "tree")
    assert code == 2 and "nearly every row" in said


def test_train_shows_the_odds_ratios_with_intervals_where_there_are_errors(model, tmp_path):
    train = ["train", tmp_path / "old.csv", "--model", "logistic", "-o", model]
    assert "odds ratio" in command(*train)[1] and "95%" not in command(*train)[1]
    shown = re.search(r"gb +(\S+) +(\S+) +(\S+)", command(*train, "--set", "alpha=0")[1]).groups()
    _, weight, _, error, *_ = pyclf.load(model)[-1].summary().rows[1]
    wanted = [exp(weight + z * error) for z in (0, -1.96, 1.96)]
    assert list(map(float, shown)) == pytest.approx(wanted, rel=1e-3)


def test_a_refusal_does_not_advise_the_model_that_was_just_tried(tmp_path):
    draw = random.Random(0)
    data = write(tmp_path / "d.csv", "a,k", [[draw.random(), int(i % 2 == 0)] for i in range(600)])
    code, _, said = command(
        "train", data, "--model", "logistic", "--recall", 1, "-o", tmp_path / "m"
    )
    assert code == 2 and "--model forest" in said and "logistic" not in said


@pytest.mark.parametrize("options", [["--set", "C=1,2"], ["--recall", "0.5"], ["--proba"]])
def test_a_fold_that_trains_on_one_class_is_no_crash(options, tmp_path):
    data = write(tmp_path / "d.csv", "g,a,k", [[i // 3, i * i, int(i >= 3)] for i in range(9)])
    words = ["train", data, "--group", "g", "--model", "svm", *options, "-o", tmp_path / "m.json"]
    code, _, said = command(*words)
    assert (code, said.splitlines()[-1][:6]) in [(0, "note: "), (2, "pyclf:")]


@pytest.mark.parametrize(
    "options, said",
    [
        ("--number year --category year", "both number and category"),
        ("--target sex --drop sex", "is the target"),
        ("--decimal , --number bill_length_mm", "--decimal '.'"),
    ],
)
def test_a_refusal_does_not_send_the_user_round_in_a_circle(options, said):
    code, _, refusal = command("compare", "penguins", *options.split())
    assert code == 2 and said in refusal


def test_a_model_is_spared_a_second_figure_that_a_thousand_subjects_would_make_slow(tmp_path):
    rows = [[f"p{i}", visit, i * 37 % 101, "ab"[i % 2]] for i in range(450) for visit in (1, 2)]
    path = table_file(tmp_path, "patient,visit,weight,k", rows)
    found = json.loads(command("compare", path, "--models", "lda,tree", "--json")[1])["models"]
    assert "shuffled_accuracy" in found["tree"] and "shuffled_accuracy" not in found["lda"]
