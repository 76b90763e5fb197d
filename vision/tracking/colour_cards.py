"""Follows colour cards: detected afresh whenever the table has changed and settled, and averaged while it stays so."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from referee.observation.layout import Card, Layout, Point
from referee.observation.table import TableState
from vision.colours.linear_face import LinearFace
from vision.colours.meter import measure
from vision.core import quads
from vision.core.arrays import Mask, Planes, dilated, largest, size_of
from vision.core.frame import Frame
from vision.detection.detector import CardDetector, is_camouflaged
from vision.detection.one_size import Outline, find_one_size
from vision.hands.tracker import NO_HANDS, HandFrame

_MEASURED_AFTER = (4, 10)  # frames averaged; more are steadier, and later
_CHANGE = 0.15  # in log levels, once the exposure is allowed for
_CHANGED_PX = 40  # of the thumbnail; fewer detect the cards again for a crumb
_CELL_PX = 8  # of the thumbnail, in `TableState.busy`
_PATIENCE_S = 1.5  # for the hands to leave, before the cards are found with them in view
_SAME_PLACE = 0.85  # overlap; lower keeps the id of a card that was nudged
_LOGS = np.log(np.arange(256, dtype=np.float32) + 30)
_ROUND_MOVEMENT_PX = 9
_ROUND_ARMS_PX = 7


@dataclass(eq=False)
class _ColourTrack:
    """One card, with its face averaged over so many frames."""

    id: int
    outline: Outline
    face: LinearFace
    frames: int = 1


class ColourCardTracker:
    """A tracker that measures the colours of the cards of one source, or of one photo."""

    def __init__(self, detector: CardDetector) -> None:
        self._detector = detector
        self._ids = count()
        self._tracks: list[_ColourTrack] = []
        self._faint = 0
        self._last: Planes = np.empty(0)
        self._reference = self._last
        """The thumbnail, in logs, in which the cards were last detected."""
        self._pixels: object = None
        self._table = TableState(0, Layout(0, 0))
        self._current_s = 0.0

    def update(self, frame: Frame, hand_frame: HandFrame = NO_HANDS) -> TableState:
        """Return the cards as they were last detected. Where that may be out of date, the table is `busy`."""
        thumbnail = cv2.LUT(frame.thumbnail, _LOGS)
        last = self._last
        self._last = thumbnail
        clear = not hand_frame.hands
        arms = dilated(cv2.resize(hand_frame.arms, size_of(thumbnail)), _ROUND_ARMS_PX)
        if self._reference.shape != thumbnail.shape:
            self._detect(frame)
            last = thumbnail
            self._pixels = frame.pixels
        moving = _changed(thumbnail, last)
        changed = _changed(thumbnail, self._reference)
        settled = changed & ~arms & ~dilated(moving, _ROUND_MOVEMENT_PX)
        if settled.sum() <= _CHANGED_PX:
            self._current_s = frame.time_s
            self._average(frame, changed | arms)
            changed &= ~settled  # a crumb that has come to lie there
        elif clear or frame.time_s - self._current_s > _PATIENCE_S:
            self._detect(frame)
            changed[:] = False
        self._pixels = frame.pixels
        busy = _cell_middles(moving | changed | (False if clear else arms), frame.thumbnail_shrink)
        return replace(self._table, time_s=frame.time_s, clear=clear, busy=busy)

    def _detect(self, frame: Frame) -> None:
        self._reference = self._last
        self._current_s = frame.time_s
        tracks = []
        detected = self._detector.detect(frame.image)
        self._faint = sum(frame.on_table(each.quad) for each in detected.faint)
        for outline in find_one_size(self._detector, frame.image, detected.cards):
            if not frame.on_table(quad := outline.quad):
                continue
            old = next((each for each in self._tracks if quads.overlap(each.face.quad, quad) > _SAME_PLACE), None)
            number = old.id if old and not outline.guess else next(self._ids)
            tracks.append(_ColourTrack(number, outline, LinearFace.cut(frame.image, quad, outline.hidden)))
        self._tracks = tracks
        self._measure(frame)

    def _average(self, frame: Frame, unsettled: Mask) -> None:
        """Add this frame to the face of each card that nothing disturbs, and measure them when that is due."""
        if frame.pixels is self._pixels:
            return
        due = False
        mask = unsettled.astype(np.uint8)
        for track in self._tracks:
            quad = track.face.quad
            small = quads.rescaled(quad, 1 / frame.thumbnail_shrink)
            if track.frames < _MEASURED_AFTER[-1] and not quads.rectify(mask, small, 16).any():
                track.frames += 1
                share = 1 / track.frames
                light = cv2.addWeighted(track.face.light, 1 - share, LinearFace.cut(frame.image, quad).light, share, 0)
                track.face = replace(track.face, light=light)
                due |= track.frames in _MEASURED_AFTER
        if due:
            self._measure(frame)

    def _measure(self, frame: Frame) -> None:
        tracks = self._tracks
        guesses = sum(each.outline.guess for each in tracks)
        measures = measure([each.face for each in tracks], [each.outline.slack for each in tracks], guesses)
        kept = {track: found for track, found in zip(tracks, measures, strict=True) if found}
        cards = tuple(Card(track.id, quads.as_points(track.face.quad)) for track in kept)
        self._tracks = list(kept)
        layout = Layout(*frame.size, cards, camouflaged=is_camouflaged(len(cards), self._faint))
        self._table = TableState(frame.time_s, layout, measures={track.id: found for track, found in kept.items()})


def _changed(one: Planes, other: Planes) -> Mask:
    difference = cv2.blur(one - other, (3, 3))  # else the noise of dim light passes for change
    difference -= np.median(difference[::8, ::8].reshape(-1, 3), axis=0)
    return largest(abs(difference)) > _CHANGE


def _cell_middles(mask: Mask, scale: float) -> tuple[Point, ...]:
    """The middles, in the frame, of the cells that a mask fills by a quarter."""
    middles = np.s_[_CELL_PX // 2 :: _CELL_PX]
    filled = cv2.blur(mask.astype(np.float32), (_CELL_PX, _CELL_PX))[middles, middles]
    return tuple(
        ((x + 0.5) * _CELL_PX * scale, (y + 0.5) * _CELL_PX * scale) for y, x in np.argwhere(filled > 0.25).tolist()
    )
