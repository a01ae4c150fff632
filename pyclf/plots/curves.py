"""The pictures of curves and of a confusion matrix. Where a chart
can hold several curves, it takes a mapping from their names.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import Optional, cast

from ..core.columns import Reads
from ..core.inputs import Data, as_table
from ..core.predictor import Predictor, last_model
from ..core.schema import Schema
from ..evaluate.curves import (
    calibration_curve,
    positive_flags,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
)
from ..evaluate.metrics import classes_to_score, confusion_matrix, paired_labels
from ..guards.errors import PyclfError, short_repr
from ..guards.keywords import checks_keywords
from ..maths.matrix import Matrix, Vector
from ..table.values import Label
from .svg import DASHES, INK, Axes, Canvas, Picture, Point, colour, fit, padded, width_of

UNIT = (-0.02, 1.02)
MOST_POINTS = 400


def thinned(points: list[Point]) -> list[Point]:
    return [*points[: -1 : 1 + len(points) // MOST_POINTS], points[-1]]


def plot_loss(models: Predictor | Mapping[str, Predictor]) -> Picture:
    """The loss of models that learn step by step."""
    histories: dict[str, list[float]] = {}
    for name, model in (models if isinstance(models, Mapping) else {"loss": models}).items():
        histories[name] = getattr(last_model(model), "loss_history_", [])
        if not histories[name]:
            raise PyclfError(
                "plot_loss needs a model that took at least one step, such as LogisticRegression."
            )
    steps = max(4, *map(len, histories.values()))
    highest = max(map(max, histories.values()))
    axes = Axes("Loss while learning", (0, steps), (0, 1.05 * highest), "step", "mean loss")
    for c, (name, history) in enumerate(histories.items()):
        axes.curve(thinned(list(enumerate(history))), name, c)
    return axes.picture()


def plot_curves(
    curves: Mapping[str, Sequence[Optional[Vector]]],
    *,
    dots: Mapping[str, Matrix] | None = None,
    title: str = "",
    x: str = "x",
    y: str = "y",
) -> Picture:
    """Any lines through points (x, y), and any dots, by their names. None breaks a line."""
    runs = {
        name: [as_points(run) for drawn, run in groupby(points, lambda p: p is not None) if drawn]
        for name, points in curves.items()
    }
    marks = {name: as_points(points) for name, points in (dots or {}).items()}
    everything = [*chain(*chain(*runs.values()), *marks.values())]
    if not everything:
        raise PyclfError("There is nothing to draw. Give a curve or some dots.")
    xs, ys = zip(*everything)
    axes = Axes(title, padded(xs), padded(ys), x, y)
    for c, (name, own) in enumerate(runs.items()):
        dashes = DASHES[c % len(DASHES)]
        axes.stroke(own, name, colour(len(marks) + c), stroke_width=2, stroke_dasharray=dashes)
    for c, (name, points) in enumerate(marks.items()):
        axes.markers([axes.legend(name), *(axes.at(*point) for point in points)], c)
    return axes.picture()


def as_points(given: Iterable[object]) -> list[Point]:
    points = list(given)
    rows = Schema.learn(as_table(points), Reads())[1] if points else []
    if rows and len(rows[0]) != 2:
        raise PyclfError(f"A point is a pair (x, y), not {short_repr(points[0])}.")
    return cast("list[Point]", rows)


def unit_square(title: str, x_name: str, y_name: str, diagonal: str) -> Axes:
    axes = Axes(title, UNIT, UNIT, x_name, y_name)
    axes.stroke([[(0, 0), (1, 1)]], diagonal, "#888888")
    return axes


def by_name(values: Data | Mapping[str, Data]) -> Mapping[str, Data]:
    return values if isinstance(values, Mapping) else {"model": values}


def plot_roc(
    y_true: Data, y_score: Data | Mapping[str, Data], *, pos_label: Label | None = None
) -> Picture:
    """ROC curves, each with its area."""
    title = "ROC curve" if pos_label is None else f"ROC curve for {fit(pos_label, 30)}"
    axes = unit_square(title, "false positive rate", "true positive rate", "guessing")
    for c, (name, scores) in enumerate(by_name(y_score).items()):
        x, y, _ = roc_curve(y_true, scores, pos_label=pos_label)
        area = roc_auc_score(y_true, scores, pos_label=pos_label)
        axes.curve(thinned(list(zip(x, y))), f"{fit(name, 18)} (area {area:.3f})", c)
    return axes.picture()


def plot_precision_recall(
    y_true: Data, y_score: Data | Mapping[str, Data], *, pos_label: Label | None = None
) -> Picture:
    """What each recall costs in precision. Guessing gives the positive class's share throughout."""
    title = "Precision and recall" + ("" if pos_label is None else f" for {fit(pos_label, 30)}")
    axes, truth = Axes(title, UNIT, UNIT, "recall", "precision"), positive_flags(y_true, pos_label)
    axes.stroke([[(x, sum(truth) / len(truth)) for x in (0, 1)]], "guessing", "#888888")
    for c, (name, scores) in enumerate(by_name(y_score).items()):
        y, x, _ = precision_recall_curve(y_true, scores, pos_label=pos_label)
        # In steps, since no threshold gives the points on a straight line between two others.
        corners = thinned(list(zip(x, y)))
        steps = [
            p for here, there in zip(corners, corners[1:]) for p in (here, (there[0], here[1]))
        ]
        axes.curve(steps, name, c)
    return axes.picture()


def plot_calibration(
    y_true: Data,
    y_prob: Data | Mapping[str, Data],
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
) -> Picture:
    """How often each predicted probability came true."""
    title = "Calibration" if pos_label is None else f"Calibration for {fit(pos_label, 30)}"
    axes = unit_square(title, "predicted probability", "share that came true", "perfect")
    for c, (name, shares) in enumerate(by_name(y_prob).items()):
        true, predicted = calibration_curve(y_true, shares, pos_label=pos_label, n_bins=n_bins)
        axes.curve(list(zip(predicted, true)), name, c)
        axes.markers([axes.at(x, y) for x, y in zip(predicted, true)], c)
    return axes.picture()


@checks_keywords
def plot_confusion_matrix(
    y_true: Data, y_pred: Data, *, title: str = "Confusion matrix"
) -> Picture:
    """The rows of each true class, by the label that they were given."""
    matrix = confusion_matrix(y_true, y_pred)
    names = [fit(label, 22) for label in classes_to_score(*paired_labels(y_true, y_pred), None)]
    longest = max(map(width_of, names))
    side = 72 if len(names) <= 5 else 44
    slanted = longest > side - 4
    left, top = 52 + longest, 44
    bottom = top + side * len(names)
    canvas = Canvas(title, left + side * len(names) + 20, bottom + 52 + 0.72 * longest * slanted)
    for i, (name, row) in enumerate(zip(names, matrix)):
        y = top + side * i
        for j, count in enumerate(row):
            x, share = left + side * j, count / max(1, sum(row))
            shade = f"{0.04 + 0.96 * share:.2f}"
            canvas.add(
                "rect", x=x, y=y, width=side - 2, height=side - 2, fill=colour(0), opacity=shade
            )
            ink = "white" if share > 0.75 else INK
            canvas.text(x + side / 2 - 1, y + side / 2 + 3, str(count), fill=ink)
        canvas.text(left - 8, y + side / 2 + 3, name, "end")
        x, y = left + side * i + side // 2, bottom + 14
        if slanted:
            canvas.text(x, y, name, "end", transform=f"rotate(-45 {x} {y})")
        else:
            canvas.text(x, y, name)
    middle = (top + bottom) / 2
    canvas.text(22, middle, "true class", transform=f"rotate(-90 22 {middle})")
    canvas.text(left + side * len(names) / 2, canvas.height - 14, "predicted class")
    return canvas.picture()
