"""Two likelihoods for text, for naive Bayes. Both forget the order of the words.

Multinomial: each class has a bag of words, and a message is a handful drawn from it, one word
at a time. If the training messages of class c held N_c words, N_cw of them the word w, and there
are V different words in all, then with Laplace's smoothing

    P(w | c)     = (N_cw + alpha) / (N_c + alpha V)                      (1)
    log P(x | c) = sum over the words w of x_w log P(w | c)              (2)

where x_w counts w in the message. (The number of ways to order the words is the same for every
class, and is left out.) A word with x_w = 0 adds nothing, so only the message's words are visited.

Bernoulli: a message is one yes or no for each word in the vocabulary. If n_cw of the n_c
messages of class c held w,

    p_cw         = (n_cw + alpha) / (n_c + 2 alpha)                      (3)
    log P(x | c) = sum_present log p_cw + sum_absent log(1 - p_cw)       (4)

Here an absent word is evidence too, and (4) seems to need all V words. But the sum for an empty
message can be made once. Each word that is present then swaps its own term out of that sum.

    >>> rows, y = [{"win": 2, "now": 1}, {"see": 1, "now": 1}], [0, 1]
    >>> Multinomial.learn(0, rows, y, classes=2, alpha=1).fraction("win", 0)  # (2 + 1) / (3 + 3)
    (3.0, 6.0)
    >>> Bernoulli.learn(0, rows, y, classes=2, alpha=1).fraction("win", 0)  # (1 + 1) / (1 + 2)
    (2.0, 3)

Cost: one pass over the words to fit, and one over a message's words to predict.

Both fail where order carries the meaning ("not good"). Bernoulli also ignores repeats, and lets
the length of a long message outweigh its content.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, inf
from typing import Optional, cast

from ..core.values import Row, show
from ..maths.functions import log_or_minus_inf
from .workings import Factor, fraction_text

Message = Mapping[str, Optional[float]]  # None for a count that is missing


@dataclass
class Multinomial:
    """Equations (1) and (2), for the word counts in one column."""

    column: int
    counts: dict[str, list[float]]  # N_cw, by word and then by class
    classes: int
    alpha: float

    @classmethod
    def learn(
        cls, column: int, messages: Sequence[Message], y: list[int], classes: int, alpha: float
    ) -> Multinomial:
        counts: dict[str, list[float]] = {}
        for message, c in zip(messages, y):
            for word, count in message.items():
                counts.setdefault(word, [0.0] * classes)[c] += count or 0
        return cls(column, counts, classes, alpha)

    @cached_property
    def totals(self) -> list[float]:
        """N_c."""
        return [fsum(count[c] for count in self.counts.values()) for c in range(self.classes)]

    def fraction(self, word: str, c: int) -> tuple[float, float]:
        """Equation (1), above and below the line. With no words at all, each is as likely."""
        below = self.totals[c] + self.alpha * len(self.counts)
        return (self.counts[word][c] + self.alpha, below) if below else (1, len(self.counts))

    def log_p(self, word: str, c: int) -> float:
        above, below = self.fraction(word, c)
        return log_or_minus_inf(above / below)

    def known_words(self, row: Row) -> list[tuple[str, float]]:
        message = cast(Message, row[self.column])
        return [(word, x) for word, x in message.items() if x and word in self.counts]

    def log_likelihoods(self, row: Row) -> list[float]:
        """Equation (2), for each class."""
        words = self.known_words(row)
        return [fsum([x * self.log_p(word, c) for word, x in words]) for c in range(self.classes)]

    def factors(self, row: Row, c: int, names: list[str]) -> Iterator[Factor]:
        for word, x in self.known_words(row):
            text = fraction_text(*self.fraction(word, c))
            yield Factor(
                word, x, text if x == 1 else f"({text})^{show(x)}", x * self.log_p(word, c)
            )


@dataclass
class Bernoulli:
    """Equations (3) and (4). A count above 0 means present."""

    column: int
    counts: dict[str, list[int]]  # n_cw, by word and then by class
    totals: dict[str, list[int]]  # n_c, less the rows in which this word's count is missing
    classes: int
    alpha: float

    @classmethod
    def learn(
        cls, column: int, messages: Sequence[Message], y: list[int], classes: int, alpha: float
    ) -> Bernoulli:
        sizes = [y.count(c) for c in range(classes)]
        counts: dict[str, list[int]] = {}
        totals: dict[str, list[int]] = {}
        for message, c in zip(messages, y):
            for word, count in message.items():
                if word not in counts:
                    counts[word], totals[word] = [0] * classes, list(sizes)
                if count is None:
                    totals[word][c] -= 1
                elif count > 0:
                    counts[word][c] += 1
        return cls(column, counts, totals, classes, alpha)

    def fraction(self, word: str, c: int, present: bool = True) -> tuple[float, float]:
        """Equation (3), or 1 minus it, above and below the line."""
        count, total = self.counts[word][c], self.totals[word][c]
        above = float(count if present else total - count) + self.alpha
        return (above, total + 2 * self.alpha) if total else (1, 2)

    def log_p(self, word: str, c: int, present: bool) -> float:
        above, below = self.fraction(word, c, present)
        return log_or_minus_inf(above / below)

    @cached_property
    def empty_message(self) -> list[tuple[float, int]]:
        """For each class, (4) with no word present. Terms of -inf, which alpha = 0 allows, could
        not be subtracted again, so they are counted apart from the sum of the others.
        """
        by_class = [[self.log_p(w, c, False) for w in self.counts] for c in range(self.classes)]
        return [(fsum(t for t in terms if t > -inf), terms.count(-inf)) for terms in by_class]

    def not_absent(self, row: Row) -> list[tuple[str, Optional[float]]]:
        message = cast(Message, row[self.column])
        return [(w, x) for w, x in message.items() if w in self.counts and (x is None or x > 0)]

    def log_absent(self, words: list[tuple[str, Optional[float]]], c: int) -> float:
        """The second sum of (4): that of the empty message, without these words."""
        total, impossible = self.empty_message[c]
        terms = [self.log_p(word, c, False) for word, _ in words]
        if terms.count(-inf) < impossible:
            return -inf
        return total - fsum(term for term in terms if term > -inf)

    def log_likelihoods(self, row: Row) -> list[float]:
        """Equation (4), for each class."""
        words = self.not_absent(row)
        return [
            fsum([self.log_p(word, c, True) for word, x in words if x]) + self.log_absent(words, c)
            for c in range(self.classes)
        ]

    def factors(self, row: Row, c: int, names: list[str]) -> Iterator[Factor]:
        words = self.not_absent(row)
        for word, x in words:
            if x:
                text = fraction_text(*self.fraction(word, c))
                yield Factor(word, "present", text, self.log_p(word, c, True))
        absent = f"{len(self.counts) - len(words)} words"
        yield Factor(absent, "absent", "each 1 - p, multiplied", self.log_absent(words, c))
