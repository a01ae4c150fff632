"""Mark a student's exercise as `pyclf check` does, and pass on each mark as soon as it is known."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pyclf.course import trial
from pyclf.course.checking import Check
from pyclf.course.marking import Paper
from pyclf.course.marks import Mark
from pyclf.course.running import CLOCK_CHECK
from pyclf.data.bundled import load_dataset
from pyclf.guards.errors import PyclfError

from .news import tell
from .stack import with_stack_check


class WatchedPaper(Paper):
    """A paper whose marks reach the page one by one, so that Stop loses none that were earned."""

    def marks(self) -> Iterator[Mark]:
        self.program.namespace[CLOCK_CHECK] = with_stack_check(self.program.check_clock)
        for mark in super().marks():
            tell("mark", name=mark.name, verdict=mark.verdict, reasons=mark.shown_reasons())
            yield mark


@contextmanager
def book_restored() -> Iterator[None]:
    """Undo what the block assigns to pyclf's modules, which the marker shares with the student."""
    modules = [module for name, module in sys.modules.items() if name.startswith("pyclf.")]
    names = [dict(vars(module)) for module in modules]
    recursion_limit = sys.getrecursionlimit()
    try:
        yield
    finally:
        sys.setrecursionlimit(recursion_limit)
        for module, before in zip(modules, names):
            vars(module).update(before)


def check_chapter(name: str, source: str, chapter: str) -> None:
    """Refuse a file that is not the exercise of this chapter."""
    if "\0" in source:
        raise PyclfError(f"{name} is not text in UTF-8. Save it as that, and open it again.")
    if (found := Paper(name, source.encode()).chapter) != chapter:
        raise PyclfError(f"{name} is the exercise on {found}. Open it in that chapter.")


def check(name: str, source: str, chapter: str) -> bool:
    """Mark a file, and return whether it passed. If every function is right, it is also scored on
    real data, and drawn.
    """
    check_chapter(name, source, chapter)
    with book_restored():
        result = Check(WatchedPaper(name, source.encode()))
        if result.marks.all_right:
            tell("progress", text="trying it on real data", share=0)
            data_name = trial.default_dataset(chapter)
            plan = trial.plan_for_chapter(chapter, *load_dataset(data_name).split_target())
            result.try_on(data_name, plan, draw=True)
    if result.outcome:
        tell("output", text=result.outcome)
    if result.picture:
        tell("picture", svg=result.picture.svg)
    return result.passed
