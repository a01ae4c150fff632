"""Set a threshold from out-of-fold scores, and refuse one, or a calibration, that does not hold.

Those scores came from other models than the one that is saved, which need not be like them.
"""

from __future__ import annotations

from itertools import compress

from ..chapters.decisions import threshold_for_recall
from ..chapters.evaluation import log_loss
from ..core.predictor import Predictor
from ..guards.errors import PyclfError
from ..maths.matrix import chunks
from ..maths.moments import mean
from ..models.calibration import CalibratedClassifierCV
from ..models.threshold import FixedThresholdClassifier
from ..table.values import LARGEST, Label
from .assessment import Estimate
from .held_out import HeldOut
from .plan import Plan
from .sampling import sampled_rows

SLACK = 0.1  # by which a recall may fall short
CHECKED = 2000  # training rows, on which the final model is tried


class DoesNotHold(PyclfError):
    """A threshold or a calibration would not do for the saved model what it promises."""

    def __init__(self, fault: str, family: str) -> None:
        """The message is the `fault`, and then advice to try another family than this."""
        others = " or ".join(name for name in ("logistic", "forest") if name != family)
        remedy = f" Give more rows, or try another model, such as --model {others}."
        super().__init__(fault + remedy)
        self.fault = fault


def with_threshold(
    model: Predictor, result: HeldOut, plan: Plan, positive: Label, recall: float
) -> FixedThresholdClassifier:
    """The fitted model, with the highest threshold that reaches `recall` on the held-out rows."""
    is_positive = [label == positive for label in result.truth]
    if not any(is_positive):
        raise PyclfError(f"The class {positive!r} has too few rows to test. Give more of them.")
    fitted = FixedThresholdClassifier(model, 0.5, positive).fit(plan.X, plan.y)
    scores = result.scores_of(positive)
    if isinstance(fitted.estimator_, CalibratedClassifierCV):  # it is calibrated on these scores
        calibrate = fitted.estimator_.result_formula("predict_proba")
        c = result.classes.index(positive)
        finite = chunks([max(score, -LARGEST) for score in result.scores], len(result.classes))
        scores = [calibrate(row[1] if len(row) == 2 else row)[c] for row in finite]
    fitted.threshold = threshold_for_recall(list(compress(scores, is_positive)), recall)
    return fitted


def check_threshold(
    model: Predictor, plan: Plan, positive: Label, recall: float, family: str
) -> None:
    """Refuse a threshold that misses its recall on the model's own training rows, or that takes
    nearly every row for positive.
    """

    def share_flagged(rows: list[int]) -> float:
        """The share of a sample of these rows that the model takes for positive."""
        predictions = model.predict(plan.X.take(sampled_rows(rows, plan.y, CHECKED)))
        return mean([label == positive for label in predictions])

    training_recall = share_flagged([i for i, label in enumerate(plan.y) if label == positive])
    if training_recall < recall - SLACK:
        raise DoesNotHold(
            f"The threshold does not hold: the final model finds {training_recall:.0%} of its own "
            f"training rows of {positive!r}.",
            family,
        )
    if share_flagged([i for i, label in enumerate(plan.y) if label != positive]) >= 0.99:
        raise DoesNotHold(
            f"To reach a recall as high as {recall}, this model must say {positive!r} of nearly "
            "every row.",
            family,
        )


def check_recall(reached: Estimate, wanted: float, family: str) -> None:
    """Refuse a held-out recall that falls short by more than a little, and by more than chance."""
    if reached.share < wanted - SLACK and reached.high < wanted:
        raise DoesNotHold(
            "The threshold does not hold: on rows that did not choose it, the recall is "
            f"{reached.share:.3f}.",
            family,
        )


def check_calibration(model: Predictor, plan: Plan, family: str) -> None:
    """Refuse a calibrated model that, on its own training rows, expects far more or fewer of a
    class than there are, or has a worse log loss than the baseline.
    """
    model = model.estimator_ if isinstance(model, FixedThresholdClassifier) else model
    if not isinstance(model, CalibratedClassifierCV):
        return
    rows = sampled_rows(range(len(plan.y)), plan.y, CHECKED)
    y = [model.class_list.index(plan.y[i]) for i in rows]
    probabilities = model.predict_proba(plan.X.take(rows))
    actual = {c: y.count(c) for c in set(y)}
    expected = {c: sum(row[c] for row in probabilities) for c in actual}
    miscounts = any(
        max(actual[c], expected[c]) > 2 * min(actual[c], expected[c]) + 5 for c in actual
    )
    loss = log_loss([row[c] for row, c in zip(probabilities, y)])
    baseline_loss = log_loss([actual[c] / len(y) for c in y])
    if miscounts or loss > 1.1 * baseline_loss:
        raise DoesNotHold(
            "The calibration does not hold: the final model's probabilities are far out, even on "
            "its own training rows.",
            family,
        )
