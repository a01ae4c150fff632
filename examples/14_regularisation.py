"""As alpha rises, L2 shrinks every weight, and L1 sets one after another to exactly 0."""

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import evaluation, logistic, regularisation

features = ["alcohol", "proline", "ash", "magnesium", "hue"]
table, cultivars = pyclf.load_dataset("wine")[:130].split_target()  # the first two cultivars
X, y = as_numbers(table.select(features), [cultivar == 1 for cultivar in cultivars])
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.5, stratify=y)
X_train, X_test = standardised(X_train, X_test)

pictures = []
for penalty, chapter in (("L1", regularisation), ("L2", logistic)):
    paths: dict[str, list[tuple[float, float]]] = {name: [] for name in features}
    print(f"{penalty}\nalpha  weights that are not 0  test accuracy")
    for alpha in (0.5, 1, 2, 3, 5, 8, 12, 16, 20, 25, 30):
        model = chapter.learn(X_train, y_train, alpha)
        weights = model.weights[0][:-1]  # without the intercept
        for name, w_j in zip(features, weights):
            paths[name].append((alpha, w_j))
        if alpha in (0.5, 3, 12, 30):
            accuracy = evaluation.accuracy(y_test, [chapter.predict(model, x) for x in X_test])
            print(f"{alpha:5}  {len(weights) - weights.count(0):22}  {accuracy:13.2f}")
    pictures.append(pyclf.plot_curves(paths, title=f"{penalty} penalty", x="alpha", y="weight"))
    print()

# The estimator's penalty is always L2.
estimator = pyclf.LogisticRegression(alpha=30).fit(X_train, y_train)
print("The weights for L2 at alpha = 30")
print("chapter  ", [round(w_j, 2) for w_j in weights])
print("estimator", [round(w_j, 2) for w_j in estimator.coef_[0]])

pyclf.side_by_side(*pictures).save("regularisation.svg")
print("\nWrote regularisation.svg")
