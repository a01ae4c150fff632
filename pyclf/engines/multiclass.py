"""The engine of `chapters/multiclass.py`. It breaks ties, and copies no rows.

Votes can tie. So call |z| the margin of a win, let t_c be the sum of the margins by which class c
won, less those by which it lost, and give it

    score_c = votes_c + t_c / (3 (|t_c| + 1))                            (a)

The second term lies between -1/3 and 1/3, so it can break a tie and can never overturn a vote.

Below, 0 beats 1 by 1, 2 beats 0 by 3, and 1 beats 2 by 1. Each has one vote, t is -2, 0 and 2, and
class 0 scores 1 - 2/9:

    >>> [round(score, 2) for score in scores_from_votes(3, [-1.0, 3.0, -1.0])]
    [0.78, 1.0, 1.22]

A binary problem is given as the indices of its rows, so that their weights can follow them.
"""

from collections.abc import Iterator, Sequence
from math import fsum

from ..chapters.multiclass import pairs
from ..maths.functions import TIE
from ..maths.matrix import Vector

BinaryProblem = tuple[list[int], list[int]]  # the indices of some rows, and their classes, 0 or 1


def one_vs_one(y: Sequence[int], m: int) -> Iterator[BinaryProblem]:
    """For each pair of the m classes: the indices of its rows, and 1 for each in the second class.

    The rows keep their order, and those of the first class get 0.
    """
    members = [[i for i, label in enumerate(y) if label == c] for c in range(m)]
    for first, second in pairs(m):
        indices = sorted(members[first] + members[second])
        yield indices, [int(y[i] == second) for i in indices]


def votes_and_margins(m: int, z: Vector) -> tuple[list[int], list[float]]:
    """The pairs that each of m classes won, and its summed margin: votes_c and t_c of (a).

    z holds a score for each pair. Above 0 the second class wins, and otherwise the first.
    """
    votes = [0] * m
    margins: list[list[float]] = [[] for _ in range(m)]
    for (first, second), z_pair in zip(pairs(m), z):
        votes[second if z_pair > TIE else first] += 1
        margins[first].append(-z_pair)
        margins[second].append(z_pair)
    return votes, list(map(fsum, margins))


def scores_from_votes(m: int, z: Vector) -> list[float]:
    """Each class's score (a), from each pair's z: its votes, and a fraction that breaks ties."""
    votes, t = votes_and_margins(m, z)
    return [votes[c] + t[c] / (3 * (abs(t[c]) + 1)) for c in range(m)]
