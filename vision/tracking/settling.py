"""Notices where the table has changed and come to rest, which is where cards must be read."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Mask, Quad, dilated, kernel, size_of
from vision.core.changes import MOVED_SLACK, UNMOVED_SLACK, changes_since
from vision.core.frame import Frame
from vision.core.poses import reframed
from vision.hands.tracker import HandFrame
from vision.matching.faces import FACE_PX, Face

_BLUR_PX = 3  # round arms and what moves
_HOLES_PX = 5  # wider joins more of a pale card's print into one patch, and more neighbours
_LEAST_PX = 20  # of a patch; fewer read the table again for a crumb
_CROWDED = 0.03  # of a patch, near an arm; higher reads more cards before they are uncovered
_STEPS = np.linspace(-0.8, 0.8, 6)
_PULLS = (1 + np.dstack(np.meshgrid(_STEPS, _STEPS)).reshape(-1, 1, 2) * quads.SQUARE).prod(axis=2) / 4
"""How far each of 36 places within an outline follows each corner."""


@dataclass(frozen=True)
class Patience:
    """When a change is read: once no arm is within a margin of it on the thumbnail, or else after a wait."""

    margin_px: int
    wait_s: float
    shadows: bool
    """Whether a soft shadow that comes or goes is a change."""


@dataclass(frozen=True, eq=False)
class Changes:
    """What one frame shows to be going on, as bool masks of its thumbnail."""

    shrink: int
    busy: Mask
    """Under an arm, or moving."""
    pending: Mask
    """Changed, and not yet to be read."""
    due: Mask
    """Changed and at rest. Each such place comes once."""
    early: Mask
    """What is due although an arm is beside it. It comes once more when that has left."""

    def shares(self, mask: Mask, outlines: Sequence[Quad]) -> np.ndarray:
        """Return how much of each outline in the frame a mask fills."""
        if not (outlines and mask.any()):
            return np.zeros(len(outlines))
        places = (_PULLS @ np.array(outlines) + 0.5) / self.shrink
        x, y = places.clip(0, np.subtract(size_of(mask), 1)).astype(int).transpose(2, 0, 1)
        return np.asarray(mask[y, x].mean(axis=1))

    def share(self, mask: Mask, quad: Quad) -> float:
        return float(self.shares(mask, [quad])[0])

    def cut(self, frame: Frame, quad: Quad) -> Face:
        """Return what shows at an outline, with what is busy hidden."""
        hidden = quads.rectify(self.busy.view(np.uint8), quads.rescaled(quad, 1 / self.shrink), FACE_PX)
        return Face.cut(frame.image, quad, hidden.astype(np.float32))

    def filled(self, outlines: Sequence[Quad]) -> Mask:
        """Return the mask of some outlines in the frame, with their shadows."""
        mask = np.zeros(self.busy.shape, np.uint8)
        for quad in outlines:
            cv2.fillConvexPoly(mask, quads.rescaled(quad, 1 / self.shrink).round().astype(np.int32), (1,))
        return dilated(mask, _BLUR_PX)

    def patches(self, mask: Mask, least_area_px: float, least_beside_arms_px: float) -> list[Quad]:
        """Return the smallest rectangle in the frame round each part of a mask, if it is so large."""
        parts = cv2.findContours(_closed(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        boxes = [quads.rescaled(cv2.boxPoints(cv2.minAreaRect(part)), self.shrink) for part in parts]
        least_px = np.where(self.shares(self.early, boxes) > 0, least_beside_arms_px, least_area_px)
        return [box for box, area_px in zip(boxes, least_px, strict=True) if quads.area(box) > area_px]


class ChangeDetector:
    """A comparison of each frame with the last, and with what was last read at each place."""

    def __init__(self, first: Frame, hand_frame: HandFrame, patience: Patience) -> None:
        self._patience = patience
        self._previous = first.thumbnail, hand_frame.pose
        self._read = self._previous
        self._again = np.zeros(first.thumbnail.shape[:2], bool)
        """What is to be read once it is clear, even if it has not changed."""
        self._idle_s = first.time_s
        """When nothing last waited for an arm."""

    @property
    def awaited(self) -> Mask:
        """The places that will be read again."""
        return self._again

    def revisit(self, mask: Mask) -> None:
        self._again |= mask

    def update(self, frame: Frame, hand_frame: HandFrame, *, hold: bool = False) -> Changes:
        """Return what is going on. With `hold`, every change waits as if an arm were beside it."""
        now = frame.thumbnail
        shrink = frame.thumbnail_shrink
        patience = self._patience
        pose = hand_frame.pose
        previous, read = (reframed(picture, shrink, then, pose) for picture, then in (self._previous, self._read))
        self._previous = now, pose
        on_table = np.ones(now.shape[:2], bool) if frame.table is None else cv2.resize(frame.table, size_of(now)) > 0
        moving = changes_since(previous, now, slack=MOVED_SLACK, shadows=False)
        busy = dilated((moving | (cv2.resize(hand_frame.arms, size_of(now)) > 0)) & on_table, _BLUR_PX)
        slack = UNMOVED_SLACK if pose is self._read[1] else MOVED_SLACK
        changed = changes_since(read, now, slack=slack, shadows=patience.shadows) & on_table
        resting = (changed | self._again) & ~busy
        if np.count_nonzero(resting) < _LEAST_PX:
            self._idle_s = frame.time_s
            return Changes(shrink, busy, changed & busy, np.zeros_like(busy), np.zeros_like(busy))
        count, labels = cv2.connectedComponents(_closed(resting))
        patches = labels.astype(np.intp)
        near = dilated(busy, 2 * patience.margin_px + 1) | hold
        sizes, news, crowding = (
            np.bincount(patches[resting & each], minlength=count) for each in (resting, changed, near)
        )
        clear = (crowding <= _CROWDED * sizes) & (sizes > 0)
        waiting = ~clear & (news >= _LEAST_PX)
        overdue = frame.time_s - self._idle_s > patience.wait_s
        if overdue or not waiting.any():
            self._idle_s = frame.time_s
        due = ((clear & (sizes >= _LEAST_PX)) | (waiting & overdue)).take(patches)
        crowded = ~clear.take(patches)
        self._again = (self._again | due) & crowded
        if due.any():
            self._read = cv2.copyTo(read, (busy | (changed & ~due)).view(np.uint8), now.copy()), pose
        return Changes(shrink, busy, changed & crowded & ~due, due, due & crowded)


def _closed(mask: Mask) -> Mask:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, kernel(_HOLES_PX))
