"""Clocks for countdowns. The computer's own will not do: it jumps when it is set, or finds the network."""

import time
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta

from vision.core.frame import Frame


class SteadyClock:
    """The time of day, except that while something is being timed it runs on evenly from where it was."""

    def __init__(self, is_timing: Callable[[], bool] = lambda: True) -> None:
        self._is_timing = is_timing
        self._set = datetime.now(UTC), time.monotonic()

    def __call__(self) -> datetime:
        if not self._is_timing():
            self._set = datetime.now(UTC), time.monotonic()
        then, then_s = self._set
        return then + timedelta(seconds=time.monotonic() - then_s)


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
