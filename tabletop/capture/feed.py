"""One source at work: a thread that frames and records each picture and hands it on. It never waits for perception."""

import threading
import time
from collections import deque
from collections.abc import Callable

from referee.core.messages import Message, message_of
from tabletop.capture.workers import PerceptionWorkers, failure
from tabletop.engine.engine import Engine
from tabletop.engine.events import EngineEvent
from tabletop.weights import shipped_perception
from vision.core.frame import Frame
from vision.sources.source import Source, SourceError, rate_hz
from vision.tracking.evidence import Evidence
from vision.view.framing import Framing
from vision.view.outline_guard import OutlineGuard

_STALLED_S = 2.5  # shorter takes a hiccup of the Wi-Fi for a lost camera
_TIMED_FRAMES = 30  # more gives a steadier rate, which is slower to follow a change
_LEAST_TIMED_FRAMES = 5  # fewer takes a camera's slow start for its rate
_STOPPING_S = 0.5  # for a source to let go; longer is slower to open the next


class Feed:
    """An open source, with the perception that reads it for an engine. `on_event` is called on the engine's thread."""

    def __init__(
        self, source: Source, engine: Engine, guard: OutlineGuard, on_event: Callable[[EngineEvent], None] | None = None
    ) -> None:
        self.source = source
        self.engine = engine
        self.guard = guard
        self._on_event = on_event
        self._hidden: Frame | None = None
        """What is shown while the guard lets nothing through."""
        self.raw_frame: Frame | None = None
        """The newest frame as it came, with whatever is outside the table."""
        self._workers = self._start_workers()
        self._lock = threading.Lock()  # so that no frame of the old framing reaches new workers
        self._arrivals_s = deque([time.monotonic()], maxlen=_TIMED_FRAMES)
        self._lost: Message | None = None
        self._stopping = False
        self._captured = False
        self._thread = threading.Thread(target=self._capture, daemon=True)
        self._thread.start()

    @property
    def evidence(self) -> Evidence:
        return self._workers.perception.link.evidence

    @property
    def frame(self) -> Frame | None:
        return self._hidden or self._workers.frame

    @property
    def framing(self) -> Framing:
        return self.guard.framing

    @property
    def problem(self) -> Message | None:
        return self._workers.problem or self._lost

    @property
    def needs_restart(self) -> bool:
        """Whether its perception has failed while frames still come."""
        return self._workers.problem is not None and not self._captured

    @property
    def finished(self) -> bool:
        return self._workers.finished

    @property
    def stalled(self) -> bool:
        awaited = self.source.kind == "phone" and self.raw_frame is None
        return self.source.live and not awaited and time.monotonic() - self._arrivals_s[-1] > _STALLED_S

    @property
    def lost(self) -> bool:
        return self.source.live and (self._captured or self.stalled)

    @property
    def hiding(self) -> bool:
        """Whether its outline may not hold the table, so nothing is shown, read or recorded."""
        return self._hidden is not None

    @property
    def rate_hz(self) -> float:
        """Frames delivered a second, lately."""
        arrivals = self._arrivals_s.copy()
        return rate_hz(arrivals) if len(arrivals) > _LEAST_TIMED_FRAMES else 0

    def restart(self, guard: OutlineGuard) -> None:
        """Begin perception anew, so that nothing outlasts the old framing. The source stays open."""
        with self._lock:
            if self._stopping:
                return
            self._workers.stop()
            self.guard = guard
            self._workers = self._start_workers()
            if self.raw_frame:
                self._dispatch(self.raw_frame)
            if self._captured:
                self._workers.end()

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
        self.source.interrupt()
        self._workers.stop()
        self.engine.run(lambda referee: referee.attach(None))
        self._thread.join(timeout=_STOPPING_S)  # a stalled stream lets go by itself, at its time-out

    def _start_workers(self) -> PerceptionWorkers:
        kind = self.source.kind
        outlined = self.framing.outline is not None
        link = self.engine.run(lambda referee: referee.attach(kind, outlined=outlined, on_event=self._on_event))
        return PerceptionWorkers(shipped_perception(link), self.engine, repeat_last=kind in ("photo", "video"))

    def _dispatch(self, raw_frame: Frame) -> None:
        if self._workers.camera_moved:
            self._workers.camera_moved = False
            self.guard.doubt()
        if (frame := self.guard.admit(raw_frame)) is None:
            self._hidden = self.framing.hidden(raw_frame)
            return
        if self.source.kind != "photo":
            self._workers.perception.record(frame)
        self._workers.take(frame)
        self._hidden = None

    def _capture(self) -> None:
        try:
            for frame in self.source.frames:
                self._arrivals_s.append(time.monotonic())
                with self._lock:
                    if self._stopping:
                        break
                    self.raw_frame = frame
                    self._dispatch(frame)
                self.engine.on_change()
        except SourceError as error:
            self._lost = message_of(error)
        except Exception as error:
            self._lost = failure(Message("Taking pictures"), error)
        finally:
            self.source.close()
            with self._lock:
                self._captured = True
                self._workers.end()
            self.engine.on_change()
