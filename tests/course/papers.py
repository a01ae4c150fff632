"""Students' files, made from the exercises."""

import ast
import inspect

from pyclf.course.blanks import chapter_functions, chapter_module, exercise
from pyclf.course.marking import Paper

BLANK = "    raise NotImplementedError\n"


def body_of(chapter, name):
    source = inspect.getsource(getattr(chapter_module(chapter), name))
    return "".join(source.splitlines(True)[ast.parse(source).body[0].body[0].end_lineno :])


def answered(chapter, **bodies):
    """The exercise with these bodies, and the book's own for the other functions."""
    text = exercise(chapter)
    assert bodies.keys() <= {*chapter_functions(chapter)}
    for name in chapter_functions(chapter):
        body = "".join(f"    {line}\n" for line in bodies.get(name, "").splitlines())
        text = text.replace(BLANK, body or body_of(chapter, name), 1)
    return text


def changed(chapter, name, right, other):
    """The book's answers, with a piece of one body replaced."""
    body = body_of(chapter, name)
    assert right in body
    return answered(chapter, **{name: inspect.cleandoc("\n" + body.replace(right, other))})


def verdicts(source):
    return {mark.name: mark.verdict for mark in Paper("mine.py", source.encode()).marks()}


def marked(verdict, out):
    return [line.split()[-1] for line in out.splitlines() if line.startswith(verdict + " ")]
