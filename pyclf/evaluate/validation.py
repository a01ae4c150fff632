"""Cross-validation of estimators, each fold with a fresh copy of the model and its preparation.

>>> from pyclf import KNeighborsClassifier
>>> X, y = [[1], [2], [3], [11], [12], [13]], ["a", "a", "a", "b", "b", "b"]
>>> cross_val_score(KNeighborsClassifier(n_neighbors=1), X, y, cv=3)
[1.0, 1.0, 1.0]
"""

from __future__ import annotations

import warnings
from functools import partial
from itertools import chain
from math import inf
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.arrays import arrays_for_arrays, as_array, is_array, take_rows
from ..core.cross_validation import fitted_copy, on_each_fold
from ..core.folds import Folds, folds_for
from ..core.inputs import Data, as_table
from ..core.predictor import Predictor, check_model
from ..core.schema import Schema
from ..engines.evaluation import Fold, as_folds
from ..guards.errors import PyclfError, PyclfWarning
from ..guards.processes import workers_for
from ..guards.settings import check_choice
from ..maths.moments import Weights
from ..table.labels import as_labels, check_not_measured
from ..table.values import Label
from .scoring import Measure, Scorer, Scoring, has_custom_score, scorer_for, scores_by_class

if TYPE_CHECKING:
    from concurrent.futures import Executor


class CheckedData(NamedTuple):
    """The rows that are to be cross-validated, checked once for all the folds."""

    X: Data  # a `Table`; or if code that is not pyclf's will see it, an array or frame as it came
    y: Data  # the labels, in the form that goes with X
    labels: list[Label]
    weights: Weights = None

    def fit(self, model: Predictor, rows: list[int]) -> Predictor:
        """A fresh copy of the model, fitted on these rows."""
        return fitted_copy(model, self.X, self.y, rows, self.weights)

    def measure(self, scorer: Scorer, model: Predictor, rows: list[int]) -> Measure:
        """What the scorer finds of a fitted model on these rows."""
        weights = take_rows(self.weights, rows) if self.weights else None
        if weights and not any(weights):
            raise PyclfError("Every row of a fold has the weight 0. Leave such rows out.")
        return scorer.measure(model, take_rows(self.X, rows), take_rows(self.y, rows), weights)


def checked_data(
    models: list[Predictor], X: Data, y: Data, scoring: Scoring | None = None
) -> CheckedData:
    """X and y, checked for these models, so that a bad cell is named by its row in X and not by its
    row in a fold.
    """
    pyclf_models = [model for model in models if isinstance(model, Predictor)]
    for model in pyclf_models:
        check_model(model)
    table = pyclf_models[0].table_of(X) if pyclf_models else as_table(X)
    labels = as_labels(y, rows=len(table))
    check_not_measured(labels, "y", most_whole=inf)
    for reads in dict.fromkeys(model.reads for model in pyclf_models):
        Schema.learn(table, reads._replace(counts=True, one_message=False))
    foreign_score = callable(scoring) or (scoring is None and any(map(has_custom_score, models)))
    foreign_model = pyclf_models != models or not all(
        model.is_all_pyclf() for model in pyclf_models
    )
    if (foreign_score or foreign_model) and is_array(X):
        return CheckedData(X, as_array(labels, X), labels)
    return CheckedData(table, labels, labels)


def fold_measure(data: CheckedData, scorer: Scorer, model: Predictor, fold: Fold) -> Measure:
    """What the scorer finds of the model on the test rows of one fold."""
    train, test = fold
    return data.measure(scorer, data.fit(model, train), test)


@arrays_for_arrays
def cross_val_score(
    estimator: Predictor,
    X: Data,
    y: Data,
    *,
    groups: Data | None = None,
    cv: Folds = 5,
    scoring: Scoring | None = None,
    pos_label: Label | None = None,
    random_state: int | None = None,
    executor: Executor | None = None,
    n_jobs: int | None = None,
) -> list[float]:
    """The score on each of `cv` stratified folds, which keep any `groups` whole.

    A `random_state` shuffles them. `estimator` itself is not fitted.
    """
    data = checked_data([estimator], X, y, scoring)
    scorer = scorer_for(scoring, data.labels, pos_label)
    folds = folds_for(X if is_array(X) else data.X, data.labels, cv, random_state, groups)
    task = partial(fold_measure, data, scorer, estimator)
    [measures] = on_each_fold([task], folds, workers_for(executor, n_jobs))
    return scorer.scores(measures)


def fold_predictions(data: CheckedData, method: str, model: Predictor, fold: Fold) -> list[Any]:
    """What a method of the model gives for each test row of one fold."""
    train, test = fold
    fitted = data.fit(model, train)
    X = take_rows(data.X, test)
    classes = sorted(set(data.labels))
    if method == "predict":
        return as_labels(fitted.predict(X))
    scores = scores_by_class(fitted, method, X, classes)
    if method == "decision_function" and len(classes) == 2:
        return [second for _, second in scores]
    return scores


@arrays_for_arrays
def cross_val_predict(
    estimator: Predictor,
    X: Data,
    y: Data,
    *,
    groups: Data | None = None,
    cv: Folds = 5,
    method: str = "predict",
    random_state: int | None = None,
    executor: Executor | None = None,
    n_jobs: int | None = None,
) -> list[Any]:
    """For each row, what `method` gives in a model that was fitted without that row's fold."""
    check_choice(
        "method", method, ("predict", "predict_proba", "predict_log_proba", "decision_function")
    )
    data = checked_data([estimator], X, y)
    all_rows = list(range(len(data.labels)))
    with warnings.catch_warnings():  # here the only row of a class is tested too
        warnings.filterwarnings("ignore", ".* has 1 row", PyclfWarning)
        folds = folds_for(X if is_array(X) else data.X, data.labels, cv, random_state, groups)
    untested = sorted(set(all_rows).difference(*(test for _, test in folds)))
    if untested and isinstance(cv, Integral):
        _, first_test = folds[0]
        [folds[0]] = as_folds([first_test + untested], len(all_rows))
    tested = [i for _, test in folds for i in test]
    if sorted(tested) != all_rows:
        raise PyclfError("cross_val_predict needs folds that test every row exactly once.")
    task = partial(fold_predictions, data, method, estimator)
    [by_fold] = on_each_fold([task], folds, workers_for(executor, n_jobs))
    by_row = dict(zip(tested, chain.from_iterable(by_fold)))
    return [by_row[i] for i in all_rows]
