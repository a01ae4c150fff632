"""What `report` finds out. `plots/report.py` sets it as a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Optional

from ..core.cross_validation import on_each_fold
from ..core.explanation import Section
from ..core.predictor import Predictor
from ..data.identifiers import PERSON
from ..engines.evaluation import Fold, shuffled_groups
from ..evaluate.importance import permutation_importance
from ..guards.errors import PyclfError
from ..guards.processes import Workers
from ..guards.progress import Progress
from ..maths.moments import mean
from ..maths.shuffle import generator
from ..models.families import default_pipeline
from ..table.values import Cell, Label
from .comparison import Comparison, compare_on
from .held_out import HeldOut, fit_model
from .odds import odds_ratios
from .plan import Plan
from .positive import positive_class
from .sampling import sampled_rows
from .thresholds import DoesNotHold
from .training import Request, Trained, check_wanted_recall, fit_and_test, fit_request_on

MOST_SHUFFLED_COLUMNS = 200  # to shuffle one by one
SHUFFLED_CELLS, MOST_SHUFFLED_ROWS, MOST_SHUFFLES = 4000, 400, 5  # in each fold
LARGE = 2000  # rows, above which the features are shuffled in one fold only


class Findings(NamedTuple):
    """All that the report says of a table, before it is set as a page."""

    comparison: Comparison
    best: str  # the family that the report features
    positive: Label
    held_out: HeldOut  # its predictions, with the threshold if a recall was asked for
    decision: str  # that threshold and what comes of it, in words
    refusals: list[str]  # why each better family's threshold does not hold
    importances: dict[str, float]
    public_plan: Plan  # without anything private. The next two are fitted on it
    first_model: Predictor  # the featured model of the first fold
    odds: Optional[Section]


def private_columns(plan: Plan) -> list[str]:
    """The features whose cells are not shown: free text, the group, and the names of people."""
    return [
        name
        for name, kind in zip(plan.X.columns, plan.X.kinds)
        if kind == "text" or name == plan.group or PERSON.fullmatch(name)
    ]


def with_aliases(plan: Plan) -> Plan:
    """The plan with a number in place of each private name, which changes no arithmetic.

    A private number cannot be hidden so, and is left out if there are other features.
    """
    private, kinds = private_columns(plan), dict(zip(plan.X.columns, plan.X.kinds))
    columns = [name for name in kinds if name not in private or kinds[name] != "number"]
    X = plan.X.select(columns or plan.X.columns)
    rows = [list(row) for row in X.rows]
    for j, name in enumerate(X.columns):
        if name in private and kinds[name] == "category":
            aliases: dict[Cell, str] = {}
            for row in rows:
                if row[j] is not None:
                    row[j] = aliases.setdefault(row[j], f"#{len(aliases) + 1}")
    source = X.source
    if source:
        readings = {name: how for name, how in source.readings.items() if name not in private}
        source = source._replace(readings=readings)
    return replace(plan, X=replace(X, rows=list(rows), source=source, file=None))


def training_rows(comparison: Comparison, family: str, rows: Sequence[int]) -> list[int]:
    """These rows, or a sample of them as large as the family had in the comparison."""
    return sampled_rows(
        rows, comparison.plan.y, comparison.held_out[family].trained_on or len(rows)
    )


def fold_importances(comparison: Comparison, family: str, fold: Fold) -> list[float]:
    """The fall in one fold's score as each feature is shuffled, or nothing if it has one class.

    Both scores weigh all classes alike, so a few rows of each class will do.
    """
    train, test = fold
    plan = comparison.plan
    classes, width = len(set(plan.y)), len(plan.X.columns)
    by_class = shuffled_groups([plan.y[i] for i in test], generator(0))
    if len(by_class) < 2:
        return []
    of_each = max(2, min(MOST_SHUFFLED_ROWS, SHUFFLED_CELLS // width) // classes)
    rows = [test[i] for members in by_class for i in members[:of_each]]
    falls = permutation_importance(
        fit_model(default_pipeline(family), plan, training_rows(comparison, family, train)),
        plan.X.take(rows),
        [plan.y[i] for i in rows],
        scoring="roc_auc" if classes == 2 else "balanced_accuracy",
        n_repeats=max(1, min(MOST_SHUFFLES, SHUFFLED_CELLS // (len(rows) * width))),
    )
    return list(falls.importances_mean)


def mean_importances(comparison: Comparison, family: str, workers: Workers) -> dict[str, float]:
    """The permutation importance of each feature, as a mean over the folds."""
    plan = comparison.plan
    if not 1 < len(plan.X.columns) <= MOST_SHUFFLED_COLUMNS:
        return {}
    folds = plan.folds[:1] if len(plan.y) > LARGE else plan.folds
    [by_fold] = on_each_fold([partial(fold_importances, comparison, family)], folds, workers)
    return dict(zip(plan.X.columns, map(mean, zip(*filter(None, by_fold)))))


def best_decision(
    comparison: Comparison, positive: Label, recall: float, workers: Workers, progress: Progress
) -> tuple[Request, Trained, list[str]]:
    """What `train --recall` makes of the best family whose threshold holds, and the reason why that
    of each better family does not.
    """
    refusals: list[str] = []
    for family in comparison.best_first(to_rank=True):
        request = Request(family, recall=recall, positive=positive)
        try:
            return request, fit_and_test(request, comparison.plan, workers, progress), refusals
        except DoesNotHold as refusal:
            refusals.append(f"{family}: {refusal.fault}")
    raise PyclfError(f"No model reaches that recall. {refusals[0]} Ask for a lower one.")


def findings_for(
    plan: Plan,
    models: Sequence[str] | None,
    positive: Optional[Label],
    recall: Optional[float],
    all_rows: bool,
    workers: Workers,
    progress: Progress,
) -> Findings:
    """All that the report says of a plan. With a `recall`, its model has a threshold."""
    check_wanted_recall(recall)
    label = positive_class(plan.y, positive, to_decide=recall is not None)
    comparison = compare_on(
        plan, models, label if recall else positive, all_rows, workers, progress
    )
    best = comparison.best_first()[0]
    request, result, decision = Request(best), comparison.held_out[best], ""
    refusals: list[str] = []
    if recall:
        request, trained, refusals = best_decision(comparison, label, recall, workers, progress)
        assert trained.held_out
        best, result, decision = request.family, trained.held_out, trained.decision

    progress("shuffling features", 0, 1)
    public_plan = with_aliases(plan)
    train, _ = plan.folds[0]
    odds = None
    if "logistic" in comparison.models:
        rows = training_rows(comparison, "logistic", range(len(plan.y)))
        odds = odds_ratios(fit_model(default_pipeline("logistic"), public_plan, rows), label)
    return Findings(
        comparison=comparison,
        best=best,
        positive=label,
        held_out=result,
        decision=decision,
        refusals=refusals,
        importances=mean_importances(comparison, best, workers),
        public_plan=public_plan,
        first_model=fit_request_on(request, public_plan, training_rows(comparison, best, train)),
        odds=odds,
    )
