"""Decisions: what to do with a probability, when some mistakes are worse than others.

So far we have predicted the most probable class, which makes the fewest mistakes. But to miss a
cancer is worse than to order one test too many. A probability is not yet a decision.

Costs
-----

Write cost[c][h] for the cost of predicting h when the true class is c. That table is the cost
matrix. We do not know a new row's class, but we know its probabilities. So the mean cost of
predicting h for rows like this one is

    expected cost of h = sum_c P(c | x) cost[c][h]                       (1)

and the best decision is the h with the lowest expected cost. Take two classes, and let a right
answer cost nothing. Write C_FP for the cost of a false positive, C_FN for that of a false negative,
and p for the probability of class 1. To predict 1 is expected to cost (1 - p) C_FP, and to predict
0 is expected to cost p C_FN. So predict 1 when p is above the

    threshold = C_FP / (C_FP + C_FN)                                     (2)

If a false negative costs nine times as much as a false positive, that is 0.1. A patient with
p = 0.2 is probably well, and should still be treated:

    >>> best_threshold(C_FP=1, C_FN=9)
    0.1
    >>> expected_costs([0.8, 0.2], [[0, 1], [9, 0]])
    [1.8, 0.8]

This needs calibrated probabilities, as in the previous chapter. And often nobody can name the
costs, but somebody can name a goal, such as a recall of 0.9. Then take the highest threshold that
reaches the goal, which gives the fewest false positives. That works for any score. A threshold is a
hyperparameter, so choose it on a validation set or on out-of-fold scores, never on the test set.

The precision-recall curve
--------------------------

When positive rows are rare, the ROC curve can look good for a model that is of little use. With 10
ill people among 1,010, a false positive rate of only 0.05 means 50 false positives, so the
precision is 1/6 at best. The precision-recall curve shows that. It plots the precision against the
recall, for every threshold. As the threshold falls the recall rises, and the precision tends to
fall. To describe the curve by one number, multiply the rise in recall at each threshold by the
precision there:

    average precision = sum over the thresholds of (rise in recall) * precision          (3)

A perfect ranking gives 1. Guessing gives about the fraction of the rows that are positive, not 1/2.
Below, the best score is a positive row's, then comes a negative row, and then the other positive:

    >>> curve = precision_recall_curve(positives=[0.9, 0.4], negatives=[0.6])
    >>> [(recall, round(precision, 2)) for recall, precision in curve]
    [(0.5, 1.0), (0.5, 0.5), (1.0, 0.67)]
    >>> round(average_precision(curve), 2)  # 1/2 * 1 + 0 * 1/2 + 1/2 * 2/3
    0.83

Rare classes
------------

A model may give a rare class the right probabilities and still never predict it, because they never
pass 1/2. The simplest remedy is to move the threshold. Another is to give each row a class weight
in the loss. If class c has n_c of the n rows, the balanced weights give every class the same total:

    weight for class c = n / (m n_c)                                     (4)

A third remedy is resampling: to copy random rows of the rare classes (oversampling), or to drop
rows of the common ones (undersampling). To include a row twice has the same effect as to give it
the weight 2. So weights and resampling do much the same thing: they change the prior, which moves
the threshold. They add no information, and afterwards the model's probabilities are no longer
calibrated.

Resample only the training rows, inside each fold. If you oversample first and split afterwards,
then copies of one row fall into both the training set and the test set. That is leakage, and it can
make kNN seem to have a recall of 1 on pure noise. The test set must also keep the true proportions
of the classes, or its precision means nothing.

Groups of people
----------------

A model that is good on the whole can be bad for one group, such as women, or the old. So work out
both error rates for each group alone:

    false positive rate = FP / (FP + TN)                                 (5)
    false negative rate = FN / (FN + TP)                                 (6)

If both are the same in all groups, the model is said to have equalised odds (which is only a name:
no odds are worked out). To leave the group out of the features does not ensure that, since other
features can stand in for it. Here the model is right for three rows in four, but every mistake is a
false negative in group b:

    >>> truth, predictions = [0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 1, 1, 0, 0, 0, 0]
    >>> rates_by_group(truth, predictions, groups="aaaabbbb")
    {'a': (0.0, 0.0), 'b': (0.0, 1.0)}

Equalised odds is one of several definitions of fairness. Another asks for the same precision in
each group. If the fraction q of a group is positive, and FPR and FNR are (5) and (6), then

    precision = q (1 - FNR) / (q (1 - FNR) + (1 - q) FPR)

So two groups with different q cannot have both the same error rates and the same precision, unless
the model gives no false positives, or no true ones. Which matters more is a question for the people
whom the decisions affect. No formula answers it.

A model that decides by cost
----------------------------

`learn` puts a cost matrix on top of logistic regression. By default, a mistake costs the weight (4)
of the row's true class, which aims at the highest balanced accuracy. With four rows of class 0 and
two of class 1, the threshold is then 1/3, and x = 3.5 is called positive although its p is below
1/2:

    >>> model = learn([[0], [1], [2], [4], [3], [5]], [0, 0, 0, 0, 1, 1])
    >>> model.costs
    [[0.0, 0.75], [1.5, 0.0]]
    >>> logistic.predict(model.base_model, [3.5]), predict(model, [3.5])
    (0, 1)

Cost and limits
---------------

Cost: m^2 steps for each decision. The precision-recall curve takes n steps for each of n
thresholds.

The best threshold is wrong when the probabilities are not calibrated, and when the classes come in
other proportions than they did in training. And the error rates of a small group are very
uncertain, so give each its confidence interval.

Origin: Elkan (2001) for costs and resampling, and Davis and Goadrich (2006) for the curve.
Equalised odds is from Hardt, Price and Srebro (2016), and the conflict with precision from
Chouldechova (2017).

It has no engine. The estimators take `class_weight`, `FixedThresholdClassifier` applies a
threshold, and `pyclf train --recall` chooses one with `threshold_for_recall`.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Optional

from ..maths.functions import argmax, softmax
from ..maths.matrix import Matrix, Vector, dot, transpose
from . import logistic, perceptron
from .baseline import Classes, class_counts
from .evaluation import Tally, confusion_matrix, precision, recall

# Costs and thresholds.


def expected_costs(P: Vector, costs: Matrix) -> list[float]:
    """Equation (1) for each h, where P holds the row's probability of each class."""
    return [dot(P, column) for column in transpose(costs)]


def best_threshold(C_FP: float, C_FN: float) -> float:
    """Equation (2)."""
    return C_FP / (C_FP + C_FN)


def threshold_for_recall(positives: Vector, wanted: float) -> float:
    """The highest threshold whose recall is at least `wanted`, which is above 0 and at most 1.
    `positives` are the scores of the positive rows. A score that equals the threshold is predicted
    positive, so the answer is one of them.

    >>> threshold_for_recall([0.2, 0.9, 0.4, 0.7], wanted=0.6)
    0.4
    """
    ranked, found = sorted(positives, reverse=True), 1
    while found / len(ranked) < wanted:
        found += 1
    return ranked[found - 1]


def precision_recall_curve(positives: Vector, negatives: Vector) -> list[tuple[float, float]]:
    """From the scores of the positive and of the negative rows, the points (recall, precision).
    There is one for each different score as the threshold, from the highest score down.
    """
    curve = []
    for threshold in sorted({*positives, *negatives}, reverse=True):
        TP = sum([score >= threshold for score in positives])
        FP = sum([score >= threshold for score in negatives])
        counts = Tally(TP, FP, len(positives) - TP)
        curve.append((recall(counts), precision(counts)))
    return curve


def average_precision(curve: Sequence[tuple[float, float]]) -> float:
    """Equation (3), from the points of such a curve. Before the first point, the recall is 0."""
    total, recall_before = 0.0, 0.0
    for recall_here, precision_here in curve:
        total += (recall_here - recall_before) * precision_here
        recall_before = recall_here
    return total


# Rare classes.


def balanced_weights(counts: Vector) -> list[float]:
    """Equation (4) for each class, from each n_c.

    >>> balanced_weights([8, 2])
    [0.625, 2.5]
    """
    n, m = sum(counts), len(counts)
    return [n / (m * n_c) for n_c in counts]


def oversample(X: Matrix, y: Classes, random: Random) -> tuple[Matrix, Classes]:
    """A larger training set: all these rows, and enough copies to make every class as large as the
    largest. For each copy, draw a row of its class at random; the same row may come again.
    Any order will do.
    """
    counts, indices = class_counts(max(y) + 1, y), list(range(len(y)))
    for c, n_c in enumerate(counts):
        members = [i for i, label in enumerate(y) if label == c]
        indices += [random.choice(members) for _ in range(max(counts) - n_c)]
    return [X[i] for i in indices], [y[i] for i in indices]


# Groups of people.


def error_rates(truth: Classes, predictions: Classes) -> tuple[float, float]:
    """Equations (5) and (6), for the classes 0 and 1. Here 0 / 0 counts as 0."""
    [TN, FP], [FN, TP] = confusion_matrix(2, truth, predictions)
    return FP / (FP + TN) if FP else 0.0, FN / (FN + TP) if FN else 0.0


def rates_by_group(
    truth: Classes, predictions: Classes, groups: Sequence[str]
) -> dict[str, tuple[float, float]]:
    """For each different group, the `error_rates` of its rows. `groups` holds each row's group."""
    rates = {}
    for group in sorted(set(groups)):
        members = [i for i in range(len(groups)) if groups[i] == group]
        rates[group] = error_rates([truth[i] for i in members], [predictions[i] for i in members])
    return rates


# A classifier that minimises the expected cost.


class Model(NamedTuple):
    base_model: perceptron.Model  # from `logistic.learn`
    costs: Matrix


def learn(X: Matrix, y: Classes, costs: Optional[Matrix] = None) -> Model:
    """`logistic.learn(X, y)`, with a cost matrix. If `costs` is None, then a right answer costs 0,
    and every mistake on a row of class c costs that class's entry in `balanced_weights`.
    `class_counts(m, y)` gives each n_c.
    """
    if costs is None:
        m = max(y) + 1
        weights = balanced_weights(class_counts(m, y))
        costs = [[0.0 if h == c else weights[c] for h in range(m)] for c in range(m)]
    return Model(logistic.learn(X, y), costs)


def scores(model: Model, x: Vector) -> list[float]:
    """Minus (1) for each class, so that the highest score still wins. The probabilities are the
    `softmax` of the base model's `logistic.scores`.
    """
    P = softmax(logistic.scores(model.base_model, x))
    return [-cost for cost in expected_costs(P, model.costs)]


def predict(model: Model, x: Vector) -> int:
    """The class with the lowest expected cost."""
    return argmax(scores(model, x))
