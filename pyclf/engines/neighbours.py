"""The engine of `chapters/neighbours.py`. It adds rules for ties, and votes weighted by distance.

Real data is full of ties, and taking "the first k" would let the order of the file choose among the
rows that are exactly as far as the k-th. Each row that is strictly nearer counts as a whole
neighbour. Choosing the rest of the k at random would be fair, and on average makes each tied row,
the k-th among them, this fraction of a neighbour:

    fraction = (k - number of nearer rows) / (number of tied rows)       (a)

So they get just that. A neighbour's vote is its fraction, or, to let the near count for more,

    vote = fraction / distance                                           (b)

If classes tie in the vote, the one whose neighbours are nearer in sum wins.

With k = 2 and x = 0, the row at 1 is one neighbour, and the rows at 2 and -2 are half of one each.
So class 0 has 1 + 1/2 of the 2 votes:

    >>> model = learn([[1], [2], [-2], [9]], [0, 0, 1, 1], k=2)
    >>> scores(model, [0]), predict(model, [0])
    ([0.75, 0.25], 0)
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import fsum, isinf
from typing import NamedTuple

from ..maths.distances import Distance, euclidean
from ..maths.functions import TIE
from ..maths.matrix import Matrix, Vector

NearestRows = list[tuple[float, int]]  # each row's distance and its index in X, the nearest first
# A neighbour's class, distance, fraction and vote. An export cannot make a named tuple.
Voter = tuple[int, float, float, float]


def rows_within(distances: Vector, radius: float) -> NearestRows:
    """The distances up to `radius`, each with its index, the shortest first.

    Distances that differ only by rounding, as 0.3 - 0.2 and 0.2 - 0.1 do, count as tied. `TIE`
    is that allowance: one part in a million million.
    """
    limit = radius * (1 + TIE)
    return sorted([(distance, i) for i, distance in enumerate(distances) if distance <= limit])


def nearest(X: Matrix, x: Vector, k: int, distance: Distance) -> NearestRows:
    """The k rows nearest to x and any that tie with the last, as (distance, index), in order.

    >>> nearest([[1], [2], [-2], [9]], [0], 2, euclidean)
    [(1.0, 0), (2.0, 1), (2.0, 2)]
    """
    distances = [distance(x, row) for row in X]
    return rows_within(distances, sorted(distances)[k - 1])


def neighbour_fractions(distances: Vector, k: int) -> list[float]:
    """How much of a neighbour each row is, by (a), given the distances that `nearest` found.

    >>> neighbour_fractions([1, 2, 2], k=2)
    [1.0, 0.5, 0.5]
    """
    shortest_tied = distances[k - 1] * (1 - TIE)
    nearer = len([distance for distance in distances if distance < shortest_tied])
    tied = len(distances) - nearer
    return [1.0] * nearer + [(k - nearer) / tied] * tied


def votes_by_distance(distances: Vector, fractions: Vector) -> list[float]:
    """Each neighbour's vote (b): its fraction over its distance.

    As a distance nears 0 its vote outgrows all others. So if some rows match exactly, or so nearly
    that their votes would overflow, then they alone vote.

    >>> votes_by_distance([1, 4], [1, 1]), votes_by_distance([0, 4], [1, 1])
    ([1.0, 0.25], [1, 0.0])
    """
    matches = [distance == 0 or isinf(len(fractions) / distance) for distance in distances]
    if any(matches):
        return [fraction if is_match else 0.0 for fraction, is_match in zip(fractions, matches)]
    return [fraction / distance for fraction, distance in zip(fractions, distances)]


def vote_shares(voters: Sequence[Voter], m: int) -> list[float]:
    """Each of the m classes' share (1) of the votes. With `fsum`, their order does not matter."""
    votes_by_class: list[list[float]] = [[] for _ in range(m)]
    for c, _, _, vote in voters:
        votes_by_class[c].append(vote)
    totals = list(map(fsum, votes_by_class))
    all_votes = fsum(totals)
    return [total / all_votes for total in totals]


def summed_distance(voters: Sequence[Voter], c: int) -> float:
    """The sum of the distances of the neighbours of class c, each times its fraction."""
    return fsum([fraction * distance for label, distance, fraction, _ in voters if label == c])


def winning_class(voters: Sequence[Voter], shares: Vector) -> int:
    """The class with the largest share of the votes.

    Of several, the one whose neighbours are nearest in sum wins; and of those, the first.
    """
    winning_share = max(shares) - TIE
    leaders = [c for c, share in enumerate(shares) if share >= winning_share]
    if len(leaders) == 1:
        return leaders[0]
    sums = [summed_distance(voters, c) for c in leaders]
    winning_sum = min(sums) * (1 + TIE)
    return min([c for c, total in zip(leaders, sums) if total <= winning_sum])


class Model(NamedTuple):
    """A way to search the training rows, their classes, and the settings of the vote."""

    search: Callable[[Vector, int, Distance], NearestRows]  # like `nearest`, with X filled in
    y: Sequence[int]
    m: int  # the number of classes
    k: int
    distance: Distance
    by_distance: bool  # whether votes are weighted by (b)


def voters_for(model: Model, x: Vector) -> list[Voter]:
    """The neighbours of x, the nearest first, each as (class, distance, fraction, vote)."""
    nearest_rows = model.search(x, model.k, model.distance)
    classes = [model.y[i] for _, i in nearest_rows]
    distances = [distance for distance, _ in nearest_rows]
    fractions = neighbour_fractions(distances, model.k)
    votes = votes_by_distance(distances, fractions) if model.by_distance else fractions
    return list(zip(classes, distances, fractions, votes))


def learn(
    X: Matrix,
    y: Sequence[int],
    k: int = 5,
    distance: Distance = euclidean,
    by_distance: bool = False,
) -> Model:
    """The model that keeps X, and searches it by measuring every row."""
    return Model(partial(nearest, X), y, max(y) + 1, k, distance, by_distance)


def scores(model: Model, x: Vector) -> list[float]:
    """Each class's share of the votes of the neighbours of x."""
    return vote_shares(voters_for(model, x), model.m)


def predict(model: Model, x: Vector) -> int:
    """The class that wins the vote of the neighbours of x."""
    voters = voters_for(model, x)
    return winning_class(voters, vote_shares(voters, model.m))
