"""The engine of `chapters/preparation.py`. It parts the steps, so that a pipeline can choose.

Each step works on the features of its own kind, and passes the others on. It also adds:

- Weights, in the means, deviations and modes.
- The indicators of missing values.
- A deviation that is only rounding, as of 0.3 and 0.1 + 0.2, counts as none.
- Categories that are numbers or truth values.
- Products of features.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Optional

from ..maths.matrix import Vector
from ..maths.moments import Weights, deviation, mean, rounding_of
from .baseline import AnyCell, AnyRow

Scaling = tuple[float, float]  # a mean and a deviation


def non_missing(column: Iterable[AnyCell]) -> list[AnyCell]:
    """The cells that are not missing."""
    return [cell for cell in column if cell is not None]


def weights_of_non_missing(column: Iterable[AnyCell], weights: Weights) -> Weights:
    """The weights that go with those cells."""
    return weights and [weight for cell, weight in zip(column, weights) if cell is not None]


def sorted_values(values: Iterable[AnyCell]) -> list[AnyCell]:
    """The different values, sorted. Any numbers come before any text."""
    return sorted(set(values), key=lambda value: (isinstance(value, str), value))


def commonest(values: Sequence[AnyCell], weights: Weights = None) -> AnyCell:
    """The most frequent value; of several, the first in sorted order."""
    counts: dict[AnyCell, float] = defaultdict(float)
    for value, weight in zip(values, weights or repeat(1.0)):
        counts[value] += weight
    return max(sorted_values(counts), key=lambda value: counts[value])


def fill(fillings: AnyRow, x: AnyRow) -> list[AnyCell]:
    """Put each feature's typical value in place of a missing one."""
    return [filling if cell is None else cell for cell, filling in zip(x, fillings)]


def fill_and_mark(fillings: AnyRow, marked: Sequence[int], x: AnyRow) -> list[AnyCell]:
    """The same, with an indicator at the end for each of the marked columns."""
    return fill(fillings, x) + [1.0 if x[j] is None else 0.0 for j in marked]


def scaling(values: Vector, weights: Weights = None) -> Scaling:
    """The mean and the deviation for (1). A column that is constant, but for rounding, is only
    shifted.

    >>> scaling([10, 10, 30, 30]), scaling([7, 7]), scaling([0.3, 0.3, 0.1 + 0.2])[1]
    ((20.0, 10.0), (7, 1.0), 1.0)
    """
    centre = mean(values, weights)
    spread = deviation(values, centre, weights)
    return centre, spread if spread > rounding_of(centre) else 1.0


def scale(scalings: Sequence[Optional[Scaling]], x: AnyRow) -> list[AnyCell]:
    """Equation (1), for each column that has a scaling."""
    return [
        cell if pair is None or cell is None else (cell - pair[0]) / pair[1]
        for cell, pair in zip(x, scalings)
    ]


def one_hot(categories: Sequence[Optional[AnyRow]], x: AnyRow) -> list[AnyCell]:
    """Equation (2), for each column that has categories. A new value gives only zeros.

    >>> one_hot([None, ["elm", "oak"]], [5, "oak"]), one_hot([None, ["elm", "oak"]], [5, "ash"])
    ([5, 0.0, 1.0], [5, 0.0, 0.0])
    """
    encoded = []
    for cell, values in zip(x, categories):
        if values is None:
            encoded.append(cell)
        else:
            encoded += [1.0 if cell == v else 0.0 for v in values]
    return encoded


def products(terms: Sequence[Sequence[int]], x: AnyRow) -> list[AnyCell]:
    """For each list of columns, the product of their values. With squares and products among its
    columns, a model that draws straight lines can draw curves.

    >>> products([[0], [1], [0, 0], [0, 1]], [2, 5])
    [2.0, 5.0, 4.0, 10.0]
    """
    found = []
    for columns in terms:
        product: AnyCell = 1.0
        for j in columns:
            product = None if product is None or x[j] is None else product * x[j]
        found.append(product)
    return found
