"""What `check` does with a folder: mark each file in a process of its own, with a time limit."""

from __future__ import annotations

import ast
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from pathlib import Path
from time import monotonic
from typing import Optional

from ..core.explanation import Section, Sections
from ..data.text import read_bytes
from ..guards.errors import PyclfError, comma_list, printable, warn
from ..guards.progress import Progress
from ..table.values import Row
from ..workflow.predictions import csv_line
from .blanks import CHAPTERS, functions
from .marking import Paper
from .marks import Mark, Marks

MEMORY = 2 * 2**30  # bytes for one file, where the system can enforce that
TELLING = 90  # parts of a body's syntax tree. A smaller one can be the book's by chance
MOST_LISTED = 8


@dataclass
class Entry:
    """One file's line in the table."""

    file: str
    chapter: str = ""  # that of the file
    marks: Optional[Marks] = None
    remarks: list[str] = field(default_factory=list)

    def row(self) -> Row:
        right, of = (self.marks.right, len(self.marks.verdicts())) if self.marks else (0, None)
        return [printable(self.file), self.chapter, right, of, printable(" ".join(self.remarks))]


def body_of(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function) is not None :]


def copies(paper: Paper) -> Iterator[str]:
    """A remark on the bodies that are the book's own, but for comments and layout."""
    tree, ours = ast.parse(paper.program.source), functions(paper.chapter)
    theirs = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    same = [
        name
        for name in ours
        if name in theirs
        and list(map(ast.dump, body_of(ours[name]))) == list(map(ast.dump, body_of(theirs[name])))
    ]
    size = {name: sum(len(list(ast.walk(line))) for line in body_of(ours[name])) for name in same}
    if len(same) == len(ours):
        yield "Every body is the book's own."
    elif long := [name for name in same if size[name] >= TELLING]:
        yield f"The book's own body: {', '.join(long)}."


def mark_file(name: str, source: bytes, pipe: Connection) -> None:
    """In a new process: send each mark and each remark as it comes, and then None."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    with suppress(ImportError, ValueError, OSError):
        from resource import RLIMIT_AS, setrlimit  # Windows has none

        setrlimit(RLIMIT_AS, (MEMORY, MEMORY))
    paper = Paper(name, source)
    for mark in paper.marks():
        pipe.send(mark)
    for remark in copies(paper) if paper.written else ():
        pipe.send(remark)
    pipe.send(None)


class Job:
    """A file that is being marked."""

    def __init__(self, entry: Entry, marks: Marks, source: bytes, seconds: float) -> None:
        self.entry, self.marks, self.deadline = entry, marks, monotonic() + seconds
        self.pipe, other_end = multiprocessing.Pipe(duplex=False)
        self.process = multiprocessing.Process(
            target=mark_file, args=(entry.file, source, other_end), daemon=True
        )
        self.process.start()
        other_end.close()

    def is_done(self) -> bool:
        """Take in what the process has sent."""
        try:
            while self.pipe.poll():
                if (message := self.pipe.recv()) is None:
                    return True
                self.take(message)
        except (EOFError, OSError):
            return self.cut_short("It ended its own process, or ran out of memory")
        return monotonic() > self.deadline and self.cut_short("It ran out of time (--seconds)")

    def take(self, message: Mark | str) -> None:
        if isinstance(message, str):
            return self.entry.remarks.append(message)
        self.marks.add(message)
        if message.verdict == "cannot run":
            self.entry.remarks.append(f"It cannot run: {'; '.join(message.reasons)[:120]}")
        elif message.verdict == "passed over":
            self.entry.remarks.append(
                f"Passed over {message.reasons[-1].removeprefix('at ')[:60]}."
            )
        elif any("endless loop" in reason for reason in message.reasons):
            self.entry.remarks.append(f"An endless loop in {message.name}.")
        elif message.verdict == "not written" and message.reasons:
            self.entry.remarks.append(f"{message.name}: {message.reasons[0][:60]}")

    def cut_short(self, why: str) -> bool:
        left = [name for name, verdict in self.marks.verdicts().items() if verdict == "not marked"]
        if not left:  # then it was while they were tried together
            self.marks.add(Mark(self.entry.file, "failed"))
        self.entry.remarks.append(f"{why}, before {left[0]} was marked." if left else f"{why}.")
        return True

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def files_in(folder: str) -> list[Path]:
    """Those in folders within it too, but none that is hidden."""
    root = Path(folder)
    found = [
        path
        for path in sorted(root.rglob("*"))
        if not any(part.startswith((".", "__")) for part in path.relative_to(root).parts)
        and path.is_file()
    ]
    work = [path for path in found if {".py", ".ipynb"} & {*map(str.lower, path.suffixes)}]
    if others := [path.name for path in found if path not in work]:
        warn(f"Left out {len(others)} file(s) that do not end in .py: {comma_list(others, 5)}.")
    if not work:
        raise PyclfError(f"There is no .py file in {folder}. Give the folder with the exercises.")
    return work


def start(entry: Entry, path: Path, chapter: Optional[str], seconds: float) -> Optional[Job]:
    """Only an exercise is run, and with a `chapter`, only one of that."""
    entry.marks = Marks(chapter) if chapter else None
    try:
        if path.suffix.lower() != ".py":
            raise PyclfError("It is not marked, since its name does not end in .py.")
        source = read_bytes(path)
        entry.chapter = Paper("It", source).chapter
    except PyclfError as error:
        entry.remarks.append(str(error))
        return None
    if chapter not in (None, entry.chapter):
        entry.remarks.append(f"It is for another chapter than {chapter}.")
        return None
    entry.marks = Marks(entry.chapter)
    return Job(entry, entry.marks, source, seconds)


def mark_folder(
    folder: str, chapter: Optional[str], seconds: float, progress: Progress
) -> list[Entry]:
    paths, jobs = files_in(folder), list[Job]()
    entries = [Entry(path.relative_to(folder).as_posix()) for path in paths]
    waiting = list(zip(entries, paths))[::-1]
    try:
        while waiting or jobs:
            progress("marking", len(paths) - len(waiting) - len(jobs), len(paths))
            if waiting and len(jobs) < (os.cpu_count() or 1):
                jobs += filter(None, [start(*waiting.pop(), chapter, seconds)])
                continue
            wait([job.pipe for job in jobs], timeout=0.1)
            for job in [job for job in jobs if job.is_done()]:
                jobs.remove(job)
                job.end()
    finally:
        for job in jobs:
            job.end()
    return entries


HEADER = ("file", "chapter", "right", "of", "remark")


def as_csv(entries: list[Entry]) -> str:
    verdicts = [entry.marks.verdicts() if entry.marks else {} for entry in entries]
    chapters = {entry.marks.chapter for entry in entries if entry.marks}
    names = dict.fromkeys(name for own in CHAPTERS if own in chapters for name in functions(own))
    rows: list[Row] = [[*HEADER, *names]]
    rows += [[*entry.row(), *map(own.get, names)] for entry, own in zip(entries, verdicts)]
    return "".join(csv_line(row) + "\n" for row in rows)


def tables(entries: list[Entry]) -> Sections:
    """The marks, and the functions that most of the class got wrong."""
    marked = [entry.marks for entry in entries if entry.marks and entry.marks.by_function]
    files = Counter(marks.chapter for marks in marked)
    count = Counter((own.chapter, *pair) for own in marked for pair in own.verdicts().items())
    hard = [
        (name, chapter, count[chapter, name, "wrong"], count[chapter, name, "not written"], n)
        for chapter, n in files.items()
        for name in functions(chapter)
    ]
    hard = sorted((line for line in hard if any(line[2:4])), key=lambda own: (-own[2], -own[3]))
    lines = [["" if cell is None else cell for cell in entry.row()] for entry in entries]
    header = ("function", "chapter", "wrong", "not written", "of")
    worst = [Section("Most often wrong", header, hard[:MOST_LISTED])] if hard else []
    return Sections([Section(f"{len(entries)} files", HEADER, lines), *worst])
