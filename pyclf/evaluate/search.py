"""Choosing settings by cross-validation."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple, TypeVar, Union

from ..core.arrays import as_array, is_array
from ..core.columns import Reads
from ..core.cross_validation import on_each_fold
from ..core.enclosing import Enclosing
from ..core.estimator import clone
from ..core.explanation import Explanation, Origin
from ..core.folds import Folds, folds_for
from ..core.formulas import Formula
from ..core.inputs import Data
from ..core.optional import Probabilities, method_named
from ..core.predictor import Predictor, check_model, fit_with
from ..core.schema import Schema
from ..core.weights import as_weights
from ..engines.evaluation import Fold
from ..guards.errors import NotFittedError, PyclfError
from ..guards.processes import Workers, workers_for
from ..guards.settings import check_flag
from ..maths.functions import TIE
from ..maths.moments import deviation, mean
from ..table.labels import as_labels, check_comparable
from ..table.values import Label, as_list
from .scoring import Scoring, scorer_for
from .validation import checked_data, fold_measure

ParamGrid = Mapping[str, Data]
Result = TypeVar("Result")
Self = TypeVar("Self", bound="GridSearchCV")


def is_collection(values: object) -> bool:
    """Whether a value has a length, and is no string."""
    return hasattr(values, "__len__") and not isinstance(values, str)


class Candidate(NamedTuple):
    """One combination of settings that a search is to try."""

    settings: dict[str, object]
    model: Predictor  # an unfitted copy, with those settings


def grid_candidates(
    model: Predictor, grids: Union[ParamGrid, Sequence[ParamGrid]]
) -> list[Candidate]:
    """A candidate for every combination of the values in a grid, or in each of several grids."""
    combinations = []
    for grid in [grids] if isinstance(grids, Mapping) else grids:
        if not isinstance(grid, Mapping) or not all(map(is_collection, grid.values())):
            raise PyclfError('Give param_grid a list for each setting, as in {"C": [1, 10]}.')
        names = sorted(grid)
        choices = product(*(as_list(grid[name], name) for name in names))
        combinations += [dict(zip(names, choice)) for choice in choices]
    if not combinations:
        raise PyclfError("param_grid is empty. Give each setting at least one value.")
    # A setting may itself be an estimator, which the second copy keeps from being fitted.
    return [
        Candidate(settings, clone(clone(model).set_params(**settings))) for settings in combinations
    ]


def search_models(
    models: Sequence[Predictor],
    test: Callable[[Predictor, Fold], Result],
    merits: Callable[[list[Result]], Sequence[float]],
    folds: Sequence[Fold],
    workers: Workers = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[int, list[list[Result]]]:
    """The index of the best model, and every model's result on each fold.

    This is the search of both `GridSearchCV` and `train`. `merits` turns a model's results into
    figures, of which the first decides and any others break a tie. Of equal models, the first wins.
    """
    tasks = [partial(test, model) for model in models]
    results = list(on_each_fold(tasks, folds, workers, progress))
    best = list(range(len(models)))
    for figure in zip(*map(merits, results)):
        highest = max(figure[i] for i in best)
        best = [i for i in best if not figure[i] < highest - TIE]
    return best[0], results


@dataclass(eq=False, repr=False)
class GridSearchCV(Enclosing):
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
    param_grid: Union[ParamGrid, Sequence[ParamGrid]]
    cv: Folds = 5
    scoring: Scoring | None = None
    random_state: int | None = None
    executor: Executor | None = None
    pos_label: Label | None = None
    refit: bool = True
    n_jobs: int | None = None

    @property
    def reads(self) -> Reads:
        return self.estimator.reads

    def check_settings(self) -> None:
        check_model(self.estimator)
        check_flag("refit", self.refit)

    def __sklearn_is_fitted__(self) -> bool:
        return "cv_results_" in self.__dict__

    @property
    def schema_(self) -> Schema:  # type: ignore[override]
        return self.enclosed().schema_

    def fit(
        self: Self,
        X: Data,
        y: Data,
        sample_weight: Data | None = None,
        *,
        groups: Data | None = None,
    ) -> Self:
        """Cross-validate every candidate, fit the best on all the rows if `refit`, and return self.

        The weights bear on the fits and on the scores.
        """
        with self.fitting(X):
            candidates = grid_candidates(self.estimator, self.param_grid)
            grid = [candidate.settings for candidate in candidates]
            models = [candidate.model for candidate in candidates]
            data = checked_data(models, X, y, self.scoring)
            data = data._replace(weights=as_weights(sample_weight, len(data.labels)))
            scorer = scorer_for(self.scoring, data.labels, self.pos_label)
            rows = X if is_array(X) else data.X
            best, measures = search_models(
                models,
                test=partial(fold_measure, data, scorer),
                merits=lambda measures: [mean(scorer.scores(measures))],
                folds=folds_for(rows, data.labels, self.cv, self.random_state, groups),
                workers=workers_for(self.executor, self.n_jobs),
            )
            scores = list(map(scorer.scores, measures))
            means = list(map(mean, scores))
            figures = {
                "mean_test_score": means,
                "std_test_score": list(map(deviation, scores, means)),
                "rank_test_score": [
                    1 + sum(other > score + TIE for other in means) for score in means
                ],
            }
            if is_array(X):
                figures = {name: as_array(values) for name, values in figures.items()}
            self.cv_results_ = {"params": grid, **figures}
            self.best_params_, self.best_score_ = grid[best], means[best]
            if self.refit:
                self.best_estimator_ = fit_with(models[best], data.X, data.y, data.weights)
                self.classes_ = self.best_estimator_.class_list
        return self

    def enclosed(self) -> Predictor:
        """The best model, fitted. A search that is not fitted, or has refit=False, is refused."""
        self.check_fitted()
        if not self.refit:
            raise NotFittedError("With refit=False a search keeps no model. Leave refit out.")
        return self.best_estimator_

    def model_to_save(self) -> Predictor:
        return self.enclosed().model_to_save()

    def exported(self, method: str) -> Formula:
        return self.enclosed().exported(method)

    def predict(self, X: Data) -> list[Label]:
        return self.enclosed().predict(X)

    def score(self, X: Data, y: Data, sample_weight: Data | None = None) -> float:
        """The best model's score, by the search's own `scoring`."""
        best = self.enclosed()
        table = self.table_of(X)
        labels = as_labels(y, rows=len(table))
        check_comparable(labels, best.class_list, "y and the model")
        scorer = scorer_for(self.scoring, [*labels, *best.class_list], self.pos_label)
        weights = as_weights(sample_weight, len(labels))
        if is_array(X):
            return scorer(best, X, as_array(labels), weights)
        return scorer(best, table, labels, weights)

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        return self.enclosed().explain(row, origin)

    def inner(self) -> Predictor:
        """The best model if there is one yet, and otherwise the estimator as it was given."""
        return getattr(self, "best_estimator_", self.estimator)

    def results(self, method: str, X: Data) -> Probabilities:
        """What a method of the best model, such as "predict_proba", gives for X."""
        return method_named(self.enclosed(), method)(X)
