"""Write some functions and values as a file that stands alone.

A function is copied from its source, and so is everything that it names in turn. Three things
cannot be copied. A function of the standard library gets its stand-in, or is taken from `math`. A
`partial` is written as the call that makes it. And a function of one character, which needs
Unicode's tables, is written as a table of its answers.

A named tuple keeps its names only if some copied function reads one of them. Otherwise it is a
plain tuple, which on MicroPython is smaller and quicker: a forest holds thousands.
"""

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
from .literals import bracketed, literal

PACKAGE = __name__.partition(".")[0]
STANDARD = ("math", "functools", "itertools", "operator", "_operator", "unicodedata")
# Beyond these lie only unassigned and private characters.
CHARACTERS = (range(0x33500), range(0xE0000, 0xE0200))
FIRST_MARK = 0xE000  # private characters, which `repr` escapes wherever a text has them


def characters() -> Iterator[str]:
    return map(chr, chain(*CHARACTERS))


@cache
def changes_of(function: Callable[[str], object]) -> dict[str, str]:
    answers = zip(characters(), map(unwrap(function), characters()))
    return {c: new for c, new in answers if new != c}


@cache
def runs_of(function: Callable[[str], object]) -> tuple[list[int], list[object]]:
    """Where each run of characters with one answer starts, and those answers."""
    runs = [(ord(next(run)), answer) for answer, run in groupby(characters(), unwrap(function))]
    return [start for start, _ in runs], [answer for _, answer in runs]


class Shape(NamedTuple):
    """What named tuples of one class share."""

    name: str
    fields: tuple[str, ...]
    calls: tuple[str, ...]  # of the fields that are functions, so `text.split()` is no `node.split`


class Script:
    def __init__(self, values: Mapping[str, object]) -> None:
        """`values` are the constants that the file must have, by name."""
        self.taken = {"math", *values}
        self.names: dict[object, str] = {}  # of the functions and constants that are written
        self.functions: list[str] = []  # each after those that it names
        self.constants: list[str] = []
        self.alphabet: set[str] = set()  # the characters of every text in the file
        self.untabulated: list[tuple[str, Callable[[str], object]]] = []
        self.kept: list[object] = []  # constants are known by `id`, so none may be freed
        self.attributes: set[str] = set()  # what the copied functions write after a dot
        self.marks: dict[Shape, str] = {}
        self.values = values

    def fresh(self, *wishes: str) -> str:
        """The first of these names that is free, or else the last with a number."""
        numbered = (f"{wishes[-1]}_{n}" for n in count(2))
        name = next(name for name in chain(wishes, numbered) if name not in self.taken)
        self.taken.add(name)
        return name

    def function(self, module: str, name: str) -> str:
        """Copy a function, unless that is done, and give its name in the file."""
        if (module, name) not in self.names:
            new = self.fresh(name, f"{module.rpartition('.')[2]}_{name}")
            self.names[module, name] = new
            self.attributes |= attributes_in(module, name)
            path = module.partition(".")[2].replace(".", "/")
            self.functions.append(f"# {path}.py\n{copy_function(module, name, new, self.shared)}")
        return self.names[module, name]

    def shared(self, module: str, name: str) -> str:
        """The name in the file of something that a copied function uses."""
        if module == stand_ins.__name__ and name in parsed_module(module)[1]:
            return self.function(module, name)
        if module == template.__name__ and name in self.values:
            return name
        value = getattr(sys.modules[module], name)
        if callable(value):
            return self.expression(value)
        return self.constant(name, value)

    def constant(self, wish: str, value: object) -> str:
        """Store a value under a name like the one wished for, unless that is done."""
        key = (wish.upper(), id(value))
        if key not in self.names:
            source = self.expression(value, wish)
            self.names[key] = self.fresh(wish.upper())
            self.kept.append(value)
            self.constants.append(f"{self.names[key]} = {source}")
        return self.names[key]

    def expression(self, value: object, wish: str = "") -> str:
        """Source for any value. If it has a name (`wish`), so do its fields."""
        if isinstance(value, partial):
            names = signature(value.func).parameters
            parts = [self.part(name, argument) for name, argument in zip(names, value.args)]
            opening = self.function(stand_ins.__name__, "partial") + "()"
            return bracketed(opening, [self.expression(value.func), *parts])
        if callable(value):
            return self.named(value)
        if hasattr(value, "_asdict"):
            return self.record(type(value).__name__, value._asdict(), bool(wish))
        if isinstance(value, str):
            self.alphabet.update(value)
        return literal(value, self.expression)

    def record(self, kind: str, fields: Mapping[str, object], named: bool) -> str:
        """A named tuple. Until all functions are copied, a mark holds the place of its class."""
        calls = tuple(f"{name}()" for name, value in fields.items() if callable(value))
        shape = Shape(kind, tuple(fields), calls)
        mark = self.marks.setdefault(shape, chr(FIRST_MARK + len(self.marks)))
        items = [self.part(name, v) if named else self.expression(v) for name, v in fields.items()]
        return mark + bracketed("()", items)

    def with_classes(self, constants: str) -> str:
        """Put a class in place of each mark, or nothing if no function reads its fields."""
        classes = []
        for (kind, fields, calls), mark in self.marks.items():
            name = "" if self.attributes.isdisjoint(fields + calls) else self.fresh(kind)
            constants = constants.replace(mark, name)
            if name:
                call = self.function(stand_ins.__name__, "namedtuple") + "()"
                parts = [repr(kind), self.expression(fields)]
                classes.append(f"{name} = {bracketed(call, parts)}")
        return "\n".join([*classes, constants])

    def part(self, wish: str, value: object) -> str:
        """An argument or a field. A model's numbers are named after it."""
        plain_function = callable(value) and not isinstance(value, partial)
        return self.expression(value) if plain_function else self.constant(wish, value)

    def named(self, function: Callable[..., object]) -> str:
        name, module = (
            getattr(function, "__name__", ""),
            getattr(function, "__module__", None) or "",
        )
        if hasattr(function, "cache_info"):
            if function not in self.names:
                self.names[function] = self.fresh(name)
                self.untabulated.append((self.names[function], function))
            return self.names[function]
        if module.startswith(PACKAGE + "."):
            return self.function(module, name)
        if module in STANDARD and name in parsed_module(stand_ins.__name__)[1]:
            return self.function(stand_ins.__name__, name)
        if module in ("math", "builtins"):
            return f"math.{name}" if module == "math" else name
        raise PyclfError(f"{short_repr(function)} {CANNOT_EXPORT}")

    def table(self, function: Callable[[str], object]) -> Callable[[str], object]:
        """A function of one character as a table. If it changes characters, only the changes are
        kept that can lead to a text in the file, or that split a letter in two.
        """
        if not isinstance(function("a"), str):
            return partial(stand_ins.in_runs, *runs_of(function))
        useful = {
            c: new
            for c, new in changes_of(function).items()
            if self.alphabet.issuperset(new) or len(c.casefold()) > 1
        }
        return partial(stand_ins.changed, useful)

    def source(self, about: str, entries: Sequence[Callable[..., object]]) -> str:
        """The whole file: its docstring, the functions that its user calls, and all the rest."""
        for entry in entries:
            self.expression(entry)
        own, self.functions = [text.partition("\n")[2] for text in self.functions], []
        for name, value in self.values.items():
            self.constants.append(f"{name} = {self.expression(value)}")
            self.names[name, id(value)] = name
        for name, table in [(name, self.table(function)) for name, function in self.untabulated]:
            self.constants.append(f"{name} = {self.expression(table)}")
        constants = self.with_classes("\n".join(self.constants))
        parts = [f'"""{about}"""\n\nimport math', *own, *self.functions, constants]
        return "\n\n\n".join(parts) + "\n"
