import io
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from tests.staging import as_pillow, encoded
from vision.photos import PhotoError, decode_photo, read_photo


def sideways(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(picture.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)


def tagged(picture, profile):
    return encoded(picture, "PNG", icc_profile=profile)


def vast_png(side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)) + chunk(b"IDAT", b"")
    )


FORMS = {
    "turned": sideways,
    "webp": lambda picture: encoded(picture, "WEBP", lossless=True),
    "cmyk": lambda picture: encoded(picture.convert("CMYK"), "JPEG", quality=95),
    "alpha": lambda picture: encoded(picture.convert("RGBA"), "PNG"),
    "profile": lambda picture: tagged(picture, ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
    "broken profile": lambda picture: tagged(picture, b"nonsense"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_plain_picture(shot, tmp_path, form):
    path = tmp_path / "Été カード.JPG"
    path.write_bytes(FORMS[form](as_pillow(shot.image)))
    assert abs(read_photo(path).astype(int) - shot.image).mean() < 2


def test_16_bit_grey_is_scaled_and_not_clipped():
    content = encoded(Image.fromarray(np.full((4, 4), 0x8000, np.uint16)), "PNG")
    assert (decode_photo(io.BytesIO(content)) == 128).all()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"just some words", "not a photo"),
        (encoded(Image.effect_noise((200, 200), 50), "JPEG")[:3000], "damaged or cut off"),
        (vast_png(40_000), "million pixels"),
        (vast_png(11_000), "million pixels"),
        (b"\0\0\0\x18ftypheic" + bytes(40), r"HEIC.*\[heic\]"),
    ],
    ids=["empty", "text", "cut off", "vast", "just too large", "heic"],
)
def test_a_broken_file_is_refused_with_its_cause(content, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PhotoError, match=cause):
        decode_photo(io.BytesIO(content))
