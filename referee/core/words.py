"""Counts and lists in plain English."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, things)
    return f"{', '.join(others)} {joint} {last}" if others else last
