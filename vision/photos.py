"""Reads photos as people bring them: turned, in any colour space, or broken."""

import io
import sys
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MOST_PIXELS = 110_000_000  # above a 108 MP phone
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF", "HEIF"]
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")


class PhotoError(Exception):
    """A photo cannot be read. The message gives the cause, without the file's name."""


class NotAPhotoError(PhotoError):
    """The file is something else, perhaps a video."""


def read_photo(path: Path) -> np.ndarray:
    """The upright sRGB picture."""
    try:
        if path.is_dir():
            raise PhotoError("it is a folder, not a photo")
        with path.open("rb") as file:
            return decode_photo(file)
    except FileNotFoundError:
        raise PhotoError("there is no such file") from None
    except OSError as error:
        raise PhotoError(f"it cannot be opened ({error.strerror})") from error


def decode_photo(file: BinaryIO) -> np.ndarray:
    start = file.read(12)
    file.seek(0)
    if not start:
        raise PhotoError("the file is empty")
    if start[4:] in _HEIC_BRANDS:
        _allow_heic()
    too_large = PhotoError(f"it has more than {MOST_PIXELS // 1_000_000} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own size warning, and odd EXIF
            Image.init()
            photo = Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN])
            if photo.width * photo.height > MOST_PIXELS:
                raise too_large
            ImageOps.exif_transpose(photo, in_place=True)
            return cv2.cvtColor(np.asarray(_to_srgb(photo)), cv2.COLOR_RGB2BGR)
    except UnidentifiedImageError:
        raise NotAPhotoError("it is not a photo (JPEG, PNG, WebP, TIFF, BMP, GIF, AVIF or HEIC)") from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise PhotoError(f"the photo is damaged or cut off ({str(error).strip()})") from error


def _allow_heic() -> None:
    try:
        import pillow_heif
    except ImportError:
        command = f'uv pip install --python "{sys.executable}" pillow-heif'
        raise PhotoError(f"it is a HEIC photo; save it as JPEG, or add the extra [heic] with: {command}") from None
    pillow_heif.register_heif_opener()


def _to_srgb(photo: Image.Image) -> Image.Image:
    profile = photo.info.get("icc_profile")
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA")).convert("RGB")
    if profile and photo.mode in ("RGB", "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb, outputMode="RGB") or photo
        except ImageCms.PyCMSError:
            pass  # a broken profile leaves the pixels usable
    return photo.convert("RGB")


def to_jpeg(image: np.ndarray, quality: int = 90) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def fitted(image: np.ndarray, longest_px: int) -> np.ndarray:
    """Shrunk if it is larger."""
    if (scale := longest_px / max(image.shape[:2])) >= 1:
        return image
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if scale > 0.5 else cv2.INTER_AREA)
