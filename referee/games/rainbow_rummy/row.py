"""Tells the row from the draw pile, the Stripe and the players' collections."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean, median

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import STRIPE
from referee.observation.layout import Card, Point

# In `Card.width_px`, which is about 1.3 times a card's short side.
_OFF_LINE = 0.4
_STEPS = (0.55, 1.7)  # from one card's middle to the next
_FEWEST = 4  # cards that can be told for a row by their line alone
_MOST_UNFOUND = 2
_LEAST_SIZE = 0.8
_MOST_UNEVEN = 0.45  # in steps


@dataclass(frozen=True)
class _Strip:
    """A straight stretch of table."""

    start: Point
    along: Point
    length_px: float = 0

    @classmethod
    def between(cls, start: Point, end: Point, beyond_px: float = 0) -> "_Strip":
        apart_px = math.dist(start, end)
        dx, dy = (end[0] - start[0]) / apart_px, (end[1] - start[1]) / apart_px
        return cls((start[0] - dx * beyond_px, start[1] - dy * beyond_px), (dx, dy), apart_px + 2 * beyond_px)

    def distance_px(self, card: Card) -> float:
        return (card.middle[0] - self.start[0]) * self.along[0] + (card.middle[1] - self.start[1]) * self.along[1]

    def in_line(self, cards: Sequence[Card]) -> list[Card]:
        def off_px(card: Card) -> float:
            return (card.middle[0] - self.start[0]) * self.along[1] - (card.middle[1] - self.start[1]) * self.along[0]

        return sorted((card for card in cards if abs(off_px(card)) < _OFF_LINE * card.width_px), key=self.distance_px)

    def holds(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in self.in_line(cards) if 0 <= self.distance_px(card) <= self.length_px]


class RowFinder:
    """Its place outlasts a hand over it, gaps in it, and the last card's being turned."""

    def __init__(self) -> None:
        self._strip: _Strip | None = None
        self._places, self._whole = 0, False
        """Every card of it has been seen at once."""
        self._back: str | None = None
        """The backs' label, which is None while they have not been taught."""

    @property
    def found(self) -> bool:
        return self._strip is not None

    def cards(self, table: Sequence[Card], length: int, turned: Collection[str]) -> list[Card]:
        """From one end to the other. It should have `length` cards, among them those that are `turned`."""
        cards = [card for card in table if card.label != STRIPE]
        self._back = BACK if any(card.label == BACK for card in cards) else self._back
        held = self._strip.holds(cards) if self._strip else []
        clear = _without_scraps(cards)
        stays = self._whole and turned and 2 * sum(card.label in turned for card in held) >= len(turned)
        short = length < _FEWEST  # so few cards could be any, unless they lie where the last row did
        if (stays and len(set(clear) & set(held)) >= length) or (short and held):
            return held
        if not (found := _best_line(clear, length, turned, self._back, first=not self.found)):
            return held
        line, step_px, places = found
        longer = set(clear) & set(held) < set(line) and set(turned) <= {card.label for card in line}
        elsewhere = len(line) >= length - _MOST_UNFOUND and len(set(line) & set(held)) < 2
        if (places < length and self._whole and not elsewhere) or (stays and not longer):
            return held  # it is still being dealt, or is being gathered up
        if self._whole and length < self._places and set(line) <= set(held):
            return held  # the last row's gaps may stay open, so that its places outnumber its cards
        self._places = length
        self._whole, beyond_px = places == length, step_px * (length - places + 0.6)
        self._strip = _Strip.between(line[0].middle, line[-1].middle, beyond_px)
        return self._strip.holds(cards)


def _without_scraps(cards: Sequence[Card]) -> list[Card]:
    """Of outlines in one place, the one that has a name and the usual size."""
    usual_px = median([card.width_px for card in cards] or [0])
    kept: list[Card] = []
    for card in sorted(cards, key=lambda card: (not card.label, abs(card.width_px - usual_px))):
        apart = all(math.dist(card.middle, each.middle) > _STEPS[0] * card.width_px for each in kept)
        kept += [card] if apart and card.width_px > _LEAST_SIZE * usual_px else []
    return kept


def _best_line(
    cards: Sequence[Card], length: int, turned: Collection[str], back: str | None, *, first: bool
) -> tuple[list[Card], float, int] | None:
    """Evenly spaced cards, face up from one end, with their step and how many places they span. Some may be unfound."""
    best, least_cost = None, math.inf
    for line in _lines(cards, length):
        known, backs = sum(card.label in turned for card in line), sum(card.label == back for card in line)
        faces = [card.label != back for card in line if card.label or not back]
        in_play = 2 * (known + backs) >= len(line) or (len(faces) == len(line) == length)
        if not (
            (backs or (first and known == length)) and in_play and faces in (sorted(faces), sorted(faces, reverse=True))
        ):
            continue
        apart_px = [math.dist(one.middle, other.middle) for one, other in pairwise(line)]
        step_px = median(sorted(apart_px)[: len(line) // 2])
        steps = [max(round(each / step_px), 1) for each in apart_px]
        uneven = max(abs(each / step_px - whole) for each, whole in zip(apart_px, steps, strict=True))
        cost = 2 * uneven - len(line) - known - 0.05 * backs
        spaced = _STEPS[0] < step_px / fmean(card.width_px for card in line) < _STEPS[1]
        if (
            spaced
            and sum(steps) < min(length, len(line) + _MOST_UNFOUND)
            and uneven < _MOST_UNEVEN
            and cost < least_cost
        ):
            best, least_cost = (line, step_px, sum(steps) + 1), cost
    return best


def _lines(cards: Sequence[Card], length: int) -> Iterator[list[Card]]:
    """For each two cards, those that lie in line between them."""
    for one, other in combinations(cards, 2):
        if _STEPS[0] < math.dist(one.middle, other.middle) / one.width_px < length * _STEPS[1]:
            line = _Strip.between(one.middle, other.middle, 1).holds(cards)
            if max(min(_FEWEST, length), 2) <= len(line) <= length:
                yield line
