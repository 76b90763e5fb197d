"""This computer's own cameras. Only the main thread may open one: macOS asks for permission nowhere else."""

import itertools
import re
import sys
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from vision.frame import Frame, Size
from vision.sources.captures import MJPG, arriving_frames, frame_of, is_motion_jpeg
from vision.sources.source import Source, SourceError, rate_hz

SLAP_RATE_HZ = 24
"""With fewer frames a second, slaps are hard to tell apart."""
_CAMERAS_TRIED = 6
_WARM_UP_S = 1.5  # a camera may send black frames while it starts
_BLACK_LEVEL = 16
_BEST, _FASTER = (1920, 1080), (1280, 720)
_TIMED_FRAMES = 6
_PERMISSION = {
    "darwin": " If macOS asks, allow it; or allow your terminal in System Settings, Privacy & Security, Camera.",
    "win32": " Allow desktop apps to use it in Settings, Privacy & security, Camera.",
}


@dataclass(frozen=True, eq=False)
class Peek:
    """What a camera delivered when it was opened. What it claims of itself is never asked."""

    index: int
    frame: Frame | None = None
    rate_hz: float = 0
    fault: str | None = None


def camera_index(wanted: str) -> int | None:
    match = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", wanted)
    return int(match[1]) if match else None


def permission_hint() -> str:
    """To follow a sentence."""
    return _PERMISSION.get(sys.platform, "")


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
        if peek is None and sys.platform == "darwin":  # it numbers them without gaps, and each try asks for permission
            break
    absent = "No camera was found." if wanted is None else f"Camera {wanted} was not found."
    raise SourceError(trouble or f"{absent} Plug in a webcam and it will start by itself.{permission_hint()}")


def peek_at_cameras(in_use: Container[int] = (), timed_frames: int = _TIMED_FRAMES) -> Iterator[Peek]:
    """Opens each of the others for a moment, and lets it go."""
    for index in range(_CAMERAS_TRIED):
        if index not in in_use:
            capture = cv2.VideoCapture(index)
            peek = _peek(index, capture, timed_frames)
            capture.release()
            if peek:
                yield peek


def _peek(index: int, capture: cv2.VideoCapture, timed_frames: int = _TIMED_FRAMES) -> Peek | None:
    """None where there is no such camera. It is left at 1080p, unless only 720p is fast enough for slaps."""
    if not capture.isOpened():
        held = f"Camera {index} cannot be opened. Another program may hold it, or you may lack access."
        return Peek(index, fault=held) if _device_exists(index) else None
    best = _try_size(index, capture, _BEST, timed_frames)
    if not best.frame or best.rate_hz >= SLAP_RATE_HZ or best.frame.size[1] <= _FASTER[1]:
        return best
    faster = _try_size(index, capture, _FASTER, timed_frames)
    return faster if faster.rate_hz >= SLAP_RATE_HZ else _try_size(index, capture, _BEST, timed_frames)


def _try_size(index: int, capture: cv2.VideoCapture, size: Size, timed_frames: int) -> Peek:
    # Many webcams are slow without MJPG. V4L2 needs it before the size, and DirectShow forgets it with the size.
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    if sys.platform == "linux":  # only V4L2 is known to hand over the camera's own bytes
        capture.set(cv2.CAP_PROP_CONVERT_RGB, int(not is_motion_jpeg(capture)))
    fault, deadline_s = "sends no picture. Close any other program that is using it.", time.monotonic() + _WARM_UP_S
    for tries in itertools.count():
        if tries > 3 and time.monotonic() > deadline_s:
            break
        delivered = capture.read()[1]
        if (frame := frame_of(delivered, 0)) and frame.shrunk(frame.thumbnail_shrink).max() > _BLACK_LEVEL:
            return Peek(index, frame, _timed(capture, timed_frames))
        if frame:
            fault = "shows only black. Open its cover, or turn on a light."
        elif delivered is not None and tries > 1:  # its bytes are no JPEG after all
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 1)
        time.sleep(0.03)
    return Peek(index, fault=f"Camera {index} {fault}")


def _timed(capture: cv2.VideoCapture, frames: int) -> float:
    """By the later half, since the first may have been waiting in the driver."""
    arrivals_s = [time.monotonic() for _ in itertools.takewhile(lambda _: capture.read()[0], range(frames))]
    return rate_hz(arrivals_s[len(arrivals_s) // 2 :])


def _device_exists(index: int) -> bool:
    """On Linux, a webcam's second device holds only its metadata, and has an `index` of 1."""
    try:
        return Path(f"/sys/class/video4linux/video{index}/index").read_text().strip() == "0"
    except OSError:
        return Path(f"/dev/video{index}").exists()
