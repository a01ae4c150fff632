"""Logistic regression: add up weighted features, and read the sum as a probability.

Begin with two classes, y = 0 and y = 1. As for the perceptron, each row gets a last feature of 1
for the intercept, and its score is z = w.x. The sigmoid, or logistic function, then turns the score
into p, the probability of class 1:

    p = sigmoid(z) = 1 / (1 + e^-z),   where z = w.x                     (1)

Solved for z, that is z = log(p / (1 - p)). The ratio p / (1 - p) is called the odds, so the score
is the log odds, also called the logit. The predicted class changes where z = 0, which is a straight
line. Unlike naive Bayes, this model learns P(c | x) directly, and nothing about how the rows arise:
it is discriminative, not generative.

Odds ratios
-----------

Raise feature j by 1, and keep the others as they are. Then z grows by w_j, so the odds are
multiplied by e^(w_j). That factor is the feature's odds ratio, and it is how a weight is reported
in medicine and the social sciences. A weight of 0.69 doubles the odds, since e^0.69 ~ 2. It does
not double the probability: from p = 1/2, odds of 1 become odds of 2, and p becomes 2/3. If the
feature was standardised, a rise of 1 means one standard deviation.

The loss
--------

By maximum likelihood, the best weights are those under which the training labels were most
probable. Row i's label had the probability p_i if y_i = 1, and 1 - p_i if y_i = 0. To maximise the
product of those is to minimise the sum of minus their logs, which is the cross-entropy, or log
loss. To that we add a penalty of strength alpha, which keeps the weights small unless the data
gives good reason. This is L2 regularisation, and the next chapter says where it comes from. The
intercept is left out of the penalty, here and below. The loss function is

    J = sum_i [-y_i log p_i - (1 - y_i) log(1 - p_i)] + alpha/2 sum_j w_j^2      (2)

The gradient
------------

Since 1 - p = e^-z / (1 + e^-z), the sigmoid's derivative is

    dp/dz = e^-z / (1 + e^-z)^2 = p (1 - p)

By the chain rule, the derivative of one row's loss with respect to z is
(-y / p + (1 - y) / (1 - p)) p (1 - p), which multiplies out to p - y. Call that the row's error.
(It is also known as the error signal, or delta, and is not the error rate.) The derivative of z
with respect to w_j is x_ij, the value of feature j in row i. So we have the partial derivative of J
with respect to each weight, which is the slope of J when only that weight changes. The list of them
all is the gradient g:

    g_j = dJ/dw_j = sum_i (p_i - y_i) x_ij + alpha w_j                   (3)

Gradient descent
----------------

No formula solves g = 0. But raising w_j raises J if g_j is above 0, and lowers it if g_j is below.
So g points uphill: take small steps the other way. Their size is set by the learning rate: if it is
too low the descent is slow, and if it is too high the steps overshoot, and J grows. Dividing by the
number of rows n lets one rate suit any amount of data:

    new w = w - rate * g / n                                             (4)

J is convex, which means that it is shaped like a bowl (`newton.py` proves that). So any local
minimum, a point that is lower than all nearby points, is the global minimum, and the descent cannot
end at a wrong one. With alpha = 0 there may be no minimum at all. If the classes are linearly
separable, scaling up any weights that separate them always lowers J, and the descent never
converges.

Stochastic gradient descent (SGD)
---------------------------------

Each step of (4) reads all n rows, only to find a mean. One random row gives a noisy estimate of
that mean for 1/n of the work. So shuffle the rows, and step after each, with its own term of (3)
and its share, alpha / n, of the penalty. An epoch then makes n steps in place of one. The noise
never ends, so w keeps moving around the minimum, and further from it if the rate is high. A few
dozen rows at a time, a mini-batch, is the usual compromise.

Softmax regression
------------------

With more classes, each class c gets weights of its own, and so a score z_c. The softmax replaces
(1):

    p_c = e^z_c / S,   where S = the sum of e^z over all the classes     (5)

A row of true class y has the loss -log p_y = log S - z_y. Take the derivative with respect to z_c.
That of log S is e^z_c / S, which is p_c. That of z_y is 1 if c = y, and otherwise 0. So the error
is p_c - 1 for the true class and p_c for the others, and (3) holds for each class's weights with
those errors. For the two scores 0 and z, equation (5) is (1) again.

One step by hand
----------------

Take two rows with one feature: x = -1 in class 0, and x = 1 in class 1. Let the learning rate be 1.
At w = 0 both rows have p = 1/2, so their errors are 1/2 and -1/2. By (3) the weight's partial
derivative is 1/2 * -1 + -1/2 * 1 = -1, and by (4), with n = 2, the weight moves to 1/2. The
intercept stays at 0. At x = 3, `scores` gives 0 for class 0 and z = 1.5 for class 1, which by (1)
means p = 0.82:

    >>> model = learn([[-1], [1]], [0, 1], rate=1, steps=1)
    >>> model, scores(model, [3]), predict(model, [3])
    (Model(weights=[[0.5, 0.0]]), [0.0, 1.5], 1)

Cost and limits
---------------

Cost: n d for each step and class. Descent needs scaled features, and even then many steps. For two
classes, `newton.py` finds the same weights in few.

A large alpha, or many correlated features, make J steep. If J then grows, lower the learning rate.

Classes that overlap are its normal case: p then says how mixed they are at x. Logistic regression
fails when the boundary between them is curved, as between a ring and its middle.

Origin: Berkson (1944) named the logit, and Cox (1958) gave the model its present form. SGD is from
Robbins and Monro (1951).

Engine: `engines/logistic.py` takes sample weights and sparse features (which are mostly 0), in any
unit.
"""

from random import Random

from ..maths.functions import argmax, log_sigmoid, sigmoid, softmax
from ..maths.matrix import Matrix, Vector, add, dot, matvec, transpose
from . import perceptron
from .baseline import Classes
from .perceptron import Model, with_ones

# Two classes. Until `learn`, every row has its 1 already, and the last weight is the intercept.


def probability(w: Vector, x: Vector) -> float:
    """Equation (1). Use `sigmoid`: as (1) is written, e^-z can overflow."""
    return sigmoid(dot(w, x))


def loss(X: Matrix, y: Vector, alpha: float, w: Vector) -> float:
    """Equation (2), divided by n. p can round to 0 or 1, so use `log_sigmoid(z)` for log p,
    and `log_sigmoid(-z)` for log(1 - p).
    """
    total = alpha / 2 * dot(w[:-1], w[:-1])
    for x, label in zip(X, y):
        z = dot(w, x)
        total -= label * log_sigmoid(z) + (1 - label) * log_sigmoid(-z)
    return total / len(X)


def slopes(X: Matrix, errors: Vector, alpha: float, w: Vector) -> list[float]:
    """The partial derivatives of equation (3), divided by n, where `errors` holds each row's
    p_i - y_i. That for the intercept has no term for the penalty.
    """
    g = [dot(errors, column) for column in transpose(X)]
    for j in range(len(w) - 1):
        g[j] += alpha * w[j]
    return [g_j / len(X) for g_j in g]


def gradient(X: Matrix, y: Vector, alpha: float, w: Vector) -> list[float]:
    """The gradient of `loss`: the `slopes` for the errors that w makes."""
    errors = [probability(w, x) - label for x, label in zip(X, y)]
    return slopes(X, errors, alpha, w)


def descend(X: Matrix, y: Vector, alpha: float, rate: float, steps: int) -> list[float]:
    """From w = 0, `steps` steps of equation (4). `add(w, g, -rate)` is w - rate * g."""
    w = [0.0] * len(X[0])
    for _ in range(steps):
        w = add(w, gradient(X, y, alpha, w), -rate)
    return w


def descend_stochastically(
    X: Matrix, y: Vector, alpha: float, rate: float, epochs: int, random: Random
) -> list[float]:
    """SGD from w = 0. Each epoch takes every row once, in a new random order."""
    w, n = [0.0] * len(X[0]), len(X)
    for _ in range(epochs):
        for i in random.sample(range(n), n):
            w = add(w, gradient([X[i]], [y[i]], alpha / n, w), -rate)
    return w


# More classes. W holds a w for each, and `matvec(W, x)` gives all their scores.


def softmax_gradient(X: Matrix, y: Classes, alpha: float, W: Matrix) -> list[list[float]]:
    """For each class, the `slopes` of its w, with the errors that come from equation (5)."""
    P = [softmax(matvec(W, x)) for x in X]
    G = []
    for c, w in enumerate(W):
        errors = [p[c] - (1 if label == c else 0) for p, label in zip(P, y)]
        G.append(slopes(X, errors, alpha, w))
    return G


def descend_softmax(X: Matrix, y: Classes, alpha: float, rate: float, steps: int) -> Matrix:
    """From W = 0, `steps` steps of equation (4), each for all the classes at once."""
    W = [[0.0] * len(X[0]) for _ in range(max(y) + 1)]
    for _ in range(steps):
        W = [add(w, g, -rate) for w, g in zip(W, softmax_gradient(X, y, alpha, W))]
    return W


def learn(X: Matrix, y: Classes, alpha: float = 1.0, rate: float = 0.1, steps: int = 1000) -> Model:
    """Give the rows their 1, and descend: to one w for two classes, and otherwise to one each."""
    if max(y) == 1:
        return Model([descend(with_ones(X), y, alpha, rate, steps)])
    return Model(descend_softmax(with_ones(X), y, alpha, rate, steps))


def scores(model: Model, x: Vector) -> list[float]:
    """z for each class, just as `perceptron.scores` finds it. Their `softmax` gives each p."""
    return perceptron.scores(model, x)


def predict(model: Model, x: Vector) -> int:
    """The class with the highest score, and so the highest probability."""
    return argmax(scores(model, x))
