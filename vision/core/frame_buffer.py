"""The last seconds of a source: every frame, whatever analysis keeps up with."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from vision.core.arrays import Picture
from vision.core.frame import Frame, JpegImage
from vision.core.jpeg import decode_jpeg, to_jpeg

_KEPT_S = 8.0  # longer allows longer replays, and takes more memory
_MOST_BYTES = 120_000_000
_QUALITY = 88  # faces are read from these too


@dataclass(frozen=True, eq=False)
class StoredFrame:
    """A frame that is kept as a JPEG."""

    time_s: float
    data: bytes
    """A JPEG. Only `jpeg` and `image` may be shown or stored, since this may be a whole, unblanked picture."""
    render: Callable[[], Picture] | None = None

    @classmethod
    def of(cls, frame: Frame) -> "StoredFrame":
        """Return the frame compressed. A source's own JPEG is kept as it came, which costs no time."""
        if not isinstance(frame.pixels, JpegImage):
            return cls(frame.time_s, to_jpeg(frame.blanked(), _QUALITY))
        packed = replace(frame.pixels, preview=None)
        table = frame.table
        return cls(frame.time_s, packed.jpeg, None if frame.own_jpeg else lambda: Frame(packed, 0, table).blanked())

    @property
    def jpeg(self) -> bytes:
        return to_jpeg(self.render(), _QUALITY) if self.render else self.data

    @property
    def image(self) -> Picture:
        image = self.render() if self.render else decode_jpeg(self.data)
        assert image is not None
        return image


class FrameBuffer:
    """A ring of a source's latest frames. One thread records, and any may read."""

    def __init__(self) -> None:
        self._frames: deque[StoredFrame] = deque()
        self._bytes = 0

    def record(self, frame: Frame) -> None:
        frames = self._frames
        frames.append(StoredFrame.of(frame))
        self._bytes += len(frames[-1].data)
        while frames[0].time_s < frame.time_s - _KEPT_S or (len(frames) > 1 and self._bytes > _MOST_BYTES):
            self._bytes -= len(frames.popleft().data)

    @property
    def latest_s(self) -> float:
        """Minus infinity while it is empty."""
        return self._frames[-1].time_s if self._frames else -math.inf

    def between(self, start_s: float, end_s: float) -> list[StoredFrame]:
        # The copy is made in one step, whatever is recorded meanwhile.
        return [stored for stored in self._frames.copy() if start_s <= stored.time_s <= end_s]
