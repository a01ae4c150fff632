"""Published results, computed afresh."""

from statistics import fmean

import pytest
from support import close, dataset

import pyclf
from pyclf import LogisticRegression, train_test_split


def test_iris_by_one_against_the_rest_and_gradient_descent():
    X, y = dataset("iris")
    columns = [X.column(name) for name in ("petal_length", "petal_width", "sepal_length")]
    centred = [[x - fmean(column) for x in column] for column in columns]
    rows = list(zip(*centred, X.column("sepal_width")))
    train, test, y_train, y_test = train_test_split(rows, y, test_size=0.2, random_state=11)
    descent = LogisticRegression(
        0, "gd", learning_rate=0.01, max_iter=2000, tol=0, fit_intercept=False
    )
    model = pyclf.OneVsRestClassifier(descent).fit(train, y_train)
    losses = [[part.loss_history_[step] for step in (0, 100, 1900)] for part in model.estimators_]
    published = [
        [0.69314718, 0.30551086, 0.05437398],
        [0.69314718, 0.59947642, 0.56965706],
        [0.69314718, 0.39173277, 0.17635365],
    ]
    assert close(losses, published, 5e-9)
    assert model.score(test, y_test) == 29 / 30


@pytest.mark.parametrize(
    "model, species, accuracy",
    [
        (LogisticRegression(alpha=0), {"Adelie", "Gentoo"}, 1.0),
        (pyclf.KNeighborsClassifier(5), {"Adelie", "Chinstrap", "Gentoo"}, 1.0),
        (pyclf.GaussianNB(), {"Adelie", "Chinstrap", "Gentoo"}, 63 / 67),
    ],
)
def test_penguins_by_their_bills(model, species, accuracy):
    kept = [r for r in pyclf.load_dataset("penguins") if None not in r or r[2:4] == [44.5, 15.7]]
    assert len(kept) == 334
    # The published file lists the species in alphabetical order, and ours has Gentoo second.
    kept = sorted((row for row in kept if row[0] in species), key=lambda row: row[0])
    X = pyclf.StandardScaler().fit_transform([row[2:4] for row in kept])
    parts = train_test_split(X, [row[0] for row in kept], test_size=0.2, random_state=33)
    assert model.fit(*parts[::2]).score(*parts[1::2]) == accuracy


def test_wisconsin():
    X, y = dataset("wisconsin")
    model = pyclf.default_pipeline("logistic")
    assert fmean(pyclf.cross_val_score(model, X, y)) > 0.95
    new = [[4, 2, 1, 1, 1, 2, 3, 2, 1], [10, 7, 7, 1, 4, 1, 1, 2, 1]]
    assert model.fit(X, y).predict(new) == ["benign", "malignant"]


def test_the_weather_counts():
    counts = {"sunny": (3, 2), "overcast": (4, 0), "rainy": (2, 3)}
    X = [[sky] for sky, (yes, no) in counts.items() for _ in range(yes + no)]
    y = [play for yes, no in counts.values() for play in ["yes"] * yes + ["no"] * no]
    plain, smoothed = (pyclf.CategoricalNB(alpha).fit(X, y) for alpha in (0, 1))
    assert plain.class_prior_[1] == 9 / 14
    assert close(plain.predict_proba([["sunny"], ["overcast"]]), [[0.4, 0.6], [0, 1]])
    assert close(smoothed.predict_proba([["overcast"]])[0][0], 1 / 7)


def test_the_first_examples_of_an_svm_and_a_tree():
    svm = pyclf.SVC().fit([[-1, -1], [-2, -1], [1, 1], [2, 1]], [1, 1, 2, 2])
    assert svm.predict([[-0.8, -1]]) == [1]
    assert pyclf.DecisionTreeClassifier().fit([[0, 0], [1, 1]], [0, 1]).predict([[2, 2]]) == [1]


def test_an_entropy_tree_asks_first_about_the_outlook():
    rules = pyclf.DecisionTreeClassifier("entropy").fit(*dataset("weather")).rules()
    assert all(rule.startswith("outlook in") for rule in rules.splitlines())
