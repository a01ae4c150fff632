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


def class_at_threshold(positive: int, threshold: float, scores: Vector) -> int:
    """The positive class if its score reaches the threshold, and otherwise the best of the rest."""
    if scores[positive] >= threshold - TIE * abs(threshold):
        return positive
    others = [c for c in range(len(scores)) if c != positive]
    return others[argmax([scores[c] for c in others])] if others else positive


def scores_from_decision(decision: float) -> Vector:
    """The scores of two classes, from a decision that is above 0 for the second."""
    return [-decision, decision]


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

    def finish_fit(self, X: Table, y: list[Label], weights: Weights) -> None:
        """Refuse a `pos_label` that is no class, or none where one is needed. Nothing is learnt."""
        needs_pos_label = self.threshold != "auto" and len(self.class_list) > 2
        if self.pos_label is not None or needs_pos_label:
            check_positive(self.pos_label, self.class_list)

    @property
    def positive_class(self) -> int:
        """The number of the class that the threshold is for: `pos_label`, or else the last."""
        if self.pos_label is None:
            return len(self.class_list) - 1
        return self.class_list.index(self.pos_label)

    def inner_method(self) -> str:
        """The name of the estimator's method whose results are compared with the threshold."""
        return "predict_proba" if hasattr(self.estimator, "predict_proba") else "decision_function"

    def scores_formula(self) -> Formula:
        """The function from the estimator's result for a row to a score for each class."""
        is_one_number = self.inner_method() == "decision_function" and len(self.class_list) == 2
        return scores_from_decision if is_one_number else list

    def result_formula(self, method: str) -> Formula:
        """The function from the estimator's result for a row to the class, by the threshold.

        The method is always "predict", since the threshold changes no other.
        """
        choose = partial(class_at_threshold, self.positive_class, float(self.threshold))
        return compose(self.scores_formula(), choose)

    def uses_threshold(self, method: str) -> bool:
        """Whether the method of this name uses the threshold. Any other is the estimator's own."""
        return method == "predict" and self.threshold != "auto"

    def predict(self, X: Data) -> list[Label]:
        """For each row, the label: by the threshold, or with "auto" as the estimator chooses."""
        self.check_fitted()
        return super().predict(X) if self.uses_threshold("predict") else self.estimator_.predict(X)

    def results(self, method: str, X: Data) -> list[Any]:
        """What the method of this name gives for each row, with the threshold if it uses that."""
        if self.uses_threshold(method):
            return super().results(method, X)
        return self.inner_results(method, X)

    def exported(self, method: str) -> Formula:
        """The function that an export copies for a method, with the threshold if it uses that."""
        check_exportable(self)
        if self.uses_threshold(method):
            return super().exported(method)
        return self.estimator_.exported(method)

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The estimator's explanation of one row, followed by the test against any threshold."""
        [label] = as_labels(self.predict(one_row(row)))
        inner = self.estimator_.explain(row, origin)
        if self.threshold == "auto":
            return inner
        [inner_result] = self.inner_results(self.inner_method(), one_row(row))
        score = self.scores_formula()(inner_result)[self.positive_class]
        positive_label = self.class_list[self.positive_class]
        quantity = "probability" if self.inner_method() == "predict_proba" else "score"
        section = Section(
            "Threshold",
            ("class", quantity, "threshold"),
            [(positive_label, score, self.threshold)],
            f"It is {show(positive_label)} if the {quantity} reaches the threshold.",
        )
        return Explanation([*inner.sections, section], label, inner.scores)
