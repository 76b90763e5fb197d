"""The picture that the history shows beside each slap and challenge."""

import math
from collections.abc import Sequence
from itertools import takewhile

from referee.games.registry import rulebook
from tabletop.engine.rulings import OpenRuling
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.cache import ReplayCache, find
from tabletop.evidence.replays.replay import Replay
from vision.core.frame_buffer import FrameBuffer


class StillRecorder:
    """Stores a frame for each new move that a slap led to, or that is `pictured`."""

    def __init__(self, scorekeeper: Scorekeeper, replays: ReplayCache) -> None:
        self._scorekeeper = scorekeeper
        self._replays = replays
        self._seen = scorekeeper.game_id, scorekeeper.length

    def catch_up(self, rulings: Sequence[OpenRuling], frames: FrameBuffer) -> None:
        """Take the pictures of the moves that were made since the last call."""
        scorekeeper = self._scorekeeper
        game_id, length = self._seen
        self._seen = scorekeeper.game_id, scorekeeper.length
        if not (game_id and scorekeeper.game and game_id == scorekeeper.game_id):
            return
        store = self._replays.store
        for played in takewhile(lambda each: each.first > length, scorekeeper.standing):
            call = next((each for each in rulings if each.first == played.first), None)
            if call and (replay := find(self._replays.replays, call.id)):
                store.keep_still(game_id, played.first, replay.still())
            elif rulebook(scorekeeper.game.setup.game).move(played.move["kind"]).pictured:
                for frame in frames.between(frames.latest_s, math.inf):
                    store.keep_still(game_id, played.first, Replay.of_frame(frame, played.ruling.event, store.outlines))
