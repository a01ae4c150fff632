"""A weight of 2 is the row twice, but where rows are counted: in a bootstrap, and a least leaf."""

import pytest
from fitted import BARE
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    MESSAGE_LABELS,
    MESSAGES,
    NAMES,
    blobs,
    close,
    mixed_rows,
    small_pipeline,
    vectors,
)

import pyclf
from pyclf import PyclfError, default_pipeline
from pyclf.core.weights import has_parameter
from pyclf.models.families import MODELS

WEIGHTED = [name for name in NAMES if has_parameter(small_pipeline(name)[-1].learn, "weights")]
CLASS_WEIGHTED = [model for model in BARE if "class_weight" in model.get_params()]


def scores(model, X):
    return [list(model.explain(x).scores.values()) for x in X]


def exact(model):
    tight = {"tol": 1e-9} if "tol" in getattr(model, "model", model).get_params() else {}
    return pyclf.clone(model).set_params(**tight)


def repeated(X, y, weights):
    places = [i for i, weight in enumerate(weights) for _ in range(weight)]
    return [X[i] for i in places], [y[i] for i in places]


@pytest.mark.parametrize("name", [name for name in WEIGHTED if name != "forest"])
@settings(max_examples=settings().max_examples // 3)
@given(mixed_rows(), st.data())
def test_through_a_default_pipeline(name, rows, data):
    X, y = rows
    weights = [1, 2, *data.draw(vectors(len(y) - 2, st.integers(0, 3)))]
    one, other = (exact(small_pipeline(name)) for _ in "12")
    one.fit(X, y, sample_weight=weights), other.fit(*repeated(X, y, weights))
    assert one.classes_ == other.classes_ and close(scores(one, X), scores(other, X), 1e-3)


@pytest.mark.parametrize(
    "model",
    [
        *(model for model in CLASS_WEIGHTED if not hasattr(model, "bootstrap")),
        pyclf.RandomForestClassifier(3, max_depth=2, bootstrap=False),
        pyclf.DecisionTreeClassifier("entropy", max_depth=2, class_weight="balanced"),
        pyclf.OneVsRestClassifier(pyclf.LogisticRegression()),
        pyclf.OneVsOneClassifier(pyclf.GaussianNB()),
        pyclf.make_pipeline(pyclf.SimpleImputer("median"), pyclf.SVC(kernel="poly", tol=1e-9)),
    ],
    ids=repr,
)
def test_in_each_model(model):
    rows, y = blobs(30, classes=3)
    X, weights = (
        [[round(abs(x), 1) for x in row] for row in rows],
        [i * i % 4 + i % 5 % 2 for i in range(30)],
    )
    one, other = (
        exact(model).fit(X, y, sample_weight=weights),
        exact(model).fit(*repeated(X, y, weights)),
    )
    assert close(scores(one, X), scores(other, X), 1e-5)
    assert not close(scores(one, X), scores(exact(model).fit(X, y), X), 1e-3)


@given(vectors(6, st.integers(1, 3)))
def test_in_words_and_the_choice_of_a_vocabulary(weights):
    model = default_pipeline("bayes").set_params(countvectorizer__max_features=4)
    one = pyclf.clone(model).fit(MESSAGES, MESSAGE_LABELS, sample_weight=weights)
    assert close(
        scores(one, MESSAGES),
        scores(model.fit(*repeated(MESSAGES, MESSAGE_LABELS, weights)), MESSAGES),
    )


@pytest.mark.parametrize("model", CLASS_WEIGHTED, ids=repr)
def test_balanced_classes_weigh_the_same_and_are_saved_so(model, tmp_path):
    X = [[abs(x) for x in row] for row in blobs(24)[0]]
    y = ["rare" if i % 4 == 0 else "usual" for i in range(24)]
    fixed = {"gamma": 0.5} if "gamma" in model.get_params() else {}
    by_row = exact(model).set_params(**fixed).fit(X, y, [2 if c == "rare" else 2 / 3 for c in y])
    for given_weights in ("balanced", {"rare": 2, "usual": 2 / 3}):
        pyclf.save(
            exact(model).set_params(class_weight=given_weights, **fixed).fit(X, y),
            tmp_path / "m.json",
        )
        loaded = pyclf.load(tmp_path / "m.json")
        assert loaded.class_weight == given_weights and close(
            scores(loaded, X), scores(by_row, X), 1e-5
        )


def test_a_leaf_counts_rows_and_not_the_weight_of_their_class():
    X, y = [[i] for i in range(20)], [1] + [0] * 19
    tree = pyclf.DecisionTreeClassifier(min_samples_leaf=4, class_weight="balanced").fit(X, y)
    assert tree.nodes_[0].split.threshold == 3.5


def test_minute_weights_grow_the_same_tree():
    X, y = blobs(30)
    trees = [pyclf.DecisionTreeClassifier().fit(X, y, [w] * 30) for w in (1, 1e-15)]
    assert close(*(tree.predict_proba(X) for tree in trees))


def test_support_vectors_keep_their_row_numbers_when_some_rows_have_no_weight():
    model = pyclf.SVC(kernel="linear").fit([[2], [1], [3], [7]], [1, 0, 1, 1], [0, 1, 1, 1])
    assert model.support_ == [1, 2]


def test_a_weight_can_be_given_to_one_step_alone():
    model = pyclf.make_pipeline(pyclf.StandardScaler(), pyclf.GaussianNB())
    model.fit([[0], [4]], [0, 1], gaussiannb__sample_weight=[3, 1])
    assert (model[0].mean_, model[1].class_prior_) == ([2], [0.75, 0.25])


def test_c_is_one_over_alpha():
    X, y = blobs(20)
    assert (
        pyclf.LogisticRegression(C=0.25).fit(X, y).coef_
        == pyclf.LogisticRegression(4).fit(X, y).coef_
    )


@pytest.mark.parametrize(
    "model, weights, message",
    [
        (pyclf.SVC(), [1], "6 rows"),
        (pyclf.SVC(), [1] * 5 + [-1], r"sample_weight\[5\]"),
        (pyclf.SVC(), [0] * 6, "no row is left"),
        (default_pipeline("knn"), [1] * 6, "takes no sample_weight"),
        (pyclf.SVC(class_weight={"0": 2}), None, "the classes are 0, 1"),
        (pyclf.LogisticRegression(2, C=2), None, "only one"),
    ],
)
def test_a_mistake_gets_its_remedy(model, weights, message):
    with pytest.raises(PyclfError, match=message):
        model.fit(*blobs(6), sample_weight=weights)


@pytest.mark.parametrize("kind", [k for k in MODELS.values() if issubclass(k, pyclf.Classifier)])
def test_fit_names_sample_weight_only_where_the_model_learns_from_weights(kind):
    """scikit-learn's `has_fit_parameter` goes by that name."""
    assert has_parameter(kind.fit, "sample_weight") == has_parameter(kind.learn, "weights")
