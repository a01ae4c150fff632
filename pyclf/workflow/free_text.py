"""Whether free text beside other columns is worth its words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

from ..engines.evaluation import as_folds
from ..maths.matrix import chunks
from ..maths.moments import deviation, mean
from ..models.families import default_pipeline
from ..table.values import Cell, comparable_text
from .held_out import held_out_alone
from .leakage import CLEAR
from .plan import Plan
from .sampling import sampled_rows

TEXT_TRIAL_ROWS = 1500  # rows
LEAST_GAIN, LEAST_RELATIVE_GAIN = 0.01, 0.1  # by which the Brier score must fall


def with_equal_cells_together(plan: Plan, column: str) -> Plan:
    """The plan with each row moved to the fold of the first row that has the same text.

    Otherwise a model could score by recognising a cell, such as a name, and learn nothing of words.
    """
    cells = plan.X.column(column)
    fold_of_row = {i: fold for fold, (_, test) in enumerate(plan.folds) for i in test}
    fold_of_text: dict[Cell, int] = {}
    tests: list[list[int]] = [[] for _ in plan.folds]
    for i, fold in sorted(fold_of_row.items()):
        if cells[i] is not None:
            fold = fold_of_text.setdefault(comparable_text(cells[i]), fold)
        tests[fold].append(i)
    return replace(plan, folds=as_folds([test for test in tests if test], len(plan.y)))


def brier_scores(plan: Plan, columns: Sequence[str]) -> list[float]:
    """The squared error of logistic regression's probabilities for each held-out row. Unlike the
    accuracy, that shows a gain on a rare class. It is empty if the model cannot be fitted.
    """
    result = held_out_alone(replace(plan, X=plan.X.select(columns)), default_pipeline("logistic"))
    if result is None:
        return []
    return [
        sum((p - (label == truth)) ** 2 for label, p in zip(result.classes, probabilities))
        for truth, probabilities in zip(result.truth, chunks(result.scores, len(result.classes)))
    ]


def helpful_texts(plan: Plan, texts: Sequence[str]) -> list[str]:
    """Those of these columns whose words clearly improve on the other features."""
    plan = plan.within(sampled_rows(range(len(plan.y)), plan.y, TEXT_TRIAL_ROWS))
    used = [name for name in plan.X.columns if name not in texts]
    for name in texts:
        trial = with_equal_cells_together(plan, name)
        before, after = brier_scores(trial, used), brier_scores(trial, [*used, name])
        gains = [old - new for old, new in zip(before, after)]
        if gains:
            standard_error = deviation(gains, mean(gains)) / sqrt(len(gains))
            if mean(gains) > max(
                LEAST_GAIN, LEAST_RELATIVE_GAIN * mean(before), CLEAR * standard_error
            ):
                used.append(name)
    return [name for name in texts if name in used]
