"""Which source is on show: the host's choices, and the switch that turns the camera off."""

import io
import itertools
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from msgspec import structs

from referee.observation.observation import Need
from samples.simulator.demos import DEMOS
from tabletop.capture import requests
from tabletop.capture.active_source import ActiveSource
from tabletop.capture.feed import Feed
from tabletop.capture.pictures import framed_jpeg
from tabletop.capture.requests import OFF, SourceRequest
from tabletop.capture.source_runner import SourceRunner
from tabletop.engine.engine import Engine
from tabletop.engine.snapshot import Snapshot
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.source_keys import camera_key
from vision import sources
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.core.photos import PhotoError, decode_photo
from vision.sources import SourceError
from vision.sources.devices import Device
from vision.sources.phones import read_batch
from vision.view.framing import Framing

__all__ = ["DEMOS", "Framing", "PhotoError", "SourceError", "SourceManager"]  # the dashboard may not import vision

_NOTHING = ActiveSource(OFF)


class SourceManager:
    """Takes the choice of a source, has its `runner` open it, and tells of the one on show. For any thread."""

    def __init__(self, engine: Engine, settings: CameraSettingsFile) -> None:
        settings.save()  # as migrated
        chosen = settings.current
        self._settings = settings
        self._on_change = engine.on_change
        self._camera = requests.phone(chosen.phone) if chosen.phone else requests.camera(chosen.address)
        self._last_request = self._camera
        self._demo = next(iter(DEMOS))
        self._seeds = itertools.count()
        self.off = False
        self.runner = SourceRunner(self._camera, engine, settings, self._pin_camera)

    def show_source(self, wanted: str | None) -> None:
        """Show what `open_source` takes, or with None what was left. Raises `SourceError` for a bad file."""
        if wanted is None:
            self._request(OFF if self._settings.current.off else self._camera)
        elif sources.is_live(wanted):
            self._camera = requests.camera(wanted)
            self.show_camera()
        else:
            self._request(requests.file(wanted))

    def choose(self, wanted: str) -> None:
        """Show a source, and remember it if it is a camera or a stream."""
        self.show_source(wanted)
        if sources.is_live(wanted):
            self._settings.update(address=wanted, phone=None)

    def choose_phone(self, pairing_id: str, *, by_host: bool = True) -> None:
        """Make a phone the camera. Only the host turns the camera on."""
        self._camera = requests.phone(pairing_id)
        if by_host or not self._settings.current.off:
            self.show_camera()
        elif self.off:
            self._last_request = self._camera
        self._settings.update(address=None, phone=pairing_id)

    def forget_phone_unless(self, paired_ids: Collection[str]) -> None:
        """Forget the chosen phone if it is none of these. The camera is then off, so that no other films unasked."""
        if self._settings.current.phone in (None, *paired_ids):
            return
        if was_camera := self._camera.phone is not None:
            self._camera = requests.camera(None)
        if self._last_request.phone:
            self._last_request = self._camera
            self._request(OFF)
        self._settings.change_quietly(lambda old: structs.replace(old, phone=None, off=old.off or was_camera))

    def show_camera(self) -> None:
        """Show the camera, stream or phone last named, or else the first camera that works."""
        self._request(self._camera)

    def show_demo(self, game: str | None = None) -> None:
        """Show one of `DEMOS`, or else the last one again."""
        self._demo = game or self._demo
        self._request(requests.demo(self._demo, self._seeds, self._on_change))

    def show_photo(self, name: str, content: bytes) -> None:
        """Show a photo. Raises `PhotoError`, and leaves the table as it was, if it cannot be read."""
        self._request(requests.photo(sources.photo_source(name, decode_photo(io.BytesIO(content))), content))

    def switch_off(self) -> None:
        """Show nothing from this moment, and release the camera. It stays off after a restart."""
        self._request(OFF)
        self.runner.previews.clear()
        self._settings.update(off=True, regardless=True)

    def switch_on(self) -> None:
        if self.off:
            self._request(self._camera if self._last_request.kind in ("demo", "photo") else self._last_request)

    def reframe(self, framing: Framing) -> None:
        """Frame the source on show, as `SourceRunner.reframe` does."""
        self.runner.reframe(self.feed, framing)

    def deliver(self, pairing_id: str, clock: str, batch: bytes) -> bool:
        """Take a phone's frames, and return whether they are wanted. Raises `SourceError`; see `read_batch`."""
        if (active := self.active).receiver and active.request.phone == pairing_id:
            active.receiver.deliver(clock, read_batch(batch))
        return not self.off and self.phone == pairing_id

    def state(self) -> tuple[Snapshot | None, dict[str, Any]]:
        """Return what the source on show has led to, if it is open, and the `source` of `/api/state`."""
        return self.active.state(off=self.off)

    @property
    def active(self) -> ActiveSource:
        """The source on show. There is none from the moment of switching off, though the runner may be busy."""
        return _NOTHING if self.off else self.runner.active

    @property
    def outlined(self) -> bool:
        """Whether all but the table is blanked in the picture on show, or with none, in the camera last framed."""
        if (feed := self.feed) and feed.source.kind != "demo":
            return feed.hiding or feed.framing.outline is not None
        return self._settings.current.outlined

    @property
    def phone(self) -> str | None:
        """The id of the pairing that is the camera, if one is."""
        return self._last_request.phone

    @property
    def waiting_phone(self) -> str | None:
        """The id of the pairing that would be the camera, if that were not switched off."""
        return self._camera.phone if self._settings.current.off else None

    @property
    def feed(self) -> Feed | None:
        return self.active.feed

    @property
    def engine(self) -> Engine | None:
        """The one that referees the source on show. A photo has none where slaps are looked for."""
        if (feed := self.feed) and (feed.source.kind != "photo" or Need.SLAPS not in feed.engine.snapshot.needs):
            return feed.engine
        return None

    @property
    def frame(self) -> Frame | None:
        return feed.frame if (feed := self.feed) else None

    def picture(self, *, nearby: bool = False) -> bytes | None:
        """Return the newest frame as JPEG. See `framed_jpeg`."""
        if (feed := self.feed) and (frame := feed.frame):
            return framed_jpeg(frame, feed.source.kind, nearby=nearby)
        return None

    def face(self, card_id: int) -> bytes | None:
        picture = feed.evidence.picture(card_id) if (feed := self.feed) else None
        return None if picture is None else to_jpeg(picture)

    def _request(self, request: SourceRequest) -> None:
        self.off = request is OFF
        if request is not OFF:
            self._last_request = request
        self.runner.requests.put(request)
        self._on_change()
        if request.kind in ("camera", "phone") and self._settings.current.off:
            self._settings.change_quietly(lambda old: structs.replace(old, off=False))

    def _pin_camera(self, request: SourceRequest, device: Device) -> SourceRequest:
        """Return the request for this very camera. If it is lost it is waited for: no other must take its place."""
        pinned = replace(requests.camera(device.address), key=camera_key(device), key_prefix=request.key_prefix)
        if request is self._camera and request.key_prefix is None:  # a number, which may pass to another camera
            self._camera = pinned
            if self._last_request is request:
                self._last_request = pinned
        if (stored := self._settings.current).by_name(device) != stored:
            self._settings.change_quietly(lambda old: old.by_name(device))
        return pinned
