"""One source at work: a thread that captures, and one that analyses the newest frame."""

import logging
import threading
import time
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from referee.layout import Layout
from tabletop.marks import Mark, Marker
from vision.frame import Frame
from vision.sources import Source, SourceError
from vision.tracker import Tracker

_STALLED_S = 2.5
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Analysis:
    layout: Layout
    marks: tuple[Mark, ...] = ()
    """One for each group."""
    faces: dict[int, np.ndarray] = field(default_factory=dict)


class Feed:
    """Capture only pushes frames that analysis may skip, so capture never waits for analysis."""

    def __init__(self, source: Source, tracker: Tracker) -> None:
        self.source = source
        self.analysis: Analysis | None = None
        self.problem: str | None = None
        self._tracker, self._marker = tracker, Marker()
        self._recent: deque[Frame] = deque(maxlen=3)
        self._arrivals_s = deque([time.monotonic()], maxlen=30)
        self._fresh, self._captured, self._stopping = threading.Event(), threading.Event(), threading.Event()
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._capture, self._analyse)]
        for thread in self._threads:
            thread.start()

    @property
    def frame(self) -> Frame | None:
        return self._recent[-1] if self._recent else None

    @property
    def finished(self) -> bool:
        return not self._threads[1].is_alive()

    @property
    def stalled(self) -> bool:
        return self.source.kind in ("camera", "stream") and time.monotonic() - self._arrivals_s[-1] > _STALLED_S

    @property
    def rate_hz(self) -> float:
        """Frames delivered a second, lately."""
        arrivals = self._arrivals_s.copy()
        return (len(arrivals) - 1) / max(arrivals[-1] - arrivals[0], 1e-3) if len(arrivals) > 5 else 0

    def stop(self) -> None:
        self._stopping.set()
        self._fresh.set()
        self._threads[0].join(timeout=1)  # a stalled stream lets go by itself, at its time-out
        self._threads[1].join()

    def _capture(self) -> None:
        try:
            for frame in self.source.frames:
                self._recent.append(frame)
                self._arrivals_s.append(time.monotonic())
                self._fresh.set()
                if self._stopping.is_set():
                    break
        except SourceError as error:
            self.problem = str(error)
        except Exception as error:
            self._fail("Taking pictures", error)
        finally:
            self.source.close()
            self._captured.set()
            self._fresh.set()

    def _analyse(self) -> None:
        try:
            while self._fresh.wait():
                self._fresh.clear()
                last, recent = self._captured.is_set(), self._recent.copy()
                if self._stopping.is_set():
                    break
                if recent:
                    frame, earlier = recent[-1], recent[0] if len(recent) > 1 else None
                    layout = self._tracker.settle(frame) if last else self._tracker.update(frame, earlier)
                    self.analysis = Analysis(layout, self._marker.mark(layout.groups), self._tracker.faces)
                if last:
                    break
        except Exception as error:
            self._fail("Reading the cards", error)

    def _fail(self, work: str, error: Exception) -> None:
        _log.error("%s failed", work, exc_info=error)
        self.problem = f"{work} failed ({error}). The log in the data folder has the details."
        self._stopping.set()
        self._fresh.set()
