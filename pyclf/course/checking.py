"""What `check` does with one file: mark it, and if all is right, score it and draw it."""

from __future__ import annotations

from collections.abc import Callable
from time import process_time
from typing import Optional, TypeVar

from ..core.explanation import Section
from ..guards.errors import PyclfError
from ..plots.svg import Picture, side_by_side
from ..workflow.plan import Plan
from .marking import Paper
from .marks import Mark, Marks
from .pictures import chapter_picture
from .running import STUDENT_ERRORS, OutOfTime
from .trial import Functions, held_out_accuracy, held_out_baseline_accuracy

T = TypeVar("T")
# On real data the student's code may take so many times as long as the book's, and so much more.
SLOWDOWN_ALLOWED = 30
EXTRA_SECONDS = 10
FAR_BELOW = 0.1  # in accuracy. Chance alone parts two right answers by less


class FailedOnRealData(Exception):
    """The student's code was right on small inputs, and not on real ones. `args` says why."""


class TooSlow(Exception):
    """The student's code did not finish on real data. `args` says where it was stopped."""


def student_and_book_results(paper: Paper, work: Callable[[Functions, str], T]) -> tuple[T, T]:
    """The result of `work` with the student's functions, and its result with the book's.

    `work` is given the functions, and a title that says whose they are. It runs with the book's
    first, for that time sets the student's limit.
    """
    start = process_time()
    try:
        book_result = work(vars(paper.book), "The book's")
    except PyclfError:
        raise
    except (ArithmeticError, LookupError, RecursionError, ValueError):
        raise PyclfError(
            "Even the book's chapter cannot learn from this data, which may have a class or a "
            "feature with too few values. Give other --data, or use `pyclf compare`."
        ) from None
    book_seconds = process_time() - start
    try:
        with paper.program.time_limit(EXTRA_SECONDS + SLOWDOWN_ALLOWED * book_seconds):
            return work(paper.program.namespace, "Yours"), book_result
    except OutOfTime as error:
        raise TooSlow(*paper.program.error_location(error)) from None
    except STUDENT_ERRORS as error:
        reasons = paper.program.error_lines(error)
        if isinstance(error, RecursionError):
            reasons.append("Python allows about 1,000 nested calls. Many steps need a loop.")
        raise FailedOnRealData(*reasons) from None


class Check:
    """The marks of a file. Once all are right, it can be tried on real data."""

    def __init__(self, paper: Paper) -> None:
        """Mark the paper, which runs it."""
        self.paper = paper
        self.marks = Marks(paper.chapter)
        for mark in paper.marks():
            self.marks.add(mark)
        self.passed = self.marks.all_right
        self.accuracy: Optional[dict[str, float]] = None
        self.picture: Optional[Picture] = None
        self.outcome = ""  # the accuracies as a table, or what went wrong

    def try_on(self, data_name: str, plan: Plan, draw: bool) -> None:
        """Set `accuracy` and `outcome` from the student's functions and the book's on real data,
        and with `draw` the `picture` too. If the student's fail there, the file has not `passed`;
        if they are only slow, it has.
        """
        chapter = self.paper.chapter

        def accuracy_with(functions: Functions, title: str) -> float:
            return held_out_accuracy(chapter, functions, plan)

        def picture_with(functions: Functions, title: str) -> Picture:
            return chapter_picture(chapter, functions, plan, title)

        try:
            student, book = student_and_book_results(self.paper, accuracy_with)
            baseline = held_out_baseline_accuracy(plan)
            self.accuracy = {"yours": student, "book": book, "baseline": baseline}
            lines = [(name, f"{accuracy:.3f}") for name, accuracy in self.accuracy.items()]
            of_what = " of `nearest_class`" if chapter == "laws" else ""
            title = f"Held-out accuracy{of_what} on {data_name}: {len(plan.y)} rows, {plan.title}"
            self.outcome = str(Section(title, ("model", "accuracy"), lines))
            if student < book - FAR_BELOW:
                self.outcome += (
                    "\nYours is far below the book's. Some function has a mistake that the marks "
                    "missed, and that shows only on real data."
                )
            if draw:
                self.picture = side_by_side(*student_and_book_results(self.paper, picture_with))
        except TooSlow as stop:
            why = "It was stopped, being far slower than the chapter's way. The marks stand."
            mark = Mark(f"on {data_name}", "too slow", [why, *stop.args])
            self.outcome = f"{self.outcome}\n{mark}".lstrip()
        except FailedOnRealData as failure:
            self.passed = False
            self.outcome = str(Mark(f"on {data_name}", "failed", list(failure.args)))

    def facts(self) -> dict[str, object]:
        """What `check --json` prints: the chapter, each function's verdict, and the accuracies."""
        verdicts = self.marks.verdicts()
        return {"chapter": self.paper.chapter, "marks": verdicts, "accuracy": self.accuracy}
