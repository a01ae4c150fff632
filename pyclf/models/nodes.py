"""What a decision tree is made of: nodes, each either a leaf or a question with two branches.

The nodes lie in one list, the root first, and name their children by place in it. Nothing that
walks, prints or saves such a list needs recursion, so a tree may be thousands of levels deep.

    >>> split = Split(column=0, threshold=2.5, left=[], right=[], others_left=True)
    >>> nodes = [Node([3, 1], split, 1, 2), Node([3, 0]), Node([0, 1])]
    >>> [node.counts for node in path(nodes, [7.0])]
    [[3, 1], [0, 1]]
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Optional

from ..core.values import LARGEST, Cell, Label, Row

ANY_NUMBER = LARGEST  # the threshold of a split that only parts the numbers from the gaps


@dataclass
class Split:
    """A question about one column. Yes leads left."""

    column: int
    threshold: Optional[float]  # a number goes left if it is at most this; None for categories
    left: list[Optional[Label]]  # the categories that went left in training; None is a gap
    right: list[Optional[Label]]
    others_left: bool  # the larger branch, for a category or a gap that this node never saw

    @cached_property
    def sides(self) -> dict[Cell, bool]:
        return {**dict.fromkeys(self.left, True), **dict.fromkeys(self.right, False)}

    def goes_left(self, value: Cell) -> bool:
        if self.threshold is not None and isinstance(value, float):
            return value <= self.threshold
        return self.sides.get(value, self.others_left)


@dataclass
class Node:
    counts: list[int]  # the training rows that came here, by class
    split: Optional[Split] = None  # None in a leaf
    left: int = 0
    right: int = 0


def path(nodes: list[Node], row: Row) -> list[Node]:
    """The nodes that a row passes, from the root to its leaf."""
    node = nodes[0]
    passed = [node]
    while node.split:
        node = nodes[node.left if node.split.goes_left(row[node.split.column]) else node.right]
        passed.append(node)
    return passed


def depths(nodes: list[Node]) -> list[int]:
    """How many questions lie above each node. A parent always comes before its children."""
    result = [0] * len(nodes)
    for place, node in enumerate(nodes):
        if node.split:
            result[node.left] = result[node.right] = result[place] + 1
    return result
