"""What `check` does with one file: mark it, and if all is right, score it and draw it."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Optional, TypeVar

from ..core.explanation import Section
from ..guards.errors import PyclfError
from ..plots.svg import Picture, side_by_side
from ..workflow.plan import Plan
from .marking import Paper
from .marks import Mark, Marks
from .pictures import picture
from .running import ACCIDENTS, Stopped
from .trial import Functions, baseline_accuracy, held_out_accuracy

T = TypeVar("T")
PATIENCE = 10, 30  # the student's code gets so many seconds, plus so many times the book's
HINTS = {
    Stopped: "Or it may be right, but far slower than the way that the chapter describes.",
    RecursionError: "Python allows about 1,000 nested calls. Many steps need a loop.",
}


class Failed(Exception):
    """The student's code was right on small inputs, and not on real ones."""


def both(paper: Paper, work: Callable[[Functions, str], T]) -> tuple[T, T]:
    """The same work by the student's functions and by the book's, which sets the pace."""
    start = monotonic()
    try:
        ours = work(vars(paper.book), "The book's")
    except PyclfError:
        raise
    except (ArithmeticError, LookupError, RecursionError, ValueError):
        raise PyclfError(
            "Even the book's chapter cannot learn from this data, which may have a class or a "
            "feature with too few values. Give other --data, or use `pyclf compare`."
        ) from None
    try:
        with paper.program.watched(PATIENCE[0] + PATIENCE[1] * (monotonic() - start)):
            return work(paper.program.names, "Yours"), ours
    except ACCIDENTS as error:
        hints = [hint for kind, hint in HINTS.items() if isinstance(error, kind)]
        raise Failed(*paper.program.fault(error), *hints) from None


class Check:
    """The marks of a file. Once all are right, it can be tried on real data."""

    def __init__(self, paper: Paper) -> None:
        self.paper, self.marks = paper, Marks(paper.chapter)
        for mark in paper.marks():
            self.marks.add(mark)
        self.passed = self.marks.all_right
        self.accuracy: Optional[dict[str, float]] = None
        self.picture: Optional[Picture] = None
        self.outcome = ""  # the accuracies as a table, or what went wrong

    def try_on(self, data: str, plan: Plan, draw: bool) -> None:
        paper, chapter = self.paper, self.paper.chapter
        try:
            yours, ours = both(paper, lambda names, _: held_out_accuracy(chapter, names, plan))
            self.accuracy = {"yours": yours, "book": ours, "baseline": baseline_accuracy(plan)}
            lines = [(name, f"{value:.3f}") for name, value in self.accuracy.items()]
            title = f"Held-out accuracy on {data}: {len(plan.y)} rows, {plan.title}"
            self.outcome = str(Section(title, ("model", "accuracy"), lines))
            if draw:
                pictures = both(paper, lambda names, title: picture(chapter, names, plan, title))
                self.picture = side_by_side(*pictures)
        except Failed as failure:
            self.passed = False
            self.outcome = str(Mark(f"on {data}", "failed", list(failure.args)))

    def facts(self) -> dict[str, object]:
        verdicts = self.marks.verdicts()
        return {"chapter": self.paper.chapter, "marks": verdicts, "accuracy": self.accuracy}
