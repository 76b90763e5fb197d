"""Openly licensed pictures and fonts, from the Debian packages in `PACKAGES`. Only the recipes use them."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from samples.art import paint
from samples.art.paint import log_uniform, pick

PACKAGES = (
    "openclipart-png tuxpaint-stamps-default fonts-noto-core mate-backgrounds lomiri-wallpapers-16.04"
    " mypaint-data-extras"
)
_SHARE = Path("/usr/share")
_CUTOUT_PX = 128
_PHOTO_PX = 900
_GLYPH_PX = 96
_CLIPART_COUNT = 1500
_CLIPART_BYTES = range(4_000, 60_000)  # the smaller are mostly bare squares, and the larger slow to read
_SCRIPTS = (
    *[(font, 0x30, 0x7A) for font in ("Sans-Bold", "Sans-Italic", "Serif-Bold", "SerifDisplay-BoldItalic")],
    *(("Sans-Bold", 0x30, 0x39), ("Serif-Regular", 0x30, 0x39), ("Serif-Bold", 0x410, 0x44F)),
    *(("SansSymbols-Bold", 0x2638, 0x2653), ("SansSymbols2-Regular", 0x2722, 0x274B)),
    *(("SansSymbols2-Regular", 0x2654, 0x2667), ("SansDevanagari-Bold", 0x905, 0x939)),
    *(("SansEthiopic-Bold", 0x1200, 0x1247), ("SansEgyptianHieroglyphs-Regular", 0x13000, 0x13200)),
)


def clipart(rng: Generator) -> np.ndarray:
    """A BGRA drawing."""
    return _cutout(pick(rng, _clipart_files()))


def stamp(rng: Generator) -> np.ndarray:
    """A BGRA object, most often cut from a photograph."""
    return _cutout(pick(rng, _files("tuxpaint/stamps", "[!s]*/**/*.png")))


def playing_card(rng: Generator) -> np.ndarray:
    """A BGRA playing card, with engraved courts."""
    return _cutout(pick(rng, _files("openclipart/png/recreation/games/cards", "*/*.png")))


def photo(rng: Generator, width: int, height: int) -> np.ndarray:
    """Part of a photograph."""
    return _part(rng, _photo(pick(rng, _files("backgrounds", "**/*.jpg"))), width, height)


def texture(rng: Generator, width: int, height: int) -> np.ndarray:
    """Part of a scanned paper or canvas."""
    papers = [path for path in _files("mypaint/backgrounds", "*/*.png") if "Cork" not in path.name]  # held out
    return _part(rng, _photo(pick(rng, papers)), width, height)


def glyph(rng: Generator) -> np.ndarray:
    """A letter, numeral or sign of any script, as a square uint8 mask."""
    font, first, last = pick(rng, _SCRIPTS)
    return _glyph(font, int(rng.integers(first, last + 1)))


@cache
def _files(folder: str, pattern: str) -> list[Path]:
    if not (files := sorted((_SHARE / folder).glob(pattern))):
        raise SystemExit(f"Training draws on pictures and fonts. Install them: apt-get install {PACKAGES}")
    return files


@cache
def _clipart_files() -> list[Path]:
    files = [
        path
        for path in _files("openclipart/png", "**/*.png")
        if path.stat().st_size in _CLIPART_BYTES and not {"cards", "flags", "computer"} & set(path.parts)
    ]
    return files[:: len(files) // _CLIPART_COUNT]


@cache
def _cutout(path: Path) -> np.ndarray:
    picture = Image.open(path).convert("RGBA")
    picture = picture.crop(picture.getbbox())
    picture.thumbnail((_CUTOUT_PX, _CUTOUT_PX * 3 // 2), Image.Resampling.BOX)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)


@cache
def _photo(path: Path) -> np.ndarray:
    picture = Image.open(path)
    picture.draft("RGB", (_PHOTO_PX // 2, _PHOTO_PX // 2))
    picture.thumbnail((_PHOTO_PX, _PHOTO_PX))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


@cache
def _glyph(font: str, code: int) -> np.ndarray:
    mask = Image.new("L", (2 * _GLYPH_PX, 2 * _GLYPH_PX))
    typeface = ImageFont.truetype(_files("fonts/truetype/noto", f"Noto{font}.ttf")[0], _GLYPH_PX)
    ImageDraw.Draw(mask).text((_GLYPH_PX, _GLYPH_PX), chr(code), 255, typeface, "mm")
    return np.asarray(mask.crop(mask.getbbox()).resize((_GLYPH_PX, _GLYPH_PX), Image.Resampling.BILINEAR))


def _part(rng: Generator, picture: np.ndarray, width: int, height: int) -> np.ndarray:
    zoom = log_uniform(rng, 0.6, 2)
    cut = np.c_[paint.rotation(rng.uniform(0, 7)) * zoom, rng.random(2) * picture.shape[1::-1]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, cut, (width, height), flags=flags, borderMode=cv2.BORDER_REFLECT)


def paste(picture: np.ndarray, cutout: np.ndarray, centre: np.ndarray, size_px: float, angle_rad: float = 0) -> None:
    """Lay a BGRA cutout on a picture, with its longer side so long."""
    scale = size_px / max(cutout.shape[:2])
    size = np.maximum(np.multiply(cutout.shape[1::-1], scale).round().astype(int), 1)
    small = cv2.resize(cutout, size.tolist(), interpolation=cv2.INTER_AREA)
    turn = paint.rotation(angle_rad)
    low = np.maximum(centre - 0.72 * size_px, 0).astype(int)
    high = np.maximum(centre + 0.72 * size_px + 1, 0).astype(int)
    if (window := picture[low[1] : high[1], low[0] : high[0]]).size:
        laid = cv2.warpAffine(small, np.c_[turn, centre - low - turn @ size / 2], window.shape[1::-1])
        window[:] = paint.mixed(window, cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR), laid[..., 3] / np.float32(255))


def inked(mask: np.ndarray, colour: paint.Colour) -> np.ndarray:
    """A mask as a BGRA cutout in one colour."""
    return np.dstack([paint.blank(mask.shape[1], mask.shape[0], colour), mask])
