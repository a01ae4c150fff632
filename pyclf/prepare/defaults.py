"""The preparation that a model gets by default."""

from ..core.transformer import Transformer
from .imputer import SimpleImputer
from .one_hot import OneHotEncoder
from .scaler import StandardScaler
from .words import CountVectorizer

COMMON_WORDS = 1000  # all that a model gets, if it needs a column for each word


def with_every_word() -> list[Transformer]:
    return [CountVectorizer(free_text_only=True, single_characters=True)]


def with_missing_categories() -> list[Transformer]:
    """For a model that would pass over a missing value."""
    return [*with_every_word(), SimpleImputer(strategy=None, missing_category=True)]


def with_common_words() -> list[Transformer]:
    return [CountVectorizer(max_features=COMMON_WORDS, free_text_only=True, single_characters=True)]


def scaled_numbers() -> list[Transformer]:
    """For a model that can take neither missing values nor categories."""
    imputer = SimpleImputer(add_indicator=True, missing_category=True)
    return [*with_common_words(), imputer, StandardScaler(), OneHotEncoder(categories_only=True)]


def unscaled_numbers(indicators: bool = True) -> list[Transformer]:
    """The same, if units make no difference to it."""
    return [
        *with_common_words(),
        SimpleImputer(add_indicator=indicators, missing_category=True),
        OneHotEncoder(categories_only=True),
    ]
