"""Reads OpenCV's captures. Motion JPEG is taken as it comes, since most frames are never needed at full size."""

import time
from collections.abc import Iterator

import cv2
import numpy as np

from referee.core import limits
from referee.core.messages import Message
from vision.core.frame import Frame, is_too_large
from vision.sources.clock import SourceClock
from vision.sources.source import SourceError, only_damaged

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_MOTION_JPEG = {MJPG, *(cv2.VideoWriter.fourcc(*name) for name in ("mjpg", "jpeg"))}
_PATIENCE_S = 1.5  # one read fails for a damaged frame, a signal, or on macOS a second's pause
RETRY_S = 0.03  # after a read that failed


def is_motion_jpeg(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_FOURCC) in _MOTION_JPEG


def check_size(name: str, width: float, height: float) -> None:
    if is_too_large(width, height):
        raise SourceError(
            Message(
                "{source}: its frames have more than {most} million pixels", source=name, most=limits.VIDEO_MEGAPIXELS
            )
        )


def frame_of(delivered: np.ndarray | None, time_s: float) -> Frame | None:
    """Return the frame of a picture or of a row of undecoded bytes, or None if those are no whole JPEG."""
    if delivered is None or not delivered.size:
        return None
    if delivered.ndim == 3 and delivered.shape[2] == 3:
        return Frame(delivered, time_s)
    return Frame.of_jpeg(delivered.tobytes(), time_s)


def arriving_frames(capture: cv2.VideoCapture, name: str, lost: Message) -> Iterator[Frame]:
    """Yield frames that are stamped on arrival, since not every source has times of its own."""
    clock = SourceClock()
    last_s = time.perf_counter()
    delivered = None
    while time.perf_counter() - last_s < _PATIENCE_S:
        delivered = capture.read()[1]
        if frame := frame_of(delivered, clock()):
            yield frame
            last_s = time.perf_counter()
        else:
            time.sleep(RETRY_S)
    raise SourceError(lost) if delivered is None or not delivered.size else only_damaged(name)
