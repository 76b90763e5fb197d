"""The cards that have landed on the table: whose each is, and which two make a hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.core.observer import UNKNOWN_S
from referee.core.seats import Seat, hours_apart
from referee.games.smurf.cards import CHARACTERS
from referee.observation.layout import Card, Layout
from referee.observation.table import TableState

SURE_LEAD = 0.45  # of `side_lead`; with less, the players are asked whose card is whose
_ARM_HOURS = 1.5  # an arm that comes from further off a seat is not clearly that player's
_ARM_CARDS = 0.5  # card widths that an arm from a seat is worth; higher trusts arms more than places
_TOGETHER_S = 3.0  # between two cards of one hand; higher pairs a card with the next hand's
_TOGETHER_CARDS = 3.5  # card widths between them; higher pairs a card with a pile's top
_APART_CARDS = 0.3  # the least; lower pairs a card with a second outline of itself
_GONE_S = 0.7  # for which a card that is no longer seen waits for its partner
_HEAP_CARDS = 0.5  # card widths from a named card; higher overlooks a card that lands beside it


@dataclass(eq=False)
class LandedCard:
    """A card that a player has turned onto the table."""

    card: Card
    landed_s: float
    seen_s: float
    arm: float | None = None
    """The clock position of the arm that laid it."""
    partner: "LandedCard | None" = None
    """The other card of its hand, while one of the two has no name."""

    def rename(self, card_id: int, label: str | None) -> None:
        """Take a label, if this is that card."""
        if self.card.id == card_id:
            self.card = replace(self.card, label=label)

    def pair_with(self, other: "LandedCard") -> None:
        self.partner = other
        other.partner = self

    def came_with(self, other: "LandedCard") -> bool:
        apart = self.card.distance_px(other.card) / self.card.width_px
        together = abs(self.landed_s - other.landed_s) < _TOGETHER_S and _APART_CARDS < apart < _TOGETHER_CARDS
        return together and self.arm is not None

    def mover(self, seats: Sequence[Seat]) -> str | None:
        """Return the player whose arm plainly laid it."""
        near = [seat.name for seat in seats if self.arm is not None and hours_apart(seat.clock, self.arm) < _ARM_HOURS]
        return near[0] if len(near) == 1 else None

    def side(self, one: Seat, other: Seat, layout: Layout) -> float:
        """Return how many card widths it lies to the first player's side of the middle, adjusted for its arm."""
        near_px, far_px = (seat.distance_px(self.card, layout) for seat in (one, other))
        apart_px = math.dist(one.edge(layout), other.edge(layout))
        side = (far_px**2 - near_px**2) / (2 * apart_px) / self.card.width_px  # from the line halfway between them
        if self.arm is not None:
            hours = hours_apart(self.arm, other.clock) - hours_apart(self.arm, one.clock)
            side += _ARM_CARDS * hours / hours_apart(one.clock, other.clock)
        return side


CardPair = tuple[LandedCard, LandedCard]


def side_lead(pair: CardPair, players: Sequence[str], seats: Sequence[Seat], layout: Layout) -> float:
    """Return a number that is above 0 if the first card is the first player's, and larger the surer that is."""
    one, other = (next(seat for seat in seats if seat.name == name) for name in players)
    return pair[0].side(one, other, layout) - pair[1].side(one, other, layout)


class Landings:
    """Notes each card once, when it lands, and keeps it until the other card of its hand has come."""

    def __init__(self) -> None:
        self.seen: set[int] = set()
        """The ids of the cards that count no more."""
        self.waiting: list[LandedCard] = []

    def unnamed(self, time_s: float) -> list[LandedCard]:
        """Return the waiting cards that have had time to be named, and were not."""
        return [each for each in self.waiting if not each.card.label and time_s - each.landed_s > UNKNOWN_S]

    def update(self, table: TableState) -> None:
        """Note the cards that have come and gone. A card that goes before its partner comes was only being moved."""
        now_s = table.time_s
        cards = {card.id: card for card in table.cards}
        for card in table.cards:
            if card.id not in self.seen and not card.unsure and (card.label or not _is_in_a_heap(card, table)):
                self.seen.add(card.id)
                self.waiting.append(LandedCard(card, now_s, now_s, table.laid_from.get(card.id)))
        for each in self.waiting:
            if now := cards.get(each.card.id):
                each.card = now if now.label else each.card
                each.seen_s = now_s
        faces = [each for each in self.waiting if each.card.label is None or each.card.label in CHARACTERS]
        for each in faces:
            each.partner = each.partner if each.partner in faces else None
        self.waiting = [each for each in faces if each.partner or now_s - each.seen_s <= _GONE_S]
        for unnamed in self.unnamed(now_s):
            alone = (each for each in self.waiting if now_s - each.landed_s > UNKNOWN_S and not each.partner)
            other = next(filter(unnamed.came_with, alone), None)
            if other and unnamed.card.id in cards and not unnamed.partner:
                unnamed.pair_with(other)

    def next_pair(self, players: Sequence[str], seats: Sequence[Seat], layout: Layout) -> CardPair | None:
        """Return the two cards of these players' hand, once both have names."""
        named = [each for each in self.waiting if each.card.label]
        for each in named:
            if each.partner and each.partner in named:
                return each, each.partner
        if len(free := [each for each in named if not each.partner]) < 2:
            return None
        earlier, later = free[-2:]
        by_one_player = (mover := earlier.mover(seats)) and mover == later.mover(seats)
        if by_one_player and abs(side_lead((earlier, later), players, seats, layout)) < 2 * SURE_LEAD:
            self.waiting.remove(earlier)  # that player has moved cards about, or turned twice
            return None
        return earlier, later


def _is_in_a_heap(card: Card, table: TableState) -> bool:
    """Return whether an outline with no name lies on a named card, as a part of the heap beneath that."""
    return any(each.label and card.is_within(_HEAP_CARDS, each) for each in table.cards)
