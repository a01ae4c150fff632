"""How a pipeline made a table's columns from the user's own features.

This travels with the prepared table, through any search or wrapper, so that the model at the end
can speak in the user's units and categories.
"""

from typing import NamedTuple, Optional


class Level(NamedTuple):
    """One value of a category."""

    value: str
    column: Optional[str]  # the one-hot column that marks it, or None if only zeros do


class Preparation(NamedTuple):
    """The scalings and encodings that lead from the user's features to a table's columns."""

    # For a column that is (feature - shift) / unit, that shift and that unit.
    scalings: dict[str, tuple[float, float]] = {}
    # For a one-hot encoded feature, its levels. The first is the reference for the others.
    levels: dict[str, list[Level]] = {}
    is_known: bool = True  # False after a step that cannot be described so


UNKNOWN = Preparation(is_known=False)
