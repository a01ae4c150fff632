"""Find syntax that Python 3.9 lacks. The teacher's Python may be older than the student's."""

from __future__ import annotations

import ast
import tokenize
from io import BytesIO
from typing import Optional

OLDEST_PYTHON = (3, 9)
Finding = tuple[int, str]  # a line's number, and what is new in it


def new_in_f_strings(source: bytes) -> Optional[Finding]:
    """The first thing between an f-string's braces that only Python 3.12 and later allow there."""
    quotes: list[str] = []  # those that opened the f-strings which we are inside
    for token in tokenize.tokenize(BytesIO(source).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
            continue
        around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes  # those whose braces it is in
        if any(quote in token.string for quote in around):
            return token.start[0], "An f-string has its own kind of quote between its braces"
        if around and ("\\" in token.string or kind == "COMMENT"):
            return token.start[0], "An f-string has a backslash or a comment between its braces"
        if kind == "NL" and any(len(quote) == 1 for quote in around):
            return token.start[0], "An f-string has a line break between its braces"
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
    return None


def star_in_an_index(source: bytes) -> Optional[Finding]:
    """The first index such as a[*b], which needs Python 3.11, unlike a[(*b,)]."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
            has_star = any(isinstance(item, ast.Starred) for item in node.slice.elts)
            if has_star and node.slice.col_offset == node.slice.elts[0].col_offset:
                return node.lineno, "An index has a *"
    return None


def new_syntax(source: bytes) -> Optional[Finding]:
    """The first syntax that Python 3.9 lacks, in a file that this Python can compile.

    >>> print(new_syntax(b"x = 1"))
    None
    """
    try:
        ast.parse(source, feature_version=OLDEST_PYTHON)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    return new_in_f_strings(source) or star_in_an_index(source)
