"""The settings of a model, as `train --set` takes them."""

from __future__ import annotations

import re
from contextlib import suppress

from ..guards.errors import PyclfError


def parse_setting(text: str) -> tuple[str, list[object]]:
    """The name and the values in the text of one --set. Several values are to be searched.

    >>> parse_setting("max_depth=2,none")
    ('max_depth', [2, None])
    """
    name, equals, values = text.partition("=")
    if not equals:
        raise PyclfError(f"--set takes SETTING=VALUE, such as n_neighbors=3, not {text!r}.")
    return name.strip(), [parse_value(value.strip()) for value in values.split(",")]


def parse_value(text: str) -> object:
    """The value that a text stands for: a number, a tuple of sizes such as 32x16, True, False or
    None, or else the text itself.
    """
    for number_type in (int, float):
        with suppress(ValueError):
            return number_type(text)
    if re.fullmatch(r"[0-9]+(x[0-9]+)+", text):
        return tuple(map(int, text.split("x")))
    return {"true": True, "false": False, "none": None}.get(text.lower(), text)
