"""A fitted model, a mapping and a score each mean one thing, whatever came before."""

from collections import Counter

import pytest
from support import CASES, blobs, dataset, exported, read

import pyclf
from pyclf import MultinomialNB, NotFittedError, PyclfError, make_pipeline


@pytest.mark.parametrize(
    "model, setting, value",
    [
        (pyclf.KNeighborsClassifier(1), "n_neighbors", 25),
        (pyclf.KNeighborsClassifier(25), "weights", "distance"),
        (pyclf.KNeighborsClassifier(), "metric", "cosine"),
        (pyclf.GaussianNB(), "priors", [0.01, 0.01, 0.98]),
        (pyclf.FixedThresholdClassifier(pyclf.GaussianNB(), 0.5, 1), "threshold", 0.05),
    ],
)
def test_a_setting_that_is_assigned_reaches_the_live_model_the_file_and_the_export(
    model, setting, value, tmp_path
):
    X, y = blobs(90, classes=3)
    before = model.fit(X, y).predict(X)
    exported(model)
    setattr(model, setting, value)
    pyclf.save(model, tmp_path / "m.json")
    live = model.predict(X)
    assert before != live == pyclf.load(tmp_path / "m.json").predict(X)
    assert list(map(exported(model), X)) == live


@pytest.mark.parametrize(
    "family, step, setting, value",
    [
        ("svm", -1, "kernel", "linear"),
        ("network", -1, "activation", "tanh"),
        ("logistic", "onehotencoder", "drop", "first"),
    ],
)
def test_a_setting_that_the_results_depend_on_drops_the_fit(family, step, setting, value, tmp_path):
    X, y = dataset("weather")
    model = pyclf.default_pipeline(family).fit(X, y)
    setattr(model[step], setting, value)
    for use in (lambda: model.predict(X), lambda: pyclf.save(model, tmp_path / "m.json")):
        with pytest.raises(NotFittedError):
            use()


def test_an_assigned_setting_is_checked():
    model = pyclf.KNeighborsClassifier().fit(*blobs(10))
    model.n_neighbors = 11
    with pytest.raises(PyclfError, match="only 10 rows"):
        model.predict([[0, 0]])


WRAPPERS = {
    "pipeline": make_pipeline,
    "with a step": lambda model: make_pipeline(pyclf.SimpleImputer(), model),
    "threshold": pyclf.FixedThresholdClassifier,
    "calibrated": lambda model: pyclf.CalibratedClassifierCV(model, 2),
    "one against the rest": pyclf.OneVsRestClassifier,
    "one against one": pyclf.OneVsOneClassifier,
    "search": lambda model: pyclf.GridSearchCV(make_pipeline(model), {"alpha": [1]}, cv=2),
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("extra", [{}, {"now": 2}, {"now": 0.5}])
def test_mappings_are_word_counts_to_a_model_of_words_wherever_it_stands(wrapper, extra):
    X, y = [{"win": 3, "see": 1, **extra}, {"win": 1, "see": 4}] * 3, ["spam", "ham"] * 3
    model, new = WRAPPERS[wrapper](MultinomialNB()).fit(X, y), [{"win": 5}, {"see": 5, "new": 1}]
    assert model.predict(new) == ["spam", "ham"] and model.score(new, ["spam", "ham"]) == 1
    assert pyclf.cross_val_score(make_pipeline(MultinomialNB()), X, y, cv=2) == [1, 1]


@pytest.mark.parametrize("lacking", [1, 5, 9])
def test_records_are_records_however_many_lack_a_key(lacking):
    X = [{"age": 20 + i} if i < lacking else {"age": 20 + i, "pay": i} for i in range(10)]
    model = pyclf.default_pipeline("tree").fit(X, [0, 1] * 5)
    assert model.feature_names_in_ == ["age", "pay"]
    with pytest.raises(PyclfError, match="'pay'.* is missing.*Counter"):
        pyclf.LogisticRegression().fit(X, [0, 1] * 5)
    assert pyclf.LogisticRegression().fit(list(map(Counter, X)), [0, 1] * 5).n_features_in_ == 1


def test_a_learning_curve_of_sorted_rows():
    X, y = pyclf.read_csv(CASES / "curve-sorted.csv").split_target()
    _, _, tests = pyclf.learning_curve(pyclf.default_pipeline("logistic"), X, y)
    means = [sum(scores) / 5 for scores in tests]
    assert means[0] > 0.75 and means[1:] == pytest.approx([0.96, 0.97, 0.97, 0.97], abs=0.03)


def test_a_learning_curve_takes_numpys_integers():
    numpy = pytest.importorskip("numpy")
    sizes = [10, numpy.int64(20)]
    assert pyclf.learning_curve(pyclf.GaussianNB(), *blobs(40), train_sizes=sizes)[0] == [10, 20]


@pytest.mark.parametrize("scoring", ["balanced_accuracy", "recall_macro", "f1_macro", "f1"])
def test_a_perfect_model_is_perfect_on_folds_that_lack_a_class(scoring):
    X, y = pyclf.read_csv(CASES / "fold-lacks-class.csv").split_target()
    options = {"cv": pyclf.LeaveOneOut(), "pos_label": y[0] if scoring == "f1" else None}
    model = pyclf.default_pipeline("logistic")
    assert set(pyclf.cross_val_score(model, X, y, scoring=scoring, **options)) == {1}


def test_the_mean_balanced_accuracy_of_leave_one_out_is_the_pooled_one():
    (X, y), model, cv = blobs(31, classes=3), pyclf.GaussianNB(), pyclf.LeaveOneOut()
    scores = pyclf.cross_val_score(model, X, y, cv=cv, scoring="balanced_accuracy")
    pooled = pyclf.balanced_accuracy_score(y, pyclf.cross_val_predict(model, X, y, cv=cv))
    assert sum(scores) / 31 == pytest.approx(pooled) != 1


def test_an_export_reads_a_date_that_is_a_whole_number_as_the_library_does():
    days = [f"2021-{month:02}-01,{'ab'[month > 6]}\n" for month in range(1, 13)]
    X, y = read("day,k\n" + "".join(days)).split_target(keep=["day"])
    model = pyclf.default_pipeline("tree").fit(X, y)
    rows = [[20210201], [20211101]]
    assert list(map(exported(model), rows)) == model.predict(rows) == ["a", "b"]


def test_a_stray_character_among_times_is_no_crash():
    assert len(read("t,k\n1:02:03,a\n1:02:04,b\n1:02:05,a\n-,b\n")) == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: pyclf.LogisticRegression(alpha=10**400).fit(*blobs(10)),
        lambda: pyclf.LogisticRegression(C=10**400).fit(*blobs(10)),
        lambda: pyclf.plot_importances({}),
    ],
)
def test_an_impossible_argument_is_refused_in_words(call):
    with pytest.raises(PyclfError):
        call()
