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

# The chapters' names in reading order, from the list in the docstring of `chapters/__init__.py`.
CHAPTERS: list[str] = re.findall(r"(?m)^    (\w+)  ", str(chapters.__doc__))
COMMON_NAMES = {"Model", "learn", "scores", "predict"}  # these do not tell one chapter from another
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


def chapter_module(chapter: str) -> ModuleType:
    """The book's module for the chapter of this name."""
    return import_module(f"{chapters.__name__}.{chapter}")


def chapter_source(chapter: str) -> str:
    """The source code of a chapter, as the book has it."""
    source, _ = parsed_module(chapter_module(chapter).__name__)
    return source.decode()


def chapter_functions(chapter: str) -> dict[str, ast.FunctionDef]:
    """The syntax tree of each function that a student is to write, by name and in order."""
    _, definitions = parsed_module(chapter_module(chapter).__name__)
    return definitions


def table_of_contents() -> Section:
    """The table of the chapters and their functions, which `pyclf exercise` alone prints."""
    lines = [(chapter, ", ".join(chapter_functions(chapter))) for chapter in CHAPTERS]
    footer = "To begin: pyclf exercise baseline -o my_baseline.py"
    return Section("The chapters, in reading order", ("chapter", "you write"), lines, footer)


def with_absolute_imports(source: str) -> str:
    """A chapter's source with its relative imports made absolute, so that it runs anywhere."""
    package = __name__.partition(".")[0]
    source = re.sub(r"\bfrom \.\.", f"from {package}.", source)
    source = re.sub(r"\bfrom \.(?=\w)", f"from {package}.chapters.", source)
    return re.sub(r"\bfrom \. ", f"from {package}.chapters ", source)


def exercise(chapter: str) -> str:
    """The source of a chapter's exercise, in which each function keeps only its docstring."""
    check_choice("chapter", chapter, CHAPTERS)
    lines = chapter_source(chapter).splitlines(keepends=True)
    # From the last up, so that the line numbers of the earlier functions stay true.
    for function in reversed(chapter_functions(chapter).values()):
        docstring = function.body[0]
        lines[docstring.end_lineno : function.end_lineno] = ["    raise NotImplementedError\n"]
    return INSTRUCTIONS + with_absolute_imports("".join(lines))


def names_defined_in(source: str) -> set[str]:
    """The names of the functions and classes at the top level of some source code."""
    return set(re.findall(r"(?m)^(?:def|class) +(\w+)", source))


@cache
def names_in_chapter(chapter: str) -> set[str]:
    """The names of a chapter's functions and classes."""
    return names_defined_in(chapter_source(chapter))


def chapter_of(path: str, source: str) -> str:
    """The chapter whose names are most like those in a file. The file need not be able to run.

    A file that is no exercise, or is one of version 0.2.0, is refused.
    """
    current_opening = INSTRUCTIONS.partition(".")[0]
    if OUTDATED.search(source) and current_opening not in source:
        raise PyclfError(
            f"{path} was made by pyclf 0.2.0, whose chapters had other functions. Make a new file "
            "with `pyclf exercise CHAPTER -o NEW.py`, and copy in what still fits."
        )
    names = names_defined_in(source)

    def similarity(chapter: str) -> float:
        """The share of all their names that the file and the chapter both have."""
        return len(names & names_in_chapter(chapter)) / len(names | names_in_chapter(chapter))

    closest = max(CHAPTERS, key=similarity)
    if names & names_in_chapter(closest) <= COMMON_NAMES:
        fault = "no exercise" if source.strip() else "empty"
        raise PyclfError(f"{path} is {fault}. Make one with `pyclf exercise CHAPTER -o FILE.py`.")
    return closest
