"""A model with a threshold of the user's choice, as `chapters/evaluation.py` describes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from math import isfinite
from numbers import Real
from typing import Any, Optional, Union

from ..core.estimator import check_exportable
from ..core.explanation import Explanation, Origin, Section
from ..core.formulas import Formula, compose
from ..core.inputs import Data, one_row
from ..guards.errors import PyclfError, short_repr
from ..guards.settings import check_choice
from ..maths.functions import TIE, argmax
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.labels import as_labels, check_positive
from ..table.table import Table
from ..table.values import Label, show
from .score_wrapper import ScoreWrapper


def at_threshold(positive: int, threshold: float, scores: Vector) -> int:
    """The positive class if its score reaches the threshold, and otherwise the best of the rest."""
    if scores[positive] >= threshold - TIE * abs(threshold):
        return positive
    others = [c for c in range(len(scores)) if c != positive]
    return others[argmax([scores[c] for c in others])] if others else positive


def both_decisions(f: float) -> Vector:
    return [-f, f]


@dataclass(eq=False, repr=False)
class FixedThresholdClassifier(ScoreWrapper):
    """Say `pos_label` whenever its probability reaches `threshold`.

    For a model without probabilities, the threshold is on `decision_function`. "auto" leaves the
    choice to the model. Of two classes, the second is positive by default.
    """

    threshold: Union[str, float] = "auto"
    pos_label: Optional[Label] = None

    def check_settings(self) -> None:
        super().check_settings()
        if isinstance(self.threshold, str):
            check_choice("threshold", self.threshold, ["auto"])
        elif not isinstance(self.threshold, Real) or not isfinite(self.threshold):
            raise PyclfError(
                f"threshold must be a finite number, not {short_repr(self.threshold)}."
            )

    def adjust(self, X: Table, y: list[Label], weights: Weights) -> None:
        if self.pos_label is not None or (self.threshold != "auto" and len(self.class_list) > 2):
            check_positive(self.pos_label, self.class_list)

    @property
    def positive(self) -> int:
        return (
            len(self.class_list) - 1
            if self.pos_label is None
            else self.class_list.index(self.pos_label)
        )

    def source(self) -> str:
        return "predict_proba" if hasattr(self.estimator, "predict_proba") else "decision_function"

    def scorer(self) -> Formula:
        plain_scores = self.source() == "predict_proba" or len(self.class_list) != 2
        return list if plain_scores else both_decisions

    def finish(self, method: str) -> Formula:
        return compose(self.scorer(), partial(at_threshold, self.positive, float(self.threshold)))

    def changes(self, method: str) -> bool:
        return method == "predict" and self.threshold != "auto"

    def predict(self, X: Data) -> list[Label]:
        self.check_fitted()
        return super().predict(X) if self.changes("predict") else self.estimator_.predict(X)

    def results(self, method: str, X: Data) -> list[Any]:
        return super().results(method, X) if self.changes(method) else self.inner_results(method, X)

    def exported(self, method: str) -> Formula:
        check_exportable(self)
        if self.changes(method):
            return super().exported(method)
        return self.estimator_.exported(method)

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        [label] = as_labels(self.predict(one_row(row)))
        inner = self.estimator_.explain(row, origin)
        if self.threshold == "auto":
            return inner
        scores = self.scorer()(self.inner_results(self.source(), one_row(row))[0])
        positive, name = (
            self.class_list[self.positive],
            "probability" if self.source() == "predict_proba" else "score",
        )
        rule = f"It is {show(positive)} if the {name} reaches the threshold."
        step = Section(
            "Threshold",
            ("class", name, "threshold"),
            [(positive, scores[self.positive], self.threshold)],
            rule,
        )
        return Explanation([*inner.sections, step], label, inner.scores)
