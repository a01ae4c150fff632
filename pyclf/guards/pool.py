"""A pool of workers that share a list of jobs. It needs no thread in the main process."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from pickle import dumps, loads
from typing import Generic, TypeVar

from .errors import PyclfError
from .worker import MOST_WORKERS, NoProcess, Worker, with_a_message

T = TypeVar("T")
FAILED = b""  # a worker's answer when its job raised an error, or gave what cannot be pickled


def serve(jobs: Sequence[Callable[[], object]], pipe: Connection) -> None:
    """In a worker: for each index that comes, send back that job's result and its warnings."""
    while True:
        job = jobs[pipe.recv()]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                answer = dumps((job(), [warning.message for warning in caught]))
            except Exception:
                answer = FAILED
        pipe.send_bytes(answer)


class Pool(Generic[T]):
    """Workers that do these jobs. A pool with no workers does them in this process."""

    def __init__(self, jobs: Sequence[Callable[[], T]]) -> None:
        self.jobs = jobs
        self.workers: list[Worker] = []
        self.unassigned = iter(range(len(jobs)))
        self.running: dict[Worker, int] = {}  # the index of each busy worker's job
        self.answers: dict[int, bytes] = {}

    def start(self, size: int, may_spawn: bool) -> None:
        """Start `size` workers, or none if they cannot all be had."""
        try:
            for _ in range(min(size, len(self.jobs), MOST_WORKERS)):
                self.workers.append(Worker(partial(serve, self.jobs), may_spawn))
            for worker in self.workers:
                worker.wait_until_ready()
        except NoProcess:
            self.stop()

    def stop(self) -> None:
        while self.workers:
            self.workers.pop().stop()

    def result(self, index: int) -> T:
        """The result of one job, with its warnings given as if it had run in this process.

        A job that failed in a worker is run again here, so its error has its own traceback.
        """
        answer = self.answer(index) if self.workers else FAILED
        if answer == FAILED:
            return self.jobs[index]()
        result: T
        result, messages = loads(answer)
        for message in messages:
            warnings.warn(message, stacklevel=1)
        return result

    def answer(self, index: int) -> bytes:
        """A worker's answer to one job. Until that comes, every worker is kept busy."""
        try:
            self.assign_jobs()
            while index not in self.answers:
                for worker in with_a_message(list(self.running)):
                    self.answers[self.running.pop(worker)] = worker.pipe.recv_bytes()
                self.assign_jobs()
        except (EOFError, OSError):
            raise PyclfError(
                "A worker was killed, perhaps for want of memory. Lower --jobs, or n_jobs."
            ) from None
        return self.answers.pop(index)

    def assign_jobs(self) -> None:
        idle = [worker for worker in self.workers if worker not in self.running]
        for worker, index in zip(idle, self.unassigned):
            worker.pipe.send(index)
            self.running[worker] = index
