"""The frame of every classifier.

A model supplies two methods. `learn` gets checked rows and the class of each as a number from
0. `class_scores` gives one checked row a score for each class. The label, the probabilities
and the explanation all come from those scores, so they cannot disagree.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import inf
from typing import Any, Generic, TypeVar, cast

from ..maths.functions import argmax, log_or_minus_inf, log_sum_exp, softmax
from .errors import PyclfError, brief
from .estimator import Estimator
from .explanation import Explanation, Origin, Section, describe_row
from .inputs import Data, as_rows, as_table
from .labels import as_labels, check_not_measured, check_one_type
from .schema import Schema
from .values import Label, Row

RowType = TypeVar("RowType", bound=Row)
Self = TypeVar("Self", bound="Predictor")
Probabilities = Callable[[Data], list[list[float]]]


class Predictor(Estimator, ABC):
    """Anything that can be fitted and asked for labels: a model, a pipeline or a search."""

    classes_: list[Label]

    @abstractmethod
    def fit(self: Self, X: Data, y: Data) -> Self: ...

    @abstractmethod
    def predict(self, X: Data) -> list[Label]: ...

    @abstractmethod
    def explain(self, row: object, origin: Origin | None = None) -> Explanation: ...

    def score(self, X: Data, y: Data) -> float:
        """The share of rows that get the right label."""
        predicted = self.predict(X)
        labels = as_labels(y, rows=len(predicted))
        check_one_type([labels[0], predicted[0]], "y and the model")
        return sum(a == b for a, b in zip(labels, predicted)) / len(labels)


class Relay(Predictor):
    """A predictor with a model inside. It has these three methods only if that model does."""

    @abstractmethod
    def through(self, name: str) -> Probabilities: ...

    @property
    def predict_proba(self) -> Probabilities:
        return self.through("predict_proba")

    @property
    def predict_log_proba(self) -> Probabilities:
        return self.through("predict_log_proba")

    @property
    def decision_function(self) -> Callable[[Data], list[float] | list[list[float]]]:
        return self.through("decision_function")


class Classifier(Predictor, Generic[RowType]):
    """A model. `RowType` is `Vector` if it reads only numbers, and otherwise `Row`."""

    @abstractmethod
    def learn(self, rows: list[RowType], y: list[int]) -> None:
        """Work out the results. Row i belongs to `classes_[y[i]]`."""

    @abstractmethod
    def class_scores(self, row: RowType) -> list[float]:
        """A score for each class, in the order of `classes_`. The highest wins."""

    def choose(self, row: RowType) -> int:
        """The number of the winning class. A tie goes to the first."""
        return argmax(self.class_scores(row))

    def working(self, row: RowType, origin: Origin) -> list[Section]:
        """The steps from a row to its scores."""
        lines = list(zip(self.classes_, self.class_scores(row)))
        return [Section("Scores", ("class", "score"), lines, "The highest score wins.")]

    def fit(self: ModelSelf, X: Data, y: Data) -> ModelSelf:
        """Learn from the rows X and their labels y."""
        with self.fitting():
            table = as_table(X)
            labels = as_labels(y, rows=len(table))
            check_not_measured(labels, "y", most_whole=inf)
            self.schema_, rows = Schema.learn(table, self.reads)
            self.classes_ = sorted(set(labels))
            number = {label: c for c, label in enumerate(self.classes_)}
            self.learn(rows, [number[label] for label in labels])
        return self

    def checked(self, X: Data) -> list[RowType]:
        return cast("list[RowType]", self.read(X))

    def predict(self, X: Data) -> list[Label]:
        """The label of each row."""
        return [self.classes_[self.choose(row)] for row in self.checked(X)]

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The arithmetic behind the label of one row. `origin` is for pipelines to give."""
        [checked] = self.checked(one_row(row))
        sections = self.working(checked, origin or Origin({}, describe_row))
        scores = dict(zip(self.classes_, self.class_scores(checked)))
        return Explanation(sections, self.classes_[self.choose(checked)], scores)


ModelSelf = TypeVar("ModelSelf", bound=Classifier[Any])


class ShareClassifier(Classifier[RowType]):
    """A model whose scores are shares of some training rows, and so are probabilities already."""

    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return [self.class_scores(row) for row in self.checked(X)]

    def predict_log_proba(self, X: Data) -> list[list[float]]:
        return [list(map(log_or_minus_inf, shares)) for shares in self.predict_proba(X)]


class SoftmaxClassifier(Classifier[RowType]):
    """A model whose scores are logs of probabilities, but for a term that all classes share."""

    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return [softmax(self.class_scores(row)) for row in self.checked(X)]

    def predict_log_proba(self, X: Data) -> list[list[float]]:
        """The logs of the probabilities, finite even where those round to 0."""
        all_scores = map(self.class_scores, self.checked(X))
        return [[z - log_sum_exp(scores) for z in scores] for scores in all_scores]


def check_model(estimator: object) -> None:
    if not isinstance(estimator, Predictor):
        raise PyclfError(f"estimator must be a pyclf model, such as SVC(), not {brief(estimator)}.")
    estimator.check_settings()


def one_row(row: object) -> Data:
    """One row as an X. A table or frame of one row is an X already, and keeps its names."""
    if hasattr(row, "columns"):
        count = len(cast("list[object]", row))
        if count != 1:
            raise PyclfError(f"explain takes one row, but {brief(row)} has {count}.")
        return cast(Data, row)
    if hasattr(row, "to_dict") and all(isinstance(name, str) for name in row.to_dict()):
        return [dict(zip(row.to_dict(), as_rows([row])[0]))]  # a row of a pandas frame
    return [row]


def decisions(all_scores: list[list[float]]) -> list[float] | list[list[float]]:
    """Scores as `decision_function` gives them: for two classes, only that of the second."""
    return [scores[1] for scores in all_scores] if len(all_scores[0]) == 2 else all_scores


def method_of(model: object, name: str) -> Probabilities:
    """A method that not every model has. If it is absent, `hasattr` on a wrapper says so too."""
    return cast(Probabilities, getattr(model, name))
