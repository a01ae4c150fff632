"""An exercise is a chapter's real source, with the bodies of its functions taken out."""

import ast
import re
from functools import cache
from importlib import import_module
from types import ModuleType

from .. import chapters
from ..core.explanation import Section
from ..export.copying import parsed_module
from ..guards.errors import PyclfError
from ..guards.settings import check_choice

CHAPTERS: list[str] = re.findall(r"(?m)^    (\w+)  ", str(chapters.__doc__))  # in reading order
INSTRUCTIONS = """\
# An exercise of pyclf. Write each function in place of its `raise` line, from the top down, and
# give this file to `pyclf check` as often as you like. The imports name all that you need. Keep
# the classes and the `def` lines as they are, and never change an argument: return something new.
"""
# What marks an exercise of version 0.2.0: its first line, or a name that its chapter had then.
OUTDATED = re.compile(
    r"(?m)^# An exercise\. Replace|^def (balanced|tallies|seats|widest_column|fill_and_mark|"
    r"log_heights|log_present_and_absent|total_covariances|rounds|softmax_loss|lbfgs|every_pair|"
    r"votes_and_margins|best_partner|plain_recipe|sweep_gini|best_branches|with_few_columns|"
    r"relu_backward)\(|^def probability\(sigmoid_of"
)


def book(chapter: str) -> ModuleType:
    return import_module(f"{chapters.__name__}.{chapter}")


def functions(chapter: str) -> dict[str, ast.FunctionDef]:
    """What there is to write, in order."""
    return parsed_module(book(chapter).__name__)[1]


def contents() -> Section:
    lines = [(chapter, ", ".join(functions(chapter))) for chapter in CHAPTERS]
    first = "To begin: pyclf exercise baseline -o my_baseline.py"
    return Section("The chapters, in reading order", ("chapter", "you write"), lines, first)


def exercise(chapter: str) -> str:
    check_choice("chapter", chapter, CHAPTERS)
    lines = parsed_module(book(chapter).__name__)[0].decode().splitlines(keepends=True)
    for function in reversed(functions(chapter).values()):
        docstring = function.body[0]
        lines[docstring.end_lineno : function.end_lineno] = ["    raise NotImplementedError\n"]
    text, package = "".join(lines), __name__.partition(".")[0]
    text = re.sub(r"\bfrom \.\.", f"from {package}.", text)
    text = re.sub(r"\bfrom \.(?=\w)", f"from {package}.chapters.", text)
    return INSTRUCTIONS + re.sub(r"\bfrom \. ", f"from {package}.chapters ", text)


def defined_in(text: str) -> set[str]:
    return set(re.findall(r"(?m)^(?:def|class) +(\w+)", text))


@cache
def names_of(chapter: str) -> set[str]:
    return defined_in(parsed_module(book(chapter).__name__)[0].decode())


def chapter_of(path: str, text: str) -> str:
    """The chapter whose names are most like those in a file. The file need not be able to run."""
    if OUTDATED.search(text) and INSTRUCTIONS.partition(".")[0] not in text:
        raise PyclfError(
            f"{path} was made by pyclf 0.2.0, whose chapters had other functions. Make a new file "
            "with `pyclf exercise CHAPTER -o NEW.py`, and copy in what still fits."
        )
    names = defined_in(text)
    best = max(CHAPTERS, key=lambda c: len(names & names_of(c)) / len(names | names_of(c)))
    if not names & names_of(best) - {"Model", "learn", "scores", "predict"}:
        what = "no exercise" if text.strip() else "empty"
        raise PyclfError(f"{path} is {what}. Make one with `pyclf exercise CHAPTER -o FILE.py`.")
    return best
