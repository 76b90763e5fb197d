"""Corrects a steady bias of the camera, from printed figures that the players have typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.observation.colours import Colour, Measure

_NOISE = 0.5  # points by which one check may be out; higher needs more checks to correct as much
_OFFSET = 0.6  # points of bias that are likely; higher trusts a few checks more
_SLOPE = 0.04  # the same, in points for each point
_SLIP = 4.0  # points, and a sixth of the figure: a check that is further out is taken for a slip of the finger


@dataclass(frozen=True)
class Check:
    """One card's share as measured, and as printed on its back."""

    colour: Colour
    measured: float
    """Before any correction."""
    printed: int
    challenge: str = ""
    """The same for the figures of one row, so that typing them again replaces them."""

    @property
    def plausible(self) -> bool:
        return abs(self.measured - self.printed) <= _SLIP + self.printed / 6


def corrected(measure: Measure, checks: Sequence[Check]) -> Measure:
    """Return a measure with each colour's bias taken off."""
    if not checks:
        return measure
    offsets = {
        colour: _offset(share.percent, [check for check in checks if check.colour == colour and check.plausible])
        for colour, share in measure.shares.items()
    }
    shares = {
        colour: replace(share, percent=round(min(max(share.percent - offsets[colour], 0), 100), 2))
        for colour, share in measure.shares.items()
    }
    return replace(measure, shares=shares, offsets=offsets)


def _offset(percent: float, checks: Sequence[Check]) -> float:
    """Return the bias at a share, from a line through the checks, drawn towards none while they are few."""
    ones = len(checks) + (_NOISE / _OFFSET) ** 2
    plain = sum(check.measured for check in checks)
    squares = sum(check.measured**2 for check in checks) + (_NOISE / _SLOPE) ** 2
    out = sum(check.measured - check.printed for check in checks)
    weighted = sum((check.measured - check.printed) * check.measured for check in checks)
    return (squares * out - plain * weighted + percent * (ones * weighted - plain * out)) / (ones * squares - plain**2)
