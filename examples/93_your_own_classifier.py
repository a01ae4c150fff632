"""Your own classifier in twenty lines: write `learn` and `class_scores`, and inherit the rest."""

from collections.abc import Sequence
from math import dist
from statistics import mean

import pyclf


class NearestCentre(pyclf.Classifier[Sequence[float]]):
    """A row belongs to the class whose average row is nearest."""

    def learn(self, rows: list[Sequence[float]], y: list[int]) -> None:
        """The rows are checked floats, and y[i] is a class number from 0."""
        self.centres_ = []
        for c in range(len(self.classes_)):
            members = [row for row, label in zip(rows, y) if label == c]
            self.centres_.append([mean(column) for column in zip(*members)])

    def class_scores(self, row: Sequence[float]) -> list[float]:  # the highest wins
        return [-dist(row, centre) for centre in self.centres_]


X, y = pyclf.load_dataset("iris").split_target()
print(f"Cross-validated accuracy: {mean(pyclf.cross_val_score(NearestCentre(), X, y)):.2f}\n")
print(NearestCentre().fit(X, y).explain([6.0, 2.9, 4.5, 1.5]))
