"""What those who come from NumPy, pandas and scikit-learn write gives what they expect."""

import datetime
import inspect
import pickle
from collections import Counter

import pytest
from fitted import BARE, MODELS
from support import blobs, close, dataset, exported, prepared_rows

import pyclf
from pyclf import PyclfError, clone, default_pipeline, make_pipeline

np, pandas, polars, _ = map(pytest.importorskip, ["numpy", "pandas", "polars", "sklearn"])
from sklearn import (  # noqa: E402
    compose,
    linear_model,
    metrics,
    model_selection,
    neighbors,
    preprocessing,  # noqa: E402
)

METHODS = ["predict", "predict_proba", "predict_log_proba", "decision_function"]
FORMS = {
    "array": np.array,
    "pandas": lambda X: pandas.DataFrame(X, columns=["column1", "column2"]),
    "polars": lambda X: polars.DataFrame(X, schema=["column1", "column2"], orient="row"),
}


def data(classes=2):
    X, y = blobs(30, classes=classes)
    return np.abs(X).tolist(), y


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_arrays_and_frames_give_arrays_and_lists_give_lists(model, form, tmp_path):
    X, y = data(3 if form == "pandas" else 2)
    given = FORMS[form](X)
    plain, model = clone(model).fit(X, y), clone(model).fit(given, np.array(y))
    assert type(plain.classes_) is list and model.classes_.tolist() == plain.classes_
    for name in (name for name in METHODS if hasattr(plain, name)):
        expected = getattr(plain, name)(X)
        assert type(expected) is list and getattr(model, name)(X) == expected
        assert getattr(model, name)(given).tolist() == expected
        assert getattr(plain, name)(given).tolist() == expected
    assert np.mean(model.predict(given) == np.array(y)) == model.score(given, y)
    assert str(model.explain(given[:1] if form != "array" else given[0])) == str(
        plain.explain(X[0])
    )
    assert exported(model)(X[0]) == plain.predict(X[:1])[0]
    pyclf.save(model, tmp_path / "m.json")
    assert pyclf.load(tmp_path / "m.json").predict(X) == plain.predict(X)
    assert pickle.loads(pickle.dumps(model)).classes_.shape == (len(set(y)),)
    assert type(model.fit(X, y).classes_) is list


def test_so_do_the_results_that_tutorials_index():
    X, y = map(np.array, data())
    svm, tree = pyclf.SVC(kernel="linear").fit(X, y), pyclf.DecisionTreeClassifier().fit(X, y)
    assert np.array_equal(svm.support_vectors_[:, 0], X[svm.support_, 0])
    assert np.allclose(X @ svm.coef_.T + svm.intercept_, svm.decision_function(X)[:, None])
    assert default_pipeline("logistic").fit(X, y)[-1].coef_.shape == (1, 2)
    assert tree.feature_importances_.shape == pyclf.StandardScaler().fit(X).mean_.shape == (2,)
    assert pyclf.cross_val_score(tree, X, y).shape == (5,)
    assert pyclf.cross_val_predict(tree, X, y, method="predict_proba").shape == (30, 2)
    assert pyclf.confusion_matrix(y, tree.predict(X)).ravel().tolist() == [15, 0, 0, 15]
    assert [type(item) for item in pyclf.roc_curve(y, X[:, 0])] == [np.ndarray] * 3
    assert pyclf.recall_score(y, y, average=None).mean() == 1


@pytest.mark.parametrize(
    "settings",
    [{}, {"train_size": 0.7}, {"train_size": 9, "test_size": 0.2}, {"shuffle": False}],
    ids=str,
)
def test_a_split_keeps_each_kind_and_picks_scikit_learns_rows(settings):
    X, y = data()
    frame = pandas.DataFrame(X, index=range(100, 130))
    given = np.array(X), frame, frame[0], FORMS["polars"](X), polars.Series(y), y
    ours = pyclf.train_test_split(*given, random_state=3, **settings)
    for item, theirs in zip(
        ours, model_selection.train_test_split(*given, random_state=3, **settings)
    ):
        assert type(item) is type(theirs)
        assert item.equals(theirs) if hasattr(item, "equals") else np.array_equal(item, theirs)


def test_a_stratified_split_can_leave_rows_out():
    _, y = data()
    train, test = pyclf.train_test_split(y, train_size=10, test_size=6, stratify=y)
    assert (Counter(train), Counter(test)) == ({0: 5, 1: 5}, {0: 3, 1: 3})
    for settings in ({"train_size": 20, "test_size": 11}, {"shuffle": False, "stratify": y}):
        with pytest.raises(PyclfError):
            pyclf.train_test_split(y, **settings)


@pytest.mark.parametrize("names", [["a", 2020, "c", "d"], [2019, 2020, 2021, 2022], [0, 1, 2, 3]])
def test_columns_named_by_numbers_are_matched_by_name(names):
    X, y = dataset("iris")
    frame = pandas.DataFrame(X.rows, columns=names)
    model = pyclf.GaussianNB().fit(frame, y)
    turned, expected = frame[names[::-1]], model.predict(X.rows)
    assert model.predict(turned).tolist() == expected
    assert model.predict([row for _, row in turned.iterrows()]) == expected
    assert clone(model).fit(turned, y).predict(frame).tolist() == expected


def test_mere_numbering_goes_by_position_beside_real_names():
    X, y = data()
    named, numbered = FORMS["pandas"](X), pandas.DataFrame(X)
    for first, second in ((named, numbered), (numbered, named)):
        model = pyclf.GaussianNB().fit(first, y)
        assert model.predict(second).tolist() == model.predict(X)


@pytest.mark.parametrize("ragged", [False, True])
def test_records_of_whole_numbers_are_columns(ragged):
    records = [
        {"age": 20 + 40 * (i % 2) + i % 5, "income": 50000 + 997 * (i * 7 % 30)} for i in range(30)
    ]
    if ragged:
        del records[4]["income"]
    y = [i % 2 for i in range(30)]
    assert pyclf.cross_val_score(default_pipeline("knn"), records, y) == [1.0] * 5
    assert default_pipeline("knn").fit(records, y).predict(records) == y
    with pytest.raises(PyclfError, match="'income'"):
        default_pipeline("knn").fit(records, y).predict([{"age": 20, "incme": 1}])


def test_word_counts_stay_word_counts_even_if_all_have_the_same_words():
    bags = [{"a": 3, "b": 1}, {"a": 1, "b": 3}]
    assert pyclf.MultinomialNB().fit(bags, ["x", "y"]).predict([{"b": 1, "c": 2}]) == ["y"]
    counter = pyclf.CountVectorizer()
    for X in (counter.fit_transform(["aa aa aa bb", "aa bb bb bb"]), list(map(Counter, bags))):
        assert pyclf.LogisticRegression().fit(X, [0, 1]).predict([{"bb": 5, "b": 5}]) == [1]


def test_a_series_of_messages_gives_arrays_all_the_way():
    messages, y = pandas.Series(["win a prize", "see you", "win win", "see me"]), [1, 0, 1, 0]
    X = pyclf.CountVectorizer().fit_transform(messages)
    assert np.sum(pyclf.MultinomialNB().fit(X, y).predict(X) == 1) == 2


@pytest.mark.parametrize("name", ["StandardScaler", "PolynomialFeatures"])
def test_true_and_false_count_as_numbers(name):
    frame = pandas.get_dummies(pandas.DataFrame({"x": [1, 2, 4.0], "c": ["a", "b", "b"]}))
    ours, theirs = (getattr(home, name)().fit(frame) for home in (pyclf, preprocessing))
    assert np.allclose(ours.transform(frame), theirs.transform(frame))
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    with pytest.raises(PyclfError, match="row 1, column 'c_a'.* True, False"):
        ours.transform([[1, "maybe", True]])


def test_a_column_that_varies_only_by_rounding_is_only_shifted():
    scaler = pyclf.StandardScaler().fit([[0.1 + 0.2], [0.3], [0.3]])
    assert close(scaler.transform([[0.31]]), [[0.01]])


def as_numpy(value):
    kinds = {bool: np.bool_, int: np.int64, float: np.float32, str: np.str_}
    return kinds[type(value)](value) if type(value) in kinds else value


@pytest.mark.parametrize(
    "model",
    [*BARE, pyclf.SVC(kernel="poly", gamma=0.5), pyclf.KNeighborsClassifier(p=3.0)],
    ids=repr,
)
def test_numpy_numbers_as_settings_are_saved_and_exported(model, tmp_path):
    X, y = data()
    settings = {name: as_numpy(value) for name, value in model.get_params(deep=False).items()}
    model = clone(model).set_params(**settings).fit(X, y)
    pyclf.save(model, tmp_path / "m.json")
    assert exported(model)(X[0]) == pyclf.load(tmp_path / "m.json").predict(X[:1])[0]


MOMENTS = [datetime.datetime(2024, 1, 1) + datetime.timedelta(hours=30 * i) for i in range(8)]
DATED = [
    *(polars.DataFrame({"d": MOMENTS}).cast(polars.Datetime(unit)) for unit in ("ms", "us", "ns")),
    *(pandas.DataFrame({"d": MOMENTS}).astype(f"datetime64[{unit}]") for unit in ("s", "ns")),
    pandas.DataFrame(
        {"d": pandas.Series(MOMENTS).dt.tz_localize("UTC").dt.tz_convert("Etc/GMT-9")}
    ),
    np.array(MOMENTS, "datetime64[ns]")[:, None],
    [[moment] for moment in MOMENTS],
]


@pytest.mark.parametrize("X", DATED)
def test_dates_are_dates_in_any_unit(X):
    y = [0] * 4 + [1] * 4
    model = pyclf.DecisionTreeClassifier().fit(X, y)
    assert "<= 2024-01-05 09:00:00: 0" in model.rules()
    assert all(list(model.predict(other)) == y for other in DATED)
    assert list(map(exported(model), [["2024-01-05"], ["2024-01-06"]])) == [0, 1]


def test_durations_are_days_and_a_missing_date_is_a_gap():
    spans = [datetime.timedelta(hours=36), None]
    for frame in (polars.DataFrame({"d": spans}), pandas.DataFrame({"d": spans})):
        assert pyclf.SimpleImputer().fit_transform(frame).tolist() == [[1.5], [1.5]]
    dates = pandas.DataFrame({"d": [datetime.date(1970, 1, 3), pandas.NaT]})
    assert pyclf.SimpleImputer().fit_transform(dates).tolist() == [[2], [2]]


def test_a_slice_of_a_pipeline_is_a_pipeline():
    X, y = dataset("penguins")
    model = default_pipeline("logistic").fit(X, y)
    prepared = model[:-1].transform(X)
    assert prepared.rows == prepared_rows(model, X) and model[-1:].predict(
        prepared
    ) == model.predict(X)
    assert model[:-1].get_feature_names_out() == prepared.columns and len(model[1:3]) == 2
    assert not hasattr(model, "transform") and not hasattr(model[:-1], "predict_proba")
    for call in (model[:-1].predict, lambda X: pyclf.cross_val_score(model[:-1], X, y)):
        with pytest.raises(PyclfError):
            call(X)


def test_a_pipeline_of_steps_is_a_step(tmp_path):
    X, y = dataset("penguins")
    flat = default_pipeline("logistic").fit(X, y)
    nested = make_pipeline(clone(flat[:-1]), pyclf.LogisticRegression()).fit(X, y)
    pyclf.save(nested, tmp_path / "m.json")
    assert str(pyclf.load(tmp_path / "m.json").explain(X[3])) == str(flat.explain(X[3]))
    assert exported(nested)(X[0]) == y[0]


def test_our_steps_in_their_column_transformer_and_that_in_our_pipeline():
    table, y = dataset("penguins")
    X = pandas.DataFrame(table.rows, columns=table.columns)
    numbers, found = table.columns[1:5], []
    for home, imputer in [(pyclf, pyclf), (preprocessing, pytest.importorskip("sklearn.impute"))]:
        steps = make_pipeline(imputer.SimpleImputer(), home.StandardScaler())
        both = compose.make_column_transformer((steps, numbers), (home.OneHotEncoder(), ["island"]))
        model = make_pipeline(both, pyclf.LogisticRegression())
        search = pyclf.GridSearchCV(model, {"C": [1, 2]}, cv=2).fit(X, y)
        found.append([both.fit_transform(X), search.predict_proba(X)])
        assert len(both.get_feature_names_out()) == 7
        with pytest.raises(PyclfError, match="own library's tools"):
            pyclf.permutation_importance(search, X, y)
    assert all(map(np.allclose, *found))


@pytest.mark.parametrize("home", [pyclf, model_selection])
@pytest.mark.parametrize(
    "name, settings",
    [
        ("accuracy_score", {}),
        ("recall_score", {"pos_label": "a"}),
        ("f1_score", {"average": "macro", "pos_label": None}),
        ("roc_auc_score", {"response_method": "predict_proba"}),
        ("log_loss", {"response_method": "predict_proba", "greater_is_better": False}),
    ],
)
def test_our_metrics_in_make_scorer(home, name, settings):
    X, y = map(np.array, data())
    y, cv = np.array(["a", "b"])[y], model_selection.StratifiedKFold(3)
    ours, theirs = (
        metrics.make_scorer(getattr(item, name), **settings) for item in (pyclf, metrics)
    )
    found = [
        home.cross_val_score(pyclf.GaussianNB(), X, y, cv=cv, scoring=s) for s in (ours, theirs)
    ]
    assert np.allclose(*found) and name in repr(ours)


def test_a_scoring_function_and_another_librarys_model_get_arrays():
    X, y = map(np.array, data())
    model = linear_model.LogisticRegression()
    item = pyclf.cross_val_score(model, X, y, scoring=lambda m, X, y: np.mean(m.predict(X) == y))
    assert np.array_equal(item, pyclf.cross_val_score(model, X, y))
    assert pyclf.cross_val_score(model, X, y, scoring="roc_auc").shape == (5,)


class Halves:
    def split(self, X, y):
        yield np.arange(0, X.shape[0], 2), np.arange(1, X.shape[0], 2)


@pytest.mark.parametrize(
    "cv, count",
    [
        (None, 5),
        (Halves(), 1),
        (model_selection.ShuffleSplit(3, random_state=0), 3),
        (model_selection.RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=0), 4),
        (model_selection.TimeSeriesSplit(2), 2),
    ],
)
def test_any_splitter_is_a_cv(cv, count):
    X, y = map(np.array, data())
    assert len(pyclf.cross_val_score(pyclf.GaussianNB(), X, y, cv=cv)) == count
    if type(cv).__module__.startswith("sklearn"):
        assert pyclf.compare(X, y, models=["bayes"], cv=cv).folds == count


@pytest.mark.parametrize("p", [1, 2, 3, 1.5])
def test_minkowski(p):
    X, y = blobs(60, 3)
    ours, theirs = (
        home.KNeighborsClassifier(p=p, weights="distance") for home in (pyclf, neighbors)
    )
    new = blobs(10, 3, seed=1)[0]
    assert np.allclose(ours.fit(X, y).predict_proba(new), theirs.fit(X, y).predict_proba(new))


def test_a_huge_c_means_no_penalty():
    X, y = blobs(40)
    huge, none = pyclf.LogisticRegression(C=1e20, random_state=1), pyclf.LogisticRegression(alpha=0)
    assert huge.fit(X, y).summary().rows == none.fit(X, y).summary().rows


def test_a_y_of_one_column():
    X, y = data()
    expected = pyclf.GaussianNB().fit(X, y).predict(X)
    for column in (np.array(y)[:, None], pandas.DataFrame({"y": y}), polars.DataFrame({"y": y})):
        assert pyclf.GaussianNB().fit(X, column).predict(X) == expected
    with pytest.raises(PyclfError, match="one label"):
        pyclf.GaussianNB().fit(X, np.array([y, y]).T)


@pytest.mark.parametrize("labels", [None, [1, 2, 3], ["low", "mid", "high"]])
def test_the_bands_of_pd_cut_are_categories(labels):
    X = pandas.DataFrame({"age": pandas.cut([5, 30, 70] * 4, [0, 18, 65, 99], labels=labels)})
    y = pandas.cut([0, 1, 0] * 4, 2, labels=["no", "yes"])
    assert default_pipeline("logistic").fit(X, y).score(X, y) == 1


def test_target_names_and_refit():
    assert "  cat  " in pyclf.classification_report(
        [0, 1], [0, 1], target_names=np.array(["cat", "b"])
    )
    with pytest.raises(PyclfError, match="1 target_names"):
        pyclf.classification_report([0, 1], [0, 1], target_names=["cat"])
    search = pyclf.GridSearchCV(pyclf.SVC(), {"C": [1, 2]}, refit=False).fit(*data())
    assert "C" in search.best_params_ and not hasattr(search, "best_estimator_")
    with pytest.raises(PyclfError, match="refit=False"):
        search.predict(data()[0])


@pytest.mark.parametrize(
    "call, said",
    [
        (lambda: pyclf.KNeighborsClassifier(n_neighbours=3), "Did you mean 'n_neighbors'"),
        (lambda: pyclf.SVC(probability=True), r"CalibratedClassifierCV\(SVC"),
        (lambda: pyclf.SVC().set_params(probability=True), "CalibratedClassifierCV"),
        (lambda: pyclf.LogisticRegression(penalty="l1"), "always L2"),
        (lambda: pyclf.LogisticRegression(solver="liblinear").fit(*data()), "Leave it out"),
        (lambda: pyclf.StandardScaler(with_mean=False), "none at all"),
        (lambda: pyclf.StandardScaler([[1]]), "Give the data to fit"),
        (lambda: pyclf.KFold(n_split=3), "Did you mean 'n_splits'"),
        (lambda: pyclf.train_test_split([1, 2], testsize=1), "Did you mean 'test_size'"),
        (lambda: pyclf.cross_val_score(pyclf.SVC(), *data(), n_jobs=0), "number of processes"),
        (lambda: pyclf.f1_score([1], [1], zero_division=0), "counts as 0"),
        (lambda: pyclf.cross_val_score(pyclf.SVC(), *data(), executor=2), "Executor"),
        (lambda: pyclf.SVC().fit(*data()).explain(pandas.Series([], dtype=float)), "0 values"),
    ],
)
def test_a_habit_that_cannot_be_served_is_told_what_to_write(call, said):
    with pytest.raises(PyclfError, match=said):
        call()


def test_help_shows_the_settings():
    assert list(inspect.signature(pyclf.MultinomialNB).parameters) == ["alpha", "class_weight"]


def test_pictures_take_arrays():
    X, y = data()
    drawn = []
    for form in (list, np.array):
        rows, labels = form(X), form(y)
        model = default_pipeline("svm").fit(rows, labels)
        scores, tree = model.decision_function(rows), default_pipeline("tree").fit(rows, labels)
        pictures = [
            pyclf.plot_decision_regions(model, rows, labels),
            pyclf.plot_confusion_matrix(labels, model.predict(rows)),
            pyclf.plot_roc(labels, scores),
            pyclf.plot_precision_recall(labels, scores),
            pyclf.plot_calibration(labels, form([x % 1 for x, _ in X])),
            pyclf.plot_importances(tree),
            pyclf.plot_tree(tree),
            pyclf.plot_curves({"rows": rows}, dots={"rows": rows}),
        ]
        drawn.append([picture.svg for picture in pictures])
    assert drawn[0] == drawn[1]


def test_a_date_is_refused_where_training_had_plain_numbers():
    model = pyclf.GaussianNB().fit(DATED[0].cast(polars.Int64), [0] * 4 + [1] * 4)
    with pytest.raises(PyclfError, match="column 'd'.* is a date"):
        model.predict(DATED[0])
