"""A tree in words: one rule for each leaf, in the user's own names and units.

A leaf's rule is the conditions on the way to it, joined by "and". Those on the same feature
merge, so a rule has at most one condition for each feature, however deep the leaf lies.

    >>> above_2 = condition_of_side(Split(0, 2.0, {}), left=False)
    >>> up_to_5 = condition_of_side(Split(0, 5.0, {}), left=True)
    >>> condition_in_words("mass", merge_conditions(above_2, up_to_5))
    '2 < mass <= 5'
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple, Optional

from ..core.schema import Schema
from ..engines.tree import ANY_NUMBER, Node, Split, goes_left
from ..table.values import Cell, Label, Row, as_written, show


class Condition(NamedTuple):
    """The values of one feature that lead to a node."""

    above: float
    at_most: float
    categories: Optional[list[Label]]  # None for a numeric feature
    missing: bool  # whether missing values lead here
    missing_seen: bool  # whether that was learnt from training rows, and so is worth saying


def condition_of_side(split: Split, left: bool) -> Condition:
    """The condition that a row meets if it takes the left side of a split, or else the right."""
    missing = goes_left(split, None) == left
    missing_seen = None in split.sides
    if split.threshold is None:
        categories = [
            value for value, is_left in split.sides.items() if is_left == left and value is not None
        ]
        return Condition(-inf, inf, categories, missing, missing_seen)
    above, at_most = (-inf, split.threshold) if left else (split.threshold, inf)
    return Condition(above, at_most, None, missing, missing_seen)


def merge_conditions(earlier: Condition, later: Condition) -> Condition:
    """The one condition that holds where two on the same feature both do.

    A later split sees only the earlier one's categories, so its own are all that is needed.
    """
    return Condition(
        above=max(earlier.above, later.above),
        at_most=min(earlier.at_most, later.at_most),
        categories=later.categories,
        missing=earlier.missing and later.missing,
        missing_seen=earlier.missing_seen or later.missing_seen,
    )


def threshold_text(threshold: float, mark: Optional[str] = None) -> str:
    """A threshold as text with all its digits, so that a rule never disagrees with its tree.

    `mark` is the schema's mark of a column whose numbers stand for dates, times or flags.
    """
    return str(as_written(mark, threshold)).removesuffix(".0")


def condition_in_words(name: str, condition: Condition, mark: Optional[str] = None) -> str:
    """A condition on the feature of this name as text, such as "(2 < mass <= 5 or missing)".

    `mark` is the schema's mark of a column whose numbers stand for dates, times or flags.
    """
    above, at_most, categories, missing, missing_seen = condition
    name = show(name)
    if categories == [] or above == ANY_NUMBER:
        return f"{name} is missing"
    has_lower_bound = above > -inf
    has_upper_bound = at_most < ANY_NUMBER
    if categories:
        text = name + " in {" + ", ".join(map(show, categories)) + "}"
    elif has_lower_bound and has_upper_bound:
        text = f"{threshold_text(above, mark)} < {name} <= {threshold_text(at_most, mark)}"
    elif has_lower_bound:
        text = f"{name} > {threshold_text(above, mark)}"
    elif has_upper_bound:
        text = f"{name} <= {threshold_text(at_most, mark)}"
    else:
        text = f"{name} is not missing"
    return f"({text} or missing)" if missing and missing_seen else text


def majority_text(counts: list[float], classes: list[Label]) -> str:
    """A node's commonest class and how common it is there, as text such as "oak (7 of 9)"."""
    largest = max(counts)
    label = classes[counts.index(largest)]
    return f"{show(label)} ({show(largest, 6)} of {show(sum(counts), 6)})"


def leaf_rules(nodes: list[Node], schema: Schema, classes: list[Label]) -> Iterator[str]:
    """The rule of each leaf, from left to right: its conditions, a colon, and its class."""
    names = schema.names
    # The nodes still to visit, each with the conditions on the way to it, by column.
    stack: list[tuple[Node, dict[int, Condition]]] = [(nodes[0], {})]
    while stack:
        node, conditions = stack.pop()
        if node.split is None:
            texts = [
                condition_in_words(names[j], condition, schema.marks.get(names[j]))
                for j, condition in conditions.items()
            ]
            premise = " and ".join(texts) if texts else "always"
            yield f"{premise}: {majority_text(node.value, classes)}"
            continue
        j = node.split.column
        for child, is_left in ((node.right, False), (node.left, True)):
            condition = condition_of_side(node.split, is_left)
            if j in conditions:
                condition = merge_conditions(conditions[j], condition)
            stack.append((nodes[child], {**conditions, j: condition}))


def steps_along(path: list[Node], row: Row, schema: Schema) -> Iterator[tuple[Cell, str]]:
    """For each split on a row's path: the row's value, and in words the condition that it met."""
    names = schema.names
    for node in path:
        split = node.split
        if split:
            name, value = names[split.column], row[split.column]
            condition = condition_of_side(split, goes_left(split, value))
            text = condition_in_words(name, condition, schema.marks.get(name))
            by_threshold = split.threshold is not None and value is not None
            if not by_threshold and value not in split.sides:
                text += " (the larger branch, for a value not seen here)"
            yield schema.shown_value(name, value), text
