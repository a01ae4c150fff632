"""Write some functions and values as a file that stands alone.

A function is copied from its source, and so is everything that it names in turn. Three things
cannot be copied. A function of the standard library gets its stand-in, or is taken from `math`. A
`partial` is written as the call that makes it. And a function of one character, which needs
Unicode's tables, is written as a table of its answers.

A named tuple keeps its names only if some copied function reads one of them. Otherwise it is a
plain tuple, which on MicroPython is smaller and quicker: a forest holds thousands.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from inspect import signature, unwrap
from itertools import chain, count, groupby
from typing import NamedTuple

from ..core.estimator import CANNOT_EXPORT
from ..guards.errors import PyclfError, short_repr
from . import stand_ins, template
from .copying import attributes_in, copy_function, parsed_module
from .literals import in_brackets, literal

PACKAGE = __name__.partition(".")[0]
STANDARD_MODULES = ("math", "functools", "itertools", "operator", "_operator", "unicodedata")
# Beyond these lie only unassigned and private characters.
CODE_POINTS = (range(0x33500), range(0xE0000, 0xE0200))
FIRST_PLACEHOLDER = 0xE000  # private characters, which `repr` escapes wherever a text has them

CharacterFunction = Callable[[str], object]


def all_characters() -> Iterator[str]:
    """Every character that a table of a function's answers must cover, in order."""
    return map(chr, chain(*CODE_POINTS))


@cache
def changed_characters(function: CharacterFunction) -> dict[str, str]:
    """Each character that the function changes, with the text that it becomes."""
    answers = map(unwrap(function), all_characters())  # unwrapped, to bypass its cache
    return {old: new for old, new in zip(all_characters(), answers) if new != old}


@cache
def runs_of_answers(function: CharacterFunction) -> tuple[list[int], list[object]]:
    """The first code point of each run of characters with one answer, and those answers."""
    starts, answers = [], []
    for answer, run in groupby(all_characters(), unwrap(function)):
        starts.append(ord(next(run)))
        answers.append(answer)
    return starts, answers


def has_stand_in(name: str) -> bool:
    """Whether `stand_ins.py` defines a function of this name."""
    _, functions = parsed_module(stand_ins.__name__)
    return name in functions


class TupleClass(NamedTuple):
    """What named tuples of one class share."""

    name: str
    fields: tuple[str, ...]
    # "field()" for each field that is a function, so `text.split()` is not taken for `node.split`.
    calls: tuple[str, ...]


class Script:
    """A stand-alone file as it is being written. `source` gives its finished text."""

    def __init__(self, required_constants: Mapping[str, object]) -> None:
        """Start a file that must define these constants, under these very names."""
        self.required_constants = required_constants
        self.used_names = {"math", *required_constants}
        self.name_in_file: dict[object, str] = {}  # of each function and constant written so far
        self.function_sources: list[str] = []  # each after those that it names
        self.assignments: list[str] = []  # a line "NAME = value" for each constant
        self.alphabet: set[str] = set()  # the characters of every text in the file
        self.to_tabulate: list[tuple[str, CharacterFunction]] = []  # each with its name in the file
        self.keep_alive: list[object] = []  # constants are known by `id`, so none may be freed
        self.attributes_read: set[str] = set()  # what the copied functions write after a dot
        self.placeholders: dict[TupleClass, str] = {}  # the character that stands for each class

    def claim_name(self, *candidates: str) -> str:
        """The first of these names that is free, or else the last with a number. It is now used."""
        numbered = (f"{candidates[-1]}_{number}" for number in count(2))
        name = next(name for name in chain(candidates, numbered) if name not in self.used_names)
        self.used_names.add(name)
        return name

    def add_function(self, module: str, name: str) -> str:
        """Copy a function and all that it uses, if not yet done. Return its name in the file."""
        if (module, name) not in self.name_in_file:
            _, *path = module.split(".")  # within the package
            new_name = self.claim_name(name, f"{path[-1]}_{name}")
            self.name_in_file[module, name] = new_name
            self.attributes_read |= attributes_in(module, name)
            source = copy_function(module, name, new_name, self.add_global)
            self.function_sources.append(f"# {'/'.join(path)}.py\n{source}")
        return self.name_in_file[module, name]

    def add_global(self, module: str, name: str) -> str:
        """Add a global that a copied function uses, and return the source that refers to it."""
        if module == stand_ins.__name__ and has_stand_in(name):
            return self.add_function(module, name)
        if module == template.__name__ and name in self.required_constants:
            return name
        value = getattr(sys.modules[module], name)
        if callable(value):
            return self.expression_for(value)
        return self.add_constant(name, value)

    def add_constant(self, name: str, value: object) -> str:
        """Store a value under a name like this one, unless that is done. Return the name it got."""
        key = (name.upper(), id(value))
        if key not in self.name_in_file:
            expression = self.expression_for(value, fields_as_constants=True)
            self.name_in_file[key] = self.claim_name(name.upper())
            self.keep_alive.append(value)
            self.assignments.append(f"{self.name_in_file[key]} = {expression}")
        return self.name_in_file[key]

    def expression_for(self, value: object, fields_as_constants: bool = False) -> str:
        """Python source for any value. Whatever that source needs is added to the file.

        With `fields_as_constants`, each field of a named tuple gets a constant named after it.
        """
        if isinstance(value, partial):
            return self.partial_expression(value)
        if callable(value):
            return self.function_expression(value)
        if hasattr(value, "_asdict"):
            class_name = type(value).__name__
            return self.named_tuple_expression(class_name, value._asdict(), fields_as_constants)
        if isinstance(value, str):
            self.alphabet.update(value)
        return literal(value, self.expression_for)

    def partial_expression(self, formula: partial[object]) -> str:
        """Source for the call that makes a `partial`, with a constant for each of its arguments."""
        names = signature(formula.func).parameters
        arguments = [
            self.argument_expression(name, value) for name, value in zip(names, formula.args)
        ]
        maker = self.add_function(stand_ins.__name__, "partial")
        return in_brackets(f"{maker}(", [self.expression_for(formula.func), *arguments], ")")

    def named_tuple_expression(
        self, class_name: str, fields: Mapping[str, object], fields_as_constants: bool
    ) -> str:
        """Source for a named tuple, with a placeholder character instead of its class.

        Whether it needs a class is not known until all the functions are copied.
        """
        calls = tuple(f"{name}()" for name, value in fields.items() if callable(value))
        tuple_class = TupleClass(class_name, tuple(fields), calls)
        unused_placeholder = chr(FIRST_PLACEHOLDER + len(self.placeholders))
        placeholder = self.placeholders.setdefault(tuple_class, unused_placeholder)
        if fields_as_constants:
            items = [self.argument_expression(name, value) for name, value in fields.items()]
        else:
            items = [self.expression_for(value) for value in fields.values()]
        return placeholder + in_brackets("(", items, ")")

    def fill_in_classes(self, assignments: str) -> str:
        """The assignments with each placeholder replaced by its class, defined above them.

        A class whose fields no function reads is replaced by nothing, which leaves plain tuples.
        """
        definitions = []
        for tuple_class, placeholder in self.placeholders.items():
            if self.attributes_read.isdisjoint(tuple_class.fields + tuple_class.calls):
                assignments = assignments.replace(placeholder, "")
                continue
            name = self.claim_name(tuple_class.name)
            assignments = assignments.replace(placeholder, name)
            maker = self.add_function(stand_ins.__name__, "namedtuple")
            arguments = [repr(tuple_class.name), self.expression_for(tuple_class.fields)]
            definitions.append(f"{name} = " + in_brackets(f"{maker}(", arguments, ")"))
        return "\n".join([*definitions, assignments])

    def argument_expression(self, name: str, value: object) -> str:
        """Source for an argument or a field: a function's name, or a constant named after it."""
        if callable(value) and not isinstance(value, partial):
            return self.expression_for(value)
        return self.add_constant(name, value)

    def function_expression(self, function: Callable[..., object]) -> str:
        """The name by which the file calls a function: that of its copy, table or stand-in, or its
        name in `math` or the built-ins. A user's own function is refused.
        """
        name = getattr(function, "__name__", "")
        module = getattr(function, "__module__", None) or ""
        if hasattr(function, "cache_info"):  # which marks a function of one character
            if function not in self.name_in_file:
                self.name_in_file[function] = self.claim_name(name)
                self.to_tabulate.append((self.name_in_file[function], function))
            return self.name_in_file[function]
        if module.startswith(PACKAGE + "."):
            return self.add_function(module, name)
        if module in STANDARD_MODULES and has_stand_in(name):
            return self.add_function(stand_ins.__name__, name)
        if module == "math":
            return f"math.{name}"
        if module == "builtins":
            return name
        raise PyclfError(f"{short_repr(function)} {CANNOT_EXPORT}")

    def as_lookup(self, function: CharacterFunction) -> CharacterFunction:
        """A formula that stands in for a function of one character, by looking up its answers.

        If the function changes characters, only the changes are kept that can lead to a text in the
        file, or that split a letter in two.
        """
        changes_characters = isinstance(function("a"), str)
        if not changes_characters:
            return partial(stand_ins.look_up_run, *runs_of_answers(function))
        useful_changes = {
            old: new
            for old, new in changed_characters(function).items()
            if self.alphabet.issuperset(new) or len(old.casefold()) > 1
        }
        return partial(stand_ins.look_up_change, useful_changes)

    def source(self, docstring: str, entry_points: Sequence[Callable[..., object]]) -> str:
        """The text of the whole file: its docstring, the `entry_points` that its user calls, the
        other functions, and last the constants.
        """
        for function in entry_points:
            self.expression_for(function)
        # These come first, and without their first line, the comment that names their module.
        entry_sources = [source.partition("\n")[2] for source in self.function_sources]
        self.function_sources = []
        for name, value in self.required_constants.items():
            self.assignments.append(f"{name} = {self.expression_for(value)}")
            self.name_in_file[name, id(value)] = name
        # All are made before any is written, since writing one adds its texts to the alphabet.
        lookups = [(name, self.as_lookup(function)) for name, function in self.to_tabulate]
        for name, lookup in lookups:
            self.assignments.append(f"{name} = {self.expression_for(lookup)}")
        constants = self.fill_in_classes("\n".join(self.assignments))
        header = f'"""{docstring}"""\n\nimport math'
        return "\n\n\n".join([header, *entry_sources, *self.function_sources, constants]) + "\n"
