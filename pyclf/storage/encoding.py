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

FieldTypes = dict[str, object]  # the names of fields, each with its type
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
ESTIMATORS: dict[str, type] = {**{cls.__name__: cls for cls in STEPS}, **MODELS}


@cache
def setting_types(cls: type) -> FieldTypes:
    """The type of each argument of a constructor: an estimator's settings, or a record's fields.

    An estimator checks its own settings, so for each of those any scalar is allowed too.
    """
    hints = get_type_hints(cls)
    if issubclass(cls, Estimator):
        return {name: Union[Label, None, hints[name]] for name in default_settings(cls)}
    return {name: hints[name] for name in default_settings(cls)}


@cache
def result_types(cls: type) -> FieldTypes:
    """The type of each stored result: the annotated names that end in `_`, but for properties."""
    return {
        name: hint
        for name, hint in get_type_hints(cls).items()
        if name.endswith("_") and not isinstance(getattr(cls, name, None), property)
    }


def is_record(value: object) -> bool:
    """Whether this is an estimator that can be saved, or a dataclass or named tuple of pyclf's."""
    cls = type(value)
    if isinstance(value, Estimator):
        return ESTIMATORS.get(cls.__name__) is cls
    return is_pyclf_object(value) and (is_dataclass(value) or hasattr(value, "_fields"))


def is_list_of_named_tuples(hint: object) -> bool:
    """Whether this type is a list of one class of named tuple, or nested lists of them."""
    if get_origin(hint) is not list:
        return False
    [item_type] = get_args(hint)
    return hasattr(item_type, "_fields") or is_list_of_named_tuples(item_type)


def encode(value: object, with_field_names: bool = True) -> object:
    """A value as the dicts, lists and scalars of JSON. Code, such as a user's kernel, is refused.

    A mapping becomes a list of pairs, since JSON's keys can only be text. Without field names, a
    named tuple becomes a plain list.
    """
    cls: type = type(value)
    if cls in SCALARS:
        return value
    if with_field_names and cls not in (list, tuple, dict) and is_record(value):
        return encode_record(value)
    if isinstance(value, (list, tuple, dict)):
        items = value.items() if isinstance(value, dict) else value
        # Most items are scalars, and the test saves a call for each of them.
        return [item if type(item) in SCALARS else encode(item, with_field_names) for item in items]
    if type(as_builtin(value)) in SCALARS:
        return as_builtin(value)
    raise PyclfError(
        f"A model file holds no code, so it cannot hold {short_repr(value)}. Use the kernels and "
        "estimators of pyclf itself; from a search inside a pipeline, take best_estimator_."
    )


def encode_record(record: object) -> dict[str, object]:
    """An estimator or a value with fields as a JSON object: its class, settings and any results.

    The named tuples in a list, such as the nodes of a tree, are written without field names.
    """
    cls: type = type(record)
    fields = {name: getattr(record, name) for name in setting_types(cls)}
    if isinstance(record, Estimator):
        if record.__sklearn_is_fitted__():
            stored = vars(record)  # here the results are lists, even if the attributes give arrays
            fields.update({name: stored[name] for name in result_types(cls) if name in stored})
        fields.update(record.saved_instead())
    hints = {**setting_types(cls), **result_types(cls)}
    encoded: dict[str, object] = {"type": cls.__name__}
    for name, value in fields.items():
        encoded[name] = encode(value, with_field_names=not is_list_of_named_tuples(hints[name]))
    return encoded


Decoder = Callable[[Any], object]  # from a JSON value to the value that it stands for


@cache
def decoder_for(expected: object) -> Decoder:
    """The function that undoes `encode` for a value of the expected type, and refuses any other."""
    options: Sequence[Any]
    if expected is Any:
        options = SCALARS
    elif get_origin(expected) is Union:
        options = get_args(expected)
    else:
        options = [expected]
    scalar_types = {option for option in options if option in SCALARS}
    if float in scalar_types:
        scalar_types.add(int)
    classes = {
        option.__name__: option
        for option in options
        if option not in SCALARS and not get_origin(option)
    }
    list_decoders = filter(None, map(list_decoder_for, options))
    decode_list = next(list_decoders, None)

    def decode_value(value: object) -> object:
        """What a JSON value stands for. One of an unexpected type is refused."""
        if type(value) in scalar_types:
            return value
        if decode_list and isinstance(value, list):
            return decode_list(value)
        if isinstance(value, dict):
            cls = ESTIMATORS.get(value["type"]) or classes[value["type"]]
            if issubclass(cls, tuple(classes.values())):
                return decode_record(cls, value)
        raise ValueError(f"{short_repr(value)} is of the wrong type")

    return decode_value


def list_decoder_for(expected: Any) -> Optional[Decoder]:
    """The function that makes a value of the expected type from a JSON list. It is None unless that
    type is written as a list, as lists, tuples, named tuples and dicts are.
    """
    container = get_origin(expected)
    item_types = get_args(expected)
    if container is list or (container is tuple and item_types[-1] is ...):
        return lambda items: container(map(decoder_for(item_types[0]), items))
    if container is dict:
        decode_key, decode_item = map(decoder_for, item_types)
        return lambda pairs: {decode_key(key): decode_item(item) for key, item in pairs}
    if container is tuple or hasattr(expected, "_fields"):
        field_types = item_types or setting_types(expected).values()
        field_decoders = list(map(decoder_for, field_types))

        def decode_tuple(items: list[object]) -> object:
            """The tuple or named tuple whose fields these JSON values stand for."""
            if len(items) != len(field_decoders):
                raise ValueError(f"{short_repr(items)} is of the wrong length")
            fields = [decode_field(item) for decode_field, item in zip(field_decoders, items)]
            return tuple(fields) if container is tuple else expected(*fields)

        return decode_tuple
    return None


def decode_as(value: object, expected: object) -> object:
    """The value of the expected type that this JSON value stands for. Any other is refused."""
    return decoder_for(cast(type, expected))(value)


def decode_record(cls: type, fields: dict[str, object]) -> object:
    """An instance of the class, from the fields of its JSON object.

    An estimator has its settings checked; and if the object holds results, it gets those too.
    """
    setting_hints = setting_types(cls)
    result_hints = result_types(cls)
    unknown = sorted(fields.keys() - {"type", *setting_hints, *result_hints})
    if unknown:  # to pass it over could change the answers
        raise ValueError(f"{cls.__name__} has no {unknown[0]!r}, unless in a newer pyclf")
    settings = dict(getattr(cls, "formerly", {}))  # for any settings that an older file lacks
    for name, hint in setting_hints.items():
        if name in fields:
            settings[name] = decode_as(fields[name], hint)
    record = cls(**settings)
    if isinstance(record, Estimator):
        record.check_settings()
        if any(name in fields for name in result_hints):
            for name, hint in result_hints.items():
                vars(record)[name] = decode_as(fields[name], hint)
            record.check_results()
    return record
