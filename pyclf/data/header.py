"""The top of a table: the title above it, and whether its first line names the columns."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from ..guards.errors import PyclfError
from ..table.dates import parse_date, parse_time
from ..table.numerals import parse_number
from ..table.reading import Source
from ..table.values import BLANKS, MARKERS, comparable_text
from .decimals import DRESSED, ENOUGH, is_numeral
from .fields import SAMPLE_LINES, Dialect, Record, usual_width

SAMPLE_ROWS = 2000


def filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def has_value(cell: str) -> bool:
    return cell.strip().lower() not in BLANKS + MARKERS


def columns_of(rows: list[Record], width: int) -> list[list[str]]:
    """The first cells of each column that are not missing."""
    sample = [cells for _, cells in rows[:SAMPLE_ROWS] if len(cells) >= width]
    return [[cells[j].strip() for cells in sample if has_value(cells[j])] for j in range(width)]


def is_amount(cell: str) -> bool:
    """A number, a sum of money, a percentage or a date."""
    match = DRESSED.fullmatch(cell)
    if match and match["after"] in (None, "%", "$", "\u20ac"):
        return is_numeral(match["digits"])
    dates = (parse_date(cell, order) for order in ("dmy", "mdy", "ymd"))
    return any(day is not None for day in dates) or parse_time(cell, "h:m") is not None


def numeric(column: list[str]) -> bool:
    return 2 * sum(map(is_amount, column[:50])) > len(column[:50])


def is_outlandish(cell: str, column: list[str]) -> bool:
    """Is a number far outside the range of those below it, or whole among fractions?"""
    number, *below = (parse_number(own.replace(",", "."), ".") for own in [cell, *column[:200]])
    numbers = [own for own in below if own is not None]
    if number is None or len(numbers) < ENOUGH:
        return False
    low, high, whole = min(numbers), max(numbers), sum(own % 1 == 0 for own in numbers)
    return not 2 * low - high <= number <= 2 * high - low or (
        number % 1 == 0 and 5 * whole < len(numbers)
    )


def more_header(header: Record, rows: list[Record]) -> list[Record]:
    """A survey's header may go on for a line or two. Such a line has a class that no row has, and
    no cell that is like the rest of its column.
    """
    columns, found = columns_of(rows[2:], len(header.cells)), []
    for record in rows[:2] if len(rows) >= ENOUGH else ():
        fresh = words = usual = 0
        for cell, column in zip(map(str.strip, record.cells), columns):
            values = set(map(comparable_text, column))
            if has_value(cell) and numeric(column):
                words, usual = words + (not is_amount(cell)), usual + is_amount(cell)
            elif has_value(cell) and 1 < len(values) <= len(column) / 4:
                fresh, usual = (
                    fresh + (comparable_text(cell) not in values),
                    usual + (comparable_text(cell) in values),
                )
        if usual or not fresh or fresh + words < 2 or record.cells == header.cells:
            break
        found.append(record)
    return found


def more_header_like(training: Source, header: Record, rows: list[Record]) -> list[Record]:
    """Those of a new file's first lines that are the same as in the header of training."""
    found = []
    for record, known in zip(rows, training.more_header):
        cells = dict(zip(column_names(header.cells, []), record.cells))
        if all(cells.get(name, cell) == cell for name, cell in zip(training.columns, known)):
            found.append(record)
    return found


def is_header(first: Record, rest: list[Record]) -> bool:
    """Each column votes. Text above numbers is a name; a value that comes again below is data."""
    names = data = fresh = odd = 0
    numbers, rest = [], [record for record in rest[:SAMPLE_ROWS] if record.cells != first.cells]
    for cell, column in zip(first.cells, columns_of(rest, len(first.cells))):
        cell = cell.strip()
        if not has_value(cell):
            continue
        if is_amount(cell):
            numbers.append(cell)
            odd += is_outlandish(cell, column)
        elif numeric(column):
            names += 2
        elif comparable_text(cell) in set(map(comparable_text, column)):
            data += 2
        elif 2 * len(set(column)) <= len(column):
            names, fresh = names + 1, fresh + 1  # new, in a column of a few repeated values
    if fresh and not data and odd > 1 and 4 * odd >= 3 * len(numbers):
        return True  # a class of its own, beside numbers such as wavelengths
    # Columns may be named by numbers that count up: 0, 1, 2 from pandas, or years.
    counting = len(numbers) > 1 and all(cell.isdigit() and len(cell) < 5 for cell in numbers)
    counting = counting and all(int(b) == int(a) + 1 for a, b in zip(numbers, numbers[1:]))
    if counting and not data and rest:
        fractions = any(
            not cell.strip().isdigit() and is_numeral(cell.strip()) for cell in rest[0].cells
        )
        return names > 0 or fractions
    return names > data + len(numbers) if numbers else names >= data


def with_one_header(header: Record, head: list[Record], rows: Iterable[Record]) -> Iterator[Record]:
    """The rows, as long as none of them is a second header. `head` holds the first of them."""
    below = columns_of(head[1:], len(header.cells))
    tops = [c.strip() for c, column in zip(head[0].cells, below) if numeric(column)] if head else []
    words = [cell for cell in tops if has_value(cell) and not re.match(r"[-(]?[0-9]", cell)]
    names = filled(header.cells)
    if len(words) > 1 and not any(map(is_amount, tops)) and filled(head[0].cells) != names:
        raise PyclfError(
            f"There is text in every number column at line {head[0].line}, so it looks like a "
            "row of units or a second header. Delete it. If it is the real header, give "
            f"--skip {head[0].line - 1}; if it is a row, --header."
        )
    for row in rows:
        if row.cells == header.cells and not all(map(is_numeral, names)):
            raise PyclfError(f"The header comes again at line {row.line}. Delete that line.")
        yield row


def column_names(cells: list[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for j, cell in enumerate(cells):
        name = given = unicodedata.normalize("NFC", cell.strip()) or f"unnamed{j + 1}"
        while name in names:
            seen[given] += 1
            name = f"{given}_{seen[given] + 1}"
        if name != given:
            notes.append(f"Column {j + 1} is another {given!r}, and is called {name!r}.")
        names[name] = None
    return list(names)


def extent(cells: list[str]) -> int:
    """The number of fields, without any at the end that are empty."""
    return next(j for j in range(len(cells), 0, -1) if cells[j - 1].strip())


def title_length(found: list[Record]) -> int:
    """How many records above the table are too short or too empty to be part of it.

    They are a title only if a header follows them. Otherwise they may be damaged rows, and only a
    lone phrase can be told from one.
    """
    sample = found[:SAMPLE_LINES]
    [(usual, _)] = Counter(
        sorted((extent(cells) for _, cells in sample), reverse=True)
    ).most_common(1)
    width = min(usual_width(sample), max(extent(cells) for _, cells in sample))
    count = 0
    for _, cells in found[:-1]:
        padded = 2 * len(filled(cells)) <= len(cells) and extent(cells) < usual
        if not (len(cells) < width or padded):
            break
        count += 1
    lone = all(len(cells) == 1 and not is_numeral(cells[0]) for _, cells in found[:count])
    return count if count and (lone or is_header(found[count], found[count + 1 :])) else 0


def lacks_row_names(found: list[Record], dialect: Dialect, first_line: str) -> bool:
    """R writes each row's name in front, and no name for that column."""
    header, *rows = found
    like_r = dialect.separator in " \t" or first_line.startswith('"')
    longer = len(rows) > 1 and all(
        len(cells) == len(header.cells) + 1 and cells[-1] for _, cells in rows
    )
    return (
        like_r
        and longer
        and len(header.cells) > 1
        and len({cells[0] for _, cells in rows}) == len(rows)
        and is_header(Record(0, ["", *header.cells]), rows)
    )
