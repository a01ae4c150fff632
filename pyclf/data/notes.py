"""What the reader says of a file."""

from collections.abc import Sequence

from ..guards.errors import warn

MOST_RUNS_NAMED = 20  # of consecutive lines, in one note


class Notice(str):
    """A note that every command shows, and not only `describe`."""


def consecutive_runs(numbers: Sequence[int]) -> list[list[int]]:
    """The numbers in their order, parted wherever one does not follow the one before."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def lines_in_words(lines: Sequence[int]) -> str:
    """Line numbers in words.

    >>> lines_in_words([4]), lines_in_words([1, 2, 3, 7])
    ('line 4', 'lines 1 to 3, 7')
    """
    runs = consecutive_runs(lines)
    named, unnamed = runs[:MOST_RUNS_NAMED], runs[MOST_RUNS_NAMED:]
    noun = "lines" if len(lines) > 1 else "line"
    ranges = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in named)
    more = f" and {sum(map(len, unnamed))} more" if unnamed else ""
    return f"{noun} {ranges}{more}"


def warn_and_note(notes: list[str], message: str) -> None:
    """Add a notice to the notes, and give it as a warning too, for a guess that could cost data."""
    notes.append(Notice(message))
    warn(message)
