"""Preparation: turn a raw table into numbers that a distance or a weighted sum can use.

This is also called preprocessing. Three things stand in the way: missing values, units and
categories.

Imputation
----------

A missing value (None) gets a typical value of its feature: the mean of a numerical feature, or the
mode of a categorical one, which is its most frequent value. But the fact that a value is missing
can mean something: perhaps a test was not done because the patient looked well. To keep that
information, add an indicator, a new feature that is 1 where the value was missing, and otherwise 0.

Standardisation
---------------

A distance adds up features, so one would count for more by being in grams instead of kilograms.
Scaling gives all of them one unit, the feature's own standard deviation, which is the square root
of the mean of (value - mean)^2. The result is called a z-score:

    z = (value - mean) / deviation                                       (1)

One-hot encoding
----------------

A category needs numbers too, but numbering oak, elm and ash 1, 2 and 3 would claim that elm lies
between the others. So each category v gets a new feature of its own:

    feature v = 1 if the category is v, and otherwise 0                  (2)

Any two different categories are then equally far apart. These 0s and 1s are not standardised,
because (1) would turn the 1 of a rare category into a very large number.

Learn them from the training set
--------------------------------

The means, modes, deviations and lists of categories are learnt, just as a model is: from the
training set alone. A new row is prepared with those same figures. Taking them from all the rows
would be leakage, since a test row would shape the model that is tested on it.

Here the masses have the mean 20 and the deviation 10, and the mode of the trees is oak. The new
features are mass, elm and oak, and the mass 35 becomes (35 - 20) / 10:

    >>> model = learn([[10, "oak"], [10, "elm"], [30, "oak"], [30, None]])
    >>> prepare(model, [35, "elm"]), prepare(model, [None, None])
    ([1.5, 1.0, 0.0], [0.0, 0.0, 1.0])

Cost and limits
---------------

Cost: a few passes over the table.

Preparation fails when one outlier, a value far from all the others, makes the deviation huge, and
when a feature has thousands of categories.

Origin: these methods are old habits of statistics. Suits (1957) explains one-hot encoding, and
Little and Rubin (1987) explain when imputation misleads.

Engine: `engines/preparation.py` adds the indicators, sample weights, and polynomial features:
products of features, which let a weighted sum draw a curved boundary.
"""

from collections.abc import Sequence
from typing import NamedTuple, Optional, Union

from ..maths.moments import deviation, mean

Cell = Union[float, str, None]  # a number, a category, or a missing value


class Numerical(NamedTuple):
    mean: float
    deviation: float


def learn_numerical(column: Sequence[Optional[float]]) -> Numerical:
    """The mean of the values that are there, and the `deviation(values, mean)` of the column with
    that mean in place of each missing value. A deviation of 0 is replaced by 1, for (1).

    >>> learn_numerical([0, None, None, None, None, None, None, 4])
    Numerical(mean=2.0, deviation=1.0)
    """
    centre = mean([value for value in column if value is not None])
    filled = [centre if value is None else value for value in column]
    spread = deviation(filled, centre)
    return Numerical(centre, spread if spread > 0 else 1.0)


def standardise(feature: Numerical, value: Optional[float]) -> float:
    """Equation (1). A missing value is taken to be the mean."""
    return 0.0 if value is None else (value - feature.mean) / feature.deviation


class Categorical(NamedTuple):
    mode: str
    categories: list[str]


def learn_categorical(column: Sequence[Optional[str]]) -> Categorical:
    """A most frequent value, and all the different values in sorted order. None is left out."""
    values = [value for value in column if value is not None]
    categories = sorted(set(values))
    return Categorical(max(categories, key=values.count), categories)


def one_hot(feature: Categorical, value: Optional[str]) -> list[float]:
    """Equation (2), for each category. A missing value is taken to be the mode, and a category that
    training never saw gives only zeros.

    >>> one_hot(Categorical("oak", ["elm", "oak"]), "elm")
    [1.0, 0.0]
    """
    filled = feature.mode if value is None else value
    return [1.0 if filled == v else 0.0 for v in feature.categories]


Model = list[Union[Numerical, Categorical]]  # one for each feature


def learn(X: Sequence[Sequence[Cell]]) -> Model:
    """Learn each feature from its own column. One that holds text is categorical, so write codes
    such as 1, 2 and 3 as text. `zip(*X)` gives the columns of X.
    """
    model: Model = []
    for column in zip(*X):
        is_text = str in [type(value) for value in column]
        model.append(learn_categorical(column) if is_text else learn_numerical(column))
    return model


def prepare(model: Model, x: Sequence[Cell]) -> list[float]:
    """One row as numbers, feature after feature, whether it is a training row or a new one."""
    numbers: list[float] = []
    for feature, value in zip(model, x):
        if isinstance(feature, Numerical):
            numbers.append(standardise(feature, None if value is None else float(value)))
        else:
            numbers += one_hot(feature, None if value is None else str(value))
    return numbers
