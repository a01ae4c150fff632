"""The commands `exercise` and `check`."""

from __future__ import annotations

import os
from argparse import Namespace

from ..course import blanks
from ..data.bundled import load_dataset
from ..data.text import read_bytes
from ..guards.errors import PyclfError
from ..guards.settings import check_choice, check_number
from ..storage.files import write_new_file
from .commands import column_roles, print_json, print_result, read_input_table, write_output
from .terminal import note, progress

SECONDS_PER_FILE = 30  # of a folder, unless --seconds is given


def exercise_command(args: Namespace) -> None:
    """Write a chapter's exercise to a new file; or with no arguments, list the chapters."""
    if args.chapter is None and args.output is None:
        print_result(blanks.table_of_contents())
        return
    if args.chapter is None:
        raise PyclfError("Name the chapter to write. `pyclf exercise` alone lists them.")
    source = blanks.exercise(args.chapter)
    if args.output is None:
        raise PyclfError(f"Name the file to write, as in -o my_{args.chapter}.py.")
    write_new_file(args.output, source)
    note(f"Wrote {args.output}. Fill in its functions, and run: pyclf check {args.output}")


def check_command(args: Namespace) -> int:
    """Mark a file or a folder, and return the exit code: 0 if all is right, and otherwise 1."""
    if os.path.isdir(args.file):
        refuse_options(args, ["data", "json"], meant_for="one file")
        require_ending(args.output, ".csv")
        passed = check_folder(args)
    else:
        refuse_options(args, ["chapter", "seconds"], meant_for="a folder")
        require_ending(args.output, ".svg")
        passed = check_file(args)
    return 0 if passed else 1


def refuse_options(args: Namespace, names: list[str], meant_for: str) -> None:
    """Refuse any of these options that was given, and say what it is meant for."""
    for name in names:
        if getattr(args, name) not in (None, False):
            raise PyclfError(f"--{name} is for {meant_for}. Leave it out.")


def require_ending(output: str | None, ending: str) -> None:
    """Refuse an output file that has another ending than this, for it may be a student's work."""
    _, actual_ending = os.path.splitext(output or "")
    if actual_ending.lower() not in ("", ending):
        raise PyclfError(f"Give -o a name that ends in {ending}, and not {output}.")


def check_file(args: Namespace) -> bool:
    """Mark one file, print the marks, and return whether it passed.

    If every function is right, they are tried on real data, and with -o their picture is written.
    """
    from ..course import checking, trial
    from ..course.marking import Paper
    from ..workflow.job import features_and_labels

    paper = Paper(args.file, read_bytes(args.file))
    data_name = os.path.basename(args.data) if args.data else trial.default_dataset(paper.chapter)
    result = checking.Check(paper)
    if not args.json:
        print_result(result.marks)
    if result.marks.all_right:
        table = read_input_table(args) if args.data else load_dataset(data_name)
        X, y = features_and_labels(table, column_roles(args))
        progress("learning", 0, 1)
        plan = trial.plan_for_chapter(paper.chapter, X, y, args.group, args.time)
        result.try_on(data_name, plan, draw=bool(args.output))
    if args.json:
        print_json(result.facts())
    elif result.outcome:
        print_result(f"\n{result.outcome}")
    if result.picture:
        write_output(args, result.picture.svg + "\n")
    elif (args.output or args.data) and not result.marks.all_right:
        note("The score and the picture come when every function is right.")
    return result.passed


def check_folder(args: Namespace) -> bool:
    """Mark every file of a folder, print the marks, and return whether all are wholly right.

    With -o the marks are also written as CSV.
    """
    from ..course import classroom

    seconds = SECONDS_PER_FILE if args.seconds is None else args.seconds
    check_number("--seconds", seconds, zero=False)
    if args.chapter is not None:
        check_choice("chapter", args.chapter, blanks.CHAPTERS)
    entries = classroom.mark_folder(args.file, args.chapter, seconds, progress)
    print_result(classroom.marks_as_tables(entries))
    if args.output:
        write_output(args, classroom.marks_as_csv(entries))
    return all(entry.marks and entry.marks.all_right for entry in entries)
