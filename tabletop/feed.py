"""One source at work. A thread captures, one follows the hands through every frame, and one reads the newest."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tabletop.refereeing.umpire import Umpire
from vision.arms.follower import Glance
from vision.frame import Frame
from vision.sources import Source, SourceError

_STALLED_S = 2.5
_BEHIND_S = 0.3  # with more waiting, every second frame is passed over, so that a ruling is never long in coming
_LINGER_S = 0.1
_MOST_WAITING = 40
_log = logging.getLogger(__name__)


class Feed:
    """Capture only tapes frames and pushes them where analysis may skip, so capture never waits for analysis."""

    def __init__(self, source: Source, umpire: Umpire) -> None:
        self.source, self.umpire = source, umpire
        self.frame: Frame | None = None
        self.problem: str | None = None
        self._waiting: deque[Frame] = deque(maxlen=_MOST_WAITING)
        self._followed: deque[tuple[Frame, Glance]] = deque(maxlen=3)
        self._arrivals_s = deque([time.monotonic()], maxlen=30)
        self._to_follow, self._to_read, self._stopping = threading.Event(), threading.Event(), threading.Event()
        self._captured, self._all_followed, self._all_read = threading.Event(), threading.Event(), threading.Event()
        works = {"Taking pictures": self._capture, "Following hands": self._follow, "Reading the cards": self._read}
        self._threads = [threading.Thread(target=self._guarded, args=work, daemon=True) for work in works.items()]
        for thread in self._threads:
            thread.start()

    @property
    def finished(self) -> bool:
        return self._all_read.is_set() or not self._threads[-1].is_alive()

    @property
    def stalled(self) -> bool:
        return self.source.kind in ("camera", "stream") and time.monotonic() - self._arrivals_s[-1] > _STALLED_S

    @property
    def rate_hz(self) -> float:
        """Frames delivered a second, lately."""
        arrivals = self._arrivals_s.copy()
        return (len(arrivals) - 1) / max(arrivals[-1] - arrivals[0], 1e-3) if len(arrivals) > 5 else 0

    def stop(self) -> None:
        self._halt()
        self._threads[0].join(timeout=1)  # a stalled stream lets go by itself, at its time-out
        for thread in self._threads[1:]:
            thread.join()

    def _capture(self) -> None:
        try:
            for frame in self.source.frames:
                self.frame = frame
                self._arrivals_s.append(time.monotonic())
                if self.source.kind != "photo":
                    self.umpire.record(frame)
                self._waiting.append(frame)
                self._to_follow.set()
                if self._stopping.is_set():
                    break
        except SourceError as error:
            self.problem = str(error)
        finally:
            self.source.close()
            self._captured.set()
            self._to_follow.set()

    def _follow(self) -> None:
        last = False
        while not last and self._to_follow.wait() and not self._stopping.is_set():
            self._to_follow.clear()
            last = self._captured.is_set()
            while self._waiting and not self._stopping.is_set():
                frame = self._waiting.popleft()
                if self._waiting and self._waiting[-1].time_s - frame.time_s > _BEHIND_S:
                    frame = self._waiting.popleft()
                self._followed.append((frame, self.umpire.follow(frame)))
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
        if self.frame and self.source.kind in ("photo", "video"):
            self._linger(self.frame)

    def _linger(self, last: Frame) -> None:
        """The last picture stays on the table, so that its row can still be challenged and its cards named."""
        while not self._stopping.wait(_LINGER_S):
            if not self.umpire.settles_slaps:
                last = replace(last, time_s=last.time_s + _LINGER_S)
                self.umpire.read(last)

    def _guarded(self, name: str, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            _log.error("%s failed", name, exc_info=error)
            self.problem = f"{name} failed ({error}). The log in the data folder has the details."
            self._halt()

    def _halt(self) -> None:
        for event in (self._stopping, self._to_follow, self._to_read):
            event.set()
