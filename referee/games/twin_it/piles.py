"""Finds each pile by the flips that come from it, since one may be missed at the deal, or be moved in play."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

from referee.core.seats import Seat
from referee.games.twin_it.cards import Place
from referee.games.twin_it.takings.history import TOUCHING, History, Stay
from referee.observation.layout import Layout
from referee.observation.table import TableState

_FLIP_S = 1.5  # between a pile's showing its next card and the rest of a flip; longer joins two moves
_KEPT_FLIPS = 5  # of each player; more is slower to follow a pile that was moved
_LEAST_FLIPS = 2  # from one place; fewer takes a misread card for a pile


class PileFinder:
    """Puts a seat's pile where most of its latest flips came from."""

    def __init__(self) -> None:
        self._flips: dict[str, deque[Stay]] = defaultdict(lambda: deque(maxlen=_KEPT_FLIPS))
        self._until_s = 0.0

    def update(self, history: History, table: TableState, seats: Sequence[Seat]) -> None:
        """Note the flips that have just ended. One from no known pile is the nearest player's."""
        since_s = self._until_s
        self._until_s = table.time_s - _FLIP_S
        for stay in history.stays:
            if seats and since_s < stay.gone_s <= self._until_s and _was_flipped(stay, history):
                nearest = min(seats, key=lambda seat: seat.distance_px(stay.card, table.layout))
                self._flips[stay.role.owner if stay.is_on_pile and stay.role.owner else nearest.name].append(stay)

    def corrected(self, seat: Seat, layout: Layout) -> Seat:
        """Return a seat with that pile, and with an area beside it."""
        flips = self._flips[seat.name]
        others = [each for each in flips if not seat.has_on_pile(each.card, layout)]
        most = max(([each for each in others if each.is_at(flip.card)] for flip in others), key=len, default=[])
        if len(most) < _LEAST_FLIPS or len(most) <= len(flips) - len(others):
            return seat
        top = most[-1].card
        pile = top.middle[0] / layout.width, top.middle[1] / layout.height
        area = seat.area if seat.pile and seat.holds(top, layout) else None
        return replace(seat, pile=pile, area=area).proposed(replace(layout, cards=(top,)))


def _was_flipped(stay: Stay, history: History) -> bool:
    """Return whether a hand came to a card, another showed in its place, and one was laid that left no other pile."""
    new = [each for each in history.stays if abs(each.came_s - stay.gone_s) < _FLIP_S and not each.is_same(stay)]
    hands = (each for each in history.contacts.values() if each.landed_s < stay.gone_s < each.seen_s + _FLIP_S)
    piles = (each for each in history.stays if each.is_on_pile and abs(each.gone_s - stay.gone_s) < _FLIP_S)
    return (
        (stay.role.place in (Place.PILE, Place.FORBIDDEN) or not any(piles))
        and any(each.is_at(stay.card) and each.came_s >= stay.gone_s for each in new)
        and any(each.is_laid for each in new)
        and any(each.outward and each.cover(stay.card) > TOUCHING for each in hands)
    )
