"""Photos and recordings."""

import itertools
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.frame import Frame
from vision.photos import NotAPhotoError, PhotoError, read_photo
from vision.sources.source import Source, SourceError


def open_file(wanted: str) -> Source:
    path = Path(wanted)
    if re.match(r"[^/\\]{2,}:.*@|.*(pass|pwd)\w*=", wanted, re.IGNORECASE) and not path.exists():
        raise SourceError("A stream's address begins with rtsp:// or http://.")  # unquoted, for its password's sake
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
