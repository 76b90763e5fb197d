"""What each card in the picture is to the game: loose, a pile's top, won or forbidden."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from referee.core.seats import Seat, is_from_no_seat, owner_of
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.rules import TwinIt
from referee.observation.layout import Card
from referee.observation.table import TableState
from referee.slaps.owners import KnownHands

_SIDE_BY_SIDE = 1.45  # card widths between middles
_ON_THE_STACK = 0.5  # card widths; higher takes a loose card beside it for a won one
_ALONE_S = 0.45  # between a flip and any other hand's landing; lower takes a claim for a flip
_ON_THE_PILE = 0.2  # of `Contact.cover`; lower takes a hand that rests beside it


def side_by_side(one: Card, other: Card, widths: float = _SIDE_BY_SIDE) -> bool:
    return one.distance_px(other) < widths * (one.width_px + other.width_px) / 2


def clusters(cards: Sequence[Card], widths: float = _SIDE_BY_SIDE) -> list[list[Card]]:
    found: list[list[Card]] = []
    for card in cards:
        joined = [each for each in found if any(side_by_side(card, other, widths) for other in each)]
        found = [each for each in found if each not in joined] + [[*chain(*joined), card]]
    return found


@dataclass(frozen=True)
class WonSet:
    """A pair or a treble that lies where won sets do."""

    side: str
    design: str
    cards: tuple[int, ...]
    in_area_of: str | None


@dataclass(frozen=True)
class CardRoles:
    """What each card of one table is to the game."""

    table: TableState
    game: TwinIt | None
    seats: Sequence[Seat]
    winnings: Mapping[Card, str] = field(default_factory=dict)
    """Where each side was seen to put what it won. A card there is won, though it shows alone on a stack."""
    hands: KnownHands = field(default_factory=dict)
    dealt: Sequence[Card] | None = None
    """The cards that lay out when play began. No other is forbidden."""

    def side_of(self, player: str) -> str:
        sides = self.game.sides if self.game else {}
        return next((side for side, players in sides.items() if player in players), player)

    def copies(self, design: str) -> list[Card]:
        return [card for card in self.table.cards if self.table.designs.get(card.id) == design]

    def booked(self, design: str) -> TwinCard | None:
        """Return the set of this design that the game knows of."""
        won = (*self.game.table.lying, *self.game.table.trebles) if self.game else ()
        return next((card for card in won if card.place == Place.WON and card.design == design), None)

    def area_of(self, card: Card) -> str | None:
        seat = owner_of(card, self.seats, self.table.layout)
        return self.side_of(seat.name) if seat else None

    def is_in_area(self, card: Card, side: str | None) -> bool:
        """Return whether a card lies in a side's area, even if it is nearer to a neighbour's."""
        return any(seat.holds(card, self.table.layout) for seat in self.seats if self.side_of(seat.name) == side)

    def widths_from(self, side: str, card: Card) -> float:
        """Return how many of its widths a card lies from a side's nearest pile, or else from its edge."""
        layout = self.table.layout
        seats = (seat for seat in self.seats if self.side_of(seat.name) == side)
        widths = (
            seat.widths_from_pile(card, layout) if seat.pile else seat.distance_px(card, layout) / card.width_px
            for seat in seats
        )
        return min(widths, default=math.inf)

    def kept_by(self, card: Card) -> str | None:
        """Return the side among whose `winnings` a card lies."""
        return next((side for place, side in self.winnings.items() if place.is_within(_ON_THE_STACK, card)), None)

    @cached_property
    def piles(self) -> dict[int, str]:
        return {top.id: seat.name for seat in self.seats if (top := seat.pile_top(self.table.layout))}

    @property
    def flippers(self) -> dict[int, str]:
        """The players of the hands that lately came alone to a pile, as only its owner's do."""
        contacts = [contact for contact in self.table.contacts if contact.outward]
        seats = {seat.name: seat for seat in self.seats}
        tops = [card for card in self.table.cards if card.id in self.piles]
        return {
            contact.hand: self.piles[top.id]
            for contact in contacts
            if contact.lifted_s and self.table.time_s > contact.landed_s + _ALONE_S
            if all(
                other.hand == contact.hand or abs(other.landed_s - contact.landed_s) > _ALONE_S for other in contacts
            )
            for top in tops
            if contact.cover(top) > _ON_THE_PILE and not is_from_no_seat(contact.clock, [seats[self.piles[top.id]]])
        }

    @cached_property
    def sets(self) -> list[WonSet]:
        """Twins that lie side by side, and are in a player's area or known to be won. A won pair may lie stacked."""
        sets = []
        for design in dict.fromkeys(self.table.designs.values()):
            booked = self.booked(design)
            loose = [card for card in self.copies(design) if card.id not in self.piles]
            for cards in sorted(clusters(loose), key=len, reverse=True):
                area = next(filter(None, map(self.area_of, cards)), None)
                side = booked.owner if booked else area
                if side and (len(cards) > 1 or self.kept_by(cards[0]) or (booked and area == side)):
                    sets.append(WonSet(side, design, tuple(card.id for card in cards), area))
                    break
        return sets

    @cached_property
    def stolen(self) -> list[WonSet]:
        """The trebles that the game still has as pairs."""
        lying = self.game.table.lying if self.game else ()
        return [won for won in self.sets if len(won.cards) > 2 and TwinCard(Place.WON, won.side, won.design) in lying]

    @cached_property
    def forbidden(self) -> dict[int, str]:
        """The loose cards nearest to the pile of a player who has some."""
        found: dict[int, str] = {}
        taken = {*self.piles, *(card for won in self.sets for card in won.cards)}
        lying = self.game.table.lying if self.game else ()
        for side, count in Counter(
            card.owner for card in lying if card.owner and card.place == Place.FORBIDDEN
        ).items():
            seats = [seat for seat in self.seats if self.side_of(seat.name) == side]
            cards = [card for card in self.table.cards if card.id not in taken and self.area_of(card) == side]
            cards = [card for card in cards if not self.kept_by(card) and self._was_dealt(card)]
            cards.sort(key=lambda card: min(seat.distance_px(card, self.table.layout) for seat in seats))
            found |= {card.id: side for card in cards[:count]}
        return found

    def _was_dealt(self, card: Card) -> bool:
        return self.dealt is None or any(
            each.id == card.id or each.is_within(_ON_THE_STACK, card) for each in self.dealt
        )

    @cached_property
    def unwon(self) -> list[tuple[int, ...]]:
        return [group for group in self.table.layout.groups if not self.is_won(group)]

    def set_of(self, card_id: int) -> WonSet | None:
        return next((won for won in self.sets if card_id in won.cards), None)

    def is_won(self, group: Sequence[int]) -> bool:
        return any(set(group) <= set(won.cards) for won in self.sets)

    def card(self, card_id: int) -> TwinCard:
        """Return a card as a move names it."""
        design = self.table.designs.get(card_id)
        if won := self.set_of(card_id):
            return TwinCard(Place.WON, won.side, design if self.booked(won.design) else None)
        if card_id in self.piles:
            return TwinCard(Place.PILE, self.piles[card_id], design)
        if side := next((self.kept_by(card) for card in self.table.cards if card.id == card_id), None):
            return TwinCard(Place.WON, side)
        if card_id in self.forbidden:
            return TwinCard(Place.FORBIDDEN, self.forbidden[card_id], design)
        return TwinCard(design=design)
