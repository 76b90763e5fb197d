"""Stretches of a source's time that were not seen: lost frames, darkness, sleep. Nothing is ruled on from them."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Gap:
    """The time between two frames that were seen, in the source's own seconds."""

    start_s: float
    end_s: float

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s


def joined(gaps: Iterable[Gap]) -> list[Gap]:
    """Return the gaps in order, with those that overlap made one."""
    whole: list[Gap] = []
    for gap in sorted(gaps):
        if whole and gap.start_s <= whole[-1].end_s:
            whole[-1] = Gap(whole[-1].start_s, max(whole[-1].end_s, gap.end_s))
        else:
            whole.append(gap)
    return whole
