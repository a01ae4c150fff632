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
from ..guards.settings import check_flag, check_number, check_whole_number
from ..maths.shuffle import normals, permutation
from ..table.values import as_list

Number = TypeVar("Number", int, float)
Points = list[list[float]]
LabelledPoints = tuple[Points, list[int]]  # X and y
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
) -> LabelledPoints:
    """X and y, with a Gaussian cloud of points for each class.

    `centers` is the number of clouds, 3 by default, or their means.
    """
    random = seeded_random(random_state)
    if centers is None:
        centers = len(as_list(n_samples, "n_samples")) if isinstance(n_samples, Iterable) else 3
    if isinstance(centers, Iterable):
        means = checked_means(centers)
    else:
        means = random_means(centers, n_features, random)
    sizes = class_sizes(n_samples, len(means), len(means[0]))
    if isinstance(cluster_std, Iterable):
        stds = one_for_each_class("cluster_std", cluster_std, len(means))
    else:
        stds = [cluster_std] * len(means)
    for std in stds:
        check_number("cluster_std", std, zero=True)
    draws = normals(random)
    classes = [
        [[coordinate + float(std) * next(draws) for coordinate in mean] for _ in range(size)]
        for mean, std, size in zip(means, stds, sizes)
    ]
    return labelled_points(classes, shuffle, random)


@checks_keywords
def make_moons(
    n_samples: Sizes = 100,
    *,
    shuffle: bool = True,
    noise: float | None = None,
    random_state: int | None = None,
) -> LabelledPoints:
    """X and y, with each of two classes on one of two interlocking half circles.

    `noise` is the standard deviation of Gaussian noise.
    """
    random = seeded_random(random_state)
    upper_size, lower_size = two_class_sizes(n_samples)
    upper = [[cos(angle), sin(angle)] for angle in half_circle_angles(upper_size)]
    lower = [[1 - cos(angle), 0.5 - sin(angle)] for angle in half_circle_angles(lower_size)]
    classes = [upper, lower]
    X, y = labelled_points(classes, shuffle, random)
    return with_noise(X, noise, random), y


@checks_keywords
def make_circles(
    n_samples: Sizes = 100,
    *,
    shuffle: bool = True,
    noise: float | None = None,
    random_state: int | None = None,
    factor: float = 0.8,
) -> LabelledPoints:
    """X and y, with class 0 on a circle of radius 1, around class 1 on one of radius `factor`.

    `noise` is the standard deviation of Gaussian noise.
    """
    check_number("factor", factor, zero=True)
    if factor >= 1:
        raise PyclfError(
            f"factor is the inner radius, and must be below 1, not {short_repr(factor)}."
        )
    random = seeded_random(random_state)
    outer_size, inner_size = two_class_sizes(n_samples)
    classes = [circle_points(1.0, outer_size), circle_points(float(factor), inner_size)]
    X, y = labelled_points(classes, shuffle, random)
    return with_noise(X, noise, random), y


def half_circle_angles(count: int) -> list[float]:
    """So many evenly spaced angles, from 0 to pi inclusive."""
    return [pi * i / max(count - 1, 1) for i in range(count)]


def circle_points(radius: float, count: int) -> Points:
    """So many evenly spaced points on a circle around the origin."""
    angles = [2 * pi * i / count for i in range(count)]
    return [[radius * cos(angle), radius * sin(angle)] for angle in angles]


def labelled_points(classes: list[Points], shuffle: bool, random: Random) -> LabelledPoints:
    """X and y from the points of each class, whose label is its index. They may be shuffled."""
    check_flag("shuffle", shuffle)
    X = [x for points in classes for x in points]
    y = [c for c, points in enumerate(classes) for _ in points]
    order = permutation(len(y), random) if shuffle else range(len(y))
    return [X[i] for i in order], [y[i] for i in order]


def with_noise(X: Points, noise: float | None, random: Random) -> Points:
    """The points with Gaussian noise of this standard deviation, or unchanged if that is None."""
    if noise is None:
        return X
    check_number("noise", noise, zero=True)
    draws = normals(random)
    return [[value + float(noise) * next(draws) for value in x] for x in X]


def random_means(count: int, width: int, random: Random) -> Points:
    """`count` points of `width` coordinates, each drawn uniformly from -10 to 10."""
    check_whole_number("centers", count, 1)
    check_whole_number("n_features", width, 1)
    check_limit("cells in a file", count * width, "Ask for fewer centers or features.")
    return [[random.uniform(-10, 10) for _ in range(width)] for _ in range(count)]


def checked_means(centers: Iterable[Sequence[float]]) -> Points:
    """The centres as rows of floats. They must be finite numbers, in rows of one length."""
    means = [as_list(mean, "Each of the centers") for mean in as_list(centers, "centers")]
    are_finite = all(
        isinstance(value, Real) and isfinite(value) for mean in means for value in mean
    )
    if len(set(map(len, means))) != 1 or not means[0] or not are_finite:
        raise PyclfError("centers must be a number, or rows of finite numbers of one length.")
    return [list(map(float, mean)) for mean in cast(Points, means)]


def one_for_each_class(name: str, values: Iterable[Number], classes: int) -> list[Number]:
    """The values of the setting of this name, as a list. There must be one for each class."""
    numbers = cast("list[Number]", as_list(values, name))
    if len(numbers) != classes:
        raise PyclfError(f"{name} has {len(numbers)} value(s), but there are {classes} classes.")
    return numbers


def class_sizes(n_samples: Sizes, classes: int, width: int) -> list[int]:
    """The number of rows of each class. Rows that do not divide evenly go to the first classes.

    Too many rows, or cells at this `width`, are refused.
    """
    if isinstance(n_samples, Iterable):
        sizes = one_for_each_class("n_samples", n_samples, classes)
        for size in sizes:
            check_whole_number("Each of n_samples", size, 0)
    else:
        check_whole_number("n_samples", n_samples, 1)
        sizes = [len(range(c, n_samples, classes)) for c in range(classes)]
    check_limit("rows", sum(sizes), "Ask for fewer.")
    check_limit("cells in a file", sum(sizes) * width, "Ask for fewer rows or features.")
    return sizes


def two_class_sizes(n_samples: Sizes) -> list[int]:
    """The numbers of rows of two classes. An odd row goes to the second, as in scikit-learn."""
    sizes = class_sizes(n_samples, classes=2, width=2)
    return sizes if isinstance(n_samples, Iterable) else sizes[::-1]
