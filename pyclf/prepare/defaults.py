"""The preparation that a model gets by default."""

from ..core.transformer import Transformer
from .imputer import SimpleImputer
from .one_hot import OneHotEncoder
from .scaler import StandardScaler
from .words import CountVectorizer

COMMON_WORDS = 1000  # the most words that a model gets, if it needs a column for each


def with_every_word() -> list[Transformer]:
    """The steps for a model that reads any column: count every word of free text."""
    return [CountVectorizer(free_text_only=True, single_characters=True)]


def with_missing_categories() -> list[Transformer]:
    """The steps that count every word, and make "missing" a category of its own.

    They are for a model that would otherwise pass over a missing value.
    """
    return [*with_every_word(), SimpleImputer(strategy=None, missing_category=True)]


def with_common_words() -> list[Transformer]:
    """The steps for a model that needs a column for each word: count only the commonest."""
    return [CountVectorizer(max_features=COMMON_WORDS, free_text_only=True, single_characters=True)]


def steps_for_scaled_numbers() -> list[Transformer]:
    """The steps that count common words, impute, standardise and one-hot encode.

    They are for a model that can take neither missing values nor categories.
    """
    imputer = SimpleImputer(add_indicator=True, missing_category=True)
    return [*with_common_words(), imputer, StandardScaler(), OneHotEncoder(categories_only=True)]


def steps_for_unscaled_numbers(indicators: bool = True) -> list[Transformer]:
    """The steps that count common words, impute and one-hot encode, but do not standardise.

    They are for a model of numbers to which units make no difference. With `indicators`, a column
    of 0 and 1 shows where a number was missing.
    """
    return [
        *with_common_words(),
        SimpleImputer(add_indicator=indicators, missing_category=True),
        OneHotEncoder(categories_only=True),
    ]
