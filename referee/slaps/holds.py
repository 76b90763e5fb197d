"""Which hands hold which card, and which of them is lowest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from referee.core.calls import Race
from referee.core.seats import hours_apart
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent

_HOLDING, _OF_THE_BEST = 0.06, 0.35  # of `Contact.cards`: a hand that covers a card less only brushes it
_HELD_S = 0.1  # both cards at once
_PASSING_S = 0.35
# Frames between two landings that settle their order: by time alone, and when the later is seen to lie on top.
_CLEAR_FRAMES, _STACKED_FRAMES = 2.0, 1.1
_CLEAR_ERRORS, _STACKED_ERRORS = 1.5, 1.2  # and so many times the uncertainty of the gap
_SHORT_BY, _WIDE_BY = 2.8, 0.8  # hand widths
_HOVERED_S = 0.15
_ONE_SPELL_S, _WITH_S = 0.5, 0.3
_ONE_PLAYER_HOURS = 1.3
UNSEEN_ID = -1000


def without_passers(slap: SlapEvent) -> SlapEvent:
    """Each hand's last rest, less those that left again as others came, like the hand that laid the card."""
    contacts = {
        contact.hand: contact for contact in sorted(slap.contacts, key=lambda contact: contact.landed_s)
    }.values()

    def passed(contact: Contact) -> bool:
        if contact.lifted_s is None:
            return False
        stayers = [t for t in contacts if (t.lifted_s or math.inf) > contact.lifted_s + _HELD_S and near(t, contact)]
        gave_way = any(other.landed_s > contact.landed_s for other in stayers)
        return contact.lifted_s - contact.landed_s < (_PASSING_S if gave_way else _HELD_S)

    return replace(slap, contacts=tuple(contact for contact in contacts if not passed(contact)))


def on_each(contacts: Sequence[Contact], pair: Sequence[int]) -> list[list[Contact]]:
    """The hands on each of two cards. A hand that covers both holds the nearer. Empty unless both are held at once."""
    held: list[list[Contact]] = [[], []]
    for contact in contacts:
        covers = [contact.cards.get(card, 0) for card in pair]
        if max(covers) > _HOLDING:
            held[covers[1] > covers[0]].append(contact)
    _share_out(held, pair)
    for index, card in enumerate(pair):
        best = max((contact.cards[card] for contact in held[index]), default=0)
        held[index] = [t for t in held[index] if t.cards[card] > _OF_THE_BEST * best or t.under]
    for contact in [contact for contact in contacts if contact.is_slap and not any(contact in each for each in held)]:
        if beneath := next((each for each in held if any(_reaches_under(contact, upper) for upper in each)), None):
            beneath.append(contact)
    return held if any(together(one, other) for one in held[0] for other in held[1]) else []


def _share_out(held: list[list[Contact]], pair: Sequence[int]) -> None:
    """Twins that lie side by side are both under each hand, and a player gives one hand to each."""
    for (here, card), (there, twin) in permutations(zip(held, pair, strict=True)):
        for two in [two for two in combinations(here, 2) if _from_one_side(*two)]:
            nearer = max(two, key=lambda contact: contact.cards.get(twin, 0) - contact.cards[card])
            spare = all(contact in here for contact in two) and nearer.cards.get(twin, 0) > 0.5 * nearer.cards[card]
            if spare and not any(_from_one_side(nearer, other) for other in there):
                here.remove(nearer)
                there.append(nearer)


def _from_one_side(one: Contact, other: Contact) -> bool:
    return hours_apart(one.clock, other.clock) < _ONE_PLAYER_HOURS


def _reaches_under(contact: Contact, upper: Contact) -> bool:
    """A hand that is hidden as it lands seems to stop short. If it slapped towards a holder, it is there too."""
    x, y = ((upper.at[index] - contact.at[index]) / contact.width_px for index in (0, 1))
    ahead, aside = -x * contact.axis[0] - y * contact.axis[1], abs(x * contact.axis[1] - y * contact.axis[0])
    aimed = contact.hidden and 0 < ahead < _SHORT_BY and aside < _WIDE_BY
    return (aimed or upper.hand in contact.under) and abs(upper.landed_s - contact.landed_s) < _WITH_S


def together(one: Contact, other: Contact) -> bool:
    return min(one.lifted_s or math.inf, other.lifted_s or math.inf) - max(one.landed_s, other.landed_s) > _HELD_S


def is_under(one: Contact, other: Contact, frame_s: float) -> bool:
    """Whether the evidence shows that one hand had the card before the other."""
    lead_s = other.landed_s - one.landed_s
    error_s = math.hypot(one.error_s, other.error_s)
    if other.hand in one.under and lead_s < -_HOVERED_S * (2 if other.is_slap else 1) - error_s:
        return True  # it was still long before, and yet lies on top: it hung over the card
    if one.hand in other.under:
        return one.is_slap and lead_s > _CLEAR_FRAMES * frame_s + 2 * error_s
    if other.hand in one.under:
        return lead_s > max(_STACKED_FRAMES * frame_s, _STACKED_ERRORS * error_s)
    return lead_s > max(_CLEAR_FRAMES * frame_s, _CLEAR_ERRORS * error_s)


def may_follow_an_unseen_hand(contact: Contact, slap: SlapEvent) -> bool:
    """Return whether it landed so near a gap in the frames that another hand may have landed before it, unseen."""
    lead_s = _CLEAR_FRAMES * slap.frame_s
    return any(gap.start_s - lead_s < contact.landed_s < gap.shadow_end_s for gap in slap.table.gaps)


def maybe_lowest(contacts: Sequence[Contact], frame_s: float) -> list[Contact]:
    lowest = [one for one in contacts if not any(is_under(other, one, frame_s) for other in contacts)]
    return sorted(lowest or contacts, key=lambda contact: contact.landed_s)


def busiest_places(slap: SlapEvent) -> list[tuple[Card, list[Contact]]]:
    """At most two, each as the card there or else as a square under the hands, with the hands that landed on it."""
    landed = sorted((contact for contact in slap.contacts if contact.outward), key=lambda contact: -contact.landed_s)
    slaps = [contact for contact in landed if contact.is_slap]
    spells = ([t for t in slaps if abs(t.landed_s - each.landed_s) < _ONE_SPELL_S] for each in slaps)
    places: list[list[Contact]] = []
    for contact in {contact.hand: contact for contact in max(spells, key=len, default=landed[:1])}.values():
        if place := next((place for place in places if near(place[0], contact)), None):
            place.append(contact)
        else:
            places.append([contact])
    return [(_card_under(slap, place[0]), place) for place in sorted(places, key=len, reverse=True)[:2]]


def _card_under(slap: SlapEvent, contact: Contact) -> Card:
    if contact.cards:
        return slap.card(max(contact.cards, key=contact.cards.__getitem__))
    (x, y), half = contact.at, contact.width_px / 3
    return Card(UNSEEN_ID, ((x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)))


def at_same_place(races: Sequence[Race], others: Sequence[Race]) -> bool:
    return all(any(math.dist(a.card.middle, b.card.middle) < a.card.width_px / 2 for b in others) for a in races)


def near(one: Contact, other: Contact) -> bool:
    return math.dist(one.at, other.at) < 1.1 * one.width_px
