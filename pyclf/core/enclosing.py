"""The base of the models that stand around another: a search, a threshold, a calibration."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from ..guards.errors import PyclfError
from .explanation import Section
from .optional import Forwarding
from .predictor import Predictor


class Enclosing(Forwarding, Predictor):
    """A model around one fitted model, whose steps and summary can be had through it."""

    @abstractmethod
    def enclosed(self) -> Predictor:
        """The fitted model inside."""

    def innermost(self) -> Predictor:
        """The fitted model at the centre, without any wrapper or pipeline around it."""
        return self.enclosed().innermost()

    def __getitem__(self, step: int | str | slice) -> Any:
        """A step of the pipeline inside, so that `model[-1]` means the same as with no wrapper."""
        pipeline = self.enclosed()
        if not hasattr(pipeline, "__getitem__"):
            raise PyclfError(f"{pipeline!r} is no pipeline, so it has no steps. Leave the [] out.")
        return pipeline[step]

    __iter__ = None  # or Python would take it for a sequence, because it has `__getitem__`

    @property
    def summary(self) -> Callable[[], Section]:
        """The method `summary` of the model inside, if that has one."""
        method: Callable[[], Section] = getattr(self.innermost(), "summary")  # noqa: B009
        return method
