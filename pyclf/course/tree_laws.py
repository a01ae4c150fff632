"""The laws of the trees. Splits often tie, so a tree is right if each of its splits is.

`laws.py` says what a law is.
"""

from collections.abc import Callable, Sequence
from math import inf, isqrt, log
from typing import Optional

from ..chapters import adaboost, boosting, pruning, splitting, tree
from ..chapters.baseline import Classes, class_counts
from ..chapters.perceptron import one_vs_rest
from ..chapters.tree import Impurity, Leaf, Split, Tree, gini, sides
from ..maths.matrix import Matrix, Vector
from .answers import nearly_equal, value_text
from .cases import SeededRandom
from .laws import AnyFunction, answers_by_seed, expect, expect_equal

SplitCosts = dict[Split, float]  # of every split that some rows have
SplitCheck = Callable[[Optional[Split], Matrix, Classes], None]  # it expects a right split of them


def split_costs(X: Matrix, y: Classes, features: Sequence[int], impurity: Impurity) -> SplitCosts:
    """The cost of every split of these rows on any of these features."""
    costs = {}
    for j in features:
        for cost, threshold in splitting.sweep([x[j] for x in X], y, impurity):
            costs[Split(j, threshold)] = cost
    return costs


def checked_cost(split: Optional[Split], costs: SplitCosts) -> float:
    """The cost of a student's split, which is expected to be among these, but for rounding."""
    matches = [cost for candidate, cost in costs.items() if nearly_equal(candidate, split)]
    expect(matches, "a split at the midpoint of two neighbouring values of an allowed feature")
    return matches[0]


def expect_best_split(split: Optional[Split], costs: SplitCosts) -> None:
    """Expect any split that has the lowest of these costs, or None if there is no split at all."""
    if not costs:
        expect(split is None, "no split")
        return
    best = min(costs, key=lambda candidate: costs[candidate])
    expect(
        split and nearly_equal(costs[best], checked_cost(split, costs)),
        f"{value_text(best)}, or a split just as good",
    )


def best_split_law(student: AnyFunction, X: Matrix, y: Classes, impurity: Impurity) -> None:
    """Expect any split that has the lowest cost, over all the features."""
    expect_best_split(student(X, y, impurity), split_costs(X, y, range(len(X[0])), impurity))


def best_split_on_features_law(
    student: AnyFunction, X: Matrix, y: Classes, features: Sequence[int], impurity: Impurity
) -> None:
    """Expect any split that has the lowest cost among those on these features."""
    expect_best_split(student(X, y, features, impurity), split_costs(X, y, features, impurity))


def expect_tree(
    node: Tree, X: Matrix, y: Classes, m: int, depth: float, check_split: SplitCheck
) -> None:
    """Expect a right tree of these rows and m classes, down to `depth`.

    Each split passes `check_split`, which is given None for a leaf that was free to split. Each
    leaf holds the class counts of its rows.
    """
    may_split = depth > 0 and len(set(y)) > 1
    if may_split:
        check_split(None if isinstance(node, Leaf) else node.split, X, y)
    if isinstance(node, Leaf):
        expect_equal(class_counts(m, y), node.counts, "a leaf with the counts ")
        return
    expect(may_split, "a leaf where no depth is left, or the rows are of one class")
    for child, indices in zip((node.left, node.right), sides(X, node.split)):
        rows, labels = [X[i] for i in indices], [y[i] for i in indices]
        expect_tree(child, rows, labels, m, depth - 1, check_split)


def tree_learn_law(
    student: AnyFunction, X: Matrix, y: Classes, depth: float, impurity: Impurity
) -> None:
    """Expect a tree down to `depth`, in which each split has the lowest cost for its rows."""

    def check_split(split: Optional[Split], rows: Matrix, labels: Classes) -> None:
        expect_best_split(split, split_costs(rows, labels, range(len(X[0])), impurity))

    expect_tree(student(X, y, depth, impurity), X, y, max(y) + 1, depth, check_split)


def is_pruned_from(node: Tree, full_tree: Tree) -> bool:
    """Whether a tree is the full tree with some of its branches, or none, turned into leaves."""
    if isinstance(node, Leaf):
        return nearly_equal(pruning.as_leaf(full_tree), node)
    if isinstance(full_tree, Leaf):
        return False
    return (
        is_pruned_from(node.left, full_tree.left)
        and is_pruned_from(node.right, full_tree.right)
        and nearly_equal(full_tree.split, node.split)
    )


def expect_best_pruning(node: Tree, full_tree: Tree, n: int, alpha: float) -> None:
    """Expect any pruning of the full tree whose cost-complexity is as low as that of the book's."""
    best = pruning.prune(full_tree, n, alpha)
    lowest = pruning.cost_complexity(best, n, alpha)
    expect(
        is_pruned_from(node, full_tree)
        and nearly_equal(lowest, pruning.cost_complexity(node, n, alpha)),
        f"{value_text(best)}, or one with the same (2)",
    )


def prune_law(student: AnyFunction, node: Tree, n: int, alpha: float) -> None:
    """Expect the student's `prune` to give any pruning that has the lowest cost-complexity."""
    expect_best_pruning(student(node, n, alpha), node, n, alpha)


def pruning_learn_law(student: AnyFunction, X: Matrix, y: Classes, alpha: float) -> None:
    """Expect any pruning of the book's full tree of these rows with the lowest cost-complexity."""
    expect_best_pruning(student(X, y, alpha), splitting.learn(X, y), len(X), alpha)


def expect_bag(bag: Sequence[int], n: int) -> None:
    """Expect a bootstrap sample of n rows: n indices from 0 to n - 1, which may repeat."""
    expect(len(bag) == n and set(bag) <= set(range(n)), f"{n} draws, each from 0 to {n - 1}")


def bootstrap_law(student: AnyFunction, n: int, random: SeededRandom) -> None:
    """Expect bootstrap samples that over many seeds reach every row, and that each miss about as
    many rows as draws with replacement do.
    """
    expect_bag(student(n, random), n)
    bags = answers_by_seed(student, n, seeds=30 + 600 // n)  # enough to draw every row
    expect({i for bag in bags for i in bag} == set(range(n)), "every row to have its chance")
    missed = sum(1 - len(set(bag)) / n for bag in bags) / len(bags)
    usually_missed = (1 - 1 / n) ** n
    expect(
        abs(missed - usually_missed) < 0.07,
        f"about {usually_missed:.0%} of the rows missed, not {missed:.0%}",
    )


def expect_random_split(split: Optional[Split], X: Matrix, y: Classes) -> None:
    """Expect a split that is the best by Gini on some isqrt(d) of the d features, or None if no
    feature has a split.
    """
    d = len(X[0])
    by_feature = [split_costs(X, y, [j], gini) for j in range(d)]
    if split is None:
        expect(not any(by_feature), "a split, if any feature has one")
        return
    expect_best_split(split, by_feature[split.feature])
    lowest = [min(costs.values(), default=inf) for costs in by_feature]
    features_no_better = sum(cost > lowest[split.feature] - 1e-9 for cost in lowest)
    expect(features_no_better >= isqrt(d), f"the best split on {isqrt(d)} different features")


def random_split_law(student: AnyFunction, X: Matrix, y: Classes, random: SeededRandom) -> None:
    """Expect the best split on some isqrt(d) features, and that over many seeds every feature which
    can win does so.
    """
    expect_random_split(student(X, y, random), X, y)
    d = len(X[0])
    lowest = [min(split_costs(X, y, [j], gini).values(), default=inf) for j in range(d)]
    no_features_tie = len({round(cost, 6) for cost in lowest}) == d
    if d > 2 and no_features_tie:
        # Of 3 features one is drawn, so any can win. Of 4 two are, so all but the worst can.
        winners = {split.feature for split in answers_by_seed(student, X, y, seeds=80)}
        expect(
            len(winners) == 3, f"{isqrt(d)} of the {d} features to be drawn, each with its chance"
        )


def expect_random_tree(node: Tree, X: Matrix, y: Classes, bag: Sequence[int]) -> None:
    """Expect a full tree of the rows in the bag, each split the best on some drawn features."""
    rows, labels = [X[i] for i in bag], [y[i] for i in bag]
    expect_tree(node, rows, labels, max(y) + 1, inf, expect_random_split)


def random_tree_law(
    student: AnyFunction, X: Matrix, y: Classes, bag: list[int], random: SeededRandom
) -> None:
    """Expect a full random tree of the rows in the bag, and other trees for other seeds."""
    expect_random_tree(student(X, y, bag, random), X, y, bag)
    # With 2 or 3 features each split draws just one, and 3 classes need several splits.
    if len(X[0]) in (2, 3) and len({y[i] for i in bag}) > 2:
        answers_by_seed(student, X, y, bag, seeds=20)


def forest_learn_law(student: AnyFunction, X: Matrix, y: Classes, count: int, seed: int) -> None:
    """Expect `count` random trees, each of a new bootstrap sample, and all decided by the seed."""
    model = student(X, y, count, seed)
    expect(len(model.trees) == len(model.bags) == count, f"{count} trees and {count} bags")
    for node, bag in zip(model.trees, model.bags):
        expect_bag(bag, len(X))
        expect_random_tree(node, X, y, bag)
    if len(X) >= 8:  # with fewer rows, two bags may be equal by chance
        expect(len({tuple(bag) for bag in model.bags}) == count, "a new bag for each tree")
        with_other_seed = student(X, y, count, seed + 1)
        expect(not nearly_equal(model, with_other_seed), "another forest for another seed")
        with_same_seed = student(X, y, count, seed)
        expect(nearly_equal(model, with_same_seed), "the same forest for the same seed")


def stump_mistakes(stump: adaboost.Stump, X: Matrix, y: Classes) -> list[bool]:
    """For each row, whether the stump gets it wrong."""
    return [adaboost.answer(stump, x) != label for x, label in zip(X, y)]


def weighted_error(stump: adaboost.Stump, X: Matrix, y: Classes, w: Vector) -> float:
    """The sum of the weights of the rows that the stump gets wrong."""
    return sum(w_i for w_i, is_wrong in zip(w, stump_mistakes(stump, X, y)) if is_wrong)


def expect_best_stump(stump: adaboost.Stump, X: Matrix, y: Classes, w: Vector) -> None:
    """Expect a stump whose weighted error is as low as that of the book's best."""
    best = adaboost.best_stump(X, y, w)
    expect(
        nearly_equal(weighted_error(best, X, y, w), weighted_error(stump, X, y, w)),
        f"{value_text(best)}, or one as good for the weights {value_text(w)}",
    )


def best_stump_law(student: AnyFunction, X: Matrix, y: Classes, w: Vector) -> None:
    """Expect the student's `best_stump` to give any stump that has the lowest weighted error."""
    expect_best_stump(student(X, y, w), X, y, w)


def adaboost_learn_law(student: AnyFunction, X: Matrix, y: Classes, count: int) -> None:
    """Expect `count` stumps with their alphas, each the best for the row weights that the student's
    earlier stumps lead to.
    """
    model = student(X, y, count)
    sizes = len(model.stumps), len(model.alphas), model.m
    expect(sizes == (count, count, max(y) + 1), f"{count} stumps, {count} alphas, and m")
    w = [1 / len(X)] * len(X)
    for stump, alpha in zip(model.stumps, model.alphas):
        expect_best_stump(stump, X, y, w)
        book_alpha = adaboost.say(weighted_error(stump, X, y, w), model.m)
        expect_equal(book_alpha, alpha, f"for {value_text(stump)}, the vote weight ")
        w = adaboost.reweighted(w, stump_mistakes(stump, X, y), alpha)


def regression_split_costs(X: Matrix, r: Vector) -> SplitCosts:
    """The cost of every split of rows that have the residuals r, which is minus its gain."""
    splits = [
        Split(j, threshold)
        for j, column in enumerate(zip(*X))
        for threshold in tree.thresholds(column)
    ]
    return {
        split: -sum(sum(r[i] for i in side) ** 2 / len(side) for side in sides(X, split))
        for split in splits
    }


def regression_split_law(student: AnyFunction, X: Matrix, r: Vector) -> None:
    """Expect any split that has the highest gain on the residuals r."""
    expect_best_split(student(X, r), regression_split_costs(X, r))


def expect_regression_tree(node: boosting.Tree, X: Matrix, r: Vector, depth: int) -> None:
    """Expect a tree of the residuals r down to `depth`, in which each split has the highest gain
    and each leaf is the step for its rows.
    """
    may_split = depth > 0 and min(r) < 0 < max(r)
    if may_split:
        split = node.split if isinstance(node, boosting.Branch) else None
        expect_best_split(split, regression_split_costs(X, r))
    if not isinstance(node, boosting.Branch):
        expect_equal(boosting.leaf_step(r), node, "a leaf with the step ")
        return
    expect(may_split, "a leaf where no depth is left, or the residuals have one sign")
    for child, indices in zip((node.left, node.right), sides(X, node.split)):
        expect_regression_tree(child, [X[i] for i in indices], [r[i] for i in indices], depth - 1)


def regression_tree_law(student: AnyFunction, X: Matrix, r: Vector, depth: int) -> None:
    """Expect the student's `grow` to give any right regression tree of the residuals r."""
    expect_regression_tree(student(X, r, depth), X, r, depth)


def expect_ensemble(
    ensemble: boosting.Ensemble, X: Matrix, y: Classes, count: int, rate: float, depth: int
) -> None:
    """Expect an ensemble that starts from the log odds and has `count` trees, each right for the
    residuals that its earlier trees leave.
    """
    start = log(y.count(1) / y.count(0))
    expect_equal(
        (start, count, rate),
        (ensemble.start, len(ensemble.trees), ensemble.rate),
        "as its start, its number of trees and its rate, ",
    )
    F = [start] * len(X)
    for node in ensemble.trees:
        expect_regression_tree(node, X, boosting.residuals(y, F), depth)
        F = [score + rate * boosting.step_at(node, x) for score, x in zip(F, X)]


def boost_law(
    student: AnyFunction, X: Matrix, y: Classes, count: int, rate: float, depth: int
) -> None:
    """Expect the student's `boost` to give any rightly boosted ensemble for the classes 0 and 1."""
    expect_ensemble(student(X, y, count, rate, depth), X, y, count, rate, depth)


def boosting_learn_law(
    student: AnyFunction, X: Matrix, y: Classes, count: int, rate: float, depth: int
) -> None:
    """Expect a rightly boosted ensemble for each of the binary problems of `one_vs_rest`."""
    model = student(X, y, count, rate, depth)
    problems = one_vs_rest(y)
    expect(len(model) == len(problems), f"{len(problems)} ensemble(s)")
    for ensemble, labels in zip(model, problems):
        expect_ensemble(ensemble, X, labels, count, rate, depth)
