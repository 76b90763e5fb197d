"""Small integer programs, solved exactly: branch and bound over the dual simplex method, in whole numbers.

It is written here because the rules may use only the standard library.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple


class Limit(NamedTuple):
    """The sum of `weights[i] * x[i]` is at most `most`."""

    weights: Sequence[int]
    most: int


def maximise(
    gains: Sequence[int], ceilings: Sequence[int], limits: Sequence[Limit], tallies: Sequence[Sequence[int]]
) -> list[int]:
    """Return the whole numbers `0 <= x[i] <= ceilings[i]` with the greatest sum of `gains[i] * x[i]` within the limits.

    No gain and no `most` may be negative, so that all zeros is an answer. `tallies` are sums of some x. They are
    made whole first, in order, which saves trying many answers that differ only in detail.
    """
    best = [0] * len(gains)
    best_gain = 0
    at_least_zero = [Limit([-weight for weight in tally], 0) for tally in tallies]
    branches = [_Tableau.at_greedy_corner(gains, ceilings, [*at_least_zero, *limits])]
    while branches:
        tableau = branches.pop()
        if not tableau.settle(least_gain=best_gain + 1):
            continue
        values = tableau.rows[: len(gains)]
        sums = tableau.rows[len(gains) : len(gains) + len(tallies)]
        if split := next((row for row in (*sums, *values) if row[_VALUE] % row[_SCALE]), None):
            scale, value, *slopes = split
            below = value // scale
            above = value // scale + 1
            branches.append(tableau.with_row([scale, below * scale - value, *(-slope for slope in slopes)]))
            branches.append(tableau.with_row([scale, value - above * scale, *slopes]))
        else:
            best = [row[_VALUE] // row[_SCALE] for row in values]
            best_gain = sum(gain * count for gain, count in zip(gains, best, strict=True))
    return best


_SCALE = 0
_VALUE = 1
_SLOPES = 2
_Row = list[int]
"""A quantity as `(value + slopes . t) / scale`, where `t` are those that now stand at zero. Never changed in place."""


@dataclass
class _Tableau:
    """A linear program at one corner of its limits."""

    gain: _Row
    """No slope is positive, so its value bounds what can be had."""
    rows: list[_Row]
    """What must not be negative: first each x, then the room under each limit and ceiling."""

    @classmethod
    def at_greedy_corner(cls, gains: Sequence[int], ceilings: Sequence[int], limits: Sequence[Limit]) -> "_Tableau":
        """Return the tableau in which whatever gains stands at its ceiling, and the rest at zero."""
        corner = [ceiling if gain else 0 for gain, ceiling in zip(gains, ceilings, strict=True)]
        inward = [-1 if gain else 1 for gain in gains]

        def row(weights: Sequence[int], constant: int = 0) -> _Row:
            value = constant + sum(weight * start for weight, start in zip(weights, corner, strict=True))
            return [1, value, *(weight * sign for weight, sign in zip(weights, inward, strict=True))]

        units = [[int(i == j) for j in range(len(gains))] for i in range(len(gains))]
        bounds = [*limits, *map(Limit, units, ceilings)]
        return cls(row(gains), [*map(row, units), *(row([-w for w in weights], most) for weights, most in bounds)])

    def with_row(self, row: _Row) -> "_Tableau":
        return _Tableau(self.gain, [*self.rows, row])

    def settle(self, least_gain: int) -> bool:
        """Pivot until no row is negative. False if that cannot be done with so much gain."""
        while self.gain[_VALUE] >= least_gain * self.gain[_SCALE]:
            broken = min(self.rows, key=lambda row: row[_VALUE] / row[_SCALE])
            if broken[_VALUE] >= 0:
                return True
            columns = [column for column in range(_SLOPES, len(broken)) if broken[column] > 0]
            if not columns:
                return False
            column = self._cheapest(broken, columns)
            self.gain, *self.rows = (_substituted(row, broken, column) for row in (self.gain, *self.rows))
        return False

    def _cheapest(self, broken: _Row, columns: list[int]) -> int:
        """Return the column that mends a row at least cost. Ties go by the rows in order, which rules out cycling."""
        for row in ([-slope for slope in self.gain], *self.rows):
            ratios = [row[column] / broken[column] for column in columns]  # small numbers, so equals are equal
            least = min(ratios)
            columns = [column for column, ratio in zip(columns, ratios, strict=True) if ratio == least]
            if len(columns) == 1:
                break
        return columns[0]


def _substituted(row: _Row, pivot: _Row, column: int) -> _Row:
    """Return `row`, once the pivot's quantity has taken the column's place."""
    if not (factor := row[column]):
        return row
    weight = pivot[column]
    new = [own * weight - other * factor for own, other in zip(row, pivot, strict=True)]
    new[_SCALE] = row[_SCALE] * weight
    new[column] = factor * pivot[_SCALE]
    divisor = gcd(*new)
    return new if divisor == 1 else [number // divisor for number in new]
