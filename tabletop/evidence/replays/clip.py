"""A replay as a WebM video. OpenCV cannot write H.264, and browsers refuse its MPEG-4, so it is VP8."""

import tempfile
from bisect import bisect_right
from functools import lru_cache, partial
from pathlib import Path

import cv2
import numpy as np

from referee.core.messages import Message
from samples.art import paint
from samples.art.motifs import DISC
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.replays.store import ReplayError
from tabletop.marks import bgr
from vision.core.frame import Size
from vision.sources.ffmpeg import missing_ffmpeg

_WIDTH_PX = 960
_RATE_HZ = 30
_SLOWDOWN = 6
_SLOW_MS = 250  # on either side of the telling frame; longer shows more of the reach, and takes longer to make


def as_webm(replay: Replay) -> bytes:
    """Return it once at its own speed, and then the landings in slow motion. Raises `ReplayError`."""
    info = replay.info
    scale = min(_WIDTH_PX / info.width, 1)
    telling_ms = info.times_ms[info.telling]
    step_ms = 1000 / _RATE_HZ
    size = max(round(info.width * scale / 2), 1) * 2, max(round(info.height * scale / 2), 1) * 2
    slowly = np.arange(max(telling_ms - _SLOW_MS, 0), telling_ms + _SLOW_MS, step_ms / _SLOWDOWN)
    drawn = lru_cache(1)(partial(drawn_frame, replay, size, scale))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.webm"
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"VP80"), _RATE_HZ, size)
        if not writer.isOpened():
            cause = missing_ffmpeg() or Message("this OpenCV cannot write WebM video")
            raise ReplayError(Message("The clip cannot be made: {cause}.", cause=cause))
        for time_ms in (*np.arange(0, info.times_ms[-1] + 1, step_ms), *slowly):
            writer.write(drawn(bisect_right(info.times_ms, time_ms) - 1))
        writer.release()
        return path.read_bytes()


def drawn_frame(replay: Replay, size: Size, scale: float, index: int) -> np.ndarray:
    """Return one frame with its places outlined and its hands ringed."""
    picture = cv2.resize(replay.frames[index].image, size, interpolation=cv2.INTER_AREA)
    for spot in replay.info.spots:
        paint.stroke(picture, np.array(spot.corners) * scale, (255, 255, 255), 2, closed=True)
    for arm in replay.info.arms[index]:
        at = np.array(arm.at) * scale
        radius = 0.6 * arm.width * scale
        paint.stroke(picture, DISC * radius + at, bgr(arm.colour), 3, closed=True)
        paint.stroke(picture, at + np.outer((1, 4), arm.axis) * radius, bgr(arm.colour), 5)
    return picture
