"""The engine of `chapters/pruning.py`. It works on the engine's trees, and finds the pruning path.

Children stand after their parents in the list of nodes, so one pass backwards prunes a tree, with
no recursion. Costs that differ only by rounding count as equal. The whole path takes one pass for
each level of the tree, where pruning anew for each weakest link would take one for each link.

Here v is the index of a node, and R[v] is its R(v) of (1). A root with R = 1/2 and two pure leaves
is kept up to an alpha of 1/2. The path lists each alpha, and the impurity I(T) of its tree:

    >>> nodes = [Node([1, 1], tree.Split(0, 0.5, {}), 1, 2), Node([1, 0]), Node([0, 1])]
    >>> R = node_impurities(nodes)
    >>> R, pruning_path(nodes, R)
    ([0.5, 0.0, 0.0], PruningPath(ccp_alphas=[0.0, 0.5], impurities=[0.0, 0.5]))
"""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from ..maths.functions import TIE
from ..maths.matrix import Vector
from . import tree
from .tree import Criterion, Node

ROOT_INDEX = 0
NEGLIGIBLE_GAIN = 1e-14  # a whole tree that gains no more has gained only rounding


def node_impurities(nodes: Sequence[Node], criterion: Criterion = tree.gini) -> list[float]:
    """Each node's R of (1): its impurity, times its share of the training rows.

    The criterion is shown one row for each class, whose weight is the node's count of that class.
    """
    n = sum(nodes[ROOT_INDEX].value)
    return [criterion(range(len(node.value)), node.value) / n for node in nodes]


def best_branches(nodes: Sequence[Node], R: Vector, alpha: float) -> tuple[list[float], list[int]]:
    """The impurity of the best branch by (2) at each node, and the number of leaves of each.

    R holds the `node_impurities`. A tie goes to the single leaf, but an alpha of 0 cuts nothing.
    """
    impurities = list(R)
    leaf_counts = [1] * len(nodes)
    for v in reversed(range(len(nodes))):  # children stand after their parents
        node = nodes[v]
        if node.split:
            branch_impurity = impurities[node.left] + impurities[node.right]
            branch_leaves = leaf_counts[node.left] + leaf_counts[node.right]
            gain_per_extra_leaf = (R[v] - branch_impurity) / (branch_leaves - 1)  # equation (3)
            if alpha == 0 or gain_per_extra_leaf > alpha + TIE:
                impurities[v] = branch_impurity
                leaf_counts[v] = branch_leaves
    return impurities, leaf_counts


def reachable_nodes(nodes: Sequence[Node], leaf_counts: Sequence[int]) -> list[int]:
    """The indices of the nodes that remain, once each with a leaf count of 1 is made a leaf."""
    reachable = [ROOT_INDEX]
    for v in reachable:  # the list grows as it is read
        if leaf_counts[v] > 1:
            reachable += [nodes[v].left, nodes[v].right]
    return reachable


def prune(nodes: Sequence[Node], R: Vector, alpha: float) -> list[Node]:
    """The smallest of the subtrees with the lowest cost-complexity (2).

    R holds the `node_impurities`. By convention an alpha of 0 cuts nothing, not even a split that
    gained nothing.
    """
    _, leaf_counts = best_branches(nodes, R, alpha)
    remaining = reachable_nodes(nodes, leaf_counts)
    new_index = {v: index for index, v in enumerate(remaining)}
    pruned = []
    for v in remaining:
        value, split, left, right = nodes[v]
        if leaf_counts[v] > 1:
            pruned.append(Node(value, split, new_index[left], new_index[right]))
        else:
            pruned.append(Node(value))
    return pruned


class PruningPath(NamedTuple):
    """The ever smaller trees that pruning gives as alpha rises."""

    ccp_alphas: list[float]  # the alpha from which each tree is the best
    impurities: list[float]  # its I(T)


class WeakLink(NamedTuple):
    """A branch that is cut at some point on the pruning path."""

    alpha: float  # at which it is cut: the gain over the extra leaves, equation (3)
    gain: float  # how much lower its impurity is than that of a single leaf
    extra_leaves: int


def weakest_links(nodes: Sequence[Node], R: Vector) -> list[WeakLink]:
    """The branches that are cut as alpha rises, the weakest first. R holds the `node_impurities`.

    From the bottom up, a split starts with its own gain and its one extra leaf. Any link below
    it that is stronger will still be there when it is cut, and so counts with it.
    """
    links_at: dict[int, list[WeakLink]] = {}  # for a node, those of its branch
    for v, node in reversed(list(enumerate(nodes))):
        if node.split:
            links_below = sorted(links_at.pop(node.left, []) + links_at.pop(node.right, []))
            gain = R[v] - R[node.left] - R[node.right]
            extra_leaves = 1
            while links_below and links_below[-1].alpha > gain / extra_leaves:
                stronger = links_below.pop()
                gain += stronger.gain
                extra_leaves += stronger.extra_leaves
            links_at[v] = [*links_below, WeakLink(gain / extra_leaves, gain, extra_leaves)]
    return links_at.get(ROOT_INDEX, [])


def pruning_path(nodes: Sequence[Node], R: Vector) -> PruningPath:
    """Each alpha at which the pruned tree gets smaller, from 0 up, and its impurity from there on.

    R holds the `node_impurities`. Links that are equally weak are cut together.
    """
    unpruned_impurities, _ = best_branches(nodes, R, alpha=0)
    alphas = [0.0]
    impurities = [unpruned_impurities[ROOT_INDEX]]
    for alpha, gain, _ in weakest_links(nodes, R):
        if len(alphas) == 1 or alpha > alphas[-1] + TIE:
            alphas.append(max(TIE, alpha))  # since an alpha of 0 cuts nothing
            impurities.append(impurities[-1])
        impurities[-1] += gain
    return PruningPath(alphas, impurities)


def feature_importances(nodes: Sequence[Node], R: Vector, d: int) -> list[float]:
    """Each of the d features' share (4) of all that the tree's splits gain, or all 0 if nothing.

    R holds the `node_impurities`.
    """
    gains = [0.0] * d
    for v, node in enumerate(nodes):
        if node.split:
            gains[node.split.column] += max(0.0, R[v] - R[node.left] - R[node.right])
    total = fsum(gains)
    return [gain / total if total > NEGLIGIBLE_GAIN else 0.0 for gain in gains]
