"""Classification in pure, typed Python, written to be read.

>>> import pyclf
>>> X, y = pyclf.load_dataset("penguins").split_target("species")
>>> model = pyclf.default_pipeline("logistic").fit(X, y)
>>> model.predict([["Dream", 49.0, 19.5, 210, 3950, "male", 2008]])
['Chinstrap']
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# A module is imported when one of its names is first used, so a program loads only what it needs.
_HOMES = {
    "core.classifier": "Classifier",
    "core.errors": "NotFittedError PyclfError PyclfWarning",
    "core.estimator": "clone",
    "core.explanation": "Explanation",
    "core.table": "Table",
    "data.datasets": "load_dataset",
    "data.reader": "read_csv",
    "evaluate.comparison": "compare",
    "evaluate.curves": "calibration_curve log_loss roc_auc_score roc_curve",
    "evaluate.defaults": "default_pipeline",
    "evaluate.metrics": (
        "accuracy_score classification_report confusion_matrix "
        "f1_score precision_score recall_score"
    ),
    "evaluate.search": "GridSearchCV",
    "evaluate.splits": "train_test_split",
    "evaluate.validation": "cross_val_score",
    "models.baseline": "DummyClassifier",
    "models.logistic": "LogisticRegression",
    "models.multiclass": "OneVsOneClassifier OneVsRestClassifier",
    "models.naive_bayes": "BernoulliNB CategoricalNB GaussianNB MixedNB MultinomialNB",
    "models.neighbors": "KNeighborsClassifier",
    "models.svm": "SVC",
    "models.tree": "DecisionTreeClassifier",
    "output.adapter": "ArrayAdapter",
    "output.export": "export_python",
    "output.model_file": "load save",
    "output.plots": "plot_calibration plot_confusion_matrix plot_importances plot_loss plot_roc",
    "output.regions": "plot_decision_regions",
    "output.tree_picture": "plot_tree",
    "prepare.imputer": "SimpleImputer",
    "prepare.one_hot": "OneHotEncoder",
    "prepare.pipeline": "Pipeline make_pipeline",
    "prepare.scaler": "StandardScaler",
    "prepare.words": "CountVectorizer",
}

if TYPE_CHECKING:  # the same names, for type checkers and editors
    from .core.classifier import Classifier as Classifier
    from .core.errors import NotFittedError as NotFittedError
    from .core.errors import PyclfError as PyclfError
    from .core.errors import PyclfWarning as PyclfWarning
    from .core.estimator import clone as clone
    from .core.explanation import Explanation as Explanation
    from .core.table import Table as Table
    from .data.datasets import load_dataset as load_dataset
    from .data.reader import read_csv as read_csv
    from .evaluate.comparison import compare as compare
    from .evaluate.curves import calibration_curve as calibration_curve
    from .evaluate.curves import log_loss as log_loss
    from .evaluate.curves import roc_auc_score as roc_auc_score
    from .evaluate.curves import roc_curve as roc_curve
    from .evaluate.defaults import default_pipeline as default_pipeline
    from .evaluate.metrics import accuracy_score as accuracy_score
    from .evaluate.metrics import classification_report as classification_report
    from .evaluate.metrics import confusion_matrix as confusion_matrix
    from .evaluate.metrics import f1_score as f1_score
    from .evaluate.metrics import precision_score as precision_score
    from .evaluate.metrics import recall_score as recall_score
    from .evaluate.search import GridSearchCV as GridSearchCV
    from .evaluate.splits import train_test_split as train_test_split
    from .evaluate.validation import cross_val_score as cross_val_score
    from .models.baseline import DummyClassifier as DummyClassifier
    from .models.logistic import LogisticRegression as LogisticRegression
    from .models.multiclass import OneVsOneClassifier as OneVsOneClassifier
    from .models.multiclass import OneVsRestClassifier as OneVsRestClassifier
    from .models.naive_bayes import BernoulliNB as BernoulliNB
    from .models.naive_bayes import CategoricalNB as CategoricalNB
    from .models.naive_bayes import GaussianNB as GaussianNB
    from .models.naive_bayes import MixedNB as MixedNB
    from .models.naive_bayes import MultinomialNB as MultinomialNB
    from .models.neighbors import KNeighborsClassifier as KNeighborsClassifier
    from .models.svm import SVC as SVC
    from .models.tree import DecisionTreeClassifier as DecisionTreeClassifier
    from .output.adapter import ArrayAdapter as ArrayAdapter
    from .output.export import export_python as export_python
    from .output.model_file import load as load
    from .output.model_file import save as save
    from .output.plots import plot_calibration as plot_calibration
    from .output.plots import plot_confusion_matrix as plot_confusion_matrix
    from .output.plots import plot_importances as plot_importances
    from .output.plots import plot_loss as plot_loss
    from .output.plots import plot_roc as plot_roc
    from .output.regions import plot_decision_regions as plot_decision_regions
    from .output.tree_picture import plot_tree as plot_tree
    from .prepare.imputer import SimpleImputer as SimpleImputer
    from .prepare.one_hot import OneHotEncoder as OneHotEncoder
    from .prepare.pipeline import Pipeline as Pipeline
    from .prepare.pipeline import make_pipeline as make_pipeline
    from .prepare.scaler import StandardScaler as StandardScaler
    from .prepare.words import CountVectorizer as CountVectorizer
else:
    __all__ = sorted(" ".join(_HOMES.values()).split())

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f".{home}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module 'pyclf' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
