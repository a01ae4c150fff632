"""Run an example or a student's file as `python FILE` would, and pass on its output."""

from __future__ import annotations

import ast
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from types import ModuleType

from pyclf.course.running import CLOCK_CHECK, with_clock_checks

from .news import tell
from .stack import with_stack_check

PROJECT = ("pyclf", "plain")  # the package, and the examples' helper
MOST_FRAMES = 12  # of a traceback
MOST_WRITES, MOST_CHARACTERS = 10_000, 100_000  # that are shown. More would slow the page


class Screen(StringIO):
    """Standard output, which passes on what is written, up to a limit."""

    writes = characters = 0

    def is_full(self) -> bool:
        return self.writes > MOST_WRITES or self.characters > MOST_CHARACTERS

    def write(self, text: str) -> int:
        if not self.is_full():
            tell("output", text=text[:MOST_CHARACTERS])
            self.writes, self.characters = self.writes + 1, self.characters + len(text)
            if self.is_full():
                tell("output", text="\n[That is too much to show. The rest is left out.]\n")
        return len(text)


def take_out_modules() -> dict[str, ModuleType]:
    """The project's imported modules, which Python then no longer knows."""
    names = [name for name in sys.modules if name.partition(".")[0] in PROJECT]
    return {name: sys.modules.pop(name) for name in names}


@contextmanager
def fresh_modules() -> Iterator[None]:
    """Let the block import its own copy of pyclf, so that what it changes harms no later job."""
    ours, recursion_limit = take_out_modules(), sys.getrecursionlimit()
    try:
        yield
    finally:
        take_out_modules()
        sys.modules.update(ours)
        sys.setrecursionlimit(recursion_limit)


def error_text(error: BaseException) -> str:
    """What Python would print for an error, without the lines of this package."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if "/bridge/" not in frame.filename]
    report.stack[:] = [] if isinstance(error, SyntaxError) else frames[-MOST_FRAMES:]
    text = "".join(report.format())
    if isinstance(error, NotImplementedError):
        return f"{text}That function is not written yet.\n"
    return f"{text}This page has no input().\n" if isinstance(error, EOFError) else text


def run_script(name: str, source: str) -> None:
    """Run a script, and pass on what it prints, the error that ends it, and each SVG it writes."""
    Path(name).write_text(source, encoding="utf-8")
    screen, sys.stdin, sys.argv = Screen(), StringIO(), [name]
    script = sys.modules["__main__"] = ModuleType("__main__")
    vars(script).update({"__file__": name, CLOCK_CHECK: with_stack_check(lambda: True)})
    warnings_reset = warnings.catch_warnings()  # so that a second run warns as the first did
    with fresh_modules(), warnings_reset, redirect_stdout(screen), redirect_stderr(screen):
        try:
            tree = with_clock_checks(ast.parse(source, name))
            exec(compile(tree, name, "exec", dont_inherit=True), vars(script))
        except SystemExit as error:
            if isinstance(error.code, str):
                tell("output", text=error.code)
        except BaseException as error:
            tell("output", text=error_text(error)[-MOST_CHARACTERS:])
    for path in sorted(Path().glob("*.svg")):
        tell("picture", svg=path.read_text("utf-8", "replace"))
