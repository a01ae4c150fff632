"""Each family of models, behind the preparation that it needs to take a raw table."""

from __future__ import annotations

from ..core.errors import check_choice
from ..models.baseline import DummyClassifier
from ..models.logistic import LogisticRegression
from ..models.naive_bayes import MixedNB
from ..models.neighbors import KNeighborsClassifier
from ..models.svm import SVC
from ..models.tree import DecisionTreeClassifier
from ..prepare.imputer import SimpleImputer
from ..prepare.one_hot import OneHotEncoder
from ..prepare.pipeline import Pipeline, make_pipeline
from ..prepare.scaler import StandardScaler
from ..prepare.words import CountVectorizer

MODELS = {
    "baseline": DummyClassifier,
    "logistic": LogisticRegression,
    "knn": KNeighborsClassifier,
    "bayes": MixedNB,
    "svm": SVC,
    "tree": DecisionTreeClassifier,
}
COMMON_WORDS = 1000  # all that a model gets, if it needs a column for each word


def default_pipeline(name: str) -> Pipeline:
    """A model for raw rows: "baseline", "logistic", "knn", "bayes", "svm" or "tree".

    Naive Bayes and trees take gaps and categories as they are. The others need numbers.
    Scaling comes before the encoding, which would otherwise blow a rare category's 1 up to 100.
    """
    check_choice("model", name, MODELS)
    model = MODELS[name]()
    most = None if name in ("baseline", "bayes") else COMMON_WORDS
    words = CountVectorizer(max_features=most, free_text_only=True)
    if name in ("baseline", "bayes", "tree"):
        return make_pipeline(words, model)
    return make_pipeline(words, SimpleImputer(), StandardScaler(), OneHotEncoder(), model)
