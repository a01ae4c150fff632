"""Mark a student's file: each function alone, and then all of them together."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from doctest import DocTestParser
from functools import cache
from inspect import getdoc, signature

from .answers import (
    as_plain,
    copy_of_argument,
    named_tuples_in,
    nearly_equal,
    safe_text,
    value_text,
)
from .blanks import chapter_functions, chapter_module, chapter_of
from .cases import Case
from .large_cases import large_arguments
from .laws import AnyFunction, WrongAnswer, expect_equal
from .marks import Mark
from .new_syntax import new_syntax
from .questions import QUESTIONS, Arguments
from .running import STUDENT_ERRORS, OutOfTime, Program

CASES = 60  # that are drawn for each function
MOST_PASSED_OVER = 5  # lines outside the functions, whose errors are shown
MOST_PRINTED_LINES = 10  # of the student's output, which are shown with a mistake
ON_THE_LARGE_CASE = (
    "It is right on small inputs, but not on a large one. Common causes: a search that starts from "
    "100 and not `inf`; a long product that rounds to 0; overflow; very deep recursion."
)


def doctest_arguments(function: AnyFunction) -> list[Arguments]:
    """The arguments of each call that a function's doctests make to it.

    A call with a plain `Random` is left out, for that cannot be shown or compared by its seed.
    """
    calls: list[Arguments] = []

    def record_and_call(*arguments: object, **keywords: object) -> object:
        bound = signature(function).bind(*arguments, **keywords)
        bound.apply_defaults()
        calls.append(bound.args)
        return function(*arguments, **keywords)

    namespace = {**function.__globals__, function.__name__: record_and_call}
    for example in DocTestParser().get_examples(function.__doc__ or ""):
        exec(example.source, namespace)
    return [arguments for arguments in calls if "Random object" not in value_text(arguments)]


@cache
def arguments_to_try(function: AnyFunction) -> list[Arguments]:
    """Every list of arguments on which a function is marked: first those of its doctests, and then
    the different seeded ones from the shortest up, so that a mistake is shown on a small input.
    """
    drawn = (QUESTIONS[function].draw_arguments(Case(seed)) for seed in range(CASES))
    by_text = {value_text(arguments): arguments for arguments in drawn}
    return doctest_arguments(function) + [by_text[text] for text in sorted(by_text, key=len)]


def reading_advice(function: AnyFunction) -> str:
    """A sentence that points to a function's docstring, and to the equations that its first
    paragraph names.
    """
    first_paragraph = (getdoc(function) or "").partition("\n\n")[0]
    # Such as "(2)", but not the argument in "f(2)".
    numbers = dict.fromkeys(re.findall(r"(?<![\w'])\([0-9]+\)", first_paragraph))
    if not numbers:
        return "See its docstring."
    noun = "equations" if len(numbers) > 1 else "equation"
    return f"See {noun} {' and '.join(numbers)}, and its docstring."


def hint_on_form(book_answer: object, answer: object) -> list[str]:
    """A line of advice if an answer is None or lacks a named tuple of the book's, or else none."""
    if answer is None and book_answer is not None:
        return [
            "Without a `return`, a function gives None. Is a `return` missing, or never reached?"
        ]
    if isinstance(answer, (list, tuple)) and answer:
        given = named_tuples_in(answer)
        for name, fields in named_tuples_in(book_answer).items():
            if name not in given and has_plain_sequence(answer, len(fields)):
                form = f"{name}({', '.join(fields)})"
                return [f"Use {form} here. A plain tuple or list has no names to read."]
    return []


def has_plain_sequence(value: object, length: int) -> bool:
    """Whether a value is or holds a list or a plain tuple of this length."""
    if not isinstance(value, (list, tuple)):
        return False
    if len(value) == length and not hasattr(value, "_fields"):
        return True
    return any(has_plain_sequence(item, length) for item in value)


def hint_on_raise(source: bytes, name: str) -> list[str]:
    """A line of advice if a function has code beside its `raise NotImplementedError`, or none."""
    definitions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for function in [node for node in definitions if node.name == name][-1:]:
        body = function.body[1:] if ast.get_docstring(function) is not None else function.body
        raises = [index for index, node in enumerate(body) if isinstance(node, ast.Raise)]
        if raises and raises[0] < len(body) - 1:
            return [
                "Your code is below the `raise` line, which ends the function. Delete that line."
            ]
        if raises and raises[0] > 0:
            return ["It ran on to the `raise` line. Put `return` and your answer in its place."]
    return []


def refuse_call(*arguments: object, **keywords: object) -> None:
    """Raise the error by which a function that calls the book's counts as not written."""
    raise NotImplementedError("It is imported from the book, or calls the book's own.")


@contextmanager
def calls_refused(function: AnyFunction) -> Iterator[None]:
    """Make one of the book's functions raise an error within the block. Its very code is swapped,
    so that holds by whatever name it was imported.
    """
    code = function.__code__
    function.__code__ = refuse_call.__code__
    try:
        yield
    finally:
        function.__code__ = code


class StudentFunction:
    """A student's function, wrapped for a law to call. It remembers the last call, to show it."""

    def __init__(self, program: Program, book_function: AnyFunction) -> None:
        self.program = program
        self.book_function = book_function
        self.arguments: Arguments = ()
        self.answer: object = None
        self.raised = False  # whether the last call ended in an error
        self.timed_out = False

    def __call__(self, *arguments: object) -> object:
        """The student's answer, got within the time limit. It is wrong to change an argument."""
        copies = tuple(map(copy_of_argument, arguments))
        self.arguments = arguments
        self.answer = ...  # these two stand if the call never returns
        self.raised = True
        with self.program.time_limit(), calls_refused(self.book_function):
            function = self.program.namespace[self.book_function.__name__]
            self.answer = as_plain(function(*copies))
        self.raised = False
        for before, after in zip(arguments, map(as_plain, copies)):
            if not nearly_equal(before, after):
                self.answer = after  # which is shown as what came
                raise WrongAnswer("its arguments to be left as they were. Work on a copy")
        return self.answer

    def mistake(self, arguments: Arguments) -> list[str]:
        """The lines that say what is wrong with the answer for these arguments, or an
        empty list if it is right.
        """
        law = QUESTIONS[self.book_function].law
        try:
            if law:
                law(self, *arguments)
            else:
                expect_equal(self.book_function(*arguments), self(*arguments))
            return []
        except NotImplementedError:
            raise
        except WrongAnswer as error:
            if hint := hint_on_form(self.book_answer(), self.answer):
                expected = f"something like {value_text(self.book_answer())}" if law else str(error)
                return self.mistake_lines(expected, [value_text(self.answer), *hint])
            return self.mistake_lines(str(error), [value_text(self.answer)])
        except STUDENT_ERRORS as error:
            self.timed_out = isinstance(error, OutOfTime)
            book_answer = self.book_answer()
            if self.raised:
                actual = self.program.error_lines(error)
            else:  # the law could make no sense of the answer
                actual = [value_text(self.answer), *hint_on_form(book_answer, self.answer)]
            if isinstance(error, OverflowError) and self.raised:
                actual.append("A right formula can still overflow, on the way to its result.")
            expected = value_text(book_answer)
            return self.mistake_lines(f"something like {expected}" if law else expected, actual)

    def book_answer(self) -> object:
        """What the book's function gives for the arguments of the last call.

        That is `...` if it raises an error, as a law may when it is given faulty code.
        """
        try:
            return self.book_function(*map(copy_of_argument, self.arguments))
        except Exception:
            return ...

    def mistake_lines(self, expected: str, actual: list[str]) -> list[str]:
        """The lines that show the last call: its arguments, what was expected, what came instead,
        what it printed, and what to read.
        """
        lines: list[str] = []
        for name, argument in zip(signature(self.book_function).parameters, self.arguments):
            heading = "" if lines else "given"
            lines.append(f"{heading:8}  {name} = {value_text(argument)}")
            if name == "law":  # one of the marker's own, which the student has not seen
                lines[-1] += f": {argument.__doc__}"
        lines += [f"expected  {expected}", f"but got   {actual[0]}", *actual[1:]]
        printed = self.program.output.getvalue().splitlines()
        lines += [f"printed   {line}" for line in printed[:MOST_PRINTED_LINES]]
        return [*lines, reading_advice(self.book_function)]

    def first_mistake(self) -> list[str]:
        """The lines that show the first wrong answer, or an empty list if all are right."""
        for arguments in arguments_to_try(self.book_function):
            if lines := self.mistake(arguments):
                return lines
        lines = self.mistake(large_arguments(self.book_function))
        if not lines or self.timed_out:  # to be slow is not to be wrong
            return []
        return [ON_THE_LARGE_CASE, *lines]


class Paper:
    """A student's file, and the chapter that it answers. To mark it is to run it."""

    def __init__(self, path: str, source: bytes, folder: str | None = None) -> None:
        """`path` is how the file is named to the user. It lies in `folder`, or else at `path`."""
        # Without its zero bytes, even a file in UTF-16 shows which chapter it is for.
        text = source.replace(b"\0", b"").decode("utf-8-sig", "replace")
        self.chapter = chapter_of(path, text)
        self.book = chapter_module(self.chapter)
        self.function_names = list(chapter_functions(self.chapter))
        self.program = Program(path, source, folder or os.path.dirname(path))
        self.student_functions: dict[str, object] = {}  # by name, once the file has been run

    def function_to_mark(self, name: str, alone: bool) -> StudentFunction:
        """The student's function of this name, with the program set up to call it.

        The classes that it sees are always the book's. If it is tried `alone`, so are the other
        functions.
        """
        book_definitions = {
            key: value
            for key, value in vars(self.book).items()
            if getattr(value, "__module__", None) == self.book.__name__
        }
        self.program.namespace.update(book_definitions)
        if alone:
            self.program.namespace[name] = self.student_functions[name]
        else:
            self.program.namespace.update(self.student_functions)
        return StudentFunction(self.program, getattr(self.book, name))

    def mark(self, name: str, alone: bool) -> Mark:
        """The mark of one function. `alone`, it calls the book's other functions, and otherwise
        the student's.
        """
        if name not in self.student_functions:
            return Mark(name, "not written", [f"The file has no `def {name}`."])
        function = self.function_to_mark(name, alone)
        try:
            reasons = function.first_mistake()
        except NotImplementedError as error:
            message = safe_text(error, str)
            reasons = [message] if message else hint_on_raise(self.program.source, name)
            return Mark(name, "not written", reasons)
        except KeyboardInterrupt as error:
            where = ", ".join([name, *self.program.error_location(error)])
            raise KeyboardInterrupt(f"stopped in {where}") from None
        if not reasons:
            return Mark(name, "right")
        if not alone:
            preface = "It is right with the book's other functions, but not with yours:"
            return Mark(name, "wrong", [preface, *reasons])
        # An error may come of counting on what one's own helper gives, such as a generator.
        crashed = function.raised and not function.timed_out
        if crashed and self.mark(name, alone=False).verdict == "right":
            return Mark(name, "right")
        return Mark(name, "wrong", reasons)

    def marks(self) -> Iterator[Mark]:
        """A mark for each function, after any for stray lines; or one for a file that cannot run.

        If all are right alone, the first that fails with the student's others gets a second mark.
        The program is then left with the student's functions.
        """
        try:
            stray_errors = self.program.run()
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reasons = self.program.error_lines(error)
            if b"\0" in self.program.source:
                reasons.append("Save it as UTF-8.")
            yield Mark(self.program.path, "cannot run", reasons)
            return
        for reasons in stray_errors[:MOST_PASSED_OVER]:
            yield Mark("a line outside the functions", "passed over", reasons)
        if finding := new_syntax(self.program.source):
            number, what = finding
            advice = "Your teacher's Python may be that old, and the file would not run there."
            reasons = [f"{what}.", advice, *self.program.quoted_line(number)]
            yield Mark("syntax that Python 3.9 lacks", "remark", reasons)
        namespace = self.program.namespace
        self.student_functions = {
            name: namespace[name] for name in self.function_names if name in namespace
        }
        verdicts = set()
        for name in self.function_names:
            mark = self.mark(name, alone=True)
            verdicts.add(mark.verdict)
            yield mark
        if verdicts != {"right"}:
            return
        for name in self.function_names:
            mark = self.mark(name, alone=False)
            if mark.verdict != "right":
                yield mark
                return
