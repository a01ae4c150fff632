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
from ..models.summary import Term, summary_terms_of
from ..prepare.pipeline import Pipeline
from ..prepare.words import simple_words
from ..table.preparation import Preparation
from ..table.reading import Reading
from .encoding import decode_as, encode

JsonObject = dict[str, Any]


def to_format_2(old: JsonObject) -> None:
    """Change one object of format 1, in place, to format 2."""
    kind = old["type"]
    if kind == "Node":
        old["value"] = old.pop("counts")
    elif kind == "Split":
        left, right = old.pop("left"), old.pop("right")
        old["sides"] = [[value, True] for value in left] + [[value, False] for value in right]
    elif kind == "Gaussians":
        columns = old.pop("columns")
        old["bells"] = [
            [list(parameters) for parameters in map(gaussian, columns, means, deviations)]
            for means, deviations in zip(old.pop("means"), old.pop("deviations"))
        ]
    elif kind == "Multinomial":
        classes = range(old.pop("classes"))
        old["totals"] = [fsum(by_class[c] for _, by_class in old["counts"]) for c in classes]
    elif kind == "Bernoulli":
        column = 0  # any will do, since only the sums for an empty message are wanted
        likelihood = bernoulli_from_counts(
            column, dict(old["counts"]), dict(old["totals"]), old.pop("classes"), old["alpha"]
        )
        old["empty"] = list(map(list, likelihood.empty))
    elif kind == "LogisticRegression" and "coef_" in old:
        old["standard_errors_"] = []
    elif kind == "SimpleImputer" and "statistics_" in old:
        old["indicated_"] = []
    elif kind == "Schema" and old["source"]:
        old["source"]["readings"] = readings_from_format_1(old, old["source"])
    elif kind == "SVC" and "dual_coef_" in old:
        old["machines_"] = [
            sparse_machine(coefficients, bias)
            for coefficients, bias in zip(old.pop("dual_coef_"), old.pop("bias_"))
        ]


def sparse_machine(coefficients: list[float], bias: float) -> list[object]:
    """One SVM as a file holds it: the indices of the coefficients that are not 0, those
    coefficients, and the bias.
    """
    indices = [i for i, coefficient in enumerate(coefficients) if coefficient]
    return [indices, [coefficient for coefficient in coefficients if coefficient], bias]


def readings_from_format_1(schema: JsonObject, source: JsonObject) -> list[list[object]]:
    """A pair [name, encoded `Reading`] for each column of a schema of format 1.

    That format kept one decimal mark, one list of missing-value markers and one of units for the
    whole file. They are removed from `source`.
    """
    decimal = source.pop("decimal")
    markers = source.pop("missing")  # they counted only as text, so they get no numeric form
    units = source.pop("units")
    default_decimal = None if source["separator"] == ";" else "."
    readings: list[list[object]] = []
    for name, kind, known in zip(schema["columns"], schema["kinds"], schema["known"]):
        has_numeric_categories = known and not any(isinstance(value, str) for value in known)
        read_as = "number" if kind == "number" or has_numeric_categories else "text"
        reading = Reading(read_as, decimal or default_decimal, units=units, gaps=markers)
        readings.append([name, encode(reading)])
    return readings


def to_format_3(old: JsonObject) -> None:
    """Change one object of format 2, in place, to format 3."""
    if old["type"] == "Schema":
        old["profiles"] = []
    elif old["type"] == "LogisticRegression" and old.get("class_weight") and "coef_" in old:
        old["standard_errors_"] = []  # they took the weights for counts of rows
    elif old["type"] == "Reading":
        old["century"] = 1969  # two-digit years stood for 1969 to 2068


def to_format_4(old: JsonObject) -> None:
    """Change one object of format 3, in place, to format 4."""
    kind = old["type"]
    if kind == "Schema":
        old["preparation"] = None
    elif kind == "OneHotEncoder" and "schema_" in old:
        old["counts_"] = [[]] * old["schema_"]["kinds"].count("category")
    elif kind in ("CountVectorizer", "TfidfVectorizer") and old.get("stop_words"):
        split = pieces if old["any_script"] else simple_words
        # A stop word of several parts, such as "don't", used to stop nothing.
        old["stop_words"] = [
            word for word in old["stop_words"] if len(split(word, old["lowercase"])) == 1
        ]
    elif kind == "Pipeline" and "classes_" in old:
        describe_preparation(old)


def describe_preparation(old: JsonObject) -> None:
    """Give a pipeline's logistic regression the description of the steps before it, and put its
    standard errors in the user's units, as its summary has them.
    """
    *steps, (_, model) = old["steps"]
    while "estimator_" in model:
        model = model["estimator_"]
    if model["type"] != "LogisticRegression" or not steps:
        return
    pipeline = cast(Pipeline, decode_as({"type": "Pipeline", "steps": steps}, Pipeline))
    preparation = pipeline.preparation_after(Preparation())
    model["schema_"]["preparation"] = encode(preparation)
    names = cast(Schema, decode_as(model["schema_"], Schema)).names
    terms = summary_terms_of(names, preparation)
    # The old errors came class by class: that of the intercept, and then one for each weight.
    errors_by_class = chunks(model["standard_errors_"], len(names) + 1)
    model["standard_errors_"] = [
        standard_error_of(term, intercept_error, weight_errors)
        for intercept_error, *weight_errors in errors_by_class
        for term in terms
    ]


def standard_error_of(
    term: Term, intercept_error: float, weight_errors: list[float]
) -> Optional[float]:
    """The standard error of a term of the summary, from those of the model's own weights.

    It is None for a sum of several weights, whose error does not follow from theirs.
    """
    errors = [abs(factor) * weight_errors[j] for j, factor in term.of_weights.items()]
    if term.of_intercept:
        errors.append(intercept_error)
    return errors[0] if len(errors) == 1 else None


MIGRATIONS = [to_format_2, to_format_3, to_format_4]
FORMAT = len(MIGRATIONS) + 1  # the version that is written today


def nested_objects(value: object) -> Iterator[JsonObject]:
    """Every object in a JSON value, each after those that it holds."""
    if not isinstance(value, (dict, list)):
        return
    items = value.values() if isinstance(value, dict) else value
    for item in items:
        if isinstance(item, (dict, list)):  # which saves a call for each of the many numbers
            yield from nested_objects(item)
    if isinstance(value, dict):
        yield value


def migrate(model: object, version: int) -> None:
    """Change the JSON of a model, in place, from the format of this version to today's."""
    for migration in MIGRATIONS[version - 1 :]:
        for old in nested_objects(model):
            migration(old)
