"""The estimator of `chapters/calibration.py`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import log
from typing import Optional, Union

from ..chapters.calibration import Sigmoid, probability
from ..chapters.multiclass import normalised
from ..core.classifier import log_probabilities
from ..core.cross_validation import fitted_copy, on_each_fold
from ..core.explanation import Explanation, Origin, Section
from ..core.folds import Folds, folds_for
from ..core.formulas import Formula, compose
from ..core.inputs import one_row
from ..core.optional import method_named
from ..engines import calibration
from ..engines.baseline import scored_classes, weights_at
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, comma_list
from ..maths.functions import argmax
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.table import Table
from ..table.values import Label
from .score_wrapper import ScoreWrapper

LEAST_PROBABILITY = 1e-15  # and as far from 1, so that the log odds are finite


def finite_log_odds(probabilities: Vector) -> list[float]:
    """The log odds of each class against the rest, kept finite. Of two, the second's alone."""
    clipped = [min(max(p, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY) for p in probabilities]
    if len(clipped) == 2:
        clipped = clipped[1:]
    return [log(p / (1 - p)) for p in clipped]


def decision_as_list(decision: Union[float, list[float]]) -> Vector:
    """One row's `decision_function` as a list. For two classes it was a bare number."""
    return decision if isinstance(decision, list) else [decision]


def calibrated_probabilities(sigmoids: Sequence[Sigmoid], m: int, f: Vector) -> list[float]:
    """The probabilities of the m classes, from a row's scores f, by the chapter's equation (1).

    Among more than two classes, each has a sigmoid against the rest, and they are scaled to sum 1.
    """
    if m != 2:
        return normalised([A * f_c + B for (A, B), f_c in zip(sigmoids, f)])
    p = probability(sigmoids[0], f[0])
    return [1 - p, p]


@dataclass(eq=False, repr=False)
class CalibratedClassifierCV(ScoreWrapper):
    """Probabilities for any model, by Platt's sigmoid on its out-of-fold scores.

    After `fit`, `sigmoids_` holds A and B: one pair for two classes, otherwise one for each.
    """

    cv: Folds = 5
    n_jobs: Optional[int] = None  # it makes no difference

    sigmoids_: list[Sigmoid] = field(init=False)

    def saved_instead(self) -> dict[str, object]:
        """The settings that a model file gets instead: the default `cv`, unless it is a number."""
        return {} if isinstance(self.cv, int) else {"cv": 5}

    def check_offers(self, method: str) -> None:
        """Raise an AttributeError for `decision_function`, the one method that it lacks."""
        if method == "decision_function":
            raise AttributeError(f"{type(self).__name__} has predict_proba instead.")

    def inner_method(self) -> str:
        """The name of the estimator's method whose results are calibrated."""
        if hasattr(self.estimator, "decision_function"):
            return "decision_function"
        return "predict_proba"

    def scores_formula(self) -> Formula:
        """The function from the estimator's result for a row to a score for each sigmoid."""
        return decision_as_list if self.inner_method() == "decision_function" else finite_log_odds

    def result_formula(self, method: str) -> Formula:
        """The function from the estimator's result for a row to that of this model's `method`."""
        to_probabilities = partial(calibrated_probabilities, self.sigmoids_, len(self.class_list))
        last_steps: dict[str, list[Formula]] = {
            "predict": [argmax],
            "predict_proba": [],
            "predict_log_proba": [log_probabilities],
        }
        return compose(self.scores_formula(), to_probabilities, *last_steps[method])

    def fold_scores(
        self, X: Table, y: list[Label], weights: Weights, fold: Fold
    ) -> list[tuple[int, Vector]]:
        """The index and the scores of each test row of a fold, from a model of its training rows.

        Rows of weight 0 are left out. The list is empty if the fold never learns some class.
        """
        train, test = fold
        model = fitted_copy(self.estimator, X, y, train, weights)
        indices = [i for i in sorted(set(test)) if not weights or weights[i]]
        if not indices or model.class_list != self.class_list:
            return []
        results = method_named(model, self.inner_method())(X.take(indices))
        return list(zip(indices, map(self.scores_formula(), results)))

    def check_classes_tested(self, y: list[Label], weights: Weights, held_out: list[int]) -> None:
        """Refuse folds whose `held_out` rows lack a class.

        A class of only one row cannot be both learnt and tested, and is excused if two others are.
        """
        tested = {y[i] for i in held_out}
        sizes = Counter(label for i, label in enumerate(y) if not weights or weights[i])
        untested = [label for label in self.class_list if label not in tested]
        if len(tested) >= 2:
            untested = [label for label in untested if sizes[label] > 1]
        if untested:
            raise PyclfError(
                f"No fold both learns and tests the class(es) {comma_list(untested)}, so there is "
                "nothing to calibrate on. Give more rows, or folds (cv) that spread each class."
            )

    def finish_fit(self, X: Table, y: list[Label], weights: Weights) -> None:
        """Fit `sigmoids_` to scores that come from cross-validation."""
        m = len(self.class_list)
        if m == 1:
            self.sigmoids_ = [Sigmoid(0.0, 0.0)]
            return
        folds = folds_for(X, y, self.cv, None)
        [by_fold] = on_each_fold([partial(self.fold_scores, X, y, weights)], folds)
        held_out = [i for scored_rows in by_fold for i, _ in scored_rows]
        scores_by_row = [scores for scored_rows in by_fold for _, scores in scored_rows]
        self.check_classes_tested(y, weights, held_out)

        held_out_weights = weights_at(held_out, weights)
        self.sigmoids_ = []
        for c, f in zip(scored_classes(m), zip(*scores_by_row)):
            is_of_class = [int(y[i] == self.class_list[c]) for i in held_out]
            self.sigmoids_.append(calibration.fit_sigmoid(f, is_of_class, held_out_weights))

    def calibration_section(self, f: Vector, probabilities: Vector) -> Section:
        """The table of how a row's scores f become its probabilities, a line for each sigmoid."""
        m = len(self.class_list)
        lines = [
            (self.class_list[c], f_c, curve.A, curve.B, probability(curve, f_c), probabilities[c])
            for c, f_c, curve in zip(scored_classes(m), f, self.sigmoids_)
        ]
        header = ("class", "score", "A", "B", "sigmoid", "probability")
        footer = "sigmoid = 1 / (1 + e^-(A score + B))"
        if m != 2:
            footer += ". probability = sigmoid / the sum of that column"
        return Section("Calibration", header, lines, footer)

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The estimator's explanation of one row, followed by the calibration of its scores."""
        [inner_result] = self.inner_results(self.inner_method(), one_row(row))
        f = self.scores_formula()(inner_result)
        probabilities = self.result_formula("predict_proba")(inner_result)
        label = self.class_list[self.result_formula("predict")(inner_result)]
        inner_sections = self.estimator_.explain(row, origin).sections
        sections = [*inner_sections, self.calibration_section(f, probabilities)]
        return Explanation(sections, label, dict(zip(self.class_list, probabilities)))
