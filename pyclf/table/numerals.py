"""Numbers as people write them. An export copies this, so it uses no regular expression.

`float` cannot be the judge: it reads "18_25" as 1825, and "Infinity" as a number.

    >>> parse_number("1,234.5", "."), parse_number("1.234,5", ","), parse_number("18_25", ".")
    (1234.5, 1234.5, None)
    >>> without_unit("($3,179.76)", ["$"]), without_unit("12.6 %", ["%"])
    ('-3,179.76', '12.6')
"""

from collections.abc import Sequence
from typing import Optional

from .values import LARGEST, SPACES, trimmed

GROUP_MARKS = "'\u2019" + SPACES[SPACES.index("\xa0") :]  # these may stand between thousands


def is_digits(text: str) -> bool:
    return text != "" and text.strip("0123456789") == ""


def unsigned(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def ungrouped(whole: str, thousands: str) -> str:
    """The digits of a whole number, if any marks in it stand after every three."""
    for mark in thousands + GROUP_MARKS[: None if max(whole + " ") > "z" else 1]:
        whole = whole.replace(mark, " ")
    groups = whole.split(" ")
    regular = 0 < len(groups[0]) < 4 and groups[0][0] != "0"
    return "".join(groups) if regular and all(len(own) == 3 for own in groups[1:]) else whole


def parse_number(text: str, decimal: str) -> Optional[float]:
    """The number that a text is, with this decimal mark, or None if it is something else."""
    text = text.replace("\u2212", "-").replace("E", "e")
    mantissa, e, exponent = unsigned(text).partition("e")
    whole, mark, fraction = mantissa.partition(decimal)
    if not is_digits(whole):
        whole = ungrouped(whole, "," if decimal == "." else ".")
    if (
        len(text) > 100
        or not is_digits(whole + fraction)
        or (e and not is_digits(unsigned(exponent)))
    ):
        return None
    sign = "-" if text[0] == "-" else ""
    number = float(sign + whole + "." + fraction + e + exponent) if mark or e else int(sign + whole)
    return number if abs(number) < LARGEST else None


def without_unit(text: str, units: Sequence[str]) -> str:
    """A number without its unit, and with a minus sign for an accountant's brackets."""
    for _ in range(2):  # the unit may stand inside the brackets or outside them
        if text[:1] == "(" and text[-1:] == ")":
            text = "-" + trimmed(text[1:-1])
        sign = text[:1] if text[:1] in ("+", "-", "\u2212") else ""
        for unit in units:
            if text[len(sign) :].startswith(unit):
                text = sign + trimmed(text[len(sign) + len(unit) :])
            elif text.endswith(unit):
                text = trimmed(text[: -len(unit)])
    return text
