"""One function for each command, which `main.py` finds by its name: `train_command` for `train`.

Each imports what it alone needs, so that all start quickly.
"""

from __future__ import annotations

import json
import os
import sys
import warnings
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict
from io import TextIOWrapper
from typing import TYPE_CHECKING

from ..data.bundled import DATASETS, as_dataset, dataset_bytes
from ..data.columns import typed_table
from ..data.notes import Notice
from ..data.options import Options
from ..data.reader import grid_of
from ..data.text import read_bytes
from ..guards.errors import PyclfError, name_advice
from ..table.names import NameOrPosition, find_column
from ..table.table import Table
from ..table.values import show
from .terminal import note, progress

if TYPE_CHECKING:
    from ..core.predictor import Predictor
    from ..data.description import Description
    from ..workflow.job import Roles
    from ..workflow.plan import Plan


def is_bundled(name: str) -> bool:
    """Whether a name is that of a bundled data set. A file of the same name comes first."""
    return name in DATASETS and not os.path.isfile(name)


def input_bytes(name: str) -> bytes:
    """The bytes of a file, of a bundled data set, or for "-" of standard input."""
    progress("reading", 0, 1)
    if name == "-":
        if sys.stdin is None:
            raise PyclfError("Standard input is closed. Give a file in place of -.")
        return read_bytes(sys.stdin.buffer)
    if is_bundled(name):
        return dataset_bytes(name)
    if not os.path.exists(name) and name.isidentifier():
        raise PyclfError(
            f"There is no file or bundled data set {name!r}. {name_advice(name, DATASETS)}"
        )
    return read_bytes(name)


def reading_options(args: Namespace, kinds: dict[NameOrPosition, str]) -> Options:
    """The options for reading a file, from the command line, with these kinds of column."""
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
        dates=args.dates,
    )


def show_notices(table: Table) -> None:
    """Print those of a table's notes that every command shows. `describe` lists the rest too."""
    for message in table.notes:
        if isinstance(message, Notice):
            note(message)


def column_kinds(args: Namespace) -> dict[NameOrPosition, str]:
    """The kind that the options give to each column that they name. A dropped column is read as an
    "id". Options that contradict each other are refused.
    """
    kinds: dict[NameOrPosition, str] = {}
    for kind in ("number", "category", "text"):
        for column in getattr(args, kind):
            if kinds.setdefault(column, kind) != kind:
                raise PyclfError(
                    f"{column!r} cannot be both {kinds[column]} and {kind}. Choose one."
                )
    if args.target in [*args.drop, *args.text]:
        raise PyclfError(f"{args.target!r} is the target. Do not drop it, or count its words.")
    return {**kinds, **dict.fromkeys(args.drop, "id")}


def read_input_table(args: Namespace) -> Table:
    """The table that the DATA argument names, read as the options say. Its notices are printed."""
    options = reading_options(args, column_kinds(args))
    groups = [] if args.group in (None, "none") else [args.group]
    table = typed_table(grid_of(input_bytes(args.data), options), options, may_be_codes=groups)
    if args.command != "describe":  # which lists all the notes
        show_notices(table)
    return as_dataset(table, args.data) if is_bundled(args.data) else table


def column_roles(args: Namespace) -> Roles:
    """The columns that the options name as the target, the group or the time, or to drop, keep or
    read as text.
    """
    from ..workflow.job import Roles

    return Roles(args.target, args.drop, args.keep, args.text, args.group, args.time)


def plan_from_options(table: Table, args: Namespace) -> Plan:
    """The features, labels and folds of a table, with its columns in the roles that were given."""
    from ..workflow.job import plan_for_table

    progress("choosing folds", 0, 1)
    return plan_for_table(table, column_roles(args))


def read_input_for_model(model: Predictor, args: Namespace) -> Table:
    """The table that the DATA argument names, read as the model's training file was. Its notices
    are printed.
    """
    from ..data.like import read_like

    table = read_like(model, input_bytes(args.data), reading_options(args, {}))
    show_notices(table)
    return table


def is_same_file(input_name: str, output: str) -> bool:
    """Whether an input, which may be "-" for standard input, is the existing file `output`."""
    if input_name == "-" and sys.stdin:
        return os.path.samestat(os.fstat(0), os.stat(output))
    return os.path.exists(input_name) and os.path.samefile(input_name, output)


def check_output_path(args: Namespace) -> None:
    """Refuse an -o that is an input of the command, or that cannot be written. That is better known
    before minutes of work than after.
    """
    output = getattr(args, "output", None)
    if output is None:
        return
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        raise PyclfError(f"Cannot write {output!r}. Give -o a file in a folder that exists.")
    if not os.path.isfile(output):
        return
    from ..storage.files import check_writable

    check_writable(output)
    inputs = [getattr(args, name, None) for name in ("data", "model_file", "file")]
    inputs.append(sys.argv[0])  # the program itself, which may be the bundle
    if any(name and is_same_file(name, output) for name in inputs):
        raise PyclfError(f"{output} is an input of this command. Give -o another file.")


def print_result(result: object) -> None:
    """Wipe the progress bar, and print a result to standard output."""
    progress()
    if sys.stdout is None:
        raise OSError("Standard output is closed, so there is nowhere to put the result.")
    print(result)


def print_json(result: object) -> None:
    """Print a result as JSON. That has no infinity, which is the log of an impossible class, so
    infinities and NaN become strings.
    """
    with_strings = json.loads(json.dumps(result), parse_constant=str)
    print_result(json.dumps(with_strings))


def write_output(args: Namespace, content: str | bytes) -> None:
    """Write to the file that -o names, and say so in a note."""
    from ..storage.files import write_file

    write_file(args.output, content)
    note(f"Wrote {args.output}.")


def table_description(table: Table, args: Namespace, plan: Plan | None) -> Description:
    """The description of a table and its classes, with the columns that any plan leaves out."""
    from ..data.description import describe_table

    left_out = plan.left_out if plan else None
    return describe_table(table, args.target, args.drop, [*args.keep, *args.text], left_out)


def describe_command(args: Namespace) -> None:
    """Print how a file is read: its columns, its classes, and the notes on it and on its folds."""
    table = read_input_table(args)
    if args.time not in (None, "order"):
        find_column(args.time, table.columns)  # it refuses a column that is not there
    plan = None
    # The description itself says what planning would warn of, or refuse.
    with warnings.catch_warnings(), suppress(PyclfError):
        warnings.simplefilter("ignore")
        plan = plan_from_options(table, args)
    description = table_description(table, args, plan)
    if plan:
        description.notes += plan.notes
    if args.json:
        print_json(asdict(description))
    else:
        print_result(description.tables())


def requested_models(args: Namespace) -> list[str] | None:
    """The names that --models gives, or None if it is not given."""
    return None if args.models is None else [name.strip() for name in args.models.split(",")]


def compare_command(args: Namespace) -> None:
    """Cross-validate the models on a file, and print their figures."""
    from ..workflow.comparison import compare_on
    from .jobs import workers

    plan = plan_from_options(read_input_table(args), args)
    cores = workers(args.jobs, plan.X)
    result = compare_on(plan, requested_models(args), args.positive, args.all_rows, cores, progress)
    if args.json:
        print_json(result.facts())
    else:
        print_result(result)


def train_command(args: Namespace) -> None:
    """Fit and test one model, save it, and print its tables and notes."""
    from ..core.explanation import Sections
    from ..storage.model_file import save
    from ..workflow.training import Request, train_model
    from .jobs import workers
    from .settings import parse_setting

    settings = dict(map(parse_setting, args.set))
    request = Request(args.model, settings, args.recall, args.proba, args.positive)
    plan = plan_from_options(read_input_table(args), args)
    cores = workers(args.jobs, plan.X)
    trained = train_model(request, plan, cores, progress)
    progress("saving", 0, 1)
    save(trained.model, args.output)
    if trained.tables:
        print_result(Sections(trained.tables))
    for message in trained.notes:
        note(message)
    task = f"{len(plan.y):,} rows to predict {plan.X.target!r}"
    note(f"Trained {args.model} on {task}. Wrote {args.output}.")


def print_predictions(text: str) -> None:
    """Print the text of `predict`: made harmless for a terminal, or else exactly, in UTF-8."""
    if sys.stdout is None or sys.stdout.isatty():
        print_result("\n".join(map(show, text.split("\n"))))
        return
    # It is on its way to a file, so nothing may be lost to a code page or gain a carriage return.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    print_result(text)


def predict_command(args: Namespace) -> None:
    """Label the rows of a file with a saved model, and print or write them as CSV or JSON.

    If the file has the true labels, notes give the score.
    """
    from ..storage.model_file import load
    from ..workflow.predictions import csv_lines, predict_in_batches, score_notes

    model = load(args.model_file)
    if args.proba and not hasattr(model, "predict_proba"):
        raise PyclfError("This model has no probabilities. Train it again with --proba.")
    table = read_input_for_model(model, args)
    labels, probabilities = predict_in_batches(model, table, args.proba, progress)
    if args.json:
        facts: dict[str, object] = {"predictions": labels}
        if args.proba:
            facts.update(classes=model.class_list, probabilities=probabilities)
        text = json.dumps(facts)
    else:
        columns = zip(model.class_list, zip(*probabilities))
        by_class = {f"P({label})": column for label, column in columns}
        text = "\n".join(csv_lines(table, {"prediction": labels, **by_class}))
    if args.output:
        write_output(args, text + "\n")
    else:
        print_predictions(text)
    for message in score_notes(model, table, labels):
        note(message)


def explain_command(args: Namespace) -> None:
    """Print the arithmetic behind a saved model's prediction for one row of a file."""
    from ..storage.model_file import load

    model = load(args.model_file)
    table = read_input_for_model(model, args)
    if not 1 <= args.row <= len(table):
        raise PyclfError(f"There is no row {args.row}. Give --row a number from 1 to {len(table)}.")
    explanation = model.explain(table.take([args.row - 1]))
    if args.json:
        print_json(asdict(explanation))
    else:
        print_result(explanation)


def report_command(args: Namespace) -> None:
    """Compare the models on a file, and write the findings as one HTML page."""
    from ..plots.report import report_page
    from ..workflow.findings import findings_for
    from .jobs import workers

    table = read_input_table(args)
    plan = plan_from_options(table, args)
    cores = workers(args.jobs, plan.X)
    findings = findings_for(
        plan, requested_models(args), args.positive, args.recall, args.all_rows, cores, progress
    )
    progress("drawing", 0, 1)
    title = "Standard input" if args.data == "-" else os.path.basename(args.data)
    write_output(args, report_page(title, table_description(table, args, plan), findings))


def export_command(args: Namespace) -> None:
    """Write a saved model as a Python file that needs no pyclf."""
    from ..export.python import export_python
    from ..storage.model_file import load

    write_output(args, export_python(load(args.model_file)))


def bundle_command(args: Namespace) -> None:
    """Write pyclf itself as one zip file, which Python can run or import from."""
    from ..export.bundle import bundle_bytes

    write_output(args, bundle_bytes())
