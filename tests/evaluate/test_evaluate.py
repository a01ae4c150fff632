"""Splits, cross-validation, search and `compare`."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean, pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import MESSAGE_LABELS, MESSAGES, USUAL, blobs, close, dataset

import pyclf
from pyclf import PyclfError, cross_val_score, default_pipeline
from pyclf.core.folds import checked_stratified_folds
from pyclf.guards import limits
from pyclf.models.families import FAMILIES
from pyclf.workflow import sampling

labels = st.lists(st.sampled_from("aaabbc"), min_size=8, max_size=40)
seeds = st.integers(0, 2**32 - 1)


@given(labels, st.integers(1, 4), seeds)
def test_a_stratified_split_keeps_the_proportions_and_every_class(y, size, seed):
    train, test = pyclf.train_test_split(y, test_size=size, stratify=y, random_state=seed)
    assert len(test) == size and sorted(train + test) == sorted(y) and set(train) == set(y)
    if min(map(y.count, y)) > 1:
        assert all(abs(test.count(c) - size * y.count(c) / len(y)) < 1 for c in y)


@given(labels, seeds)
def test_no_preparation_sees_a_test_row(y, seed):
    seen = []

    class Spy(pyclf.StandardScaler):
        def learn(self, rows):
            seen.append([row[0] for row in rows])
            super().learn(rows)

    model = pyclf.make_pipeline(Spy(), pyclf.GaussianNB())
    cross_val_score(model, [[i] for i in range(len(y))], y, cv=3, random_state=seed)
    assert seen == [train for train, _ in checked_stratified_folds(y, 3, seed)]


def test_words_become_columns_for_a_model_that_needs_columns():
    model = pyclf.make_pipeline(
        pyclf.CountVectorizer(max_features=3), pyclf.DecisionTreeClassifier()
    )
    assert model.fit(MESSAGES, MESSAGE_LABELS)[0].get_feature_names_out() == ["at", "now", "win"]
    assert model[-1].rules().startswith("at <= 0.5")


def test_too_many_encoded_cells_are_refused_and_compare_goes_on(monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "encoded cells", 100)
    X, y = [[f"v{i % 10}"] for i in range(40)], [0, 1] * 20
    with pytest.raises(PyclfError, match="limit of 100 encoded cells.*'column1' has 10 values"):
        default_pipeline("knn").fit(X, y)
    result = pyclf.compare(X, y)
    assert (
        list(result.models) == ["baseline", "logistic", "bayes", "tree", "forest", "boosting"]
        and "limit" in result.left_out["knn"]
    )


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: pyclf.f1_score(["a", "b"], ["a", "b"]), "pos_label"),
        (lambda: pyclf.f1_score([0, 1, 2], [0, 1, 2]), "average"),
        (lambda: pyclf.accuracy_score([0, 1], [0]), "2 rows"),
        (lambda: pyclf.roc_auc_score([1, 1], [0.1, 0.2]), "positive class"),
        (lambda: pyclf.roc_auc_score([0, 1], [[0.1, 0.9]] * 2), "column of the positive"),
        (lambda: pyclf.log_loss([0, 1], [[0.2, 0.3, 0.5]] * 2), "labels=model.classes_"),
        (lambda: pyclf.log_loss([0, 1], [0.5, 2]), "from 0 to 1"),
        (lambda: pyclf.train_test_split([1, 2], test_size=1.5), "test_size"),
        (lambda: pyclf.train_test_split([1, 2], [1]), "one length"),
        (lambda: cross_val_score(pyclf.SVC(), *blobs(4)), "5 folds"),
        (lambda: cross_val_score(pyclf.SVC(), *blobs(9), scoring="f2"), "Did you mean 'f1'"),
        (lambda: cross_val_score(pyclf.SVC(), [[1]] * 9 + [[None]], [0, 1] * 5), "row 10"),
        (lambda: default_pipeline("svm").fit([["1.5"], ["7"]], [0, 1]), "Convert it"),
        (lambda: pyclf.accuracy_score([0, 1, 1], [0.1, 0.8, 0.9]), "y_pred"),
        (lambda: default_pipeline("jungle"), "Choose from"),
    ],
)
def test_a_mistake_gets_its_remedy(call, message):
    with pytest.raises(PyclfError, match=message):
        call()


def test_a_search_picks_the_best_mean_and_refits_it_on_all_rows():
    X, y = blobs(60)
    ks = [1, 7, 40]
    search = pyclf.GridSearchCV(default_pipeline("knn"), {"n_neighbors": ks}).fit(X, y)
    models = [default_pipeline("knn").set_params(kneighborsclassifier__n_neighbors=k) for k in ks]
    means = [fmean(cross_val_score(model, X, y)) for model in models]
    assert close(search.cv_results_["mean_test_score"], means) and close(
        search.best_score_, max(means)
    )
    assert search.predict_proba(X) == models[means.index(max(means))].fit(X, y).predict_proba(X)


def test_compare_is_cross_validation_of_the_default_pipelines_with_the_folds_pooled():
    X, y = dataset("penguins")
    result = pyclf.compare(X, y)
    assert list(result.models) == USUAL and result.split == "stratified"
    assert all(result.models[name]["accuracy"] >= 0.95 for name in USUAL[1:])
    model = default_pipeline("tree")
    pooled = pyclf.cross_val_predict(model, X, y, random_state=0)
    assert result.models["tree"] == {
        "accuracy": pyclf.accuracy_score(y, pooled),
        "spread": pytest.approx(pstdev(cross_val_score(model, X, y, random_state=0))),
        "macro_f1": pyclf.f1_score(y, pooled, average="macro"),
        "balanced_accuracy": pyclf.balanced_accuracy_score(y, pooled),
    }


def test_compare_samples_for_the_slow_models_and_says_so(monkeypatch):
    for name in ("knn", "svm"):
        family, kind = FAMILIES[name]
        monkeypatch.setitem(FAMILIES, name, (family._replace(affordable_rows=lambda size: 0), kind))
    monkeypatch.setattr(sampling, "SMALLEST_SAMPLE", 20)
    X, y = blobs(100, 5)
    sampled, whole = pyclf.compare(X, y), pyclf.compare(X, y, all_rows=True)
    lines = [line.split()[0] for line in str(sampled).splitlines() if "sample of 20" in line]
    assert lines == ["knn", "svm"] and "sample" not in str(whole)
    assert sampled.models["tree"] == whole.models["tree"]
    rare = ["a"] * 98 + ["b", "c"]
    assert sorted(rare[i] for i in sampling.sampled_rows(list(range(100)), rare, 5)) == list(
        "aaabc"
    )


def test_a_huge_table_is_sampled_even_for_a_quick_model(monkeypatch):
    monkeypatch.setattr(sampling, "SMALLEST_SAMPLE", 20)
    monkeypatch.setattr(sampling, "LARGEST_SAMPLE", 100)
    for rows, expected in [(120, None), (200, 100)]:
        result = pyclf.compare(*blobs(rows, 5), models=["logistic"])
        assert result.models["logistic"].get("trained_on") == expected


def parallel_results(executor):
    X, y = dataset("iris")
    search = pyclf.GridSearchCV(pyclf.SVC(), {"C": [0.1, 1]}, executor=executor).fit(X, y)
    scores = cross_val_score(default_pipeline("knn"), X, y, executor=executor)
    return (
        scores,
        search.cv_results_,
        pyclf.compare(X, y, models=["knn", "forest"], executor=executor),
    )


def test_a_process_pool_gives_the_serial_results():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert parallel_results(pool) == parallel_results(None)


def test_a_dask_cluster_gives_the_serial_results():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with distributed.Client(n_workers=2, threads_per_worker=1, **options) as client:
        assert parallel_results(client.get_executor()) == parallel_results(None)
