"""The engine of `chapters/calibration.py`. It adds weights, and scores of any size.

A row's loss is -t log p - (1 - t) log(1 - p). That is the loss of two rows with the same score: one
of class 1 with the weight t, and one of class 0 with the weight 1 - t. So the engine of logistic
regression serves as it is, with its change of units and its line search.
"""

from collections.abc import Sequence

from ..chapters.calibration import Sigmoid
from ..maths.matrix import Vector, times
from ..maths.moments import Weights
from . import logistic
from .baseline import class_counts


def targets(y: Sequence[int], weights: Weights = None) -> list[float]:
    """Each row's target probability t of (2): its class, 0 or 1, moved a little towards 1/2."""
    n_0, n_1 = class_counts(2, y, weights)
    return [(n_1 + 1) / (n_1 + 2) if c == 1 else 1 / (n_0 + 2) for c in y]


def fit_sigmoid(f: Vector, y: Sequence[int], weights: Weights = None) -> Sigmoid:
    """The sigmoid (1) that best turns the scores f into the probability of class 1.

    It is found by logistic regression with no penalty, on each row twice: once in each class.
    """
    n = len(y)
    t = targets(y, weights)
    row_weights = weights or [1.0] * n
    weights_in_class_1 = times(t, row_weights)
    weights_in_class_0 = times([1 - t_i for t_i in t], row_weights)
    rows = [[f_i] for f_i in f]
    model = logistic.learn(
        rows + rows, [1] * n + [0] * n, alpha=0, weights=weights_in_class_1 + weights_in_class_0
    )
    [[A]] = model.weights
    [B] = model.intercepts
    return Sigmoid(A, B)
