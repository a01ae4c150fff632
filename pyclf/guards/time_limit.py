"""A limit on the time that some work may take, which a busy machine does not shorten."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

SECONDS_BETWEEN_LOOKS = 0.1
LONGEST_GAP = 1.0  # seconds. After a longer one between two looks, the watcher itself was paused
LEAST_SHARE = 0.01  # of one core. Work that gets less is asleep, and not merely waiting its turn


class TimeLimit:
    """So many seconds of processor time, which `processor_time()` tells.

    Time spent waiting for a core does not count. Work that sleeps would then never reach the
    limit, so it is also reached after that many seconds in which next to nothing was done.
    """

    def __init__(self, seconds: float, processor_time: Callable[[], float]) -> None:
        self.seconds = seconds
        self.processor_time = processor_time
        self.start = self.last_progress = processor_time()
        self.last_look = monotonic()
        self.idle_seconds = 0.0
        self.reached = False

    def is_reached(self) -> bool:
        """Whether the time is up. Most calls only read the clock, so it may be called often."""
        gap = monotonic() - self.last_look
        if gap > SECONDS_BETWEEN_LOOKS and not self.reached:
            self.last_look += gap
            now = self.processor_time()
            if now - self.last_progress > LEAST_SHARE * self.seconds:
                self.last_progress, self.idle_seconds = now, 0.0
            else:
                self.idle_seconds += min(gap, LONGEST_GAP)
            self.reached = max(now - self.start, self.idle_seconds) > self.seconds
        return self.reached
