"""Copy the source of one function, with its comments, and without its type annotations."""

import ast
import sys
from collections.abc import Callable, Iterator
from functools import cache
from inspect import getsource
from itertools import accumulate
from types import ModuleType
from typing import NamedTuple, Union


class Replacement(NamedTuple):
    """Text to put in place of the bytes from `start` up to `end` of a module's source."""

    start: int
    end: int
    text: str


@cache
def parsed_module(module: str) -> tuple[bytes, dict[str, ast.FunctionDef]]:
    """A module's source, be it in a folder or in the bundle, and its functions by name."""
    source = getsource(sys.modules[module]).encode()
    body = ast.parse(source).body
    return source, {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def local_names(function: ast.FunctionDef) -> set[str]:
    """The names of a function's arguments and variables."""
    names = set()
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def attributes_in(module: str, name: str) -> set[str]:
    """Every name that a function writes after a dot, with "()" where it calls it."""
    _, functions = parsed_module(module)
    nodes = list(ast.walk(functions[name]))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {
        f"{node.attr}()" if node in called else node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
    }


def copy_function(module: str, name: str, new_name: str, rename: Callable[[str, str], str]) -> str:
    """The source of a module's function, under a new name and without its type annotations.

    `rename(module, name)` gives the name, in the copy, of each global that the function uses.
    """
    source, functions = parsed_module(module)
    function = functions[name]
    namespace = vars(sys.modules[module])
    global_names = namespace.keys() - local_names(function) - {"math"}  # the copy imports math too
    line_starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def start(node: Union[ast.expr, ast.stmt, ast.arg]) -> int:
        """The offset in the source of the node's first byte."""
        return line_starts[node.lineno - 1] + node.col_offset

    def end(node: ast.expr) -> int:
        """The offset in the source just past the node's last byte."""
        return line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    def replacements_in(node: ast.AST) -> Iterator[Replacement]:
        """The replacements that delete the annotations and rename the globals within a node."""
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation:
            sign = b" ->" if isinstance(node, ast.FunctionDef) else b":"
            yield Replacement(source.rindex(sign, 0, start(annotation)), end(annotation), "")
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = namespace[node.value.id] if node.value.id in global_names else None
            if isinstance(owner, ModuleType):  # `module.name` becomes a plain name
                yield Replacement(start(node), end(node), rename(owner.__name__, node.attr))
                return
        if isinstance(node, ast.Name) and node.id in global_names:
            yield Replacement(start(node), end(node), rename(module, node.id))
        for child in ast.iter_child_nodes(node):
            if child is not annotation:
                yield from replacements_in(child)

    name_start = start(function) + len("def ")
    renaming = Replacement(name_start, name_start + len(name), new_name)
    first_node = function.decorator_list[0] if function.decorator_list else function
    return edited_source(
        source,
        start=line_starts[first_node.lineno - 1],
        end=line_starts[function.end_lineno or 0],
        replacements=[renaming, *replacements_in(function)],
    ).rstrip()


def edited_source(source: bytes, start: int, end: int, replacements: list[Replacement]) -> str:
    """The text from `start` up to `end`, with the replacements made. They must not overlap."""
    pieces = []
    copied_to = start
    for replacement in sorted(replacements):
        pieces += [source[copied_to : replacement.start].decode(), replacement.text]
        copied_to = replacement.end
    pieces.append(source[copied_to:end].decode())
    return "".join(pieces)
