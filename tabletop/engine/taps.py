"""Who asks for a change, and whether that only repeats the last one."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from tabletop.storage.entries import MoveSource

# Two people who tap the same thing this close together saw one event. Longer would swallow real repeats.
_AT_ONCE = timedelta(seconds=0.7)


class Stale(Exception):
    """The game has moved on since the screen that asks last saw it."""


@dataclass(frozen=True)
class Sender:
    """A person at a screen, or the camera."""

    source: MoveSource = "person"
    screen: str | None = None
    """Any name that tells one screen from another."""
    seen: str | None = None
    """The revision that it shows: empty with no game, and None to act on whatever stands."""


class Tap(NamedTuple):
    """A change that was asked for."""

    command: object
    """Equal for the same change."""
    sender: Sender
    time: datetime

    def repeats(self, last: "Tap", *, stale: bool) -> bool:
        """Return whether it was aimed at the same revision as the last, or came at once from another screen."""
        screens = {self.sender.screen, last.sender.screen} - {None}
        at_once = len(screens) == 2 and timedelta(0) <= self.time - last.time < _AT_ONCE
        return self.command == last.command and (at_once or (stale and self.sender.seen == last.sender.seen))
