"""A kd-tree opens the few boxes near a row, and never measures the rest."""

from math import dist
from random import Random
from typing import Optional

import pyclf
from pyclf.chapters import kdtree, neighbours
from pyclf.maths.matrix import Matrix, Vector

measured: list[Vector] = []


def noted(x: Vector, row: Vector) -> float:
    """The Euclidean distance, with a note of each row that is measured."""
    measured.append(row)
    return dist(x, row)


def cuts(tree: kdtree.Tree, low: Vector, high: Vector) -> list[Optional[Vector]]:
    """For the picture, the two ends of each cut within a rectangle. None lifts the pen."""
    if isinstance(tree, kdtree.Box):
        return []
    start, end = list(low), list(high)
    start[tree.feature] = end[tree.feature] = tree.value
    return [start, end, None, *cuts(tree.below, low, end), *cuts(tree.above, start, high)]


# The curse of dimensionality: with more features, ever fewer boxes can be skipped.
random = Random(0).random
print("features  rows measured, of 2000, to find 5 neighbours")
for d in (2, 4, 8, 16):
    measured.clear()
    tree = kdtree.build([[random() for _ in range(d)] for _ in range(2000)], box_size=8)
    kdtree.nearest(tree, [random() for _ in range(d)], 5, noted)
    print(f"{d:8}  {len(measured)}")

random = Random(0).random
X, x = [[random(), random()] for _ in range(200)], [0.55, 0.4]
measured.clear()
tree = kdtree.build(X, box_size=8)
print(f"\nThe tree finds     {[i for _, i in kdtree.nearest(tree, x, 5, noted)]}")
print(f"Sorting all finds  {neighbours.nearest(X, x, 5, dist)}")

# The estimator can search in either way, and predicts the same.
y = [int(a > b) for a, b in X]
brute = pyclf.KNeighborsClassifier(algorithm="brute").fit(X, y)
quick = pyclf.KNeighborsClassifier(algorithm="kd_tree").fit(X, y)
print("The estimator's two searches agree:", brute.predict(X) == quick.predict(X))

skipped = [row for row in X if row not in measured]
dots: dict[str, Matrix] = {"skipped": skipped, "measured": measured, "the new row": [x]}
lines = {"cuts": cuts(tree, [0, 0], [1, 1])}
title = "The search for 5 neighbours"
pyclf.plot_curves(lines, dots=dots, title=title, x="feature 0", y="feature 1").save("kdtree.svg")
print("\nWrote kdtree.svg")
