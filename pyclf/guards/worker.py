"""A worker process. Every process that pyclf starts is started here, and ends with its parent.

Some runtimes have no `multiprocessing`, so this file is imported only when a process is wanted.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from .progress import progress_listener

# Windows can wait for 63 pipes at most.
MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize


class NoProcess(Exception):
    """No process can be started now, or none safely. The caller does the work itself."""


class Worker:
    """A process that runs `serve(pipe)`. `self.pipe` is the other end of that pipe.

    It is forked where that is safe. Otherwise it is a new Python, if `may_spawn` allows. That is
    for the commands alone: a new Python imports the main program again, which a user's script
    does not expect.
    """

    def __init__(self, serve: Callable[[Connection], None], may_spawn: bool) -> None:
        if multiprocessing.current_process().daemon:
            raise NoProcess("A worker of a pool may not have workers of its own.")
        new_process: type[BaseProcess]
        if fork_is_safe():
            new_process = multiprocessing.get_context("fork").Process
        elif may_spawn:
            new_process = multiprocessing.get_context("spawn").Process
        else:
            raise NoProcess("A fork is not safe.")
        try:
            self.pipe, workers_end = multiprocessing.Pipe()
            with workers_end:
                self.process = new_process(target=run, args=(serve, workers_end), daemon=True)
                self.process.start()
        except OSError as error:
            raise NoProcess("The system refused a process.") from error

    def wait_until_ready(self) -> None:
        """Return once `serve` is about to run. Call this before any other use of the pipe."""
        try:
            self.pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise NoProcess("The process ended before it could work.") from error

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def fork_is_safe() -> bool:
    """Whether this is Linux, and this process has a single thread.

    A fork copies one thread. A lock that another thread held stays locked in the copy for ever.
    The system is asked, since Python does not know of the threads of OpenMP or of polars.
    """
    threads = "/proc/self/task"
    return sys.platform == "linux" and os.path.isdir(threads) and len(os.listdir(threads)) == 1


def with_a_message(workers: Sequence[Worker], timeout: float | None = None) -> list[Worker]:
    """The workers that have sent something or have ended. It waits until there is one."""
    ready = wait([worker.pipe for worker in workers], timeout)
    return [worker for worker in workers if worker.pipe in ready]


def run(serve: Callable[[Connection], None], pipe: Connection) -> None:
    """The whole life of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and stops its workers
    progress_listener.set(None)
    parent = multiprocessing.parent_process()
    assert parent is not None
    end_with(parent)
    pipe.send("ready")
    serve(pipe)


def end_with(parent: BaseProcess) -> None:
    """See that this process ends when its parent does, even if the parent is killed."""

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":
        # No thread runs during one long call such as 9 ** 9**9. So the kernel is asked to send
        # SIGIO, which is fatal, when the pipe that only the parent holds open is closed.
        import fcntl

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
