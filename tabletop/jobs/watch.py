"""Referees a camera or a stream as the dashboard does: under load it passes over frames, and never falls behind."""

import math
import queue
from collections.abc import Generator
from contextlib import suppress

from tabletop.capture.feed import Feed
from tabletop.engine.engine import Engine
from tabletop.engine.events import EngineEvent
from vision.sources import Source, SourceError
from vision.view.framing import WHOLE
from vision.view.outline_guard import OutlineGuard

_UPKEEP_S = 0.1  # longer is slower to notice Ctrl-C, or a lost source
_AFTER_THE_END_S = 5.0  # shorter may end before the table has corrected the game's last ruling


def watch(source: Source, engine: Engine) -> Generator[tuple[float, list[EngineEvent]], None, None]:
    """Yield as `review` does, until the game is over, and close the source. Raises `SourceError` when that is lost."""
    events = queue.Queue[EngineEvent]()
    with engine.running():
        feed = Feed(source, engine, OutlineGuard(WHOLE), events.put)
        try:
            end_s = math.inf
            while not (feed.finished and events.empty()):
                known = []
                with suppress(queue.Empty):
                    known.append(events.get(timeout=_UPKEEP_S))
                snapshot = engine.run(lambda _: engine.snapshot)  # once the command that told of the event is done
                time_s = snapshot.hands.time_s
                yield time_s, known
                over = snapshot.position and snapshot.position.score.outcome
                end_s = min(end_s, time_s + _AFTER_THE_END_S) if over else math.inf
                if time_s >= end_s and events.empty():
                    return
            if feed.problem:
                raise SourceError(feed.problem)
        finally:
            feed.stop()
