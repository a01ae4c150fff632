"""From the records of a file to its grid. Every line is a row, the header, or named in a notice."""

import re
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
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
    Remarks,
    attempt,
    dialect_of,
    split,
    usual_width,
)
from .grid import Grid
from .header import (
    SAMPLE_ROWS,
    column_names,
    extent,
    filled,
    is_header,
    lacks_row_names,
    more_header,
    more_header_like,
    title_length,
    with_one_header,
)
from .notes import Notice, alert, lines_named
from .options import QUOTES, SEPARATORS, Options, name_of
from .text import lines

TOTALS = re.compile(r"(grand |sub)?totals?:?|(sum|mean|average):?")
PARTS = "To predict, split the file into parts; to learn, take a sample of the rows."
CHUNK = 40  # rows that are joined at a time. Python can reuse the memory of strings so short


def columns_from(rows: Iterator[Record], least: int, width: int) -> tuple[list[str], Sequence[int]]:
    """The columns of a grid, and the line of each row.

    Padding a short row would move its label into a feature, so it needs `least` fields. Those
    beyond are unnamed, and those beyond the `width` must be empty.
    """
    chunks: list[list[str]] = []
    starts = array("q")
    while chunk := list(islice(rows, CHUNK)):
        for line, cells in chunk:
            if len(cells) != width:
                if len(cells) < least or filled(cells[width:]):
                    raise PyclfError(
                        f"There are {len(cells)} fields at line {line}, but {least} are expected. "
                        "Give every line the same number, with quotes around a cell that holds the "
                        "separator. If the line is no part of the table, use --skip or --footer."
                    )
                cells[:] = (cells + [""] * width)[:width]
        starts.extend([line for line, _ in chunk])
        check_limit("rows in a file", len(starts), PARTS)
        check_limit("cells in a file", len(starts) * width, PARTS)
        chunks.append(["\0".join(column) for column in zip(*(cells for _, cells in chunk))])
    return ["\0".join(parts) for parts in zip(*chunks)], starts


def without_footer(
    rows: Iterator[Record], footer: Optional[int], notes: list[str]
) -> Iterator[Record]:
    """All but the last `footer` rows. If that is None, all but a last row of totals: one that
    begins with a word like Total, which no other row has in that place.
    """
    held: deque[Record] = deque(islice(rows, 1 if footer is None else footer))
    count, seen = 0, set()
    for record in rows:
        held.append(record)
        row = held.popleft()
        if footer is None and not row.cells[0][-1:].isdigit() and (word := first_word(row.cells)):
            seen.add(word)
        count += 1
        yield row
    if footer:
        notes.append(
            Notice(
                f"Left out {lines_named([line for line, _ in held])}, below the table (--footer)."
            )
        )
    elif held and count > 1 and (word := first_word(held[0].cells)) and word not in seen:
        alert(notes, f"Left out line {held[0].line}, a row of totals (--footer 0 keeps it).")
    else:
        yield from held


def first_word(cells: list[str]) -> Optional[tuple[int, str]]:
    """The place and the text of a row's first cell, if that is a word like Total."""
    j = 0 if cells[0].strip() else next(j for j, cell in enumerate(cells) if cell.strip())
    word = cells[j].strip().lower()
    return (j, word) if TOTALS.fullmatch(word) else None


def check_long_records(long: list[Record], grid: Grid) -> None:
    """Two stray quotes join the lines between them into one cell. So a record whose lines are as
    wide as rows gets a notice, and is refused if most of them also begin or end as the rows do.
    """
    separator, names = grid.source.separator or "\0", grid.source.columns
    ends = {j: {form(cell) for cell in grid.column(names[j])} - {""} for j in (0, -1) if long}
    joined: list[int] = []
    for line, cells in long:
        parts = [part.split(separator) for part in lines(separator.join(cells) + " ")]
        end, others = (-1, parts[:-1]) if re.search(r"[\r\n]", cells[0]) else (0, parts[1:])
        wide = [own for own in others if len(own) >= len(names)]
        if len(names) > 1 and 2 * sum(form(own[end]) in ends[end] for own in wide) > len(others):
            raise PyclfError(
                f"A quote at line {line} joins {len(parts)} lines that look like rows. Mend it, "
                "or give --quote none if quotes are ordinary characters in this file, or --quote "
                "double if those lines are one cell (quote= in Python)."
            )
        if 2 * len(wide) >= len(others):
            joined += range(line + 1, line + len(parts))
    if joined:
        alert(
            grid.notes,
            f"Joined {lines_named(joined)}, inside quotes, to the line before (--quote none "
            "reads each line as a row).",
        )


def form(cell: str) -> str:
    return re.sub(r"[0-9]+", "0", cell.strip())


def without_comments(body: Body, options: Options) -> Body:
    """The body without the lines at its top that begin with #, whatever separators they hold.

    The last of them may be the header, as in `#,name` or `# x,y`, or they may be rows. So unless a
    header follows, those at the end that are as wide as the table are kept.
    """
    top = list(
        takewhile(
            lambda line: line.lstrip('" \t').startswith("#") or not line.strip(), body.lines()
        )
    )
    rest = body._replace(skipped=body.skipped + len(top))
    if options.skip is not None or not any(map(str.strip, top)) or not rest.sample():
        return body
    dialect = dialect_of(rest, options)
    found = attempt(rest.sample(), *dialect)
    if not found or usual_width(found) < 2:
        return body
    if not is_header(found[0], found[1:]):
        while top and (
            not top[-1].strip() or usual_width(attempt(top[-1:], *dialect)) == usual_width(found)
        ):
            top.pop()
    return body._replace(skipped=body.skipped + len(top))


def read_grid(
    body: Body,
    dialect: Dialect,
    options: Options,
    top: Optional[int] = None,
    training: Optional[Source] = None,
) -> Grid:
    """`top` is the number of records above the header, if that is known. The header goes on as that
    of `training` did, if there is one to go by.
    """
    remarks = Remarks([], [])
    found, dialect = split(body, dialect, options.quote is not None, remarks)
    head = list(islice(found, SAMPLE_ROWS))
    if not head:
        raise PyclfError("The file is empty. It needs a line for each row.")
    notes = [
        f"Separator: {name_of(dialect.separator, SEPARATORS)} (--separator). "
        f"Quotes: {name_of(dialect.quote, QUOTES)} (--quote)."
    ]
    if body.escaped:
        notes.append('Inside quotes, \\" is read as ", as R writes it (--quote none).')
    if body.skipped:
        notes.append(
            Notice(f"Left out {lines_named(range(1, body.skipped + 1))}, above the table.")
        )
    if options.header is not False and lacks_row_names(head, dialect, body.sample()[0]):
        head[0].cells.insert(0, "")
        notes.append("The header names one column too few, so the first holds the rows' names.")
    if top is None:
        top = title_length(head) if options.skip is None else 0
    if top:
        title = lines_named(range(head[0].line, head[top].line))
        alert(
            notes,
            f"Left out {title}, from {short_repr(filled(head[0].cells)[0])}, as a title (--skip 0 "
            "keeps it).",
        )
    first, *rest = head[top:]

    header = is_header(first, rest) if options.header is None else options.header
    more = more_header(first, rest) if header and options.header is None else []
    if training and header:
        more = more_header_like(training, first, rest)
    if more:
        named = lines_named([line for line, _ in more])
        alert(notes, f"Left out {named}, as more of the header (--header keeps it as data).")
    rest = [record for record in rest if not any(record is own for own in more)]
    sample = [first, *rest[:SAMPLE_LINES]]
    width = len(first.cells) if header else usual_width(sample)
    least = min(usual_width(sample), width, max(extent(cells) for _, cells in sample))
    least = max(least, extent(first.cells)) if header else least
    rows: Iterable[Record] = chain(rest if header else [first, *rest], found)
    if header and options.header is None:
        rows = with_one_header(first, rest, rows)
    columns, starts = columns_from(without_footer(iter(rows), options.footer, notes), least, width)
    if not starts:
        raise PyclfError(
            "The file has a header but no rows. If that line is a row, give --no-header."
        )
    while len(columns) > least and not columns[-1].replace("\0", "").strip():
        columns.pop()

    if header:
        notes.append(f"Line {first.line} is the header (--no-header).")
    else:
        notes.append("There is no header, so the columns are column1, column2, ... (--header).")
    written = first.cells[: len(columns)] if header else made_up_names(len(columns))
    names = column_names(written, notes)
    end = body.last_line() if remarks.blank else 0
    blank = [line for line in remarks.blank if line <= end]
    if blank:
        notes.append(Notice(f"Passed over {lines_named(blank)}, with no value."))
    source = Source(names, header, *dialect, more_header=[cells for _, cells in more])
    grid = Grid(source, written, dict(zip(names, columns)), starts, notes)
    if options.quote is None:
        check_long_records(remarks.long, grid)
    return grid
