"""Generalisation: why a model does worse on new rows, and what to do about it.

A model's error is the fraction of rows that it gets wrong: 1 minus its accuracy. On the rows that
it learnt from, that is its training error, and on new rows its test error. Only the second matters.
To do well on new rows is to generalise. The ideas here apply to any model, and the code shows them
with kNN.

Overfitting
-----------

With k = 1 each training row is its own neighbour, so the training error is 0 (unless equal rows
differ in class). But the model has learnt the noise too, and its test error is far higher: it
overfits. With k = n it is too simple to learn even the pattern, and both errors are high: it
underfits. As a model grows more flexible its training error falls, while its test error first falls
and then rises again.

The Bayes error
---------------

No model gets the test error to 0 if the classes overlap. Suppose that we knew the true probability
P(c | x) of each class at every x. The best that we could do is to answer with the most probable
class. That is the Bayes classifier, and it is still wrong whenever a row belongs to a less probable
class:

    Bayes error = the mean, over the rows x, of 1 - max_c P(c | x)       (1)

Only better features can lower it. For made-up data it can be worked out; for real data it is
unknown.

Bias and variance
-----------------

Why is a model worse than the Bayes classifier? Fix one x and one class, whose true probability
there is t. A model estimates that as p, and each training set gives another p. Call their mean q.
Write p - t as (p - q) + (q - t), square it, and take the mean. The middle term, 2 (p - q) (q - t),
has the mean 0, because q - t is a constant and p - q has the mean 0. That leaves

    mean of (p - t)^2 = (q - t)^2 + mean of (p - q)^2                    (2)
                      = bias^2    + variance

Bias is being wrong on average, and variance is changing with the training set. A small k has little
bias and much variance, and a large k has much bias and little variance: that is the bias-variance
trade-off. To measure them, resample: learn from many random parts of the data, and see how p
varies. That estimates the variance, though too low if the parts share many rows. The bias needs t
too, so it can be measured only on made-up data. Note that (2) is about the squared error of a
probability. The error rate does not split so simply.

Learning curves
---------------

A learning curve shows both errors as the training set grows. While the test error is still falling
and far above the training error, more rows will help. (kNN gains most if k grows with them.) If the
two have met and are both high, more rows will do little: try a more flexible model, or better
features.

Hyperparameters
---------------

A setting such as k, which `learn` is given and does not learn, is a hyperparameter. We cannot
choose it by the training error, because that always favours the most flexible model. We must not
choose it by the test error either. The best of many tries is partly lucky, so its test error would
be too optimistic. So hold back a third set of rows, the validation set. Learn from the training
set, choose on the validation set, and use the test set once, at the very end. With few rows,
cross-validation replaces the one validation set. Trying every value in a list like this is called
grid search.

Below, the row at 3 is noise: a 1 among 0s. k = 1 learns it, and so is wrong on the validation row
at 3.2. k = 3 gets the noisy row wrong, and both validation rows right:

    >>> X, y = [[1], [2], [3], [4], [8], [9], [10]], [0, 0, 1, 0, 1, 1, 1]
    >>> X_valid, y_valid = [[3.2], [8.5]], [0, 1]
    >>> for k in (1, 3):
    ...     model = neighbours.learn(X, y, k)
    ...     print(k, round(error(model, X, y), 2), error(model, X_valid, y_valid))
    1 0.0 0.5
    3 0.14 0.0
    >>> best_k(X, y, X_valid, y_valid, choices=[1, 3])
    3

Cost and limits
---------------

Cost: one fit and one test for each choice, each size or each resampling.

Choosing fails when the validation set is small and the choices are many: the search then overfits
the validation set. And all of this assumes that new rows come from the same source as the old.

Origin: Geman, Bienenstock and Doursat (1992) brought bias and variance into machine learning from
statistics.

It has no engine. For estimators, `GridSearchCV` chooses hyperparameters.
"""

from collections.abc import Sequence
from random import Random

from ..maths.matrix import Matrix, Vector
from ..maths.moments import mean
from . import neighbours
from .baseline import Classes
from .evaluation import accuracy, stratified_folds, without


def error(model: neighbours.Model, X: Matrix, y: Classes) -> float:
    """The fraction of these rows that a kNN model gets wrong."""
    return 1 - accuracy(y, [neighbours.predict(model, x) for x in X])


def bayes_error(P: Matrix) -> float:
    """Equation (1), where P holds each row's true probabilities of the classes.

    >>> bayes_error([[1.0, 0.0], [0.5, 0.5]])
    0.25
    """
    return mean([1 - max(p) for p in P])


def bias_and_variance(estimates: Vector, t: float) -> tuple[float, float]:
    """The two terms on the right of (2), bias^2 and variance, from the p of many models.

    >>> bias_and_variance([0.0, 0.5], t=0.75)
    (0.25, 0.0625)
    """
    q = mean(estimates)
    return (q - t) ** 2, mean([(p - q) ** 2 for p in estimates])


def resampled(
    X: Matrix, y: Classes, k: int, size: int, count: int, random: Random
) -> list[neighbours.Model]:
    """`count` kNN models for (2), each from `size` different rows that are drawn at random.
    Their `neighbours.scores(model, x)[0]` are the estimates p, for class 0 at x.
    """
    models = []
    for _ in range(count):
        drawn = random.sample(range(len(X)), size)
        models.append(neighbours.learn([X[i] for i in drawn], [y[i] for i in drawn], k))
    return models


def learning_curve(
    X: Matrix, y: Classes, X_test: Matrix, y_test: Classes, k: int, sizes: Sequence[int]
) -> list[tuple[float, float]]:
    """For each size n, the training error and the test error of kNN on the first n rows. So
    the rows should be shuffled already.
    """
    curve = []
    for n in sizes:
        model = neighbours.learn(X[:n], y[:n], k)
        curve.append((error(model, X[:n], y[:n]), error(model, X_test, y_test)))
    return curve


def best_k(X: Matrix, y: Classes, X_valid: Matrix, y_valid: Classes, choices: Sequence[int]) -> int:
    """Grid search: the k with the lowest error on the validation set. In a tie, any of them."""
    return min(choices, key=lambda k: error(neighbours.learn(X, y, k), X_valid, y_valid))


def learn(X: Matrix, y: Classes, choices: Sequence[int] = (1, 3, 7, 15, 31)) -> neighbours.Model:
    """kNN that chooses its own k. The validation set is the first of three `stratified_folds`,
    shuffled by `Random(0)`. Once k is chosen, the model learns from all the rows.
    """
    fold = stratified_folds(y, 3, Random(0))[0]
    X_train, y_train = without(fold, X, y)
    k = best_k(X_train, y_train, [X[i] for i in fold], [y[i] for i in fold], choices)
    return neighbours.learn(X, y, k)


scores, predict = neighbours.scores, neighbours.predict  # only the learning has changed
