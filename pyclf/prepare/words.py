"""Turn a message into the counts of its words.

A message uses few of all the words there are, so its row is a mapping that lists only those.

    >>> CountVectorizer().fit(["Win a prize", "see you"]).transform(["WIN, win or lose!"])
    [{'win': 2}]
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Optional

from ..core.errors import PyclfError, check_flag, check_whole
from ..core.table import Data, Table, as_table
from ..core.values import Cell, Row
from .steps import Transformer

WORD = re.compile(r"\w\w+")


def words(message: Cell) -> list[str]:
    """The runs of two or more letters or digits, with no regard to case."""
    return [] if message is None else WORD.findall(str(message).casefold())


@dataclass(eq=False, repr=False)
class CountVectorizer(Transformer):
    """Counts the words in a list of messages, or in the free-text columns of a table.

    `max_features` keeps only the commonest words. If no column is known to be free text, the
    category columns are counted instead, unless `free_text_only` is set.
    After `fit`, `vocabulary_` maps each word to its place in sorted order.
    """

    max_features: Optional[int] = None
    free_text_only: bool = False

    def check_settings(self) -> None:
        check_flag("free_text_only", self.free_text_only)
        if self.max_features is not None:
            check_whole("max_features", self.max_features, 1)

    def training_table(self, X: Data) -> Table:
        table = as_table(X)
        if self.free_text_only or "text" in table.kinds:
            return table
        if "category" not in table.kinds:
            raise PyclfError("X holds no text to count. Give a list of messages.")
        return replace(table, kinds=["text" if k == "category" else k for k in table.kinds])

    def text_columns(self) -> list[int]:
        return [j for j, kind in enumerate(self.schema_.kinds) if kind == "text"]

    def learn(self, rows: list[Row]) -> None:
        columns = self.text_columns()
        counts = Counter(word for j in columns for row in rows for word in words(row[j]))
        if columns and not counts:
            raise PyclfError("The text has no words. A word is two or more letters or digits.")
        commonest = sorted(counts, key=lambda word: (-counts[word], word))[: self.max_features]
        self.vocabulary_ = {word: place for place, word in enumerate(sorted(commonest))}

    def features_out(self) -> list[tuple[str, str]]:
        return [(name, "counts" if k == "text" else k) for name, k in self.schema_.features]

    def apply(self, rows: list[Row]) -> list[Row]:
        result = [list(row) for row in rows]
        for j in self.text_columns():
            for row in result:
                row[j] = dict(Counter(word for word in words(row[j]) if word in self.vocabulary_))
        return list(result)

    def get_feature_names_out(self, input_features: object = None) -> list[str]:
        """The words."""
        self.check_fitted()
        return list(self.vocabulary_)
