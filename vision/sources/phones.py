"""A phone's browser as a camera. It posts its frames in batches, each frame with the time of its capture."""

import io
import math
import struct
import threading
from collections import deque
from collections.abc import Iterator, Sequence

from referee.core import limits
from referee.core.messages import Message, default_name
from vision.core.frame import Frame
from vision.core.frame_buffer import StoredFrame
from vision.core.jpeg import jpeg_size
from vision.sources.clock import SourceClock
from vision.sources.source import Source, SourceError, only_damaged

_HEADER = struct.Struct(">dI")  # milliseconds by the phone's clock, and the length of the JPEG that follows
_LEAST_SIDE_PX = 64
_MOST_WAITING = 60  # frames; more rides out a longer stall, and lets the picture lag further
_MOST_WAITING_BYTES = 48_000_000
_MOST_DAMAGED = 15  # frames in a row. More is slower to say that a phone's encoder has gone wrong
_STRAYED_S = 5.0  # a phone's clock that is further from ours was reset; lower takes a Wi-Fi delay for that


def read_batch(content: bytes) -> list[StoredFrame]:
    """Return the frames of one request. Raises `SourceError`."""
    batch: list[StoredFrame] = []
    body = io.BytesIO(content)
    while header := body.read(_HEADER.size):
        time_ms, length = _HEADER.unpack(header.ljust(_HEADER.size, b"\xff"))
        if len(jpeg := body.read(length)) < length or not math.isfinite(time_ms):
            raise SourceError(Message("A frame is cut off, or has no time."))
        if len(batch) == limits.FRAMES_IN_REQUEST:
            raise SourceError(Message("Send at most {most} frames at once.", most=limits.FRAMES_IN_REQUEST))
        if (size := jpeg_size(jpeg)) is None:
            raise SourceError(Message("A frame is not a JPEG picture."))
        if math.prod(size) > limits.PHONE_MEGAPIXELS * 1e6 or min(size) < _LEAST_SIDE_PX:
            raise SourceError(
                Message("A frame must be from 64 px a side to {most} million pixels.", most=limits.PHONE_MEGAPIXELS)
            )
        batch.append(StoredFrame(time_ms / 1000, jpeg))
    return batch


class PhoneReceiver:
    """A source that any thread may `deliver` to. Frames keep the spacing of their capture, however they arrive."""

    def __init__(self) -> None:
        self._waiting: deque[StoredFrame] = deque(maxlen=_MOST_WAITING)
        self._arrival = threading.Condition()
        self._open = True
        self._now_s = SourceClock()
        self._last_s = 0.0
        self._clock: tuple[str, float] | None = None
        """The phone's present clock, and what to add to it."""
        self.source = Source("phone", default_name("The phone"), self._frames(), interrupt=self._shut)

    def deliver(self, clock: str, batch: Sequence[StoredFrame]) -> None:
        """Queue a batch. `clock` is a name that changes whenever the phone's times start again."""
        if not batch:
            return
        with self._arrival:
            now_s = self._now_s()
            known, offset_s = self._clock or (None, 0.0)
            if known != clock or abs(batch[-1].time_s + offset_s - now_s) > _STRAYED_S:
                offset_s = max(now_s - batch[-1].time_s, self._last_s + 0.001 - batch[0].time_s)
                self._clock = clock, offset_s
            for stored in batch:
                if self._last_s < (time_s := stored.time_s + offset_s) < now_s + 2 * _STRAYED_S:
                    self._waiting.append(StoredFrame(time_s, stored.data))
                    self._last_s = time_s
            while sum(len(stored.data) for stored in self._waiting) > _MOST_WAITING_BYTES:
                self._waiting.popleft()
            self._arrival.notify()

    def _shut(self) -> None:
        with self._arrival:
            self._open = False
            self._waiting.clear()
            self._arrival.notify()

    def _frames(self) -> Iterator[Frame]:
        damaged = 0
        while damaged < _MOST_DAMAGED:
            with self._arrival:
                self._arrival.wait_for(lambda: self._waiting or not self._open)
                if not self._open:
                    return
                stored = self._waiting.popleft()
            if frame := Frame.of_jpeg(stored.data, stored.time_s):
                damaged = 0
                yield frame
            else:
                damaged += 1
        raise only_damaged(self.source.name)
