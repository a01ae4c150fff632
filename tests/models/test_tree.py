"""The laws of decision trees, through its estimators."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import training_sets
from support import (
    any_rows,
    blobs,
    close,
    cost_of_leaves,
    criteria,
    exact_gini,
    holds,
    labelled_rows,
    mixed_rows,
    nested,
    pruning_alphas,
    recipe_for,
)

from pyclf import DecisionTreeClassifier, Table
from pyclf.chapters import pruning as pruning_chapter
from pyclf.chapters import tree as chapter
from pyclf.engines import tree
from pyclf.engines.tree import Split, entropy, gini
from pyclf.models import rules
from pyclf.models.tree import CRITERIA


def ways_down(tree):
    """Each node, named by the turns that lead to it."""
    found = [("", tree.nodes_[0])]
    for way, node in found:
        if node.split:
            found += [(way + "L", tree.nodes_[node.left]), (way + "R", tree.nodes_[node.right])]
    return {way for way, _ in found}


@given(training_sets(), pruning_alphas)
def test_the_estimator_grows_and_prunes_as_the_chapters_do(rows, alpha):
    full = chapter.learn(*rows, impurity=exact_gini)
    assert nested(DecisionTreeClassifier().fit(*rows).nodes_) == full
    pruned = pruning_chapter.prune(full, len(rows[1]), alpha)
    assert nested(DecisionTreeClassifier(ccp_alpha=alpha).fit(*rows).nodes_) == pruned


@given(mixed_rows(), criteria)
def test_a_full_tree_fits_any_consistent_data_and_splits_no_pure_node(rows, criterion):
    consistent = dict(zip(map(tuple, rows[0]), rows[1]))
    X, y = list(consistent), list(consistent.values())
    model = DecisionTreeClassifier(criterion).fit(X, y)
    assert model.predict(X) == y
    assert all(max(node.value) < sum(node.value) for node in model.nodes_ if node.split)


@given(mixed_rows(), st.integers(1, 3))
def test_training_predictions_ignore_an_increasing_transform_of_a_column(rows, depth):
    X, y = rows
    warped = [[a, b, math.exp(c)] for a, b, c in X]
    before, after = (DecisionTreeClassifier(max_depth=depth).fit(part, y) for part in (X, warped))
    assert before.predict_proba(X) == after.predict_proba(warped)
    assert before.get_depth() <= depth


@given(mixed_rows(), st.sampled_from([None, 2]))
def test_its_rules_applied_give_its_predictions(rows, depth):
    X, y = rows
    model = DecisionTreeClassifier(max_depth=depth).fit(X, y)
    lines = [line.split(": ") for line in model.rules().splitlines()]
    covered = [
        [
            i
            for i, row in enumerate(X)
            if test == "always" or all(holds(c, row) for c in test.split(" and "))
        ]
        for test, _ in lines
    ]
    assert sorted(i for item in covered for i in item) == list(range(len(X)))
    for item, (_, verdict) in zip(covered, lines):
        [label] = set(model.predict([X[i] for i in item]))
        assert verdict == f"{label} ({sum(y[i] == label for i in item)} of {len(item)})"


def test_rules_read_in_the_users_names():
    X = Table(["mass"], [[1], [2], [3], [4], [None]])
    assert DecisionTreeClassifier().fit(X, list("abbca")).rules().splitlines() == [
        "(mass <= 1.5 or missing): a (2 of 2)",
        "1.5 < mass <= 3.5: b (2 of 2)",
        "mass > 3.5: c (1 of 1)",
    ]
    model = DecisionTreeClassifier().fit(X, list("aaaab"))
    assert model.rules() == "mass is not missing: a (4 of 4)\nmass is missing: b (1 of 1)"
    assert model.predict([[1e9], [None]]) == ["a", "b"]


@pytest.mark.parametrize("values", [[1, 2], ["bus", "car"]])
@pytest.mark.parametrize("sizes", [(3, 2), (2, 3), (2, 2)])
def test_what_a_node_never_saw_takes_the_larger_branch_or_else_the_left(values, sizes):
    X = [[values[0]]] * sizes[0] + [[values[1]]] * sizes[1]
    model = DecisionTreeClassifier().fit(X, ["b"] * sizes[0] + ["a"] * sizes[1])
    assert model.predict([[None]]) == ["b" if sizes[0] >= sizes[1] else "a"]


def test_of_equal_splits_the_first_column_and_the_lowest_threshold_win():
    root = DecisionTreeClassifier().fit([[i, i] for i in range(4)], list("abba")).nodes_[0]
    assert (root.split.column, root.split.threshold) == (0, 0.5)


def test_a_very_deep_tree_prints():
    X, y = [[i] for i in range(1500)], [i % 2 for i in range(1500)]
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_depth(), len(model.rules().splitlines())) == (1499, 1500)
    assert len(str(model.explain([1499])).splitlines()) < 50


def test_the_depth_limit_is_reached_and_not_passed():
    assert DecisionTreeClassifier(max_depth=3).fit(*blobs(200)).get_depth() == 3


def test_of_equal_category_columns_the_first_wins():
    X = [["a", "a"], ["a", "a"], ["b", "b"], ["b", "b"]]
    assert DecisionTreeClassifier().fit(X, [0, 1, 1, 1]).nodes_[0].split.column == 0


def test_a_rule_mentions_gaps_if_any_of_its_splits_met_them():
    met, unmet = Split(0, 5.0, {None: True}, False), Split(0, 2.0, {})
    merged = rules.merge_conditions(
        rules.condition_of_side(met, True), rules.condition_of_side(unmet, True)
    )
    assert rules.condition_in_words("x", merged) == "(x <= 2 or missing)"


@given(mixed_rows(), criteria)
def test_pruning_gives_nested_trees_that_end_in_the_root(rows, criterion):
    alphas, impurities = DecisionTreeClassifier(
        criterion, ccp_alpha=9
    ).cost_complexity_pruning_path(*rows)
    trees = [DecisionTreeClassifier(criterion, ccp_alpha=alpha).fit(*rows) for alpha in alphas]
    assert alphas[0] == 0 and trees[-1].get_n_leaves() == 1
    assert all(ways_down(small) < ways_down(large) for large, small in zip(trees, trees[1:]))
    assert close(impurities, [cost_of_leaves(tree, *rows) / len(rows[1]) for tree in trees])
    for alpha, before in zip(alphas[1:], trees):  # just below each alpha, that tree still stands
        if alpha > 1e-6:
            cheaper = DecisionTreeClassifier(criterion, ccp_alpha=alpha - 1e-7).fit(*rows)
            assert ways_down(cheaper) == ways_down(before)


@given(labelled_rows(), st.floats(0.001, 0.3))
def test_the_pruned_tree_is_the_best_of_all_subtrees(rows, alpha):
    full, pruned = (DecisionTreeClassifier(ccp_alpha=a).fit(*rows) for a in (0, alpha))
    n = len(rows[1])

    def totals(node):
        labels = [c for c, count in enumerate(node.value) for _ in range(int(count))]
        sides = [totals(full.nodes_[child]) for child in (node.left, node.right) if node.split]
        below = [a + b for a in sides[0] for b in sides[1]] if sides else []
        return [gini(labels, [1] * len(labels)) / n + alpha, *below]

    total = cost_of_leaves(pruned, *rows) / n + alpha * pruned.get_n_leaves()
    assert close(total, min(totals(full.nodes_[0])))


@given(mixed_rows(), criteria)
def test_importances_sum_to_one_unless_nothing_was_gained(rows, criterion):
    tree = DecisionTreeClassifier(criterion).fit(*rows)
    gained = {"gini": gini, "entropy": entropy}[criterion](
        rows[1], [1] * len(rows[1])
    ) - cost_of_leaves(tree, *rows) > 1e-9
    assert min(tree.feature_importances_) >= 0 and close(sum(tree.feature_importances_), gained)


def test_importances_are_shares_of_the_gain():
    X = [["bus", 5], ["bus", 20], ["car", 10], ["car", 30], ["car", 40]]
    tree = DecisionTreeClassifier().fit(X, [0, 1, 0, 0, 0])
    assert close(tree.feature_importances_, [0.6 / 1.6, 1 / 1.6])
    assert DecisionTreeClassifier().fit([[1], [1]], [0, 1]).feature_importances_ == [0]


def test_the_order_of_the_branches_does_not_change_an_importance():
    X, y = blobs(40, 3)
    mirrored = [[-x for x in row] for row in X]
    one, other = (DecisionTreeClassifier(max_depth=2).fit(rows, y) for rows in (X, mirrored))
    assert close(one.feature_importances_, other.feature_importances_)


def test_an_alpha_above_any_gain_leaves_the_root():
    assert DecisionTreeClassifier(ccp_alpha=1).fit(*blobs(20)).get_n_leaves() == 1


@given(any_rows, criteria, st.integers(1, 3))
def test_the_estimator_makes_the_best_first_split(rows, name, least):
    model = DecisionTreeClassifier(name, max_depth=1, min_samples_leaf=least).fit(*rows)
    X, y = rows
    recipe = recipe_for(X, y)._replace(
        criterion=CRITERIA[name][0], min_rows_in_leaf=least, max_depth=1
    )
    nodes = tree.grow(X, y, [1] * len(y), recipe)
    leaves = [recipe.criterion(range(len(n.value)), n.value) for n in nodes if not n.split]
    assert len(nodes) == len(model.nodes_) and close(cost_of_leaves(model, X, y), sum(leaves), 1e-8)


@pytest.mark.parametrize("classes", [2, 3])
def test_hundreds_of_categories_are_parted_in_few_ways(classes):
    X, y = [[f"v{i}"] for i in range(300)], [i % classes for i in range(300)]
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.predict(X), model.get_n_leaves()) == (y, classes)
