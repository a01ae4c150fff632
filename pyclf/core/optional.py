"""Methods that a model may lack, such as `predict_proba`.

Other libraries ask with `hasattr`, and a wrapper has one only if the model inside does. So such a
method is declared as `optional_method`, and its class answers two questions: whether it is there
(`check_offers`), and what it gives (`results`).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar, Union, cast

from .arrays import arrays_for_arrays
from .estimator import Estimator
from .inputs import Data

T = TypeVar("T")
Probabilities = list[list[float]]
Decisions = Union[list[float], list[list[float]]]


class HasOptionalMethods(Protocol):
    """What a class must have to declare an `optional_method`."""

    def check_offers(self, method: str) -> None:
        """Raise an AttributeError if there is no such method."""

    def results(self, method: str, X: Data) -> Any:
        """What the method gives for X."""


class optional_method(Generic[T]):
    """A descriptor for a method from X to a T, which exists only if `check_offers` allows it."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, cls: type, name: str) -> None:
        self.name = name

    def __get__(self, model: HasOptionalMethods | None, cls: type) -> Callable[[Data], T]:
        """The bound method, which calls the model's `results`; or an AttributeError if absent."""
        if model is None:
            return cast("Callable[[Data], T]", self)
        model.check_offers(self.name)

        def method(X: Data) -> T:
            return cast(T, model.results(self.name, X))

        method.__name__ = self.name  # scikit-learn goes by the name
        method.__doc__ = self.__doc__
        return arrays_for_arrays(method)


def method_named(model: object, name: str) -> Callable[[Data], Probabilities]:
    """The model's method of this name, such as "predict_proba".

    If it is absent, the AttributeError makes `hasattr` on a wrapper say so too.
    """
    return cast("Callable[[Data], Probabilities]", getattr(model, name))


class Forwarding(Estimator, ABC):
    """A wrapper, which has each of these methods only if the model inside it does."""

    predict_proba = optional_method[Probabilities]("For each row, the probability of each class.")
    predict_log_proba = optional_method[Probabilities]("For each row, the log of each probability.")
    decision_function = optional_method[Decisions]("For each row, the scores.")

    @abstractmethod
    def inner(self) -> object:
        """The model inside, fitted or not."""

    def check_offers(self, method: str) -> None:
        """Raise an AttributeError unless the model inside has the method of this name."""
        method_named(self.inner(), method)

    @abstractmethod
    def results(self, method: str, X: Data) -> Any:
        """What the method of this name gives for X."""
