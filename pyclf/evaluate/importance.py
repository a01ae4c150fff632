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
from ..guards.settings import check_whole_number
from ..maths.moments import deviation, mean
from ..maths.shuffle import draw, generator, permutation
from ..table.labels import as_labels, check_comparable
from ..table.table import Table
from ..table.values import Label, Row
from .scoring import Scorer, Scoring, scorer_for


class Importances(dict[str, Any]):
    """The result of `permutation_importance`. Each key is also an attribute, as in scikit-learn.

    `importances` has a list of falls in the score for each feature, and `importances_mean` and
    `importances_std` sum those up.
    """

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def scores_when_shuffled(
    scorer: Scorer, model: Predictor, table: Table, y: list[Label], j: int, seed: int, count: int
) -> list[float]:
    """The model's score after each of `count` shuffles of column j.

    The shuffles are those of scikit-learn: each starts from the last.
    """
    random = generator(seed)
    order = list(range(len(table)))
    cells = [row[j] for row in table]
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
    check_whole_number("n_repeats", n_repeats, 1)
    fitted_model(estimator)
    table = estimator.table_of(X)
    labels = as_labels(y, rows=len(table))
    check_comparable(labels, estimator.class_list, "y and the model")
    scorer = scorer_for(scoring, [*labels, *estimator.class_list], pos_label)
    table = read_as_in_training(estimator.schema_, table)
    unshuffled_score = scorer(estimator, table, labels)
    seed = draw(2**31 - 1, seeded_random(random_state))  # one for all columns, as in scikit-learn
    jobs = [
        partial(scores_when_shuffled, scorer, estimator, table, labels, j, seed, n_repeats)
        for j in range(len(table.columns))
    ]
    by_feature = run_jobs(jobs, workers_for(None, n_jobs))
    falls = [[unshuffled_score - score for score in scores] for scores in by_feature]
    means = list(map(mean, falls))
    figures = {
        "importances": falls,
        "importances_mean": means,
        "importances_std": list(map(deviation, falls, means)),
    }
    if is_array(X):
        return Importances({name: as_array(values) for name, values in figures.items()})
    return Importances(figures)
