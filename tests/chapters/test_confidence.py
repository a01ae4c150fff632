"""The laws of confidence intervals, of McNemar's test, and of nested cross-validation."""

from math import comb
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from strategies import close, training_sets, vectors

from pyclf.chapters.confidence import (
    disagreements,
    knn_accuracy,
    learn,
    mcnemar_z,
    nested_accuracy,
    p_value,
    standard_error,
    wilson_interval,
)
from pyclf.chapters.evaluation import accuracy

counts = st.integers(0, 60)


@given(counts, counts.filter(bool))
def test_the_measured_accuracy_is_z_standard_errors_from_each_end_of_the_interval(right, wrong):
    n = right + wrong
    low, high = wilson_interval(right / n, n)
    assert -1e-12 <= low <= right / n + 1e-12 and right / n < high < 1
    for t in (max(low, 0), high):
        assert close(abs(right / n - t), 1.96 * standard_error(t, n), 1e-7)


@given(st.floats(0.1, 0.9), st.integers(30, 200))
def test_about_95_of_100_intervals_hold_the_true_accuracy(t, n):
    coverage = 0
    for right in range(n + 1):
        low, high = wilson_interval(right / n, n)
        if low <= t <= high:
            coverage += comb(n, right) * t**right * (1 - t) ** (n - right)
    assert close(coverage, 0.95, 0.04)  # it jumps about, since the count of right rows is whole


@given(vectors(3, vectors(10, st.integers(0, 2))))
def test_the_difference_in_accuracy_comes_from_the_disagreements_alone(lists):
    truth, first, second = lists
    b, c = disagreements(truth, first, second)
    assert close(accuracy(truth, first) - accuracy(truth, second), (b - c) / 10)


@given(counts, st.floats(0.01, 0.5))
def test_equal_models_get_a_p_value_below_a_level_no_more_often_than_that_level(n, level):
    significant = [comb(n, b) for b in range(n + 1) if p_value(b, n - b) <= level]
    assert sum(significant) / 2**n <= level


@given(st.integers(100, 400), st.integers(100, 400))
def test_with_many_disagreements_z_and_the_exact_test_agree(b, c):
    assert mcnemar_z(b, c) == -mcnemar_z(c, b) and p_value(b, c) == p_value(c, b)
    assert p_value(b, c) < 0.05 or abs(mcnemar_z(b, c)) < 2.1
    assert p_value(b, c) > 0.05 or abs(mcnemar_z(b, c)) > 1.96


@given(training_sets())
def test_learn_takes_the_k_that_cross_validates_best(data):
    X, y = data
    chosen = learn(X, y, choices=[1, 2, 3], count=2).k
    assert knn_accuracy(X, y, chosen, 2) == max([knn_accuracy(X, y, k, 2) for k in (1, 2, 3)])


@given(training_sets(), st.integers(1, 3))
def test_with_nothing_to_choose_nesting_changes_nothing(data, k):
    X, y = data
    assert nested_accuracy(X, y, [k], count=2) == knn_accuracy(X, y, k, count=2)


def test_on_noise_the_best_k_looks_better_than_guessing_and_the_nested_accuracy_does_not():
    random, y, choices = Random(0), [0, 1] * 10, range(1, 10)
    tables = [[[random.random()] for _ in y] for _ in range(60)]
    best = [max([knn_accuracy(X, y, k) for k in choices]) for X in tables]
    nested = [nested_accuracy(X, y, choices) for X in tables]
    assert sum(best) / 60 > 0.57 and close(sum(nested) / 60, 0.5, 0.05)
