"""The laws of the property tester itself, and the chapter's own laws under Hypothesis."""

from random import Random
from textwrap import dedent

from hypothesis import given
from hypothesis import strategies as st
from strategies import seeds

from pyclf.chapters import laws
from pyclf.chapters.neighbours import nearest
from pyclf.maths.functions import sigmoid

cases = st.lists(st.integers(-40, 40), min_size=1, max_size=6)


def size(case):
    return len(case) + sum([abs(v) for v in case])


def stays_below(limit, case):
    return sum(case) < limit


@given(cases)
def test_every_simpler_case_is_smaller_so_shrinking_ends(case):
    assert all([len(other) > 0 and size(other) < size(case) for other in laws.simpler(case)])


@given(cases, st.integers(0, 20))
def test_a_shrunk_case_still_fails_and_no_simpler_one_does(case, excess):
    limit = sum(case) - excess
    shrunk = laws.shrink(stays_below, limit, case)
    assert not stays_below(limit, shrunk)
    assert all([stays_below(limit, other) for other in laws.simpler(shrunk)])


@given(st.integers(1, 500))
def test_shrinking_finds_the_exact_point_at_which_a_law_breaks(limit):
    assert sum(laws.counterexample(stays_below, limit)) == limit


@given(seeds)
def test_a_drawn_case_has_from_1_to_8_numbers_of_at_most_1000(seed):
    case = laws.draw(Random(seed))
    assert 1 <= len(case) <= 8 and max([abs(v) for v in case]) <= 1000


@given(st.lists(st.integers(-2000, 2000)))
def test_the_safe_sigmoid_keeps_both_laws_and_the_obvious_one_fails_from_minus_710(case):
    assert laws.is_a_probability(sigmoid, case) and laws.is_symmetric(sigmoid, case)
    overflows = any([z <= -710 for z in case])
    assert laws.holds(laws.is_a_probability, laws.obvious_sigmoid, case) != overflows


@given(cases)
def test_the_order_of_the_rows_matters_to_knn_only_if_two_classes_tie(case):
    least = min([abs(v) for v in case])
    there_is_a_tie = least > 0 and least in case and -least in case
    assert laws.ignores_the_order(laws.nearest_class, case) or there_is_a_tie


@given(cases)
def test_the_last_chapter_finds_the_nearest_rows(case):
    assert laws.finds_the_nearest(nearest, case)


def test_the_hypothesis_test_in_the_chapter_passes():
    start, end = laws.__doc__.index("from hypothesis"), laws.__doc__.index("Every chapter has")
    names = {}
    exec(dedent("    " + laws.__doc__[start:end]), names)
    names["test_the_sigmoid_gives_a_probability"]()


def test_each_law_catches_code_that_breaks_it():
    def too_low(z):
        return sigmoid(z) - 1e-6

    assert not laws.is_symmetric(too_low, [0])
    for faulty in (
        lambda X, x, k, distance: [0] * k,
        lambda X, x, k, distance: nearest(X, x, min(k, 2), distance),
        lambda X, x, k, distance: sorted(range(len(X)), key=X.__getitem__)[:k],
    ):
        assert not laws.finds_the_nearest(faulty, [1, -5, 2])


def test_a_case_with_a_zero_is_halved_too():
    assert [0, 4] in laws.simpler([0, 9])
