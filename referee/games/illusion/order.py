"""Whether measured shares of one colour rise along a row."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations, pairwise
from math import ceil, floor, hypot, inf, sqrt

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
    """Return whether one card must print a higher figure than another."""
    return _least_gap(high, low) >= _ROUNDING_PERCENT or _printed(high)[0] > _printed(low)[1]


def sure_drop(shares: Sequence[Share]) -> Step | None:
    """Return the nearest two cards whose printed figures must fall. Two small drops in a row can add up to one."""
    steps = sorted(combinations(range(len(shares)), 2), key=lambda step: step[1] - step[0])
    return next(((a, b) for a, b in steps if surely_more(shares[a], shares[b])), None)


def close_steps(shares: Sequence[Share]) -> tuple[Step, ...]:
    """Return the neighbours whose printed figures may fall."""
    return tuple((a, b) for a, b in pairwise(range(len(shares))) if _may_print_more(shares[a], shares[b]))


def _may_print_more(one: Share, other: Share) -> bool:
    return _least_gap(other, one) < 0 and _printed(one)[1] > _printed(other)[0]


def _printed(share: Share) -> tuple[float, float]:
    """Return the lowest and the highest whole number that its back may show. A half may be rounded either way."""
    if share.shared_percent is None:
        return -inf, inf
    reach = share.error_percent + _ROUNDING_PERCENT / 2
    return ceil(round(share.percent - reach, 9)), floor(round(share.percent + reach, 9))


def _least_gap(high: Share, low: Share) -> float:
    """Return by how much one share surely exceeds another.

    The error that they share cancels. The rest is independent, so it seldom goes the worst way on both.
    """
    apart = hypot(high.error_percent, low.error_percent)
    cancelled = 2 * (high.shared_percent or 0) * (low.shared_percent or 0)
    return round(high.percent - low.percent - sqrt(max(apart * apart - cancelled, 0)), 9)
