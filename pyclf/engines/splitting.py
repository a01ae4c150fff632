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
from .tree import ROUNDING, Group, Recipe, ScoredSplit, Split, SplitSearch, threshold_between

FEW_CATEGORIES = 10  # up to here, there are at most 511 ways to split them
# To merge equal rows saves time in a long column whose first cells have few different values.
LONG_COLUMN = 200
CELLS_INSPECTED = 50
FEW_DIFFERENT = 40

# A cut's cost, and the values just below and above it. The sweeps make very many, and a plain
# tuple is quicker to make than a named one.
ScoredCut = tuple[float, float, float]
WeightBounds = tuple[float, float]  # the least and the most weight that may be left of a cut
Sweep = Callable[[Vector, Sequence[int], Group, WeightBounds, float], Optional[ScoredCut]]


def sweep_gini(
    values: Vector, order: Sequence[int], group: Group, bounds: WeightBounds, lowest_cost: float
) -> Optional[ScoredCut]:
    """The best cut by Gini (a), as (cost, value below, value above), if it beats `lowest_cost`.

    `order` lists the indices of the rows, from the smallest value to the largest. The weight on the
    left must be within the `bounds`. Of equal cuts the first is taken.
    """
    y, weights = group.y, group.weights
    least_left, most_left = bounds
    left, right = [0.0] * len(group.value), list(group.value)  # each side's n_c
    S_left, S_right = 0.0, dot(group.value, group.value)
    n_left, n = 0.0, sum(group.value)
    best_cut = None
    cost_to_beat = lowest_cost - ROUNDING
    previous = values[order[0]]
    for i in order:
        if values[i] != previous:  # a cut can lie only between unequal values
            if n_left > most_left:
                break
            cost = n - S_left / n_left - S_right / (n - n_left)  # (a) for both sides
            if cost < cost_to_beat and n_left >= least_left:
                best_cut = (cost, previous, values[i])
                cost_to_beat = cost - ROUNDING
            previous = values[i]
        # Move row i, of class c and weight w, to the left.
        c, w = y[i], weights[i]
        on_left, on_right = left[c], right[c]
        left[c], right[c] = on_left + w, on_right - w
        S_left += w * (2.0 * on_left + w)  # (n_c + w)^2 - n_c^2
        S_right -= w * (2.0 * on_right - w)  # n_c^2 - (n_c - w)^2
        n_left += w
    return best_cut


def gini_of_counts(counts: Vector) -> float:
    """The cost (a) of some rows, from each class's weight n_c. No rows cost nothing."""
    n = sum(counts)
    return n - dot(counts, counts) / n if n > ROUNDING else 0.0


def n_log_n(n: float) -> float:
    """n log2 n, a term of (b). At n = 0 it is its limit, 0."""
    return n * log2(n) if n > 0.0 else 0.0


def entropy_of_counts(counts: Vector) -> float:
    """The cost (b) of some rows, from each class's weight n_c."""
    return n_log_n(sum(counts)) - sum(map(n_log_n, counts))


def sweep_entropy(
    values: Vector, order: Sequence[int], group: Group, bounds: WeightBounds, lowest_cost: float
) -> Optional[ScoredCut]:
    """The best cut by entropy (b), as (cost, value below, value above), if it beats `lowest_cost`.

    `order` lists the indices of the rows, from the smallest value to the largest. The weight on the
    left must be within the `bounds`. Of equal cuts the first is taken.
    """
    y, weights = group.y, group.weights
    least_left, most_left = bounds
    left, totals = [0.0] * len(group.value), group.value  # the n_c on the left, and in all
    n_left, n = 0.0, sum(totals)
    # Only the sum S of the two sides is needed. `terms` holds what each class adds to it.
    terms = [n_log_n(n_c) for n_c in totals]
    S = sum(terms)
    best_cut = None
    previous = values[order[0]]
    for i in order:
        if values[i] != previous:  # a cut can lie only between unequal values
            cost = n_log_n(n_left) + n_log_n(n - n_left) - S
            if cost < lowest_cost - ROUNDING and least_left <= n_left <= most_left:
                best_cut = (cost, previous, values[i])
                lowest_cost = cost
            previous = values[i]
        # Move row i, of class c, to the left.
        c = y[i]
        left[c] += weights[i]
        n_left += weights[i]
        term = n_log_n(left[c]) + n_log_n(totals[c] - left[c])
        S = S + term - terms[c]
        terms[c] = term
    return best_cut


def left_weight_bounds(order: Sequence[int], group: Group, recipe: Recipe) -> WeightBounds:
    """The least and the most weight on the left of a cut that leave each side rows enough.

    If no cut in this order of the rows will do, the least is above the most. The right side's
    weight is found by subtracting, so it must in any case be enough to tell from rounding.
    """
    most_left = sum(group.value) * (1 - ROUNDING)
    min_rows = recipe.min_rows_in_leaf
    if not min_rows:
        return 0.0, most_left
    row_counts = group.row_counts or [1] * len(order)
    rows_so_far = list(accumulate([row_counts[i] for i in order]))
    weight_so_far = list(accumulate([group.weights[i] for i in order]))
    first_cut = bisect_left(rows_so_far, min_rows)
    last_cut = bisect_right(rows_so_far, rows_so_far[-1] - min_rows) - 1
    if first_cut > last_cut:
        return inf, 0.0
    return weight_so_far[first_cut], min(most_left, weight_so_far[last_cut])


def sort_and_sweep(
    sweep: Sweep, values: Vector, group: Group, recipe: Recipe, lowest_cost: float
) -> Optional[ScoredCut]:
    """The best cut of a column, as (cost, value below, value above), if it beats `lowest_cost`."""
    order = sorted(range(len(values)), key=values.__getitem__)
    return sweep(values, order, group, left_weight_bounds(order, group, recipe), lowest_cost)


def split_with_missing(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest_cost: float
) -> ScoredSplit:
    """The cost and the best split of a number column j with missing values, which go either way.

    They are sorted as the largest values, which puts them right, and then as the smallest. If no
    split beats `lowest_cost`, the result is that and None.
    """
    best_split = None
    for missing_go_left in (False, True):
        stand_in = -inf if missing_go_left else inf
        values = [stand_in if cell is None else cell for cell in cells]
        cut = sort_and_sweep(sweep, values, group, recipe, lowest_cost)
        if cut:
            cost, below, above = cut
            if below > -inf:  # or it only separates the missing values, as the first pass has done
                lowest_cost = cost
                best_split = Split(j, threshold_between(below, above), {None: missing_go_left})
    return lowest_cost, best_split


def merge_equal_rows(cells: AnyRow, group: Group, count_rows: bool = False) -> tuple[AnyRow, Group]:
    """A column's cells and their group, with the rows of one value and class merged into one.

    A merged row has the sum of their weights. With `count_rows`, the group also gets `row_counts`.

    >>> cells, group = merge_equal_rows(["a", "b", "a"], Group([], [0, 0, 0], [1, 1, 1], [3]))
    >>> cells, group.weights
    (('a', 'b'), (2.0, 1.0))
    """
    weights_by_class: list[dict[AnyCell, float]] = [defaultdict(float) for _ in group.value]
    for cell, c, weight in zip(cells, group.y, group.weights):
        weights_by_class[c][cell] += weight
    merged_rows = [
        (cell, c, weight)
        for c, weight_of_cell in enumerate(weights_by_class)
        for cell, weight in weight_of_cell.items()
    ]
    merged_cells, y, weights = zip(*merged_rows)
    merged_group = Group([], y, weights, group.value)
    if count_rows:
        counts = Counter(zip(cells, group.y))
        merged_group.row_counts = [counts[cell, c] for cell, c in zip(merged_cells, y)]
    return merged_cells, merged_group


def orders_by_class_share(categories: AnyRow, cells: AnyRow, group: Group) -> Iterator[AnyRow]:
    """The categories, sorted by their share of each class in turn. Of two classes, one will do."""
    counts_of = {category: [0.0] * len(group.value) for category in categories}
    for cell, c, weight in zip(cells, group.y, group.weights):
        counts_of[cell][c] += weight
    classes = sorted(set(group.y))
    if len(classes) == 2:
        classes = classes[:1]
    for c in classes:
        share_of = {category: counts[c] / sum(counts) for category, counts in counts_of.items()}
        yield sorted(categories, key=share_of.__getitem__)


def split_categories(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest_cost: float
) -> ScoredSplit:
    """The cost and the best split found in a category column j, or `lowest_cost` and None.

    A few categories are split in every way, unless sorting them is exact. Otherwise each of their
    orders is swept, with a category's rank in it as its number. None is one more category.
    """
    cells, group = merge_equal_rows(cells, group, count_rows=recipe.min_rows_in_leaf > 0)
    categories = tree.categories_in(cells)
    sorting_is_exact = len(set(group.y)) == 2 and not recipe.min_rows_in_leaf
    if len(categories) <= FEW_CATEGORIES and not sorting_is_exact:
        return tree.try_every_split(j, cells, group, recipe, lowest_cost)
    best_split = None
    for order in orders_by_class_share(categories, cells, group):
        rank_of = {category: rank for rank, category in enumerate(order)}
        cut = sort_and_sweep(sweep, [rank_of[cell] for cell in cells], group, recipe, lowest_cost)
        if cut:
            lowest_cost, last_rank_on_left, _ = cut
            sides = {category: rank_of[category] <= last_rank_on_left for category in categories}
            best_split = Split(j, None, sides)
    return lowest_cost, best_split


def best_split_in_column(
    sweep: Sweep, j: int, cells: AnyRow, group: Group, recipe: Recipe, lowest_cost: float
) -> ScoredSplit:
    """The cost and the best split of column j; or if none beats `lowest_cost`, that and None.

    It is as good a split as `tree.try_every_split` finds, except among many categories (see the top
    of this file), though its sides may be swapped. The sweep must suit the recipe's criterion.
    """
    if tree.all_alike(cells):
        return lowest_cost, None
    if j in recipe.categories:
        return split_categories(sweep, j, cells, group, recipe, lowest_cost)
    is_long = len(cells) > LONG_COLUMN and not group.row_counts
    if is_long and len(set(cells[:CELLS_INSPECTED])) < FEW_DIFFERENT:  # like ages
        cells, group = merge_equal_rows(cells, group, count_rows=recipe.min_rows_in_leaf > 0)
    try:
        cut = sort_and_sweep(sweep, cells, group, recipe, lowest_cost)
    except TypeError:  # None cannot be sorted, and to look for one first would cost a pass
        return split_with_missing(sweep, j, cells, group, recipe, lowest_cost)
    if cut is None:
        return lowest_cost, None
    cost, below, above = cut
    return cost, Split(j, threshold_between(below, above), {})


def search_by_sweeps(sweep: Sweep) -> SplitSearch:
    """The `search` of a recipe that finds a group's best split by sweeping each column in turn."""
    return partial(tree.best_split, partial(best_split_in_column, sweep))
