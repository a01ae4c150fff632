"""The learning curve of `chapters/generalisation.py`, for any estimator."""

from __future__ import annotations

from functools import partial

from ..core.arrays import as_given, is_array, take
from ..core.cross_validation import on_each_fold
from ..core.folds import Folds, folds_for, seeded
from ..core.inputs import Data
from ..core.predictor import Predictor
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError
from ..guards.processes import workers_for
from ..maths.shuffle import permutation
from ..table.values import Label, as_list
from .scoring import Scorer, Scoring, scorer_for
from .validation import Labelled, labelled

Scores = list[list[float]]


def both_scores(
    data: Labelled, scorer: Scorer, model: Predictor, size: int, fold: Fold
) -> tuple[float, float]:
    """The training score and the test score of a model that has `size` of a fold's rows."""
    train, test = fold[0][:size], fold[1]
    fitted = data.fit(model, train)
    return data.score(scorer, fitted, train), data.score(scorer, fitted, test)


def counts_of(train_sizes: Data, most: int) -> list[int]:
    given = [size for size in as_list(train_sizes, "train_sizes") if isinstance(size, (int, float))]
    shares = any(isinstance(size, float) for size in given)
    if not given or not all(0 < size <= (1 if shares else most) for size in given):
        raise PyclfError(
            f"Give train_sizes as shares up to 1.0, or as counts of up to {most} rows."
        )
    return sorted({max(1, int(size * most if shares else size)) for size in given})


@as_given
def learning_curve(
    estimator: Predictor,
    X: Data,
    y: Data,
    *,
    groups: Data | None = None,
    train_sizes: Data = (0.1, 0.325, 0.55, 0.775, 1.0),
    cv: Folds = 5,
    scoring: Scoring | None = None,
    pos_label: Label | None = None,
    shuffle: bool = False,
    random_state: int | None = None,
    n_jobs: int | None = None,
) -> tuple[list[int], Scores, Scores]:
    """The numbers of training rows; and for each, every fold's training score and test score.

    A model gets the first of a fold's rows, so `shuffle` them if they are sorted by class.
    """
    data = labelled([estimator], X, y, scoring)
    scorer, random = scorer_for(scoring, data.labels, pos_label), seeded(random_state)
    folds = folds_for(X if is_array(X) else data.X, data.labels, cv, None, groups)
    if shuffle:
        folds = [(take(train, permutation(len(train), random)), test) for train, test in folds]
    sizes = counts_of(train_sizes, len(folds[0][0]))
    tasks = [partial(both_scores, data, scorer, estimator, size) for size in sizes]
    training_scores, test_scores = [], []
    for by_fold in on_each_fold(tasks, folds, workers_for(None, n_jobs)):
        training_scores.append([training for training, _ in by_fold])
        test_scores.append([test for _, test in by_fold])
    return sizes, training_scores, test_scores
