"""A picture at scales a factor of two apart, each with its surface map."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.core import quads
from vision.core.arrays import size_of
from vision.core.frame import Size
from vision.core.quads import Box
from vision.detection.surface import estimate_surface

COMFORTABLE_PX = (30, 70)  # the card widths that the detector reads best
_UNWARPED = np.eye(3)
_BARELY_READ_PX = 22
_SMALLEST_PX = 36  # the short side at the coarsest scale, where a card may fill it
_USUAL_PX = 1000  # the long side at the finest scale that is always searched
_RIM_PX = 2
_MOST_PIXELS = 3_200_000


class Pyramid:
    """A picture's scales. Each is named by its shrink, from 1 up, and is worked out when it is first asked for."""

    from_above = False
    """Whether it is a `TopView`."""

    def __init__(self, image: np.ndarray, warp: np.ndarray = _UNWARPED, size: Size | None = None) -> None:
        self.warp = warp
        """The homography from the camera's frame to this picture."""
        self.size = size or size_of(image)
        self.frame_size = self.size
        self.coarsest = 1 << int(np.log2(max(min(self.size) // _SMALLEST_PX, 1)))
        self._image = image
        self._pictures: dict[int, np.ndarray] = {}
        self._surfaces: dict[int, np.ndarray] = {}

    def shrinks_from(self, finest: int) -> list[int]:
        """Return that scale and all the coarser ones, or at least the coarsest."""
        octaves = range(min(finest, self.coarsest).bit_length() - 1, self.coarsest.bit_length())
        return [1 << octave for octave in octaves]

    def finest_for(self, known: Sequence[np.ndarray]) -> int:
        """Return the finest scale that is worth searching for cards like those."""
        finest = usual_shrink(self.size) if known else min(usual_shrink(self.size), 2)
        while known and wants_finer(self.size, finest, known):
            finest //= 2
        return finest

    def width_of(self, quad: np.ndarray) -> float:
        """Return how wide an outline of the frame is in this picture."""
        return quads.width(quads.mapped(quad, self.warp))

    def locate(self, place: np.ndarray) -> np.ndarray:
        """Return where a place of the frame lies in this picture: all over it, if the place spans the horizon."""
        below_the_horizon = place @ self.warp[2, :2] + self.warp[2, 2] > 0
        return quads.whole(self.size) if len(set(below_the_horizon)) > 1 else quads.mapped(place, self.warp)

    def shows(self, quad: np.ndarray) -> bool:
        """Return whether an outline lies wholly within the picture, and within the frame that it was made from."""
        views = (quad, self.size), (quads.mapped(quad, np.linalg.inv(self.warp)), self.frame_size)
        return all((corners > _RIM_PX).all() and (corners + _RIM_PX < size).all() for corners, size in views)

    def window(self, box: Box) -> "Pyramid":
        return Window(self, box)

    def picture(self, shrink: int) -> np.ndarray:
        if shrink == 1:
            return self._image
        if shrink not in self._pictures:
            finer = self.picture(shrink // 2)
            height, width = (max(side // 2, 1) for side in finer.shape[:2])
            whole = finer[: 2 * height, : 2 * width]
            self._pictures[shrink] = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
        return self._pictures[shrink]

    def surface(self, shrink: int) -> np.ndarray:
        """Return the surface map of that picture, at half its size."""
        if shrink not in self._surfaces:
            self._surfaces[shrink] = estimate_surface(self.picture(2 * shrink))
        return self._surfaces[shrink]


class Window(Pyramid):
    """Part of a frame. Its surface maps are cut from the whole's, which alone shows what repeats."""

    def __init__(self, frame: Pyramid, box: Box) -> None:
        left, top, right, bottom = box
        super().__init__(frame.picture(1)[top:bottom, left:right], quads.shift((-left, -top)) @ frame.warp)
        self.frame_size = frame.frame_size
        self._frame = frame
        self._origin = np.array([left, top])

    def surface(self, shrink: int) -> np.ndarray:
        if shrink not in self._surfaces:
            shift = np.c_[np.eye(2), -self._origin / (2 * shrink)]
            size = size_of(self.picture(2 * shrink))
            self._surfaces[shrink] = cv2.warpAffine(
                self._frame.surface(shrink), shift, size, borderMode=cv2.BORDER_REPLICATE
            )
        return self._surfaces[shrink]


def usual_shrink(size: Size) -> int:
    return 1 << max(int(np.ceil(np.log2(max(size) / _USUAL_PX))), 0)


def wants_finer(size: Size, shrink: int, found: Sequence[np.ndarray], least_px: float = _BARELY_READ_PX) -> bool:
    """Return whether the next finer scale is worth its cost: this one shows no cards, or barely resolves them."""
    if shrink == 1 or size[0] * size[1] / (shrink // 2) ** 2 > _MOST_PIXELS:
        return False
    return not found or float(np.quantile([quads.width(quad) for quad in found], 0.2)) < least_px * shrink
