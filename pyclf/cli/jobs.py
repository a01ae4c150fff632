"""The processes behind --jobs."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from ..guards.processes import FORKS, Cores, cores_for
from ..guards.settings import check_whole_number
from ..table.table import Table
from .terminal import fail

PATIENCE = 0.05  # seconds. To start the processes takes about as long


@contextmanager
def workers(count: int | None, X: Table) -> Iterator[Cores]:
    """So many; or unasked, those that there are, once a job proves long enough to gain."""
    if count is not None:
        check_whole_number("--jobs", count, 1)
    words = (
        sum(len(str(row[j])) for j, k in enumerate(X.kinds) if k == "text" for row in X.rows) // 5
    )
    patience = 0 if count else PATIENCE if FORKS else 20 * PATIENCE
    try:
        yield Cores(count or cores_for(len(X) * len(X.columns) + words), patience)
    except KeyboardInterrupt:
        abandon("stopped.", 130)
    except RuntimeError as error:
        if not isinstance(error, import_module("concurrent.futures").BrokenExecutor):
            raise
        abandon("A worker was killed, perhaps for want of memory. Lower --jobs.", 2)


def abandon(message: str, code: int) -> None:
    """Leave now. Before Python 3.12, a pool whose workers are dead complains and then hangs."""
    threading.excepthook = lambda _: None
    fail(message, code)
    children = (
        import_module("multiprocessing").active_children()
        if "multiprocessing" in sys.modules
        else []
    )
    for worker in children:
        worker.kill()
    if children and sys.version_info < (3, 12):
        os._exit(code)
    sys.exit(code)
