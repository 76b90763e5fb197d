"""Lets a source's frames through only while its outline is known to hold the table."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from vision.core.arrays import Picture, Points
from vision.core.changes import changes_since
from vision.core.frame import Frame
from vision.view.framing import Framing
from vision.view.landmarks import Landmarks, rim_colours

_MOST_MOVE = 0.15  # of the picture: beyond this too little of the table is left in its outline
_LEAST_MOVE = 0.015  # less is the error of finding it
_REFERENCE_PX = 80, 48
_CHANGED = 0.25  # of the picture. Lower searches for the table, which takes some 20 ms, whenever arms come in
_AGAIN_S = 0.3  # between searches for a table that is lost; shorter costs more time
_GAP_S = 1.0  # without a frame for longer, the camera may have moved
_DARK_LEVEL = 30  # no landmarks are learnt from a darker picture


class OutlineGuard:
    """A gate that frames the pictures of one source, however often that is opened. For one thread at a time.

    Without `landmarks`, the outline is taken to have been drawn on the first lit frame, and `learnt` is given that
    frame's. With no `learnt` either, nothing is let through, unless the framing is `whole_by_choice`.
    """

    def __init__(
        self,
        framing: Framing,
        landmarks: Landmarks | None = None,
        learnt: Callable[[Landmarks], None] | None = None,
        *,
        whole_by_choice: bool = True,
    ) -> None:
        self.framing = framing
        self.hiding = False
        """The last frame was not let through."""
        self._drawn = landmarks
        self._learnt = learnt
        self._whole_by_choice = whole_by_choice
        self._outline = np.array(framing.outline or ())
        self._latest: tuple[Landmarks, Points] | None = None
        """Of the last frame in which the table was searched for and found, with its corners there."""
        self._reference: Picture | None = None
        """Of that frame, unless there is reason to search again."""
        self._frame_s = 0.0
        self._searched_s = 0.0

    def doubt(self) -> None:
        """Have the next frame searched for the table, since the camera may have moved."""
        self._reference = None
        self._searched_s = -np.inf

    def admit(self, frame: Frame) -> Frame | None:
        """Return the frame as framed, or None if what its outline holds may not be the table."""
        if abs(frame.time_s - self._frame_s) > _GAP_S:
            self.doubt()
        self._frame_s = frame.time_s
        if self.framing.outline is None:
            self.hiding = not self._whole_by_choice
        else:
            self.hiding = not (self.framing.fits(frame) and self._holds_table(frame))
        if self.hiding:
            return None
        if self._latest is None or abs(self._latest[1] - self._outline).max() < _LEAST_MOVE:
            return self.framing.cut(frame)
        return self.framing.cut(frame, tuple((x, y) for x, y in self._latest[1].tolist()))

    def _holds_table(self, frame: Frame) -> bool:
        picture = self.framing.thumbnail(frame)
        if self._drawn is None:
            if self._learnt is None or picture.mean() < _DARK_LEVEL:
                return self._learnt is not None
            self._drawn = Landmarks.of(picture, self._outline)
            self._learnt(self._drawn)
        small = cv2.resize(picture, _REFERENCE_PX, interpolation=cv2.INTER_AREA)
        if self._reference is not None and self._latest and not self.hiding:
            calm = changes_since(self._reference, small).mean() < _CHANGED
            if calm and self._latest[0].has_same_rim(self._latest[1], picture):
                return True
        elif self.hiding and 0 <= frame.time_s - self._searched_s < _AGAIN_S:
            return False
        self._searched_s = frame.time_s
        now = Landmarks.of(picture, self._outline)
        corners = self._find(self._drawn, now, picture)
        if corners is None or np.linalg.norm(corners - self._outline, axis=1).max() > _MOST_MOVE:
            return False
        self._latest = replace(now, rim=rim_colours(picture, corners).tobytes()), corners
        self._reference = small
        return True

    def _find(self, drawn: Landmarks, now: Landmarks, picture: Picture) -> Points | None:
        """Return the table's corners: by features, or else by the rim's colours, which is all a plain table has."""
        known = [(drawn, self._outline), *([self._latest] if self._latest else [])]
        for landmarks, corners in known:
            if (moved := landmarks.moved(corners, now)) is not None:
                return moved
        return next((corners for landmarks, corners in known[::-1] if landmarks.has_same_rim(corners, picture)), None)
