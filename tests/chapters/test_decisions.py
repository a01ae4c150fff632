"""The laws of costs, thresholds, rare classes and error rates."""

from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import close, labels, scaled, seeds, small_ints, training_sets, vectors

from pyclf.chapters import logistic
from pyclf.chapters.baseline import class_counts
from pyclf.chapters.decisions import (
    Model,
    average_precision,
    balanced_weights,
    best_threshold,
    error_rates,
    expected_costs,
    oversample,
    precision_recall_curve,
    predict,
    rates_by_group,
    threshold_for_recall,
)
from pyclf.chapters.evaluation import precision, roc_point, tally

costs = st.integers(1, 20)
some_scores = st.lists(small_ints, min_size=1, max_size=8)
answers = vectors(12, st.integers(0, 1))


@given(st.floats(0, 1), costs, costs)
def test_class_1_is_the_cheaper_decision_exactly_above_the_threshold(p, C_FP, C_FN):
    assume(not close(p, best_threshold(C_FP, C_FN)))
    of_0, of_1 = expected_costs([1 - p, p], [[0, C_FP], [C_FN, 0]])
    assert (of_1 < of_0) == (p > best_threshold(C_FP, C_FN))


@given(training_sets(scaled), vectors(2, scaled))
def test_if_all_mistakes_cost_the_same_the_most_probable_class_is_chosen(data, x):
    X, y = data
    base_model, m = logistic.learn(X, y, steps=5), max(y) + 1
    equal = [[int(c != h) for h in range(m)] for c in range(m)]
    z = logistic.scores(base_model, x)
    assert close(z[predict(Model(base_model, equal), x)], max(z))


@given(some_scores, st.floats(0.01, 1))
def test_the_threshold_reaches_the_recall_and_no_higher_one_does(positives, wanted):
    threshold = threshold_for_recall(positives, wanted)
    assert roc_point(positives, [0], threshold)[1] >= wanted
    assert roc_point(positives, [0], threshold + 0.5)[1] < wanted


@given(some_scores, some_scores)
def test_the_curve_ends_at_full_recall_with_the_fraction_of_positive_rows(positives, negatives):
    curve = precision_recall_curve(positives, negatives)
    recalls = [recall for recall, _ in curve]
    assert recalls == sorted(recalls)
    assert close(curve[-1], (1, len(positives) / len(positives + negatives)))


@given(some_scores, some_scores)
def test_the_average_precision_is_1_only_for_a_perfect_ranking(positives, negatives):
    is_perfect = min(positives) > max(negatives)
    assert close(average_precision(precision_recall_curve(positives, negatives)), 1) == is_perfect


@given(labels())
def test_balanced_weights_give_every_class_the_same_part_of_the_same_total(y):
    counts = class_counts(max(y) + 1, y)
    for n_c, weight in zip(counts, balanced_weights(counts)):
        assert close(n_c * weight, len(y) / len(counts))


@given(training_sets(), seeds)
def test_oversampling_balances_the_classes_and_adds_no_new_row(data, seed):
    X, y = data
    more_X, more_y = oversample(X, y, Random(seed))
    m = max(y) + 1
    assert class_counts(m, more_y) == [max(class_counts(m, y))] * m
    assert set(zip(map(tuple, more_X), more_y)) == set(zip(map(tuple, X), y))


@given(answers, answers)
def test_the_error_rates_and_the_fraction_of_positive_rows_fix_the_precision(truth, predictions):
    assume(1 in predictions)
    (FPR, FNR), q = error_rates(truth, predictions), sum(truth) / len(truth)
    expected = q * (1 - FNR) / (q * (1 - FNR) + (1 - q) * FPR)
    assert close(precision(tally(truth, predictions, positive=1)), expected)


@given(answers, answers, answers, answers)
def test_a_groups_rates_do_not_depend_on_another_group(truth, predictions, more, others):
    rates = rates_by_group(truth + more, predictions + others, "a" * 12 + "b" * 12)
    assert rates == {"a": error_rates(truth, predictions), "b": error_rates(more, others)}
