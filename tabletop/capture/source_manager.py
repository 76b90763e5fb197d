"""Keeps the chosen source open, and says how it is doing."""

import io
import itertools
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from msgspec import structs

from referee.observation.layout import Layout
from referee.observation.observation import Need
from samples.simulator.demos import DEMOS
from tabletop.capture import requests as requests
from tabletop.capture.camera_controls import ControlHolder
from tabletop.capture.feed import Feed
from tabletop.capture.outlines import Outlines
from tabletop.capture.previews import Previews
from tabletop.capture.requests import OFF, SourceRequest
from tabletop.capture.setup_checks import delivery
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.snapshot import Snapshot
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.source_keys import camera_key
from vision import sources
from vision.core.frame import Frame
from vision.core.photos import PhotoError, decode_photo, fitted, to_jpeg
from vision.sources import SourceError
from vision.sources.devices import Device
from vision.sources.phones import PhoneReceiver, read_batch
from vision.sources.source import Control
from vision.view.framing import WHOLE, Framing
from vision.view.outline_guard import OutlineGuard

__all__ = ["DEMOS", "Framing", "PhotoError", "SourceError", "SourceManager"]

_RETRY_S = 2.0
_TURNED = "The picture has turned or moved since the table was outlined. Put it back, or set it up again."
_OUTLINE_LOST = "I cannot read where the table was outlined, so I show nothing. Frame the picture again in Set-up."
_PHOTO_PX, _MOVING_PX = 1920, 1280  # the longest side sent to a browser; encoding more would slow the analysis
_NEAR_ENOUGH = 0.75  # of that; a whole fraction of a JPEG is much quicker to decode


@dataclass(frozen=True)
class _Showing:
    request: SourceRequest
    feed: Feed | None = None
    problem: str | None = None
    receiver: PhoneReceiver | None = None
    holder: ControlHolder = field(default_factory=ControlHolder)
    token: str = field(default_factory=lambda: secrets.token_hex(4))
    """New for every feed and framing, since card ids start again."""

    @property
    def trouble(self) -> str | None:
        """With opening the source, or since."""
        return self.problem or (self.feed.problem if self.feed else None)


_DARK = _Showing(OFF)


class SourceManager:
    """`run` belongs on the main thread, which alone may open cameras on macOS. Any thread may call the rest."""

    def __init__(self, engine: Engine, settings: CameraSettingsFile, on_change: Callable[[], None]) -> None:
        self._engine = engine
        self._settings = settings
        self._on_change = on_change
        self.previews = Previews()
        self._opened = ExitStack()
        self._seeds = itertools.count()
        self._swapping = threading.Lock()
        # A SimpleQueue waits for ever if its time-out passes while Ctrl-C is being handled.
        self._requests: queue.Queue[SourceRequest] = queue.Queue()
        self._outlines = Outlines(settings)
        settings.save()  # as migrated
        chosen = settings.current
        self._camera = requests.phone(chosen.phone) if chosen.phone else requests.camera(chosen.address)
        self._demo, self._last_request, self._showing = next(iter(DEMOS)), self._camera, _Showing(self._camera)
        self.off = False
        self._status: object = None

    def show_source(self, wanted: str | None) -> None:
        """See `open_source`; None is as things were left. A file that cannot be opened raises `SourceError`."""
        if wanted is None:
            self._request(OFF if self.camera_disabled else self._camera)
        elif sources.is_live(wanted):
            self._camera = requests.camera(wanted)
            self.show_camera()
        else:
            self._request(requests.file(wanted))

    def choose(self, wanted: str) -> None:
        """As `show_source`, and a camera or a stream is remembered."""
        self.show_source(wanted)
        if sources.is_live(wanted):
            self._settings.change(lambda old: structs.replace(old, address=wanted, phone=None))

    def choose_phone(self, pairing_id: str, *, by_host: bool = True) -> None:
        """Only the host turns the camera on."""
        self._camera = requests.phone(pairing_id)
        if by_host or not self.camera_disabled:
            self.show_camera()
        elif self.off:
            self._last_request = self._camera
        self._settings.change(lambda old: structs.replace(old, address=None, phone=pairing_id))

    def show_camera(self) -> None:
        """The camera, stream or phone last named, or else the first camera that works."""
        self._request(self._camera)

    def show_demo(self, game: str | None = None) -> None:
        """Of one of `DEMOS`, or else of the game that it last showed."""
        self._demo = game or self._demo
        self._request(requests.demo(self._demo, self._seeds.__next__, self._on_change))

    def show_photo(self, name: str, content: bytes) -> None:
        """Raises `PhotoError`, and leaves the table as it was, if the photo cannot be read."""
        self._request(requests.photo(sources.photo_source(name, decode_photo(io.BytesIO(content))), content))

    def switch_off(self) -> None:
        """Nothing is shown from this moment, and the camera is let go. It stays off after a restart."""
        self._request(OFF)
        self.previews.forget()
        self._settings.change(lambda old: structs.replace(old, off=True), regardless=True)

    def switch_on(self) -> None:
        if self.off:
            self._request(self._camera if self._last_request.kind in ("demo", "photo") else self._last_request)

    def reframe(self, framing: Framing) -> None:
        """Of the source on show, and remembered for it. Seats are asked for again. Raises `SettingsError`."""
        with self._swapping:
            if (feed := self.feed) is None or feed.source.kind == "demo":
                raise SettingsError("There is no camera's picture to frame. Choose a camera first.")
            if feed.raw_frame:
                framing = framing.drawn_on(feed.raw_frame)
            if framing != feed.framing or feed.hiding:
                guard, refusal = self._outlines.draw(
                    self._showing.request.key or feed.source.name, framing, feed.raw_frame
                )
                self._hand_over(feed, guard)
                self._engine.run(lambda referee: referee.clips.drop())
                self._engine.run(CameraReferee.unseat)
                if refusal:
                    raise refusal
            else:
                self._settings.change(lambda same: same)  # an earlier try may have been refused

    def deliver(self, pairing_id: str, clock: str, batch: bytes) -> bool:
        """Returns whether this phone's frames are wanted. Raises `SourceError`; see `read_batch`."""
        if (showing := self._shown).receiver and showing.request.phone == pairing_id:
            showing.receiver.deliver(clock, read_batch(batch))
        return not self.off and self.phone == pairing_id

    def run(self, stop: threading.Event) -> None:
        """Open what is asked for, and reopen a camera that is missing or lost, until stopped."""
        idle_s = 0.0
        try:
            while not stop.is_set():
                try:
                    request = self._requests.get(timeout=0.1)
                except queue.Empty:
                    self._publish_status()
                    idle_s, showing, feed = idle_s + 0.1, self._showing, self._showing.feed
                    self._hold_controls(showing)
                    if self.previews.looking and not self.camera_disabled:
                        self.previews.work(feed.source.device if feed else None)
                    elif idle_s >= _RETRY_S and feed and feed.needs_restart:
                        idle_s = 0
                        with self._swapping:
                            self._hand_over(feed, feed.guard)
                    elif idle_s >= _RETRY_S and showing.request.kind in ("camera", "phone") and showing.trouble:
                        idle_s = 0
                        self._open(replace(showing, problem=showing.trouble))
                    elif feed and feed.source.kind == "demo" and feed.finished and not feed.problem:
                        self._open(_Showing(showing.request))
                else:
                    if self._requests.empty():  # of several clicks during a slow open, the last counts
                        self._open(_Showing(request))
        finally:
            if feed := self._showing.feed:
                feed.stop()
            self._opened.close()

    def state(self) -> tuple[Snapshot | None, dict[str, Any]]:
        """Return what the source on show has led to, if one is open, and the `source` of `/api/state`."""
        showing = self._shown
        feed = showing.feed
        problem = showing.trouble
        finished = feed is not None and feed.finished  # before the cards, so that "ended" comes with the last ones
        snapshot = feed.engine.snapshot if feed else None
        if feed and feed.stalled:
            problem = problem or f"{feed.source.name} stopped sending pictures. Waiting for it to come back."
        elif feed and feed.hiding:
            problem = problem or (_TURNED if feed.framing.outline else _OUTLINE_LOST)
        status = (
            "problem"
            if problem
            else "opening"
            if not (snapshot and snapshot.table)
            else "ended"
            if finished
            else "live"
        )
        source = {
            "kind": feed.source.kind if feed else "camera" if showing.request is OFF else showing.request.kind,
            "name": feed.source.name if feed else None,
            "status": "off" if self.off else status,
            "problem": problem,
            "lost": feed is not None and feed.lost,
            "fps": round(feed.rate_hz) if feed and status == "live" else None,
            "advice": _shortcoming(feed) if feed and status == "live" else None,
            "token": showing.token,
            "framed": feed is not None and feed.framing.outline is not None,
        }
        if snapshot and feed and feed.hiding and (blank := feed.frame):
            snapshot = replace(snapshot, layout=Layout(*blank.size), marks=())
        return snapshot, source

    @property
    def camera_disabled(self) -> bool:
        """The camera was switched off and has not been on since, though the demo or a file may show."""
        return self._settings.current.off

    @property
    def outlined(self) -> bool:
        """Whether the room is blanked in the picture on show, or with none, in that of the camera last framed."""
        if (feed := self.feed) and feed.source.kind != "demo":
            return feed.hiding or feed.framing.outline is not None
        return self._settings.current.outlined

    @property
    def phone(self) -> str | None:
        """The pairing that is the camera, if one is."""
        return self._last_request.phone

    @property
    def held(self) -> frozenset[Control]:
        """The controls that the camera on show is to hold."""
        return self._shown.holder.held

    @property
    def feed(self) -> Feed | None:
        return self._shown.feed

    @property
    def engine(self) -> Engine | None:
        """The one that referees the source on show. A photo has none where slaps are looked for."""
        feed = self.feed
        return (
            feed.engine
            if feed and (feed.source.kind != "photo" or Need.SLAPS not in feed.engine.snapshot.needs)
            else None
        )

    @property
    def frame(self) -> Frame | None:
        return feed.frame if (feed := self.feed) else None

    def picture(self, *, nearby: bool = False) -> bytes | None:
        """The newest frame as JPEG, blank outside the table. It is the same object until there is another.

        A viewer that is `nearby`, with no Wi-Fi between, gets the source's own JPEG where that will do.
        """
        if (feed := self.feed) and (frame := feed.frame):
            if nearby and frame.own_jpeg and max(frame.size) <= _PHOTO_PX:
                return frame.own_jpeg
            return _encoded(frame, _PHOTO_PX if feed.source.kind == "photo" else _MOVING_PX)
        return None

    def face(self, card_id: int) -> bytes | None:
        picture = feed.evidence.picture(card_id) if (feed := self.feed) else None
        return None if picture is None else to_jpeg(picture)

    @property
    def _shown(self) -> _Showing:
        return _DARK if self.off else self._showing

    def _request(self, request: SourceRequest) -> None:
        self.off, self._last_request = request is OFF, self._last_request if request is OFF else request
        self._requests.put(request)
        self._on_change()
        if request.kind in ("camera", "phone") and self.camera_disabled:
            with suppress(SettingsError):  # then it starts switched off, which does no harm
                self._settings.change(lambda old: structs.replace(old, off=False), regardless=True)

    def _publish_status(self) -> None:
        """A stall, an end or a fault brings no frame that would wake the screens."""
        if (status := (self.state()[1], self.previews.looking)) != self._status:
            self._status = status
            self._on_change()

    def _hand_over(self, feed: Feed, guard: OutlineGuard) -> None:
        feed.restart(guard)
        self._showing = replace(self._showing, token=secrets.token_hex(4))

    def _open(self, meanwhile: _Showing) -> None:
        with self._swapping:
            previous, self._showing = self._showing.feed, meanwhile
        if previous:
            previous.stop()
        self._opened.close()
        try:
            opened = meanwhile.request.open(self._opened)
        except SourceError as error:
            self._showing = replace(meanwhile, problem=str(error))
            return
        if opened:
            source = opened.source
            request = self._by_name(meanwhile.request, source.device) if source.device else meanwhile.request
            with self._swapping:
                if source.kind == "demo":
                    guard = OutlineGuard(WHOLE)
                else:
                    guard = self._outlines.guard(request.key or source.name, source, request.key_prefix)
                feed = Feed(source, opened.engine or self._engine, guard, self._on_change)
                self._showing = _Showing(request, feed, None, opened.receiver)

    def _by_name(self, request: SourceRequest, device: Device) -> SourceRequest:
        """Return the wish for this very camera. If it is lost it is waited for: no other must take its place."""
        named = replace(requests.camera(device.address), key=camera_key(device), key_prefix=request.key_prefix)
        if (
            request is self._camera and request.key_prefix is None
        ):  # it was asked for by a number, which may pass to another
            self._camera = named
            self._last_request = named if self._last_request is request else self._last_request
        if (stored := self._settings.current).by_name(device) != stored:
            with suppress(SettingsError):  # it is stored once there is room
                self._settings.change(lambda old: old.by_name(device), regardless=True)
        return named

    def _hold_controls(self, showing: _Showing) -> None:
        feed = showing.feed
        if feed and feed.source.kind in ("camera", "phone") and self._settings.current.set_up:
            if (frame := feed.frame) and (table := feed.engine.snapshot.table):
                showing.holder.update(frame, table.layout)
            feed.source.hold(showing.holder.held)


def _shortcoming(feed: Feed) -> str | None:
    found = delivery(feed.source.kind, feed.raw_frame.size, feed.rate_hz) if feed.source.live and feed.raw_frame else ()
    return next((f"{each.headline}. {each.advice}" for each in found if not each.good), None)


@lru_cache(maxsize=1)
def _encoded(frame: Frame, longest_px: int) -> bytes:
    shrink = max(int(max(frame.size) / (_NEAR_ENOUGH * longest_px)), 1)
    return to_jpeg(fitted(frame.blanked(shrink), longest_px), 80)
