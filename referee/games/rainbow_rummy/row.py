"""Tells the row from the draw pile, the Stripe and the players' collections."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from operator import itemgetter
from statistics import fmean, median

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import STRIPE
from referee.observation.layout import Card

# In `Card.width_px`, which is about 1.3 times a card's short side.
_OFF_LINE = 0.4  # how far a card may lie off the row's line; higher takes in won cards
_LEAST_STEP = 0.55  # from one card's middle to the next; lower takes two outlines of one card for two cards
_MOST_STEP = 1.7  # higher takes in the draw pile
_FEWEST = 4  # cards that can be told for a row by their line alone
_MOST_UNFOUND = 2  # cards of a row; higher takes more chance lines for one
_LEAST_SIZE = 0.8  # of the usual card; a smaller outline is a scrap of one
_MOST_UNEVEN = 0.45  # in steps; lower loses a row that a child has dealt
_MARGIN = 0.6  # steps beyond the row's ends; higher takes in the draw pile
_UNEVEN_COST = 2  # in cards, for each step of unevenness; lower takes more chance lines for the row
_BACK_WORTH = 0.05  # in cards: it only parts lines that are otherwise as likely


@dataclass(frozen=True)
class _Strip:
    """A straight stretch of table. Places and directions are complex numbers, x + iy in pixels."""

    start: complex
    along: complex
    """A unit vector."""
    length_px: float

    @classmethod
    def between(cls, first: Card, last: Card, beyond_px: float) -> "_Strip":
        start = complex(*first.middle)
        span = complex(*last.middle) - start
        along = span / abs(span)
        return cls(start - along * beyond_px, along, abs(span) + 2 * beyond_px)

    def holds(self, cards: Sequence[Card]) -> list[Card]:
        """Return those that lie on it, from its start."""
        held = []
        for card in cards:
            place = (complex(*card.middle) - self.start) / self.along
            if abs(place.imag) < _OFF_LINE * card.width_px and 0 <= place.real <= self.length_px:
                held.append((place.real, card))
        return [card for _, card in sorted(held, key=itemgetter(0))]


class RowFinder:
    """Finds the row among the table's cards.

    Its place outlasts a hand over it, gaps in it, and the last card's being turned.
    """

    def __init__(self) -> None:
        self._strip: _Strip | None = None
        self._places = 0
        """The row's length when its strip was found."""
        self._whole = False
        """Every card of it has been seen at once."""
        self._back: str | None = None
        """The backs' label, which is None while they have not been taught."""
        self._apart: set[int] = set()
        """The ids of the backs that lay beside the row when none of its cards was missing, such as the draw pile."""

    @property
    def found(self) -> bool:
        return self._strip is not None

    def cards(self, table: Sequence[Card], length: int, turned: Collection[str]) -> list[Card]:
        """Return the row from end to end. It should have `length` cards, among them those that are `turned`."""
        cards = [card for card in table if card.label != STRIPE]
        self._back = BACK if any(card.label == BACK for card in cards) else self._back
        held = self._strip.holds(cards) if self._strip else []
        clear = _without_scraps(cards)
        stays = self._whole and turned and 2 * sum(card.label in turned for card in held) >= len(turned)
        short = length < _FEWEST  # so few cards could be any, unless they lie where the last row did
        if (stays and len(set(clear) & set(held)) >= length) or (short and held):
            self._apart = {card.id for card in cards if card.label == BACK and card not in held}
            return held
        clear = [card for card in clear if not (stays and card.id in self._apart)]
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
        self._whole = places == length
        beyond_px = step_px * (length - places + _MARGIN)
        self._strip = _Strip.between(line[0], line[-1], beyond_px)
        return self._strip.holds(cards)


def _without_scraps(cards: Sequence[Card]) -> list[Card]:
    """Return one card for each place: the outline that has a name and the usual size."""
    usual_px = median([card.width_px for card in cards] or [0])
    kept: list[Card] = []
    for card in sorted(cards, key=lambda card: (not card.label, abs(card.width_px - usual_px))):
        if card.width_px > _LEAST_SIZE * usual_px and not any(card.is_within(_LEAST_STEP, each) for each in kept):
            kept.append(card)
    return kept


def _best_line(
    cards: Sequence[Card], length: int, turned: Collection[str], back: str | None, *, first: bool
) -> tuple[list[Card], float, int] | None:
    """Return the likeliest line of evenly spaced cards, with their step and how many places they span.

    They are face up from one end, and some may be unfound. A strange face beyond a gap is somebody's won card.
    """
    best = None
    least_cost = math.inf
    for line in _lines(cards, length):
        known = sum(card.label in turned for card in line)
        backs = sum(card.label == back for card in line)
        faces = [card.label != back for card in line if card.label or not back]
        in_play = 2 * (known + backs) >= len(line) or (len(faces) == len(line) == length)
        is_turned_in_order = faces in (sorted(faces), sorted(faces, reverse=True))
        if not (in_play and is_turned_in_order and (backs or (first and known == length))):
            continue
        apart_px = [one.distance_px(other) for one, other in pairwise(line)]
        step_px = median(sorted(apart_px)[: len(line) // 2])
        steps = [max(round(each / step_px), 1) for each in apart_px]
        uneven = max(abs(each / step_px - whole) for each, whole in zip(apart_px, steps, strict=True))
        cost = _UNEVEN_COST * uneven - len(line) - known - _BACK_WORTH * backs
        spaced = _LEAST_STEP < step_px / fmean(card.width_px for card in line) < _MOST_STEP
        fits = sum(steps) < min(length, len(line) + _MOST_UNFOUND)
        ends = (line[0], steps[0]), (line[-1], steps[-1])
        has_stray = any(step > 1 and card.label not in (back, *turned) for card, step in ends)
        if spaced and fits and not has_stray and uneven < _MOST_UNEVEN and cost < least_cost:
            best = (line, step_px, sum(steps) + 1)
            least_cost = cost
    return best


def _lines(cards: Sequence[Card], length: int) -> Iterator[list[Card]]:
    """Yield, for each two cards, those that lie in line between them."""
    for one, other in combinations(cards, 2):
        if _LEAST_STEP < one.distance_px(other) / one.width_px < length * _MOST_STEP:
            line = _Strip.between(one, other, 1).holds(cards)
            if max(min(_FEWEST, length), 2) <= len(line) <= length:
                yield line
