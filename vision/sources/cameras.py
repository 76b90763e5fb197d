"""This computer's own cameras. Only the main thread may open one: macOS asks for permission nowhere else."""

import itertools
import re
import sys
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.sources.source import Source, SourceError, arriving_frames

_CAMERAS_TRIED = 6
_WARM_UP_S = 1.5  # a camera may send black frames while it starts
_BLACK_LEVEL = 16
_PERMISSION = {
    "darwin": " Allow your terminal to use it in System Settings, Privacy & Security, Camera.",
    "win32": " Allow desktop apps to use it in Settings, Privacy & security, Camera.",
}


@dataclass(frozen=True, eq=False)
class Peek:
    """What a camera showed when it was opened."""

    index: int
    image: np.ndarray | None
    fault: str | None = None


def camera_index(wanted: str) -> int | None:
    match = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", wanted)
    return int(match[1]) if match else None


def open_camera(wanted: int | None) -> Source:
    """With None, the first that works."""
    trouble = None
    for index in range(_CAMERAS_TRIED) if wanted is None else [wanted]:
        capture = cv2.VideoCapture(index)
        if (peek := _peek(index, capture)) and not peek.fault:
            frames = arriving_frames(capture, f"Camera {index} stopped sending pictures. Check its cable.")
            return Source("camera", f"Camera {index}", frames, capture.release, str(index))
        trouble = trouble or (peek.fault if peek else None)
        capture.release()
    absent = "No camera was found." if wanted is None else f"Camera {wanted} was not found."
    hint = _PERMISSION.get(sys.platform, "")
    raise SourceError(trouble or f"{absent} Plug in a webcam and it will start by itself.{hint}")


def peek_at_cameras(in_use: Container[int]) -> Iterator[Peek]:
    """Opens each of the others for one picture, and lets it go."""
    for index in range(_CAMERAS_TRIED):
        if index not in in_use:
            capture = cv2.VideoCapture(index)
            peek = _peek(index, capture)
            capture.release()
            if peek:
                yield peek


def _peek(index: int, capture: cv2.VideoCapture) -> Peek | None:
    """None where there is no such camera."""
    if not capture.isOpened():
        held = f"Camera {index} cannot be opened. Another program may hold it, or you may lack access."
        return Peek(index, None, held) if _device_exists(index) else None
    # MJPG first: many webcams give 1080p at only 5 frames a second without it.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    for setting, value in ((cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080)):
        capture.set(setting, value)
    fault, deadline_s = "sends no picture. Close any other program that is using it.", time.monotonic() + _WARM_UP_S
    for tries in itertools.count():
        if tries > 3 and time.monotonic() > deadline_s:
            break
        delivered, image = capture.read()
        if delivered and image.max() > _BLACK_LEVEL:
            return Peek(index, image)
        if delivered:
            fault = "shows only black. Open its cover, or turn on a light."
        time.sleep(0.03)
    return Peek(index, None, f"Camera {index} {fault}")


def _device_exists(index: int) -> bool:
    """On Linux, a webcam's second device holds only its metadata, and has an `index` of 1."""
    try:
        return Path(f"/sys/class/video4linux/video{index}/index").read_text().strip() == "0"
    except OSError:
        return Path(f"/dev/video{index}").exists()
