"""What every estimator promises."""

import copy
import math
import pickle
import re

import pytest
from fitted import BARE, MODELS
from support import NAMES, blobs, close, prepared_rows

import pyclf
from pyclf import NotFittedError, PyclfError, Table, clone
from pyclf.engines import distances
from pyclf.maths.functions import softmax

STEPS = [pyclf.StandardScaler(), pyclf.SimpleImputer(), pyclf.OneHotEncoder()]


def data(seed=0):
    X, y = blobs(31, classes=3, seed=seed)
    return [[abs(a), abs(b)] for a, b in X], y


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return clone(request.param)


@pytest.fixture(params=MODELS + STEPS, ids=repr)
def estimator(request):
    return clone(request.param)


def use(estimator, X):
    methods = ["predict", "predict_proba", "decision_function", "transform"]
    return [getattr(estimator, name)(X) for name in methods if hasattr(estimator, name)]


def test_a_refit_forgets_the_first_fit(estimator):
    X, y = data()
    use(estimator.fit(*data(seed=1)), X)
    assert estimator.fit(X, y) is estimator
    assert use(estimator, X) == use(clone(estimator).fit(X, y), X)


def test_inputs_are_neither_changed_nor_kept(estimator):
    X, y = data()
    before = use(estimator.fit(X, y), X)
    assert (X, y) == data()
    for row in X:
        row[0] = 99
    y.reverse()
    assert use(estimator, data()[0]) == before


def test_pickling_and_copying_change_nothing(estimator):
    X, y = data()
    before = use(estimator.fit(X, y), X)
    assert (
        use(pickle.loads(pickle.dumps(estimator)), X) == use(copy.deepcopy(estimator), X) == before
    )


@pytest.mark.parametrize("names", [["z", "m", "a"], [10, 2, -1], ["z", "a"]])
def test_renamed_labels_come_back_renamed(model, names):
    X, y = data()
    y = [c % len(names) for c in y]
    model.fit(X, y)
    untied = X
    if isinstance(model.innermost(), pyclf.RandomForestClassifier):  # a tied vote goes by name
        untied = [x for x, p in zip(X, model.predict_proba(X)) if p.count(max(p)) == 1]
    expected = [names[c] for c in model.predict(untied)]
    assert model.fit(X, [names[c] for c in y]).predict(untied) == expected
    assert model.classes_ == sorted(names) and len(untied) > 20


def test_bools_come_back_as_bools(model):
    X, y = data()
    assert {type(label) for label in model.fit(X, [c == 1 for c in y]).predict(X)} == {bool}


def test_one_class_is_always_the_answer(model):
    X, _ = data()
    assert model.fit(X, ["only"] * len(X)).predict(X[:2]) == ["only", "only"]
    assert not hasattr(model, "predict_proba") or model.predict_proba(X[:1]) == [[1]]
    assert str(model.explain(X[0])).endswith("only")


def test_labels_probabilities_and_score_agree(model):
    X, y = data()
    labels = model.fit(X, y).predict(X)
    assert model.score(X, y) == pyclf.accuracy_score(y, labels)
    for p, label in zip(model.predict_proba(X), labels) if hasattr(model, "predict_proba") else ():
        assert close(sum(p), 1) and close(p[label], max(p))
    if hasattr(model, "predict_log_proba"):
        assert close(
            [list(map(math.exp, r)) for r in model.predict_log_proba(X)], model.predict_proba(X)
        )


def test_columns_are_matched_by_name(model):
    X, y = data()
    model.fit(Table(["a", "b"], X), y)
    swapped = Table(["B ", "extra", "a"], [[b, "?", a] for a, b in X])
    assert (
        model.predict(swapped)
        == model.predict([{"b": b, "a": a} for a, b in X])
        == model.predict(X)
    )
    with pytest.raises(PyclfError, match="'b'"):
        model.predict(Table(["a", "c"], X))


def test_no_fit_is_a_clear_error(estimator):
    with pytest.raises(NotFittedError, match="Call fit"):
        use(estimator, data()[0])


@pytest.mark.parametrize(
    "row, message",
    [
        ([1.0], r"Row 3 .* 1 values"),
        ([1.0, math.inf], r"row 3, column 2 .* inf"),
        ([1.0, 10**400], r"row 3, column 2"),
        ([1.0, object()], r"row 3, column 2"),
        (1.0, "list of rows"),
    ],
)
def test_a_bad_row_is_named_and_leaves_nothing_half_fitted(estimator, row, message):
    X, y = data()
    bad = [*X[:2], row, *X[3:]]
    with pytest.raises(PyclfError, match=message):
        use(estimator.fit(X, y), bad)
    with pytest.raises(PyclfError, match=message):
        estimator.fit(bad, y)
    with pytest.raises(NotFittedError):
        use(estimator, X)


@pytest.mark.parametrize("model", BARE, ids=repr)
def test_nan_in_a_list_is_refused_by_a_bare_model(model):
    with pytest.raises(PyclfError, match=r"X\[0\]\[1\].* None"):
        clone(model).fit([[1.0, math.nan]] * 4, [0, 1] * 2)


@pytest.mark.parametrize("X", [[], [[]], None, "abc"])
def test_empty_input_is_a_clear_error(estimator, X):
    with pytest.raises(PyclfError):
        estimator.fit(X, [0])
    with pytest.raises(PyclfError):
        use(estimator.fit(*data()), X)


@pytest.mark.parametrize(
    "y, message",
    [
        ([0, 1], "31 rows"),
        ([0] * 30 + [None], "row 31"),
        ([0] * 30 + [math.nan], "row 31"),
        ([0] * 30 + ["0"], "mix str"),
        ([i / 7 for i in range(31)], "measurement"),
    ],
)
def test_bad_labels_are_a_clear_error(model, y, message):
    with pytest.raises(PyclfError, match=message):
        model.fit(data()[0], y)


def test_every_setting_is_checked_and_none_can_be_invented(estimator):
    for name in estimator.get_params(deep=False):
        with pytest.raises(PyclfError):
            clone(estimator).set_params(**{name: "nonsense"}).fit(*data())
    with pytest.raises(PyclfError, match="no setting"):
        estimator.set_params(colour="red")


@pytest.mark.parametrize(
    "kind, name, bad, good",
    [
        (pyclf.LogisticRegression, "alpha", -1, 0),
        (pyclf.LogisticRegression, "learning_rate", 0, 1e-9),
        (pyclf.LogisticRegression, "max_iter", 0, 1),
        (pyclf.KNeighborsClassifier, "n_neighbors", 0, 1),
        (pyclf.KNeighborsClassifier, "n_neighbors", 32, 31),
        (pyclf.MixedNB, "alpha", math.nan, 0),
        (pyclf.SVC, "C", 0, 1e-9),
        (pyclf.SVC, "tol", 0, 1e-6),
        (pyclf.SVC, "gamma", 0, 1e-9),
        (pyclf.SVC, "degree", 0, 1),
        (pyclf.SVC, "coef0", math.inf, -1),
        (pyclf.DecisionTreeClassifier, "max_depth", 0, 1),
        (pyclf.DecisionTreeClassifier, "min_samples_leaf", 0, 99),
        (pyclf.DecisionTreeClassifier, "ccp_alpha", -0.1, 0),
    ],
)
def test_a_setting_is_taken_up_to_its_bound(kind, name, bad, good):
    assert len(kind(**{name: good}).fit(*data()).predict([[1, 1]])) == 1
    with pytest.raises(PyclfError, match=name):
        kind(**{name: bad}).fit(*data())


def test_the_defaults_are_the_documented_ones():
    defaults = {type(m).__name__: list(m.get_params().values()) for m in BARE}
    assert defaults["LogisticRegression"] == [1.0, "auto", 0.1, 1000, 3e-7, True, *[None] * 4]
    assert defaults["KNeighborsClassifier"] == [5, "uniform", "minkowski", "auto", 2, None]
    assert defaults["SVC"] == [1.0, "rbf", 3, "scale", 0.0, 1e-3, None, None]
    assert defaults["DecisionTreeClassifier"] == ["gini", None, 1, 0.0, None, None, 2]
    assert defaults["MixedNB"] == defaults["MultinomialNB"] == [1.0, None]


@pytest.mark.parametrize("name", NAMES)
def test_a_category_is_known_in_any_spelling(name):
    X = [["Café", 1], ["tea", 1]] * 4
    model = pyclf.default_pipeline(name).fit(X, ["a", "b"] * 4)
    assert use(model, [[" CAFE\u0301", 1], ["Tea", 1], ["?", 1]]) == use(model, [*X[:2], [None, 1]])


def test_log_probabilities_outlast_the_probabilities():
    model = pyclf.LogisticRegression().fit([[0], [1]], [0, 1])
    [logs] = model.predict_log_proba([[1e5]])
    assert softmax(logs) == [0, 1] and close(logs[0], -model.decision_function([[1e5]])[0])


def test_an_estimator_is_only_itself_and_prints_only_what_was_changed(estimator):
    assert len({estimator, clone(estimator)}) == 2
    assert not re.search(r"alpha=1\.0|tol=(?!0\.0,|0\.0\))|weights=|criterion=", repr(estimator))


def test_a_wrapper_prints_as_it_is_written():
    assert repr(pyclf.OneVsOneClassifier(pyclf.SVC())) == "OneVsOneClassifier(estimator=SVC())"


@pytest.mark.parametrize(
    "model",
    [
        pyclf.KNeighborsClassifier(1),
        pyclf.SVC(gamma="auto"),
        *(m for m in BARE if not {"n_neighbors", "cv"} & {*m.get_params()}),
    ],
    ids=repr,
)
def test_one_row_is_enough_to_fit(model):
    assert clone(model).fit([[1, 2]], ["a"]).predict([[3, 4]]) == ["a"]


def test_no_naive_bayes_model_is_a_kind_of_another():
    kinds = [type(model) for model in BARE if type(model).__name__.endswith("NB")]
    assert len(kinds) == 5 and all(issubclass(a, b) == (a is b) for a in kinds for b in kinds)


@pytest.mark.parametrize("name", ["logistic", "knn", "bayes", "svm", "lda", "qda"])
def test_a_column_that_varies_only_by_rounding_decides_nothing(name):
    X, y = blobs(30)
    noisy = [[*x, 0.1 + 0.2 if i % 7 == 0 else 0.3] for i, x in enumerate(X)]
    plain, model = (pyclf.default_pipeline(name).fit(rows, y) for rows in (X, noisy))
    assert model.predict([[*x, 0.31] for x in X]) == plain.predict(X)


@pytest.mark.parametrize("name", ["knn", "svm"])
def test_skipping_rare_columns_changes_no_score(name, monkeypatch):
    X, y = blobs(120)
    X = [[*x, f"v{i % 40}"] for i, x in enumerate(X)]
    quick = pyclf.default_pipeline(name).set_params(**{"tol": 1e-9} if name == "svm" else {})
    expected = use(quick.fit(X, y), X)
    assert distances.has_many_rare_columns(prepared_rows(quick, X))
    monkeypatch.setattr(distances, "rare_columns", lambda rows: [False])
    assert close(use(clone(quick).fit(X, y), X), expected, 1e-6)
