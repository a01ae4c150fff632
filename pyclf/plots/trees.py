"""A tree as a picture, or as an outline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Optional

from ..core.inputs import Data
from ..core.predictor import Predictor, last_model
from ..core.schema import Schema
from ..engines.tree import Split
from ..guards.errors import PyclfError
from ..guards.keywords import checks_keywords
from ..guards.settings import check_whole
from ..maths.functions import argmax
from ..models.rules import condition_in_words, side_of, verdict
from ..models.tree import DecisionTreeClassifier, depths
from ..table.values import as_list, show
from .svg import Canvas, Picture, colour, fit, width_of

BOX, LEVEL, GAP = 46, 88, 12


def fitted_tree(model: Predictor) -> DecisionTreeClassifier:
    tree = last_model(model)
    if not isinstance(tree, DecisionTreeClassifier):
        raise PyclfError(f"This picture needs a DecisionTreeClassifier, not {tree!r}.")
    return tree


def named(own: Sequence[object], given: object, setting: str) -> list[str]:
    names = list(own) if given is None or given is True else as_list(given, setting)
    if len(names) != len(own):
        raise PyclfError(f"{setting} has {len(names)} names, but the tree has {len(own)}.")
    return list(map(show, names))


@checks_keywords
def export_text(
    decision_tree: Predictor,
    *,
    feature_names: Data | None = None,
    class_names: Data | None = None,
    max_depth: int = 10,
    decimals: int = 2,
) -> str:
    """A tree as an outline, laid out as scikit-learn does. `rules()` has the exact thresholds."""
    check_whole("max_depth", max_depth, 0)
    check_whole("decimals", decimals, 0)
    tree = fitted_tree(decision_tree)
    nodes, schema, lines = tree.nodes_, tree.schema_, []
    usual = schema.names if schema.named else [f"feature_{j}" for j in range(len(schema.names))]
    names = named(usual, feature_names, "feature_names")
    classes = named(tree.class_list, class_names, "class_names")
    height = [1] * len(nodes)
    for t in reversed(range(len(nodes))):
        height[t] += max(height[nodes[t].left], height[nodes[t].right]) if nodes[t].split else 0
    waiting: list[tuple[int, int | str]] = [(0, 0)]
    while waiting:
        depth, item = waiting.pop()
        if isinstance(item, int):
            value, split, left, right = nodes[item]
            if split and depth <= max_depth:
                sides = [question(schema, names, split, side, decimals) for side in (True, False)]
                waiting += [
                    (depth + 1, right),
                    (depth, sides[1]),
                    (depth + 1, left),
                    (depth, sides[0]),
                ]
                continue
            item = (
                f"truncated branch of depth {height[item]}"
                if split
                else f"class: {classes[argmax(value)]}"
            )
        lines.append(f"{'|   ' * depth}|--- {item}\n")
    return "".join(lines)


def question(
    schema: Schema, names: list[str], split: Split, left: bool, decimals: Optional[int] = None
) -> str:
    name, mark = names[split.column], schema.marks.get(schema.names[split.column])
    if decimals is None or mark or split.sides or split.threshold is None:
        return condition_in_words(name, side_of(split, left), mark)
    return f"{name} {'<=' if left else '> '} {split.threshold:.{decimals}f}"


@checks_keywords
def plot_tree(
    model: Predictor,
    *,
    max_depth: int = 3,
    feature_names: Data | None = None,
    class_names: Data | None = None,
    filled: bool = False,
) -> Picture:
    """The top of a fitted tree. The bar in each box shows its training rows by class. If `filled`,
    a box has the colour of its commonest class, the deeper the purer.
    """
    check_whole("max_depth", max_depth, 0)
    tree = fitted_tree(model)
    nodes, depth = tree.nodes_, depths(tree.nodes_)
    names = named(tree.schema_.names, feature_names, "feature_names")
    classes = [fit(label, 20) for label in named(tree.class_list, class_names, "class_names")]
    shown = [t for t in range(len(nodes)) if depth[t] <= max_depth]
    splits = {t: split for t in shown if (split := nodes[t].split) and depth[t] < max_depth}

    texts = {}
    for t in shown:
        counts = nodes[t].value
        if t in splits:
            condition = question(tree.schema_, names, splits[t], left=True)
            texts[t] = (fit(condition, 44) + "?", f"{show(sum(counts), 6)} rows")
        else:
            name, _, share = verdict(counts, list(classes)).rpartition(" (")
            texts[t] = (name, share[:-1] + (", splits on" if nodes[t].split else ""))
    width = {t: 16 + max(map(width_of, texts[t])) for t in shown}

    # Each branch gets a strip as wide as its own box or as its two children, whichever is more.
    strip: dict[int, float] = {}
    for t in reversed(shown):
        below = strip[nodes[t].left] + strip[nodes[t].right] if t in splits else 0
        strip[t] = max(width[t] + GAP, below)
    start = {0: 10.0}
    for t in splits:
        left, right = nodes[t].left, nodes[t].right
        start[left] = start[t] + (strip[t] - strip[left] - strip[right]) / 2
        start[right] = start[left] + strip[left]
    centre = {t: start[t] + strip[t] / 2 for t in shown}

    bottom = 44 + LEVEL * max(depth[t] for t in shown) + BOX
    canvas = Canvas("Decision tree", max(strip[0] + 20, 200), bottom + 40)
    for t in shown:
        x, y = centre[t], 44 + LEVEL * depth[t]
        for child, word in ((nodes[t].left, "yes"), (nodes[t].right, "no")) if t in splits else ():
            canvas.lines([[(x, y + BOX), (centre[child], y + LEVEL)]], "#888888")
            side = -14 if word == "yes" else 14
            canvas.text(centre[child] + side, y + LEVEL - 8, word, font_style="italic")
        x -= width[t] / 2
        fill = "white" if t in splits else "#f2f2f2"
        canvas.add("rect", x=x, y=y, width=width[t], height=BOX, fill=fill, stroke="#888888")
        if filled:
            second, first = sorted([0.0, *nodes[t].value])[-2:]
            tint, purity = colour(argmax(nodes[t].value)), 1 - second / first
            canvas.add("rect", x=x, y=y, width=width[t], height=BOX, fill=tint, opacity=purity / 2)
        canvas.text(centre[t], y + 16, texts[t][0], font_weight="normal" if t in splits else "bold")
        canvas.text(centre[t], y + 32, texts[t][1])
        for c, count in enumerate(nodes[t].value):
            part = width[t] * count / sum(nodes[t].value)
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
