"""Cost-complexity pruning: put a penalty on every leaf, and cut the branches that are not worth it.

A full tree spends its last splits on noise. We could stop growing as soon as a split gains little,
which is called pre-pruning. But a poor split may lead to a good one, as for XOR. So grow the full
tree, and then cut it back.

Cost-complexity
---------------

A node is a leaf or a split, and a branch is a split with everything below it. Suppose that n_v of
the n training rows reach the node v. If it were a leaf, it would add this much to the impurity of
the whole tree:

    R(v) = n_v / n * Gini(the rows at v)                                 (1)

For a tree T, let its impurity I(T) be the sum of (1) over its leaves. More leaves never raise that,
so we add a penalty of alpha for each, and look for the pruned tree with the lowest cost-complexity:

    I(T) + alpha * (the number of leaves)                                (2)

This is regularisation again: a measure of the fit, plus a penalty on complexity. Equation (2) is a
sum over leaves, so each branch can be decided alone, from the bottom up. Prune its two sides. Then
make it a leaf, if that costs no more than the two pruned sides do together.

The pruning path
----------------

As a leaf, v costs R(v) + alpha. The branch T_v below it costs I(T_v), plus alpha for each of its
leaves. The two are equal at

    alpha = (R(v) - I(T_v)) / (leaves of T_v - 1)                        (3)

which is what the branch gains for each extra leaf. As alpha rises, the branch with the least (3),
the weakest link, is cut first. A higher alpha adds more to the cost of a branch than to that of a
single leaf, so a branch that was cut never comes back. So all possible alphas give only one short
sequence of trees, each inside the last: the pruning path. (The code below prunes for one alpha, and
so does not need (3).)

Feature importance
------------------

R also tells which features matter. A split at v gains R(v) - R(left) - R(right), where each side is
taken as a leaf. A feature's importance is its proportion of all the gains:

    importance of feature j = (gains of its splits) / (all gains)        (4)

By hand
-------

A root with R = 1/2 and two pure leaves is worth an alpha of up to (1/2 - 0) / (2 - 1). At 0.49 the
split stays, and at 0.5 only the root is left:

    >>> X, y = [[0], [1]], [0, 1]
    >>> learn(X, y, alpha=0.49).split, learn(X, y, alpha=0.5)
    (Split(feature=0, threshold=0.5), Leaf(counts=[1, 1]))

Cost and limits
---------------

Cost: each node is visited once for each node above it.

We cannot choose alpha on the training set, because that always prefers 0. Use cross-validation. And
(4) comes from the training set too, so it overrates a feature with many values, which can fit more
noise.

Origin: Breiman, Friedman, Olshen and Stone (1984). They use the error rate in (1), where we use
Gini, as scikit-learn does.

Engine: `engines/pruning.py` prunes in one pass, and finds the whole pruning path.
"""

from ..maths.matrix import Matrix, add
from . import splitting, tree
from .baseline import Classes
from .tree import Branch, Leaf, Tree, gini


def as_leaf(node: Tree) -> Leaf:
    """The leaf that holds all the training rows at or below this node."""
    if isinstance(node, Leaf):
        return node
    left, right = as_leaf(node.left), as_leaf(node.right)
    return Leaf([a + b for a, b in zip(left.counts, right.counts)])


def R(node: Tree, n: int) -> float:
    """Equation (1): what this node would add as a leaf, in a tree of n rows."""
    counts = as_leaf(node).counts
    return sum(counts) / n * gini(counts)


def cost_complexity(node: Tree, n: int, alpha: float) -> float:
    """Equation (2), summed over the leaves at or below this node."""
    if isinstance(node, Leaf):
        return R(node, n) + alpha
    return cost_complexity(node.left, n, alpha) + cost_complexity(node.right, n, alpha)


def prune(node: Tree, n: int, alpha: float) -> Tree:
    """This node, cut back so that (2) is as low as it can be."""
    if isinstance(node, Leaf):
        return node
    branch = Branch(node.split, prune(node.left, n, alpha), prune(node.right, n, alpha))
    leaf = as_leaf(node)
    return leaf if cost_complexity(leaf, n, alpha) <= cost_complexity(branch, n, alpha) else branch


def gains(node: Tree, n: int, d: int) -> list[float]:
    """For each of the d features, the numerator of (4): the gains of its splits at or below this
    node. If the root gained anything, the `shares` of its gains are the importances.
    """
    if isinstance(node, Leaf):
        return [0.0] * d
    totals = add(gains(node.left, n, d), gains(node.right, n, d))
    totals[node.split.feature] += R(node, n) - R(node.left, n) - R(node.right, n)
    return totals


def learn(X: Matrix, y: Classes, alpha: float = 0.01) -> Tree:
    """Grow a full tree with `splitting.learn`, which is `tree.learn` made quick, and prune it."""
    return prune(splitting.learn(X, y), len(X), alpha)


scores, predict = tree.scores, tree.predict  # only the learning has changed
