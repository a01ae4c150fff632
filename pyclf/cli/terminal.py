"""Notes, failures and a progress bar, on standard error."""

import sys
import warnings

from ..core.errors import PyclfWarning
from ..core.values import show

BAR = 24
said: set[str] = set()


def progress(doing: str = "", done: int = 0, total: int = 0) -> None:
    """Draw the bar on a terminal. With no arguments, wipe it."""
    if sys.stderr.isatty():
        bar = f"[{'#' * (BAR * done // total):{BAR}}] {done}/{total} {doing}" if total else ""
        print(f"\r{bar:60}\r", end="", file=sys.stderr, flush=True)


def note(message: object, *_: object, **__: object) -> None:
    """Say something once, although every fold may raise it."""
    if str(message) not in said:
        said.add(str(message))
        progress()
        print(f"note: {show(message)}", file=sys.stderr)


def warnings_as_notes() -> None:
    said.clear()
    warnings.simplefilter("always", PyclfWarning)
    warnings.showwarning = note


def fail(message: object, code: int) -> int:
    progress()
    print(f"pyclf: {show(message)}", file=sys.stderr)
    return code
