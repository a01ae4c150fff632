"""The estimator of `chapters/neighbours.py` and `chapters/kdtree.py`."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from math import fsum, inf
from typing import Optional

from ..chapters.kdtree import Tree
from ..core.classifier import ShareClassifier
from ..core.estimator import cached, check_exportable
from ..core.explanation import MOST_EXPLANATION_LINES, Origin, Section
from ..core.formulas import Formula, compose
from ..core.sections import four_digits
from ..engines import kdtree, neighbours
from ..engines.distances import SparseDistances, has_many_rare_columns
from ..engines.neighbours import NearestRows, Voter
from ..guards.errors import PyclfError
from ..guards.settings import check_choice, check_number, check_whole_number
from ..maths.distances import DISTANCES, Distance, euclidean, manhattan, minkowski
from ..maths.matrix import Vector
from ..prepare.defaults import steps_for_scaled_numbers
from ..table.values import Row
from .family import Family, Size

MOST_KD_TREE_COLUMNS = 8  # with more, a kd-tree rules out too few rows to save time
BOX_SIZE = 32  # the most rows in a box of the kd-tree
MANY_TIES = 20  # voters beyond the k, which make a row's result worth remembering


def affordable_rows(size: Size) -> float:
    """The number of training rows on which kNN is cross-validated in about a minute.

    Each test row is compared with each training row. In very few features the kd-tree spares that,
    unless it must list many ties, as when the average row has 20 copies.
    """
    if size.width <= 4:
        different_rows = len(set(map(str, size.X)))
        if MANY_TIES * different_rows > len(size.X):
            return inf
    return 10**10 / (len(size.X) * (size.width + 20))


def sparse_nearest(
    distances_from: SparseDistances, x: Vector, k: int, distance: Distance
) -> NearestRows:
    """The k rows nearest to x and any that tie with the last, as (distance, index), in order.

    The distance is always Euclidean. That argument is there only because every search has it.
    """
    distances = distances_from(x)
    kth_distance = kdtree.k_smallest(k, distances)[-1]
    return neighbours.rows_within(distances, kth_distance)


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
        steps_for_scaled_numbers,
        not_for_text="distances between word counts mostly measure the lengths of the messages",
        affordable_rows=affordable_rows,
    )

    keeps_score_per_class = False

    def check_settings(self) -> None:
        """Refuse a bad setting, and once there are training rows, more neighbours than rows."""
        check_whole_number("n_neighbors", self.n_neighbors, 1)
        check_choice("weights", self.weights, ("uniform", "distance"))
        check_choice("metric", self.metric, [*DISTANCES, "minkowski"])
        check_number("p", self.p, zero=False)
        if self.p < 1:
            raise PyclfError(f"p must be 1 or more, not {self.p}. Or choose another metric.")
        check_choice("algorithm", self.algorithm, ("auto", "kd_tree", "brute"))
        if self.algorithm == "kd_tree" and self.metric == "cosine":
            raise PyclfError('A kd-tree cannot search by cosine distance. Use algorithm="auto".')
        if "rows_" in vars(self) and self.n_neighbors > len(self.rows_):
            n = len(self.rows_)
            raise PyclfError(
                f"n_neighbors={self.n_neighbors}, but there are only {n} rows to train on "
                f"(n_samples={n}). Lower n_neighbors, or give more rows."
            )

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        """Keep the rows and their classes, if there are as many as `n_neighbors`."""
        self.rows_ = list(map(tuple, rows))
        self.y_ = y
        self.check_settings()

    def distance_function(self) -> Distance:
        """The function that measures between two rows, as `metric` and `p` say."""
        if self.metric in DISTANCES:
            return DISTANCES[self.metric]
        if self.p == 1:
            return manhattan
        if self.p == 2:
            return euclidean
        return partial(minkowski, float(self.p))

    def brute_force_model(self) -> neighbours.Model:
        """The engine's model that measures every row and sorts, as an export does."""
        self.check_settings()  # one may have been assigned since the fit
        return neighbours.learn(
            self.rows_,
            self.y_,
            self.n_neighbors,
            self.distance_function(),
            by_distance=self.weights == "distance",
        )

    @cached
    def tree(self) -> Tree:
        """The kd-tree of the training rows.

        Where cuts would save no time it is one box, which still spares sorting all the distances.
        """
        cuts_save_time = len(self.rows_[0]) <= MOST_KD_TREE_COLUMNS and self.metric != "cosine"
        if cuts_save_time or self.algorithm == "kd_tree":
            return kdtree.build(self.rows_, BOX_SIZE)
        return kdtree.build(self.rows_, box_size=len(self.rows_))

    @cached
    def model(self) -> neighbours.Model:
        """The engine's model, with the quickest search that `algorithm` allows."""
        model = self.brute_force_model()
        if self.algorithm == "brute":
            return model
        may_skip_zeros = self.algorithm == "auto" and model.distance is euclidean
        if may_skip_zeros and has_many_rare_columns(self.rows_):
            return model._replace(search=partial(sparse_nearest, SparseDistances(self.rows_)))
        return model._replace(search=partial(kdtree.nearest, self.tree))

    def formula(self) -> Formula:
        """The function from a row to each class's share of the votes, by brute force."""
        return partial(neighbours.scores, self.brute_force_model())

    @cached
    def remembered_votes(self) -> dict[Vector, tuple[list[float], int]]:
        """The `shares_and_winner` of rows that met many ties. In such data the same rows recur."""
        return {}

    def shares_and_winner(self, row: Vector) -> tuple[list[float], int]:
        """Each class's share of the votes for a row, and the class that wins."""
        remembered = self.remembered_votes
        if remembered and tuple(row) in remembered:
            return remembered[tuple(row)]
        voters = neighbours.voters_for(self.model, row)
        shares = neighbours.vote_shares(voters, len(self.class_list))
        winner = neighbours.winning_class(voters, shares)
        if len(voters) > self.n_neighbors + MANY_TIES and len(remembered) < len(self.rows_):
            remembered[tuple(row)] = (shares, winner)
        return shares, winner

    def class_scores(self, row: Vector) -> list[float]:
        """Each class's share of the votes for a row."""
        shares, _ = self.shares_and_winner(row)
        return list(shares)  # a copy, since they may be remembered

    def predicted_index(self, row: Vector) -> int:
        """The number of the class that wins the vote. A tie goes to the nearer neighbours."""
        _, winner = self.shares_and_winner(row)
        return winner

    def exported(self, method: str) -> Formula:
        """The function that an export copies for a method. It breaks ties as the library does."""
        if method != "predict":
            return super().exported(method)
        check_exportable(self)
        predict = partial(neighbours.predict, self.brute_force_model())
        return compose(*self.schema_.exported(), predict)

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: who voted, and the count."""
        voters = neighbours.voters_for(self.model, row)
        return [self.neighbours_section(row, voters, origin), self.votes_section(row, voters)]

    def neighbours_section(self, row: Vector, voters: list[Voter], origin: Origin) -> Section:
        """The table of a row's nearest voters. Any more are summed in one line for each class."""
        nearest_rows = self.model.search(row, self.model.k, self.model.distance)
        lines: list[Row] = [
            (i + 1, origin.restore(self.rows_[i]), self.class_list[c], distance, vote)
            for (_, i), (c, distance, _, vote) in zip(nearest_rows, voters[:MOST_EXPLANATION_LINES])
        ]
        for c, label in enumerate(self.class_list):
            other_votes = votes_of_class(voters[MOST_EXPLANATION_LINES:], c)
            if other_votes:
                lines.append((f"{len(other_votes)} others", "", label, "", fsum(other_votes)))
        has_ties = any(fraction < 1 for _, _, fraction, _ in voters)
        footer = "The rows tied at the last distance share the places left." if has_ties else ""
        header = ("training row", "values", "class", "distance", "vote")
        return Section("Neighbours", header, lines, footer)

    def votes_section(self, row: Vector, voters: list[Voter]) -> Section:
        """The table of each class's votes for a row, its share, and its summed distance."""
        lines = [
            (label, fsum(votes_of_class(voters, c)), share, neighbours.summed_distance(voters, c))
            for c, (label, share) in enumerate(zip(self.class_list, self.class_scores(row)))
        ]
        all_votes = four_digits(fsum(vote for _, _, _, vote in voters))
        footer = f"share = votes / {all_votes}. A tie goes to the smaller summed distance."
        return Section("Votes", ("class", "votes", "share", "summed distance"), lines, footer)


def votes_of_class(voters: list[Voter], c: int) -> list[float]:
    """The votes of those voters that are of class c."""
    return [vote for label, _, _, vote in voters if label == c]
