"""In a narrow valley, descent zigzags and then crawls. Newton's method goes straight along it."""

import pyclf
from pyclf.chapters import logistic, newton
from pyclf.chapters.perceptron import with_ones

X = [[0.5], [1.0], [1.5], [2.0], [2.5], [3.0], [3.5], [4.0], [4.5], [5.0]]  # hours of study
y = [0, 0, 0, 1, 0, 1, 0, 1, 1, 1]  # who passed; the rows are made up
rows = with_ones(X)

descent = [logistic.descend(rows, y, alpha=0, rate=1.1, steps=steps) for steps in range(41)]
jumps = [newton.minimise(rows, y, alpha=0, steps=steps) for steps in range(5)]
for name, path in (("descent", descent), ("Newton", jumps)):
    (w, b), loss = path[-1], logistic.loss(rows, y, 0, path[-1])
    print(f"{name:9}  {len(path) - 1:2} steps  w = {w:.3f}  b = {b:.3f}  loss {loss:.4f}")

# The estimator can use Newton's method, or L-BFGS, which only guesses the curvature.
print("\nThe estimator")
for solver in ("newton", "lbfgs"):
    estimator = pyclf.LogisticRegression(alpha=0, solver=solver).fit(X, y)
    print(f"{solver:9}  w = {estimator.coef_[0][0]:.3f}  b = {estimator.intercept_[0]:.3f}")

pyclf.plot_curves(
    {"descent, 40 steps": descent, "Newton, 4 steps": jumps},
    dots={"Newton's steps": jumps},
    title="Two ways to the same weights",
    x="weight",
    y="intercept",
).save("newton.svg")
print("\nWrote newton.svg")
