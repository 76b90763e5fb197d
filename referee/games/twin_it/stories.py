"""Weighs each way in which the hands on two twins may belong to the players, and lie on each other.

A story's log odds are the sum of its cues, each times its worth in `story_odds.py`, and those of its owners.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product

from referee.core.cues import Cues, log_odds, ramp
from referee.core.seats import clock_towards, hours_apart
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.story_odds import STORY_ODDS
from referee.observation.hands import Contact
from referee.observation.layout import Card, Layout
from referee.observation.table import SlapEvent
from referee.slaps import holds, order
from referee.slaps.owner_odds import OWNER_ODDS
from referee.slaps.owners import attributions

_WORTHS = STORY_ODDS | OWNER_ODDS
# These only shape the cues. After any change, fit the odds again.
_APART_S = 0.1, 0.3  # between two landings: what counts as none, and as plainly apart
_MATE_ERROR_S = 0.06  # between the landings of a player's two hands
_FULL_COVER = 0.6  # of `Contact.cover`
_PLAINLY_UNDER = 6.0  # of `Contact.under`
_EDGE_WIDTHS = 1.3  # of a hand, from a card to the picture's edge, within which a hand from there hardly shows
_OWN_HOURS = 1.5  # from such a card's direction to its owner's arm
_ARM_WIDTHS = 3.0  # and from which its arm must show
_HIDING_HOURS = 1.8  # between two arms, within which one may lie along the other
_ONE_ARM_HOURS = 1.0  # to either side of a forearm, as seen from its card
_FOREARM_WIDTHS = 1.5  # from a hand's middle
_MATE_ID = -2000

Outcome = tuple[str, bool] | None
"""The side that has both cards, and whether one player does. None if they are split."""


@dataclass(frozen=True)
class Story:
    """Whose the hands on two cards are, and which is lowest on each."""

    names: Mapping[int, str]
    held: holds.Held
    """With any hand that it takes to be there unseen."""
    lowest: tuple[Contact, Contact]
    outcome: Outcome
    cues: tuple[Cues, ...]

    @cached_property
    def weight(self) -> float:
        return math.exp(log_odds(self.cues, _WORTHS))


def stories(slap: SlapEvent, roles: CardRoles, pair: Sequence[int], held: holds.Held) -> Iterator[Story]:
    """Yield every likely story."""
    for owners in attributions(held[0] + held[1], roles.seats, roles.hands):
        sides = {hand: roles.side_of(name) for hand, name in owners.names.items()}
        one_handed = {side for side, count in Counter(sides.values()).items() if count == 1}
        for hands, mate_of, of_mate in _with_unseen_mates(slap, pair, held, sides):
            names = owners.names | ({_MATE_ID: owners.names[mate_of.hand]} if mate_of else {})
            for (one, of_one), (other, of_other) in product(*(_lowest(hands, pair, n, slap.frame_s) for n in (0, 1))):
                first, second = names[one.hand], names[other.hand]
                side = roles.side_of(first)
                outcome = (side, first == second) if side == roles.side_of(second) else None
                together = {
                    "one side": bool(outcome),
                    "a loser slapped only one": bool(outcome and one_handed - {side}),
                    "landed apart": ramp(abs(one.landed_s - other.landed_s), *_APART_S),
                }
                yield Story(names, hands, (one, other), outcome, (*owners.cues, together, of_mate, *of_one, *of_other))


def owners_are_known(roles: CardRoles, held: holds.Held) -> bool:
    return attributions(held[0] + held[1], roles.seats, roles.hands)[0].chance >= order.SURE


def _lowest(held: holds.Held, pair: Sequence[int], index: int, frame_s: float) -> Iterator[tuple[Contact, list[Cues]]]:
    """Yield each hand that may be the lowest on one card, with its cues. An unseen one matters only if it is."""
    there = held[index]
    both_held_s = max(min(contact.landed_s for contact in each) for each in held)

    def off(hand: Contact) -> float:
        return ramp(hand.cards.get(pair[index], 0), _FULL_COVER, 0)

    def against(hand: Contact, other: Contact) -> Cues:
        """One that came gently, or waited until the other card was slapped, may only have hung in the air."""
        later = max(order.lead(other, hand, frame_s), 0)
        waited_s = (both_held_s if other.is_slap else hand.landed_s) - other.landed_s
        return {
            "lies on it": ramp(order.seen_under(other, hand), 0, _PLAINLY_UNDER),
            "landed later": later,
            "later, but that one waited": later * ramp(waited_s, *_APART_S),
            "later, but that one is off the card": later * off(other),
        }

    for hand in [each for each in there if each.hand == _MATE_ID] or there:
        own = {"off its card": off(hand), "drawn back": not hand.outward}
        yield hand, [own, *(against(hand, other) for other in there if other is not hand)]


def _with_unseen_mates(
    slap: SlapEvent, pair: Sequence[int], held: holds.Held, sides: Mapping[int, str]
) -> Iterator[tuple[holds.Held, Contact | None, Cues]]:
    """Yield the hands as they were seen, and then with the mate of each hand that may have one on the other card.

    A side slaps both cards at once. Each comes with the hand whose mate was added, and its cues.
    """
    yield held, None, {}
    for here, there in permutations((0, 1)):
        card = slap.card(pair[there])
        for side in sorted({sides[each.hand] for each in held[here]} - {sides[each.hand] for each in held[there]}):
            if not (own := [each for each in held[here] if each.is_slap and sides[each.hand] == side]):
                continue
            contact = min(own, key=lambda each: each.landed_s)
            error_s = math.hypot(contact.error_s, _MATE_ERROR_S)
            mate = replace(contact, hand=_MATE_ID, at=card.middle, error_s=error_s, under={}, cards={card.id: 1})
            rivals_s = [min((c.landed_s for c in each if sides[c.hand] != side), default=math.inf) for each in held]
            is_raced = rivals_s[here] < math.inf
            margin = _widths_from_own_edge(card, contact, slap.table.layout)
            cues: Cues = {
                "unseen": 1,
                "unseen, with no other race": not is_raced,
                "unseen, under a far earlier rival": is_raced and ramp(rivals_s[here] - rivals_s[there], *_APART_S),
                "unseen at its own edge": margin < _EDGE_WIDTHS,
                "unseen, and so is its arm": _lacks_an_arm(slap, card, held[there], contact)
                * ramp(margin, _EDGE_WIDTHS, _ARM_WIDTHS),
            }
            yield [[*hands, mate] if index == there else hands for index, hands in enumerate(held)], contact, cues


def _widths_from_own_edge(card: Card, contact: Contact, layout: Layout) -> float:
    """Return how far a card lies from the picture's edge, if that is on the side that a hand's arm comes from."""
    x, y = card.middle
    is_own = hours_apart(clock_towards(x - layout.width / 2, y - layout.height / 2), contact.clock) < _OWN_HOURS
    return min(x, y, layout.width - x, layout.height - y) / contact.width_px if is_own else math.inf


def _lacks_an_arm(slap: SlapEvent, card: Card, hands: Sequence[Contact], mate_of: Contact) -> bool:
    """Return whether every arm on a card is that of a known hand, which comes from too far aside to hide another."""
    if not slap.spokes.get(card.id) or mate_of.lifted_s:
        return False
    others = (each for each in hands if not each.lifted_s and hours_apart(each.clock, mate_of.clock) > _HIDING_HOURS)
    known = [_forearm_clock(each, card) for each in others]
    return all(any(hours_apart(spoke, clock) < _ONE_ARM_HOURS for clock in known) for spoke in slap.spokes[card.id])


def _forearm_clock(hand: Contact, card: Card) -> float:
    way = complex(*hand.at) + complex(*hand.axis) * _FOREARM_WIDTHS * hand.width_px - complex(*card.middle)
    return clock_towards(way.real, way.imag)
