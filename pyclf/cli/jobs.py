"""The processes behind --jobs."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children

from .terminal import fail, warnings_as_notes


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    warnings_as_notes()


@contextmanager
def workers(count: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(count, initializer=start_worker)
    try:
        yield pool
    except KeyboardInterrupt:
        abandon("stopped.", 130)
    except BrokenExecutor:
        abandon("A worker was killed, perhaps for want of memory. Lower --jobs.", 2)
    finally:
        pool.shutdown(cancel_futures=True)


def abandon(message: str, code: int) -> None:
    """Leave now. Before Python 3.12, a pool whose workers are dead complains and then hangs."""
    threading.excepthook = lambda _: None
    fail(message, code)
    for worker in active_children():
        worker.kill()
    if sys.version_info < (3, 12):
        os._exit(code)
    sys.exit(code)
