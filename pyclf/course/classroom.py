"""What `check` does with a folder: mark each file in a process of its own, with a time limit."""

from __future__ import annotations

import ast
import os
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread
from time import process_time, sleep
from typing import NamedTuple, Optional

from ..core.explanation import Section, Sections
from ..data.text import read_bytes
from ..guards.errors import PyclfError, comma_list, printable, warn
from ..guards.processes import usable_cores
from ..guards.progress import Progress
from ..guards.time_limit import SECONDS_BETWEEN_LOOKS, TimeLimit
from ..guards.worker import MOST_WORKERS, NoProcess, Worker, with_a_message
from ..table.values import Row
from ..workflow.predictions import csv_line
from .blanks import CHAPTERS, chapter_functions, chapter_of
from .marking import Paper
from .marks import Mark, Marks

MEMORY_PER_FILE = 2 * 2**30  # bytes, where the system can enforce that
LONG_BODY = 90  # nodes of its syntax tree. A shorter body can be the book's by chance
MOST_LISTED = 8  # functions, as those that are most often wrong
MADE_BY_TOOLS = {"__pycache__", "__MACOSX", ".git", ".ipynb_checkpoints"}  # folders
OUT_OF_TIME = "It ran out of time (--seconds)"
ENTRY_HEADER = ("file", "chapter", "right", "of", "remark")


@dataclass
class Entry:
    """One file's line in the table of marks."""

    file: str
    chapter: str = ""  # that of the file, if it is an exercise
    marks: Optional[Marks] = None
    remarks: list[str] = field(default_factory=list)

    def row(self) -> Row:
        """The cells of the line, in the order of `ENTRY_HEADER`."""
        right = self.marks.right_count if self.marks else 0
        total = len(self.marks.verdicts()) if self.marks else None
        remarks = printable(" ".join(self.remarks))
        return [printable(self.file), self.chapter, right, total, remarks]


def statements_of(function: ast.FunctionDef) -> list[ast.stmt]:
    """The statements of a function's body, without its docstring."""
    has_docstring = ast.get_docstring(function) is not None
    return function.body[1:] if has_docstring else function.body


def have_same_body(first: ast.FunctionDef, second: ast.FunctionDef) -> bool:
    """Whether two functions have the same statements, but for comments and layout."""
    return list(map(ast.dump, statements_of(first))) == list(map(ast.dump, statements_of(second)))


def body_size(function: ast.FunctionDef) -> int:
    """The number of nodes in the syntax tree of a function's body."""
    return sum(len(list(ast.walk(statement))) for statement in statements_of(function))


def remark_on_copying(paper: Paper) -> Optional[str]:
    """A remark if all of a student's functions, or any long ones, have the book's very body."""
    in_book = chapter_functions(paper.chapter)
    statements = ast.parse(paper.program.source).body
    in_paper = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    copies = [
        name
        for name in in_book
        if name in in_paper and have_same_body(in_book[name], in_paper[name])
    ]
    if len(copies) == len(in_book):
        return "Every body is the book's own."
    long_copies = [name for name in copies if body_size(in_book[name]) >= LONG_BODY]
    return f"The book's own body: {', '.join(long_copies)}." if long_copies else None


def remark_on_mark(mark: Mark) -> Optional[str]:
    """A short remark for the teacher, if a mark is more than a plain right, wrong or blank."""
    if mark.verdict == "cannot run":
        return f"It cannot run: {'; '.join(mark.reasons)[:120]}"
    if mark.verdict == "passed over":
        location = mark.reasons[-1].removeprefix("at ")
        return f"Passed over {location[:60]}."
    if mark.verdict == "remark":
        return f"It has {mark.name}, {mark.reasons[-1][:60]}"
    if any("endless loop" in reason for reason in mark.reasons):
        return f"An endless loop in {mark.name}."
    if mark.verdict == "not written" and mark.reasons:
        return f"{mark.name}: {mark.reasons[0][:60]}"
    return None


def marks_and_remarks(name: str, source: bytes, folder: str) -> Iterator[Mark | str]:
    """Each mark of a file as it comes, and then any remark on the whole of it."""
    paper = Paper(name, source, folder)
    yield from paper.marks()
    if paper.student_functions and (remark := remark_on_copying(paper)):
        yield remark


def mark_in_worker(name: str, source: bytes, folder: str, pipe: Connection) -> None:
    """Send down the pipe a file's `marks_and_remarks`, and then None. Between those it sends the
    processor time that it has used, several times a second.

    It is for a new process, whose standard streams it silences and whose memory it limits.
    """
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    with suppress(ImportError, ValueError, OSError):
        from resource import RLIMIT_AS, setrlimit  # Windows has none

        setrlimit(RLIMIT_AS, (MEMORY_PER_FILE, MEMORY_PER_FILE))
    lock, start = Lock(), process_time()

    def send(message: Mark | str | float | None) -> None:
        with lock:
            pipe.send(message)

    def report_processor_time() -> None:
        while True:
            sleep(SECONDS_BETWEEN_LOOKS)
            send(process_time() - start)

    Thread(target=report_processor_time, daemon=True).start()
    for message in marks_and_remarks(name, source, folder):
        send(message)
    send(None)


class MarkingJob:
    """An exercise to mark, and the entry that gets its marks."""

    def __init__(
        self, entry: Entry, marks: Marks, source: bytes, folder: str, seconds: float
    ) -> None:
        self.entry, self.marks, self.seconds = entry, marks, seconds
        self.file = (entry.file, source, folder)
        self.processor_time = 0.0  # as its worker last reported it

    def start(self) -> Worker:
        """A new worker that is marking the file. It raises `NoProcess` if there is none to have."""
        worker = Worker(partial(mark_in_worker, *self.file), may_spawn=True)
        worker.wait_until_ready()
        self.limit = TimeLimit(self.seconds, lambda: self.processor_time)
        return worker

    def is_done(self, worker: Worker) -> bool:
        """Whether the worker has finished, died or run out of time. What it has sent so far is
        recorded first.
        """
        try:
            while worker.pipe.poll():
                if (message := worker.pipe.recv()) is None:
                    return True
                self.record(message)
        except (EOFError, OSError):
            self.cut_short("It ended its own process, or ran out of memory")
            return True
        if self.limit.is_reached():
            self.cut_short(OUT_OF_TIME)
            return True
        return False

    def mark_here(self) -> None:
        """Mark the file in this process. Its time is looked at only after each function."""
        limit = TimeLimit(self.seconds, process_time)
        for message in marks_and_remarks(*self.file):
            self.record(message)
            if limit.is_reached():
                self.cut_short(OUT_OF_TIME)
                return

    def record(self, message: Mark | str | float) -> None:
        """Take in a mark, a remark, or the processor time so far."""
        if isinstance(message, Mark):
            self.marks.add(message)
            if remark := remark_on_mark(message):
                self.entry.remarks.append(remark)
        elif isinstance(message, str):
            self.entry.remarks.append(message)
        else:
            self.processor_time = message

    def cut_short(self, why: str) -> None:
        """Remark on why the marking ended early, and where."""
        verdicts = self.marks.verdicts()
        unmarked = [name for name, verdict in verdicts.items() if verdict == "not marked"]
        if unmarked:
            self.entry.remarks.append(f"{why}, before {unmarked[0]} was marked.")
        else:  # it ended while the functions were tried together
            self.marks.add(Mark(self.entry.file, "failed"))
            self.entry.remarks.append(f"{why}.")


def is_helper_module(path: Path) -> bool:
    """Whether a Python file is no exercise, and is there for a file beside it to import."""
    with suppress(PyclfError, OSError):
        chapter_of(path.name, path.read_text("utf-8", "replace"))
        return False
    imports_it = re.compile(rf"(?m)^\s*(from|import)\s(.*\W)?{re.escape(path.stem)}\b")
    for other in path.parent.glob("*.py"):
        with suppress(OSError):
            if other != path and imports_it.search(other.read_text("utf-8", "replace")):
                return True
    return path.name == "__init__.py"


def submitted_files(folder: str) -> list[Path]:
    """The Python files and notebooks in a folder, at any depth, without any helper modules.

    It warns of hidden ones and of other files, and refuses a folder that has nothing else.
    """
    root = Path(folder)
    submitted, hidden, others = [], set(), []
    for path in sorted(root.rglob("*")):
        parts = path.relative_to(root).parts
        if not path.is_file() or MADE_BY_TOOLS.intersection(parts):
            continue
        is_work = any(suffix.lower() in (".py", ".ipynb") for suffix in path.suffixes)
        hidden_parts = [part for part in parts if part.startswith(".")]
        if hidden_parts:
            hidden.update(hidden_parts[:1] if is_work else [])
        elif not is_work:
            others.append(path.name)
        elif path.suffix != ".py" or not is_helper_module(path):
            submitted.append(path)
    if hidden:
        warn(f"Left out what is hidden by a leading dot: {comma_list(sorted(hidden), 5)}.")
    if others:
        warn(f"Left out {len(others)} file(s) that do not end in .py: {comma_list(others, 5)}.")
    if not submitted:
        raise PyclfError(f"There is no .py file in {folder}. Give the folder with the exercises.")
    return submitted


def marking_job(
    entry: Entry, path: Path, chapter: Optional[str], seconds: float
) -> Optional[MarkingJob]:
    """The job that marks a file; or None, with the reason among the entry's remarks.

    Only an exercise is run, and if a `chapter` is given, only an exercise of that chapter.
    """
    entry.marks = Marks(chapter) if chapter else None
    try:
        if path.suffix.lower() != ".py":
            raise PyclfError("It is not marked, since its name does not end in .py.")
        source = read_bytes(path)
        entry.chapter = Paper("It", source).chapter  # so that a refusal reads "It is empty"
    except PyclfError as error:
        entry.remarks.append(str(error))
        return None
    if chapter not in (None, entry.chapter):
        entry.remarks.append(f"It is for another chapter than {chapter}.")
        return None
    entry.marks = Marks(entry.chapter)
    return MarkingJob(entry, entry.marks, source, str(path.parent), seconds)


def mark_folder(
    folder: str, chapter: Optional[str], seconds: float, progress: Progress
) -> list[Entry]:
    """An entry with the marks of each file in a folder. Each may use so many `seconds`."""
    paths = submitted_files(folder)
    entries = [Entry(path.relative_to(folder).as_posix()) for path in paths]
    jobs = [marking_job(entry, path, chapter, seconds) for entry, path in zip(entries, paths)]
    run_marking_jobs([job for job in jobs if job], progress)
    return entries


def run_marking_jobs(jobs: list[MarkingJob], progress: Progress) -> None:
    """Do the jobs, each in a worker of its own, with one worker for each usable core.

    If the system gives no more processes, a job waits for a running one to end. If it gives none at
    all, the job is done in this process.
    """
    waiting = deque(jobs)
    running: dict[Worker, MarkingJob] = {}
    try:
        while waiting or running:
            progress("marking", len(jobs) - len(waiting) - len(running), len(jobs))
            try:
                while waiting and len(running) < min(usable_cores(), MOST_WORKERS):
                    worker = waiting[0].start()
                    running[worker] = waiting.popleft()
            except NoProcess:
                if not running:
                    waiting.popleft().mark_here()
                    continue
            with_a_message(list(running), timeout=SECONDS_BETWEEN_LOOKS)
            for worker in [worker for worker, job in running.items() if job.is_done(worker)]:
                del running[worker]
                worker.stop()
    finally:
        for worker in running:
            worker.stop()


def marks_as_csv(entries: list[Entry]) -> str:
    """The text of a CSV file with a line for each entry, and a column for each function."""
    chapters_marked = {entry.marks.chapter for entry in entries if entry.marks}
    in_order = [chapter for chapter in CHAPTERS if chapter in chapters_marked]
    names = dict.fromkeys(name for chapter in in_order for name in chapter_functions(chapter))
    rows: list[Row] = [[*ENTRY_HEADER, *names]]
    for entry in entries:
        verdicts = entry.marks.verdicts() if entry.marks else {}
        rows.append([*entry.row(), *(verdicts.get(name) for name in names)])
    return "".join(csv_line(row) + "\n" for row in rows)


class Difficulty(NamedTuple):
    """Of the files for a chapter, how many have one function wrong, and how many lack it."""

    function: str
    chapter: str
    wrong: int
    not_written: int
    files: int


def hardest_functions(entries: list[Entry]) -> list[Difficulty]:
    """The functions that some file has wrong or not written, the most often wrong first."""
    verdicts_by_chapter: dict[str, list[dict[str, str]]] = {}
    for entry in entries:
        if entry.marks and entry.marks.by_function:
            verdicts_by_chapter.setdefault(entry.marks.chapter, []).append(entry.marks.verdicts())
    difficulties = []
    for chapter, by_file in verdicts_by_chapter.items():
        for name in chapter_functions(chapter):
            counts = Counter(verdicts[name] for verdicts in by_file)
            wrong, not_written = counts["wrong"], counts["not written"]
            if wrong or not_written:
                difficulties.append(Difficulty(name, chapter, wrong, not_written, len(by_file)))
    return sorted(difficulties, key=lambda line: (-line.wrong, -line.not_written))


def marks_as_tables(entries: list[Entry]) -> Sections:
    """The table of the marks, and that of the functions which the students most often got wrong."""
    lines = [["" if cell is None else cell for cell in entry.row()] for entry in entries]
    tables = [Section(f"{len(entries)} files", ENTRY_HEADER, lines)]
    if hardest := hardest_functions(entries):
        header = ("function", "chapter", "wrong", "not written", "of")
        tables.append(Section("Most often wrong", header, hardest[:MOST_LISTED]))
    return Sections(tables)
