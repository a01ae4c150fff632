"""Does a column write one and a half as 1.5 or as 1,5?

Most cells show it: only one mark can read 2.75 or 1.234,5. But 55,123 can be read both ways, and a
column with nothing else is in doubt. Only then do the other columns, or the separator, have a say.
"""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, Optional

from ..guards.errors import PyclfError
from ..table.numerals import parse_number
from ..table.reading import Reading
from .grid import Grid

CURRENCY = r"[A-Z]{0,2}[$\u00a2-\u00a5\u20a0-\u20bf]|USD|EUR|GBP|CHF|INR|JPY|Rs\.?"
# Digits with something small around them, as in $5, 5 kg, (5) or 5-.
DRESSED = re.compile(
    rf"\(?[-+\u2212]?(?P<before>{CURRENCY})?\s?\(?[-+\u2212]?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[\s'\u2019](?=[0-9]{3}))*(?:[eE][-+]?[0-9]+)?)"
    r"\)?\s?(?P<after>[^\s0-9.,()][^\s()]{0,7})?\)?"
)
FEW = 12  # so many different values may be codes; more are a measurement
ENOUGH = 10  # fewer values than this say too little


def is_numeral(cell: str) -> bool:
    return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None


class Evidence(NamedTuple):
    """The different cells of a column that hold a mark, by what can read them."""

    only: dict[str, list[str]]  # for each mark
    both: list[str]

    @property
    def mark(self) -> Optional[str]:
        """The mark that most cells need. One slip among many cells in doubt shows nothing."""
        best = max(self.only, key=lambda mark: len(self.only[mark]))
        return best if 25 * len(self.only[best]) > len(self.both) else None


def evidence(column: str) -> Evidence:
    found, others = Evidence({".": [], ",": []}, []), 0
    marked = (match[0].strip() for match in re.finditer(r"(?<![^\0])[^\0.,]*[.,][^\0]*", column))
    seen = set()
    for cell in islice(marked, 5000) if "." in column or "," in column else ():
        if cell not in seen:
            seen.add(cell)
            match = DRESSED.fullmatch(cell) if len(cell) < 120 else None
            fits = [
                mark for mark in ".," if match and parse_number(match["digits"], mark) is not None
            ]
            (found.only[fits[0]] if len(fits) == 1 else found.both if fits else []).append(cell)
            others += not fits and cell != "."
            if max(others, *map(len, found.only.values())) > 30:
                break
    return found if 2 * others < len(seen) else Evidence({".": [], ",": []}, [])


def may_be_choices(column: str, found: Evidence, separator: str) -> bool:
    """Cells like 1,3 can also be the answers to "tick all that apply"."""
    cells = found.only[","]
    repeat = 2 * len(cells) <= sum("," in cell for cell in column.split("\0", 5000)[:5000])
    rising = all(re.fullmatch(r"[1-9],[1-9]", cell) and cell[0] < cell[2] for cell in cells)
    return (rising and (repeat or separator == ",")) or (repeat and len(cells) <= FEW)


def by_separator(column: str, found: Evidence, separator: str) -> Optional[str]:
    """Commas and tabs go with decimal points. Semicolons go with either, unless whole numbers in
    the same column, or round ones, hint that the mark parts thousands.
    """
    mark = "," if "," in found.both[0] else "."
    if separator == ";":
        cells = list(map(str.strip, column.split("\0")))
        return (
            None if any(c.isdigit() or (mark == "." and c.endswith("00")) for c in cells) else mark
        )
    return "." if mark == "." or (separator == "," and len(found.both) >= ENOUGH) else None


def decimal_marks(
    grid: Grid, names: Sequence[str], numbers: Container[str]
) -> dict[str, Optional[str]]:
    """The mark of each of these columns. Those among `numbers` are known not to be choices."""
    separator, found = grid.source.separator, {name: evidence(grid.cells[name]) for name in names}
    marks = {name: own.mark for name, own in found.items()}
    weak = {
        name
        for name in names
        if marks[name] == ","
        and name not in numbers
        and may_be_choices(grid.cells[name], found[name], separator)
    }
    shown = {marks[name] for name in names if name not in weak} - {None}
    if "," not in shown and (shown or separator == ","):
        marks.update(dict.fromkeys(weak, "."))  # which cannot read them, so they stay text
    elif weak and separator == ";":
        shown.add(",")
    usual = shown.pop() if len(shown) == 1 else None
    for name in names:
        if marks[name] is None and found[name].both:
            marks[name] = usual or by_separator(grid.cells[name], found[name], separator)
            if marks[name] is None:
                raise in_doubt(grid, name, found[name].both[0])
        elif marks[name] is None:
            marks[name] = usual or (None if separator == ";" else ".")
    return marks


def check_as_trained(grid: Grid, readings: Mapping[str, Reading], separator: str) -> None:
    """A new file keeps the marks of training. But if it shows signs of the other mark, a cell that
    can be read both ways is refused. The signs are a cell that needs that mark, or, with no cell
    that needs the old one, semicolons where training had none or the other way round.
    """
    marks = {
        name: own.decimal for name, own in readings.items() if own.kind == "number" and own.decimal
    }
    found = {name: evidence(grid.cells[name]) for name in marks}
    doubtful = [name for name in marks if found[name].both]
    if not doubtful:
        return
    for name, mark in marks.items():
        for cell in found[name].only["," if mark == "." else "."][:1]:
            raise PyclfError(
                f"{grid.place(name, cell)} has another decimal mark than training had, so "
                f"{found[doubtful[0]].both[0]!r} is in doubt too. Correct it, or {NAME_THE_MARK}."
            )
    confirmed = any(found[name].only[mark] for name, mark in marks.items())
    if (
        not confirmed
        and grid.source.separator
        and (grid.source.separator == ";") != (separator == ";")
    ):
        raise in_doubt(grid, doubtful[0], found[doubtful[0]].both[0])


NAME_THE_MARK = "name the file's mark with --decimal . or --decimal , (decimal= in Python)"


def in_doubt(grid: Grid, name: str, cell: str) -> PyclfError:
    digits = re.sub(r"[^0-9.,]", "", cell).strip(".,")
    return PyclfError(
        f"{grid.place(name, cell)} can be {parse_number(digits, '.')} or {parse_number(digits, ',')}: "
        f"{NAME_THE_MARK}."
    )
