"""AdaBoost: add weak learners one by one, each trained mostly on the mistakes so far.

A weak learner is a model that does only a little better than guessing. Ours is a stump: a tree with
one split. A forest averages deep trees that were grown independently, to lower their variance.
Boosting adds up shallow ones that are grown in turn, to lower their bias.

One round
---------

In this chapter no weight belongs to a feature. Each training row i has a sample weight w_i, at
first 1 / n. Each round finds the stump with the least weighted error,

    error = the sum of w_i over the rows that the stump gets wrong       (1)

and gives that stump a weight, alpha, in the final vote. The smaller its error, the larger is its
vote weight:

    alpha = log((1 - error) / error) + log(m - 1)                        (2)

Then the rows that it got wrong get more weight, so that the next stump must pay attention to them:

    new w_i = w_i e^alpha if row i was wrong, and otherwise w_i          (3)

and all the weights are divided by their sum. To predict, let the stumps vote:

    score_c = the sum of alpha over the stumps that answer c             (4)

That is AdaBoost. For two classes the last term of (2) is 0. For m classes, guessing has the error
1 - 1/m, and that term keeps alpha above 0 for any stump that does better. This form is called
SAMME.

Where (2) and (3) come from
---------------------------

Take two classes, y = -1 and +1, and let F(x) be the sum of alpha times each stump's answer, -1 or
+1. AdaBoost lowers the exponential loss, sum_i e^(-y_i F(x_i) / 2), one stump at a time. Call row
i's term in that sum w_i. A new stump multiplies it by e^(alpha/2) if it is wrong there, and by
e^(-alpha/2) if it is right. Apart from a factor that all rows share, that is (3). And it multiplies
the whole loss by

    error e^(alpha/2) + (1 - error) e^(-alpha/2)

whose derivative with respect to alpha is 0 at (2). The factor is then 2 sqrt(error (1 - error)),
which is below 1 if the error is below 1/2. Every mistake of the vote adds at least 1 to the loss,
so the training error is driven to 0, as long as each stump beats guessing by some fixed amount.

Many books put the half in alpha instead. They write alpha = 1/2 log((1 - error) / error), and
multiply w_i by e^alpha if row i was wrong and by e^-alpha if it was right. After the division by
their sum, the sample weights are the same as ours. Every vote weight is half of ours, so the
predictions are the same too.

By hand
-------

The values 1 to 5 have the classes 0, 0, 1, 1, 0, and no stump gets them all right. The best one
splits at 2.5, and misses only the last row. Its error is 1/5, so alpha = log 4, and by (3) that row
then weighs as much as all the others together. Three stumps get every row right:

    >>> X, y = [[1], [2], [3], [4], [5]], [0, 0, 1, 1, 0]
    >>> best_stump(X, y, [0.2] * 5)
    Stump(split=Split(feature=0, threshold=2.5), left=0, right=1)
    >>> [round(w, 3) for w in reweighted([0.2] * 5, [False] * 4 + [True], log(4))]
    [0.125, 0.125, 0.125, 0.125, 0.5]
    >>> [predict(learn(X, y, count=3), x) for x in X]
    [0, 0, 1, 1, 0]

Cost and limits
---------------

Cost: n log n for each feature in each round.

AdaBoost fails on wrong labels, since (3) gives such a row more and more weight. A sum of stumps
adds a separate effect for each feature, so it cannot learn an interaction such as XOR. And a stump
can name only two classes, so it is too weak where there are many. `boosting.py` has a loss that
grows less steeply, and larger trees.

Origin: Freund and Schapire (1997). Friedman, Hastie and Tibshirani (2000) explained it by the
exponential loss, and SAMME is from Zhu and others (2009).

It has no engine, and no estimator.
"""

from math import exp, inf, log
from typing import NamedTuple

from ..maths.functions import argmax, midpoint
from ..maths.matrix import Matrix, Vector, transpose
from .baseline import Classes, shares
from .tree import Split


class Stump(NamedTuple):
    split: Split
    left: int  # its answer for the rows that go left
    right: int


def answer(stump: Stump, x: Vector) -> int:
    """The class that a stump gives to x."""
    return stump.left if x[stump.split.feature] <= stump.split.threshold else stump.right


def class_weights(y: Classes, w: Vector) -> list[float]:
    """For each class from 0 to max(y), the sum of the weights of its rows."""
    return [sum([w_i for w_i, label in zip(w, y) if label == c]) for c in range(max(y) + 1)]


def best_stump(X: Matrix, y: Classes, w: Vector) -> Stump:
    """A stump with the least (1). Each side answers with the class of most weight. If no split
    beats giving every row one answer, a threshold of `inf` does that.

    For each feature, sort the rows, start with all on the right, and move them left one by one. A
    split must be better by more than rounding.
    """
    totals = class_weights(y, w)
    best, most_right = Stump(Split(0, inf), argmax(totals), argmax(totals)), max(totals)
    for j, column in enumerate(transpose(X)):
        rows = sorted(zip(column, y, w))
        left, right = [0.0] * len(totals), list(totals)
        for (value, c, w_i), (following, _, _) in zip(rows, rows[1:]):
            left[c] += w_i
            right[c] -= w_i
            if value < following and max(left) + max(right) > most_right + 1e-12:
                best = Stump(Split(j, midpoint(value, following)), argmax(left), argmax(right))
                most_right = max(left) + max(right)
    return best


def say(error: float, m: int) -> float:
    """A stump's vote weight, the alpha of (2). A perfect stump would get infinity, so an error
    below 1e-10 counts as 1e-10.
    """
    error = max(error, 1e-10)
    return log((1 - error) / error) + log(m - 1)


def reweighted(w: Vector, wrong: list[bool], alpha: float) -> list[float]:
    """Equation (3), divided by the sum. `wrong` says of each row whether the stump missed it."""
    return shares([w_i * exp(alpha) if missed else w_i for w_i, missed in zip(w, wrong)])


class Model(NamedTuple):
    stumps: list[Stump]
    alphas: list[float]  # the vote weight of each
    m: int


def learn(X: Matrix, y: Classes, count: int = 50) -> Model:
    """Start from equal weights. In each of `count` rounds find the best stump, keep it with its
    vote weight, and reweight the rows.
    """
    model, w = Model([], [], max(y) + 1), [1 / len(X)] * len(X)
    for _ in range(count):
        stump = best_stump(X, y, w)
        wrong = [answer(stump, x) != label for x, label in zip(X, y)]
        alpha = say(sum([w_i for w_i, missed in zip(w, wrong) if missed]), model.m)
        w = reweighted(w, wrong, alpha)
        model.stumps.append(stump)
        model.alphas.append(alpha)
    return model


def scores(model: Model, x: Vector) -> list[float]:
    """Equation (4), for each class."""
    totals = [0.0] * model.m
    for stump, alpha in zip(model.stumps, model.alphas):
        totals[answer(stump, x)] += alpha
    return totals


def predict(model: Model, x: Vector) -> int:
    """The class that wins the weighted vote."""
    return argmax(scores(model, x))
