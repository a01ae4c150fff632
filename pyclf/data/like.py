"""Read a new file for a fitted model.

The model's columns are read as they were in training. Only the layout is new, and the model's own
column names settle that, so that no row has a say in how another is read.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Optional, cast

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
from .columns import table_of
from .fields import Dialect, attempt, body_of, dialect_of, evenness, guess_quote, usual_width
from .grid import Grid
from .layout import read_grid, without_comments
from .notes import Notice
from .options import Options
from .text import decode


def find_header(
    schema: Schema, sample: list[str], dialects: list[Dialect]
) -> Optional[tuple[Dialect, int]]:
    """The dialect in which a record names all the model's columns, and the records above that one.

    A lone name is a header only on the first line: lower down, it is a value like any other.
    """
    found: list[tuple[int, int, Dialect]] = []
    for dialect in dialects:
        for top, (_, cells) in enumerate(attempt(sample, *dialect)[:20]):
            if (top == 0 or len(cells) > 1) and None not in indices_of(schema.columns, cells):
                found.append(
                    (top, len(found), dialect if len(cells) > 1 else dialect._replace(separator=""))
                )
                break
    return (min(found)[2], min(found)[0]) if found else None


def are_messages(sample: list[str], dialect: Dialect) -> bool:
    """Commas stand in prose and in numbers. Any other mark on every line parts columns."""
    if not dialect.separator.strip(" ") or evenness(attempt(sample, *dialect)) < 1:
        return True
    return dialect.separator != "\t" and not re.search(
        r"[,;|](?![ 0-9])", sample[0].rstrip(",;| \r\n")
    )


def grid_like(schema: Schema, text: str, options: Options) -> Grid:
    source = schema.source or Source([], schema.named, ",")
    body = body_of(
        text, options.skip or 0, source.quote if options.quote is None else options.quote
    )
    if schema.kinds != ["text"]:  # a message may well begin with #
        body = without_comments(body, options)
    options, sample = replace(options, footer=options.footer or 0), body.sample()
    given = body.hint if options.separator is None else options.separator
    separators = (
        list(dict.fromkeys([source.separator, *"\t;,| ", ""])) if given is None else [given]
    )
    quote = guess_quote(sample, source.quote) if options.quote is None else options.quote
    quotes = ['"', quote] if options.quote is None and source.quote == '"' else [quote]
    dialects = [Dialect(s, "" if q == s else q) for q in dict.fromkeys(quotes) for s in separators]

    header = find_header(schema, sample, dialects) if options.header is not False else None
    if header:
        dialect, top = header
        return read_grid(
            body,
            dialect._replace(separator=given or dialect.separator),
            replace(options, header=True),
            top,
            None if options.header else source,
        )
    if (
        schema.kinds == ["text"]
        and given is None
        and all(are_messages(sample, d) for d in dialects)
    ):
        grid = read_grid(body, Dialect("", quote), replace(options, header=bool(options.header)), 0)
        if source.header and not options.header:
            grid.notes.append(
                Notice(
                    f"No line names the column {schema.columns[0]!r}, so each line is a message."
                )
            )
    elif source.header:
        grid = read_grid(body, dialect_of(body, options), options)
    else:
        widths = (len(source.columns), len(source.columns) - 1, len(schema.columns))
        fitting = [d for d in dialects if usual_width(attempt(sample[:1], *d)) in widths]
        dialect = fitting[0] if fitting and schema.source else dialect_of(body, options)
        grid = read_grid(body, dialect, replace(options, header=bool(options.header)))
    if not grid.source.header:
        names = names_by_position(schema, len(grid.cells))
        grid.cells, grid.header = dict(zip(names, grid.cells.values())), names
        grid.source = grid.source._replace(columns=names)
    return grid


def as_classes(cells: Sequence[Cell], classes: Sequence[Label]) -> list[Cell]:
    """A column of true labels, each spelled as the model spells it, if the model knows it."""
    known, meanings = set(classes), spelling_table(classes)

    def as_class(cell: Cell) -> Cell:
        if isinstance(cell, str) and not isinstance(classes[0], (str, bool)):
            number = parse_number(cell.replace(",", "."), ".")
            cell = cell if number is None else next((c for c in classes if c == number), number)
        return cast(Cell, respell(known, meanings, cell))

    found = {cell: as_class(cell) for cell in set(cells)}
    return [found[cell] for cell in cells]


def read_like(model: Estimator, data: bytes, options: Options) -> Table:
    """The table in a file. Columns that the model does not use stay text, and cannot be wrong."""
    if not isinstance(model, Estimator) or options.kinds:
        raise PyclfError("like must be a fitted pyclf model, and it settles the kinds.")
    model.check_fitted()
    schema = model.schema_
    grid = grid_like(schema, decode(data, options.encoding), options)
    names = grid.source.columns
    used = [names[j] for j in schema.column_indices(names)]
    readings = dict(zip(used, schema.readings))
    values = read_as_trained(grid, readings, options, schema.source)
    kinds = {
        name: kind if schema.marks.get(own) in CLOCKS else schema.marks.get(own, kind)
        for name, own, kind in zip(used, schema.columns, schema.kinds)
    }
    for name in names:
        if name not in values:
            values[name] = read_column(grid, name, options.applied(Reading("text")))
    place = index_of_name(schema.target, names) if schema.target else None
    target = None if place is None or names[place] in used else names[place]
    if target and isinstance(model, Predictor) and model.is_model():
        values[target], kinds[target] = as_classes(values[target], model.class_list), "category"
    readings = {name: options.applied(reading) for name, reading in readings.items()}
    table = table_of(
        grid,
        options,
        readings,
        [values[name] for name in names],
        [kinds.get(name, "id") for name in names],
    )
    table.target = target
    return table
