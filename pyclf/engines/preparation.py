"""The engine of `chapters/preparation.py`. Its steps are separate, for a pipeline to choose.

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

Scaling = tuple[float, float]  # a mean and a standard deviation


def non_missing(column: Iterable[AnyCell]) -> list[AnyCell]:
    """The cells that are not missing."""
    return [cell for cell in column if cell is not None]


def weights_of_non_missing(column: Iterable[AnyCell], weights: Weights) -> Weights:
    """The weights of the cells that are not missing, or None if there are no weights."""
    if weights is None:
        return None
    return [weight for cell, weight in zip(column, weights) if cell is not None]


def sorted_values(values: Iterable[AnyCell]) -> list[AnyCell]:
    """The different values, sorted. Any numbers come before any text."""
    return sorted(set(values), key=lambda value: (isinstance(value, str), value))


def commonest(values: Sequence[AnyCell], weights: Weights = None) -> AnyCell:
    """The most frequent value; of several, the first in sorted order."""
    counts: dict[AnyCell, float] = defaultdict(float)
    for value, weight in zip(values, weights or repeat(1.0)):
        counts[value] += weight
    return max(sorted_values(counts), key=lambda value: counts[value])


def impute(fill_values: AnyRow, x: AnyRow) -> list[AnyCell]:
    """The row, with each missing value replaced by its column's fill value."""
    return [fill_value if cell is None else cell for cell, fill_value in zip(x, fill_values)]


def impute_with_indicators(
    fill_values: AnyRow, marked_columns: Sequence[int], x: AnyRow
) -> list[AnyCell]:
    """The imputed row, and then for each marked column 1 if its value was missing, or else 0."""
    return impute(fill_values, x) + [1.0 if x[j] is None else 0.0 for j in marked_columns]


def mean_and_deviation(values: Vector, weights: Weights = None) -> Scaling:
    """The mean and the standard deviation by which (1) is to standardise these values.

    A column that is constant, but for rounding, gets a deviation of 1, and so is only shifted.

    >>> mean_and_deviation([10, 10, 30, 30]), mean_and_deviation([7, 7])
    ((20.0, 10.0), (7, 1.0))
    >>> mean_and_deviation([0.3, 0.3, 0.1 + 0.2])[1]
    1.0
    """
    mu = mean(values, weights)
    sigma = deviation(values, mu, weights)
    if sigma > rounding_of(mu):
        return mu, sigma
    return mu, 1.0


def standardise_row(scalings: Sequence[Optional[Scaling]], x: AnyRow) -> list[AnyCell]:
    """The row, standardised by (1) in each column that has a scaling. Missing values stay so."""
    scaled = []
    for cell, column_scaling in zip(x, scalings):
        if column_scaling is None or cell is None:
            scaled.append(cell)
        else:
            mu, sigma = column_scaling
            scaled.append((cell - mu) / sigma)
    return scaled


def one_hot(categories: Sequence[Optional[AnyRow]], x: AnyRow) -> list[AnyCell]:
    """The row, one-hot encoded by (2) in each column that has categories. A new value is all zeros.

    >>> one_hot([None, ["elm", "oak"]], [5, "oak"]), one_hot([None, ["elm", "oak"]], [5, "ash"])
    ([5, 0.0, 1.0], [5, 0.0, 0.0])
    """
    encoded = []
    for cell, column_categories in zip(x, categories):
        if column_categories is None:
            encoded.append(cell)
        else:
            encoded += [1.0 if cell == category else 0.0 for category in column_categories]
    return encoded


def feature_products(terms: Sequence[Sequence[int]], x: AnyRow) -> list[AnyCell]:
    """For each list of columns, the product of the row's values there, or None if one is missing.

    With squares and products among its features, a linear model can draw curves.

    >>> feature_products([[0], [1], [0, 0], [0, 1]], [2, 5])
    [2.0, 5.0, 4.0, 10.0]
    """
    features = []
    for columns in terms:
        product: AnyCell = 1.0
        for j in columns:
            if x[j] is None:
                product = None
                break
            product *= x[j]
        features.append(product)
    return features
