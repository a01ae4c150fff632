"""Classification in pure, typed Python, written to be read.

>>> import pyclf
>>> X, y = pyclf.load_dataset("penguins").split_target("species")
>>> model = pyclf.default_pipeline("logistic").fit(X, y)
>>> model.predict([["Dream", 49.0, 19.5, 210, 3950, "male", 2008]])
['Chinstrap']
"""

from importlib import import_module

__version__ = "0.4.0"

# A module is imported when one of its names is first used, so a program loads only what it needs.
# The models are not listed here: `models/__init__.py` is their list.
_HOMES = {
    "core.classifier": "Classifier ShareClassifier SoftmaxClassifier",
    "guards.errors": "NotFittedError PyclfError PyclfWarning",
    "core.estimator": "clone",
    "core.explanation": "Explanation Origin Section",
    "core.columns": "Reads",
    "table.table": "Table",
    "core.transformer": "Transformer",
    "data.bundled": "load_dataset",
    "data.reader": "read_csv",
    "data.synthetic": "make_blobs make_circles make_moons",
    "evaluate.curves": (
        "auc calibration_curve log_loss precision_recall_curve roc_auc_score roc_curve"
    ),
    "evaluate.importance": "permutation_importance",
    "evaluate.learning": "learning_curve",
    "evaluate.splitters": "GroupKFold KFold LeaveOneOut StratifiedKFold",
    "evaluate.metrics": (
        "accuracy_score classification_report confusion_matrix f1_score precision_score "
        "recall_score balanced_accuracy_score"
    ),
    "evaluate.search": "GridSearchCV",
    "evaluate.splits": "train_test_split",
    "evaluate.validation": "cross_val_predict cross_val_score",
    "models.families": "default_pipeline",
    "models.adapter": "ArrayAdapter",
    "export.python": "export_python",
    "storage.model_file": "load save",
    "plots.curves": (
        "plot_calibration plot_confusion_matrix plot_curves plot_loss plot_precision_recall "
        "plot_roc"
    ),
    "plots.regions": "plot_decision_regions",
    "plots.bars": "plot_importances",
    "plots.svg": "side_by_side",
    "plots.trees": "export_text plot_tree",
    "prepare.imputer": "SimpleImputer",
    "prepare.one_hot": "OneHotEncoder",
    "prepare.pipeline": "Pipeline make_pipeline",
    "prepare.polynomial": "PolynomialFeatures",
    "prepare.scaler": "StandardScaler",
    "prepare.tf_idf": "TfidfVectorizer",
    "prepare.words": "CountVectorizer",
    "workflow.comparison": "compare",
}


def _homes() -> dict[str, str]:
    """The module of each public name."""
    from .models import HOMES

    modules = {**_HOMES, **{f"models.{file}": names for file, names in HOMES.items()}}
    return {name: module for module, names in modules.items() for name in names.split()}


def __getattr__(name: str) -> object:
    homes = _homes()
    if name in homes:
        globals()[name] = getattr(import_module(f".{homes[name]}", __name__), name)
    elif name == "__all__":
        globals()[name] = sorted(homes)
    else:
        raise AttributeError(f"module 'pyclf' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return [*sorted(_homes()), "__version__"]
