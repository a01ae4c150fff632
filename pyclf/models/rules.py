"""A tree in words: one rule for each leaf, in the user's own names and units.

A leaf's rule is the conditions on the way to it, joined by "and". Those on the same feature
merge, so a rule has at most one condition for each feature, however deep the leaf lies.

    >>> above_2 = side_of(Split(0, 2.0, {}), left=False)
    >>> up_to_5 = side_of(Split(0, 5.0, {}), left=True)
    >>> condition_in_words("mass", both(above_2, up_to_5))
    '2 < mass <= 5'
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple, Optional

from ..core.schema import Schema
from ..engines.tree import ANY_NUMBER, Node, Split, goes_left
from ..table.values import Cell, Label, Row, as_shown, show


class Condition(NamedTuple):
    """The values of one feature that lead to a node."""

    above: float
    at_most: float
    categories: Optional[list[Label]]  # None for a numeric feature
    missing: bool  # do missing values lead here?
    missing_seen: bool  # was that learnt from training rows, and so worth saying?


def side_of(split: Split, left: bool) -> Condition:
    """What is known of a row that took one side of a split."""
    missing = goes_left(split, None) == left
    seen = None in split.sides
    if split.threshold is None:
        values = [
            value for value, side in split.sides.items() if side == left and value is not None
        ]
        return Condition(-inf, inf, values, missing, seen)
    above, at_most = (-inf, split.threshold) if left else (split.threshold, inf)
    return Condition(above, at_most, None, missing, seen)


def both(earlier: Condition, later: Condition) -> Condition:
    """Two conditions on one feature, as one. A later split sees only the earlier's categories."""
    return Condition(
        max(earlier.above, later.above),
        min(earlier.at_most, later.at_most),
        later.categories,
        earlier.missing and later.missing,
        earlier.missing_seen or later.missing_seen,
    )


def exact(number: float, mark: Optional[str] = None) -> str:
    """A threshold with all its digits, so that a rule never disagrees with its tree."""
    return str(as_shown(mark, number)).removesuffix(".0")


def condition_in_words(name: str, condition: Condition, mark: Optional[str] = None) -> str:
    above, at_most, categories, missing, missing_seen = condition
    name = show(name)
    if categories == [] or above == ANY_NUMBER:
        return f"{name} is missing"
    if categories:
        text = f"{name} in {{{', '.join(map(show, categories))}}}"
    elif at_most >= ANY_NUMBER:
        text = f"{name} > {exact(above, mark)}" if above > -inf else f"{name} is not missing"
    else:
        lower = f"{exact(above, mark)} < " if above > -inf else ""
        text = f"{lower}{name} <= {exact(at_most, mark)}"
    return f"({text} or missing)" if missing and missing_seen else text


def about(schema: Schema, name: str, condition: Condition) -> str:
    return condition_in_words(name, condition, schema.marks.get(name))


def verdict(counts: list[float], classes: list[Label]) -> str:
    """The commonest class of a node, and how common it is there."""
    most = max(counts)
    return f"{show(classes[counts.index(most)])} ({show(most, 6)} of {show(sum(counts), 6)})"


def rules(nodes: list[Node], schema: Schema, classes: list[Label]) -> Iterator[str]:
    """The rule of each leaf, from left to right."""
    names = schema.names
    waiting: list[tuple[Node, dict[int, Condition]]] = [(nodes[0], {})]
    while waiting:
        node, known = waiting.pop()
        if node.split is None:
            conditions = [about(schema, names[j], condition) for j, condition in known.items()]
            yield f"{' and '.join(conditions) or 'always'}: {verdict(node.value, classes)}"
            continue
        j = node.split.column
        for child, left in ((node.right, False), (node.left, True)):
            new = side_of(node.split, left)
            waiting.append((nodes[child], {**known, j: both(known[j], new) if j in known else new}))


def steps(passed: list[Node], row: Row, schema: Schema) -> Iterator[tuple[Cell, str]]:
    """For each split on a row's path: the row's value, and the condition that it met."""
    names = schema.names
    for node in passed:
        if node.split:
            name, value = names[node.split.column], row[node.split.column]
            text = about(schema, name, side_of(node.split, goes_left(node.split, value)))
            by_threshold = node.split.threshold is not None and value is not None
            if not by_threshold and value not in node.split.sides:
                text += " (the larger branch, for a value not seen here)"
            yield schema.shown(name, value), text
