"""The estimator of `chapters/calibration.py`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import log
from typing import Optional, Union, cast

from ..chapters.calibration import Sigmoid, probability
from ..chapters.multiclass import normalised
from ..core.classifier import log_probabilities
from ..core.cross_validation import fitted_copy, on_each_fold
from ..core.explanation import Explanation, Origin, Section
from ..core.folds import Folds, folds_for
from ..core.formulas import Formula, compose
from ..core.inputs import one_row
from ..core.optional import method_of
from ..engines import calibration
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, comma_list
from ..maths.functions import argmax
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.table import Table
from ..table.values import Label
from .score_wrapper import ScoreWrapper


def log_odds_of(probabilities: Vector) -> list[float]:
    """Each class against the rest, kept finite. Of two classes, the second alone."""
    sure = [min(max(p, 1e-15), 1 - 1e-15) for p in probabilities]
    return [log(p / (1 - p)) for p in (sure[1:] if len(sure) == 2 else sure)]


def as_scores(decision: Union[float, list[float]]) -> Vector:
    return decision if isinstance(decision, list) else [decision]


def calibrated(sigmoids: Sequence[Sigmoid], m: int, f: Vector) -> list[float]:
    """The chapter's equation (1). Among more classes, each has a sigmoid against the rest."""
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
        return {} if isinstance(self.cv, int) else {"cv": 5}

    def check_offers(self, method: str) -> None:
        if method == "decision_function":
            raise AttributeError(f"{type(self).__name__} has predict_proba instead.")

    def source(self) -> str:
        return (
            "decision_function" if hasattr(self.estimator, "decision_function") else "predict_proba"
        )

    def scorer(self) -> Formula:
        return as_scores if self.source() == "decision_function" else log_odds_of

    def finish(self, method: str) -> Formula:
        last = {"predict": [argmax], "predict_proba": [], "predict_log_proba": [log_probabilities]}
        shares = partial(calibrated, self.sigmoids_, len(self.class_list))
        return compose(self.scorer(), shares, *cast("list[Formula]", last[method]))

    def fold_scores(
        self, X: Table, y: list[Label], weights: Weights, fold: Fold
    ) -> list[tuple[int, Vector]]:
        """Each test row of a fold with its scores, or none if the fold never learns some class."""
        train, test = fold
        model = fitted_copy(self.estimator, X, y, train, weights)
        rows = [i for i in sorted(set(test)) if not weights or weights[i]]
        if not rows or model.class_list != self.class_list:
            return []
        results = method_of(model, self.source())(X.take(rows))
        return list(zip(rows, map(self.scorer(), results)))

    def adjust(self, X: Table, y: list[Label], weights: Weights) -> None:
        m = len(self.class_list)
        folds = folds_for(X, y, self.cv, None) if m > 1 else []
        [by_fold] = on_each_fold([partial(self.fold_scores, X, y, weights)], folds)
        held_out = [i for scored in by_fold for i, _ in scored]
        f = [scores for scored in by_fold for _, scores in scored]
        kept = [i for i in range(len(y)) if not weights or weights[i]]
        tested, sizes = {y[i] for i in held_out}, Counter(y[i] for i in kept)
        unseen = [
            c for c in self.class_list if c not in tested and (sizes[c] > 1 or len(tested) < 2)
        ]
        if m > 1 and unseen:
            raise PyclfError(
                f"No fold both learns and tests the class(es) {comma_list(unseen)}, so there is "
                "nothing to calibrate on. Give more rows, or folds (cv) that spread each class."
            )
        own = weights and [weights[i] for i in held_out]
        self.sigmoids_ = [
            calibration.fit_sigmoid(scores, [int(y[i] == label) for i in held_out], own)
            for scores, label in zip(zip(*f), self.class_list[m == 2 :])
        ] or [Sigmoid(0.0, 0.0)]

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        [found] = self.inner_results(self.source(), one_row(row))
        f, shares = self.scorer()(found), self.finish("predict_proba")(found)
        c = self.finish("predict")(found)
        two = len(self.class_list) == 2
        lines = [
            (own, f_c, *both, probability(both, f_c), p)
            for own, f_c, both, p in zip(self.class_list[two:], f, self.sigmoids_, shares[two:])
        ]
        rule = (
            "sigmoid = 1 / (1 + e^-(A score + B))"
            + ". probability = sigmoid / the sum of that column" * (not two)
        )
        step = Section(
            "Calibration", ("class", "score", "A", "B", "sigmoid", "probability"), lines, rule
        )
        inner = self.estimator_.explain(row, origin).sections
        return Explanation([*inner, step], self.class_list[c], dict(zip(self.class_list, shares)))
