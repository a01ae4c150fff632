"""The picture of two features by class, over a model's decision regions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import TypeVar, cast

from ..core.columns import Reads
from ..core.inputs import Data, as_table
from ..core.optional import method_named
from ..core.predictor import Predictor, fitted_model, innermost_model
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
from .svg import INK, Axes, Picture, Point, colour, padded_range

CELL = 4  # pixels: the side of a cell of the grid on which the model predicts
GRID_COLUMNS, GRID_ROWS = Axes.plot_width // CELL, Axes.plot_height // CELL
MOST_MARKERS = 1500
T = TypeVar("T")


def contour(
    xs: list[float], ys: list[float], values: Matrix, level: float
) -> Iterator[list[Point]]:
    """Short lines, each of two points, that together trace where the values on a grid cross a
    level. `values[i][j]` is the value at (xs[j], ys[i]). The method is marching squares.
    """
    for i in range(len(ys) - 1):
        for j in range(len(xs) - 1):
            corners = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
            crossings = []
            for (i0, j0), (i1, j1) in zip(corners, corners[1:] + corners[:1]):  # each edge
                start, end = values[i0][j0] - level, values[i1][j1] - level
                if (start > 0) != (end > 0):
                    along = start / (start - end)  # the share of the edge before it crosses
                    x = xs[j0] + along * (xs[j1] - xs[j0])
                    y = ys[i0] + along * (ys[i1] - ys[i0])
                    crossings.append((x, y))
            for first in range(0, len(crossings), 2):  # a square has 0, 2 or 4
                yield crossings[first : first + 2]


def as_grid_rows(cells: list[T]) -> list[list[T]]:
    """A flat list with one item for each cell of the grid, cut into the grid's rows."""
    return [cells[start : start + GRID_COLUMNS] for start in range(0, len(cells), GRID_COLUMNS)]


def draw_regions(axes: Axes, model: Predictor, table: Table, classes: list[Label]) -> None:
    """Tint each part of the axes by the class that the model predicts there. For an SVM of two
    classes, draw its boundary and margins too. `table` only lends its two columns' names and kinds.
    """
    x_low, x_high = axes.x_range
    y_low, y_high = axes.y_range
    # The centres of the cells, from the top left.
    xs = [x_low + (x_high - x_low) * (j + 0.5) / GRID_COLUMNS for j in range(GRID_COLUMNS)]
    ys = [y_high - (y_high - y_low) * (i + 0.5) / GRID_ROWS for i in range(GRID_ROWS)]
    grid = replace(table, rows=[[x, y] for y in ys for x in xs])
    tint_cells(axes, as_grid_rows(model.predict(grid)), classes)
    if isinstance(innermost_model(model), SVC) and len(model.class_list) == 2:
        scores = as_grid_rows(cast("list[float]", method_named(model, "decision_function")(grid)))
        axes.data_lines(list(contour(xs, ys, scores, 0)), "boundary", INK, stroke_width=1.8)
        margins = [*contour(xs, ys, scores, -1), *contour(xs, ys, scores, 1)]
        axes.data_lines(margins, "margin", "#666666", stroke_dasharray="2 4")


def tint_cells(axes: Axes, predictions: list[list[Label]], classes: list[Label]) -> None:
    """Fill each cell of the grid with the pale colour of the class that is predicted for it.

    To keep the picture small, each run of equal cells in a row is one rectangle.
    """
    paths = dict.fromkeys(classes, "")
    for i, row in enumerate(predictions):
        x, y = axes.left, axes.top + CELL * i
        for label, run in groupby(row):
            width = CELL * len(list(run))
            paths[label] += f"M{x} {y}h{width}v{CELL}h-{width}z"
            x += width
    for c, label in enumerate(classes):
        axes.add("path", d=paths[label], fill=colour(c), opacity="0.2")


def ring_support_vectors(axes: Axes, model: Predictor) -> None:
    """Draw a ring round each support vector within the axes, if the model is an SVM.

    The rings go where the model's vectors are, whichever rows are being drawn.
    """
    svm = innermost_model(model)
    if not isinstance(svm, SVC):
        return
    rows = list(map(model.undo, svm.vectors)) if isinstance(model, Pipeline) else svm.vectors
    if None in rows:  # the preparation cannot be undone
        return
    x_low, x_high = axes.x_range
    y_low, y_high = axes.y_range
    inside = [
        (x, y) for x, y in cast(Matrix, rows) if x_low <= x <= x_high and y_low <= y <= y_high
    ]
    for x, y in [*(axes.pixel_of(*point) for point in inside), axes.legend("support vector")]:
        axes.add("circle", cx=x, cy=y, r=7.5, fill="none", stroke=INK)


@checks_keywords
def plot_decision_regions(
    model: Predictor | None, X: Data, y: Data, *, title: str | None = None
) -> Picture:
    """A picture of the rows by class, over the regions in which a fitted model predicts each class.

    X has two numeric features, the ones that `model` was fitted on. With no model, only the data is
    drawn. Rows with a missing value are not drawn, and of very many rows only a part.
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
    points = [(cast(Point, row), label) for row, label in zip(rows, labels) if None not in row]
    if not points:
        raise PyclfError("No row has both values, so there is nothing to draw.")
    stride = 1 + (len(points) - 1) // MOST_MARKERS
    points = points[::stride]
    classes = sorted_values([*labels, *(model.class_list if model else [])])
    title = title or (repr(innermost_model(model)) if model else "The data by class")
    xs, ys = zip(*(point for point, _ in points))
    axes = Axes(title, padded_range(xs), padded_range(ys), *table.columns)
    legend_symbols = [axes.legend(label) for label in classes]
    if model:
        draw_regions(axes, model, table, classes)
    for c, label in enumerate(classes):
        pixels = [axes.pixel_of(*point) for point, point_label in points if point_label == label]
        axes.markers([legend_symbols[c], *pixels], c)
    if model:
        ring_support_vectors(axes, model)
    return axes.picture()
