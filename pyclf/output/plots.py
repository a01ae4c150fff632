"""The pictures. Where a chart can hold several curves, it takes a mapping from their names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypeVar, cast

from ..core.base import Predictor, method_of
from ..core.errors import PyclfError, check_whole
from ..core.schema import Reads, Schema
from ..core.table import Data, Table, as_table
from ..core.values import Label, Row, as_labels, in_order, show
from ..evaluate.metrics import (
    calibration_curve,
    classes_of,
    confusion_matrix,
    paired,
    roc_auc_score,
    roc_curve,
)
from ..evaluate.validation import fitted_model, last_model
from ..maths.matrix import Matrix
from ..models.logistic import LogisticRegression
from ..models.nodes import depths
from ..models.rules import answer, in_words, verdict
from ..models.svm import SVC
from ..models.tree import DecisionTreeClassifier
from .svg import GRID, INK, Axes, Canvas, Picture, Point, colour, fit, padded, ticks, width_of

UNIT = (-0.02, 1.02)
MOST_POINTS = 400
MOST_BARS = 15


def thinned(points: list[Point]) -> list[Point]:
    return [*points[: -1 : 1 + len(points) // MOST_POINTS], points[-1]]


def plot_loss(models: Predictor | Mapping[str, Predictor]) -> Picture:
    """The loss of fitted logistic regressions, step by step."""
    histories = {}
    for name, model in (models if isinstance(models, Mapping) else {"loss": models}).items():
        inner = last_model(model)
        if not isinstance(inner, LogisticRegression) or not inner.loss_history_:
            raise PyclfError("plot_loss needs a LogisticRegression that took at least one step.")
        histories[name] = inner.loss_history_
    steps = max(4, *map(len, histories.values()))
    highest = max(map(max, histories.values()))
    axes = Axes("Loss while learning", (0, steps), (0, 1.05 * highest), "step", "mean loss")
    for c, (name, history) in enumerate(histories.items()):
        axes.curve(thinned(list(enumerate(history))), name, c)
    return axes.picture()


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


def plot_confusion_matrix(
    y_true: Data, y_pred: Data, *, title: str = "Confusion matrix"
) -> Picture:
    """The rows of each true class, by the label that they were given."""
    matrix = confusion_matrix(y_true, y_pred)
    names = [fit(label, 22) for label in classes_of(*paired(y_true, y_pred), None)]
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


def fitted_tree(model: Predictor) -> DecisionTreeClassifier:
    tree = last_model(model)
    if not isinstance(tree, DecisionTreeClassifier):
        raise PyclfError(f"This picture needs a DecisionTreeClassifier, not {tree!r}.")
    return tree


def plot_importances(model: Predictor) -> Picture:
    """How much each column does for a fitted tree."""
    tree = fitted_tree(model)
    bars = sorted(zip(tree.schema_.names, tree.feature_importances_), key=lambda bar: -bar[1])
    if len(bars) > MOST_BARS:
        rest = bars[MOST_BARS - 1 :]
        bars[MOST_BARS - 1 :] = [(f"{len(rest)} others", sum(share for _, share in rest))]
    left, top, across = 26 + max(width_of(fit(name, 30)) for name, _ in bars), 44, 380
    bottom, largest = top + 24 * len(bars), max(share for _, share in bars) or 1.0
    canvas = Canvas("Importance of each column", left + across + 56, bottom + 50)
    for value in ticks(0, largest):
        x = left + across * value / largest
        canvas.lines([[(x, top), (x, bottom + 4)]], GRID)
        canvas.text(x, bottom + 18, show(value, 6))
    for i, (name, share) in enumerate(bars):
        y, length = top + 24 * i, across * share / largest
        canvas.add("rect", x=left, y=y + 3, width=length, height=18, fill=colour(0))
        canvas.text(left - 8, y + 16, fit(name, 30), "end")
        canvas.text(left + length + 6, y + 16, f"{share:.3f}", "start")
    canvas.text(left + across / 2, bottom + 38, "share of the tree's gain")
    return canvas.picture()


ACROSS, DOWN = 105, 80  # cells of the grid, each four pixels square
MOST_MARKERS = 1500

T = TypeVar("T")


def contour(
    xs: list[float], ys: list[float], values: Matrix, level: float
) -> Iterator[list[Point]]:
    """Short lines that together trace where the values on a grid cross a level."""
    for i in range(len(ys) - 1):
        for j in range(len(xs) - 1):
            corners = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
            crossings = []
            for (a, b), (c, d) in zip(corners, corners[1:] + corners[:1]):
                here, there = values[a][b] - level, values[c][d] - level
                if (here > 0) != (there > 0):
                    t = here / (here - there)
                    crossings.append((xs[b] + t * (xs[d] - xs[b]), ys[a] + t * (ys[c] - ys[a])))
            yield from (crossings[k : k + 2] for k in range(0, len(crossings), 2))


def in_rows(cells: list[T]) -> list[list[T]]:
    return [cells[start : start + ACROSS] for start in range(0, len(cells), ACROSS)]


def draw_regions(axes: Axes, model: Predictor, table: Table, classes: list[Label]) -> None:
    (x0, x1), (y0, y1) = axes.x_range, axes.y_range
    xs = [x0 + (x1 - x0) * (j + 0.5) / ACROSS for j in range(ACROSS)]
    ys = [y1 - (y1 - y0) * (i + 0.5) / DOWN for i in range(DOWN)]
    grid = replace(table, rows=[[x, y] for y in ys for x in xs])
    paths = dict.fromkeys(classes, "")
    for i, row in enumerate(in_rows(model.predict(grid))):
        x = axes.left
        for label, run in groupby(row):
            width = 4 * len(list(run))
            paths[label] += f"M{x} {axes.top + 4 * i}h{width}v4h-{width}z"
            x += width
    for c, label in enumerate(classes):
        axes.add("path", d=paths[label], fill=colour(c), opacity="0.2")

    if isinstance(last_model(model), SVC) and len(model.classes_) == 2:
        f = in_rows(cast("list[float]", method_of(model, "decision_function")(grid)))
        axes.stroke(list(contour(xs, ys, f, 0)), "boundary", INK, stroke_width=1.8)
        margins = [*contour(xs, ys, f, -1), *contour(xs, ys, f, 1)]
        axes.stroke(margins, "margin", "#666666", stroke_dasharray="2 4")


def ring_support_vectors(axes: Axes, model: Predictor) -> None:
    """The rings go where the model's own vectors are, whichever rows are being drawn."""
    svm = last_model(model)
    if not isinstance(svm, SVC):
        return
    rows: list[Row] = list(svm.support_vectors_)
    for step in reversed(getattr(model, "preparation", [])):
        rows = [step.undo(row) for row in rows]
    (x0, x1), (y0, y1) = axes.x_range, axes.y_range
    inside = [(x, y) for x, y in cast(Matrix, rows) if x0 <= x <= x1 and y0 <= y <= y1]
    for x, y in [*(axes.at(*point) for point in inside), axes.legend("support vector")]:
        axes.add("circle", cx=x, cy=y, r=7.5, fill="none", stroke=INK)


def plot_decision_regions(
    model: Predictor | None, X: Data, y: Data, *, title: str | None = None
) -> Picture:
    """X has two number columns, the ones that `model` was fitted on. With no model, only the
    data is drawn. Rows with a gap are not drawn, and of very many rows only a part.
    """
    table = as_table(X)
    labels = as_labels(y, rows=len(table))
    if len(table.columns) != 2:
        raise PyclfError(
            f"A picture has room for two columns, and X has {len(table.columns)}. "
            "Fit the model on two, such as X.select([first, second])."
        )
    if model:
        model = fitted_model(model)
        if model.schema_.named and table.named:
            table = table.select(model.schema_.columns)
    _, rows = Schema.learn(table, Reads(gaps=True, nan=True))
    known = [(cast(Point, row), label) for row, label in zip(rows, labels) if None not in row]
    if not known:
        raise PyclfError("No row has both values, so there is nothing to draw.")
    known = known[:: 1 + (len(known) - 1) // MOST_MARKERS]
    classes = in_order([*labels, *(model.classes_ if model else [])])
    title = title or (repr(last_model(model)) if model else "The data by class")
    xs, ys = zip(*(point for point, _ in known))
    axes = Axes(title, padded(xs), padded(ys), *table.columns)
    keys = [axes.legend(label) for label in classes]
    if model:
        draw_regions(axes, model, table, classes)
    for c, label in enumerate(classes):
        axes.markers([keys[c], *(axes.at(*point) for point, own in known if own == label)], c)
    if model:
        ring_support_vectors(axes, model)
    return axes.picture()


BOX, LEVEL, GAP = 46, 88, 12


def plot_tree(model: Predictor, *, max_depth: int = 3) -> Picture:
    """The top of a fitted tree. The bar in each box shows its training rows by class."""
    check_whole("max_depth", max_depth, 0)
    tree = fitted_tree(model)
    nodes, names, depth = tree.nodes_, tree.schema_.names, depths(tree.nodes_)
    classes = [fit(label, 20) for label in tree.classes_]
    shown = [t for t in range(len(nodes)) if depth[t] <= max_depth]
    asking = {t: split for t in shown if (split := nodes[t].split) and depth[t] < max_depth}

    texts = {}
    for t in shown:
        counts = nodes[t].counts
        if t in asking:
            question = in_words(names[asking[t].column], answer(asking[t], left=True))
            texts[t] = (fit(question, 44) + "?", f"{sum(counts)} rows")
        else:
            name, _, share = verdict(counts, list(classes)).rpartition(" (")
            texts[t] = (name, share[:-1] + (", splits on" if nodes[t].split else ""))
    width = {t: 16 + max(map(width_of, texts[t])) for t in shown}

    # Each branch gets a strip as wide as its own box or as its two children, whichever is more.
    strip: dict[int, float] = {}
    for t in reversed(shown):
        below = strip[nodes[t].left] + strip[nodes[t].right] if t in asking else 0
        strip[t] = max(width[t] + GAP, below)
    start = {0: 10.0}
    for t in asking:
        left, right = nodes[t].left, nodes[t].right
        start[left] = start[t] + (strip[t] - strip[left] - strip[right]) / 2
        start[right] = start[left] + strip[left]
    centre = {t: start[t] + strip[t] / 2 for t in shown}

    bottom = 44 + LEVEL * max(depth[t] for t in shown) + BOX
    canvas = Canvas("Decision tree", max(strip[0] + 20, 200), bottom + 40)
    for t in shown:
        x, y = centre[t], 44 + LEVEL * depth[t]
        for child, word in ((nodes[t].left, "yes"), (nodes[t].right, "no")) if t in asking else ():
            canvas.lines([[(x, y + BOX), (centre[child], y + LEVEL)]], "#888888")
            side = -14 if word == "yes" else 14
            canvas.text(centre[child] + side, y + LEVEL - 8, word, font_style="italic")
        x -= width[t] / 2
        fill = "white" if t in asking else "#f2f2f2"
        canvas.add("rect", x=x, y=y, width=width[t], height=BOX, fill=fill, stroke="#888888")
        canvas.text(centre[t], y + 16, texts[t][0], font_weight="normal" if t in asking else "bold")
        canvas.text(centre[t], y + 32, texts[t][1])
        for c, count in enumerate(nodes[t].counts):
            part = width[t] * count / sum(nodes[t].counts)
            canvas.add("rect", x=x, y=y + BOX - 7, width=part, height=7, fill=colour(c))
            x += part

    x = 16
    for c, name in enumerate(classes):
        if x > 16 and x + 18 + width_of(name) > canvas.width:
            x, canvas.height = 16, canvas.height + 20
        canvas.add("rect", x=x, y=canvas.height - 24, width=12, height=12, fill=colour(c))
        canvas.text(x + 18, canvas.height - 14, name, "start")
        x += 34 + width_of(name)
    return canvas.picture()
