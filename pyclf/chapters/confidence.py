"""Confidence: how far can a measured accuracy be trusted, and is one model really better?

A test set is a random sample of the rows that a model will meet. Another sample would give another
accuracy. Call the model's true accuracy t, and the accuracy that we measured on n test rows p.
Score each test row 1 if it is right and 0 if it is wrong. That score has the mean t. Its square is
the same as itself, so its variance is t - t^2 = t (1 - t). If the rows are independent, so that one
says nothing about another, then their variances add up. So the sum of n scores has the variance
n t (1 - t), and p, which is that sum divided by n, has the variance t (1 - t) / n. The square root
of that is the standard error of p:

    standard error = sqrt(t (1 - t) / n)                                 (1)

So to halve the uncertainty takes four times the rows. With t = 0.9, a hundred rows give a standard
error of 0.03, and the third digit of such an accuracy means nothing.

Confidence intervals
--------------------

A mean of many independent numbers follows, nearly, the bell-shaped Gaussian distribution. (That is
the central limit theorem.) So in 95% of all test sets, p lies within 1.96 standard errors of t.
Call that number z; another z gives another percentage. A 95% confidence interval is a range, worked
out from the test set, that contains t for about 95% of all test sets.

A common approximation uses p in place of t in (1), and takes the interval from z standard errors
below p to z above it. But for 10 right of 10, that claims an accuracy of exactly 1. It is better to
ask which t could have given our p. Those are the t with

    (p - t)^2 <= z^2 t (1 - t) / n

That is a quadratic in t. Its two roots are the ends of Wilson's interval:

    t = (p + z^2 / (2 n) +- z sqrt(p (1 - p) / n + z^2 / (4 n^2))) / (1 + z^2 / n)       (2)

where +- is minus for the lower end, and plus for the upper. For 10 right of 10, and for 90 of 100:

    >>> [round(t, 2) for t in wilson_interval(1.0, 10)]
    [0.72, 1.0]
    >>> [round(t, 2) for t in wilson_interval(0.9, 100)]
    [0.83, 0.94]

Comparing two models
--------------------

Test both on the same rows, and do not simply look whether their intervals overlap. The two models
share their luck: a hard row is hard for both. Rows that both get right, or both get wrong, say
nothing about which is better. So count only the others. Let b be the number of rows that only the
first model gets right, and c the number that only the second does.

Suppose that the models are equally good. That supposition is called the null hypothesis. Each of
the b + c rows then goes to either model with the probability 1/2, and so adds 1 or -1 to b - c,
with the mean 0 and the variance 1. These variances add up to b + c. So the difference, measured in
standard errors, is the z statistic

    z = (b - c) / sqrt(b + c)                                            (3)

A z above 1.96 or below -1.96 happens by chance only about 5% of the time. That is McNemar's test.
When b + c is below about 25, the Gaussian is too rough, so count exactly. The rows can go in
2^(b + c) equally likely ways, and in comb(b + c, r) of those, a given model gets r rows.
(`comb(n, r)` is the binomial coefficient: the number of ways to choose r things from n.) So the
probability of a result at least as one-sided as ours, in favour of either model, is

    p-value = 2 sum_r comb(b + c, r) / 2^(b + c),   for r from 0 to min(b, c)            (4)

A p-value below 0.05 is called statistically significant. It is not the probability that the models
are equal, and it does not say that the difference is large enough to matter. Below, the first model
wins 5 rows and loses none. That has the p-value 2/32, so even this may be luck:

    >>> truth = [0, 0, 0, 0, 1, 1, 1, 1]
    >>> b, c = disagreements(truth, [0, 0, 0, 0, 1, 1, 1, 0], [1, 1, 1, 0, 0, 0, 1, 0])
    >>> b, c, p_value(b, c)
    (5, 0, 0.0625)

Nested cross-validation
-----------------------

Suppose that we cross-validate kNN for several k, and keep the best. Its accuracy is too optimistic,
for the reason in the previous chapter: the best of many noisy figures is partly lucky. The choice
of k is a part of learning, so it must be tested on rows that it did not see. Let `learn` choose k,
by an inner cross-validation on whatever rows it is given. Then cross-validate `learn` as a whole,
with outer folds. Each outer fold may choose another k. So the result judges the method, not one k.
The final model is then `learn` on all the rows.

Below, the feature is pure noise, so no method can expect more than 0.5. Yet the best k seems to do
better. The nested figure is noisy too, but it is as likely to be too low as too high:

    >>> from random import Random
    >>> random = Random(0)
    >>> X, y = [[random.random()] for _ in range(40)], [0, 1] * 20
    >>> round(max([knn_accuracy(X, y, k) for k in range(1, 20)]), 3)
    0.55
    >>> round(nested_accuracy(X, y, choices=range(1, 20)), 3)
    0.475

Cost and limits
---------------

Cost: (1) to (4) cost almost nothing. With 5 outer folds, 5 inner folds and 10 choices, nested
cross-validation makes more than 250 fits.

These methods fail when the test rows are not independent. A hundred rows from five patients may be
worth little more than five rows, and (2) is then far too narrow. Cross-validation's folds are not
independent either, since their training sets overlap, so for its pooled predictions (2) and (4) are
only a rough guide. And among twenty comparisons of equally good models, about one will be
significant by chance.

Origin: Wilson (1927) and McNemar (1947). Dietterich (1998) compared tests for classifiers, and
Varma and Simon (2006) measured the optimism that nested cross-validation removes.

It has no engine. The intervals that `pyclf train` prints come from `wilson_interval`.
"""

from collections.abc import Sequence
from math import comb, sqrt

from ..maths.matrix import Matrix
from ..maths.moments import mean
from . import neighbours
from .baseline import Classes
from .evaluation import cross_validate


def standard_error(t: float, n: int) -> float:
    """Equation (1).

    >>> round(standard_error(0.9, 100), 4)
    0.03
    """
    return sqrt(t * (1 - t) / n)


def wilson_interval(p: float, n: float, z: float = 1.96) -> tuple[float, float]:
    """Equation (2): the lower end, and the upper. In Python, z^2 is written `z**2`."""
    centre = p + z**2 / (2 * n)
    half_width = z * sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    divisor = 1 + z**2 / n
    return (centre - half_width) / divisor, (centre + half_width) / divisor


def disagreements(truth: Classes, first: Classes, second: Classes) -> tuple[int, int]:
    """The b and c of (3), from the true classes and the predictions of two models."""
    b = [one == true and other != true for true, one, other in zip(truth, first, second)]
    c = [one != true and other == true for true, one, other in zip(truth, first, second)]
    return sum(b), sum(c)


def mcnemar_z(b: float, c: float) -> float:
    """Equation (3). If b and c are both 0, z is 0.

    >>> mcnemar_z(17, 8)
    1.8
    """
    return (b - c) / sqrt(b + c) if b + c > 0 else 0.0


def p_value(b: int, c: int) -> float:
    """Equation (4), but at most 1. (If b = c, (4) counts the tie twice.) Python's whole
    numbers have no limit, but floats do, so keep to whole numbers until the division.
    """
    ways = sum([comb(b + c, r) for r in range(min(b, c) + 1)])
    all_ways: int = 2 ** (b + c)
    return min(2 * ways / all_ways, 1.0)


def knn_accuracy(X: Matrix, y: Classes, k: int, count: int = 5) -> float:
    """The mean of what `cross_validate` gives for kNN with this k, on `count` folds. It calls
    its first argument with only rows and classes, so give it
    `lambda rows, labels: neighbours.learn(rows, labels, k)`.
    """
    folds = cross_validate(
        lambda rows, labels: neighbours.learn(rows, labels, k), neighbours.predict, X, y, count
    )
    return mean(folds)


def learn(
    X: Matrix, y: Classes, choices: Sequence[int] = (1, 3, 7, 15), count: int = 5
) -> neighbours.Model:
    """kNN on all the rows, with the k that has the highest `knn_accuracy` on `count` folds. In a
    tie, the first such k in `choices`. This is the inner cross-validation.
    """
    return neighbours.learn(X, y, max(choices, key=lambda k: knn_accuracy(X, y, k, count)))


def nested_accuracy(X: Matrix, y: Classes, choices: Sequence[int], count: int = 5) -> float:
    """The mean of what `cross_validate` gives for this chapter's `learn`, with these choices. The
    outer and the inner cross-validation both have `count` folds.
    """
    folds = cross_validate(
        lambda rows, labels: learn(rows, labels, choices, count), neighbours.predict, X, y, count
    )
    return mean(folds)


scores, predict = neighbours.scores, neighbours.predict  # only the learning has changed
