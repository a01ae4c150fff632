"""Estimators as JSON values, and back.

Decoding runs no code from a file. It can build only pyclf's own estimators, and each of their
fields only as the type that its annotation declares. So a change to such an annotation makes a new
format, which needs a migration. A new setting does not: see `Estimator.formerly`.
"""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from functools import cache
from typing import Any, Optional, Union, cast, get_args, get_origin, get_type_hints

from ..core.estimator import Estimator, default_settings, is_pyclf_object
from ..guards.errors import PyclfError, short_repr
from ..models.families import MODELS
from ..prepare.imputer import SimpleImputer
from ..prepare.one_hot import OneHotEncoder
from ..prepare.pipeline import Pipeline
from ..prepare.polynomial import PolynomialFeatures
from ..prepare.scaler import StandardScaler
from ..prepare.tf_idf import TfidfVectorizer
from ..prepare.words import CountVectorizer
from ..table.values import Label, as_builtin

Fields = dict[str, object]  # names, each with its type
SCALARS = (str, int, float, bool, type(None))

STEPS = (
    CountVectorizer,
    OneHotEncoder,
    PolynomialFeatures,
    SimpleImputer,
    StandardScaler,
    TfidfVectorizer,
    Pipeline,
)
ESTIMATORS: dict[str, type] = {**{kind.__name__: kind for kind in STEPS}, **MODELS}


@cache
def settings_of(kind: type) -> Fields:
    """What the constructor takes: an estimator's settings, or all the fields of a plain value."""
    hints = get_type_hints(kind)
    if not issubclass(kind, Estimator):
        return {name: hints[name] for name in default_settings(kind)}
    return {
        name: Union[Label, None, hints[name]] for name in default_settings(kind)
    }  # it checks its own


@cache
def results_of(kind: type) -> Fields:
    """The annotated names that end in `_`, but for any that a property works out."""
    return {
        name: hint
        for name, hint in get_type_hints(kind).items()
        if name.endswith("_") and not isinstance(getattr(kind, name, None), property)
    }


def is_record(value: object) -> bool:
    """Is this one of pyclf's estimators, or one of the plain values with fields that they hold?"""
    kind = type(value)
    if isinstance(value, Estimator):
        return ESTIMATORS.get(kind.__name__) is kind
    return is_pyclf_object(value) and (is_dataclass(value) or hasattr(value, "_fields"))


def is_table(hint: object) -> bool:
    """Is this a list, or lists of lists, of one kind of plain value with fields?"""
    inner = get_args(hint)[0] if get_origin(hint) is list else None
    return inner is not None and (hasattr(inner, "_fields") or is_table(inner))


def encode(value: object, named: bool = True) -> object:
    """A value as JSON. A mapping becomes a list of pairs, since JSON's keys can only be text. In a
    table, such as the nodes of a tree, fields are not `named`.
    """
    kind: type = type(value)
    if kind in SCALARS:
        return value
    if named and kind not in (list, tuple, dict) and is_record(value):
        fitted = isinstance(value, Estimator) and value.__sklearn_is_fitted__()
        hints = {**settings_of(kind), **results_of(kind)}
        fields = {name: getattr(value, name) for name in settings_of(kind)}
        if fitted:  # from `vars`, where they are lists whatever the fit was given
            fields.update({n: vars(value)[n] for n in results_of(kind) if n in vars(value)})
        fields.update(value.saved_instead() if isinstance(value, Estimator) else {})
        return {
            "type": kind.__name__,
            **{name: encode(own, not is_table(hints[name])) for name, own in fields.items()},
        }
    if isinstance(value, (list, tuple, dict)):
        items = value.items() if isinstance(value, dict) else value
        return [item if type(item) in SCALARS else encode(item, named) for item in items]
    if type(as_builtin(value)) in SCALARS:
        return as_builtin(value)
    raise PyclfError(
        f"A model file holds no code, so it cannot hold {short_repr(value)}. Use the kernels and "
        "estimators of pyclf itself; from a search inside a pipeline, take best_estimator_."
    )


Decoder = Callable[[Any], object]


@cache
def decoder(expected: object) -> Decoder:
    """The inverse of `encode`, for a value that must be of the expected type."""
    options: Sequence[Any] = get_args(expected) if get_origin(expected) is Union else [expected]
    if expected is Any:
        options = SCALARS
    scalars = {own for own in options if own in SCALARS} | ({int} if float in options else set())
    classes = {own.__name__: own for own in options if own not in SCALARS and not get_origin(own)}
    from_list = next(filter(None, map(list_decoder, options)), None)

    def decode(value: object) -> object:
        if type(value) in scalars:
            return value
        if from_list and isinstance(value, list):
            return from_list(value)
        if isinstance(value, dict):
            kind = ESTIMATORS.get(value["type"]) or classes[value["type"]]
            if issubclass(kind, tuple(classes.values())):
                return build(kind, value)
        raise ValueError(f"{short_repr(value)} is of the wrong type")

    return decode


def list_decoder(expected: Any) -> Optional[Decoder]:
    """For a type that is written as a list, the way back."""
    origin, inner = get_origin(expected), get_args(expected)
    if origin is list or (origin is tuple and inner[-1] is ...):
        return lambda items: origin(map(decoder(inner[0]), items))
    if origin is dict:
        keys, values = map(decoder, inner)
        return lambda pairs: {keys(key): values(item) for key, item in pairs}
    if origin is tuple or hasattr(expected, "_fields"):
        parts = list(map(decoder, inner or settings_of(expected).values()))

        def decode(items: list[object]) -> object:
            if len(items) != len(parts):
                raise ValueError(f"{short_repr(items)} is of the wrong length")
            found = [part(item) for part, item in zip(parts, items)]
            return tuple(found) if origin else expected(*found)

        return decode
    return None


def decode(value: object, expected: object) -> object:
    return decoder(cast(type, expected))(value)


def build(kind: type, fields: dict[str, object]) -> object:
    settings, results = settings_of(kind), results_of(kind)
    unknown = sorted(fields.keys() - {"type", *settings, *results})
    if unknown:  # to pass it over could change the answers
        raise ValueError(f"{kind.__name__} has no {unknown[0]!r}, unless in a newer pyclf")
    given = {name: decode(fields[name], hint) for name, hint in settings.items() if name in fields}
    made = kind(**{**getattr(kind, "formerly", {}), **given})
    if isinstance(made, Estimator):
        made.check_settings()
        if not fields.keys().isdisjoint(results):
            for name, hint in results.items():
                vars(made)[name] = decode(fields[name], hint)
            made.check_results()
    return made
