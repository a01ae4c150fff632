"""The data of Play: two standardised features, a small training set, and a large test set."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from pyclf import load_dataset, make_blobs, make_circles, make_moons
from pyclf.chapters import preparation
from pyclf.maths.matrix import Matrix

EDGE = 3.0  # the picture shows each feature from -EDGE to EDGE
TRAINING_ROWS, ALL_ROWS = 100, 700  # so many test rows make the test accuracy a smooth curve

Rows = tuple[Matrix, Sequence[int]]
Point = tuple[float, float, int]  # its two features, and its class


class Data(NamedTuple):
    title: str
    rows: Callable[[], Rows]
    classes: Sequence[str] = ("A", "B")
    features: Sequence[str] = ("feature 1", "feature 2")


def clouds(*centres: tuple[float, float]) -> Callable[[], Rows]:
    return lambda: make_blobs(ALL_ROWS, centers=centres, random_state=0)


def chessboard() -> Rows:
    random = Random(0)
    X = [[random.uniform(-1, 1), random.uniform(-1, 1)] for _ in range(ALL_ROWS)]
    return X, [int(across * up < 0) for across, up in X]


def either_side_of_a_line() -> Rows:
    """Linearly separable, with a narrow margin, so that the perceptron needs several epochs."""
    X = [x for x in chessboard()[0] if abs(x[1] - 0.6 * x[0] - 0.2) > 0.02]
    return X, [int(up > 0.6 * across + 0.2) for across, up in X]


def penguins() -> Rows:
    table = load_dataset("penguins").select(["bill_length_mm", "bill_depth_mm", "species"])
    rows = [list(map(str, row)) for row in table.rows if None not in row]
    Random(0).shuffle(rows)
    species = sorted({name for *_, name in rows})
    return [[float(a), float(b)] for a, b, _ in rows], [species.index(name) for *_, name in rows]


DATA = {
    "moons": Data("Two noisy moons", lambda: make_moons(ALL_ROWS, noise=0.35, random_state=2)),
    "circles": Data(
        "A ring and its middle",
        lambda: make_circles(ALL_ROWS, noise=0.15, factor=0.5, random_state=0),
    ),
    "clouds": Data("Two clouds that overlap", clouds((0, 0), (2, 1))),
    "separable": Data("Linearly separable", either_side_of_a_line),
    "three": Data("Three clouds", clouds((0, 0), (4, 1), (1, 4)), "ABC"),
    "chessboard": Data("A chessboard (XOR)", chessboard),
    "penguins": Data(
        "Penguins", penguins, ("Adelie", "Chinstrap", "Gentoo"), ("bill length", "bill depth")
    ),
    "empty": Data("Only your own points", lambda: ([], []), "ABC"),
}


@cache
def training_and_test(name: str) -> tuple[list[Point], list[Point]]:
    """The two sets, standardised by the first, without the few rows that fall off the picture."""
    X, y = DATA[name].rows()
    if not X:
        return [], []
    scaling = preparation.learn(X[:TRAINING_ROWS])
    rows = [preparation.prepare(scaling, x) for x in X]
    points = [(round(a, 2), round(b, 2), c) for (a, b), c in zip(rows, y)]
    points = [(a, b, c) for a, b, c in points if max(abs(a), abs(b)) <= EDGE]
    return points[:TRAINING_ROWS], points[TRAINING_ROWS:]
