"""Cross-validation: test on every row once, with a model that was fitted without it.

One split wastes rows and depends on luck. So deal the rows into folds, and for each fold fit a
fresh copy of the model, preparation and all, on the others. The mean score estimates how the
model will do on new rows, and the spread shows how far to trust that.

    >>> from pyclf import KNeighborsClassifier
    >>> X, y = [[1], [2], [3], [11], [12], [13]], ["a", "a", "a", "b", "b", "b"]
    >>> cross_val_score(KNeighborsClassifier(n_neighbors=1), X, y, cv=3)
    [1.0, 1.0, 1.0]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf
from typing import TYPE_CHECKING, NamedTuple, TypeVar, Union, cast

from ..core.base import Predictor, Probabilities, Relay, check_model, clone, method_of
from ..core.errors import PyclfError, brief, check_choice
from ..core.explanation import Explanation, Origin
from ..core.schema import Reads, Schema
from ..core.table import Data, Table, as_table
from ..core.values import Label, as_labels, as_list, check_not_measured
from ..maths.functions import argmax
from ..maths.moments import deviation, mean
from ..prepare.pipeline import Pipeline
from .metrics import (
    accuracy_score,
    f1_score,
    log_loss,
    precision_score,
    recall_score,
    roc_auc_score,
)
from .splits import Fold, stratified_folds

if TYPE_CHECKING:
    from concurrent.futures import Executor

Scoring = Union[str, Callable[[Predictor, Table, list[Label]], float]]
Folds = Union[int, Iterable[Fold]]
Result = TypeVar("Result")

METRICS = {"precision": precision_score, "recall": recall_score, "f1": f1_score}
SCORINGS = ["accuracy", "neg_log_loss", "roc_auc"] + [
    name + average for name in METRICS for average in ("", "_macro", "_weighted", "_micro")
]


def measure(scoring: Scoring, model: Predictor, X: Table, y: list[Label]) -> float:
    """One score, higher for better. Of two classes, the second is the positive one."""
    if callable(scoring):
        return scoring(model, X, y)
    if scoring == "accuracy":
        return accuracy_score(y, model.predict(X))
    if scoring == "roc_auc" and hasattr(model, "decision_function"):
        return roc_auc_score(y, model.decision_function(X))
    if scoring in ("roc_auc", "neg_log_loss"):
        if not hasattr(model, "predict_proba"):
            raise PyclfError(f"{model!r} gives no probabilities. Choose another scoring.")
        probabilities = model.predict_proba(X)
        if scoring == "roc_auc":
            return roc_auc_score(y, [row[-1] for row in probabilities])
        return -log_loss(y, probabilities, labels=model.classes_)
    name, _, average = scoring.partition("_")
    positive = model.classes_[-1]
    return METRICS[name](y, model.predict(X), average=average or "binary", pos_label=positive)


class Trial(NamedTuple):
    """One model on one fold: a piece of work that another process can do."""

    model: Predictor
    X: Table
    y: list[Label]
    fold: Fold

    def fitted(self) -> Predictor:
        model, train = clone(self.model), self.fold[0]
        model.fit(self.X.take(train), [self.y[i] for i in train])
        return model

    def held_out(self) -> tuple[Table, list[Label]]:
        test = self.fold[1]
        return self.X.take(test), [self.y[i] for i in test]


def score_trial(scoring: Scoring, trial: Trial) -> float:
    return measure(scoring, trial.fitted(), *trial.held_out())


def run(
    work: Callable[[Trial], Result], trials: list[Trial], executor: Executor | None
) -> Iterator[Result]:
    """The result of each trial, in order, whoever works it out."""
    if executor is None:
        return map(work, trials)
    if not hasattr(executor, "map"):
        raise PyclfError("executor must be a concurrent.futures.Executor, or None.")
    return executor.map(call, [partial(work, trial) for trial in trials])


def call(job: Callable[[], Result]) -> Result:
    """A job travels as one opaque object, or Dask would search every row of it for tasks."""
    return job()


def folds_for(y: list[Label], cv: Folds, random_state: int) -> list[Fold]:
    if not isinstance(cv, Iterable) or isinstance(cv, str):
        return stratified_folds(y, cv, random_state)
    folds = [(as_list(train, "A fold"), as_list(test, "A fold")) for train, test in cv]
    places = [i for fold in folds for part in fold for i in part]
    if not folds or not all(type(i) is int and 0 <= i < len(y) for i in places):
        raise PyclfError("cv must be a number of folds, or pairs of lists of row places from 0.")
    return cast("list[Fold]", folds)


def score_models(
    models: list[Predictor],
    X: Data,
    y: Data,
    cv: Folds,
    scoring: Scoring,
    random_state: int,
    executor: Executor | None,
) -> list[list[float]]:
    if not callable(scoring):
        check_choice("scoring", scoring, SCORINGS)
    table = as_table(X)
    labels = as_labels(y, rows=len(table))
    check_not_measured(labels, "y", most_whole=inf)
    for model in models:  # so that a bad cell is named by its row in X, not by its row in a fold
        if isinstance(model, Predictor):
            model.check_settings()
            Schema.learn(table, model.reads._replace(counts=True, one_message=False))
    folds = folds_for(labels, cv, random_state)
    trials = [Trial(model, table, labels, fold) for model in models for fold in folds]
    scores = run(partial(score_trial, scoring), trials, executor)
    return [[next(scores) for _ in folds] for _ in models]


def cross_val_score(
    estimator: Predictor,
    X: Data,
    y: Data,
    *,
    cv: Folds = 5,
    scoring: Scoring = "accuracy",
    random_state: int = 0,
    executor: Executor | None = None,
) -> list[float]:
    """The score on each of `cv` shuffled, stratified folds. `estimator` itself is not fitted."""
    return score_models([estimator], X, y, cv, scoring, random_state, executor)[0]


Grid = Mapping[str, Data]
Self = TypeVar("Self", bound="GridSearchCV")


def is_list(values: object) -> bool:
    return hasattr(values, "__len__") and not isinstance(values, str)


def candidates(grids: Union[Grid, Sequence[Grid]]) -> list[dict[str, object]]:
    found = []
    for grid in [grids] if isinstance(grids, Mapping) else grids:
        if not isinstance(grid, Mapping) or not all(map(is_list, grid.values())):
            raise PyclfError('Give param_grid a list for each setting, as in {"C": [1, 10]}.')
        names = sorted(grid)
        choices = product(*(as_list(grid[name], name) for name in names))
        found += [dict(zip(names, choice)) for choice in choices]
    if not found:
        raise PyclfError("param_grid is empty. Give each setting at least one value.")
    return found


@dataclass(eq=False, repr=False)
class GridSearchCV(Relay):
    """Choose settings by trying them all under cross-validation.

    The winner's score is a little too good, since it won partly by luck. For a fair figure, test
    the search on rows that it never saw, or put the search itself into `cross_val_score`.

    >>> from pyclf import KNeighborsClassifier
    >>> X, y = [[1], [2], [3], [4], [5], [6], [11], [12]], list("aaaaaabb")
    >>> GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [3, 1]}, cv=2).fit(X, y).best_params_
    {'n_neighbors': 1}

    After `fit`: `best_params_`, `best_score_`, `cv_results_`, and `best_estimator_`, which is
    fitted on all the rows and makes the predictions. Of equal candidates, the first wins.
    """

    estimator: Predictor
    param_grid: Union[Grid, Sequence[Grid]]
    cv: Folds = 5
    scoring: Scoring = "accuracy"
    random_state: int = 0
    executor: Executor | None = None

    @property
    def reads(self) -> Reads:
        return self.estimator.reads

    def check_settings(self) -> None:
        check_model(self.estimator)

    def fit(self: Self, X: Data, y: Data) -> Self:
        with self.fitting():
            X, y, tried = as_table(X), as_labels(y), candidates(self.param_grid)
            models = [clone(clone(self.estimator).set_params(**settings)) for settings in tried]
            scores = score_models(
                models, X, y, self.cv, self.scoring, self.random_state, self.executor
            )
            means = list(map(mean, scores))
            self.cv_results_ = {
                "params": tried,
                "mean_test_score": means,
                "std_test_score": list(map(deviation, scores, means)),
            }
            best = argmax(means)
            self.best_params_, self.best_score_ = tried[best], means[best]
            self.best_estimator_ = models[best].fit(X, y)
            self.classes_, self.schema_ = models[best].classes_, models[best].schema_
        return self

    def best(self) -> Predictor:
        self.check_fitted()
        return self.best_estimator_

    def predict(self, X: Data) -> list[Label]:
        return self.best().predict(X)

    def score(self, X: Data, y: Data) -> float:
        """The best model's score, by the search's own `scoring`."""
        return measure(self.scoring, self.best(), as_table(X), as_labels(y))

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        return self.best().explain(row, origin)

    def through(self, name: str) -> Probabilities:
        method_of(getattr(self, "best_estimator_", self.estimator), name)
        return lambda X: method_of(self.best(), name)(X)


def fitted_model(model: Predictor) -> Predictor:
    """What there is to keep: of a search, the model that it chose."""
    if not isinstance(model, Predictor):
        raise PyclfError(f"Give a fitted pyclf model or pipeline, not {brief(model)}.")
    model.check_fitted()
    return model.best_estimator_ if isinstance(model, GridSearchCV) else model


def last_model(model: Predictor) -> Predictor:
    model = fitted_model(model)
    return last_model(model.model) if isinstance(model, Pipeline) else model
