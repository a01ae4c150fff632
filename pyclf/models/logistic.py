"""Logistic regression: add up weighted columns, and read the sum as a probability.

Each column j has a weight w_j. A row's score, and its probability of being in class 1, are

    z = w.x + b                                                          (1)
    p = sigmoid(z)                                                       (2)

The label changes where z = 0: a straight line. The best weights are those under which the
training labels were most probable. Write y for 1 in class 1 and 0 in class 0. A row's label had
probability p^y (1 - p)^(1 - y), and minus the log of that is the row's loss. Sum the losses, add
a penalty that keeps the weights from growing on thin evidence, and minimise

    J = sum_i [-y_i log p_i - (1 - y_i) log(1 - p_i)] + alpha/2 |w|^2    (3)

The sigmoid's slope is dp/dz = p (1 - p). By the chain rule, one row's loss changes with z by
(-y / p + (1 - y) / (1 - p)) * p (1 - p) = p - y, and z changes with w_j by x_j. So

    dJ/dw_j       = sum_i (p_i - y_i) x_ij + alpha w_j                   (4)
    d2J/dw_j dw_l = sum_i p_i (1 - p_i) x_ij x_il + alpha [j = l]        (5)

where [j = l] is 1 if j = l and otherwise 0. The intercept b is the weight of a column of ones,
with no penalty. Along any direction v the curvature is sum_i p_i (1 - p_i) (v.x_i)^2 +
alpha |v|^2, which is never negative: J is a bowl, and any way downhill ends at its bottom.

With more than two classes, each class c has its own weights and score z_c, and softmax takes
the place of (2). A row of class c loses -log p_c = log_sum_exp(z) - z_c. Differentiating gives
(4) again for each class, with y_c = 1 in that class. In (5), between the weights of classes c
and e, p (1 - p) becomes dp_c/dz_e = p_c ([c = e] - p_e).

One step of gradient descent by hand. At w = 0 both rows have p = 1/2, and so a loss of log 2.
By (4) the mean slope is ((1/2 - 0) * -1 + (1/2 - 1) * 1) / 2 = -1/2, so w moves to 1/2:

    >>> model = LogisticRegression(solver="gd", learning_rate=1, max_iter=1, tol=0)
    >>> model.fit([[-1], [1]], ["no", "yes"]).coef_, round(model.loss_history_[0], 4)
    ([[0.5]], 0.6931)
    >>> round(model.predict_proba([[2]])[0][1], 4)  # sigmoid(0.5 * 2)
    0.7311

Cost, for n rows and W weights: n W for a gradient, n W^2 for a Hessian, W for a prediction.
The number of steps hardly depends on n.

It fails when no straight line parts the classes. And if one parts them perfectly, then with
alpha = 0 longer weights always lower J, and there is no bottom to find.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import exp, fsum, sqrt

from ..core.base import SoftmaxClassifier, decisions
from ..core.errors import PyclfError, check_choice, check_flag, check_number, check_whole, warn
from ..core.explanation import Origin, Section
from ..core.table import Data
from ..maths.functions import log_sigmoid, log_sum_exp, sigmoid
from ..maths.matrix import (
    Matrix,
    Vector,
    add,
    careful_dot,
    dot,
    mostly_zero,
    multiplier,
    times,
    transpose,
)
from ..maths.moments import deviation, mean
from ..maths.optimize import Minimum, gradient_descent, lbfgs, minimize, newton
from . import workings

FEW_WEIGHTS = 60  # up to here, Newton's few dear steps cost less than the many of L-BFGS


def score(w: Vector, b: float, x: Vector) -> float:
    """Equation (1)."""
    return careful_dot(w, x) + b


def sigmoid_loss(Z: Matrix, y: list[int]) -> tuple[Matrix, float]:
    """Equation (2) for every row, and the sum in (3), using 1 - sigmoid(z) = sigmoid(-z)."""
    [scores] = Z
    loss = -fsum([log_sigmoid(z if c else -z) for z, c in zip(scores, y)])
    return [list(map(sigmoid, scores))], loss


def softmax_loss(Z: Matrix, y: list[int]) -> tuple[Matrix, float]:
    """The same for more classes. Z[c][i] is the score of class c for row i."""
    by_row = transpose(Z)
    totals = list(map(log_sum_exp, by_row))
    loss = fsum([total - z[c] for total, z, c in zip(totals, by_row, y)])
    return [[exp(z - total) for z, total in zip(scores, totals)] for scores in Z], loss


class LogLoss:
    """J / n, with its derivatives. The weights of all classes lie end to end in one vector."""

    def __init__(self, columns: Matrix, y: list[int], classes: int, alphas: Vector) -> None:
        scored = [1] if classes == 2 else range(classes)  # the classes that have weights
        self.loss = sigmoid_loss if classes == 2 else softmax_loss
        self.columns, self.y = columns, y
        self.Y = [[float(label == c) for label in y] for c in scored]
        self.alphas = list(alphas) * len(scored)  # a penalty for each weight
        self.times_rows = multiplier(transpose(columns))
        self.times_columns = multiplier(columns)
        self.last: tuple[Vector, Matrix] = ([], [])

    def by_class(self, w: Vector) -> Matrix:
        d = len(self.columns)
        return [w[start : start + d] for start in range(0, len(w), d)]

    def value_and_gradient(self, w: Vector) -> tuple[float, Vector]:
        """Equations (3) and (4)."""
        n = len(self.y)
        P, loss = self.loss([self.times_rows(w_c) for w_c in self.by_class(w)], self.y)
        self.last = (w, P)
        slopes = [g for p, y in zip(P, self.Y) for g in self.times_columns(add(p, y, -1))]
        pull = times(self.alphas, w)
        return (loss + dot(pull, w) / 2) / n, [g / n for g in add(slopes, pull)]

    def hessian(self, w: Vector) -> Matrix:
        """Equation (5). It is symmetric in c and e, and in j and l, so each sum is used again."""
        if self.last[0] is not w:
            self.value_and_gradient(w)
        P, n, d = self.last[1], len(self.y), len(self.columns)
        H = [[0.0] * len(w) for _ in w]
        for c in range(len(P)):
            for e in range(c + 1):
                curvature = [p_c * ((c == e) - p_e) / n for p_c, p_e in zip(P[c], P[e])]
                for j, column in enumerate(self.columns):
                    weighted = times(curvature, column)
                    for l in range(j + 1):  # noqa: E741
                        total = dot(weighted, self.columns[l])
                        H[c * d + j][e * d + l] = H[e * d + l][c * d + j] = total
                        H[c * d + l][e * d + j] = H[e * d + j][c * d + l] = total
        for j, alpha in enumerate(self.alphas):
            H[j][j] += alpha / n
        return H


def change_of_units(column: Vector, alpha: float, centred: bool) -> tuple[float, float]:
    """A shift and a unit for one column that make the bowl J round, and so easy to descend.

    A price beside a 0/1 flag makes a long, thin valley. So the solver sees u = (x - shift) / unit
    and finds its weight v. Since v u = (v / unit) x - (v / unit) shift, the user's weight is
    w = v / unit, the intercept absorbs the rest, and the penalty alpha w^2 is (alpha / unit^2) v^2.
    The problem is the same; only the way to its answer is shorter.

    The unit evens out the diagonal of (5), on the guess that p (1 - p) ends near 1/50 on
    average. A column of mostly zeros is not shifted, because zeros cost nothing to multiply.
    """
    shift = mean(column) if centred and not mostly_zero(column) else 0.0
    unit = sqrt(deviation(column, shift) ** 2 + 50 * alpha / len(column))
    return shift, unit or 1.0


@dataclass(eq=False, repr=False)
class LogisticRegression(SoftmaxClassifier[Vector]):
    """Logistic regression with an L2 penalty. scikit-learn's `C` is `1 / alpha`.

    `solver="gd"` is the textbook loop: the columns as they are, and a fixed `learning_rate`.
    `"auto"` picks `"newton"` or `"lbfgs"`. All stop when every slope of J / n, in the solver's
    own units, is below `tol`.

    After `fit`: `coef_` and `intercept_` (one entry for two classes, otherwise one a class),
    and `loss_history_`, which holds J / n before each step.
    """

    alpha: float = 1.0
    solver: str = "auto"
    learning_rate: float = 0.1
    max_iter: int = 1000
    tol: float = 3e-7
    fit_intercept: bool = True

    def check_settings(self) -> None:
        check_number("alpha", self.alpha, zero=True)
        check_choice("solver", self.solver, ("auto", "gd", "newton", "lbfgs"))
        check_number("learning_rate", self.learning_rate, zero=False)
        check_whole("max_iter", self.max_iter, 1)
        check_number("tol", self.tol, zero=True)
        check_flag("fit_intercept", self.fit_intercept)

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        J, shifts, units = self.objective(transpose(rows), y)
        found = self.descend(J)
        self.loss_history_ = found.history
        self.coef_: list[list[float]] = []
        self.intercept_: list[float] = []
        for v in J.by_class(found.w):
            *w, b = [weight / unit for weight, unit in zip(v, units)]
            self.coef_.append(w)
            self.intercept_.append(b - careful_dot(w, shifts))
        if len(self.classes_) > 2:  # softmax ignores a shift of all scores, so settle on one
            self.intercept_ = [b - mean(self.intercept_) for b in self.intercept_]

        if self.tol > 0 and len(self.classes_) > 1:
            if self.alpha == 0 and list(map(self.choose, rows)) == y:
                warn(
                    "The classes are separable, so with alpha=0 no weights are best, and the "
                    "probabilities are too sure. Give alpha a value above 0."
                )
            elif not found.converged:
                warn(
                    f"Logistic regression did not converge in {self.max_iter} steps. "
                    'Raise max_iter, scale the columns, or use solver="newton".'
                )

    def objective(self, columns: Matrix, y: list[int]) -> tuple[LogLoss, Vector, Vector]:
        """J as the solver sees it, with the shift and the unit of each column."""
        changes = [(0.0, 1.0)] * (len(columns) + 1)
        if self.solver != "gd":
            changes = [change_of_units(x, self.alpha, self.fit_intercept) for x in columns]
            changes.append((0.0, 0.5))  # no penalty steepens J along b, so a smaller unit does
        ones = [float(self.fit_intercept)] * len(y)
        seen = [
            [(x - shift) / unit for x in column]
            for column, (shift, unit) in zip([*columns, ones], changes)
        ]
        shifts, units = zip(*changes)
        alphas = [self.alpha / unit**2 for unit in units[:-1]] + [0.0]
        return LogLoss(seen, y, len(self.classes_), alphas), shifts[:-1], units

    def descend(self, J: LogLoss) -> Minimum:
        start = [0.0] * len(J.alphas)
        if self.solver == "gd":
            points = gradient_descent(J, start, self.learning_rate)
        elif self.solver == "newton" or (self.solver == "auto" and len(start) <= FEW_WEIGHTS):
            points = newton(J, start)
        else:
            points = lbfgs(J, start)
        try:
            return minimize(points, self.max_iter, self.tol)
        except OverflowError:
            raise PyclfError(
                "The weights grew without end. Lower learning_rate, or scale the columns."
            ) from None

    def class_scores(self, row: Vector) -> list[float]:
        scores = [score(w, b, row) for w, b in zip(self.coef_, self.intercept_)]
        return [0.0, *scores] if len(self.classes_) == 2 else scores  # softmax(0, z) is (2)

    def decision_function(self, X: Data) -> list[float] | list[list[float]]:
        """The scores z. With two classes there is one a row, and above 0 means `classes_[1]`."""
        return decisions([self.class_scores(row) for row in self.checked(X)])

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        scores = self.class_scores(row)
        return workings.weighted_sums(
            self.classes_, self.schema_.names, row, origin, self.coef_, self.intercept_, scores
        )
