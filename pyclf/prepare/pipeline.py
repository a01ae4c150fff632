"""A model behind its preparation, fitted and used as one.

The steps learn from the rows given to `fit` and from no others. So in cross-validation no test
row can leak into a mean, and a saved model takes raw rows.

    >>> from pyclf import KNeighborsClassifier, StandardScaler
    >>> model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=1))
    >>> model.fit([[1, 5000], [2, 4000]], ["a", "b"]).predict([[1, 4400]])
    ['a']
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Callable, TypeVar, cast, overload

from ..core.arrays import arrays_for_arrays, is_array
from ..core.columns import ANYTHING, Reads
from ..core.estimator import Estimator, check_exportable, is_pyclf_object
from ..core.explanation import Explanation, Origin, describe_row
from ..core.formulas import Formula, compose
from ..core.inputs import Data, one_row
from ..core.optional import Forwarding, Probabilities, method_named
from ..core.predictor import Predictor, fit_with, fitted_classes, innermost_model, score_with
from ..core.schema import Schema
from ..core.transformer import Transformer
from ..core.weights import as_weights, has_parameter
from ..guards.errors import PyclfError, short_repr
from ..guards.keywords import AnyFunction
from ..guards.settings import check_choice
from ..table.preparation import UNKNOWN, Preparation
from ..table.table import Table
from ..table.values import Cell, Label, Row
from .one_hot import OneHotEncoder

Self = TypeVar("Self", bound="Pipeline")


class PipelineLacksError(PyclfError, AttributeError):
    """The pipeline has no such attribute. As an AttributeError, it makes `hasattr` say so."""


@dataclass(eq=False, repr=False)
class Pipeline(Forwarding, Predictor):
    """Named steps: any number of transformers, and then a model. `pipeline[-1]` is the model.

    One without a model, such as `pipeline[:-1]`, is itself a step, and has `transform`.
    """

    steps: list[tuple[str, Estimator]]

    def __len__(self) -> int:
        return len(self.steps)

    @overload
    def __getitem__(self, step: int | str) -> Estimator: ...
    @overload
    def __getitem__(self, step: slice) -> Pipeline: ...
    def __getitem__(self, step: int | str | slice) -> Estimator:
        """A step by its name or its index; or for a slice, a pipeline of those very steps."""
        if isinstance(step, str):
            return self.named_steps[step]
        if not isinstance(step, slice):
            _, estimator = self.steps[step]
            return estimator
        part = Pipeline(self.steps[step])
        if part.is_model() and self.__sklearn_is_fitted__():
            results = {name: value for name, value in vars(self).items() if name.endswith("_")}
            vars(part).update(results)
        return part

    def is_model(self) -> bool:
        """Whether the last step is a model, which predicts labels."""
        if not self.steps:
            return False
        last = self.steps[-1][1]  # of the pair (name, estimator)
        return last.is_model() if isinstance(last, Estimator) else hasattr(last, "predict")

    @property
    def named_steps(self) -> dict[str, Estimator]:
        return dict(self.steps)

    @property
    def preparation(self) -> list[Transformer]:
        """The steps before the model, or all of them if there is no model."""
        steps = self.steps[:-1] if self.is_model() else self.steps
        return [cast(Transformer, step) for _, step in steps]

    @property
    def model(self) -> Predictor:
        """The last step, which must be a model."""
        if not self.is_model():
            raise PipelineLacksError("To predict, a pipeline must end in a model, such as SVC().")
        return cast(Predictor, self[-1])

    @property
    def reads(self) -> Reads:
        """Whatever the first step reads, with word counts left for that step to shape."""
        reads: Reads = getattr(self[0], "reads", ANYTHING)
        return reads._replace(counts=True, one_message=False)

    def parts(self) -> dict[str, Estimator]:
        """The steps that are pyclf's estimators, by name."""
        return {name: step for name, step in self.steps if isinstance(step, Estimator)}

    def set_params(self: Self, **settings: object) -> Self:
        """Change settings or replace steps, drop any fit, and return the pipeline.

        A setting is `step__setting`. For the model, the setting's name alone will do.
        """
        if "steps" in settings:
            super().set_params(steps=settings.pop("steps"))
        whole_steps_first = sorted(settings, key=lambda name: name not in self.named_steps)
        for name in whole_steps_first:
            value = settings[name]
            if "__" in name:
                super().set_params(**{name: value})
            elif name in self.named_steps:
                self.steps = [
                    (step_name, cast(Estimator, value) if step_name == name else step)
                    for step_name, step in self.steps
                ]
            else:
                self[-1].set_params(**{name: value})
        self.forget_fit()
        return self

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether to assign this setting drops the fit, as new `steps` do."""
        return setting == "steps"

    def check_settings(self) -> None:
        """Refuse steps that are not named transformers with valid settings, and perhaps a model."""
        if not isinstance(self.steps, list) or not all(type(pair) is tuple for pair in self.steps):
            raise PyclfError("steps must be (name, estimator) pairs. make_pipeline makes them.")
        if not self.steps:
            raise PyclfError("A pipeline needs a step, such as LogisticRegression().")
        for name, step in self.steps:
            if isinstance(step, type):
                raise PyclfError(f"A step of the pipeline is a class. Write {step.__name__}().")
            if not hasattr(step, "transform") and not (step is self[-1] and self.is_model()):
                raise PyclfError(f"Step {name!r} cannot transform. Only the last may be a model.")
            if isinstance(step, Estimator):
                step.check_settings()

    def fit(
        self: Self,
        X: Data,
        y: Data | None = None,
        sample_weight: Data | None = None,
        **step_weights: Data,
    ) -> Self:
        """Fit each step on what the one before it gives, and return the pipeline.

        `sample_weight` goes to every step, and `step__sample_weight` to that step alone.
        """
        for keyword in step_weights:
            check_choice("argument of fit", keyword, self.weight_keywords())
        with self.fitting(X):
            for part in self.parts().values():
                part.forget_fit()
            table = self.table_of(X)
            shared_weights = as_weights(sample_weight, len(table))
            weights_by_step = [
                step_weights.get(keyword, shared_weights) for keyword in self.weight_keywords()
            ]
            if not self.passes_arrays_on(X):
                X = table
            for step, weights in zip(self.preparation, weights_by_step):
                X = fit_and_transform(step, X, y, weights)
            if self.is_model():
                if is_pyclf_object(self.model) and self.model.is_all_pyclf():
                    preparation = self.preparation_after(table.preparation or Preparation())
                    X = replace(self.model.table_of(X), preparation=preparation)
                fit_with(self.model, X, cast(Data, y), weights_by_step[-1])
                self.classes_ = fitted_classes(self.model)
        return self

    def weight_keywords(self) -> list[str]:
        """For each step, the keyword of `fit` that gives weights to that step alone."""
        return [f"{name}__sample_weight" for name, _ in self.steps]

    def passes_arrays_on(self, X: Data) -> bool:
        """Whether X is an array or a frame that must stay one, for another library's steps."""
        return is_array(X) and not self.is_all_pyclf()

    def preparation_after(self, preparation: Preparation) -> Preparation:
        """How the fitted steps make the model's columns, given how the pipeline's own were made."""
        for step in flat_steps(self):
            if not preparation.is_known or not is_pyclf_step(step):
                return UNKNOWN
            preparation = step.preparation_after(preparation)
        return preparation

    def reads_mappings_as_counts(self) -> bool:
        """Whether plain mappings are word counts to this pipeline, rather than records.

        They are if the model takes them so, unless they are to be one-hot encoded.
        """
        encodes = any(isinstance(step, OneHotEncoder) for step in flat_steps(self))
        last = self[-1]
        return isinstance(last, Estimator) and last.reads_mappings_as_counts() and not encodes

    def score(self, X: Data, y: Data, sample_weight: Data | None = None) -> float:
        """The accuracy on X and y; or if the model has a `score` of its own, that."""
        if type(self.model).score is Predictor.score:
            return super().score(X, y, sample_weight)
        return score_with(self.model.score, sample_weight, self.prepare_rows(X), y)

    def is_all_pyclf(self) -> bool:
        """Whether every step, and every estimator inside one, is pyclf's and takes a `Table`."""
        return all(isinstance(step, Estimator) and step.is_all_pyclf() for _, step in self.steps)

    def give_results_as_arrays(self) -> None:
        """From now on, give results as arrays, and have every step do the same."""
        for part in self.parts().values():
            part.give_results_as_arrays()
        super().give_results_as_arrays()

    def __sklearn_is_fitted__(self) -> bool:
        """Whether the pipeline has been fitted, and no step has lost its fit since."""
        if self.is_model() and "classes_" not in self.__dict__:
            return False
        # A step loses its fit if one of its settings is assigned.
        parts = [
            part for part in self.parts().values() if is_pyclf_object(part) or not self.is_model()
        ]
        return all(part.__sklearn_is_fitted__() for part in parts)

    @property
    def schema_(self) -> Schema:  # type: ignore[override]
        """The schema of the first step, which describes the columns that the pipeline takes."""
        if not isinstance(self[0], Estimator):
            raise PipelineLacksError(
                f"pyclf cannot tell what {short_repr(self[0])} reads. Use its own library's tools, "
                "or pyclf's steps, which each find their own kind of column."
            )
        return self[0].schema_

    def prepare_rows(self, X: Data) -> Data:
        """X after all the steps before the model."""
        self.check_fitted()
        can_pass_tables = not self.passes_arrays_on(X)
        for step in self.preparation:
            if can_pass_tables and is_pyclf_step(step):
                X = step.table_for_next_step(step.apply_if_needed(step.read(X)))
            else:
                X = step.transform(X)
        return X

    def only_without_model(self, method: AnyFunction) -> AnyFunction:
        """The method, if the pipeline has no model. Otherwise an AttributeError, for `hasattr`."""
        if self.is_model():
            raise AttributeError("Only a pipeline without a model has that. Use pipeline[:-1].")
        return method

    @property
    def transform(self) -> Callable[[Data], Any]:
        """The method that passes X through every step. A pipeline with a model lacks it."""

        def transform(X: Data) -> Any:
            for step in self.preparation:
                X = step.transform(X)
            return X

        return self.only_without_model(transform)

    @property
    def fit_transform(self) -> Callable[..., Any]:
        """The method that fits on X and transforms it. A pipeline with a model lacks it."""

        def fit_transform(X: Data, y: Data | None = None, **weights: Data) -> Any:
            return self.fit(X, y, **weights).transform(X)

        return self.only_without_model(fit_transform)

    @property
    def get_feature_names_out(self) -> Callable[..., list[str]]:
        """The method that names the columns that come out. A pipeline with a model lacks it."""

        def get_feature_names_out(input_features: Data | None = None) -> list[str]:
            steps = self.preparation
            if input_features is None and self.is_all_pyclf():
                steps = steps[-1:]  # the last step knows the names of its columns already
            names: Any = input_features
            for step in steps:
                names = step.get_feature_names_out(names)
            return cast("list[str]", names)

        return self.only_without_model(get_feature_names_out)

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        """The model's label for each row of X, once the steps have prepared it."""
        return self.model.predict(self.prepare_rows(X))

    def inner(self) -> Predictor:
        """The model, whose optional methods the pipeline shares."""
        return self.model

    def results(self, method: str, X: Data) -> Probabilities:
        """What the model's method of this name gives for X, once the steps have prepared it."""
        return method_named(self.model, method)(self.prepare_rows(X))

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The preparation of one row and the model's arithmetic, in the row's own names."""
        self.check_fitted()
        raw_values: dict[str, Cell] = dict(origin.given) if origin else {}
        sections = []
        for step in flat_steps(self):
            if not isinstance(step, Transformer):
                raise PyclfError(
                    f"explain cannot follow {short_repr(step)}. Derive it from Transformer."
                )
            [checked] = step.read(one_row(row))
            step_input = dict(zip(step.schema_.names, step.schema_.shown_row(checked)))
            raw_values = {**step_input, **raw_values}  # each name keeps its earliest value
            sections += step.working(checked)
            row = step.transform(step.schema_.table([checked]))

        def restore(prepared_row: Row) -> str:
            """One of the model's rows as text, as it was before its preparation if possible."""
            raw_row = self.undo(prepared_row)
            if raw_row is None:
                return f"{describe_row(prepared_row)} (prepared)"
            if origin:
                return origin.restore(raw_row)
            return describe_row(self.schema_.shown_row(raw_row))

        explanation = self.model.explain(row, Origin(raw_values, restore))
        explanation.sections[:0] = sections  # the preparation comes first
        return explanation

    def undo(self, row: Row) -> Row | None:
        """One of the model's rows as it was before its preparation, or None if that is lost."""
        before: Row | None = self.model.schema_.undo_word_columns(row)
        for step in reversed(flat_steps(self)):
            if before is None or not isinstance(step, Transformer):
                return None
            before = step.undo(before)
        return before

    def innermost(self) -> Predictor:
        """The fitted model at the end, without any search or wrapper around it."""
        return innermost_model(self.model)

    def exported(self, method: str) -> Formula:
        """The formula that prepares one row, and then applies the model's method of this name."""
        for part in (self, *flat_steps(self)):
            check_exportable(part)
        steps = [formula for step in flat_steps(self) for formula in step.exported()]
        return compose(*steps, self.model.exported(method))

    def __repr__(self) -> str:
        return f"make_pipeline({', '.join(repr(step) for _, step in self.steps)})"


def is_pyclf_step(step: object) -> bool:
    """Whether this is one of pyclf's own transformers, whose output needs no second check."""
    return isinstance(step, Transformer) and is_pyclf_object(step)


def fit_and_transform(step: Transformer, X: Data, y: Data | None, weights: Data | None) -> Data:
    """Fit one step of a pipeline, with the weights if it takes any, and return X transformed."""
    if is_pyclf_step(step) and weights is None and isinstance(X, Table):
        return step.table_for_next_step(step.fit_and_apply(X))
    if weights is not None and has_parameter(step.fit, "sample_weight"):
        step.fit(X, y, sample_weight=weights)
    else:
        step.fit(X, y)
    return step.transform(X)


def flat_steps(pipeline: Pipeline) -> list[Transformer]:
    """The steps before the model, with any pipeline among them replaced by its steps."""
    steps = []
    for step in pipeline.preparation:
        if isinstance(step, Pipeline):
            steps += flat_steps(step)
        else:
            steps.append(step)
    return steps


def make_pipeline(*steps: Estimator) -> Pipeline:
    """A pipeline whose steps are named after their classes, in lower case.

    Several steps of one class are numbered from 1, as in "standardscaler-2".
    """
    names = [type(step).__name__.lower() for step in steps]
    totals = Counter(names)
    numbered = [
        f"{name}-{names[: i + 1].count(name)}" if totals[name] > 1 else name
        for i, name in enumerate(names)
    ]
    return Pipeline(list(zip(numbered, steps)))
