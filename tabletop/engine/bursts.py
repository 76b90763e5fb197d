"""Divides a source's time into bursts of arm movement."""

from referee.observation.hands import SLAP_SPEED, HandsState

_LEAD_S = 0.3  # kept before and after a burst: more makes longer replays
_LULL_S = 0.7  # of stillness ends a burst: less splits one scramble in two
_SHORTEST_S = 0.1  # less makes replays of flickers
_LONGEST_S = 4.0  # more risks that a burst's first frames have left the buffer
_LONGEST_SLAPPING_S = 5.0  # the same while a hand is coming down, so that no slap is cut in two
_AFTERMATH_S = 1.5  # what begins within this of a ruled scramble is its hands going back


class BurstDetector:
    """Finds the bursts that are worth a replay. A span is a start and an end, in the source's seconds."""

    def __init__(self) -> None:
        self._start_s: float | None = None
        self._stirred_s = 0.0
        self._quiet_until_s = -1.0

    def update(self, hands: HandsState) -> tuple[float, float] | None:
        """Return the span of a burst that has just ended."""
        if hands.stirring and hands.time_s > self._quiet_until_s:
            self._stirred_s = hands.time_s
            self._start_s = hands.time_s if self._start_s is None else self._start_s
        if self._start_s is None:
            return None
        length_s = hands.time_s - self._start_s
        slapping = any(hand.speed > SLAP_SPEED for hand in hands.hands) and length_s < _LONGEST_SLAPPING_S
        ended = hands.time_s - self._stirred_s > _LULL_S or (length_s > _LONGEST_S and not slapping)
        return self.interrupt(min(self._stirred_s + _LEAD_S, hands.time_s)) if ended else None

    def interrupt(self, time_s: float) -> tuple[float, float] | None:
        """End the burst that is going on, if there is one, and return its span."""
        start_s = self._start_s
        self._start_s = None
        return None if start_s is None or self._stirred_s - start_s < _SHORTEST_S else (start_s - _LEAD_S, time_s)

    def covered(self, time_s: float) -> None:
        """Pass over all until then, since a ruling's replay shows it."""
        if self._stirred_s < time_s + _AFTERMATH_S:
            self._start_s = None
            self._quiet_until_s = time_s
