"""Where frames come from: a camera, a stream, a video file or a photo."""

import itertools
import re
import sys
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import cv2
import numpy as np

from vision.frame import Frame
from vision.photos import NotAPhotoError, PhotoError, read_photo

Kind = Literal["camera", "stream", "video", "photo", "demo"]
_CAMERAS_TRIED = 6
_WARM_UP_S = 1.5  # a camera may send black frames while it starts
_BLACK_LEVEL = 16
_STREAM_TIMEOUT_MS = 4000


class SourceError(Exception):
    """A source gives no picture. The message says why, and what to try."""


@dataclass(frozen=True)
class Source:
    """`frames` yields each frame when it is due, raises `SourceError` when a live source is lost, and else ends."""

    kind: Kind
    name: str
    frames: Iterable[Frame]
    close: Callable[[], None] = lambda: None
    address: str | None = None
    """What opens this very camera again, where any would have done at first."""


def is_live(wanted: str | None) -> bool:
    """Whether this names a camera or a stream, which may come back, and not a file."""
    return wanted is None or "://" in wanted or _camera_index(wanted) is not None


def open_source(wanted: str | None) -> Source:
    """A camera's number or device, a URL or a file; with None, the first camera that works.

    Call it from the main thread: macOS asks for the camera's permission nowhere else.
    """
    if wanted is None:
        return _first_camera(range(_CAMERAS_TRIED), "No camera was found.")
    if (index := _camera_index(wanted)) is not None:
        return _first_camera([index], f"Camera {index} was not found.")
    if "://" in wanted:
        return _stream(wanted)
    path = Path(wanted)
    if path.suffix.lower() in (".mjpeg", ".mjpg"):  # these begin like a photo
        return _video(path)
    try:
        return still(path.name, read_photo(path))
    except NotAPhotoError:
        return _video(path)
    except PhotoError as error:
        raise SourceError(f"{wanted}: {error}") from error


def still(name: str, image: np.ndarray) -> Source:
    return Source("photo", name, [Frame(image, 0)])


def paced(frames: Iterable[Frame]) -> Iterator[Frame]:
    """The frames at their own speed."""
    start_s = None
    for frame in frames:
        now_s = time.monotonic()
        if start_s is None or now_s - start_s > frame.time_s + 1:  # after a stall, go on from here without racing
            start_s = now_s - frame.time_s
        time.sleep(max(start_s + frame.time_s - now_s, 0))
        yield frame


def recorded_frames(capture: cv2.VideoCapture) -> Iterator[Frame]:
    """A file's frames, each with its own time, or by the stated rate where the file's times do not advance."""
    rate, time_s = capture.get(cv2.CAP_PROP_FPS), None
    while (read := capture.read())[0]:
        stamp_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        time_s = stamp_s if time_s is None or stamp_s > time_s else time_s + 1 / (rate if 1 <= rate <= 1000 else 30)
        yield Frame(read[1], time_s)


def _camera_index(wanted: str) -> int | None:
    match = re.fullmatch(r"(?:/dev/video)?([0-9]{1,3})", wanted)
    return int(match[1]) if match else None


def _arriving_frames(capture: cv2.VideoCapture, lost: str) -> Iterator[Frame]:
    """Stamped on arrival: cameras and MJPEG streams invent their times."""
    start_s = time.monotonic()
    while (read := capture.read())[0]:
        yield Frame(read[1], time.monotonic() - start_s)
    raise SourceError(lost)


def _first_camera(indexes: Iterable[int], absent: str) -> Source:
    trouble = None
    for index in indexes:
        capture = cv2.VideoCapture(index)
        if capture.isOpened():
            # MJPG first: many webcams give 1080p at only 5 frames a second without it.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            for setting, value in ((cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080)):
                capture.set(setting, value)
            if (fault := _camera_fault(capture)) is None:
                frames = _arriving_frames(capture, f"Camera {index} stopped sending pictures. Check its cable.")
                return Source("camera", f"Camera {index}", frames, capture.release, str(index))
            trouble = trouble or f"Camera {index} {fault}"
        elif _device_exists(index):
            trouble = (
                trouble or f"Camera {index} cannot be opened. Another program may hold it, or you may lack access."
            )
        capture.release()
    hint = {
        "darwin": " Allow your terminal to use it in System Settings, Privacy & Security, Camera.",
        "win32": " Allow desktop apps to use it in Settings, Privacy & security, Camera.",
    }.get(sys.platform, "")
    raise SourceError(trouble or f"{absent} Plug in a webcam and it will start by itself.{hint}")


def _device_exists(index: int) -> bool:
    return Path(f"/dev/video{index}").exists()


def _camera_fault(capture: cv2.VideoCapture) -> str | None:
    fault, deadline_s = "sends no picture. Close any other program that is using it.", time.monotonic() + _WARM_UP_S
    for tries in itertools.count():
        if tries > 3 and time.monotonic() > deadline_s:
            break
        delivered, image = capture.read()
        if delivered and image.max() > _BLACK_LEVEL:
            return None
        if delivered:
            fault = "shows only black. Open its cover, or turn on a light."
        time.sleep(0.03)
    return fault


def _stream(url: str) -> Source:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise SourceError(f"The stream's address is not a valid URL ({error}).") from error
    name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"  # without passwords and tokens
    # As parameters: `set` ignores these, and a read then hangs for 30 s.
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    if capture.isOpened():
        return Source("stream", name, _arriving_frames(capture, f"{name} stopped sending pictures."), capture.release)
    if parts.scheme in ("http", "https") and _is_web_page(url):
        raise SourceError(f"{name} is a web page, not its stream. The stream's address often ends in /video.")
    raise SourceError(f"{name} gives no video. Check the address, and that the camera is on and on this network.")


def _is_web_page(url: str) -> bool:
    try:
        with urllib.request.urlopen(url, timeout=2) as answer:
            return bool(answer.headers.get_content_type() == "text/html")
    except (OSError, ValueError, HTTPException):
        return False


def open_recording(path: Path) -> tuple[Iterator[Frame], int]:
    """A video's frames as fast as they are asked for, and how many it says it has."""
    try:
        path.open("rb").close()
    except OSError as error:
        raise SourceError(f"{path}: {error.strerror}") from error
    frames, capture = _opened(path, "it is not a video that can be played")
    return frames, max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)


def _video(path: Path) -> Source:
    frames, capture = _opened(path, "it is neither a photo nor a video that can be played")
    return Source("video", path.name, paced(frames), capture.release)


def _opened(path: Path, refusal: str) -> tuple[Iterator[Frame], cv2.VideoCapture]:
    capture = cv2.VideoCapture(str(path.resolve()))
    frames = recorded_frames(capture)
    if (first := next(frames, None)) is None:
        capture.release()
        raise SourceError(f"{path}: {refusal}")
    return itertools.chain([first], frames), capture
