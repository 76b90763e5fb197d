"""Reads photos as people bring them: turned, in any colour space, or broken."""

import io
import struct
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from referee.core import limits
from referee.core.messages import Message
from vision.core.arrays import Picture
from vision.core.pillow import to_bgr
from vision.core.quads import turned

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".avif", ".heic", ".heif")
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF", "HEIF"]
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_QUARTER_TURNS = {3: 2, 4: 2, 5: 3, 6: 3, 7: 1, 8: 1}  # anticlockwise, by EXIF orientation
_MIRRORED = (2, 4, 5, 7)  # after turning
_TOO_LARGE = Message("it has more than {most} million pixels", most=limits.PHOTO_MEGAPIXELS)
_DAMAGE = OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error


class PhotoError(Exception):
    """A photo cannot be read. The message gives the cause, without the file's name."""


class NotAPhotoError(PhotoError):
    """The file is something else, perhaps a video."""


def read_photo(path: Path) -> Picture:
    """Return the upright sRGB picture. Raises `PhotoError`."""
    try:
        if path.is_dir():
            raise PhotoError(Message("it is a folder, not a photo"))
        with path.open("rb") as file:
            return decode_photo(file)
    except FileNotFoundError:
        raise PhotoError(Message("there is no such file")) from None
    except OSError as error:
        raise PhotoError(Message("it cannot be opened ({cause})", cause=error.strerror)) from error


def decode_photo(file: BinaryIO) -> Picture:
    start = file.read(32)
    file.seek(0)
    if not start:
        raise PhotoError(Message("the file is empty"))
    if start[4:12] in _HEIC_BRANDS and b"avif" not in start:
        _allow_heic()
    with _refusing_damage():
        Image.init()
        with Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN]) as photo:
            image = _as_srgb(photo)
            orientation = _orientation(photo)
        del photo
        return _upright(image, orientation)


def convert_photo(photo: Image.Image) -> Picture:
    """Return Pillow's image as `read_photo` would return its file. Raises `PhotoError`."""
    with _refusing_damage():
        return _upright(_as_srgb(photo), _orientation(photo))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Raise whatever Pillow cannot read as a `PhotoError`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own size warning, and odd EXIF
            yield
    except UnidentifiedImageError:
        raise NotAPhotoError(Message("it is not a photo (JPEG, PNG, WebP, TIFF, BMP, GIF, AVIF or HEIC)")) from None
    except Image.DecompressionBombError:
        raise PhotoError(_TOO_LARGE) from None
    except MemoryError:
        raise PhotoError(Message("there is not enough free memory for a photo of this size")) from None
    except _DAMAGE as error:
        raise PhotoError(Message("the photo is damaged or cut off ({cause})", cause=str(error).strip())) from error


def _allow_heic() -> None:
    try:
        import pillow_heif
    except ImportError:
        command = f'uv pip install --python "{sys.executable}" pillow-heif'
        raise PhotoError(
            Message("it is a HEIC photo; save it as JPEG, or add the extra [heic] with: {command}", command=command)
        ) from None
    pillow_heif.register_heif_opener()


def _as_srgb(photo: Image.Image) -> Picture:
    if photo.width * photo.height > limits.PHOTO_MEGAPIXELS * 1e6:
        raise PhotoError(_TOO_LARGE)
    if not photo.width * photo.height:
        raise PhotoError(Message("it has no pixels"))
    photo.load()
    transform = None
    inks = "CMYK" if photo.mode == "CMYK" else "RGB"
    if profile := photo.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # a broken profile leaves the pixels usable
            transform = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), inks, "RGB")
    if transform:
        return to_bgr(photo, lambda band: transform.apply(_opaque(band).convert(inks)))
    return to_bgr(photo, lambda band: _opaque(band).convert("RGB"))


def _opaque(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        return Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return photo


def _orientation(photo: Image.Image) -> int:
    orientation: int = photo.getexif().get(ExifTags.Base.Orientation, 1)
    return orientation


def _upright(image: Picture, orientation: int) -> Picture:
    image = turned(image, _QUARTER_TURNS.get(orientation, 0))
    return cv2.flip(image, 1, image) if orientation in _MIRRORED else image
