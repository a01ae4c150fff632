"""How much does a model need each feature? Shuffle it, and see how far the score falls.

A shuffled feature keeps its values and loses its link to the class. Do it on rows that the model
has not seen, or a feature that it only memorised will look important. Two features that say the
same thing cover for each other, and can both look useless.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ..core.arrays import as_array, is_array
from ..core.folds import seeded_random
from ..core.inputs import Data
from ..core.predictor import Predictor, fitted_model
from ..core.rereading import read_as_in_training
from ..guards.keywords import checks_keywords
from ..guards.processes import run_jobs, workers_for
from ..guards.settings import check_whole
from ..maths.moments import deviation, mean
from ..maths.shuffle import draw, generator, permutation
from ..table.labels import as_labels, check_comparable
from ..table.table import Table
from ..table.values import Label, Row
from .scoring import Scorer, Scoring, scorer_for


class Importances(dict[str, Any]):
    """`importances` has a list of falls for each feature, with `importances_mean` and
    `importances_std`. Each is a key and an attribute, as in scikit-learn.
    """

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def shuffled_scores(
    scorer: Scorer, model: Predictor, table: Table, y: list[Label], j: int, seed: int, count: int
) -> list[float]:
    """Column j is shuffled as scikit-learn does it, each time from the last."""
    random, order, cells = generator(seed), list(range(len(table))), [row[j] for row in table]
    scores = []
    for _ in range(count):
        order = [order[i] for i in permutation(len(order), random)]
        cells = [cells[i] for i in order]
        rows: list[Row] = [[*row[:j], cell, *row[j + 1 :]] for row, cell in zip(table, cells)]
        scores.append(scorer(model, replace(table, rows=rows), y))
    return scores


@checks_keywords
def permutation_importance(
    estimator: Predictor,
    X: Data,
    y: Data,
    *,
    scoring: Scoring | None = None,
    pos_label: Label | None = None,
    n_repeats: int = 5,
    random_state: int = 0,
    n_jobs: int | None = None,
) -> Importances:
    """For each feature of X, the fall in a fitted model's score when that feature is shuffled."""
    check_whole("n_repeats", n_repeats, 1)
    fitted_model(estimator)
    table = estimator.table_of(X)
    labels = as_labels(y, rows=len(table))
    check_comparable(labels, estimator.class_list, "y and the model")
    scorer = scorer_for(scoring, [*labels, *estimator.class_list], pos_label)
    table = read_as_in_training(estimator.schema_, table)
    whole, seed = scorer(estimator, table, labels), draw(2**31 - 1, seeded_random(random_state))
    jobs = [
        partial(shuffled_scores, scorer, estimator, table, labels, j, seed, n_repeats)
        for j in range(len(table.columns))
    ]
    falls = [[whole - score for score in own] for own in run_jobs(jobs, workers_for(None, n_jobs))]
    means = list(map(mean, falls))
    found = {
        "importances": falls,
        "importances_mean": means,
        "importances_std": list(map(deviation, falls, means)),
    }
    return Importances({name: as_array(own) if is_array(X) else own for name, own in found.items()})
