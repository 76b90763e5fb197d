"""Referees a recording, frame by frame and with nothing skipped, so that it gives the same rulings on any computer."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from referee.core.calls import NameWatch
from tabletop.engine.active_game import Event
from tabletop.engine.desk import Desk
from tabletop.engine.referee import CameraReferee
from tabletop.weights import shipped_perception
from vision.core.frame import Frame

_READ_EVERY_S = 0.25
_AFTERWARDS_S = (0.5, 1, 2, 3)  # the last frame stands still, so that what it shows is settled


def review(
    frames: Iterable[Frame], desk: Desk, tell_unnamed: Callable[[set[int]], None] = lambda card_ids: None
) -> Iterator[tuple[float, Event]]:
    """Each event, with the time at which it was known. At the end, it tells which cards never got a name."""
    events: deque[Event] = deque()
    unnamed: set[int] = set()
    umpire = CameraReferee(shipped_perception(), desk, events.append, live=False)
    for time_s in watch_all(frames, umpire):
        desk.scorekeeper.tick()
        observer, cards = umpire.sitting()[0].observer, umpire.perception.cards
        if isinstance(observer, NameWatch) and cards:
            unnamed.update(observer.unnamed)
            unnamed.difference_update(card.id for card in cards.table.layout.cards if card.label)
        while events:
            yield time_s, events.popleft()
    tell_unnamed(unnamed)


def watch_all(frames: Iterable[Frame], umpire: CameraReferee) -> Iterator[float]:
    """Yields each frame's time once the umpire has seen it, and the last once more at the end."""
    recent, due_s = deque[Frame](maxlen=3), -1.0
    for frame in frames:
        recent.append(frame)
        umpire.record(frame)
        hand_frame = umpire.follow(frame)
        if frame.time_s >= due_s:
            umpire.read(frame, recent[0] if len(recent) > 1 else None, hand_frame)
            due_s = frame.time_s + _READ_EVERY_S - 1e-3
        yield frame.time_s
    for last in list(recent)[-1:]:
        umpire.finish(last)
        for wait_s in _AFTERWARDS_S:
            umpire.read(replace(last, time_s=last.time_s + wait_s), None, hand_frame)
        yield last.time_s
