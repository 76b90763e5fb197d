"""A small picture from each of this computer's cameras, to choose by."""

from dataclasses import dataclass, field

from referee.core.messages import Message
from vision.core.arrays import fitted
from vision.core.jpeg import to_jpeg
from vision.sources.cameras import probe_cameras
from vision.sources.devices import Device

_PREVIEW_PX = 400

Preview = bytes | Message | None
"""A JPEG, or why there is none, or None for the camera that was in use."""


@dataclass
class CameraPreviews:
    """Any thread may set `wanted`. The main thread, which alone may open cameras, then makes them."""

    wanted: bool = False
    found: dict[Device, Preview] = field(default_factory=dict)
    round: int = 0
    """How many times they have been made."""

    def clear(self) -> None:
        self.wanted = False
        self.found = {}

    def make(self, in_use: Device | None) -> None:
        found: dict[Device, Preview] = {}
        for probe in probe_cameras(in_use):
            if not self.wanted:  # the camera was switched off meanwhile
                return
            found[probe.device] = to_jpeg(fitted(probe.frame.image, _PREVIEW_PX)) if probe.frame else probe.fault
        if self.wanted:
            self.found = found
            self.round += 1
            self.wanted = False
