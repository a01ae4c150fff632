"""Naive Bayes counts repeated evidence again and again, and so is far too sure."""

import pyclf
from pyclf import GaussianNB, LogisticRegression

table = pyclf.load_dataset("wisconsin")
thickness, y = table.column("clump_thickness"), table.column("diagnosis")

# Copies of a feature add no knowledge. Real features are often near copies of each other.
curves = {}
print("copies  model               accuracy  confidence  log loss")
for copies in (1, 10):
    X = [[value] * copies for value in thickness]
    train, test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.5)
    for model in (GaussianNB(), LogisticRegression()):
        probabilities = model.fit(train, y_train).predict_proba(test)
        name, accuracy = type(model).__name__, model.score(test, y_test)
        confidence = sum(map(max, probabilities)) / len(
            probabilities
        )  # if calibrated, this is the accuracy
        loss = pyclf.log_loss(y_test, probabilities)
        print(f"{copies:6}  {name:18}  {accuracy:8.2f}  {confidence:10.2f}  {loss:8.2f}")
        curves[name] = [malignant for _, malignant in probabilities]

pyclf.plot_calibration(y_test, curves, pos_label="malignant").save("overconfidence.svg")
print("\nWrote overconfidence.svg, for ten copies")
