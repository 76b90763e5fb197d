"""The replays in memory: the last five scrambles, and the last five other bursts of movement."""

import threading
from datetime import timedelta

from tabletop.evidence.replays.replay import Replay

_KEPT = 5
_ARGUMENT = timedelta(seconds=60)
_MOST_BYTES = 180_000_000


class ReplayCache:
    """For any thread."""

    def __init__(self) -> None:
        self.replays: tuple[Replay, ...] = ()
        """Newest first."""
        self._lock = threading.Lock()
        self.asked: tuple[str, int] | None = None
        """The replay that was last asked for, which every screen shows, and how many have been."""

    @property
    def last_scramble(self) -> str | None:
        """The last contest, unless the table has been busy for long since. Else the last burst."""
        if not (replays := self.replays):
            return None
        lately = (each for each in replays if each.contested and replays[0].sheet.taken - each.sheet.taken < _ARGUMENT)
        return next(lately, replays[0]).sheet.id

    def ask(self) -> str | None:
        """Who was first?"""
        if replay_id := self.last_scramble:
            self.asked = replay_id, self.asked[1] + 1 if self.asked else 1
        return replay_id

    def drop(self, game_id: str | None = None) -> None:
        """One game's, or with None all."""
        with self._lock:
            self.replays = tuple(each for each in self.replays if game_id not in (None, each.game_id))

    def find(self, replay_id: str) -> Replay | None:
        return next((replay for replay in self.replays if replay.sheet.id == replay_id), None)

    def add(self, replay: Replay) -> None:
        with self._lock:
            replays = [replay, *(each for each in self.replays if each.sheet.id != replay.sheet.id)]
            scrambles, others = ([each for each in replays if each.contested == kind][:_KEPT] for kind in (True, False))
            kept = [replay, *(each for each in scrambles + others if each is not replay)]
            while len(kept) > 1 and sum(len(still.held) for each in kept for still in each.stills) > _MOST_BYTES:
                kept.pop()
            self.replays = tuple(each for each in replays if each in kept)

    def revise(self, replay: Replay) -> None:
        with self._lock:
            self.replays = tuple(replay if each.sheet.id == replay.sheet.id else each for each in self.replays)
