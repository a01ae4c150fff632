"""The learning curve of `chapters/generalisation.py`, for any estimator."""

from __future__ import annotations

from collections import Counter
from functools import partial

from ..core.arrays import arrays_for_arrays, is_array, take_rows
from ..core.cross_validation import on_each_fold
from ..core.folds import Folds, folds_for, seeded_random
from ..core.inputs import Data
from ..core.predictor import Predictor
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError
from ..guards.processes import workers_for
from ..maths.shuffle import permutation
from ..table.values import Label, as_builtin, as_list
from .scoring import Measure, Scorer, Scoring, scorer_for
from .validation import CheckedData, checked_data

ScoresBySize = list[list[float]]


def training_and_test_measures(
    data: CheckedData, scorer: Scorer, model: Predictor, size: int, fold: Fold
) -> tuple[Measure, Measure]:
    """The measures, in training and in the test, of a model that has `size` of a fold's rows."""
    all_train, test = fold
    train = all_train[:size]
    fitted = data.fit(model, train)
    return data.measure(scorer, fitted, train), data.measure(scorer, fitted, test)


def training_row_counts(train_sizes: Data, most: int) -> list[int]:
    """The different numbers of training rows that some shares, or some counts, stand for."""
    values = list(map(as_builtin, as_list(train_sizes, "train_sizes")))
    sizes = [size for size in values if isinstance(size, (int, float))]
    are_shares = any(isinstance(size, float) for size in sizes)
    largest = 1 if are_shares else most
    if not sizes or len(sizes) < len(values) or not all(0 < size <= largest for size in sizes):
        raise PyclfError(
            f"Give train_sizes as shares up to 1.0, or as counts of up to {most} rows."
        )
    return sorted({max(1, int(size * most if are_shares else size)) for size in sizes})


def lacks_a_class(y: list[Label], rows: list[int], size: int) -> bool:
    """Whether the first `size` of these rows have fewer classes than they all have."""
    return {y[i] for i in rows[:size]} != {y[i] for i in rows}


def classes_in_turn(y: list[Label], rows: list[int]) -> list[int]:
    """The rows in an order whose every beginning has the classes in proportion.

    >>> classes_in_turn(list("aaaabb"), [0, 1, 2, 3, 4, 5])
    [0, 4, 1, 2, 5, 3]
    """
    sizes = Counter(y[i] for i in rows)
    passed: Counter[Label] = Counter()
    share_before = {}  # of the rows of its class
    for i in rows:
        share_before[i] = passed[y[i]] / sizes[y[i]]
        passed[y[i]] += 1
    return sorted(rows, key=share_before.__getitem__)


@arrays_for_arrays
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
) -> tuple[list[int], ScoresBySize, ScoresBySize]:
    """The numbers of training rows; and for each, every fold's training score and test score.

    A model gets the first of a fold's rows. If that would leave out a class, as in a sorted table,
    it gets the first rows of each class, in proportion.
    """
    data = checked_data([estimator], X, y, scoring)
    scorer = scorer_for(scoring, data.labels, pos_label)
    random = seeded_random(random_state)
    folds = folds_for(X if is_array(X) else data.X, data.labels, cv, None, groups)
    if shuffle:
        folds = [(take_rows(train, permutation(len(train), random)), test) for train, test in folds]
    first_train, _ = folds[0]
    sizes = training_row_counts(train_sizes, len(first_train))
    if not shuffle and any(lacks_a_class(data.labels, train, sizes[0]) for train, _ in folds):
        folds = [(classes_in_turn(data.labels, train), test) for train, test in folds]
    tasks = [partial(training_and_test_measures, data, scorer, estimator, size) for size in sizes]
    training_scores, test_scores = [], []
    for by_fold in on_each_fold(tasks, folds, workers_for(None, n_jobs)):
        training_scores.append(scorer.scores([training for training, _ in by_fold]))
        test_scores.append(scorer.scores([test for _, test in by_fold]))
    return sizes, training_scores, test_scores
