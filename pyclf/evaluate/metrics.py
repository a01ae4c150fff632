"""Scores for predicted labels and probabilities.

Accuracy, the share of rows that are right, hides a rare class. For one class, let TP count its
rows that were found, FN its rows that were missed, and FP the other rows taken for it:

    precision = TP / (TP + FP)           of the alarms, how many were real
    recall    = TP / (TP + FN)           of the real cases, how many were found
    F1        = 2 TP / (2 TP + FP + FN)  their harmonic mean: low if either is low

    >>> truth, guess = [1, 1, 1, 0], [1, 0, 0, 0]
    >>> precision_score(truth, guess), round(recall_score(truth, guess), 3), f1_score(truth, guess)
    (1.0, 0.333, 0.5)

`average` makes one number of several classes: "binary" takes `pos_label` alone, "macro" the plain
mean, "weighted" the mean by class size, and "micro" pools the counts. None lists every class.
A fraction 0 / 0 counts as 0, with a warning, and stays in the average.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from itertools import groupby
from math import fsum, inf, log
from sys import float_info
from typing import NamedTuple, overload

from ..core.errors import PyclfError, brief, check_choice, check_whole, listed, warn
from ..core.explanation import Section
from ..core.table import Data
from ..core.values import (
    Label,
    Row,
    as_labels,
    as_list,
    check_not_measured,
    check_one_type,
    plain,
    show,
)


def paired(y_true: Data, y_pred: Data) -> tuple[list[Label], list[Label]]:
    truth = as_labels(y_true, "y_true")
    predicted = as_labels(y_pred, "y_pred", len(truth))
    check_not_measured(list({*predicted} - {*truth}), "y_pred", inf)
    check_one_type([truth[0], predicted[0]], "y_true and y_pred")
    return truth, predicted


def classes_of(truth: list[Label], predicted: list[Label], labels: Data | None) -> list[Label]:
    if labels is None:
        return sorted({*truth, *predicted})
    classes = as_labels(labels, "labels")
    check_one_type([truth[0], classes[0]], "y_true and labels")
    return classes


def accuracy_score(y_true: Data, y_pred: Data) -> float:
    truth, predicted = paired(y_true, y_pred)
    return sum(a == b for a, b in zip(truth, predicted)) / len(truth)


def confusion_matrix(y_true: Data, y_pred: Data, *, labels: Data | None = None) -> list[list[int]]:
    """Entry [i][j] counts the rows of class i that were given the label j.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    [[1, 1], [0, 1]]
    """
    truth, predicted = paired(y_true, y_pred)
    classes, counts = classes_of(truth, predicted, labels), Counter(zip(truth, predicted))
    return [[counts[true, given] for given in classes] for true in classes]


class Tally(NamedTuple):
    label: Label
    found: int  # TP
    claimed: int  # TP + FP
    actual: int  # TP + FN


def tallies(y_true: Data, y_pred: Data, labels: Data | None = None) -> list[Tally]:
    truth, predicted = paired(y_true, y_pred)
    found = Counter(a for a, b in zip(truth, predicted) if a == b)
    claimed, actual = Counter(predicted), Counter(truth)
    return [Tally(c, found[c], claimed[c], actual[c]) for c in classes_of(truth, predicted, labels)]


def precision(tally: Tally) -> float:
    if not tally.claimed:
        warn(f"The class {tally.label} is never predicted, so its precision counts as 0.")
    return tally.found / max(1, tally.claimed)


def recall(tally: Tally) -> float:
    if not tally.actual:
        warn(f"The class {tally.label} has no true rows, so its recall counts as 0.")
    return tally.found / max(1, tally.actual)


def f1(tally: Tally) -> float:
    return 2 * tally.found / max(1, tally.claimed + tally.actual)


def averaged(
    measure: Callable[[Tally], float], classes: list[Tally], average: str, pos_label: Label = 1
) -> float:
    check_choice("average", average, ("binary", "macro", "weighted", "micro"))
    if average == "binary":
        if len(classes) > 2:
            raise PyclfError(f'There are {len(classes)} classes. Give an average, such as "macro".')
        positive = [tally for tally in classes if tally.label == pos_label]
        if positive or (len(classes) == 1 and type(classes[0].label) is type(pos_label)):
            return measure(positive[0] if positive else Tally(pos_label, 0, 0, 0))
        raise PyclfError(
            f"pos_label={pos_label!r} is not among the labels {listed(t.label for t in classes)}. "
            'Name the positive class with pos_label, or give average="macro".'
        )
    if average == "micro":
        _, found, claimed, actual = zip(*classes)
        return measure(Tally("any", sum(found), sum(claimed), sum(actual)))
    weights = [tally.actual if average == "weighted" else 1 for tally in classes]
    return fsum(w * measure(tally) for w, tally in zip(weights, classes)) / max(1, sum(weights))


class Metric:
    """Precision, recall or F1, as a function of `y_true` and `y_pred`."""

    def __init__(self, measure: Callable[[Tally], float]) -> None:
        self.measure = measure

    @overload
    def __call__(
        self, y_true: Data, y_pred: Data, *, average: None, labels: Data | None = None
    ) -> list[float]: ...

    @overload
    def __call__(
        self,
        y_true: Data,
        y_pred: Data,
        *,
        average: str = "binary",
        labels: Data | None = None,
        pos_label: Label = 1,
    ) -> float: ...

    def __call__(
        self,
        y_true: Data,
        y_pred: Data,
        *,
        average: str | None = "binary",
        labels: Data | None = None,
        pos_label: Label = 1,
    ) -> float | list[float]:
        classes = tallies(y_true, y_pred, labels)
        if average is None:
            return list(map(self.measure, classes))
        return averaged(self.measure, classes, average, pos_label)


precision_score, recall_score, f1_score = Metric(precision), Metric(recall), Metric(f1)


def classification_report(y_true: Data, y_pred: Data, *, digits: int = 2) -> str:
    """Precision, recall and F1 for each class, and their averages, as a table.

    >>> print(classification_report(["a", "a", "b"], ["a", "b", "b"]))
    Classification report
      class         precision  recall  f1-score  support
      a             1.00       0.50    0.67            2
      b             0.50       1.00    0.67            1
      accuracy                         0.67            3
      macro avg     0.75       0.75    0.67            3
      weighted avg  0.83       0.67    0.67            3
    """
    classes, measures = tallies(y_true, y_pred), (precision, recall, f1)
    n = sum(tally.actual for tally in classes)
    lines: list[Row] = [
        [show(t.label), *(f"{measure(t):.{digits}f}" for measure in measures), t.actual]
        for t in classes
    ]
    lines.append(["accuracy", "", "", f"{averaged(f1, classes, 'micro'):.{digits}f}", n])
    for average in ("macro", "weighted"):
        means = [f"{averaged(measure, classes, average):.{digits}f}" for measure in measures]
        lines.append([f"{average} avg", *means, n])
    header = ("class", "precision", "recall", "f1-score", "support")
    return str(Section("Classification report", header, lines))


def as_scores(values: object, name: str, count: int, *, probabilities: bool) -> list[float]:
    scores = []
    for i, value in enumerate(map(plain, as_list(values, name))):
        low, high = (0, 1) if probabilities else (-inf, inf)
        if not isinstance(value, (int, float)) or not low <= value <= high:
            what = "a probability from 0 to 1" if probabilities else "one number"
            raise PyclfError(
                f"{name}[{i}] is {brief(value)}, but should be {what}. "
                "From predict_proba, take the column of the positive class."
            )
        scores.append(float(value))
    if len(scores) != count:
        raise PyclfError(f"{name} has {len(scores)} values, but {count} are needed.")
    return scores


def positives(y_true: Data, pos_label: Label | None) -> list[bool]:
    """Which rows are in the positive class. By default that is the second of the two."""
    truth = as_labels(y_true, "y_true")
    classes = sorted(set(truth))
    if len(classes) < 2 or (
        pos_label not in classes if pos_label is not None else len(classes) > 2
    ):
        raise PyclfError(
            f"y_true needs a positive class and another, and it has {listed(classes)}. "
            "Name one of them as pos_label."
        )
    return [label == (classes[1] if pos_label is None else pos_label) for label in truth]


def log_loss(y_true: Data, y_proba: Data, *, labels: Data | None = None) -> float:
    """The mean of -log(the probability given to the true class).

    `labels` names the columns of `y_proba`, in the order given; by default they are the sorted
    labels of `y_true`. For two classes, the second column alone will do. A probability is kept
    at least 2.2e-16, so that one sure mistake costs 36 and not infinity.

    >>> round(log_loss(["no", "yes"], [[0.5, 0.5], [0.5, 0.5]]), 4)
    0.6931
    """
    truth = as_labels(y_true, "y_true")
    classes = sorted(set(truth)) if labels is None else as_labels(labels, "labels")
    rows = as_list(y_proba, "y_proba")
    if len(rows) != len(truth):
        raise PyclfError(f"y_true has {len(truth)} rows, but y_proba has {len(rows)}.")
    if isinstance(plain(rows[0]), (int, float)):
        rows = [[1 - p, p] for p in as_scores(rows, "y_proba", len(truth), probabilities=True)]
    losses = []
    for i, (label, row) in enumerate(zip(truth, rows)):
        if label not in classes or len(as_list(row, f"y_proba[{i}]")) != len(classes):
            raise PyclfError(
                f"Row {i + 1} has the label {label!r} and the probabilities {brief(row)}, but the "
                f"classes are {listed(classes)}. Give labels=model.classes_."
            )
        shares = as_scores(row, f"y_proba[{i}]", len(classes), probabilities=True)
        losses.append(-log(max(shares[classes.index(label)], float_info.epsilon)))
    return fsum(losses) / len(losses)


def roc_curve(
    y_true: Data, y_score: Data, *, pos_label: Label | None = None
) -> tuple[list[float], list[float], list[float]]:
    """Lower a threshold past each score in turn, and call the rows at or above it positive.

    Returns the false positive rates, the true positive rates, and the thresholds.

    >>> roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    truth = positives(y_true, pos_label)
    scores = as_scores(y_score, "y_score", len(truth), probabilities=False)
    false, true, thresholds = [0], [0], [inf]
    for score, tied in groupby(sorted(zip(scores, truth), reverse=True), lambda pair: pair[0]):
        answers = [positive for _, positive in tied]
        false.append(false[-1] + answers.count(False))
        true.append(true[-1] + answers.count(True))
        thresholds.append(score)
    return [n / false[-1] for n in false], [n / true[-1] for n in true], thresholds


def roc_auc_score(y_true: Data, y_score: Data, *, pos_label: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive row outscores a negative one.

    >>> roc_auc_score([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])  # three wins and a tie, of four pairs
    0.875
    """
    x, y, _ = roc_curve(y_true, y_score, pos_label=pos_label)
    return fsum((x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2 for i in range(1, len(x)))


def calibration_curve(
    y_true: Data, y_prob: Data, *, pos_label: Label | None = None, n_bins: int = 5
) -> tuple[list[float], list[float]]:
    """Group the rows by predicted probability, in bins of equal width.

    Returns, for each bin that is not empty, the share that was positive and the mean prediction.
    The two are equal for a model whose "80%" comes true 80% of the time.

    >>> calibration_curve([0, 0, 1, 0], [0.25, 0.25, 1.0, 1.0], n_bins=2)
    ([0.0, 0.5], [0.25, 1.0])
    """
    check_whole("n_bins", n_bins, 1)
    truth = positives(y_true, pos_label)
    edges = [i / n_bins for i in range(1, n_bins)]
    bins: list[list[tuple[bool, float]]] = [[] for _ in range(n_bins)]
    for positive, p in zip(truth, as_scores(y_prob, "y_prob", len(truth), probabilities=True)):
        bins[bisect_left(edges, p)].append((positive, p))
    used = [rows for rows in bins if rows]
    return (
        [sum(positive for positive, _ in rows) / len(rows) for rows in used],
        [fsum(p for _, p in rows) / len(rows) for rows in used],
    )
