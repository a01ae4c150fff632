"""Discriminant analysis: Gaussian Bayes without the naive step.

Naive Bayes gave each class a Gaussian in each feature, and could not see that a penguin with a long
bill has a deep bill too. Here each class gets one multivariate Gaussian: a Gaussian in all d
features at once. In two dimensions, its lines of equal density are ellipses, which may be tilted.
Its centre is the class's mean row mu. Its shape is the covariance matrix S, a table of d by d
numbers, whose entry S_jl says how the features j and l vary together:

    S_jl = the mean, over the class's rows, of (x_j - mu_j) (x_l - mu_l)         (1)

The entries S_jj form its diagonal. Each is the variance of a feature, the square of its standard
deviation. Naive Bayes took all the other entries to be 0.

The Mahalanobis distance
------------------------

Any multivariate Gaussian is a standard one, stretched. The standard one is d independent Gaussian
numbers z_1, ..., z_d, each with the mean 0 and the variance 1. Mix them by a matrix L into
x = mu + L z, which means that x_j = mu_j + sum_k L_jk z_k. Put that into (1). The mean of z_k z_k
is 1, and the mean of the product of two different z is 0. So S_jl = sum_k L_jk L_lk, or in short
S = L L^T, where the transpose L^T is L with its rows made into columns. The Cholesky decomposition
finds such an L that is lower triangular, with only zeros above its diagonal. It is a kind of square
root of S, and `square_root` in `maths/matrix.py` does that for us.

To judge a row, undo the stretch, and measure how far the result lies from the centre of the
standard Gaussian. That is the row's Mahalanobis distance:

    distance = |z|,   where L z = x - mu,   and |z| is the length of z   (2)

With one feature, L is the standard deviation, and z is the z-score. Other books write (2) with the
inverse covariance matrix S^-1, the matrix that undoes S. Since z = L^-1 (x - mu) and
S^-1 = (L^-1)^T L^-1,

    distance^2 = z^T z = (x - mu)^T S^-1 (x - mu)

where u^T v is the sum of the products u_j v_j. This is the same number, but to solve (2) is faster
than to find S^-1, and loses less to rounding.

QDA and LDA
-----------

The standard Gaussian's density at z is e^(-|z|^2 / 2), times a constant. Stretching spreads the
same probability over a larger volume, and so lowers the density. The volume grows by the
determinant det L, which is sqrt(det S). For a triangular matrix it is the product of the diagonal:
L_jj stretches feature j, and the other entries only tilt the shape, which keeps its volume. Take
the log of Bayes' rule, and drop the terms that all classes share:

    score_c = log P(c) - distance_c^2 / 2 - log det L_c                  (3)

With its own S for each class, (3) is quadratic in x, and the decision boundaries are curved: that
is quadratic discriminant analysis (QDA). But each S has d (d + 1) / 2 numbers to learn. Linear
discriminant analysis (LDA) needs fewer rows, because all classes share one pooled S: equation (1)
over all the rows, each with the mu of its own class. Multiply out the squared distance:

    distance_c^2 = x^T S^-1 x - 2 x^T S^-1 mu_c + mu_c^T S^-1 mu_c

The first term is now the same for all classes, and so is det L. Drop both from (3), and what
remains is the linear discriminant function

    delta_c = x^T S^-1 mu_c - mu_c^T S^-1 mu_c / 2 + log P(c)            (4)

It is a weighted sum of the features, plus a constant, so LDA's boundaries are straight. The code
uses (3) for both models. For LDA, that gives the same differences between classes as (4).

If a feature is constant, or is a weighted sum of the others, then S has no inverse, and (2) would
divide by 0. Such an S is called singular. Adding a small `ridge` to each variance prevents that, if
the features are standardised.

By hand
-------

Both classes below have S = 1, with the means 1 and 7. At x = 3 the distances are 2 and 4, so
class 0 leads by (16 - 4) / 2 = 6. Equation (4) agrees, since (3 - 1/2) - (21 - 49/2) = 6:

    >>> model = learn([[0], [2], [6], [8]], [0, 0, 1, 1], ridge=0)
    >>> [mahalanobis(gaussian, [3]) for gaussian in model.gaussians]
    [2.0, 4.0]
    >>> round(scores(model, [3])[0] - scores(model, [3])[1], 6), predict(model, [3])
    (6.0, 0)

Cost and limits
---------------

Cost: n d^2 for the covariances and d^3 for each L. A prediction takes d^2 steps for each class.

Both models fail when a class is far from Gaussian, with two clusters or many outliers. QDA also
fails when a class has few rows.

Origin: Fisher (1936), in the paper that made the iris data famous, and Mahalanobis (1936).

Engine: `engines/discriminant.py` handles a singular S in a way that suits any unit, and so needs no
scaling.
"""

from math import log, sqrt
from typing import NamedTuple

from ..maths.functions import argmax
from ..maths.matrix import Matrix, Vector, add, dot, solve_lower, square_root, transpose
from ..maths.moments import mean
from .baseline import Classes, class_counts, shares


def mean_row(X: Matrix) -> list[float]:
    """The mu of (1): the mean of each feature. `transpose(X)` gives the columns of X."""
    return [mean(column) for column in transpose(X)]


def covariance(centred: Matrix, ridge: float) -> list[list[float]]:
    """Equation (1), from rows that hold x - mu already, with `ridge` added to each S_jj.

    >>> covariance([[-1, -2], [1, 2]], ridge=0.5)
    [[1.5, 2.0], [2.0, 4.5]]
    """
    columns = transpose(centred)
    S = [[dot(u, v) / len(centred) for v in columns] for u in columns]
    for j in range(len(S)):
        S[j][j] += ridge
    return S


class Gaussian(NamedTuple):
    mu: Vector
    L: Matrix  # the `square_root` of S. Its row j ends at the diagonal, L[j][j]


def mahalanobis(gaussian: Gaussian, x: Vector) -> float:
    """Equation (2). `solve_lower(L, v)` finds the z with L z = v, and `add(u, v, -1)` is u - v."""
    z = solve_lower(gaussian.L, add(x, gaussian.mu, -1))
    return sqrt(dot(z, z))


def log_density(gaussian: Gaussian, x: Vector) -> float:
    """The last two terms of (3). The log of a product is the sum of the logs."""
    log_determinant = sum([log(row[j]) for j, row in enumerate(gaussian.L)])
    return -(mahalanobis(gaussian, x) ** 2) / 2 - log_determinant


class Model(NamedTuple):
    priors: list[float]
    gaussians: list[Gaussian]  # one for each class


def learn(X: Matrix, y: Classes, quadratic: bool = False, ridge: float = 1e-4) -> Model:
    """LDA, in which all the classes have the pooled S. If `quadratic`, each has its own: QDA."""
    m = max(y) + 1
    means = [mean_row([x for x, label in zip(X, y) if label == c]) for c in range(m)]
    centred = [add(x, means[label], -1) for x, label in zip(X, y)]
    if quadratic:
        by_class = [[v for v, label in zip(centred, y) if label == c] for c in range(m)]
        roots = [square_root(covariance(rows, ridge)) for rows in by_class]
    else:
        roots = [square_root(covariance(centred, ridge))] * m
    return Model(shares(class_counts(m, y)), [Gaussian(mu, L) for mu, L in zip(means, roots)])


def scores(model: Model, x: Vector) -> list[float]:
    """Equation (3), for each class."""
    return [log(p) + log_density(gaussian, x) for p, gaussian in zip(model.priors, model.gaussians)]


def predict(model: Model, x: Vector) -> int:
    """The class with the highest posterior."""
    return argmax(scores(model, x))
