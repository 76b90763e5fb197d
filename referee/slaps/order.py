"""Who was first: the odds of each hand on a card being the lowest, from when it landed and how the hands lie."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from referee.core.calls import Race
from referee.core.messages import Message, all_of
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent, TableState

SURE = 0.95
"""The chance from which a ruling is given. Lower leaves fewer too close to call, and gets more wrong."""
LOST_SIGHT = Message("I lost sight of a hand that may have been there first. Watch the replay and decide.")
# These three were fitted to simulated races, so that the odds are near the truth.
_TIMING_FRAMES = 0.3  # the error of a lead, besides the landings' own
_MOST_TIMING_ODDS = 7.0  # since a landing is sometimes taken from the wrong movement
_TIMING_ODDS = 2.0  # for each error's worth of a small lead
_HOVER_ODDS = 1.0  # the most for a hand that came slowly, and so may only have hung over the card
USUAL_FRAME_S = 1 / 30
_UNSEEN_FRAMES = 2.0  # before a gap in the frames, in which a rival's landing would be missed


def race_on(card: Card, contacts: Sequence[Contact], names: Mapping[int, str], frame_s: float) -> Race:
    """Return the hands on a card from the lowest up. `names` gives each hand its player."""
    chances = chances_lowest(contacts, frame_s)
    by_player = Counter[str]()
    for contact in contacts:
        by_player.update({names[contact.hand]: chances[contact.hand]})
    first = max(contacts, key=lambda contact: (by_player[names[contact.hand]], chances[contact.hand]))
    ordered = sorted(contacts, key=lambda contact: (contact is not first, contact.landed_s))
    return Race(card, tuple((names[each.hand], each) for each in ordered), by_player[names[first.hand]] >= SURE)


def first_landing_s(races: Sequence[Race], table: TableState) -> float:
    """Return when the first hand of these races landed, or with none the table's own time.

    A hand that stopped earlier than the one beneath it was still in the air.
    """
    return min((race.hands[0][1].landed_s for race in races), default=table.time_s)


def chances_lowest(contacts: Sequence[Contact], frame_s: float) -> dict[int, float]:
    """Return, by hand, the chance that it lies under all the others."""
    weights = {
        one.hand: math.prod(_chance(odds_under(one, other, frame_s)) for other in contacts if other is not one)
        for one in contacts
    }
    return {hand: weight / sum(weights.values()) for hand, weight in weights.items()}


def odds_under(one: Contact, other: Contact, frame_s: float) -> float:
    """Return the log odds that the first hand had the card before the second."""
    ahead = lead(one, other, frame_s)
    earlier = one if ahead > 0 else other
    return (_MOST_TIMING_ODDS if earlier.is_slap else _HOVER_ODDS) * ahead + seen_under(one, other)


def lead(one: Contact, other: Contact, frame_s: float) -> float:
    """Return from -1 to 1 how plainly the first hand landed before the second."""
    error_s = math.hypot(one.error_s, other.error_s, _TIMING_FRAMES * frame_s)
    return math.tanh(_TIMING_ODDS / _MOST_TIMING_ODDS * (other.landed_s - one.landed_s) / error_s)


def seen_under(one: Contact, other: Contact) -> float:
    """Return the log odds that the first hand lies under the second, by how they look."""
    return one.under.get(other.hand, 0) or -other.under.get(one.hand, 0)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def may_follow_an_unseen_hand(contact: Contact, slap: SlapEvent) -> bool:
    """Return whether it landed so near a gap in the frames that another hand may have landed before it, unseen."""
    lead_s = _UNSEEN_FRAMES * slap.frame_s
    return any(gap.start_s - lead_s < contact.landed_s < gap.shadow_end_s for gap in slap.table.gaps)


def doubt_about(races: Sequence[Race], *, owners_known: bool = True) -> Message:
    """Return why it cannot be said who was first."""
    if rivals := dict.fromkeys(name for race in races if not race.sure for name, _ in race.hands[:2]):
        return Message(
            "{players} landed together, as far as the camera can tell. Watch the replay and decide.",
            players=all_of(rivals),
        )
    if owners_known:
        return LOST_SIGHT
    return Message("An arm came from between two seats, and may be either player's. Watch the replay and decide.")
