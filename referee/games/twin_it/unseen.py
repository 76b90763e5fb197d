"""A card that was slapped before the camera saw its face, and is known only afterwards."""

from dataclasses import replace
from itertools import permutations

from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent, TableState
from referee.slaps.holds import UNSEEN_ID, near

_COVER = 0.5  # of `Contact.cards`, for a card that was not seen; lower, and a slow hand on it makes no claim


def slapped_blind(slap: SlapEvent) -> bool:
    """Return whether one slap is on a card and another, elsewhere, on a place that was hidden."""
    return any(
        _is_unseen(one) and other.cards and other.is_slap and not near(one, other)
        for one, other in permutations(slap.contacts, 2)
    )


def _is_unseen(contact: Contact) -> bool:
    return (contact.blind and contact.outward) or (contact.is_slap and not contact.cards)


def with_twin_from(slap: SlapEvent, later: TableState) -> SlapEvent | None:
    """Return the slap as it must have been, if one of its cards has since turned out to have a twin."""
    known = list(slap.table.designs.values())
    still = {card.id for card in later.cards}
    covered = {card: cover for contact in slap.contacts for card, cover in contact.cards.items()}
    for group in later.layout.groups:
        design = later.designs.get(group[0], "")
        if len(group) <= known.count(design):
            continue
        its = [card for card in covered if card in group or slap.table.designs.get(card) == design]
        for card in sorted(its or covered.keys() - still, key=lambda card: -covered[card]):
            if blind := next(
                (contact for contact in slap.contacts if _is_unseen(contact) and card not in contact.cards), None
            ):
                return _with_card_under(slap, blind, slap.card(card), design)
    return None


def _with_card_under(slap: SlapEvent, blind: Contact, twin: Card, design: str) -> SlapEvent:
    x, y = blind.at
    twin_x, twin_y = twin.middle
    unseen = Card(UNSEEN_ID, tuple((cx + x - twin_x, cy + y - twin_y) for cx, cy in twin.corners))
    layout = slap.table.layout
    table = replace(
        slap.table,
        layout=replace(layout, cards=(*layout.cards, unseen), groups=((twin.id, unseen.id),)),
        designs={**slap.table.designs, twin.id: design, unseen.id: design},
    )
    contacts = tuple(replace(each, cards={unseen.id: _COVER}) if near(each, blind) else each for each in slap.contacts)
    return replace(slap, table=table, contacts=contacts)
