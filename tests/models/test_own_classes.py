"""A user's own classifier or step works wherever ours do."""

import math
from statistics import fmean

import pytest
from support import blobs

import pyclf
from pyclf import PyclfError
from pyclf.maths.functions import softmax


class Centre(pyclf.Classifier):
    def learn(self, rows, y):
        groups = [[x for x, item in zip(rows, y) if item == c] for c in range(len(self.classes_))]
        self.centres_ = [list(map(fmean, zip(*group))) for group in groups]

    def class_scores(self, row):
        return [-math.dist(row, centre) for centre in self.centres_]


class SoftCentre(Centre, pyclf.SoftmaxClassifier):
    pass


class SharedCentre(Centre, pyclf.ShareClassifier):
    def class_scores(self, row):
        return softmax(super().class_scores(row))


class ByHand(Centre):
    def predict_proba(self, X):
        return [softmax(self.class_scores(row)) for row in X]


class Squares(pyclf.Transformer):
    def learn(self, rows):
        pass

    def apply(self, rows):
        return [[*row, row[0] ** 2] for row in rows]


class NamedSquares(Squares):
    def features_out(self):
        return [*super().features_out(), ("square", "number")]


item = pytest.mark.parametrize("kind", [Centre, SoftCentre, SharedCentre, ByHand])


@item
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("wrapper", [pyclf.OneVsRestClassifier, pyclf.OneVsOneClassifier])
def test_inside_the_wrappers(kind, classes, wrapper):
    rows, y = blobs(30, classes=classes)
    X = [[a + 9 * (c == 1), b + 9 * (c == 2)] for (a, b), c in zip(rows, y)]
    for inner in (kind(), pyclf.make_pipeline(pyclf.SimpleImputer(), kind())):
        model = wrapper(inner).fit(X, y)
        assert model.predict(X) == y and model.explain(X[0]).label == y[0]
    if classes == 2 or wrapper is pyclf.OneVsOneClassifier:
        model, alone = wrapper(kind()).fit(rows, y), kind().fit(rows, y)
        assert model.predict(rows) == alone.predict(rows)


@item
def test_in_a_search_a_curve_and_a_picture(kind):
    X, y = blobs(40)
    model = pyclf.make_pipeline(pyclf.StandardScaler(), kind())
    search = pyclf.GridSearchCV(model, {}, scoring="roc_auc").fit(X, y)
    assert (
        search.best_score_ > 0.7 and kind.__name__ in pyclf.plot_decision_regions(search, X, y).svg
    )


def test_weights_reach_a_learn_that_takes_them_and_are_refused_by_any_other():
    class Weighing(Centre):
        def learn(self, rows, y, weights=None):
            self.weights_ = weights

    assert Weighing().fit([[0], [4]], [0, 1], sample_weight=[1, 3]).weights_ == [1, 3]
    assert Weighing().fit([[0], [4]], [0, 1], [2, 1]).weights_ == [2, 1]
    with pytest.raises(PyclfError, match="takes no sample_weight"):
        Centre().fit([[0], [4]], [0, 1], sample_weight=[1, 3])


def test_two_scores_become_one_decision_by_their_difference():
    model = Centre().fit([[0], [4]], ["a", "b"])
    assert model.decision_function([[1], [3.5]]) == [-2, 3]


def test_a_step_of_ones_own_may_add_columns_if_it_names_them():
    X, y = [[-2, 0], [-1, 1], [0, 0], [1, 1], [2, 0]], list("abbba")
    model = pyclf.make_pipeline(pyclf.StandardScaler(), NamedSquares(), pyclf.SVC(9)).fit(X, y)
    assert model.predict(X) == y and "(prepared)" in str(model.explain(X[0]))
    assert "support vector" not in pyclf.plot_decision_regions(model, X, y).svg
    with pytest.raises(PyclfError, match="features_out"):
        Squares().fit_transform(X)


def test_code_of_ones_own_is_never_saved_or_exported_as_if_it_were_ours(tmp_path):
    class Contrary(pyclf.LogisticRegression):
        def class_scores(self, row):
            return super().class_scores(row)[::-1]

    for model in (
        Centre(),
        Contrary(),
        pyclf.make_pipeline(NamedSquares(), pyclf.SVC()),
        pyclf.OneVsOneClassifier(Contrary()),
    ):
        model.fit(*blobs(8))
        with pytest.raises(PyclfError, match="holds no code"):
            pyclf.save(model, tmp_path / "model.json")
        with pytest.raises(PyclfError, match="code of your own"):
            pyclf.export_python(model)
