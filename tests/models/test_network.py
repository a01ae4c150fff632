"""The laws of the neural network, through its estimators."""

import random
from itertools import islice

import pytest
from support import blobs, close

import pyclf
from pyclf import MLPClassifier
from pyclf.engines import network

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def by_the_engine(X, y, hidden, count):
    """The layers after so many epochs, with the settings that the estimator has by default."""
    sizes = network.layer_sizes(X, y, hidden)
    epochs = network.adam_epochs(X, y, sizes, network.relu, 1e-4, 1e-3, 200, random.Random(0))
    *_, (w, _) = islice(epochs, count)
    return network.as_layers(w, sizes)


@pytest.mark.parametrize(
    "settings",
    [{"solver": "lbfgs", "tol": 1e-8}, {"learning_rate_init": 0.02, "max_iter": 1500, "tol": 0}],
    ids=str,
)
@pytest.mark.parametrize("classes", [2, 3])
def test_with_no_hidden_layer_it_is_logistic_regression(settings, classes):
    X, y = blobs(24, classes=classes)
    model = MLPClassifier((), alpha=2, **settings).fit(X, y)
    assert close(
        model.predict_proba(X), pyclf.LogisticRegression(2).fit(X, y).predict_proba(X), 1e-3
    )


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"solver": "lbfgs"},
        {
            "activation": "tanh",
            "hidden_layer_sizes": (6, 6),
            "learning_rate_init": 0.05,
            "batch_size": 3,
        },
    ],
    ids=str,
)
def test_it_learns_one_or_the_other_but_not_both(settings):
    assert MLPClassifier(**settings).fit(*XOR).predict(XOR[0]) == XOR[1]


def test_its_explanation_adds_up_layer_by_layer():
    X, y = blobs(20, 3, classes=3)
    model = MLPClassifier((7, 4), max_iter=20).fit(X, y)
    first, second, *sums, _ = model.explain(X[0]).sections
    for _, _, product, others, b, total, output in [*first.rows, *second.rows]:
        assert close(product + others + b, total) and close(max(0, total), output)
    assert close(
        [sum(item.column("product")[:-1]) for item in sums], [*model.explain(X[0]).scores.values()]
    )
    assert sorted(second.column("output")) == sorted(sums[0].column("value")[:4])
    assert [len(item) for item in model.coefs_] == [3, 7, 4]


def test_the_estimator_is_the_engine_and_stops_when_the_loss_does():
    X, y = blobs(20, classes=3)
    assert MLPClassifier(4, max_iter=9).fit(X, y).layers_ == by_the_engine(X, y, [4], 9)
    assert len(MLPClassifier(4, tol=9).fit(X, y).loss_curve_) == 12


def test_by_default_it_has_100_units_200_epochs_and_batches_of_200():
    X, y = [[0.0], [1.0]], [0, 1]
    assert MLPClassifier(tol=0).fit(X, y).layers_ == by_the_engine(X, y, [100], 200)
    X, y = blobs(201, 1)
    assert MLPClassifier((2,), max_iter=1).fit(X, y).layers_ == by_the_engine(X, y, [2], 1)
