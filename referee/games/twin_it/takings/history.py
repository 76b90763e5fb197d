"""Remembers where each card has lately lain, and where each hand has landed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card

SAME_PLACE = 0.7
"""In card widths. Lower takes a card that was straightened for one that left."""
TOUCHING = 0.12
"""Of `Contact.cover`. Lower takes a hand that rests beside a card for one that moves it."""
HOLDING = 0.3
"""The same. Lower takes a hand beside a card for one on it."""
_LAID_S = -0.2, 1.0  # from a hand's landing, and from its leaving, until its card is read
_READ_S = 0.4  # a card that was first read so soon after a landing was under it; longer takes in a pile's next card
_SHOWN_S = -0.1, 0.8  # the same after the hand has left: for any card, and for one on a place that was bare
_REPLACED_S = 1.5  # a card that shows so soon in another's place was not flipped there
_FLIP_S = 1.5, 0.4, -1.0  # from a pile's showing its next card until the flipped one is read: most, usual and least
_BLUR_S = 0.3  # by which a pile may still seem to show a card that has been laid
_KEPT_S = 30.0


@dataclass(eq=False)
class Stay:
    """A card at one place."""

    card: Card
    role: TwinCard
    """What it was before any slap on it, whatever the call on that has made of it."""
    design: str | None
    came_s: float
    seen_s: float
    """When no hand last hid it."""
    is_laid: bool
    """Whether it came loose to a bare place, as a flipped card does."""
    gone_s: float = math.inf

    @property
    def is_free(self) -> bool:
        return self.role.place != Place.WON

    @property
    def is_on_pile(self) -> bool:
        return self.role.place == Place.PILE

    @property
    def has_gone(self) -> bool:
        return self.gone_s < math.inf

    def is_at(self, card: Card) -> bool:
        return self.card.is_within(SAME_PLACE, card)

    def is_twin(self, other: "Stay") -> bool:
        return self.design is not None and self.design == other.design

    def is_same(self, other: "Stay") -> bool:
        """Return whether they are one card, or twins."""
        return self.card.id == other.card.id or self.is_twin(other)

    def was_laid_by(self, hand: Contact) -> bool:
        is_timely = hand.landed_s + _LAID_S[0] < self.came_s < hand.seen_s + _LAID_S[1]
        return is_timely and hand.cover(self.card) > TOUCHING

    def was_slapped_by(self, hand: Contact) -> bool:
        return hand.is_slap and hand.landed_s > self.came_s and hand.cover(self.card) > HOLDING

    def lay_at(self, time_s: float) -> bool:
        return self.came_s - _READ_S < time_s < self.gone_s

    def lay_under(self, hand: Contact) -> bool:
        """Return whether it lay anywhere while a hand did. One that had just been laid shows only afterwards."""
        return hand.landed_s < self.gone_s and self.came_s < max(
            hand.landed_s + _READ_S, hand.seen_s + _SHOWN_S[self.is_laid]
        )


@dataclass(eq=False)
class History:
    """The cards and the hands of the last half minute."""

    stays: list[Stay] = field(default_factory=list)
    """In the order in which they began."""
    contacts: dict[tuple[int, float], Contact] = field(default_factory=dict)
    """By `Contact.key`, each as it was last known."""
    flips: dict[Stay, Stay] = field(default_factory=dict)
    """Each card that was flipped, with the top of the pile that it came from."""

    @property
    def lying(self) -> list[Stay]:
        return [stay for stay in self.stays if not stay.has_gone]

    def update(self, roles: CardRoles) -> None:
        """Take in the latest table."""
        table = roles.table
        now_s = table.time_s
        self.contacts = {key: each for key, each in self.contacts.items() if each.landed_s > now_s - _KEPT_S}
        self.contacts |= {contact.key: contact for contact in table.contacts}
        self.stays = [stay for stay in self.stays if stay.gone_s > now_s - _KEPT_S]
        cards = {card.id: card for card in table.cards}
        for stay in self.lying:
            card_id = stay.card.id
            stay.design = table.designs.get(card_id, stay.design)
            if card_id not in cards or not stay.is_at(cards[card_id]):
                stay.gone_s = now_s
                continue
            del cards[card_id]
            stay.seen_s = stay.seen_s if card_id in table.hidden else now_s
            role = roles.card(card_id)
            is_unpaired = not stay.is_free and role.place == Place.TABLE  # its twin was taken from beside it
            if role != stay.role and not is_unpaired and not any(map(stay.was_slapped_by, table.contacts)):
                stay.role = role
                stay.is_laid &= role.place == Place.TABLE
        left = [stay for stay in self.stays if now_s - _REPLACED_S < stay.gone_s <= now_s]
        for card in cards.values():
            role = roles.card(card.id)
            is_laid = role.place == Place.TABLE and not any(stay.is_at(card) for stay in left)
            self.stays.append(Stay(card, role, table.designs.get(card.id), now_s, now_s, is_laid))
        self.flips = dict(_flips(self.stays))


def _flips(stays: Sequence[Stay]) -> Iterator[tuple[Stay, Stay]]:
    most_s, usual_s, least_s = _FLIP_S
    tops = [stay for stay in stays if stay.is_on_pile and stay.has_gone]
    for laid in (stay for stay in stays if stay.is_laid):
        timely = (top for top in tops if least_s < laid.came_s - top.gone_s < most_s)
        if others := [top for top in timely if top.seen_s < laid.came_s + _BLUR_S and not top.is_same(laid)]:
            yield laid, min(others, key=lambda top: abs(laid.came_s - top.gone_s - usual_s))
