"""Random prints in four inks, as a camera shows them, with how far each ink truly covers each pixel."""

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC, MOTIFS
from samples.art.paint import hsv, log_uniform, pick
from samples.simulator.table.camera import Exposure, to_levels, to_light
from vision.colours.linear_face import LUMA, linear_light
from vision.colours.segmentation import KINDS, OTHER, PAPER, network_input

SIDE_PX = 96
_ART_PX = 4 * SIDE_PX
_SHAPES = (DISC, paint.box(-1, -1, 1, 1), *MOTIFS.values())
_HUES_DEG = ((-22, 18), (42, 60), (85, 168), (192, 232))
_LEAST_VALUES = (0.6, 0.85, 0.42, 0.48)


def photographed_print(rng: Generator) -> np.ndarray:
    """Return planes of the network's input, and then of the true cover."""
    side_px = pick(rng, (SIDE_PX,) * 9 + (128, 128, 192))  # a large card is shrunk before it is measured
    art = _art(rng)
    masks = (cv2.compare(art, np.array([kind], float), cv2.CMP_EQ) for kind in range(KINDS))
    cover = cv2.merge([cv2.resize(mask, (side_px, side_px), interpolation=cv2.INTER_AREA) for mask in masks])
    cover = cover / np.float32(255)
    exposure = _exposure(rng, side_px)
    photo = exposure.develop(rng, to_levels(cover @ _inks(rng)), np.ones((side_px, side_px), bool))
    middle = side_px / 2 + rng.random(2)
    turn = cv2.getRotationMatrix2D(middle.tolist(), pick(rng, (rng.normal(0, 3), rng.uniform(0, 90))), 1)

    def cut(planes: np.ndarray) -> np.ndarray:
        turned = cv2.warpAffine(planes, turn, (side_px, side_px), borderMode=cv2.BORDER_REFLECT)
        return cv2.resize(turned, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)

    face = network_input(cut(linear_light(_processed(rng, photo))))
    return np.dstack([face, cut(cover[..., :3]), cut(cover[..., 3:])])


def _art(rng: Generator) -> np.ndarray:
    """Return the kind of each pixel. It shares no layout with our deck's families, which are then a fair test."""
    ground = rng.choice(KINDS, p=(0.74, 0.06, 0.06, 0.06, 0.06, 0.02))
    art = np.full((_ART_PX, _ART_PX), ground, np.uint8)
    kinds = [*rng.permutation([1, 2, 3, 4]).tolist(), PAPER]
    brushes = [pick(rng, (_patches,) * 3 + (_lines, _lines, _nest, _lettering)) for _ in range(2)]
    layers = pick(rng, (1, 3, 4, 4, 4, 4, 5, 7)) if ground == PAPER else pick(rng, (4, 5, 5, 7))
    for kind in (kinds * 2)[:layers]:
        pick(rng, brushes)(rng, art, kind)
    if rng.random() < 0.14:
        pick(rng, (_patches, _lettering, _lettering))(rng, art, OTHER)
    return art


def _shape(rng: Generator) -> np.ndarray:
    return np.asarray(pick(rng, _SHAPES) * rng.uniform(0.7, 1.3, 2) @ paint.rotation(rng.uniform(0, 7)))


def _fill(art: np.ndarray, points: np.ndarray, kind: int) -> None:
    cv2.fillPoly(art, [points.round().astype(np.int32)], (kind,))


def _patches(rng: Generator, art: np.ndarray, kind: int) -> None:
    radius_px = pick(rng, (log_uniform(rng, 9, 80), rng.uniform(60, 140), rng.uniform(100, 260)))
    for _ in range(min(int(rng.uniform(60, 140) ** 2 / radius_px**2) + 1, 50)):
        _fill(art, _shape(rng) * radius_px + rng.uniform(0, _ART_PX, 2), kind)


def _lines(rng: Generator, art: np.ndarray, kind: int) -> None:
    width_px = round(log_uniform(rng, 3.5, 22))
    step = paint.rotation(angle_rad := rng.uniform(0, 7))[:, 1] * (width_px + log_uniform(rng, 7, 45))
    headings = angle_rad + np.cumsum(rng.normal(0, rng.uniform(0, 0.25), 40))
    path = np.cumsum(np.c_[np.cos(headings), np.sin(headings)] * 16, axis=0)
    path += rng.uniform(0.2, 0.8, 2) * _ART_PX - path[20]
    count = int(rng.integers(2, 9))
    lines = [(path + step * (line - count / 2)).round().astype(np.int32) for line in range(count)]
    cv2.polylines(art, lines, False, (kind,), width_px)


def _nest(rng: Generator, art: np.ndarray, kind: int) -> None:
    shape = _shape(rng)
    at = rng.uniform(0, _ART_PX, 2)
    band_px = log_uniform(rng, 7, 60)
    radius_px = rng.uniform(80, 260)
    for _ in range(min(int(radius_px / band_px), 12)):
        _fill(art, shape * radius_px + at, kind)
        radius_px -= band_px * rng.uniform(0.5, 1.5)
        kind = (kind + int(rng.integers(1, OTHER))) % OTHER


def _lettering(rng: Generator, art: np.ndarray, kind: int) -> None:
    letters = np.zeros_like(art)
    height_px = log_uniform(rng, 28, 300)
    for _ in range(int(150 / height_px) + 1):
        paint.write(letters, paint.gibberish(rng, 6), rng.uniform(0.1, 0.9, 2) * _ART_PX, height_px, (255, 255, 255))
    art[letters > 127] = kind


def _inks(rng: Generator) -> np.ndarray:
    """Return the light that each kind gives back. The last is black print, skin or wood, or purple."""
    inks = [
        hsv(rng.uniform(*hues), rng.uniform(0.58, 0.98), rng.uniform(least, min(least + 0.42, 0.99)))
        for hues, least in zip(_HUES_DEG, _LEAST_VALUES, strict=True)
    ]
    skin = hsv(rng.uniform(14, 30), rng.uniform(0.28, 0.55), rng.uniform(0.3, 0.9))
    purple = hsv(rng.uniform(272, 305), rng.uniform(0.4, 0.9), rng.uniform(0.3, 0.7))
    other = pick(rng, (paint.dark_colour(rng),) * 4 + (skin,) * 3 + (purple,))
    return to_light(np.array([[paint.paper_colour(rng), *inks, other]], np.uint8)).reshape(KINDS, 3)


def _exposure(rng: Generator, side_px: int) -> Exposure:
    x, y = np.indices((side_px, side_px), np.float32) / side_px - 0.5

    def tint(spread: float) -> np.ndarray:
        return np.asarray(rng.normal(0, spread) * np.array([-1, 0, 0.6]) + rng.normal(0, spread / 5, 3), np.float32)

    stops = paint.clouds(rng, side_px, side_px, 0)[..., None] * (tint(0.03) + float(rng.exponential(0.05)))
    stops += paint.clouds(rng, side_px, side_px, 12)[..., None] * float(rng.exponential(0.008))
    stops += tint(0.35) + 0.15 - min(rng.exponential(0.6), 2.2)
    if rng.random() < 0.3:
        across, down = paint.rotation(rng.uniform(0, 7))[0].tolist()
        edge = x * across + y * down + paint.clouds(rng, side_px, side_px, 1) * float(rng.uniform(0, 0.08))
        shadow = ((edge - float(rng.uniform(-0.4, 0.4))) / log_uniform(rng, 0.02, 0.7)).clip(0, 1)
        stops += np.log1p(shadow[..., None] * np.expm1(tint(0.22) - float(rng.uniform(0.25, 1.3))))
    glare = np.full((side_px, side_px), rng.exponential(0.005), np.float32)
    if rng.random() < 0.17:
        (left, top), (wide, high) = rng.uniform(-0.7, 0.7, 2), log_uniform(rng, 0.2, 2) * rng.uniform(0.6, 1.4, 2)
        glare += np.exp(-(((x - left) / wide) ** 2) - ((y - top) / high) ** 2) * log_uniform(rng, 0.03, 0.4)
    return Exposure(
        np.exp(stops),
        glare,
        blur_px=0.5 + min(rng.exponential(0.15), 1),
        noise_levels=0.3 + min(rng.exponential(1.6), 9),
        sharpening=rng.uniform(0, 1) * (rng.random() < 0.4),
        jpeg_quality=int(96 - min(rng.exponential(13), 55)),
    )


def _processed(rng: Generator, photo: np.ndarray) -> np.ndarray:
    """Return the photo as some cameras would leave it: with another tone curve, and colour smoothed or deepened."""
    if rng.random() < 0.7:
        return photo
    tones = cv2.pow(photo / np.float32(255), rng.uniform(0.85, 1.2))
    tones = cv2.GaussianBlur(tones, (0, 0), rng.uniform(0.1, 0.6))
    grey = (tones @ LUMA)[..., None]
    colour = cv2.GaussianBlur(tones - grey, (0, 0), rng.uniform(0.1, 1.3)) * rng.uniform(0.75, 1.25)
    return np.asarray(cv2.convertScaleAbs((grey + colour).clip(0), alpha=255))
