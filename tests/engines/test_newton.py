"""The laws of `engines/newton.py`."""

import math
from functools import partial
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import scaled, training_sets
from support import blobs, close, small_ints, vectors

from pyclf.chapters import logistic as descent_chapter
from pyclf.chapters import newton as chapter
from pyclf.chapters.perceptron import with_ones
from pyclf.engines import newton
from pyclf.engines.logistic import LogLoss
from pyclf.engines.newton import Iterate, lbfgs, line_search, minimise, times_inverse_hessian
from pyclf.engines.sparse import as_sparse
from pyclf.maths import matrix


def by_both(J, w):
    return lbfgs(J, w, hessian=J.hessian)


def by_newton(J, w):
    return newton.newton(J, J.hessian, w)


class Bowl:
    """J = (w - bottom).H (w - bottom) / 2 + height."""

    def __init__(self, H, bottom, height=0):
        self.H, self.bottom, self.height = H, bottom, height

    def __call__(self, w):
        away = matrix.add(w, self.bottom, -1)
        gradient = matrix.matvec(self.H, away)
        return Iterate(w, matrix.dot(away, gradient) / 2 + self.height, gradient)

    def hessian(self, w):
        return self.H


class Funnel:
    """J = sqrt(1 + w^2). Beyond |w| = 1, a whole Newton step lands further out than it began."""

    def __call__(self, w):
        return Iterate(w, math.hypot(1, w[0]), [w[0] / math.hypot(1, w[0])])

    def hessian(self, w):
        return [[math.hypot(1, w[0]) ** -3]]


@st.composite
def bowls(draw):
    A = draw(vectors(3, vectors(3, small_ints)))
    H = [[matrix.dot(u, v) + (u is v) for v in A] for u in A]
    return Bowl(H, draw(vectors(3)), draw(st.sampled_from([0, -5])))


@given(training_sets(scaled, classes=2), st.integers(0, 4))
def test_where_no_step_overshoots_the_solvers_take_the_chapters_steps(rows, steps):
    X, y, start = with_ones(rows[0]), rows[1], [0.0] * 3

    def J(w):
        return Iterate(w, descent_chapter.loss(X, y, 1, w), descent_chapter.gradient(X, y, 1, w))

    by_hessian = newton.newton(J, partial(chapter.hessian, X, 1), start)
    assert close(minimise(by_hessian, steps, 0).w, chapter.minimise(X, y, 1, steps))
    assert close(
        minimise(newton.gradient_descent(J, start, 0.3), steps, 0).w,
        descent_chapter.descend(X, y, 1, 0.3, steps),
    )


@given(bowls())
def test_every_solver_finds_the_bottom_of_a_bowl_and_never_climbs(J):
    rate = 1 / sum(J.H[j][j] for j in range(3))
    for solver, steps in [
        (partial(newton.gradient_descent, rate=rate), 3000),
        (by_newton, 2),
        (lbfgs, 25),
        (by_both, 2),
    ]:
        found = minimise(solver(J, [0.0] * 3), steps, 1e-6)
        assert found.converged and close(found.w, J.bottom, 1e-5)
        assert all(b <= a + 1e-12 for a, b in zip(found.history, found.history[1:]))


@pytest.mark.parametrize("solver", [by_newton, lbfgs, by_both])
@pytest.mark.parametrize("start", [1.0, 3.0, -200.0])
def test_the_line_search_reins_in_a_step_that_overshoots(solver, start):
    found = minimise(solver(Funnel(), [start]), 30, 1e-9)
    assert found.converged and close(found.w, [0], 1e-8)


def test_the_line_search_takes_the_first_halving_that_falls_by_enough():
    J = Bowl([[2.0]], [0.0])
    here = J([1.0])
    assert line_search(J, here, [-1.5]).w == [-0.5]
    assert line_search(J, here, [-2.0]).w == [0.0]  # -1 is level with 1, and no fall
    assert line_search(J, here, [-12.0]).w == [-0.5]
    assert line_search(J, here, [1e30]) == here


@given(bowls(), st.lists(vectors(3).filter(any), min_size=1, max_size=4), vectors(3))
def test_the_two_loops_of_lbfgs_are_its_matrix_formula(J, steps, v):
    memory = [
        newton.PastStep(s, u, matrix.dot(s, u)) for s in steps for u in [matrix.matvec(J.H, s)]
    ]
    s, u, su = memory[-1]
    B = [[(i == j) * su / matrix.dot(u, u) for j in range(3)] for i in range(3)]
    for s, u, su in memory:
        V = [[(i == j) - u[i] * s[j] / su for j in range(3)] for i in range(3)]
        VBV = matrix.matmul(matrix.transpose(V), matrix.matmul(B, V))
        B = [[VBV[i][j] + s[i] * s[j] / su for j in range(3)] for i in range(3)]
    assert close(times_inverse_hessian(v, memory), matrix.matvec(B, v), 1e-7)


@pytest.mark.parametrize("solver", [by_newton, lbfgs])
def test_a_solver_can_rest_at_the_bottom_of_a_flat_valley(solver):
    J = Bowl([[1.0, 1.0], [1.0, 1.0]], [1.0, 1.0])
    assert close(list(islice(solver(J, [0.0, 0.0]), 20))[-1].value, 0)


def test_with_no_tolerance_a_solver_takes_every_step_even_at_the_bottom():
    assert len(minimise(by_newton(Bowl([[1.0]], [0.0]), [0.0]), 5, 0).history) == 5


@pytest.mark.parametrize("height", [1e6, -1e6])
def test_the_line_search_does_not_mistake_rounding_for_a_rise(height):
    J = Bowl([[1.0]], [0.0], height)
    here = Iterate([1e-9], math.nextafter(height, -math.inf), [1e-9])
    assert line_search(J, here, [-1e-9]).w == [0]


def test_lbfgs_asks_for_the_hessian_ever_more_seldom():
    asked, J = [], Funnel()
    points = lbfgs(J, [3.0], hessian=lambda w: asked.append(len(taken)) or J.hessian(w))
    taken = []
    taken.extend(islice(points, 200))
    waits = [later - earlier for earlier, later in zip(asked, asked[1:])]
    assert len(waits) > 1 and all(a < b for a, b in zip(waits, waits[1:]))


def test_a_start_from_the_hessian_saves_steps_among_columns_that_are_much_alike():
    X, y = blobs(80, 6)
    columns = [as_sparse([sum(x[: j + 1]) for x in X]) for j in range(6)]
    J = LogLoss(columns, y, [0.01] * 6)
    plain, started = (
        len(minimise(lbfgs(J.at, [0.0] * 6, hessian=H), 500, 1e-8).history)
        for H in (None, J.hessian)
    )
    assert 2 * started < plain


def test_a_flat_direction_gets_a_trace_of_curvature_in_proportion():
    assert 0 < newton.damped_inverse([[0.0]])([1.0])[0] < math.inf
    x = newton.damped_inverse([[1e6, 1e6], [1e6, 1e6]])([2e6, 2e6])
    assert close(x, [1, 1], 1e-3)
