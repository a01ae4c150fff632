"""Save a fitted model as a JSON file, and load it again."""

import json
import os
from binascii import crc32
from typing import Any

from ..core.predictor import Predictor, fitted_model
from ..data.text import Path, read_bytes
from ..guards.errors import PyclfError
from ..table.values import Cell
from .encoding import decode_as, encode
from .files import write_file
from .migrations import FORMAT, migrate

RESTORE_OR_TRAIN = "Restore it from a copy, or train the model again."
# What may be raised in decoding or trying out a model whose file holds the wrong values.
SIGNS_OF_DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


def compact_json(value: object, sort_keys: bool = False) -> str:
    """A value as strict JSON, with no spaces."""
    return json.dumps(value, allow_nan=False, sort_keys=sort_keys, separators=(",", ":"))


def checksum(model: object) -> int:
    """The CRC-32 of an encoded model's JSON, with its keys sorted."""
    return crc32(compact_json(model, sort_keys=True).encode())


def save(model: Predictor, path: Path) -> None:
    """Write a fitted model, with all its preparation, to a file."""
    content = encode(fitted_model(model))
    document = {
        "format": "pyclf",
        "version": FORMAT,
        "checksum": checksum(content),
        "model": content,
    }
    write_file(path, compact_json(document) + "\n")


def load(path: Path) -> Predictor:
    """The model that `save` wrote to this file. A damaged, foreign or newer file is refused."""
    document = read_document(path)
    try:
        return decode_document(document)
    except SIGNS_OF_DAMAGE as error:
        fault = f"it lacks or misnames {error}" if isinstance(error, KeyError) else error
        raise PyclfError(f"{os.fspath(path)} is damaged: {fault}. {RESTORE_OR_TRAIN}") from None


def read_document(path: Path) -> dict[str, Any]:
    """The JSON object in a model file. Refuses any other file, and one from a newer pyclf."""
    data = read_bytes(path, "bytes in a model file")
    name = os.fspath(path)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise PyclfError(
            f"{name} is not a model file, or is damaged: it is not JSON ({error}). "
            f"{RESTORE_OR_TRAIN}"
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
    return document


def decode_document(document: dict[str, Any]) -> Predictor:
    """The model in a file's JSON object. If it is damaged, one of `SIGNS_OF_DAMAGE` is raised."""
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise ValueError("it has no format version")
    if document["checksum"] != checksum(document["model"]):
        raise ValueError("its checksum does not match")
    migrate(document["model"], version)
    model = decode_as(document["model"], Predictor)
    assert isinstance(model, Predictor)
    check_can_predict(model)
    return model


def check_can_predict(model: Predictor) -> None:
    """Predict one made-up row, so that parts that do not fit each other fail now and not later."""
    blank_by_kind: dict[str, Cell] = {"number": 0.0, "counts": {}}
    schema = model.schema_
    row = [
        known[0] if kind == "category" and known else blank_by_kind.get(kind, "")
        for kind, known in zip(schema.kinds, schema.known)
    ]
    label = model.predict([row])[0]
    model.class_list.index(label)  # for its ValueError, if the label is none of the classes
