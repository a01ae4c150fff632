"""What `compare` does: test all the families of models on the same honest folds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from math import inf
from textwrap import fill
from typing import TYPE_CHECKING, Optional

from ..core.explanation import Section
from ..core.folds import Folds
from ..core.inputs import Data, as_table
from ..core.schema import Schema
from ..data.identifiers import with_refined_kinds
from ..guards.errors import PyclfError
from ..guards.keywords import checks_keywords
from ..guards.limits import check_training_size
from ..guards.processes import Workers
from ..guards.progress import Progress, no_progress
from ..models.families import FAMILIES, default_pipeline, family_of
from ..table.features import ColumnChoices
from ..table.labels import as_labels, check_not_measured, check_target
from ..table.names import NameOrPosition
from ..table.table import Table
from ..table.values import Label, Row, show
from .doubts import give_away_remarks, nothing_learnt_remarks, open_question
from .held_out import HeldOut, Outcome, held_out, learner_of
from .plan import Plan, plan_for
from .positive import positive_class
from .sampling import families_with_second_figure, sample_size, table_size

if TYPE_CHECKING:
    from concurrent.futures import Executor

HEADINGS = {
    "accuracy": "accuracy",
    "spread": "std",
    "shuffled_accuracy": "shuffled",
    "blocked_accuracy": "in blocks",
    "balanced_accuracy": "balanced",
    "macro_f1": "macro F1",
    "auc": "AUC",
}
SAMPLED = "A slow model trained on a sample, and may be tested on one (--all-rows uses all)."


@dataclass
class Comparison:
    """The table of `compare`.

    `models` maps each name to its "accuracy", "spread", "macro_f1" and "balanced_accuracy"; to
    "auc" for two classes; to "shuffled_accuracy" if the folds are not shuffled, or to
    "blocked_accuracy" if the rows look like a series; and to "trained_on" and "tested_on" if it had
    only a sample. `left_out` and `columns_left_out` give the reason for each model or column that
    is not used.
    """

    rows: int
    folds: int
    split: str
    models: dict[str, dict[str, float]]
    left_out: dict[str, str]
    columns_left_out: dict[str, str]
    notes: list[str]
    plan: Plan = field(repr=False, compare=False)
    held_out: dict[str, HeldOut] = field(repr=False, compare=False)

    def facts(self) -> dict[str, object]:
        """What `compare --json` prints."""
        return {fact.name: getattr(self, fact.name) for fact in fields(self) if fact.repr}

    def best_first(self, to_rank: bool = False) -> list[str]:
        """The models' names from the best on. The baseline counts only if there is no other."""
        names = [name for name in self.models if name != "baseline"] or list(self.models)
        return sorted(
            names,
            key=lambda name: selection_figures(self.plan, self.models[name], to_rank),
            reverse=True,
        )

    def section(self, first_heading: str = "model") -> Section:
        """The table of the figures, with a line for each model and a column for each figure."""
        keys = [key for key in HEADINGS if any(key in line for line in self.models.values())]
        lines: list[Row] = []
        for name, figures in self.models.items():
            sample = f"sample of {figures['trained_on']:,}" if "trained_on" in figures else ""
            cells = [f"{figures[key]:.3f}" if key in figures else "" for key in keys]
            lines.append([name, *cells, sample])
        header = [first_heading, *(HEADINGS[key] for key in keys), ""]
        return Section(f"{self.rows:,} rows, {self.plan.title}", header, lines)

    def remarks(self) -> list[str]:
        """The sentences under the table: which models are left out or sampled, and the notes."""
        remarks = [f"{name} is left out: {why.rstrip('.')}." for name, why in self.left_out.items()]
        if any("trained_on" in figures for figures in self.models.values()):
            remarks.append(SAMPLED)
        return remarks + self.notes

    def __repr__(self) -> str:
        remarks = [fill(show(text), 80, break_on_hyphens=False) for text in self.remarks()]
        return "\n\n".join([str(self.section()), *remarks])

    def _repr_html_(self) -> str:
        remarks = [Section("", footer=text)._repr_html_() for text in self.remarks()]
        return "\n".join([self.section()._repr_html_(), *remarks])


def criterion(plan: Plan, figures: Mapping[str, float], to_rank: bool = False) -> tuple[str, str]:
    """The key and the name of the figure by which the best model is chosen.

    Accuracy would favour a model that never finds a rare class. Among more than two classes, the
    AUC is only for a model that is wanted `to_rank` the rows by risk.
    """
    if "auc" in figures and (to_rank or len(set(plan.y)) == 2):
        return "auc", "AUC"
    return "balanced_accuracy", "balanced accuracy"


def selection_figures(plan: Plan, figures: Mapping[str, float], to_rank: bool) -> list[float]:
    """The figure by which a model is chosen, and the one that breaks a tie."""
    key, _ = criterion(plan, figures, to_rank)
    return [figures[key], figures["balanced_accuracy"]]


def comparison_table(
    plan: Plan, outcomes: Mapping[str, Outcome], positive: Optional[Label]
) -> Comparison:
    """The table of some outcomes. Among more than two classes, there is an AUC only for a class
    that is named as `positive`, against the rest.
    """
    if positive is not None or len(set(plan.y)) == 2:
        positive = positive_class(plan.y, positive)
    tested = {name: result for name, result in outcomes.items() if isinstance(result, HeldOut)}
    return Comparison(
        rows=len(plan.y),
        folds=len(plan.folds),
        split=plan.split,
        models={name: result.figures(positive) for name, result in tested.items()},
        left_out={name: why for name, why in outcomes.items() if isinstance(why, str)},
        columns_left_out=dict(plan.left_out),
        notes=list(plan.notes),
        plan=plan,
        held_out=tested,
    )


@checks_keywords
def compare(
    X: Data,
    y: Data,
    *,
    models: Sequence[str] | None = None,
    group: NameOrPosition | None = None,
    time: NameOrPosition | None = None,
    positive: Label | None = None,
    cv: Folds = 5,
    random_state: int = 0,
    all_rows: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """The cross-validated figures of the baseline and the usual families, or of `models`.

    The folds keep together any rows that would give each other away. A `group` or a `time` forces
    that, the time "order" is the order of the rows, and the group "none" gives shuffled folds.
    """
    features = whole = as_table(X)
    labels = as_labels(y, rows=len(whole))
    check_target(labels, "y", "category")
    check_not_measured(labels, "y", most_whole=inf)
    left_out = {}
    if whole.named and not isinstance(X, Table):  # a frame has not been through `split_target`
        whole = with_refined_kinds(whole)
        features, left_out = whole.features(ColumnChoices()), whole.left_out(ColumnChoices())
    Schema.learn(features, default_pipeline("baseline").reads)  # a bad cell is no model's fault
    plan = plan_for(features, labels, cv, random_state, group, time, whole)
    plan.left_out = {**left_out, **plan.left_out}
    return compare_on(plan, models, positive, all_rows, executor, progress or no_progress)


def compare_on(
    plan: Plan,
    models: Sequence[str] | None,
    positive: Label | None,
    all_rows: bool,
    workers: Workers,
    progress: Progress,
) -> Comparison:
    """The comparison on the folds of a plan, with its second figure and its doubts."""
    if not plan.folds:
        raise PyclfError("No class has two rows, so none can be held out. Give more rows.")
    check_training_size(len(plan.y), len(plan.X.columns), len(set(plan.y)))
    class_of_interest = positive_class(plan.y, positive)
    asked = [models] if isinstance(models, str) else models
    usual = [name for name in FAMILIES if family_of(name).usual]
    names = list(dict.fromkeys(["baseline", *(asked or usual)]))
    unsuited = {} if asked else unsuited_families(plan, names)
    suited = [name for name in names if name not in unsuited]

    outcomes = families_held_out(plan, suited, all_rows, workers, progress)
    if isinstance(outcomes["baseline"], str):  # then no model can take this table
        raise PyclfError(outcomes["baseline"])
    result = comparison_table(plan, {**outcomes, **unsuited}, positive)
    if plan.second:
        key = "blocked_accuracy" if plan.split == "stratified" else "shuffled_accuracy"
        names = families_with_second_figure(result.models, plan)
        again = families_held_out(plan.second, names, all_rows, workers, progress)
        for name, outcome in again.items():
            if isinstance(outcome, HeldOut):
                result.models[name][key] = outcome.accuracy
    if question := open_question(plan, workers):
        result.notes.append(question)
    result.notes += give_away_remarks(plan)
    result.notes += nothing_learnt_remarks(plan, result.models, class_of_interest)
    return result


def unsuited_families(plan: Plan, names: Sequence[str]) -> dict[str, str]:
    """The families that are left out unless they are asked for, each with the reason."""
    size, only_text = table_size(plan.X, plan.y), set(plan.X.kinds) <= {"text", "counts"}
    reasons = {
        name: family_of(name).not_for_text if only_text else family_of(name).too_slow(size)
        for name in names
    }
    return {name: reason for name, reason in reasons.items() if reason}


def families_held_out(
    plan: Plan, names: Sequence[str], all_rows: bool, workers: Workers, progress: Progress
) -> dict[str, Outcome]:
    """The outcome of each family's default pipeline. Unless `all_rows`, a slow one is sampled."""
    size = table_size(plan.X, plan.y)
    learners = {
        name: learner_of(default_pipeline(name), None if all_rows else sample_size(name, size))
        for name in names
    }
    return held_out(plan, learners, workers, progress)
