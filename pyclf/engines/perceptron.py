"""The engine of `chapters/perceptron.py`. It adds a choice of order, and a report after each epoch.

Rows that are sorted by class move the line to and fro, so the estimator shuffles them. It watches
the number of mistakes, to give up when that has stopped falling. The scores are summed without
rounding, so that a saved model gives the same labels on every Python.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..chapters.perceptron import corrected, is_mistake
from ..maths.matrix import Matrix, Vector, careful_dot


def epochs(
    X: Matrix, y: Sequence[int], row_order: Callable[[int], Iterable[int]]
) -> Iterator[tuple[list[float], int]]:
    """The perceptron's weights after each epoch, with its number of mistakes, until one has none.

    Each y is -1 or 1. `row_order(n)` gives the order in which an epoch tests the n rows by (1), and
    corrects the weights by (2).
    """
    w = [0.0] * len(X[0])
    while True:
        mistakes = 0
        for i in row_order(len(X)):
            if is_mistake(w, X[i], y[i]):
                w = corrected(w, X[i], y[i])
                mistakes += 1
        yield w, mistakes
        if mistakes == 0:
            return


class Model(NamedTuple):
    """A linear classifier. Logistic regression is one too."""

    weights: list[list[float]]  # one list for two classes, and otherwise one for each class
    intercepts: list[float]
    m: int  # the number of classes


def scores(model: Model, x: Vector) -> list[float]:
    """Each class's score w.x + b. With two classes, class 0 scores 0, so that the sign decides."""
    z = [careful_dot(w, x) + b for w, b in zip(model.weights, model.intercepts)]
    return [0.0] + z if model.m == 2 else z
