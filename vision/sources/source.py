"""What all sources have in common."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import cv2

from vision.frame import Frame

Kind = Literal["camera", "stream", "phone", "video", "photo", "demo"]


class SourceError(Exception):
    """A source gives no picture. The message says why, and what to try."""


@dataclass(frozen=True)
class Source:
    """`frames` yields each frame when it is due, raises `SourceError` when a live source is lost, and else ends."""

    kind: Kind
    name: str
    """Fit for pages and logs: it holds no password."""
    frames: Iterable[Frame]
    close: Callable[[], None] = lambda: None
    """For the thread that reads `frames`."""
    address: str | None = None
    """What opens this very camera again, where any would have done at first."""
    interrupt: Callable[[], None] = lambda: None
    """For any thread: ends a wait for a frame that has no time-out of its own."""

    @property
    def live(self) -> bool:
        return self.kind in ("camera", "stream", "phone")


def arriving_frames(capture: cv2.VideoCapture, lost: str) -> Iterator[Frame]:
    """Stamped on arrival: cameras and MJPEG streams invent their times."""
    start_s = time.monotonic()
    while (read := capture.read())[0]:
        yield Frame(read[1], time.monotonic() - start_s)
    raise SourceError(lost)
