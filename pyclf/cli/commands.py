"""One function for each command. Each imports what it alone needs, so that all start quickly."""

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
from ..guards.errors import PyclfError, suggest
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
    return name in DATASETS and not os.path.isfile(name)


def data_bytes(name: str) -> bytes:
    progress("reading", 0, 1)
    if name == "-":
        if sys.stdin is None:
            raise PyclfError("Standard input is closed. Give a file in place of -.")
        return read_bytes(sys.stdin.buffer)
    if is_bundled(name):
        return dataset_bytes(name)
    if not os.path.exists(name) and name.isidentifier():
        raise PyclfError(
            f"There is no file or bundled data set {name!r}. {suggest(name, DATASETS)}"
        )
    return read_bytes(name)


def options_of(args: Namespace, kinds: dict[NameOrPosition, str]) -> Options:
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
    for message in table.notes:
        if isinstance(message, Notice):
            note(message)


def kinds_of(args: Namespace) -> dict[NameOrPosition, str]:
    """The kind that the options give to each column. A dropped one is read as a mere name."""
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


def table_of(args: Namespace) -> Table:
    options = options_of(args, kinds_of(args))
    groups = [] if args.group in (None, "none") else [args.group]
    table = typed_table(grid_of(data_bytes(args.data), options), options, may_be_codes=groups)
    if args.command != "describe":  # which lists all the notes
        show_notices(table)
    return as_dataset(table, args.data) if is_bundled(args.data) else table


def roles_of(args: Namespace) -> Roles:
    from ..workflow.job import Roles

    return Roles(args.target, args.drop, args.keep, args.text, args.group, args.time)


def plan_of(table: Table, args: Namespace) -> Plan:
    from ..workflow.job import plan_for_table

    progress("choosing folds", 0, 1)
    return plan_for_table(table, roles_of(args))


def table_for(model: Predictor, args: Namespace) -> Table:
    from ..data.like import read_like

    table = read_like(model, data_bytes(args.data), options_of(args, {}))
    show_notices(table)
    return table


def check_output(args: Namespace) -> None:
    """Refuse to write over an input, or to work for minutes towards a path that cannot be."""
    output = getattr(args, "output", None)
    if output is None:
        return
    if os.path.isdir(output) or not os.path.isdir(os.path.dirname(output) or "."):
        raise PyclfError(f"Cannot write {output!r}. Give -o a file in a folder that exists.")
    if not os.path.isfile(output):
        return
    from ..storage.files import check_writable

    check_writable(output)
    for name in filter(None, [*map(vars(args).get, ("data", "model_file", "file")), sys.argv[0]]):
        source = (
            os.fstat(0)
            if name == "-" and sys.stdin
            else os.stat(name)
            if os.path.exists(name)
            else None
        )
        if source and os.path.samestat(source, os.stat(output)):
            raise PyclfError(f"{output} is an input of this command. Give -o another file.")


def say(result: object) -> None:
    progress()
    if sys.stdout is None:
        raise OSError("Standard output is closed, so there is nowhere to put the result.")
    print(result)


def say_json(result: object) -> None:
    # JSON has no infinity, which is the log of an impossible class.
    say(json.dumps(json.loads(json.dumps(result), parse_constant=str)))


def write(args: Namespace, content: str | bytes) -> None:
    from ..storage.files import write_file

    write_file(args.output, content)
    note(f"Wrote {args.output}.")


def description_of(table: Table, args: Namespace, plan: Plan | None) -> Description:
    from ..data.description import describe

    left_out = plan.left_out if plan else None
    return describe(table, args.target, args.drop, [*args.keep, *args.text], left_out)


def describe(args: Namespace) -> None:
    table, plan = table_of(args), None
    if args.time not in (None, "order"):
        find_column(args.time, table.columns)
    with warnings.catch_warnings(), suppress(PyclfError):  # the description has all that
        warnings.simplefilter("ignore")
        plan = plan_of(table, args)
    description = description_of(table, args, plan)
    description.notes += plan.notes if plan else []
    if args.json:
        say_json(asdict(description))
    else:
        say(description.tables())


def models_of(args: Namespace) -> list[str] | None:
    return None if args.models is None else [name.strip() for name in args.models.split(",")]


def compare(args: Namespace) -> None:
    from ..workflow.comparison import compare_on
    from .jobs import workers

    plan = plan_of(table_of(args), args)
    with workers(args.jobs, plan.X) as cores:
        result = compare_on(plan, models_of(args), args.positive, args.all_rows, cores, progress)
    if args.json:
        say_json(result.facts())
    else:
        say(result)


def train(args: Namespace) -> None:
    from ..storage.model_file import save
    from ..workflow.training import Request, train
    from .jobs import workers
    from .settings import setting

    settings = dict(map(setting, args.set))
    request = Request(args.model, settings, args.recall, args.proba, args.positive)
    plan = plan_of(table_of(args), args)
    with workers(args.jobs, plan.X) as cores:
        trained = train(request, plan, cores, progress)
    progress("saving", 0, 1)
    save(trained.model, args.output)
    if trained.tables:
        say("\n\n".join(map(str, trained.tables)))
    for message in trained.notes:
        note(message)
    task = f"{len(plan.y):,} rows to predict {plan.X.target!r}"
    note(f"Trained {args.model} on {task}. Wrote {args.output}.")


def predict(args: Namespace) -> None:
    from ..storage.model_file import load
    from ..workflow.predictions import csv_lines, predictions, score_notes

    model = load(args.model_file)
    if args.proba and not hasattr(model, "predict_proba"):
        raise PyclfError("This model has no probabilities. Train it again with --proba.")
    table = table_for(model, args)
    labels, shares = predictions(model, table, args.proba, progress)
    if args.json:
        more = {"classes": model.class_list, "probabilities": shares} if args.proba else {}
        text = json.dumps({"predictions": labels, **more})
    else:
        by_class = {f"P({label})": own for label, own in zip(model.class_list, zip(*shares))}
        text = "\n".join(csv_lines(table, {"prediction": labels, **by_class}))
    if args.output:
        write(args, text + "\n")
    elif sys.stdout is None or sys.stdout.isatty():
        say("\n".join(map(show, text.split("\n"))))
    else:  # on its way to a file, so nothing may be lost to a code page or gain a CR
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
        say(text)
    for message in score_notes(model, table, labels):
        note(message)


def explain(args: Namespace) -> None:
    from ..storage.model_file import load

    model = load(args.model_file)
    table = table_for(model, args)
    if not 1 <= args.row <= len(table):
        raise PyclfError(f"There is no row {args.row}. Give --row a number from 1 to {len(table)}.")
    explanation = model.explain(table.take([args.row - 1]))
    if args.json:
        say_json(asdict(explanation))
    else:
        say(explanation)


def report(args: Namespace) -> None:
    from ..plots.report import report
    from ..workflow.findings import findings_for
    from .jobs import workers

    table = table_of(args)
    plan = plan_of(table, args)
    with workers(args.jobs, plan.X) as cores:
        findings = findings_for(
            plan, models_of(args), args.positive, args.recall, args.all_rows, cores, progress
        )
    progress("drawing", 0, 1)
    title = "Standard input" if args.data == "-" else os.path.basename(args.data)
    write(args, report(title, description_of(table, args, plan), findings))


def export(args: Namespace) -> None:
    from ..export.python import export_python
    from ..storage.model_file import load

    write(args, export_python(load(args.model_file)))


def bundle(args: Namespace) -> None:
    from ..export.bundle import bundle

    write(args, bundle())
