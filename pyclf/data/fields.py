"""From lines to fields: which separator, and which quotes.

The separator is the one that gives the most lines the same number of fields. Commas also stand
in numbers and in prose, so they give way to another separator that explains them.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, Optional

from ..guards.errors import PyclfError
from ..guards.limits import check_limit
from .decimals import is_numeral
from .options import SEPARATORS, Options, character_name
from .text import line_number_at_end, split_lines

SAMPLE_LINES = 200
SEP_LINE = re.compile(r'"?sep=([^\r\n])"?\s*')  # what Excel reads, and some programs write
CODE_FENCE = "```"
NO_SEPARATOR = "\x1f"  # `csv` needs one even for a single column, and text seldom holds this


class Record(NamedTuple):
    """The fields of one line, or of several lines if a quoted cell spans them."""

    line: int  # where it starts
    cells: list[str]


class Dialect(NamedTuple):
    """How a file parts and quotes its fields."""

    separator: str  # empty for a file of one column
    quote: str  # empty if quotes are ordinary characters


def dialect_with(separator: str, quote: str) -> Dialect:
    """The dialect with this separator and this quote, or with no quote if the two are the same."""
    return Dialect(separator, "" if quote == separator else quote)


class UnusualLines(NamedTuple):
    """The lines of a file that were not one record each. `parse_records` fills these lists."""

    blank: list[int]  # their numbers
    multiline: list[Record]  # the records that span several


def parse_records(
    lines: Iterable[str],
    dialect: Dialect,
    first_line: int = 1,
    skip_spaces: bool = True,
    unusual: Optional[UnusualLines] = None,
) -> Iterator[Record]:
    """The records in these lines that are not blank. Broken quoting is refused.

    With `skip_spaces`, spaces before a field are no part of it. Blank lines and records of several
    lines are added to `unusual` as they are met.
    """
    separator, quote = dialect
    reader = csv.reader(
        (line.strip() + "\n" for line in lines) if separator == " " else lines,
        delimiter=separator or NO_SEPARATOR,
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=skip_spaces,
        strict=True,
    )
    line = first_line
    try:
        for cells in reader:
            next_line = first_line + reader.line_num
            # The first cell is nearly always filled, and is quicker to test alone.
            if cells and (cells[0].strip() or any(map(str.strip, cells))):
                if unusual and next_line > line + 1:
                    unusual.multiline.append(Record(line, list(cells)))
                yield Record(line, cells)
            elif unusual:
                unusual.blank.extend(range(line, next_line))
            line = next_line
    except csv.Error as error:
        raise broken_record_error(line, error) from None


def broken_record_error(line: int, error: csv.Error) -> PyclfError:
    """The error for the user, when `csv` cannot parse the record that starts at this line."""
    if "limit" in str(error):
        fault = f"a cell past the limit of {csv.field_size_limit():,} characters, or an open quote"
    else:
        fault = "a quote that is never closed, or text after a closing quote"
    return PyclfError(
        f"The record at line {line} has {fault}. Mend it, or give --quote none "
        '(quote="none" in Python) if quotes are ordinary characters in this file.'
    )


def parse_sample(sample: list[str], dialect: Dialect) -> list[Record]:
    """The records in some lines of a file, up to any fault.

    A fault is no error here, since the last of the lines may end inside a quoted cell.
    """
    dialect = dialect_with(dialect.separator, dialect.quote)
    records = []
    with suppress(PyclfError):
        if dialect.separator == "\t" and quotes_are_text(sample, dialect):
            dialect = dialect._replace(quote="")
        for record in parse_records(sample, dialect):
            records.append(record)
    return records


def usual_width(records: Iterable[Record]) -> int:
    """The commonest number of fields; of several, the largest. With no records it is 0."""
    widths = Counter(len(record.cells) for record in records)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def share_of_usual_width(records: list[Record]) -> float:
    """The share of records that have the usual width, or 0 if they were not split at all."""
    width = usual_width(records)
    return sum(len(cells) == width for _, cells in records) / len(records) if width > 1 else 0


def commas_are_in_numbers(records: list[Record]) -> bool:
    """Whether the last records have cells with commas, and all of those are numbers."""
    rows = records[-20:][1:]  # the first may be the header
    with_comma = [cell.strip() for _, cells in rows for cell in cells if "," in cell]
    return bool(with_comma) and all(map(is_numeral, with_comma))


def commas_are_in_prose(sample: list[str]) -> bool:
    """Whether a space follows every comma that stands outside double quotes."""
    unquoted = re.sub(r'"[^"]*"', "", "".join(sample))
    return not re.search(r",(?! )", unquoted)


def guess_separator(sample: list[str], quote: str) -> str:
    """The separator that splits these lines most evenly, or "" if they are one column.

    A tab wins a tie, and commas in prose lose one. Any other tie is refused.
    """
    records = {separator: parse_sample(sample, Dialect(separator, quote)) for separator in "\t;|, "}
    evenness = {separator: share_of_usual_width(records[separator]) for separator in "\t;|,"}
    evenness_of_spaces = share_of_usual_width(records[" "])

    rivals_of_comma = [separator for separator in "\t;|" if evenness[separator]]
    if evenness_of_spaces >= evenness[","] > 0:
        rivals_of_comma.append(" ")
    if any(commas_are_in_numbers(records[rival]) for rival in rivals_of_comma):
        evenness[","] = 0

    best_evenness = max(evenness.values())
    if best_evenness == 0:
        # Spaces stand in all text, so they part only a table of numbers with no other separator.
        if evenness_of_spaces > 0.5 and any(map(is_numeral, records[" "][-1].cells)):
            return " "
        # If the first line splits and the others do not, let that fault be reported.
        return next(
            (separator for separator in "\t;," if usual_width(records[separator][:1]) > 1), ""
        )

    best, *tied = [separator for separator in evenness if evenness[separator] == best_evenness]
    if not tied or best == "\t" or (tied == [","] and commas_are_in_prose(sample)):
        return best
    raise PyclfError(
        f"The lines split evenly both at each {character_name(best, SEPARATORS)} and at each "
        f"{character_name(tied[0], SEPARATORS)}. Name the separator with --separator."
    )


def count_quoted_lines(quote: str, sample: list[str]) -> int:
    """How many lines have a whole field between two of these quotes."""
    quoted_field = re.compile(rf"(?:^|[\t;|,]) *{quote}[^{quote}]*{quote} *(?:$|[\t;|,\r\n])")
    return sum(1 for line in sample if quote in line and quoted_field.search(line))


def guess_quote(sample: list[str], training_quote: Optional[str] = None) -> str:
    """The quote of a file: the single one if training or most lines have that, and no line has a
    field in double quotes; otherwise the double one.
    """
    suggests_single = training_quote == "'" or 2 * count_quoted_lines("'", sample) > len(sample)
    return "'" if suggests_single and not count_quoted_lines('"', sample) else '"'


def quotes_are_text(lines: Sequence[str], dialect: Dialect) -> bool:
    """Whether the quotes in these lines are ordinary characters, as often in tab-separated text.

    The sign is that every line is a whole row as it stands, while read with quoting the file
    has a fault, or loses rows inside a quoted cell.
    """
    unquoted = dialect._replace(quote="")
    widths = [len(cells) for _, cells in parse_records(lines, unquoted)]
    if len(set(widths[len(widths) // 10 :])) != 1:  # the first tenth may be a title
        return False
    try:
        start_lines = {line for line, _ in parse_records(lines, dialect)}
    except PyclfError:
        return True
    lost_rows = [cells for line, cells in parse_records(lines, unquoted) if line not in start_lines]
    if not lost_rows or not dialect.separator:  # with one column, every line is a whole row
        return False
    # But a line is no row if it has no number where all the rows have one.
    rows = [cells for _, cells in islice(parse_records(lines, dialect), 1, SAMPLE_LINES)]
    number_columns = [j for j, column in enumerate(zip(*rows)) if all(map(is_numeral, column))]
    return any(
        all(j < len(cells) and is_numeral(cells[j]) for j in number_columns) for cells in lost_rows
    )


class Body(NamedTuple):
    """The lines of a file, without those at its top that are no part of any table."""

    text: str  # of the whole file
    skipped: int  # the lines at its top
    is_fenced: bool  # it was pasted with its code fence
    declared_separator: Optional[str]  # the one that a `sep=` line names
    had_escapes: bool  # it had a backslash before each quote inside a cell

    def lines(self) -> Iterator[str]:
        """The lines after the skipped ones, with a blank one for each code fence."""
        lines = islice(split_lines(self.text), self.skipped, None)
        if not self.is_fenced:
            return lines
        return ("\n" if line.startswith(CODE_FENCE) else line for line in lines)

    def last_line(self) -> int:
        """The number of the last line that has anything on it."""
        return line_number_at_end(self.text.rstrip())

    def sample(self) -> list[str]:
        """The first lines that are not blank."""
        return list(islice(filter(str.strip, self.lines()), SAMPLE_LINES))


def quotes_pair_up(text: str, piece_of_cell: str) -> bool:
    """Whether every double quote belongs to a quoted field whose inside repeats this pattern."""
    quoted_field = rf'(?<![^\s,;|])"(?:{piece_of_cell})*"(?![^\s,;|])'
    return '"' not in re.sub(quoted_field, "", text)


def has_escapes(text: str) -> bool:
    """Whether the quotes pair up only if a backslash hides one, as R has it."""
    with_doubled_quotes = '[^"]|""'
    with_backslashes = r'\\"|\\(?!")|[^"\\]'
    if '\\"' not in text or quotes_pair_up(text, with_doubled_quotes):
        return False
    return quotes_pair_up(text, with_backslashes)


def file_body(text: str, skip: int, quote: Optional[str]) -> Body:
    """The body of a file, after `skip` lines and any `sep=` line. An ARFF file is refused.

    Quotes that are escaped as R does it are doubled instead, as CSV has them.
    """
    had_escapes = quote in (None, '"') and has_escapes(text)
    if had_escapes:
        text = text.replace('\\"', '""')
    top_lines = list(islice(split_lines(text), skip, skip + SAMPLE_LINES))
    # In ARFF, a comment starts with %.
    first_statement = next((line for line in top_lines if line.strip() and line[0] != "%"), "")
    if first_statement.lower().startswith("@relation"):
        raise PyclfError(
            "This is an ARFF file, not CSV. Save it as CSV, or give --skip with the number of the "
            "line that says @data, and --no-header."
        )
    first_line = top_lines[0] if top_lines else ""
    sep_line = SEP_LINE.fullmatch(first_line)
    return Body(
        text,
        skipped=skip + 1 if sep_line else skip,
        is_fenced=first_line.startswith(CODE_FENCE),
        declared_separator=sep_line[1] if sep_line else None,
        had_escapes=had_escapes,
    )


def told_separator(body: Body, options: Options) -> Optional[str]:
    """The separator that the user names, or else the file's `sep=` line; or else None."""
    return body.declared_separator if options.separator is None else options.separator


def dialect_of(body: Body, options: Options) -> Dialect:
    """The separator and the quote of a file. Each is guessed, unless it has been named."""
    sample = body.sample()
    quote = guess_quote(sample) if options.quote is None else options.quote
    separator = told_separator(body, options)
    if separator is None:
        separator = guess_separator(sample, quote)
    return dialect_with(separator, quote)


def has_spaces_before_quotes(text: str, dialect: Dialect) -> bool:
    """Whether some field starts with spaces and then a quote."""
    separator, quote = dialect
    if not quote or f" {quote}" not in text:  # a quick test, to spare the search
        return False
    field_start = "^|" + re.escape(separator or "\0")
    return bool(re.search(rf"(?m)({field_start}) +{re.escape(quote)}", text))


def parse_body(
    body: Body, dialect: Dialect, quote_is_told: bool, unusual: UnusualLines
) -> tuple[Iterator[Record], Dialect]:
    """The records of a file, and the dialect in which they are read.

    That is the given dialect, but with no quote if the user named none and the quotes prove to be
    part of the text. A file with too many columns is refused.
    """
    check_limit("columns", usual_width(parse_sample(body.sample(), dialect)), "Keep fewer.")
    separator, quote = dialect
    quotes_may_be_text = separator in ("\t", "") and not quote_is_told and quote in body.text
    if quotes_may_be_text and quotes_are_text(list(body.lines()), dialect):
        dialect = dialect._replace(quote="")
    # Spaces are kept as they came, unless they part the fields or hide a quote.
    skip_spaces = separator == " " or has_spaces_before_quotes(body.text, dialect)
    records = parse_records(body.lines(), dialect, body.skipped + 1, skip_spaces, unusual)
    return records, dialect
