"""The places where cards have lain face down. Backs are all alike, so a card is known only by its place."""

from dataclasses import dataclass, replace
from statistics import median

from referee.core.vocabulary import BACK
from referee.observation.layout import Card, Doubt
from referee.observation.table import TableState

_SAME_PLACE = 0.7  # card widths; higher takes a neighbour, or a won pair beside the rows, for the card
_TIDIED = 2.0  # card widths by which a card may be pushed; higher takes won cards that lie face down for it
_SHOWN_S = 0.3  # for which a front must show; lower takes a finger for one, and higher misses a quick look
_GONE_S = 1.0  # for which a place must be empty; lower takes a card that is held up to be looked at for a won one


@dataclass(eq=False)
class Place:
    """One place, with what was last seen there."""

    card: Card
    shown_s: float
    """When its card last showed."""
    changed_s: float
    """When that first showed the side that it does."""
    empty_s: float = 0
    """For how long it has been seen empty."""

    @property
    def is_down(self) -> bool:
        return self.card.label == BACK

    @property
    def is_up(self) -> bool:
        return not self.is_down and self.shown_s - self.changed_s >= _SHOWN_S

    @property
    def is_gone(self) -> bool:
        return self.empty_s >= _GONE_S

    def show(self, card: Card, time_s: float) -> None:
        if card.label != self.card.label:
            self.changed_s = time_s
        self.card = card
        self.shown_s = time_s
        self.empty_s = 0


def follow(places: list[Place], table: TableState, last: TableState) -> None:
    """Show each place its card, and add a place for each new back. Fronts that lie elsewhere have been won."""
    _shift(places, table, last)
    unseen = list(places)
    strays = []
    for card in table.cards:
        place = min(unseen, key=lambda each: each.card.distance_px(card), default=None)
        shows = card.id not in table.hidden and card.unsure != Doubt.COVERED
        if place and place.card.is_within(_SAME_PLACE, card):
            if shows:
                place.show(card, table.time_s)
            if shows or not table.clear:  # what hides it with no hand about is the bare table
                unseen.remove(place)
        elif shows and card.label == BACK:
            strays.append(card)
    for card in strays:
        if place := next((each for each in unseen if each.card.is_within(_TIDIED, card)), None):
            place.show(card, table.time_s)
            unseen.remove(place)
        else:
            places.append(Place(card, table.time_s, table.time_s))
    for empty in unseen if table.clear else ():
        empty.empty_s += table.time_s - max(last.time_s, empty.shown_s)


def _shift(places: list[Place], table: TableState, last: TableState) -> None:
    """Move the places as far as most cards have moved, which follows a knock to the camera."""
    before = {card.id: complex(*card.middle) for card in last.cards}
    if shifts := [complex(*card.middle) - before[card.id] for card in table.cards if card.id in before]:
        across, down = median(each.real for each in shifts), median(each.imag for each in shifts)
        for place in places:
            place.card = replace(place.card, corners=tuple((x + across, y + down) for x, y in place.card.corners))
