"""The base classes of the models.

A classifier supplies two things: `learn`, and the class scores of one row. The label, the
probabilities and the explanation all come from those scores, so they cannot disagree.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import compress
from math import inf
from typing import Any, ClassVar, Generic, TypeVar, cast

from ..chapters.multiclass import lead
from ..guards.errors import PyclfError
from ..guards.limits import check_probabilities, check_training
from ..maths.functions import argmax, log_or_minus_inf, log_softmax, softmax
from ..maths.matrix import Vector
from ..table.labels import as_labels, check_not_measured
from ..table.values import Label, Row
from .arrays import arrays_for_arrays
from .encoded_rows import in_memory, narrowest
from .estimator import cached, check_exportable
from .explanation import Explanation, Origin, Section, describe_row
from .formulas import Formula, compose
from .inputs import Data, one_row
from .optional import Decisions, optional_method
from .predictor import Predictor
from .schema import Schema
from .weights import as_weights, has_parameter

RowType = TypeVar("RowType", bound=Row)
Self = TypeVar("Self", bound="Classifier[Any]")


class Classifier(Predictor, Generic[RowType]):
    """A model. `RowType` is `Vector` if it reads only numbers, and otherwise `Row`."""

    by_columns: ClassVar[bool] = False  # if so, `learn` may get rows that are `Wide`
    per_class: ClassVar[bool] = True  # `learn` keeps about a number for each row and class

    @abstractmethod
    def learn(self, rows: list[RowType], y: list[int]) -> None:
        """Work out the results. Row i belongs to `classes_[y[i]]`.

        A model that can weigh rows takes a third argument, `weights=None`. All are above 0.
        """

    def class_scores(self, row: RowType) -> list[float]:
        """A score for each class, in the order of `classes_`. The highest wins."""
        return self.scorer(row)

    def formula(self) -> Formula:
        """`class_scores` as a function of the book. A model gives either this or that."""
        raise NotImplementedError(f"{type(self).__name__} needs a method class_scores(row).")

    @cached
    def scorer(self) -> Callable[[RowType], list[float]]:
        return self.formula()

    def choose(self, row: RowType) -> int:
        """The number of the winning class. A tie goes to the first."""
        return argmax(self.class_scores(row))

    def working(self, row: RowType, origin: Origin) -> list[Section]:
        """The steps from a row to its scores."""
        lines = list(zip(self.class_list, self.class_scores(row)))
        return [Section("Scores", ("class", "score"), lines, "The highest score wins.")]

    def fit(self: Self, X: Data, y: Data, *weights: Any, **named: Any) -> Self:
        """Learn from the rows X and their labels y. For `sample_weight`, see `WeightedClassifier`."""
        return self.fit_rows(X, y, *weights, **named)

    def fit_rows(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        with self.fitting(X):
            table = self.table_of(X)
            labels, weights = as_labels(y, rows=len(table)), as_weights(sample_weight, len(table))
            check_not_measured(labels, "y", most_whole=inf)
            check_training(len(table), narrowest(table.rows), len(set(labels)) * self.per_class)
            self.schema_, checked = Schema.learn(table, self.reads, weights)
            rows = cast("list[RowType]", checked if self.by_columns else in_memory(checked))
            labels = list(compress(labels, weights)) if weights else labels
            self.classes_ = sorted(set(labels))
            number = {label: c for c, label in enumerate(self.class_list)}
            numbers = [number[label] for label in labels]
            if weights is None:
                self.learn(rows, numbers)
            elif has_parameter(self.learn, "weights"):
                self.learn(rows, numbers, **{"weights": list(filter(None, weights))})
                self.renumber([i for i, weight in enumerate(weights) if weight])
            else:
                raise PyclfError(
                    f"{type(self).__name__} takes no sample_weight. Repeat the rows instead, or "
                    "choose another model."
                )
        return self

    def renumber(self, places: list[int]) -> None:
        """For a result that names training rows: row i of `learn` was row `places[i]` of X."""

    def checked(self, X: Data) -> Sequence[RowType]:
        return cast("Sequence[RowType]", self.read(X))

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        rows, classes = self.checked(X), self.class_list
        return [classes[self.choose(row)] for row in rows]

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The arithmetic behind the label of one row. `origin` is for pipelines to give."""
        [checked] = self.checked(one_row(row))
        shown = self.schema_.shown_row
        given = dict(zip(self.schema_.names, shown(checked)))
        sections = self.working(
            checked, origin or Origin(given, lambda own: describe_row(shown(own)))
        )
        scores = dict(zip(self.class_list, self.class_scores(checked)))
        return Explanation(sections, self.class_list[self.choose(checked)], scores)

    def from_scores(self) -> dict[str, Formula]:
        """How each method gets its result from the class scores. For `decision_function` that
        holds with two classes; with more it gives the scores themselves.
        """
        probable = hasattr(self, "predict_proba")
        return {"predict": argmax} if probable else {"predict": argmax, "decision_function": lead}

    decision_function = optional_method[Decisions](
        "The scores. With two classes there is one a row, and above 0 means `classes_[1]`."
    )

    def check_offers(self, method: str) -> None:
        if method not in self.from_scores():
            raise AttributeError(f"{type(self).__name__} has predict_proba instead.")

    def results(self, method: str, X: Data) -> list[list[float]]:
        finish, rows = self.from_scores()[method], self.checked(X)
        if method != "decision_function" or len(self.class_list) == 2:
            check_probabilities(len(rows), len(self.class_list))
            return [finish(self.class_scores(row)) for row in rows]
        return list(map(self.class_scores, rows))

    def exported(self, method: str) -> Formula:
        check_exportable(self)
        whole = method == "decision_function" and len(self.class_list) != 2
        finish = [] if whole else [self.from_scores()[method]]
        return compose(*self.schema_.exported(), self.formula(), *finish)


class WeightedClassifier(Classifier[RowType]):
    """A model whose `learn` takes weights, and whose `fit` says so.

    Other libraries pass weights to any `fit` that names them, so that of `Classifier` does not.
    """

    def fit(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the rows X and their labels y. A weight scales its row's loss."""
        return self.fit_rows(X, y, sample_weight)


def log_probabilities(probabilities: Vector) -> list[float]:
    return [log_or_minus_inf(p) for p in probabilities]


class ShareClassifier(Classifier[RowType]):
    """A model whose scores are probabilities already, such as shares of some training rows."""

    def from_scores(self) -> dict[str, Formula]:
        return {"predict": argmax, "predict_proba": list, "predict_log_proba": log_probabilities}

    @arrays_for_arrays
    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return self.results("predict_proba", X)

    @arrays_for_arrays
    def predict_log_proba(self, X: Data) -> list[list[float]]:
        return self.results("predict_log_proba", X)


class SoftmaxClassifier(Classifier[RowType]):
    """A model whose scores are logs of probabilities, but for a term that all classes share."""

    def from_scores(self) -> dict[str, Formula]:
        return {"predict": argmax, "predict_proba": softmax, "predict_log_proba": log_softmax}

    @arrays_for_arrays
    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return self.results("predict_proba", X)

    @arrays_for_arrays
    def predict_log_proba(self, X: Data) -> list[list[float]]:
        """The logs of the probabilities, finite even where those round to 0."""
        return self.results("predict_log_proba", X)
