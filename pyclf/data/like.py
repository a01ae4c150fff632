"""Read a new file for a fitted model.

The model's columns are read as they were in training. Only the layout is new, and the model's own
column names settle that, so that no row has a say in how another is read.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Optional, cast

from ..core.estimator import Estimator
from ..core.predictor import Predictor
from ..core.rereading import names_by_position
from ..core.schema import Schema
from ..guards.errors import PyclfError
from ..table.names import index_of_name, indices_of
from ..table.numerals import parse_number
from ..table.reading import Reading, Source, respell, spelling_table
from ..table.table import Table
from ..table.values import CLOCKS, Cell, Label
from .cells import read_as_trained, read_column
from .columns import assemble_table
from .fields import (
    Body,
    Dialect,
    dialect_of,
    dialect_with,
    file_body,
    guess_quote,
    parse_sample,
    share_of_usual_width,
    told_separator,
    usual_width,
)
from .grid import Grid
from .layout import read_grid, without_comments
from .notes import Notice
from .options import Options
from .text import decode_text

RECORDS_SEARCHED_FOR_HEADER = 20


def read_like(model: Estimator, data: bytes, options: Options) -> Table:
    """The table in a file, with a fitted model's columns read as they were in training.

    Columns that the model does not use stay text, of the kind "id", and so cannot be wrong. If the
    model's target is among them, it is spelled as the model's classes are.
    """
    if not isinstance(model, Estimator) or options.kinds:
        raise PyclfError("like must be a fitted pyclf model, and it settles the kinds.")
    model.check_fitted()
    schema = model.schema_
    grid = grid_like(schema, decode_text(data, options.encoding), options)
    names = grid.source.columns
    features = [names[j] for j in schema.column_indices(names)]  # as this file spells them
    readings = dict(zip(features, schema.readings))
    values = read_as_trained(grid, readings, options, schema.source)
    kinds = dict(zip(features, kinds_in_table(schema)))
    for name in names:
        if name not in values:
            values[name] = read_column(grid, name, options.apply_to(Reading("text")))
            kinds[name] = "id"
    target = target_column(schema, names, features)
    if target and isinstance(model, Predictor) and model.is_model():
        values[target] = spelled_as_classes(values[target], model.class_list)
        kinds[target] = "category"
    table = assemble_table(
        grid,
        options,
        {name: options.apply_to(reading) for name, reading in readings.items()},
        [values[name] for name in names],
        [kinds[name] for name in names],
    )
    table.target = target
    return table


def kinds_in_table(schema: Schema) -> list[str]:
    """The kind that a table gives each of a model's columns.

    The schema calls dates and flags numbers, and marks them, so their mark is their kind. Times are
    marked too, but a table calls them numbers.
    """
    kinds = []
    for name, kind in zip(schema.columns, schema.kinds):
        mark = schema.marks.get(name)
        kinds.append(kind if mark is None or mark in CLOCKS else mark)
    return kinds


def target_column(schema: Schema, names: list[str], features: list[str]) -> Optional[str]:
    """The name of the column that holds the model's target, or None if no column but a feature
    has that name.
    """
    index = index_of_name(schema.target, names) if schema.target else None
    return None if index is None or names[index] in features else names[index]


def spelled_as_classes(cells: Sequence[Cell], classes: Sequence[Label]) -> list[Cell]:
    """A column of true labels, each spelled as the model spells it, if the model knows it."""
    known = set(classes)
    meanings = spelling_table(classes)

    def as_class(cell: Cell) -> Cell:
        if isinstance(cell, str) and not isinstance(classes[0], (str, bool)):  # they are numbers
            number = parse_number(cell.replace(",", "."), ".")
            if number is not None:
                cell = next((label for label in classes if label == number), number)
        return cast(Cell, respell(known, meanings, cell))

    class_of = {cell: as_class(cell) for cell in set(cells)}
    return [class_of[cell] for cell in cells]


def grid_like(schema: Schema, text: str, options: Options) -> Grid:
    """The grid of a new file for a model with this schema. No row is taken for one of totals.

    A record that names all the model's columns is the header, and settles the dialect. If the file
    has no header, its columns get the model's names by their positions.
    """
    training = schema.source or Source([], header=schema.named, separator=",")
    options = replace(options, footer=options.footer or 0)
    expected_quote = training.quote if options.quote is None else options.quote
    body = file_body(text, options.skip or 0, expected_quote)
    takes_messages = schema.kinds == ["text"]
    if not takes_messages:  # a message may well begin with #
        body = without_comments(body, options)
    sample = body.sample()
    separator = told_separator(body, options)
    quote = guess_quote(sample, training.quote) if options.quote is None else options.quote
    dialects = dialects_to_try(training, separator, quote, options)

    header = find_header(schema, sample, dialects) if options.header is not False else None
    if header:
        return read_grid(
            body,
            header.dialect._replace(separator=separator or header.dialect.separator),
            replace(options, header=True),
            header.records_above,
            training=None if options.header else training,
        )
    may_be_messages = takes_messages and separator is None
    if may_be_messages and all(are_messages(sample, dialect) for dialect in dialects):
        grid = grid_of_messages(body, quote, options)
        if training.header and not options.header:
            notice = f"No line names the column {schema.columns[0]!r}, so each line is a message."
            grid.notes.append(Notice(notice))
    elif training.header:
        grid = read_grid(body, dialect_of(body, options), options)
    else:
        dialect = dialect_by_width(schema, sample, dialects) or dialect_of(body, options)
        grid = read_grid(body, dialect, replace(options, header=bool(options.header)))
    if not grid.source.header:
        grid.rename_columns(names_by_position(schema, len(grid.cells)))
    return grid


def dialects_to_try(
    training: Source, separator: Optional[str], quote: str, options: Options
) -> list[Dialect]:
    """The dialects that a new file may have, with that of training first.

    `separator` is the one that was named, if any. `quote` is the user's, or else a guess.
    """
    separators = [training.separator, *"\t;,| ", ""] if separator is None else [separator]
    quotes = ['"', quote] if options.quote is None and training.quote == '"' else [quote]
    return [
        dialect_with(possible_separator, possible_quote)
        for possible_quote in dict.fromkeys(quotes)
        for possible_separator in dict.fromkeys(separators)
    ]


class HeaderMatch(NamedTuple):
    """A record that names all the columns of a model."""

    dialect: Dialect  # in which it does so
    records_above: int


def find_header(
    schema: Schema, sample: list[str], dialects: list[Dialect]
) -> Optional[HeaderMatch]:
    """The highest record that names all the model's columns, in the first dialect in which it does;
    or None.

    A lone name is a header only on the first line: lower down, it is a value like any other.
    """
    matches = []
    for dialect in dialects:
        records = parse_sample(sample, dialect)[:RECORDS_SEARCHED_FOR_HEADER]
        for records_above, (_, cells) in enumerate(records):
            is_lone = len(cells) == 1
            if (records_above == 0 or not is_lone) and None not in indices_of(
                schema.columns, cells
            ):
                header_dialect = dialect._replace(separator="") if is_lone else dialect
                matches.append(HeaderMatch(header_dialect, records_above))
                break
    return min(matches, key=lambda match: match.records_above, default=None)


def are_messages(sample: list[str], dialect: Dialect) -> bool:
    """Whether each line can be one message, since this dialect does not part it into columns.

    It does if it splits every line evenly, at tabs or at some mark in the first line that is not
    punctuation: a mark before a space or a digit may stand in prose or in a number.
    """
    if dialect.separator in ("", " ") or share_of_usual_width(parse_sample(sample, dialect)) < 1:
        return True
    if dialect.separator == "\t":
        return False
    first_line = sample[0].rstrip(",;| \r\n")
    return not re.search(r"[,;|](?![ 0-9])", first_line)


def grid_of_messages(body: Body, quote: str, options: Options) -> Grid:
    """A grid of one column, with no title, and no header unless the user says that it has one."""
    options = replace(options, header=bool(options.header))
    return read_grid(body, Dialect("", quote), options, title_records=0)


def dialect_by_width(
    schema: Schema, sample: list[str], dialects: list[Dialect]
) -> Optional[Dialect]:
    """The first dialect in which the first line is as wide as the training file, as that file
    without its target, or as the model's columns. None if there is none, or no training file.
    """
    if not schema.source:
        return None
    training_width = len(schema.source.columns)
    widths = (training_width, training_width - 1, len(schema.columns))
    for dialect in dialects:
        if usual_width(parse_sample(sample[:1], dialect)) in widths:
            return dialect
    return None
