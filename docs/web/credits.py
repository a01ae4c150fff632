"""The page of licences, which holds the full text of each that a copy of the page must carry."""

import json
import re
from html import escape

from docstrings import listing
from documents import sections
from node import HERE, MODULES, version_of

from pyclf import __version__

# What is compiled into Pyodide's wasm file, and the file in licences/ that has its terms.
INSIDE_PYODIDE = {
    "CPython": "python",
    "The software that CPython incorporates": "python-parts",
    "The Unicode Character Database": "unicode",
    "Emscripten": "emscripten",
    "musl": "musl",
    "LLVM's compiler-rt, libc++ and libc++abi": "llvm",
    "bzip2": "bzip2",
    "Expat": "expat",
    "HACL*": "hacl",
    "libffi": "libffi",
    "liblzma, of XZ Utils": "xz",
    "mimalloc": "mimalloc",
    "mpdecimal": "mpdecimal",
    "zlib": "zlib",
    "Zstandard": "zstd",
}


def folded(title: str, text: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{listing(text, 'licence')}</details>"


def stored(name: str) -> str:
    return (HERE / "licences" / f"{name}.txt").read_text("utf-8")


def library_licences(inputs: list[str]) -> list[str]:
    """The licence of each library that one of these input files of the bundler belongs to."""
    paths = [re.match(r"node_modules/((@[^/]+/)?[^/]+)", path) for path in inputs]
    return [
        folded(
            f"{name} {version_of(name)}", next((MODULES / name).glob("LICENSE*")).read_text("utf-8")
        )
        for name in sorted({path[1] for path in paths if path})
    ]


def licences_page(inputs: list[str]) -> str:
    pyodide = version_of("pyodide")
    python = json.loads((MODULES / "pyodide/pyodide-lock.json").read_bytes())["info"]["python"]
    parts = [
        f"<p>This page holds pyclf {__version__}, and the following. Their code is unchanged.</p>",
        "<h2>Python</h2>",
        f"<p>Python {python} runs here as Pyodide {pyodide}. That, and its part hiwire, are under "
        "the Mozilla Public License 2.0. Their source is at "
        f"https://github.com/pyodide/pyodide/tree/{pyodide} and https://github.com/pyodide/hiwire. "
        "Pyodide also holds SQLite, which is in the public domain, and the rest of this list.</p>",
        folded(f"Pyodide {pyodide}", stored("mpl-2.0")),
        *(folded(title, stored(name)) for title, name in INSIDE_PYODIDE.items()),
        "<h2>The editor, the controls and the font</h2>",
        *library_licences(inputs),
        "<h2>Data</h2>",
        sections("docs/files.md")["Bundled data"].partition("</div>")[0] + "</div>",
        "<p>The terms of CC BY 4.0 are at https://creativecommons.org/licenses/by/4.0/. The sets "
        "are stored as CSV, with the changes that the table names.</p>",
    ]
    return "\n".join(parts)
