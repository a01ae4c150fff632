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


def row_reader(schema: Schema) -> Formula:
    """The formula with which an export turns a raw row into values like those of training."""
    if schema.kinds == ["counts"]:
        return template.read_bag
    read_row = partial(template.read_row, schema.columns, schema.readings)
    categories = {j: (schema.known[j], meanings) for j, meanings in schema.spellings.items()}
    if not categories:
        return read_row
    return compose(read_row, partial(template.respell_row, categories))


def export_python(model: Predictor) -> str:
    """The source of a module whose `predict(row)` gives the labels that this model gives."""
    model = fitted_model(model)
    constants = {
        "COLUMNS": model.schema_.columns,
        "CLASSES": model.class_list,
        "READ": row_reader(model.schema_),
        "CHOOSE": model.exported("predict"),
    }
    entry_points: list[Callable[..., object]] = [template.predict]
    if hasattr(model, "predict_proba"):
        constants["PROBABILITIES"] = model.exported("predict_proba")
        entry_points.append(template.predict_proba)
    class_name = type(model.innermost()).__name__
    docstring = str(template.__doc__).replace("model", class_name, 1)
    return Script(constants).source(docstring, entry_points)
