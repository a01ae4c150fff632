"""When one mistake is worse than the other: precision, recall, and the threshold."""

from plain import as_numbers

import pyclf
from pyclf.chapters import baseline, evaluation, neighbours

X, y = as_numbers(*pyclf.load_dataset("wisconsin").split_target())  # 1 is malignant

print("The accuracy on each of five folds")
for name, chapter in (("baseline", baseline), ("kNN", neighbours)):
    accuracies = evaluation.cross_validate(chapter.learn, chapter.predict, X, y)
    print(f"{name:8}", *[f"{accuracy:.2f}" for accuracy in accuracies], sep="  ")

# A lower threshold misses fewer tumours (FN), and raises more false alarms (FP).
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.4, stratify=y)
model = neighbours.learn(X_train, y_train, k=25)
risks = [neighbours.scores(model, x)[1] for x in X_test]
print("\nthreshold  FN  FP  precision  recall")
for threshold in (0.9, 0.5, 0.1, 0.02):
    counts = evaluation.tally(y_test, [int(risk > threshold) for risk in risks], positive=1)
    precision, recall = evaluation.precision(counts), evaluation.recall(counts)
    print(f"{threshold:9}  {counts.FN:2}  {counts.FP:2}  {precision:9.2f}  {recall:6.2f}")
positives = [risk for risk, label in zip(risks, y_test) if label == 1]
negatives = [risk for risk, label in zip(risks, y_test) if label == 0]
print(f"AUC: {evaluation.auc(positives, negatives):.2f}\n")

# An estimator takes the table as it is, and its pipeline fills in the missing values.
table, diagnoses = pyclf.load_dataset("wisconsin").split_target()
train, test, known, truth = pyclf.train_test_split(
    table, diagnoses, test_size=0.4, stratify=diagnoses
)
estimator = pyclf.default_pipeline("logistic").fit(train, known)
print(pyclf.classification_report(truth, estimator.predict(test)))

# A ROC curve shows every threshold at once. A model with one feature has a lower curve.
curves = {"all features": [malignant for _, malignant in estimator.predict_proba(test)]}
for name in ("clump_thickness", "mitoses"):
    estimator.fit(train.select([name]), known)
    curves[name] = [malignant for _, malignant in estimator.predict_proba(test)]
pyclf.plot_roc(truth, curves, pos_label="malignant").save("evaluation.svg")
print("\nWrote evaluation.svg")
