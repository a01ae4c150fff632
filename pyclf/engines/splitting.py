"""The engine of `chapters/splitting.py`. It adds weights, categories, missing values, and speed.

The chapter works out both costs from the counts after each move, in m steps. Here each cost is in a
form that is cheap to change. For a group of weight n, of which n_c is in class c, put p_c = n_c / n
into the impurity, and multiply by n. For the entropy, use that log2(n_c / n) is log2 n_c - log2 n,
and that the n_c add up to n:

    n Gini    = n - S / n        where S = sum_c n_c^2                   (a)
    n entropy = n log2 n - S     where S = sum_c n_c log2 n_c            (b)

Moving a row changes n and one n_c on each side, and so only one term of each side's S.

Categories have no order, but they can be given one. With two classes, sort the categories by their
share of one class: a best way to split them is always a cut in that list (Breiman and others, 1984,
prove it). So the same sweep serves. With more classes, or a least size for a leaf, no such short
cut is exact. Then a few categories are still split in every way, and many are sorted and swept
once for each class, which finds a good split but perhaps not the best.

The classes 0, 0, 1, 0 have a Gini cost of 4 - (9 + 1) / 4 = 1.5. A cut between 20 and 30 leaves
(2 - 4 / 2) + (2 - 2 / 2) = 1:

    >>> group = Group([], [0, 0, 1, 0], [1] * 4, [3, 1])
    >>> sweep_gini([10, 20, 30, 40], [0, 1, 2, 3], group, (1, 3), inf)
    (1.0, 20, 30)
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import inf, log2
from typing import Optional

from ..maths.matrix import Vector, dot
from . import tree
from .baseline import AnyCell, AnyRow
from .preparation import non_missing, sorted_values
from .tree import ROUNDING, Group, Recipe, ScoredSplit, Split, threshold_between

FEW_CATEGORIES = 10  # up to here, there are at most 511 ways to part them

Cut = Optional[tuple[float, float, float]]  # its cost, and the values just below and above it
Bounds = tuple[float, float]  # the least and the most weight that may be on the left
Sweep = Callable[[Vector, Sequence[int], Group, Bounds, float], Cut]


def sweep_gini(
    values: Vector, order: Sequence[int], group: Group, bounds: Bounds, lowest: float
) -> Cut:
    """The first of the best cuts by (a) within the bounds, if it costs less than `lowest`.

    `order` lists the places of the rows, from the smallest value to the largest.
    """
    y, weights, totals, (least, most) = group.y, group.weights, group.value, bounds
    left, right, n, n_left = [0.0] * len(totals), list(totals), sum(totals), 0.0
    S_left, S_right = 0.0, dot(totals, totals)
    best, to_beat, last = None, lowest - ROUNDING, values[order[0]]
    for i in order:
        if values[i] != last:  # a cut can lie only between unequal values
            if n_left > most:
                break
            cost = n - S_left / n_left - S_right / (n - n_left)  # (a) for both sides
            if cost < to_beat and n_left >= least:
                best, to_beat = (cost, last, values[i]), cost - ROUNDING
            last = values[i]
        c, w = y[i], weights[i]
        on_left, on_right = left[c], right[c]
        left[c], right[c] = on_left + w, on_right - w
        S_left += w * (2.0 * on_left + w)  # (n_c + w)^2 - n_c^2
        S_right -= w * (2.0 * on_right - w)  # n_c^2 - (n_c - w)^2
        n_left += w
    return best


def times_log(n: float) -> float:
    """A term of (b): n log2 n, which tends to 0 as n does."""
    return n * log2(n) if n > 0.0 else 0.0


def sweep_entropy(
    values: Vector, order: Sequence[int], group: Group, bounds: Bounds, lowest: float
) -> Cut:
    """The same by (b). Here only the sum of the two sides' S is needed."""
    y, weights, totals, (least, most) = group.y, group.weights, group.value, bounds
    left, n, n_left = [0.0] * len(totals), sum(totals), 0.0
    terms = [times_log(n_c) for n_c in totals]  # what each class adds to S, on both sides together
    S, best, last = sum(terms), None, values[order[0]]
    for i in order:
        if values[i] != last:
            cost = times_log(n_left) + times_log(n - n_left) - S
            if cost < lowest - ROUNDING and least <= n_left <= most:
                best, lowest = (cost, last, values[i]), cost
            last = values[i]
        c = y[i]
        left[c] += weights[i]
        n_left += weights[i]
        term = times_log(left[c]) + times_log(totals[c] - left[c])
        S, terms[c] = S + term - terms[c], term
    return best


def bounds_for(order: Sequence[int], group: Group, recipe: Recipe) -> Bounds:
    """The weights on the left that leave both sides rows enough. The right side's weight is found
    by subtracting, so it must in any case be enough to tell from rounding.
    """
    most = sum(group.value) * (1 - ROUNDING)
    if not recipe.least:
        return 0.0, most
    sizes = group.sizes or [1] * len(order)
    rows, weights = (list(accumulate([own[i] for i in order])) for own in (sizes, group.weights))
    first = bisect_left(rows, recipe.least)
    last = bisect_right(rows, rows[-1] - recipe.least) - 1
    return (weights[first], min(most, weights[last])) if first <= last else (inf, 0.0)


def best_cut(sweep: Sweep, values: Vector, group: Group, recipe: Recipe, lowest: float) -> Cut:
    """Sort, and sweep."""
    order = sorted(range(len(values)), key=values.__getitem__)
    return sweep(values, order, group, bounds_for(order, group, recipe), lowest)


def split_with_missing(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest: float
) -> ScoredSplit:
    """Missing values are sorted as the largest, which puts them right, and then the smallest."""
    best = None
    for missing in (inf, -inf):
        values = [missing if cell is None else cell for cell in cells]
        cut = best_cut(sweep, values, group, recipe, lowest)
        if cut and cut[1] > -inf:  # -inf parts None from numbers, as the first pass has done
            lowest, low, high = cut
            best = Split(j, threshold_between(low, high), {None: missing < 0})
    return lowest, best


def merged(cells: AnyRow, group: Group, counted: bool = False) -> tuple[AnyRow, Group]:
    """Rows that agree in their value and their class are one row with more weight.

    >>> cells, group = merged(["a", "b", "a"], Group([], [0, 0, 0], [1, 1, 1], [3]))
    >>> cells, group.weights
    (('a', 'b'), (2.0, 1.0))
    """
    totals: list[dict[AnyCell, float]] = [defaultdict(float) for _ in group.value]
    for cell, c, weight in zip(cells, group.y, group.weights):
        totals[c][cell] += weight
    rows = [(cell, c, weight) for c, own in enumerate(totals) for cell, weight in own.items()]
    sizes = Counter(zip(cells, group.y)) if counted else {}
    cells, y, weights = zip(*rows)
    return cells, Group(
        [], y, weights, group.value, (), [sizes[own] for own in zip(cells, y) if counted]
    )


def by_shares(values: AnyRow, cells: AnyRow, group: Group) -> Iterator[AnyRow]:
    """The categories, sorted by their share of each class in turn. Of two classes, one will do."""
    counts = {value: [0.0] * len(group.value) for value in values}
    for cell, c, weight in zip(cells, group.y, group.weights):
        counts[cell][c] += weight
    classes = sorted(set(group.y))
    for c in classes[:1] if len(classes) == 2 else classes:
        share = {value: own[c] / sum(own) for value, own in counts.items()}
        yield sorted(values, key=share.__getitem__)


def split_categories(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest: float
) -> ScoredSplit:
    """Sweep each order, with a category's rank in it as its number. None is one more category."""
    cells, group = merged(cells, group, recipe.least > 0)
    values = sorted_values(non_missing(cells)) + [None] * (None in cells)
    sorting_is_exact = len(set(group.y)) == 2 and not recipe.least
    if len(values) <= FEW_CATEGORIES and not sorting_is_exact:
        return tree.try_every_split(j, cells, group, recipe, lowest)
    best = None
    for order in by_shares(values, cells, group):
        rank = {value: place for place, value in enumerate(order)}
        cut = best_cut(sweep, [rank[cell] for cell in cells], group, recipe, lowest)
        if cut:
            lowest, low, _ = cut
            best = Split(j, None, {value: rank[value] <= low for value in values})
    return lowest, best


def search(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest: float
) -> ScoredSplit:
    """As good a split as `tree.try_every_split` finds, but for many categories as above. Its
    sides may be swapped. The sweep must be the one for the recipe's criterion.
    """
    if tree.all_alike(cells):
        return lowest, None
    if j in recipe.categories:
        return split_categories(sweep, j, cells, group, recipe, lowest)
    if len(cells) > 200 and len(set(cells[:50])) < 40:  # many repeats, as among ages
        cells, group = merged(cells, group, recipe.least > 0)
    try:
        cut = best_cut(sweep, cells, group, recipe, lowest)
    except TypeError:  # None cannot be sorted
        return split_with_missing(sweep, j, cells, group, recipe, lowest)
    if cut is None:
        return lowest, None
    cost, low, high = cut
    return cost, Split(j, threshold_between(low, high), {})


def by_sweeps(sweep: Sweep) -> Callable[[Group, Recipe], Optional[Split]]:
    """The search for a recipe: that of one column, for each column in turn."""
    return partial(tree.best_split, partial(search, sweep))
