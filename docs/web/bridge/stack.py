"""Keep a student's recursion from overflowing the browser's stack, which would end Python.

Python's own limit of 1,000 calls is not enough. A call that passes through a built-in function,
such as the `key` of `sorted`, takes so much of that stack that about 300 fill it.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import count

SAFE_DEPTH = 80  # calls, which fit however they are made
CHECKS_BETWEEN_LOOKS = 8

has_room: Callable[[], bool] = bool  # the worker puts its test of the browser's stack here


def is_deep() -> bool:
    try:
        return bool(sys._getframe(SAFE_DEPTH))
    except ValueError:
        return False


def with_stack_check(check: Callable[[], bool]) -> Callable[[], bool]:
    """The check that `running.with_clock_checks` puts in each function, and one of the stack."""
    calls = count()

    def check_both() -> bool:
        if next(calls) % CHECKS_BETWEEN_LOOKS == 0 and is_deep() and not has_room():
            raise RecursionError("maximum recursion depth exceeded")
        return check()

    return check_both
