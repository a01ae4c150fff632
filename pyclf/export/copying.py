"""Copy the source of one function, with its comments, and without its type annotations."""

import ast
import sys
from collections.abc import Callable, Iterator
from functools import cache
from inspect import getsource
from itertools import accumulate
from types import ModuleType
from typing import Union

Edit = tuple[int, int, str]  # from where to where in the module's bytes, and what goes there


@cache
def parsed_module(module: str) -> tuple[bytes, dict[str, ast.FunctionDef]]:
    """A module's source, be it in a folder or in the bundle, and its functions by name."""
    source = getsource(sys.modules[module]).encode()
    body = ast.parse(source).body
    return source, {node.name: node for node in body if isinstance(node, ast.FunctionDef)}


def names_in(function: ast.FunctionDef) -> set[str]:
    """The names that a function gives to its own arguments and variables."""
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def attributes_in(module: str, name: str) -> set[str]:
    """Every name that a function writes after a dot, with "()" where it calls it."""
    nodes = list(ast.walk(parsed_module(module)[1][name]))
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return {n.attr + "()" * (n in called) for n in nodes if isinstance(n, ast.Attribute)}


def copy_function(module: str, name: str, new_name: str, rename: Callable[[str, str], str]) -> str:
    """`rename(module, name)` gives the name, in the copy, of each global that the function uses."""
    source, functions = parsed_module(module)
    function, space = functions[name], vars(sys.modules[module])
    offsets = [0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def start(node: Union[ast.expr, ast.stmt, ast.arg]) -> int:
        return offsets[node.lineno - 1] + node.col_offset

    def end(node: ast.expr) -> int:
        return offsets[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    shared = space.keys() - names_in(function) - {"math"}  # which the copy imports too

    def edits(node: ast.AST) -> Iterator[Edit]:
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation:
            mark = b" ->" if isinstance(node, ast.FunctionDef) else b":"
            yield source.rindex(mark, 0, start(annotation)), end(annotation), ""
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            home = space[node.value.id] if node.value.id in shared else None
            if isinstance(home, ModuleType):
                yield start(node), end(node), rename(home.__name__, node.attr)
                return
        if isinstance(node, ast.Name) and node.id in shared:
            yield start(node), end(node), rename(module, node.id)
        for child in ast.iter_child_nodes(node):
            if child is not annotation:
                yield from edits(child)

    named_at = start(function) + len("def ")
    place = offsets[
        (function.decorator_list[0] if function.decorator_list else function).lineno - 1
    ]
    pieces = []
    for first, last, text in sorted([(named_at, named_at + len(name), new_name), *edits(function)]):
        pieces += [source[place:first].decode(), text]
        place = last
    return "".join([*pieces, source[place : offsets[function.end_lineno or 0]].decode()]).rstrip()
