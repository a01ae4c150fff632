"""What a model file holds: the classes that it may name, and the type of each of their fields.

This is format 1. Changing a name or a type here, or a field of one of the `VALUES`, makes a new
format, and needs a new number and a migration in `model_file.py`.
"""

from __future__ import annotations

from typing import Optional, Union, get_type_hints

from ..core.classifier import Predictor
from ..core.estimator import Estimator, defaults
from ..core.schema import Reads, Schema
from ..core.table import Source
from ..core.values import Label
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
from ..prepare.imputer import SimpleImputer
from ..prepare.one_hot import OneHotEncoder
from ..prepare.pipeline import Pipeline
from ..prepare.scaler import StandardScaler
from ..prepare.words import CountVectorizer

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
    """The arguments that make one of these."""
    return VALUES.get(kind) or dict.fromkeys(defaults(kind), Setting)
