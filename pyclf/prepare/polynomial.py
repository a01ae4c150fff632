"""Squares and products of features, as `chapters/preparation.py` describes them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, combinations_with_replacement
from math import comb

from ..core.estimator import cached
from ..core.formulas import Formula
from ..core.transformer import Transformer
from ..engines.preparation import feature_products
from ..guards.limits import check_limit
from ..guards.settings import check_flag, check_whole_number
from ..table.values import Row

FEWEST_ROWS_ASSUMED = 100  # in the limit on cells, so that a short table cannot get too wide


def with_products(terms: Sequence[Sequence[int]], others: Sequence[int], row: Row) -> Row:
    """The product of each term's columns, and then the `others` columns unchanged."""
    return feature_products(terms, row) + [row[j] for j in others]


def term_name(term: Sequence[int], names: Sequence[str]) -> str:
    """The name of the product of the columns at these indices.

    >>> term_name([0, 0, 1], ["a", "b"]), term_name([], ["a", "b"])
    ('a^2 b', '1')
    """
    factors = [
        f"{names[j]}^{power}" if power > 1 else names[j] for j, power in Counter(term).items()
    ]
    return " ".join(factors) or "1"


@dataclass(eq=False, repr=False)
class PolynomialFeatures(Transformer):
    """Replace the number columns by all their products of up to `degree` factors.

    >>> PolynomialFeatures().fit_transform([[2, 5, "oak"]])
    [[1.0, 2.0, 5.0, 4.0, 10.0, 25.0, 'oak']]

    `interaction_only` leaves out the powers, and `include_bias` puts a column of 1 first. The other
    columns follow, unchanged.
    """

    degree: int = 2
    interaction_only: bool = False
    include_bias: bool = True

    def check_settings(self) -> None:
        check_whole_number("degree", self.degree, 1)
        check_flag("interaction_only", self.interaction_only)
        check_flag("include_bias", self.include_bias)

    def number_columns(self) -> list[int]:
        """The indices of the columns that are multiplied: numbers, and True or False."""
        booleans = self.schema_.boolean_columns
        return [j for j, kind in enumerate(self.schema_.kinds) if kind == "number" or j in booleans]

    def other_columns(self) -> list[int]:
        """The indices of the columns that pass unchanged."""
        numbers = set(self.number_columns())
        return [j for j in range(len(self.schema_.kinds)) if j not in numbers]

    def apply(self, rows: list[Row]) -> Sequence[Row]:
        """The rows of products. Text is refused in a column of True and False."""
        self.schema_.check_booleans(rows, self.schema_.boolean_columns)
        return super().apply(rows)

    def learn(self, rows: list[Row]) -> None:
        """Refuse to make too many products. There is nothing else to learn."""
        width = len(self.number_columns())
        if self.interaction_only:
            term_count = sum(comb(width, size) for size in range(1, self.degree + 1))
        else:
            term_count = comb(width + self.degree, width)
        check_limit(
            "cells to learn from",
            max(len(rows), FEWEST_ROWS_ASSUMED) * term_count,
            "Lower the degree of PolynomialFeatures, or use fewer features.",
        )

    @cached
    def terms(self) -> list[tuple[int, ...]]:
        """For each product, the indices of its factors. The column of 1 has none."""
        choose = combinations if self.interaction_only else combinations_with_replacement
        sizes = range(0 if self.include_bias else 1, self.degree + 1)
        return [term for size in sizes for term in choose(self.number_columns(), size)]

    def features_out(self) -> list[tuple[str, str]]:
        """The name and kind of each product, and then of each column that passes unchanged."""
        features_in = self.schema_.features
        features = [(term_name(term, self.schema_.columns), "number") for term in self.terms]
        return features + [features_in[j] for j in self.other_columns()]

    def formula(self) -> Formula:
        """The function that gives one row's products, followed by its other columns."""
        return partial(with_products, self.terms, self.other_columns())

    def undo(self, row: Row) -> Row:
        """The original row, from the terms that have one factor and from the other columns."""
        by_column = {term[0]: cell for term, cell in zip(self.terms, row) if len(term) == 1}
        by_column.update(zip(self.other_columns(), row[len(self.terms) :]))
        return [by_column[j] for j in sorted(by_column)]
