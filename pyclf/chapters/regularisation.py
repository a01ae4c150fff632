"""Regularisation: where the penalty comes from, and why L1 drops features where L2 does not.

With many features and few rows, some weights can always be found that fit the training set by
chance. Such weights are often large, and almost cancel each other. Regularisation is any way to
keep a model from overfitting like this. It accepts a little more bias in return for much less
variance.

The penalty is a prior
----------------------

Maximum likelihood chose the weights w that maximise P(labels | w). But before we see any data, we
think small weights more likely than huge ones. Write that as a prior P(w). By Bayes' rule, the most
probable weights given the data, the maximum a posteriori (MAP) estimate, maximise P(labels | w)
P(w). Take minus the log, and they minimise

    J = cross-entropy - log P(w)                                         (1)

Let each weight have a Gaussian prior with the mean 0 and the variance 1 / alpha, whose density is
proportional to e^(-alpha w_j^2 / 2). The last term of (1) is then the penalty of the previous
chapter. A prior with a sharp peak at 0, Laplace's e^(-alpha |w_j|), gives another:

    L2 penalty (ridge) = alpha/2 sum_j w_j^2                             (2)
    L1 penalty (lasso) = alpha sum_j |w_j|                               (3)

Laplace smoothing in `naive_bayes.py` was the same idea. There as here, the data gives one term for
each row and the prior gives only one, so with enough data the prior hardly matters.

L1 against L2
-------------

The derivative of (2) with respect to w_j is alpha w_j, which tends to 0 as w_j nears 0. So L2 does
not push a weight all the way to 0. As alpha grows, the length of w shrinks. A single weight need
not: it can grow for a while, or change its sign, as it takes over from a correlated feature.

The derivative of (3) is alpha or -alpha, however small w_j is. A weight therefore stays at exactly
0 unless the partial derivative of the cross-entropy is larger than alpha in size. So a large alpha
gives sparse weights, most of them 0. L1 thus does feature selection. If two features are copies, L2
gives each half of the weight, while the L1 penalty is the same however they share it.

Descending with L1
------------------

|w_j| has a corner at 0, where it has no derivative, and gradient descent would jump from side to
side for ever. So take each step in two parts. First step down the cross-entropy alone, as in the
previous chapter. Then move each weight but the intercept towards 0 by the penalty's own step,
t = rate * alpha / n, and stop it there if it would cross. That is called soft thresholding, and the
whole is proximal gradient descent:

    shrink(w_j, t) = w_j - t if w_j > t,   w_j + t if w_j < -t,   and otherwise 0        (4)

By hand
-------

Below, the first feature tells the class, and the second hardly does. At w = 0 the errors are 1/2
and -1/2, so one step of rate 1 moves the weights to 1/2 and 1/20. With t = 1 * 0.2 / 2,
equation (4) takes 0.1 off the first, and removes the second:

    >>> learn([[-1, -0.1], [1, 0.1]], [0, 1], alpha=0.2, rate=1, steps=1)
    Model(weights=[[0.4, 0.0, 0.0]])

Cost and limits
---------------

Cost: that of gradient descent.

Both penalties fail on unscaled features, since the size of a weight depends on the unit of its
feature. alpha is a hyperparameter. If it is too low the model overfits, and if it is too high the
model underfits. Choose it on a validation set. Stopping the descent early regularises too, as the
weights have no time to grow.

Origin: Hoerl and Kennard (1970) for the ridge, and Tibshirani (1996) for the lasso.

It has no engine: the estimators' penalty is always L2.
"""

from ..maths.matrix import Matrix, Vector, add
from . import perceptron
from .baseline import Classes
from .logistic import gradient
from .perceptron import Model, one_vs_rest, with_ones


def l2_penalty(w: Vector, alpha: float) -> float:
    """Equation (2). Here and below, the last weight is the intercept, and is left out."""
    return alpha / 2 * sum([w_j**2 for w_j in w[:-1]])


def l1_penalty(w: Vector, alpha: float) -> float:
    """Equation (3)."""
    return alpha * sum([abs(w_j) for w_j in w[:-1]])


def shrink(w_j: float, t: float) -> float:
    """Equation (4).

    >>> shrink(3, 1), shrink(-3, 1), shrink(0.5, 1)
    (2, -2, 0.0)
    """
    if abs(w_j) <= t:
        return 0.0
    return w_j - t if w_j > 0 else w_j + t


def descend_l1(X: Matrix, y: Vector, alpha: float, rate: float, steps: int) -> list[float]:
    """Proximal gradient descent from w = 0, for two classes and rows that have their 1. The
    previous chapter's `gradient(X, y, 0, w)` is that of the cross-entropy alone, divided by n.
    """
    w, t = [0.0] * len(X[0]), rate * alpha / len(X)
    for _ in range(steps):
        w = add(w, gradient(X, y, 0, w), -rate)
        w = [shrink(w_j, t) for w_j in w[:-1]] + [w[-1]]
    return w


def learn(X: Matrix, y: Classes, alpha: float = 1.0, rate: float = 0.1, steps: int = 1000) -> Model:
    """Logistic regression with the L1 penalty: a w for each problem of `one_vs_rest`."""
    rows = with_ones(X)
    return Model([descend_l1(rows, answers, alpha, rate, steps) for answers in one_vs_rest(y)])


scores, predict = perceptron.scores, perceptron.predict  # only the learning has changed
