"""The laws of `engines/neighbours.py`."""

from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import training_sets
from support import close, labelled_rows, small_ints, vectors

from pyclf.chapters import neighbours as chapter
from pyclf.engines import baseline, neighbours
from pyclf.maths.distances import DISTANCES, manhattan

tied_rows = labelled_rows(small_ints, width=2)


@given(training_sets(), vectors(2), st.integers(1, 3), st.sampled_from(list(DISTANCES.values())))
def test_with_no_ties_the_engine_is_the_chapter(rows, x, k, distance):
    lengths = sorted(distance(x, row) for row in rows[0])
    assume(lengths[k] > lengths[k - 1] + 1e-9)
    model, plain = neighbours.learn(*rows, k, distance), chapter.learn(*rows, k, distance)
    shares = chapter.scores(plain, x)
    assert close(neighbours.scores(model, x), shares)
    assert shares[neighbours.predict(model, x)] == max(shares)


def test_the_parts_of_the_neighbours_add_up_to_k():
    model = neighbours.learn([[1], [2], [3], [-3], [9]], [0, 0, 1, 1, 0], k=3)
    assert [sum(v[2] for v in neighbours.voters_for(model, [x])) for x in (0.0, 1.2)] == [3, 3]


@given(tied_rows, vectors(2, small_ints))
def test_with_every_row_voting_equally_it_is_the_baseline(rows, x):
    everyone = neighbours.learn(*rows, k=len(rows[1]))
    assert close(neighbours.scores(everyone, x), baseline.scores(baseline.learn(*rows), x))


def test_a_match_too_near_to_divide_by_counts_as_exact():
    model = neighbours.learn([[1e-308], [1e-308], [1]], [1, 1, 0], 3, by_distance=True)
    assert neighbours.scores(model, [0]) == [0, 1]


def test_the_search_gives_the_nearest_first_and_no_more_than_k():
    assert neighbours.nearest([[3], [2], [1]], [0], 2, manhattan) == [(1, 2), (2, 1)]
    assert neighbours.nearest([[1], [1.5], [9]], [0], 1, manhattan) == [(1, 0)]
