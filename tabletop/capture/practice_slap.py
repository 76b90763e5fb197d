"""The practice slap of the set-up: what the camera made of the last hands that came down."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from referee.core.messages import Message
from referee.core.seats import hours_apart
from referee.observation.hands import Contact

_ONE_SLAP_S = 1.0  # longer joins one try to the last
_OTHER_SEAT_HOURS = 2.5  # less takes one player's two hands for rivals
_SIDES = Message("from the top"), Message("from the right"), Message("from the bottom"), Message("from the left")


@dataclass(frozen=True)
class PracticeSlap:
    """What to say of one try."""

    id: str
    headline: Message
    reason: Message


def last_practice_slap(contacts: Sequence[Contact]) -> PracticeSlap | None:
    slaps = sorted((each for each in contacts if each.is_slap), key=attrgetter("landed_s"))
    if not slaps:
        return None
    first, *later = (each for each in slaps if each.landed_s > slaps[-1].landed_s - _ONE_SLAP_S)
    side = _SIDES[round(first.clock / 3) % 4]
    rival = next((each for each in later if hours_apart(each.clock, first.clock) > _OTHER_SEAT_HOURS), None)
    if rival is None:
        reason = Message("It came {from_side} of the picture.", from_side=side)
    elif (gap_s := rival.landed_s - first.landed_s) <= first.error_s + rival.error_s:
        reason = Message("That was too close to call. In a game, you would get the replay.")
    else:
        reason = Message("The hand {from_side} was first, by {seconds:.2f} seconds.", from_side=side, seconds=gap_s)
    headline = Message("I saw you both!") if rival else Message("I saw that slap!")
    return PracticeSlap(f"{first.landed_s:.2f}", headline, reason)
