"""The picture of how much each feature matters."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.predictor import Predictor, innermost_model
from ..guards.errors import PyclfError
from ..table.values import show
from .svg import GRID_GREY, TITLE_HEIGHT, Canvas, Picture, colour, text_width, ticks, truncated

MOST_BARS = 15
LONGEST_BAR, BAR_SPACING = 380, 24  # pixels
LONGEST_NAME = 30  # characters


def plot_importances(model: Predictor | Mapping[str, float], *, axis: str | None = None) -> Picture:
    """A bar chart of how much each feature does for a fitted model of trees; or of any mapping from
    features to importances. `axis` names what the bars measure.
    """
    if isinstance(model, Mapping):
        if not model:
            raise PyclfError("There is nothing to draw. Give the importance of some feature.")
        importances = {name: float(value) for name, value in model.items()}
        return bar_chart(largest_bars(importances), axis or "importance")
    classifier = innermost_model(model)
    if not hasattr(classifier, "feature_importances_"):
        raise PyclfError(
            f"{classifier!r} has no importances of its own. Give a mapping from features to "
            "those of permutation_importance."
        )
    importances = dict(zip(classifier.schema_.names, classifier.feature_importances_))
    return bar_chart(largest_bars(importances), axis or "share of the gain")


def largest_bars(importances: Mapping[str, float]) -> list[tuple[str, float]]:
    """The names and importances, largest first. If there are too many, the last sums the rest."""
    names = sorted(importances, key=lambda name: -importances[name])
    bars = [(name, importances[name]) for name in names]
    if len(bars) <= MOST_BARS:
        return bars
    largest, rest = bars[: MOST_BARS - 1], bars[MOST_BARS - 1 :]
    return [*largest, (f"{len(rest)} others", sum(importance for _, importance in rest))]


def bar_chart(bars: list[tuple[str, float]], axis_name: str) -> Picture:
    """A picture with a horizontal bar for each name and importance. A negative one is empty."""
    left = 26 + max(text_width(truncated(name, LONGEST_NAME)) for name, _ in bars)
    top = TITLE_HEIGHT
    bottom = top + BAR_SPACING * len(bars)
    largest = max(0.0, *(importance for _, importance in bars)) or 1.0
    canvas = Canvas("Importance of each feature", left + LONGEST_BAR + 56, bottom + 50)
    for value in ticks(0, largest):
        x = left + LONGEST_BAR * value / largest
        canvas.lines([[(x, top), (x, bottom + 4)]], GRID_GREY)
        canvas.text(x, bottom + 18, show(value, 6))
    for i, (name, importance) in enumerate(bars):
        y = top + BAR_SPACING * i
        length = LONGEST_BAR * max(0.0, importance) / largest
        rounded = round(importance, 3) + 0.0  # the sum turns -0.0 into 0.0
        canvas.add("rect", x=left, y=y + 3, width=length, height=18, fill=colour(0))
        canvas.text(left - 8, y + 16, truncated(name, LONGEST_NAME), "end")
        canvas.text(left + length + 6, y + 16, f"{rounded:.3f}", "start")
    canvas.text(left + LONGEST_BAR / 2, bottom + 38, axis_name)
    return canvas.picture()
