"""From probabilities to decisions: costs, a rare class, and error rates for groups of people."""

from random import Random

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import decisions, evaluation, logistic, neighbours
from pyclf.maths.functions import sigmoid

table, diagnoses = pyclf.load_dataset("breast_cancer").split_target()
X, y = as_numbers(table.select(["mean_radius", "mean_texture"]), diagnoses)  # 1 is malignant
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=300, stratify=y)
X_train, X_test = standardised(X_train, X_test)
model = logistic.learn(X_train, y_train)
P = [sigmoid(logistic.scores(model, x)[1]) for x in X_test]


def counts_at(threshold: float) -> evaluation.Tally:
    return evaluation.tally(y_test, [int(p >= threshold) for p in P], positive=1)


def total_cost(threshold: float) -> int:
    """A missed cancer costs 9, and a false alarm 1."""
    return counts_at(threshold).FP + 9 * counts_at(threshold).FN


best = decisions.best_threshold(C_FP=1, C_FN=9)
print("threshold  false positives  false negatives  cost")
for threshold in (0.5, best):
    counts = counts_at(threshold)
    print(f"{threshold:9}  {counts.FP:15}  {counts.FN:15}  {total_cost(threshold):4}")

estimator = pyclf.FixedThresholdClassifier(pyclf.LogisticRegression(), threshold=best)
recall = pyclf.recall_score(y_test, estimator.fit(X_train, y_train).predict(X_test))
print(f"With that threshold, the estimator's recall is {recall:.3f}.")

# The same model, on a test set with 20 copies of every benign tumour.
positives = [p for p, label in zip(P, y_test) if label == 1]
negatives = [p for p, label in zip(P, y_test) if label == 0]
curves = {}
print("\nnegative rows   AUC  average precision")
for rest in (negatives, negatives * 20):
    curve = decisions.precision_recall_curve(positives, rest)
    curves[f"{len(rest)} negative rows"] = curve
    print(f"{len(rest):13}  {evaluation.auc(positives, rest):.2f}", end="  ")
    print(f"{decisions.average_precision(curve):17.2f}")

# Pure noise with a rare class. No method can find its rows, unless they leak.
random = Random(0)
noise, labels = [[random.random(), random.random()] for _ in range(200)], [0] * 180 + [1] * 20
print("\noversampled          recall on noise")
for first in (True, False):
    rows, classes = decisions.oversample(noise, labels, random) if first else (noise, labels)
    truth, predictions = [], []
    for fold in evaluation.stratified_folds(classes, 5, random):
        known, known_classes = evaluation.without(fold, rows, classes)
        knn = neighbours.learn(*decisions.oversample(known, known_classes, random), k=1)
        truth += [classes[i] for i in fold]
        predictions += [neighbours.predict(knn, rows[i]) for i in fold]
    found = evaluation.recall(evaluation.tally(truth, predictions, positive=1))
    print(f"{'before the split' if first else 'inside each fold':19}  {found:15.2f}")

# Is a penguin male? Its mass tells more often than not, but the species get very different
# mistakes. The same happens to groups of people, when a feature means something else in each.
penguins = pyclf.load_dataset("penguins")
complete = [i for i, row in enumerate(penguins) if None not in row]
table, sexes = penguins.take(complete).split_target("sex")
masses, is_male = as_numbers(table.select(["body_mass_g"]), sexes)
species = [str(name) for [name] in table.select(["species"])]
guesses = pyclf.cross_val_predict(pyclf.default_pipeline("logistic"), masses, is_male)
print(f"\nThe accuracy for a penguin's sex is {evaluation.accuracy(is_male, guesses):.2f}.")
print("group      false positive rate  false negative rate")
rates = decisions.rates_by_group(is_male, guesses, species)
for group, (false_positive_rate, false_negative_rate) in rates.items():
    print(f"{group:9}  {false_positive_rate:19.2f}  {false_negative_rate:19.2f}")

pyclf.side_by_side(
    pyclf.plot_curves(
        {"test set": [(step / 100, total_cost(step / 100)) for step in range(1, 81)]},
        dots={"equation (2)": [(best, total_cost(best))]},
        title="When a missed cancer costs 9",
        x="threshold",
        y="total cost",
    ),
    pyclf.plot_curves(curves, title="A rare class lowers the precision", x="recall", y="precision"),
).save("decisions.svg")
print("\nWrote decisions.svg")
