"""Boosting keeps lowering the training loss. A validation set shows when to stop."""

from plain import as_numbers

import pyclf
from pyclf.chapters import boosting, evaluation
from pyclf.maths.functions import softmax
from pyclf.maths.matrix import Matrix

table, diagnoses = pyclf.load_dataset("breast_cancer").split_target()
table = table.select(["mean_radius", "mean_texture", "mean_smoothness"])
X, y = as_numbers(table, diagnoses)
X_train, X_valid, y_train, y_valid = pyclf.train_test_split(
    X, y, test_size=0.5, stratify=y, random_state=1
)
[ensemble] = boosting.learn(X_train, y_train, count=150)


def loss(count: int, X: Matrix, y: list[int]) -> float:
    """The log loss of the first so many trees."""
    model = [boosting.Ensemble(ensemble.start, ensemble.trees[:count], ensemble.rate)]
    return evaluation.log_loss([softmax(boosting.scores(model, x))[c] for x, c in zip(X, y)])


losses: dict[str, list[tuple[float, float]]] = {"training set": [], "validation set": []}
print("trees  training loss  validation loss")
for count in (1, 5, 10, 20, 30, 40, 50, 75, 100, 150):
    training, validation = loss(count, X_train, y_train), loss(count, X_valid, y_valid)
    print(f"{count:5}  {training:13.3f}  {validation:15.3f}")
    losses["training set"].append((count, training))
    losses["validation set"].append((count, validation))

# The estimator also tells what each feature added to a score.
estimator = pyclf.GradientBoostingClassifier(n_estimators=40).fit(table, diagnoses)
print("", estimator.explain(table[5]), sep="\n")

pyclf.plot_curves(losses, title="When to stop", x="trees", y="log loss").save("boosting.svg")
print("\nWrote boosting.svg")
