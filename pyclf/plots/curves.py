"""The pictures of curves and of a confusion matrix.

Where a chart can hold several curves, it takes a mapping from their names.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Optional, cast

from ..core.columns import Reads
from ..core.inputs import Data, as_table
from ..core.predictor import Predictor, innermost_model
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
from .svg import (
    INK,
    MID_GREY,
    TITLE_HEIGHT,
    Axes,
    Canvas,
    Picture,
    Point,
    colour,
    dashes,
    padded_range,
    text_width,
    truncated,
)

UNIT_RANGE = (-0.02, 1.02)  # of an axis from 0 to 1, with a margin
MOST_POINTS = 400  # of a curve


def thinned_points(points: list[Point]) -> list[Point]:
    """About `MOST_POINTS` of a curve's points or fewer, evenly spaced, with the first and last."""
    stride = 1 + len(points) // MOST_POINTS
    return [*points[:-1:stride], points[-1]]


def plot_loss(models: Predictor | Mapping[str, Predictor]) -> Picture:
    """A picture of the loss at each step of learning, for one fitted model or several by name."""
    by_name = models if isinstance(models, Mapping) else {"loss": models}
    histories: dict[str, list[float]] = {}
    for name, model in by_name.items():
        histories[name] = getattr(innermost_model(model), "loss_history_", [])
        if not histories[name]:
            raise PyclfError(
                "plot_loss needs a model that took at least one step, such as LogisticRegression."
            )
    steps = max(4, *map(len, histories.values()))  # with fewer, the ticks would be fractions
    highest = max(map(max, histories.values()))
    axes = Axes("Loss while learning", (0, steps), (0, 1.05 * highest), "step", "mean loss")
    for c, (name, history) in enumerate(histories.items()):
        axes.curve(thinned_points(list(enumerate(history))), name, c)
    return axes.picture()


def plot_curves(
    curves: Mapping[str, Sequence[Optional[Vector]]],
    *,
    dots: Mapping[str, Matrix] | None = None,
    title: str = "",
    x: str = "x",
    y: str = "y",
) -> Picture:
    """A picture of any lines through points (x, y), and of any dots, each under its name.

    None among the points breaks a line. `x` and `y` name the axes.
    """
    runs_by_name = {name: unbroken_runs(points) for name, points in curves.items()}
    dots_by_name = {name: as_points(points) for name, points in (dots or {}).items()}
    all_points = [point for runs in runs_by_name.values() for run in runs for point in run]
    all_points += [point for points in dots_by_name.values() for point in points]
    if not all_points:
        raise PyclfError("There is nothing to draw. Give a curve or some dots.")
    xs, ys = zip(*all_points)
    axes = Axes(title, padded_range(xs), padded_range(ys), x, y)
    for c, (name, runs) in enumerate(runs_by_name.items()):
        stroke = colour(len(dots_by_name) + c)  # the dots have the first colours
        axes.data_lines(runs, name, stroke, stroke_width=2, stroke_dasharray=dashes(c))
    for c, (name, points) in enumerate(dots_by_name.items()):
        axes.markers([axes.legend(name), *(axes.pixel_of(*point) for point in points)], c)
    return axes.picture()


def unbroken_runs(points: Sequence[Optional[Vector]]) -> list[list[Point]]:
    """The checked points of a curve, parted into runs wherever there is a None."""
    groups = groupby(points, key=lambda point: point is None)
    return [as_points(run) for is_break, run in groups if not is_break]


def as_points(values: Iterable[object]) -> list[Point]:
    """The values as points. Any that is not a pair of numbers is refused."""
    points = list(values)
    if not points:
        return []
    _, rows = Schema.learn(as_table(points), Reads())
    if len(rows[0]) != 2:
        raise PyclfError(f"A point is a pair (x, y), not {short_repr(points[0])}.")
    return cast("list[Point]", rows)


def unit_square(title: str, x_name: str, y_name: str, diagonal_name: str) -> Axes:
    """Axes that both run from 0 to 1, with a grey diagonal that the legend names."""
    axes = Axes(title, UNIT_RANGE, UNIT_RANGE, x_name, y_name)
    axes.data_lines([[(0, 0), (1, 1)]], diagonal_name, MID_GREY)
    return axes


def by_model_name(values: Data | Mapping[str, Data]) -> Mapping[str, Data]:
    """A mapping as it is; or the values of a single model, under the name "model"."""
    return values if isinstance(values, Mapping) else {"model": values}


def plot_roc(
    y_true: Data, y_score: Data | Mapping[str, Data], *, pos_label: Label | None = None
) -> Picture:
    """A picture of the ROC curve of some scores, or of several by name, each with its area."""
    title = "ROC curve" if pos_label is None else f"ROC curve for {truncated(pos_label, 30)}"
    axes = unit_square(title, "false positive rate", "true positive rate", "guessing")
    for c, (name, scores) in enumerate(by_model_name(y_score).items()):
        false_positive_rates, true_positive_rates, _ = roc_curve(
            y_true, scores, pos_label=pos_label
        )
        area = roc_auc_score(y_true, scores, pos_label=pos_label)
        points = thinned_points(list(zip(false_positive_rates, true_positive_rates)))
        axes.curve(points, f"{truncated(name, 18)} (area {area:.3f})", c)
    return axes.picture()


def plot_precision_recall(
    y_true: Data, y_score: Data | Mapping[str, Data], *, pos_label: Label | None = None
) -> Picture:
    """A picture of precision against recall, for some scores or for several by name.

    A flat line shows guessing, whose precision is the positive class's share at any recall.
    """
    title = "Precision and recall"
    if pos_label is not None:
        title += f" for {truncated(pos_label, 30)}"
    axes = Axes(title, UNIT_RANGE, UNIT_RANGE, "recall", "precision")
    is_positive = positive_flags(y_true, pos_label)
    share = sum(is_positive) / len(is_positive)
    axes.data_lines([[(0, share), (1, share)]], "guessing", MID_GREY)
    for c, (name, scores) in enumerate(by_model_name(y_score).items()):
        precisions, recalls, _ = precision_recall_curve(y_true, scores, pos_label=pos_label)
        points = thinned_points(list(zip(recalls, precisions)))
        # In steps, since no threshold gives the points on a straight line between two others.
        steps = []
        for (recall, precision), (next_recall, _) in zip(points, points[1:]):
            steps += [(recall, precision), (next_recall, precision)]
        axes.curve(steps, name, c)
    return axes.picture()


def plot_calibration(
    y_true: Data,
    y_prob: Data | Mapping[str, Data],
    *,
    pos_label: Label | None = None,
    n_bins: int = 5,
) -> Picture:
    """A picture of how often each predicted probability came true, for one model or several."""
    title = "Calibration" if pos_label is None else f"Calibration for {truncated(pos_label, 30)}"
    axes = unit_square(title, "predicted probability", "share that came true", "perfect")
    for c, (name, probabilities) in enumerate(by_model_name(y_prob).items()):
        observed, predicted = calibration_curve(
            y_true, probabilities, pos_label=pos_label, n_bins=n_bins
        )
        axes.curve(list(zip(predicted, observed)), name, c)
        axes.markers([axes.pixel_of(x, y) for x, y in zip(predicted, observed)], c)
    return axes.picture()


@checks_keywords
def plot_confusion_matrix(
    y_true: Data, y_pred: Data, *, title: str = "Confusion matrix"
) -> Picture:
    """A picture of the counts of each true class, down the side, by predicted class, along the
    bottom. A cell is the darker, the larger its share of its true class.
    """
    matrix = confusion_matrix(y_true, y_pred)
    classes = classes_to_score(*paired_labels(y_true, y_pred), None)
    names = [truncated(label, 22) for label in classes]
    name_width = max(map(text_width, names))
    side = 72 if len(names) <= 5 else 44  # of a cell
    are_slanted = name_width > side - 4  # the names along the bottom, if they would not fit
    slanted_height = 0.72 * name_width if are_slanted else 0.0  # a little over sin(45 degrees)
    left, top = 52 + name_width, TITLE_HEIGHT
    bottom = top + side * len(names)
    canvas = Canvas(title, left + side * len(names) + 20, bottom + 52 + slanted_height)
    for i, (name, counts) in enumerate(zip(names, matrix)):
        y = top + side * i
        for j, count in enumerate(counts):
            draw_count(canvas, left + side * j, y, side, count, count / max(1, sum(counts)))
        canvas.text(left - 8, y + side / 2 + 3, name, "end")
        column_x, below = left + side * i + side // 2, bottom + 14
        if are_slanted:
            canvas.text(column_x, below, name, "end", transform=f"rotate(-45 {column_x} {below})")
        else:
            canvas.text(column_x, below, name)
    middle = (top + bottom) / 2
    canvas.text(22, middle, "true class", transform=f"rotate(-90 22 {middle})")
    canvas.text(left + side * len(names) / 2, canvas.height - 14, "predicted class")
    return canvas.picture()


def draw_count(canvas: Canvas, x: int, y: int, side: int, count: int, share: float) -> None:
    """Draw a cell of a confusion matrix, with its top left at (x, y), shaded by `share`."""
    opacity = f"{0.04 + 0.96 * share:.2f}"  # even an empty cell can be seen
    canvas.add("rect", x=x, y=y, width=side - 2, height=side - 2, fill=colour(0), opacity=opacity)
    text_colour = "white" if share > 0.75 else INK
    canvas.text(x + side / 2 - 1, y + side / 2 + 3, str(count), fill=text_colour)
