"""Fits in several processes at once. The results are the same, and come in the same order."""

from __future__ import annotations

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Any, Optional, TypeVar, Union

from .errors import PyclfError
from .progress import progress_listener
from .settings import check_jobs

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
MEMORY, BYTES_A_PROCESS, BYTES_A_CELL = 4 * 10**9, 250 * 10**6, 400
FORKS = sys.platform == "linux"  # a forked process needs nothing pickled, and runs no script again
JOBS: list[Callable[[], Any]] = []  # in a worker, all that it may be asked to do


def cores_for(cells: int) -> int:
    """As many as the machine lends, and as fit into the memory limit beside the main process."""
    found = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(found or 1, MEMORY // (BYTES_A_PROCESS + BYTES_A_CELL * cells) - 1))


def begin(jobs: Sequence[Callable[[], object]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process answers Ctrl-C
    progress_listener.set(None)
    JOBS[:] = jobs


def do(place: int) -> tuple[Any, list[Warning | str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return JOBS[place](), [own.message for own in caught]


def received(result: T, messages: list[Warning | str]) -> T:
    """A worker's warnings are given in the main process, as if the work had been done there."""
    for message in messages:
        warnings.warn(message, stacklevel=1)
    return result


@dataclass
class Cores:
    count: int
    patience: float = 0  # seconds of work in this process, before others are worth starting

    def results(self, jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
        done, end = 0, monotonic() + self.patience
        while done < len(jobs) and (min(self.count, len(jobs) - done) < 2 or monotonic() < end):
            yield jobs[done]()
            done += 1
        if done < len(jobs):
            yield from self.shared(jobs[done:])

    def shared(self, jobs: Sequence[Callable[[], T]]) -> Iterator[T]:
        try:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            context = get_context("fork" if FORKS else "spawn")
            pool = ProcessPoolExecutor(min(self.count, len(jobs)), context, begin, (jobs,))
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DeprecationWarning)  # of a fork beside threads
                *waiting, last = [pool.submit(do, place) for place in range(len(jobs))]
        except (ImportError, NotImplementedError, OSError):  # this machine has no process to give
            yield from (job() for job in jobs)
            return
        try:
            yield from (received(*future.result()) for future in waiting)
            result = received(*last.result())
        finally:
            pool.shutdown(wait=last.done(), cancel_futures=True)
        yield result


Workers = Union["Executor", Cores, None]


def workers_for(executor: Optional[Executor], n_jobs: Optional[int]) -> Workers:
    """As in scikit-learn, -1 means all the cores, and -2 all but one."""
    check_jobs(n_jobs)
    if executor is not None or n_jobs is None or not FORKS:
        return executor
    return Cores(n_jobs if n_jobs > 0 else cores_for(0) + 1 + n_jobs)


def run_jobs(jobs: Sequence[Callable[[], T]], workers: Workers) -> Iterator[T]:
    """The result of each job, in order, whoever works it out."""
    if workers is None or isinstance(workers, Cores):
        return (workers or Cores(1)).results(jobs)
    if isinstance(workers, type) or not all(hasattr(workers, own) for own in ("map", "submit")):
        raise PyclfError("executor must be a concurrent.futures.Executor, or None.")
    return workers.map(call, jobs)


def call(job: Callable[[], T]) -> T:
    """A job travels as one opaque object, or Dask would search every row of it for tasks."""
    return job()
