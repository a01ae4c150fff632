"""The laws of kNN, through its estimators."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import blobs, close, labelled_rows, small_ints, vectors

from pyclf import KNeighborsClassifier, PyclfError
from pyclf.chapters import neighbours as chapter
from pyclf.engines import kdtree, neighbours
from pyclf.maths.distances import DISTANCES, manhattan

tied_rows = labelled_rows(small_ints, width=2)
queries = vectors(3, vectors(2, small_ints))
weights = st.sampled_from(["uniform", "distance"])


def test_by_default_the_estimator_is_the_chapter():
    X, y = blobs(60, classes=3)
    plain = chapter.learn(X, y)
    assert close(
        KNeighborsClassifier().fit(X, y).predict_proba(X), [chapter.scores(plain, x) for x in X]
    )


@given(tied_rows, queries, st.integers(1, 4), weights, st.sampled_from(list(DISTANCES)), st.data())
def test_the_order_of_training_rows_does_not_matter(rows, new, k, weights, metric, data):
    shuffled = zip(*data.draw(st.permutations(list(zip(*rows)))))
    first, second = (KNeighborsClassifier(k, weights, metric).fit(*r) for r in (rows, shuffled))
    assert first.predict_proba(new) == second.predict_proba(new)
    assert first.predict(new) == second.predict(new)


@given(labelled_rows(small_ints, width=2, most=9), vectors(2, small_ints), st.integers(1, 4))
def test_the_answer_is_the_average_over_every_way_to_pick_the_k_nearest(rows, x, k):
    X, y = rows
    found = [(int(manhattan(x, row)), c) for row, c in zip(X, y)]
    least = sum(sorted(d for d, _ in found)[:k])
    ways = [way for way in combinations(found, k) if sum(d for d, _ in way) == least]
    model = KNeighborsClassifier(k, metric="manhattan").fit(X, y)
    item = {c: [d for way in ways for d, label in way if label == c] for c in model.classes_}
    assert close(
        model.predict_proba([x])[0], [Fraction(len(d), k * len(ways)) for d in item.values()]
    )
    assert model.predict([x]) == [min(item, key=lambda c: (-len(item[c]), sum(item[c]), c))]


@given(tied_rows, queries, st.integers(1, 4), weights, st.sampled_from([0.1, 1e-9, 7e5]))
def test_a_common_unit_does_not_matter_although_it_rounds(rows, new, k, weights, unit):
    X, y = rows
    scaled, moved = ([[x * unit for x in row] for row in part] for part in (X, new))
    first, second = (KNeighborsClassifier(k, weights).fit(part, y) for part in (X, scaled))
    assert close(first.predict_proba(new), second.predict_proba(moved))
    assert first.predict(new) == second.predict(moved)


def test_distance_weights_are_one_over_the_distance_and_exact_matches_alone_vote():
    model = KNeighborsClassifier(3, "distance").fit([[1], [1], [4], [-4]], list("abbc"))
    assert close(model.predict_proba([[0]]), [[4 / 9, 4.5 / 9, 0.5 / 9]])
    assert model.predict_proba([[1]]) == [[0.5, 0.5, 0]]


def test_rows_that_recur_among_a_flood_of_ties_get_the_plain_answer():
    X, y = [[i % 2] for i in range(200)], [i % 3 for i in range(200)]
    model, plain = KNeighborsClassifier().fit(X, y), neighbours.learn(X, y)
    assert model.predict_proba(X) == [neighbours.scores(plain, x) for x in X]
    assert model.predict(X) == [neighbours.predict(plain, x) for x in X]


def test_the_algorithm_changes_no_answer():
    X, y = blobs(700, 3, classes=3)
    X = [[round(2 * x) for x in row] for row in X]
    tree, plain = (
        KNeighborsClassifier(algorithm=a).fit(X[:600], y[:600]) for a in ("auto", "brute")
    )
    assert isinstance(tree.tree, kdtree.Cut) and plain.model.search.func is neighbours.nearest
    assert tree.predict_proba(X[600:]) == plain.predict_proba(X[600:])
    assert tree.predict(X[600:]) == plain.predict(X[600:])


@pytest.mark.parametrize(
    "n, width, settings, cut",
    [
        (201, 2, {}, True),
        (201, 40, {}, False),
        (201, 2, {"metric": "cosine"}, False),
        (201, 40, {"algorithm": "kd_tree"}, True),
    ],
)
def test_the_kd_tree_is_chosen_where_it_pays(n, width, settings, cut):
    assert (
        isinstance(KNeighborsClassifier(**settings).fit(*blobs(n, width)).tree, kdtree.Cut) == cut
    )


def test_a_kd_tree_refuses_the_cosine():
    with pytest.raises(PyclfError, match="cosine"):
        KNeighborsClassifier(metric="cosine", algorithm="kd_tree").fit(*blobs(9))
