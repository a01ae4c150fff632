"""Which cells are numbers, and whether the file writes one and a half as 1.5 or as 1,5.

`float` cannot be the judge: it reads "18_25" as 1825, and "Infinity" as a number.

    >>> parse("1,234.5", "."), parse("1.234,5", ","), parse("18_25", ".")
    (1234.5, 1234.5, None)
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..core.errors import PyclfError
from ..core.table import Source
from ..core.values import LARGEST

SPACES = " \u00a0\u202f'"  # and the Swiss apostrophe: all may stand between thousands


def pattern(decimal: str, thousands: str) -> str:
    groups = rf"[1-9][0-9]{{0,2}}(?:[{thousands}{SPACES}][0-9]{{3}})+"
    digits = rf"(?:[0-9]+|{groups})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+"
    return rf"[-+\u2212]?(?:{digits})(?:[eE][-+]?[0-9]{{1,3}})?"


NUMBER = {".": re.compile(pattern(".", ",")), ",": re.compile(pattern(",", "."))}
TO_PYTHON = {
    ".": str.maketrans("\u2212", "-", SPACES + ","),
    ",": str.maketrans("\u2212,", "-.", SPACES + "."),
}
# A number in either style with something small around it: $5, 5 kg, (5), 5-.
DRESSED = re.compile(
    rf"([-(]?(?:[$\u00a2-\u00a5\u20a0-\u20bf]|USD|EUR|GBP)?) ?"
    rf"(?:{pattern('.', ',')}|{pattern(',', '.')})"
    r"\s?([^\s0-9.,][^\s]{0,7})?"
)


def parse(cell: str, decimal: str) -> float | None:
    """The number that a cell holds, or None if it holds something else."""
    if len(cell) > 100 or not NUMBER[decimal].fullmatch(cell):
        return None
    if cell.isdigit():
        return int(cell)
    text = cell if decimal == "." and is_plain(cell) else cell.translate(TO_PYTHON[decimal])
    number = int(text) if text.lstrip("+-").isdigit() else float(text)
    return number if abs(number) < LARGEST else None


def is_plain(cell: str) -> bool:
    return cell.isascii() and "," not in cell and " " not in cell and "'" not in cell


def is_numeral(cell: str) -> bool:
    return any(number.fullmatch(cell) for number in NUMBER.values())


def decimal_mark(
    rows: Sequence[Sequence[str]], columns: list[int], lines: list[int], source: Source
) -> str | None:
    """The mark that most cells require, if any do. A cell like 1,234 requires neither."""
    votes = {".": 0, ",": 0}
    doubtful = None
    for i, row in enumerate(rows):
        for j in columns:
            cell = row[j]
            if "." in cell or "," in cell:
                fits = [mark for mark, number in NUMBER.items() if number.fullmatch(cell.strip())]
                if len(fits) == 1:
                    votes[fits[0]] += 1
                elif fits:
                    doubtful = doubtful or (i, j)
        if sum(votes.values()) > 1000:
            break
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    if source.decimal or doubtful is None:  # a model knows the mark of its training file
        return source.decimal

    # Only the separator can say. Commas and tabs go with decimal points. Semicolons go with
    # either, unless whole numbers in the same column hint that the mark parts thousands.
    i, j = doubtful
    cell = rows[i][j].strip()
    mark = "," if "," in cell else "."
    if source.separator == ";":
        column = [row[j].strip() for row in rows]
        sure = not any(c.isdigit() or (mark == "." and c.endswith("00")) for c in column)
    else:
        sure = mark == "."
    if not sure:
        raise PyclfError(
            f"The value {cell!r} at line {lines[i]} can be {parse(cell, '.')} or "
            f"{parse(cell, ',')}. Name the decimal mark with --decimal . or --decimal , "
            "(decimal= in Python)."
        )
    return mark
