"""Notes, failures and a progress bar, on standard error."""

import sys
import warnings
from time import monotonic

from ..guards.errors import PyclfWarning
from ..guards.progress import progress_listener
from ..table.values import show

BAR = 24
said: set[str] = set()


def draw(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:70}\r", end="", file=sys.stderr, flush=True)


def bar(doing: str, done: int, total: int, step: int = 0, steps: int = 1) -> str:
    """`step` of `steps` is how far the next of the `total` has come."""
    filled = "#" * int(BAR * (done + step / steps) / total)
    count = f"{done}/{total}" if total > 1 else f"{step}/{steps}" if step else ""
    return f"[{filled:{BAR}}] {count} {doing}"


def progress(doing: str = "", done: int = 0, total: int = 0) -> None:
    """Draw the bar on a terminal, and let a long fit move it. With no arguments, wipe it."""
    draw(bar(doing, done, total) if total else "")
    drawn = monotonic()

    def move(step: int, steps: int) -> None:
        nonlocal drawn
        if monotonic() > drawn + 0.1:
            drawn = monotonic()
            draw(bar(doing, done, total, step, steps))

    progress_listener.set(move if total else None)


def tell(line: str) -> None:
    if sys.stderr:  # were it closed, `print` would put the line among the results
        print(line, file=sys.stderr)


def note(message: object, *_: object, **__: object) -> None:
    """Say something once, although every fold may raise it."""
    if str(message) not in said:
        said.add(str(message))
        draw("")
        tell(f"note: {show(message)}")


def warnings_as_notes() -> None:
    said.clear()
    warnings.simplefilter("always", PyclfWarning)
    warnings.showwarning = note


def fail(message: object, code: int) -> int:
    progress()
    tell(f"pyclf: {show(message)}")
    return code
