"""Which of the cards on a table are the row, and in what order. Vectors are complex numbers, x + yj."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from referee.observation.colours import Measure
from referee.observation.layout import Card, Doubt, Layout, Point

# Gaps are in card widths.
_WIDEST_GAP = 1.45  # leaves room for one card that was not found
_HOLE = 0.95  # a wider gap may hide a card; lower leaves more challenges to the backs
_STRAGGLING = 0.55  # the last card is the deck if it lies so much further off than the others do, and is raised
_RAISED = 1.035  # how much larger the deck's top card looks; lower drops true last cards
_MOST_TURN_RAD = 0.6  # from one card to the next; higher chains in cards beside the row
_POINTING = 3.5  # how many cards it is worth that the arrow points along the row
_POINTING_RAD = 0.7  # by which it may miss the first card; higher takes a won arrow for the round's
_GAP_COST = 0.6  # in cards, for each card width of gaps; lower prefers long, straggling rows
_REACH = 0.7  # from a card's middle to a hand that is at it; higher waits for more passing hands
_ABREAST = 1.15  # a step's widths for each span; higher takes cards that lie end to end for neighbours
_ASIDE = 0.5  # of a card's length


@dataclass(frozen=True)
class RowCorrections:
    """What the players have said by hand, by card id."""

    arrow: int | None = None
    members: Set[int] = frozenset()
    strangers: Set[int] = frozenset()


@dataclass(frozen=True)
class Row:
    """An arrow, and the cards that lead from it."""

    arrow: Card
    cards: tuple[Card, ...]
    """From the arrow outward."""
    pointed_at: bool = False
    loose_end: bool = False
    """A card lies against one of these, and yet is not among them."""
    holes: tuple[int, ...] = ()
    """The places that follow a gap wide enough to hold a card."""

    @property
    def whole(self) -> bool:
        """Whether nothing suggests that it has a card more."""
        return not (self.holes or self.loose_end)

    def has_room(self, layout: Layout) -> bool:
        """Return whether one more card would still be in the picture."""
        *_, before, last = self.arrow, self.arrow, *self.cards
        step = 0 if before is last else _between(before, last) / (1 + max(gap(before, last), 0))
        corners = [corner for card in (self.arrow, *self.cards) for corner in card.corners]
        corners += [(x + step.real, y + step.imag) for x, y in last.corners]
        return all(0 <= x < layout.width and 0 <= y < layout.height for x, y in corners)

    def reaches(self, point: Point) -> bool:
        """Return whether a point is on the row, or where it would grow."""
        *_, before, last = self.arrow, self.arrow, *self.cards
        places = [*map(_place, self.cards), _place(last) + _between(before, last)]
        return any(abs(complex(*point) - place) < _REACH * last.width_px for place in places)


def find_row(
    layout: Layout, measures: Mapping[int, Measure], corrections: RowCorrections = RowCorrections()
) -> Row | None:
    """Return the likeliest of the rows that lead from any arrow. None if there is no arrow."""
    pinned = [card for card in layout.cards if card.id == corrections.arrow]
    corrected = corrections.members | corrections.strangers
    arrows = pinned or [card for card in layout.cards if measures[card.id].arrow and card.id not in corrected]
    free = [card for card in layout.cards if card not in arrows]
    free = [card for card in free if not measures[card.id].arrow or card.id in corrections.members]
    rows = [row for arrow in arrows for row in _rows_from(arrow, measures[arrow.id], free, corrections)]

    def merit(row: Row) -> float:
        gaps = sum(max(gap(*two), 0) for two in pairwise((row.arrow, *row.cards)))
        neat = sum(side_by_side(*two) for two in pairwise(row.cards))
        return len(row.cards) + neat + _POINTING * row.pointed_at - _GAP_COST * gaps

    if (best := max(rows, key=merit, default=None)) is None:
        return None
    cards = best.cards
    if left_out := [card for card in free if card.id in corrections.members and card not in cards]:
        cards = tuple(sorted((*cards, *left_out), key=best.arrow.distance_px))
    others = [card for card in free if card not in cards and card.id not in corrections.strangers]
    cut_off = [card for card in others if measures[card.id].doubt == Doubt.COVERED]
    loose_end = any(side_by_side(card, other) for other in others for card in cards)
    loose_end |= any(_lies_ahead((best.arrow, *cards), other) for other in cut_off if cards)
    return replace(best, cards=cards, loose_end=loose_end)


def _rows_from(arrow: Card, measure: Measure, free: Sequence[Card], corrections: RowCorrections) -> Iterator[Row]:
    """Yield each row that may lead from an arrow. A stranger is stepped over."""
    yield Row(arrow, ())
    for first in free:
        if gap(arrow, first) < (_STRAGGLING if first.id in corrections.strangers else _WIDEST_GAP):
            chain = [arrow, first]
            while following := [c for c in free if c not in chain and _follows(chain, c, c.id in corrections.members)]:
                chain.append(min(following, key=chain[-1].distance_px))
            if chain[-1].id not in corrections.members and _is_the_deck(chain):
                chain.pop()
            steps = [(before, card) for before, card in pairwise(chain) if card.id not in corrections.strangers]
            wide = (
                place
                for place, (before, card) in enumerate(steps)
                if gap(before, card) > _HOLE and card.id not in corrections.members
            )
            off_rad = _turn_rad(complex(*measure.arrow.heading), _between(arrow, first)) if measure.arrow else math.pi
            yield Row(
                arrow, tuple(card for _, card in steps), off_rad < _POINTING_RAD and bool(steps), holes=tuple(wide)
            )


def _follows(chain: Sequence[Card], card: Card, pinned: bool) -> bool:
    """Return whether a card carries a chain on."""
    step = _between(chain[-1], card)
    turn_rad = _turn_rad(_between(chain[-3:][0], chain[-1]), step)
    in_line = turn_rad < _MOST_TURN_RAD and abs(step) * math.sin(turn_rad) < _ASIDE * abs(_sides(card)[1])
    return in_line and (pinned or (gap(chain[-1], card) < _WIDEST_GAP and _parallel(chain[-1], card)))


def _lies_ahead(chain: Sequence[Card], card: Card) -> bool:
    """Return whether a card lies just beyond a chain's end, however it is turned."""
    turn_rad = _turn_rad(_between(*chain[-2:]), _between(chain[-1], card))
    return turn_rad < _MOST_TURN_RAD and gap(chain[-1], card) < _STRAGGLING


def _parallel(one: Card, other: Card) -> bool:
    turn_rad = _turn_rad(_sides(one)[1], _sides(other)[1])
    return min(turn_rad, math.pi - turn_rad) < _MOST_TURN_RAD


def side_by_side(one: Card, other: Card) -> bool:
    spans, widths = _in_terms_of(one, _between(one, other))
    return _parallel(one, other) and widths < _ABREAST * spans and gap(one, other) < _STRAGGLING


def _is_the_deck(chain: Sequence[Card]) -> bool:
    """Return whether its last card lies apart and higher than the others, as the top of the deck does."""
    if len(chain) < 4:
        return False
    *gaps, last = (gap(*two) for two in pairwise(chain[1:]))
    growth = (chain[-2].width_px / chain[1].width_px) ** (1 / (len(chain) - 3))
    raised = chain[-1].width_px / chain[-2].width_px / growth ** (1 + last) > _RAISED
    return raised and last > median(gaps) + _STRAGGLING


def gap(one: Card, other: Card) -> float:
    """Return the gap between two outlines in card widths, along the line that joins them.

    It is measured on the cards, so tilt changes nothing.
    """
    step = _between(one, other)
    one_spans, one_widths = _in_terms_of(one, step)
    other_spans, other_widths = _in_terms_of(other, step)
    return (one_widths + other_widths) / 2 * (1 - 0.5 / one_spans - 0.5 / other_spans)


def _in_terms_of(card: Card, step: complex) -> tuple[float, float]:
    """Return a step's length: in the card's spans that way, and in its widths."""
    short, long = _sides(card)
    area = _cross(short, long) or 1e-9
    across = _cross(step, long) / area
    along = _cross(short, step) / area
    return max(abs(across), abs(along), 1e-9), math.hypot(across, along * abs(long) / (abs(short) or 1))


def _sides(card: Card) -> list[complex]:
    """Return its short side and its long side, as vectors."""
    a, b, c, d = (complex(*corner) for corner in card.corners)
    return sorted(((b - a + c - d) / 2, (d - a + c - b) / 2), key=abs)


def _place(card: Card) -> complex:
    return complex(*card.middle)


def _between(one: Card, other: Card) -> complex:
    return _place(other) - _place(one)


def _cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag


def _turn_rad(one: complex, other: complex) -> float:
    return abs(cmath.phase(one.conjugate() * other))
