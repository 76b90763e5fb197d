"""Notices each card that leaves its place, and each that comes to one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.core.calls import Call
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card

SAME_PLACE = 0.7
"""In card widths. Lower takes a card that was straightened for one that left."""
_HOLDING = 0.12  # of `Contact.cover`; lower takes a hand beside the card for its taker
_READ_S = 0.4  # a card that was first read so soon after a slap was under it; longer takes in a pile's next card
_HELD_S = 5.0  # before its place showed again; longer takes the hand that laid a card for its taker


@dataclass(frozen=True)
class Stay:
    """A card at one place."""

    card: Card
    role: TwinCard
    design: str | None
    came_s: float
    seen_s: float
    """When no hand last hid it."""

    @property
    def is_free(self) -> bool:
        return self.role.place != Place.WON

    def is_at(self, card: Card) -> bool:
        return self.card.is_within(SAME_PLACE, card)

    def is_same(self, other: "Stay") -> bool:
        """Return whether they are one card, or twins."""
        return self.card.id == other.card.id or (self.design is not None and self.design == other.design)

    def was_slapped(self, call: Call) -> bool:
        return self.came_s < call.time_s + _READ_S and any(self.is_at(race.card) for race in call.races)


@dataclass(frozen=True, eq=False)
class Departure:
    """A stay that has ended."""

    stay: Stay
    gone_s: float
    holders: tuple[Contact, ...]
    """The hands that reached for it lately, the last to let go first."""


class DepartureDetector:
    """Compares each table with the last."""

    def __init__(self) -> None:
        self.stays: dict[int, Stay] = {}
        """Of the cards that lie there, by id."""

    def update(self, roles: CardRoles) -> list[Departure]:
        """Return the cards that have gone since the last table, or have been moved."""
        table = roles.table
        before = self.stays
        self.stays = {}
        for card in table.cards:
            role = roles.card(card.id)
            design = table.designs.get(card.id)
            if (old := before.get(card.id)) and old.is_at(card):
                seen_s = old.seen_s if card.id in table.hidden else table.time_s
                if role.place == Place.TABLE and not old.is_free:  # though its twin has been taken from beside it
                    role = old.role
                self.stays[card.id] = replace(old, role=role, design=design or old.design, seen_s=seen_s)
                del before[card.id]
            else:
                self.stays[card.id] = Stay(card, role, design, table.time_s, table.time_s)
        gone = (replace(stay, design=table.designs.get(card, stay.design)) for card, stay in before.items())
        return [Departure(stay, table.time_s, tuple(_holders(stay, roles))) for stay in gone]


def _holders(stay: Stay, roles: CardRoles) -> Iterator[Contact]:
    for contact in sorted(roles.table.contacts, key=lambda contact: -contact.seen_s):
        lately = contact.landed_s > roles.table.time_s - _HELD_S and contact.seen_s > stay.came_s
        if lately and contact.outward and contact.cover(stay.card) > _HOLDING:
            yield contact
