"""k nearest neighbours: a row is probably what the rows most like it are.

If the probability of a class changes little from one place to the next, then the k training
rows nearest to x are much like k draws made at x itself, and the share of them in class c
estimates P(c | x). Give each neighbour i a vote:

    P(c | x) = (sum of the votes in class c) / (sum of all votes)        (1)
    vote_i   = place_i, or with distance weights, place_i / distance_i   (2)

A small k follows the data closely, noise and all. A large k averages the noise away, and the
detail with it; at k = n it is the baseline.

Usually place_i = 1. But real data is full of ties, and "the first k after sorting" lets the
order of the file choose the voters. Say that s rows are strictly nearer than the k-th, and t rows
are tied with it. Picking k - s of those t at random would be fair, and on average gives each

    place_i = (k - s) / t                                                (3)

so they get just that. A tied vote goes to the class whose neighbours are nearer in sum, and
then to the first label. Distances that differ only by rounding, as 0.3 - 0.2 and 0.2 - 0.1 do,
count as tied.

With k = 2, the row at 1 takes one place, and the two rows at distance 2 share the other:

    >>> model = KNeighborsClassifier(n_neighbors=2).fit([[1], [2], [-2], [9]], list("aabb"))
    >>> model.predict_proba([[0]])
    [[0.75, 0.25]]

Cost: fitting only stores the rows. A prediction measures all n of them, in n d steps for d
columns; for few columns, the search in `kdtree.py` takes about log n.

It fails on unscaled columns, where grams drown out millimetres, and among many columns that
say nothing, where all rows are about equally far apart.
"""

from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import NamedTuple

from ..core.base import ShareClassifier
from ..core.errors import PyclfError, check_choice, check_whole
from ..core.explanation import Origin, Section
from ..maths.distances import DISTANCES
from ..maths.functions import TIE
from ..maths.matrix import Vector
from . import kdtree, workings

FEW_COLUMNS = 8  # up to here a kd-tree pays
BOX_SIZE = 32


class Neighbour(NamedTuple):
    number: int  # of the training row, from 0
    label: int
    distance: float
    place: float
    vote: float


def places(distances: list[float], k: int) -> list[float]:
    """Equation (3), for sorted distances: the k nearest, and those tied with the last."""
    if len(distances) == k:
        return [1.0] * k
    nearer = sum(d < distances[k - 1] * (1 - TIE) for d in distances)
    tied = len(distances) - nearer
    return [1.0] * nearer + [(k - nearer) / tied] * tied


def weighted_by_distance(distances: list[float], places: list[float]) -> list[float]:
    """Equation (2). As a distance nears 0 its vote outgrows all others, so exact matches alone
    vote. Adding a small number to each distance would not do: small in what unit?
    """
    if distances[0] < 1e-300:  # zero, or so near that 1 / d would overflow
        return [place if d < 1e-300 else 0.0 for d, place in zip(distances, places)]
    return [place / d for d, place in zip(distances, places)]


def vote_shares(neighbours: list[Neighbour], classes: int) -> list[float]:
    """Equation (1). `fsum` gives the same total for any order of its terms."""
    votes: list[list[float]] = [[] for _ in range(classes)]
    for neighbour in neighbours:
        votes[neighbour.label].append(neighbour.vote)
    totals = list(map(fsum, votes))
    everyone = fsum(totals)
    return [total / everyone for total in totals]


def summed_distance(neighbours: list[Neighbour], c: int) -> float:
    """How far the neighbours of class c are in all, each counted for its place."""
    return fsum([n.place * n.distance for n in neighbours if n.label == c])


def winner(neighbours: list[Neighbour], classes: int) -> int:
    """The class with most votes; of several, the nearest; of those, the first."""
    if len({neighbour.label for neighbour in neighbours}) == 1:
        return neighbours[0].label  # no need to count
    shares = vote_shares(neighbours, classes)
    enough = max(shares) - TIE
    leaders = [c for c, share in enumerate(shares) if share >= enough]
    if len(leaders) == 1:
        return leaders[0]
    sums = [summed_distance(neighbours, c) for c in leaders]
    return next(c for c, total in zip(leaders, sums) if total <= min(sums) * (1 + TIE))


@dataclass(eq=False, repr=False)
class KNeighborsClassifier(ShareClassifier[Vector]):
    """k nearest neighbours.

    `weights` is "uniform" or "distance". `metric` is "euclidean", "manhattan", "chebyshev" or
    "cosine". `algorithm` ("auto", "kd_tree" or "brute") changes the speed, never the answer.
    """

    n_neighbors: int = 5
    weights: str = "uniform"
    metric: str = "euclidean"
    algorithm: str = "auto"

    def check_settings(self) -> None:
        check_whole("n_neighbors", self.n_neighbors, 1)
        check_choice("weights", self.weights, ("uniform", "distance"))
        check_choice("metric", self.metric, DISTANCES)
        check_choice("algorithm", self.algorithm, ("auto", "kd_tree", "brute"))
        if self.algorithm == "kd_tree" and self.metric == "cosine":
            raise PyclfError('A kd-tree cannot search by cosine distance. Use algorithm="auto".')

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        if self.n_neighbors > len(rows):
            raise PyclfError(
                f"n_neighbors={self.n_neighbors}, but there are only {len(rows)} rows to train on. "
                "Lower n_neighbors, or give more rows."
            )
        self.rows_, self.y_ = rows, y

    @cached_property
    def tree(self) -> kdtree.Tree:
        n, d = len(self.rows_), len(self.rows_[0])
        pays = d <= FEW_COLUMNS and self.metric != "cosine"
        cut = pays if self.algorithm == "auto" else self.algorithm == "kd_tree"
        return kdtree.build(self.rows_, BOX_SIZE if cut else n)

    def neighbours(self, row: Vector) -> list[Neighbour]:
        """The rows that vote, the nearest first."""
        found = kdtree.nearest(self.tree, row, self.n_neighbors, DISTANCES[self.metric])
        distances, numbers = [d for d, _ in found], [i for _, i in found]
        held = places(distances, self.n_neighbors)
        votes = weighted_by_distance(distances, held) if self.weights == "distance" else held
        return list(map(Neighbour, numbers, [self.y_[i] for i in numbers], distances, held, votes))

    def class_scores(self, row: Vector) -> list[float]:
        return vote_shares(self.neighbours(row), len(self.classes_))

    def choose(self, row: Vector) -> int:
        return winner(self.neighbours(row), len(self.classes_))

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        neighbours = self.neighbours(row)
        sums = [summed_distance(neighbours, c) for c in range(len(self.classes_))]
        return workings.votes(
            self.classes_, neighbours, self.rows_, origin, self.class_scores(row), sums
        )
