"""Cost-complexity pruning: charge rent for every leaf, and cut the branches that cannot pay.

A full tree spends its last splits on noise. Let R(T) be the impurity of a tree's leaves, each
weighted by its share of the rows. For a rent of alpha a leaf, keep the subtree with the least

    R(T) + alpha * (the number of leaves)                                (1)

Equation (1) is a sum over leaves, so each branch can be settled alone, from the bottom up: a node
becomes a leaf if that costs no more than the best that its two children can do.

Take a node t, with R(t) as a leaf, and the branch T_t below it. By (1) the two cost the same at

    alpha = (R(t) - R(T_t)) / (leaves of T_t - 1)                        (2)

which is what the branch gains for each extra leaf. As the rent rises, the branch with the least
(2), the weakest link, goes first, and nothing that has gone comes back. So all possible rents
give only one short sequence of trees, each inside the last: the pruning path.

A root of impurity 1/2 with two pure leaves is worth a rent of up to (1/2 - 0) / (2 - 1):

    >>> from pyclf.models.nodes import Split
    >>> nodes = [Node([1, 1], Split(0, 0.5, [], [], True), 1, 2), Node([1, 0]), Node([0, 1])]
    >>> pruning_path(nodes, [0.5, 0.0, 0.0])
    PruningPath(ccp_alphas=[0.0, 0.5], impurities=[0.0, 0.5])
    >>> len(prune(nodes, [0.5, 0.0, 0.0], 0.49)), len(prune(nodes, [0.5, 0.0, 0.0], 0.5))
    (3, 1)

Cost: one pass over the nodes to prune, and one for each tree on the path.

The training rows cannot choose alpha, for they always prefer 0. Cross-validation can.
"""

from typing import NamedTuple

from ..maths.functions import TIE
from ..maths.matrix import Vector
from .nodes import Node


class PruningPath(NamedTuple):
    ccp_alphas: list[float]  # the rent from which each tree is the best
    impurities: list[float]  # its R(T)


def best_branches(nodes: list[Node], R: Vector, alpha: float) -> tuple[list[float], list[int]]:
    """For each node, the impurity and the number of leaves of its best branch under (1)."""
    impurity, leaves = list(R), [1] * len(nodes)
    for t in reversed(range(len(nodes))):  # children before their parents
        node = nodes[t]
        if node.split:
            below = impurity[node.left] + impurity[node.right]
            count = leaves[node.left] + leaves[node.right]
            if alpha == 0 or worth(R[t], below, count) > alpha + TIE:
                impurity[t], leaves[t] = below, count
    return impurity, leaves


def worth(as_leaf: float, as_branch: float, leaves: int) -> float:
    """Equation (2)."""
    return (as_leaf - as_branch) / (leaves - 1)


def survivors(nodes: list[Node], leaves: list[int]) -> list[int]:
    """The places of the nodes that can still be reached from the root."""
    kept = [0]
    for t in kept:  # the list grows as it is read
        if leaves[t] > 1:
            kept += [nodes[t].left, nodes[t].right]
    return kept


def prune(nodes: list[Node], R: Vector, alpha: float) -> list[Node]:
    """The smallest of the subtrees that minimise (1). A rent of 0 cuts nothing."""
    _, leaves = best_branches(nodes, R, alpha)
    place = {t: new for new, t in enumerate(survivors(nodes, leaves))}
    return [
        Node(nodes[t].counts, nodes[t].split, place[nodes[t].left], place[nodes[t].right])
        if leaves[t] > 1
        else Node(nodes[t].counts)
        for t in place
    ]


def pruning_path(nodes: list[Node], R: Vector) -> PruningPath:
    """Raise the rent to that of the weakest link, again and again, until only the root is left."""
    result, alpha = PruningPath([], []), 0.0
    while True:
        impurity, leaves = best_branches(nodes, R, alpha)
        result.ccp_alphas.append(alpha)
        result.impurities.append(impurity[0])
        branches = [t for t in survivors(nodes, leaves) if leaves[t] > 1]
        if not branches:
            return result
        alpha = max(TIE, min(worth(R[t], impurity[t], leaves[t]) for t in branches))
