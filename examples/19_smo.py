"""SMO needs a row of the kernel matrix only for the rows that it moves, and it moves few."""

from random import Random

import pyclf
from pyclf.chapters import smo
from pyclf.maths.kernels import rbf
from pyclf.maths.matrix import Vector

asked: list[Vector] = []


def kernel(x: Vector, z: Vector) -> float:
    """The RBF kernel, with a note of each call."""
    asked.append(x)
    return rbf(x, z, gamma=0.5)


uniform = Random(0).uniform
X = [[uniform(-2, 2), uniform(-2, 2)] for _ in range(800)]
y = [int(a > b) for a, b in X]

work: dict[str, list[tuple[float, float]]] = {"every pair": [], "SMO": []}
print("rows  support vectors  kernel values  of")
for n in range(100, 900, 100):
    asked.clear()
    model = smo.learn(X[:n], y[:n], kernel)
    print(f"{n:4}  {len(model.machines[0].vectors):15}  {round(len(asked), -3):13,}  {n * n:,}")
    work["every pair"].append((n, n * n / 1000))
    work["SMO"].append((n, round(len(asked) / 1000)))

# The estimator solves the same problem.
estimator = pyclf.SVC(gamma=0.5).fit(X, y)
same = sum([smo.predict(model, x) == c for x, c in zip(X, estimator.predict(X))])
print(f"\nThe estimator has {len(estimator.support_)} support vectors, and agrees on {same} rows.")

pyclf.plot_curves(work, title="Kernel values worked out", x="rows", y="thousands").save("smo.svg")
print("\nWrote smo.svg")
