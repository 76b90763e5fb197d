"""How two copies of one card come to differ: in the press, by wear, and by their sheen."""

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import blob
from samples.art.paint import Colour, log_uniform, pick
from vision.core import quads

# To dark lines on a pale ground: they swell, they chip, and the gap between two of them fills with ink.
_FLAWS = ((cv2.MORPH_ERODE, np.ones((5, 5))), (cv2.MORPH_DILATE, np.ones((5, 5))), (cv2.MORPH_OPEN, np.ones((11, 11))))


def printed(rng: Generator, face: np.ndarray, wear: float) -> np.ndarray:
    """One copy: cut off centre, its inks a little off, on its own stock, with its own sheen."""
    height, width = face.shape[:2]
    cut = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 0.8 * wear), 1 + rng.normal(0, 0.008 * wear))
    cut[:, 2] = cut[:, 2] + rng.normal(0, 0.016 * wear * width, 2)
    face = cv2.warpAffine(face, cut, (width, height), borderMode=cv2.BORDER_REPLICATE)
    if wear > 0.5:
        face = _misprinted(rng, face, wear)
    saturation = 1 + rng.normal(0, 0.1 * wear)
    veil = min(rng.exponential(0.12 * wear), 0.6)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * np.exp(rng.normal(0, 0.035 * wear, 3)) * (1 - veil)
    face = cv2.transform(face, np.c_[mixing, np.full(3, 235 * veil)])
    grain = paint.clouds(rng, width, height, *rng.permutation([log_uniform(rng, 1, 30), log_uniform(rng, 8, 40)]))
    face = paint.shaded(face, 1 + grain * log_uniform(rng, 0.005, 0.07) * wear)
    return cv2.GaussianBlur(face, (0, 0), rng.uniform(0.5, 2)) if rng.random() < 0.08 else face


def cut_by_hand(rng: Generator, face: np.ndarray, slip: float) -> np.ndarray:
    """Return a copy whose corners were each cut off their place, by about this share of its width."""
    height, width = face.shape[:2]
    corners = quads.whole((width, height))
    slips = rng.normal(0, slip * width, 2) + rng.normal(0, slip * width / 2, (4, 2))
    matrix = quads.homography(corners + slips, corners)
    return cv2.warpPerspective(face, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def foiled(rng: Generator, face: np.ndarray, strength: float) -> np.ndarray:
    """Return the face under a rainbow sheen, which depends on how this copy lies."""
    height, width = face.shape[:2]
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    across, down = rng.normal(0, 4, 2) / width
    phase = x * across + y * down + rng.uniform(0, 7) + paint.clouds(rng, width, height, 1) * rng.uniform(0, 0.6)
    rainbow = (np.sin(phase[..., None] + (0, 2.1, 4.2)) * rng.uniform(60, 100) + 155).astype(np.uint8)
    return cv2.addWeighted(face, 1 - strength * rng.uniform(0.6, 1), rainbow, strength, 0)


def engraved(rng: Generator, face: np.ndarray) -> np.ndarray:
    """Return the face as if cut and filled by hand: its lines wander and swell, blot, chip or flake, and glint."""
    height, width = face.shape[:2]
    face = paint.wobbled(rng, face, rng.uniform(0.2, 1.5), rng.uniform(2, 9))
    swollen = pick(rng, (cv2.erode, cv2.dilate))(face, np.ones((3, 3)))
    face = paint.mixed(face, swollen, paint.clouds(rng, width, height, 4) * 0.3 + rng.uniform(0, 0.6))
    for _ in range(rng.poisson(4)):
        flaw = np.zeros((height, width), np.uint8)
        place = rng.uniform(0.15, 0.85, 2) * (width, height)
        paint.fill(flaw, blob(rng) * rng.uniform(4, 10) + place, (255,))
        face = paint.mixed(face, cv2.morphologyEx(face, *pick(rng, _FLAWS)), flaw / rng.uniform(255, 330))
    flaked = (paint.clouds(rng, width, height, rng.uniform(8, 20)) - rng.uniform(1.4, 3)) * 3
    face = paint.mixed(face, cv2.dilate(face, np.ones((9, 9))), flaked.clip(0, rng.uniform(0.4, 0.9)))
    depth = cv2.GaussianBlur(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), (0, 0), 1.2).astype(np.float32)
    slope = np.roll(depth, rng.integers(-1, 2, 2), axis=(0, 1)) - depth
    glints = (slope / 25 + paint.clouds(rng, width, height, 14) * 0.5 - 1).clip(0, 1) * rng.uniform(0, 0.9)
    return paint.mixed(face, np.full_like(face, 245), glints)


def _misprinted(rng: Generator, face: np.ndarray, wear: float) -> np.ndarray:
    """Colours out of register with the line work, and lines thickened or thinned."""
    slipped = np.roll(face, np.round(rng.normal(0, 1.1 * wear, 2)).astype(int), axis=(0, 1))
    lines = cv2.medianBlur(face, 5).astype(np.int16) - face
    face = cv2.subtract(cv2.medianBlur(slipped, 5), lines, dtype=cv2.CV_8U)
    spread = pick(rng, (cv2.erode, cv2.dilate))(face, np.ones((3, 3)))
    share = rng.uniform(0, 0.4) * wear
    return paint.wobbled(rng, cv2.addWeighted(face, 1 - share, spread, share, 0), 0.4 * wear, 8)


def stamped(rng: Generator, design: int, ground: Colour, slip_px: float) -> np.ndarray:
    """One copy of a wooden tile. Each ink is stamped by itself and may fail in places, on the tile's own grain."""
    look = np.random.default_rng(design)
    side = 128
    grain = paint.clouds(rng, side, side, *rng.permutation([log_uniform(rng, 5, 45), rng.uniform(0.6, 2)]))
    wood = paint.shaded(paint.blank(side, side, ground), 1 + grain * log_uniform(rng, 0.01, 0.09))
    inks = [pick(look, (paint.ink_colour, paint.paper_colour))(look) for _ in range(3)]
    slips = rng.normal(0, slip_px, (4, 2))
    face = wood.copy()
    lines = np.zeros((side, side), np.uint8)
    reach_px = look.uniform(34, 58)
    line_px = look.uniform(1, 2.6) * rng.uniform(0.7, 1.4)
    for size in np.geomspace(0.85, 0.06, int(look.integers(5, 16))):
        shape = blob(look) * size * (1, look.uniform(0.4, 1)) @ paint.rotation(look.uniform(0, 7))
        shape = (shape + look.uniform(-0.9, 0.9, 2) * (1 - size)) * reach_px + side / 2
        plate = look.integers(4)
        if plate < len(inks):
            paint.fill(face, shape + slips[plate], inks[plate])
        paint.fill(lines, shape + slips[-1], (255 if plate == len(inks) and size < 0.2 else 0,))
        paint.stroke(lines, shape + slips[-1], (255,), line_px, closed=True)
    taken = np.clip((paint.clouds(rng, side, side, rng.uniform(5, 14)) + rng.uniform(1, 3)) * 4, 0, 1)
    face = paint.mixed(face, paint.blank(side, side, paint.dark_colour(look)), lines / 255 * taken)
    return paint.wobbled(rng, face, slip_px / 2, rng.uniform(2, 5))
