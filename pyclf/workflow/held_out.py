"""Cross-validate some models on the folds of a plan, and pool each one's predictions."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple, Optional, Union

from ..chapters.evaluation import accuracy
from ..core.cross_validation import fitted_copy, on_each_fold
from ..core.predictor import Predictor
from ..engines import evaluation
from ..engines.evaluation import Fold
from ..evaluate.metrics import f1_score
from ..evaluate.scoring import scores_by_class
from ..guards.errors import PyclfError
from ..guards.processes import Workers
from ..guards.progress import Progress, no_progress
from ..maths.functions import argmax
from ..maths.moments import deviation, mean
from ..models.threshold import FixedThresholdClassifier
from ..table.values import Label
from .plan import Plan
from .sampling import sampled_rows, sampled_tests


class Learner(NamedTuple):
    """A way to get a fitted model from some rows of a plan."""

    fit: Callable[[Plan, list[int]], Predictor]
    most_rows: Optional[int] = None  # if a fold has more training rows, it gets a sample


def fit_model(model: Predictor, plan: Plan, rows: list[int]) -> Predictor:
    """A copy of the model, fitted on these rows of the plan."""
    return fitted_copy(model, plan.X, plan.y, rows)


def learner_of(model: Predictor, most_rows: Optional[int] = None) -> Learner:
    """The learner that fits a copy of this model, on `most_rows` rows at most."""
    return Learner(partial(fit_model, model), most_rows)


class FoldResult(NamedTuple):
    """What a model predicted for the test rows of one fold."""

    rows: list[int]
    predictions: list[Label]
    scores: list[list[float]]  # for each row and class
    are_probabilities: bool


@dataclass
class HeldOut:
    """What one model predicted for the rows that it had not seen, fold after fold."""

    classes: list[Label]
    trained_on: Optional[int] = None  # the size of its sample, if it had only that
    rows: list[int] = field(default_factory=list)
    truth: list[Label] = field(default_factory=list)
    predictions: list[Label] = field(default_factory=list)
    scores: array[float] = field(default_factory=lambda: array("d"))  # each row's, end to end
    are_probabilities: bool = True  # of the scores
    fold_accuracies: list[float] = field(default_factory=list)
    ranks: bool = False  # whether two rows of one fold ever got different scores

    def add(self, result: FoldResult, y: list[Label]) -> None:
        """Add one fold's predictions. y has the true label of every row of the plan."""
        truth = [y[i] for i in result.rows]
        self.rows += result.rows
        self.truth += truth
        self.predictions += result.predictions
        self.scores.extend(chain.from_iterable(result.scores))
        self.are_probabilities = result.are_probabilities
        self.fold_accuracies.append(accuracy(truth, result.predictions))
        self.ranks = self.ranks or any(row != result.scores[0] for row in result.scores)

    @property
    def accuracy(self) -> float:
        return accuracy(self.truth, self.predictions)

    def is_right(self) -> dict[int, bool]:
        """For each tested row, by its index, whether it got the right class."""
        return {i: a == b for i, a, b in zip(self.rows, self.truth, self.predictions)}

    def scores_of(self, label: Label) -> list[float]:
        """Each tested row's score for one class."""
        return list(self.scores[self.classes.index(label) :: len(self.classes)])

    def figures(self, positive: Optional[Label]) -> dict[str, float]:
        """The figures of one line of `compare`. There is an AUC only for a `positive` class."""
        tested = sorted(set(self.truth))
        tallies = evaluation.class_tallies(self.truth, self.predictions, tested)
        figures = {
            "accuracy": self.accuracy,
            "spread": deviation(self.fold_accuracies, mean(self.fold_accuracies)),
            "macro_f1": f1_score(self.truth, self.predictions, average="macro"),
            "balanced_accuracy": evaluation.balanced_accuracy(tallies),
        }
        if positive in tested and len(tested) > 1:
            # If all the rows of a fold get one score, pooling would only rank the folds.
            is_positive = [label == positive for label in self.truth]
            scores = self.scores_of(positive)
            figures["auc"] = evaluation.roc_area(is_positive, scores) if self.ranks else 0.5
        if self.trained_on:
            figures.update(trained_on=self.trained_on, tested_on=len(self.rows))
        return figures


Outcome = Union[HeldOut, str]  # the text is the reason why a model cannot take the table


def needs_sample(learner: Learner, folds: Sequence[Fold]) -> bool:
    """Whether some fold has more training rows than the learner may have."""
    most = learner.most_rows
    return most is not None and any(len(train) > most for train, _ in folds)


def is_tied(scores: Sequence[float]) -> bool:
    """Whether two classes share the highest score, but for rounding."""
    highest = max(scores)
    return sum(score > highest - 1e-9 or score == highest for score in scores) > 1


def fold_result(plan: Plan, learner: Learner, fold: Fold) -> Union[FoldResult, str]:
    """What a learner predicts for one fold, or the reason why it cannot."""
    train, test = fold
    classes = sorted(set(plan.y))
    if learner.most_rows and needs_sample(learner, plan.folds):
        train, test = sampled_rows(train, plan.y, learner.most_rows), sampled_tests(test, plan.y)
    try:
        model = learner.fit(plan, train)
        X = plan.X.take(test)
        has_probabilities = hasattr(model, "predict_proba")
        method = "predict_proba" if has_probabilities else "decision_function"
        scores = scores_by_class(model, method, X, classes)
        # The highest score is the label. Only a tie or a threshold needs the model to be asked.
        predictions = [classes[argmax(row)] for row in scores]
        has_threshold = isinstance(model, FixedThresholdClassifier)
        to_ask = [i for i, row in enumerate(scores) if has_threshold or is_tied(row)]
        if to_ask:
            for i, label in zip(to_ask, model.predict(X.take(to_ask))):
                predictions[i] = label
    except PyclfError as error:
        return str(error)
    return FoldResult(test, predictions, scores, has_probabilities)


def pooled_outcome(
    plan: Plan, results: Sequence[FoldResult | str], sample: Optional[int] = None
) -> Outcome:
    """The results of a model's folds as one, or the reason why the first that failed did so."""
    outcome = HeldOut(sorted(set(plan.y)), sample)
    for result in results:
        if isinstance(result, str):
            return result
        outcome.add(result, plan.y)
    return outcome


def progress_by_name(names: Sequence[str], progress: Progress) -> Callable[[int, int], None]:
    """A function of (done, total) fits that passes them on to `progress`, with the name of the
    model whose turn it is.
    """
    return lambda done, total: progress(names[done * len(names) // total], done, total)


def held_out(
    plan: Plan,
    learners: Mapping[str, Learner],
    workers: Workers = None,
    progress: Progress = no_progress,
) -> dict[str, Outcome]:
    """Each learner's pooled predictions on the folds of the plan, or the reason why it failed."""
    folds_only = Plan(plan.X, plan.y, plan.folds)  # the rest need not travel to other processes
    tasks = [partial(fold_result, folds_only, learner) for learner in learners.values()]
    all_results = on_each_fold(
        tasks, plan.folds, workers, progress_by_name(list(learners), progress)
    )
    return {
        name: pooled_outcome(
            plan, results, learner.most_rows if needs_sample(learner, plan.folds) else None
        )
        for (name, learner), results in zip(learners.items(), all_results)
    }


def held_out_alone(plan: Plan, model: Predictor, workers: Workers = None) -> Optional[HeldOut]:
    """The pooled predictions of one model, or None if it cannot take the table."""
    outcome = held_out(plan, {"": learner_of(model)}, workers)[""]
    return None if isinstance(outcome, str) else outcome
