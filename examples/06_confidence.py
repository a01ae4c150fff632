"""How sure is an accuracy? Is one model really better? And what does tuning do to a score?"""

from random import Random
from statistics import mean

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import confidence, evaluation, neighbours
from pyclf.maths.matrix import Matrix

table, diagnoses = pyclf.load_dataset("breast_cancer").split_target()
X, y = as_numbers(table, diagnoses)
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=300, stratify=y)
raw_train, raw_test = X_train, X_test
X_train, X_test = standardised(X_train, X_test)


def predictions(model: neighbours.Model, rows: Matrix) -> list[int]:
    return [neighbours.predict(model, x) for x in rows]


best = predictions(neighbours.learn(X_train, y_train, k=7), X_test)
print("test rows  accuracy  95% interval")
accuracies, lows, highs = [], [], []
for n in range(10, 301, 10):
    p = evaluation.accuracy(y_test[:n], best[:n])
    low, high = confidence.wilson_interval(p, n)
    accuracies.append((n, p))
    lows.append((n, low))
    highs.append((n, high))
    if n in (10, 30, 100, 300):
        print(f"{n:9}  {p:8.3f}  {low:.3f} to {high:.3f}")

print("\nk = 7 against  its accuracy   b   c  p-value")
rivals = {
    "k = 3": predictions(neighbours.learn(X_train, y_train, k=3), X_test),
    "k = 101": predictions(neighbours.learn(X_train, y_train, k=101), X_test),
    "unscaled": predictions(neighbours.learn(raw_train, y_train, k=7), raw_test),
}
for name, rival in rivals.items():
    b, c = confidence.disagreements(y_test, best, rival)
    accuracy = evaluation.accuracy(y_test, rival)
    print(f"{name:13}  {accuracy:12.3f}  {b:2}  {c:2}  {confidence.p_value(b, c):7.3f}")

# On pure noise, the true accuracy of any method is 0.5.
random, choices, pairs = Random(0), range(1, 20, 2), []
for _ in range(30):
    noise, labels = [[random.random()] for _ in range(30)], [0, 1] * 15
    tuned = max([confidence.knn_accuracy(noise, labels, k) for k in choices])
    pairs.append((tuned, confidence.nested_accuracy(noise, labels, choices)))
print("\nOn 30 tables of noise, the best k's accuracy averages", end=" ")
print(f"{mean([tuned for tuned, _ in pairs]):.2f},")
print(f"and the nested accuracy {mean([nested for _, nested in pairs]):.2f}.")

# With estimators, nested cross-validation is the cross-validation of a search.
search = pyclf.GridSearchCV(pyclf.KNeighborsClassifier(), {"n_neighbors": [1, 3, 7, 15]})
nested = mean(pyclf.cross_val_score(search, X_train, y_train))
print(f"\nThe nested accuracy of a GridSearchCV on the tumours is {nested:.3f}.")

pyclf.side_by_side(
    pyclf.plot_curves(
        {"accuracy": accuracies, "95% interval": [*lows, None, *highs]},
        title="More test rows, a narrower interval",
        x="test rows",
        y="accuracy",
    ),
    pyclf.plot_curves(
        {"equal": [(0.3, 0.3), (0.8, 0.8)]},
        dots={"a table of noise": pairs},
        title="The best k's score is too high",
        x="accuracy of the best k",
        y="nested accuracy",
    ),
).save("confidence.svg")
print("\nWrote confidence.svg")
