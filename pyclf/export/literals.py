"""Plain data as Python source. Whatever came from a user's data enters an export only here."""

from collections.abc import Callable, Set
from math import isfinite

from ..core.estimator import CANNOT_EXPORT
from ..guards.errors import PyclfError, short_repr
from ..table.values import as_builtin

WIDTH = 100


def bracketed(brackets: str, items: list[str]) -> str:
    """Items between brackets: on one line if they are few, and otherwise filling several."""
    opening, closing = brackets[:-1], brackets[-1]
    if sum(len(item) + 2 for item in items) < WIDTH - 25:
        return (
            opening
            + ", ".join(items)
            + ("," if opening == "(" and len(items) == 1 else "")
            + closing
        )
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) > WIDTH - 3 and lines[-1].strip():
            lines.append("   ")
        lines[-1] += " " + item.replace("\n", "\n    ") + ","
    return "\n".join([opening, *lines, closing])


def literal(value: object, inner: Callable[[object], str]) -> str:
    """A number, a text or a collection. `inner` writes what a collection holds."""
    if isinstance(value, dict):
        return bracketed("{}", [f"{inner(key)}: {inner(item)}" for key, item in value.items()])
    if isinstance(value, (list, tuple)):
        return bracketed("[]" if isinstance(value, list) else "()", list(map(inner, value)))
    if isinstance(value, Set):
        return bracketed("{}", sorted(map(inner, value)))
    value = as_builtin(value)
    if isinstance(value, float) and not isfinite(value):
        return f'float("{value}")'
    if value is None or type(value) in (str, int, float, bool):
        return repr(value)
    raise PyclfError(f"{short_repr(value)} {CANNOT_EXPORT}")
