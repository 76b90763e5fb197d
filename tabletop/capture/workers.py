"""An umpire at work on live frames. One thread follows the hands through every frame, and one reads the newest."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tabletop.engine.referee import CameraReferee
from vision.core.frame import Frame
from vision.detection.detector import TooManyCards
from vision.hands.tracker import HandFrame

_BEHIND_S = 0.3  # with more waiting, every second frame is passed over, so that a ruling is never long in coming
_LINGER_S = 0.1
_MOST_WAITING = 40
_CALM_S, _CALM_READ_S = 1.0, 0.2  # a table that has been still for so long is read only so often
_log = logging.getLogger(__name__)


def failure(work: str, error: Exception) -> str:
    """Logs it, and returns what to tell the players."""
    if isinstance(error, TooManyCards):
        return f"I cannot read this table: {error}. Outline less of it, or take a plainer cloth."
    _log.error("%s failed", work, exc_info=error)
    return f"{work} failed ({error}). The log in the data folder has the details."


class PerceptionWorkers:
    """With `lingering`, the last picture stays on the table, so that its row can be challenged and its cards named."""

    def __init__(self, umpire: CameraReferee, *, lingering: bool) -> None:
        self.umpire, self._lingering = umpire, lingering
        self.frame: Frame | None = None
        self.problem: str | None = None
        self._waiting, self._queueing = deque[Frame](), threading.Lock()
        self._followed: deque[tuple[Frame, HandFrame]] = deque(maxlen=2)
        self._to_follow, self._to_read, self._stopping = threading.Event(), threading.Event(), threading.Event()
        self._ended, self._all_followed, self._all_read = threading.Event(), threading.Event(), threading.Event()
        works = {"Following hands": self._follow, "Reading the cards": self._read}
        self._threads = [threading.Thread(target=self._guarded, args=work, daemon=True) for work in works.items()]
        for thread in self._threads:
            thread.start()

    @property
    def finished(self) -> bool:
        return self._all_read.is_set() or not self._threads[-1].is_alive()

    def take(self, frame: Frame) -> None:
        """It never waits."""
        self.frame = frame
        with self._queueing:
            self._waiting.append(frame)
            while len(self._waiting) > frame.room_for(_MOST_WAITING):
                self._waiting.popleft()
        self._to_follow.set()

    def end(self) -> None:
        """No more frames will come."""
        self._ended.set()
        self._to_follow.set()

    def stop(self) -> None:
        self._halt()
        for thread in self._threads:
            thread.join()

    def _next(self) -> Frame | None:
        with self._queueing:
            if len(self._waiting) > 1 and self._waiting[-1].time_s - self._waiting[0].time_s > _BEHIND_S:
                self._waiting.popleft()
            return self._waiting.popleft() if self._waiting else None

    def _follow(self) -> None:
        last, stirred_s, offered_s = False, 0.0, -math.inf
        while not last and self._to_follow.wait() and not self._stopping.is_set():
            self._to_follow.clear()
            last = self._ended.is_set()
            while not self._stopping.is_set() and (frame := self._next()):
                self._followed.append((frame, hand_frame := self.umpire.follow(frame)))
                stirred_s = frame.time_s if hand_frame.hands or hand_frame.stirring else stirred_s
                if frame.time_s - stirred_s < _CALM_S or frame.time_s - offered_s >= _CALM_READ_S:
                    offered_s = frame.time_s
                    self._to_read.set()
        self._all_followed.set()
        self._to_read.set()

    def _read(self) -> None:
        last = False
        while not last and self._to_read.wait() and not self._stopping.is_set():
            self._to_read.clear()
            last, recent = self._all_followed.is_set(), self._followed.copy()
            if recent and last:
                self.umpire.finish(recent[-1][0])
            elif recent:
                self.umpire.read(recent[-1][0], recent[0][0] if len(recent) > 1 else None, recent[-1][1])
        self._all_read.set()
        if self.frame and self._lingering:
            self._linger(self.frame)

    def _linger(self, last: Frame) -> None:
        while not self._stopping.wait(_LINGER_S):
            if not self.umpire.settles_slaps:
                last = replace(last, time_s=last.time_s + _LINGER_S)
                self.umpire.read(last)

    def _guarded(self, name: str, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self.problem = failure(name, error)
            self._halt()

    def _halt(self) -> None:
        for event in (self._stopping, self._to_follow, self._to_read):
            event.set()
