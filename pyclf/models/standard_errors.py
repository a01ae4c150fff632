"""How sure are the weights of a logistic regression?

Other training rows would give other weights. Where the loss curves sharply about its minimum, they
could not be very different; where it is flat, they could. For many rows and no penalty, the weights
vary as a Gaussian whose covariance matrix is the inverse of the Hessian H. So for any sum a.w of
the weights, with u = H^-1 a,

    standard error = sqrt(a.u)

That takes each row to count once. If rows have weights, and g_i is the gradient of row i's weighted
loss, the "sandwich" estimate (Huber, 1967) is used:

    standard error = sqrt(sum_i (g_i.u)^2)

The one-hot columns of a category add up to the intercept's, so H has no inverse. But H u = a can
still be solved for the difference of two categories, and any solution gives the same error.

If a feature parts some rows of one class from all the rest, the loss falls for ever as its weight
grows. Newton's method would then take another long step from wherever the solver stopped. Such a
weight has no finite estimate, and its error is given as 0.
"""

from collections.abc import Sequence
from math import hypot, sqrt

from ..engines.logistic import LogLoss, Units
from ..maths.matrix import Matrix, Vector, add, cholesky, chunks, dot, inverse, matvec, times
from .summary import Term

MOST_WEIGHTS = 400  # for more, the Hessian would cost far more than the fit
LONG_STEP = 0.3  # in the score. With no minimum it is about 1, and at a minimum next to 0
NEGLIGIBLE_CURVATURE = 1e-10  # a weight with so little of H_jj to itself follows from the others
LARGEST_RESIDUAL = 1e-5  # as a share of a. If H u misses a by more, H u = a has no solution


def factors_in_solver_units(
    term: Term, units: Sequence[Units], intercept_scale: float
) -> list[float]:
    """The factors that make a term out of the solver's weights for one class, intercept last."""
    of_weights = [
        (term.of_weights.get(j, 0.0) - term.of_intercept * shift) / unit
        for j, (shift, unit) in enumerate(units)
    ]
    return [*of_weights, term.of_intercept * intercept_scale]


def sandwich_error(J: LogLoss, u: Vector) -> float:
    """The sandwich estimate of a standard error, sqrt(sum_i (g_i.u)^2), where u = H^-1 a.

    J must have been worked out last at its minimum.
    """
    terms_by_class = []
    for errors, u_c in zip(J.errors(), chunks(u, len(J.X.columns))):
        terms_by_class.append(times(errors, J.scores(u_c)))
    products_by_row = list(map(sum, zip(*terms_by_class)))  # each g_i.u, but for the row's weight
    return hypot(*J.times_row_weights(products_by_row))


class SingularSolver:
    """It solves H u = a for a Hessian H, even if some of the weights follow from the others."""

    def __init__(self, H: Matrix) -> None:
        self.H = H
        least_curvatures = [NEGLIGIBLE_CURVATURE * H[j][j] for j in range(len(H))]
        self.independent, _ = cholesky(H, least_curvatures)
        self.dependent = [j for j in range(len(H)) if j not in self.independent]
        self.times_inverse = inverse(
            [[H[j][k] for k in self.independent] for j in self.independent]
        )

    def solve(self, a: Vector) -> list[float]:
        """The u that meets the independent rows of H u = a, with 0 for each dependent weight."""
        u = [0.0] * len(self.H)
        for j, u_j in zip(self.independent, self.times_inverse([a[j] for j in self.independent])):
            u[j] = u_j
        return u

    def misses(self, u: Vector, a: Vector) -> bool:
        """Whether u, the result of `solve`, fails the dependent rows of H u = a."""
        left_sides = matvec([self.H[j] for j in self.dependent], u)
        residuals = add(left_sides, [a[j] for j in self.dependent], -1)
        return hypot(*residuals) > LARGEST_RESIDUAL * hypot(*a)


def score_range_per_unit(factors: Vector, column_ranges: Vector) -> float:
    """How far the score can move across the data, if the term with these factors moves by 1."""
    ranges = [size / abs(factor) for size, factor in zip(column_ranges, factors) if factor]
    return min(ranges, default=0.0)


def standard_errors(
    J: LogLoss,
    minimum: Vector,
    units: Sequence[Units],
    intercept_scale: float,
    terms: Sequence[Term],
) -> list[float]:
    """The standard error of each term, for each class but the first in turn.

    `minimum` holds the solver's weights at the minimum of J. A term with no finite estimate gets 0.
    The list is empty if there are too many weights, or if a feature follows from the others, for
    the terms then have no single value.
    """
    if len(minimum) > MOST_WEIGHTS:
        return []
    per_class = len(units) + 1  # weights, with the intercept
    # The first class is the reference, so its weights are fixed. Of two classes it has none.
    fixed = 0 if J.m == 2 else per_class
    H = [[J.n * entry for entry in row[fixed:]] for row in J.hessian(minimum)[fixed:]]
    solver = SingularSolver(H)
    newton_step = solver.solve([J.n * g for g in J.at(minimum).gradient[fixed:]])
    column_ranges = [max([*values, 0]) - min([*values, 0]) for _, values in J.X.columns]

    errors = []
    for class_start in range(0, len(H), per_class):
        for term in terms:
            factors = factors_in_solver_units(term, units, intercept_scale)
            a = [0.0] * len(H)  # the term is a.w
            a[class_start : class_start + per_class] = factors
            u = solver.solve(a)
            if solver.misses(u, a):
                return []
            step_in_score = abs(dot(a, newton_step)) * score_range_per_unit(factors, column_ranges)
            if step_in_score > LONG_STEP:
                errors.append(0.0)
            elif J.weights:
                errors.append(sandwich_error(J, [0.0] * fixed + u))
            else:
                errors.append(sqrt(max(0.0, dot(a, u))))
    return errors
