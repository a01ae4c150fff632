"""Samples of a large table, for a model that would be too slow on all of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.folds import seeded_random
from ..evaluate.splits import stratified_sample
from ..models.families import family_of
from ..models.family import Size
from ..prepare.defaults import COMMON_WORDS
from ..table.table import Table
from ..table.values import Label
from .plan import Plan

SMALLEST_SAMPLE, LARGEST_SAMPLE = 2000, 200_000  # training rows
TESTED, TESTED_OF_A_CLASS = 1500, 100  # rows of each fold


def table_size(X: Table, y: Sequence[Label]) -> Size:
    """The size of a table once its words and categories have columns of their own."""
    columns = width = 0
    for j, kind in enumerate(X.kinds):
        words = COMMON_WORDS if kind in ("text", "counts") else 1
        columns += words
        width += len({row[j] for row in X.rows}) if kind == "category" else words
    return Size(X, columns, width, len(set(y)))


def sample_size(family: str, size: Size) -> int:
    """The number of training rows that a model can have before it takes too long."""
    affordable_rows, all_rows = family_of(family).affordable_rows, len(size.X)
    rows = min(affordable_rows(size), LARGEST_SAMPLE) if affordable_rows else LARGEST_SAMPLE
    return all_rows if rows >= all_rows else max(SMALLEST_SAMPLE, int(rows) // 100 * 100)


def families_with_second_figure(families: Iterable[str], plan: Plan) -> list[str]:
    """Those of these families that are to be tested on the plan's second folds too.

    There a subject's column is a feature again, which can make the table too wide for the model.
    """
    if plan.second is None:
        return []
    first, second = table_size(plan.X, plan.y), table_size(plan.second.X, plan.y)
    return [
        name
        for name in families
        if family_of(name).too_slow(first) or not family_of(name).too_slow(second)
    ]


def sampled_rows(rows: Iterable[int], y: list[Label], size: int) -> list[int]:
    """`size` of these rows, with the classes in proportion and none left out."""
    rows = list(rows)
    labels = [y[i] for i in rows]
    size = max(size, len(set(labels)))
    if size >= len(rows):
        return rows
    sample, _ = stratified_sample(labels, size, len(rows) - size, seeded_random(0))
    return [rows[i] for i in sorted(sample)]


def sampled_tests(test: list[int], y: list[Label]) -> list[int]:
    """Enough of a fold's test rows, with enough of its rarest class among them."""
    rarest = min(Counter(y[i] for i in test).values())
    return sampled_rows(test, y, max(TESTED, TESTED_OF_A_CLASS * len(test) // rarest))
