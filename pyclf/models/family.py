"""What a model says of itself to the commands."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, Optional

from ..core.transformer import Transformer
from ..table.table import Table


class Size(NamedTuple):
    """The measures of a table on which the time of a fit depends."""

    X: Table
    columns: int  # the number of features, with one for each word
    width: int  # the same, with one for each category too
    classes: int  # the number of classes


class Family(NamedTuple):
    """What the commands need to know of a model. A class with one is a choice for --model."""

    name: str
    preparation: Callable[[], list[Transformer]]  # the steps that let it take a raw table
    settings: Mapping[str, object] = {}  # where its default pipeline differs from the class
    usual: bool = True  # if not, `compare` and `report` take it only through --models
    # Two reasons why they may leave it out unless it is asked for, each "" if it does not hold:
    # for when free text is the only feature, and for when no sample of the rows would be quick.
    not_for_text: str = ""
    too_slow: Callable[[Size], str] = lambda size: ""
    # The training rows for which five fits and tests take about a minute, if that can be too few.
    # The numbers in each such function are estimates of the model's speed.
    affordable_rows: Optional[Callable[[Size], float]] = None
    if_large: str = ""  # what `train` says before a fit on far more rows than that
