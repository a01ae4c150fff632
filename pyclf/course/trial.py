"""Try a chapter's functions on real data: the book's own, or a student's.

This does what a chapter leaves to its caller. It numbers the labels, prepares the features, and
holds rows back.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..chapters import discriminant, neighbours
from ..chapters.baseline import Classes
from ..chapters.evaluation import accuracy
from ..core.classifier import Classifier
from ..core.columns import ANYTHING, Reads
from ..core.cross_validation import on_each_fold
from ..core.transformer import Transformer
from ..engines.baseline import AnyRow
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, comma_list, warn
from ..maths.matrix import Matrix
from ..maths.moments import mean
from ..prepare.defaults import steps_for_scaled_numbers
from ..prepare.imputer import SimpleImputer
from ..prepare.pipeline import Pipeline, make_pipeline
from ..prepare.scaler import StandardScaler
from ..table.names import NameOrPosition
from ..table.table import Table
from ..table.values import Label
from ..workflow.plan import Plan, plan_for
from ..workflow.sampling import sampled_rows, table_size
from .blanks import chapter_module
from .laws import AnyFunction

TRIAL_FOLDS = 3
MOST_ROWS, MOST_FEATURES = 600, 200  # the chapters are plain, and not quick
SMALLEST_CLASS = 6  # rows

Functions = Mapping[str, AnyFunction]  # all the names of a chapter, or of a student's file


def default_dataset(chapter: str) -> str:
    """The name of the bundled data set that suits a chapter."""
    if chapter in ("baseline", "neighbours", "laws", "kdtree", "preparation", "naive_bayes"):
        return "penguins"
    if chapter in ("evaluation", "perceptron", "decisions", "adaboost"):
        return "breast_cancer"
    return "messages" if chapter == "bag_of_words" else "wine"


@dataclass(eq=False, repr=False)
class Chapter(Classifier[AnyRow]):
    """An estimator that learns and predicts with a chapter's functions.

    The chapter on preparation has no model, so the rows that it prepares go to the book's kNN.
    That on laws has only `nearest_class`, which takes the training set with each new row.
    """

    chapter: str
    functions: Functions

    @property
    def reads(self) -> Reads:
        """The cells that the chapter takes: any at all for three chapters, or else only numbers."""
        takes_raw_cells = self.chapter in ("preparation", "naive_bayes", "bag_of_words")
        return ANYTHING if takes_raw_cells else Reads()

    def chapter_input(self, row: AnyRow) -> Any:
        """A row in the form that the chapter takes: one message for the bag of words, and otherwise
        a list of numbers, strings and None.
        """
        if self.chapter == "bag_of_words":
            return " ".join(cell or "" for cell in row)
        return [
            cell if cell is None or kind == "number" else str(cell)
            for cell, kind in zip(row, self.schema_.kinds)
        ]

    def learn(self, rows: list[AnyRow], y: list[int]) -> None:
        """Fit `model_` with the chapter's `learn`; or else keep the rows for kNN."""
        X = [self.chapter_input(row) for row in rows]
        if self.chapter == "preparation":
            self.preparation_ = self.functions["learn"](X)
            self.model_ = neighbours.learn([self.prepared_row(x) for x in X], y)
        elif self.chapter == "laws":
            self.model_ = neighbours.learn(X, y)
        else:
            self.model_ = self.functions["learn"](X, y)

    def prepared_row(self, x: AnyRow) -> list[float]:
        """The numbers that the `prepare` of the chapter on preparation makes of a row."""
        return list(self.functions["prepare"](self.preparation_, x))

    def predicted_index(self, row: AnyRow) -> int:
        """The index of the class that the fitted model predicts for a row."""
        x = self.chapter_input(row)
        if self.chapter == "preparation":
            return neighbours.predict(self.model_, self.prepared_row(x))
        if self.chapter == "laws":
            return int(self.functions["nearest_class"](self.model_.X, self.model_.y, x))
        return int(self.functions["predict"](self.model_, x))


def fitted_chapter(chapter: str, functions: Functions, X: Table, y: Sequence[Label]) -> Pipeline:
    """A fitted pipeline of the preparation that a chapter needs, and then of its functions."""
    steps: Sequence[Transformer]
    if chapter in ("preparation", "bag_of_words"):
        steps = []
    elif chapter == "naive_bayes":  # it takes categories as they are
        steps = [SimpleImputer(), StandardScaler()]
    else:
        steps = steps_for_scaled_numbers()
    return make_pipeline(*steps, Chapter(chapter, functions)).fit(X, y)


def rows_and_classes(X: Table, y: Sequence[Label]) -> tuple[Matrix, Classes]:
    """The rows as standardised numbers, and the labels as class indices, as a chapter takes them.

    They are read from a fitted kNN, which keeps just those.
    """
    knn = fitted_chapter("neighbours", vars(neighbours), X, y).model
    assert isinstance(knn, Chapter)
    return knn.model_.X, knn.model_.y


def columns_for_chapter(chapter: str, X: Table) -> list[str]:
    """The names of the text columns for the bag of words, or of the others for any other chapter.

    A table that has no such column is refused.
    """
    wants_text = chapter == "bag_of_words"
    names = [name for name, kind in zip(X.columns, X.kinds) if (kind == "text") == wants_text]
    if names:
        return names
    if wants_text:
        raise PyclfError("This chapter needs text. Name a column of it with --text.")
    raise PyclfError("This chapter needs more than text. Give other --data.")


def rows_for_chapter(y: list[Label]) -> list[int]:
    """The indices of up to `MOST_ROWS` rows, none of them of a class that is too small.

    It warns of what it leaves out, and refuses labels of which under two classes would be left.
    """
    sizes = Counter(y)
    rare = [label for label, size in sizes.items() if size < SMALLEST_CLASS]
    if len(sizes) - len(rare) < 2:
        raise PyclfError(
            f"A chapter needs two classes of {SMALLEST_CLASS} rows each. Give other --data."
        )
    if rare:
        warn(f"Left out the class(es) {comma_list(rare)}, with fewer than {SMALLEST_CLASS} rows.")
    rows = sampled_rows([i for i, label in enumerate(y) if label not in rare], y, MOST_ROWS)
    if len(y) > MOST_ROWS:
        warn(f"The chapters are slow, so they get a sample of {len(rows)} of {len(y):,} rows.")
    return rows


def plan_for_chapter(
    chapter: str,
    X: Table,
    y: list[Label],
    group: NameOrPosition | None = None,
    time: NameOrPosition | None = None,
) -> Plan:
    """The plan of the features and the rows that suit a chapter. Too wide a table is refused."""
    names = columns_for_chapter(chapter, X)
    rows = rows_for_chapter(y)
    labels = [y[i] for i in rows]
    plan = plan_for(X.select(names).take(rows), labels, TRIAL_FOLDS, group=group, time=time)
    if chapter != "bag_of_words" and table_size(plan.X, plan.y).width > MOST_FEATURES:
        raise PyclfError(
            f"With a feature for each category, this is past the limit of {MOST_FEATURES} "
            "features for a chapter. Leave some columns out with --drop."
        )
    return plan


def held_out_accuracy(chapter: str, functions: Functions, plan: Plan) -> float:
    """The accuracy of a chapter's functions on the test rows of all the plan's folds.

    The chapter on evaluation has no model, so its `cross_validate` is tried on one: LDA, which
    scaling does not affect.
    """
    if chapter == "evaluation":
        X, y = rows_and_classes(plan.X, plan.y)
        cross_validate = functions["cross_validate"]
        accuracies = cross_validate(discriminant.learn, discriminant.predict, X, y, TRIAL_FOLDS)
        return mean(list(accuracies))

    def fold_predictions(fold: Fold) -> list[Label]:
        """The labels for a fold's test rows, from the chapter fitted on its training rows."""
        train, test = fold
        labels = [plan.y[i] for i in train]
        pipeline = fitted_chapter(chapter, functions, plan.X.take(train), labels)
        return pipeline.predict(plan.X.take(test))

    [by_fold] = on_each_fold([fold_predictions], plan.folds)
    truth = [plan.y[i] for _, test in plan.folds for i in test]
    return accuracy(truth, [label for predictions in by_fold for label in predictions])


def held_out_baseline_accuracy(plan: Plan) -> float:
    """The accuracy of the book's baseline on the plan's folds. It is given no real feature."""
    zeros = Table(["nothing"], [[0]] * len(plan.y))
    no_features = Plan(zeros, plan.y, plan.folds, plan.split, plan.title, [])
    return held_out_accuracy("baseline", vars(chapter_module("baseline")), no_features)
