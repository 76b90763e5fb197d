"""How a source's picture is turned, and which part of it is the table."""

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from referee.core.messages import Message
from referee.observation.layout import Point
from vision.core.arrays import Mask, Picture
from vision.core.frame import Frame, JpegImage, Size
from vision.core.quads import Box, turned

_MOST_CORNERS = 16
_LEAST_SHARE = 0.04  # of the picture
_MARGIN = 0.04  # of the picture, kept round the table so that the hand detector sees some of each arm


@dataclass(frozen=True)
class Framing:
    """A source's turn, mirroring and table outline."""

    quarter_turns: int = 0
    """Clockwise."""
    mirror: bool = False
    """Left to right, after turning."""
    outline: tuple[Point, ...] | None = None
    """The table's corners in order, as shares of the turned and mirrored picture. None is all of it."""
    wide: bool | None = None
    """Whether the source's picture was wider than high when the outline was drawn."""

    def __post_init__(self) -> None:
        if not 0 <= self.quarter_turns < 4:
            raise ValueError("quarter_turns must be from 0 to 3")
        if self.outline is None:
            return
        if not 3 <= len(self.outline) <= _MOST_CORNERS or not all(0 <= s <= 1 for xy in self.outline for s in xy):
            raise ValueError(
                Message("the outline needs 3 to {most} corners, with shares from 0 to 1", most=_MOST_CORNERS)
            )
        if cv2.contourArea(np.array(self.outline, np.float32)) < _LEAST_SHARE:
            raise ValueError(Message("the outline is too small, or crosses itself. Drag its corners apart"))

    def drawn_on(self, frame: Frame) -> "Framing":
        return replace(self, wide=None if self.outline is None else frame.is_wide)

    def fits(self, frame: Frame) -> bool:
        """Return whether the outline applies: not once a phone has been turned, since it may then hold faces."""
        return self.wide in (None, frame.is_wide)

    def upright(self, image: Picture) -> Picture:
        image = turned(image, -self.quarter_turns)
        return cv2.flip(image, 1) if self.mirror else image

    def thumbnail(self, frame: Frame) -> Picture:
        """Return the whole frame, small and upright."""
        return self.upright(frame.thumbnail)

    def upright_size(self, frame: Frame) -> Size:
        width, height = frame.size
        return (height, width) if self.quarter_turns % 2 else (width, height)

    def window(self, width: int, height: int) -> Box:
        """Return the part of the upright picture that is kept."""
        corners = np.array(self.outline or ((0, 0), (1, 1)))
        box = np.r_[corners.min(axis=0) - _MARGIN, corners.max(axis=0) + _MARGIN].clip(0, 1)
        left, top, right, bottom = (box * (width, height, width, height)).round().astype(int).tolist()
        return min(left, width - 1), min(top, height - 1), max(right, left + 1), max(bottom, top + 1)

    def hidden(self, frame: Frame) -> Frame:
        """Return a frame as large as `cut` gives, with nothing of the picture in it."""
        left, top, right, bottom = self.window(*self.upright_size(frame))
        nothing = np.zeros((bottom - top, right - left, 3), np.uint8)
        return Frame(nothing, frame.time_s, np.zeros(nothing.shape[:2], np.uint8))

    def cut(self, frame: Frame, moved: tuple[Point, ...] | None = None) -> Frame:
        """Return the frame upright and cropped, with the mask of its table, less what has `moved` out of that."""
        if self == WHOLE:
            return frame
        width, height = self.upright_size(frame)
        left, top, right, bottom = self.window(width, height)

        def crop(image: Picture, reduction: int) -> Picture:
            kept = np.s_[top // reduction : -(-bottom // reduction), left // reduction : -(-right // reduction)]
            return np.ascontiguousarray(self.upright(image)[kept])

        table = _stencil(self, width, height, moved) if self.outline else None
        whole = frame.pixels
        size = right - left, bottom - top
        pixels = replace(whole, size=size, cut=crop) if isinstance(whole, JpegImage) else crop(whole, 1)
        return Frame(pixels, frame.time_s, table, time_error_s=frame.time_error_s)


WHOLE = Framing()


@lru_cache(maxsize=2)
def _stencil(framing: Framing, width: int, height: int, moved: tuple[Point, ...] | None) -> Mask:
    left, top, right, bottom = framing.window(width, height)

    def filled(outline: tuple[Point, ...] | None) -> Mask:
        corners = (np.array(outline) * (width, height) - (left, top)).round().astype(np.int32)
        return cv2.fillPoly(np.zeros((bottom - top, right - left), np.uint8), [corners], (255,))

    return np.asarray(filled(framing.outline) & filled(moved or framing.outline))
