"""The top of a table: the title above it, and whether its first line names the columns."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..guards.errors import PyclfError
from ..table.dates import parse_date, parse_time
from ..table.numerals import parse_number
from ..table.profiles import is_far_outside
from ..table.reading import Source
from ..table.values import BLANKS, MARKERS, comparable_text
from .decimals import AMOUNT, ENOUGH_VALUES, is_numeral
from .fields import SAMPLE_LINES, Dialect, Record, usual_width

SAMPLE_ROWS = 2000
CELLS_FOR_A_KIND, CELLS_FOR_A_RANGE = 50, 200  # at the top of a column, which are enough to show it
MOST_EXTRA_HEADER_LINES = 2
STARTS_AS_NUMBER = re.compile(r"[-(]?[0-9]")


def filled_cells(cells: list[str]) -> list[str]:
    """The cells that are not blank, without their outer spaces."""
    return [cell.strip() for cell in cells if cell.strip()]


def filled_width(cells: list[str]) -> int:
    """The number of fields, without any at the end that are blank. One must be filled."""
    return next(width for width in range(len(cells), 0, -1) if cells[width - 1].strip())


def needed_width(records: list[Record]) -> int:
    """The usual number of fields, less any at the end that no record fills."""
    return min(usual_width(records), max(filled_width(cells) for _, cells in records))


def has_value(cell: str) -> bool:
    """Whether a cell is neither blank nor one of the usual markers of a missing value."""
    return cell.strip().lower() not in BLANKS + MARKERS


def sample_columns(rows: list[Record], width: int) -> list[list[str]]:
    """The first cells of each column that are not missing. Short rows are passed over."""
    sample = [cells for _, cells in rows[:SAMPLE_ROWS] if len(cells) >= width]
    return [[cells[j].strip() for cells in sample if has_value(cells[j])] for j in range(width)]


def is_amount(cell: str) -> bool:
    """Whether a cell is a number, a sum of money, a percentage, a date or a time."""
    match = AMOUNT.fullmatch(cell)
    if match and match["after"] in (None, "%", "$", "\u20ac"):
        return is_numeral(match["digits"])
    days = (parse_date(cell, order) for order in ("dmy", "mdy", "ymd"))
    return any(day is not None for day in days) or parse_time(cell, "h:m") is not None


def holds_amounts(column: list[str]) -> bool:
    """Whether most of a column's first cells are numbers, money, percentages, dates or times."""
    sample = column[:CELLS_FOR_A_KIND]
    return 2 * sum(map(is_amount, sample)) > len(sample)


def is_unlike_numbers_below(cell: str, column: list[str]) -> bool:
    """Whether a cell is a number far outside the range of its column, or whole among fractions."""
    texts = [cell, *column[:CELLS_FOR_A_RANGE]]
    number, *parsed_below = (parse_number(text.replace(",", "."), ".") for text in texts)
    below = [value for value in parsed_below if value is not None]
    if number is None or len(below) < ENOUGH_VALUES:
        return False
    few_are_whole = 5 * sum(value % 1 == 0 for value in below) < len(below)
    return is_far_outside(number, min(below), max(below)) or (number % 1 == 0 and few_are_whole)


@dataclass
class HeaderEvidence:
    """How the cells of a file's first record compare with the columns below them."""

    words_above_amounts: int = 0
    new_categories: int = 0  # words that do not come again, in a column of a few repeated values
    repeated_words: int = 0  # words that come again in their column
    amounts: list[str] = field(default_factory=list)  # the cells that are numbers, dates and so on
    unlike_numbers: int = 0  # how many of those are unlike the numbers below them


def header_evidence(first: Record, rows: list[Record]) -> HeaderEvidence:
    """The counts of the signs that the first record names the columns, and that it is a row."""
    evidence = HeaderEvidence()
    for cell, column in zip(map(str.strip, first.cells), sample_columns(rows, len(first.cells))):
        if not has_value(cell):
            continue
        if is_amount(cell):
            evidence.amounts.append(cell)
            if is_unlike_numbers_below(cell, column):
                evidence.unlike_numbers += 1
        elif holds_amounts(column):
            evidence.words_above_amounts += 1
        elif comparable_text(cell) in set(map(comparable_text, column)):
            evidence.repeated_words += 1
        elif 2 * len(set(column)) <= len(column):
            evidence.new_categories += 1
    return evidence


def are_consecutive_numbers(cells: list[str]) -> bool:
    """Whether these are two or more short whole numbers that count up, as 0, 1, 2 or years do."""
    if len(cells) < 2 or not all(cell.isdigit() and len(cell) <= 4 for cell in cells):
        return False
    return all(int(after) == int(before) + 1 for before, after in zip(cells, cells[1:]))


def is_header(first: Record, rest: list[Record]) -> bool:
    """Whether the first record names the columns, rather than being a row like the rest.

    Each column votes. A word above numbers is a strong sign of a name, and a category that never
    comes again a weak one. A word that comes again below is a strong sign of data, and a number a
    weak one, unless the numbers look like names themselves.
    """
    rows = [record for record in rest[:SAMPLE_ROWS] if record.cells != first.cells]
    evidence = header_evidence(first, rows)
    header_votes = 2 * evidence.words_above_amounts + evidence.new_categories
    data_votes = 2 * evidence.repeated_words + len(evidence.amounts)
    if not evidence.amounts:
        return header_votes >= data_votes
    if not evidence.repeated_words:
        # Columns may be named by numbers, such as wavelengths, beside the name of the class.
        unlike = evidence.unlike_numbers
        if evidence.new_categories and unlike > 1 and 4 * unlike >= 3 * len(evidence.amounts):
            return True
        # Or by numbers that count up: 0, 1, 2 from pandas, or years.
        if are_consecutive_numbers(evidence.amounts) and rows:
            cells_below = map(str.strip, rows[0].cells)
            fractions_follow = any(is_numeral(cell) and not cell.isdigit() for cell in cells_below)
            return header_votes > 0 or fractions_follow
    return header_votes > data_votes


def continues_header(record: Record, columns: list[list[str]]) -> bool:
    """Whether a record just below the header is more of it, to judge by the columns further down.

    No cell may be like the rest of its column. Two must be unlike it, and one of those must be a
    category that no row has.
    """
    new_categories = words_above_amounts = 0
    for cell, column in zip(map(str.strip, record.cells), columns):
        if not has_value(cell):
            continue
        if holds_amounts(column):
            if is_amount(cell):
                return False
            words_above_amounts += 1
            continue
        values = set(map(comparable_text, column))
        holds_categories = 1 < len(values) <= len(column) / 4
        if holds_categories:
            if comparable_text(cell) in values:
                return False
            new_categories += 1
    return new_categories > 0 and new_categories + words_above_amounts >= 2


def guess_more_header(header: Record, rows: list[Record]) -> list[Record]:
    """The first rows that are really more of the header. A survey's may go on for a line or two."""
    if len(rows) < ENOUGH_VALUES:
        return []
    columns = sample_columns(rows[MOST_EXTRA_HEADER_LINES:], len(header.cells))
    more_header = []
    for record in rows[:MOST_EXTRA_HEADER_LINES]:
        if record.cells == header.cells or not continues_header(record, columns):
            break
        more_header.append(record)
    return more_header


def more_header_as_trained(training: Source, header: Record, rows: list[Record]) -> list[Record]:
    """Those of a new file's first rows that repeat the further lines of training's header."""
    more_header = []
    for record, training_cells in zip(rows, training.more_header):
        cell_by_name = dict(zip(unique_names(header.cells, notes=[]), record.cells))
        expected = zip(training.columns, training_cells)
        if all(cell_by_name[name] == cell for name, cell in expected if name in cell_by_name):
            more_header.append(record)
    return more_header


def check_no_units_row(header: Record, rows: list[Record]) -> None:
    """Refuse a first row that looks like units or a second header: it has words above two columns
    of numbers or more, and a number above none.
    """
    if not rows:
        return
    first, *rest = rows
    columns = sample_columns(rest, len(header.cells))
    above_amounts = [
        cell.strip() for cell, column in zip(first.cells, columns) if holds_amounts(column)
    ]
    words = [cell for cell in above_amounts if has_value(cell) and not STARTS_AS_NUMBER.match(cell)]
    repeats_header = filled_cells(first.cells) == filled_cells(header.cells)
    if len(words) > 1 and not any(map(is_amount, above_amounts)) and not repeats_header:
        raise PyclfError(
            f"There is text in every number column at line {first.line}, so it looks like a "
            "row of units or a second header. Delete it. If it is the real header, give "
            f"--skip {first.line - 1}; if it is a row, --header."
        )


def refuse_repeated_header(header: Record, rows: Iterable[Record]) -> Iterator[Record]:
    """The rows unchanged, but with an error at one that repeats the header.

    A header of numbers alone may come again, since a row can equal it by chance.
    """
    names = filled_cells(header.cells)
    for row in rows:
        if row.cells == header.cells and not all(map(is_numeral, names)):
            raise PyclfError(f"The header comes again at line {row.line}. Delete that line.")
        yield row


def unique_names(cells: list[str], notes: list[str]) -> list[str]:
    """A different column name for each cell of a header.

    An empty one is named by its position, as `unnamed3`. A repeated one gets a number, as `age_2`,
    and a line in `notes`.
    """
    names: dict[str, None] = {}  # a set that keeps its order
    repeats: Counter[str] = Counter()
    for j, cell in enumerate(cells):
        written = unicodedata.normalize("NFC", cell.strip()) or f"unnamed{j + 1}"
        name = written
        while name in names:
            repeats[written] += 1
            name = f"{written}_{repeats[written] + 1}"
        if name != written:
            notes.append(f"Column {j + 1} is another {written!r}, and is called {name!r}.")
        names[name] = None
    return list(names)


def count_title_records(records: list[Record]) -> int:
    """How many records at the top are a title: too short or too empty to be part of the table.

    They are a title only if a header follows them. Otherwise they may be damaged rows, and only a
    lone phrase can be told from one.
    """
    sample = records[:SAMPLE_LINES]
    filled_widths = Counter(filled_width(cells) for _, cells in sample)
    usual_filled_width = max(filled_widths, key=lambda width: (filled_widths[width], width))
    table_width = needed_width(sample)
    count = 0
    for _, cells in records[:-1]:
        is_half_empty = 2 * len(filled_cells(cells)) <= len(cells)
        is_padded = is_half_empty and filled_width(cells) < usual_filled_width
        if len(cells) >= table_width and not is_padded:
            break
        count += 1
    if count == 0:
        return 0
    are_phrases = all(len(cells) == 1 and not is_numeral(cells[0]) for _, cells in records[:count])
    return count if are_phrases or is_header(records[count], records[count + 1 :]) else 0


def has_unnamed_row_names(records: list[Record], dialect: Dialect, first_line: str) -> bool:
    """Whether each row starts with its name, for which the header has no field, as R writes it."""
    header, *rows = records
    is_written_like_r = dialect.separator in ("", " ", "\t") or first_line.startswith('"')
    if not is_written_like_r or len(header.cells) < 2 or len(rows) < 2:
        return False
    if not all(len(cells) == len(header.cells) + 1 and cells[-1] for _, cells in rows):
        return False
    row_names_differ = len({cells[0] for _, cells in rows}) == len(rows)
    return row_names_differ and is_header(Record(0, ["", *header.cells]), rows)
