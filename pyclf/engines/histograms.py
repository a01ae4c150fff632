"""The search for a split of `chapters/boosting.py`, made fast.

Hundreds of trees are grown on the same rows, so it pays to sort each feature only once, into a few
dozen bins, and to split only between bins. The chapter's gain (2) needs only G and n for each bin:
a histogram. Better still, a node's histogram is its parent's less its sibling's, so only the
smaller of two siblings is ever counted. Categories are sorted by their mean residual, which, as in
`splitting.py`, makes the best split a cut in that order.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import accumulate, compress
from math import inf
from operator import sub
from typing import Optional

from ..maths.matrix import Vector, add, dot, times
from .baseline import AnyRow, class_counts
from .preparation import non_missing, sorted_values
from .tree import ANY_NUMBER, ROUNDING, Group, Recipe, Split, threshold_between

TAIL_SHARE = 1 / 16  # of the rows, at each end of a column, among which an extra cut is sought

Bin = AnyRow  # the values of one column that no split separates, in order
# For each bin, two sums over its rows: G, of the weighted residuals, and n, of the weights. They
# are held as the complex number G + n j, so that one `+` adds both.
Histogram = list[complex]


def equal_weight_bins(column: AnyRow, weights: Vector, count: int) -> list[Bin]:
    """A number column's different values, in order, in at most `count` bins of about equal weight.

    A value joins the last bin if half of its weight fits, unless there are bins enough for each of
    the remaining values to have one. Missing values are left out.
    """
    weight_of_value: dict[float, float] = defaultdict(float)
    for cell, weight in zip(column, weights):
        if cell is not None:
            weight_of_value[cell] += weight
    bins: list[list[float]] = []
    remaining_weight = sum(weight_of_value.values())
    room_in_bin = 0.0
    for index, value in enumerate(sorted(weight_of_value)):
        weight = weight_of_value[value]
        remaining_bins = count - len(bins)
        remaining_values = len(weight_of_value) - index
        if remaining_bins and (weight > 2 * room_in_bin or remaining_values <= remaining_bins):
            bins.append([])
            room_in_bin = remaining_weight / remaining_bins
        bins[-1].append(value)
        remaining_weight -= weight
        room_in_bin -= weight
    return list(bins)


def best_tail_cut(
    values: Vector, y: Sequence[int], weights: Vector, tail: Sequence[int], class_totals: Vector
) -> Optional[tuple[float, float]]:
    """The two values on either side of the best cut, by Gini, near one end of a column, or None.

    `tail` lists the indices of the rows at that end, from the outside in. A cut separates the first
    few of them from all the other rows. `class_totals` holds each class's weight in the table.
    """
    n = sum(class_totals)
    outside = [0.0] * len(class_totals)  # each class's weight beyond the cut
    n_outside = 0.0
    best_gain, best_cut = 0.0, None
    for i, next_i in zip(tail, tail[1:]):
        outside[y[i]] += weights[i]
        n_outside += weights[i]
        if values[i] != values[next_i] and n_outside < n * (1 - ROUNDING):
            inside = add(class_totals, outside, -1)
            gain = dot(outside, outside) / n_outside + dot(inside, inside) / (n - n_outside)
            if gain > best_gain + ROUNDING:
                best_gain, best_cut = gain, (values[i], values[next_i])
    return best_cut


def cut_bins_above(value: float, bins: list[Bin]) -> list[Bin]:
    """The bins, with the one that holds `value` cut in two just above it.

    >>> cut_bins_above(3, [[1, 2], [3, 4, 5]])
    [[1, 2], [3], [4, 5]]
    """
    parts = []
    for values in bins:
        index = bisect(values, value)
        parts += [values[:index], values[index:]]
    return [part for part in parts if part]


def with_tail_cuts(bins: list[Bin], column: AnyRow, y: Sequence[int], weights: Vector) -> list[Bin]:
    """The bins of a number column, with an extra cut near each end where that best splits y.

    A rare class often lies at a column's very end, and would otherwise be lost inside one bin.
    """
    if all(len(values) == 1 for values in bins):
        return bins
    order = sorted((i for i, cell in enumerate(column) if cell is not None), key=column.__getitem__)
    class_totals = class_counts(max(y) + 1, y, weights)
    tail_size = int(TAIL_SHARE * len(order)) + 2  # a cut needs two rows
    for tail in (order[:tail_size], order[::-1][:tail_size]):
        cut = best_tail_cut(column, y, weights, tail, class_totals)
        if cut:
            bins = cut_bins_above(min(cut), bins)
    return bins


def best_cut_between_bins(histogram: Histogram) -> tuple[float, int]:
    """The highest gain (2) of any cut between these bins, and the number of bins on its left.

    Of equal cuts the first is taken. Each bin is the complex number G + n j.
    """
    *left_sums, total = accumulate(histogram)
    G, n = total.real, total.imag
    gain_to_beat, best_size = -1.0, 0
    for size, left in enumerate(left_sums, 1):
        G_left, n_left = left.real, left.imag
        G_right = G - G_left
        gain = G_left * G_left / n_left + G_right * G_right / (n - n_left)
        if gain > gain_to_beat:
            gain_to_beat, best_size = gain + ROUNDING, size
    return gain_to_beat - ROUNDING, best_size


class Histograms:
    """The rows of a table sorted into bins, to `search` quickly for the splits of boosted trees.

    The bins of all the columns lie in one list, and b is an index in it. Each row of a group that
    is searched must end in its own index in X, as in `boosting.boosting_rounds`.
    """

    def __init__(
        self,
        X: Sequence[AnyRow],
        weights: Vector,
        categories: Container[int],
        bin_count: int,
        y: Sequence[int],
    ) -> None:
        """Give each category a bin, and each number column about `bin_count` bins."""
        self.bins: list[Bin] = []
        self.spans: list[range] = []  # the bins of each column. The next is for its missing values
        bin_indices_by_column = []
        for j, column in enumerate(zip(*X)):
            if j in categories:
                bins: list[Bin] = [[value] for value in sorted_values(non_missing(column))]
            else:
                bins = equal_weight_bins(column, weights, bin_count)
                bins = with_tail_cuts(bins, column, y, weights)
            start = len(self.bins)
            self.bins += [*bins, [None]]
            self.spans.append(range(start, start + len(bins)))
            bin_of = {value: b for b in range(start, len(self.bins)) for value in self.bins[b]}
            bin_indices_by_column.append([bin_of[cell] for cell in column])
        self.bins_of_row = list(zip(*bin_indices_by_column))
        self.rows_of_bin: list[list[int]] = [[] for _ in self.bins]
        for i, bin_indices in enumerate(self.bins_of_row):
            for b in bin_indices:
                self.rows_of_bin[b].append(i)
        self.bin_weights = [sum([weights[i] for i in rows]) for rows in self.rows_of_bin]
        self.negligible_weight = ROUNDING * sum(weights) / len(X)  # so little is only rounding
        self.cache: dict[Group, Histogram] = {}  # for the tree that is being grown

    def root_histogram(self, root: Group) -> Histogram:
        """The histogram of all the rows. Only G is summed, since n is the same for every tree."""
        weighted_residuals = times(root.y, root.weights)
        G = [sum([weighted_residuals[i] for i in rows]) for rows in self.rows_of_bin]
        return list(map(complex, G, self.bin_weights))

    def counted_histogram(self, group: Group) -> Histogram:
        """A group's histogram, made by adding each of its rows to its bin in every column."""
        histogram = [0j] * len(self.bins)
        bins_of_row = self.bins_of_row
        for x, residual, weight in zip(group.X, group.y, group.weights):
            G_and_n = (residual + 1j) * weight
            for b in bins_of_row[x[-1]]:  # x[-1] is the row's index
                histogram[b] += G_and_n
        return histogram

    def histogram_of(self, group: Group) -> Histogram:
        """A group's histogram: its parent's less its sibling's if that is smaller, else counted."""
        if group not in self.cache:
            parent, sibling = group.parent, group.sibling
            if parent and sibling and len(sibling.y) < len(group.y):
                differences = map(sub, self.histogram_of(parent), self.histogram_of(sibling))
                negligible = self.negligible_weight
                self.cache[group] = [sums if sums.imag > negligible else 0j for sums in differences]
            else:
                self.cache[group] = self.counted_histogram(group)
        return self.cache[group]

    def bin_orders(self, j: int, histogram: Histogram, recipe: Recipe) -> list[list[int]]:
        """The orders in which to line up the occupied bins of column j, to look for a cut.

        Categories go by their mean residual G / n. Numbers keep their order, with any missing
        values last, and then first.
        """
        span = self.spans[j]
        occupied = list(compress(span, histogram[span.start : span.stop]))
        missing = [span.stop] if histogram[span.stop] else []
        if j in recipe.categories:
            return [sorted(occupied + missing, key=lambda b: histogram[b].real / histogram[b].imag)]
        return [occupied + missing, missing + occupied] if missing else [occupied]

    def search(self, group: Group, recipe: Recipe) -> Optional[Split]:
        """The split between bins with the highest gain (2), or None if the rows cannot be split.

        With a bin for each value, it is as good a split as trying every one would find.
        """
        if group.parent is None:  # a new tree
            self.cache = {group: self.root_histogram(group)}
        histogram = self.histogram_of(group)
        best_gain, best_cut = -inf, None
        for j in recipe.columns():
            for order in self.bin_orders(j, histogram, recipe):
                if len(order) > 1:
                    gain, size = best_cut_between_bins([histogram[b] for b in order])
                    if size and gain > best_gain + ROUNDING:
                        best_gain, best_cut = gain, (j, order, size)
        if best_cut is None:
            return None
        j, order, size = best_cut
        return self.split_at(j, order, size, recipe)

    def split_at(self, j: int, order: list[int], size: int, recipe: Recipe) -> Split:
        """The split on column j that sends the first `size` of the bins in `order` left."""
        if j in recipe.categories:
            sides = {value: b in order[:size] for b in sorted(order) for value in self.bins[b]}
            return Split(j, None, sides)
        left_bins = [self.bins[b] for b in order[:size]]
        right_bins = [self.bins[b] for b in order[size:]]
        below_cut, above_cut = left_bins[-1][-1], right_bins[0][0]
        if below_cut is None:  # the missing values alone, which could as well stand on the right
            return Split(j, ANY_NUMBER, {None: False})
        threshold = threshold_between(below_cut, inf if above_cut is None else above_cut)
        has_missing_values = [None] in left_bins + right_bins
        return Split(j, threshold, {None: [None] in left_bins} if has_missing_values else {})
