"""Counting words, as `chapters/bag_of_words.py` describes it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import repeat
from typing import Optional
from unicodedata import normalize

from ..chapters.bag_of_words import bag
from ..core.formulas import Formula
from ..core.inputs import Data, as_table
from ..core.transformer import Transformer
from ..guards.errors import PyclfError
from ..guards.limits import check_limit
from ..guards.settings import check_flag, check_whole
from ..maths.moments import Weights
from ..maths.text import LETTER, accent_rank, is_word, part_played, pieces
from ..table.preparation import Preparation
from ..table.table import Table
from ..table.values import Row

Cut = Callable[[str], list[str]]


@lru_cache(maxsize=10_000)
def folded(character: str) -> str:
    return character.casefold()


@lru_cache(maxsize=10_000)
def is_letter(character: str) -> bool:
    return character.isalnum() or character == "_"


def simple_pieces(message: str, fold: bool = True) -> list[str]:
    """The runs of letters or digits in a message, and nothing else."""
    message = "".join(map(folded, message)) if fold else message
    text = "".join([c if is_letter(c) else " " for c in message])
    return [piece for piece in text.split(" ") if piece]


def simple_words(message: str, fold: bool = True) -> list[str]:
    """Those runs that have two characters or more, as in scikit-learn."""
    return [piece for piece in simple_pieces(message, fold) if len(piece) > 1]


def is_lone_letter(piece: str) -> bool:
    """Whether a piece of a message is one letter or digit, with nothing but accents after it."""
    return part_played(piece[0]) == LETTER and all(map(accent_rank, piece[1:]))


def terms(
    cut: Callable[[str, bool], list[str]],
    fold: bool,
    stop_words: Mapping[str, bool],
    lengths: Sequence[int],
    single_characters: bool,
    message: str,
) -> list[str]:
    """The words of a message that are no stop words, and their runs of these lengths."""
    words = [piece for piece in cut(message, fold) if piece not in stop_words]
    found = words if 1 in lengths else []
    joined = words if single_characters else [word for word in words if not is_lone_letter(word)]
    for n in lengths:
        if n > 1:
            found = found + [" ".join(joined[i : i + n]) for i in range(len(joined) - n + 1)]
    return found


def count_columns(columns: Sequence[int], cut: Cut, vocabulary: Mapping[str, str], row: Row) -> Row:
    """Replace the message in each of these columns by its bag of words. The vocabulary leads from
    a word as `cut` gives it to that word as it is shown.
    """
    cells = list(row)
    for j in columns:
        found = [] if row[j] is None else cut(str(row[j]))
        cells[j] = bag([vocabulary[piece] for piece in found if piece in vocabulary])
    return cells


@dataclass(eq=False, repr=False)
class CountVectorizer(Transformer):
    """Turn a message into the counts of its words.

    A message uses few of all the words there are, so its row is a mapping that lists only those.

    >>> CountVectorizer().fit(["Win a prize", "see you"]).transform(["WIN, win or lose!"])
    [{'win': 2}]

    Counts the words in a list of messages, or in the free-text columns of a table.

    `max_features` keeps only the commonest words. If no column is known to be free text, the
    category columns are counted instead, unless `free_text_only` is set.
    Without `any_script`, marks, emoji and scripts with no spaces get no care.
    With `single_characters`, a lone letter or digit is a word, as in "vitamin A".
    `ngram_range=(1, 2)` also counts pairs of neighbouring words, once `stop_words` are out.
    After `fit`, `vocabulary_` maps each word to its place in sorted order.
    """

    max_features: Optional[int] = None
    free_text_only: bool = False
    any_script: bool = True
    lowercase: bool = True
    stop_words: Optional[list[str]] = None
    ngram_range: tuple[int, int] = (1, 1)
    single_characters: bool = False

    formerly = {"any_script": False}

    vocabulary_: dict[str, int] = field(init=False)

    def check_settings(self) -> None:
        check_flag("free_text_only", self.free_text_only)
        check_flag("any_script", self.any_script)
        check_flag("lowercase", self.lowercase)
        check_flag("single_characters", self.single_characters)
        stops = [] if self.stop_words is None else self.stop_words
        if not isinstance(stops, (list, tuple)) or not all(isinstance(own, str) for own in stops):
            raise PyclfError(
                'Give stop_words as a list, such as ["the", "of"]. pyclf has none of its own.'
            )
        if not isinstance(self.ngram_range, (list, tuple)) or len(self.ngram_range) != 2:
            raise PyclfError("Give ngram_range the fewest and the most words, as in (1, 2).")
        check_whole("The start of ngram_range", self.ngram_range[0], 1)
        check_whole("The end of ngram_range", self.ngram_range[1], self.ngram_range[0])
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

    def cut(self) -> Cut:
        simple = simple_pieces if self.single_characters else simple_words
        cut, (low, high) = pieces if self.any_script else simple, self.ngram_range
        if self.lowercase and not self.stop_words and high == 1:
            return cut
        stops = {part: True for word in self.stop_words or () for part in cut(word, self.lowercase)}
        lengths = list(range(low, high + 1))
        return partial(terms, cut, self.lowercase, stops, lengths, self.single_characters)

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        columns = self.text_columns()
        size, (low, high) = sum(len(str(row[j])) for j in columns for row in rows), self.ngram_range
        check_limit("characters of text", size * (low + high) * (high - low + 1) // 2)
        cut = self.cut()
        counts: dict[str, float] = defaultdict(float)
        for j in columns:
            for row, weight in zip(rows, weights or repeat(1.0)):
                for word in cut(str(row[j])) if row[j] is not None else ():
                    counts[word] += weight
        if self.any_script:
            counts = {normalize("NFC", piece): count for piece, count in counts.items()}
        if not self.single_characters:
            counts = {word: count for word, count in counts.items() if is_word(word)}
        if columns and not counts:
            least = "one" if self.single_characters else "two"
            raise PyclfError(f"The text has no words. A word is {least} or more letters or digits.")
        kept = sorted(counts, key=lambda word: (-counts[word], word))[: self.max_features]
        self.vocabulary_ = {word: place for place, word in enumerate(sorted(kept))}

    def features_out(self) -> list[tuple[str, str]]:
        return [(name, "counts" if k == "text" else k) for name, k in self.schema_.marked_features]

    def works(self) -> bool:
        return bool(self.text_columns())

    def formula(self) -> Formula:
        shown = {normalize("NFD", w) if self.any_script else w: w for w in self.vocabulary_}
        return partial(count_columns, self.text_columns(), self.cut(), shown)

    def preparation_after(self, before: Preparation) -> Preparation:
        return before

    def undo(self, row: Row) -> Row:
        return row

    def get_feature_names_out(self, input_features: Data | None = None) -> list[str]:
        self.check_fitted()
        if not self.works():
            return super().get_feature_names_out(input_features)
        return self.as_fitted(list(self.vocabulary_))
