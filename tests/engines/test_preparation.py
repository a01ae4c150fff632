"""The laws of `engines/preparation.py`."""

from hypothesis import given
from support import close, mixed_row, mixed_rows

from pyclf.chapters import preparation as chapter
from pyclf.engines import preparation
from pyclf.maths.moments import mean


@given(mixed_rows(), mixed_row)
def test_its_steps_in_turn_are_the_chapter(rows, x):
    X = rows[0]
    first, names, last = map(preparation.non_missing, zip(*X))
    fillings = [mean(first), preparation.commonest(names), mean(last)]
    first, _, last = zip(*[preparation.impute(fillings, row) for row in X])
    scalings = [preparation.mean_and_deviation(first), None, preparation.mean_and_deviation(last)]
    standardised = preparation.standardise_row(scalings, preparation.impute(fillings, x))
    found = preparation.one_hot([None, preparation.sorted_values(names), None], standardised)
    assert close(found, chapter.prepare(chapter.learn(X), x))


def test_missing_values_have_no_weight_and_no_product_and_can_be_marked():
    assert preparation.weights_of_non_missing([1, None, 3], [4, 5, 6]) == [4, 6]
    assert preparation.feature_products([[0, 1], [1, 0], [1]], [None, 2]) == [None, None, 2]
    assert preparation.impute_with_indicators([7, 8], [0, 1], [None, 2]) == [7, 2, 1, 0]
