"""A source file of the book as HTML: its docstring as prose and equations, and its code.

A docstring never passes through Markdown. Its blocks are parted by empty lines, and how each begins
says what it is.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from html import escape
from textwrap import dedent

from documents import read
from sentences import Context, typeset
from tokens import NotationError

NUMBERED = re.compile(r"(?m)^(    .*?\S) {2,}\((\d)\)$")
END_NOTES = ("Origin:", "Engine:", "It has no engine")


def listing(code: str, language: str = "python") -> str:
    return f'<pre class="{language}" tabindex="0">{escape(code.strip(chr(10)), quote=False)}</pre>'


def equation(line: str, context: Context) -> str:
    """One line of a display. Three spaces or more part it into clauses, which wrap as wholes."""
    numbered = NUMBERED.fullmatch(line)
    clauses = re.split(r" {3,}(?![ =+])", (numbered[1] if numbered else line).strip())
    set_clauses = [typeset(clause, context, displayed=True) for clause in clauses]
    is_label = len(clauses) > 1 and re.fullmatch("[A-Za-z ]+", clauses[0])  # as of a kernel
    html = " ".join(f"<span>{clause}</span>" for clause in set_clauses)
    html = f'<div class="labelled">{html}</div>' if is_label else f"<div>{html}</div>"
    if not numbered:
        return f'<div class="equation">{html}</div>'
    place, number = f"{context.page}/{numbered[2]}", f"<span> ({numbered[2]})</span>"
    return f'<div class="equation" id="{place}">{html}{number}</div>'


def table(lines: list[str]) -> str:
    """A table whose second line is dashes, which mark its columns."""
    columns = [dashes.span() for dashes in re.finditer("-+", lines[1])]
    rows = []
    for line in [lines[0], *lines[2:]]:
        tags = ["th" if line is lines[0] or j == 0 else "td" for j in range(len(columns))]
        cells = [escape(line[start:end].strip()) for start, end in columns]
        rows.append("".join(f"<{tag}>{cell}</{tag}>\n" for tag, cell in zip(tags, cells)))
    return f'<div class="table"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>'


def paragraph(block: str, context: Context) -> str:
    if "\n " in block:
        raise NotationError(f"an indented line needs an empty line above it, in:\n{block}")
    html = typeset(" ".join(block.split()).replace("::", ":"), context)
    html = re.sub(r"^(Cost|Engine):", r"<b>\1:</b>", html)
    html = re.sub(r"^Origin:", '<b><a href="#bibliography">Origin</a>:</b>', html)
    return f'<p class="end-note">{html}</p>' if block.startswith(END_NOTES) else f"<p>{html}</p>"


def block_html(block: str, before: str, context: Context) -> str:
    lines = block.split("\n")
    if block.startswith("    >>>"):
        return listing(dedent(block), "pycon")
    if block.startswith("    ") and before.endswith("::"):
        return listing(dedent(block))
    if len(lines) > 1 and re.fullmatch("[- ]+", lines[1]):
        return table(lines) if block.startswith(" ") else f"<h2>{typeset(lines[0], context)}</h2>"
    if block.startswith("  - "):
        items = [" ".join(item.split()) for item in re.split(r"(?m)^  - ", block)[1:]]
        return f"<ul>{''.join(f'<li>{typeset(item, context)}</li>' for item in items)}</ul>"
    if block.startswith("    "):
        return f'<div class="equations">{"".join(equation(it, context) for it in lines)}</div>'
    return paragraph(block, context)


def blocks_of(docstring: str) -> list[str]:
    """The blocks. Code after "::" is one block, though it may hold empty lines."""
    blocks: list[str] = []
    for block in docstring.split("\n\n"):
        if len(blocks) > 1 and blocks[-2].endswith("::") and block.startswith(" "):
            blocks[-1] += "\n\n" + block
        else:
            blocks.append(block)
    return blocks


class SourceFile:
    """A chapter, a helper or a file of laws. `page` begins the addresses of its equations."""

    def __init__(self, path: str, page: str, links: Mapping[str, str]) -> None:
        self.path, self.source = path, read(path)
        self.tree = ast.parse(self.source)
        self.docstring = ast.get_docstring(self.tree, clean=False) or ""
        numbers = [number for _, number in NUMBERED.findall(self.docstring)]
        self.context = Context(links, page, numbers)

    def code(self) -> str:
        """All that follows the docstring."""
        start = self.tree.body[0].end_lineno if self.docstring else 0
        return listing("\n".join(self.source.splitlines()[start:]))

    def functions_by_equation(self) -> dict[str, list[str]]:
        """The source of each function whose docstring begins "Equation (n)", by that n."""
        found: dict[str, list[str]] = {}
        for node in [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]:
            if named := re.match(r"Equation \((\d)\)", ast.get_docstring(node) or ""):
                source = ast.get_source_segment(self.source, node) or ""
                found.setdefault(named[1], []).append(source)
        return found

    def prose(self, with_functions: bool = False) -> str:
        """The docstring. A function goes at the end of the section that has its equation, where it
        is near, and yet breaks no derivation.
        """
        functions = self.functions_by_equation() if with_functions else {}
        blocks = blocks_of(self.docstring.strip())
        parts, waiting = [], list[str]()
        for before, block in zip(["", *blocks], blocks):
            try:
                html = block_html(block, before, self.context)
            except NotationError as error:
                raise NotationError(f"{self.path}: {error}") from None
            if html.startswith("<h2>") and waiting:
                code = listing("\n\n\n".join(waiting))
                parts.append(f'<div class="answer beside"><p>In code</p>{code}</div>')
                waiting = []
            parts.append(html)
            for _, number in NUMBERED.findall(block):
                waiting += functions.get(number, [])
        return "\n".join(parts)
