"""Many classes, from a model that tells only two apart.

One against the rest: for each of the m classes, fit a model to the question "is it this one?".
Each gives a row a score z_c, its log odds of yes, and the highest wins. The m answers
sigmoid(z_c) were learnt apart and need not add up to 1, so divide by their sum:

    P(c | x) = sigmoid(z_c) / sum_e sigmoid(z_e)                         (1)

Far from the data every model says no, and (1) rounds to 0 / 0. Writing each sigmoid as e to its
own log shows that (1) is softmax(log_sigmoid(z)), which has no such trouble.

One against one: fit a model to each of the m (m - 1) / 2 pairs of classes, on their rows alone,
and let each vote. Votes can tie (a beats b, b beats c, c beats a), so let t_c be the sum of the
margins by which c won, less those by which it lost, and score

    score_c = votes_c + t_c / (3 (|t_c| + 1))                            (2)

The second term lies between -1/3 and 1/3, so it can break a tie and can never overturn a vote.

    >>> pairs(3)
    [(0, 1), (0, 2), (1, 2)]
    >>> [round(score, 2) for score in tally([-1.0, 3.0, -1.0], 3)]  # 0 beats 1, 2 beats 0, ...
    [0.78, 1.0, 1.22]

Cost: m fits on all n rows, against m (m - 1) / 2 fits on about 2 n / m rows each. If a fit costs
n^2, as an SVM's does, the many small fits are cheaper.

One against the rest fails with a straight-line model when a class lies between two others, for
no line parts it from the rest. One against one has few rows for each model.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import fsum
from typing import cast

from ..core.base import (
    Classifier,
    Predictor,
    Probabilities,
    check_model,
    clone,
    decisions,
    method_of,
)
from ..core.explanation import Origin, Section
from ..core.schema import Reads
from ..core.table import Data
from ..core.values import Row, show
from ..maths.functions import TIE, log_sigmoid, softmax
from ..maths.matrix import Vector
from . import workings


def log_odds(model: Predictor, row: Row) -> float:
    """How strongly a two-class model prefers its second class: log(p / (1 - p))."""
    if hasattr(model, "decision_function"):
        return cast(float, model.decision_function([row])[0])
    no, yes = method_of(model, "predict_log_proba")([row])[0]
    return yes - no


def normalised(scores: Vector) -> list[float]:
    """Equation (1)."""
    return softmax(list(map(log_sigmoid, scores)))


def pairs(classes: int) -> list[tuple[int, int]]:
    return list(combinations(range(classes), 2))


def margin(model: Predictor, row: Row) -> float:
    """By how much the second class wins. Unlike log odds it is finite, so it can be summed."""
    if hasattr(model, "decision_function"):
        return log_odds(model, row)
    no, yes = method_of(model, "predict_proba")([row])[0]
    return yes - no


def votes_and_margins(margins: Vector, classes: int) -> tuple[list[int], list[float]]:
    """For each class, votes_c and t_c. A margin above 0 is a win for the second of its pair."""
    votes = [0] * classes
    own: list[list[float]] = [[] for _ in range(classes)]
    for (first, second), z in zip(pairs(classes), margins):
        votes[second if z > TIE else first] += 1
        own[first].append(-z)
        own[second].append(z)
    return votes, list(map(fsum, own))


def tally(margins: Vector, classes: int) -> list[float]:
    """Equation (2)."""
    return [v + t / (3 * (abs(t) + 1)) for v, t in zip(*votes_and_margins(margins, classes))]


@dataclass(eq=False, repr=False)
class Wrapper(Classifier[Row]):
    """Copies of `estimator`, each fitted to a question of yes or no, and kept in `estimators_`."""

    estimator: Predictor

    def learn(self, rows: list[Row], y: list[int]) -> None:
        self.estimators_ = [
            clone(self.estimator).fit(self.schema_.table(own), answers)
            for own, answers in self.questions(rows, y)
        ]

    @abstractmethod
    def questions(self, rows: list[Row], y: list[int]) -> Iterator[tuple[list[Row], list[bool]]]:
        """For each copy, its rows and their answers."""

    @property
    def reads(self) -> Reads:
        return self.estimator.reads._replace(one_message=False)

    def check_settings(self) -> None:
        check_model(self.estimator)

    def decision_function(self, X: Data) -> list[float] | list[list[float]]:
        """The scores. With two classes there is one a row, and above 0 means `classes_[1]`."""
        return decisions([self.class_scores(row) for row in self.checked(X)])


class OneVsRestClassifier(Wrapper):
    """One model for each class, against all the others. Two classes need only one."""

    def questions(self, rows: list[Row], y: list[int]) -> Iterator[tuple[list[Row], list[bool]]]:
        for c in self.asked():
            yield rows, [label == c for label in y]

    def asked(self) -> range:
        """The classes that have a model."""
        return range(0 if len(self.classes_) > 2 else 1, len(self.classes_))

    def class_scores(self, row: Row) -> list[float]:
        scores = [log_odds(model, row) for model in self.estimators_]
        return [-scores[0], scores[0]] if len(scores) == 1 else scores or [0.0]

    @property
    def predict_proba(self) -> Probabilities:
        """Equation (1) for each row, if the estimator has probabilities."""
        method_of(self.estimator, "predict_proba")
        return lambda X: [normalised(self.class_scores(row)) for row in self.checked(X)]

    def working(self, row: Row, origin: Origin) -> list[Section]:
        sections = []
        for c, model in zip(self.asked(), self.estimators_):
            question = f"Is it {show(self.classes_[c])}?"
            sections += workings.under(question, model.explain(row, origin).sections)
        scores = self.class_scores(row)
        shares = normalised(scores) if hasattr(self, "predict_proba") else None
        return [*sections, workings.against_the_rest(self.classes_, scores, shares)]


class OneVsOneClassifier(Wrapper):
    """One model for each pair of classes, and a vote."""

    def questions(self, rows: list[Row], y: list[int]) -> Iterator[tuple[list[Row], list[bool]]]:
        for pair in pairs(len(self.classes_)):
            members = [i for i, c in enumerate(y) if c in pair]
            yield [rows[i] for i in members], [y[i] == pair[1] for i in members]

    def margins(self, row: Row) -> list[float]:
        return [margin(model, row) for model in self.estimators_]

    def class_scores(self, row: Row) -> list[float]:
        return tally(self.margins(row), len(self.classes_))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        sections, winner, m = [], self.choose(row), len(self.classes_)
        for pair, model in zip(pairs(m), self.estimators_):
            if winner in pair:
                first, second = (show(self.classes_[c]) for c in pair)
                question = f"Is it {second} rather than {first}?"
                sections += workings.under(question, model.explain(row, origin).sections)
        margins = self.margins(row)
        return sections + workings.pairwise(
            self.classes_, pairs(m), margins, *votes_and_margins(margins, m), tally(margins, m)
        )
