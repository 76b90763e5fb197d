"""Opens the source that is asked for, and keeps it open."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack

from referee.core.messages import Message, message_of
from tabletop.capture.active_source import ActiveSource
from tabletop.capture.feed import Feed
from tabletop.capture.outlines import OutlineGuards
from tabletop.capture.previews import CameraPreviews
from tabletop.capture.requests import SourceRequest
from tabletop.capture.workers import failure
from tabletop.engine.engine import Engine
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.settings_file import SettingsError
from vision.sources import SourceError
from vision.sources.devices import Device
from vision.view.framing import Framing

_UPKEEP_S = 0.1  # longer is slower to stop, and to start the demo again
_RETRY_S = 2.0  # shorter finds a camera sooner, and keeps the drivers busier


class SourceRunner:
    """Works through its `requests`. `pin` turns a request into one for the very camera that it opened."""

    def __init__(
        self,
        first: SourceRequest,
        engine: Engine,
        settings: CameraSettingsFile,
        pin: Callable[[SourceRequest, Device], SourceRequest],
    ) -> None:
        self.active = ActiveSource(first)
        # A SimpleQueue waits for ever if its time-out passes while Ctrl-C is being handled.
        self.requests = queue.Queue[SourceRequest]()
        self.previews = CameraPreviews()
        self._engine = engine
        self._settings = settings
        self._pin = pin
        self._guards = OutlineGuards(settings)
        self._resources = ExitStack()
        self._framing_lock = threading.Lock()  # or a source that reopens could miss an outline drawn meanwhile
        self._retry_at_s = 0.0

    def run(self, stop: threading.Event) -> None:
        """Work until stopped. It belongs on the main thread, which alone may open cameras on macOS."""
        try:
            while not stop.is_set():
                try:
                    request = self.requests.get(timeout=_UPKEEP_S)
                except queue.Empty:
                    self._maintain(self.active)
                else:
                    if self.requests.empty():  # of several clicks during a slow open, the last counts
                        self._open(ActiveSource(request))
        finally:
            self._close(self.active.feed)

    def reframe(self, feed: Feed | None, framing: Framing) -> None:
        """Frame the source on show, remember that, and ask for the seats again. For any thread.

        Raises `SettingsError`. The framing holds even if it could not be stored.
        """
        with self._framing_lock:
            if feed is None or feed is not self.active.feed or feed.source.kind == "demo":
                raise SettingsError(Message("There is no camera's picture to frame. Choose a camera first."))
            if feed.raw_frame:
                framing = framing.drawn_on(feed.raw_frame)
            if framing == feed.framing and not feed.hiding:
                self._settings.update()  # an earlier try may have been refused
                return
            key = self.active.request.key or feed.source.name
            try:
                self._guards.store(key, framing, feed.raw_frame)
            finally:
                self.active.restart(self._guards.new_guard(key, framing))
                self._engine.run(lambda referee: referee.clips.drop())
                self._engine.run(lambda referee: referee.selector.unseat())

    def _maintain(self, active: ActiveSource) -> None:
        """Hold the camera's controls, make previews, and start again what has failed or ended."""
        feed = active.feed
        may_retry = time.monotonic() >= self._retry_at_s
        if self._settings.current.set_up:
            active.hold_controls()
        if self.previews.wanted and not self._settings.current.off:
            self.previews.make(feed.source.device if feed else None)
            self._engine.on_change()
        elif may_retry and feed and feed.needs_restart:
            self._retry_at_s = time.monotonic() + _RETRY_S
            with self._framing_lock:
                active.restart(feed.guard)
        elif may_retry and active.request.kind in ("camera", "phone") and active.problem:
            self._open(active.lost())
        elif feed and feed.source.kind == "demo" and feed.finished and not feed.problem:
            self._open(ActiveSource(active.request))

    def _open(self, meanwhile: ActiveSource) -> None:
        """Close what is open, and open the request of `meanwhile`, which is on show until then."""
        with self._framing_lock:
            previous = self.active.feed
            self.active = meanwhile
        self._engine.on_change()
        self._close(previous)
        request = meanwhile.request
        try:
            if opened := request.open(self._resources):
                source = opened.source
                if source.device:
                    request = self._pin(request, source.device)
                with self._framing_lock:
                    guard = self._guards.guard_for(request.key or source.name, source, request.key_prefix)
                    feed = Feed(source, opened.engine or self._engine, guard)
                    self.active = ActiveSource(request, feed, opened.receiver, earlier_problem=meanwhile.open_problem)
        except SourceError as error:
            meanwhile.open_problem = message_of(error)
        except Exception as error:  # such as a full disk under the demo's journal; the family's game must go on
            meanwhile.open_problem = failure(Message("Opening the source"), error)
        self._retry_at_s = time.monotonic() + _RETRY_S
        self._engine.on_change()

    def _close(self, feed: Feed | None) -> None:
        if feed:
            feed.stop()
        self._resources.close()
