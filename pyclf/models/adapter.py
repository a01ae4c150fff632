"""For the parts of scikit-learn that need arrays, when the data is lists."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Optional, TypeVar

from ..core.estimator import clone
from ..core.inputs import Data
from ..core.optional import Forwarding, method_named, optional_method
from ..core.predictor import Predictor, fit_with

Self = TypeVar("Self", bound="ArrayAdapter")


@dataclass(eq=False, repr=False)
class ArrayAdapter(Forwarding):
    """`ArrayAdapter(model, numpy.asarray)` is the model, with each result passed through `array`.

    The function is an argument so that pyclf need not import NumPy.
    """

    estimator: Predictor
    array: Callable[[object], object]

    def fit(self: Self, X: Data, y: Data, sample_weight: Optional[Data] = None) -> Self:
        """Fit a copy of the model, and keep it as `estimator_`."""
        with self.fitting(X):
            self.estimator_ = fit_with(clone(self.estimator), X, y, sample_weight)
            self.schema_ = self.estimator_.schema_
            self.classes_ = self.array(self.estimator_.class_list)
        return self

    predict = optional_method[object]("For each row, the label.")

    def inner(self) -> Predictor:
        """The wrapped model as it was given, and not its fitted copy."""
        return self.estimator

    def results(self, method: str, X: Data) -> object:
        """What the fitted model's method of this name gives for X, as an array."""
        self.check_fitted()
        return self.array(method_named(self.estimator_, method)(X))

    def score(self, X: Data, y: Data) -> float:
        """The fitted model's own score on the rows X and their labels y."""
        self.check_fitted()
        return self.estimator_.score(X, y)
