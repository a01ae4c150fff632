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
from ..maths.matrix import Vector, add, cholesky, chunks, dot, inverse, matvec, times
from .summary import Term

MOST_WEIGHTS = 400  # for more, the Hessian would cost far more than the fit
LONG_STEP = 0.3  # in the score. With no minimum it is about 1, and at a minimum next to 0


def in_solver_units(term: Term, units: Sequence[Units], one: float) -> list[float]:
    """The factors that make a term out of the solver's weights for one class, intercept last."""
    factors = [0.0] * len(units) + [term.of_intercept * one]
    for j, (shift, unit) in enumerate(units):
        factors[j] = (term.of_weights.get(j, 0.0) - term.of_intercept * shift) / unit
    return factors


def sandwich(J: LogLoss, u: Vector) -> float:
    """The sandwich estimate. J must have been worked out last at its minimum."""
    by_class = zip(J.P, J.Y, chunks(u, len(J.X.columns)))
    terms = [times(add(p, y, -1), J.X.times(u_c)) for p, y, u_c in by_class]
    return hypot(*J.weighed(list(map(sum, zip(*terms)))))


def standard_errors(
    J: LogLoss, minimum: Vector, units: Sequence[Units], one: float, terms: Sequence[Term]
) -> list[float]:
    """The standard error of each term, for each class but the first in turn.

    It is empty if a feature follows from the others, for the terms then have no single value.
    """
    if len(minimum) > MOST_WEIGHTS:
        return []
    width = len(units) + 1
    start = 0 if J.m == 2 else width  # the first class is the reference, so its weights are fixed
    H = [[J.n * entry for entry in row[start:]] for row in J.hessian(minimum)[start:]]
    independent, _ = cholesky(H, [1e-10 * H[j][j] for j in range(len(H))])
    solve_independent = inverse([[H[j][k] for k in independent] for j in independent])

    def solve(b: Vector) -> list[float]:
        solution = dict(zip(independent, solve_independent([b[j] for j in independent])))
        return [solution.get(j, 0.0) for j in range(len(H))]

    newton_step = solve([J.n * partial for partial in J.at(minimum).gradient[start:]])
    ranges = [max([*column.values, 0]) - min([*column.values, 0]) for column in J.X.columns]
    dependent = [j for j in range(len(H)) if j not in independent]
    errors = []
    for offset in range(0, len(H), width):
        for term in terms:
            factors = in_solver_units(term, units, one)
            a = [0.0] * offset + factors + [0.0] * (len(H) - offset - width)
            u = solve(a)
            residuals = add(matvec([H[j] for j in dependent], u), [a[j] for j in dependent], -1)
            if hypot(*residuals) > 1e-5 * hypot(*a):
                return []
            # How far the score can move across the data, if this term moves by 1.
            reach = min((size / abs(f) for size, f in zip(ranges, factors) if f), default=0.0)
            if abs(dot(a, newton_step)) * reach > LONG_STEP:
                errors.append(0.0)
            elif J.weights:
                errors.append(sandwich(J, [0.0] * start + u))
            else:
                errors.append(sqrt(max(0.0, dot(a, u))))
    return errors
