"""One tree follows the noise. A forest averages it away, and tests itself as it grows."""

from random import Random

from plain import as_numbers

import pyclf
from pyclf.chapters import evaluation, forest, splitting

table, cultivars = pyclf.load_dataset("wine").split_target()
X, y = as_numbers(table, cultivars)
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.5, stratify=y)

full = splitting.learn(X_train, y_train)
accuracy = evaluation.accuracy(y_test, [splitting.predict(full, x) for x in X_test])
print(f"One full tree: test accuracy {accuracy:.3f}\n\ntrees  test accuracy  out-of-bag score")
for count in (3, 10, 100):
    model = forest.learn(X_train, y_train, count)
    accuracy = evaluation.accuracy(y_test, [forest.predict(model, x) for x in X_test])
    print(f"{count:5}  {accuracy:13.3f}  {forest.out_of_bag(model, X_train, y_train):16.3f}")

# The estimator also tells what each feature added to a prediction.
estimator = pyclf.RandomForestClassifier(n_estimators=30, oob_score=True).fit(table, cultivars)
print(f"\nThe estimator, on all the rows: out-of-bag score {estimator.oob_score_:.3f}")
print("", estimator.explain(table[5]), sep="\n")

# The true boundary is the diagonal, but the labels near it are noisy.
random = Random(0).random
points = [[random(), random()] for _ in range(200)]
sides = ["below" if a - b > 0.6 * (random() - 0.5) else "above" for a, b in points]
one = pyclf.DecisionTreeClassifier().fit(points, sides)
many = pyclf.RandomForestClassifier().fit(points, sides)
pyclf.side_by_side(
    pyclf.plot_decision_regions(one, points, sides, title="One tree"),
    pyclf.plot_decision_regions(many, points, sides, title="A forest"),
).save("forest.svg")
print("\nWrote forest.svg")
