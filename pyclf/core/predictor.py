"""Anything that can be fitted and asked for labels: a model, a pipeline or a search."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar, cast

from ..guards.errors import PyclfError, short_repr, warn
from ..maths.moments import mean
from ..table.labels import as_labels, check_comparable
from ..table.values import Label
from .arrays import array_results
from .estimator import Estimator, cached
from .explanation import Explanation, Origin
from .formulas import Formula
from .inputs import Data
from .weights import as_weights, has_parameter

Self = TypeVar("Self", bound="Predictor")


@array_results("classes_")
class Predictor(Estimator, ABC):
    """The base class of every estimator that predicts labels."""

    classes_: list[Label]

    @cached
    def class_list(self) -> list[Label]:
        """`classes_` as a list, whatever the fit was given."""
        return cast("list[Label]", vars(self).get("classes_") or self.classes_)

    @abstractmethod
    def fit(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Learn from the rows X and their labels y, and return the model."""

    @abstractmethod
    def predict(self, X: Data) -> list[Label]:
        """The predicted label of each row."""

    @abstractmethod
    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The arithmetic behind the label of one row. `origin` is for pipelines to give."""

    @abstractmethod
    def exported(self, method: str) -> Formula:
        """The formula that an export uses for the method of this name, on one checked row.

        That of "predict" gives the index of a class.
        """

    def model_to_save(self) -> Predictor:
        """The model that is saved or exported for this one. A search gives its best model."""
        return self

    def innermost(self) -> Predictor:
        """The model at the centre, without any pipeline, search or wrapper around it."""
        return self

    def score(self, X: Data, y: Data, sample_weight: Data | None = None) -> float:
        """The share of rows that get the right label."""
        predicted = as_labels(self.predict(X))
        labels = as_labels(y, rows=len(predicted))
        check_comparable(labels, predicted, "y and the model")
        is_right = [float(label == prediction) for label, prediction in zip(labels, predicted)]
        return mean(is_right, as_weights(sample_weight, len(labels)))


def check_model(estimator: object) -> None:
    """Refuse anything but a pyclf model or pipeline with valid settings."""
    if not isinstance(estimator, Predictor) or not estimator.is_model():
        raise PyclfError(
            f"estimator must be a pyclf model, such as SVC(), not {short_repr(estimator)}."
        )
    estimator.check_settings()


def fitted_model(model: Predictor) -> Predictor:
    """The model itself, or the best model of a search. Refuses all but a fitted pyclf model."""
    if not isinstance(model, Predictor) or not model.is_model():
        raise PyclfError(f"Give a fitted pyclf model or pipeline, not {short_repr(model)}.")
    model.check_fitted()
    model.check_settings()  # one may have been assigned since the fit
    return model.model_to_save()


def innermost_model(model: Predictor) -> Predictor:
    """The fitted model itself, without any pipeline or search around it."""
    return fitted_model(model).innermost()


def fit_with(model: Self, X: Data, y: Data, weights: Data | None) -> Self:
    """The model, fitted on X and y with any weights.

    `sample_weight` is passed only if there are weights, since a user's `fit` may not take it.
    """
    return model.fit(X, y) if weights is None else model.fit(X, y, sample_weight=weights)


def score_with(score: Callable[..., float], weights: Data | None, *arguments: object) -> float:
    """The value of `score(*arguments)`, weighted if there are weights.

    A score that takes no weights is left unweighted, with a warning, as in scikit-learn.
    """
    if weights is None:
        return float(score(*arguments))
    if has_parameter(score, "sample_weight") or has_parameter(score, "kwargs"):
        return float(score(*arguments, sample_weight=weights))
    warn("The scoring takes no sample_weight, so the scores are not weighted. Give it one.")
    return float(score(*arguments))


def fitted_classes(model: Predictor) -> list[Label]:
    """The classes of any library's model, as a list."""
    return model.class_list if isinstance(model, Predictor) else as_labels(model.classes_)
