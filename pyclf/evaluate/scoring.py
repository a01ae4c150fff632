"""What `scoring=` means: one number for a fitted model on some rows, higher for better."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import inf
from typing import Any, NamedTuple, Optional, Union, cast

from ..chapters.evaluation import Tally
from ..core.inputs import Data
from ..core.optional import method_named
from ..core.predictor import Predictor, fitted_classes, score_with
from ..engines import evaluation
from ..guards.errors import PyclfError, short_repr
from ..guards.settings import check_choice
from ..maths.moments import Weights, mean
from ..prepare.pipeline import Pipeline
from ..table.labels import as_labels, check_positive
from ..table.values import Label, as_list
from .metrics import ClassTally, average_over_classes, class_f1, class_precision, class_recall

Scoring = Union[str, Callable[[Predictor, Any, Any], float]]
Measure = Union[float, list[Tally]]  # of one fold: its score, or the tally of each class

CLASS_METRICS = {"precision": class_precision, "recall": class_recall, "f1": class_f1}
SCORINGS = ["accuracy", "balanced_accuracy", "neg_log_loss", "roc_auc"] + [
    name + average for name in CLASS_METRICS for average in ("", "_macro", "_weighted", "_micro")
]


def scores_by_class(
    model: Predictor, method: str, X: Data, classes: list[Label]
) -> list[list[float]]:
    """For each row of X, what a method of the model gives to each of these classes.

    A class that the model never saw is impossible to it, and gets 0 or minus infinity.
    """
    if not hasattr(model, method):
        raise PyclfError(
            f"{model!r} has no {method}. For probabilities, wrap it in CalibratedClassifierCV."
        )
    scores = cast("list[list[float]]", as_list(method_named(model, method)(X), method))
    model_classes = fitted_classes(model)
    if method == "decision_function" and len(model_classes) == 2:  # it gives one score a row
        scores = [[-z, z] for z in cast("list[float]", scores)]
    if model_classes == classes:
        return scores
    impossible = 0.0 if method == "predict_proba" else -inf
    rows = (dict(zip(model_classes, row)) for row in scores)
    return [[row.get(label, impossible) for label in classes] for row in rows]


def has_custom_score(model: object) -> bool:
    """Whether a model's `score` is anything but pyclf's usual accuracy."""
    if isinstance(model, Pipeline):
        return has_custom_score(model.model)
    return getattr(type(model), "score", Predictor.score) is not Predictor.score


class Scorer(NamedTuple):
    """A scoring, with the classes of the whole data, so that every fold has one positive class.

    Folds are first measured one by one, and then scored together, since one may lack a class.
    """

    scoring: Optional[Scoring]  # None is the model's own `score`
    classes: list[Label]
    positive: Label

    def __call__(self, model: Predictor, X: Data, y: Data, weights: Weights = None) -> float:
        """The score of a fitted model on one set of rows."""
        [score] = self.scores([self.measure(model, X, y, weights)])
        return score

    def measure(self, model: Predictor, X: Data, y: Data, weights: Weights = None) -> Measure:
        """The score on one fold; or for a scoring that goes by class, each class's counts."""
        if callable(self.scoring):
            return score_with(self.scoring, weights, model, X, y)
        if self.scoring is None and has_custom_score(model):
            return score_with(model.score, weights, X, y)
        truth = as_labels(y)
        if self.scoring == "neg_log_loss":
            rows = scores_by_class(model, "predict_proba", X, self.classes)
            of_true_class = [row[self.classes.index(label)] for row, label in zip(rows, truth)]
            return -evaluation.log_loss(of_true_class, weights)
        if self.scoring == "roc_auc":
            return self.roc_auc(model, X, truth, weights)
        predictions = as_labels(model.predict(X), "The model's predictions", len(truth))
        if self.scoring is None or self.scoring == "accuracy":
            return mean([float(a == b) for a, b in zip(truth, predictions)], weights)
        return evaluation.class_tallies(truth, predictions, self.classes, weights)

    def roc_auc(self, model: Predictor, X: Data, y: list[Label], weights: Weights) -> float:
        """The AUC of the positive class on one fold, which must have that class and another."""
        classes_with_weight = set(compress(y, weights) if weights else y)
        if len(classes_with_weight) < 2 or self.positive not in y:
            raise PyclfError(
                "A fold has only one class, so it has no AUC. Give fewer folds, or pool "
                "them with cross_val_predict."
            )
        method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
        c = self.classes.index(self.positive)
        scores = [row[c] for row in scores_by_class(model, method, X, self.classes)]
        return evaluation.roc_area([label == self.positive for label in y], scores, weights)

    def scores(self, measures: Sequence[Measure]) -> list[float]:
        """The score of each fold.

        A fold with no row of some class cannot measure it. That class is then counted as all the
        folds together found it, so that its absence is neither a miss nor a gift.
        """
        tallies_by_fold = [measure for measure in measures if isinstance(measure, list)]
        pooled = [Tally(*map(sum, zip(*by_fold))) for by_fold in zip(*tallies_by_fold)]
        scores = []
        for measure in measures:
            if isinstance(measure, list):
                completed = [
                    tally if tally.TP + tally.FN else overall
                    for tally, overall in zip(measure, pooled)
                ]
                scores.append(self.from_tallies(completed, measure))
            else:
                scores.append(measure)
        return scores

    def from_tallies(self, completed: list[Tally], in_fold: list[Tally]) -> float:
        """The score of one fold, from its counts with and without absent classes filled in."""
        if self.scoring == "balanced_accuracy":
            return evaluation.balanced_accuracy(
                [tally for tally in completed if tally.TP + tally.FN]
            )
        name, _, average = str(self.scoring).partition("_")
        if average in ("micro", "weighted"):  # these weigh rows, so an absent class has no part
            return average_over_classes(
                CLASS_METRICS[name], list(map(ClassTally, self.classes, in_fold)), average
            )
        classes = list(map(ClassTally, self.classes, completed))
        if average == "macro":
            return average_over_classes(
                CLASS_METRICS[name],
                [class_tally for class_tally in classes if any(class_tally.tally)],
                average,
            )
        return CLASS_METRICS[name](classes[self.classes.index(self.positive)])


def scorer_for(
    scoring: Optional[Scoring], labels: Iterable[Label], pos_label: Optional[Label]
) -> Scorer:
    """The scorer for a scoring and some labels, with both checked and its positive class settled.

    That class is `pos_label`, or else 1, as for `recall_score`. The area under the ROC curve is the
    same for either of two classes.
    """
    classes = sorted(set(labels))
    if scoring is not None and not callable(scoring):
        check_choice("scoring", scoring, SCORINGS)
    needs_positive = scoring in (*CLASS_METRICS, "roc_auc")
    if pos_label is not None:
        check_positive(pos_label, classes)
        if not needs_positive:
            raise PyclfError(
                f"pos_label has no part in the scoring {short_repr(scoring)}. Leave it out."
            )
    elif needs_positive and len(classes) > 2:
        raise PyclfError(
            f"There are {len(classes)} classes. Name the positive one with pos_label, or choose a "
            'scoring such as "f1_macro".'
        )
    elif scoring in CLASS_METRICS:
        pos_label = next((label for label in classes if label == 1), None)
        check_positive(pos_label, classes)
    return Scorer(scoring, classes, classes[-1] if pos_label is None else pos_label)
