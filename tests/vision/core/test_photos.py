import io
import struct
import sys

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from tests.staging import as_pillow, encoded, vast_png
from vision.core.photos import PhotoError, decode_photo, read_photo


def sideways(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(picture.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)


def tagged(picture, profile):
    return encoded(picture, "PNG", icc_profile=profile)


def display_p3(picture):
    """Its profile is sRGB's, with other primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(srgb := ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        offset = int.from_bytes(profile[profile.index(tag) + 4 :][:4])
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in xyz))
    wide = ImageCms.profileToProfile(picture, srgb, io.BytesIO(profile))
    assert abs(np.asarray(wide, int) - picture).mean() > 3
    return tagged(wide, bytes(profile))


FORMS = {
    "turned": sideways,
    "webp": lambda picture: encoded(picture, "WEBP", lossless=True),
    "cmyk": lambda picture: encoded(picture.convert("CMYK"), "JPEG", quality=95),
    "alpha": lambda picture: encoded(picture.convert("RGBA"), "PNG"),
    "profile": lambda picture: tagged(picture, ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
    "display P3": display_p3,
    "16 bits": lambda picture: cv2.imencode(".png", np.asarray(picture, np.uint16)[..., ::-1] * 257)[1].tobytes(),
    "avif": lambda picture: encoded(picture, "AVIF", quality=100, speed=10, subsampling="4:4:4"),
    "broken profile": lambda picture: tagged(picture, b"nonsense"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_plain_picture(shot, tmp_path, form):
    path = tmp_path / "Été カード.JPG"
    path.write_bytes(FORMS[form](as_pillow(shot.image)))
    assert abs(read_photo(path).astype(int) - shot.image).mean() < 2


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_undone_even_band_by_band(shot, orientation, kind, monkeypatch):
    monkeypatch.setattr("vision.core.pillow._BAND_PIXELS", 50_000)
    (exif := Image.Exif())[0x0112] = orientation
    content = encoded(as_pillow(shot.image), kind, exif=exif)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(content))))[..., ::-1]
    assert np.array_equal(decode_photo(io.BytesIO(content)), upright)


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
