"""A table of colour cards: found afresh whenever it has changed and come to rest, and averaged while it stays so."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from referee.observation.layout import Card, Layout, Point
from referee.observation.table import TableState
from vision.colours.linear_face import LinearFace, largest
from vision.colours.meter import measure
from vision.core import quads
from vision.core.frame import Frame
from vision.detection.detector import CardDetector, is_camouflaged
from vision.detection.one_size import Outline, find_one_size
from vision.hands.tracker import HandFrame

_MEASURED_AFTER = (4, 10)  # looks after which the cards are measured again
_CHANGE = 0.15  # in log levels, once the exposure is allowed for
_CHANGED_PX, _CELL_PX = 40, 8  # of the thumbnail
_PATIENCE_S = 1.5  # for the hands to leave, before the cards are found with them in view
_SAME_PLACE = 0.85
_LOGS = np.log(np.arange(256, dtype=np.float32) + 30)


@dataclass(eq=False)
class _ColourTrack:
    id: int
    outline: Outline
    face: LinearFace
    frames: int = 1


class ColourCardTracker:
    """For the frames of one source, or for one photo."""

    def __init__(self, detector: CardDetector) -> None:
        self._detector = detector
        self._ids = count()
        self._tracks: list[_ColourTrack] = []
        self._faint = 0
        self._reference: np.ndarray | None = None
        self._last: np.ndarray | None = None
        self._pixels: object = None
        self._table = TableState(0, Layout(0, 0))
        self._current_s = 0.0

    def update(self, frame: Frame, hand_frame: HandFrame | None = None) -> TableState:
        """Its cards are as they were last found. Where that may be out of date, it is `busy`."""
        thumbnail = cv2.LUT(frame.shrunk(frame.thumbnail_shrink), _LOGS)
        last = self._last
        self._last = thumbnail
        scale = frame.thumbnail_shrink
        arms = _arms(hand_frame, thumbnail)
        if self._reference is None or last is None or self._reference.shape != thumbnail.shape:
            self._detect(frame, thumbnail)
            last = thumbnail
            self._pixels = frame.pixels
        assert self._reference is not None
        moving = _changed(thumbnail, last)
        changed = _changed(thumbnail, self._reference)
        settled = changed & ~arms & ~_grown(moving, 9)
        if settled.sum() <= _CHANGED_PX:
            self._current_s = frame.time_s
            self._average(frame, changed | arms, scale)
            changed &= ~settled  # a crumb that has come to lie there
        elif not (hand_frame and hand_frame.hands) or frame.time_s - self._current_s > _PATIENCE_S:
            self._detect(frame, thumbnail)
            changed[:] = False
        stirred = moving | changed
        self._pixels = frame.pixels
        busy = _cell_middles(stirred | (arms if hand_frame and hand_frame.hands else False), scale)
        return replace(self._table, time_s=frame.time_s, clear=not (hand_frame and hand_frame.hands), busy=busy)

    def _detect(self, frame: Frame, thumbnail: np.ndarray) -> None:
        self._reference = thumbnail
        self._current_s = frame.time_s
        tracks = []
        detected = self._detector.detect(frame.image)
        self._faint = sum(map(frame.on_table, detected.faint))
        for outline in find_one_size(self._detector, frame.image, detected.cards):
            if not frame.on_table(quad := outline.quad):
                continue
            old = next((each for each in self._tracks if quads.overlap(each.face.quad, quad) > _SAME_PLACE), None)
            number = old.id if old and not outline.guess else next(self._ids)
            tracks.append(_ColourTrack(number, outline, LinearFace.cut(frame.image, quad, outline.hidden)))
        self._tracks = tracks
        self._measure(frame)

    def _average(self, frame: Frame, unsettled: np.ndarray, scale: float) -> None:
        if frame.pixels is self._pixels:
            return
        due = False
        mask = unsettled.astype(np.uint8)
        for track in self._tracks:
            quad = track.face.quad
            if (
                track.frames < _MEASURED_AFTER[-1]
                and not quads.rectify(mask, quads.rescaled(quad, 1 / scale), 16).any()
            ):
                track.frames += 1
                light = cv2.addWeighted(
                    track.face.light,
                    1 - 1 / track.frames,
                    LinearFace.cut(frame.image, quad).light,
                    1 / track.frames,
                    0,
                )
                track.face = replace(track.face, light=light)
                due = due or track.frames in _MEASURED_AFTER
        if due:
            self._measure(frame)

    def _measure(self, frame: Frame) -> None:
        tracks = self._tracks
        guesses = sum(each.outline.guess for each in tracks)
        measures = measure([each.face for each in tracks], [each.outline.slack for each in tracks], guesses)
        kept = {track: found for track, found in zip(tracks, measures, strict=True) if found}
        cards = tuple(Card(s.id, quads.as_points(s.face.quad)) for s in kept)
        self._tracks = list(kept)
        layout = Layout(*frame.size, cards, camouflaged=is_camouflaged(len(cards), self._faint))
        self._table = TableState(frame.time_s, layout, measures={track.id: found for track, found in kept.items()})


def _changed(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    difference = cv2.blur(one - other, (3, 3))  # else the noise of dim light passes for change
    difference -= np.median(difference[::8, ::8].reshape(-1, 3), axis=0)
    return largest(abs(difference)) > _CHANGE


def _grown(mask: np.ndarray, size_px: int) -> np.ndarray:
    return cv2.dilate(mask.astype(np.uint8), np.ones((size_px, size_px), np.uint8)) > 0


def _arms(hand_frame: HandFrame | None, thumbnail: np.ndarray) -> np.ndarray:
    if hand_frame is None:
        return np.zeros(thumbnail.shape[:2], bool)
    return _grown(cv2.resize(hand_frame.arms, thumbnail.shape[1::-1]), 7)


def _cell_middles(mask: np.ndarray, scale: float) -> tuple[Point, ...]:
    """The middles, in the frame, of the cells that a mask fills by a quarter."""
    middles = np.s_[_CELL_PX // 2 :: _CELL_PX]
    filled = cv2.blur(mask.astype(np.float32), (_CELL_PX, _CELL_PX))[middles, middles]
    return tuple(
        ((x + 0.5) * _CELL_PX * scale, (y + 0.5) * _CELL_PX * scale) for y, x in np.argwhere(filled > 0.25).tolist()
    )
