"""Evaluation: how good is a model?

It is not as good as it looks on its training set, which it can simply remember. So hold some rows
back as a test set, learn from the others, and compare the predictions for the test set with the
true classes:

    accuracy  = (test rows that got the right class) / (test rows)       (1)

Cross-validation
----------------

One such split wastes rows and depends on luck. Cross-validation divides the rows into a few parts,
the folds, and tests on each fold in turn with a model that learnt from all the others. The mean
accuracy says what to expect on new rows. The folds are stratified if each has the classes in the
same proportions as the whole. With only one row in each fold, the method is called leave-one-out.

Precision and recall
--------------------

Accuracy hides a rare class: if 1 person in 100 is ill, the baseline scores 0.99 and finds nobody.
So count the rows by their true and their predicted class, in a table called the confusion matrix.
Pick one class, and call it positive and the others negative. There are then four counts:

                        predicted negative       predicted positive
    --------------      -------------------      ----------------------------------
    truly negative      TN, true negatives       FP, false positives (false alarms)
    truly positive      FN, false negatives      TP, true positives

With two classes, the accuracy is (TP + TN) / n. Three other metrics ignore the true negatives,
which are usually the great majority:

    precision = TP / (TP + FP)                                           (2)
    recall    = TP / (TP + FN)                                           (3)
    F1        = 2 TP / (2 TP + FP + FN)                                  (4)

Precision is the fraction of the positive predictions that are right. Recall is the fraction of the
positive rows that are found; it is also called sensitivity, or the true positive rate. The recall
of the negative class, TN / (TN + FP), is the specificity. F1 is the harmonic mean of precision and
recall, which is 1 over the mean of 1 / precision and 1 / recall. So it is low if either is low.

Each class can take its turn as the positive one. The mean of all the classes' F1 is the macro F1,
and the mean of their recalls is the balanced accuracy. In both, a rare class counts as much as a
common one. The baseline's balanced accuracy is always 1 / m.

The ROC curve
-------------

Most models give each row a score, and predict the positive class when the score reaches a
threshold. Lowering the threshold gives more true positives, but also more false positives. The ROC
(receiver operating characteristic) curve shows every threshold at once. Its vertical axis is the
recall, and its horizontal axis is the false positive rate, FP / (FP + TN). Each time the threshold
passes the score of a negative row, the curve moves right by one strip. The strips are equally wide,
and each is as high as the fraction of the positive rows that scored above that negative row. So,
with a tie counting as half, the area under the curve is

    AUC = the probability that a positive row outscores a negative one   (5)

which is 1 for a perfect ranking, and 1/2 for guessing. If the scores are probabilities, we can
judge those too. Let p_i be the probability that the model gave to the true class of row i. Then the
log loss, or cross-entropy, is 0 if every p_i is 1, and large if any is near 0:

    log loss = the mean of -log p_i                                      (6)

By hand
-------

Of three positive rows (class 1), these predictions find one, and give no false positive:

    >>> counts = tally([1, 1, 1, 0], [1, 0, 0, 0], positive=1)
    >>> counts, precision(counts), round(recall(counts), 3), f1(counts)
    (Tally(TP=1, FP=0, FN=2), 1.0, 0.333, 0.5)

And the baseline, on four rows of class 0 and two of class 1, is right for two rows in three:

    >>> from . import baseline
    >>> X, y = [[1], [2], [3], [4], [5], [6]], [0, 0, 0, 0, 1, 1]
    >>> [round(a, 3) for a in cross_validate(baseline.learn, baseline.predict, X, y, count=2)]
    [0.667, 0.667]

A small fold may hold no row of a rare class, and so have no recall for it. So for (2) to (4), pool
the predictions of all the folds into one list, and work out each metric once.

Cost: one fit, which is a run of `learn`, for each fold.

Leakage
-------

Evaluation fails when a test row is not really new, and the model then looks better than it is. Such
leakage is the commonest way to be fooled:

  - The same patient is in the training set and in the test set, and the model recognises her, not
    her illness. Keep each such group of rows in one fold. Copies of a row are a group too.
  - The rows are a time series, and each test row lies between two training rows that are much
    like it. Make each fold one block of time. To test a forecast, learn only from earlier blocks.
  - A feature was filled in after the class was known, such as the date of a cure. No split helps.
    Leave the feature out.
  - Something was learnt from the test rows, even if it was only the mean of a feature. Learn
    everything again inside each fold.

Origin: Stone (1974) for cross-validation, and Hanley and McNeil (1982) for (5). Kaufman and others
(2012) give many real cases of leakage.

Engine: `engines/evaluation.py` has folds of groups and of time, and finds the whole ROC curve and
its area by one sort.
"""

from collections.abc import Callable, Hashable, Sequence
from math import log
from random import Random
from typing import NamedTuple, TypeVar

from ..maths.matrix import Matrix, Vector
from ..maths.moments import mean
from .baseline import Classes

Labels = Sequence[Hashable]  # class numbers, or any other names for the classes
Model = TypeVar("Model")  # whatever a chapter's `learn` gives


def accuracy(truth: Labels, predictions: Labels) -> float:
    """Equation (1)."""
    return sum([true == predicted for true, predicted in zip(truth, predictions)]) / len(truth)


def confusion_matrix(m: int, truth: Classes, predictions: Classes) -> list[list[int]]:
    """For m classes, entry [c][h] counts the rows of class c for which h was predicted.

    >>> confusion_matrix(2, [1, 1, 1, 0], [1, 0, 0, 0])
    [[1, 0], [2, 1]]
    """
    pairs = list(zip(truth, predictions))
    return [[pairs.count((c, h)) for h in range(m)] for c in range(m)]


class Tally(NamedTuple):
    TP: int
    FP: int
    FN: int


def tally(truth: Labels, predictions: Labels, positive: Hashable) -> Tally:
    """The counts for (2) to (4), with this class as the positive one. All other rows are TN."""
    TP = list(zip(truth, predictions)).count((positive, positive))
    return Tally(TP, predictions.count(positive) - TP, truth.count(positive) - TP)


def precision(counts: Tally) -> float:
    """Equation (2). Here and in the next two, 0 / 0 counts as 0."""
    return counts.TP / (counts.TP + counts.FP) if counts.TP else 0.0


def recall(counts: Tally) -> float:
    """Equation (3)."""
    return counts.TP / (counts.TP + counts.FN) if counts.TP else 0.0


def f1(counts: Tally) -> float:
    """Equation (4)."""
    return 2 * counts.TP / (2 * counts.TP + counts.FP + counts.FN) if counts.TP else 0.0


def roc_point(positives: Vector, negatives: Vector, threshold: float) -> tuple[float, float]:
    """The false positive rate and the recall at one threshold, from the scores of the positive rows
    and those of the negative rows. A score that equals the threshold is predicted positive.
    """
    false_alarms = [score >= threshold for score in negatives]
    found = [score >= threshold for score in positives]
    return sum(false_alarms) / len(negatives), sum(found) / len(positives)


def auc(positives: Vector, negatives: Vector) -> float:
    """Equation (5), from the same two lists of scores.

    >>> auc([0.4, 0.8], [0.1, 0.4])  # three wins and a tie, of four pairs
    0.875
    """
    return mean([1.0 if p > q else 0.5 if p == q else 0.0 for p in positives for q in negatives])


def log_loss(p: Vector) -> float:
    """Equation (6). No p_i counts as less than 1e-15, or the loss could be infinite."""
    return mean([-log(max(p_i, 1e-15)) for p_i in p])


def stratified_folds(y: Classes, count: int, random: Random) -> list[list[int]]:
    """The indices of the rows in each of `count` folds. Shuffle the rows, sort them by class, and
    deal them out like cards. Then two folds differ by at most one row of each class.

    >>> y = [0, 0, 0, 0, 1, 1]
    >>> [sorted([y[i] for i in fold]) for fold in stratified_folds(y, 2, Random(0))]
    [[0, 0, 1], [0, 0, 1]]
    """
    shuffled = random.sample(range(len(y)), len(y))
    deck = sorted(shuffled, key=lambda i: y[i])
    return [deck[start::count] for start in range(count)]


def without(fold: list[int], X: Matrix, y: Classes) -> tuple[Matrix, Classes]:
    """The training set that goes with a fold: all the other rows and their classes, in order."""
    others = sorted(set(range(len(y))) - set(fold))
    return [X[i] for i in others], [y[i] for i in others]


def cross_validate(
    learn: Callable[[Matrix, Classes], Model],
    predict: Callable[[Model, Vector], int],
    X: Matrix,
    y: Classes,
    count: int = 5,
) -> list[float]:
    """For any chapter's `learn` and `predict`, the accuracy on each of `count` folds. These are
    `stratified_folds`, shuffled by `Random(0)`, which gives the same draws every time. No fold
    may be empty.
    """
    accuracies = []
    for fold in stratified_folds(y, count, Random(0)):
        X_train, y_train = without(fold, X, y)
        model = learn(X_train, y_train)
        accuracies.append(accuracy([y[i] for i in fold], [predict(model, X[i]) for i in fold]))
    return accuracies
