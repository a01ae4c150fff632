"""How far a long fit has come, for whoever wants to show it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import Optional, TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # what is being done, the steps done, and their number

# It is called with the steps done and the most that there can be.
progress_listener: ContextVar[Optional[Callable[[int, int], None]]] = ContextVar(
    "listener", default=None
)


def no_progress(doing: str, done: int, total: int) -> None:
    """The `Progress` that tells nobody."""


def tell_progress(done: int, most: int) -> None:
    if listen := progress_listener.get():
        listen(done, most)


def with_progress(steps: Iterable[T], most: int) -> Iterator[T]:
    """The first `most` steps, each told to the listener."""
    for done, step in enumerate(islice(steps, most), 1):
        tell_progress(done, most)
        yield step
