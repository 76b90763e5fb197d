"""The trial slap: what the camera made of the last hands that came down."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.core.seats import hours_apart
from referee.observation.hands import Contact

_ONE_SLAP_S = 1.0
_OTHER_SEAT_HOURS = 2.5
_SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class PracticeSlap:
    id: str
    headline: str
    reason: str


def last_practice_slap(contacts: Sequence[Contact]) -> PracticeSlap | None:
    if not (
        slaps := sorted((contact for contact in contacts if contact.is_slap), key=lambda contact: contact.landed_s)
    ):
        return None
    first, *later = (contact for contact in slaps if contact.landed_s > slaps[-1].landed_s - _ONE_SLAP_S)
    name, side = f"{first.landed_s:.2f}", _SIDES[round(first.clock / 3) % 4]
    rival = next((contact for contact in later if hours_apart(contact.clock, first.clock) > _OTHER_SEAT_HOURS), None)
    if rival is None:
        return PracticeSlap(name, "I saw that slap!", f"It came from the {side} of the picture.")
    if (gap_s := rival.landed_s - first.landed_s) <= first.error_s + rival.error_s:
        return PracticeSlap(name, "I saw you both!", "That was too close to call. In a game, you would get the replay.")
    return PracticeSlap(name, "I saw you both!", f"The hand from the {side} was first, by {gap_s:.2f} seconds.")
