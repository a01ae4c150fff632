"""From the records of a file to its grid. Every line is a row, the header, or named in a notice."""

import re
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import Optional

from ..guards.errors import PyclfError, short_repr
from ..guards.limits import check_limit
from ..table.names import made_up_names
from ..table.reading import Source
from .fields import (
    SAMPLE_LINES,
    Body,
    Dialect,
    Record,
    UnusualLines,
    dialect_of,
    parse_body,
    parse_sample,
    usual_width,
)
from .grid import Grid
from .header import (
    SAMPLE_ROWS,
    check_no_units_row,
    count_title_records,
    filled_cells,
    filled_width,
    guess_more_header,
    has_unnamed_row_names,
    is_header,
    more_header_as_trained,
    needed_width,
    refuse_repeated_header,
    unique_names,
)
from .notes import Notice, lines_in_words, warn_and_note
from .options import QUOTES, SEPARATORS, Options, character_name
from .text import split_lines

TOTALS_WORD = re.compile(r"(grand |sub)?totals?:?|(sum|mean|average):?")
TOO_LARGE_REMEDY = "To predict, split the file into parts; to learn, take a sample of the rows."
ROWS_JOINED_AT_ONCE = 40  # so few, because Python can reuse the memory of short strings


def read_grid(
    body: Body,
    dialect: Dialect,
    options: Options,
    title_records: Optional[int] = None,
    training: Optional[Source] = None,
) -> Grid:
    """The grid of a file: its header and rows, without any title or footer, and with notes on them.

    `title_records` is the number of records above the header, if that is known. The header goes on
    as that of `training` did, if there is one to go by.
    """
    unusual = UnusualLines(blank=[], multiline=[])
    records, dialect = parse_body(body, dialect, options.quote is not None, unusual)
    head = list(islice(records, SAMPLE_ROWS))  # the guesses look at these, and the rest stream by
    if not head:
        raise PyclfError("The file is empty. It needs a line for each row.")
    notes = body_notes(body, dialect)
    if options.header is not False and has_unnamed_row_names(head, dialect, body.sample()[0]):
        head[0].cells.insert(0, "")
        notes.append("The header names one column too few, so the first holds the rows' names.")
    if title_records is None:
        title_records = count_title_records(head) if options.skip is None else 0
    first, *rest = without_title(head, title_records, notes)

    has_header = is_header(first, rest) if options.header is None else options.header
    if has_header:
        more_header = find_more_header(first, rest, options, training, notes)
        rows = [record for record in rest if record not in more_header]
        columns, row_lines = read_rows(first, rows, records, options, notes)
        notes.append(f"Line {first.line} is the header (--no-header).")
        written_names = first.cells[: len(columns)]
    else:
        more_header = []
        columns, row_lines = read_rows(None, [first, *rest], records, options, notes)
        notes.append("There is no header, so the columns are column1, column2, ... (--header).")
        written_names = made_up_names(len(columns))

    names = unique_names(written_names, notes)
    note_blank_lines(body, unusual.blank, notes)
    source = Source(names, has_header, *dialect, more_header=[cells for _, cells in more_header])
    grid = Grid(source, written_names, dict(zip(names, columns)), row_lines, notes)
    if options.quote is None and unusual.multiline:
        check_multiline_records(unusual.multiline, grid)
    return grid


def body_notes(body: Body, dialect: Dialect) -> list[str]:
    """The notes on a file's separator, its quotes, and the lines that were skipped at its top."""
    notes = [
        f"Separator: {character_name(dialect.separator, SEPARATORS)} (--separator). "
        f"Quotes: {character_name(dialect.quote, QUOTES)} (--quote)."
    ]
    if body.had_escapes:
        notes.append('Inside quotes, \\" is read as ", as R writes it (--quote none).')
    if body.skipped:
        skipped = lines_in_words(range(1, body.skipped + 1))
        notes.append(Notice(f"Left out {skipped}, above the table."))
    return notes


def without_title(records: list[Record], title_records: int, notes: list[str]) -> list[Record]:
    """The records after so many of the title. If there is a title, the user is warned."""
    if title_records:
        title_lines = lines_in_words(range(records[0].line, records[title_records].line))
        opening = short_repr(filled_cells(records[0].cells)[0])
        warn_and_note(
            notes, f"Left out {title_lines}, from {opening}, as a title (--skip 0 keeps it)."
        )
    return records[title_records:]


def find_more_header(
    header: Record,
    rows: list[Record],
    options: Options,
    training: Optional[Source],
    notes: list[str],
) -> list[Record]:
    """The first rows that are more of the header, of which the user is warned.

    They are those that `training` had; or else they are guessed, unless the user gave --header.
    """
    if training:
        more_header = more_header_as_trained(training, header, rows)
    elif options.header is None:
        more_header = guess_more_header(header, rows)
    else:
        return []
    if more_header:
        lines = lines_in_words([line for line, _ in more_header])
        warn_and_note(
            notes, f"Left out {lines}, as more of the header (--header keeps it as data)."
        )
    return more_header


def read_rows(
    header: Optional[Record],
    first_rows: list[Record],
    later_rows: Iterator[Record],
    options: Options,
    notes: list[str],
) -> tuple[list[str], Sequence[int]]:
    """The columns of a grid, and the line of each row, without any footer or empty last columns.

    The header and the first rows settle the width. A file with no rows is refused, and unless the
    user gave --header, so is one with a second header.
    """
    rows: Iterator[Record] = chain(first_rows, later_rows)
    if header is None:
        sample = first_rows[: SAMPLE_LINES + 1]
        width = usual_width(sample)
        least_width = needed_width(sample)
    else:
        sample = [header, *first_rows[:SAMPLE_LINES]]
        width = len(header.cells)
        least_width = max(filled_width(header.cells), min(needed_width(sample), width))
        if options.header is None:
            check_no_units_row(header, first_rows)
            rows = refuse_repeated_header(header, rows)
    rows = without_footer(rows, options.footer, notes)
    columns, row_lines = join_into_columns(rows, least_width, width)
    if not row_lines:
        raise PyclfError(
            "The file has a header but no rows. If that line is a row, give --no-header."
        )
    while len(columns) > least_width and not columns[-1].replace("\0", "").strip():
        columns.pop()
    return columns, row_lines


def join_into_columns(
    rows: Iterator[Record], least_width: int, width: int
) -> tuple[list[str], Sequence[int]]:
    """The `width` columns of these rows, each as one string with NUL between its cells, and the
    line of each row.

    A row is refused if it has a value beyond the `width`, or under `least_width` fields: padding it
    would move its label into a feature. The columns beyond `least_width` are unnamed.
    """
    joined_chunks: list[list[str]] = []  # for each chunk of rows, its part of each column
    row_lines = array("q")
    while chunk := list(islice(rows, ROWS_JOINED_AT_ONCE)):
        for line, cells in chunk:
            if len(cells) != width:
                if len(cells) < least_width or filled_cells(cells[width:]):
                    raise PyclfError(
                        f"There are {len(cells)} fields at line {line}, but {least_width} are "
                        "expected. Give every line the same number, with quotes around a cell that "
                        "holds the separator. If the line is no part of the table, use --skip or "
                        "--footer."
                    )
                cells[:] = (cells + [""] * width)[:width]
        row_lines.extend([line for line, _ in chunk])
        check_limit("rows in a file", len(row_lines), TOO_LARGE_REMEDY)
        check_limit("cells in a file", len(row_lines) * width, TOO_LARGE_REMEDY)
        joined_chunks.append(["\0".join(column) for column in zip(*(cells for _, cells in chunk))])
    return ["\0".join(parts) for parts in zip(*joined_chunks)], row_lines


def without_footer(
    rows: Iterator[Record], footer: Optional[int], notes: list[str]
) -> Iterator[Record]:
    """All but the last `footer` rows, or if that is None, all but any last row of totals."""
    if footer is None:
        return without_totals(rows, notes)
    return without_last_rows(rows, footer, notes) if footer else rows


def without_last_rows(rows: Iterator[Record], count: int, notes: list[str]) -> Iterator[Record]:
    """All but the last `count` rows, which are named in a notice."""
    last_rows = deque(islice(rows, count))
    for row in rows:
        last_rows.append(row)
        yield last_rows.popleft()
    lines = lines_in_words([line for line, _ in last_rows])
    notes.append(Notice(f"Left out {lines}, below the table (--footer)."))


def without_totals(rows: Iterator[Record], notes: list[str]) -> Iterator[Record]:
    """The rows, but for a last row of totals, of which the user is warned.

    That begins with a word like Total, which none of the two or more rows above has in that column.
    """
    last = next(rows, None)
    if last is None:
        return
    rows_above = 0
    words_above = set()
    for row in rows:
        # The test for a digit only spares most rows the slower one.
        if not last.cells[0][-1:].isdigit() and (word := leading_totals_word(last.cells)):
            words_above.add(word)
        rows_above += 1
        yield last
        last = row
    word = leading_totals_word(last.cells)
    if word and word not in words_above and rows_above > 1:
        warn_and_note(notes, f"Left out line {last.line}, a row of totals (--footer 0 keeps it).")
    else:
        yield last


def leading_totals_word(cells: list[str]) -> Optional[tuple[int, str]]:
    """The index and the text of a row's first filled cell if it is a word like Total, or None."""
    j = 0 if cells[0].strip() else next(j for j, cell in enumerate(cells) if cell.strip())
    word = cells[j].strip().lower()
    return (j, word) if TOTALS_WORD.fullmatch(word) else None


def note_blank_lines(body: Body, blank_lines: list[int], notes: list[str]) -> None:
    """Add a notice of the lines with no value, other than empty ones at the end of the file."""
    if not blank_lines:
        return
    last_line = body.last_line()
    inner_lines = [line for line in blank_lines if line <= last_line]
    if inner_lines:
        notes.append(Notice(f"Passed over {lines_in_words(inner_lines)}, with no value."))


def check_multiline_records(records: list[Record], grid: Grid) -> None:
    """Warn of a record whose lines are as wide as rows, and refuse it if most of them also begin or
    end as the rows do.

    Two stray quotes join the rows between them into one cell, and leave such a record.
    """
    separator = grid.source.separator or "\0"
    names = grid.source.columns
    patterns = {j: set(map(digit_pattern, grid.column(names[j]))) - {""} for j in (0, -1)}
    joined_lines: list[int] = []
    for start, cells in records:
        text = separator.join(cells) + " "  # the space makes a last, empty line count
        lines = [line.split(separator) for line in split_lines(text)]
        # Compare the lines' first fields with the first column, unless that is the joined cell.
        if re.search(r"[\r\n]", cells[0]):
            j, extra_lines = -1, lines[:-1]
        else:
            j, extra_lines = 0, lines[1:]
        wide_lines = [fields for fields in extra_lines if len(fields) >= len(names)]
        like_rows = sum(digit_pattern(fields[j]) in patterns[j] for fields in wide_lines)
        if len(names) > 1 and 2 * like_rows > len(extra_lines):
            raise PyclfError(
                f"A quote at line {start} joins {len(lines)} lines that look like rows. Mend it, "
                "or give --quote none if quotes are ordinary characters in this file, or --quote "
                "double if those lines are one cell (quote= in Python)."
            )
        if 2 * len(wide_lines) >= len(extra_lines):
            joined_lines += range(start + 1, start + len(lines))
    if joined_lines:
        warn_and_note(
            grid.notes,
            f"Joined {lines_in_words(joined_lines)}, inside quotes, to the line before (--quote "
            "none reads each line as a row).",
        )


def digit_pattern(cell: str) -> str:
    """A cell with 0 for each run of digits, so that A12 and A7 are alike."""
    return re.sub(r"[0-9]+", "0", cell.strip())


def is_comment_or_blank(line: str) -> bool:
    return line.lstrip('" \t').startswith("#") or not line.strip()


def without_comments(body: Body, options: Options) -> Body:
    """The body without the lines at its top that begin with #, whatever separators they hold.

    The last of them may be the header, as in `#,name` or `# x,y`, or they may be rows. So unless a
    header follows, those at the end that are as wide as the table are kept. All are kept if the
    user gave --skip, or if the file has one column.
    """
    comments = list(takewhile(is_comment_or_blank, body.lines()))
    below = body._replace(skipped=body.skipped + len(comments))
    if options.skip is not None or not any(map(str.strip, comments)) or not below.sample():
        return body
    dialect = dialect_of(below, options)
    records = parse_sample(below.sample(), dialect)
    width = usual_width(records)
    if width < 2:
        return body
    if not is_header(records[0], records[1:]):
        while comments:
            line = comments[-1]
            if line.strip() and usual_width(parse_sample([line], dialect)) != width:
                break
            comments.pop()
    return body._replace(skipped=body.skipped + len(comments))
