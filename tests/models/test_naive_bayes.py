"""The laws of naive Bayes, through its estimators."""

import math
from statistics import NormalDist, fmean, pvariance

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import seeds
from support import (
    MESSAGES,
    blobs,
    categories,
    cells_of,
    close,
    labelled_rows,
    laplace,
    mixed_row,
    mixed_rows,
    posterior,
    small_ints,
    vectors,
)

import pyclf
from pyclf import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB, PyclfError
from pyclf.chapters import bag_of_words as text_chapter
from pyclf.chapters import naive_bayes as chapter
from pyclf.engines import bag_of_words
from pyclf.models.likelihoods import likelihood_fraction

alphas = st.sampled_from([0, 1, 3])
gappy = st.none() | small_ints
counts = st.none() | st.sampled_from([0, 0, 1, 2])


def test_a_vectorizer_and_the_multinomial_model_are_the_chapter():
    model = pyclf.make_pipeline(pyclf.CountVectorizer(), MultinomialNB(2)).fit(MESSAGES, [1, 0] * 3)
    plain = text_chapter.learn(MESSAGES, [1, 0] * 3, alpha=2)
    for message in [*MESSAGES, "", "zebra prize"]:
        assert close(text_chapter.scores(plain, message), [*model.explain(message).scores.values()])
        assert [text_chapter.predict(plain, message)] == model.predict([message])


@given(seeds, vectors(20, categories), small_ints, categories)
def test_the_estimator_is_the_chapter(seed, names, number, name):
    (rows, y), x = blobs(20, 1, seed=seed), [number, name]
    X = [[*row, item] for row, item in zip(rows, names)]
    plain, model = chapter.learn(X, y, alpha=2), MixedNB(2).fit(X, y)
    assert list(model.explain(x).scores.values()) == pytest.approx(
        chapter.scores(plain, x), 1e-6, 1e-6
    )
    assert [chapter.predict(plain, x)] == model.predict([x])


@given(labelled_rows(st.none() | categories, width=2), vectors(2, st.none() | categories), alphas)
def test_categorical_bayes_equals_the_same_sum_in_fractions(rows, x, alpha):
    X, y = rows

    def likelihood(c):
        seen = [{row[j] for row in X} - {None} for j in range(2)]
        return math.prod(
            laplace(cells_of(X, y, j, c).count(v), len(cells_of(X, y, j, c)), alpha, len(seen[j]))
            for j, v in enumerate(x)
            if v in seen[j]
        )

    assert close(CategoricalNB(alpha).fit(X, y).predict_proba([x]), [posterior(y, likelihood)])


@pytest.mark.parametrize("kind", [CategoricalNB, MultinomialNB])
@given(labelled_rows(st.integers(0, 3)), st.floats(0.01, 5))
def test_smoothed_likelihoods_are_positive_and_sum_to_one(kind, rows, alpha):
    model = kind(alpha).fit(*rows)
    for part in model.likelihoods_:
        for c in range(len(model.classes_)):
            shares = [
                a / b for a, b in (likelihood_fraction(part, value, c) for value in part.counts)
            ]
            assert min(shares) > 0 and close(sum(shares), 1)


@given(labelled_rows(gappy, width=2), vectors(2, gappy))
def test_gaussian_bayes_is_the_prior_times_the_heights_of_bell_curves(rows, x):
    X, y = rows
    model, expected = GaussianNB().fit(X, y), []
    for c in model.classes_:
        score = math.log(y.count(c) / len(y))
        for j in range(2):
            column = [row[j] for row in X if row[j] is not None]
            if len(set(column)) > 1 and x[j] is not None:
                item = cells_of(X, y, j, c) or column
                step = min(a - b for a in column for b in column if a > b)
                variance = (pvariance(item) or step**2 / 12) + 1e-9 * pvariance(column)
                score += math.log(NormalDist(fmean(item), math.sqrt(variance)).pdf(x[j]))
        expected.append(score)
    assert close(list(model.explain(x).scores.values()), expected, 1e-10)


@given(labelled_rows(small_ints, width=2), st.sampled_from([1e-12, -0.3, 1e9]), small_ints)
def test_gaussian_bayes_ignores_a_change_of_unit_in_any_column(rows, unit, shift):
    X, y = rows
    changed = [[a, (b + shift) * unit] for a, b in X]
    before, after = (GaussianNB().fit(part, y).predict_proba(part) for part in (X, changed))
    assert close(before, after)


@given(mixed_rows(), mixed_row)
def test_mixed_bayes_multiplies_the_gaussian_and_the_categorical_evidence(rows, x):
    X, y = rows
    numbers = GaussianNB().fit([[a, c] for a, _, c in X], y).explain([x[0], x[2]]).scores
    words = CategoricalNB(2).fit([[b] for _, b, _ in X], y).explain([x[1]]).scores
    for c, score in MixedNB(2).fit(X, y).explain(x).scores.items():
        assert close(score, numbers[c] + words[c] - math.log(y.count(c) / len(y)))


def test_the_fitted_numbers_are_on_show():
    model = GaussianNB().fit([[1], [3], [10], [10], [16]], list("aabbb"))
    assert (model.theta_, model.class_prior_) == ([[2], [12]], [0.4, 0.6])
    assert close(model.var_, [[1], [8]], 1e-7)


def test_a_row_of_gaps_and_new_categories_scores_the_log_prior():
    model = MixedNB().fit([["a", 1], ["b", 2], ["b", 4]], [0, 1, 1])
    assert close(
        list(model.explain(["new", None]).scores.values()), [math.log(1 / 3), math.log(2 / 3)]
    )


@given(labelled_rows(counts, width=3), vectors(3, counts), alphas)
def test_multinomial_bayes_equals_the_same_sum_in_fractions(rows, x, alpha):
    X, y = rows

    def likelihood(c):
        item = [sum(cells_of(X, y, j, c)) for j in range(3)]
        return math.prod(laplace(n, sum(item), alpha, 3) ** (k or 0) for n, k in zip(item, x))

    assert close(MultinomialNB(alpha).fit(X, y).predict_proba([x]), [posterior(y, likelihood)])


@given(labelled_rows(counts, width=3), vectors(3, counts), alphas)
def test_bernoulli_bayes_equals_the_product_over_the_whole_vocabulary(rows, x, alpha):
    X, y = rows

    def likelihood(c):
        item = [[bool(k) for k in cells_of(X, y, j, c)] for j in range(3)]
        return math.prod(
            laplace(seen.count(bool(k)), len(seen), alpha, 2)
            for seen, k in zip(item, x)
            if k is not None
        )

    assert close(BernoulliNB(alpha).fit(X, y).predict_proba([x]), [posterior(y, likelihood)])


@pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB])
@given(labelled_rows(st.integers(0, 2), width=3))
def test_mappings_and_lists_of_counts_give_one_answer(kind, rows):
    X, y = [[1, 1, 1], *rows[0]], [0, *rows[1]]
    bags = [{word: n for word, n in zip("abc", row) if n} for row in X]
    with_a_new_word = [{**bag, "new": 5} for bag in bags]
    expected = kind().fit(X, y).predict_proba(X)
    assert close(kind().fit(bags, y).predict_proba(with_a_new_word), expected)


def test_only_bernoulli_takes_negative_numbers():
    assert BernoulliNB().fit([[-1], [0.5]], ["a", "b"]).predict([[-3], [0], [9]]) == list("aab")
    with pytest.raises(PyclfError, match="negative"):
        MultinomialNB().fit([{"a": -1}], ["a"])


@pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB])
def test_the_work_of_a_prediction_does_not_grow_with_the_vocabulary(kind, monkeypatch):
    small, large = (
        kind().fit([{f"w{i}": 1 for i in range(words)}, {"w1": 1}], ["a", "b"])
        for words in (10, 500)
    )

    def logs_taken(model):
        asked = []
        monkeypatch.setattr(bag_of_words, "log_fraction", lambda pair: asked.append(pair) or 0.0)
        model.predict([{"w7": 2}])
        return len(asked)

    assert 0 < logs_taken(small) == logs_taken(large)
