"""A steep camera's picture as it would be from above: inverse perspective mapping.

The networks read cards that are near their true shape. At the far side of a low phone's picture, a card is half as
deep as it is wide, and two of them pass for one.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import Points, Quad, size_of
from vision.core.quads import Box
from vision.detection.plane import Plane, agree_on, likeliest_plane
from vision.detection.pyramid import Pyramid
from vision.detection.surface import BEYOND_THE_FRAME, GREY_BEYOND_THE_FRAME

CARD_PX = 96  # the detector reads it at half that
# A picture is steep from this tilt at some card, or where cards differ so much in size. Lower searches more twice.
_STEEP_DEG = 50
_NEAR_OVER_FAR = 1.55
_BEYOND_CARDS = 15, 10, 5  # from those that are known: the first that fits `_MOST_PIXELS`; further costs time
_LEAST_WIDTH_PX = 14  # of a card in the frame; lower takes in more of the far table, which costs time
_ENOUGH_CARDS = 6  # to vouch for a top view; more searches the whole frame for longer
_FOCAL_LENGTH = 0.8  # of a phone or a webcam, in picture widths
_MOST_STRETCH = 2  # of a picture, as at a tilt of 60°
_STAND_TILTS_DEG = 0, 35, 45, 55
_STRAY = 0.3  # the misfit of an outline that is no card; higher lets clutter choose the tilt
_MOST_PIXELS = 6_000_000
_GRID = np.dstack(np.meshgrid(*[np.linspace(0, 1, 17)] * 2)).reshape(-1, 2)


class TopView(Pyramid):
    """As much of a frame as could show a card, with every card `CARD_PX` wide."""

    from_above = True

    def __init__(self, frame: Pyramid, warp: np.ndarray, size: tuple[int, int], source_shrink: int) -> None:
        self._frame = frame
        self._source_shrink = source_shrink
        super().__init__(frame.picture(source_shrink), warp, size)
        self.frame_size = frame.size

    def window(self, box: Box) -> "TopView":
        left, top, right, bottom = box
        warp = quads.shift((-left, -top)) @ self.warp
        return TopView(self._frame, warp, (right - left, bottom - top), self._source_shrink)

    def picture(self, shrink: int) -> np.ndarray:
        return self._whole if shrink == 1 else super().picture(shrink)

    @cached_property
    def _whole(self) -> np.ndarray:
        """Made late, since often only a `window` of it is wanted."""
        return _warped(self._image, self.warp @ quads.rescaling(self._source_shrink), self.size, GREY_BEYOND_THE_FRAME)

    def finest_for(self, known: Sequence[Quad]) -> int:
        return 2

    def surface(self, shrink: int) -> np.ndarray:
        if shrink not in self._surfaces:
            source = min(shrink * self._source_shrink, self._frame.coarsest)
            matrix = quads.rescaling(0.5 / shrink) @ self.warp @ quads.rescaling(2 * source)
            size = size_of(self.picture(2 * shrink))
            self._surfaces[shrink] = _warped(self._frame.surface(source), matrix, size, BEYOND_THE_FRAME)
        return self._surfaces[shrink]


def likeliest_view(frame: Pyramid, outlines: Sequence[Quad]) -> Pyramid:
    """Return the frame from above if these cards of it are seen steeply, and else the frame itself."""
    return (
        _from_above(frame, _shortest(plane, outlines, frame.size), outlines)
        if (plane := _steep_plane(outlines))
        else frame
    )


def view_from_a_stand(frame: Pyramid, outlines: Sequence[Quad]) -> Pyramid:
    """Return `likeliest_view` for too few cards to fit a plane to, as an upright camera with a usual lens would see it.

    The first outline is the surest, and any other may be no card.
    """
    planes = [_tilted(tilt_deg, outlines[0], frame.size) for tilt_deg in _STAND_TILTS_DEG]
    plane = min(planes, key=lambda each: each.misfits(np.array(outlines)).clip(max=_STRAY).sum())
    return frame if plane is planes[0] else _from_above(frame, plane, outlines[:1])


def trusted_view(frame: Pyramid, outlines: Sequence[Quad]) -> Pyramid | None:
    """Return `likeliest_view`, or None if it may be false, as from a few cards or from cards of two sizes."""
    if not (plane := _steep_plane(outlines)):
        return frame
    is_sure = len(outlines) >= _ENOUGH_CARDS and agree_on(plane, outlines)
    return _from_above(frame, _shortest(plane, outlines, frame.size), outlines) if is_sure else None


def _from_above(frame: Pyramid, plane: Plane, outlines: Sequence[Quad]) -> Pyramid:
    warp = np.diag([CARD_PX, CARD_PX, 1.0]) @ plane.to_table
    cards = quads.mapped(np.concatenate(outlines), warp)
    readable = _readable(plane, np.r_[outlines[0][:1], _GRID * frame.size])
    source_shrink = 1 << int(np.log2(max(max(map(quads.width, outlines)) / CARD_PX, 1)))
    for reach_px in np.multiply(_BEYOND_CARDS, CARD_PX):
        shown = quads.mapped(readable, warp).clip(cards.min(axis=0) - reach_px, cards.max(axis=0) + reach_px)
        left, top, width, height = cv2.boundingRect(shown.astype(np.float32))
        if min(width, height) >= CARD_PX and width * height <= _MOST_PIXELS:
            return TopView(frame, quads.shift((-left, -top)) @ warp, (width, height), source_shrink)
    return frame


def _steep_plane(outlines: Sequence[Quad]) -> Plane | None:
    """Return the plane of some cards, if they are seen steeply."""
    if len(outlines) < 2:
        return None
    plane = likeliest_plane(outlines)
    middles = [quad.mean(axis=0) for quad in outlines]
    ends = [extreme(middles, key=lambda at: plane.to_table[2] @ (*at, 1)) for extreme in (min, max)]
    far_px, near_px = sorted(quads.area(plane.card_at(at)) ** 0.5 for at in ends)
    return plane if max(map(plane.tilt_deg, ends)) > _STEEP_DEG or near_px > _NEAR_OVER_FAR * far_px else None


def _tilted(tilt_deg: float, card: Quad, size: tuple[int, int]) -> Plane:
    """Return the plane of one card, under a camera that looks so far up from straight down."""
    cos, sin = np.cos(np.radians(tilt_deg)), np.sin(np.radians(tilt_deg))
    rays = np.diag([1, 1, _FOCAL_LENGTH * max(size)]) @ quads.shift((-size[0] / 2, -size[1] / 2))
    to_table = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]]) @ rays
    flat = quads.mapped(card, to_table)
    width = max(quads.width(flat), 1e-6)
    return Plane(np.diag([1, 1, width]) @ to_table, max(quads.area(flat) / width**2, 1))


def _shortest(plane: Plane, outlines: Sequence[Quad], size: tuple[int, int]) -> Plane:
    """Return the plane, or one with shorter cards, fitted from the tilt that its horizon gives through a usual lens.

    Cards that all lie one way fit any aspect, and a fit stays near the one that it begins with. In a view that
    makes them too long, each passes for two.
    """
    lean = plane.to_table[2, :2] / (plane.to_table[2] @ (*np.divide(size, 2), 1))
    stretch = min(np.hypot(1, np.linalg.norm(lean) * _FOCAL_LENGTH * max(size)), _MOST_STRETCH)
    upright = np.eye(3)
    upright[:2, :2] += (stretch - 1) * np.outer(lean, lean) / (lean @ lean + 1e-12)
    again = likeliest_plane([quads.mapped(quad, upright) for quad in outlines])
    return min(plane, Plane(again.to_table @ upright, again.aspect), key=lambda each: each.aspect)


def _readable(plane: Plane, places: Points) -> Points:
    """Return the first place, which is on the table, and those below the horizon at which a card could be read."""
    depths = places @ plane.to_table[2, :2] + plane.to_table[2, 2]
    cards = quads.mapped(places, plane.to_table)[:, None] + quads.SQUARE * (0.5, plane.aspect / 2)
    widths_px = quads.widths(quads.mapped(cards, np.linalg.inv(plane.to_table)))
    return np.concatenate([places[:1], places[(depths * depths[0] > 0) & (widths_px > _LEAST_WIDTH_PX)]])


def _warped(picture: np.ndarray, matrix: np.ndarray, size: tuple[int, int], beyond: int) -> np.ndarray:
    return cv2.warpPerspective(picture, matrix, size, borderValue=(beyond,) * 3)
