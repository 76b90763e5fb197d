"""Whether measured shares of one colour rise along a row."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations, pairwise
from math import hypot

from referee.observation.colours import Share

_ROUNDING_PERCENT = 1  # the backs print whole numbers, so a smaller drop may print as equal

Step = tuple[int, int]
"""Two places in the row, counted from 0 at the arrow."""


class Order(StrEnum):
    """What the measurements say of a row."""

    IN_ORDER = "in-order"
    OUT_OF_ORDER = "out-of-order"
    TOO_CLOSE = "too-close"


def surely_more(high: Share, low: Share) -> bool:
    return _least_gap(high, low) >= _ROUNDING_PERCENT


def sure_drop(shares: Sequence[Share]) -> Step | None:
    """Return the nearest two cards whose printed figures must fall. Two small drops in a row can add up to one."""
    steps = sorted(combinations(range(len(shares)), 2), key=lambda step: step[1] - step[0])
    return next(((a, b) for a, b in steps if surely_more(shares[a], shares[b])), None)


def close_steps(shares: Sequence[Share]) -> tuple[Step, ...]:
    """Return the neighbours that do not surely rise."""
    return tuple((a, b) for a, b in pairwise(range(len(shares))) if _least_gap(shares[b], shares[a]) < 0)


def _least_gap(high: Share, low: Share) -> float:
    """Return by how much one share surely exceeds another.

    Two cards' errors are independent, so they seldom both go the worst way.
    """
    return round(high.percent - low.percent - hypot(high.error_percent, low.error_percent), 9)
