"""A card's sides as strips of picture, and the straight lines that cross a strip.

A strip is `SAMPLES` by `SAMPLES`: its rows run along one side, from corner to corner, and its columns from a reach
inside the card to a reach outside. A line is its offset, in reaches, at the side's first corner and at its second.
"""

import cv2
import numpy as np

from vision.core.quads import sampled

SAMPLES = 24
ALONG = (np.arange(SAMPLES) + 0.5) / SAMPLES
ACROSS = np.linspace(-1, 1, SAMPLES)
LINES = np.dstack(np.meshgrid(ACROSS, ACROSS)).reshape(-1, 2).astype(np.float32)
SQUARED_LINES = (LINES**2).sum(axis=1)
STEP = ACROSS[1] - ACROSS[0]
TAUGHT_SPREAD = 0.55 * STEP
"""Even a sure answer is spread so widely over `LINES`, so that it can fall between them."""
_NEXT = [1, 2, 3, 0]
_BEFORE = [3, 0, 1, 2]
_GRID = np.array([(1, along, across) for along in ALONG for across in ACROSS], np.float32)
_NEAR = np.kron(*[abs(ACROSS - ACROSS[:, None]) < 2.5 * STEP] * 2)
"""Which of the `LINES` lie close to each other."""
_GIVE = np.exp(-0.5 * ((ACROSS - ACROSS[:, None]) / STEP) ** 2).astype(np.float32)
"""How far each end of a side may be from a rigid shape's."""
FIRM_ODDS = (-1.2, 7)
"""A side's log odds count within these for a rigid shape: it may be hidden, and a plain edge outweighs a faint one."""
_MOVING_COST = 0.35  # in log odds, for a side that moves a whole reach; lower lets a shape that shows no edge wander
_SLOPES = np.arange(1 - SAMPLES, SAMPLES)
_OFF_SLOPE = np.where(np.subtract.outer(*[np.arange(SAMPLES)] * 2).ravel() == _SLOPES[:, None], 0, -np.inf)
_WITH_SLOPE = np.argsort(-_OFF_SLOPE, axis=1, kind="stable")[:, :SAMPLES]
_PADDING = np.take_along_axis(_OFF_SLOPE, _WITH_SLOPE, axis=1)
"""The indices of the `LINES` that have each of `_SLOPES`. A steep one has fewer, and is padded with minus infinity."""


def outward(quads: np.ndarray) -> np.ndarray:
    """Return each side's unit normal, (..., 4, 2)."""
    sides = quads[..., _NEXT, :] - quads
    return np.asarray(sides[..., ::-1] * (1, -1) / np.hypot(sides[..., :1], sides[..., 1:]))


def places(quads: np.ndarray, reaches_px: np.ndarray | float) -> np.ndarray:
    """Return where each sample of each strip lies, (4 n, SAMPLES, SAMPLES, 2), for one quad or several."""
    along = quads[..., _NEXT, :] - quads
    across = outward(quads) * np.reshape(reaches_px, (-1, 1, 1))
    axes = np.stack([each.reshape(-1, 2) for each in (quads, along, across)], axis=1).astype(np.float32)
    return np.asarray((_GRID @ axes).reshape(-1, SAMPLES, SAMPLES, 2))


def strips(picture: np.ndarray, surface: np.ndarray, quads: np.ndarray, reaches_px: np.ndarray | float) -> np.ndarray:
    """Return (4 n, SAMPLES, SAMPLES, 5) strips of the picture and of its surface map, which is half its size."""
    samples = places(quads, reaches_px).reshape(-1, SAMPLES * SAMPLES, 2)
    values = cv2.merge([sampled(picture, samples), sampled(surface, samples / 2 - 0.25)])
    return values.reshape(-1, SAMPLES, SAMPLES, 5)


def likeliest_lines(logits: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (n, 2) lines for (n, len(LINES)) logits, each one's likely error in reaches, and its log odds.

    Each is the mean of the lines round the best one, which falls between those sampled.
    """
    peaks = logits.max(axis=1)
    chances = np.exp((logits - peaks[:, None]).clip(-50))
    totals = chances.sum(axis=1)
    chances /= totals[:, None]
    weights = chances * _NEAR[logits.argmax(axis=1)]
    lines = weights @ LINES / weights.sum(axis=1, keepdims=True)
    squares = chances @ LINES**2 - 2 * lines * (chances @ LINES) + lines**2
    return lines, np.sqrt((squares.mean(axis=1) - TAUGHT_SPREAD**2).clip(0)), peaks + np.log(totals)


def rigid_lines(logits: np.ndarray, aspects: np.ndarray) -> np.ndarray:
    """Return the (n, 4, 2) lines that suit (n, 4, len(LINES)) logits best, if each quad may only shift and turn.

    Opposite sides move as one, so the two pairs are searched apart, and joined by their slope. `aspects` are each
    quad's second side over its first.
    """
    chances = _GIVE @ np.exp(logits.clip(-30, 30)).reshape(-1, 4, SAMPLES, SAMPLES) @ _GIVE
    odds = np.log(chances + np.exp(FIRM_ODDS[0])).clip(max=FIRM_ODDS[1])
    pairs = (odds[:, :2] + odds[:, 2:, ::-1, ::-1].swapaxes(2, 3)).reshape(-1, 2, len(LINES))
    by_slope = (pairs - _MOVING_COST * SQUARED_LINES)[..., _WITH_SLOPE] + _PADDING
    first, second = by_slope.max(axis=3).swapaxes(0, 1)
    slopes = np.round(_SLOPES * aspects[:, None]).astype(int).clip(*_SLOPES[[0, -1]]) - _SLOPES[0]
    best = (first + np.take_along_axis(second, slopes, axis=1)).argmax(axis=1)
    each = np.arange(len(best))
    chosen = np.c_[best, slopes[each, best]]
    lines = LINES[_WITH_SLOPE[chosen, by_slope[each[:, None], (0, 1), chosen].argmax(axis=2)]]
    return np.concatenate([lines, -lines[..., ::-1]], axis=1)


def moved(quads: np.ndarray, lines: np.ndarray, reaches_px: np.ndarray | float) -> np.ndarray:
    """Return each quad with its corners where its four lines meet, or unmoved if they make no sensible one."""
    reaches = np.asarray(reaches_px)[..., None, None]
    normals = outward(quads) * reaches
    starts = quads + normals * lines[..., :1]
    stops = quads[..., _NEXT, :] + normals * lines[..., 1:]
    along = stops - starts
    across = (along[..., ::-1] * (1, -1))[..., _BEFORE, :]
    travel = ((starts[..., _BEFORE, :] - starts) * across).sum(axis=-1) / ((along * across).sum(axis=-1) + 1e-12)
    corners = starts + along * travel[..., None]
    return np.where(abs(corners - quads).max(axis=(-2, -1), keepdims=True) < 3 * reaches, corners, quads)
