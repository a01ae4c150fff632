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

To shift a sparse column would fill in its zeros. But a shift changes every row's score by the same
amount, so the intercept can make that change instead. The part of a shift that is left to the
intercept is called the column's offset.

    >>> round(learn([[-1], [1]], [0, 1]).weights[0][0], 4)
    0.6748
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, fsum, log, sqrt
from operator import truediv
from typing import Optional

from ..maths.functions import log_sigmoid, sigmoid
from ..maths.matrix import Matrix, Vector, add, careful_dot, chunks, dot, times, transpose
from ..maths.moments import Weights, mean, rounding_of
from .baseline import scored_classes
from .newton import Iterate, minimise, newton
from .perceptron import Model
from .sparse import MOST_ZEROS_LISTED, SparseColumn, SparseMatrix, as_sparse, at_listed_rows

USUAL_INVERSE_CURVATURE = 50  # about what 1 / (p (1 - p)) comes to by the end of a fit


def probabilities_and_losses(Z: Matrix, y: Sequence[int], m: int) -> tuple[Matrix, Vector]:
    """The probabilities that the scores Z give, laid out like them, and the loss of each row.

    Z[c][i] is the score of class c for row i. For m = 2 classes, Z holds that of class 1 alone.
    """
    if m == 2:
        losses = [-log_sigmoid(z if c == 1 else -z) for z, c in zip(Z[0], y)]
        return [list(map(sigmoid, Z[0]))], losses
    # The softmax (5), a class at a time. Each row's top score is taken out, so none overflows.
    tops = list(map(max, zip(*Z)))
    P = [[exp(z - top) for z, top in zip(Z_c, tops)] for Z_c in Z]
    S = list(map(sum, zip(*P)))
    for P_c in P:  # in place, since a second table of this size is slow to make
        P_c[:] = map(truediv, P_c, S)
    return P, [log(S[i]) + (tops[i] - Z[c][i]) for i, c in enumerate(y)]


class LogLoss:
    """The penalised mean loss J / n on some data, with its gradient and its Hessian.

    Its argument w holds the weights of each class that has a score, end to end. Each column has an
    alpha of its own, as (b) needs. With `offsets`, each column counts as if that multiple of the
    last column were taken from it. `sparse.py` does the long sums.
    """

    def __init__(
        self,
        columns: Sequence[SparseColumn],
        y: Sequence[int],
        alphas: Vector,
        weights: Weights = None,
        offsets: Optional[Vector] = None,
    ) -> None:
        self.X = SparseMatrix(columns, len(y))
        self.offsets = offsets or [0.0] * len(columns)
        self.y = y
        self.weights = weights  # of the rows
        self.n = fsum(weights) if weights else len(y)
        self.m = max(y) + 1
        classes = scored_classes(self.m)
        self.alphas = list(alphas) * len(classes)  # one for each entry of w
        self.members = [[i for i, label in enumerate(y) if label == c] for c in classes]
        self.latest = Iterate([], 0.0, [])
        self.P: Matrix = []  # the probabilities at the latest w, by class and then by row

    def times_row_weights(self, terms: Vector) -> Vector:
        """Each row's term, multiplied by the row's weight if there are weights."""
        return times(terms, self.weights) if self.weights else terms

    def scores(self, w_c: Vector) -> Vector:
        """Every row's score by one class's weights. The last weight takes up the offsets."""
        return self.X.times([*w_c[:-1], w_c[-1] - dot(self.offsets, w_c)])

    def less_offsets(self, products: Vector) -> Vector:
        """A vector's dot products with the offset columns, from those with the columns of X."""
        return add(products, self.offsets, -products[-1])

    def errors(self) -> Iterator[Vector]:
        """For each class that has a score, every row's p - y at the latest w."""
        for P_c, members in zip(self.P, self.members):
            errors = list(P_c)
            for i in members:  # y is 1 in the rows of this class, and otherwise 0
                errors[i] -= 1
            yield errors

    def at(self, w: Vector) -> Iterate:
        """J / n and its gradient at w. They are kept as `latest`, and the probabilities as `P`."""
        if w is self.latest.w:
            return self.latest
        n = self.n
        Z = [self.scores(w_c) for w_c in chunks(w, len(self.X.columns))]
        self.P, losses = probabilities_and_losses(Z, self.y, self.m)
        loss = fsum(self.times_row_weights(losses))
        loss_gradient: list[float] = []
        for errors in self.errors():
            products = self.X.transpose_times(self.times_row_weights(errors))
            loss_gradient += self.less_offsets(products)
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
                half_offset = transpose(list(map(self.less_offsets, block)))  # in the rows alone
                blocks[c, h] = blocks[h, c] = list(map(self.less_offsets, half_offset))
        H = [
            [entry for h in range(len(P)) for entry in blocks[c, h][j]]
            for c in range(len(P))
            for j in range(len(self.X.columns))
        ]
        for j, alpha in enumerate(self.alphas):
            H[j][j] += alpha / n
        return H


Units = tuple[float, float]  # the shift and the unit of (b), for one column


def unit_of(column: SparseColumn, n: float, alpha: float, shift: float, weights: Weights) -> float:
    """The unit of (b) in which J / n curves as much along this shifted column as any other.

    Along one weight it curves by p (1 - p) times the mean square of the column, plus alpha / n. If
    p (1 - p) ends near 1/50, as is usual, the unit below makes that 1/50 for every column.
    """
    row_weights = at_listed_rows(column, weights) if weights else None
    shifted = [value - shift for value in column.values]
    sum_of_squares = dot(shifted, times(shifted, row_weights) if row_weights else shifted)
    unit = sqrt((sum_of_squares + USUAL_INVERSE_CURVATURE * alpha) / n)
    return unit if unit > rounding_of(shift) else 1.0


def usual_value(values: Vector) -> Optional[float]:
    """The value that over three quarters of these have, if a few of them reveal one."""
    [(value, _)] = Counter(values[:: 1 + len(values) // 20]).most_common(1)
    return value if values.count(value) > MOST_ZEROS_LISTED * len(values) else None


def solver_units(
    columns: Sequence[SparseColumn], row_count: int, alpha: float, centred: bool, weights: Weights
) -> list[Units]:
    """The shift and the unit in which the solver is to see each column.

    To be `centred`, a column is shifted by its mean. That of a sparse column is too small to
    matter to its unit.
    """
    n = fsum(weights) if weights else row_count
    units = []
    for column in columns:
        if len(column.indices) == row_count:
            shift = mean(column.values, weights) if centred else 0.0
            unit = unit_of(column, n, alpha, shift, weights)
        else:
            terms = column.values
            if weights:
                terms = times(terms, at_listed_rows(column, weights))
            shift = fsum(terms) / n if centred else 0.0
            unit = unit_of(column, n, alpha, 0.0, weights)
        units.append((shift, unit))
    return units


def direct_shift(column: SparseColumn, row_count: int, shift: float) -> float:
    """The part of a shift that is taken from the column's own values. The rest is its offset.

    A sparse column keeps its zeros. One that is nearly all one value, such as a scaled column of 0
    and 1, loses that value, and so becomes sparse.
    """
    if len(column.indices) < row_count:
        return 0.0
    usual = usual_value(column.values)
    return shift if usual is None else usual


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
    scaled_columns, offsets = [], []
    for column, (shift, unit) in zip(columns, units):
        direct = direct_shift(column, len(y), shift) if intercept_scale else 0.0
        scaled = [(value - direct) / unit for value in column.values]
        scaled_columns.append(as_sparse(scaled) if direct else SparseColumn(column.indices, scaled))
        offsets.append((shift - direct) / unit / intercept_scale if intercept_scale else 0.0)
    alphas = [alpha / unit**2 for _, unit in units]
    intercept_column = as_sparse([intercept_scale] * len(y))
    return LogLoss([*scaled_columns, intercept_column], y, [*alphas, 0.0], weights, [*offsets, 0.0])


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
