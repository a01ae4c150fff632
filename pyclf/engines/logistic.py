"""The engine of `chapters/logistic.py`. It adds weights, sparse features, and a change of units.

The loss, the gradient and the Hessian are worked out for all the rows at once, from one set of
probabilities, for the solvers of `newton.py`. With more than two classes the Hessian has a block
for each two classes c and h, in which the slope of p_c by z_h takes the place of p (1 - p). By the
quotient rule on the softmax, that is

    dp_c/dz_h = p_c (1 - p_h) if c = h, and otherwise -p_c p_h           (a)

A change of units makes the valley rounder before any step is taken. The solver is shown
(x - shift) / unit in place of a feature x, and finds a weight v for that. Since

    v (x - shift) / unit = (v / unit) x - (v / unit) shift               (b)

the real weight is w = v / unit, the intercept takes up the last term, and in the penalty alpha
becomes alpha / unit^2. The problem is the same. L-BFGS reaches its answer sooner, and Newton takes
the same steps with less rounding. So the features need no scaling.

    >>> round(learn([[-1], [1]], [0, 1]).weights[0][0], 4)
    0.6748
"""

from collections.abc import Sequence
from math import exp, fsum, sqrt

from ..maths.functions import log_sigmoid, log_sum_exp, sigmoid
from ..maths.matrix import Matrix, Vector, add, careful_dot, chunks, dot, times, transpose
from ..maths.moments import Weights, mean, rounding_of
from .newton import Point, minimize, newton
from .perceptron import Model
from .sparse import SparseColumn, SparseMatrix, as_sparse, beside


def probabilities_and_losses(Z: Matrix, y: Sequence[int], m: int) -> tuple[Matrix, Vector]:
    """The probabilities, laid out like Z, and the loss of each row.

    Z[c][i] is the score of class c for row i. For two classes, Z holds that of class 1 alone.
    """
    if m == 2:
        losses = [-log_sigmoid(z if c else -z) for z, c in zip(Z[0], y)]
        return [list(map(sigmoid, Z[0]))], losses
    by_row = transpose(Z)
    logs_of_S = list(map(log_sum_exp, by_row))
    losses = [log_S - z[c] for log_S, z, c in zip(logs_of_S, by_row, y)]
    return [[exp(z - log_S) for z, log_S in zip(scores, logs_of_S)] for scores in Z], losses


class LogLoss:
    """J / n, its gradient and its Hessian.

    Each column has an alpha of its own, as (b) needs. `sparse.py` does the long sums.
    """

    def __init__(
        self,
        columns: Sequence[SparseColumn],
        y: Sequence[int],
        alphas: Vector,
        weights: Weights = None,
    ) -> None:
        self.weights, self.n = weights, fsum(weights) if weights else len(y)
        self.m = max(y) + 1
        scored = [1] if self.m == 2 else range(self.m)  # the classes that have weights
        self.X, self.y, self.alphas = SparseMatrix(columns, len(y)), y, list(alphas) * len(scored)
        self.Y = [[float(own == c) for own in y] for c in scored]
        self.last = Point([], 0.0, [])
        self.P: Matrix = []  # the probabilities at that last point

    def weighed(self, terms: Vector) -> Vector:
        """A row's weight multiplies its term in every sum."""
        return times(terms, self.weights) if self.weights else terms

    def at(self, w: Vector) -> Point:
        if w is not self.last.w:
            n, Z = self.n, [self.X.times(w_c) for w_c in chunks(w, len(self.X.columns))]
            self.P, losses = probabilities_and_losses(Z, self.y, self.m)
            loss = fsum(self.weighed(losses))
            errors = [self.weighed(add(p, truth, -1)) for p, truth in zip(self.P, self.Y)]
            pulls = [g for own in errors for g in self.X.dots(own)]
            held = times(self.alphas, w)
            self.last = Point(w, (loss + dot(held, w) / 2) / n, [g / n for g in add(pulls, held)])
        return self.last

    def hessian(self, w: Vector) -> Matrix:
        """That of `chapters/newton.py`, block by block, with (a) for p (1 - p)."""
        self.at(w)
        P, n, blocks = self.P, self.n, {}
        for c in range(len(P)):
            for h in range(c + 1):
                slopes = [p_c * ((c == h) - p_h) / n for p_c, p_h in zip(P[c], P[h])]
                blocks[c, h] = blocks[h, c] = self.X.crossed(self.weighed(slopes))
        H = [
            [entry for h in range(len(P)) for entry in blocks[c, h][j]]
            for c in range(len(P))
            for j in range(len(self.X.columns))
        ]
        for j, alpha in enumerate(self.alphas):
            H[j][j] += alpha / n
        return H


Units = tuple[float, float]  # a shift and a unit


def change_of_units(
    column: SparseColumn, n: float, alpha: float, centred: bool, weights: Weights = None
) -> Units:
    """Units in which J / n curves about equally along every weight.

    Along one weight it curves by p (1 - p) times the mean square of the column, plus alpha / n. If
    p (1 - p) ends near 1/50, as is usual, the unit below makes that 1/50 for every column.
    """
    own = weights and beside(column, weights)
    shift = mean(column.values, own) if centred else 0.0
    away = [x - shift for x in column.values]
    squares = dot(away, times(away, own) if own else away)
    unit = sqrt((squares + 50 * alpha) / n)
    return shift, unit if unit > rounding_of(shift) else 1.0


def units_of(
    columns: Sequence[SparseColumn], rows: int, alpha: float, centred: bool, weights: Weights
) -> list[Units]:
    """The same for each column. One that leaves out its zeros is not shifted, to keep them."""
    n = fsum(weights) if weights else rows
    return [
        change_of_units(own, n, alpha, centred and len(own.places) == rows, weights)
        for own in columns
    ]


def in_units(
    columns: Sequence[SparseColumn],
    y: Sequence[int],
    alpha: float,
    units: Sequence[Units],
    one: float,
    weights: Weights,
) -> LogLoss:
    """J / n as the solver sees it. The intercept's column holds `one`; 0 means no intercept."""
    seen = [
        SparseColumn(places, [(x - shift) / unit for x in values])
        for (places, values), (shift, unit) in zip(columns, units)
    ]
    alphas = [alpha / unit**2 for _, unit in units]
    return LogLoss([*seen, as_sparse([one] * len(y))], y, [*alphas, 0.0], weights)


def out_of_units(found: Vector, units: Sequence[Units], one: float, m: int) -> Model:
    """Equation (b): from the solver's weights back to the real ones."""
    model = Model([], [], m)
    for *v, last in chunks(found, len(units) + 1):
        w = [v_j / unit for v_j, (_, unit) in zip(v, units)]
        model.weights.append(w)
        model.intercepts.append(last * one - careful_dot(w, [shift for shift, _ in units]))
    return model


def learn(
    X: Matrix, y: Sequence[int], alpha: float = 1.0, steps: int = 100, weights: Weights = None
) -> Model:
    """Logistic regression by Newton's method."""
    columns = list(map(as_sparse, transpose(X)))
    units = units_of(columns, len(y), alpha, True, weights)
    J = in_units(columns, y, alpha, units, 1.0, weights)
    found = minimize(newton(J.at, J.hessian, [0.0] * len(J.alphas)), steps, tol=1e-8)
    return out_of_units(found.w, units, one=1.0, m=max(y) + 1)
