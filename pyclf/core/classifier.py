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
from ..guards.limits import check_probabilities, check_training_size
from ..maths.functions import argmax, log_or_minus_inf, log_softmax, softmax
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.labels import as_labels, check_not_measured
from ..table.values import Label, Row
from .arrays import arrays_for_arrays
from .encoded_rows import in_memory, stored_width
from .estimator import cached, check_exportable
from .explanation import Explanation, Origin, Section, describe_row
from .formulas import Formula, compose
from .inputs import Data, one_row
from .optional import Decisions, optional_method
from .predictor import Predictor
from .schema import Schema
from .weights import as_weights, has_parameter, non_zero_weights

RowType = TypeVar("RowType", bound=Row)
Self = TypeVar("Self", bound="Classifier[Any]")


class Classifier(Predictor, Generic[RowType]):
    """A model. `RowType` is `Vector` if it reads only numbers, and otherwise `Row`."""

    by_columns: ClassVar[bool] = False  # if so, `learn` may get `EncodedRows` instead of a list
    keeps_score_per_class: ClassVar[bool] = (
        True  # if so, `learn` keeps about a number for each row and class
    )

    @abstractmethod
    def learn(self, rows: list[RowType], y: list[int]) -> None:
        """Work out the results. Row i belongs to `classes_[y[i]]`.

        A model that can weigh rows takes a third argument, `weights=None`. All are above 0.
        """

    def class_scores(self, row: RowType) -> list[float]:
        """A score for each class, in the order of `classes_`. The highest wins."""
        return self.scorer(row)

    def formula(self) -> Formula:
        """`class_scores` as an exportable `Formula`. A model overrides one of the two."""
        raise NotImplementedError(f"{type(self).__name__} needs a method class_scores(row).")

    @cached
    def scorer(self) -> Callable[[RowType], list[float]]:
        """The `formula`, built once after each fit."""
        return self.formula()

    def predicted_index(self, row: RowType) -> int:
        """The index of the class with the highest score for this row. A tie goes to the first."""
        return argmax(self.class_scores(row))

    def working(self, row: RowType, origin: Origin) -> list[Section]:
        """The tables in which `explain` shows how a row leads to its scores."""
        lines = list(zip(self.class_list, self.class_scores(row)))
        return [Section("Scores", ("class", "score"), lines, "The highest score wins.")]

    def fit(self: Self, X: Data, y: Data, *weights: Any, **keywords: Any) -> Self:
        """Learn from the rows X and their labels y. `WeightedClassifier` tells of weights."""
        return self.fit_rows(X, y, *weights, **keywords)

    def fit_rows(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Do the work of `fit`, and return the model: check the data, leave out the rows of weight
        0, number the classes and call `learn`.
        """
        with self.fitting(X):
            table = self.table_of(X)
            labels = as_labels(y, rows=len(table))
            weights = as_weights(sample_weight, len(table))
            check_not_measured(labels, "y", most_whole=inf)
            scores_per_row = len(set(labels)) if self.keeps_score_per_class else 0
            check_training_size(len(table), stored_width(table.rows), scores_per_row)
            self.schema_, checked = Schema.learn(table, self.reads, weights)
            rows = cast("list[RowType]", checked if self.by_columns else in_memory(checked))
            if weights:
                labels = list(compress(labels, weights))  # the schema has left those rows out too
            self.classes_ = sorted(set(labels))
            class_index = {label: c for c, label in enumerate(self.class_list)}
            self.learn_with_weights(rows, [class_index[label] for label in labels], weights)
        return self

    def learn_with_weights(self, rows: list[RowType], y: list[int], weights: Weights) -> None:
        """Call `learn`, with the weights if there are any. Refuse them if it takes none.

        `weights` has an entry for each row of X, but `rows` and `y` lack those of weight 0.
        """
        if weights is None:
            self.learn(rows, y)
        elif has_parameter(self.learn, "weights"):
            self.learn(rows, y, weights=non_zero_weights(weights))  # type: ignore[call-arg]
            self.renumber([i for i, weight in enumerate(weights) if weight])
        else:
            raise PyclfError(
                f"{type(self).__name__} takes no sample_weight. Repeat the rows instead, or "
                "choose another model."
            )

    def renumber(self, indices: list[int]) -> None:
        """Correct any result that holds indices of training rows, after those of weight 0 were left
        out. Row i of `learn` was row `indices[i]` of X. Most models have no such result.
        """

    def read_rows(self, X: Data) -> Sequence[RowType]:
        """The checked rows of X. This is `read`, with the type of row that the model takes."""
        return cast("Sequence[RowType]", self.read(X))

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        """For each row, the label of the class with the highest score."""
        rows = self.read_rows(X)
        classes = self.class_list
        return [classes[self.predicted_index(row)] for row in rows]

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The arithmetic behind the label of one row. `origin` is for pipelines to give."""
        [checked_row] = self.read_rows(one_row(row))
        if origin is None:
            shown_row = self.schema_.shown_row
            origin = Origin(
                given=dict(zip(self.schema_.names, shown_row(checked_row))),
                restore=lambda training_row: describe_row(shown_row(training_row)),
            )
        sections = self.working(checked_row, origin)
        scores = dict(zip(self.class_list, self.class_scores(checked_row)))
        return Explanation(sections, self.class_list[self.predicted_index(checked_row)], scores)

    def score_converters(self) -> dict[str, Formula]:
        """For each method that the model has, the function from a row's scores to its result.

        That of `decision_function` is for two classes. With more, it gives the scores themselves.
        """
        if hasattr(self, "predict_proba"):
            return {"predict": argmax}
        return {"predict": argmax, "decision_function": lead}

    decision_function = optional_method[Decisions](
        "The scores. With two classes there is one a row, and above 0 means `classes_[1]`."
    )

    def check_offers(self, method: str) -> None:
        """Raise an AttributeError unless the model has the optional method of this name."""
        if method not in self.score_converters():
            raise AttributeError(f"{type(self).__name__} has predict_proba instead.")

    def returns_plain_scores(self, method: str) -> bool:
        """Whether the method of this name returns the class scores as they are."""
        return method == "decision_function" and len(self.class_list) != 2

    def results(self, method: str, X: Data) -> list[list[float]]:
        """What the method of this name, such as "predict_proba", gives for each row of X."""
        score_converters = self.score_converters()[method]
        rows = self.read_rows(X)
        if self.returns_plain_scores(method):
            return list(map(self.class_scores, rows))
        check_probabilities(len(rows), len(self.class_list))
        return [score_converters(self.class_scores(row)) for row in rows]

    def exported(self, method: str) -> Formula:
        """The formula that an export uses for the method of this name, on one row."""
        check_exportable(self)
        last_steps = [] if self.returns_plain_scores(method) else [self.score_converters()[method]]
        return compose(*self.schema_.exported(), self.formula(), *last_steps)


class WeightedClassifier(Classifier[RowType]):
    """A model whose `learn` takes weights, and whose `fit` says so.

    Other libraries pass weights to any `fit` that names them, so `Classifier.fit` does not.
    """

    def fit(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the rows X and their labels y. A weight scales its row's loss."""
        return self.fit_rows(X, y, sample_weight)


def log_probabilities(probabilities: Vector) -> list[float]:
    """The log of each probability, with -inf for a probability of 0."""
    return [log_or_minus_inf(p) for p in probabilities]


class ShareClassifier(Classifier[RowType]):
    """A model whose scores are probabilities already, such as shares of some training rows."""

    def score_converters(self) -> dict[str, Formula]:
        """For each method that the model has, the function from a row's scores to its result."""
        return {"predict": argmax, "predict_proba": list, "predict_log_proba": log_probabilities}

    @arrays_for_arrays
    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return self.results("predict_proba", X)

    @arrays_for_arrays
    def predict_log_proba(self, X: Data) -> list[list[float]]:
        """The logs of the probabilities, with -inf for a probability of 0."""
        return self.results("predict_log_proba", X)


class SoftmaxClassifier(Classifier[RowType]):
    """A model whose scores are logs of probabilities, but for a term that all classes share."""

    def score_converters(self) -> dict[str, Formula]:
        """For each method that the model has, the function from a row's scores to its result."""
        return {"predict": argmax, "predict_proba": softmax, "predict_log_proba": log_softmax}

    @arrays_for_arrays
    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return self.results("predict_proba", X)

    @arrays_for_arrays
    def predict_log_proba(self, X: Data) -> list[list[float]]:
        """The logs of the probabilities, finite even where those round to 0."""
        return self.results("predict_log_proba", X)
