"""The laws of the linear support vector machine."""

from math import hypot

from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import close, finite_differences, scaled, signed_sets, tenths, vectors

from pyclf.chapters.margin import descend, hinge, learn, objective, scores, subgradient, width
from pyclf.chapters.perceptron import with_ones
from pyclf.maths.matrix import add, dot

penalties = st.sampled_from([0.1, 1, 5])  # values of C


@given(st.sampled_from([-1, 1]), tenths)
def test_the_hinge_loss_is_at_least_1_for_a_mistake_and_0_beyond_the_margin(y, f):
    assert (hinge(y, f) >= 1) == (y * f <= 0) and (hinge(y, f) == 0) == (y * f >= 1)


@given(vectors(3), vectors(2))
def test_a_walk_of_the_width_straight_across_the_margin_adds_2_to_the_score(w, x):
    assume(any(w[:2]))
    across = add(x, w[:2], width(w) / hypot(*w[:2]))
    assert close(dot(w, [*across, 1]) - dot(w, [*x, 1]), 2)


@given(signed_sets(), penalties, vectors(3))
def test_away_from_the_corners_the_subgradient_is_the_gradient(data, C, w):
    X, y = with_ones(data[0]), data[1]
    assume(all([abs(y_i * dot(w, x) - 1) > 0.01 for x, y_i in zip(X, y)]))
    measured = finite_differences(lambda v: objective(X, y, C, v) / (C * len(X)), w)
    assert close(subgradient(X, y, C, w), measured, 1e-6)


@given(signed_sets(), penalties, vectors(3), vectors(3))
def test_even_at_a_corner_the_objective_never_falls_below_the_subgradients_plane(data, C, w, v):
    X, y = with_ones(data[0]), data[1]
    rise = C * len(X) * dot(subgradient(X, y, C, w), add(v, w, -1))
    assert objective(X, y, C, v) >= objective(X, y, C, w) + rise - 1e-9


@given(signed_sets(scaled), vectors(3, scaled))
def test_no_other_weights_do_much_better_than_those_of_the_descent(data, other):
    X, y = with_ones(data[0]), data[1]
    w = descend(X, y, C=1, rate=1, steps=400)
    assert objective(X, y, 1, w) <= objective(X, y, 1, other) + 0.2


@given(st.floats(0.8, 1.5), st.floats(0.3, 2))
def test_rows_beyond_the_margin_do_not_move_it(near, further):
    model = learn([[-near], [near], [-near - further], [near + further]], [0, 1, 0, 1])
    assert close([scores(model, [v])[1] for v in [-near, 0, near]], [-1, 0, 1], 0.05)
