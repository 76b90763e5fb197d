"""Macs are held to OpenCV 4.11, which differs from 5."""

import cv2
import numpy as np
import pytest

from vision.core.jpeg import to_jpeg
from vision.sources import Recording


def test_bare_jpegs_go_by_their_rate_though_it_gives_them_a_time_of_minus_4e20(tmp_path, monkeypatch):
    class Capture:
        def __init__(self, path, real=cv2.VideoCapture):
            self._real = real(path)

        def __getattr__(self, name):
            return getattr(self._real, name)

        def get(self, setting):
            return -3.7e20 if setting == cv2.CAP_PROP_POS_MSEC else self._real.get(setting)

    (film := tmp_path / "game.mjpeg").write_bytes(to_jpeg(np.full((64, 96, 3), 99, np.uint8)) * 4)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    assert [frame.time_s for frame in Recording(film)] == pytest.approx([0, 0.04, 0.08, 0.12])
