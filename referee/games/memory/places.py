"""The places where the cards lie in their rows. Backs are all alike, so a card is known only by its place."""

import math
from dataclasses import dataclass, replace
from statistics import median

from referee.core.vocabulary import BACK
from referee.observation.layout import Card, Doubt
from referee.observation.table import TableState

_SAME_PLACE = 0.7  # card widths; higher takes a neighbour, or a won pair beside the rows, for the card
_TIDIED = 2.0  # card widths by which a card may be pushed; higher takes won cards that lie face down for it
_LOOKED_S = 1.5  # a front that is down again sooner was a misread back; higher misses a quick turn
_GONE_S = 1.0  # for which a place must be empty; lower takes a card that is held up to be looked at for a won one


@dataclass(eq=False)
class GridPlace:
    """One place, with the card that last showed there."""

    card: Card
    shown_s: float
    turned_s: float = math.inf
    """When its front first showed, until that turn is booked."""
    empty_s: float = 0
    is_won: bool = False

    @property
    def is_down(self) -> bool:
        return self.card.label == BACK

    @property
    def is_gone(self) -> bool:
        return self.empty_s >= _GONE_S

    def show(self, card: Card, time_s: float) -> None:
        if card.label == BACK:
            self.is_won = False
            self.turned_s = self.turned_s if time_s - self.turned_s > _LOOKED_S else math.inf
        elif self.is_down and not self.is_won:
            self.turned_s = min(self.turned_s, time_s)
        self.card = card
        self.shown_s = time_s
        self.empty_s = 0


def follow(places: list[GridPlace], table: TableState, last: TableState, *, is_dealing: bool) -> None:
    """Show each place its card, and add those that are new. Once play has begun, cards outside the rows are won."""
    is_first_look = not places
    _shift(places, table, last)
    in_use = [place for place in places if not (place.is_won and place.is_gone)]
    unseen = list(in_use)
    strays = []
    for card in table.cards:
        place = min(unseen, key=lambda each: each.card.distance_px(card), default=None)
        shows = card.id not in table.hidden and card.unsure != Doubt.COVERED
        if place and place.card.is_within(_SAME_PLACE, card):
            if shows:
                place.show(card, table.time_s)
            if shows or not table.clear:  # what hides it with no hand about is the bare table
                unseen.remove(place)
        elif shows and not _is_at(card, in_use, _SAME_PLACE):  # or it is outlined twice
            strays.append(card)
    for card in (card for card in strays if card.label == BACK):
        if place := next((each for each in unseen if each.card.is_within(_TIDIED, card) and not each.is_won), None):
            place.show(card, table.time_s)
            unseen.remove(place)
        elif is_dealing or is_first_look or _is_at(card, places, _TIDIED):
            places.append(GridPlace(card, table.time_s))
    for card in (card for card in strays if card.label != BACK and _is_among(card, places)):  # its back was missed
        turned_s = math.inf if is_dealing or is_first_look else table.time_s
        places.append(GridPlace(card, table.time_s, turned_s, is_won=is_first_look and not is_dealing))
    for empty in unseen if table.clear else ():
        empty.empty_s += table.time_s - max(last.time_s, empty.shown_s)


def _is_at(card: Card, places: list[GridPlace], widths: float) -> bool:
    return any(place.card.is_within(widths, card) for place in places)


def _is_among(card: Card, places: list[GridPlace]) -> bool:
    """Return whether it lies in the upright rectangle round the places, and where no card has been."""
    sides = list(zip(*(corner for place in places for corner in place.card.corners), strict=True))
    is_inside = places and all(min(side) < at < max(side) for side, at in zip(sides, card.middle, strict=True))
    return bool(is_inside) and not _is_at(card, places, _SAME_PLACE)


def _shift(places: list[GridPlace], table: TableState, last: TableState) -> None:
    """Move the places as far as most cards have moved, which follows a knock to the camera."""
    before = {card.id: complex(*card.middle) for card in last.cards}
    if shifts := [complex(*card.middle) - before[card.id] for card in table.cards if card.id in before]:
        across, down = median(each.real for each in shifts), median(each.imag for each in shifts)
        for place in places:
            place.card = replace(place.card, corners=tuple((x + across, y + down) for x, y in place.card.corners))
