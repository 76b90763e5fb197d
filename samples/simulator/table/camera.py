"""Where the camera stands, and what lamp, lens and sensor do to the picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint

_GAMMA = 2.2
_TO_LINEAR = ((np.arange(256) / 255) ** _GAMMA).astype(np.float32)


def to_light(picture: np.ndarray) -> np.ndarray:
    return cv2.LUT(picture, _TO_LINEAR)


def to_levels(light: np.ndarray) -> np.ndarray:
    return cv2.convertScaleAbs(cv2.pow(light, 1 / _GAMMA), alpha=255)


@dataclass(frozen=True)
class View:
    """A pinhole camera aimed at the table's middle. A pixel's centre has whole coordinates."""

    width: int
    height: int
    px_per_mm: float
    """At the middle of the picture."""
    tilt_deg: float = 0
    roll_deg: float = 0
    focal_lengths: float = 1.1
    """The focal length in picture widths."""

    @lru_cache(maxsize=64)  # noqa: B019
    def homography(self, height_mm: float = 0) -> np.ndarray:
        """From millimetres, on a plane this high above the table, to pixels."""
        focal_px = self.focal_lengths * self.width
        tilt = np.radians(self.tilt_deg)
        cos, sin = np.cos(tilt), np.sin(tilt)
        lens = np.array([[focal_px, 0, (self.width - 1) / 2], [0, focal_px, (self.height - 1) / 2], [0, 0, 1]])
        lens[:2, :2] = lens[:2, :2] @ paint.rotation(np.radians(self.roll_deg))
        distance_mm = focal_px / self.px_per_mm
        return np.asarray(
            lens @ np.array([[1, 0, 0], [0, cos, -sin * height_mm], [0, -sin, distance_mm - cos * height_mm]])
        )

    def to_pixels(self, points_mm: np.ndarray, height_mm: float = 0) -> np.ndarray:
        return np.asarray(cv2.perspectiveTransform(points_mm[None].astype(np.float64), self.homography(height_mm))[0])

    def to_table(self, points_px: np.ndarray) -> np.ndarray:
        return np.asarray(
            cv2.perspectiveTransform(points_px[None].astype(np.float64), np.linalg.inv(self.homography()))[0]
        )


@dataclass(frozen=True, eq=False)
class Exposure:
    """The light on a scene, and what lens, sensor and JPEG do to it."""

    gain: np.ndarray
    """(h, w, 3): the light on each pixel, with its colour cast and the shadows of things out of view."""
    glare: np.ndarray
    """(h, w): light that a glossy card reflects straight into the lens."""
    blur_px: float = 0.6
    noise_levels: float = 2
    sharpening: float = 0
    jpeg_quality: int = 90

    def develop(self, rng: Generator, picture: np.ndarray, glossy: np.ndarray) -> np.ndarray:
        """The photograph of an evenly lit picture; `glossy` is an (h, w) mask."""
        return next(self.photographs(rng, picture, glossy))

    def photographs(self, rng: Generator, picture: np.ndarray, glossy: np.ndarray) -> Iterator[np.ndarray]:
        """As `develop`, again and again, each with its own noise."""
        light = cv2.multiply(to_light(picture), self.gain)
        light += cv2.cvtColor(self.glare * np.where(glossy, np.float32(1), np.float32(0.3)), cv2.COLOR_GRAY2BGR)
        levels = cv2.pow(cv2.GaussianBlur(light, (0, 0), self.blur_px), 1 / _GAMMA)
        if self.sharpening:
            soft = cv2.GaussianBlur(levels, (0, 0), 1.3)
            levels = cv2.addWeighted(levels, 1 + self.sharpening, soft, -self.sharpening, 0)
        height, width = picture.shape[:2]
        while True:
            grain = cv2.resize(rng.standard_normal((height * 2 // 3, width * 2 // 3, 3), np.float32), (width, height))
            photo = cv2.addWeighted(levels, 255, grain, self.noise_levels * 1.4, 0, dtype=cv2.CV_8U)
            decoded = cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg_quality])[1], 1)
            assert decoded is not None
            yield decoded


def random_exposure(rng: Generator, view: View, harshness: float = 1) -> Exposure:
    """Light and camera faults, from a bright room at `harshness` 0 to a dim one with a poor camera at 1."""
    width, height = view.width // 2, view.height // 2
    x, y = np.meshgrid(np.arange(width, dtype=np.float32) / width, np.arange(height, dtype=np.float32) / width)
    stops = paint.clouds(rng, width, height, 1) * rng.uniform(0, 0.6) - rng.exponential(0.6) + 0.25
    cast = rng.normal(0, 0.35) * np.array([-1, 0, 0.7]) + rng.normal(0, 0.08, 3)
    log_gain = stops[..., None] + cast.astype(np.float32)
    for _ in range(rng.poisson(0.7)):
        edge = paint.rough(rng, width, height, rng.uniform(1, 4), 0.2) - rng.uniform(0, 1)
        shadow = np.clip(edge * paint.log_uniform(rng, 1.5, 30), 0, 1)
        log_gain -= shadow[..., None] * (rng.uniform(0.3, 1.6) * rng.uniform(0.88, 1.12, 3)).astype(np.float32)
    glare = np.full((height, width), rng.exponential(0.006), np.float32)
    for _ in range(rng.poisson(0.7)):
        centre = rng.random(2) * (1, height / width)
        reach = paint.log_uniform(rng, 0.02, 0.2) * rng.uniform(0.5, 1.5, 2)
        away = ((x - centre[0]) / reach[0]) ** 2 + ((y - centre[1]) / reach[1]) ** 2
        glare += np.exp(-np.minimum(away, 30)) * paint.log_uniform(rng, 0.05, 0.8)
    size = view.width, view.height
    return Exposure(
        gain=cv2.resize(np.exp(log_gain * np.float32(harshness)), size),
        glare=cv2.resize(glare * np.float32(harshness), size),
        blur_px=0.35 + min(rng.exponential(0.35), 1.4) * harshness,
        noise_levels=0.7 + rng.exponential(2.5) * harshness,
        sharpening=rng.uniform(0, 1) * (rng.random() < 0.4),
        jpeg_quality=int(95 - rng.uniform(0, 55) * harshness),
    )
