"""The base classes.

An estimator has settings that go in, and results, ending in `_`, that `fit` leaves. A classifier
supplies two methods: `learn`, and `class_scores` for one row. The label, the probabilities and
the explanation all come from those scores, so they cannot disagree.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from inspect import Parameter, signature
from math import inf
from types import SimpleNamespace
from typing import Any, Generic, TypeVar, cast

from ..maths.functions import argmax, log_or_minus_inf, log_sum_exp, softmax
from .errors import NotFittedError, PyclfError, brief, suggest
from .explanation import Explanation, Origin, Section, describe_row
from .schema import Reads, Schema
from .table import Data, as_table
from .values import Label, Row, as_labels, check_not_measured, check_one_type

Self = TypeVar("Self", bound="Estimator")
T = TypeVar("T")


class Estimator:
    """The settings are the constructor's arguments, stored unchanged under their own names."""

    schema_: Schema

    @property
    def reads(self) -> Reads:
        """What X may hold. By default, numbers with none missing."""
        return Reads()

    def check_settings(self) -> None:
        """Raise a PyclfError if a setting makes no sense. Every fit starts here."""

    def parts(self) -> dict[str, Estimator]:
        """The estimators inside this one, by name."""
        settings = self.get_params(deep=False)
        return {name: value for name, value in settings.items() if isinstance(value, Estimator)}

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """The settings. Those of an inner estimator are named `part__setting`."""
        settings = {name: getattr(self, name) for name in defaults(type(self))}
        if deep:
            for name, part in self.parts().items():
                settings[name] = part
                settings.update({f"{name}__{key}": v for key, v in part.get_params().items()})
        return settings

    def set_params(self: Self, **settings: object) -> Self:
        """Change settings. They take effect at the next `fit`, which is now needed."""
        for name, value in settings.items():
            part, _, inner = name.partition("__")
            if inner and part in self.parts():
                self.parts()[part].set_params(**{inner: value})
            elif name in defaults(type(self)):
                setattr(self, name, value)
            else:
                remedy = suggest(name, self.get_params())
                raise PyclfError(f"{type(self).__name__} has no setting {name!r}. {remedy}")
        self.forget()
        return self

    def forget(self) -> None:
        """Drop the results of the last fit, and all that was cached from them."""
        kind = type(self)
        for name in list(vars(self)):
            if name.endswith("_") or hasattr(getattr(kind, name, None), "attrname"):
                delattr(self, name)

    @contextmanager
    def fitting(self) -> Iterator[None]:
        """Around a fit: if it fails, no half-fitted estimator is left to give wrong answers."""
        self.forget()
        self.check_settings()
        try:
            yield
        except BaseException:
            self.forget()
            raise

    def check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def read(self, X: Data) -> list[Row]:
        self.check_fitted()
        return self.schema_.read(X)

    @property
    def feature_names_in_(self) -> list[str]:
        return self.schema_.columns

    @property
    def n_features_in_(self) -> int:
        return len(self.schema_.columns)

    def __repr__(self) -> str:
        usual = defaults(type(self))
        settings = {name: repr(value) for name, value in self.get_params(deep=False).items()}
        changed = [f"{name}={v}" for name, v in settings.items() if v != repr(usual[name])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return "schema_" in self.__dict__

    def __sklearn_tags__(self) -> SimpleNamespace:
        """What scikit-learn's tools ask of an estimator before they will use it."""
        predicts = hasattr(self, "predict")
        return SimpleNamespace(
            estimator_type="classifier" if predicts else None,
            requires_fit=True,
            classifier_tags=SimpleNamespace(multi_class=True, multi_label=False, poor_score=False)
            if predicts
            else None,
            regressor_tags=None,
            transformer_tags=None if predicts else SimpleNamespace(preserves_dtype=[]),
            array_api_support=False,
            target_tags=SimpleNamespace(required=predicts, multi_output=False),
            input_tags=SimpleNamespace(pairwise=False, sparse=False, allow_nan=self.reads.gaps),
        )


def defaults(kind: type) -> dict[str, object]:
    return {
        name: parameter.default
        for name, parameter in signature(kind).parameters.items()
        if parameter.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    }


def clone(value: T) -> T:
    """A new, unfitted estimator with the same settings."""
    if type(value) in (list, tuple):
        items = cast("list[object]", value)
        return cast(T, type(items)(map(clone, items)))
    if hasattr(value, "get_params"):
        settings = value.get_params(deep=False)
        return type(value)(**{name: clone(setting) for name, setting in settings.items()})
    return deepcopy(value) if hasattr(value, "fit") else value


RowType = TypeVar("RowType", bound=Row)
Probabilities = Callable[[Data], list[list[float]]]


class Predictor(Estimator, ABC):
    """Anything that can be fitted and asked for labels: a model, a pipeline or a search."""

    classes_: list[Label]

    @abstractmethod
    def fit(self: Self, X: Data, y: Data) -> Self: ...

    @abstractmethod
    def predict(self, X: Data) -> list[Label]: ...

    @abstractmethod
    def explain(self, row: object, origin: Origin | None = None) -> Explanation: ...

    def score(self, X: Data, y: Data) -> float:
        """The share of rows that get the right label."""
        predicted = self.predict(X)
        labels = as_labels(y, rows=len(predicted))
        check_one_type([labels[0], predicted[0]], "y and the model")
        return sum(a == b for a, b in zip(labels, predicted)) / len(labels)


class Relay(Predictor):
    """A predictor with a model inside. It has these three methods only if that model does."""

    @abstractmethod
    def through(self, name: str) -> Probabilities: ...

    @property
    def predict_proba(self) -> Probabilities:
        return self.through("predict_proba")

    @property
    def predict_log_proba(self) -> Probabilities:
        return self.through("predict_log_proba")

    @property
    def decision_function(self) -> Callable[[Data], list[float] | list[list[float]]]:
        return self.through("decision_function")


class Classifier(Predictor, Generic[RowType]):
    """A model. `RowType` is `Vector` if it reads only numbers, and otherwise `Row`."""

    @abstractmethod
    def learn(self, rows: list[RowType], y: list[int]) -> None:
        """Work out the results. Row i belongs to `classes_[y[i]]`."""

    @abstractmethod
    def class_scores(self, row: RowType) -> list[float]:
        """A score for each class, in the order of `classes_`. The highest wins."""

    def choose(self, row: RowType) -> int:
        """The number of the winning class. A tie goes to the first."""
        return argmax(self.class_scores(row))

    def working(self, row: RowType, origin: Origin) -> list[Section]:
        """The steps from a row to its scores."""
        lines = list(zip(self.classes_, self.class_scores(row)))
        return [Section("Scores", ("class", "score"), lines, "The highest score wins.")]

    def fit(self: ModelSelf, X: Data, y: Data) -> ModelSelf:
        """Learn from the rows X and their labels y."""
        with self.fitting():
            table = as_table(X)
            labels = as_labels(y, rows=len(table))
            check_not_measured(labels, "y", most_whole=inf)
            self.schema_, rows = Schema.learn(table, self.reads)
            self.classes_ = sorted(set(labels))
            number = {label: c for c, label in enumerate(self.classes_)}
            self.learn(rows, [number[label] for label in labels])
        return self

    def checked(self, X: Data) -> list[RowType]:
        return cast("list[RowType]", self.read(X))

    def predict(self, X: Data) -> list[Label]:
        return [self.classes_[self.choose(row)] for row in self.checked(X)]

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The arithmetic behind the label of one row. `origin` is for pipelines to give."""
        [checked] = self.checked(one_row(row))
        sections = self.working(checked, origin or Origin({}, describe_row))
        scores = dict(zip(self.classes_, self.class_scores(checked)))
        return Explanation(sections, self.classes_[self.choose(checked)], scores)


ModelSelf = TypeVar("ModelSelf", bound=Classifier[Any])


class ShareClassifier(Classifier[RowType]):
    """A model whose scores are shares of some training rows, and so are probabilities already."""

    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return [self.class_scores(row) for row in self.checked(X)]

    def predict_log_proba(self, X: Data) -> list[list[float]]:
        return [list(map(log_or_minus_inf, shares)) for shares in self.predict_proba(X)]


class SoftmaxClassifier(Classifier[RowType]):
    """A model whose scores are logs of probabilities, but for a term that all classes share."""

    def predict_proba(self, X: Data) -> list[list[float]]:
        """For each row, the probability of each class, in the order of `classes_`."""
        return [softmax(self.class_scores(row)) for row in self.checked(X)]

    def predict_log_proba(self, X: Data) -> list[list[float]]:
        """The logs of the probabilities, finite even where those round to 0."""
        all_scores = [self.class_scores(row) for row in self.checked(X)]
        totals = map(log_sum_exp, all_scores)
        return [[z - total for z in scores] for scores, total in zip(all_scores, totals)]


def check_model(estimator: object) -> None:
    if not isinstance(estimator, Predictor):
        raise PyclfError(f"estimator must be a pyclf model, such as SVC(), not {brief(estimator)}.")
    estimator.check_settings()


def one_row(row: object) -> Data:
    """One row as an X. A table or frame of one row is an X already, and keeps its names."""
    if hasattr(row, "columns"):
        count = len(cast("list[object]", row))
        if count != 1:
            raise PyclfError(f"explain takes one row, but {brief(row)} has {count}.")
        return cast(Data, row)
    return [row]


def decisions(all_scores: list[list[float]]) -> list[float] | list[list[float]]:
    """Scores as `decision_function` gives them: for two classes, only that of the second."""
    return [scores[1] for scores in all_scores] if len(all_scores[0]) == 2 else all_scores


def method_of(model: object, name: str) -> Probabilities:
    """A method that not every model has. If it is absent, `hasattr` on a wrapper says so too."""
    return cast(Probabilities, getattr(model, name))
