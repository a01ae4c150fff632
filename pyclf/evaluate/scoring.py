"""What `scoring=` means: one number for a fitted model on some rows, higher for better."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import inf
from typing import Any, NamedTuple, Optional, Union, cast

from ..chapters.evaluation import Tally
from ..core.inputs import Data
from ..core.optional import method_of
from ..core.predictor import Predictor, fitted_classes, score_with
from ..engines import evaluation
from ..guards.errors import PyclfError, short_repr
from ..guards.settings import check_choice
from ..maths.moments import Weights, mean
from ..prepare.pipeline import Pipeline
from ..table.labels import as_labels, check_positive
from ..table.values import Label, as_list
from .metrics import Class, averaged, f1, precision, recall

Scoring = Union[str, Callable[[Predictor, Any, Any], float]]
Measure = Union[float, list[Tally]]

MEASURES = {"precision": precision, "recall": recall, "f1": f1}
SCORINGS = ["accuracy", "balanced_accuracy", "neg_log_loss", "roc_auc"] + [
    name + average for name in MEASURES for average in ("", "_macro", "_weighted", "_micro")
]


def scores_by_class(
    model: Predictor, method: str, X: Data, classes: list[Label]
) -> list[list[float]]:
    """A number for each of these classes. One that the model never saw is impossible to it."""
    if not hasattr(model, method):
        raise PyclfError(
            f"{model!r} has no {method}. For probabilities, wrap it in CalibratedClassifierCV."
        )
    found, own = (
        cast("list[list[float]]", as_list(method_of(model, method)(X), method)),
        fitted_classes(model),
    )
    if method == "decision_function" and len(own) == 2:
        found = [[-z, z] for z in cast("list[float]", found)]
    if own == classes:
        return found
    impossible = 0.0 if method == "predict_proba" else -inf
    rows = (dict(zip(own, row)) for row in found)
    return [[row.get(label, impossible) for label in classes] for row in rows]


def has_own_score(model: object) -> bool:
    """Is its `score` anything but the accuracy?"""
    if isinstance(model, Pipeline):
        return has_own_score(model.model)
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

    def measure(self, model: Predictor, X: Data, given: Data, weights: Weights = None) -> Measure:
        """The score on one fold; or for a scoring that goes by class, each class's counts."""
        if callable(self.scoring):
            return score_with(self.scoring, weights, model, X, given)
        if self.scoring is None and has_own_score(model):
            return score_with(model.score, weights, X, given)
        y = as_labels(given)
        if self.scoring == "neg_log_loss":
            shares = scores_by_class(model, "predict_proba", X, self.classes)
            truth = [own[self.classes.index(label)] for own, label in zip(shares, y)]
            return -evaluation.log_loss(truth, weights)
        if self.scoring == "roc_auc":
            if len(set(compress(y, weights) if weights else y)) < 2 or self.positive not in y:
                raise PyclfError(
                    "A fold has only one class, so it has no AUC. Give fewer folds, or pool "
                    "them with cross_val_predict."
                )
            method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
            c = self.classes.index(self.positive)
            scores = [row[c] for row in scores_by_class(model, method, X, self.classes)]
            return evaluation.roc_area([label == self.positive for label in y], scores, weights)
        guesses = as_labels(model.predict(X), "The model's predictions", len(y))
        if self.scoring is None or self.scoring == "accuracy":
            return mean([float(a == b) for a, b in zip(y, guesses)], weights)
        return evaluation.tallies(y, guesses, self.classes, weights)

    def scores(self, measures: Sequence[Measure]) -> list[float]:
        """The score of each fold.

        A fold with no row of some class cannot measure it. That class is then counted as all the
        folds together found it, so that its absence is neither a miss nor a gift.
        """
        counted = [measure for measure in measures if isinstance(measure, list)]
        pooled = [Tally(*map(sum, zip(*by_fold))) for by_fold in zip(*counted)]
        scores = []
        for measure in measures:
            if isinstance(measure, list):
                both = zip(measure, pooled)
                measure = self.from_tallies(
                    [t if t.TP + t.FN else whole for t, whole in both], measure
                )
            scores.append(measure)
        return scores

    def from_tallies(self, completed: list[Tally], in_fold: list[Tally]) -> float:
        """The score of one fold, from its counts with and without absent classes filled in."""
        if self.scoring == "balanced_accuracy":
            return evaluation.balanced_accuracy([t for t in completed if t.TP + t.FN])
        name, _, average = str(self.scoring).partition("_")
        if average in ("micro", "weighted"):  # these weigh rows, so an absent class has no part
            return averaged(MEASURES[name], list(map(Class, self.classes, in_fold)), average)
        classes = list(map(Class, self.classes, completed))
        if average == "macro":
            return averaged(MEASURES[name], [c for c in classes if any(c.tally)], average)
        return MEASURES[name](classes[self.classes.index(self.positive)])


def scorer_for(
    scoring: Optional[Scoring], labels: Iterable[Label], pos_label: Optional[Label]
) -> Scorer:
    """The positive class is `pos_label`, or else 1, as for `recall_score`. The area under the ROC
    curve is the same for either of two classes.
    """
    classes = sorted(set(labels))
    if scoring is not None and not callable(scoring):
        check_choice("scoring", scoring, SCORINGS)
    needs_one = scoring in (*MEASURES, "roc_auc")
    if pos_label is not None:
        check_positive(pos_label, classes)
        if not needs_one:
            raise PyclfError(
                f"pos_label has no part in the scoring {short_repr(scoring)}. Leave it out."
            )
    elif needs_one and len(classes) > 2:
        raise PyclfError(
            f"There are {len(classes)} classes. Name the positive one with pos_label, or choose a "
            'scoring such as "f1_macro".'
        )
    elif scoring in MEASURES:
        pos_label = next((label for label in classes if label == 1), None)
        check_positive(pos_label, classes)
    return Scorer(scoring, classes, classes[-1] if pos_label is None else pos_label)
