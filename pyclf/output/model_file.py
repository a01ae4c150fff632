"""Save a fitted model as JSON, and load it again.

Loading runs no code from the file: it can build only the classes in `model_format.py`, from
values of the types listed there. A checksum catches damage that would still be well-formed.
"""

from __future__ import annotations

import json
import os
from binascii import crc32
from typing import Union, get_args, get_origin

from ..core.classifier import Predictor
from ..core.errors import PyclfError, brief
from ..core.estimator import Estimator
from ..core.values import Cell, plain
from ..data.text import Path, read_bytes
from .files import write_file
from .model_format import CLASSES, FORMAT, RESULTS, settings_of
from .unwrap import fitted_model

SCALARS = (str, int, float, bool, type(None))


def encode(value: object) -> object:
    """A value as JSON. A mapping becomes a list of pairs, since JSON's keys can only be text."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if CLASSES.get(kind.__name__) is kind:
        fitted = isinstance(value, Estimator) and value.__sklearn_is_fitted__()
        names = [*settings_of(kind), *(RESULTS[kind] if fitted else ())]
        return {"type": kind.__name__, **{name: encode(getattr(value, name)) for name in names}}
    if isinstance(value, (list, tuple, dict)):
        return list(map(encode, value.items() if isinstance(value, dict) else value))
    if type(plain(value)) in SCALARS:
        return plain(value)
    raise PyclfError(
        f"A model file holds no code, so it cannot hold {brief(value)}. Use the kernels and "
        "estimators of pyclf itself; from a search inside a pipeline, take best_estimator_."
    )


def decode(value: object, expected: object) -> object:
    """The inverse of `encode`, for a value that must be of the expected type."""
    origin, inner = get_origin(expected), get_args(expected)
    if type(value) is expected or (expected is float and type(value) is int):
        return value
    if origin is Union:
        if type(value) in inner:
            return value
        for option in inner:
            if fits(value, option):
                return decode(value, option)
    elif not fits(value, expected):
        pass
    elif isinstance(value, dict):
        return build(value)
    elif isinstance(value, list) and origin is list:
        return [decode(item, inner[0]) for item in value]
    elif isinstance(value, list) and origin is dict:
        return {decode(key, inner[0]): decode(item, inner[1]) for key, item in value}
    elif isinstance(value, list) and inner[-1] is ...:
        return tuple(decode(item, inner[0]) for item in value)
    elif isinstance(value, list) and len(value) == len(inner):
        return tuple(map(decode, value, inner))
    raise ValueError(f"{brief(value)} is of the wrong type")


def fits(value: object, expected: object) -> bool:
    """Is this a list where a collection is expected, or an object of the expected class?"""
    if get_origin(expected):
        return isinstance(value, list)
    if isinstance(value, dict) and isinstance(expected, type):
        return issubclass(CLASSES[value["type"]], expected)
    return False


def build(fields: dict[str, object]) -> object:
    kind = CLASSES[str(fields["type"])]
    made = kind(**{name: decode(fields[name], hint) for name, hint in settings_of(kind).items()})
    if isinstance(made, Estimator):
        made.check_settings()
        if not fields.keys().isdisjoint(RESULTS[kind]):
            for name, hint in RESULTS[kind].items():
                setattr(made, name, decode(fields[name], hint))
    for place, node in enumerate(getattr(made, "nodes_", ())):
        if node.split and min(node.left, node.right) <= place:
            raise ValueError("a branch of the tree leads back up")
    return made


def as_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, separators=(",", ":"))


def checksum(model: object) -> int:
    return crc32(json.dumps(model, allow_nan=False, sort_keys=True, separators=(",", ":")).encode())


def save(model: Predictor, path: Path) -> None:
    """Write a fitted model, with all its preparation, to a file."""
    content = encode(fitted_model(model))
    document = {
        "format": "pyclf",
        "version": FORMAT,
        "checksum": checksum(content),
        "model": content,
    }
    write_file(path, as_json(document) + "\n")


def load(path: Path) -> Predictor:
    """Read a model that `save` wrote."""
    data, name = read_bytes(path), os.fspath(path)
    remedy = "Restore it from a copy, or train the model again."
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise PyclfError(
            f"{name} is not a model file, or is damaged: it is not JSON ({error}). {remedy}"
        ) from None
    if not isinstance(document, dict) or document.get("format") != "pyclf":
        raise PyclfError(
            f"{name} is not a pyclf model file. Make one with `pyclf train` or save()."
        )
    version = document.get("version")
    if type(version) is int and version > FORMAT:
        raise PyclfError(
            f"{name} has format version {version}, which is newer than this pyclf reads "
            f"({FORMAT}). Upgrade pyclf."
        )
    try:
        if type(version) is not int or version < 1:
            raise ValueError("it has no format version")
        if document["checksum"] != checksum(document["model"]):
            raise ValueError("its checksum does not match")
        model = decode(document["model"], Predictor)
        assert isinstance(model, Predictor)
        try_out(model)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        fault = f"it lacks or misnames {error}" if isinstance(error, KeyError) else error
        raise PyclfError(f"{name} is damaged: {fault}. {remedy}") from None
    return model


def try_out(model: Predictor) -> None:
    """Predict one made-up row, to find parts that do not fit each other now and not later."""
    blank: dict[str, Cell] = {"number": 0.0, "counts": {}}
    schema = model.schema_
    row = [
        known[0] if kind == "category" and known else blank.get(kind, "")
        for kind, known in zip(schema.kinds, schema.known)
    ]
    model.classes_.index(model.predict([row])[0])
