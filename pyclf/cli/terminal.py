"""Notes, failures and a progress bar, on standard error."""

import sys
import warnings
from time import monotonic

from ..guards.errors import PyclfWarning
from ..guards.progress import progress_listener
from ..table.values import show

BAR_WIDTH = 24  # the width of the progress bar, in characters
SECONDS_BETWEEN_DRAWS = 0.1
notes_shown: set[str] = set()


def draw_status_line(text: str) -> None:
    """Write over the current line of standard error, if that is a terminal."""
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:70}\r", end="", file=sys.stderr, flush=True)


def progress_bar(doing: str, done: int, total: int, step: int = 0, steps: int = 1) -> str:
    """The text of a bar for `done` of `total` tasks, the next of which is at `step` of `steps`.

    >>> progress_bar("testing", 1, 4)
    '[######                  ] 1/4 testing'
    """
    filled = "#" * int(BAR_WIDTH * (done + step / steps) / total)
    if total > 1:
        count = f"{done}/{total}"
    elif step:
        count = f"{step}/{steps}"
    else:
        count = ""
    return f"[{filled:{BAR_WIDTH}}] {count} {doing}"


def progress(doing: str = "", done: int = 0, total: int = 0) -> None:
    """Draw the bar on a terminal, and let a long fit move it. With no arguments, wipe it."""
    draw_status_line(progress_bar(doing, done, total) if total else "")
    last_drawn = monotonic()

    def move_bar(step: int, steps: int) -> None:
        """Draw the bar at this step of the current task, unless it was drawn a moment ago."""
        nonlocal last_drawn
        if monotonic() > last_drawn + SECONDS_BETWEEN_DRAWS:
            last_drawn = monotonic()
            draw_status_line(progress_bar(doing, done, total, step, steps))

    progress_listener.set(move_bar if total else None)


def print_to_stderr(line: str) -> None:
    """Print a line to standard error, unless that is closed."""
    if sys.stderr:  # were it closed, `print` would put the line among the results
        print(line, file=sys.stderr)


def note(message: object, *_: object, **__: object) -> None:
    """Print a note to standard error, only once although every fold may raise it.

    Further arguments are ignored, so that it can serve as `warnings.showwarning`.
    """
    if str(message) not in notes_shown:
        notes_shown.add(str(message))
        draw_status_line("")
        print_to_stderr(f"note: {show(message)}")


def show_warnings_as_notes() -> None:
    """From now on, print each warning as a note. The notes of an earlier command are forgotten."""
    notes_shown.clear()
    warnings.simplefilter("always", PyclfWarning)
    warnings.showwarning = note


def fail(message: object, code: int) -> int:
    """Wipe the progress bar, print why the command failed, and return the exit `code`."""
    progress()
    print_to_stderr(f"pyclf: {show(message)}")
    return code
