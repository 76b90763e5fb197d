"""Clocks for countdowns. The computer's own will not do: it jumps when it is set, or finds the network."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta

from vision.core.frame import Frame


class SteadyClock:
    """The time of day, except that while something is being timed it runs on evenly from where it was.

    It stands still over a gap between readings of more than `asleep_s`, in which the program was not running.
    """

    def __init__(self, is_timing: Callable[[], bool] = lambda: True, asleep_s: float = math.inf) -> None:
        self._is_timing = is_timing
        self._asleep_s = asleep_s
        self._last = datetime.now(UTC), time.monotonic()

    def __call__(self) -> datetime:
        then, then_s = self._last
        now_s = time.monotonic()
        gap_s = now_s - then_s if now_s - then_s <= self._asleep_s else 0
        now = then + timedelta(seconds=gap_s) if self._is_timing() else datetime.now(UTC)
        self._last = now, now_s
        return now


class FilmClock:
    """The time of day within a recording."""

    def __init__(self, began: datetime) -> None:
        self._began = began
        self._time_s = 0.0

    def __call__(self) -> datetime:
        return self._began + timedelta(seconds=self._time_s)

    def following(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Yield the frames, and read the time of each meanwhile."""
        for frame in frames:
            self._time_s = frame.time_s
            yield frame
