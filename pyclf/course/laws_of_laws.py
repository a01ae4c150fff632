"""How the chapter on laws is marked: the student's tester, and the student's own laws.

A student's law is marked by mutation testing. It must pass each of some right functions on every
case, and fail each of some faulty ones on at least one case. `laws.py` says what `student` is.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, update_wrapper
from math import exp, tanh
from random import Random
from typing import Optional

from ..chapters import laws as chapter
from ..chapters import neighbours
from ..chapters.baseline import Classes
from ..maths.distances import Distance
from ..maths.functions import sigmoid
from ..maths.matrix import Matrix, Vector
from .answers import value_text
from .cases import SeededRandom
from .laws import AnyFunction, Law, answers_by_seed, expect, expect_equal

# The tester. It is tried on two laws whose "code" is only a number.


def stays_within(code: int, case: chapter.Case) -> bool:
    """Whether no number of the case is larger in size than `code`."""
    return max(map(abs, case)) <= code


def first_is_above(code: int, case: chapter.Case) -> bool:
    """Whether the first number is above `code`. It raises an error if they are equal."""
    return 1 / (case[0] - code) > 0


LAWS_AND_CODE: list[tuple[chapter.Law, int]] = [
    (stays_within, 1000),  # it always holds
    (stays_within, 990),  # it seldom fails
    (stays_within, 5),
    (stays_within, 200),
    (first_is_above, -5),
]


def draw_law(student: AnyFunction, random: SeededRandom) -> None:
    """Expect cases of 1 to 8 whole numbers, about half of them within 10, and others near 1000."""
    cases = [student(random), *answers_by_seed(student, seeds=200)]
    numbers = [v for case in cases for v in case]
    lengths = sorted(set(map(len, cases)))
    small = [case for case in cases if len(case) > 3 and stays_within(10, case)]
    never_drawn = sorted(set(range(-10, 11)).difference(*small))
    expect(all(isinstance(v, int) for v in numbers), "whole numbers")
    for holds, expectation in (
        (lengths == list(range(1, 9)), f"the lengths 1 to 8, and not {lengths}"),
        (
            -1000 <= min(numbers) < -900 and 900 < max(numbers) <= 1000,
            f"numbers from -1000 to 1000, and not from {min(numbers)} to {max(numbers)}",
        ),
        (30 < len(small) < 100, "about half of them to have only numbers up to 10"),
        (not never_drawn, f"every number from -10 to 10, but there is no {never_drawn}"),
        (any(len(set(case)) < len(case) for case in small), "a number to come twice in some case"),
    ):
        expect(holds, f"among 200 cases, of which the last is below, {expectation}")


def simpler_law(student: AnyFunction, case: chapter.Case) -> None:
    """Expect the book's simpler cases, in any order and perhaps without repeats."""
    expected = chapter.simpler(case)
    expect(set(map(tuple, student(case))) == set(map(tuple, expected)), value_text(expected))


def expect_shrunk(answer: chapter.Case, law: chapter.Law, code: object) -> None:
    """Expect a case on which the law fails, though it holds on every simpler one."""
    expect(answer and not chapter.holds(law, code, list(answer)), "a case on which the law fails")
    for other in chapter.simpler(list(answer)):
        expect(chapter.holds(law, code, other), f"more shrinking: the law fails on {other} too")


def shrink_law(student: AnyFunction, law: chapter.Law, code: object, case: chapter.Case) -> None:
    """Expect any case to which this one can be shrunk."""
    answer = student(law, code, case)
    expect_shrunk(answer, law, code)
    is_from_case = all(any(0 <= v <= u or u <= v <= 0 for u in case) for v in answer)
    expect(is_from_case, "a case that simpler steps reach from this one")


def obvious_sigmoid_law(student: AnyFunction, z: float) -> None:
    """Expect the value of the sigmoid, and the overflow that the chapter's first law is to find."""
    expect_equal(chapter.obvious_sigmoid(z), student(z))
    with suppress(OverflowError):
        student(-1000)
        expect(False, "an OverflowError. This one is meant to be (1) as written, with its fault")


def counterexample_law(student: AnyFunction, law: chapter.Law, code: object, tries: int) -> None:
    """Expect None after just so many cases on which the law held, or else a shrunk failure.

    The cases may come from any `draw`, so they are read off from what the law is given.
    """
    tried: list[chapter.Case] = []

    def recording_law(code: object, case: chapter.Case) -> bool:
        tried.append(list(case))
        return law(code, case)

    update_wrapper(recording_law, law)  # for the name and the words that the student is shown
    answer: Optional[chapter.Case] = student(recording_law, code, tries)
    first_run = list(tried)
    failures = [case for case in first_run if not chapter.holds(law, code, case)]
    if failures:
        expect(first_run.index(failures[0]) < tries, f"no more than {tries} cases to be drawn")
        expect(answer is not None, f"a counterexample: the law fails on {failures[0]}")
        expect_shrunk(answer or [], law, code)
    else:
        expect(answer is None, "None, since the law held on every case")
        expect(len(first_run) == tries, f"{tries} cases to be tried, not {len(first_run)}")
        expect(tries < 5 or first_run.count(first_run[0]) < tries, "a new case for each try")
    student(recording_law, code, tries)
    expect(tried == first_run * 2, "the same cases each time, from `Random(0)`")


# The student's laws. A faulty function's docstring is what the student is told of it.


@cache
def cases_to_try() -> list[chapter.Case]:
    """Some short cases that reveal the faults, and then random ones.

    Every fault of a sigmoid at a large z shows only after a number for which it is right.
    """
    random = Random(0)
    short = [[0], [1], [-1], [-1, 1], [2, -2, 5], [3, -1], [-3, 1, 2], [2, 2], [0, 40, 1]]
    drawn = [chapter.draw(random) for _ in range(40)]
    return [*short, [0, 800, -800, 1], *([9, *case] for case in drawn)]


def mutation_test(book_law: chapter.Law, right: Sequence[object], faulty: Sequence[object]) -> Law:
    """The law that a student's version of `book_law` passes this right code, and catches each of
    these faulty functions.
    """

    def law(student: AnyFunction) -> None:
        for code in right:
            for case in cases_to_try():
                expect(student(code, case), "True, since this code is right")
        for code in faulty:
            if all(chapter.holds(student, code, case) for case in cases_to_try()):
                telling = next(c for c in cases_to_try() if not chapter.holds(book_law, code, c))
                with suppress(Exception):
                    student(code, telling)  # the last call is the one that is shown
                fault = str(code.__doc__).rstrip(".")
                expect(False, f"False, or an error, since this code is faulty. {fault}")

    return law


def sigmoid_by_tanh(z: float) -> float:
    """A right sigmoid, which is rounded differently."""
    return 0.5 + tanh(z / 2) / 2


def overflowing_sigmoid(z: float) -> float:
    """It overflows for a very negative z."""
    return 1 / (1 + exp(-z))


def sigmoid_from_minus_1(z: float) -> float:
    """It runs from -1 to 1."""
    return tanh(z)


def sigmoid_beyond_1(z: float) -> float:
    """It runs from 0 to 1.001."""
    return 1.001 * sigmoid(z)


def sigmoid_with_nan(z: float) -> float:
    """For a huge z it gives nan, "not a number", which only `0 <= p <= 1` rejects."""
    return sigmoid(z) if z < 700 else float("nan")


def shifted_sigmoid(z: float) -> float:
    """It is shifted to one side."""
    return sigmoid(z + 0.1)


def sigmoid_short_of_1(z: float) -> float:
    """It never goes above 0.9999999."""
    return min(sigmoid(z), 0.9999999)


def ties_to_class_0(X: Matrix, y: Classes, x: Vector) -> int:
    """The class of the nearest row, and in a tie the lowest. It is right."""
    return min((abs(X[i][0] - x[0]), y[i]) for i in range(len(X)))[1]


def ties_to_class_1(X: Matrix, y: Classes, x: Vector) -> int:
    """The class of the nearest row, and in a tie the highest. It is right."""
    return -min((abs(row[0] - x[0]), -label) for row, label in zip(X, y))[1]


def ties_to_the_first_row(X: Matrix, y: Classes, x: Vector) -> int:
    """Of two rows that are equally near, it takes the first."""
    return chapter.nearest_class(X, y, x)


def without_the_last_row(X: Matrix, y: Classes, x: Vector) -> int:
    """It overlooks the last row."""
    return ties_to_class_0(X[:-1] or X, y, x)


def sorts_rows_without_classes(X: Matrix, y: Classes, x: Vector) -> int:
    """It sorts the rows, but not their classes."""
    return ties_to_class_0(sorted(map(list, X)), y, x)


def nearest_last(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """The k nearest rows, with the nearest last and with ties broken the other way. It is right."""
    return sorted(range(len(X)), key=lambda i: -distance(X[i], x))[-k:]


def one_too_few(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It gives only k - 1 rows."""
    return neighbours.nearest(X, x, k - 1, distance)


def nearest_row_repeated(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It gives the index of the nearest row k times."""
    return neighbours.nearest(X, x, 1, distance) * k


def one_too_many(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It gives the last index twice, and so k + 1 in all."""
    found = neighbours.nearest(X, x, k, distance)
    return found + found[-1:]


def wrong_for_one(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """For k = 1 it gives the first row, however far that is."""
    return [0] if k == 1 else neighbours.nearest(X, x, k, distance)


def lowest_rows(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It takes the lowest numbers, and not the nearest."""
    return sorted(range(len(X)), key=lambda i: X[i][0])[:k]


def only_the_first_is_nearest(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It is right for k = 1, but then goes on with the farthest rows."""
    first, *others = neighbours.nearest(X, x, len(X), distance)
    return [first, *reversed(others)][:k]


def never_every_row(X: Matrix, x: Vector, k: int, distance: Distance) -> list[int]:
    """It loses a row when k = len(X)."""
    return neighbours.nearest(X, x, min(k, len(X) - 1), distance)


RIGHT_SIGMOIDS = [sigmoid, sigmoid_by_tanh]
is_a_probability_law = mutation_test(
    chapter.is_a_probability,
    RIGHT_SIGMOIDS,
    [sigmoid_from_minus_1, sigmoid_beyond_1, overflowing_sigmoid, sigmoid_with_nan],
)
is_symmetric_law = mutation_test(
    chapter.is_symmetric, RIGHT_SIGMOIDS, [shifted_sigmoid, sigmoid_beyond_1, sigmoid_short_of_1]
)
ignores_the_order_law = mutation_test(
    chapter.ignores_the_order,
    [ties_to_class_0, ties_to_class_1],
    [without_the_last_row, sorts_rows_without_classes, ties_to_the_first_row],
)
finds_the_nearest_law = mutation_test(
    chapter.finds_the_nearest,
    [neighbours.nearest, nearest_last],
    [
        one_too_few,
        lowest_rows,
        only_the_first_is_nearest,
        nearest_row_repeated,
        one_too_many,
        wrong_for_one,
        never_every_row,
    ],
)
