"""A colour and a symbol for each group, so that nothing is told by colour alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from samples.art import paint
from samples.art.motifs import MOTIFS

# The two lengths share no factor, so 99 groups get 99 different marks.
_COLOURS = ("#ff2e88", "#19e06b", "#22d3ff", "#b46bff", "#ffe81a", "#ff4436", "#4d7dff", "#c2ff3d", "#ffb3e0")
_SYMBOLS = ("star", "heart", "triangle", "moon", "diamond", "bolt", "flower", "square", "arrow", "drop", "disc")
SEAT_COLOURS = ("#ffb02e", "#ff86b3", "#62c4f5", "#7fd66b", "#c2a0ff", "#4fd6c2")  # as on the Play page


@dataclass(frozen=True)
class GroupMark:
    """The colour and the symbol of one group."""

    number: int

    @property
    def colour(self) -> str:
        return _COLOURS[self.number % len(_COLOURS)]

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self.number % len(_SYMBOLS)]


def symbol_outlines() -> dict[str, list[list[float]]]:
    """Return each symbol as points within -1..1."""
    return {name: MOTIFS[name].round(3).tolist() for name in _SYMBOLS}


class MarkAssigner:
    """Hands out marks. A group keeps its own for as long as one of its cards stays in it."""

    def __init__(self) -> None:
        self._by_card: dict[int, GroupMark] = {}

    def mark(self, groups: Sequence[Sequence[int]]) -> tuple[GroupMark, ...]:
        """Return a mark for each group."""
        marks: dict[int, GroupMark] = {}
        for index, group in enumerate(groups):
            earlier = (self._by_card.get(card) for card in group)
            if kept := next((mark for mark in earlier if mark and mark not in marks.values()), None):
                marks[index] = kept
        free = (mark for mark in map(GroupMark, count()) if mark not in marks.values())
        result = tuple(marks.get(index) or next(free) for index in range(len(groups)))
        self._by_card = {card: mark for group, mark in zip(groups, result, strict=True) for card in group}
        return result


def bgr(hex_colour: str) -> paint.Colour:
    return paint.as_colour(list(bytes.fromhex(hex_colour[1:]))[::-1])
