"""The engine of `chapters/logistic.py`. It adds weights, sparse features, and a change of units.

The loss, the gradient and the Hessian are worked out for all the rows at once, from one set of
probabilities, for the solvers of `newton.py`. With more than two classes the Hessian has a block
for each two classes c and h, in which the derivative of p_c by z_h stands for p (1 - p). By the
quotient rule on the softmax, that is

    dp_c/dz_h = p_c (1 - p_h) if c = h, and otherwise -p_c p_h           (a)

A change of units makes J curve about equally along every weight, before any step is taken. The
solver is shown (x - shift) / unit instead of a feature x, and finds a weight v for that. Since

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
from .baseline import scored_classes
from .newton import Iterate, minimise, newton
from .perceptron import Model
from .sparse import SparseColumn, SparseMatrix, as_sparse, at_listed_rows

USUAL_INVERSE_CURVATURE = 50  # about what 1 / (p (1 - p)) comes to by the end of a fit


def probabilities_and_losses(Z: Matrix, y: Sequence[int], m: int) -> tuple[Matrix, Vector]:
    """The probabilities that the scores Z give, laid out like them, and the loss of each row.

    Z[c][i] is the score of class c for row i. For m = 2 classes, Z holds that of class 1 alone.
    """
    if m == 2:
        losses = [-log_sigmoid(z if c == 1 else -z) for z, c in zip(Z[0], y)]
        return [list(map(sigmoid, Z[0]))], losses
    scores_by_row = transpose(Z)
    logs_of_S = list(map(log_sum_exp, scores_by_row))  # S is the denominator of the softmax (5)
    losses = [log_S - z[c] for log_S, z, c in zip(logs_of_S, scores_by_row, y)]
    return [[exp(z - log_S) for z, log_S in zip(Z_c, logs_of_S)] for Z_c in Z], losses


class LogLoss:
    """The penalised mean loss J / n on some data, with its gradient and its Hessian.

    Its argument w holds the weights of each class that has a score, end to end. Each column has an
    alpha of its own, as (b) needs. `sparse.py` does the long sums.
    """

    def __init__(
        self,
        columns: Sequence[SparseColumn],
        y: Sequence[int],
        alphas: Vector,
        weights: Weights = None,
    ) -> None:
        self.X = SparseMatrix(columns, len(y))
        self.y = y
        self.weights = weights  # of the rows
        self.n = fsum(weights) if weights else len(y)
        self.m = max(y) + 1
        classes = scored_classes(self.m)
        self.alphas = list(alphas) * len(classes)  # one for each entry of w
        self.Y = [[float(label == c) for label in y] for c in classes]  # y one-hot, laid out like P
        self.latest = Iterate([], 0.0, [])
        self.P: Matrix = []  # the probabilities at the latest w, by class and then by row

    def times_row_weights(self, terms: Vector) -> Vector:
        """Each row's term, multiplied by the row's weight if there are weights."""
        return times(terms, self.weights) if self.weights else terms

    def at(self, w: Vector) -> Iterate:
        """J / n and its gradient at w. They are kept as `latest`, and the probabilities as `P`."""
        if w is self.latest.w:
            return self.latest
        n = self.n
        Z = [self.X.times(w_c) for w_c in chunks(w, len(self.X.columns))]
        self.P, losses = probabilities_and_losses(Z, self.y, self.m)
        loss = fsum(self.times_row_weights(losses))
        loss_gradient = []
        for P_c, Y_c in zip(self.P, self.Y):
            errors = self.times_row_weights(add(P_c, Y_c, -1))
            loss_gradient += self.X.transpose_times(errors)
        penalty_gradient = times(self.alphas, w)
        penalty = dot(penalty_gradient, w) / 2
        gradient = [g / n for g in add(loss_gradient, penalty_gradient)]
        self.latest = Iterate(w, (loss + penalty) / n, gradient)
        return self.latest

    def hessian(self, w: Vector) -> Matrix:
        """The second derivatives of J / n at w.

        Each two classes have a block like the Hessian of `chapters/newton.py`, with (a) for
        p (1 - p).
        """
        self.at(w)  # which sets P
        P, n = self.P, self.n
        blocks = {}
        for c in range(len(P)):
            for h in range(c + 1):
                delta = 1 if c == h else 0
                derivatives = [p_c * (delta - p_h) / n for p_c, p_h in zip(P[c], P[h])]
                block = self.X.gram_matrix(self.times_row_weights(derivatives))
                blocks[c, h] = blocks[h, c] = block
        H = [
            [entry for h in range(len(P)) for entry in blocks[c, h][j]]
            for c in range(len(P))
            for j in range(len(self.X.columns))
        ]
        for j, alpha in enumerate(self.alphas):
            H[j][j] += alpha / n
        return H


Units = tuple[float, float]  # the shift and the unit of (b), for one column


def shift_and_unit(
    column: SparseColumn, n: float, alpha: float, centred: bool, weights: Weights = None
) -> Units:
    """The shift and the unit of (b) in which J / n curves as much along this column as any other.

    Along one weight it curves by p (1 - p) times the mean square of the column, plus alpha / n. If
    p (1 - p) ends near 1/50, as is usual, the unit below makes that 1/50 for every column. The
    shift is the column's mean if it is to be `centred`, and otherwise 0.
    """
    row_weights = at_listed_rows(column, weights) if weights else None
    shift = mean(column.values, row_weights) if centred else 0.0
    shifted = [value - shift for value in column.values]
    sum_of_squares = dot(shifted, times(shifted, row_weights) if row_weights else shifted)
    unit = sqrt((sum_of_squares + USUAL_INVERSE_CURVATURE * alpha) / n)
    if unit > rounding_of(shift):
        return shift, unit
    return shift, 1.0


def solver_units(
    columns: Sequence[SparseColumn], row_count: int, alpha: float, centred: bool, weights: Weights
) -> list[Units]:
    """The shift and the unit in which the solver is to see each column.

    A column that leaves out its zeros is never shifted, so that they stay zeros.
    """
    n = fsum(weights) if weights else row_count
    units = []
    for column in columns:
        is_dense = len(column.indices) == row_count
        units.append(shift_and_unit(column, n, alpha, centred and is_dense, weights))
    return units


def loss_in_units(
    columns: Sequence[SparseColumn],
    y: Sequence[int],
    alpha: float,
    units: Sequence[Units],
    intercept_scale: float,
    weights: Weights,
) -> LogLoss:
    """J / n as the solver sees it: with each column in its `units`, and one more for the intercept.

    That last column holds `intercept_scale` in every row, so 0 means no intercept. It has no
    penalty.
    """
    scaled_columns = [
        SparseColumn(indices, [(value - shift) / unit for value in values])
        for (indices, values), (shift, unit) in zip(columns, units)
    ]
    alphas = [alpha / unit**2 for _, unit in units]
    intercept_column = as_sparse([intercept_scale] * len(y))
    return LogLoss([*scaled_columns, intercept_column], y, [*alphas, 0.0], weights)


def model_in_original_units(
    solver_weights: Vector, units: Sequence[Units], intercept_scale: float, m: int
) -> Model:
    """The linear model of m classes whose weights, in the solver's units, are these: see (b)."""
    shifts = [shift for shift, _ in units]
    weights, intercepts = [], []
    for *v, v_intercept in chunks(solver_weights, len(units) + 1):
        w = [v_j / unit for v_j, (_, unit) in zip(v, units)]
        weights.append(w)
        intercepts.append(v_intercept * intercept_scale - careful_dot(w, shifts))
    return Model(weights, intercepts, m)


def learn(
    X: Matrix, y: Sequence[int], alpha: float = 1.0, steps: int = 100, weights: Weights = None
) -> Model:
    """The model of logistic regression, found by at most so many steps of Newton's method."""
    columns = list(map(as_sparse, transpose(X)))
    units = solver_units(columns, len(y), alpha, centred=True, weights=weights)
    J = loss_in_units(columns, y, alpha, units, intercept_scale=1.0, weights=weights)
    start = [0.0] * len(J.alphas)
    minimum = minimise(newton(J.at, J.hessian, start), steps, tol=1e-8)
    return model_in_original_units(minimum.w, units, intercept_scale=1.0, m=max(y) + 1)
