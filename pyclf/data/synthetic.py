"""Made-up data of a known shape. A seed gives the points that it gives in scikit-learn.

>>> X, y = make_moons(4, shuffle=False)
>>> [[round(value, 2) for value in x] for x in X], y
([[1.0, 0.0], [-1.0, 0.0], [0.0, 0.5], [2.0, 0.5]], [0, 0, 1, 1])
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import cos, isfinite, pi, sin
from numbers import Real
from random import Random
from typing import TypeVar, Union, cast

from ..core.folds import seeded_random
from ..guards.errors import PyclfError, short_repr
from ..guards.keywords import checks_keywords
from ..guards.limits import check_limit
from ..guards.settings import check_flag, check_number, check_whole
from ..maths.shuffle import normals, permutation
from ..table.values import as_list

Number = TypeVar("Number", int, float)
Points = list[list[float]]
Labelled = tuple[Points, list[int]]
Sizes = Union[int, Sequence[int]]  # the number of rows in all, or of each class


@checks_keywords
def make_blobs(
    n_samples: Sizes = 100,
    n_features: int = 2,
    *,
    centers: int | Sequence[Sequence[float]] | None = None,
    cluster_std: float | Sequence[float] = 1.0,
    shuffle: bool = True,
    random_state: int | None = None,
) -> Labelled:
    """A Gaussian cloud for each class. `centers` is their number, 3 by default, or their means."""
    random = seeded_random(random_state)
    if centers is None:
        centers = len(as_list(n_samples, "n_samples")) if isinstance(n_samples, Iterable) else 3
    if isinstance(centers, Iterable):
        means = checked_means(centers)
    else:
        means = random_means(centers, n_features, random)
    sizes = class_sizes(n_samples, len(means), len(means[0]))
    stds = (
        one_each("cluster_std", cluster_std, len(means))
        if isinstance(cluster_std, Iterable)
        else [cluster_std] * len(means)
    )
    for std in stds:
        check_number("cluster_std", std, zero=True)
    z = normals(random)
    classes = [
        [[m + float(std) * next(z) for m in mean] for _ in range(size)]
        for mean, std, size in zip(means, stds, sizes)
    ]
    return labelled(classes, shuffle, random)


@checks_keywords
def make_moons(
    n_samples: Sizes = 100,
    *,
    shuffle: bool = True,
    noise: float | None = None,
    random_state: int | None = None,
) -> Labelled:
    """Two interlocking half circles. `noise` is the standard deviation of Gaussian noise."""
    random = seeded_random(random_state)
    upper, lower = ([pi * i / max(n - 1, 1) for i in range(n)] for n in two_sizes(n_samples))
    classes = [[[cos(t), sin(t)] for t in upper], [[1 - cos(t), 0.5 - sin(t)] for t in lower]]
    X, y = labelled(classes, shuffle, random)
    return noisy(X, noise, random), y


@checks_keywords
def make_circles(
    n_samples: Sizes = 100,
    *,
    shuffle: bool = True,
    noise: float | None = None,
    random_state: int | None = None,
    factor: float = 0.8,
) -> Labelled:
    """Class 0 on a circle of radius 1, around class 1 on a circle of radius `factor`."""
    check_number("factor", factor, zero=True)
    if factor >= 1:
        raise PyclfError(
            f"factor is the inner radius, and must be below 1, not {short_repr(factor)}."
        )
    random = seeded_random(random_state)
    classes = [
        [[radius * cos(2 * pi * i / n), radius * sin(2 * pi * i / n)] for i in range(n)]
        for radius, n in zip((1.0, float(factor)), two_sizes(n_samples))
    ]
    X, y = labelled(classes, shuffle, random)
    return noisy(X, noise, random), y


def labelled(classes: list[Points], shuffle: bool, random: Random) -> Labelled:
    check_flag("shuffle", shuffle)
    X = [x for points in classes for x in points]
    y = [c for c, points in enumerate(classes) for _ in points]
    order = permutation(len(y), random) if shuffle else range(len(y))
    return [X[i] for i in order], [y[i] for i in order]


def noisy(X: Points, noise: float | None, random: Random) -> Points:
    if noise is None:
        return X
    check_number("noise", noise, zero=True)
    z = normals(random)
    return [[value + float(noise) * next(z) for value in x] for x in X]


def random_means(count: int, width: int, random: Random) -> Points:
    check_whole("centers", count, 1)
    check_whole("n_features", width, 1)
    check_limit("cells in a file", count * width, "Ask for fewer centers or features.")
    return [[random.uniform(-10, 10) for _ in range(width)] for _ in range(count)]


def checked_means(centers: Iterable[Sequence[float]]) -> Points:
    means = [as_list(mean, "Each of the centers") for mean in as_list(centers, "centers")]
    finite = all(isinstance(m, Real) and isfinite(m) for mean in means for m in mean)
    if len(set(map(len, means))) != 1 or not means[0] or not finite:
        raise PyclfError("centers must be a number, or rows of finite numbers of one length.")
    return [[float(m) for m in mean] for mean in cast(Points, means)]


def one_each(name: str, values: Iterable[Number], classes: int) -> list[Number]:
    found = cast("list[Number]", as_list(values, name))
    if len(found) != classes:
        raise PyclfError(f"{name} has {len(found)} value(s), but there are {classes} classes.")
    return found


def class_sizes(n_samples: Sizes, classes: int, width: int) -> list[int]:
    """Rows that do not divide evenly go to the first classes."""
    if isinstance(n_samples, Iterable):
        sizes = one_each("n_samples", n_samples, classes)
        for size in sizes:
            check_whole("Each of n_samples", size, 0)
    else:
        check_whole("n_samples", n_samples, 1)
        sizes = [len(range(c, n_samples, classes)) for c in range(classes)]
    check_limit("rows", sum(sizes), "Ask for fewer.")
    check_limit("cells in a file", sum(sizes) * width, "Ask for fewer rows or features.")
    return sizes


def two_sizes(n_samples: Sizes) -> list[int]:
    """For moons and circles, scikit-learn gives an odd row to the second class."""
    sizes = class_sizes(n_samples, 2, 2)
    return sizes if isinstance(n_samples, Iterable) else sizes[::-1]
