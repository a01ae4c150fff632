"""Agreement with scikit-learn, run live, and the places where pyclf departs from it on purpose."""

import pytest
from support import MESSAGE_LABELS, MESSAGES, SHARED, dataset, needs_shared

import pyclf
from pyclf.core.folds import checked_stratified_folds
from pyclf.engines import svm
from pyclf.engines.tree import path_to_leaf

pytest.importorskip("sklearn")
import numpy as np  # noqa: E402
from sklearn import calibration, datasets, inspection, metrics, model_selection  # noqa: E402
from sklearn.metrics import pairwise  # noqa: E402
from sklearn.utils import all_estimators  # noqa: E402

THEIRS = dict(all_estimators())
SETS = ["iris", "penguins", "wisconsin", "weather", "wine", "breast_cancer", "digits"]
pytestmark = pytest.mark.filterwarnings("ignore")


def parts(name, raw=False):
    """Training rows, their labels, and test rows."""
    if hasattr(datasets, f"load_{name}") and name != "iris":
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    else:
        X, y = dataset(name)
        X = pyclf.OneHotEncoder().fit_transform(pyclf.SimpleImputer().fit_transform(X)).rows
    X = np.array(X) if raw else THEIRS["StandardScaler"]().fit_transform(X)
    train, test, labels, _ = model_selection.train_test_split(
        X, np.array(y), test_size=0.2, random_state=0
    )
    return train, labels, test


def both(name, train, labels, theirs=None, **settings):
    ours = getattr(pyclf, name)(**settings).fit(train, labels)
    return ours, THEIRS[name](**settings, **theirs or {}).fit(train, labels)


def agree(ours, theirs, tol):
    np.testing.assert_allclose(np.array(ours, float), theirs, rtol=0, atol=tol)
    return True


def tight_logistic(**settings):
    return THEIRS["LogisticRegression"](
        solver="newton-cholesky", tol=1e-11, max_iter=1000, **settings
    )


@pytest.mark.parametrize(
    "name, raw", [*((n, False) for n in SETS), ("wine", True), ("breast_cancer", True)]
)
def test_logistic_regression(name, raw):
    train, labels, test = parts(name, raw)
    options = [{}, {"solver": "lbfgs"}, {"alpha": 10, "fit_intercept": False}, {"alpha": 0.1}]
    for settings in options[:1] if name == "digits" else options:
        ours = pyclf.LogisticRegression(**settings).fit(train, labels)
        theirs = tight_logistic(C=1 / ours.alpha, fit_intercept=ours.fit_intercept).fit(
            train, labels
        )
        assert agree(ours.predict_proba(test), theirs.predict_proba(test), 1e-3)
        assert np.shape(ours.coef_) == theirs.coef_.shape


def dual_objective(model, a, vectors, gamma):
    settings = {"gamma": gamma, "degree": model.degree, "coef0": model.coef0}
    K = pairwise.pairwise_kernels(vectors, metric=model.kernel, filter_params=True, **settings)
    return np.abs(a).sum() - a @ K @ a / 2


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"kernel": "linear"},
        {"kernel": "poly"},
        {"kernel": "poly", "degree": 2, "coef0": 1},
        {"C": 10, "gamma": "auto"},
        {"C": 0.3, "gamma": 0.05},
    ],
    ids=str,
)
def test_the_svm(name, settings):
    train, labels, test = parts(name)
    if name == "digits" and settings:
        train, labels, test = train[:400], labels[:400], test[:60]
    ours, theirs = both(
        "SVC", train, labels, {"tol": 1e-9, "decision_function_shape": "ovo"}, **settings
    )
    sign = 1 if len(ours.classes_) == 2 else -1  # among more classes, libsvm's sign is the other
    margins = np.array([svm.decisions(ours.model, ours.centred(row)) for row in ours.read(test)])
    assert agree(sign * margins.squeeze(), theirs.decision_function(test), 2e-2)
    sure = np.abs(margins).min(axis=1) > 2e-2
    theirs.decision_function_shape = "ovr"
    assert agree(
        np.array(ours.decision_function(test))[sure], theirs.decision_function(test)[sure], 2e-2
    )

    pair = np.isin(labels, ours.classes_[-2:])  # the last machine, alone
    theirs.set_params(gamma=ours.gamma_).fit(train[pair], labels[pair])
    objectives = [
        dual_objective(ours, np.array(m.dual_coef_[-1]), np.array(m.support_vectors_), ours.gamma_)
        for m in (ours, theirs)
    ]
    assert objectives[0] == pytest.approx(objectives[1], rel=1e-5)
    if ours.kernel == "linear":
        assert agree(ours.coef_[-1:], theirs.coef_, 2e-2) and agree(
            ours.intercept_[-1:], theirs.intercept_, 2e-2
        )


@pytest.mark.parametrize("name", SETS)
def test_naive_bayes(name):
    train, labels, test = parts(name)
    varies = np.all([np.ptp(train[labels == c], axis=0) > 0 for c in set(labels)], axis=0)
    ours, theirs = both("GaussianNB", train[:, varies], labels)  # for the others, see below
    assert agree(ours.predict_proba(test[:, varies]), theirs.predict_proba(test[:, varies]), 1e-6)
    for alpha in (1, 0.2):
        ours, theirs = both("BernoulliNB", train, labels, alpha=alpha)
        assert agree(ours.predict_proba(test), theirs.predict_proba(test), 1e-6)
        ours, theirs = both("MultinomialNB", abs(train), labels, alpha=alpha)
        assert agree(ours.predict_log_proba(abs(test)), theirs.predict_log_proba(abs(test)), 1e-6)
        codes = THEIRS["OrdinalEncoder"]().fit_transform(train.round())
        ours, theirs = both("CategoricalNB", codes, labels, alpha=alpha)
        assert agree(ours.predict_proba(codes[:50]), theirs.predict_proba(codes[:50]), 1e-6)


@pytest.mark.parametrize("name", SETS)
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
def test_knn_away_from_ties(name, metric):
    train, labels, test = parts(name)
    test = test[:30] + np.random.default_rng(0).normal(0, 0.01, test[:30].shape)
    compared = 0
    for k, weights in ((5, "uniform"), (2, "distance"), (1, "uniform")):
        ours, theirs = both(
            "KNeighborsClassifier", train, labels, n_neighbors=k, weights=weights, metric=metric
        )
        clear = test[np.diff(theirs.kneighbors(test, k + 1)[0])[:, -1] > 1e-7]
        compared += len(clear)
        assert not len(clear) or agree(ours.predict_proba(clear), theirs.predict_proba(clear), 1e-6)
    assert compared or (name, metric) == ("weather", "chebyshev")


@pytest.mark.parametrize(
    "name, raw", [*((n, False) for n in SETS), ("wine", True), ("breast_cancer", True)]
)
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_every_split_of_a_tree_is_as_good_as_theirs(name, raw, criterion):
    """Equal splits abound, and scikit-learn picks among them by chance. So compare node by node."""
    train, labels, _ = parts(name, raw)
    for least in (1, 5):
        ours = pyclf.DecisionTreeClassifier(criterion, min_samples_leaf=least).fit(train, labels)
        members, R = {}, dict(zip(map(id, ours.nodes_), ours.impurities()))
        for i, row in enumerate(ours.read(train)):
            for node in path_to_leaf(ours.nodes_, row):
                members.setdefault(id(node), []).append(i)
        for node in ours.nodes_:
            item = members[id(node)]
            stump = THEIRS["DecisionTreeClassifier"](
                criterion=criterion, max_depth=1, min_samples_leaf=least
            )
            stump = stump.fit(train[item], labels[item]).tree_
            theirs = (stump.impurity * stump.n_node_samples)[1:].sum() / len(train)
            assert (stump.node_count == 3) == bool(node.split)
            if node.split:
                assert agree(
                    R[id(ours.nodes_[node.left])] + R[id(ours.nodes_[node.right])], theirs, 1e-9
                )


@pytest.mark.parametrize(
    "settings",
    [{"max_depth": 3}, {"min_samples_leaf": 40, "criterion": "entropy"}, {"ccp_alpha": 0.02}],
    ids=str,
)
def test_whole_trees_their_importances_and_pruning_away_from_ties(settings):
    X, y = datasets.make_classification(
        600, 5, n_informative=4, n_redundant=0, n_classes=3, random_state=1
    )
    X = X.astype("float32").astype(float)
    ours, theirs = both("DecisionTreeClassifier", X[:500], y[:500], **settings)
    assert agree(ours.predict_proba(X), theirs.predict_proba(X), 1e-12)
    assert agree(ours.feature_importances_, theirs.feature_importances_, 1e-9)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())
    if "max_depth" in settings:
        ours, theirs = (model.cost_complexity_pruning_path(X, y) for model in (ours, theirs))
        assert agree(ours, [theirs.ccp_alphas, theirs.impurities], 1e-9)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_the_wrappers_and_the_baseline(name):
    train, labels, test = parts(name)
    for kind, method in (
        ("OneVsRestClassifier", "predict_proba"),
        ("OneVsOneClassifier", "decision_function"),
    ):
        ours = getattr(pyclf, kind)(pyclf.LogisticRegression()).fit(train, labels)
        theirs = THEIRS[kind](tight_logistic()).fit(train, labels)
        assert agree(getattr(ours, method)(test), getattr(theirs, method)(test), 1e-3)
    ours, theirs = both("DummyClassifier", train, labels)
    assert agree(ours.predict_proba(test), theirs.predict_proba(test), 1e-12)
    assert np.array_equal(ours.predict(test), theirs.predict(test))


def test_preparation():
    X = np.array(dataset("wisconsin")[0].rows, float)
    strategies = [("SimpleImputer", {"strategy": s}) for s in ("mean", "median", "most_frequent")]
    for name, settings in [("StandardScaler", {}), *strategies]:
        ours, theirs = both(name, X, None, **settings)
        assert agree(ours.transform(X), theirs.transform(X), 1e-9)
    X = dataset("weather")[0].rows
    ours, theirs = both("OneHotEncoder", X[:2], None, {"handle_unknown": "ignore"})
    assert agree(ours.transform(X), theirs.transform(X).toarray(), 0)


@needs_shared
@pytest.mark.parametrize("name", ["MultinomialNB", "BernoulliNB"])
def test_a_spam_filter(name):
    X, y = pyclf.read_csv(SHARED / "real/sms.tsv").split_target(1)
    messages = X.column(1)
    words = both("CountVectorizer", messages[:4000], None)
    assert words[0].vocabulary_ == words[1].vocabulary_
    ours, theirs = (
        kind()
        .fit(counter.transform(messages[:4000]), y[:4000])
        .predict_proba(counter.transform(messages[4000:]))
        for kind, counter in zip((getattr(pyclf, name), THEIRS[name]), words)
    )
    assert agree(ours, theirs, 1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_metrics_and_splits(seed):
    random = np.random.default_rng(seed)
    truth, guess = random.integers(0, 4, 40), random.integers(1, 5, 40)
    assert np.array_equal(*(item.confusion_matrix(truth, guess) for item in (pyclf, metrics)))
    assert pyclf.accuracy_score(truth, guess) == metrics.accuracy_score(truth, guess)
    reports = [
        module.classification_report(truth, guess, digits=4).split() for module in (pyclf, metrics)
    ]
    assert reports[0][3:] == reports[1]
    for name in ("precision_score", "recall_score", "f1_score"):
        ours, theirs = getattr(pyclf, name), getattr(metrics, name)
        for average in ("macro", "micro", "weighted", None):
            for labels in (None, [3, 0]):
                settings = {"average": average, "labels": labels}
                assert agree(
                    ours(truth, guess, **settings), theirs(truth, guess, **settings), 1e-12
                )
        for positive in (0, 1):
            assert agree(
                *(f(truth % 2, guess % 2, pos_label=positive) for f in (ours, theirs)), 1e-12
            )

    shares, yes, p = random.dirichlet([1] * 4, 40), truth % 2, random.random(40).round(1)
    assert agree(pyclf.log_loss(truth, shares), metrics.log_loss(truth, shares), 1e-12)
    assert agree(pyclf.log_loss(yes, p), metrics.log_loss(yes, p), 1e-9)
    assert agree(pyclf.roc_curve(yes, p), metrics.roc_curve(yes, p, drop_intermediate=False), 1e-12)
    assert agree(pyclf.roc_auc_score(yes, p), metrics.roc_auc_score(yes, p), 1e-12)
    assert agree(
        *(module.calibration_curve(yes, p, n_bins=4) for module in (pyclf, calibration)), 1e-12
    )
    for size in (0.2, 0.25, 7):
        settings = {"test_size": size, "random_state": seed**12}
        rows = list(range(9 + 300 * seed))
        assert pyclf.train_test_split(rows, **settings) == model_selection.train_test_split(
            rows, **settings
        )


@pytest.mark.parametrize(
    "scoring", ["accuracy", "f1", "recall_macro", "precision_weighted", "roc_auc", "neg_log_loss"]
)
def test_cross_validation_and_search_on_the_same_folds(scoring):
    X, y, _ = parts("breast_cancer")
    settings = {"cv": list(model_selection.StratifiedKFold(3).split(X, y)), "scoring": scoring}
    ours = pyclf.GridSearchCV(pyclf.BernoulliNB(), {"alpha": [1, 50]}, **settings).fit(X, y)
    theirs = model_selection.GridSearchCV(
        THEIRS["BernoulliNB"](), {"alpha": [1, 50]}, **settings
    ).fit(X, y)
    for key in ("mean_test_score", "std_test_score"):
        assert agree(ours.cv_results_[key], theirs.cv_results_[key], 1e-6)
    assert ours.best_params_ == theirs.best_params_


@pytest.mark.parametrize("seed", range(5))
def test_the_splitters(seed):
    random = np.random.default_rng(seed)
    X, y, groups = np.zeros((37, 1)), random.choice(list("cab"), 37), random.integers(0, 11, 37)
    shuffled = {"n_splits": 2 + seed % 3, "shuffle": True, "random_state": seed}
    for name, settings in [
        ("KFold", {}),
        ("KFold", shuffled),
        ("StratifiedKFold", {}),
        ("StratifiedKFold", shuffled),
        ("GroupKFold", {"n_splits": 4}),
        ("LeaveOneOut", {}),
    ]:
        ours, theirs = (getattr(module, name)(**settings) for module in (pyclf, model_selection))
        folds = [
            [(list(a), list(b)) for a, b in item.split(X, y, groups)] for item in (ours, theirs)
        ]
        assert folds[0] == folds[1]
        assert ours.get_n_splits(X) == theirs.get_n_splits(X)


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_out_of_fold_predictions(method):
    X, y, _ = parts("wine")
    settings = {
        "cv": model_selection.GroupKFold(3),
        "groups": np.arange(len(y)) // 4,
        "method": method,
    }
    theirs = model_selection.cross_val_predict(THEIRS["GaussianNB"](), X, y, **settings)
    assert agree(pyclf.cross_val_predict(pyclf.GaussianNB(), X, y, **settings), theirs, 1e-6)


@pytest.mark.parametrize("scoring", [None, "balanced_accuracy", "neg_log_loss"])
def test_permutation_importance(scoring):
    X, y, _ = parts("wine")
    ours, theirs = (
        module.permutation_importance(model, X, y, scoring=scoring, n_repeats=3, random_state=4)
        for module, model in zip((pyclf, inspection), both("GaussianNB", X, y))
    )
    assert all(agree(ours[key], theirs[key], 1e-6) for key in theirs)


@pytest.mark.parametrize("seed", range(6))
def test_more_metrics(seed):
    random = np.random.default_rng(seed)
    truth, guess, p = (
        random.integers(0, 3, 30),
        random.integers(0, 4, 30),
        random.random(30).round(1),
    )
    assert agree(*(m.balanced_accuracy_score(truth, guess) for m in (pyclf, metrics)), 1e-12)
    curves = (m.precision_recall_curve(truth % 2, p, pos_label=seed % 2) for m in (pyclf, metrics))
    assert all(agree(ours, theirs, 1e-12) for ours, theirs in zip(*curves))
    for name in ("precision_score", "recall_score", "f1_score"):
        for labels in ([0], [1], [1, 0], [5]):
            found = (
                getattr(m, name)(truth % 2, guess % 2, labels=labels) for m in (pyclf, metrics)
            )
            assert agree(*found, 1e-12)


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_weights(name):
    train, labels, test = parts(name)
    weights = np.random.default_rng(0).uniform(0.1, 3, len(labels))
    for kind, settings, theirs_only, method, tol in [
        (
            "LogisticRegression",
            {"C": 0.5, "class_weight": "balanced"},
            {"solver": "newton-cholesky", "tol": 1e-10},
            "predict_proba",
            1e-3,
        ),
        (
            "SVC",
            {"gamma": 0.03, "class_weight": {0: 3, 1: 0.5}},
            {"tol": 1e-9},
            "decision_function",
            2e-2,
        ),
        ("GaussianNB", {}, {}, "predict_proba", 1e-6),
        ("BernoulliNB", {}, {}, "predict_proba", 1e-6),
    ]:
        ours = getattr(pyclf, kind)(**settings).fit(train, labels, weights)
        theirs = THEIRS[kind](**settings, **theirs_only).fit(train, labels, sample_weight=weights)
        assert agree(getattr(ours, method)(test), getattr(theirs, method)(test), tol), kind


def test_a_balanced_tree():
    X, y = datasets.make_classification(600, 5, weights=[0.85], random_state=1)
    X = X.astype("float32").astype(float)
    ours, theirs = both(
        "DecisionTreeClassifier", X, y, max_depth=2, min_samples_leaf=40, class_weight="balanced"
    )
    assert agree(ours.predict_proba(X), theirs.predict_proba(X), 1e-9)


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_calibration_and_a_threshold(name):
    train, labels, test = parts(name)
    cv = model_selection.StratifiedKFold(3)
    ours = pyclf.CalibratedClassifierCV(pyclf.SVC(gamma=0.03), cv).fit(train, labels)
    theirs = calibration.CalibratedClassifierCV(THEIRS["SVC"](gamma=0.03), cv=cv, ensemble=False)
    assert agree(ours.predict_proba(test), theirs.fit(train, labels).predict_proba(test), 5e-3)
    ours, theirs = (
        module.FixedThresholdClassifier(inner, threshold=0.05, pos_label=0).fit(train, labels % 2)
        for module, inner in [
            (pyclf, pyclf.GaussianNB()),
            (model_selection, THEIRS["GaussianNB"]()),
        ]
    )
    assert agree(ours.predict(test), theirs.predict(test), 0)


@pytest.mark.parametrize(
    "name", ["iris", "penguins", "wisconsin", "wine", "breast_cancer", "digits"]
)
def test_discriminant_analysis(name):
    train, labels, test = parts(name)
    ours, theirs = both("LinearDiscriminantAnalysis", train, labels)
    assert agree(ours.predict_proba(test), theirs.predict_proba(test), 1e-6)
    if name not in ("penguins", "digits"):  # where a class is flat, theirs refuses
        ours, theirs = both("QuadraticDiscriminantAnalysis", train, labels, {"tol": 1e-12})
        assert agree(ours.predict_proba(test), theirs.predict_proba(test), 1e-6)


@pytest.mark.parametrize("name", ["iris", "breast_cancer"])
def test_the_perceptron_in_the_same_order(name):
    ours, theirs = both("Perceptron", *parts(name)[:2], max_iter=20, tol=None, shuffle=False)
    assert agree(ours.coef_, theirs.coef_, 1e-9) and agree(ours.intercept_, theirs.intercept_, 1e-9)


@pytest.mark.parametrize(
    "name", ["RandomForestClassifier", "GradientBoostingClassifier", "MLPClassifier"]
)
def test_the_accuracy_of_the_models_that_cannot_agree_row_by_row(name):
    found = []
    for X, y, _ in map(parts, ["iris", "penguins", "wisconsin", "wine", "breast_cancer"]):
        folds = model_selection.StratifiedKFold(3, shuffle=True, random_state=0)
        models = getattr(pyclf, name)(), THEIRS[name](random_state=0)
        found.append([model_selection.cross_val_score(m, X, y, cv=folds).mean() for m in models])
    assert agree(*np.mean(found, axis=0), 0.01)


@pytest.mark.parametrize(
    "settings", [{}, {"degree": 3, "interaction_only": True, "include_bias": False}], ids=str
)
def test_polynomial_features(settings):
    X = parts("iris")[0]
    ours, theirs = both("PolynomialFeatures", X, None, **settings)
    assert agree(ours.transform(X), theirs.transform(X), 1e-12)


# The departures. Each is a row of the table in docs/scikit-learn.md.


def test_departure_a_class_that_is_constant_in_a_column():
    X, y = datasets.load_digits(return_X_y=True)
    folds = checked_stratified_folds(y.tolist(), 5, 0)
    ours = np.mean(pyclf.cross_val_score(pyclf.GaussianNB(), X, y, cv=folds))
    assert (
        ours
        > np.mean(model_selection.cross_val_score(THEIRS["GaussianNB"](), X, y, cv=folds)) + 0.04
    )


INCOMES = [[2e5, 0.001], [5e5, 0.002], [8e5, 0.003], [3e5, 0.011], [6e5, 0.012], [9e5, 0.013]]


@pytest.mark.parametrize(
    "name, settings, X, y, query, label",
    [
        ("GaussianNB", {}, INCOMES, "aaabbb", [8e5, 0.002], "a"),
        ("KNeighborsClassifier", {"n_neighbors": 3}, [[0]] * 8, "aabbbbbb", [0], "b"),
        ("KNeighborsClassifier", {"n_neighbors": 2}, [[0], [10]], "ab", [9], "b"),
        ("DecisionTreeClassifier", {}, [[1.76e9], [1.76e9 + 10]], "ab", [1.76e9 + 10], "b"),
        ("SVC", {}, [[1.76e9, x] for x in (0, 1, 2, 3, 8, 9)], "aaaabb", [1.76e9, 9], "b"),
    ],
)
def test_departure_in_a_label(name, settings, X, y, query, label):
    ours, theirs = both(name, X, list(y), **settings)
    assert ours.predict([query]) == [label] != theirs.predict([query]).tolist()


def test_departure_an_unseen_category_adds_no_term():
    ours, theirs = both("CategoricalNB", [[0], [1], [1]], list("abb"))
    assert agree(ours.predict_proba([[7]]), [[1 / 3, 2 / 3]], 1e-12)
    with pytest.raises(IndexError):
        theirs.predict([[7]])


def test_departure_log_loss_keeps_the_order_of_labels():
    arguments = (["yes", "no"], [[0.9, 0.1], [0.2, 0.8]])
    assert (
        pyclf.log_loss(*arguments, labels=["yes", "no"])
        < 0.2
        < metrics.log_loss(*arguments, labels=["yes", "no"])
    )


def test_departure_preparation_goes_by_the_kind_of_a_column():
    ours, theirs = both("OneHotEncoder", [[5], [7.5]], None)
    assert (ours.transform([[5]]), theirs.transform([[5]]).toarray().tolist()) == ([[5]], [[1, 0]])
    ours, theirs = both("CountVectorizer", MESSAGES, MESSAGE_LABELS)
    assert (
        ours.transform(["STRASSE"]) == [{"strasse": 1}] and theirs.transform(["STRASSE"]).sum() == 0
    )


def test_departure_a_tied_svm_vote_goes_by_the_margins():
    X, y = np.random.default_rng(1).normal(0, 5, (24, 2)), [0, 1, 2, 3] * 6
    new = np.random.default_rng(0).uniform(-15, 15, (500, 2))
    ours, theirs = both("SVC", X, y, kernel="linear", tol=1e-8)
    assert ours.predict(new).tolist() != theirs.predict(new).tolist()
    assert ours.predict(new).tolist() == theirs.set_params(break_ties=True).predict(new).tolist()


def test_departure_categorical_bayes_smooths_over_the_codes_that_it_saw():
    ours, theirs = both("CategoricalNB", [[1], [1], [2]], [0, 0, 1])
    for model, V in ((ours, 2), (theirs, 3)):
        first, second = 2 * 3 / (2 + V), 1 / (1 + V)
        assert agree(model.predict_proba([[1]])[0][0], first / (first + second), 1e-12)
