"""The laws of random forests, through its estimators."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import seeds, training_sets
from support import blobs, close, criteria, labelled_rows, mixed_rows

import pyclf
from pyclf import RandomForestClassifier
from pyclf.chapters import forest as chapter


@given(training_sets(width=1), seeds)
def test_on_one_feature_the_estimator_is_the_chapter(rows, seed):
    model, plain = (
        RandomForestClassifier(5, random_state=seed).fit(*rows),
        chapter.learn(*rows, 5, seed),
    )
    assert close(model.predict_proba(rows[0]), [chapter.scores(plain, x) for x in rows[0]])


@given(mixed_rows(), criteria, st.integers(1, 3))
def test_one_tree_with_all_rows_and_columns_is_the_plain_tree(rows, criterion, least):
    one = RandomForestClassifier(1, criterion, None, least, max_features=None, bootstrap=False).fit(
        *rows
    )
    plain = pyclf.DecisionTreeClassifier(criterion, None, least).fit(*rows)
    assert one.trees_ == [plain.nodes_] and close(
        one.feature_importances_, plain.feature_importances_
    )


@pytest.mark.parametrize(
    "wanted, count", [("sqrt", 5), ("log2", 4), (3, 3), (0.5, 15), (1.0, 30), (None, 30), (0.01, 1)]
)
def test_max_features(wanted, count):
    assert RandomForestClassifier(max_features=wanted).features_per_split(30) == count


def test_the_out_of_bag_score_is_honest_and_averaging_helps():
    (X, y), new = blobs(200, 4), blobs(600, 4, seed=1)
    model = RandomForestClassifier(oob_score=True).fit(X, y)
    assert model.score(X, y) == 1 and close(model.oob_score_, model.score(*new), 0.06)
    assert model.score(*new) > pyclf.DecisionTreeClassifier().fit(X, y).score(*new) + 0.03


@settings(max_examples=settings().max_examples // 3)
@given(mixed_rows() | labelled_rows(width=15, least=16, most=22))
def test_the_start_and_the_columns_add_up_to_the_shares_of_the_votes(rows):
    model, x = RandomForestClassifier(20).fit(*rows), rows[0][-1]
    credits, votes = model.explain(x).sections
    [shares], by_class = model.predict_proba([x]), list(zip(*credits.rows))[2:]
    assert close([sum(item[:-1]) for item in by_class], shares) and close(
        [v / 20 for v in votes.column("votes")], shares
    )
    assert sum(votes.column("first in trees")) == 20


def test_a_split_gets_few_features_but_all_if_those_cannot_part_the_rows():
    X, y = blobs(40, 4)
    model = RandomForestClassifier(30, max_features=1, bootstrap=False).fit(X, y)
    assert {nodes[0].split.column for nodes in model.trees_} == {0, 1, 2, 3}
    model = RandomForestClassifier(10).fit([[0] * 8 + [c] for c in y], y)
    assert all(len(nodes) == 3 for nodes in model.trees_)
