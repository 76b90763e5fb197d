"""The slight differences that part a card from its look-alikes, once all that a camera does has been allowed for."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.core.arrays import kernel
from vision.matching.faces import FACE_PX, shrunk
from vision.recognition.ink_map import InkMap

_GAMMA = 2.2
_MEAN = np.full((1, 3), 1 / 3, np.float32)
_Y, _X = (np.indices((FACE_PX, FACE_PX), dtype=np.float32) + 0.5) / FACE_PX * 2 - 1
_BENDS = np.stack([np.ones_like(_X), _X, _Y, _X * _Y, _X * _X, _Y * _Y])
_MOST_GAIN = 2.5  # by which glare may weaken the ink in one place; higher forgives a missing stroke
_LINE_SHARE = 0.4  # of the strongest line; lower takes hatching for an outline
_BESIDE_LINE_PX = (1.2, 4.5)  # nearer, the line's own blur counts; further, shadows do
_LEAST_FILL_PX = 10
_AMPLE_FILL_PX = 60  # fewer enclosed pixels count for less
_FILL_SLACK = 0.4  # share of a fill by which two pictures of it may differ
_LEVEL_NOISE = 0.003
_LINE_BLUR_PX = (1.2, 4)  # finer, a camera smears colour; coarser, the paper's tint counts


@dataclass(frozen=True)
class HueShift:
    """By how much the hue of an ink differs between two pictures."""

    turn_rad: float
    """Red is about 0.3 from orange."""
    strength: float
    """Of that ink's colour. The hue of a weak one is mostly noise."""


@dataclass(frozen=True)
class FineDifference:
    """How a face differs from a picture that is laid over it."""

    strokes: float
    """What is left along the lines that both have, as a share of their power."""
    grain: float
    """The same on bare paper, which shows how much of that is only noise and shadows."""
    fill: float
    """How differently the insides of their outlines are tinted, in standard errors."""
    vivid_ink: HueShift
    """Of the most vivid ink that they share, however little there is of it."""
    line_ink: HueShift
    """Of their lines against the paper beside them, which holds for lines too thin to look vivid."""

    @classmethod
    def between(cls, face: InkMap, picture: InkMap) -> "FineDifference":
        shown = cv2.erode(face.layers[..., 3] * picture.layers[..., 3], kernel(3)) ** 2
        ours, theirs = (_absorbed(each) for each in (face, picture))
        hues = _vivid_ink(face, picture, shown), _line_ink(face, picture, shown)
        return cls(*_residues(ours, theirs, shown), _fill(ours, theirs, shown), *hues)


def _blurred(plane: np.ndarray, sigma_px: float) -> np.ndarray:
    return cv2.GaussianBlur(plane, (0, 0), sigma_px)


def _detail(plane: np.ndarray) -> np.ndarray:
    return np.asarray(plane - _blurred(plane, 1.6))


def _absorbed(inks: InkMap) -> np.ndarray:
    """Return the share of light that the ink takes. In linear light, blur keeps a line's sum and glare scales it."""
    return _blurred(1 - cv2.transform(cv2.pow(np.maximum(inks.reflected, 0), _GAMMA), _MEAN), 0.7)


def _residues(ours: np.ndarray, theirs: np.ndarray, shown: np.ndarray) -> tuple[float, float]:
    """Return `strokes` and `grain`: what least squares cannot put down to contrast, sharpness or a slight bend."""
    ours, theirs = _detail(ours), _detail(theirs)
    our_power, their_power = (_blurred(shrunk(each * each * shown, 16), 1.7) for each in (ours, theirs))
    floor = 0.05 * (our_power.mean() + their_power.mean()) + 1e-6
    gain = np.sqrt((our_power + floor) / (their_power + floor)).clip(1 / _MOST_GAIN, _MOST_GAIN)
    half_gain = cv2.resize(np.sqrt(gain), (FACE_PX, FACE_PX))
    ours = ours / half_gain
    theirs = theirs * half_gain
    mean = (ours + theirs) / 2
    sharpness = [_blurred(mean, 1.5), *(cv2.Sobel(mean, -1, dx, 2 - dx, ksize=1) for dx in (2, 0))]
    bends = (cv2.Sobel(mean, -1, dx, 1 - dx, ksize=1) * _BENDS for dx in (1, 0))
    causes = np.concatenate([[mean, *sharpness], *bends]).reshape(-1, mean.size)
    weighted = causes * shown.ravel()
    normal = weighted @ causes.T
    normal += np.eye(len(causes), dtype=np.float32) * (1e-4 * normal[0, 0] + 1e-8)
    difference = (ours - theirs).ravel()
    left = (difference - np.linalg.solve(normal, weighted @ difference) @ causes).reshape(mean.shape) ** 2 * shown
    power = float(np.vdot(mean * mean, shown)) + 1e-4
    shared = np.minimum(_blurred(ours * ours, 1.5), _blurred(theirs * theirs, 1.5))
    on_lines = shared / (shared + power / mean.size)
    return float(np.vdot(left, on_lines)) / power, float(np.vdot(left, (1 - on_lines) ** 2)) / power


def _fill(ours: np.ndarray, theirs: np.ndarray, shown: np.ndarray) -> float:
    """Compare the step in tone across closed outlines, which hatching makes and a shadow does not."""
    lines = cv2.morphologyEx(ours + theirs, cv2.MORPH_TOPHAT, kernel(9))
    clear = (lines <= _LINE_SHARE * (lines * shown).max()).astype(np.uint8)
    count, regions = cv2.connectedComponents(clear, connectivity=4)
    is_open = np.bincount(regions[shown < 0.5], minlength=count) > 0
    from_line_px = cv2.distanceTransform(clear, cv2.DIST_L2, 3)
    beside = (from_line_px > _BESIDE_LINE_PX[0]) & (from_line_px < _BESIDE_LINE_PX[1]) & (shown > 0.5)
    outside = beside & is_open[regions]
    inside = beside & ~outside
    if min(inside.sum(), outside.sum()) < _LEAST_FILL_PX:
        return 0
    our_power, their_power = (float(np.vdot(_detail(each) ** 2, shown)) + 1e-6 for each in (ours, theirs))
    half_gain = (our_power / their_power) ** 0.25
    support = _blurred(outside.astype(np.float32), 3) + 1e-3
    ours, theirs = (each - _blurred(each * outside, 3) / support for each in (ours / half_gain, theirs * half_gain))
    our_step, their_step = (float(np.median(each[inside])) for each in (ours, theirs))
    noise = float((ours - theirs)[outside].std())
    error = noise + _LEVEL_NOISE + _FILL_SLACK * (abs(our_step) + abs(their_step))
    return abs(our_step - their_step) / error * float(np.sqrt(min(inside.sum() / _AMPLE_FILL_PX, 1)))


def _chroma(layers: np.ndarray) -> np.ndarray:
    return np.asarray(layers[..., 1] + 1j * layers[..., 2])


def _vivid_ink(face: InkMap, picture: InkMap, shown: np.ndarray) -> HueShift:
    ours, theirs = (_chroma(shrunk(each.layers, FACE_PX // 2)) for each in (face, picture))
    turns = ours * theirs.conj()
    weights = abs(turns) * np.sqrt(shrunk(shown, FACE_PX // 2))
    vividness = np.sqrt(np.vdot(abs(turns), weights) / (weights.sum() + 1e-9))
    return HueShift(float(abs(np.angle(np.vdot(weights, turns)))), float(vividness))


def _line_ink(face: InkMap, picture: InkMap, shown: np.ndarray) -> HueShift:
    """Compare the colour that each picture's lines have for each unit of their darkness."""
    fine_px, coarse_px = _LINE_BLUR_PX
    lines = [_blurred(each.layers, fine_px) - _blurred(each.layers, coarse_px) for each in (face, picture)]
    weights = np.maximum(lines[0][..., 0] + lines[1][..., 0], 0) * _blurred(shown, 2) ** 4
    ours, theirs = (np.vdot(weights, _chroma(each)) / (abs(np.vdot(weights, each[..., 0])) + 2e-3) for each in lines)
    return HueShift(float(abs(np.angle(ours * np.conj(theirs)))), float(np.sqrt(abs(ours * theirs))))
