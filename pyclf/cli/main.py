"""The commands and their options, and an exit code for each way that one can end."""

from __future__ import annotations

import gc
import os
import sys
import warnings
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from .. import __version__
from ..data.bundled import DATASETS
from ..guards.errors import PyclfError, name_advice
from .commands import check_output_path
from .terminal import fail, progress, show_warnings_as_notes

COMMANDS = {
    "describe": "show how a file is read: its columns, missing values and classes",
    "compare": "cross-validate every model on a file",
    "train": "fit one model and save it",
    "predict": "label the rows of a file with a saved model",
    "explain": "show the arithmetic behind one prediction",
    "report": "write one HTML page about a file",
    "export": "write a saved model as a Python file that needs no pyclf",
    "bundle": "write pyclf itself as one file",
    "exercise": "write a chapter with its functions left for you, or list the chapters",
    "check": "run an exercise or a folder of them, and mark the functions",
}
# Exit codes, as docs/commands.md lists them. The last two are a shell's for SIGINT and SIGPIPE.
CANNOT_WRITE, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class Parser(ArgumentParser):
    """A parser whose complaints are reported like any other mistake in the input."""

    def error(self, message: str) -> NoReturn:
        """Raise a `PyclfError`, where argparse would print the usage and exit."""
        raise PyclfError(f"{message}. See `{self.prog} --help`.")


def add_column_options(parser: ArgumentParser) -> None:
    """Add the options that give a column its role or its kind, for a command that learns."""
    add = parser.add_argument_group("columns, by name or by position from 1").add_argument
    add("--target", metavar="COLUMN", help="the class (default: the last)")
    add("--group", metavar="COLUMN", help="keep rows that share it in one fold; or none")
    add("--time", metavar="COLUMN", help="make the folds blocks of it; or order, for the file's")
    repeatable = {
        "--drop": "leave it out",
        "--keep": "use it, although it would be left out",
        "--text": "count its words",
        "--number": "read it as numbers",
        "--category": "read it as categories, exactly as they are spelled",
    }
    for option, help_text in repeatable.items():
        add(option, metavar="COLUMN", action="append", default=[], help=help_text)


def add_reading_options(parser: ArgumentParser) -> None:
    """Add the options that say how the data file is written."""
    add = parser.add_argument_group("reading the file (what is not given is guessed)").add_argument
    add("--encoding", default="utf-8-sig", help="such as cp1252 or utf-16 (default: UTF-8)")
    add("--separator", help="a character, or comma, semicolon, tab, bar, space or none")
    add("--quote", help="double, single or none")
    add("--decimal", metavar="MARK", help=". or ,")
    add("--dates", metavar="ORDER", help="day-first, month-first or year-first")
    add("--header", action=BooleanOptionalAction, help="whether the first line names the columns")
    add("--skip", type=int, metavar="N", help="lines above the table")
    add("--footer", type=int, metavar="N", help="rows below the table")
    add(
        "--missing",
        action="append",
        default=[],
        metavar="TEXT",
        help="another marker of a missing value",
    )
    add("--unit", action="append", default=[], metavar="TEXT", help="a unit to take off numbers")


def add_data_arguments(parser: ArgumentParser, *, learning: bool, name: str = "data") -> None:
    """Add the argument that names the data, and the options for reading it. A command that is
    `learning` from the data also gets the options for its columns.
    """
    parser.add_argument(
        name, metavar="DATA", help=f"a file, - for standard input, or one of {', '.join(DATASETS)}"
    )
    if learning:
        add_column_options(parser)
    add_reading_options(parser)


def add_options(parser: ArgumentParser, command: str) -> None:
    """Add all the arguments of one command to its parser, in the order that --help lists them."""
    add = parser.add_argument
    if command == "exercise":
        add("chapter", nargs="?", metavar="CHAPTER", help="such as neighbours")
        add("-o", "--output", metavar="FILE.py", help="the file to write, which must be new")
        return
    if command == "check":
        add("file", metavar="FILE.py|FOLDER", help="an exercise with your answers, or a class's")
        add("-o", "--output", metavar="FILE", help="a picture (SVG); for a folder, the marks (CSV)")
        add("--json", action="store_true", help="print JSON")
        add("--chapter", metavar="NAME", help="for a folder: give marks for this chapter alone")
        add(
            "--seconds",
            type=float,
            metavar="N",
            help="for a folder: each file's time (default: 30)",
        )
        add_data_arguments(parser, learning=True, name="--data")
        return
    if command in ("predict", "explain", "export"):
        add("model_file", metavar="MODEL.json", help="a file that `pyclf train` wrote")
    if command not in ("export", "bundle"):
        add_data_arguments(parser, learning=command not in ("predict", "explain"))
    if command == "train":
        from ..models.families import FAMILIES

        add("--model", required=True, metavar="NAME", help=f"one of {', '.join(FAMILIES)}")
        add(
            "--set",
            action="append",
            default=[],
            metavar="SETTING=VALUE",
            help="such as n_neighbors=3, or max_depth=2,4,8 to search",
        )
        add("--proba", action="store_true", help="calibrate a model that has no probabilities")
    if command in ("train", "report"):
        add(
            "--recall",
            type=float,
            metavar="SHARE",
            help="set the threshold to find so much of a class",
        )
    if command == "predict":
        add("--proba", action="store_true", help="add the probability of each class")
    if command in ("compare", "report", "train"):
        add(
            "--positive",
            metavar="LABEL",
            help="the class of interest (default: 1, yes, true, or a rare one)",
        )
        add("--jobs", type=int, metavar="N", help="processes to use (default: as many as pay)")
    if command == "explain":
        add("--row", type=int, default=1, metavar="N", help="the row, counted from 1 (default: 1)")
    if command in ("compare", "report"):
        add("--models", metavar="NAMES", help="such as knn,tree; the baseline always runs")
        add("--all-rows", action="store_true", help="never train a slow model on a sample")
    if command in ("describe", "compare", "predict", "explain"):
        add("--json", action="store_true", help="print JSON")
    if command in ("train", "report", "export", "bundle", "predict"):
        add(
            "-o",
            "--output",
            required=command != "predict",
            metavar="FILE",
            help="the file to write",
        )


def parser_for(arguments: list[str]) -> ArgumentParser:
    """The parser for a command line. It knows every command, but only the options of the one that
    is named first. An unknown command is refused.
    """
    if arguments and not arguments[0].startswith("-") and arguments[0] not in COMMANDS:
        raise PyclfError(
            f"There is no command {arguments[0]!r}. {name_advice(arguments[0], COMMANDS)}"
        )
    parser = Parser(
        prog="pyclf",
        description="Classification in pure Python.",
        epilog="To begin: pyclf compare penguins",
    )
    parser.add_argument("--version", action="version", version=f"pyclf {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command_parser = commands.add_parser(name, help=summary, description=summary)
        if arguments and arguments[0] == name:  # the options of the others would only cost imports
            add_options(command_parser, name)
    return parser


def run_command(args: Namespace) -> int:
    """Run the function of the parsed command, such as `train_command`, and return its exit code."""
    module_name = ".course" if args.command in ("exercise", "check") else ".commands"
    command = getattr(import_module(module_name, __package__), f"{args.command}_command")
    code: int | None = command(args)
    return code or 0


def main(arguments: list[str] | None = None) -> int:
    """Run a command line, by default the program's, and return the exit code.

    A mistake in the input, Ctrl-C or a failure to write ends in one message, and no traceback.
    """
    arguments = sys.argv[1:] if arguments is None else arguments
    if sys.implementation.name == "cpython":
        gc.set_threshold(100_000)  # tables make many lists and no cycles, so look for those seldom
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parser_for(arguments).parse_args(arguments)
        check_output_path(args)
        with warnings.catch_warnings():
            show_warnings_as_notes()
            code = run_command(args)
        progress()
        if sys.stdout:
            sys.stdout.flush()
    except PyclfError as error:
        return fail(error, BAD_INPUT)
    except KeyboardInterrupt as error:
        return fail(str(error) or "stopped.", INTERRUPTED)
    except MemoryError:
        return fail("Out of memory. Use fewer rows or columns.", BAD_INPUT)
    except OSError as error:  # Python flushes again on leaving, so give it somewhere to flush to
        if sys.stdout:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED if isinstance(error, BrokenPipeError) else fail(error, CANNOT_WRITE)
    return code
