"""The replays in memory: the last five scrambles, and the last five other bursts of movement."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

from msgspec import structs

from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.replays.store import ReplayStore

_KEPT = 5  # of each kind; more lets older ones be watched, and takes memory
_DISPUTE_LASTS = timedelta(seconds=60)  # longer answers "Who was first?" with an older contest
_MOST_BYTES = 180_000_000  # less keeps fewer of a sharp camera's


@dataclass
class ReplayCache:
    """The engine's recent replays. Those of disputes go on to the `store`."""

    store: ReplayStore
    replays: tuple[Replay, ...] = ()
    """Newest first."""
    asked: tuple[str, int] | None = None
    """The replay that was last asked for, which every screen shows, and how many have been."""

    def ask(self) -> str | None:
        """Have every screen show the last contest, or if that is long past the last burst. Return its id."""
        if not self.replays:
            return None
        newest = self.replays[0]
        lately = (
            each for each in self.replays if each.contested and newest.info.taken - each.info.taken < _DISPUTE_LASTS
        )
        replay_id = next(lately, newest).info.id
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

    def keep(self, replay_id: str, game_id: str | None) -> None:
        """Store the replay of a ruling that has been changed, which makes it a dispute."""
        if game_id and (replay := find(self.replays, replay_id)) and not self.store.has(game_id, replay_id):
            self.store.keep(game_id, replay)

    def has(self, replay_id: str, game_id: str | None) -> bool:
        return bool(find(self.replays, replay_id) or (game_id and self.store.has(game_id, replay_id)))


def find(replays: Iterable[Replay], replay_id: str) -> Replay | None:
    return next((replay for replay in replays if replay.info.id == replay_id), None)
