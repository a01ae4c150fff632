"""An estimator has settings that go in, and results, ending in `_`, that `fit` leaves."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from inspect import Parameter, signature
from typing import Any, ClassVar, Generic, TypeVar, cast

from ..guards.errors import NotFittedError, PyclfError, short_repr
from ..guards.keywords import ChecksKeywords, unknown_setting
from ..guards.settings import check_jobs
from ..table.table import Table
from ..table.values import Row
from .arrays import array_results, as_array, is_array
from .columns import Reads
from .inputs import Data, as_table
from .schema import Schema

Self = TypeVar("Self", bound="Estimator")
T = TypeVar("T")

CANNOT_EXPORT = (
    "runs code of your own, which cannot be exported. "
    "Use the kernels and estimators of pyclf itself."
)


class cached(Generic[T]):
    """A property that is worked out from the results once, and forgotten with them.

    `cached_property` would add an attribute while predicting, which scikit-learn's checks forbid.
    """

    def __init__(self, method: Callable[[Any], T]) -> None:
        self.method = method
        self.name = method.__name__
        self.__doc__ = method.__doc__

    def __get__(self, estimator: object, cls: type) -> T:
        """The method's value, from the estimator's cache if it is there already."""
        if estimator is None:
            return cast(T, self)
        cache: dict[str, T] = vars(estimator).setdefault("_cached", {})
        if self.name not in cache:
            cache[self.name] = self.method(estimator)
        return cache[self.name]


@array_results("feature_names_in_")
class Estimator(ChecksKeywords):
    """The base class of every model and step. Its settings are the constructor's arguments,
    stored unchanged under their own names.

    A model file holds those, and the results that the class declares with an annotation.
    """

    # A saved file lacks the settings that were added since. They take their defaults, so where a
    # default is not what the estimator did before, this holds the value that is.
    formerly: ClassVar[dict[str, object]] = {}

    poor_on_numbers: ClassVar[bool] = False  # so that scikit-learn's checks ask for no accuracy

    schema_: Schema

    def __setattr__(self, name: str, value: object) -> None:
        """Assign a setting or a result, and forget all that was cached from the old value."""
        is_changed = name in vars(self) and value is not vars(self)[name]
        if is_changed and self.is_bound_to_results(name):
            self.forget_fit()
        if "_cached" in vars(self):
            vars(self)["_cached"] = {}
        super().__setattr__(name, value)

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether predictions read this setting, and the results make sense only with the value
        that it had in `fit`, as with an SVM's kernel. To assign such a setting drops the fit.
        """
        return False

    @property
    def reads(self) -> Reads:
        """What X may hold. By default, numbers with none missing."""
        return Reads()

    def check_settings(self) -> None:
        """Raise a PyclfError if a setting makes no sense. Every fit starts here."""

    def check_results(self) -> None:
        """Raise a ValueError if results from a file would be unsafe even to try."""

    def saved_instead(self) -> dict[str, object]:
        """Plain values for any settings that a file cannot hold, and a prediction does not need."""
        return {}

    def parts(self) -> dict[str, Estimator]:
        """The estimators inside this one, by name."""
        settings = self.get_params(deep=False)
        return {name: value for name, value in settings.items() if isinstance(value, Estimator)}

    def get_params(self, deep: bool = True) -> dict[str, object]:
        """The settings. Those of an inner estimator are named `part__setting`."""
        settings = {name: getattr(self, name) for name in default_settings(type(self))}
        if deep:
            for name, part in self.parts().items():
                settings[name] = part
                for inner_name, value in part.get_params().items():
                    settings[f"{name}__{inner_name}"] = value
        return settings

    def set_params(self: Self, **settings: object) -> Self:
        """Change settings, drop any fit, and return the estimator.

        An inner estimator is replaced before any `part__setting` of it is changed.
        """
        outermost_first = sorted(settings, key=lambda name: name.count("__"))
        for name in outermost_first:
            value = settings[name]
            part, _, inner_name = name.partition("__")
            if inner_name and part in self.parts():
                self.parts()[part].set_params(**{inner_name: value})
            elif name in default_settings(type(self)):
                setattr(self, name, value)
            else:
                raise unknown_setting(type(self).__name__, name, self.get_params())
        self.forget_fit()
        return self

    def forget_fit(self) -> None:
        """Drop the results of the last fit, and all that was cached from them."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        self._cached: dict[str, object] = {}

    @contextmanager
    def fitting(self, X: object = None) -> Iterator[None]:
        """A context for a fit on X: it drops the old results and checks the settings first.

        If the fit fails, no half-fitted estimator is left to give wrong answers. If it succeeds and
        X is an array, the results are read as arrays.
        """
        self.forget_fit()
        self.check_settings()
        check_jobs(getattr(self, "n_jobs", None))
        try:
            yield
        except BaseException:
            self.forget_fit()
            raise
        if is_array(X):
            self.give_results_as_arrays()

    def give_results_as_arrays(self) -> None:
        """From now on, give results as arrays. Any fitted estimators among them do the same."""
        for name, result in vars(self).items():
            if not name.endswith("_"):
                continue
            items = result if name == "estimators_" and isinstance(result, list) else [result]
            for item in items:
                if isinstance(item, Estimator):
                    item.give_results_as_arrays()
        self.given_arrays_ = True

    def as_array_if_fitted_on_one(self, result: T) -> T:
        """The result as an array if the estimator was fitted on one, and otherwise unchanged."""
        return as_array(result) if "given_arrays_" in vars(self) else result

    def check_fitted(self) -> None:
        """Raise a NotFittedError unless the estimator is fitted."""
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def reads_mappings_as_counts(self) -> bool:
        """Whether plain mappings of counts are words to this estimator, rather than records."""
        inner = getattr(self, "estimator", None)
        if isinstance(inner, Estimator):
            return inner.reads_mappings_as_counts()
        return self.reads.one_message

    def table_of(self, X: Data) -> Table:
        """X as a table for this estimator. Every fit, search and score passes its X through it."""
        return as_table(X, counts=self.reads_mappings_as_counts())

    def read(self, X: Data) -> Sequence[Row]:
        """The rows of X, checked against the training columns and put in their order."""
        self.check_fitted()
        return self.schema_.read(X)

    @property
    def feature_names_in_(self) -> list[str]:
        """The names of the training columns. The attribute is absent if they had none."""
        if not self.schema_.named:
            raise AttributeError("It was fitted on columns without names.")
        return self.schema_.columns

    @property
    def n_features_in_(self) -> int:
        """The number of training columns."""
        return len(self.schema_.columns)

    def __repr__(self) -> str:
        """The call that makes this estimator, without the settings that have their defaults."""
        defaults = default_settings(type(self))
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
            if repr(value) != repr(defaults[name])
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return "schema_" in self.__dict__

    def __sklearn_tags__(self) -> Any:
        """The `Tags` that tell scikit-learn what this estimator is, and what X may hold."""
        utils = sys.modules["sklearn.utils"]  # since scikit-learn is asking, it is loaded
        is_model = self.is_model()
        reads = self.reads
        classifier_tags = utils.ClassifierTags(poor_score=self.poor_on_numbers)
        return utils.Tags(
            estimator_type="classifier" if is_model else None,
            target_tags=utils.TargetTags(required=is_model),
            classifier_tags=classifier_tags if is_model else None,
            transformer_tags=None if is_model else utils.TransformerTags(),
            input_tags=utils.InputTags(
                sparse=True, allow_nan=reads.gaps, positive_only=not reads.negatives
            ),
        )

    def is_all_pyclf(self) -> bool:
        """Whether this and all the estimators inside it are pyclf's, which take a `Table`."""
        return all(part.is_all_pyclf() for part in self.parts().values())

    def is_model(self) -> bool:
        """Whether this predicts labels, unlike a step that only transforms rows."""
        return hasattr(self, "predict")


def default_settings(cls: type) -> dict[str, object]:
    """The default of each of a constructor's arguments, or `Parameter.empty` if it has none."""
    return {
        name: parameter.default
        for name, parameter in signature(cls).parameters.items()
        if parameter.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    }


def clone(value: T) -> T:
    """A new, unfitted estimator with the same settings.

    A list or a tuple is cloned item by item. An object with `fit` but no `get_params` is copied
    whole, and any other value is returned as it is.
    """
    if type(value) in (list, tuple):
        items = cast("list[object]", value)
        return cast(T, type(items)(map(clone, items)))
    if hasattr(value, "get_params"):
        settings = value.get_params(deep=False)
        return type(value)(**{name: clone(setting) for name, setting in settings.items()})
    return deepcopy(value) if hasattr(value, "fit") else value


def is_pyclf_object(value: object) -> bool:
    """Whether the value's class is defined in pyclf.

    A user's subclass does not count, since it may have changed what it inherits.
    """
    package = __name__.partition(".")[0]
    return type(value).__module__.startswith(package + ".")


def check_exportable(estimator: object) -> None:
    """Refuse to export an estimator of a user's class, whose code cannot be copied."""
    if not is_pyclf_object(estimator):
        raise PyclfError(f"{short_repr(estimator)} {CANNOT_EXPORT}")
