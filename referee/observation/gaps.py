"""Stretches of a source's time that were not seen: lost frames, darkness, sleep. Nothing is ruled on from them."""

from collections.abc import Iterable
from dataclasses import dataclass

_QUICKEST_TURN_S = 1.0  # lower asks whose turn it is after every hiccup of the Wi-Fi
_LONGEST_SHADOW_S = 1.2  # about as long as a hand stays on its card


@dataclass(frozen=True, order=True)
class Gap:
    """The time between two frames that were seen, in the source's own seconds."""

    start_s: float
    end_s: float

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s

    @property
    def may_hide_a_turn(self) -> bool:
        return self.length_s >= _QUICKEST_TURN_S

    @property
    def shadow_end_s(self) -> float:
        """Until when a hand that came during it may be taken for a late one, or not be noticed at all."""
        return self.end_s + min(self.length_s, _LONGEST_SHADOW_S)


def joined(gaps: Iterable[Gap]) -> list[Gap]:
    """Return the gaps in order, with those that overlap made one."""
    whole: list[Gap] = []
    for gap in sorted(gaps):
        if whole and gap.start_s <= whole[-1].end_s:
            whole[-1] = Gap(whole[-1].start_s, max(whole[-1].end_s, gap.end_s))
        else:
            whole.append(gap)
    return whole
