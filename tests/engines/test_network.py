"""The laws of `engines/network.py`."""

import math
import random
from random import Random
from statistics import fmean
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st
from strategies import seeds
from support import blobs, close, labelled_rows, slopes, vectors

from pyclf.chapters import network as chapter
from pyclf.engines import network


def as_the_chapters(layers, m):
    """With two classes the engine has one score, and that of class 0 is 0."""
    *earlier, last = layers
    return [*earlier, [[0.0] * len(last[0]), *last]] if m == 2 else layers


def flat(network, m):
    *earlier, last = network
    return [w for layer in [*earlier, last[1:] if m == 2 else last] for unit in layer for w in unit]


@given(labelled_rows(classes=4), st.lists(st.integers(1, 3), max_size=2), seeds)
def test_the_gradient_of_a_batch_is_the_mean_of_the_chapters(rows, hidden, seed):
    (X, y), m, sizes = rows, max(rows[1]) + 1, network.layer_sizes(*rows, hidden)
    layers = network.as_layers(network.initial_weights(sizes, random.Random(seed)), sizes)
    plain, model = as_the_chapters(layers, m), network.Model(layers, network.relu, m)
    assert close([network.scores(model, x) for x in X], [chapter.scores(plain, x) for x in X])
    by_row = [flat(chapter.backpropagate(plain, x, c), m) for x, c in zip(X, y)]
    _, gradient = network.loss_and_gradient(layers, network.relu, X, y, alpha=0)
    assert close(gradient, list(map(fmean, zip(*by_row))))


@given(st.integers(1, 7), seeds)
def test_each_epoch_takes_every_row_once_in_a_new_order(batch, seed):
    (X, y), batches, measure = blobs(20), [], network.loss_and_gradient

    def watch(layers, activation, rows, *rest):
        batches.append([X.index(row) for row in rows])
        return measure(layers, activation, rows, *rest)

    epochs = network.adam_epochs(X, y, [2, 3, 1], network.relu, 0, 0.01, batch, random.Random(seed))
    with patch.object(network, "loss_and_gradient", watch):
        next(epochs), next(epochs)
    order = [i for rows in batches for i in rows]
    first, second = order[:20], order[20:]
    assert sorted(first) == sorted(second) == list(range(20)) != first != second
    assert max(map(len, batches)) == batch


@given(
    labelled_rows(classes=2) | labelled_rows(),
    st.lists(st.integers(1, 3), max_size=2),
    st.sampled_from([network.relu, network.tanh]),
    st.integers(0, 99),
)
def test_backpropagation_matches_finite_differences(rows, hidden, activation, seed):
    sizes = network.layer_sizes(*rows, hidden)
    w = network.initial_weights(sizes, random.Random(seed))

    def measure(w):
        return network.loss_and_gradient(network.as_layers(w, sizes), activation, *rows, 0.7)

    assert close(
        measure(w)[1], [slope for [slope] in slopes(lambda v: measure(v)[:1], w, 1e-7)], 1e-5
    )


@given(st.sampled_from([-1e6, -0.5, 0.01, 30]))
def test_on_a_steady_slope_adam_moves_by_its_rate_whatever_the_size_of_that(g):
    w = u = v = [0.0]
    for t in range(1, 6):
        w, u, v = network.adam_step(w, [g], u, v, t, 0.1)
        assert close(w, [-math.copysign(0.1 * t, g)], 1e-4)


def test_an_epoch_takes_each_row_once_and_gives_the_mean_loss():
    X, y = blobs(7)
    sizes = network.layer_sizes(X, y, [3])
    w, loss = next(network.adam_epochs(X, y, sizes, network.relu, 0, 0, 3, random.Random(0)))
    assert close(
        loss, network.loss_and_gradient(network.as_layers(w, sizes), network.relu, X, y, 0)[0]
    )


def test_the_first_weights_are_even_about_zero_within_their_bound():
    w = network.initial_weights([200, 100], random.Random(0))
    assert len(w) == 201 * 100 and close(
        [min(w), fmean(w), max(w)], [-(0.02**0.5), 0, 0.02**0.5], 2e-3
    )


def test_one_row_is_enough_and_a_weight_with_no_slope_stays_put():
    assert network.layer_sizes([[1, 2]], [1], [5]) == [2, 5, 1]
    assert network.adam_step([1], [0], [0], [0], 1, 0.1)[0] == [1]
    assert -0.1 < network.adam_step([0], [1e-7], [0], [0], 1, 0.1)[0][0] < 0


@given(vectors(3, vectors(2)), st.integers(0, 5), st.integers(0, 99))
def test_features_that_are_all_zeros_are_skipped_and_change_nothing(values, start, seed):
    X = [[0.0] * start + x + [0.0] * (5 - start) for x in values]
    sizes = [7, 3, 3]
    layers = network.as_layers(network.initial_weights(sizes, Random(seed)), sizes)
    arguments = layers, network.relu, X, [0, 2, 1]
    assert close(network.backpropagate_without_zeros(*arguments), network.backpropagate(*arguments))
