"""The processes behind --jobs."""

from __future__ import annotations

import sys

from ..guards.limits import LETTERS_A_WORD
from ..guards.processes import Cores, usable_cores
from ..guards.settings import check_whole_number
from ..table.table import Table

# Linux forks a worker. Elsewhere each is a new Python, which takes far longer to start.
SPAWNS = sys.platform != "linux"
SECONDS_TO_START = 1.0 if SPAWNS else 0.05

MEMORY = 4 * 10**9  # bytes, for all the processes together
BYTES_A_PROCESS = 250 * 10**6
BYTES_A_CELL = 400  # or for a word of a text column


def workers(count: int | None, X: Table) -> Cores:
    """The processes for a job on X: `count`, or else those there are, once the job proves long."""
    if count is not None:
        check_whole_number("--jobs", count, 1)
        return Cores(count, may_spawn=SPAWNS)
    text_columns = [j for j, kind in enumerate(X.kinds) if kind == "text"]
    letters = sum(len(str(row[j])) for j in text_columns for row in X.rows)
    cells = len(X) * len(X.columns) + letters // LETTERS_A_WORD
    count = min(usable_cores(), workers_that_fit(cells))
    return Cores(count, patience=SECONDS_TO_START, may_spawn=SPAWNS)


def workers_that_fit(cells: int) -> int:
    """How many workers with a table of this size fit into `MEMORY`, beside the main process."""
    processes = MEMORY // (BYTES_A_PROCESS + BYTES_A_CELL * cells)
    return max(1, processes - 1)
