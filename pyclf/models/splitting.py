"""The best question to ask of one column, found in one sweep.

A group of n rows, n_c of them in class c, is impure if its classes are mixed. With p_c = n_c / n:

    Gini    = 1 - sum_c p_c^2        the chance that two random rows differ in class
    entropy = -sum_c p_c log2 p_c    the bits needed to tell a row's class

Call n times the impurity the group's cost. The best split has the least cost, summed over its two
sides. Multiplied out, both costs depend on the counts only through one sum, S:

    n Gini    = n - S / n        with S = sum_c n_c^2                    (1)
    n entropy = n log2 n - S     with S = sum_c n_c log2 n_c             (2)

Counting both sides afresh for each of n thresholds would take n^2 steps. Instead sort the rows
by the column, start with all of them on the right, and move them left one by one. A move changes
one count on each side, and so one term of each S: the next cost comes in a few operations.

V categories can be parted in 2^(V-1) - 1 ways. For two classes, a best way is always a cut in
the list of categories sorted by their share of one class (Breiman and others, 1984). For more
classes no such short cut is exact: few categories are parted in every way, and many are sorted
and cut once for each class. A gap is one more category. Among numbers, the gaps are tried first
on the right and then on the left.

The classes 0, 0, 1, 0 have a Gini cost of 4 - (9 + 1) / 4 = 1.5. A cut after the second leaves
0 + (2 - 2 / 2) = 1:

    >>> gini = Impurity("gini", 4)
    >>> gini.cost([3, 1]), sweep([10, 20, 30, 40], [0, 0, 1, 0], [3, 1], gini, 1)
    (1.5, (1.0, 2))

Cost: n log n for the sort, and n for the sweep.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import fsum, inf, log2
from typing import Optional, cast

from ..core.values import Label, in_order
from ..maths.matrix import Vector
from .nodes import ANY_NUMBER, Split

FEW_CATEGORIES = 10  # up to here, at most 511 ways to part them
ROUNDING = 1e-9  # a later split must be better by more than this, so that ties go to the first

Candidate = tuple[float, Optional[Split]]  # a split, after its cost
Category = Optional[Label]


class Impurity:
    """Equations (1) and (2), both as `whole[n] - S * weight[n]`, in tables for groups up to n."""

    def __init__(self, criterion: str, n: int) -> None:
        sizes = range(1, n + 2)
        if criterion == "gini":
            self.term = [0.0] + [float(size * size) for size in sizes]
            self.whole = [0.0] + [float(size) for size in sizes]
            self.weight = [0.0] + [1 / size for size in sizes]
        else:
            self.term = self.whole = [0.0] + [size * log2(size) for size in sizes]
            self.weight = [1.0] * (n + 2)
        # How much S grows when a count grows by 1.
        self.rise = [after - before for before, after in zip(self.term, self.term[1:])]

    def total(self, counts: Sequence[int]) -> float:
        """S."""
        return fsum([self.term[count] for count in counts])

    def cost(self, counts: Sequence[int]) -> float:
        n = sum(counts)
        return self.whole[n] - self.total(counts) * self.weight[n]


def sweep(
    values: Sequence[float], y: Sequence[int], counts: list[int], impurity: Impurity, least: int
) -> tuple[float, int]:
    """For sorted values, the lowest cost of a cut, and how many rows it leaves on the left.

    A cut lies between two unequal values, with `least` rows or more on each side.
    """
    whole, weight, rise = impurity.whole, impurity.weight, impurity.rise
    left, right = [0] * len(counts), list(counts)
    S_left, S_right = 0.0, impurity.total(counts)
    n, best, best_size = len(y), inf, 0
    for size, c in enumerate(y[: n - least], 1):
        S_left += rise[left[c]]
        left[c] += 1
        right[c] -= 1
        S_right -= rise[right[c]]
        if values[size - 1] != values[size]:
            rest = n - size
            cost = whole[size] - S_left * weight[size] + whole[rest] - S_right * weight[rest]
            if cost < best and size >= least:
                best, best_size = cost - ROUNDING, size
    return best + ROUNDING, best_size


def midpoint(low: float, high: float) -> float:
    """A threshold that keeps `low` on the left and `high` on the right, and prints briefly.

    >>> midpoint(43.3, 43.4), midpoint(0.3, 0.1 + 0.2)
    (43.35, 0.3)
    """
    if high == inf:
        return ANY_NUMBER
    middle = (low + high) / 2
    return next((t for t in (float(f"{middle:.15g}"), middle) if low <= t < high), low)


def split_numbers(
    j: int,
    cells: Sequence[Optional[float]],
    y: Sequence[int],
    counts: list[int],
    impurity: Impurity,
    least: int,
    to_beat: float,
) -> Candidate:
    """The best threshold in column j, if it costs less than `to_beat`."""
    result: Candidate = (to_beat, None)
    has_gaps = None in cells
    for gap in (inf, -inf) if has_gaps else (inf,):  # sort the gaps last, and then first
        numbers = [gap if x is None else x for x in cells] if has_gaps else cast(Vector, cells)
        order = sorted(range(len(y)), key=numbers.__getitem__)
        values = [numbers[i] for i in order]
        if values[0] == values[-1]:
            break
        cost, size = sweep(values, [y[i] for i in order], counts, impurity, least)
        if cost < result[0] - ROUNDING and values[size - 1] > -inf:
            left: list[Category] = [None] if gap < 0 else []
            right: list[Category] = [None] if has_gaps and gap > 0 else []
            threshold = midpoint(values[size - 1], values[size])
            result = (cost, Split(j, threshold, left, right, 2 * size >= len(y)))
    return result


def partings(
    groups: dict[Category, list[int]], counts: list[int], least: int
) -> Iterator[tuple[Sequence[Category], int, list[int]]]:
    """Ways to part the categories: the first `size` of an order go left, with these counts."""
    classes = [c for c, count in enumerate(counts) if count]
    sorting_is_exact = len(classes) == 2 and least == 1
    if len(groups) <= FEW_CATEGORIES and not sorting_is_exact:
        for size in range(1, len(groups)):
            for chosen in combinations(list(groups)[:-1], size):
                yield chosen, size, [sum(own) for own in zip(*[groups[v] for v in chosen])]
        return
    for c in classes[:1] if len(classes) == 2 else classes:
        share = {value: own[c] / sum(own) for value, own in groups.items()}
        order = sorted(groups, key=share.__getitem__)
        left = [0] * len(counts)
        for size, value in enumerate(order[:-1], 1):
            left = [a + b for a, b in zip(left, groups[value])]
            yield order, size, left


def split_categories(
    j: int,
    cells: Sequence[Category],
    y: Sequence[int],
    counts: list[int],
    impurity: Impurity,
    least: int,
    to_beat: float,
) -> Candidate:
    """The best set of categories in column j, if it costs less than `to_beat`."""
    values: list[Category] = [*in_order(cell for cell in cells if cell is not None)]
    groups = {value: [0] * len(counts) for value in values + [None] * (None in cells)}
    for cell, c in zip(cells, y):
        groups[cell][c] += 1
    best = None
    for order, size, left in partings(groups, counts, least):
        n_left = sum(left)
        cost = impurity.cost(left) + impurity.cost([a - b for a, b in zip(counts, left)])
        if cost < to_beat - ROUNDING and least <= n_left <= len(y) - least:
            to_beat, best = cost, (order, size, n_left)
    if best is None:
        return to_beat, None
    order, size, n_left = best
    chosen = set(order[:size])
    sides = [v for v in groups if v in chosen], [v for v in groups if v not in chosen]
    return to_beat, Split(j, None, *sides, others_left=2 * n_left >= len(y))
