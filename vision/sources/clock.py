"""The clock of a live source."""

import time

_LEAST_SLEEP_S = 1.0  # less is the time of day being set right


class SourceClock:
    """A clock of seconds since it was made. It never runs back, and includes the computer's sleep."""

    def __init__(self) -> None:
        self._start_s = time.perf_counter()  # on Windows, `monotonic` may tick only 64 times a second
        self._ahead_s = time.time() - self._start_s

    def __call__(self) -> float:
        now_s = time.perf_counter()
        ahead_s = time.time() - now_s
        if (slept_s := ahead_s - self._ahead_s) > _LEAST_SLEEP_S:
            self._start_s -= slept_s
        self._ahead_s = ahead_s
        return now_s - self._start_s
