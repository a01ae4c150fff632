"""Whether a column writes one and a half as 1.5 or as 1,5.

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
# Digits, perhaps with something small around them, as in $5, 5 kg, (5) or 5-.
AMOUNT = re.compile(
    rf"\(?[-+\u2212]?(?P<before>{CURRENCY})?\s?\(?[-+\u2212]?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,]|[\s'\u2019](?=[0-9]{3}))*(?:[eE][-+]?[0-9]+)?)"
    r"\)?\s?(?P<after>[^\s0-9.,()][^\s()]{0,7})?\)?"
)
MARKED_CELL = re.compile(r"(?<![^\0])[^\0.,]*[.,][^\0]*")  # in a grid's column: one with . or ,
NAME_THE_MARK = "name the file's mark with --decimal . or --decimal , (decimal= in Python)"

MOST_CODES = 12  # so many different values may be codes; more are a measurement
ENOUGH_VALUES = 10  # fewer values than this say too little
SAMPLE_CELLS = 5000  # of a column, that are examined for its decimal mark
DECISIVE_CELLS = 30  # once more than this many agree, the rest are not examined
LONGEST_AMOUNT = 119  # characters


def is_numeral(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None


def unit_of(amount: re.Match[str]) -> Optional[str]:
    """What stands before the digits of a match of `AMOUNT`, or else after them, if anything."""
    return amount["before"] or amount["after"]


def other_mark(mark: Optional[str]) -> str:
    """The point for the comma, and otherwise the comma."""
    return "." if mark == "," else ","


class MarkedCells(NamedTuple):
    """The different cells of a column that hold a point or a comma, by what can read them."""

    needing: dict[str, list[str]]  # for each decimal mark, the cells that only it can read
    ambiguous: list[str]  # those that both can read

    @property
    def mark(self) -> Optional[str]:
        """The decimal mark that most cells need, or None if the cells do not show one.

        One slip among 25 ambiguous cells or more shows nothing.
        """
        commonest = max(self.needing, key=lambda mark: len(self.needing[mark]))
        return commonest if 25 * len(self.needing[commonest]) > len(self.ambiguous) else None


def no_marked_cells() -> MarkedCells:
    return MarkedCells({".": [], ",": []}, [])


def marks_that_read(cell: str) -> list[str]:
    """The decimal marks with which a cell is an amount: none, one or both."""
    amount = AMOUNT.fullmatch(cell) if len(cell) <= LONGEST_AMOUNT else None
    if not amount:
        return []
    return [mark for mark in ".," if parse_number(amount["digits"], mark) is not None]


def marked_cells(column: str) -> MarkedCells:
    """The first cells of a grid's column that hold a point or a comma, by which decimal mark can
    read them. There are none if half of them or more are no numbers, as in prose.
    """
    marked = no_marked_cells()
    if "." not in column and "," not in column:
        return marked
    seen: set[str] = set()
    unreadable = 0
    for match in islice(MARKED_CELL.finditer(column), SAMPLE_CELLS):
        cell = match[0].strip()
        if cell in seen:
            continue
        seen.add(cell)
        marks = marks_that_read(cell)
        if len(marks) == 2:
            marked.ambiguous.append(cell)
        elif marks:
            marked.needing[marks[0]].append(cell)
        elif cell != ".":  # which is a missing value
            unreadable += 1
        if max(unreadable, *map(len, marked.needing.values())) > DECISIVE_CELLS:
            break
    return marked if 2 * unreadable < len(seen) else no_marked_cells()


def may_be_choices(column: str, marked: MarkedCells, separator: str) -> bool:
    """Whether a column's cells like 1,3 may be the answers to "tick all that apply", not decimals.

    They may if they are few and repeat. If each is two digits in rising order, it is enough that
    they repeat, or that commas part the fields.
    """
    distinct = marked.needing[","]
    sample = column.split("\0", SAMPLE_CELLS)[:SAMPLE_CELLS]
    cells_repeat = 2 * len(distinct) <= sum("," in cell for cell in sample)
    digits_rise = all(re.fullmatch(r"[1-9],[1-9]", cell) and cell[0] < cell[2] for cell in distinct)
    if digits_rise and (cells_repeat or separator == ","):
        return True
    return cells_repeat and len(distinct) <= MOST_CODES


def mark_by_separator(column: str, marked: MarkedCells, separator: str) -> Optional[str]:
    """The decimal mark that the separator suggests for a column of ambiguous cells, or None.

    Commas and tabs go with decimal points. Semicolons go with either, unless whole numbers in
    the same column, or round ones, hint that the mark parts thousands.
    """
    written_mark = "," if "," in marked.ambiguous[0] else "."
    if separator == ";":
        may_part_thousands = any(
            cell.isdigit() or (written_mark == "." and cell.endswith("00"))
            for cell in map(str.strip, column.split("\0"))
        )
        return None if may_part_thousands else written_mark
    commas_part_thousands = separator == "," and len(marked.ambiguous) >= ENOUGH_VALUES
    return "." if written_mark == "." or commas_part_thousands else None


def decimal_marks(
    grid: Grid, names: Sequence[str], known_numbers: Container[str]
) -> dict[str, Optional[str]]:
    """The decimal mark of each of these columns, or None if it has no need of one and the file
    suggests none. A column whose mark matters and stays in doubt is refused.

    The columns among `known_numbers` are not taken for lists of choices.
    """
    separator = grid.source.separator
    marked = {name: marked_cells(grid.cells[name]) for name in names}
    marks = {name: marked[name].mark for name in names}
    possible_choices = {
        name
        for name in names
        if marks[name] == ","
        and name not in known_numbers
        and may_be_choices(grid.cells[name], marked[name], separator)
    }
    marks_in_file = {marks[name] for name in names if name not in possible_choices} - {None}
    if "," not in marks_in_file and (marks_in_file or separator == ","):
        marks.update(dict.fromkeys(possible_choices, "."))  # it cannot read them, so they stay text
    elif possible_choices and separator == ";":
        marks_in_file.add(",")
    file_mark = marks_in_file.pop() if len(marks_in_file) == 1 else None

    for name in names:
        if marks[name] is not None:
            continue
        if file_mark:
            marks[name] = file_mark
        elif marked[name].ambiguous:
            marks[name] = mark_by_separator(grid.cells[name], marked[name], separator)
            if marks[name] is None:
                raise ambiguous_mark_error(grid, name, marked[name].ambiguous[0])
        elif separator != ";":
            marks[name] = "."
    return marks


def check_marks_as_trained(
    grid: Grid, readings: Mapping[str, Reading], training_separator: str
) -> None:
    """Refuse a new file that has a cell which both decimal marks can read, if it shows signs of
    another mark than training had. Without such signs, the marks of training hold.

    The signs are a cell that needs the other mark, or, with no cell that needs the old one,
    semicolons where training had none or the other way round.
    """
    trained_marks = {
        name: reading.decimal
        for name, reading in readings.items()
        if reading.kind == "number" and reading.decimal
    }
    marked = {name: marked_cells(grid.cells[name]) for name in trained_marks}
    doubtful_column = next((name for name in trained_marks if marked[name].ambiguous), None)
    if doubtful_column is None:
        return
    doubtful_cell = marked[doubtful_column].ambiguous[0]
    for name, mark in trained_marks.items():
        contrary_cells = marked[name].needing[other_mark(mark)]
        if contrary_cells:
            raise PyclfError(
                f"{grid.cell_in_words(name, contrary_cells[0])} has another decimal mark than "
                f"training had, so {doubtful_cell!r} is in doubt too. Correct it, or "
                f"{NAME_THE_MARK}."
            )
    is_confirmed = any(marked[name].needing[mark] for name, mark in trained_marks.items())
    separator = grid.source.separator
    semicolons_changed = (separator == ";") != (training_separator == ";")
    if separator and semicolons_changed and not is_confirmed:
        raise ambiguous_mark_error(grid, doubtful_column, doubtful_cell)


def ambiguous_mark_error(grid: Grid, name: str, cell: str) -> PyclfError:
    """The error for a cell that is a different number with each decimal mark."""
    digits = re.sub(r"[^0-9.,]", "", cell).strip(".,")
    with_point, with_comma = parse_number(digits, "."), parse_number(digits, ",")
    return PyclfError(
        f"{grid.cell_in_words(name, cell)} can be {with_point} or {with_comma}: {NAME_THE_MARK}."
    )
