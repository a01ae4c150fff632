"""Who does a list of jobs: this process, several, or a user's executor.

The results are the same, and come in the same order.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING, Optional, TypeVar, Union

from .errors import PyclfError
from .settings import check_jobs

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")


def usable_cores() -> int:
    """The number of cores that this process may run on, which can be fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class Cores:
    """Leave to use `count` processes."""

    count: int
    patience: float = 0  # seconds of work in this process, before others are worth starting
    may_spawn: bool = False  # see `Worker`

    def results(self, jobs: Sequence[Callable[[], T]]) -> Generator[T, None, None]:
        """The result of each job, in order."""
        end_of_patience = monotonic() + self.patience
        for index, job in enumerate(jobs):
            can_be_shared = self.count > 1 and len(jobs) - index > 1
            if can_be_shared and monotonic() >= end_of_patience:
                yield from self.pooled_results(jobs[index:])
                return
            yield job()

    def pooled_results(self, jobs: Sequence[Callable[[], T]]) -> Generator[T, None, None]:
        """The same from a pool, whose workers are stopped when this generator ends or is closed."""
        try:
            from .pool import Pool
        except ImportError:  # a runtime with no processes, such as Pyodide
            yield from (job() for job in jobs)
            return
        pool = Pool(jobs)
        try:
            pool.start(self.count, self.may_spawn)
            yield from map(pool.result, range(len(jobs)))
        finally:
            pool.stop()


Workers = Union["Executor", Cores, None]


def workers_for(executor: Optional[Executor], n_jobs: Optional[int]) -> Workers:
    """The executor, or else so many cores. As in scikit-learn, -1 is all, and -2 all but one."""
    check_jobs(n_jobs)
    if executor is not None or n_jobs is None:
        return executor
    return Cores(n_jobs if n_jobs > 0 else usable_cores() + 1 + n_jobs)


def run_jobs(jobs: Sequence[Callable[[], T]], workers: Workers) -> Generator[T, None, None]:
    """The result of each job, in order, whoever works it out."""
    if workers is None or isinstance(workers, Cores):
        yield from (workers or Cores(1)).results(jobs)
    elif hasattr(workers, "map") and hasattr(workers, "submit") and not isinstance(workers, type):
        yield from workers.map(call, jobs)
    else:
        raise PyclfError("executor must be a concurrent.futures.Executor, or None.")


def call(job: Callable[[], T]) -> T:
    """The job's result. It travels as one object, or Dask would search each row of it for tasks."""
    return job()
