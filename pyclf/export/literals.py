"""Plain data as Python source. Whatever came from a user's data enters an export only here."""

from collections.abc import Callable, Set
from math import isfinite

from ..core.estimator import CANNOT_EXPORT
from ..guards.errors import PyclfError, short_repr
from ..table.values import as_builtin

LINE_WIDTH = 100
ONE_LINE_WIDTH = 75  # of the items, which leaves room on the line for a name before them


def in_brackets(opening: str, items: list[str], closing: str) -> str:
    """The items with commas between brackets: on one line if they fit, or else filling several.

    >>> in_brackets("f(", ["1", "2"], ")"), in_brackets("(", ["1"], ")")
    ('f(1, 2)', '(1,)')
    """
    if sum(len(item) + len(", ") for item in items) < ONE_LINE_WIDTH:
        is_tuple_of_one = opening == "(" and len(items) == 1
        last_comma = "," if is_tuple_of_one else ""
        return opening + ", ".join(items) + last_comma + closing
    margin = "   "  # with the space before each item, an indent of four
    lines = [margin]
    for item in items:
        is_full = len(lines[-1]) + len(f" {item},") >= LINE_WIDTH
        if is_full and lines[-1].strip():
            lines.append(margin)
        lines[-1] += " " + item.replace("\n", "\n    ") + ","
    return "\n".join([opening, *lines, closing])


def literal(value: object, write_item: Callable[[object], str]) -> str:
    """Python source for a number, a text, None or a collection. Anything else is refused.

    `write_item` gives the source for each thing that a collection holds.
    """
    if isinstance(value, dict):
        pairs = [f"{write_item(key)}: {write_item(item)}" for key, item in value.items()]
        return in_brackets("{", pairs, "}")
    if isinstance(value, list):
        return in_brackets("[", list(map(write_item, value)), "]")
    if isinstance(value, tuple):
        return in_brackets("(", list(map(write_item, value)), ")")
    if isinstance(value, Set):
        return in_brackets("{", sorted(map(write_item, value)), "}") if value else "set()"
    value = as_builtin(value)
    if isinstance(value, float) and not isfinite(value):
        return f'float("{value}")'
    if value is None or type(value) in (str, int, float, bool):
        return repr(value)
    raise PyclfError(f"{short_repr(value)} {CANNOT_EXPORT}")
