"""The list in `__init__.py`, read off as tables. This loads every model."""

from importlib import import_module

from ..core.predictor import Predictor
from ..guards.settings import check_choice
from ..prepare.pipeline import Pipeline, make_pipeline
from . import HOMES
from .family import Family

# Every public model class, by its name.
MODELS: dict[str, type[Predictor]] = {
    name: getattr(import_module(f"..{module}", __name__), name)
    for module, names in HOMES.items()
    for name in names.split()
}
# Each family with its class, by the family's name. A family that is only inherited does not count.
FAMILIES: dict[str, tuple[Family, type[Predictor]]] = {
    vars(model_class)["family"].name: (vars(model_class)["family"], model_class)
    for model_class in MODELS.values()
    if "family" in vars(model_class)
}


def family_of(name: str) -> Family:
    """The family with this name, such as "knn". An unknown name is refused."""
    check_choice("model", name, FAMILIES)
    family, _ = FAMILIES[name]
    return family


def default_pipeline(name: str) -> Pipeline:
    """A model for raw rows: that of the family with this name, behind its preparation."""
    family = family_of(name)
    _, model_class = FAMILIES[name]
    return make_pipeline(*family.preparation(), model_class().set_params(**family.settings))
