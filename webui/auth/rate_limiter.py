"""How often one visitor may ask. The libraries for this bring storage back ends, for what is one sum here."""

import time

_BURST_S = 5  # more lets a page load all its files at once, and a flood last longer


class RateLimiter:
    """A token bucket: so many a second, of which some seconds' worth may be saved up. For one thread."""

    def __init__(self, rate_hz: float) -> None:
        self._rate_hz = rate_hz
        self._full_at_s = time.monotonic()

    def spend(self) -> bool:
        """Take a token, and return whether there was one."""
        now_s = time.monotonic()
        full_at_s = max(self._full_at_s, now_s) + 1 / self._rate_hz
        if allowed := full_at_s <= now_s + _BURST_S:
            self._full_at_s = full_at_s
        return allowed
