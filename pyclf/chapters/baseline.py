"""The baseline: always answer with the majority class.

A classifier learns from examples, its training set. That is a list X of n rows, and a list y with
the class, or label, of each. A row is a list of d measurements, its features. (Other books call it
a sample, an example or an instance.) The m classes are numbered from 0. What is learnt is called
the model, and the model is then asked to predict the class of a new row x. Learning from labelled
examples like this is supervised learning.

The majority class
------------------

This model never looks at x. If class c has n_c of the training rows, then always answering c is
right for the fraction

    P(c) = n_c / n                                                       (1)

of them. That is the prior probability of the class: its probability before anything is known about
the row. So the best fixed answer is the class for which (1) is largest, the majority class. With
three patients who are well (class 0) and one who is ill (class 1), every patient is predicted to be
well:

    >>> model = learn([[36.5], [36.8], [37.0], [39.5]], [0, 0, 0, 1])
    >>> scores(model, [40.0]), predict(model, [40.0])
    ([0.75, 0.25], 0)

Cost and limits
---------------

Cost: one pass over y.

It is not meant to be a good model. Its job is to give other figures a meaning: a model that is
right for 75% of these patients may have learnt nothing. The more imbalanced the classes are (that
is, unequal in size), the better the baseline looks.

Origin: the rule has no known inventor. Holte (1993) showed why new methods should be compared with
very simple ones.

Engine: `engines/baseline.py` takes sample weights, which let some rows count for more than others.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector

Classes = Sequence[int]  # the class of each row


def class_counts(m: int, y: Classes) -> list[int]:
    """The n_c of (1), for each of the m classes.

    >>> class_counts(3, [0, 2, 2])
    [1, 0, 2]
    """
    counts = [0] * m
    for c in y:
        counts[c] += 1
    return counts


def shares(counts: Vector) -> list[float]:
    """Equation (1): each count divided by the sum of them all.

    >>> shares([1, 0, 3])
    [0.25, 0.0, 0.75]
    """
    n = sum(counts)
    return [count / n for count in counts]


class Model(NamedTuple):
    priors: list[float]  # P(c), for each class


def learn(X: Matrix, y: Classes) -> Model:
    """The priors of the classes, which run from 0 to max(y). X plays no part."""
    return Model(shares(class_counts(max(y) + 1, y)))


def scores(model: Model, x: Vector) -> list[float]:
    """A score for each class. Here that is its prior, whatever x is."""
    return model.priors


def predict(model: Model, x: Vector) -> int:
    """The class with the highest score. `argmax` gives the index of the largest number."""
    return argmax(scores(model, x))
