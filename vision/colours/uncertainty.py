"""How far a share may be out, and what is most to blame.

Each sign of trouble has a weight, and a higher one finds more rows too close to call. The first six were fitted to
simulated rows by maximum likelihood, as three scales of a Student's t. The others guard against rare, gross errors.
"""

import cv2
import numpy as np

from referee.observation.layout import Doubt
from vision.colours.linear_face import LinearFace
from vision.colours.palette import PAPER, Palette
from vision.colours.unmixing import InkCoverage
from vision.core import quads
from vision.core.arrays import Planes, largest

_UNSTEADY = 3.1  # what the second unmixing changed
_RIM_PX = 0.52  # by which a well seen side may be out
_MISFIT = 0.21
_MISFIT_SQUARED = 22
_SHADOW_EDGE = 0.6
_WASHED = 0.55
_VEIL = 3.0
_BURNT = 0.2
_HIDDEN = 1.0
_SLACK = 3.8
_FOREIGN = 2.5  # only its flat middle is counted
# For what real cameras and printers do, and the simulator does not:
_FLOOR = 0.08  # points, on each card by itself
_SHARED = 0.1  # points, on all cards alike
_SHARED_OF_THE_SHARE = 0.008
_USUAL_WASH = 0.1  # so much of these three costs nothing
_USUAL_VEIL = 0.3
_USUAL_SLACK = 0.008
_GLARING = 0.15  # with so much veil, odd colours are put down to that
_CLIPPED = 0.97  # of the camera's most light; compression leaves a clipped pixel a little short of it
_WORTH_SAYING = 1.0  # points
_FEW_PX = 70  # on a narrower card, fine lines pass for glare or shadow
_AMPLE_PX = 120  # with a wider card, unsteady edges mean blur


def shared_errors(percents: np.ndarray) -> np.ndarray:
    """Return the points by which a camera may be out on every card alike, which cancel when two are compared."""
    return np.asarray(_SHARED + _SHARED_OF_THE_SHARE * percents)


def errors(
    face: LinearFace, palette: Palette, parts: InkCoverage, percents: np.ndarray, slack: float
) -> tuple[np.ndarray, Doubt | None]:
    """Return each ink's whole error in points, and its main cause. `slack` is by what share the outline may be out."""
    cover = _inks(parts.cover)
    near = cv2.blur(cover, (5, 5)).reshape(-1, 4)

    def near_each_ink(values: np.ndarray) -> np.ndarray:
        return np.asarray(100 * values.ravel() @ near / values.size)

    width_px = quads.width(face.quad)
    unsteady = _percents(abs(cv2.GaussianBlur(cover - _inks(parts.first_cover), (0, 0), 2)))
    veil = parts.light.veil + palette.washed
    washed = max(palette.washed - _USUAL_WASH, 0) * percents
    burnt = _burnt_share(face, parts) * 4 * _percents(cover * (1 - cover))
    brightness = np.log(parts.light.gain[..., 1].clip(1e-6))
    foreign = parts.foreign if (veil - _GLARING).clip(0).mean() < 0.01 else 0
    blur = Doubt.SMALL if width_px < _AMPLE_PX else Doubt.BLURRED
    causes = {
        blur: _in_quadrature(_UNSTEADY * unsteady, _RIM_PX * _per_rim_px(cover, percents)),
        Doubt.GLARE: _in_quadrature(
            _VEIL * 100 * (veil - _USUAL_VEIL).clip(0).mean(), _WASHED * washed, _BURNT * burnt
        ),
        Doubt.SHADOW: _in_quadrature(
            _MISFIT * near_each_ink(parts.misfit),
            _MISFIT_SQUARED * near_each_ink(parts.misfit**2),
            _SHADOW_EDGE * near_each_ink(abs(brightness - cv2.blur(brightness, (9, 9)))),
        ),
        Doubt.COVERED: np.full(4, 100 * (_HIDDEN * (1 - face.seen.mean()) + _FOREIGN * foreign)),
        Doubt.EDGES: _SLACK * max(slack - _USUAL_SLACK, 0) * np.sqrt(100 * percents + 200),
    }
    total = _in_quadrature(_FLOOR, shared_errors(percents), *causes.values())
    worst = max(causes, key=lambda doubt: causes[doubt].max())
    if causes[worst].max() <= _WORTH_SAYING:
        return total, None
    return total.clip(0, 100), Doubt.SMALL if worst in (Doubt.GLARE, Doubt.SHADOW) and width_px < _FEW_PX else worst


def _burnt_share(face: LinearFace, parts: InkCoverage) -> float:
    """Return how much of the paper is overexposed. One clipped channel is enough to shift every edge beside it."""
    paper = parts.cover[..., PAPER]
    return float(paper[largest(face.light) > _CLIPPED].sum() / (paper.sum() + 1))


def _inks(cover: Planes) -> Planes:
    return cv2.merge(cv2.split(cover)[1:])


def _percents(inks: Planes) -> np.ndarray:
    return np.asarray(100 * np.array(cv2.mean(inks)))


def _per_rim_px(cover: Planes, percents: np.ndarray) -> np.ndarray:
    """Return by how many points each share changes when each side of the outline moves by a pixel."""
    height, width = cover.shape[:2]
    sides = (cover[0], height), (cover[-1], height), (cover[:, 0], width), (cover[:, -1], width)
    return _in_quadrature(*((100 * side.mean(axis=0) - percents) / across_px for side, across_px in sides))


def _in_quadrature(*terms: float | np.ndarray) -> np.ndarray:
    return np.asarray(np.sqrt(sum(term**2 for term in terms)))
