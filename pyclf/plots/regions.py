"""The picture of two features by class, over a model's decision regions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import TypeVar, cast

from ..core.columns import Reads
from ..core.inputs import Data, as_table
from ..core.optional import method_of
from ..core.predictor import Predictor, fitted_model, last_model
from ..core.schema import Schema
from ..engines.preparation import sorted_values
from ..guards.errors import PyclfError
from ..guards.keywords import checks_keywords
from ..maths.matrix import Matrix
from ..models.svm import SVC
from ..prepare.pipeline import Pipeline
from ..table.labels import as_labels
from ..table.table import Table
from ..table.values import Label
from .svg import INK, Axes, Picture, Point, colour, padded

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

    if isinstance(last_model(model), SVC) and len(model.class_list) == 2:
        f = in_rows(cast("list[float]", method_of(model, "decision_function")(grid)))
        axes.stroke(list(contour(xs, ys, f, 0)), "boundary", INK, stroke_width=1.8)
        margins = [*contour(xs, ys, f, -1), *contour(xs, ys, f, 1)]
        axes.stroke(margins, "margin", "#666666", stroke_dasharray="2 4")


def ring_support_vectors(axes: Axes, model: Predictor) -> None:
    """The rings go where the model's own vectors are, whichever rows are being drawn."""
    svm = last_model(model)
    if not isinstance(svm, SVC):
        return
    rows = list(map(model.undo, svm.vectors)) if isinstance(model, Pipeline) else svm.vectors
    if None in rows:
        return
    (x0, x1), (y0, y1) = axes.x_range, axes.y_range
    inside = [(x, y) for x, y in cast(Matrix, rows) if x0 <= x <= x1 and y0 <= y <= y1]
    for x, y in [*(axes.at(*point) for point in inside), axes.legend("support vector")]:
        axes.add("circle", cx=x, cy=y, r=7.5, fill="none", stroke=INK)


@checks_keywords
def plot_decision_regions(
    model: Predictor | None, X: Data, y: Data, *, title: str | None = None
) -> Picture:
    """X has two numeric features, the ones that `model` was fitted on. With no model, only the
    data is drawn. Rows with a missing value are not drawn, and of very many rows only a part.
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
    classes = sorted_values([*labels, *(model.class_list if model else [])])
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
