"""A fitted model, with its preparation, as one Python file that imports only `math`.

The model gives its formula (`core/formulas.py`), and `Script` writes that out, with the source of
every function in it. Nothing here knows one model from another.
"""

from collections.abc import Callable
from functools import partial

from ..core.formulas import Formula, compose
from ..core.predictor import Predictor, fitted_model
from ..core.schema import Schema
from . import template
from .script import Script


def reader(schema: Schema) -> Formula:
    if schema.kinds == ["counts"]:
        return template.read_bag
    categories = {j: (schema.known[j], meanings) for j, meanings in schema.spellings.items()}
    respelling = [partial(template.respell_row, categories)] if categories else []
    return compose(partial(template.read_row, schema.columns, schema.readings), *respelling)


def export_python(model: Predictor) -> str:
    """The source of a module whose `predict(row)` gives the labels that this model gives."""
    model = fitted_model(model)
    values = {
        "COLUMNS": model.schema_.columns,
        "CLASSES": model.class_list,
        "READ": reader(model.schema_),
        "CHOOSE": model.exported("predict"),
    }
    entries: list[Callable[..., object]] = [template.predict]
    if hasattr(model, "predict_proba"):
        values["PROBABILITIES"] = model.exported("predict_proba")
        entries.append(template.predict_proba)
    about = str(template.__doc__).replace("model", type(model.innermost()).__name__, 1)
    return Script(values).source(about, entries)
