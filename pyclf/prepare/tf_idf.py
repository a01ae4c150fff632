"""Weighing words by their rarity, as `chapters/bag_of_words.py` describes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import fsum, log, sqrt

from ..core.arrays import array_results
from ..core.formulas import Formula, compose
from ..engines.baseline import AnyRow
from ..maths.moments import Weights
from .words import CountVectorizer


def weigh_columns(columns: Sequence[int], idf: Mapping[str, float], row: AnyRow) -> AnyRow:
    """The row, with each count in these columns times its word's idf, and each bag of length 1."""
    cells = list(row)
    for j in columns:
        weighted = {word: count * idf[word] for word, count in row[j].items()}
        length = sqrt(fsum([value * value for value in weighted.values()]))
        cells[j] = {word: value / length for word, value in weighted.items()}
    return cells


@array_results("idf_")
class TfidfVectorizer(CountVectorizer):
    """The counts of `CountVectorizer`, times idf = 1 + log((1 + n) / (1 + messages with the word)).

    After `fit`, `idf_` holds that for each word, in the order of `vocabulary_`.
    """

    idf_: list[float]

    def learn(self, rows: list[AnyRow], weights: Weights = None) -> None:
        """Find the vocabulary, and each word's inverse document frequency."""
        super().learn(rows, weights)
        count_words = super().formula()
        columns = self.text_columns()
        n = 0.0  # the number of messages, each counted by its weight
        messages_with: Counter[str] = Counter()
        for row, weight in zip(map(count_words, rows), weights or [1.0] * len(rows)):
            for j in columns:
                messages_with.update(dict.fromkeys(row[j], weight))
                n += weight
        self.idf_ = [1 + log((1 + n) / (1 + messages_with[word])) for word in self.vocabulary_]

    def formula(self) -> Formula:
        """The function that counts the words of one row, and weighs the counts by idf."""
        idf = dict(zip(self.vocabulary_, vars(self)["idf_"]))  # the stored list, never an array
        return compose(super().formula(), partial(weigh_columns, self.text_columns(), idf))
