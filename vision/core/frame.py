"""One picture from a source. Where the source gave JPEG, it is decoded no larger than somebody asks for."""

from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.core import limits
from vision.core.arrays import Mask, Picture, Quad, border, size_of
from vision.core.jpeg import decode_jpeg, jpeg_size, without_metadata

THUMBNAIL_PX = 320
"""About the longer side of the picture in which movement is looked for."""
_QUEUE_BYTES = 150_000_000  # of decoded frames that wait: more rides out a longer stall
_BLANK = (30, 36, 46)
_BLANK_LEVELS = 3  # by which JPEG may change that
_LEAST_BLANK = 0.15  # of a picture's border; lower takes a dark table for blanking
_HUFFMAN_TABLES = b"\xff\xc4"  # many webcams leave them out
_REDUCTIONS = 1, 2, 4, 8
Size = tuple[int, int]
"""Width and height."""


@dataclass(frozen=True, eq=False)
class JpegImage:
    """A source's own JPEG, with the turn and crop that are applied whenever it is decoded."""

    jpeg: bytes
    size: Size
    """After the `cut`."""
    cut: Callable[[Picture, int], Picture] | None = None
    """Turns and crops the whole picture, which was decoded so many times smaller."""
    preview: tuple[int, Picture] | None = None
    """A reduction that has been decoded already, and its whole picture."""

    def decode(self, reduction: int) -> Picture:
        done = self.preview[1] if self.preview and self.preview[0] == reduction else decode_jpeg(self.jpeg, reduction)
        assert done is not None
        return self.cut(done, reduction) if self.cut else done


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture from a source, with its time."""

    pixels: Picture | JpegImage
    time_s: float
    """Since the source began, by the source's own clock."""
    table: Mask | None = None
    """(h, w) uint8: not 0 within the table's outline. None is everywhere."""
    _shrunk: dict[int, Picture] = field(default_factory=dict, repr=False)
    """Shared with the same picture at another time."""
    time_error_s: float = 0
    """How far off `time_s` may be, against the frames around it."""

    @classmethod
    def of_jpeg(cls, jpeg: bytes, time_s: float) -> "Frame | None":
        """Return the frame, or None if the JPEG is damaged or beyond the limit."""
        if (size := jpeg_size(jpeg)) is None or is_too_large(*size):
            return None
        jpeg = without_metadata(jpeg)
        reduction = _reduction_within(max(size) / THUMBNAIL_PX)
        preview = decode_jpeg(jpeg, reduction)
        return None if preview is None else cls(JpegImage(jpeg, size, preview=(reduction, preview)), time_s)

    @property
    def size(self) -> Size:
        return self.pixels.size if isinstance(self.pixels, JpegImage) else size_of(self.pixels)

    @property
    def is_wide(self) -> bool:
        return self.size[0] > self.size[1]

    @property
    def image(self) -> Picture:
        """(h, w, 3) uint8 BGR."""
        return self.shrunk(1)

    @property
    def own_jpeg(self) -> bytes | None:
        """The source's, if that shows just this picture and any browser can read it."""
        packed = self.pixels
        return (
            packed.jpeg if isinstance(packed, JpegImage) and not packed.cut and _HUFFMAN_TABLES in packed.jpeg else None
        )

    @property
    def thumbnail_shrink(self) -> int:
        return max(round(max(self.size) / THUMBNAIL_PX), 1)

    @property
    def thumbnail(self) -> Picture:
        """The small picture in which changes are detected."""
        return self.shrunk(self.thumbnail_shrink)

    def shrunk(self, shrink: int) -> Picture:
        """Return it so many times smaller. Each pixel is the mean of a whole block, so places scale exactly."""
        if shrink not in self._shrunk:
            image = self.pixels
            reduction = 1
            if isinstance(image, JpegImage):
                reduction = _reduction_within(shrink)
                image = image.decode(reduction)
            if shrink > 1:
                width, height = (max(side // shrink, 1) for side in self.size)
                blocks = image[: max(height * shrink // reduction, 1), : max(width * shrink // reduction, 1)]
                image = _averaged(blocks, (width, height))
            self._shrunk[shrink] = image
        return self._shrunk[shrink]

    def room_for(self, most: int) -> int:
        """Return how many like it may wait in a queue."""
        return most if isinstance(self.pixels, JpegImage) else min(max(_QUEUE_BYTES // self.pixels.nbytes, 1), most)

    def on_table(self, quad: Quad) -> bool:
        if self.table is None:
            return True
        x, y = quad.round().clip(0, np.array(self.size) - 1).astype(int).T
        return bool(self.table[y, x].all())

    def blanked(self, shrink: int = 1) -> Picture:
        """Return it with all but the table painted out, to show or keep. It would mislead the detector."""
        image = self.shrunk(shrink)
        if self.table is None:
            return image
        table = cv2.resize(self.table, size_of(image), interpolation=cv2.INTER_NEAREST_EXACT)
        blank = cv2.rectangle(np.empty_like(image), (0, 0), size_of(image), _BLANK, cv2.FILLED)
        return cv2.copyTo(image, table, blank)


def was_blanked(image: Picture) -> bool:
    """Return whether it came from `Frame.blanked` with an outline, as told by the stretch of its edge that is blank."""
    return bool((abs(border(image).astype(int) - _BLANK).max(axis=1) <= _BLANK_LEVELS).mean() > _LEAST_BLANK)


def is_too_large(width: float, height: float) -> bool:
    return width * height > limits.VIDEO_MEGAPIXELS * 1e6


def _reduction_within(shrink: float) -> int:
    return max(each for each in _REDUCTIONS if each <= max(shrink, 1))


def _averaged(image: Picture, size: Size) -> Picture:
    """Resize by area. OpenCV halves, and interpolates, many times faster than it averages any other block."""
    while image.shape[1] % (2 * size[0]) == 0 and image.shape[0] % (2 * size[1]) == 0:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if image.shape[1] > 1.5 * size[0] else cv2.INTER_LINEAR)
