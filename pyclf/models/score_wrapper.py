"""The base of the wrappers that change what is made of one model's scores."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..core.arrays import arrays_for_arrays
from ..core.columns import Reads
from ..core.enclosing import Enclosing
from ..core.estimator import check_exportable, clone
from ..core.formulas import Formula, compose
from ..core.inputs import Data
from ..core.optional import method_named
from ..core.predictor import Predictor, check_model, fit_with
from ..core.schema import Schema
from ..core.weights import as_weights
from ..maths.moments import Weights
from ..table.labels import as_labels
from ..table.table import Table
from ..table.values import Label, as_list

Self = TypeVar("Self", bound="ScoreWrapper")


@dataclass(eq=False, repr=False)
class ScoreWrapper(Enclosing):
    """A model that reworks the scores of a fitted copy of `estimator`, kept in `estimator_`."""

    estimator: Predictor

    estimator_: Predictor = field(init=False)

    @abstractmethod
    def inner_method(self) -> str:
        """The name of the estimator's method whose results this model works on."""

    @abstractmethod
    def result_formula(self, method: str) -> Formula:
        """The function from the estimator's result for a row to that of this model's `method`."""

    @abstractmethod
    def finish_fit(self, X: Table, y: list[Label], weights: Weights) -> None:
        """Learn or check whatever this model adds, once the estimator has been fitted."""

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: those of the estimator."""
        return self.estimator.reads

    @property
    def schema_(self) -> Schema:  # type: ignore[override]
        """What the fitted estimator learnt of the columns."""
        return self.estimator_.schema_

    def __sklearn_is_fitted__(self) -> bool:
        return "estimator_" in self.__dict__

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether the results would be wrong if this setting changed."""
        return setting == "estimator"

    def check_settings(self) -> None:
        """Refuse an `estimator` that is not a model."""
        check_model(self.estimator)

    def inner(self) -> Predictor:
        """The estimator as it was given, and not its fitted copy."""
        return self.estimator

    def enclosed(self) -> Predictor:
        """The fitted copy of the estimator."""
        self.check_fitted()
        return self.estimator_

    def fit(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        """Fit a copy of the estimator to the rows X and labels y, and then what this model adds."""
        with self.fitting(X):
            table = self.table_of(X)
            labels = as_labels(y, rows=len(table))
            weights = as_weights(sample_weight, len(table))
            self.estimator_ = fit_with(clone(self.estimator), table, labels, weights)
            self.classes_ = self.estimator_.class_list
            self.finish_fit(table, labels, weights)
        return self

    def inner_results(self, method: str, X: Data) -> list[Any]:
        """What the fitted estimator's method of this name gives for X, as a list."""
        self.check_fitted()
        return as_list(method_named(self.estimator_, method)(X), "The result")

    def results(self, method: str, X: Data) -> list[Any]:
        """What the method of this name gives for each row; for "predict", class numbers."""
        inner_results = self.inner_results(self.inner_method(), X)
        return list(map(self.result_formula(method), inner_results))

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        """For each row, the label."""
        return [self.class_list[c] for c in self.results("predict", X)]

    def exported(self, method: str) -> Formula:
        """The exported formula for a method: the estimator's, and then `result_formula`."""
        check_exportable(self)
        return compose(self.estimator_.exported(self.inner_method()), self.result_formula(method))
