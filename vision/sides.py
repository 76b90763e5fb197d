"""A card's sides as strips of picture, and the straight lines that cross a strip.

A strip is `SAMPLES` by `SAMPLES`: its rows run along one side, from corner to corner, and its columns from a reach
inside the card to a reach outside. A line is its offset, in reaches, at the side's first corner and at its second.
"""

import cv2
import numpy as np

SAMPLES = 24
ALONG = (np.arange(SAMPLES) + 0.5) / SAMPLES
ACROSS = np.linspace(-1, 1, SAMPLES)
LINES = np.dstack(np.meshgrid(ACROSS, ACROSS)).reshape(-1, 2)
STEP = ACROSS[1] - ACROSS[0]


def outward(quad: np.ndarray) -> np.ndarray:
    """(4, 2): each side's unit normal."""
    sides = quad[[1, 2, 3, 0]] - quad
    return np.asarray(sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True))


def strips(picture: np.ndarray, quad: np.ndarray, reach_px: float) -> np.ndarray:
    """(4, SAMPLES, SAMPLES), and the picture's channels if it has any."""
    middles = quad[:, None] + (quad[[1, 2, 3, 0]] - quad)[:, None] * ALONG[:, None]
    places = middles[:, :, None] + outward(quad)[:, None, None] * (ACROSS[:, None] * reach_px)
    x, y = places.reshape(-1, SAMPLES, 2).astype(np.float32).transpose(2, 0, 1)
    values = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(4, SAMPLES, SAMPLES, *picture.shape[2:])


def line_averages(rows: int) -> np.ndarray:
    """The matrix that takes a flattened strip of so many rows to its mean along each of `LINES`."""
    along = (np.arange(rows) + 0.5) / rows
    offsets = LINES[:, :1] * (1 - along) + LINES[:, 1:] * along
    weights = np.maximum(1 - abs(offsets[..., None] - ACROSS) / STEP, 0) / rows
    return np.asarray(weights.reshape(len(LINES), -1).T, np.float32)


def likeliest_lines(logits: np.ndarray) -> np.ndarray:
    """(n, len(LINES)) to (n, 2): the mean of the lines round the best one, which falls between those sampled."""
    near = (abs(LINES - LINES[logits.argmax(axis=1), None]) < 2.5 * STEP).all(axis=2)
    weights = np.exp(logits - logits.max(axis=1, keepdims=True)) * near
    return np.asarray(weights @ LINES / weights.sum(axis=1, keepdims=True))


def moved(quad: np.ndarray, lines: np.ndarray, reach_px: float) -> np.ndarray:
    """The quad whose corners are where these four lines meet, or the same quad if they make no sensible one."""
    normals = outward(quad) * reach_px
    starts, stops = quad + normals * lines[:, :1], quad[[1, 2, 3, 0]] + normals * lines[:, 1:]
    along = stops - starts
    across = along[:, ::-1] * (1, -1)
    before = [3, 0, 1, 2]
    travel = ((starts[before] - starts) * across[before]).sum(axis=1) / ((along * across[before]).sum(axis=1) + 1e-12)
    corners: np.ndarray = starts + along * travel[:, None]
    return corners if abs(corners - quad).max() < 3 * reach_px else quad
