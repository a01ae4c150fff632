"""An SVM gives scores. A sigmoid, fitted to its out-of-fold scores, gives probabilities."""

from statistics import mean

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import calibration, svm

table, diagnoses = pyclf.load_dataset("breast_cancer").split_target()
X, y = as_numbers(table.select(["mean_radius", "mean_texture"]), diagnoses)  # 1 is malignant
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=400, stratify=y)
X_train, X_test = standardised(X_train, X_test)

model = calibration.learn(X_train, y_train)
[curve] = model.curves
print(f"P(malignant | f) = sigmoid({curve.A:.2f} f {curve.B:+.2f})")

# The test set in order of score, 40 rows at a time, against the sigmoid that never saw it.
uncalibrated = svm.learn(X_train, y_train)
ranked = sorted([(svm.scores(uncalibrated, x)[1], label) for x, label in zip(X_test, y_test)])
groups = []
print("\nscore  predicted  came true")
for start in range(0, len(ranked), 40):
    scores, labels = zip(*ranked[start : start + 40])
    predicted = mean([calibration.probability(curve, f) for f in scores])
    print(f"{mean(scores):5.2f}  {predicted:9.2f}  {mean(labels):9.2f}")
    groups.append((mean(scores), mean(labels)))

# The estimator calibrates any other, and shows its sigmoid.
estimator = pyclf.CalibratedClassifierCV(pyclf.SVC(kernel="linear", tol=1e-9))
print("", estimator.fit(X_train, y_train).explain([0.5, 0.5]).sections[-1], sep="\n")

sigmoid = [(f / 10, calibration.probability(curve, f / 10)) for f in range(-45, 56)]
pyclf.plot_curves(
    {"sigmoid": sigmoid},
    dots={"40 test rows": groups},
    title="From scores to probabilities",
    x="the SVM's score",
    y="share malignant",
).save("calibration.svg")
print("\nWrote calibration.svg")
