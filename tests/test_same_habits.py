"""The same call gives the same figures in both libraries, live."""

import pytest

import pyclf

np, _ = pytest.importorskip("numpy"), pytest.importorskip("sklearn")
from sklearn import ensemble, linear_model, metrics, preprocessing, tree  # noqa: E402
from sklearn import model_selection as selection  # noqa: E402
from sklearn.datasets import load_breast_cancer, load_iris  # noqa: E402
from sklearn.feature_extraction import text  # noqa: E402
from sklearn.naive_bayes import GaussianNB  # noqa: E402

X, Y = load_iris(return_X_y=True)
MESSAGES = pyclf.load_dataset("messages").column("message")


@pytest.mark.parametrize("n_jobs", [None, 2, -1])
def test_a_number_of_folds(n_jobs):
    theirs = selection.cross_val_score(GaussianNB(), X, Y, cv=7)
    assert pyclf.cross_val_score(pyclf.GaussianNB(), X, Y, cv=7, n_jobs=n_jobs) == pytest.approx(
        theirs
    )
    cv = selection.StratifiedKFold(5, shuffle=True, random_state=3)
    ours = pyclf.cross_val_score(
        pyclf.GaussianNB(),
        X,
        Y,
        random_state=3,
        n_jobs=n_jobs,
        scoring=lambda m, *data: m.score(*data),
    )
    assert ours == pytest.approx(selection.cross_val_score(GaussianNB(), X, Y, cv=cv))


@pytest.mark.parametrize("seed", range(20))
def test_stratify_picks_the_same_rows(seed):
    y = np.random.RandomState(seed).choice(list("dbca"), 40 + seed) if seed % 2 else Y
    options = {
        "stratify": y,
        "random_state": seed,
        "test_size": 0.23,
        "train_size": [None, 0.5][seed % 3 == 0],
    }
    rows = list(range(len(y)))
    assert pyclf.train_test_split(rows, **options) == selection.train_test_split(rows, **options)


@pytest.mark.parametrize(
    "scoring", [None, "f1", "recall_macro", "roc_auc", "neg_log_loss", "balanced_accuracy"]
)
def test_a_search_weighs_its_scores(scoring):
    rows, y = preprocessing.scale(X[50:, :2]), Y[50:] - 1
    weights, found = np.random.RandomState(0).exponential(size=100), []
    for search, model in [
        (pyclf.GridSearchCV, pyclf.LogisticRegression()),
        (selection.GridSearchCV, linear_model.LogisticRegression(tol=1e-9)),
    ]:
        fitted = search(model, {"C": [0.01, 1]}, scoring=scoring).fit(
            rows, y, sample_weight=weights
        )
        found.append(fitted.cv_results_["mean_test_score"])
    assert found[0] == pytest.approx(found[1], abs=1e-4)


def test_no_scoring_is_the_models_own_score():
    class Modest(pyclf.GaussianNB):
        def score(self, X, y):
            return 0.25

    for model in (Modest(), pyclf.make_pipeline(pyclf.StandardScaler(), Modest())):
        assert list(pyclf.cross_val_score(model, X, Y)) == [0.25] * 5


def test_a_step_is_replaced_before_its_settings_are_set():
    model = pyclf.Pipeline([("clf", pyclf.GaussianNB())])
    assert model.set_params(clf__C=5, clf=pyclf.SVC())[-1].C == 5
    wrapper = pyclf.OneVsRestClassifier(pyclf.GaussianNB())
    assert wrapper.set_params(estimator__C=5, estimator=pyclf.SVC()).estimator.C == 5


def test_fit_transform_takes_weights():
    w = np.arange(150) % 7
    theirs = preprocessing.StandardScaler().fit_transform(X, sample_weight=w)
    for step in (pyclf.StandardScaler(), pyclf.make_pipeline(pyclf.StandardScaler())):
        assert np.allclose(step.fit_transform(X, sample_weight=w), theirs)


def test_their_adaboost_over_our_tree():
    rows, y = load_breast_cancer(return_X_y=True)
    scores = [
        ensemble.AdaBoostClassifier(stump, n_estimators=10)
        .fit(rows[:400], y[:400])
        .score(rows[400:], y[400:])
        for stump in (pyclf.DecisionTreeClassifier(max_depth=1, min_samples_leaf=5), None)
    ]
    assert abs(scores[0] - scores[1]) < 0.02


@pytest.mark.parametrize("name", ["CountVectorizer", "TfidfVectorizer"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"ngram_range": (1, 2)},
        {"ngram_range": (2, 3), "stop_words": ["the", "you"]},
        {"lowercase": False},
    ],
)
def test_vectorizers(name, settings, tmp_path):
    ours, theirs = getattr(pyclf, name)(**settings), getattr(text, name)(**settings)
    bags, matrix = ours.fit_transform(MESSAGES), theirs.fit_transform(MESSAGES).toarray()
    assert ours.vocabulary_ == theirs.vocabulary_
    assert np.allclose([[bag.get(word, 0) for word in ours.vocabulary_] for bag in bags], matrix)
    model = pyclf.make_pipeline(ours, pyclf.MultinomialNB())
    pyclf.save(model.fit(MESSAGES, [i % 2 for i in range(len(MESSAGES))]), tmp_path / "m.json")
    exec(pyclf.export_python(pyclf.load(tmp_path / "m.json")), names := {})
    shares = [list(names["predict_proba"](message).values()) for message in MESSAGES]
    assert np.allclose(shares, model.predict_proba(MESSAGES))


@pytest.mark.parametrize(
    "options",
    [{"train_sizes": [100, 120]}, {"shuffle": True, "random_state": 1, "train_sizes": [0.5, 1.0]}],
)
def test_learning_curve(options):
    ours = pyclf.learning_curve(pyclf.GaussianNB(), X, Y, **options)
    assert all(map(np.allclose, ours, selection.learning_curve(GaussianNB(), X, Y, **options)))


def test_priors_and_the_least_rows_to_split():
    ours, theirs = (
        kind(priors=[0.2, 0.1, 0.7]).fit(X, Y) for kind in (pyclf.GaussianNB, GaussianNB)
    )
    assert np.allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    ours, theirs = (
        item.DecisionTreeClassifier(min_samples_split=50).fit(X[:, 3:], Y) for item in (pyclf, tree)
    )
    assert pyclf.export_text(ours) == tree.export_text(theirs)


def test_auc():
    precision, recall, _ = metrics.precision_recall_curve(Y == 1, X[:, 0])
    assert pyclf.auc(recall, precision) == pytest.approx(metrics.auc(recall, precision))


@pytest.mark.parametrize(
    "options", [{}, {"max_depth": 1, "feature_names": ["width"], "class_names": list("abc")}]
)
def test_export_text(options):
    ours, theirs = (item.DecisionTreeClassifier().fit(X[:, 3:], Y) for item in (pyclf, tree))
    assert pyclf.export_text(ours, **options) == tree.export_text(theirs, **options)


def test_plot_tree_takes_names_as_text():
    model = pyclf.DecisionTreeClassifier().fit(X[:, 3:], Y)
    svg = pyclf.plot_tree(
        model, feature_names=["<w>"], class_names=["a", "b", "&c"], filled=True
    ).svg
    assert "&lt;w&gt;" in svg and "&amp;c" in svg and "opacity" in svg


def test_whole_numbers_alone_are_encoded():
    codes = np.array([[3, 1], [1, 1], [2, 5]])
    theirs = preprocessing.OneHotEncoder().fit_transform(codes).toarray()
    assert np.array_equal(pyclf.OneHotEncoder().fit_transform(codes), theirs)
    assert pyclf.default_pipeline("lda").fit(codes, [0, 1, 1])[-1].n_features_in_ == 2


def test_an_array_of_weights_can_be_set_but_not_written_into():
    model = pyclf.LogisticRegression().fit(X[50:], Y[50:])
    before = model.predict(X)
    with pytest.raises(ValueError, match="read-only"):
        model.coef_[0, 0] = 0
    model.coef_, model.intercept_ = -model.coef_, -model.intercept_
    assert all(model.predict(X) != before)


@pytest.mark.parametrize("setting", [{"min_samples_split": 0.3}, {"min_samples_leaf": 0.21}])
def test_a_share_of_the_rows_for_a_split_or_a_leaf(setting):
    ours, theirs = (
        item.DecisionTreeClassifier(**setting).fit(X[:, 3:], Y) for item in (pyclf, tree)
    )
    assert pyclf.export_text(ours) == tree.export_text(theirs)


def test_a_prior_of_0_and_a_dense_encoder_are_taken():
    model = pyclf.GaussianNB(priors=[0.5, 0, 0.5]).fit(X, Y)
    assert 1 not in model.predict(X) and model.explain(X[70]).label == 2
    assert pyclf.OneHotEncoder(sparse_output=False).fit_transform([["a"], ["b"]]) == [
        [1, 0],
        [0, 1],
    ]
    with pytest.raises(pyclf.PyclfError, match="no sparse matrix"):
        pyclf.OneHotEncoder(sparse_output=True).fit([["a"]])
