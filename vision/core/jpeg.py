"""Encodes, decodes and strips the JPEG of a frame."""

import io

import cv2
from PIL import JpegImagePlugin

from vision.core.arrays import Picture
from vision.core.pillow import to_bgr

_SEGMENTS = {bytes([0xFF, kind]) for kind in range(0xC0, 0xFF) if not 0xD0 <= kind <= 0xDA}
_METADATA = {bytes([0xFF, kind]) for kind in (*range(0xE1, 0xEE), 0xEF, 0xFE)}


def to_jpeg(image: Picture, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """Return its width and height without decoding it, or None if it is no JPEG."""
    try:
        return JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)).size
    except (SyntaxError, OSError, ValueError):
        return None


def decode_jpeg(jpeg: bytes, reduction: int = 1) -> Picture | None:
    """Return it as BGR, so many times smaller, or None. OpenCV would print libjpeg's warning of every stray byte."""
    try:
        picture = JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg))
        picture.draft("RGB", (max(picture.width // reduction, 1), max(picture.height // reduction, 1)))
        picture.decodermaxblock = len(jpeg)  # in one call, since each waits to get the interpreter back
        return to_bgr(picture if picture.mode == "RGB" else picture.convert("RGB"))
    except (SyntaxError, OSError, ValueError):
        return None


def without_metadata(jpeg: bytes) -> bytes:
    """Return it without its metadata, which may hold a place, a serial number, or a turn that a browser would obey."""
    kept = [jpeg[:2]]
    at = 2
    while (marker := jpeg[at : at + 2]) in _SEGMENTS:
        end = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if marker not in _METADATA:
            kept.append(jpeg[at:end])
        at = end
    return b"".join([*kept, jpeg[at:]])
