"""The engine of `chapters/svm.py`: what is kept of the machines that `smo.py` solves.

With m classes, a row can be a support vector of m - 1 machines. So the model lists each vector
once, and a prediction works out its kernel value once. Votes that tie are settled as in
`multiclass.py`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..maths.matrix import Matrix, Vector, dot, matvec, transpose
from .kernels import Kernel
from .multiclass import one_vs_one, scores_from_votes
from .smo import Solution


def weights(a: Vector, X: Matrix) -> list[float]:
    """Equation (2). Only the linear kernel has a w among the features of X."""
    return matvec(transpose(X), a)


Solver = Callable[[Matrix, Vector, Kernel, Vector], Solution]
Machine = tuple[list[int], list[float], float]  # its places among the model's vectors, a, and b


class Model(NamedTuple):
    kernel: Kernel
    vectors: Matrix  # the support vectors of all the machines, each listed once
    machines: list[Machine]  # one for each pair of classes
    m: int


def learn_machines(
    X: Matrix, y: Sequence[int], kernel: Kernel, C: Vector, solver: Solver
) -> tuple[list[int], list[Machine]]:
    """One-vs-one, from classes numbered from 0: the support vectors' places in X, and the
    machines.
    """
    found = []
    for places, answers in one_vs_one(y, max(y) + 1):
        signs = [1.0 if answer else -1.0 for answer in answers]
        a, b = solver([X[i] for i in places], signs, kernel, [C[i] for i in places])
        found.append(({i: a_i for i, a_i in zip(places, a) if a_i != 0}, b))
    support = sorted({i for kept, _ in found for i in kept})
    place = {i: new for new, i in enumerate(support)}
    return support, [([place[i] for i in kept], list(kept.values()), b) for kept, b in found]


def decisions(model: Model, x: Vector) -> list[float]:
    """Equation (4), for each machine."""
    K = model.kernel(x, model.vectors)
    return [dot(a, [K[i] for i in places]) + b for places, a, b in model.machines]


def scores(model: Model, x: Vector) -> list[float]:
    """For two classes, 0 and f(x). For more, the votes of the pairs."""
    f = decisions(model, x)
    return [0.0] + f if model.m == 2 else scores_from_votes(model.m, f)
