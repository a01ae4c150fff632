"""Save a fitted model as JSON, and load it again.

Loading runs no code from the file: it can build only the classes listed here, from values of the
types listed here. Changing a name or a type in these lists, or a field of one of the `VALUES`,
makes a new format, which needs a new number and a migration.
"""

import json
import os
from binascii import crc32
from typing import Optional, Union, get_args, get_origin, get_type_hints

from ..core.base import Estimator, Predictor, defaults
from ..core.errors import PyclfError, brief
from ..core.schema import Reads, Schema
from ..core.table import Source
from ..core.values import Cell, Label, plain
from ..data.text import Path, read_bytes
from ..evaluate.validation import fitted_model
from ..models.bag_of_words import Bernoulli, Multinomial
from ..models.baseline import DummyClassifier
from ..models.logistic import LogisticRegression
from ..models.multiclass import OneVsOneClassifier, OneVsRestClassifier
from ..models.naive_bayes import (
    BernoulliNB,
    CategoricalNB,
    Frequencies,
    GaussianNB,
    Gaussians,
    Likelihood,
    MixedNB,
    MultinomialNB,
)
from ..models.neighbors import KNeighborsClassifier
from ..models.nodes import Node, Split
from ..models.svm import SVC
from ..models.tree import DecisionTreeClassifier
from ..prepare.pipeline import Pipeline
from ..prepare.steps import CountVectorizer, OneHotEncoder, SimpleImputer, StandardScaler
from .files import write_file

FORMAT = 1

Numbers = list[float]
Setting = Union[Label, None, Estimator, list[tuple[str, Estimator]]]
Fields = dict[str, object]

STEP: Fields = {"schema_": Schema}
MODEL: Fields = {**STEP, "classes_": list[Label]}
BAYES: Fields = {**MODEL, "class_count_": list[int], "likelihoods_": list[Likelihood]}
WRAPPER: Fields = {**MODEL, "estimators_": list[Predictor]}

RESULTS: dict[type, Fields] = {
    DummyClassifier: {**MODEL, "class_count_": list[int]},
    LogisticRegression: {
        **MODEL,
        "coef_": list[Numbers],
        "intercept_": Numbers,
        "loss_history_": Numbers,
    },
    KNeighborsClassifier: {**MODEL, "rows_": list[tuple[float, ...]], "y_": list[int]},
    **dict.fromkeys([GaussianNB, CategoricalNB, MixedNB, MultinomialNB, BernoulliNB], BAYES),
    SVC: {
        **MODEL,
        "centre_": Numbers,
        "gamma_": float,
        "support_": list[int],
        "support_vectors_": list[Numbers],
        "dual_coef_": list[Numbers],
        "bias_": Numbers,
    },
    DecisionTreeClassifier: {**MODEL, "nodes_": list[Node]},
    OneVsRestClassifier: WRAPPER,
    OneVsOneClassifier: WRAPPER,
    StandardScaler: {**STEP, "columns_": list[int], "mean_": Numbers, "scale_": Numbers},
    SimpleImputer: {**STEP, "statistics_": list[Optional[Label]]},
    OneHotEncoder: STEP,
    CountVectorizer: {**STEP, "vocabulary_": dict[str, int]},
    Pipeline: {"classes_": list[Label]},
}

# Plain values: their fields are the ones that their classes declare.
VALUES: dict[type, Fields] = {
    kind: get_type_hints(kind)
    for kind in (Schema, Reads, Source, Node, Split, Frequencies, Gaussians, Multinomial, Bernoulli)
}

CLASSES = {kind.__name__: kind for kind in [*RESULTS, *VALUES]}


def settings_of(kind: type) -> Fields:
    return VALUES.get(kind) or dict.fromkeys(defaults(kind), Setting)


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
