"""How often one visitor may ask."""

import time

_BURST_S = 5


class RateLimiter:
    """So many a second, of which some seconds' worth may be saved up. For one thread."""

    def __init__(self, each_second: float) -> None:
        self._each_second, self._left, self._asked_s = each_second, each_second * _BURST_S, time.monotonic()

    def spend(self) -> bool:
        before_s, self._asked_s = self._asked_s, time.monotonic()
        left = min(self._left + (self._asked_s - before_s) * self._each_second, self._each_second * _BURST_S)
        self._left = left - (left >= 1)
        return left >= 1
