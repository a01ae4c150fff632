"""From lines to fields: which separator, and which quotes.

The separator is the one that gives the most lines the same number of fields. Commas also stand
in numbers and in prose, so they give way to another separator that explains them.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..core.errors import PyclfError
from .numerals import is_numeral
from .options import SEPARATORS, Options, name_of
from .text import lines

SAMPLE_LINES = 200
MAX_COLUMNS = 20_000
SEP_LINE = re.compile(r'"?sep=([^\r\n])"?\s*')  # what Excel reads, and some programs write


class Record(NamedTuple):
    line: int
    cells: list[str]


class Dialect(NamedTuple):
    separator: str  # empty for a file of one column
    quote: str  # empty if quotes are ordinary characters


def records(text: Iterable[str], dialect: Dialect, first_line: int = 1) -> Iterator[Record]:
    """The records that are not blank, each with the line that it starts on."""
    separator, quote = dialect
    reader = csv.reader(
        (line.strip() + "\n" for line in text) if separator == " " else text,
        delimiter=separator or "\x1f",
        quotechar=quote or None,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = first_line
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(line, cells)
            line = first_line + reader.line_num
    except csv.Error as error:
        if "limit" in str(error):
            fault = (
                f"a cell past the limit of {csv.field_size_limit():,} characters, or an open quote"
            )
        else:
            fault = "a quote that is never closed, or text after a closing quote"
        raise PyclfError(
            f"The record at line {line} has {fault}. Mend it, or give --quote none "
            '(quote="none" in Python) if quotes are ordinary characters in this file.'
        ) from None


def usual_width(sample: Iterable[Record]) -> int:
    """The commonest number of fields; of several, the largest."""
    widths = Counter(len(record.cells) for record in sample)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def attempt(sample: list[str], separator: str, quote: str) -> list[Record]:
    """The sample in one dialect, up to any fault: its last line may end inside a quoted cell."""
    dialect, found = Dialect(separator, "" if quote == separator else quote), []
    with suppress(PyclfError):
        if separator == "\t" and stray_quotes(sample, dialect):
            dialect = dialect._replace(quote="")
        for record in records(sample, dialect):
            found.append(record)
    return found


def evenness(found: list[Record]) -> float:
    """The share of records that have the usual width, or 0 if they were not split at all."""
    width = usual_width(found)
    return sum(len(cells) == width for _, cells in found) / len(found) if width > 1 else 0


def commas_in_numbers(found: list[Record]) -> bool:
    cells = [cell.strip() for _, own in found[-20:][1:] for cell in own if "," in cell]
    return bool(cells) and all(map(is_numeral, cells))


def guess_separator(sample: list[str], quote: str) -> str:
    tries = {separator: attempt(sample, separator, quote) for separator in "\t;|, "}
    fit = {separator: evenness(found) for separator, found in tries.items()}
    others = "\t;| " if fit[" "] >= fit[","] else "\t;|"
    if any(fit[other] and commas_in_numbers(tries[other]) for other in others):
        fit[","] = 0
    # Spaces stand in all text, so they count only in a table of numbers with no other separator.
    spaced = fit.pop(" ") > 0.5 and any(map(is_numeral, tries[" "][-1].cells))
    if not any(fit.values()):
        # If the first line splits and the others do not, let that fault be reported.
        return " " if spaced else next((s for s in "\t;," if evenness(tries[s][:1])), "")

    first, *rivals = [separator for separator in fit if fit[separator] == max(fit.values())]
    prose = not re.search(r",(?! )", re.sub(r'"[^"]*"', "", "".join(sample)))
    if rivals and first != "\t" and not (rivals == [","] and prose):
        raise PyclfError(
            f"The lines split evenly both at each {name_of(first, SEPARATORS)} and at each "
            f"{name_of(rivals[0], SEPARATORS)}. Name the separator with --separator."
        )
    return first


def guess_quote(sample: list[str]) -> str:
    """Single quotes, if most lines have a whole field in them and no line has one in double."""

    def quoted(mark: str) -> int:
        field = re.compile(rf"(?:^|[\t;|,]) *{mark}[^{mark}]*{mark} *(?:$|[\t;|,\r\n])")
        return sum(1 for line in sample if field.search(line))

    return "'" if 2 * quoted("'") > len(sample) and not quoted('"') else '"'


def stray_quotes(text: list[str], dialect: Dialect) -> bool:
    """Tab-separated text is often written with no quoting, and its quotes are part of it.

    The sign is that every line is a whole row as it stands, while read with quoting the file
    has a fault, or loses rows inside a quoted cell.
    """
    plain = [len(cells) for _, cells in records(text, dialect._replace(quote=""))]
    try:
        merges = sum(1 for _ in records(text, dialect)) < len(plain)
    except PyclfError:
        merges = True
    return merges and len(set(plain[len(plain) // 10 :])) == 1  # a title may stand above


def split(text: str, options: Options) -> tuple[list[Record], Dialect]:
    skipped, separator = options.skip or 0, options.separator
    body = list(islice(lines(text), skipped, None))
    if body and (hint := SEP_LINE.fullmatch(body[0])):
        separator, body[0] = hint[1] if separator is None else separator, "\n"
    if body and body[0].startswith("```"):  # pasted with its code fence
        body = ["\n" if line.startswith("```") else line for line in body]

    sample = list(islice(filter(str.strip, body), SAMPLE_LINES))
    quote = guess_quote(sample) if options.quote is None else options.quote
    if separator is None:
        separator = guess_separator(sample, quote)
    dialect = Dialect(separator, "" if quote == separator else quote)
    if usual_width(attempt(sample, separator, quote)) > MAX_COLUMNS:
        raise PyclfError(f"The file is past the limit of {MAX_COLUMNS:,} columns. Keep fewer.")
    unquoted = separator in ("\t", "") and options.quote is None and quote in text
    if unquoted and stray_quotes(body, dialect):
        dialect = dialect._replace(quote="")
    return list(records(body, dialect, skipped + 1)), dialect
