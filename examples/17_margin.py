"""The linear SVM by subgradient descent: C trades the margin's width against the hinge loss."""

from math import log

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import margin, perceptron
from pyclf.maths.functions import log_sigmoid
from pyclf.maths.matrix import dot

table, species = pyclf.load_dataset("iris")[50:].split_target()
X, y = as_numbers(table.select(["petal_length", "petal_width"]), species)
X, _ = standardised(X, [])
rows, signs = perceptron.with_ones(X), [2 * label - 1 for label in y]

print("   C  width  rows that fall short  J      J at the estimator's weights")
for C in (0.03, 0.1, 1):
    [w] = margin.learn(X, y, C).weights
    short = [margin.hinge(sign, dot(w, x)) > 0.01 for x, sign in zip(rows, signs)]
    # The estimator finds the minimum of the same J by another method.
    estimator = pyclf.SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    exact = [*estimator.coef_[0], estimator.intercept_[0]]
    print(f"{C:4}  {margin.width(w):5.2f}  {sum(short):20}", end="  ")
    print(f"{margin.objective(rows, signs, C, w):5.2f}", end="  ")
    print(f"{margin.objective(rows, signs, C, exact):5.2f}")

[w] = margin.learn(X, y, C=0.1).weights


def line(f: float) -> list[tuple[float, float]]:
    """Two points of the line on which the score is f."""
    return [((f - w[2] - w[1] * x_2) / w[0], x_2) for x_2 in (-1.7, 2.0)]


names = ["versicolor", "virginica"]
scores = [step / 20 for step in range(-40, 61)]
losses: dict[str, list[tuple[float, float]]] = {
    "hinge": [(f, margin.hinge(1, f)) for f in scores],
    "cross-entropy, in bits": [(f, -log_sigmoid(f) / log(2)) for f in scores],
    "a mistake": [(-2, 1), (0, 1), (0, 0), (3, 0)],
}
pyclf.side_by_side(
    pyclf.plot_curves(
        {"f = 0": line(0), "f = -1 and 1": [*line(-1), None, *line(1)]},
        dots={name: [x for x, s in zip(X, species) if s == name] for name in names},
        title="A soft margin, with C = 0.1",
        x="petal length, standardised",
        y="petal width, standardised",
    ),
    pyclf.plot_curves(losses, title="Three losses for one row", x="y f(x)", y="loss"),
).save("margin.svg")
print("\nWrote margin.svg")
