"""Who was first: which of the hands on one card is lowest, by when each landed and which is seen to lie on top."""

import math
from collections.abc import Mapping, Sequence

from referee.core.calls import Race
from referee.core.messages import Message, all_of
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.observation.table import SlapEvent

# The lead that settles the order of two landings. Lower leaves fewer too close to call, and gets more wrong.
_CLEAR_FRAMES = 2.0  # by time alone
_CLEAR_ERRORS = 1.5  # and so many times the uncertainty of the lead
_STACKED_FRAMES = 1.1  # when the later hand is seen to lie on top
_STACKED_ERRORS = 1.2
_CONTRARY_ERRORS = 2  # on top of `_CLEAR_FRAMES`, when the earlier hand is seen to lie on top
_HOVERED_S = 0.15  # a hand on top that was still for so much longer only hung over the card


def race_on(card: Card, contacts: Sequence[Contact], names: Mapping[int, str], frame_s: float) -> Race:
    """Return the hands on a card from the lowest up. `names` gives each hand its player."""
    lowest = maybe_lowest(contacts, frame_s)
    ordered = sorted(contacts, key=lambda contact: (contact not in lowest, contact.landed_s))
    sure = len({names[contact.hand] for contact in lowest}) == 1
    return Race(card, tuple((names[contact.hand], contact) for contact in ordered), sure)


def maybe_lowest(contacts: Sequence[Contact], frame_s: float) -> list[Contact]:
    """Return the hands that no other is surely under, the earliest first."""
    lowest = [one for one in contacts if not any(_is_under(other, one, frame_s) for other in contacts)]
    return sorted(lowest or contacts, key=lambda contact: contact.landed_s)


def _is_under(one: Contact, other: Contact, frame_s: float) -> bool:
    """Return whether the evidence shows that one hand had the card before the other."""
    lead_s = other.landed_s - one.landed_s
    error_s = math.hypot(one.error_s, other.error_s)
    if other.hand in one.under and lead_s < -_HOVERED_S * (2 if other.is_slap else 1) - error_s:
        return True  # it was still long before, and yet lies on top: it hung over the card
    if one.hand in other.under:
        return one.is_slap and lead_s > _CLEAR_FRAMES * frame_s + _CONTRARY_ERRORS * error_s
    if other.hand in one.under:
        return lead_s > max(_STACKED_FRAMES * frame_s, _STACKED_ERRORS * error_s)
    return lead_s > max(_CLEAR_FRAMES * frame_s, _CLEAR_ERRORS * error_s)


def may_follow_an_unseen_hand(contact: Contact, slap: SlapEvent) -> bool:
    """Return whether it landed so near a gap in the frames that another hand may have landed before it, unseen."""
    lead_s = _CLEAR_FRAMES * slap.frame_s
    return any(gap.start_s - lead_s < contact.landed_s < gap.shadow_end_s for gap in slap.table.gaps)


def doubt_about(races: Sequence[Race]) -> Message:
    """Return why it cannot be said who was first."""
    if rivals := dict.fromkeys(name for race in races if not race.sure for name, _ in race.hands[:2]):
        return Message(
            "{players} landed together, as far as the camera can tell. Watch the replay and decide.",
            players=all_of(rivals),
        )
    return Message("An arm came from between two seats, and may be either player's. Watch the replay and decide.")
