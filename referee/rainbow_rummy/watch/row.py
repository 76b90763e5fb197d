"""Tells the row from the draw pile, the Stripe and the players' collections."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import fmean, median

from referee.layout import Card, Point
from referee.rainbow_rummy.cards import STRIPE
from referee.vocabulary import BACK

# In card widths.
_OFF_LINE = 0.45
_STEPS = (0.45, 1.9)  # from one card's middle to the next
_SAME_PLACE = 0.45
_FEWEST = 4  # cards that can be told for a row by their line alone


class Row:
    """The places of the row's cards. They outlast a hand over them, and the last card's being turned."""

    def __init__(self) -> None:
        self._places: list[Point] = []

    def cards(self, table: Sequence[Card], length: int) -> list[Card]:
        """Those that lie in the row, from one end to the other. It should have `length` places."""
        cards = [card for card in table if card.label != STRIPE]
        if line := self._best_line(cards, length):
            places = [card.middle for card in line]
            if length < _FEWEST or len(self._at_places(line)) == len(line):  # the same row, which may have shrunk
                kept = [old for old in self._places if not any(_lies_at(card, old) for card in line)]
                places += kept
            self._places = _in_line(places)
        return self._at_places(cards)

    def _at_places(self, cards: Sequence[Card]) -> list[Card]:
        there = {card: place for card in cards for place in self._places if _lies_at(card, place)}
        return _in_line_order(list(there), self._places)

    def _best_line(self, cards: Sequence[Card], length: int) -> list[Card] | None:
        """A row has a card face down, unless its backs were never taught; then it has cards with no name."""
        best, best_cost = None, math.inf
        for line in _lines(cards):
            for start in range(len(line) - length + 1):
                part = line[start : start + length]
                backs, known = sum(card.label in (BACK, None) for card in part), len(self._at_places(part))
                if backs and _turned_from_one_end(part) and (length >= _FEWEST or known or not self._places):
                    cost = _unevenness(part) - 0.03 * backs - 0.1 * known
                    if cost < best_cost:
                        best, best_cost = part, cost
        return best


def _lies_at(card: Card, place: Point) -> bool:
    return math.dist(card.middle, place) < _SAME_PLACE * card.width_px * 1.2


def _lines(cards: Sequence[Card]) -> list[list[Card]]:
    """Every run of neighbours along a straight line."""
    found: set[tuple[Card, ...]] = set()
    for one, other in combinations(cards, 2):
        (x, y), apart_px = one.middle, math.dist(one.middle, other.middle)
        if not _STEPS[0] < apart_px / one.width_px < 7 * _STEPS[1]:
            continue
        dx, dy = (other.middle[0] - x) / apart_px, (other.middle[1] - y) / apart_px
        near = [c for c in cards if abs((c.middle[0] - x) * dy - (c.middle[1] - y) * dx) < _OFF_LINE * c.width_px]
        run: list[Card] = []
        for card in sorted(near, key=lambda c: c.middle[0] * dx + c.middle[1] * dy):
            step = math.dist(card.middle, run[-1].middle) / card.width_px if run else 1
            if step > _STEPS[1]:
                found.add(tuple(run))
                run = []
            if step > _STEPS[0]:
                run.append(card)
        found.add(tuple(run))
    return sorted(map(list, found), key=lambda line: [card.id for card in line])


def _turned_from_one_end(line: Sequence[Card]) -> bool:
    faces = [card.label != BACK for card in line if card.label]
    return faces in (sorted(faces), sorted(faces, reverse=True))


def _unevenness(line: Sequence[Card]) -> float:
    """A draw pile at the row's end lies further off, or out of line."""
    steps = [(b.middle[0] - a.middle[0], b.middle[1] - a.middle[1]) for a, b in pairwise(line)]
    if not steps:
        return 0
    usual = median(x for x, _ in steps), median(y for _, y in steps)
    return max(math.dist(step, usual) for step in steps) / fmean(card.width_px for card in line)


def _in_line(places: Sequence[Point]) -> list[Point]:
    end = max(places, key=lambda place: math.dist(place, places[0]))
    return sorted(places, key=lambda place: math.dist(place, end))


def _in_line_order(cards: Sequence[Card], places: Sequence[Point]) -> list[Card]:
    return sorted(cards, key=lambda card: math.dist(card.middle, places[0]))
