"""The one loop over folds. Scores, searches, calibration and the commands all run through it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from ..engines.evaluation import Fold
from ..guards.processes import Workers, run_jobs
from ..maths.moments import Weights
from .arrays import take_rows
from .estimator import clone
from .inputs import Data
from .predictor import Predictor, fit_with

T = TypeVar("T")


def fitted_copy(
    model: Predictor, X: Data, y: Data, rows: list[int], weights: Weights = None
) -> Predictor:
    """A fresh copy of the model, fitted only on the rows of X at these indices."""
    copy = clone(model)
    if weights:
        weights = take_rows(weights, rows)
    fit_with(copy, take_rows(X, rows), take_rows(y, rows), weights)
    return copy


def on_each_fold(
    tasks: Sequence[Callable[[Fold], T]],
    folds: Sequence[Fold],
    workers: Workers = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[list[T]]:
    """For each task in turn, the list of its results on the folds.

    A task fits something to a fold's training rows and tests it on the fold's test rows. Other
    processes may do that work, so a task must be one that `pickle` can send.
    """
    jobs = [partial(task, fold) for task in tasks for fold in folds]
    with closing(run_jobs(jobs, workers)) as results:  # even after an error, no worker is left
        for tasks_done in range(len(tasks)):
            by_fold = []
            for folds_done in range(len(folds)):
                progress(tasks_done * len(folds) + folds_done, len(jobs))
                by_fold.append(next(results))
            yield by_fold
