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
from ..core.optional import method_of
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
    """A model around a fitted copy of `estimator`, which is kept in `estimator_`."""

    estimator: Predictor

    estimator_: Predictor = field(init=False)

    @abstractmethod
    def source(self) -> str:
        """The method of the estimator whose result this one works on."""

    @abstractmethod
    def finish(self, method: str) -> Formula:
        """From that result to the result of one of this model's own methods."""

    @property
    def reads(self) -> Reads:
        return self.estimator.reads

    @property
    def schema_(self) -> Schema:  # type: ignore[override]
        return self.estimator_.schema_

    def __sklearn_is_fitted__(self) -> bool:
        return "estimator_" in self.__dict__

    def is_bound_to_results(self, setting: str) -> bool:
        return setting == "estimator"

    def check_settings(self) -> None:
        check_model(self.estimator)

    def inner(self) -> Predictor:
        return self.estimator

    def enclosed(self) -> Predictor:
        self.check_fitted()
        return self.estimator_

    def fit(self: Self, X: Data, y: Data, sample_weight: Data | None = None) -> Self:
        with self.fitting(X):
            table = self.table_of(X)
            labels, weights = as_labels(y, rows=len(table)), as_weights(sample_weight, len(table))
            self.estimator_ = fit_with(clone(self.estimator), table, labels, weights)
            self.classes_ = self.estimator_.class_list
            self.adjust(table, labels, weights)
        return self

    @abstractmethod
    def adjust(self, X: Table, y: list[Label], weights: Weights) -> None: ...

    def inner_results(self, method: str, X: Data) -> list[Any]:
        self.check_fitted()
        return as_list(method_of(self.estimator_, method)(X), "The result")

    def results(self, method: str, X: Data) -> list[Any]:
        found = self.inner_results(self.source(), X)
        return list(map(self.finish(method), found))

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        return [self.class_list[c] for c in self.results("predict", X)]

    def exported(self, method: str) -> Formula:
        check_exportable(self)
        return compose(self.estimator_.exported(self.source()), self.finish(method))
