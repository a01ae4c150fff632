"""The losses that Play plots. Each takes one row's scores and its true class."""

from collections.abc import Callable
from math import exp
from typing import NamedTuple

from pyclf.chapters import margin, multiclass
from pyclf.maths.functions import log_sigmoid, log_softmax
from pyclf.maths.matrix import Vector
from pyclf.maths.moments import mean


class Loss(NamedTuple):
    title: str
    of_row: Callable[[Vector, int], float]


def lead(z: Vector, y: int) -> float:
    """By how much the true class is ahead of the best other. For two classes, that is y f(x)."""
    return z[y] - max([z_c for c, z_c in enumerate(z) if c != y])


def against_the_rest(z: Vector) -> Vector:
    """Each class's score against the rest. Two classes have only that of class 1."""
    return [-z[1], z[1]] if len(z) == 2 else z


def one_vs_rest_probabilities(z: Vector) -> list[float]:
    """Each class has its own sigmoid, and those are made to add up to 1."""
    return multiclass.normalised(against_the_rest(z))


def one_vs_rest_cross_entropy(z: Vector, y: int) -> float:
    """Minus the log of that probability, found so that it cannot round to the log of 0."""
    return -log_softmax([log_sigmoid(z_c) for z_c in against_the_rest(z)])[y]


def squared_error(p: Vector, y: int) -> float:
    """Its mean over the rows that a tree was grown from is the Gini impurity of its leaves."""
    return sum([(p_c - (c == y)) ** 2 for c, p_c in enumerate(p)])


CROSS_ENTROPY = Loss("Cross-entropy", lambda z, y: -log_softmax(z)[y])
ONE_VS_REST = Loss("Cross-entropy", one_vs_rest_cross_entropy)
MISTAKES = Loss("Mistakes, as a fraction of the rows", lambda z, y: float(lead(z, y) <= 0))
HINGE = Loss("Hinge loss", lambda z, y: margin.hinge(1, lead(z, y)))
EXPONENTIAL = Loss("Exponential loss", lambda z, y: exp(mean(z) - z[y]))
SQUARED_ERROR = Loss("Squared error of the probabilities", squared_error)
GINI = Loss("Squared error (in training, the Gini impurity)", squared_error)
