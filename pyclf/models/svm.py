"""The estimator of `chapters/svm.py` and `chapters/smo.py`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count, repeat
from math import fsum, hypot, inf, isfinite
from numbers import Real
from typing import Optional, Union, cast

from ..chapters.multiclass import pairs
from ..core.arrays import array_results
from ..core.classifier import WeightedClassifier
from ..core.estimator import CANNOT_EXPORT, cached
from ..core.explanation import Origin, Section, most_important
from ..core.formulas import Formula, compose
from ..core.sections import four_digits
from ..core.weights import ClassWeight, check_class_weight, weights_or_ones
from ..engines import kernels, smo, svm
from ..engines.distances import SparseDistances, has_many_rare_columns
from ..guards.errors import PyclfError, short_repr, warn
from ..guards.progress import progress_listener, tell_progress
from ..guards.settings import check_choice, check_number, check_seed, check_whole
from ..maths.matrix import Matrix, Vector, add, dot, transpose
from ..maths.moments import Weights, deviation, mean, rounding_of
from ..prepare.defaults import scaled_numbers
from ..table.values import Row, show
from .family import Family
from .multiclass import check_pairs, pairwise

OVERFLOW = "The kernel gave a number too large to use. Scale the features with StandardScaler."


def centre_of(rows: Matrix, weights: Weights = None) -> list[float]:
    return [mean(column, weights) for column in transpose(rows)]


def scale_gamma(rows: Matrix, centre: Vector, weights: Weights) -> float:
    """1 / (the mean squared distance to the centre). Between two rows the mean is twice that,
    so a typical RBF value is near e^-2: neither all 0 nor all 1.
    """
    spread = hypot(*map(deviation, transpose(rows), centre, repeat(weights)))
    return 1 / spread**2 if spread > max(1e-150, rounding_of(hypot(*centre))) else 1.0


def one_by_one(kernel: Callable[[Vector, Vector], float], x: Vector, rows: Matrix) -> list[float]:
    """A user's kernel compares one row with one."""
    return [float(kernel(x, z)) for z in rows]


def watched(kernel: kernels.Kernel) -> kernels.Kernel:
    """The kernel, telling of each row of K that it works out. A fit seldom needs them all."""
    done = count(1)

    def telling(x: Vector, rows: Matrix) -> list[float]:
        if len(rows) > 1:
            tell_progress(min(next(done), len(rows)), len(rows))
        return kernel(x, rows)

    return telling if progress_listener.get() else kernel


def sparse_rbf(gamma: float, measure: SparseDistances, x: Vector, rows: Matrix) -> list[float]:
    """The RBF kernel, found more quickly for the rows that `measure` holds."""
    if rows is measure.rows:
        return kernels.similarities(gamma, measure(x))
    return kernels.rbf(gamma, x, rows)


def from_centre(centre: Vector, row: Vector) -> list[float]:
    return add(row, centre, -1)


@array_results("support_", "support_vectors_", "dual_coef_", "coef_", "intercept_", "margin_")
@dataclass(eq=False, repr=False)
class SVC(WeightedClassifier[Vector]):
    """A soft-margin SVM. `kernel` is "linear", "poly", "rbf", or a function of two rows.

    More than two classes get one machine for each pair, in the order of `pairs`.
    After `fit`, `support_` and `support_vectors_` hold the rows that any machine uses, and
    `dual_coef_` holds each machine's a for them. `intercept_`, and for the linear kernel
    `coef_` and `margin_` (the margin's width), also have one entry a machine.
    """

    C: float = 1.0
    kernel: Union[str, Callable[[Vector, Vector], float]] = "rbf"
    degree: int = 3
    gamma: Union[str, float] = "scale"
    coef0: float = 0.0
    tol: float = 1e-3
    class_weight: ClassWeight = None
    random_state: Optional[int] = None  # nothing in it is random

    centre_: list[float] = field(init=False)  # empty unless the kernel is linear
    gamma_: float = field(init=False)
    support_: list[int] = field(init=False)
    support_vectors_: list[list[float]] = field(init=False)
    machines_: list[svm.Machine] = field(init=False)  # with b for the centred rows

    family = Family(
        "svm",
        scaled_numbers,
        not_for_text=(
            "a kernel over so many features is slow, and logistic regression draws a like line"
        ),
        sample=lambda size: 10**10 / (len(size.X) * (size.width + 100)),
        if_large=(
            "An SVM on {rows:,} rows takes many minutes or hours. Logistic regression is quick."
        ),
    )

    def is_bound_to_results(self, setting: str) -> bool:
        return setting in ("kernel", "degree", "coef0")

    def check_settings(self) -> None:
        check_number("C", self.C, zero=False)
        check_whole("degree", self.degree, 1)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)
        check_number("tol", self.tol, zero=False)
        if not callable(self.kernel):
            check_choice("kernel", self.kernel, ("linear", "poly", "rbf"))
        if isinstance(self.gamma, str):
            check_choice("gamma", self.gamma, ("scale", "auto"))
        else:
            check_number("gamma", self.gamma, zero=False)
        if not isinstance(self.coef0, Real) or not isfinite(self.coef0):
            raise PyclfError(f"coef0 must be a finite number, not {short_repr(self.coef0)}.")

    def learn(self, rows: list[Vector], y: list[int], weights: Weights = None) -> None:
        check_pairs(len(self.class_list))
        # Moving all rows alike moves a linear or RBF margin with them. The linear kernel needs
        # them at the origin, or products of timestamps would round away their differences.
        # The RBF kernel begins by subtracting, and needs no help.
        self.centre_ = centre_of(rows) if self.kernel == "linear" else []
        self.gamma_ = self.chosen_gamma(rows, weights)
        weights = weights_or_ones(self.class_weight, self.class_list, y, weights)
        C = [self.C * weight for weight in weights]
        centred = list(map(self.centred, rows))
        kernel_for: Callable[[Matrix], kernels.Kernel] = self.kernel_for
        if len(self.class_list) > 2 and not self.centre_:
            centred = [(*row,) for row in centred]  # anew, for each is known by its id
            kernel_for = kernels.Shared(centred, y, self.kernel_for, smo.CACHE_BYTES // 16).for_pair
        solve = partial(self.solve, kernel_for)
        self.support_, self.machines_ = svm.learn_machines(centred, y, self.K, C, solve)
        self.support_vectors_ = [list(rows[i]) for i in self.support_]

    def renumber(self, places: list[int]) -> None:
        self.support_ = [places[i] for i in self.support_]

    def chosen_gamma(self, rows: Matrix, weights: Weights) -> float:
        if self.gamma != "scale":
            return 1 / len(rows[0]) if self.gamma == "auto" else float(self.gamma)
        centre = centre_of(rows, weights)
        if self.kernel == "poly":  # this one does feel where the rows lie
            centre = [mean(centre)] * len(centre)
        return scale_gamma(rows, centre, weights)

    def solve(
        self,
        kernel_for: Callable[[Matrix], kernels.Kernel],
        rows: Matrix,
        y: Vector,
        kernel: kernels.Kernel,
        C: Vector,
    ) -> smo.Solution:
        """One machine. Among more classes, a linear one is first moved to its own pair's centre."""
        centre = centre_of(rows) if self.centre_ and len(self.class_list) > 2 else []
        rows = [from_centre(centre, row) for row in rows] if centre else rows
        try:
            (a, b), converged = smo.climb(rows, y, watched(kernel_for(rows)), C, self.tol)
        except OverflowError:
            raise PyclfError(OVERFLOW) from None
        if not converged:
            warn(
                "The SVM did not converge, and its answers may be poor. Try scaling the features "
                "with StandardScaler, or a lower C."
            )
        return smo.Solution(a, b - dot(svm.weights(a, rows), centre) if centre else b)

    def centred(self, row: Vector) -> Vector:
        return from_centre(self.centre_, row) if self.centre_ else tuple(row)

    @property
    def K(self) -> kernels.Kernel:
        """The kernel, as a function of one row and many."""
        if callable(self.kernel):
            return partial(one_by_one, self.kernel)
        if self.kernel == "poly":
            return partial(kernels.polynomial, self.gamma_, self.coef0, self.degree)
        return partial(kernels.rbf, self.gamma_) if self.kernel == "rbf" else kernels.linear

    def kernel_for(self, rows: Matrix) -> kernels.Kernel:
        """`K`, to be used again and again with these rows."""
        quick = self.kernel == "rbf" and rows and has_many_rare_columns(rows)
        return partial(sparse_rbf, self.gamma_, SparseDistances(rows)) if quick else self.K

    @property
    def vectors(self) -> Matrix:
        """`support_vectors_` as lists, whatever the fit was given."""
        self.check_fitted()
        return cast(Matrix, vars(self)["support_vectors_"])

    @cached
    def model(self) -> svm.Model:
        vectors = list(map(self.centred, self.vectors))
        return svm.Model(self.K, vectors, self.machines_, len(self.class_list))

    @cached
    def quick_model(self) -> svm.Model:
        return self.model._replace(kernel=self.kernel_for(self.model.vectors))

    def formula(self) -> Formula:
        scores = partial(svm.scores, self.model)
        return compose(partial(from_centre, self.centre_), scores) if self.centre_ else scores

    def exported(self, method: str) -> Formula:
        if callable(self.kernel):
            raise PyclfError(f"{short_repr(self)} {CANNOT_EXPORT}")
        return super().exported(method)

    def class_scores(self, row: Vector) -> list[float]:
        try:
            return svm.scores(self.quick_model, self.centred(row))
        except OverflowError:
            raise PyclfError(OVERFLOW) from None

    @property
    def dual_coef_(self) -> list[list[float]]:
        by_place = [dict(zip(places, a)) for places, a, _ in self.machines_]
        return [[own.get(i, 0.0) for i in range(len(self.vectors))] for own in by_place]

    @property
    def coef_(self) -> list[list[float]]:
        if self.kernel != "linear":
            raise AttributeError("Only the linear kernel has weights, or a margin in your units.")
        vectors, blank = self.model.vectors, [0.0] * len(self.centre_)
        return [
            svm.weights(a, [vectors[i] for i in places]) or blank for places, a, _ in self.machines_
        ]

    @property
    def intercept_(self) -> list[float]:
        """b, for the rows as they were given: w.(x - centre) + b = w.x + (b - w.centre)."""
        biases = [b for _, _, b in self.machines_]
        if self.kernel != "linear":
            return biases
        return [b - dot(w, self.centre_) for w, b in zip(self.coef_, biases)]

    @property
    def margin_(self) -> list[float]:
        return [2 / hypot(*w) if any(w) else inf for w in self.coef_]

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The kernel, the sum of each machine that the winner is part of, and then the votes."""
        m, winner, x = len(self.class_list), self.choose(row), self.centred(row)
        K, f = self.K(x, self.model.vectors), svm.decisions(self.quick_model, x)
        sums = [
            self.kernel_sum(pair, machine, K, total, origin)
            for pair, machine, total in zip(pairs(m), self.machines_, f)
            if winner in pair
        ]
        return [self.kernel_formula(), *sums, *(pairwise(self.class_list, f) if m != 2 else [])]

    def kernel_formula(self) -> Section:
        formulas = {
            "linear": "x.z, with the training mean taken from both",
            "poly": f"({four_digits(self.gamma_)} x.z + {four_digits(self.coef0)})^{self.degree}",
            "rbf": f"e^(-{four_digits(self.gamma_)} |x - z|^2)",
        }
        formula = formulas.get(str(self.kernel), "your own function")
        return Section("Kernel", footer=f"Between this row x and a support vector z: {formula}")

    def kernel_sum(
        self, pair: tuple[int, int], machine: svm.Machine, K: Vector, total: float, origin: Origin
    ) -> Section:
        (places, a, b), labels = machine, [self.class_list[c] for c in pair]
        terms = [K[i] * a_i for i, a_i in zip(places, a)]
        shown, folded = most_important(terms)
        lines: list[Row] = []
        for line in sorted(shown, key=lambda line: -abs(terms[line])):
            i, a_i = places[line], a[line]
            values = origin.restore(self.vectors[i])
            lines.append(
                (int(self.support_[i]) + 1, values, labels[a_i > 0], K[i], a_i, terms[line])
            )
        blank = ("",) * 4
        if folded:
            lines.append((f"{len(folded)} others", *blank, fsum(terms[line] for line in folded)))
        lines += [("bias", *blank, b), ("sum", *blank, total)]
        first, second = map(show, labels)
        header = ("training row", "values", "class", "kernel", "coefficient", "product")
        footer = f"A sum above 0 means {second}, and otherwise {first}."
        return Section(f"Support vectors of {first} against {second}", header, lines, footer)
