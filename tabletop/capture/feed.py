"""One source at work: a thread that frames and tapes each picture and hands it on. It never waits for analysis."""

import threading
import time
from collections import deque

from tabletop.capture.workers import PerceptionWorkers, failure
from tabletop.engine.referee import CameraReferee
from vision.core.frame import Frame
from vision.sources.source import Source, SourceError, rate_hz
from vision.view.framing import Framing
from vision.view.outline_guard import OutlineGuard

_STALLED_S = 2.5


class Feed:
    def __init__(self, source: Source, umpire: CameraReferee, guard: OutlineGuard) -> None:
        self.source = source
        self.guard = guard
        self._hidden: Frame | None = None
        """What is shown while the guard lets nothing through."""
        self._knocks = 0
        self.uncut: Frame | None = None
        """The newest frame as it came, with whatever is outside the table."""
        self._analysis, self._lock = self._analyse(umpire), threading.Lock()
        self._arrivals_s = deque([time.monotonic()], maxlen=30)
        self._lost: str | None = None
        self._stopping = self._captured = False
        self._thread = threading.Thread(target=self._capture, daemon=True)
        self._thread.start()

    @property
    def umpire(self) -> CameraReferee:
        return self._analysis.umpire

    @property
    def frame(self) -> Frame | None:
        return self._hidden or self._analysis.frame

    @property
    def framing(self) -> Framing:
        return self.guard.framing

    @property
    def problem(self) -> str | None:
        return self._analysis.problem or self._lost

    @property
    def needs_umpire(self) -> bool:
        """Its analysis has failed, and frames still come."""
        return self._analysis.problem is not None and not self._captured

    @property
    def finished(self) -> bool:
        return self._analysis.finished

    @property
    def stalled(self) -> bool:
        awaited = self.source.kind == "phone" and self.uncut is None
        return self.source.live and not awaited and time.monotonic() - self._arrivals_s[-1] > _STALLED_S

    @property
    def lost(self) -> bool:
        return self.source.live and (self._captured or self.stalled)

    @property
    def hiding(self) -> bool:
        """Its outline may not hold the table, so nothing is shown, read or taped."""
        return self._hidden is not None

    @property
    def rate_hz(self) -> float:
        """Frames delivered a second, lately."""
        arrivals = self._arrivals_s.copy()
        return rate_hz(arrivals) if len(arrivals) > 5 else 0

    def reframe(self, umpire: CameraReferee, guard: OutlineGuard) -> None:
        """Another umpire takes over, so that nothing outlasts the old framing. The source stays open."""
        with self._lock:
            if self._stopping:
                return
            self._analysis.stop()
            self._analysis = self._analyse(umpire)
            self.guard = guard
            if self.uncut:
                self._hand_on(self.uncut)
            if self._captured:
                self._analysis.end()

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
        self.source.interrupt()
        self._analysis.stop()
        self._thread.join(timeout=0.5)  # a stalled stream lets go by itself, at its time-out

    def _analyse(self, umpire: CameraReferee) -> PerceptionWorkers:
        return PerceptionWorkers(umpire, lingering=self.source.kind in ("photo", "video"))

    def _hand_on(self, uncut: Frame) -> None:
        if self._knocks != self.umpire.bearings.knocks:
            self._knocks = self.umpire.bearings.knocks
            self.guard.doubt()
        if (frame := self.guard.admit(uncut)) is None:
            self._hidden = self.framing.hidden(uncut)
            return
        if self.source.kind != "photo":
            self.umpire.record(frame)
        self._analysis.take(frame)
        self._hidden = None

    def _capture(self) -> None:
        try:
            for frame in self.source.frames:
                self._arrivals_s.append(time.monotonic())
                with self._lock:
                    if self._stopping:
                        break
                    self.uncut = frame
                    self._hand_on(frame)
        except SourceError as error:
            self._lost = str(error)
        except Exception as error:
            self._lost = failure("Taking pictures", error)
        finally:
            self.source.close()
            with self._lock:
                self._captured = True
                self._analysis.end()
