"""Calibration: turn a model's scores into probabilities that can be trusted.

A model is calibrated if, of all the rows to which it gives 80%, about 80% are of that class. To see
whether it is, group the rows by their predicted probability, and plot a point for each group: its
predicted probability horizontally, and vertically the fraction of it that really is of that class.
That picture is a reliability diagram, or calibration curve.

Platt scaling
-------------

An SVM's score f says which side of the boundary a row is on, and how far. It does not say how often
rows with that score turn out to be of class 1. But that can be learnt too. Platt scaling fits a
sigmoid to it, with a weight A and an intercept B:

    P(class 1 | f) = sigmoid(A f + B) = 1 / (1 + e^-(A f + B))           (1)

This is logistic regression with the score as its only feature, and it needs two precautions.

First, the scores must be like those of new rows. On its own training set a model is too often
right, so (1) would be overconfident. Use each row's score from a model that was trained without it:
its out-of-fold score.

Second, even those scores may separate the classes perfectly, which would send A to infinity. So
move the labels a little away from 0 and 1, as Laplace smoothing did for probabilities. With n_1
rows of class 1 and n_0 of class 0, give a row the target t in place of its label:

    t = (n_1 + 1) / (n_1 + 2) in class 1,    t = 1 / (n_0 + 2) in class 0        (2)

Nothing in `logistic.py` needed y to be 0 or 1, so its loss and gradient work as they are. We find
the minimum with `minimise` from `newton.py`. If you skipped that chapter, think of it as gradient
descent, only faster.

By hand
-------

Two rows of each class, with the scores -1 and 1, have the targets 1/4 and 3/4. The sigmoid can meet
both exactly, with B = 0 and A = log 3:

    >>> curve = fit_sigmoid([-1, -1, 1, 1], [0, 0, 1, 1])
    >>> round(curve.A, 4), round(probability(curve, 1), 4)
    (1.0986, 0.75)

With more classes, each gets a sigmoid from its own score, one-vs-rest, and the probabilities are
divided by their sum. `learn` calibrates any chapter's `learn` and `scores`; by default the SVM.
(Among many classes its scores are votes, so it gives only a few different probabilities.)

    >>> model = learn([[-3], [-2], [-1], [1], [2], [3]], [0, 0, 0, 1, 1, 1], count=3)
    >>> [round(scores(model, [x])[1], 1) for x in (-2, 0, 2)], predict(model, [2])
    ([0.2, 0.5, 0.8], 1)

Cost and limits
---------------

Cost: one fit for each fold, and one more on all the rows. The sigmoid itself costs little.

Platt scaling fails when the true curve has another shape than a sigmoid, and with few rows. A
sigmoid keeps the order of the scores (or if A < 0, reverses it), so it cannot improve a model that
ranks them badly.

Origin: Platt (1999).

Engine: `engines/calibration.py` takes sample weights, and scores of any size.
"""

from random import Random
from typing import NamedTuple

from ..maths.functions import argmax, sigmoid
from ..maths.matrix import Matrix, Vector
from . import svm
from .baseline import Classes, shares
from .evaluation import stratified_folds, without
from .multiclass import Learn, Scores, lead
from .newton import minimise
from .perceptron import one_vs_rest


class Sigmoid(NamedTuple):
    A: float
    B: float


def probability(curve: Sigmoid, f: float) -> float:
    """Equation (1). Use `sigmoid`, which does not overflow."""
    return sigmoid(curve.A * f + curve.B)


def targets(y: Classes) -> list[float]:
    """Equation (2), for each row."""
    n_0, n_1 = y.count(0), y.count(1)
    return [(n_1 + 1) / (n_1 + 2) if label == 1 else 1 / (n_0 + 2) for label in y]


def fit_sigmoid(f: Vector, y: Classes) -> Sigmoid:
    """Logistic regression with no penalty, from the rows [f_i, 1] to their targets.
    `minimise(X, t, alpha=0, steps=20)` gives its two weights.
    """
    A, B = minimise([[f_i, 1.0] for f_i in f], targets(y), alpha=0, steps=20)
    return Sigmoid(A, B)


def out_of_fold(
    X: Matrix, y: Classes, base_learn: Learn, base_scores: Scores, count: int
) -> Matrix:
    """For each row of X, its scores from a model that learnt `without` its fold. There are `count`
    `stratified_folds`, shuffled by `Random(0)`.
    """
    found: list[Vector] = [[] for _ in X]
    for fold in stratified_folds(y, count, Random(0)):
        X_train, y_train = without(fold, X, y)
        model = base_learn(X_train, y_train)
        for i in fold:
            found[i] = base_scores(model, X[i])
    return found


def inputs(class_scores: Vector) -> Vector:
    """The f for each problem of `one_vs_rest`. Two classes have only one, the `lead` of class 1.
    Among more, each class's own score is its f.
    """
    return [lead(class_scores)] if len(class_scores) == 2 else class_scores


class Model(NamedTuple):
    base_model: object  # learnt from all the rows
    base_scores: Scores  # the function that gives its scores
    curves: list[Sigmoid]  # one for each problem of `one_vs_rest`


def learn(
    X: Matrix,
    y: Classes,
    base_learn: Learn = svm.learn,
    base_scores: Scores = svm.scores,
    count: int = 5,
) -> Model:
    """Fit each problem's sigmoid to the `inputs` that the out-of-fold scores give."""
    F = [inputs(found) for found in out_of_fold(X, y, base_learn, base_scores, count)]
    curves = [fit_sigmoid([f[c] for f in F], answers) for c, answers in enumerate(one_vs_rest(y))]
    return Model(base_learn(X, y), base_scores, curves)


def scores(model: Model, x: Vector) -> list[float]:
    """The probability of each class. They add up to 1."""
    f = inputs(model.base_scores(model.base_model, x))
    p = [probability(curve, f_c) for curve, f_c in zip(model.curves, f)]
    return [1 - p[0], p[0]] if len(p) == 1 else shares(p)


def predict(model: Model, x: Vector) -> int:
    """The most probable class. Unless B = 0, the boundary has moved."""
    return argmax(scores(model, x))
