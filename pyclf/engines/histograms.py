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
from .tree import ROUNDING, Group, Recipe, Split, threshold_between


def bins_of(column: AnyRow, weights: Vector, count: int) -> list[AnyRow]:
    """A number column's different values, in at most `count` runs of about equal weight."""
    totals: dict[float, float] = defaultdict(float)
    for cell, weight in zip(column, weights):
        if cell is not None:
            totals[cell] += weight
    bins: list[list[float]] = []
    left, room = sum(totals.values()), 0.0
    for place, value in enumerate(sorted(totals)):
        free = count - len(bins)
        if free and (totals[value] > 2 * room or len(totals) - place <= free):
            bins.append([])
            room = left / free
        bins[-1].append(value)
        left, room = left - totals[value], room - totals[value]
    return list(bins)


def tail_cut(
    values: Vector, y: Sequence[int], weights: Vector, rows: Sequence[int], totals: Vector
) -> Optional[tuple[float, float]]:
    """The two values between which it is best, by Gini, to part the first of these rows from all
    the others. `totals` holds each class's weight in the whole table.
    """
    left, n_left, n, best, found = [0.0] * len(totals), 0.0, sum(totals), 0.0, None
    for i, following in zip(rows, rows[1:]):
        left[y[i]], n_left = left[y[i]] + weights[i], n_left + weights[i]
        if values[i] != values[following] and n_left < n * (1 - ROUNDING):
            right = add(totals, left, -1)
            gain = dot(left, left) / n_left + dot(right, right) / (n - n_left)
            if gain > best + ROUNDING:
                best, found = gain, (values[i], values[following])
    return found


def with_tails(
    bins: list[AnyRow], column: AnyRow, y: Sequence[int], weights: Vector
) -> list[AnyRow]:
    """A rare class often lives at a column's very end, inside one bin. So each end gets a cut of
    its own, the best within a sixteenth of the rows.
    """
    if all(len(own) == 1 for own in bins):
        return bins
    order = sorted((i for i, cell in enumerate(column) if cell is not None), key=column.__getitem__)
    totals, size = class_counts(max(y) + 1, y, weights), len(order) // 16 + 2
    cuts = (
        tail_cut(column, y, weights, rows, totals) for rows in (order[:size], order[::-1][:size])
    )
    for low in map(min, filter(None, cuts)):
        parts = ((own[: bisect(own, low)], own[bisect(own, low) :]) for own in bins)
        bins = [part for pair in parts for part in pair if part]
    return bins


def best_cut(sums: Sequence[complex]) -> tuple[float, int]:
    """The highest (2) among the cuts between these bins, and the number of bins on the left of the
    first such cut. A bin is a complex number, with G as its real part and n as its imaginary part.
    """
    *lefts, total = accumulate(sums)
    G, n, to_beat, size = total.real, total.imag, -1.0, 0
    for place, left in enumerate(lefts, 1):
        G_left, n_left = left.real, left.imag
        G_right = G - G_left
        gain = G_left * G_left / n_left + G_right * G_right / (n - n_left)
        if gain > to_beat:
            to_beat, size = gain + ROUNDING, place
    return to_beat - ROUNDING, size


class Histograms:
    """The bins of all the columns lie in one list. A complex number serves as a pair of sums that
    one `+` adds: G is its real part, and n its imaginary part.
    """

    def __init__(
        self,
        X: Sequence[AnyRow],
        weights: Vector,
        categories: Container[int],
        count: int,
        y: Sequence[int],
    ) -> None:
        self.bins: list[AnyRow] = []  # the values in each bin
        self.spans: list[range] = []  # the bins of each column; the one after them is for None
        places = []
        for j, column in enumerate(zip(*X)):
            own = (
                [[v] for v in sorted_values(non_missing(column))]
                if j in categories
                else with_tails(bins_of(column, weights, count), column, y, weights)
            )
            start = len(self.bins)
            self.bins += [*own, [None]]
            self.spans.append(range(start, start + len(own)))
            place = {v: b for b in range(start, len(self.bins)) for v in self.bins[b]}
            places.append([place[cell] for cell in column])
        self.places = list(zip(*places))  # the bins of each row
        self.members: list[list[int]] = [[] for _ in self.bins]  # the rows of each bin
        for i, own_bins in enumerate(self.places):
            for b in own_bins:
                self.members[b].append(i)
        self.sizes = [sum([weights[i] for i in rows]) for rows in self.members]
        self.empty = ROUNDING * sum(weights) / len(X)  # less weight than this is only rounding
        self.known: dict[Group, list[complex]] = {}

    def of_all(self, root: Group) -> list[complex]:
        """The histogram of all the rows, in which n is the same for every tree."""
        pulls = times(root.y, root.weights)
        G = [sum([pulls[i] for i in rows]) for rows in self.members]
        return list(map(complex, G, self.sizes))

    def of(self, group: Group) -> list[complex]:
        """A group's histogram: by subtraction if its sibling is smaller, and otherwise counted."""
        if group not in self.known:
            if group.relatives and len(group.relatives[1].y) < len(group.y):
                rest, empty = map(sub, *map(self.of, group.relatives)), self.empty
                sums = [pair if pair.imag > empty else 0j for pair in rest]
            else:
                sums, places = [0j] * len(self.bins), self.places
                for x, r, weight in zip(group.X, group.y, group.weights):
                    pair = (r + 1j) * weight
                    for b in places[x[-1]]:
                        sums[b] += pair
            self.known[group] = sums
        return self.known[group]

    def search(self, group: Group, recipe: Recipe) -> Optional[Split]:
        """With a bin for each value, as good a split as trying every one would find."""
        if not group.relatives:
            self.known = {group: self.of_all(group)}  # a new tree
        sums, highest, best = self.of(group), -inf, None
        for j in recipe.columns():
            span = self.spans[j]
            used = list(compress(span, sums[span.start : span.stop]))
            missing = [span.stop] if sums[span.stop] else []
            if j in recipe.categories:
                orders = [sorted(used + missing, key=lambda b: sums[b].real / sums[b].imag)]
            else:
                orders = [used + missing, missing + used] if missing else [used]
            for order in orders:
                gain, size = best_cut([sums[b] for b in order]) if order[1:] else (0, 0)
                if size and gain > highest + ROUNDING:
                    highest, best = gain, (j, order, size)
        return best and self.split_at(*best, recipe)

    def split_at(self, j: int, order: list[int], size: int, recipe: Recipe) -> Split:
        """The split that sends the first `size` of these bins left."""
        left, right = ([self.bins[b] for b in own] for own in (order[:size], order[size:]))
        if j in recipe.categories:
            return Split(j, None, {self.bins[b][0]: b in order[:size] for b in sorted(order)})
        low, high = left[-1][-1], right[0][0]
        if low is None:  # the missing values alone, which could as well stand on the right
            return Split(j, threshold_between(0, inf), {None: False})
        sides = {None: [None] in left} if [None] in left + right else {}
        return Split(j, threshold_between(low, inf if high is None else high), sides)
