"""Blanks all but the table in a replay that was taken before the table was outlined. What is stored is not changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import cv2
import numpy as np

from tabletop.evidence.replays.replay import Replay, ReplayInfo
from tabletop.storage.camera_settings import CameraSettings
from tabletop.storage.source_keys import PHOTO
from vision.core.frame import Frame, was_blanked
from vision.core.frame_buffer import StoredFrame
from vision.view.framing import Framing
from vision.view.landmarks import Landmarks

_AROUND_CARDS = 0.8  # card widths: enough for the hands on them


def blanked(replay: Replay, camera: CameraSettings) -> Replay:
    """Return it as it may be shown. Where no outline is found in it, only the slapped cards and hands are left."""
    later = tuple(
        (camera.framings[key], camera.landmarks(key))
        for digest, key in reversed(camera.outlines.items())
        if digest not in replay.info.outlines and not key.startswith(PHOTO)
    )
    if not later or (table := _table_in(replay, later)) is None:
        return replay
    return replace(replay, frames=tuple(replace(each, render=partial(_only, table, each)) for each in replay.frames))


def _only(table: np.ndarray, frame: StoredFrame) -> np.ndarray:
    return Frame(frame.image, frame.time_s, table).blanked()


def _table_in(replay: Replay, outlines: Sequence[tuple[Framing, Landmarks | None]]) -> np.ndarray | None:
    """Return a mask of what may be shown, or None for all that is in it."""
    first = replay.frames[0]
    mask = np.zeros((replay.info.height, replay.info.width), np.uint8)
    for framing, landmarks in outlines:
        for frame in (first, replay.frames[-1]):
            if landmarks and (corners := _located(framing, landmarks, frame)) is not None:
                return cv2.fillPoly(mask, [(corners * mask.shape[::-1]).round().astype(np.int32)], (255,))
    return None if was_blanked(first.image) else _around_cards(mask, replay.info)


@lru_cache(maxsize=4)
def _located(framing: Framing, landmarks: Landmarks, frame: StoredFrame) -> np.ndarray | None:
    """Return the outline's corners in the frame, which may have been framed with another turn or mirror."""
    picture = frame.image
    outline = np.array(framing.outline)
    if (corners := landmarks.moved(outline, Landmarks.of(picture, outline))) is not None:
        return corners
    if (corners := landmarks.moved(outline, Landmarks.of(cv2.flip(picture, 1), outline))) is not None:
        return np.asarray(corners * (-1, 1) + (1, 0))
    return outline if landmarks.has_same_rim(outline, picture) else None


def _around_cards(mask: np.ndarray, info: ReplayInfo) -> np.ndarray:
    for spot in info.spots:
        corners = np.array(spot.corners)
        radius = (0.5 + _AROUND_CARDS) * np.linalg.norm(corners[1] - corners[0])
        cv2.circle(mask, corners.mean(axis=0).round().astype(int).tolist(), round(radius), (255,), cv2.FILLED)
    return mask
