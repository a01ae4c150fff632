"""A tree as a picture, or as an outline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Optional

from ..core.inputs import Data
from ..core.predictor import Predictor, innermost_model
from ..core.schema import Schema
from ..engines.tree import Node, Split
from ..guards.errors import PyclfError
from ..guards.keywords import checks_keywords
from ..guards.settings import check_whole_number
from ..maths.functions import argmax
from ..models.rules import condition_in_words, condition_of_side, majority_text
from ..models.tree import DecisionTreeClassifier, depths_of_nodes
from ..table.values import as_list, show
from .svg import MID_GREY, TITLE_HEIGHT, Canvas, Picture, colour, text_width, truncated

# In pixels: a box, from the top of one level to the next, and the least space between two boxes.
BOX_HEIGHT, LEVEL_HEIGHT, BOX_SPACING = 46, 88, 12


def fitted_tree(model: Predictor) -> DecisionTreeClassifier:
    """The fitted decision tree that a model is, or ends in. Any other model is refused."""
    tree = innermost_model(model)
    if not isinstance(tree, DecisionTreeClassifier):
        raise PyclfError(f"This picture needs a DecisionTreeClassifier, not {tree!r}.")
    return tree


def names_to_show(defaults: Sequence[object], requested: object, setting: str) -> list[str]:
    """The names that the user gave as `setting`, as texts; or for None or True, the defaults.

    There must be as many as there are defaults.
    """
    use_defaults = requested is None or requested is True
    names = list(defaults) if use_defaults else as_list(requested, setting)
    if len(names) != len(defaults):
        raise PyclfError(f"{setting} has {len(names)} names, but the tree has {len(defaults)}.")
    return list(map(show, names))


def node_heights(nodes: list[Node]) -> list[int]:
    """For each node, the number of levels from it down to its deepest leaf. A leaf has 1."""
    heights = [1] * len(nodes)
    for index in reversed(range(len(nodes))):  # a child comes after its parent
        node = nodes[index]
        if node.split:
            heights[index] += max(heights[node.left], heights[node.right])
    return heights


@checks_keywords
def export_text(
    decision_tree: Predictor,
    *,
    feature_names: Data | None = None,
    class_names: Data | None = None,
    max_depth: int = 10,
    decimals: int = 2,
) -> str:
    """A fitted tree as an outline in text, laid out as scikit-learn does.

    Its thresholds are rounded, and `rules()` has the exact ones.
    """
    check_whole_number("max_depth", max_depth, 0)
    check_whole_number("decimals", decimals, 0)
    tree = fitted_tree(decision_tree)
    nodes, schema = tree.nodes_, tree.schema_
    numbered = [f"feature_{j}" for j in range(len(schema.names))]
    defaults = schema.names if schema.named else numbered
    names = names_to_show(defaults, feature_names, "feature_names")
    classes = names_to_show(tree.class_list, class_names, "class_names")
    heights = node_heights(nodes)
    lines = []
    # What is still to be written, each with its depth: a node's index, or a finished condition.
    stack: list[tuple[int, int | str]] = [(0, 0)]
    while stack:
        depth, item = stack.pop()
        if isinstance(item, str):
            text = item
        else:
            counts, split, left, right = nodes[item]
            if not split:
                text = f"class: {classes[argmax(counts)]}"
            elif depth > max_depth:
                text = f"truncated branch of depth {heights[item]}"
            else:
                text = condition_text(schema, names, split, left=True, decimals=decimals)
                otherwise = condition_text(schema, names, split, left=False, decimals=decimals)
                stack += [(depth + 1, right), (depth, otherwise), (depth + 1, left)]
        lines.append(f"{'|   ' * depth}|--- {text}\n")
    return "".join(lines)


def condition_text(
    schema: Schema, names: list[str], split: Split, left: bool, decimals: Optional[int] = None
) -> str:
    """The condition that sends a row to the left of a split, or else to the right, in words.

    With `decimals`, a threshold on plain numbers is rounded and written as scikit-learn does.
    """
    name = names[split.column]
    mark = schema.marks.get(schema.names[split.column])  # as for a date, which is no plain number
    if decimals is None or mark or split.sides or split.threshold is None:
        return condition_in_words(name, condition_of_side(split, left), mark)
    return f"{name} {'<=' if left else '> '} {split.threshold:.{decimals}f}"


class NodeBox(NamedTuple):
    """The box that shows one node in the picture of a tree."""

    node: Node
    depth: int
    heading: str  # a question, or the commonest class
    detail: str  # its number of rows
    shows_children: bool

    @property
    def width(self) -> int:
        """The pixels that its two lines of text need, with a margin."""
        return 16 + max(text_width(self.heading), text_width(self.detail))

    @property
    def top(self) -> int:
        """The y of its upper edge, in pixels."""
        return TITLE_HEIGHT + LEVEL_HEIGHT * self.depth


def node_boxes(
    tree: DecisionTreeClassifier, max_depth: int, names: list[str], classes: list[str]
) -> dict[int, NodeBox]:
    """The box of each node down to `max_depth`, by the node's index, with parents first.

    A node at that depth is shown like a leaf, even if it has a split.
    """
    boxes = {}
    for index, (node, depth) in enumerate(zip(tree.nodes_, depths_of_nodes(tree.nodes_))):
        if node.split and depth < max_depth:
            condition = condition_text(tree.schema_, names, node.split, left=True)
            question = truncated(condition, 44) + "?"
            rows = f"{show(sum(node.value), 6)} rows"
            boxes[index] = NodeBox(node, depth, question, rows, shows_children=True)
        elif depth <= max_depth:
            # The verdict reads "setosa (50 of 50)".
            label, _, share = (
                majority_text(node.value, list(classes)).removesuffix(")").rpartition(" (")
            )
            if node.split:
                share += ", splits on"
            boxes[index] = NodeBox(node, depth, label, share, shows_children=False)
    return boxes


def box_layout(boxes: dict[int, NodeBox]) -> tuple[dict[int, float], float]:
    """The x of the centre of each box, by its node's index, and the width of the whole tree.

    Each branch gets a strip as wide as its box or as its two children's strips, whichever is more.
    """
    strip_width: dict[int, float] = {}
    for index, box in reversed(boxes.items()):
        children_width: float = 0
        if box.shows_children:
            children_width = strip_width[box.node.left] + strip_width[box.node.right]
        strip_width[index] = max(box.width + BOX_SPACING, children_width)
    strip_start = {0: 10.0}
    for index, box in boxes.items():
        if box.shows_children:
            left, right = box.node.left, box.node.right
            spare = strip_width[index] - strip_width[left] - strip_width[right]
            strip_start[left] = strip_start[index] + spare / 2
            strip_start[right] = strip_start[left] + strip_width[left]
    centres = {index: strip_start[index] + strip_width[index] / 2 for index in boxes}
    return centres, strip_width[0]


def draw_branches(canvas: Canvas, box: NodeBox, centre: float, centres: dict[int, float]) -> None:
    """Draw the lines from a box at `centre` down to its two children, marked "yes" and "no"."""
    child_top = box.top + LEVEL_HEIGHT
    for child, word, offset in ((box.node.left, "yes", -14), (box.node.right, "no", 14)):
        canvas.lines([[(centre, box.top + BOX_HEIGHT), (centres[child], child_top)]], MID_GREY)
        canvas.text(centres[child] + offset, child_top - 8, word, font_style="italic")


def draw_box(canvas: Canvas, box: NodeBox, centre: float, filled: bool) -> None:
    """Draw a node's box with its texts, and along its bottom a bar of its rows by class.

    If `filled`, it is tinted by its commonest class, the more as that leads the next.
    """
    counts, width = box.node.value, box.width
    x, y = centre - width / 2, box.top
    fill = "white" if box.shows_children else "#f2f2f2"
    canvas.add("rect", x=x, y=y, width=width, height=BOX_HEIGHT, fill=fill, stroke=MID_GREY)
    if filled:
        second_largest, largest = sorted([0.0, *counts])[-2:]
        purity = 1 - second_largest / largest
        tint = colour(argmax(counts))
        canvas.add("rect", x=x, y=y, width=width, height=BOX_HEIGHT, fill=tint, opacity=purity / 2)
    canvas.text(centre, y + 16, box.heading, font_weight="normal" if box.shows_children else "bold")
    canvas.text(centre, y + 32, box.detail)
    for c, count in enumerate(counts):
        length = width * count / sum(counts)
        canvas.add("rect", x=x, y=y + BOX_HEIGHT - 7, width=length, height=7, fill=colour(c))
        x += length


def draw_class_legend(canvas: Canvas, classes: list[str]) -> None:
    """Draw each class's colour and name along the bottom. The canvas grows for any further line."""
    x = margin = 16
    for c, name in enumerate(classes):
        if x > margin and x + 18 + text_width(name) > canvas.width:
            x = margin
            canvas.height += 20
        canvas.add("rect", x=x, y=canvas.height - 24, width=12, height=12, fill=colour(c))
        canvas.text(x + 18, canvas.height - 14, name, "start")
        x += 34 + text_width(name)


@checks_keywords
def plot_tree(
    model: Predictor,
    *,
    max_depth: int = 3,
    feature_names: Data | None = None,
    class_names: Data | None = None,
    filled: bool = False,
) -> Picture:
    """A picture of a fitted tree, down to `max_depth`.

    The bar in each box shows its training rows by class. If `filled`, a box has the colour of its
    commonest class, the deeper the purer.
    """
    check_whole_number("max_depth", max_depth, 0)
    tree = fitted_tree(model)
    names = names_to_show(tree.schema_.names, feature_names, "feature_names")
    full_classes = names_to_show(tree.class_list, class_names, "class_names")
    classes = [truncated(name, 20) for name in full_classes]
    boxes = node_boxes(tree, max_depth, names, classes)
    centres, width = box_layout(boxes)
    bottom = max(box.top for box in boxes.values()) + BOX_HEIGHT
    canvas = Canvas("Decision tree", max(width + 20, 200), bottom + 40)
    for index, box in boxes.items():
        if box.shows_children:
            draw_branches(canvas, box, centres[index], centres)
        draw_box(canvas, box, centres[index], filled)
    draw_class_legend(canvas, classes)
    return canvas.picture()
