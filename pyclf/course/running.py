"""Run a student's code so that its errors end in a message. This is no sandbox.

The code is compiled with a check of the clock in each loop and each function. That stops an endless
loop on any Python, with no signal, thread or process, and no `except` inside the loop can catch it.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from math import inf
from time import process_time
from traceback import walk_tb
from types import ModuleType

from .. import chapters
from ..guards.time_limit import TimeLimit
from .answers import safe_text

PACKAGE = __name__.partition(".")[0]
SECONDS_PER_CALL = 2.0  # on a small input, where the book takes a hundredth of that
MOST_PRINTED = 2000  # characters
CLOCK_CHECK = "__in_time__"  # the name by which the student's code calls `Program.check_clock`
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class OutOfTime(BaseException):
    """The student's code has used up its time. `except Exception` does not catch this."""


STUDENT_ERRORS = (Exception, SystemExit, GeneratorExit, OutOfTime)  # but not Ctrl-C


class CapturedOutput(StringIO):
    """A stream that keeps the first `MOST_PRINTED` characters that are written to it."""

    def write(self, text: str) -> int:
        """Keep as much of the text as there is room for, and return its whole length."""
        room = max(0, MOST_PRINTED - self.tell())
        super().write(text[:room])
        return len(text)

    def close(self) -> None:
        """Do nothing, for the text is still to be read."""


def with_clock_checks(tree: ast.Module) -> ast.Module:
    """The syntax tree, changed in place to check the clock on each turn of a loop or comprehension
    and on each call of a function.
    """
    for node in list(ast.walk(tree)):
        check = ast.Call(ast.Name(CLOCK_CHECK, ast.Load()), [], [])
        if isinstance(node, (ast.While, ast.For)):
            node.body.insert(0, ast.Expr(check))
        elif isinstance(node, ast.FunctionDef):
            after_docstring = ast.get_docstring(node) is not None and len(node.body) > 1
            index = 1 if after_docstring else 0
            node.body.insert(index, ast.copy_location(ast.Expr(check), node.body[index]))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, check)
    return ast.fix_missing_locations(tree)


def builtins_called(tree: ast.Module) -> dict[str, object]:
    """The built-in functions that a file calls, by their names."""
    calls = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = {function.id for function in calls if isinstance(function, ast.Name)}
    return {name: value for name, value in vars(builtins).items() if name in names}


class Program:
    """A student's file as code to run. `namespace` holds what it defines, once it has been run."""

    def __init__(self, path: str, source: bytes, folder: str) -> None:
        self.path = path
        self.folder = os.path.abspath(folder)  # where the file's own helper modules are
        self.helper_modules: dict[str, ModuleType] = {}
        self.source = source
        self.limit = TimeLimit(inf, process_time)
        self.output = CapturedOutput()
        self.module = ModuleType("pyclf_exercise")
        self.module.__package__ = chapters.__name__  # so that a copy of a chapter runs too
        self.namespace = vars(self.module)
        self.namespace.update({CLOCK_CHECK: self.check_clock, "__file__": path})

    def check_clock(self) -> bool:
        """Raise `OutOfTime` if the time is up. Otherwise return True, so that the call can
        be the `if` of a comprehension.
        """
        if self.limit.is_reached():
            raise OutOfTime
        return True

    @contextmanager
    def time_limit(self, seconds: float | None = None) -> Iterator[None]:
        """Let the code run within the block for so many seconds, by default `SECONDS_PER_CALL`.

        Meanwhile it has no input to read, and what it prints goes to a new `output`.
        """
        streams = sys.stdin, sys.stdout, sys.stderr
        self.output = CapturedOutput()
        sys.stdin, sys.stdout, sys.stderr = StringIO(), self.output, self.output
        self.limit = TimeLimit(SECONDS_PER_CALL if seconds is None else seconds, process_time)
        try:
            with self.helpers_importable():
                yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    @contextmanager
    def helpers_importable(self) -> Iterator[None]:
        """Within the block, the modules beside the file can be imported, as if Python had been
        started on it. Outside it they are hidden, since the next student's may have the same names.
        """
        modules_before, writes_no_bytecode = len(sys.modules), sys.dont_write_bytecode
        sys.modules.update(self.helper_modules)
        sys.path.insert(0, self.folder)
        sys.dont_write_bytecode = True
        try:
            yield
        finally:
            sys.dont_write_bytecode = writes_no_bytecode
            with suppress(ValueError):
                sys.path.remove(self.folder)
            for name in list(sys.modules)[modules_before:]:
                location = os.path.join(self.folder, name.partition(".")[0])
                is_beside = os.path.exists(f"{location}.py") or os.path.isdir(location)
                if is_beside and not name.startswith(f"{PACKAGE}."):
                    self.helper_modules[name] = sys.modules.pop(name)

    def run(self) -> list[list[str]]:
        """Run the file, and return the `error_lines` of each top-level statement that fails.

        Each statement is run alone, so that one which fails costs no others. Nor does a trial line
        such as `precision = precision(counts)`: a name that was defined or imported, or a built-in
        function that the file calls, gets its old value back at the end.
        """
        with self.time_limit():  # the compiler may print warnings
            tree = with_clock_checks(ast.parse(self.source, self.path))
            flags = __future__.annotations.compiler_flag
            statements = [
                compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
                for statement in tree.body
            ]
        errors = []
        sys.modules[self.module.__name__] = self.module  # a dataclass looks for its module there
        defined = builtins_called(tree)
        for node, statement in zip(tree.body, statements):
            before = dict(self.namespace)
            try:
                with self.time_limit():
                    exec(statement, self.namespace)
            except STUDENT_ERRORS as error:
                errors.append(self.error_lines(error))
            for name, value in self.namespace.items():
                is_new = name not in before or before[name] is not value
                if is_new and (isinstance(node, DEFINITIONS) or callable(value)):
                    defined[name] = value
        self.namespace.update(defined)
        del sys.modules[self.module.__name__]
        return errors

    def error_location(self, error: BaseException) -> list[str]:
        """A list of one text, "at line N: ...", which quotes the student's line that an error came
        from or last went through. The list is empty if there is no such line.
        """
        frames = walk_tb(error.__traceback__)
        numbers = [number for frame, number in frames if frame.f_code.co_filename == self.path]
        if isinstance(error, SyntaxError) and error.filename == self.path:
            numbers = [error.lineno or 0]
        return self.quoted_line(numbers[-1]) if numbers else []

    def quoted_line(self, number: int) -> list[str]:
        """A list of one text, "at line N: ...", or an empty list if the file has no such line."""
        lines = self.source.splitlines()[number - 1 : number] if number else []
        return [
            f"at line {number}: {line.decode('utf-8-sig', 'replace').strip()}" for line in lines
        ]

    def error_lines(self, error: BaseException) -> list[str]:
        """A line that says what went wrong, and if that is known, another that says where."""
        message = error.msg if isinstance(error, SyntaxError) else safe_text(error, str)
        message = re.sub(r" \([^()]*\.py\)$", "", message)  # an ImportError ends in a path of ours
        description = f"{type(error).__name__}: {message}".rstrip(": ")
        if isinstance(error, OutOfTime):
            description = "no end, and was stopped. Is that an endless loop?"
        elif isinstance(error, EOFError):
            description = "EOFError: there is no input() while a file is marked"
        return [description, *self.error_location(error)]
