"""The colours, and whether measured shares of one rise along a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, pairwise

_ROUNDING_PERCENT = 1  # the backs print whole numbers, so a smaller drop may print as equal

Step = tuple[int, int]
"""Two places in the row, counted from 0 at the arrow."""


class Colour(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"


@dataclass(frozen=True)
class Share:
    """How much of a card's whole front is the round's colour, give or take the error."""

    percent: float
    error_percent: float


def sure_drop(shares: Sequence[Share]) -> Step | None:
    """The nearest two cards whose printed figures must fall. Two small drops in a row can add up to one."""
    steps = sorted(combinations(range(len(shares)), 2), key=lambda step: step[1] - step[0])
    return next(((a, b) for a, b in steps if _least_gap(shares[a], shares[b]) >= _ROUNDING_PERCENT), None)


def close_steps(shares: Sequence[Share]) -> tuple[Step, ...]:
    """The neighbours that do not surely rise."""
    return tuple((a, b) for a, b in pairwise(range(len(shares))) if _least_gap(shares[b], shares[a]) < 0)


def _least_gap(high: Share, low: Share) -> float:
    return round(high.percent - high.error_percent - low.percent - low.error_percent, 9)
