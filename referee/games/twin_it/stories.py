"""Weighs each way in which the hands on two twins may belong to the players, and lie on each other."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

from referee.core.seats import clock_towards, hours_apart
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card, Layout
from referee.observation.table import SlapEvent
from referee.slaps import holds, order
from referee.slaps.owners import attributions

WAITED_S = 0.2
"""A hand that came so long before any on the twin may have hovered. Lower leaves more too close."""
_ONE_SIDE = 3.0  # times likelier that one side is first on both cards than on one; higher calls fewer splits
_HALF_HEARTED = 0.2  # times as likely that a side which lost both cards slapped only one; higher asks about splits
_MATE_ERROR_S = 0.06  # between the landings of a player's two hands
_EDGE_WIDTHS = 1.3  # of a hand, from a card to the picture's edge, within which a hand from there hardly shows
_OWN_HOURS = 1.5  # from such a card's direction to its owner's arm; higher takes in a neighbour's
_LIKELY_MATE = 2.0  # odds of one that would hardly show, or that seems misplaced; higher leaves more splits too close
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
    weight: float


def stories(slap: SlapEvent, roles: CardRoles, pair: Sequence[int], held: holds.Held) -> Iterator[Story]:
    """Yield every likely story."""
    for owners in attributions(held[0] + held[1], roles.seats, roles.hands):
        sides = {hand: roles.side_of(name) for hand, name in owners.names.items()}
        one_handed = {side for side, count in Counter(sides.values()).items() if count == 1}
        for hands, mate_of, odds in _with_unseen_mates(slap, pair, held, sides):
            names = owners.names | ({_MATE_ID: owners.names[mate_of.hand]} if mate_of else {})
            both_held_s = max(min(contact.landed_s for contact in each) for each in hands)
            chances = [order.chances_lowest(each, slap.frame_s, both_held_s - WAITED_S) for each in hands]
            for one, other in product(*hands):
                first, second = names[one.hand], names[other.hand]
                side = roles.side_of(first)
                outcome = (side, first == second) if side == roles.side_of(second) else None
                prior = _ONE_SIDE * (_HALF_HEARTED if one_handed - {side} else 1) if outcome else 1
                weight = owners.chance * odds * prior * chances[0][one.hand] * chances[1][other.hand]
                yield Story(names, hands, (one, other), outcome, weight)


def owners_are_known(roles: CardRoles, held: holds.Held) -> bool:
    return attributions(held[0] + held[1], roles.seats, roles.hands)[0].chance >= order.SURE


def _with_unseen_mates(
    slap: SlapEvent, pair: Sequence[int], held: holds.Held, sides: Mapping[int, str]
) -> Iterator[tuple[holds.Held, Contact | None, float]]:
    """Yield the hands as they were seen, and then with the mate of each side that shows on only one card.

    A side slaps both cards at once. Each comes with the hand whose mate was added, and its odds against the first.
    """
    yield held, None, 1
    for here, there in permutations((0, 1)):
        card = slap.card(pair[there])
        for side in sorted({sides[each.hand] for each in held[here]} - {sides[each.hand] for each in held[there]}):
            if not (own := [each for each in held[here] if each.is_slap and sides[each.hand] == side]):
                continue
            contact = min(own, key=lambda each: each.landed_s)
            error_s = math.hypot(contact.error_s, _MATE_ERROR_S)
            mate = replace(contact, hand=_MATE_ID, at=card.middle, error_s=error_s, under={}, cards={card.id: 1})
            is_likely = len(own) > 1 or _is_at_own_edge(card, contact, slap.table.layout)
            with_mate = [[*hands, mate] if index == there else hands for index, hands in enumerate(held)]
            yield with_mate, contact, _LIKELY_MATE if is_likely else order.chance_of_a_lost_hand(slap.frame_s)


def _is_at_own_edge(card: Card, contact: Contact, layout: Layout) -> bool:
    """Return whether a card lies at the picture's edge, on the side that a hand's arm comes from."""
    x, y = card.middle
    at_the_edge = min(x, y, layout.width - x, layout.height - y) < _EDGE_WIDTHS * contact.width_px
    clock = clock_towards(x - layout.width / 2, y - layout.height / 2)
    return at_the_edge and hours_apart(clock, contact.clock) < _OWN_HOURS
