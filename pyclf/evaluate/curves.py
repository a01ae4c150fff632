"""The metrics that judge scores and probabilities, behind their checks."""

from __future__ import annotations

from bisect import bisect_left
from math import fsum, inf
from typing import cast

from ..chapters.evaluation import Tally, precision, recall
from ..core.arrays import arrays_for_arrays
from ..core.inputs import Data
from ..engines import evaluation
from ..guards.errors import PyclfError, comma_list, short_repr
from ..guards.keywords import checks_keywords
from ..guards.settings import check_whole_number
from ..table.labels import as_labels
from ..table.values import Label, as_builtin, as_list


def checked_scores(values: object, name: str, count: int, *, probabilities: bool) -> list[float]:
    """The values as a list of `count` floats, which for `probabilities` are from 0 to 1.

    Anything else is refused. `name` is the argument that they came as.
    """
    low, high = (0, 1) if probabilities else (-inf, inf)
    scores = []
    for i, value in enumerate(map(as_builtin, as_list(values, name))):
        if not isinstance(value, (int, float)) or not low <= value <= high:
            expected = "a probability from 0 to 1" if probabilities else "one number"
            raise PyclfError(
                f"{name}[{i}] is {short_repr(value)}, but should be {expected}. "
                "From predict_proba, take the column of the positive class."
            )
        scores.append(float(value))
    if len(scores) != count:
        raise PyclfError(f"{name} has {len(scores)} values, but {count} are needed.")
    return scores


def positive_flags(y_true: Data, pos_label: Label | None) -> list[bool]:
    """For each row, whether it is in the positive class. By default that is the second of two."""
    truth = as_labels(y_true, "y_true")
    classes = sorted(set(truth))
    has_positive = len(classes) == 2 if pos_label is None else pos_label in classes
    if len(classes) < 2 or not has_positive:
        raise PyclfError(
            f"y_true needs a positive class and another, and it has {comma_list(classes)}. "
            "Name one of them as pos_label."
        )
    positive = classes[1] if pos_label is None else pos_label
    return [label == positive for label in truth]


@checks_keywords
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
    if isinstance(as_builtin(rows[0]), (int, float)):
        rows = [[1 - p, p] for p in checked_scores(rows, "y_proba", len(truth), probabilities=True)]
    of_true_class = []
    for i, (label, row) in enumerate(zip(truth, rows)):
        if label not in classes or len(as_list(row, f"y_proba[{i}]")) != len(classes):
            raise PyclfError(
                f"Row {i + 1} has the label {label!r} and the probabilities {short_repr(row)}, "
                f"but the classes are {comma_list(classes)}. Give labels=model.classes_."
            )
        probabilities = checked_scores(row, f"y_proba[{i}]", len(classes), probabilities=True)
        of_true_class.append(probabilities[classes.index(label)])
    return evaluation.log_loss(of_true_class)


@arrays_for_arrays
def roc_curve(
    y_true: Data, y_score: Data, *, pos_label: Label | None = None
) -> tuple[list[float], list[float], list[float]]:
    """The false positive rates, the true positive rates, and the thresholds that give them.

    The threshold is lowered past each score in turn, and the rows at or above it count as positive.

    >>> roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    truth = positive_flags(y_true, pos_label)
    return evaluation.roc_points(
        truth, checked_scores(y_score, "y_score", len(truth), probabilities=False)
    )


@checks_keywords
def roc_auc_score(y_true: Data, y_score: Data, *, pos_label: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive row outscores a negative one.

    >>> roc_auc_score([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])  # three wins and a tie, of four pairs
    0.875
    """
    truth = positive_flags(y_true, pos_label)
    return evaluation.roc_area(
        truth, checked_scores(y_score, "y_score", len(truth), probabilities=False)
    )


@arrays_for_arrays
def precision_recall_curve(
    y_true: Data, y_score: Data, *, pos_label: Label | None = None
) -> tuple[list[float], list[float], list[float]]:
    """The precisions and the recalls as the threshold rises, and the thresholds. The first two end
    in 1 and 0, for a threshold that no row reaches.

    >>> precision_recall_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    ([0.5, 0.6666666666666666, 1.0, 1.0], [1.0, 1.0, 0.5, 0.0], [0.1, 0.4, 0.8])
    """
    truth = positive_flags(y_true, pos_label)
    scores = checked_scores(y_score, "y_score", len(truth), probabilities=False)
    FP, TP, thresholds = evaluation.counts_by_threshold(truth, scores)
    positives = TP[-1]
    tallies = [Tally(hits, false_alarms, positives - hits) for hits, false_alarms in zip(TP, FP)]
    # The thresholds fall from infinity. Leave that one out, and turn the rest round.
    tallies, thresholds = tallies[1:][::-1], thresholds[1:][::-1]
    return [*map(precision, tallies), 1.0], [*map(recall, tallies), 0.0], thresholds


@arrays_for_arrays
def calibration_curve(
    y_true: Data, y_prob: Data, *, pos_label: Label | None = None, n_bins: int = 5
) -> tuple[list[float], list[float]]:
    """For each bin of predicted probability, the share of its rows that were positive; and for each
    bin, its mean prediction.

    The bins are of equal width, and an empty one is left out. The two lists are equal for a model
    whose "80%" comes true 80% of the time.

    >>> calibration_curve([0, 0, 1, 0], [0.25, 0.25, 1.0, 1.0], n_bins=2)
    ([0.0, 0.5], [0.25, 1.0])
    """
    check_whole_number("n_bins", n_bins, 1)
    truth = positive_flags(y_true, pos_label)
    edges = [i / n_bins for i in range(1, n_bins)]
    bins: list[list[tuple[bool, float]]] = [[] for _ in range(n_bins)]
    for positive, p in zip(truth, checked_scores(y_prob, "y_prob", len(truth), probabilities=True)):
        bins[bisect_left(edges, p)].append((positive, p))
    filled_bins = [rows for rows in bins if rows]
    return (
        [sum(positive for positive, _ in rows) / len(rows) for rows in filled_bins],
        [fsum(p for _, p in rows) / len(rows) for rows in filled_bins],
    )


@checks_keywords
def auc(x: Data, y: Data) -> float:
    """The area under any curve, strip by strip, as for the results of `roc_curve`.

    >>> auc([0, 0.5, 1], [0, 1, 1])
    0.75
    """
    xs = cast("list[float]", as_list(x, "Each axis"))
    ys = cast("list[float]", as_list(y, "Each axis"))
    are_numbers = all(isinstance(value, (int, float)) for value in xs + ys)
    if not are_numbers or not 1 < len(xs) == len(ys) or sorted(xs) not in (xs, xs[::-1]):
        raise PyclfError("Give x and y as many numbers, two or more, with x rising or falling.")
    area = evaluation.trapezium_area(xs, ys)
    return area if xs[0] <= xs[-1] else -area
