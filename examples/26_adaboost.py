"""One stump cannot separate two moons. A weighted vote of stumps comes close."""

from typing import Optional

import pyclf
from pyclf.chapters import adaboost, evaluation

X, y = pyclf.make_moons(700, noise=0.2, random_state=0)
X_train, X_test, y_train, y_test = X[:200], X[200:], y[:200], y[200:]
model = adaboost.learn(X_train, y_train, count=40)

# Each stump attends to the rows that the ones before it got wrong, so it splits somewhere else.
lines: list[Optional[list[float]]] = []
print("feature  threshold  left  right  alpha")
for stump, alpha in zip(model.stumps[:5], model.alphas):
    j, t = stump.split
    print(f"{j:7}  {t:9.2f}  {stump.left:4}  {stump.right:5}  {alpha:5.2f}")
    lines += [[t, -1], [t, 1.5], None] if j == 0 else [[-1.5, t], [2.5, t], None]

errors: dict[str, list[tuple[float, float]]] = {"training error": [], "test error": []}
print("\nstumps  training error  test error")
for count in range(1, 41):
    so_far = adaboost.Model(model.stumps[:count], model.alphas[:count], model.m)
    training = 1 - evaluation.accuracy(y_train, [adaboost.predict(so_far, x) for x in X_train])
    test = 1 - evaluation.accuracy(y_test, [adaboost.predict(so_far, x) for x in X_test])
    errors["training error"].append((count, training))
    errors["test error"].append((count, test))
    if count in (1, 3, 5, 10, 20, 40):
        print(f"{count:6}  {training:14.3f}  {test:10.3f}")

dots = {
    name: [x for x, label in zip(X_train, y_train) if label == c]
    for c, name in enumerate(["class 0", "class 1"])
}
title = "The first five rounds"
pyclf.side_by_side(
    pyclf.plot_curves({"stumps": lines}, dots=dots, title=title, x="feature 0", y="feature 1"),
    pyclf.plot_curves(errors, title="Weak learners add up", x="stumps", y="error"),
).save("adaboost.svg")
print("\nWrote adaboost.svg")
