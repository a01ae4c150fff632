"""What `train` does: choose among settings, calibrate, set a threshold, and test all of that.

To test it, everything that made the model is done again without a fold, and tried on that fold.
This is nested cross-validation.

>>> from pyclf import load_dataset
>>> from .plan import plan_for
>>> plan = plan_for(*load_dataset("iris").split_target())
>>> train_model(Request("tree", {"max_depth": [1, 2]}), plan).model[-1]
DecisionTreeClassifier(max_depth=2)
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import NamedTuple, Optional

from ..core.explanation import Section
from ..core.predictor import Predictor
from ..engines.evaluation import Fold
from ..evaluate.search import Candidate, grid_candidates, search_models
from ..guards.errors import PyclfError, PyclfWarning, warn
from ..guards.processes import Workers
from ..guards.progress import Progress, no_progress
from ..models.calibration import CalibratedClassifierCV
from ..models.families import default_pipeline, family_of
from ..models.threshold import FixedThresholdClassifier
from ..table.values import Label
from .assessment import accuracy_in_words, recall_in_words, recall_of
from .comparison import (
    Comparison,
    comparison_table,
    criterion,
    families_held_out,
    selection_figures,
)
from .doubts import give_away_remarks, open_question
from .held_out import (
    FoldResult,
    HeldOut,
    Learner,
    Outcome,
    fold_result,
    held_out,
    learner_of,
    pooled_outcome,
    progress_by_name,
)
from .odds import odds_ratios
from .plan import Plan
from .positive import positive_class
from .sampling import families_with_second_figure, sample_size, table_size
from .thresholds import check_calibration, check_recall, check_threshold, with_threshold


def check_wanted_recall(recall: Optional[float]) -> None:
    """Refuse a recall that is not above 0 and at most 1. None means that none is wanted."""
    if recall is not None and not 0 < recall <= 1:
        raise PyclfError(f"A recall is a share above 0 and up to 1, such as 0.9, not {recall}.")


@dataclass
class Request:
    """The model that is wanted. It is checked when it is made, before any file is read."""

    family: str
    settings: Mapping[str, Sequence[object]] = field(default_factory=dict)  # several are searched
    recall: Optional[float] = None  # of the positive class, which a threshold is to reach
    proba: bool = False  # calibrate a model that has no probabilities
    positive: Optional[Label] = None

    def __post_init__(self) -> None:
        """Refuse a bad setting or recall, or a positive class that would have no effect."""
        for candidate in self.candidates().values():
            candidate.model.check_settings()
        check_wanted_recall(self.recall)
        if self.positive is not None and not self.searched and self.recall is None:
            raise PyclfError(
                "A positive class is only for --recall or for a search. Give one of those, or "
                "leave the class out."
            )

    @property
    def searched(self) -> list[str]:
        """The names of the settings that have several values."""
        return [name for name, values in self.settings.items() if len(values) > 1]

    @property
    def needs_probabilities(self) -> bool:
        """Whether the model must give probabilities: as asked, or for a threshold."""
        return self.proba or self.recall is not None

    def candidates(self) -> dict[str, Candidate]:
        """One for each combination of the settings, under a name such as "max_depth=2"."""
        return {
            ", ".join(f"{name}={candidate.settings[name]}" for name in self.searched): candidate
            for candidate in grid_candidates(default_pipeline(self.family), self.settings)
        }


class SearchOutcome(NamedTuple):
    """The figures of every candidate of a search, and the winner."""

    table: Comparison
    best: str  # the name of the candidate that won


def candidate_result(plan: Plan, model: Predictor, fold: Fold) -> FoldResult | str:
    """What one candidate predicts for a fold, or the reason why it cannot."""
    return fold_result(plan, learner_of(model), fold)


def best_candidate(
    request: Request, plan: Plan, workers: Workers, progress: Progress
) -> SearchOutcome:
    """The best of the request's candidates, by the pooled figures that `compare` gives."""
    models = {name: candidate.model for name, candidate in request.candidates().items()}

    def pooled_merits(results: list[FoldResult | str]) -> list[float]:
        """The figures by which a candidate is chosen, or the lowest possible if it failed."""
        table = comparison_table(plan, {"": pooled_outcome(plan, results)}, request.positive)
        if not table.models:
            return [-inf, -inf]
        return selection_figures(plan, table.models[""], to_rank=request.needs_probabilities)

    test = partial(candidate_result, plan)
    show_progress = progress_by_name(list(models), progress)
    best, results = search_models(
        list(models.values()), test, pooled_merits, plan.folds, workers, show_progress
    )
    outcomes = {name: pooled_outcome(plan, by_fold) for name, by_fold in zip(models, results)}
    table = comparison_table(plan, outcomes, request.positive)
    if not table.models:
        raise PyclfError(next(iter(table.left_out.values())))
    return SearchOutcome(table, list(models)[best])


def fit_request(
    request: Request, plan: Plan, workers: Workers = None, progress: Progress = no_progress
) -> tuple[Predictor, Optional[SearchOutcome]]:
    """The model, fitted on all the plan's rows, and the search that chose it if one was needed.

    The plan's folds choose the settings, the sigmoids and the threshold.
    """
    needs_folds = request.searched or request.needs_probabilities
    if needs_folds and len(plan.folds) < 2:
        raise PyclfError("There are too few rows to hold some out. Give more of each class.")
    choice = None
    if request.searched or request.recall:
        choice = best_candidate(request, plan, workers, progress)
    progress("training", 0, 1)
    model = request.candidates()[choice.best if choice else ""].model
    if request.needs_probabilities and not hasattr(model, "predict_proba"):
        model = CalibratedClassifierCV(model, plan.folds)
    if choice and request.recall and request.positive is not None:
        result = choice.table.held_out[choice.best]
        return with_threshold(model, result, plan, request.positive, request.recall), choice
    return model.fit(plan.X, plan.y), choice


def fit_request_on(request: Request, plan: Plan, rows: list[int]) -> Predictor:
    """The model that `fit_request` makes of some of the rows, which is all that it sees."""
    model, _ = fit_request(request, plan.within(rows))
    return model


def request_held_out(request: Request, plan: Plan, workers: Workers, progress: Progress) -> Outcome:
    """The held-out predictions of what the request asks for, on the rows that `compare` uses."""
    if not plan.folds:
        return "No class has two rows."
    most_rows = sample_size(request.family, table_size(plan.X, plan.y))
    learner = Learner(partial(fit_request_on, request), most_rows)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PyclfWarning)  # the saved model gives its own
        return held_out(plan, {"testing": learner}, workers, progress)["testing"]


class Trained(NamedTuple):
    """A fitted model, and what there is to say of it."""

    model: Predictor
    held_out: Optional[HeldOut]  # None if there were too few rows to test it
    tables: list[Section]
    notes: list[str]
    decision: str = ""  # the threshold and what comes of it, in words


def fit_and_test(request: Request, plan: Plan, workers: Workers, progress: Progress) -> Trained:
    """The fitted model with its held-out predictions. A threshold that does not hold is refused."""
    if request.recall:  # settled now, since the rarest class of a fold may be another
        request = replace(
            request, positive=positive_class(plan.y, request.positive, to_decide=True)
        )
    family, recall, positive = request.family, request.recall, request.positive
    model, choice = fit_request(request, plan, workers, progress)
    tables, notes = [], []
    if choice and request.searched:
        table, best = choice
        _, figure = criterion(plan, table.models[best], to_rank=request.needs_probabilities)
        tables.append(table.section("settings"))
        notes += [f"Left out {name}: {why}" for name, why in table.left_out.items()]
        notes.append(f"The best by {figure} is {best}.")
    check_calibration(model, plan, family)
    if recall and positive is not None:
        check_threshold(model, plan, positive, recall, family)

    result = request_held_out(request, plan, workers, progress)
    if isinstance(result, str):
        if recall:
            raise PyclfError(f"There are too few rows to test the threshold. {result}")
        notes.append(f"There is no held-out figure, for the model cannot spare a fold: {result}")
        return Trained(model, None, tables, notes)
    if not recall or positive is None:
        return Trained(model, result, tables, notes)
    assert isinstance(model, FixedThresholdClassifier)
    check_recall(recall_of(plan, result, positive), recall, family)
    decision = (
        f"It says {positive!r} from a probability of {model.threshold:.3g}. "
        f"{recall_in_words(plan, result, positive)}"
    )
    return Trained(model, result, tables, [*notes, decision], decision)


def train_model(
    request: Request, plan: Plan, workers: Workers = None, progress: Progress = no_progress
) -> Trained:
    """The fitted model and all that `train` prints. It stops if only the user can tell what a
    column means.
    """
    if request.recall or request.positive is not None:
        positive = positive_class(plan.y, request.positive, to_decide=True)
        request = replace(request, positive=positive)
    if question := open_question(plan, workers):
        raise PyclfError(question)
    rows = len(plan.y)
    if_large = family_of(request.family).if_large
    if if_large and rows > 2 * sample_size(request.family, table_size(plan.X, plan.y)):
        warn(if_large.format(rows=rows))

    trained = fit_and_test(request, plan, workers, progress)
    notes = [*plan.notes, *trained.notes]
    if trained.held_out:
        baseline = families_held_out(plan, ["baseline"], False, None, no_progress)["baseline"]
        assert isinstance(baseline, HeldOut)
        accuracy = accuracy_in_words(plan, trained.held_out, baseline.accuracy)
        second = None
        if plan.second and families_with_second_figure([request.family], plan):
            second = request_held_out(request, plan.second, workers, progress)
        if isinstance(second, HeldOut):
            name = "Accuracy in blocks" if plan.split == "stratified" else "Shuffled accuracy"
            accuracy += f" {name}: {second.accuracy:.3f}."
        notes += [accuracy, *give_away_remarks(plan)]
    odds = odds_ratios(trained.model, positive_class(plan.y, request.positive))
    return trained._replace(tables=trained.tables + ([odds] if odds else []), notes=notes)
