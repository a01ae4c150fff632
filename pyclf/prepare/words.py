"""Counting words, as `chapters/bag_of_words.py` describes it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from heapq import nlargest
from itertools import chain
from typing import Optional
from unicodedata import normalize

from ..chapters.bag_of_words import bag
from ..core.formulas import Formula, compose
from ..core.inputs import Data, as_table
from ..core.transformer import Transformer
from ..engines.baseline import AnyRow
from ..guards.errors import PyclfError
from ..guards.limits import LETTERS_A_WORD, LIMITS, TAKE_A_SAMPLE, check_limit
from ..guards.settings import check_flag, check_whole_number
from ..maths.moments import Weights
from ..maths.text import EMOJI, LETTER, UNSPACED, accent_rank, is_word, part_played, pieces
from ..table.preparation import Preparation
from ..table.table import Table
from ..table.values import Row

Tokeniser = Callable[[str], list[str]]  # from a message to the terms that are counted


# An export writes a cached function of one character as a table: see `export/script.py`.
@lru_cache(maxsize=10_000)
def fold_case(character: str) -> str:
    return character.casefold()


@lru_cache(maxsize=10_000)
def is_word_character(character: str) -> bool:
    """Whether it is a letter, a digit or an underscore."""
    return character.isalnum() or character == "_"


def simple_pieces(message: str, fold: bool = True) -> list[str]:
    """The runs of letters or digits in a message. `fold` takes away their case."""
    message = "".join(map(fold_case, message)) if fold else message
    text = "".join([char if is_word_character(char) else " " for char in message])
    return [piece for piece in text.split(" ") if piece]


def simple_words(message: str, fold: bool = True) -> list[str]:
    """The runs of two or more letters or digits in a message, as in scikit-learn."""
    return [piece for piece in simple_pieces(message, fold) if len(piece) > 1]


def is_lone_letter(piece: str) -> bool:
    """Whether a piece of a message is one letter or digit, with nothing but accents after it."""
    return part_played(piece[0]) == LETTER and all(map(accent_rank, piece[1:]))


def ngrams(
    split: Callable[[str, bool], list[str]],
    fold: bool,
    stop_words: Mapping[str, bool],
    lengths: Sequence[int],
    single_characters: bool,
    message: str,
) -> list[str]:
    """The runs of neighbouring words in a message, of these lengths, once stop words are out."""
    words = [piece for piece in split(message, fold) if piece not in stop_words]
    terms = list(words) if 1 in lengths else []
    if not single_characters:
        words = [word for word in words if not is_lone_letter(word)]
    for n in lengths:
        if n > 1:
            terms += [" ".join(words[i : i + n]) for i in range(len(words) - n + 1)]
    return terms


def cut_columns(columns: Sequence[int], tokenise: Tokeniser, row: AnyRow) -> AnyRow:
    """The row, with the message in each of these columns replaced by the list of its terms."""
    cells = list(row)
    for j in columns:
        cells[j] = [] if row[j] is None else tokenise(str(row[j]))
    return cells


def count_columns(columns: Sequence[int], vocabulary: Mapping[str, str], row: AnyRow) -> AnyRow:
    """The row, with the list of terms in each of these columns replaced by its bag of words.

    The vocabulary leads from a term, as a tokeniser gives it, to that word as it is shown.
    """
    cells = list(row)
    for j in columns:
        cells[j] = bag([vocabulary[term] for term in row[j] if term in vocabulary])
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
    Without `any_script`, marks, emoji and scripts with no spaces get no special treatment.
    With `single_characters`, a lone letter or digit is a word, as in "vitamin A".
    `ngram_range=(1, 2)` also counts pairs of neighbouring words, once `stop_words` are out.
    After `fit`, `vocabulary_` maps each word to its index in sorted order.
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
        words = [] if self.stop_words is None else self.stop_words
        if not isinstance(words, (list, tuple)) or not all(isinstance(word, str) for word in words):
            raise PyclfError(
                'Give stop_words as a list, such as ["the", "of"]. pyclf has none of its own.'
            )
        if not isinstance(self.ngram_range, (list, tuple)) or len(self.ngram_range) != 2:
            raise PyclfError("Give ngram_range the fewest and the most words, as in (1, 2).")
        shortest, longest = self.ngram_range
        check_whole_number("The start of ngram_range", shortest, 1)
        check_whole_number("The end of ngram_range", longest, shortest)
        if self.max_features is not None:
            check_whole_number("max_features", self.max_features, 1)

    def training_table(self, X: Data) -> Table:
        """X as a table. If it has no free text, its categories become text, where allowed."""
        table = as_table(X)
        if self.free_text_only or "text" in table.kinds:
            return table
        if "category" not in table.kinds:
            raise PyclfError("X holds no text to count. Give a list of messages.")
        kinds = ["text" if kind == "category" else kind for kind in table.kinds]
        return replace(table, kinds=kinds)

    def text_columns(self) -> list[int]:
        """The indices of the columns whose words are counted."""
        return [j for j, kind in enumerate(self.schema_.kinds) if kind == "text"]

    def tokeniser(self) -> Tokeniser:
        """The function that splits a message into the terms to count, by this step's settings."""
        if self.any_script:
            split = pieces
        elif self.single_characters:
            split = simple_pieces
        else:
            split = simple_words
        shortest, longest = self.ngram_range
        if self.lowercase and not self.stop_words and longest == 1:
            return split
        stop_words = {
            piece: True for word in self.stop_words or () for piece in split(word, self.lowercase)
        }
        lengths = list(range(shortest, longest + 1))
        return partial(ngrams, split, self.lowercase, stop_words, lengths, self.single_characters)

    def learn(self, rows: list[Row], weights: Weights = None) -> None:
        """Find the vocabulary: every word of the training text, or the `max_features` commonest."""
        self.learn_terms(self.cut_training_rows(rows), weights)

    def learn_and_apply(self, rows: list[Row]) -> Sequence[Row]:
        """The transformed training rows, for which each message is cut only once."""
        cut_rows = self.cut_training_rows(rows)
        self.learn_terms(cut_rows, None)
        return list(map(self.formula_for_terms(), cut_rows))

    def cut_training_rows(self, rows: list[Row]) -> list[AnyRow]:
        """The rows, with each message as the list of its terms. Too much text is refused."""
        columns = self.text_columns()
        self.check_text_size([str(row[j]) for j in columns for row in rows])
        tokenise = self.tokeniser()
        first_copy: dict[str, str] = {}

        def shared_terms(message: str) -> list[str]:
            """The message's terms. To save memory, all uses of a term share one string."""
            terms = tokenise(message)
            terms = list(map(first_copy.setdefault, terms, terms))
            check_limit("different words", len(first_copy))
            return terms

        return [cut_columns(columns, shared_terms, row) for row in rows]

    def check_text_size(self, messages: list[str]) -> None:
        """Refuse more text than fits in memory. In the runs of n words, it is held n times over."""
        shortest, longest = self.ngram_range
        copies = (shortest + longest) * (longest - shortest + 1) // 2
        lengths = list(map(len, messages))
        check_limit("characters in a message", copies * max(lengths, default=0), "Cut it up.")
        characters = sum(lengths)
        check_limit("characters of text", copies * characters)
        if copies * characters * LETTERS_A_WORD > LIMITS["characters of text"]:  # else none matter
            for character, count in Counter(chain.from_iterable(messages)).items():
                if part_played(character) in (UNSPACED, EMOJI):  # each makes a word by itself
                    characters += count * (LETTERS_A_WORD - 1)
            remedy = f"An emoji, or a character as in Chinese, counts as {LETTERS_A_WORD}."
            check_limit("characters of text", copies * characters, f"{remedy} {TAKE_A_SAMPLE}")

    def learn_terms(self, cut_rows: list[AnyRow], weights: Weights) -> None:
        """What `learn` does, once each message is the list of its terms."""
        counts = self.term_totals(cut_rows, weights, list)
        if self.any_script:  # its terms have their accents apart from their letters: join them
            counts = {normalize("NFC", term): count for term, count in counts.items()}
        words = sorted(counts if self.single_characters else filter(is_word, counts))
        if self.text_columns() and not words:
            least = "one" if self.single_characters else "two"
            raise PyclfError(f"The text has no words. A word is {least} or more letters or digits.")
        if self.max_features:  # of equally common words, the first in sorted order are kept
            words = sorted(nlargest(self.max_features, words, key=counts.__getitem__))
        self.vocabulary_ = {word: index for index, word in enumerate(words)}

    def term_totals(
        self,
        cut_rows: list[AnyRow],
        weights: Weights,
        terms_counted: Callable[[list[str]], Iterable[str]],
    ) -> Mapping[str, float]:
        """How often each term occurs in all the text columns, with each row counted by its weight.

        With `set` for `terms_counted`, a term counts at most once in each message.
        """
        if not weights:
            messages = (row[j] for j in self.text_columns() for row in cut_rows)
            return Counter(chain.from_iterable(map(terms_counted, messages)))
        totals: dict[str, float] = defaultdict(float)
        for j in self.text_columns():
            for row, weight in zip(cut_rows, weights):
                for term in terms_counted(row[j]):
                    totals[term] += weight
        return totals

    def vocabulary_terms(self) -> list[str]:
        """Each word of the vocabulary as the tokeniser gives it."""
        return [normalize("NFD", word) if self.any_script else word for word in self.vocabulary_]

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each column. One of text comes out as word counts."""
        return [
            (name, "counts" if kind == "text" else kind)
            for name, kind in self.schema_.marked_features
        ]

    def has_work(self) -> bool:
        """Whether there is any column of text."""
        return bool(self.text_columns())

    def formula(self) -> Formula:
        """The function that replaces each message in one row by its bag of words."""
        cut = partial(cut_columns, self.text_columns(), self.tokeniser())
        return compose(cut, self.formula_for_terms())

    def formula_for_terms(self) -> Formula:
        """The rest of `formula`, for a row in which each message is the list of its terms."""
        word_by_term = dict(zip(self.vocabulary_terms(), self.vocabulary_))
        return partial(count_columns, self.text_columns(), word_by_term)

    def preparation_after(self, before: Preparation) -> Preparation:
        """The preparation unchanged, since counting words changes no unit and no category."""
        return before

    def undo(self, row: Row) -> Row:
        """The row unchanged. A bag of words is shown in place of its message."""
        return row

    def get_feature_names_out(self, input_features: Data | None = None) -> list[str]:
        """The words of the vocabulary; or if there was no text, the names of the columns."""
        self.check_fitted()
        if not self.has_work():
            return super().get_feature_names_out(input_features)
        return self.as_array_if_fitted_on_one(list(self.vocabulary_))
