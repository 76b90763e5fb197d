"""Sets a report's table as it was when its clip began, and repeats the players' taps."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from referee.core.game import Illegal
from tabletop.engine.clock import FilmClock
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.scratch import scratch_engine
from tabletop.evidence.reports.file import Report
from tabletop.storage.entries import Entry, Record
from vision.core.frame import Frame

_PATIENCE_S = 1.5  # for which a tap waits for the moves that the camera had made before it
_LINGERING_S = _PATIENCE_S / 6  # between repeats of the last frame; shorter gives the camera more readings of it


@contextmanager
def restaged(report: Report) -> Iterator[tuple[Engine, Iterator[Frame]]]:
    """Yield an engine with the report's game, and its frames. Taking a frame makes the taps that came before it."""
    info = report.info
    entries = report.game.entries if report.game else ()
    clock = FilmClock(info.taken - timedelta(milliseconds=info.times_ms[-1]))
    made = zip(info.entries_ms, entries[info.entries_before :], strict=False)
    taps = deque((min(ms, info.times_ms[-1]), entry) for ms, entry in made if entry.source != "camera")

    def frames() -> Iterator[Frame]:
        for frame in clock.following(_lingering(report.frames(), lambda: bool(taps))):
            while taps and (late_s := frame.time_s - taps[0][0] / 1000) >= 0:
                length = engine.score(lambda scorekeeper: scorekeeper.length)
                if length < taps[0][1].number - 1 and late_s < _PATIENCE_S:
                    break
                engine.score(partial(_tap, taps.popleft()[1]))
            yield frame

    def set_table(referee: CameraReferee) -> None:
        referee.settings.change(lambda _: info.settings)
        if report.game:
            referee.scorekeeper.put_back(Record(report.game.heading, entries[: info.entries_before]), on_table=True)
        if report.deck:
            referee.decks.add(report.deck)

    with scratch_engine(None, (), None, now=clock) as engine:
        engine.run(set_table)
        yield engine, frames()


def _lingering(frames: Iterable[Frame], wanted: Callable[[], bool]) -> Iterator[Frame]:
    """Yield the frames, and then the last again for as long as it is wanted."""
    for last in frames:
        yield last
    while wanted():
        yield (last := replace(last, time_s=last.time_s + _LINGERING_S))


def _tap(entry: Entry, scorekeeper: Scorekeeper) -> None:
    """Repeat a tap or the bell. An overrule is left out: it answers a ruling that may not be made again."""
    with suppress(Illegal):
        if entry.action == "move" and entry.move:
            scorekeeper.play(entry.move)
        elif entry.action == "undo":
            scorekeeper.undo()
        elif entry.action == "redo":
            scorekeeper.redo()
