"""Assignment of least cost, to pair hands from frame to frame. SciPy has one, but is larger than all of tableref."""

from collections.abc import Sequence
from functools import cache

_CHOICES = 3  # for each row, which bounds the search


def best_pairing(costs: Sequence[Sequence[float]]) -> dict[int, int]:
    """Rows to columns, with the least sum of squares. A row left alone costs 1, so only costs under 1 are paired."""
    choices = [sorted((c for c, each in enumerate(row) if each < 1), key=row.__getitem__)[:_CHOICES] for row in costs]
    wanted = [frozenset(column for later in choices[row:] for column in later) for row in range(len(choices) + 1)]

    @cache
    def best(row: int, taken: frozenset[int]) -> tuple[float, tuple[tuple[int, int], ...]]:
        if row == len(costs):
            return 0, ()
        total, pairs = best(row + 1, taken & wanted[row + 1])
        options = [(total + 1, pairs)]
        for column in set(choices[row]) - taken:
            total, pairs = best(row + 1, (taken | {column}) & wanted[row + 1])
            options.append((total + costs[row][column] ** 2, ((row, column), *pairs)))
        return min(options)

    return dict(best(0, frozenset())[1])
