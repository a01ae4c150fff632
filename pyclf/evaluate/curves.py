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
from ..guards.settings import check_whole
from ..table.labels import as_labels
from ..table.values import Label, as_builtin, as_list


def as_scores(values: object, name: str, count: int, *, probabilities: bool) -> list[float]:
    scores = []
    for i, value in enumerate(map(as_builtin, as_list(values, name))):
        low, high = (0, 1) if probabilities else (-inf, inf)
        if not isinstance(value, (int, float)) or not low <= value <= high:
            what = "a probability from 0 to 1" if probabilities else "one number"
            raise PyclfError(
                f"{name}[{i}] is {short_repr(value)}, but should be {what}. "
                "From predict_proba, take the column of the positive class."
            )
        scores.append(float(value))
    if len(scores) != count:
        raise PyclfError(f"{name} has {len(scores)} values, but {count} are needed.")
    return scores


def positive_flags(y_true: Data, pos_label: Label | None) -> list[bool]:
    """Which rows are in the positive class. By default that is the second of the two."""
    truth = as_labels(y_true, "y_true")
    classes = sorted(set(truth))
    if len(classes) < 2 or (
        pos_label not in classes if pos_label is not None else len(classes) > 2
    ):
        raise PyclfError(
            f"y_true needs a positive class and another, and it has {comma_list(classes)}. "
            "Name one of them as pos_label."
        )
    return [label == (classes[1] if pos_label is None else pos_label) for label in truth]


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
        rows = [[1 - p, p] for p in as_scores(rows, "y_proba", len(truth), probabilities=True)]
    given = []
    for i, (label, row) in enumerate(zip(truth, rows)):
        if label not in classes or len(as_list(row, f"y_proba[{i}]")) != len(classes):
            raise PyclfError(
                f"Row {i + 1} has the label {label!r} and the probabilities {short_repr(row)}, but the "
                f"classes are {comma_list(classes)}. Give labels=model.classes_."
            )
        shares = as_scores(row, f"y_proba[{i}]", len(classes), probabilities=True)
        given.append(shares[classes.index(label)])
    return evaluation.log_loss(given)


@arrays_for_arrays
def roc_curve(
    y_true: Data, y_score: Data, *, pos_label: Label | None = None
) -> tuple[list[float], list[float], list[float]]:
    """Lower a threshold past each score in turn, and call the rows at or above it positive.

    Returns the false positive rates, the true positive rates, and the thresholds.

    >>> roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0], [inf, 0.8, 0.4, 0.1])
    """
    truth = positive_flags(y_true, pos_label)
    return evaluation.roc(truth, as_scores(y_score, "y_score", len(truth), probabilities=False))


@checks_keywords
def roc_auc_score(y_true: Data, y_score: Data, *, pos_label: Label | None = None) -> float:
    """The area under the ROC curve: the chance that a positive row outscores a negative one.

    >>> roc_auc_score([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])  # three wins and a tie, of four pairs
    0.875
    """
    truth = positive_flags(y_true, pos_label)
    return evaluation.roc_area(
        truth, as_scores(y_score, "y_score", len(truth), probabilities=False)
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
    scores = as_scores(y_score, "y_score", len(truth), probabilities=False)
    FP, TP, thresholds = evaluation.alarms(truth, scores)
    found = [Tally(hits, false, TP[-1] - hits) for hits, false in zip(TP, FP)][:0:-1]
    return ([*map(precision, found), 1.0], [*map(recall, found), 0.0], thresholds[:0:-1])


@arrays_for_arrays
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
    truth = positive_flags(y_true, pos_label)
    edges = [i / n_bins for i in range(1, n_bins)]
    bins: list[list[tuple[bool, float]]] = [[] for _ in range(n_bins)]
    for positive, p in zip(truth, as_scores(y_prob, "y_prob", len(truth), probabilities=True)):
        bins[bisect_left(edges, p)].append((positive, p))
    used = [rows for rows in bins if rows]
    return (
        [sum(positive for positive, _ in rows) / len(rows) for rows in used],
        [fsum(p for _, p in rows) / len(rows) for rows in used],
    )


@checks_keywords
def auc(x: Data, y: Data) -> float:
    """The area under any curve, strip by strip, as for the results of `roc_curve`.

    >>> auc([0, 0.5, 1], [0, 1, 1])
    0.75
    """
    across, up = (cast("list[float]", as_list(own, "Each axis")) for own in (x, y))
    numbers = all(isinstance(value, (int, float)) for value in across + up)
    if (
        not numbers
        or not 1 < len(across) == len(up)
        or sorted(across) not in (across, across[::-1])
    ):
        raise PyclfError("Give x and y as many numbers, two or more, with x rising or falling.")
    return evaluation.area(across, up) * (1 if across[0] <= across[-1] else -1)
