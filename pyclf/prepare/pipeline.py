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
from functools import reduce
from typing import Any, Callable, TypeVar, cast, overload

from ..core.arrays import arrays_for_arrays, is_array
from ..core.columns import ANYTHING, Reads
from ..core.estimator import Estimator, check_exportable, is_pyclf_object
from ..core.explanation import Explanation, Origin, describe_row
from ..core.formulas import Formula, compose
from ..core.inputs import Data, one_row
from ..core.optional import Forwarding, Probabilities, method_of
from ..core.predictor import Predictor, fit_with, fitted_classes, last_model, score_with
from ..core.schema import Schema
from ..core.transformer import Transformer
from ..core.weights import as_weights, has_parameter
from ..guards.errors import PyclfError, short_repr
from ..guards.keywords import Function
from ..guards.settings import check_choice
from ..table.preparation import UNKNOWN, Preparation
from ..table.table import Table
from ..table.values import Cell, Label, Row
from .one_hot import OneHotEncoder

Self = TypeVar("Self", bound="Pipeline")


class Lacking(PyclfError, AttributeError):
    """What this pipeline does not have. Being an AttributeError, it also answers `hasattr`."""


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
        """A step by its name or its place; or for a slice, a pipeline of those very steps."""
        if not isinstance(step, slice):
            return self.named_steps[step] if isinstance(step, str) else self.steps[step][1]
        part = Pipeline(self.steps[step])
        if part.is_model() and self.__sklearn_is_fitted__():
            vars(part).update({name: own for name, own in vars(self).items() if name.endswith("_")})
        return part

    def is_model(self) -> bool:
        last = self.steps[-1][1] if self.steps else None
        return last.is_model() if isinstance(last, Estimator) else hasattr(last, "predict")

    @property
    def named_steps(self) -> dict[str, Estimator]:
        return dict(self.steps)

    @property
    def preparation(self) -> list[Transformer]:
        return [cast(Transformer, step) for _, step in self.steps[: len(self) - self.is_model()]]

    @property
    def model(self) -> Predictor:
        if not self.is_model():
            raise Lacking("To predict, a pipeline must end in a model, such as SVC().")
        return cast(Predictor, self[-1])

    @property
    def reads(self) -> Reads:
        """Whatever the first step reads, with word counts left for that step to shape."""
        reads: Reads = getattr(self[0], "reads", ANYTHING)
        return reads._replace(counts=True, one_message=False)

    def parts(self) -> dict[str, Estimator]:
        return {name: step for name, step in self.steps if isinstance(step, Estimator)}

    def set_params(self: Self, **settings: object) -> Self:
        """A setting is `step__setting`. For the model, the setting's name alone will do."""
        if "steps" in settings:
            super().set_params(steps=settings.pop("steps"))
        for name in sorted(settings, key=lambda own: own not in self.named_steps):  # steps first
            value = settings[name]
            if "__" in name:
                super().set_params(**{name: value})
            elif name in self.named_steps:
                self.steps = [
                    (n, cast(Estimator, value) if n == name else s) for n, s in self.steps
                ]
            else:
                self[-1].set_params(**{name: value})
        self.forget()
        return self

    def is_bound_to_results(self, setting: str) -> bool:
        return setting == "steps"

    def check_settings(self) -> None:
        if not isinstance(self.steps, list) or not all(type(s) is tuple for s in self.steps):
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
        self: Self, X: Data, y: Data | None = None, sample_weight: Data | None = None, **own: Data
    ) -> Self:
        """`sample_weight` goes to every step, and `step__sample_weight` to that step alone."""
        for name in own:
            check_choice(
                "argument of fit", name, [f"{step}__sample_weight" for step, _ in self.steps]
            )
        with self.fitting(X):
            for part in self.parts().values():
                part.forget()
            table = self.table_of(X)
            weights = as_weights(sample_weight, len(table))
            given = [own.get(f"{name}__sample_weight", weights) for name, _ in self.steps]
            X = X if is_array(X) and not self.is_all_pyclf() else table
            for step, theirs in zip(self.preparation, given):
                if is_trusted(step) and theirs is None and isinstance(X, Table):
                    X = step.handed_on(step.fit_rows(X, None))
                    continue
                weighs = theirs is not None and has_parameter(step.fit, "sample_weight")
                step.fit(X, y, **({"sample_weight": theirs} if weighs else {}))
                X = step.transform(X)
            if self.is_model():
                if is_pyclf_object(self.model) and self.model.is_all_pyclf():
                    preparation = self.preparation_after(table.preparation or Preparation())
                    X = replace(self.model.table_of(X), preparation=preparation)
                fit_with(self.model, X, cast(Data, y), given[-1])
                self.classes_ = fitted_classes(self.model)
        return self

    def preparation_after(self, preparation: Preparation) -> Preparation:
        """How the fitted steps make the model's columns, given how the pipeline's own were made."""
        for step in unnested(self):
            if not preparation.is_known or not is_trusted(step):
                return UNKNOWN
            preparation = step.preparation_after(preparation)
        return preparation

    def reads_mappings_as_counts(self) -> bool:
        """As the model does, unless the mappings are to be one-hot encoded, and so are records."""
        encodes = any(isinstance(step, OneHotEncoder) for step in unnested(self))
        last = self[-1]
        return isinstance(last, Estimator) and last.reads_mappings_as_counts() and not encodes

    def score(self, X: Data, y: Data, sample_weight: Data | None = None) -> float:
        if type(self.model).score is Predictor.score:
            return super().score(X, y, sample_weight)
        return score_with(self.model.score, sample_weight, self.prepared(X), y)

    def is_all_pyclf(self) -> bool:
        """If not, arrays and frames are handed on as they are, for another library's steps."""
        return all(isinstance(step, Estimator) and step.is_all_pyclf() for _, step in self.steps)

    def show_arrays(self) -> None:
        for part in self.parts().values():
            part.show_arrays()
        super().show_arrays()

    def __sklearn_is_fitted__(self) -> bool:
        if self.is_model() and "classes_" not in self.__dict__:
            return False
        # A step loses its fit if one of its settings is assigned.
        parts = [
            part for part in self.parts().values() if is_pyclf_object(part) or not self.is_model()
        ]
        return all(part.__sklearn_is_fitted__() for part in parts)

    @property
    def schema_(self) -> Schema:  # type: ignore[override]
        if not isinstance(self[0], Estimator):
            raise Lacking(
                f"pyclf cannot tell what {short_repr(self[0])} reads. Use its own library's tools, or "
                "pyclf's steps, which each find their own kind of column."
            )
        return self[0].schema_

    def prepared(self, X: Data) -> Data:
        self.check_fitted()
        trusting = not is_array(X) or self.is_all_pyclf()
        for step in self.preparation:
            X = step.handed_on(step.read(X)) if trusting and is_trusted(step) else step.transform(X)
        return X

    def as_step(self, method: Function) -> Function:
        if self.is_model():
            raise AttributeError("Only a pipeline without a model has that. Use pipeline[:-1].")
        return method

    @property
    def transform(self) -> Callable[[Data], Any]:
        def transform(X: Data) -> Any:
            return reduce(lambda rows, step: step.transform(rows), self.preparation, X)

        return self.as_step(transform)

    @property
    def fit_transform(self) -> Callable[..., Any]:
        return self.as_step(lambda X, y=None, **weights: self.fit(X, y, **weights).transform(X))

    @property
    def get_feature_names_out(self) -> Callable[..., list[str]]:
        def names_out(input_features: Data | None = None) -> list[str]:
            names: Any = input_features
            named = input_features is None and self.is_all_pyclf()  # then each knows its columns
            for step in self.preparation[-1:] if named else self.preparation:
                names = step.get_feature_names_out(names)
            return cast("list[str]", names)

        return self.as_step(names_out)

    @arrays_for_arrays
    def predict(self, X: Data) -> list[Label]:
        return self.model.predict(self.prepared(X))

    def inner(self) -> Predictor:
        return self.model

    def results(self, method: str, X: Data) -> Probabilities:
        return method_of(self.model, method)(self.prepared(X))

    def explain(self, row: object, origin: Origin | None = None) -> Explanation:
        """The preparation of one row and the model's arithmetic, in the row's own names."""
        self.check_fitted()
        given: dict[str, Cell] = dict(origin.given) if origin else {}
        sections = []
        for step in unnested(self):
            if not isinstance(step, Transformer):
                raise PyclfError(
                    f"explain cannot follow {short_repr(step)}. Derive it from Transformer."
                )
            [checked] = step.read(one_row(row))
            given = {**dict(zip(step.schema_.names, step.schema_.shown_row(checked))), **given}
            sections += step.working(checked)
            row = step.transform(step.schema_.table([checked]))

        def restore(prepared: Row) -> str:
            before = self.undo(prepared)
            if before is None:
                return f"{describe_row(prepared)} (prepared)"
            return (
                origin.restore(before) if origin else describe_row(self.schema_.shown_row(before))
            )

        explanation = self.model.explain(row, Origin(given, restore))
        explanation.sections[:0] = sections
        return explanation

    def undo(self, row: Row) -> Row | None:
        """One of the model's rows as it was before its preparation, if every step can say."""
        before: Row | None = self.model.schema_.unspread(row)
        for step in reversed(unnested(self)):
            if before is None or not isinstance(step, Transformer):
                return None
            before = step.undo(before)
        return before

    def innermost(self) -> Predictor:
        return last_model(self.model)

    def exported(self, method: str) -> Formula:
        for part in (self, *unnested(self)):
            check_exportable(part)
        steps = [formula for step in unnested(self) for formula in step.exported()]
        return compose(*steps, self.model.exported(method))

    def __repr__(self) -> str:
        return f"make_pipeline({', '.join(repr(step) for _, step in self.steps)})"


def is_trusted(step: object) -> bool:
    return isinstance(step, Transformer) and is_pyclf_object(step)


def unnested(pipeline: Pipeline) -> list[Transformer]:
    """The steps before the model, with any pipeline among them opened up."""
    return [
        own
        for step in pipeline.preparation
        for own in (unnested(step) if isinstance(step, Pipeline) else [step])
    ]


def make_pipeline(*steps: Estimator) -> Pipeline:
    """A pipeline whose steps are named after their classes, in lower case."""
    names = [type(step).__name__.lower() for step in steps]
    totals = Counter(names)
    numbered = [
        f"{name}-{names[: i + 1].count(name)}" if totals[name] > 1 else name
        for i, name in enumerate(names)
    ]
    return Pipeline(list(zip(numbered, steps)))
