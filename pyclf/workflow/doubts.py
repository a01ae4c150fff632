"""Reasons to doubt a score: a column that can mean two things, columns that give the answer away,
or nothing learnt.
"""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import sqrt
from typing import Optional

from ..guards.errors import PyclfError, PyclfWarning, comma_list
from ..guards.processes import Workers
from ..models.families import default_pipeline
from ..models.tree import DecisionTreeClassifier
from ..table.values import Label, Row
from .held_out import held_out_alone
from .leakage import is_clear_gain
from .plan import Plan
from .sampling import sampled_rows

LEAST_ROWS_TO_DOUBT, TRIED_ON = 30, 1000  # to look for columns that give the answer away
MOST_COLUMNS = 3  # that are named as doing so together
USEFUL_AUC, BEYOND_CHANCE = 0.7, 3.3  # the second in standard errors, for the best of several
LEAVE_OUT = "leave out any column that is not known before the class is (--drop)"


def open_question(plan: Plan, workers: Workers = None) -> Optional[str]:
    """The question for the user, if the group may as well be a category and that matters.

    `device_id` and `diagnosis_id` both repeat and both predict the class. Only the user knows
    whether new rows will bring new values. Logistic regression shows whether it matters.
    """
    if not plan.by_name_alone or plan.second is None:
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PyclfWarning)  # the user did not ask for this model
        grouped = held_out_alone(plan, default_pipeline("logistic"), workers)
        shuffled = held_out_alone(plan.second, default_pipeline("logistic"), workers)
    if grouped is None or shuffled is None:
        return None
    right_if_grouped = grouped.is_right()
    gains = [right - right_if_grouped[i] for i, right in shuffled.is_right().items()]
    if not is_clear_gain(gains):
        return None
    name = str(plan.group)
    typed = name if re.fullmatch(r"[\w.]+", name) else f'"{name}"'
    return (
        f"{name!r} can mean two things, and the data cannot tell which. If new rows will bring new "
        f"values of it, as with devices or patients, give --group {typed}: logistic regression "
        f"then scores {grouped.accuracy:.3f}. If they will bring the known ones, as with "
        f"diagnoses, give --category {typed}: it then scores {shuffled.accuracy:.3f}."
    )


def class_told_by_missing_values(cells: Row, y: list[Label]) -> Optional[tuple[Label, str]]:
    """A class for which this column is "filled in", or "empty", and for hardly any other row.

    The exceptions are at most a quarter of that class's rows, and of all the other rows.
    """
    filled = Counter(label for cell, label in zip(cells, y) if cell is not None)
    all_filled = sum(filled.values())
    for label, size in Counter(y).most_common()[::-1]:
        exceptions = (size - filled[label]) + (all_filled - filled[label])
        allowed = min(size, len(y) - size) / 4
        for state, count in (("filled in", exceptions), ("empty", len(y) - exceptions)):
            if count <= allowed and allowed >= 2:
                return label, state
    return None


def is_hardly_wrong(plan: Plan, columns: list[str]) -> bool:
    """Whether a tree on these columns errs on at most 1 held-out row in 50, and a tenth as often
    as the baseline.
    """
    tree = DecisionTreeClassifier(max_depth=8)
    result = held_out_alone(replace(plan, X=plan.X.select(columns)), tree)
    baseline_error = 1 - max(Counter(plan.y).values()) / len(plan.y)
    return result is not None and 1 - result.accuracy <= min(0.02, baseline_error / 10) + 1e-9


def telling_columns(plan: Plan) -> list[str]:
    """The fewest of a tree's chief features on which it is hardly ever wrong, if there are any."""
    names = [
        name for name, kind in zip(plan.X.columns, plan.X.kinds) if kind not in ("text", "counts")
    ]
    plan = plan.within(sampled_rows(range(len(plan.y)), plan.y, TRIED_ON))
    try:
        tree = DecisionTreeClassifier(max_depth=8).fit(plan.X.select(names), plan.y)
    except PyclfError:
        return []
    importance = dict(zip(names, tree.feature_importances_))
    used = [name for name in names if importance[name] > 0]
    chief = sorted(used, key=lambda name: -importance[name])[:MOST_COLUMNS]
    if not chief or not is_hardly_wrong(plan, chief):
        return []
    fewer = (chief[:count] for count in range(1, len(chief)))
    return next((columns for columns in fewer if is_hardly_wrong(plan, columns)), chief)


def give_away_remarks(plan: Plan) -> Iterator[str]:
    """Remarks on the features that may have been written down after the class was known."""
    if len(plan.y) < LEAST_ROWS_TO_DOUBT:
        return
    by_missing_values = {}
    for name, cells in zip(plan.X.columns, zip(*plan.X.rows)):
        if None in cells and (told := class_told_by_missing_values(cells, plan.y)):
            by_missing_values[name] = told
    if by_missing_values:
        (name, (label, state)), *others = by_missing_values.items()
        likewise = (
            f", and so it is with {comma_list(other for other, _ in others)}" if others else ""
        )
        yield (
            f"Whether {name!r} is {state} nearly always tells whether the class is {label!r}"
            f"{likewise}. That may give the answer away: {LEAVE_OUT}."
        )
    if columns := telling_columns(plan):
        yield (
            f"A tree on {comma_list(columns)} alone is almost never wrong on held-out rows. "
            f"Either the job is easy, or that gives the answer away: {LEAVE_OUT}."
        )


def ranks_well(plan: Plan, auc: float, positive: Label) -> bool:
    """Whether an AUC is useful, and beyond chance by Mann and Whitney's test. The rows of one class
    in one cluster count as one.
    """
    is_positive = [label == positive for label in plan.y]
    units = set(zip(plan.clusters or range(len(plan.y)), is_positive))
    positives = sum(is_positive for _, is_positive in units)
    negatives = len(units) - positives
    standard_error = sqrt((len(units) + 1) / (12 * positives * negatives))
    return auc > USEFUL_AUC and auc - 0.5 > BEYOND_CHANCE * standard_error


def nothing_learnt_remarks(
    plan: Plan, figures: Mapping[str, Mapping[str, float]], positive: Label
) -> Iterator[str]:
    """A remark, if no model's accuracy is clearly above the baseline's."""
    models = [model for name, model in figures.items() if name != "baseline"]
    baseline = figures["baseline"]["accuracy"]
    if models and all(model["accuracy"] - baseline <= model["spread"] for model in models):
        remark = "No model beats the baseline's accuracy by more than the standard deviation."
        if ranks_well(plan, max(model.get("auc", 0) for model in models), positive):
            remark += " But the AUC shows a useful order of risk: see train --recall."
        yield remark
