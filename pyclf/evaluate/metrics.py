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
    """The true and the predicted labels as lists, checked to be as many and of one type."""
    truth = as_labels(y_true, "y_true")
    predicted = as_labels(y_pred, "y_pred", len(truth))
    check_not_measured(list({*predicted} - {*truth}), "y_pred", inf)
    check_comparable(truth, predicted, "y_true and y_pred")
    return truth, predicted


def classes_to_score(
    truth: list[Label], predicted: list[Label], labels: Data | None
) -> list[Label]:
    """The classes that `labels` names; or by default every true or predicted one, sorted."""
    if labels is None:
        return sorted({*truth, *predicted})
    classes = as_labels(labels, "labels")
    check_one_type([truth[0], classes[0]], "y_true and labels")
    return classes


@checks_keywords
def accuracy_score(y_true: Data, y_pred: Data) -> float:
    """The share of the rows whose predicted label is the true one."""
    return evaluation.accuracy(*paired_labels(y_true, y_pred))


@checks_keywords
def balanced_accuracy_score(y_true: Data, y_pred: Data) -> float:
    """The mean recall of the classes in `y_true`.

    >>> balanced_accuracy_score(["a", "a", "a", "b"], ["a", "a", "a", "a"])
    0.5
    """
    classes = class_tallies(y_true, y_pred)
    return engine.balanced_accuracy(
        [class_tally.tally for class_tally in classes if class_tally.size]
    )


@arrays_for_arrays
def confusion_matrix(y_true: Data, y_pred: Data, *, labels: Data | None = None) -> list[list[int]]:
    """The matrix whose entry [i][j] counts the rows of class i that were given the label j.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    [[1, 1], [0, 1]]
    """
    truth, predicted = paired_labels(y_true, y_pred)
    classes = classes_to_score(truth, predicted, labels)
    counts = Counter(zip(truth, predicted))
    return [[counts[true, prediction] for prediction in classes] for true in classes]


class ClassTally(NamedTuple):
    """One class, with its counts of true positives, false positives and false negatives."""

    label: Label
    tally: evaluation.Tally

    @property
    def size(self) -> int:
        """The number of rows that are truly of this class."""
        return self.tally.TP + self.tally.FN


def class_tallies(y_true: Data, y_pred: Data, labels: Data | None = None) -> list[ClassTally]:
    """The tally of each class that `labels` names, or by default of every class that occurs."""
    truth, predicted = paired_labels(y_true, y_pred)
    classes = classes_to_score(truth, predicted, labels)
    return list(map(ClassTally, classes, engine.class_tallies(truth, predicted, classes)))


def class_precision(class_tally: ClassTally) -> float:
    """One class's precision. It is 0, with a warning, if the class is never predicted."""
    if not class_tally.tally.TP + class_tally.tally.FP:
        warn(f"The class {class_tally.label} is never predicted, so its precision counts as 0.")
    return evaluation.precision(class_tally.tally)


def class_recall(class_tally: ClassTally) -> float:
    """One class's recall. It is 0, with a warning, if the class has no true rows."""
    if not class_tally.size:
        warn(f"The class {class_tally.label} has no true rows, so its recall counts as 0.")
    return evaluation.recall(class_tally.tally)


def class_f1(class_tally: ClassTally) -> float:
    """One class's F1."""
    return evaluation.f1(class_tally.tally)


def positive_tally(classes: list[ClassTally], pos_label: Label) -> ClassTally:
    """The tally of the positive class, among two classes at most.

    If only one class occurs and `pos_label` could be the other, its counts are all 0.
    """
    if len(classes) > 2:
        raise PyclfError(f'There are {len(classes)} classes. Give an average, such as "macro".')
    labels = [class_tally.label for class_tally in classes]
    if pos_label in labels:
        return classes[labels.index(pos_label)]
    if len(labels) == 1 and isinstance(labels[0], str) == isinstance(pos_label, str):
        return ClassTally(pos_label, evaluation.Tally(0, 0, 0))
    raise PyclfError(
        f"pos_label={pos_label!r} is not among the labels {comma_list(labels)}. "
        'Name the positive class with pos_label, or give average="macro".'
    )


def average_over_classes(
    measure: Callable[[ClassTally], float],
    classes: list[ClassTally],
    average: str,
    pos_label: Label = 1,
) -> float:
    """One number for a measure of several classes. "binary" takes `pos_label` alone, "micro" pools
    the counts, "macro" is the plain mean, and "weighted" the mean by class size.
    """
    check_choice("average", average, ("binary", "macro", "weighted", "micro"))
    if average == "binary":
        return measure(positive_tally(classes, pos_label))
    if average == "micro":
        totals = map(sum, zip(*(class_tally.tally for class_tally in classes)))
        return measure(ClassTally("any", evaluation.Tally(*totals)))
    weights = [class_tally.size if average == "weighted" else 1 for class_tally in classes]
    total = fsum(weight * measure(class_tally) for weight, class_tally in zip(weights, classes))
    return total / (sum(weights) or 1)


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


def public_metric(name: str, measure: Callable[[ClassTally], float]) -> Metric:
    """The public function of this `name`, such as `f1_score`, for a measure of one class."""

    def score(
        y_true: Data,
        y_pred: Data,
        *,
        average: str | None = "binary",
        labels: Data | None = None,
        pos_label: Label = 1,
    ) -> float | list[float]:
        """One number for all the classes, or with `average=None` one for each."""
        classes = class_tallies(y_true, y_pred, None if average == "binary" else labels)
        if average is None:
            return list(map(measure, classes))
        return average_over_classes(measure, classes, average, pos_label)

    score.__name__ = score.__qualname__ = name
    return cast(Metric, arrays_for_arrays(score))


precision_score = public_metric("precision_score", class_precision)
recall_score = public_metric("recall_score", class_recall)
f1_score = public_metric("f1_score", class_f1)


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
    classes = class_tallies(y_true, y_pred)
    measures = (class_precision, class_recall, class_f1)
    n = sum(class_tally.size for class_tally in classes)
    labels = [class_tally.label for class_tally in classes]
    names = labels if target_names is None else as_labels(target_names, "target_names")
    if len(names) != len(labels):
        raise PyclfError(
            f"There are {len(names)} target_names, but the classes are {comma_list(labels)}. "
            "Give a name for each of those."
        )
    lines: list[Row] = [
        [
            show(name),
            *(f"{measure(class_tally):.{digits}f}" for measure in measures),
            class_tally.size,
        ]
        for name, class_tally in zip(names, classes)
    ]
    accuracy = average_over_classes(class_f1, classes, "micro")  # the two are equal
    lines.append(["accuracy", "", "", f"{accuracy:.{digits}f}", n])
    for average in ("macro", "weighted"):
        means = [
            f"{average_over_classes(measure, classes, average):.{digits}f}" for measure in measures
        ]
        lines.append([f"{average} avg", *means, n])
    header = ("class", "precision", "recall", "f1-score", "support")
    return str(Section("Classification report", header, lines))
