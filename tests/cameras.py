"""Stands in for `cv2.VideoCapture`, with the ways of OpenCV's back ends and of cheap webcams."""

import threading
import time
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras.camera_info import CameraInfo

from vision.core.jpeg import to_jpeg

MJPG, YUYV = (cv2.VideoWriter.fourcc(*name) for name in ("MJPG", "YUYV"))


@dataclass
class Webcam:
    """`modes` maps a format and a height to a rate. It claims to accept whatever is set."""

    picture: np.ndarray
    modes: dict
    forgetful: bool = False
    """As under DirectShow, where setting the size drops the format."""


class FakeCameras:
    """`pictures` maps a camera's number to a `Webcam`, or to what it shows: a picture, a function, or None.

    `names` has those that the system knows a name for.
    """

    def __init__(self, monkeypatch, pictures, names=None):
        self.pictures, self.held, self.openers = pictures, set(), []
        self.names = names or {}
        self.opening, self.sleep = lambda: None, time.sleep
        monkeypatch.setattr(cv2, "VideoCapture", lambda index, backend=None: _FakeCamera(self, index))
        monkeypatch.setattr("vision.sources.devices.enumerate_cameras", self._listed)
        monkeypatch.setattr("vision.sources.cameras._WARM_UP_S", 0)
        monkeypatch.setattr("vision.sources.captures._PATIENCE_S", 0.3)

    def _listed(self, backend):
        return [CameraInfo(n, self.names.get(n), f"/dev/video{n}", None, None, backend) for n in [*self.pictures]]

    def in_no_time(self, monkeypatch):
        """The cameras' module gets a clock that moves only as frames are waited for."""
        self.now_s = 0.0
        self.monotonic, self.sleep = lambda: self.now_s, lambda s: setattr(self, "now_s", self.now_s + s)
        monkeypatch.setattr("vision.sources.cameras.time", self)
        return self


class _FakeCamera:
    def __init__(self, cameras, index):
        self.cameras, self.index = cameras, index
        self.settings = {cv2.CAP_PROP_FOURCC: YUYV, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_CONVERT_RGB: 1}
        cameras.held.add(index)
        cameras.openers.append(threading.current_thread())
        cameras.opening()

    def isOpened(self):
        return self.index in self.cameras.pictures

    def get(self, setting):
        return self.settings.get(setting, 0)

    def set(self, setting, value):
        webcam = self.cameras.pictures.get(self.index)
        formats = {format_ for format_, _ in webcam.modes} if isinstance(webcam, Webcam) else {YUYV}
        if setting != cv2.CAP_PROP_FOURCC or value in formats:
            self.settings[setting] = value
        if setting == cv2.CAP_PROP_FRAME_HEIGHT and isinstance(webcam, Webcam) and webcam.forgetful:
            self.settings[cv2.CAP_PROP_FOURCC] = YUYV
        return True

    def read(self):
        shown = self.cameras.pictures.get(self.index)
        picture, rate_hz = self._delivered(shown) if isinstance(shown, Webcam) else (shown, 33)
        self.cameras.sleep(1 / rate_hz)
        picture = picture() if callable(picture) else picture
        return picture is not None, picture

    def _delivered(self, webcam):
        format_, wanted = self.get(cv2.CAP_PROP_FOURCC), self.get(cv2.CAP_PROP_FRAME_HEIGHT)
        height = max(height for its, height in webcam.modes if its == format_ and height <= wanted)
        picture = cv2.resize(webcam.picture, ({480: 640}.get(height, height * 16 // 9), height))
        if not self.get(cv2.CAP_PROP_CONVERT_RGB):
            picture = np.frombuffer(to_jpeg(picture), np.uint8)[None]
        return picture, webcam.modes[format_, height]

    def release(self):
        self.cameras.held.discard(self.index)
