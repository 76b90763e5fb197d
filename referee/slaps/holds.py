"""Which hands hold which card."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from referee.core.calls import Race
from referee.core.seats import hours_apart
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent
from referee.slaps import order

_HOLDING = 0.06  # of `Contact.cards`: a hand that covers a card less only brushes it
_OF_THE_BEST = 0.35  # the same, as a share of the best hand's cover; higher drops a hand that lies beneath
_HELD_S = 0.1  # both cards at once; lower takes a passing hand for a claim
_UNSEEN_S = 0.5  # for which a hand that was not seen to leave is taken to stay; longer joins two moves in one claim
_PASSING_S = 0.35  # a hand that makes way within this only laid the card; higher drops a quick true slap
_IDLE_S = 0.3  # before a slap; lower drops a slow hand that the slap came to hide
_AIMED_AHEAD = 0.9  # hand widths from a hand's middle to its card, between a palm's and a hidden hand's
_SHORT_BY = 1.8  # by which that may be out; higher adds hands that missed
_WIDE_BY = 1.1  # the same, to either side
_ONE_SPELL_S = 0.6  # slaps within this of one belong together; higher mixes two scrambles
_ONE_PLAYER_HOURS = 1.3  # between one player's arms; higher joins neighbours
_SPARE = 0.5  # of its cover of one card, that a spare hand needs of the twin; lower hands it a card that it missed
_SAME_PLACE = 0.5  # card widths; higher takes a slap on a neighbour for the last one again
_NEAR = 1.1  # hand widths between two hands on one card; higher joins the hands on neighbouring cards
SQUARELY = 0.3
"""Of `Contact.cover`. Lower takes more leaning and hovering for claims."""
UNSEEN_ID = -1000
"""Of a card that is known only by the hands on it."""

Held = list[list[Contact]]
"""The hands on each of two cards."""


def without_passers(slap: SlapEvent) -> SlapEvent:
    """Return the slap with each hand's last claim, or else its last reach, less those that left as others came.

    The hand that laid the card is one of those, and so is a slow one that was drawn back, or lost, before the slap.
    """
    twins = {card for group in slap.table.layout.groups for card in group}

    def is_claim(contact: Contact) -> bool:
        return contact.is_slap and bool(contact.cards) and best_covered(contact) in twins

    in_order = sorted(slap.contacts, key=lambda contact: (is_claim(contact), contact.outward, contact.landed_s))
    contacts = {contact.hand: contact for contact in in_order}.values()

    def passed(contact: Contact) -> bool:
        idle_since_s = contact.seen_s if contact.outward else contact.landed_s
        is_idle = not (contact.is_slap or order.may_follow_an_unseen_hand(contact, slap))
        stale_s = idle_since_s + _IDLE_S if is_idle else max(contact.seen_s, contact.landed_s) + 2 * _UNSEEN_S
        if any(each.is_slap and each.landed_s > stale_s for each in contacts):
            return True
        if contact.lifted_s is None:
            return False
        later = [each for each in contacts if each.landed_s > contact.landed_s and near(each, contact)]
        gave_way = any((each.lifted_s or math.inf) > contact.lifted_s + _HELD_S for each in later)
        return contact.lifted_s - contact.landed_s < (_PASSING_S if gave_way else _HELD_S)

    return replace(slap, contacts=tuple(contact for contact in contacts if not passed(contact)))


def on_each(contacts: Sequence[Contact], pair: Sequence[Card]) -> Held:
    """Return the hands on each of two cards.

    A hand that covers both holds the nearer. Empty unless both are held at once.
    """
    held: Held = [[], []]
    for contact in contacts:
        covers = [contact.cards.get(card.id, 0) for card in pair]
        if max(covers) > _HOLDING:
            held[covers[1] > covers[0]].append(contact)
    _share_out(held, [card.id for card in pair])
    for index, card in enumerate(pair):
        best = max((contact.cards[card.id] for contact in held[index]), default=0)
        held[index] = [each for each in held[index] if each.cards[card.id] > _OF_THE_BEST * best]
    holders = held[0] + held[1]
    for contact in contacts:
        with_them = any(abs(each.landed_s - contact.landed_s) < _ONE_SPELL_S and each.is_slap for each in holders)
        misses = [_miss(contact, card) for card in pair]
        if contact.is_slap and contact not in holders and with_them and min(misses) < 1:
            held[misses[1] < misses[0]].append(contact)
    return held if any(together(one, other) for one in held[0] for other in held[1]) else []


def _miss(contact: Contact, card: Card) -> float:
    """Return under 1 if a slap was meant for the card. A hand that is hidden as it lands seems to stop short."""
    offset = contact.offset_to(card)
    return math.hypot((offset.real - _AIMED_AHEAD) / _SHORT_BY, offset.imag / _WIDE_BY)


def _share_out(held: Held, pair: Sequence[int]) -> None:
    """Move a player's spare hand to the other card.

    Twins that lie side by side are both under each hand, and a player gives one hand to each.
    """
    for (here, card), (there, twin) in permutations(zip(held, pair, strict=True)):
        for two in [two for two in combinations(here, 2) if from_one_side(*two)]:
            nearer = max(two, key=lambda contact: contact.cards.get(twin, 0) - contact.cards[card])
            spare = all(contact in here for contact in two) and nearer.cards.get(twin, 0) > _SPARE * nearer.cards[card]
            if spare and not any(from_one_side(nearer, other) for other in there):
                here.remove(nearer)
                there.append(nearer)


def from_one_side(one: Contact, other: Contact) -> bool:
    return hours_apart(one.clock, other.clock) < _ONE_PLAYER_HOURS


def together(one: Contact, other: Contact) -> bool:
    """Return whether two hands lay there at one time."""
    ended_s = min(each.lifted_s or each.seen_s + _UNSEEN_S for each in (one, other))
    return ended_s - max(one.landed_s, other.landed_s) > _HELD_S


def best_covered(contact: Contact) -> int:
    """Return the id of the card that a hand covers most squarely."""
    return max(contact.cards, key=contact.cards.__getitem__)


def busiest_places(slap: SlapEvent) -> list[tuple[Card, list[Contact]]]:
    """Return the two places with most hands, each as the card there or else as a square, with those hands."""
    landed = sorted((contact for contact in slap.contacts if contact.outward), key=lambda contact: -contact.landed_s)
    slaps = [contact for contact in landed if contact.is_slap]
    spells = ([other for other in slaps if abs(other.landed_s - one.landed_s) < _ONE_SPELL_S] for one in slaps)
    places: list[list[Contact]] = []
    for contact in {contact.hand: contact for contact in max(spells, key=len, default=landed[:1])}.values():
        if place := next((place for place in places if near(place[0], contact)), None):
            place.append(contact)
        else:
            places.append([contact])
    return [(_card_under(slap, place[0]), place) for place in sorted(places, key=len, reverse=True)[:2]]


def _card_under(slap: SlapEvent, contact: Contact) -> Card:
    if contact.cards:
        return slap.card(best_covered(contact))
    x, y = contact.at
    half = contact.width_px / 3
    return Card(UNSEEN_ID, ((x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)))


def at_same_place(races: Sequence[Race], others: Sequence[Race]) -> bool:
    return all(any(race.card.is_within(_SAME_PLACE, other.card) for other in others) for race in races)


def near(one: Contact, other: Contact) -> bool:
    return math.dist(one.at, other.at) < _NEAR * one.width_px
