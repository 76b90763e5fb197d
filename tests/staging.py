"""Sets up small tables, as a user would."""

import io
import struct
import threading
import time
import zipfile
import zlib
from contextlib import contextmanager
from dataclasses import replace
from http.server import ThreadingHTTPServer

import cv2
import numpy as np
from PIL import Image

from samples.art import paint
from samples.simulator.table.camera import Exposure, View
from samples.simulator.table.scene import Scene, SceneTable
from samples.simulator.table.things import card

VIEW = View(640, 400, px_per_mm=1.7, tilt_deg=10)
SHOT_GROUPS = [[0, 5], [2, 3, 7]]


def place(index):
    return (index % 4 - 1.5) * 82, (index // 4 - 0.5) * 100


def rows_of(deck, designs):
    """Cards in rows of four, each a quarter turn on from the last, and a little crooked."""
    return [card(deck.faces[design], 50, design).placed(place(i), i * 1.62) for i, design in enumerate(designs)]


def photograph(things, view=VIEW, surface=None, seed=0, **faults):
    surface = paint.blank(64, 64, (110, 140, 120)) if surface is None else surface
    scene = Scene(SceneTable(view, surface, view.width / view.px_per_mm))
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


def eventually(probe, every_s=0.02):
    """The first true answer. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 60
    while not (answer := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every_s)
    return answer


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@contextmanager
def serving(handler):
    """On loopback. Yields the address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{running.server_port}"
        running.shutdown()


def vast_png(side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)) + chunk(b"IDAT", b"")
    )


def spotted_cloth(pitch_px):
    y, x = np.mgrid[:640, :640] / pitch_px
    spots = np.hypot((x + np.floor(y) / 2) % 1 - 0.5, y % 1 - 0.5) < 0.3
    return np.uint8([(150, 60, 30), (225, 235, 240)])[spots.astype(int)]


def camouflaged_table(deck):
    """Cards on a cloth that is printed with their own patterns."""
    cloth = np.vstack([np.hstack(deck.faces[row * 6 : row * 6 + 6]) for row in range(6)])
    return photograph(rows_of(deck, range(0, 32, 4)), surface=paint.wobbled(np.random.default_rng(0), cloth, 14, 9))
