"""Runs tableref with a film for its webcam: `python -m benchmarks.webcam FILM ARGUMENTS...`.

As under V4L2, frames come by the clock as stamped JPEG, and are lost once four are waiting. The film goes round.
Standard error gets the monotonic time of its first frame, and `lost` for each frame that is.
"""

import sys
import time
from functools import partial
from unittest.mock import patch

import cv2
import numpy as np

from tableref.cli import main

_BUFFERS = 4  # frames that the driver keeps
_Capture = cv2.VideoCapture


class FilmWebcam:
    """A stand-in for `cv2.VideoCapture` that plays a film in real time."""

    def __init__(self, film: str, index: int, backend: int) -> None:
        self._path = film
        self._film = self._opened(film)
        self._rate_hz = self._film.get(cv2.CAP_PROP_FPS)
        self._start_s = time.monotonic()
        self._next = 0
        print(self._start_s, file=sys.stderr, flush=True)

    def read(self) -> tuple[bool, np.ndarray]:
        while (time.monotonic() - self._start_s) * self._rate_hz > self._next + _BUFFERS:
            self._jpeg()
            print("lost", file=sys.stderr, flush=True)
        time.sleep(max(self._start_s + self._next / self._rate_hz - time.monotonic(), 0))
        return True, self._jpeg()

    def isOpened(self) -> bool:
        return True

    def get(self, setting: int) -> float:
        return self._film.get(setting)

    def set(self, setting: int, value: float) -> bool:
        return True

    def release(self) -> None:
        self._film.release()

    def _jpeg(self) -> np.ndarray:
        self._next += 1
        if not self._film.grab():
            self._film = self._opened(self._path)
            self._film.grab()
        return self._film.retrieve()[1]

    @staticmethod
    def _opened(path: str) -> cv2.VideoCapture:
        return _Capture(path, cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])


if __name__ == "__main__":
    with (
        patch("cv2.VideoCapture", partial(FilmWebcam, sys.argv[1])),
        patch("webui.auth.addresses.home_addresses") as home,
    ):
        home.return_value = ["127.0.0.1"]
        main([*sys.argv[2:], "--source", "0"])
