"""Gathers the hands that land together, and waits for the last of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from referee.observation.hands import SLAP_SPEED, Contact
from vision.hands.contacts import ContactTrack
from vision.hands.tracker import HandFrame

_SETTLED_S = 0.25  # after the last landing; shorter rules before a late hand is down
_SETTLED_FRAMES = 7  # if that is longer: a slow camera does not see a late hand coming
_LONGEST_WAIT_S = 0.5  # while another hand is still on its way
_TOGETHER_S = 2.5  # hands that land further apart are not one scramble


@dataclass(frozen=True)
class Landing:
    """Hands that have just settled together, with any that still lay there."""

    contacts: tuple[Contact, ...]
    at_once: bool
    """Whether two of them were down at one time."""
    hand_frame: HandFrame
    """In which they had settled."""
    frame_s: float
    is_unfinished: bool = False
    """Whether another hand is still on its way."""


class LandingDetector:
    """A detector of landings, each of which it reports once."""

    def __init__(self) -> None:
        self._reported: set[ContactTrack] = set()

    def update(
        self, contacts: Mapping[ContactTrack, Contact], now: HandFrame, frame_s: float, *, last: bool = False
    ) -> Landing | None:
        """Return the hands that have just settled, if any. After the `last` frame, none is waited for."""
        landings_s = [track.landed_s for track in contacts if track not in self._reported]
        if not landings_s or not (last or _have_settled(landings_s, now, frame_s)):
            return None
        self._reported = set(contacts)
        first_s = min(landings_s)
        together = [each for each in contacts if each.landed_s > first_s - _TOGETHER_S and each.ended_s > first_s]
        at_once = any(_overlap(*two) for two in combinations(together, 2))
        down = {contact.hand for track, contact in contacts.items() if track.ended_s > now.time_s}
        is_unfinished = not last and any(hand.outward and hand.hand not in down for hand in now.hands)
        return Landing(tuple(contacts[track] for track in together), at_once, now, frame_s, is_unfinished)


def _have_settled(landings_s: Sequence[float], now: HandFrame, frame_s: float) -> bool:
    coming = any(hand.speed > SLAP_SPEED and hand.outward for hand in now.hands)
    settled_s = min(max(_SETTLED_FRAMES * frame_s, _SETTLED_S), _LONGEST_WAIT_S)
    waited = now.time_s - max(landings_s) > (_LONGEST_WAIT_S if coming else settled_s)
    return waited or now.time_s - min(landings_s) > 2 * _LONGEST_WAIT_S


def _overlap(one: ContactTrack, other: ContactTrack) -> bool:
    return min(one.ended_s, other.ended_s) > max(one.landed_s, other.landed_s)
