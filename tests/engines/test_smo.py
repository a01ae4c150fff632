"""The laws of `engines/smo.py`."""

import math
from functools import partial

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from strategies import signed_sets
from support import blobs, close, vectors

from pyclf.chapters import smo as chapter
from pyclf.chapters.svm import decision
from pyclf.engines import kernels, smo
from pyclf.maths import kernels as plain_kernels
from pyclf.maths.matrix import dot

KERNELS = [(kernels.linear, plain_kernels.linear), (partial(kernels.rbf, 1), plain_kernels.rbf)]


def solve_and_watch(X, y):
    """The solution, and each row of K that was computed on the way to it."""
    asked = []

    def kernel(x, rows):
        asked.extend([tuple(x)] * (len(rows) > 1))
        return kernels.rbf(0.5, x, rows)

    return smo.solve_dual(X, [2.0 * c - 1 for c in y], kernel, [1.0] * len(y), 1e-3), asked


@given(signed_sets(most=9), st.sampled_from(KERNELS), st.sampled_from([0.05, 1, 5]))
@example(([[0, 1], [1, -1], [0, 0], [-2, -1]], [-1, -1, -1, 1]), KERNELS[0], 0.05)
def test_the_engine_finds_the_chapters_machine(rows, both_kernels, C):
    """Where rows repeat, many a are as good, but they all give one f. The chapter stops at a gap
    of 0.001.
    """
    (X, y), (kernel, plain_kernel) = rows, both_kernels
    (a, b), converged = smo.solve_dual(X, y, kernel, [C] * len(y), 1e-9)
    machine = chapter.train(X, y, plain_kernel, C, steps=100_000)
    assert converged and close(
        [dot(a, kernel(x, X)) + b for x in X], [decision(machine, x) for x in X], 2e-2
    )


def test_identical_rows_step_to_a_bound_and_close_ones_do_not():
    assert smo.step_pair(0, 0, 2, 0, 5, -7) == (5, -5, 5)
    assert smo.step_pair(0, 0, 1, 0.5, 5, -7) == (2, -2, 2)


@pytest.mark.parametrize("size", [1e-6, 1, 1e6])
def test_a_coefficient_within_rounding_of_its_bound_is_put_on_it(size):
    for room, reached in ((1 + 1e-14, True), (1 + 1e-9, False)):
        a_i, a_j, _ = smo.step_pair(0, 0, size, 1, size * room, -size * room)
        assert (a_i, a_j) == ((size * room, -size * room) if reached else (size, -size))


@given(vectors(5, vectors(2)), vectors(5))
def test_the_partner_is_the_one_that_promises_most(rows, g):
    K = [kernels.rbf(0.3, x, rows) for x in rows]
    K = [[value * (i + 1) * (j + 1) for j, value in enumerate(row)] for i, row in enumerate(K)]
    gains = {
        j: (g[0] - g[j]) ** 2 / (K[0][0] + K[j][j] - 2 * K[0][j]) for j in range(5) if g[j] < g[0]
    }
    j, gap = smo.best_partner(0, range(5), g, K[0], [K[i][i] for i in range(5)])
    assert gap == g[0] - min(g)
    assert close(gains.get(j, 0), max(gains.values(), default=0))


def test_one_step_reaches_the_top_of_the_parabola(monkeypatch):
    monkeypatch.setattr(smo, "step_limit", lambda n: 1)
    found = smo.solve_dual([[1.0], [3.0]], [-1.0, 1.0], kernels.linear, [10, 10], 1e-3)
    assert found == (([-0.5, 0.5], -2), False)


def test_the_cache_keeps_to_its_bytes_and_changes_no_result(monkeypatch):
    def solve(rows_kept):
        monkeypatch.setattr(smo, "CACHE_BYTES", 8 * 40 * rows_kept)
        return solve_and_watch(*blobs(40))

    (roomy, once), (tight, again) = solve(40), solve(5)
    assert roomy == tight
    assert len(once) == len(set(once)) < len(again)


def test_a_partner_is_judged_by_its_curvature_and_the_first_of_equals_wins():
    g, diagonal = [1.0, 0.0, -0.9, 0.0], [1.0] * 4
    assert smo.best_partner(0, [1, 2], g, [1, 0.6, 0, 0.6], diagonal)[0] == 2  # 1/0.8 < 3.61/2
    assert smo.best_partner(0, [1, 3], g, [1, 0.6, 0, 0.6], diagonal)[0] == 1


def test_thousands_of_rows_are_allowed_the_steps_that_they_need():
    rows = [[float(x)] for x in [*range(-1500, 0), *range(1, 1501)]]
    signs = [math.copysign(1, x) for [x] in rows]
    found, converged = smo.solve_dual(rows, signs, kernels.linear, [10] * 3000, 1e-3)
    assert converged and close(found.a[1499:1501], [-0.5, 0.5], 1e-2)


def test_a_partner_must_have_a_lower_slope():
    assert smo.best_partner(0, [1], [1, 1], [1, 0], [1, 1]) == (0, 0)
    assert smo.best_partner(0, [1], [1, 0.5], [1, 0], [1, 1]) == (1, 0.5)


@given(signed_sets(most=9), st.sampled_from(KERNELS), st.sampled_from([0.05, 1, 5]))
def test_it_goes_on_until_no_pair_can_gain(rows, both_kernels, C):
    (X, y), (kernel, _) = rows, both_kernels
    (a, b), _ = smo.solve_dual(X, y, kernel, [C] * len(y), 1e-9)
    g = [y_i - dot(a, kernel(x, X)) for x, y_i in zip(X, y)]
    i, j = chapter.best_pair(a, g, y, C)
    assert close(sum(a), 0) and g[i] - 1e-8 <= b <= g[j] + 1e-8


def test_a_small_unit_does_not_change_the_size_of_a_step(monkeypatch):
    monkeypatch.setattr(smo, "step_limit", lambda n: 1)
    found, _ = smo.solve_dual([[0.0], [0.1]], [-1.0, 1.0], kernels.linear, [1e6] * 2, 1e-3)
    assert close(found.a, [-200, 200])


def test_with_no_row_on_the_edge_the_intercept_takes_the_middle():
    assert (
        smo.intercept_from_gradient([1.0, 5.0, 0.0, 7.0], {0: None, 2: None}, {1: None, 3: None})
        == 3
    )


@pytest.mark.parametrize("a_i, a_j", [(-1e6, 0), (0, -1e6), (1e6, 0), (0, 1e6)])
def test_that_rounding_is_as_large_as_the_coefficients_are(a_i, a_j):
    highest, lowest = a_i + 1 + 1e-8, a_j - 1 - 1e-8
    assert smo.step_pair(a_i, a_j, 1, 1, highest, lowest)[:2] == (highest, lowest)
