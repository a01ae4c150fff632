"""Classification in pure, typed Python, written to be read.

>>> import pyclf
>>> X, y = pyclf.load_dataset("penguins").split_target("species")
>>> model = pyclf.default_pipeline("logistic").fit(X, y)
>>> model.predict([["Dream", 49.0, 19.5, 210, 3950, "male", 2008]])
['Chinstrap']
"""

from importlib import import_module

__version__ = "0.1.0"

# A module is imported when one of its names is first used, so a program loads only what it needs.
_HOMES = {
    "core.base": "Classifier clone",
    "core.errors": "NotFittedError PyclfError PyclfWarning",
    "core.explanation": "Explanation",
    "core.table": "Table",
    "data.reader": "load_dataset read_csv",
    "evaluate.comparison": "compare default_pipeline",
    "evaluate.metrics": (
        "calibration_curve log_loss roc_auc_score roc_curve accuracy_score "
        "classification_report confusion_matrix f1_score precision_score "
        "recall_score"
    ),
    "evaluate.validation": "GridSearchCV cross_val_score",
    "evaluate.splits": "train_test_split",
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
    "output.plots": (
        "plot_calibration plot_confusion_matrix plot_importances plot_loss "
        "plot_roc plot_decision_regions plot_tree"
    ),
    "prepare.steps": "SimpleImputer OneHotEncoder StandardScaler CountVectorizer",
    "prepare.pipeline": "Pipeline make_pipeline",
}
__all__ = sorted(" ".join(_HOMES.values()).split())


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f".{home}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module 'pyclf' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
