"""A small picture from each of this computer's cameras, to choose by."""

import threading

from referee.core.messages import Message
from vision.core.photos import fitted, to_jpeg
from vision.sources.cameras import probe_cameras
from vision.sources.devices import Device

_PREVIEW_PX = 400


class Previews:
    """Any thread may ask. The main thread, which alone may open cameras, does the `work`."""

    def __init__(self) -> None:
        self._wanted = threading.Event()
        self.found: dict[Device, bytes | Message | None] = {}
        """A JPEG, or why there is none, or None for the camera that was in use."""
        self.round = 0

    @property
    def looking(self) -> bool:
        return self._wanted.is_set()

    def ask(self) -> None:
        self._wanted.set()

    def forget(self) -> None:
        self._wanted.clear()
        self.found = {}

    def work(self, in_use: Device | None) -> None:
        found: dict[Device, bytes | Message | None] = {}
        for probe in probe_cameras(in_use):
            if not self.looking:  # the camera was switched off meanwhile
                return
            found[probe.device] = to_jpeg(fitted(probe.frame.image, _PREVIEW_PX)) if probe.frame else probe.fault
        if self.looking:
            self.found, self.round = found, self.round + 1
        self._wanted.clear()
