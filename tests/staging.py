"""Sets up small tables, as a user would."""

import io
import time
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from samples import paint
from samples.table.camera import Exposure, View
from samples.table.scene import Scene, Table
from samples.table.things import card

VIEW = View(640, 400, px_per_mm=1.7, tilt_deg=10)
SHOT_GROUPS = [[0, 5], [2, 3, 7]]


def place(index):
    return (index % 4 - 1.5) * 82, (index // 4 - 0.5) * 100


def rows_of(deck, designs):
    """Cards in rows of four, each a quarter turn on from the last, and a little crooked."""
    return [card(deck.faces[design], 50, design).placed(place(i), i * 1.62) for i, design in enumerate(designs)]


def photograph(things, view=VIEW, surface=None, seed=0, **faults):
    surface = paint.blank(64, 64, (110, 140, 120)) if surface is None else surface
    scene = Scene(Table(view, surface, view.width / view.px_per_mm))
    scene.lay(*things)
    size = view.height, view.width
    exposure = Exposure(np.full((*size, 3), 0.9, np.float32), np.zeros(size, np.float32))
    return scene.shoot(np.random.default_rng(seed), replace(exposure, **faults))


def as_pillow(image):
    return Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


def encoded(picture, file_format, **options):
    file = io.BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def write_video(path, images, rate_hz=10):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate_hz, images[0].shape[1::-1])
    for image in images:
        writer.write(image)
    writer.release()
    return path


def eventually(probe):
    """The first true answer. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 60
    while not (answer := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answer


class FakeCameras:
    """Stands in for `cv2.VideoCapture`. `pictures` maps a camera's number to what it shows; None sends nothing."""

    def __init__(self, monkeypatch, pictures):
        self.pictures, self.held = pictures, set()
        monkeypatch.setattr(cv2, "VideoCapture", lambda index: _FakeCamera(self, index))
        monkeypatch.setattr("vision.sources.cameras._WARM_UP_S", 0)
        monkeypatch.setattr("vision.sources.cameras._device_exists", lambda index: False)


class _FakeCamera:
    def __init__(self, cameras, index):
        self.cameras, self.index = cameras, index
        cameras.held.add(index)

    def isOpened(self):
        return self.index in self.cameras.pictures

    def set(self, setting, value):
        return True

    def read(self):
        time.sleep(0.03)
        picture = self.cameras.pictures.get(self.index)
        return picture is not None, picture

    def release(self):
        self.cameras.held.discard(self.index)
