"""The commands `exercise` and `check`."""

import os
from argparse import Namespace

from ..course import blanks
from ..data.bundled import load_dataset
from ..data.text import read_bytes
from ..guards.errors import PyclfError
from ..guards.settings import check_choice, check_number
from ..storage.files import write_new_file
from .commands import roles_of, say, say_json, table_of, write
from .terminal import note, progress

SECONDS = 30  # for each file of a folder


def exercise(args: Namespace) -> None:
    if args.chapter is None and args.output is None:
        return say(blanks.contents())
    if args.chapter is None:
        raise PyclfError("Name the chapter to write. `pyclf exercise` alone lists them.")
    text = blanks.exercise(args.chapter)
    if args.output is None:
        raise PyclfError(f"Name the file to write, as in -o my_{args.chapter}.py.")
    write_new_file(args.output, text)
    note(f"Wrote {args.output}. Fill in its functions, and run: pyclf check {args.output}")


def check(args: Namespace) -> int:
    is_folder = os.path.isdir(args.file)
    other = ("data", "json") if is_folder else ("chapter", "seconds")
    for name in other:
        if getattr(args, name) not in (None, False):
            kind = "one file" if is_folder else "a folder"
            raise PyclfError(f"--{name} is for {kind}. Leave it out.")
    ending = ".csv" if is_folder else ".svg"
    if os.path.splitext(args.output or "")[1].lower() not in ("", ending):  # it may be work
        raise PyclfError(f"Give -o a name that ends in {ending}, and not {args.output}.")
    return 0 if (check_folder if is_folder else check_file)(args) else 1


def check_file(args: Namespace) -> bool:
    from ..course import checking, trial
    from ..course.marking import Paper
    from ..workflow.job import features_and_labels

    paper, chosen = Paper(args.file, read_bytes(args.file)), args.data
    name = os.path.basename(chosen) if chosen else trial.SUITED.get(paper.chapter, "wine")
    result = checking.Check(paper)
    if not args.json:
        say(result.marks)
    if result.marks.all_right:
        X, y = features_and_labels(table_of(args) if chosen else load_dataset(name), roles_of(args))
        progress("learning", 0, 1)
        result.try_on(
            name, trial.plan_of(paper.chapter, X, y, args.group, args.time), bool(args.output)
        )
    if args.json:
        say_json(result.facts())
    elif result.outcome:
        say(f"\n{result.outcome}")
    if result.picture:
        write(args, result.picture.svg + "\n")
    elif (args.output or chosen) and not result.marks.all_right:
        note("The score and the picture come when every function is right.")
    return result.passed


def check_folder(args: Namespace) -> bool:
    from ..course import classroom

    seconds = SECONDS if args.seconds is None else args.seconds
    check_number("--seconds", seconds, zero=False)
    if args.chapter is not None:
        check_choice("chapter", args.chapter, blanks.CHAPTERS)
    entries = classroom.mark_folder(args.file, args.chapter, seconds, progress)
    say(classroom.tables(entries))
    if args.output:
        write(args, classroom.as_csv(entries))
    return all(entry.marks and entry.marks.all_right for entry in entries)
