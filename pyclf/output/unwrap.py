"""Find the fitted model inside a search or a pipeline."""

from ..core.base import Predictor
from ..core.errors import PyclfError, brief
from ..evaluate.validation import GridSearchCV
from ..models.tree import DecisionTreeClassifier
from ..prepare.pipeline import Pipeline


def fitted_model(model: Predictor) -> Predictor:
    """What there is to keep: of a search, the model that it chose."""
    if not isinstance(model, Predictor):
        raise PyclfError(f"Give a fitted pyclf model or pipeline, not {brief(model)}.")
    model.check_fitted()
    return model.best_estimator_ if isinstance(model, GridSearchCV) else model


def last_model(model: Predictor) -> Predictor:
    model = fitted_model(model)
    return last_model(model.model) if isinstance(model, Pipeline) else model


def fitted_tree(model: Predictor) -> DecisionTreeClassifier:
    tree = last_model(model)
    if not isinstance(tree, DecisionTreeClassifier):
        raise PyclfError(f"This picture needs a DecisionTreeClassifier, not {tree!r}.")
    return tree
