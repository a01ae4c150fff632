"""Support vector machines: of all the lines that part two classes, take the one with most room.

Call the labels y = +1 and -1, and score a row by f(x) = w.x + b. Ask that y f(x) >= 1 for every
training row. That leaves an empty street between the lines f = 1 and f = -1, of width 2 / |w|,
so a short w makes a wide street. Real classes overlap, so a row may fall short by a slack
s_i = max(0, 1 - y_i f(x_i)), at a price of C for each unit. Minimise

    P(w, b) = |w|^2 / 2 + C sum_i s_i                                    (1)

The price C s_i is the largest value of m_i (1 - y_i f(x_i)) for m_i between 0 and C: take C if the
row falls short, and 0 if not. So for any such multipliers,

    P >= |w|^2 / 2 + sum_i m_i (1 - y_i (w.x_i + b))

Write a_i = y_i m_i, and make the right side as small as w and b can. Its slope in b is -sum a_i,
which must therefore be 0. Its slope in w is 0 where

    w = sum_i a_i x_i                                                    (2)

Putting (2) back leaves the dual, a floor under P that depends on a alone:

    D(a) = sum_i y_i a_i - 1/2 sum_ij a_i a_j x_i.x_j                    (3)

Because P is a bowl, the highest floor touches its bottom; `smo.py` finds it. There, rows beyond
the street have a_i = 0 and play no part. The others are the support vectors: on its edge if
|a_i| < C, and perhaps inside it, or on the wrong side, if |a_i| = C.

Rows enter (3) only through dot products, and by (2) the same is true of f. So any kernel K from
`kernels.py` can stand in for the dot product, and the street can bend:

    f(x) = sum_i a_i K(x_i, x) + b                                       (4)

The widest street between 1 and 3 has its middle at 2, so f(x) = x - 2. The row at 7 plays no part:

    >>> model = SVC(kernel="linear").fit([[1], [3], [7]], ["no", "yes", "yes"])
    >>> model.support_vectors_, [round(f, 6) for f in model.decision_function([[0], [5]])]
    ([[1.0], [3.0]], [-2.0, 3.0])
    >>> round(model.coef_[0][0], 6), round(model.intercept_[0], 6), round(model.margin_[0], 6)
    (1.0, -2.0, 2.0)

Cost: about n^2 d to fit, and d steps for each support vector to predict.

It fails on unscaled columns, and is slow beyond some thousands of rows. With a large C or gamma
it draws an island around every row. And f is not a probability, so there is no `predict_proba`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import hypot, inf, isfinite
from numbers import Real
from typing import Union, cast

from ..core.base import Classifier, decisions
from ..core.errors import PyclfError, brief, check_choice, check_number, check_whole, warn
from ..core.explanation import Origin, Section
from ..core.table import Data
from ..maths import kernels
from ..maths.matrix import Matrix, Vector, add, dot, matvec, multiplier, transpose
from ..maths.moments import deviation, mean
from . import workings
from .multiclass import OneVsOneClassifier, pairs, tally, votes_and_margins
from .smo import solve_dual

OVERFLOW = "The kernel gave a number too large to use. Scale the columns with StandardScaler."


def weights(a: Vector, rows: Matrix) -> list[float]:
    """Equation (2)."""
    return matvec(transpose(rows), a)


def centre_of(rows: Matrix) -> list[float]:
    return [mean(column) for column in transpose(rows)]


def scale_gamma(rows: Matrix, centre: Vector) -> float:
    """1 / (the mean squared distance to the centre). Between two rows the mean is twice that,
    so a typical RBF value is near e^-2: neither all 0 nor all 1.
    """
    spread = hypot(*map(deviation, transpose(rows), centre))
    return 1 / spread**2 if spread > 1e-150 else 1.0


@dataclass(eq=False, repr=False)
class SVC(Classifier[Vector]):
    """A soft-margin SVM. `kernel` is "linear", "poly", "rbf", or a function of two rows.

    More than two classes get one machine for each pair, in the order of `multiclass.pairs`.
    After `fit`, `support_` and `support_vectors_` hold the rows that any machine uses, and
    `dual_coef_` holds each machine's a for them. `intercept_`, and for the linear kernel
    `coef_` and `margin_` (the street's width), also have one entry a machine.
    """

    C: float = 1.0
    kernel: Union[str, Callable[[Vector, Vector], float]] = "rbf"
    degree: int = 3
    gamma: Union[str, float] = "scale"
    coef0: float = 0.0
    tol: float = 1e-3

    def check_settings(self) -> None:
        check_number("C", self.C, zero=False)
        check_whole("degree", self.degree, 1)
        check_number("tol", self.tol, zero=False)
        if not callable(self.kernel):
            check_choice("kernel", self.kernel, ("linear", "poly", "rbf"))
        if isinstance(self.gamma, str):
            check_choice("gamma", self.gamma, ("scale", "auto"))
        else:
            check_number("gamma", self.gamma, zero=False)
        if not isinstance(self.coef0, Real) or not isfinite(self.coef0):
            raise PyclfError(f"coef0 must be a finite number, not {brief(self.coef0)}.")

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        # Moving all rows alike moves a linear or RBF street with them. The linear kernel needs
        # them at the origin, or products of timestamps would round away their differences.
        # The RBF kernel begins by subtracting, and needs no help.
        self.centre_ = centre_of(rows) if self.kernel == "linear" else []
        centred = [self.centred(row) for row in rows]
        self.gamma_ = self.chosen_gamma(rows)

        if len(self.classes_) == 2:
            machines = [self.learn_one(centred, y)]
        else:
            machines = self.learn_pairs(centred, y)
        self.support_ = sorted({i for a, _ in machines for i in a})
        self.support_vectors_ = [list(rows[i]) for i in self.support_]
        self.dual_coef_ = [[a.get(i, 0.0) for i in self.support_] for a, _ in machines]
        self.bias_ = [b for _, b in machines]  # the b of (4), for centred rows

    def chosen_gamma(self, rows: Matrix) -> float:
        if self.gamma != "scale":
            return 1 / len(rows[0]) if self.gamma == "auto" else float(self.gamma)
        centre = centre_of(rows)
        if self.kernel == "poly":  # this one does feel where the rows lie
            centre = [mean(centre)] * len(centre)
        return scale_gamma(rows, centre)

    def learn_one(self, rows: Matrix, y: list[int]) -> tuple[dict[int, float], float]:
        """One machine: a_i for each support vector i, and b."""
        signs = [1.0 if c else -1.0 for c in y]
        try:
            a, b, converged = solve_dual(rows, signs, self.K, self.C, self.tol)
        except OverflowError:
            raise PyclfError(OVERFLOW) from None
        if not converged:
            warn(
                "The SVM did not converge, and its answers may be poor. Try scaling the columns "
                "with StandardScaler, or a lower C."
            )
        return {i: a_i for i, a_i in enumerate(a) if a_i}, b

    def learn_pairs(self, rows: Matrix, y: list[int]) -> list[tuple[dict[int, float], float]]:
        """One machine for each pair. They share many support vectors, so `learn` lists those
        once, and a prediction computes each K(x_i, x) once.
        """
        fitted = OneVsOneClassifier(replace(self, gamma=self.gamma_)).fit(rows, y).estimators_
        machines = []
        for pair, model in zip(pairs(len(self.classes_)), cast("list[SVC]", fitted)):
            members = [i for i, c in enumerate(y) if c in pair]
            a = {members[i]: a_i for i, a_i in zip(model.support_, model.dual_coef_[0])}
            machines.append((a, model.intercept_[0]))
        return machines

    def centred(self, row: Vector) -> Vector:
        return add(row, self.centre_, -1) if self.centre_ else tuple(row)

    @property
    def K(self) -> kernels.Kernel:
        """The kernel, as a function of one row and many."""
        kernel = self.kernel
        if callable(kernel):
            return lambda x, rows: [float(kernel(x, z)) for z in rows]
        if kernel == "poly":
            settings = (self.gamma_, self.coef0, self.degree)
            return lambda x, rows: kernels.polynomial(x, rows, *settings)
        return partial(kernels.rbf, gamma=self.gamma_) if kernel == "rbf" else kernels.linear

    @cached_property
    def centred_support(self) -> Matrix:
        return [self.centred(row) for row in self.support_vectors_]

    @cached_property
    def times_coefficients(self) -> Callable[[Vector], list[float]]:
        return multiplier(self.dual_coef_)

    def kernel_values(self, row: Vector) -> list[float]:
        try:
            return self.K(self.centred(row), self.centred_support)
        except OverflowError:
            raise PyclfError(OVERFLOW) from None

    def margins(self, row: Vector) -> list[float]:
        """Equation (4), for each machine."""
        return add(self.times_coefficients(self.kernel_values(row)), self.bias_)

    def class_scores(self, row: Vector) -> list[float]:
        m = len(self.classes_)
        return [0.0, *self.margins(row)] if m == 2 else tally(self.margins(row), m)

    def decision_function(self, X: Data) -> list[float] | list[list[float]]:
        """For two classes f(x), and above 0 means `classes_[1]`. For more, each class's votes."""
        return decisions([self.class_scores(row) for row in self.checked(X)])

    @property
    def coef_(self) -> list[list[float]]:
        if self.kernel != "linear":
            raise AttributeError("Only the linear kernel has weights, or a margin in your units.")
        return [weights(a, self.centred_support) for a in self.dual_coef_]

    @property
    def intercept_(self) -> list[float]:
        """b, for the rows as they were given: w.(x - centre) + b = w.x + (b - w.centre)."""
        if self.kernel != "linear":
            return self.bias_
        return [b - dot(w, self.centre_) for w, b in zip(self.coef_, self.bias_)]

    @property
    def margin_(self) -> list[float]:
        return [2 / hypot(*w) if any(w) else inf for w in self.coef_]

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        m, winner, margins = len(self.classes_), self.choose(row), self.margins(row)
        vectors = list(zip(self.support_, self.support_vectors_, self.kernel_values(row)))
        sections = [
            workings.kernel_sum([self.classes_[c] for c in pair], vectors, a, b, f, origin)
            for pair, a, b, f in zip(pairs(m), self.dual_coef_, self.bias_, margins)
            if winner in pair
        ]
        if m != 2:
            totals = (*votes_and_margins(margins, m), tally(margins, m))
            sections += workings.pairwise(self.classes_, pairs(m), margins, *totals)
        return [
            workings.kernel_formula(self.kernel, self.gamma_, self.coef0, self.degree),
            *sections,
        ]
