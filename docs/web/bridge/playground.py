"""The jobs of Play. Each is short, so that the page can follow a slider or turn to other work.

A `setup` is the JSON of all that is fixed while the slider moves, and a `stop` is a place on it.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from math import isfinite
from time import monotonic
from typing import Any

from pyclf.core.explanation import Section
from pyclf.course.blanks import chapter_module
from pyclf.course.running import STUDENT_ERRORS, Program
from pyclf.guards.errors import PyclfError
from pyclf.maths.functions import argmax
from pyclf.maths.matrix import Vector
from pyclf.maths.moments import mean

from .datasets import DATA, Point, training_and_test
from .lessons import LESSONS
from .news import table
from .reasons import Spot

SECONDS_A_JOB = 0.1  # after which a job that can stop early does
STUDENT_SECONDS = 10
OVERFLOW = "The numbers have grown too large for a float. Lower the learning rate."


class Board:
    """A training set, and a chapter's model of it at each stop that has been reached."""

    def __init__(
        self,
        data: str,
        placed: list[Point],
        chapter: str,
        settings: dict[str, object],  # all but the slider's
        source: str | None,  # of the student's finished exercise, to use instead of the book's
    ) -> None:
        self.data, self.lesson, self.settings = DATA[data], LESSONS[chapter], settings
        training, self.test = training_and_test(data)
        self.training = [*training, *placed]
        # A chapter wants its classes numbered from 0 with no gap, and one may have no point yet.
        self.classes = sorted({c for *_, c in self.training})
        if len(self.classes) < 2:
            raise PyclfError("Place points of two classes or more, and the model will learn them.")
        self.X = [[across, up] for across, up, _ in self.training]
        self.y = [self.classes.index(c) for *_, c in self.training]
        self.functions, self.program = vars(chapter_module(chapter)), None
        if source is not None:
            self.program = Program(f"my_{chapter}.py", source.encode(), ".")
            self.program.run()
            classes = {name: it for name, it in self.functions.items() if isinstance(it, type)}
            self.program.namespace.update(classes)  # as when it was marked
            self.functions = self.program.namespace
        self.models: dict[int, Any] = {}
        stages = self.lesson.stages
        self.stages = stages and enumerate(stages(self.functions, self.X, self.y, **settings))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Within the block, what goes wrong in a chapter's code becomes a message."""
        try:
            with self.program.time_limit(STUDENT_SECONDS) if self.program else nullcontext():
                yield
        except PyclfError:
            raise
        except STUDENT_ERRORS as error:
            board_of.cache_clear()  # for its stages have ended
            if self.program:
                where = " ".join(self.program.error_lines(error))
                raise PyclfError(f"Your code fails on these points. {where}") from None
            if isinstance(error, OverflowError):
                raise PyclfError(OVERFLOW) from None
            raise PyclfError("This model cannot learn from these points. Place more.") from None

    def train_towards(self, stop: int) -> int:
        """Learn the model at this stop. If that is slow, return the stop that was reached."""
        slider = {s.name: s.values[stop] for s in self.lesson.settings[:1]}
        deadline = monotonic() + SECONDS_A_JOB
        while stop not in self.models:
            if not self.stages:
                arguments = self.lesson.arguments(len(self.classes), **slider, **self.settings)
                self.models[stop] = self.functions["learn"](self.X, self.y, **arguments)
            elif self.models and monotonic() > deadline:
                return max(self.models)
            else:
                count, model = next(self.stages)
                if count in self.lesson.settings[0].values:
                    self.models[len(self.models)] = model
        return stop

    def scores(self, stop: int, x: Vector) -> list[float]:
        while stop not in self.models:  # Python may have been started afresh since `train`
            self.train_towards(stop)
        scores = list(self.functions["scores"](self.models[stop], x))
        if not all(map(isfinite, scores)):
            raise PyclfError(OVERFLOW)
        return scores

    def figures(self, stop: int, rows: Sequence[Point]) -> dict[str, float | None] | None:
        """The accuracy and the mean loss on some rows, if there are any."""
        if not rows:
            return None
        scored = [
            (self.scores(stop, (across, up)), self.classes.index(c)) for across, up, c in rows
        ]
        loss = self.lesson.loss
        return {
            "accuracy": sum(argmax(z) == y for z, y in scored) / len(rows),
            "loss": mean([loss.of_row(z, y) for z, y in scored]) if loss else None,
        }


@lru_cache(maxsize=4)
def board_of(setup: str) -> Board:
    return Board(**json.loads(setup))


def train(setup: str, stop: int) -> int:
    """Train towards a stop, and return the stop whose model is ready."""
    board = board_of(setup)
    with board.guarded():
        return board.train_towards(stop)


def paint(setup: str, stop: int, spots: list[Vector]) -> list[tuple[int, float | None]]:
    """The class, and its probability if there is one, for as many spots as there is time for."""
    board, painted = board_of(setup), []
    probabilities, deadline = board.lesson.probabilities, monotonic() + SECONDS_A_JOB
    with board.guarded():
        for x in spots:
            z = board.scores(stop, x)
            c = argmax(z)
            painted.append(
                (board.classes[c], round(probabilities(z)[c], 3) if probabilities else None)
            )
            if monotonic() > deadline:
                break
    return painted


def measure(setup: str, stop: int) -> dict[str, object]:
    """The figures of a stop's model on the training set and on the test set."""
    board = board_of(setup)
    with board.guarded():
        return {
            "training": board.figures(stop, board.training),
            "test": board.figures(stop, board.test),
        }


def explain(setup: str, stop: int, x: Vector) -> dict[str, object]:
    """The class of one spot, the shapes that show why, and the arithmetic."""
    board = board_of(setup)
    names = [board.data.classes[c] for c in board.classes]
    with board.guarded():
        z, probabilities = board.scores(stop, x), board.lesson.probabilities
        spot = Spot(x, board.X, board.y, names, board.data.features)
        reason = board.lesson.reason(board.models[stop], spot)
    columns: dict[str, Sequence[Any]] = {"class": names}
    if probabilities is not list:  # in which case the scores are the probabilities
        columns["score"] = z
    if probabilities:
        columns["probability"] = probabilities(z)
    result = Section("The result", list(columns), list(zip(*columns.values())))
    return {
        "label": board.classes[argmax(z)],
        "drawn": reason.drawn,
        "shapes": reason.shapes,
        "tables": [table(section) for section in [*reason.tables, result]],
    }
