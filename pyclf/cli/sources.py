"""From the DATA argument and its options to a table."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from ..core.errors import PyclfError, suggest
from ..core.schema import Schema
from ..core.table import Column, Table
from ..core.values import Label
from ..data.datasets import DATASETS, credited, dataset_bytes
from ..data.options import Options
from ..data.reader import read_table
from ..data.text import read_bytes
from .terminal import note, progress


def is_bundled(name: str) -> bool:
    return name in DATASETS and not os.path.isfile(name)


def data_bytes(name: str) -> bytes:
    progress("reading", 0, 1)
    if name == "-":
        return read_bytes(sys.stdin.buffer)
    if is_bundled(name):
        return dataset_bytes(name)
    if not os.path.exists(name) and name.isalpha():
        raise PyclfError(
            f"There is no file or bundled data set {name!r}. {suggest(name, DATASETS)}"
        )
    return read_bytes(name)


def options_of(args: Namespace, kinds: dict[Column, str]) -> Options:
    return Options(
        encoding=args.encoding,
        separator=args.separator,
        quote=args.quote,
        decimal=args.decimal,
        header=args.header,
        skip=args.skip,
        footer=args.footer,
        missing=args.missing,
        units=args.unit,
        kinds=kinds,
    )


def table_of(args: Namespace) -> Table:
    flags = {"number": args.number, "category": args.category, "text": args.text, "id": args.drop}
    kinds = {column: kind for kind, columns in flags.items() for column in columns}
    table = read_table(data_bytes(args.data), options_of(args, kinds))
    return credited(table, args.data) if is_bundled(args.data) else table


def features_and_labels(table: Table, args: Namespace) -> tuple[Table, list[Label]]:
    if args.target is None and table.target is None:
        note(f"The target is the last column, {table.target_name()!r} (--target names another).")
    return table.split_target(args.target, drop=args.drop, keep=args.keep, text=args.text)


def table_for(schema: Schema, args: Namespace) -> Table:
    from ..data.matching import read_like

    return read_like(schema, data_bytes(args.data), options_of(args, {}))


def check_output(args: Namespace) -> None:
    """Refuse to write over an input, or to work for minutes towards a path that cannot be."""
    output = getattr(args, "output", None)
    if output is None:
        return
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        raise PyclfError(f"Cannot write {output!r}. Give -o a file in a folder that exists.")
    if not os.path.isfile(output):
        return
    for name in (getattr(args, "data", ""), getattr(args, "model_file", ""), sys.argv[0]):
        source = os.fstat(0) if name == "-" else os.stat(name) if os.path.exists(name) else None
        if source and os.path.samestat(source, os.stat(output)):
            raise PyclfError(f"{output} is an input of this command. Give -o another file.")
