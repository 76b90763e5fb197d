"""Weighs each way in which the hands on two twins may belong to the players, and lie on each other."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from referee.core.seats import clock_towards, hours_apart
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.table import SlapEvent
from referee.slaps import holds, order
from referee.slaps.owners import attributions

WAITED_S = 0.2
"""A hand that came so long before any on the twin may have hovered. Lower leaves more too close."""
_ONE_SIDE = 3.0  # times likelier that one side is first on both cards than on one; higher calls fewer splits
_HALF_HEARTED = 0.2  # times as likely that a side which lost both cards slapped only one; higher asks about splits
_MATE_ERROR_S = 0.06  # between the landings of a player's two hands
_EDGE_WIDTHS = 1.3  # of a hand, from a card to the picture's edge, within which a hand from there hardly shows
_OWN_HOURS = 1.5  # from such a card to where a player's arm comes from; higher takes in the neighbour's pile
_UNSEEN_AT_THE_EDGE = 2.0  # odds that a player's other hand is there; higher gives more true splits to that player
_UNSEEN_ID = -2000
_U = 1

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
    """Yield every likely story. A side slaps with two hands at once, so one that shows alone may have an unseen mate."""
    for owners in attributions(held[0] + held[1], roles.seats, slap.earlier):
        sides = {hand: roles.side_of(name) for hand, name in owners.names.items()}
        counts = Counter(sides.values())
        alone = {side for side, count in counts.items() if count == 1}
        readings = [(held, owners.names, owners.chance)]
        for here, there in ((0, 1), (1, 0)):
            for contact in (each for each in held[here] if each.is_slap and sides[each.hand] in alone):
                mate, odds = _mate(contact, slap, pair[there])
                with_mate = [[*hands, mate] if index == there else hands for index, hands in enumerate(held)]
                readings.append(
                    (with_mate, owners.names | {mate.hand: owners.names[contact.hand]}, owners.chance * odds)
                )
        for hands, names, weight in readings:
            both_held_s = max(min(contact.landed_s for contact in each) for each in hands)
            chances = [order.chances_lowest(each, slap.frame_s, both_held_s - WAITED_S) for each in hands]
            for one, other in product(*hands):
                first, second = names[one.hand], names[other.hand]
                side = roles.side_of(first)
                outcome = (side, first == second) if side == roles.side_of(second) else None
                prior = _ONE_SIDE * (_HALF_HEARTED if alone - {side} else 1) if outcome else 1
                likelihood = chances[0][one.hand] * chances[1][other.hand]
                yield Story(names, hands, (one, other), outcome, weight * prior * likelihood)


def _mate(contact: Contact, slap: SlapEvent, card_id: int) -> tuple[Contact, float]:
    """Return a hand's mate on another card, and the odds that it lies there unseen."""
    x, y = slap.card(card_id).middle
    layout = slap.table.layout
    margin_px = min(x, y, layout.width - x, layout.height - y)
    is_own_edge = hours_apart(clock_towards(x - layout.width / 2, y - layout.height / 2), contact.clock) < _OWN_HOURS
    at_the_edge = is_own_edge and margin_px < _EDGE_WIDTHS * contact.width_px
    mate = replace(
        contact,
        hand=_UNSEEN_ID,
        at=(x, y),
        error_s=math.hypot(contact.error_s, _MATE_ERROR_S),
        under={},
        cards={card_id: 1},
    )
    return mate, _UNSEEN_AT_THE_EDGE if at_the_edge else _U * order.chance_of_a_lost_hand(slap.frame_s)
