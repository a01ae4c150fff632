"""The estimator of `chapters/svm.py` and `chapters/smo.py`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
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
from ..engines.kernels import BatchKernel
from ..guards.errors import PyclfError, short_repr, warn
from ..guards.progress import progress_listener, tell_progress
from ..guards.settings import check_choice, check_number, check_seed, check_whole_number
from ..maths.matrix import Matrix, Vector, add, dot, transpose
from ..maths.moments import Weights, deviation, mean, rounding_of
from ..prepare.defaults import steps_for_scaled_numbers
from ..table.values import Row, show
from .family import Family, Size
from .multiclass import check_classes_in_pairs, pairwise_vote_sections

KERNEL_OVERFLOW = (
    "The kernel gave a number too large to use. Scale the features with StandardScaler."
)
LEAST_SPREAD = 1e-150  # for a smaller one, 1 / spread^2 could overflow
SHARED_CACHE_VALUES = smo.CACHE_BYTES // smo.BYTES_PER_VALUE // 2  # half as many as SMO keeps


def affordable_rows(size: Size) -> float:
    """The number of training rows on which an SVM is cross-validated in about a minute."""
    return 10**10 / (len(size.X) * (size.width + 100))


def column_means(rows: Matrix, weights: Weights = None) -> list[float]:
    """The mean of each column, which is the centre of the rows."""
    return [mean(column, weights) for column in transpose(rows)]


def scale_gamma(rows: Matrix, centre: Vector, weights: Weights) -> float:
    """The gamma of "scale": 1 / (the rows' mean squared distance to the centre), or 1 if that is 0.

    Between two rows the mean is twice that, so a typical RBF value is near e^-2: neither all 0 nor
    all 1.
    """
    deviations = [deviation(column, mu, weights) for column, mu in zip(transpose(rows), centre)]
    spread = hypot(*deviations)
    if spread > max(LEAST_SPREAD, rounding_of(hypot(*centre))):
        return 1 / spread**2
    return 1.0


def user_kernel_values(
    kernel: Callable[[Vector, Vector], float], x: Vector, rows: Matrix
) -> list[float]:
    """K(x, z) for each row z, by a user's kernel, which compares only one row with one."""
    return [float(kernel(x, z)) for z in rows]


def kernel_with_progress(kernel: BatchKernel) -> BatchKernel:
    """The kernel, made to report each row of K that it works out, if anyone is listening.

    A fit seldom needs all the rows.
    """
    if not progress_listener.get():
        return kernel
    rows_done = count(1)

    def reporting_kernel(x: Vector, rows: Matrix) -> list[float]:
        """K(x, z) for each row z, after a report of progress."""
        if len(rows) > 1:  # or it is only an entry of the diagonal
            tell_progress(min(next(rows_done), len(rows)), len(rows))
        return kernel(x, rows)

    return reporting_kernel


def sparse_rbf(
    gamma: float, distances_from: SparseDistances, x: Vector, rows: Matrix
) -> list[float]:
    """The RBF kernel between x and each row; quicker if `distances_from` was made of those rows."""
    if rows is distances_from.rows:
        return kernels.rbf_of_distances(gamma, distances_from(x))
    return kernels.rbf(gamma, x, rows)


def minus_centre(centre: Vector, row: Vector) -> list[float]:
    """The row, with the centre subtracted from it."""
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
        steps_for_scaled_numbers,
        not_for_text=(
            "a kernel over so many features is slow, and logistic regression draws a like line"
        ),
        affordable_rows=affordable_rows,
        if_large=(
            "An SVM on {rows:,} rows takes many minutes or hours. Logistic regression is quick."
        ),
    )

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether the learnt machines would be wrong if this setting changed."""
        return setting in ("kernel", "degree", "coef0")

    def check_settings(self) -> None:
        check_number("C", self.C, zero=False)
        check_whole_number("degree", self.degree, 1)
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
        """Solve a machine for each pair of classes, and keep their support vectors."""
        check_classes_in_pairs(len(self.class_list))
        # Moving all rows alike moves a linear or RBF margin with them. The linear kernel needs
        # them at the origin, or products of timestamps would round away their differences.
        # The RBF kernel begins by subtracting, and needs no help.
        self.centre_ = column_means(rows) if self.kernel == "linear" else []
        self.gamma_ = self.chosen_gamma(rows, weights)
        weights = weights_or_ones(self.class_weight, self.class_list, y, weights)
        C = [self.C * weight for weight in weights]
        X = list(map(self.centred, rows))
        kernel_for: Callable[[Matrix], BatchKernel] = self.kernel_for
        if len(self.class_list) > 2 and self.kernel != "linear":
            X = [(*row,) for row in X]  # new tuples, since the cache knows each row by its id
            cache = kernels.WithinClassCache(X, y, self.kernel_for, SHARED_CACHE_VALUES)
            kernel_for = cache.kernel_for_pair
        solver = partial(self.solve_pair, kernel_for)
        self.support_, self.machines_ = svm.learn_machines(X, y, C, solver)
        self.support_vectors_ = [list(rows[i]) for i in self.support_]

    def renumber(self, indices: list[int]) -> None:
        """Make `support_` refer to the user's X, whose row `indices[i]` was row i of `learn`."""
        self.support_ = [indices[i] for i in self.support_]

    def chosen_gamma(self, rows: Matrix, weights: Weights) -> float:
        """The setting `gamma` as a number, with "auto" or "scale" worked out from the rows."""
        if self.gamma == "auto":
            return 1 / len(rows[0])
        if self.gamma != "scale":
            return float(self.gamma)
        centre = column_means(rows, weights)
        if self.kernel == "poly":  # which does change if all the rows are moved alike
            centre = [mean(centre)] * len(centre)
        return scale_gamma(rows, centre, weights)

    def solve_pair(
        self, kernel_for: Callable[[Matrix], BatchKernel], rows: Matrix, y: Vector, C: Vector
    ) -> smo.Solution:
        """The coefficients and the intercept of the machine for one pair, whose y are -1 and 1.

        Among more than two classes, a linear one is solved about its own pair's centre.
        """
        centre = []
        if self.kernel == "linear" and len(self.class_list) > 2:
            centre = column_means(rows)
            rows = [minus_centre(centre, row) for row in rows]
        try:
            kernel = kernel_with_progress(kernel_for(rows))
            (a, b), converged = smo.solve_dual(rows, y, kernel, C, self.tol)
        except OverflowError:
            raise PyclfError(KERNEL_OVERFLOW) from None
        if not converged:
            warn(
                "The SVM did not converge, and its answers may be poor. Try scaling the features "
                "with StandardScaler, or a lower C."
            )
        if centre:  # w.(x - centre) + b = w.x + (b - w.centre)
            b -= dot(svm.primal_weights(a, rows), centre)
        return smo.Solution(a, b)

    def centred(self, row: Vector) -> Vector:
        """The row as the kernel sees it: less the training mean if the kernel is linear."""
        return minus_centre(self.centre_, row) if self.centre_ else tuple(row)

    @property
    def batch_kernel(self) -> BatchKernel:
        """The kernel, as a function of one row and many."""
        if callable(self.kernel):
            return partial(user_kernel_values, self.kernel)
        if self.kernel == "poly":
            return partial(kernels.polynomial, self.gamma_, self.coef0, self.degree)
        if self.kernel == "rbf":
            return partial(kernels.rbf, self.gamma_)
        return kernels.linear

    def kernel_for(self, rows: Matrix) -> BatchKernel:
        """The kernel, in the form that is quickest to use again and again with these rows."""
        if self.kernel == "rbf" and rows and has_many_rare_columns(rows):
            return partial(sparse_rbf, self.gamma_, SparseDistances(rows))
        return self.batch_kernel

    @property
    def vectors(self) -> Matrix:
        """`support_vectors_` as lists, whatever the fit was given."""
        self.check_fitted()
        return cast(Matrix, vars(self)["support_vectors_"])

    @cached
    def model(self) -> svm.Model:
        """The results of the fit as the engine's model, which takes `centred` rows."""
        vectors = list(map(self.centred, self.vectors))
        return svm.Model(self.batch_kernel, vectors, self.machines_, len(self.class_list))

    @cached
    def quick_model(self) -> svm.Model:
        """The engine's model, with the quickest kernel for its vectors. It is not for export."""
        return self.model._replace(kernel=self.kernel_for(self.model.vectors))

    def formula(self) -> Formula:
        """The function from a row to each class's score, by the machines' decisions."""
        scores = partial(svm.scores, self.model)
        return compose(partial(minus_centre, self.centre_), scores) if self.centre_ else scores

    def exported(self, method: str) -> Formula:
        """The function that an export copies for a method. A user's own kernel is refused."""
        if callable(self.kernel):
            raise PyclfError(f"{short_repr(self)} {CANNOT_EXPORT}")
        return super().exported(method)

    def class_scores(self, row: Vector) -> list[float]:
        """Each class's score for a row: for two classes 0 and f(x), and for more their votes."""
        try:
            return svm.scores(self.quick_model, self.centred(row))
        except OverflowError:
            raise PyclfError(KERNEL_OVERFLOW) from None

    @property
    def dual_coef_(self) -> list[list[float]]:
        """For each machine, its coefficient for each support vector, or 0 if it does not use it."""
        by_machine = [dict(zip(indices, a)) for indices, a, _ in self.machines_]
        return [
            [coefficient_of.get(i, 0.0) for i in range(len(self.vectors))]
            for coefficient_of in by_machine
        ]

    @property
    def coef_(self) -> list[list[float]]:
        """For each machine, the weight of each feature. Only the linear kernel has them."""
        if self.kernel != "linear":
            raise AttributeError("Only the linear kernel has weights, or a margin in your units.")
        vectors = self.model.vectors
        zeros = [0.0] * len(self.centre_)
        return [
            svm.primal_weights(a, [vectors[i] for i in indices]) if indices else zeros
            for indices, a, _ in self.machines_
        ]

    @property
    def intercept_(self) -> list[float]:
        """Each machine's intercept, for rows that are not centred.

        For the linear kernel, w.(x - centre) + b = w.x + (b - w.centre).
        """
        intercepts = [b for _, _, b in self.machines_]
        if self.kernel != "linear":
            return intercepts
        return [b - dot(w, self.centre_) for w, b in zip(self.coef_, intercepts)]

    @property
    def margin_(self) -> list[float]:
        """The width 2 / |w| of each machine's margin. Only the linear kernel has it."""
        return [2 / hypot(*w) if any(w) else inf for w in self.coef_]

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: the kernel, the sums of the winner's machines, and any vote."""
        m = len(self.class_list)
        winner = self.predicted_index(row)
        x = self.centred(row)
        K = self.batch_kernel(x, self.model.vectors)
        decisions = svm.decisions(self.quick_model, x)
        sections = [self.kernel_section()]
        for pair, machine, decision in zip(pairs(m), self.machines_, decisions):
            if winner in pair:
                sections.append(self.machine_section(pair, machine, K, decision, origin))
        if m != 2:
            sections += pairwise_vote_sections(self.class_list, decisions)
        return sections

    def kernel_section(self) -> Section:
        """The part of an explanation that gives the kernel's formula."""
        formulas = {
            "linear": "x.z, with the training mean taken from both",
            "poly": f"({four_digits(self.gamma_)} x.z + {four_digits(self.coef0)})^{self.degree}",
            "rbf": f"e^(-{four_digits(self.gamma_)} |x - z|^2)",
        }
        formula = formulas.get(str(self.kernel), "your own function")
        return Section("Kernel", footer=f"Between this row x and a support vector z: {formula}")

    def machine_section(
        self,
        pair: tuple[int, int],
        machine: svm.Machine,
        K: Vector,
        decision: float,
        origin: Origin,
    ) -> Section:
        """The table of the terms that add up to one machine's decision, the largest first.

        K holds the kernel between the row and each of the model's support vectors.
        """
        indices, a, b = machine
        first, second = (self.class_list[c] for c in pair)
        terms = [K[i] * a_i for i, a_i in zip(indices, a)]
        shown, folded = most_important(terms)
        lines: list[Row] = []
        for k in sorted(shown, key=lambda k: -abs(terms[k])):
            i = indices[k]
            row_number = int(self.support_[i]) + 1
            label = second if a[k] > 0 else first
            lines.append((row_number, origin.restore(self.vectors[i]), label, K[i], a[k], terms[k]))
        blanks = ("", "", "", "")
        if folded:
            lines.append((f"{len(folded)} others", *blanks, fsum(terms[k] for k in folded)))
        lines += [("bias", *blanks, b), ("sum", *blanks, decision)]
        title = f"Support vectors of {show(first)} against {show(second)}"
        header = ("training row", "values", "class", "kernel", "coefficient", "product")
        footer = f"A sum above 0 means {show(second)}, and otherwise {show(first)}."
        return Section(title, header, lines, footer)
