"""The replays in memory: the last five scrambles, and the last five other bursts of movement."""

from dataclasses import replace

import msgspec

from tabletop.replays.replay import Replay

_KEPT = 5
_MOST_BYTES = 180_000_000


class Shelf:
    """One thread at a time may change it, and any may read it."""

    def __init__(self) -> None:
        self.replays: tuple[Replay, ...] = ()
        """Newest first."""

    @property
    def last_scramble(self) -> str | None:
        replays = sorted(self.replays, key=lambda replay: not replay.contested)
        return replays[0].sheet.id if replays else None

    def find(self, replay_id: str) -> Replay | None:
        return next((replay for replay in self.replays if replay.sheet.id == replay_id), None)

    def add(self, replay: Replay) -> None:
        replays = [replay, *self.replays]
        scrambles, others = ([each for each in replays if each.contested == kind][:_KEPT] for kind in (True, False))
        kept = [replay, *(each for each in scrambles + others if each is not replay)]
        while len(kept) > 1 and sum(len(still.jpeg) for each in kept for still in each.stills) > _MOST_BYTES:
            kept.pop()
        self.replays = tuple(each for each in replays if each in kept)

    def retitle(self, replay_id: str, headline: str, reason: str) -> Replay | None:
        if old := self.find(replay_id):
            new = replace(old, sheet=msgspec.structs.replace(old.sheet, headline=headline, reason=reason))
            self.replays = tuple(new if each is old else each for each in self.replays)
        return self.find(replay_id)
