"""Numbers as people write them. An export copies this, so it uses no regular expression.

`float` cannot be the judge: it reads "18_25" as 1825, and "Infinity" as a number.

    >>> parse_number("1,234.5", "."), parse_number("1.234,5", ","), parse_number("18_25", ".")
    (1234.5, 1234.5, None)
    >>> without_unit("($3,179.76)", ["$"]), without_unit("12.6 %", ["%"])
    ('-3,179.76', '12.6')
"""

from collections.abc import Sequence
from typing import Optional

from .values import LARGEST, SPACES, strip_spaces

# Apostrophes, and the spaces beyond ASCII. Any of them may stand between thousands.
GROUP_MARKS = "'\u2019" + SPACES[SPACES.index("\xa0") :]
LONGEST_NUMERAL = 100  # characters


def is_digits(text: str) -> bool:
    """Whether a text is one or more of the digits 0 to 9."""
    return text != "" and text.strip("0123456789") == ""


def without_sign(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def without_thousands_marks(whole: str, thousands: str) -> str:
    """The digits of a whole number, if its marks part them in threes. If not, spaces remain."""
    is_ascii = max(whole + " ") <= "z"
    for mark in thousands + ("'" if is_ascii else GROUP_MARKS):
        whole = whole.replace(mark, " ")
    groups = whole.split(" ")
    starts_well = 0 < len(groups[0]) < 4 and groups[0][0] != "0"
    if starts_well and all(len(group) == 3 for group in groups[1:]):
        return "".join(groups)
    return whole


def parse_number(text: str, decimal: str) -> Optional[float]:
    """The number that a text is, with this decimal mark, or None if it is something else."""
    text = text.replace("\u2212", "-").replace("E", "e")  # \u2212 is the typographer's minus
    mantissa, e, exponent = without_sign(text).partition("e")
    whole, mark, fraction = mantissa.partition(decimal)
    if not is_digits(whole):
        whole = without_thousands_marks(whole, "," if decimal == "." else ".")
    if len(text) > LONGEST_NUMERAL or not is_digits(whole + fraction):
        return None
    if e and not is_digits(without_sign(exponent)):
        return None
    sign = "-" if text[0] == "-" else ""
    number = float(sign + whole + "." + fraction + e + exponent) if mark or e else int(sign + whole)
    return number if abs(number) < LARGEST else None


def without_unit(text: str, units: Sequence[str]) -> str:
    """A number without its unit, and with a minus sign for an accountant's brackets."""
    for _ in range(2):  # the unit may stand inside the brackets or outside them
        if text[:1] == "(" and text[-1:] == ")":
            text = "-" + strip_spaces(text[1:-1])
        sign = text[:1] if text[:1] in ("+", "-", "\u2212") else ""
        for unit in units:
            if text[len(sign) :].startswith(unit):
                text = sign + strip_spaces(text[len(sign) + len(unit) :])
            elif text.endswith(unit):
                text = strip_spaces(text[: -len(unit)])
    return text
