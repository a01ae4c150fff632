"""Methods that a model may lack, such as `predict_proba`.

Other libraries ask with `hasattr`, and a wrapper has one only if the model inside does. So such a
method is declared as `optional_method`, and its class answers two questions: is it there, and what does
it give?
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


class Offering(Protocol):
    def check_offers(self, method: str) -> None:
        """Raise an AttributeError if there is no such method."""

    def results(self, method: str, X: Data) -> Any:
        """What the method gives for X."""


class optional_method(Generic[T]):
    """A method from X to a T, which exists only where `check_offers` lets it."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, kind: type, name: str) -> None:
        self.name = name

    def __get__(self, model: Offering | None, kind: type) -> Callable[[Data], T]:
        if model is None:
            return cast("Callable[[Data], T]", self)
        model.check_offers(self.name)

        def method(X: Data) -> T:
            return cast(T, model.results(self.name, X))

        method.__name__, method.__doc__ = self.name, self.__doc__  # scikit-learn goes by the name
        return arrays_for_arrays(method)


def method_of(model: object, name: str) -> Callable[[Data], Probabilities]:
    """Such a method by its name. If it is absent, `hasattr` on a wrapper says so too."""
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
        method_of(self.inner(), method)

    @abstractmethod
    def results(self, method: str, X: Data) -> Any: ...
