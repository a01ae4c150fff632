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
from ..chapters.evaluation import accuracy
from ..core.classifier import Classifier
from ..core.columns import ANYTHING, Reads
from ..core.cross_validation import on_each_fold
from ..core.transformer import Transformer
from ..engines.baseline import AnyRow
from ..engines.evaluation import Fold
from ..guards.errors import PyclfError, comma_list, warn
from ..maths.moments import mean
from ..prepare.defaults import scaled_numbers
from ..prepare.imputer import SimpleImputer
from ..prepare.pipeline import Pipeline, make_pipeline
from ..prepare.scaler import StandardScaler
from ..table.names import NameOrPosition
from ..table.table import Table
from ..table.values import Label
from ..workflow.plan import Plan, plan_for
from ..workflow.sampling import sampled, table_size
from .blanks import book
from .laws import Function

FOLDS = 3
MOST_ROWS, MOST_FEATURES, LEAST_ROWS = 600, 200, 6  # the chapters are plain, and not quick
SUITED = {  # wine suits the other chapters
    **dict.fromkeys(["baseline", "neighbours", "kdtree", "preparation", "naive_bayes"], "penguins"),
    **dict.fromkeys(["evaluation", "perceptron", "adaboost"], "breast_cancer"),
    "bag_of_words": "messages",
}

Functions = Mapping[str, Function]  # all the names of a chapter, or of a student's file


@dataclass(eq=False, repr=False)
class Chapter(Classifier[AnyRow]):
    """A chapter as an estimator. Preparation is no model, so kNN stands behind it."""

    chapter: str
    functions: Functions

    @property
    def reads(self) -> Reads:
        raw = self.chapter in ("preparation", "naive_bayes", "bag_of_words")
        return ANYTHING if raw else Reads()

    def plain(self, row: AnyRow) -> Any:
        """A row as the chapter's docstring describes it."""
        if self.chapter == "bag_of_words":
            return " ".join(cell or "" for cell in row)
        kinds = self.schema_.kinds
        return [v if v is None or kind == "number" else str(v) for v, kind in zip(row, kinds)]

    def learn(self, rows: list[AnyRow], y: list[int]) -> None:
        X, learn = list(map(self.plain, rows)), self.functions["learn"]
        if self.chapter == "preparation":
            self.steps_ = learn(X)
            self.model_ = neighbours.learn(list(map(self.prepared, X)), y)
        else:
            self.model_ = learn(X, y)

    def prepared(self, x: AnyRow) -> list[float]:
        return list(self.functions["prepare"](self.steps_, x))

    def choose(self, row: AnyRow) -> int:
        if self.chapter == "preparation":
            return neighbours.predict(self.model_, self.prepared(self.plain(row)))
        return int(self.functions["predict"](self.model_, self.plain(row)))


def fitted(chapter: str, functions: Functions, X: Table, y: Sequence[Label]) -> Pipeline:
    steps: dict[str, list[Transformer]] = {
        "preparation": [],
        "bag_of_words": [],
        "naive_bayes": [SimpleImputer(), StandardScaler()],
    }
    return make_pipeline(*steps.get(chapter, scaled_numbers()), Chapter(chapter, functions)).fit(
        X, y
    )


def as_lists(X: Table, y: Sequence[Label]) -> neighbours.Model:
    """The standardised rows and the class numbers, which are just what kNN keeps."""
    inner = fitted("neighbours", vars(neighbours), X, y).model
    assert isinstance(inner, Chapter)
    return inner.model_


def plan_of(
    chapter: str,
    X: Table,
    y: list[Label],
    group: NameOrPosition | None = None,
    time: NameOrPosition | None = None,
) -> Plan:
    """The features and the rows that suit the chapter, and their folds."""
    wants_text = chapter == "bag_of_words"
    names = [name for name, kind in zip(X.columns, X.kinds) if (kind == "text") == wants_text]
    if not names:
        remedy = "Name a column of it with --text" if wants_text else "Give other --data"
        raise PyclfError(f"This chapter needs {'' if wants_text else 'more than '}text. {remedy}.")
    sizes = Counter(y)
    rare = [label for label, size in sizes.items() if size < LEAST_ROWS]
    if len(sizes) - len(rare) < 2:
        raise PyclfError(
            f"A chapter needs two classes of {LEAST_ROWS} rows each. Give other --data."
        )
    if rare:
        warn(f"Left out the class(es) {comma_list(rare)}, with fewer than {LEAST_ROWS} rows.")
    rows = sampled([i for i, label in enumerate(y) if label not in rare], y, MOST_ROWS)
    if len(y) > MOST_ROWS:
        warn(f"The chapters are slow, so they get a sample of {len(rows)} of {len(y):,} rows.")
    plan = plan_for(X.select(names).take(rows), [y[i] for i in rows], FOLDS, group=group, time=time)
    if not wants_text and table_size(plan.X, plan.y).width > MOST_FEATURES:
        raise PyclfError(
            f"With a feature for each category, this is past the limit of {MOST_FEATURES} "
            "features for a chapter. Leave some columns out with --drop."
        )
    return plan


def held_out_accuracy(chapter: str, functions: Functions, plan: Plan) -> float:
    """Evaluation is no model, but can cross-validate one: LDA, which scaling does not affect."""
    if chapter == "evaluation":
        data, model = as_lists(plan.X, plan.y), (discriminant.learn, discriminant.predict)
        return mean(list(functions["cross_validate"](*model, data.X, data.y, FOLDS)))

    def fold_predictions(fold: Fold) -> list[Label]:
        train, test = fold
        pipeline = fitted(chapter, functions, plan.X.take(train), [plan.y[i] for i in train])
        return pipeline.predict(plan.X.take(test))

    [by_fold] = on_each_fold([fold_predictions], plan.folds)
    truth = [plan.y[i] for _, test in plan.folds for i in test]
    return accuracy(truth, [label for predictions in by_fold for label in predictions])


def baseline_accuracy(plan: Plan) -> float:
    blank = Table(["nothing"], [[0]] * len(plan.y))
    no_features = Plan(blank, plan.y, plan.folds, plan.split, plan.title, [])
    return held_out_accuracy("baseline", vars(book("baseline")), no_features)
