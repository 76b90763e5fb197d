"""The last rulings, each with the frames that led to it, in case somebody reports one. They stay in memory."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from referee.core.messages import Message
from referee.core.seats import Seat
from vision.core.frame_buffer import StoredFrame

_KEPT = 6  # more lets older rulings be reported, and takes memory
_MOST_BYTES = 90_000_000  # less keeps fewer of a sharp camera's
_MOST_OFFERS = 4  # a closed tab never withdraws its own. More serve more tabs at once, and hold more frames


@dataclass(frozen=True, eq=False)
class RulingClip:
    """The frames that led to a ruling, with the state of the game meanwhile."""

    ruling: Message | None
    """None where the camera said nothing."""
    taken: datetime
    frames: Sequence[StoredFrame]
    game_id: str | None
    seats: Sequence[Seat]
    """Empty until they are confirmed."""
    lengths: Sequence[tuple[float, int]]
    """How many entries the game had from each of these moments on."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class RulingClips:
    """The engine's last clips, and those that somebody is looking over."""

    def __init__(self) -> None:
        self.rulings: tuple[RulingClip, ...] = ()
        """Newest first."""
        self._offers: dict[str, tuple[RulingClip, ...]] = {}
        """By the id of their last clip, which no other has. The oldest is first."""

    def add(self, clip: RulingClip) -> None:
        kept = [clip, *self.rulings][:_KEPT]
        while len(kept) > 1 and _bytes_in(kept) > _MOST_BYTES:
            kept.pop()
        self.rulings = tuple(kept)

    def offer(self, just_now: RulingClip) -> tuple[RulingClip, ...]:
        """Return the clips to choose from, which stay while somebody looks them over, however play goes on."""
        self._offers[just_now.id] = (*self.rulings, just_now)
        for old in list(self._offers)[:-_MOST_OFFERS]:
            self.withdraw(old)
        return self._offers[just_now.id]

    def find(self, clip_id: str) -> RulingClip | None:
        return next((each for offer in self._offers.values() for each in offer if each.id == clip_id), None)

    def withdraw(self, offer_id: str | None = None) -> None:
        """Let go of one offer, or with None of all."""
        self._offers = {key: offer for key, offer in self._offers.items() if offer_id not in (None, key)}

    def drop(self) -> None:
        self.rulings = ()
        self.withdraw()


def _bytes_in(clips: Sequence[RulingClip]) -> int:
    """Return their size, counting once the frames that they share."""
    return sum(len(frame.data) for frame in {frame for clip in clips for frame in clip.frames})
