"""How far a long fit has come, for whoever wants to show it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import Optional, TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # what is being done, the steps done, and their number

# The function that a fit reports to, if any. It gets the steps done and the most that there can be.
progress_listener: ContextVar[Optional[Callable[[int, int], None]]] = ContextVar(
    "listener", default=None
)


def no_progress(doing: str, done: int, total: int) -> None:
    """Do nothing. This is the `Progress` for a caller who wants no reports."""


def tell_progress(done: int, most: int) -> None:
    """Tell any `progress_listener` that `done` of at most `most` steps are done."""
    listener = progress_listener.get()
    if listener:
        listener(done, most)


def with_progress(steps: Iterable[T], most: int) -> Iterator[T]:
    """The first `most` steps. Each is reported to the `progress_listener` as it is taken."""
    for done, step in enumerate(islice(steps, most), 1):
        tell_progress(done, most)
        yield step
