"""The estimator of `chapters/neighbours.py` and `chapters/kdtree.py`."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from math import fsum, inf
from typing import Optional

from ..chapters.kdtree import Tree
from ..core.classifier import ShareClassifier
from ..core.estimator import cached, check_exportable
from ..core.explanation import MOST_LINES, Origin, Section
from ..core.formulas import Formula, compose
from ..core.sections import four_digits
from ..engines import kdtree, neighbours
from ..engines.distances import SparseDistances, has_many_rare_columns
from ..guards.errors import PyclfError
from ..guards.settings import check_choice, check_number, check_whole
from ..maths.distances import DISTANCES, Distance, euclidean, manhattan, minkowski
from ..maths.matrix import Vector
from ..prepare.defaults import scaled_numbers
from ..table.values import Row
from .family import Family, Size

FEW_COLUMNS = 8  # up to here a kd-tree pays
BOX_SIZE = 32
FLOOD = 20  # tied rows


def sample(size: Size) -> float:
    """Each test row is compared with each training row. In very few features the kd-tree spares
    that, unless it must list a flood of ties.
    """
    quick = size.width <= 4 and 20 * len(set(map(str, size.X))) > len(size.X)
    return inf if quick else 10**10 / (len(size.X) * (size.width + 20))


def sparse_nearest(
    measure: SparseDistances, x: Vector, k: int, distance: Distance
) -> neighbours.Found:
    distances = measure(x)
    return neighbours.within(distances, kdtree.smallest(k, distances)[-1])


@dataclass(eq=False, repr=False)
class KNeighborsClassifier(ShareClassifier[Vector]):
    """k nearest neighbours.

    `weights` is "uniform" or "distance". `metric` is "euclidean", "manhattan", "chebyshev",
    "cosine", or "minkowski" with its power `p`. `algorithm` ("auto", "kd_tree" or "brute") changes
    the speed, never the answer.
    """

    n_neighbors: int = 5
    weights: str = "uniform"
    metric: str = "minkowski"
    algorithm: str = "auto"
    p: float = 2
    n_jobs: Optional[int] = None  # it makes no difference

    rows_: list[tuple[float, ...]] = field(init=False)
    y_: list[int] = field(init=False)

    family = Family(
        "knn",
        scaled_numbers,
        not_for_text="distances between word counts mostly measure the lengths of the messages",
        sample=sample,
    )

    per_class = False

    def check_settings(self) -> None:
        check_whole("n_neighbors", self.n_neighbors, 1)
        check_choice("weights", self.weights, ("uniform", "distance"))
        check_choice("metric", self.metric, [*DISTANCES, "minkowski"])
        check_number("p", self.p, zero=False)
        if self.p < 1:
            raise PyclfError(f"p must be 1 or more, not {self.p}. Or choose another metric.")
        check_choice("algorithm", self.algorithm, ("auto", "kd_tree", "brute"))
        if self.algorithm == "kd_tree" and self.metric == "cosine":
            raise PyclfError('A kd-tree cannot search by cosine distance. Use algorithm="auto".')
        if "rows_" in vars(self) and self.n_neighbors > (rows := len(self.rows_)):
            raise PyclfError(
                f"n_neighbors={self.n_neighbors}, but there are only {rows} rows to train on "
                f"(n_samples={rows}). Lower n_neighbors, or give more rows."
            )

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        self.rows_, self.y_ = list(map(tuple, rows)), y
        self.check_settings()

    def plain(self) -> neighbours.Model:
        """The model that measures every row and sorts, as an export does."""
        self.check_settings()  # one may have been assigned since the fit
        named: dict[float, Distance] = {1: manhattan, 2: euclidean}
        by_power = named.get(self.p, partial(minkowski, float(self.p)))
        distance, by_distance = DISTANCES.get(self.metric, by_power), self.weights == "distance"
        return neighbours.learn(self.rows_, self.y_, self.n_neighbors, distance, by_distance)

    @cached
    def tree(self) -> Tree:
        """Where splits do not pay, a tree of one box still spares the sort of all the distances."""
        pays = len(self.rows_[0]) <= FEW_COLUMNS and self.metric != "cosine"
        cut = pays or self.algorithm == "kd_tree"
        return kdtree.build(self.rows_, BOX_SIZE if cut else len(self.rows_))

    @cached
    def model(self) -> neighbours.Model:
        plain = self.plain()
        if self.algorithm == "brute":
            return plain
        if (
            self.algorithm == "auto"
            and plain.distance is euclidean
            and has_many_rare_columns(self.rows_)
        ):
            return plain._replace(search=partial(sparse_nearest, SparseDistances(self.rows_)))
        return plain._replace(search=partial(kdtree.nearest, self.tree))

    def formula(self) -> Formula:
        return partial(neighbours.scores, self.plain())

    @cached
    def remembered(self) -> dict[Vector, tuple[list[float], int]]:
        """The results for rows that met a flood of ties. In such data the same rows keep coming."""
        return {}

    def result(self, row: Vector) -> tuple[list[float], int]:
        """The shares of the vote, and the winner."""
        if self.remembered and tuple(row) in self.remembered:
            return self.remembered[tuple(row)]
        voters = neighbours.voters(self.model, row)
        shares = neighbours.vote_shares(voters, len(self.class_list))
        found = shares, neighbours.winner(voters, shares)
        if len(voters) > self.n_neighbors + FLOOD and len(self.remembered) < len(self.rows_):
            self.remembered[tuple(row)] = found
        return found

    def class_scores(self, row: Vector) -> list[float]:
        return list(self.result(row)[0])

    def choose(self, row: Vector) -> int:
        return self.result(row)[1]

    def exported(self, method: str) -> Formula:
        if method != "predict":
            return super().exported(method)
        check_exportable(self)
        return compose(*self.schema_.exported(), partial(neighbours.predict, self.plain()))

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """Who voted, and the count."""
        found = self.model.search(row, self.model.k, self.model.distance)
        voters, scores = neighbours.voters(self.model, row), self.class_scores(row)
        lines: list[Row] = [
            (i + 1, origin.restore(self.rows_[i]), self.class_list[c], distance, vote)
            for (_, i), (c, distance, _, vote) in zip(found, voters[:MOST_LINES])
        ]
        totals: list[Row] = []
        for c, label in enumerate(self.class_list):
            rest = [vote for own, _, _, vote in voters[MOST_LINES:] if own == c]
            if rest:
                lines.append((f"{len(rest)} others", "", label, "", fsum(rest)))
            total = fsum(vote for own, _, _, vote in voters if own == c)
            totals.append((label, total, scores[c], neighbours.summed_distance(voters, c)))
        shared = any(share < 1 for _, _, share, _ in voters)
        note = "The rows tied at the last distance share the places left." if shared else ""
        everyone = four_digits(fsum(vote for *_, vote in voters))
        rule = f"share = votes / {everyone}. A tie goes to the smaller summed distance."
        return [
            Section(
                "Neighbours", ("training row", "values", "class", "distance", "vote"), lines, note
            ),
            Section("Votes", ("class", "votes", "share", "summed distance"), totals, rule),
        ]
