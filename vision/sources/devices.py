"""The cameras that are plugged in, by name. Their numbers change as others come and go."""

import sys
from collections import Counter
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from referee.core.messages import default_name

NAMED = "camera:"
"""What the address of a camera begins with, before its name."""
# On Windows, only DirectShow lists virtual cameras, and tells the focus and exposure that a camera has settled on.
_BACKENDS = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}


@dataclass(frozen=True)
class Device:
    """One camera of this computer."""

    number: int
    model: str | None = None
    """What the system calls it, with a count after it if another is called the same."""
    backend: int = cv2.CAP_ANY
    system_id: str | None = None

    @property
    def name(self) -> str:
        return self.model or default_name("Camera {name}", self.number)

    @property
    def address(self) -> str:
        """What opens it again, whatever its number is by then."""
        return NAMED + self.model if self.model else str(self.number)


def list_devices() -> list[Device]:
    """Return them by number. Call it on the main thread: it turns the run loop by which macOS tells of new ones."""
    backend = _BACKENDS.get(sys.platform, cv2.CAP_ANY)
    devices = []
    counts: Counter[str] = Counter()
    for found in sorted(enumerate_cameras(backend), key=lambda each: each.path or ""):
        model = " ".join((found.name or "").split())
        counts[model] += 1
        if model and counts[model] > 1:
            model += f" ({counts[model]})"
        devices.append(Device(found.index, model or None, backend, found.path))
    return sorted(devices, key=lambda each: each.number)
