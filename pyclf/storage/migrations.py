"""Bring the JSON of an older model file up to today's format.

A migration changes one object in place, and is called for every object in the file.
"""

from collections.abc import Iterator
from math import fsum
from typing import Any, Optional, cast

from ..core.schema import Schema
from ..engines.bag_of_words import bernoulli_from_counts
from ..engines.naive_bayes import gaussian
from ..maths.matrix import chunks
from ..maths.text import pieces
from ..models.summary import Term, terms_of
from ..prepare.pipeline import Pipeline
from ..prepare.words import simple_words
from ..table.preparation import Preparation
from ..table.reading import Reading
from .encoding import decode, encode

Object = dict[str, Any]


def to_format_2(old: Object) -> None:
    kind = old["type"]
    if kind == "Node":
        old["value"] = old.pop("counts")
    elif kind == "Split":
        left, right = old.pop("left"), old.pop("right")
        old["sides"] = [[value, True] for value in left] + [[value, False] for value in right]
    elif kind == "Gaussians":
        columns, by_class = old.pop("columns"), zip(old.pop("means"), old.pop("deviations"))
        old["bells"] = [[list(own) for own in map(gaussian, columns, *both)] for both in by_class]
    elif kind == "Multinomial":
        classes = range(old.pop("classes"))
        old["totals"] = [fsum(own[c] for _, own in old["counts"]) for c in classes]
    elif kind == "Bernoulli":
        whole = bernoulli_from_counts(
            0, dict(old["counts"]), dict(old["totals"]), old.pop("classes"), old["alpha"]
        )
        old["empty"] = list(map(list, whole.empty))
    elif kind == "LogisticRegression" and "coef_" in old:
        old["standard_errors_"] = []
    elif kind == "SimpleImputer" and "statistics_" in old:
        old["indicated_"] = []
    elif kind == "Schema" and old["source"]:
        old["source"]["readings"] = readings_for(old, old["source"])
    elif kind == "SVC" and "dual_coef_" in old:
        old["machines_"] = [
            [[i for i, a_i in enumerate(a) if a_i], [a_i for a_i in a if a_i], b]
            for a, b in zip(old.pop("dual_coef_"), old.pop("bias_"))
        ]


def readings_for(schema: Object, source: Object) -> list[list[object]]:
    """Format 1 kept one decimal mark, and one list of markers and of units, for the whole file."""
    decimal, missing, units = source.pop("decimal"), source.pop("missing"), source.pop("units")
    doubt = None if source["separator"] == ";" else "."
    found: list[list[object]] = []
    for name, kind, known in zip(schema["columns"], schema["kinds"], schema["known"]):
        numbers = kind == "number" or (known and not any(isinstance(v, str) for v in known))
        reading = Reading("number" if numbers else "text", decimal or doubt, units=units)
        found.append([name, encode(reading._replace(gaps=missing))])  # they counted only as text
    return found


def to_format_3(old: Object) -> None:
    if old["type"] == "Schema":
        old["profiles"] = []
    elif old["type"] == "LogisticRegression" and old.get("class_weight") and "coef_" in old:
        old["standard_errors_"] = []  # they took the weights for counts of rows
    elif old["type"] == "Reading":
        old["century"] = 1969


def to_format_4(old: Object) -> None:
    kind = old["type"]
    if kind == "Schema":
        old["preparation"] = None
    elif kind == "OneHotEncoder" and "schema_" in old:
        old["counts_"] = [[]] * old["schema_"]["kinds"].count("category")
    elif kind in ("CountVectorizer", "TfidfVectorizer") and old.get("stop_words"):
        cut = pieces if old["any_script"] else simple_words
        # One of several parts, such as "don't", used to stop nothing.
        old["stop_words"] = [w for w in old["stop_words"] if len(cut(w, old["lowercase"])) == 1]
    elif kind == "Pipeline" and "classes_" in old:
        describe_preparation(old)


def describe_preparation(old: Object) -> None:
    """Give a pipeline's logistic regression the description of the steps before it, and put its
    standard errors in the user's units, as its summary has them.
    """
    *steps, (_, model) = old["steps"]
    while "estimator_" in model:
        model = model["estimator_"]
    if model["type"] != "LogisticRegression" or not steps:
        return
    pipeline = cast(Pipeline, decode({"type": "Pipeline", "steps": steps}, Pipeline))
    preparation = pipeline.preparation_after(Preparation())
    model["schema_"]["preparation"] = encode(preparation)
    names = cast(Schema, decode(model["schema_"], Schema)).names
    errors, terms = model["standard_errors_"], terms_of(names, preparation)
    model["standard_errors_"] = [
        error_of(term, intercept, of_weights)
        for intercept, *of_weights in chunks(errors, len(names) + 1)
        for term in terms
    ]


def error_of(term: Term, of_intercept: float, of_weights: list[float]) -> Optional[float]:
    """A term's standard error, from those of the weights. That of a sum of several is not known."""
    parts = [abs(factor) * of_weights[j] for j, factor in term.of_weights.items()]
    if term.of_intercept:
        parts.append(of_intercept)
    return parts[0] if len(parts) == 1 else None


MIGRATIONS = [to_format_2, to_format_3, to_format_4]
FORMAT = len(MIGRATIONS) + 1


def objects(value: object) -> Iterator[Object]:
    """Every object in a JSON value, each after those that it holds."""
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for item in inside:
        if isinstance(item, (dict, list)):
            yield from objects(item)
    if isinstance(value, dict):
        yield value


def migrated(model: object, version: int) -> object:
    for migration in MIGRATIONS[version - 1 :]:
        for old in objects(model):
            migration(old)
    return model
