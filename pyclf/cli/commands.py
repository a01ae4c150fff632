"""One function for each command. Each imports what it alone needs, so that all start quickly."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict
from io import TextIOWrapper
from typing import TYPE_CHECKING

from ..core.errors import PyclfError, check_whole
from ..core.table import Table
from ..core.values import Label, show
from .sources import features_and_labels, table_for, table_of
from .terminal import note, progress, start_worker

if TYPE_CHECKING:
    from ..evaluate.comparison import Comparison

BATCH = 1000  # rows predicted between two moves of the progress bar


def say(result: object) -> None:
    progress()
    print(result)


def say_json(result: object) -> None:
    # JSON has no infinity, which is the log of an impossible class.
    say(json.dumps(json.loads(json.dumps(result), parse_constant=str)))


def write(args: Namespace, content: str | bytes) -> None:
    from ..output.files import write_file

    write_file(args.output, content)
    note(f"Wrote {args.output}.")


def describe(args: Namespace) -> None:
    from ..data.description import describe

    description = describe(table_of(args), args.target, args.drop, args.keep + args.text)
    if args.json:
        say_json(asdict(description))
    else:
        say(description.tables())


def comparison_of(X: Table, y: list[Label], args: Namespace) -> Comparison:
    from ..evaluate.comparison import compare

    check_whole("--jobs", args.jobs, 1)
    if args.jobs == 1:
        return compare(X, y, all_rows=args.all_rows, progress=progress)
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(args.jobs, 30), initializer=start_worker)  # there are 30 fits
    try:
        return compare(X, y, all_rows=args.all_rows, executor=pool, progress=progress)
    finally:
        pool.shutdown(cancel_futures=True)


def compare(args: Namespace) -> None:
    comparison = comparison_of(*features_and_labels(table_of(args), args), args)
    if args.json:
        say_json(asdict(comparison))
    else:
        say(comparison)


def setting(text: str) -> tuple[str, object]:
    """`name=value`, where the value is a number, true, false, none, or else text."""
    name, equals, value = (part.strip() for part in text.partition("="))
    if not equals:
        raise PyclfError(f"--set takes SETTING=VALUE, such as n_neighbors=3, not {text!r}.")
    for kind in (int, float):
        with suppress(ValueError):
            return name, kind(value)
    return name, {"true": True, "false": False, "none": None}.get(value.lower(), value)


def train(args: Namespace) -> None:
    from ..evaluate.comparison import sample_size
    from ..evaluate.defaults import default_pipeline
    from ..output.model_file import save

    model = default_pipeline(args.model).set_params(**dict(map(setting, args.set)))
    model.check_settings()
    X, y = features_and_labels(table_of(args), args)
    if args.model == "svm" and len(y) > 2 * sample_size("svm", X):
        note(
            f"An SVM on {len(y):,} rows takes many minutes or hours. Logistic regression is quick."
        )
    progress("training", 1, 3)
    model.fit(X, y)
    progress("saving", 2, 3)
    save(model, args.output)
    note(f"Trained {args.model} on {len(y):,} rows to predict {X.target!r}. Wrote {args.output}.")


def predict(args: Namespace) -> None:
    from ..output.model_file import load
    from ..output.predictions import csv_lines, score_note

    model = load(args.model_file)
    table = table_for(model.schema_, args)
    model.read(table)  # all rows are checked first, so that a fault is named by its true row
    labels: list[Label] = []
    for start in range(0, len(table), BATCH):
        progress("predicting", start, len(table))
        labels += model.predict(table.take(range(start, min(start + BATCH, len(table)))))
    text = json.dumps({"predictions": labels}) if args.json else "\n".join(csv_lines(table, labels))
    if args.output:
        write(args, text + "\n")
    elif sys.stdout.isatty():
        say("\n".join(map(show, text.split("\n"))))
    else:  # on its way to a file, so no label may be lost to the console's code page
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        say(text)
    if message := score_note(model, table, labels):
        note(message)


def explain(args: Namespace) -> None:
    from ..output.model_file import load

    model = load(args.model_file)
    table = table_for(model.schema_, args)
    if not 1 <= args.row <= len(table):
        raise PyclfError(f"There is no row {args.row}. Give --row a number from 1 to {len(table)}.")
    explanation = model.explain(table.take([args.row - 1]))
    if args.json:
        say_json(asdict(explanation))
    else:
        say(explanation)


def report(args: Namespace) -> None:
    from ..data.description import describe
    from ..output.report import report

    table = table_of(args)
    X, y = features_and_labels(table, args)
    comparison = comparison_of(X, y, args)
    progress("drawing", 0, 1)
    description = describe(table, args.target, args.drop, args.keep + args.text)
    title = "Standard input" if args.data == "-" else os.path.basename(args.data)
    write(args, report(title, description, X, y, comparison))


def export(args: Namespace) -> None:
    from ..output.export import export_python
    from ..output.model_file import load

    write(args, export_python(load(args.model_file)))


def bundle(args: Namespace) -> None:
    from ..output.bundle import bundle

    write(args, bundle())
