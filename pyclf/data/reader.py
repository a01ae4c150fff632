"""Read a CSV file as people really save one.

Bytes become text (`text.py`), text becomes fields (`fields.py`), the table is found among them
(`layout.py`), and each column gets its reading and its kind (`columns.py`). Every guess leaves a
note and has an option. Where two readings are equally good, the reader stops.

    >>> from io import BytesIO
    >>> table = read_csv(BytesIO(b"mass, kg;grade\\n1,5;a\\n?;b\\n"))
    >>> table.columns, table.rows
    (['mass, kg', 'grade'], [[1.5, 'a'], [None, 'b']])
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..guards.keywords import checks_keywords
from ..table.names import NameOrPosition
from ..table.table import Table
from .columns import typed_table
from .fields import dialect_of, file_body
from .grid import Grid
from .layout import read_grid, without_comments
from .options import Options
from .text import File, decode_text, read_bytes

if TYPE_CHECKING:
    from ..core.estimator import Estimator


@checks_keywords
def read_csv(
    path: File,
    *,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    quote: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    footer: int | None = None,
    missing: Sequence[str] = (),
    units: Sequence[str] = (),
    kinds: Mapping[NameOrPosition, str] | None = None,
    dates: str | None = None,
    like: Estimator | None = None,
) -> Table:
    """The table in a file. Its `notes` list what was guessed, and the options overrule that.

    With `like`, a fitted model, its columns are read as those of its training file were.
    """
    options = Options(
        encoding,
        separator,
        quote,
        decimal,
        header,
        skip,
        footer,
        missing,
        units,
        kinds or {},
        dates,
    )
    if like is None:
        return typed_table(grid_of(read_bytes(path), options), options)
    from .like import read_like  # only predicting needs it

    return read_like(like, read_bytes(path), options)


def grid_of(data: bytes, options: Options) -> Grid:
    """The grid in the bytes of a training file: its header and its columns, still as text.

    This is a separate step so that the bytes and the text are freed before the values are made.
    """
    body = file_body(decode_text(data, options.encoding), options.skip or 0, options.quote)
    body = without_comments(body, options)
    return read_grid(body, dialect_of(body, options), options)
