"""The measurements that show whether rows give each other away. `folds.py` acts on them.

Each compares a count with what chance would give. Most count pairs of rows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice, repeat
from math import comb, dist, inf, prod, sqrt
from operator import eq
from random import Random
from typing import NamedTuple

from ..chapters.confidence import mcnemar_z
from ..engines.preparation import non_missing
from ..maths.moments import deviation, mean
from ..table.table import Table
from ..table.values import Label, Row
from .columns import MANY

Keys = Sequence[Hashable]  # each row's group. Rows whose key is None belong to no group

CLEAR = 3  # standard errors, beyond which a difference is not put down to chance
MATTERS = 0.03  # a smaller difference in accuracy is not worth other folds
RECOGNISED = 0.3  # the share of rows whose nearest neighbour must be of their own group
SAMPLED_ROWS, SAMPLED_OF_A_GROUP, MOST_COORDINATES = 1000, 30, 100  # to look for neighbours


def is_clear_gain(gains: Sequence[float]) -> bool:
    """Whether one way to predict is clearly more accurate than another. Each row's gain is 1 if
    only the first way gets it right, -1 if only the second does, and otherwise 0 (McNemar's test).
    """
    first_wins = sum(gain for gain in gains if gain > 0)
    second_wins = -sum(gain for gain in gains if gain < 0)
    return mean(gains) > MATTERS and mcnemar_z(first_wins, second_wins) > CLEAR


def equal_pairs(values: Iterable[Hashable]) -> int:
    """The number of pairs of equal values.

    >>> equal_pairs("aaabb")
    4
    """
    return sum(comb(count, 2) for count in Counter(values).values())


class Pairs(NamedTuple):
    """Of some pairs of rows, how many agree in a column, and how many would by chance."""

    total: int
    agreeing: int
    by_chance: float

    @property
    def kappa(self) -> float:
        """Cohen's kappa: 0 if the pairs agree as chance would have it, and 1 if they all agree."""
        room = self.total - self.by_chance
        return (self.agreeing - self.by_chance) / room if room > 0 else 0.0

    @property
    def clearly_agree(self) -> bool:
        """Whether kappa is beyond chance, under which its standard error is 1 / sqrt(total)."""
        return self.kappa * sqrt(self.total) > CLEAR


def pairs_within(groups: Keys, values: Keys) -> Pairs:
    """How the pairs of rows that share a group agree in `values`. Missing ones are passed over.

    >>> pairs_within("ppqq", "aabb").kappa, pairs_within("ppqq", "abab").agreeing
    (1.0, 0)
    """
    rows = [pair for pair in zip(groups, values) if None not in pair]
    if len(rows) < 2:
        return Pairs(0, 0, 0.0)
    total, equal_values = map(equal_pairs, zip(*rows))
    return Pairs(total, equal_pairs(rows), total * equal_values / comb(len(rows), 2))


def meets_each_once(groups: Keys, occasions: Keys) -> bool:
    """Whether each group meets each occasion at most once, as a chick meets each day of weighing.

    Chance must give eight repeats or more, and there must be under a twentieth as many.
    """
    pairs = pairs_within(groups, occasions)
    return pairs.by_chance >= 8 and pairs.agreeing < pairs.by_chance / 20


def comes_in_runs(y: Sequence[Label]) -> bool:
    """Whether rows that stand close in this order share a class, while those further off do not.

    That is the mark of a series. If rows are merely sorted by class, or the class changes once and
    for all, rows that lie a fifth of a class apart agree nearly as often as close ones.

    >>> comes_in_runs("aaaaaabbbbbb" * 20), comes_in_runs("a" * 120 + "b" * 120)
    (True, False)
    """
    chance = equal_pairs(y) / max(1, comb(len(y), 2))

    def pairs_at(distances: range) -> Pairs:
        """How the pairs of rows that lie any of these distances apart agree in their class."""
        agree = [same for distance in distances for same in map(eq, y, y[distance:])]
        return Pairs(len(agree), sum(agree), chance * len(agree))

    block = len(y) // (5 * len(set(y)))
    close, far = pairs_at(range(1, 4)), pairs_at(range(block, 2 * block, block // 5 + 1))
    return close.clearly_agree and close.kappa > max(2 * MATTERS, 2 * far.kappa)


def coordinates(cells: Row, kind: str) -> list[list[float]]:
    """The columns that stand for one feature in a distance: a number is standardised, a category
    of few values is one-hot encoded, and anything else has none.
    """
    if kind == "category" and len(set(cells)) < MANY:
        return [[float(cell == value) for cell in cells] for value in dict.fromkeys(cells)]
    numbers = [cell if isinstance(cell, (int, float)) else None for cell in cells]
    if kind != "number" or len(set(non_missing(numbers))) < 2:
        return []
    centre = mean(non_missing(numbers))
    scale = deviation(non_missing(numbers), centre) or 1.0
    return [[0.0 if number is None else (number - centre) / scale for number in numbers]]


def sampled_groups(groups: Keys) -> list[list[int]]:
    """The rows of some groups, drawn at random. A sample of single rows would part the groups."""
    random = Random(0)
    members: dict[Hashable, list[int]] = {}
    for i in random.sample(range(len(groups)), len(groups)):
        members.setdefault(("alone", i) if groups[i] is None else groups[i], []).append(i)
    sample, size = [], 0
    for rows in random.sample(list(members.values()), len(members)):
        sample.append(rows[:SAMPLED_OF_A_GROUP])
        size += len(sample[-1])
        if size >= SAMPLED_ROWS:
            break
    return sample


class Neighbours(NamedTuple):
    """A row's nearest mate, which is of its own group, set against its nearest stranger."""

    mate_is_nearer: bool
    gain: int  # 1 if only the mate has the row's class, and -1 if only the stranger has


def nearest_neighbours(X: Table, y: Sequence[Label], groups: Keys) -> Iterator[Neighbours]:
    """The nearest mate and the nearest stranger, by the features of X, of the rows of a sample."""
    sample = sampled_groups(groups)
    rows = [i for members in sample for i in members]
    features = zip(zip(*X.take(rows)), X.kinds)
    axes = (axis for cells, kind in features for axis in coordinates(cells, kind))
    points = list(zip([0.0] * len(rows), *islice(axes, MOST_COORDINATES)))
    # For each of the rows, where its group begins and ends among them.
    spans: list[tuple[int, int]] = []
    for members in sample:
        spans += [(len(spans), len(spans) + len(members))] * len(members)

    for k in Random(0).sample(range(len(rows)), len(rows)):
        start, end = spans[k]
        if end - start in (1, len(rows)):  # it has no mate, or no stranger
            yield Neighbours(False, 0)
            continue
        distances = list(map(dist, repeat(points[k]), points))
        mate = min((m for m in range(start, end) if m != k), key=distances.__getitem__)
        to_mate = distances[mate]
        distances[start:end] = [inf] * (end - start)
        stranger = distances.index(min(distances))
        label = y[rows[k]]
        gain = (y[rows[mate]] == label) - (y[rows[stranger]] == label)
        yield Neighbours(to_mate < distances[stranger], gain)


def are_recognisable(X: Table, y: Sequence[Label], groups: Keys) -> bool:
    """Whether a model can score by recognising these groups from the features of X.

    No group has over a tenth of the rows, and yet three rows in ten have a mate for their nearest
    neighbour; and with the mates barred, the neighbour has the right class clearly less often.
    """
    if max(Counter(non_missing(groups)).values()) > len(y) / MANY:
        return False
    search = nearest_neighbours(X, y, groups)
    neighbours = list(islice(search, 100))
    if mean([row.mate_is_nearer for row in neighbours]) < RECOGNISED / 2:
        return False  # the other rows would not make up for these
    neighbours += search
    gains = [row.gain if row.mate_is_nearer else 0 for row in neighbours]
    return mean([row.mate_is_nearer for row in neighbours]) >= RECOGNISED and is_clear_gain(gains)


def copies_matter(X: Table, y: Sequence[Label], rows: Keys) -> bool:
    """Whether equal rows clearly change the accuracy: up if they share a class, and down if not.

    If chance would give a thirtieth as many copies, as among a few columns of few values, they do
    not count. New rows will be copies too, and to hold the copies back would be no fair test.
    """
    if 2 * (len(rows) - len(set(rows))) <= MATTERS * len(rows):
        return False
    if not {"text", "counts"} & {*X.kinds}:
        all_pairs = comb(len(rows), 2)
        by_chance = all_pairs * prod(equal_pairs(cells) / all_pairs for cells in zip(*X.rows))
        if equal_pairs(rows) < 30 * by_chance:
            return False
    gains = [row.gain for row in nearest_neighbours(X, y, rows)]
    return is_clear_gain(gains) or is_clear_gain([-gain for gain in gains])
