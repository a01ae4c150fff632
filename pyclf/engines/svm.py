"""The engine of `chapters/svm.py`: what is kept of the machines that `smo.py` solves.

With m classes, a row can be a support vector of m - 1 machines. So the model lists each vector
once, and a prediction works out its kernel value once. Votes that tie are settled as in
`multiclass.py`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..maths.matrix import Matrix, Vector, dot, matvec, transpose
from .kernels import BatchKernel
from .multiclass import one_vs_one, scores_from_votes
from .smo import Solution


def primal_weights(a: Vector, X: Matrix) -> list[float]:
    """The weights w = sum_i a_i x_i of (2). Only the linear kernel has a w among X's features."""
    return matvec(transpose(X), a)


BinarySolver = Callable[[Matrix, Vector, Vector], Solution]  # from rows, their signs y, and their C
# The SVM of one pair of classes: the indices of its support vectors among the model's, their
# coefficients a, and its intercept b. Model files hold it as a plain tuple.
Machine = tuple[list[int], list[float], float]


class Model(NamedTuple):
    """An SVM for any number of classes."""

    kernel: BatchKernel
    vectors: Matrix  # the support vectors of all the machines, each listed once
    machines: list[Machine]  # one for each pair of classes
    m: int  # the number of classes


def learn_machines(
    X: Matrix, y: Sequence[int], C: Vector, solver: BinarySolver
) -> tuple[list[int], list[Machine]]:
    """The indices in X of all the support vectors, and a machine for each pair of classes."""
    solved_pairs = []  # for each, the coefficients that are not 0 by their row's index, and b
    for indices, binary_y in one_vs_one(y, max(y) + 1):
        signs = [1.0 if label == 1 else -1.0 for label in binary_y]
        a, b = solver([X[i] for i in indices], signs, [C[i] for i in indices])
        coefficients = {i: a_i for i, a_i in zip(indices, a) if a_i != 0}
        solved_pairs.append((coefficients, b))
    support = sorted({i for coefficients, _ in solved_pairs for i in coefficients})
    index_in_support = {i: index for index, i in enumerate(support)}
    machines = [
        ([index_in_support[i] for i in coefficients], list(coefficients.values()), b)
        for coefficients, b in solved_pairs
    ]
    return support, machines


def decisions(model: Model, x: Vector) -> list[float]:
    """Each machine's decision f(x) of (3). Above 0 it means the second class of its pair."""
    K = model.kernel(x, model.vectors)
    return [dot(a, [K[i] for i in indices]) + b for indices, a, b in model.machines]


def scores(model: Model, x: Vector) -> list[float]:
    """Each class's score: for two classes 0 and f(x), and for more the votes of the pairs."""
    f = decisions(model, x)
    return [0.0] + f if model.m == 2 else scores_from_votes(model.m, f)
