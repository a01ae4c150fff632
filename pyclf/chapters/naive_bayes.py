"""Naive Bayes: ask which class would most probably have produced this row.

Write P(c | x) for the probability of class c, given the row x. The probability of c and x together
is both P(x) P(c | x) and P(c) P(x | c). Set the two equal, and Bayes' rule follows:

    P(c | x) = P(c) P(x | c) / P(x)                                      (1)

P(c | x) is the posterior, and P(c) the prior: the fraction of the training set that is in the
class. P(x), the evidence, is the sum of the numerators over all classes, and only makes the
posteriors add up to 1. P(x | c) is the likelihood. A model that learns it, and so could generate
new rows of each class, is called generative. The likelihood is the hard part, since the whole row
may never have been seen before. The naive step is to assume conditional independence: that within a
class, no feature says anything about another. Each can then be learnt alone:

    P(x | c) = P(x_1 | c) P(x_2 | c) ... P(x_d | c)                      (2)

A long product of small numbers rounds to 0, so we add logs, and the highest score wins:

    score_c = log P(c) + sum_j log P(x_j | c)                            (3)

To get (1) back, take e to each score and divide by the total, which is what `softmax` in
`maths/functions.py` does. It remains to learn P(x_j | c). That is done in one way for categories
and in another for numbers, and you can read either without the other.

Categorical naive Bayes
-----------------------

Suppose that n_cv of the n_c rows of class c have the value v. If v has the probability p, the
probability of what we saw is proportional to p^(n_cv) (1 - p)^(n_c - n_cv). The derivative of its
log with respect to p is n_cv / p - (n_c - n_cv) / (1 - p), which is 0 at p = n_cv / n_c. The value
that makes the data most probable is the maximum likelihood estimate, and here it is simply the
observed fraction.

But then one count of 0 makes the whole product (2) equal to 0, whatever the other features say. A
value that we have not seen yet is not impossible. So treat p itself as uncertain, and give it a
prior: how believable each p was before we saw any rows. For a feature with two values, take
p^alpha (1 - p)^alpha, which is highest at 1/2, and 0 at both ends. By Bayes' rule again, the most
probable p, given the data, is the one that maximises prior times likelihood: the maximum a
posteriori (MAP) estimate. That product is the likelihood as it would be if we had seen each value
alpha more times. For V values, and any alpha above 0, the same argument gives Laplace smoothing:

    P(v | c) = (n_cv + alpha) / (n_c + alpha V)                          (4)

Class 0 has one row, which is sunny. Class 1 has three, one of them sunny. With alpha = 1 and V = 2,
a sunny day gives class 0 the numerator 1/4 * (1 + 1) / (1 + 2) = 1/6, and class 1 gets
3/4 * (1 + 1) / (3 + 2) = 3/10. Divided by their sum, those are 5/14 and 9/14:

    >>> from ..maths.functions import softmax
    >>> model = learn([["sunny"], ["rainy"], ["rainy"], ["sunny"]], [1, 1, 1, 0])
    >>> [round(p, 4) for p in softmax(scores(model, ["sunny"]))], predict(model, ["sunny"])
    ([0.3571, 0.6429], 1)

Gaussian naive Bayes
--------------------

For a number v, use the Gaussian or normal density, the bell-shaped curve with the mean mu and the
standard deviation sigma. It is

    P(v | c) = e^(-((v - mu) / sigma)^2 / 2) / (sigma sqrt(2 pi))

and its log is

    log P(v | c) = -log(sigma sqrt(2 pi)) - ((v - mu) / sigma)^2 / 2     (5)

Sum that over the class's own values, and set its partial derivatives with respect to mu and sigma
to 0. The maximum likelihood estimates come out as the mean of those values, and their standard
deviation. A density is not a probability. But the probability of a value in a narrow interval
around v is the density times the interval's width. That width is the same for all classes, and
cancels in (1).

Both classes below have sigma = 1, with the means 1 and 7. At 3, the last term of (5) is -4/2 for
class 0 and -16/2 for class 1, so class 0 leads by 6:

    >>> model = learn([[0], [2], [6], [8]], [0, 0, 1, 1])
    >>> round(scores(model, [3])[0] - scores(model, [3])[1], 6), predict(model, [3])
    (6.0, 0)

Cost and limits
---------------

Cost: one pass over the n d values to learn, and d steps for each class to predict.

Naive Bayes fails when features repeat each other: (2) then counts the same information many times.
The predicted class is often still right, but the model is overconfident: its probabilities are far
too near 0 and 1.

A Gaussian also fails if a feature is constant within a class, as the corner of a picture may be.
Then sigma = 0, which (5) cannot take, so the code uses a sigma of at least 0.01. That avoids the
division by 0, but one unusual value of that feature still outweighs all the other features. So this
lower limit on sigma, known as variance smoothing, is really a hyperparameter. On the standardised
`digits` data, five folds give an accuracy of 0.88 with 0.01, and of 0.90 with 0.3.

Origin: the rule is from Bayes (1763), and Maron (1961) classified documents with it. Domingos and
Pazzani (1997) explain why the naive step does so little harm.

Engine: `engines/naive_bayes.py` takes sample weights, missing values and alpha = 0, and numbers in
any unit.
"""

from collections.abc import Sequence
from math import log, pi, sqrt
from typing import NamedTuple, Union

from ..maths.functions import argmax
from ..maths.matrix import Vector
from ..maths.moments import deviation, mean
from .baseline import Classes, class_counts, shares

Value = Union[str, float]  # a category, or a number

# Categories.

Categorical = dict[Value, float]  # P(v | c), for each value v


def fit_categorical(values: Sequence[Value], choices: set[Value], alpha: float) -> Categorical:
    """Equation (4) for each of the V `choices`, from the values of one feature in one class.

    >>> fit_categorical(["sunny", "sunny"], {"sunny", "rainy"}, alpha=1)["rainy"]
    0.25
    """
    return {v: (values.count(v) + alpha) / (len(values) + alpha * len(choices)) for v in choices}


def log_probability(categorical: Categorical, v: Value) -> float:
    """The log of (4). A value that training never saw says nothing, and gives 0."""
    return log(categorical[v]) if v in categorical else 0.0


# Numbers.


class Gaussian(NamedTuple):
    mu: float
    sigma: float


def fit_gaussian(values: Vector) -> Gaussian:
    """The mean and the standard deviation of one feature in one class. `deviation(values, mu)`
    finds the second. Equation (5) cannot take sigma = 0, so a sigma below 0.01 counts as 0.01.
    """
    mu = mean(values)
    return Gaussian(mu, max(deviation(values, mu), 0.01))


def log_density(gaussian: Gaussian, v: float) -> float:
    """Equation (5)."""
    return -log(gaussian.sigma * sqrt(2 * pi)) - ((v - gaussian.mu) / gaussian.sigma) ** 2 / 2


# Bayes' rule, which is the same for both.


class Model(NamedTuple):
    priors: list[float]
    likelihoods: list[list[Union[Categorical, Gaussian]]]  # by class, and then by feature


def learn(X: Sequence[Sequence[Value]], y: Classes, alpha: float = 1.0) -> Model:
    """The priors, and a likelihood for each class and feature. A feature that holds text is
    categorical, and its choices are its values in all the classes. Any other is Gaussian.
    """
    m = max(y) + 1
    model = Model(shares(class_counts(m, y)), [[] for _ in range(m)])
    for column in zip(*X):
        for c in range(m):
            values = [v for v, label in zip(column, y) if label == c]
            if isinstance(column[0], str):
                model.likelihoods[c].append(fit_categorical(values, set(column), alpha))
            else:
                model.likelihoods[c].append(fit_gaussian(values))
    return model


def scores(model: Model, x: Sequence[Value]) -> list[float]:
    """Equation (3), for each class."""
    totals = [log(prior) for prior in model.priors]
    for c, likelihoods in enumerate(model.likelihoods):
        for likelihood, v in zip(likelihoods, x):
            if isinstance(likelihood, Gaussian):
                totals[c] += log_density(likelihood, float(v))
            else:
                totals[c] += log_probability(likelihood, v)
    return totals


def predict(model: Model, x: Sequence[Value]) -> int:
    """The class with the highest posterior."""
    return argmax(scores(model, x))
