"""The metrics of `chapters/evaluation.py` that judge labels, behind their checks.

    >>> truth, guess = [1, 1, 1, 0], [1, 0, 0, 0]
    >>> precision_score(truth, guess), round(recall_score(truth, guess), 3), f1_score(truth, guess)
    (1.0, 0.333, 0.5)

`average` makes one number of several classes: "binary" takes `pos_label` alone, "macro" the plain
mean, "weighted" the mean by class size, and "micro" pools the counts. None lists every class.
A fraction 0 / 0 counts as 0, with a warning, and stays in the average.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from math import fsum, inf
from typing import NamedTuple, Protocol, cast, overload

from ..chapters import evaluation
from ..core.arrays import arrays_for_arrays
from ..core.explanation import Section
from ..core.inputs import Data
from ..engines import evaluation as engine
from ..guards.errors import PyclfError, comma_list, warn
from ..guards.keywords import checks_keywords
from ..guards.settings import check_choice
from ..table.labels import as_labels, check_comparable, check_not_measured, check_one_type
from ..table.values import Label, Row, show


def paired_labels(y_true: Data, y_pred: Data) -> tuple[list[Label], list[Label]]:
    truth = as_labels(y_true, "y_true")
    predicted = as_labels(y_pred, "y_pred", len(truth))
    check_not_measured(list({*predicted} - {*truth}), "y_pred", inf)
    check_comparable(truth, predicted, "y_true and y_pred")
    return truth, predicted


def classes_to_score(
    truth: list[Label], predicted: list[Label], labels: Data | None
) -> list[Label]:
    if labels is None:
        return sorted({*truth, *predicted})
    classes = as_labels(labels, "labels")
    check_one_type([truth[0], classes[0]], "y_true and labels")
    return classes


@checks_keywords
def accuracy_score(y_true: Data, y_pred: Data) -> float:
    return evaluation.accuracy(*paired_labels(y_true, y_pred))


@checks_keywords
def balanced_accuracy_score(y_true: Data, y_pred: Data) -> float:
    """The mean recall of the classes in `y_true`.

    >>> balanced_accuracy_score(["a", "a", "a", "b"], ["a", "a", "a", "a"])
    0.5
    """
    return engine.balanced_accuracy([own.tally for own in tallies(y_true, y_pred) if own.size])


@arrays_for_arrays
def confusion_matrix(y_true: Data, y_pred: Data, *, labels: Data | None = None) -> list[list[int]]:
    """Entry [i][j] counts the rows of class i that were given the label j.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    [[1, 1], [0, 1]]
    """
    truth, predicted = paired_labels(y_true, y_pred)
    classes, counts = classes_to_score(truth, predicted, labels), Counter(zip(truth, predicted))
    return [[counts[true, given] for given in classes] for true in classes]


class Class(NamedTuple):
    label: Label
    tally: evaluation.Tally

    @property
    def size(self) -> int:
        return self.tally.TP + self.tally.FN


def tallies(y_true: Data, y_pred: Data, labels: Data | None = None) -> list[Class]:
    truth, predicted = paired_labels(y_true, y_pred)
    classes = classes_to_score(truth, predicted, labels)
    return list(map(Class, classes, engine.tallies(truth, predicted, classes)))


def precision(own: Class) -> float:
    if not own.tally.TP + own.tally.FP:
        warn(f"The class {own.label} is never predicted, so its precision counts as 0.")
    return evaluation.precision(own.tally)


def recall(own: Class) -> float:
    if not own.size:
        warn(f"The class {own.label} has no true rows, so its recall counts as 0.")
    return evaluation.recall(own.tally)


def f1(own: Class) -> float:
    return evaluation.f1(own.tally)


def averaged(
    measure: Callable[[Class], float], classes: list[Class], average: str, pos_label: Label = 1
) -> float:
    check_choice("average", average, ("binary", "macro", "weighted", "micro"))
    if average == "binary":
        if len(classes) > 2:
            raise PyclfError(f'There are {len(classes)} classes. Give an average, such as "macro".')
        positive = [own for own in classes if own.label == pos_label]
        if positive or (
            len(classes) == 1 and isinstance(classes[0].label, str) == isinstance(pos_label, str)
        ):
            return measure(positive[0] if positive else Class(pos_label, evaluation.Tally(0, 0, 0)))
        raise PyclfError(
            f"pos_label={pos_label!r} is not among the labels {comma_list(t.label for t in classes)}. "
            'Name the positive class with pos_label, or give average="macro".'
        )
    if average == "micro":
        pooled = map(sum, zip(*(own.tally for own in classes)))
        return measure(Class("any", evaluation.Tally(*pooled)))
    weights = [own.size if average == "weighted" else 1 for own in classes]
    return fsum(w * measure(own) for w, own in zip(weights, classes)) / (sum(weights) or 1)


class Metric(Protocol):
    """Precision, recall or F1, as a function of `y_true` and `y_pred`."""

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


def metric(measure: Callable[[Class], float]) -> Metric:
    def score(
        y_true: Data,
        y_pred: Data,
        *,
        average: str | None = "binary",
        labels: Data | None = None,
        pos_label: Label = 1,
    ) -> float | list[float]:
        """One number for all the classes, or with `average=None` one for each."""
        classes = tallies(y_true, y_pred, None if average == "binary" else labels)
        if average is None:
            return list(map(measure, classes))
        return averaged(measure, classes, average, pos_label)

    score.__name__ = score.__qualname__ = f"{measure.__name__}_score"
    return cast(Metric, arrays_for_arrays(score))


precision_score, recall_score, f1_score = metric(precision), metric(recall), metric(f1)


@checks_keywords
def classification_report(
    y_true: Data, y_pred: Data, *, target_names: Data | None = None, digits: int = 2
) -> str:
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
    n = sum(own.size for own in classes)
    labels = [own.label for own in classes]
    names = labels if target_names is None else as_labels(target_names, "target_names")
    if len(names) != len(labels):
        raise PyclfError(
            f"There are {len(names)} target_names, but the classes are {comma_list(labels)}. "
            "Give a name for each of those."
        )
    lines: list[Row] = [
        [show(name), *(f"{measure(own):.{digits}f}" for measure in measures), own.size]
        for name, own in zip(names, classes)
    ]
    lines.append(["accuracy", "", "", f"{averaged(f1, classes, 'micro'):.{digits}f}", n])
    for average in ("macro", "weighted"):
        means = [f"{averaged(measure, classes, average):.{digits}f}" for measure in measures]
        lines.append([f"{average} avg", *means, n])
    header = ("class", "precision", "recall", "f1-score", "support")
    return str(Section("Classification report", header, lines))
