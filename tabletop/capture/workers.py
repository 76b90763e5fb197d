"""Perception at work on live frames. One thread follows the hands through every frame, and hands it to the other.

That one reads the cards, and tells the engine of both in the order of `review`, so that the two rule alike.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace

from referee.core.messages import Message
from referee.observation.observation import Need, Observation
from tabletop.engine.engine import Engine
from vision.core.frame import Frame
from vision.detection.detector import TooManyCards
from vision.perception import Perception, TrackedFrame

_BEHIND_S = 0.3  # with more waiting, every second frame is passed over, so that a ruling is never long in coming
_UNREAD_S = 1.0  # once the cards are so far behind, they skip to the newest frame; shorter departs from `review` more
_REPEAT_S = 0.1  # between readings of a last picture; shorter answers a tap sooner, and costs more
_MOST_WAITING = 40  # frames; more rides out a longer hiccup, and takes memory


def failure(work: Message, error: Exception) -> Message:
    """Log an error, and return what to tell the players."""
    if isinstance(error, TooManyCards):
        return Message("I cannot read this table: {cause}. Outline less of it, or take a plainer cloth.", cause=error)
    logging.error("%s failed", work, exc_info=error)
    return Message("{work} failed ({cause}). The log in the data folder has the details.", work=work, cause=error)


class PerceptionWorkers:
    """Feeds one perception, and hands its observations to the engine.

    With `repeat_last`, the last picture stays on the table, so that its row can be challenged and its cards named.
    """

    def __init__(self, perception: Perception, engine: Engine, *, repeat_last: bool) -> None:
        self.perception = perception
        self.frame: Frame | None = None
        self.problem: Message | None = None
        self.finished = False
        self.camera_moved = False
        """The camera was seen to move, which its outline has yet to be checked for."""
        self._engine = engine
        self._repeat_last = repeat_last
        self._waiting = deque[Frame]()
        self._last_tracked: Frame | None = None
        self._tracked = deque[TrackedFrame]()
        self._unread: dict[TrackedFrame, Frame] = {}
        """Those of them whose cards are to be read, oldest first."""
        self._wake_tracker = threading.Event()
        self._wake_reader = threading.Event()
        self._stopping = False
        self._ended = False
        self._all_tracked = False
        self._read_generation = perception.link.task.generation
        jobs = (Message("Following hands"), self._track), (Message("Reading the cards"), self._read)
        self._threads = [threading.Thread(target=self._reporting_failure, args=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def take(self, frame: Frame) -> None:
        """Queue a frame. It never waits, and drops the oldest if too many do."""
        self.frame = frame
        self._waiting.append(frame)
        while len(self._waiting) > frame.room_for(_MOST_WAITING):
            self._pop()
        self._wake_tracker.set()

    def end(self) -> None:
        """Say that no more frames will come."""
        self._ended = True
        self._wake_tracker.set()

    def stop(self) -> None:
        self._halt()
        for thread in self._threads:
            thread.join()

    def _pop(self) -> Frame | None:
        with suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _next(self) -> Frame | None:
        frame = self._pop()
        behind = frame and self.frame and self.frame.time_s - frame.time_s > _BEHIND_S
        return (behind and self._pop()) or frame

    def _track(self) -> None:
        last = False
        while not last and self._wake_tracker.wait() and not self._stopping:
            self._wake_tracker.clear()
            last = self._ended
            while not self._stopping and (frame := self._next()):
                self._hand_on(frame, self.perception.track_hands(frame))
        self._all_tracked = True
        self._wake_reader.set()

    def _hand_on(self, frame: Frame, tracked: TrackedFrame) -> None:
        if tracked.motion:
            self.camera_moved = True
        if tracked.cards_due:
            unread = [*self._unread.values(), frame]  # copied in one step, whatever the reader takes meanwhile
            if frame.time_s - unread[0].time_s > _UNREAD_S or len(unread) > frame.room_for(_MOST_WAITING):
                self._unread.clear()  # the newest shows all that has changed
            self._unread[tracked] = frame
        self._last_tracked = frame
        self._tracked.append(tracked)
        self._wake_reader.set()

    def _read(self) -> None:
        last = False
        while not last and self._wake_reader.wait() and not self._stopping:
            self._wake_reader.clear()
            last = self._all_tracked
            while not self._stopping and self._tracked:
                tracked = self._tracked.popleft()
                self._send(self.perception.observe_hands(tracked))
                if frame := self._unread.pop(tracked, None):
                    self._send(self.perception.read_cards(frame, tracked.hand_frame))
            if last and self._last_tracked and not self._stopping:
                wait([self._send(observation) for observation in self.perception.finish(self._last_tracked)])
        self._engine.run(lambda referee: referee.end_source())
        self.finished = True
        self._engine.on_change()
        if self.frame and self._repeat_last:
            self._repeat(self.frame)

    def _repeat(self, last: Frame) -> None:
        while not self._stopping:
            time.sleep(_REPEAT_S)
            task = self.perception.link.task
            if Need.SLAPS not in task.needs or task.generation != self._read_generation:
                last = replace(last, time_s=last.time_s + _REPEAT_S)
                self._send(self.perception.read_cards(last))

    def _send(self, observation: Observation) -> Future[None]:
        if observation.table:
            self._read_generation = observation.generation
        ruled = self._engine.observe(observation)
        ruled.add_done_callback(lambda _: self._reporting_failure(Message("Refereeing"), ruled.result))
        return ruled

    def _reporting_failure(self, name: Message, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.problem = failure(name, error)
            self._halt()
            self._engine.on_change()

    def _halt(self) -> None:
        self.finished = True
        self._stopping = True
        self._wake_tracker.set()
        self._wake_reader.set()
