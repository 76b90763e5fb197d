"""Small integer programs, solved exactly: branch and bound over the dual simplex method, in whole numbers.

It is written here because the rules may use only the standard library.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple


class Constraint(NamedTuple):
    """The sum of `weights[i] * x[i]` is at most `most`."""

    weights: Sequence[int]
    most: int


def maximise(
    gains: Sequence[int],
    upper_bounds: Sequence[int],
    constraints: Sequence[Constraint],
    branch_sums: Sequence[Sequence[int]],
) -> list[int]:
    """Return the whole `0 <= x[i] <= upper_bounds[i]` that meet the constraints and maximise `sum(gains[i] * x[i])`.

    No gain and no `most` may be negative, so that all zeros is an answer. `branch_sums` are sums of some x, which are
    branched on first, in order. That saves trying many answers that differ only in detail.
    """
    best = [0] * len(gains)
    best_gain = 0
    at_least_zero = [Constraint([-weight for weight in weights], 0) for weights in branch_sums]
    branches = [_Tableau.at_greedy_corner(gains, upper_bounds, [*at_least_zero, *constraints])]
    while branches:
        tableau = branches.pop()
        if not tableau.solve(least_gain=best_gain + 1):
            continue
        values = tableau.rows[: len(gains)]
        sums = tableau.rows[len(gains) : len(gains) + len(branch_sums)]
        if split := next((row for row in (*sums, *values) if row[_VALUE] % row[_SCALE]), None):
            scale, value, *slopes = split
            below = value // scale
            above = below + 1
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
"""A quantity as `(value + slopes . t) / scale`, where `t` are the nonbasic variables. Never changed in place."""


@dataclass
class _Tableau:
    """A linear program at one vertex."""

    gain: _Row
    """No slope is positive, so its value bounds what can be had."""
    rows: list[_Row]
    """What must not be negative: first each x, then the room under each constraint and bound."""

    @classmethod
    def at_greedy_corner(
        cls, gains: Sequence[int], upper_bounds: Sequence[int], constraints: Sequence[Constraint]
    ) -> "_Tableau":
        """Return the tableau in which whatever gains stands at its bound, and the rest at zero."""
        corner = [bound if gain else 0 for gain, bound in zip(gains, upper_bounds, strict=True)]
        inward = [-1 if gain else 1 for gain in gains]

        def row(weights: Sequence[int], constant: int = 0) -> _Row:
            value = constant + sum(weight * start for weight, start in zip(weights, corner, strict=True))
            return [1, value, *(weight * sign for weight, sign in zip(weights, inward, strict=True))]

        units = [[int(i == j) for j in range(len(gains))] for i in range(len(gains))]
        bounds = [*constraints, *map(Constraint, units, upper_bounds)]
        return cls(row(gains), [*map(row, units), *(row([-w for w in weights], most) for weights, most in bounds)])

    def with_row(self, row: _Row) -> "_Tableau":
        return _Tableau(self.gain, [*self.rows, row])

    def solve(self, least_gain: int) -> bool:
        """Pivot until no row is negative. False if that cannot be done with so much gain."""
        while self.gain[_VALUE] >= least_gain * self.gain[_SCALE]:
            violated = min(self.rows, key=lambda row: row[_VALUE] / row[_SCALE])
            if violated[_VALUE] >= 0:
                return True
            columns = [column for column in range(_SLOPES, len(violated)) if violated[column] > 0]
            if not columns:
                return False
            column = self._entering_column(violated, columns)
            self.gain, *self.rows = (_substituted(row, violated, column) for row in (self.gain, *self.rows))
        return False

    def _entering_column(self, violated: _Row, columns: list[int]) -> int:
        """Return the column that mends a row at least cost. Ties go by the rows in order, which rules out cycling."""
        for row in ([-slope for slope in self.gain], *self.rows):
            ratios = [row[column] / violated[column] for column in columns]  # small numbers, so equals are equal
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
