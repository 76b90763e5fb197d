"""What is remembered of the camera. `docs/dev/formats.md` gives the format."""

from hashlib import sha256
from pathlib import Path

from msgspec import Struct, json
from msgspec.structs import replace

from referee.core.messages import Message
from tabletop.storage.settings_file import SettingsFile
from tabletop.storage.source_keys import camera_key, is_live_key, stream_key
from vision.sources.cameras import camera_number
from vision.sources.devices import Device
from vision.view.framing import Framing
from vision.view.landmarks import Landmarks

VERSION = 2
_MOST_FRAMINGS = 20  # more remembers older sources, and makes the file longer


class OutlineAnchor(Struct, frozen=True):
    """The landmarks of the picture that an outline was drawn on."""

    landmarks: Landmarks | None


class CameraSettings(Struct, frozen=True):
    """The content of `camera.json`."""

    version: int = VERSION
    address: str | None = None
    """The camera or stream that was chosen. With neither this nor a `phone`, the first camera that works."""
    phone: str | None = None
    """Its id among the pairings."""
    framings: dict[str, Framing] = {}
    """By `SourceRequest.key`, or else the source's name. The latest is last."""
    set_up: bool = False
    off: bool = False
    store_pictures: bool = True
    drawn: dict[str, OutlineAnchor] = {}
    """For the framings that have an outline."""

    @property
    def outlined(self) -> bool:
        """Whether the camera, stream or phone that was last framed has an outline."""
        live = [framing for key, framing in self.framings.items() if is_live_key(key)]
        return bool(live and live[-1].outline)

    def with_framing(self, key: str, framing: Framing, landmarks: Landmarks | None = None) -> "CameraSettings":
        """Return the settings with this framing as the latest. Where there are too many, those of files go first."""
        others = self.without(key)
        oldest_first = sorted(others.framings, key=is_live_key)
        others = others.without(*oldest_first[: max(len(oldest_first) + 1 - _MOST_FRAMINGS, 0)])
        drawn = {key: OutlineAnchor(landmarks)} if landmarks else {}
        return replace(self, framings={**others.framings, key: framing}, drawn={**others.drawn, **drawn})

    @property
    def outlines(self) -> dict[str, str]:
        """The key of each framing that has an outline, by a digest of both that gives no address away."""
        drawn = ((key, framing.outline) for key, framing in self.framings.items() if framing.outline)
        return {sha256(json.encode(each)).hexdigest()[:12]: each[0] for each in drawn}

    def landmarks(self, key: str) -> Landmarks | None:
        """Return what an outline was drawn on. One of version 1 has none until its source is opened."""
        return self.drawn[key].landmarks if key in self.drawn else None

    def by_name(self, device: Device) -> "CameraSettings":
        """Return the settings with all that was remembered by that camera's number remembered by its name."""
        named = camera_key(device)
        keys = {} if named in self.framings else {camera_key(Device(device.number)): named}
        return replace(
            self,
            address=device.address if camera_number(self.address or "") == device.number else self.address,
            framings={keys.get(key, key): each for key, each in self.framings.items()},
            drawn={keys.get(key, key): each for key, each in self.drawn.items()},
        )

    def without(self, *keys: str) -> "CameraSettings":
        framings = {key: each for key, each in self.framings.items() if key not in keys}
        return replace(
            self, framings=framings, drawn={key: each for key, each in self.drawn.items() if key in framings}
        )


class CameraSettingsFile(SettingsFile[CameraSettings]):
    """Keeps `camera.json`. Its markers are `off` and `no-pictures`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "camera.json", CameraSettings(), Message("the camera's settings"))
        if self.problem:  # it may have said either
            self._current = CameraSettings(off=True, store_pictures=False)

    def _migrated(self, stored: CameraSettings) -> CameraSettings:
        """Return it with each stream under its key. Version 1 knew one by its whole address, password and all."""
        if stored.version > 1:
            return stored
        framings = {stream_key(key) if "://" in key else key: each for key, each in stored.framings.items()}
        return replace(stored, framings=framings)

    def _markers(self, saved: CameraSettings, wanted: CameraSettings) -> set[str]:
        """Return the markers that hold. A camera whose outline would be lost starts switched off."""
        known = {None, *(each.outline for each in saved.framings.values())}
        loses_an_outline = any(each.outline not in known for each in wanted.framings.values())
        holds = {"off": wanted.off or loses_an_outline, "no-pictures": not wanted.store_pictures}
        return {marker for marker, is_so in holds.items() if is_so}

    def _with_markers(self, stored: CameraSettings, markers: set[str]) -> CameraSettings:
        store_pictures = stored.store_pictures and "no-pictures" not in markers
        return replace(stored, off=stored.off or "off" in markers, store_pictures=store_pictures)
