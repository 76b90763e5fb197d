"""The replays in memory: the last five scrambles, and the last five other bursts of movement."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from msgspec import structs

from referee.core.messages import Message
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.replays.store import ReplayError, ReplayStore

_KEPT = 5
_DISPUTE_LASTS = timedelta(seconds=60)  # longer answers "Who was first?" with an older contest
_MOST_BYTES = 180_000_000


class ReplayCache:
    """The engine's recent replays. Those of disputes go on to the `store`."""

    def __init__(self, store: ReplayStore) -> None:
        self.store = store
        self.replays: tuple[Replay, ...] = ()
        """Newest first."""
        self.asked: tuple[str, int] | None = None
        """The replay that was last asked for, which every screen shows, and how many have been."""

    @property
    def last_scramble(self) -> str | None:
        """The last contest, unless the table has been busy for long since. Else the last burst."""
        replays = self.replays
        lately = (
            each for each in replays if each.contested and replays[0].info.taken - each.info.taken < _DISPUTE_LASTS
        )
        return next(lately, replays[0]).info.id if replays else None

    def ask(self) -> str | None:
        """Have every screen show the `last_scramble`, and return its id."""
        if replay_id := self.last_scramble:
            self.asked = replay_id, self.asked[1] + 1 if self.asked else 1
        return replay_id

    def drop(self, game_id: str | None = None) -> None:
        """Drop one game's replays, or with None all."""
        self.replays = tuple(each for each in self.replays if game_id not in (None, each.game_id))

    def add(self, replay: Replay, *, keep: bool) -> None:
        """Hold a replay as the newest, and with `keep` store it too."""
        replay = replace(replay, info=structs.replace(replay.info, outlines=self.store.outlines))
        replays = [replay, *(each for each in self.replays if each.info.id != replay.info.id)]
        scrambles, others = ([each for each in replays if each.contested == kind][:_KEPT] for kind in (True, False))
        kept = [replay, *(each for each in scrambles + others if each is not replay)]
        while len(kept) > 1 and sum(len(frame.data) for each in kept for frame in each.frames) > _MOST_BYTES:
            kept.pop()
        self.replays = tuple(each for each in replays if each in kept)
        if keep and replay.game_id:
            self.store.keep(replay.game_id, replay)

    def retitle(self, replay_id: str, headline: Message, reason: Message, game_id: str | None) -> None:
        """Give a replay the words of a changed ruling, which makes it a dispute."""
        with suppress(ReplayError):  # it has none, or has one no longer
            replay = (find(self.replays, replay_id) or self.store.open(replay_id)).titled(headline, reason)
            self.replays = tuple(replay if each.info.id == replay_id else each for each in self.replays)
            if game_id:
                self.store.keep(game_id, replay)


def find(replays: Iterable[Replay], replay_id: str) -> Replay | None:
    return next((replay for replay in replays if replay.info.id == replay_id), None)
