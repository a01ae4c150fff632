"""Weighing words by their rarity, as `chapters/bag_of_words.py` describes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from math import fsum, log, sqrt

from ..core.arrays import array_results
from ..core.formulas import Formula, compose
from ..engines.baseline import AnyRow
from ..maths.matrix import careful_dot
from ..maths.moments import Weights
from .words import CountVectorizer


def weigh_columns(columns: Sequence[int], idf: Mapping[str, float], row: AnyRow) -> AnyRow:
    """The row, with each count in these columns times its word's idf, and each bag of length 1."""
    cells = list(row)
    for j in columns:
        weights = [count * idf[word] for word, count in row[j].items()]
        length = sqrt(careful_dot(weights, weights))
        cells[j] = {word: weight / length for word, weight in zip(row[j], weights)}
    return cells


@array_results("idf_")
class TfidfVectorizer(CountVectorizer):
    """The counts of `CountVectorizer`, times idf = 1 + log((1 + n) / (1 + messages with the word)).

    After `fit`, `idf_` holds that for each word, in the order of `vocabulary_`.
    """

    idf_: list[float]

    def learn_terms(self, cut_rows: list[AnyRow], weights: Weights) -> None:
        """Find the vocabulary, and each word's inverse document frequency."""
        super().learn_terms(cut_rows, weights)
        n = len(self.text_columns()) * (fsum(weights) if weights else len(cut_rows))  # messages
        messages_with = self.term_totals(cut_rows, weights, set)
        self.idf_ = [
            1 + log((1 + n) / (1 + messages_with[term])) for term in self.vocabulary_terms()
        ]

    def formula_for_terms(self) -> Formula:
        """The function that counts the terms of one row, and weighs the counts by idf."""
        idf = dict(zip(self.vocabulary_, vars(self)["idf_"]))  # the stored list, never an array
        weigh = partial(weigh_columns, self.text_columns(), idf)
        return compose(super().formula_for_terms(), weigh)
