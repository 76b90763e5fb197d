"""Whether this OpenCV has FFmpeg. Its wheel for Windows on Arm has none."""

import cv2

from referee.core.messages import Message

_CURE = Message(
    "this computer's OpenCV was built without FFmpeg, which videos, streams and clips need. "
    "On Windows on Arm, install tableref again with the x64 Python from python.org. "
    "Elsewhere, install it again with `python3 dev.py run`, which takes an OpenCV that has it"
)


def missing_ffmpeg() -> Message | None:
    """Return the fault and its cure, to follow a colon, or None if all is well."""
    return None if cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG) else _CURE
