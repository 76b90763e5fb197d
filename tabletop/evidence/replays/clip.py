"""A replay as a WebM video. OpenCV cannot write H.264, and browsers refuse its MPEG-4, so it is VP8."""

import tempfile
from bisect import bisect_right
from pathlib import Path

import cv2
import numpy as np

from samples.art import paint
from samples.art.motifs import DISC
from tabletop.evidence.replays.replay import Replay
from tabletop.evidence.replays.store import ReplayError
from tabletop.marks import bgr
from vision.sources.ffmpeg import missing_ffmpeg

_WIDTH_PX, _RATE_HZ = 960, 30
_SLOW, _SLOW_MS = 6, 250  # so many times slower, for so long on either side of the telling frame


def as_webm(replay: Replay) -> bytes:
    """Once at its own speed, and then the landings in slow motion."""
    info = replay.info
    scale, telling_ms, step_ms = min(_WIDTH_PX / info.width, 1), info.times_ms[info.telling], 1000 / _RATE_HZ
    size = max(round(info.width * scale / 2), 1) * 2, max(round(info.height * scale / 2), 1) * 2
    slowly = np.arange(max(telling_ms - _SLOW_MS, 0), telling_ms + _SLOW_MS, step_ms / _SLOW)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.webm"
        writer, shown = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"VP80"), _RATE_HZ, size), None
        if not writer.isOpened():
            raise ReplayError(f"The clip cannot be made: {missing_ffmpeg() or 'this OpenCV cannot write WebM video'}.")
        for time_ms in (*np.arange(0, info.times_ms[-1] + 1, step_ms), *slowly):
            if (index := bisect_right(info.times_ms, time_ms) - 1) != shown:
                shown, picture = index, _drawn(replay, index, size, scale)
            writer.write(picture)
        writer.release()
        return path.read_bytes()


def _drawn(replay: Replay, index: int, size: tuple[int, int], scale: float) -> np.ndarray:
    picture = cv2.resize(replay.frames[index].image, size, interpolation=cv2.INTER_AREA)
    for spot in replay.info.spots:
        paint.stroke(picture, np.array(spot.corners) * scale, (255, 255, 255), 2, closed=True)
    for arm in replay.info.arms[index]:
        at, radius = np.array(arm.at) * scale, 0.6 * arm.width * scale
        paint.stroke(picture, DISC * radius + at, bgr(arm.colour), 3, closed=True)
        paint.stroke(picture, at + np.outer((1, 4), arm.axis) * radius, bgr(arm.colour), 5)
    return picture
