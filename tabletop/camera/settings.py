"""What is remembered of the camera."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tabletop.stored import StoredFile
from vision.framing import Framing

VERSION = 1
_MOST_FRAMINGS = 20


class CameraSettings(Struct, frozen=True):
    version: int = VERSION
    address: str | None = None
    """The camera or stream that was chosen. With neither this nor a `phone`, the first camera that works."""
    phone: str | None = None
    """Its id among the guests."""
    framings: dict[str, Framing] = {}
    """By the source's name or `Wish.key`, the latest last."""
    set_up: bool = False
    off: bool = False
    store_pictures: bool = True

    def with_framing(self, name: str, framing: Framing) -> "CameraSettings":
        others = [each for each in self.framings.items() if each[0] != name]
        return replace(self, framings=dict([*others, (name, framing)][-_MOST_FRAMINGS:]))


class CameraFile(StoredFile[CameraSettings]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "camera.json", CameraSettings(), VERSION, "the camera's settings")
        if self.problem:  # it may have said either
            self._current = CameraSettings(off=True, store_pictures=False)
