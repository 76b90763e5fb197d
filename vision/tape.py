"""The last seconds of a source: every frame, whatever analysis keeps up with."""

import threading
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.frame import Frame
from vision.photos import to_jpeg

_KEPT_S = 8.0
_MOST_BYTES = 120_000_000
_QUALITY = 88  # faces are read from these too


@dataclass(frozen=True, eq=False)
class Still:
    time_s: float
    jpeg: bytes

    @property
    def image(self) -> np.ndarray:
        image = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)
        assert image is not None
        return image


class Tape:
    """For any thread."""

    def __init__(self) -> None:
        self._stills: deque[Still] = deque()
        self._bytes, self._lock = 0, threading.Lock()

    def record(self, frame: Frame) -> None:
        still = Still(frame.time_s, to_jpeg(frame.blanked(), _QUALITY))
        with self._lock:
            self._stills.append(still)
            self._bytes += len(still.jpeg)
            while self._stills[0].time_s < still.time_s - _KEPT_S or (
                self._bytes > _MOST_BYTES and len(self._stills) > 1
            ):
                self._bytes -= len(self._stills.popleft().jpeg)

    @property
    def latest_s(self) -> float:
        with self._lock:
            return self._stills[-1].time_s if self._stills else 0

    def between(self, start_s: float, end_s: float) -> list[Still]:
        with self._lock:
            return [still for still in self._stills if start_s <= still.time_s <= end_s]
