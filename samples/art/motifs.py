"""Small shapes, each an (n, 2) outline that fits within -1..1."""

import numpy as np
from numpy.random import Generator

_T = np.linspace(0, 2 * np.pi, 60, endpoint=False)
_COS, _SIN = np.cos(_T), np.sin(_T)


def _polar(radius: np.ndarray) -> np.ndarray:
    return np.asarray(np.c_[radius * _SIN, -radius * _COS] / radius.max())


def _star(points: int, waist: float) -> np.ndarray:
    angles = np.arange(2 * points) * np.pi / points
    return np.asarray(np.c_[np.sin(angles), -np.cos(angles)] * np.tile([1, waist], points)[:, None])


_HEART = np.c_[_SIN**3, -(13 * _COS - 5 * np.cos(2 * _T) - 2 * np.cos(3 * _T) - np.cos(4 * _T) + 2) / 16]
_LOZENGE = np.c_[np.sign(_COS) * abs(_COS) ** 0.5, 0.45 * np.sign(_SIN) * abs(_SIN) ** 0.8]

DISC = np.c_[_COS, _SIN]
MOTIFS: dict[str, np.ndarray] = {
    "disc": DISC,
    "square": np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 0.8,
    "diamond": np.array([[0, -1], [0.75, 0], [0, 1], [-0.75, 0]]),
    "triangle": _star(3, 0.5),
    "star": _star(5, 0.45),
    "spark": _star(4, 0.35),
    "flower": _polar(1 + 0.3 * np.cos(5 * _T)),
    "clover": _polar(0.35 + abs(np.cos(1.5 * _T))),
    "heart": _HEART,
    "leaf": _HEART * [0.9, -1],
    "drop": np.c_[0.9 * _SIN * np.sin(_T / 2), -_COS],
    "lozenge": _LOZENGE,
    "wriggle": _LOZENGE * [1, 0.7] + np.c_[0 * _T, 0.2 * np.sin(4 * _LOZENGE[:, 0])],
    "moon": np.c_[np.where(_SIN > 0, -0.9 * _SIN, 0.25 * _SIN) + 0.4, _COS],
    "bolt": np.array([[0.3, -1], [-0.7, 0.2], [-0.1, 0.2], [-0.3, 1], [0.7, -0.3], [0.1, -0.3]]),
    "flag": np.array([[-0.7, -1], [0.9, -0.45], [-0.3, 0.1], [-0.3, 1], [-0.7, 1]]),
    "arrow": np.array([[0, -1], [0.9, 0], [0.35, 0], [0.35, 1], [-0.35, 1], [-0.35, 0], [-0.9, 0]]),
    "fish": np.c_[_COS - 0.7 * _SIN**2 + 0.05, 1.2 * _COS * _SIN] * 0.95,
}
OUTLINES = tuple(MOTIFS.values())


def blob(rng: Generator) -> np.ndarray:
    """A random rounded shape."""
    radius = np.ones_like(_T)
    for lobes in (2, 3, 4, 5, 7):
        radius += rng.uniform(0, 0.6 / lobes) * np.cos(lobes * _T + rng.uniform(0, 2 * np.pi))
    return _polar(radius)
