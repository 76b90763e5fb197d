"""How far a share may be out, and what is most to blame. The weights come from simulated rows."""

import cv2
import numpy as np

from referee.observation.layout import Doubt
from vision.colours.linear_face import LinearFace
from vision.colours.palette import Palette
from vision.colours.unmixing import InkCoverage
from vision.core.arrays import smallest

_FLOOR = 0.1  # points, for what real cameras do to their pictures, and the simulator does not
_OF_THE_SHARE = 0.008  # likewise
_EDGES = 0.115  # this and the next five weigh each cause: higher finds more rows too close to call
_MISFIT = 5.0
_VEIL = 1.5
_BURNT = 0.2
_HIDDEN = 1.0
_SLACK = 3.0
_USUAL_MISFIT = 0.06  # so much of these three costs nothing
_USUAL_VEIL = 0.15
_USUAL_SLACK = 0.008
_FOREIGN = 2.5  # only its flat middle is counted
_GLARING = 1.0  # with so much veil, odd colours are put down to that
_WORTH_SAYING = 1.0  # points
_FEW_PX = 70  # on a narrower card, fine lines pass for glare or shadow
_AMPLE_PX = 120  # with a wider card, too many edges means blur


def errors(
    face: LinearFace, palette: Palette, parts: InkCoverage, percents: np.ndarray, slack: float
) -> tuple[np.ndarray, Doubt | None]:
    """Return each ink's error in points, and its main cause. `slack` is by what share the outline may be out."""
    cover = cv2.merge(cv2.split(parts.cover)[1:])
    near = cv2.blur(cover, (5, 5))
    edges = 400 * np.array(cv2.mean(cover * (1 - cover)))
    veil = (parts.light.veil + palette.washed - _USUAL_VEIL).clip(0).mean() * 100
    burnt = (smallest(face.light) > 0.97).mean() * edges
    misfit = (parts.misfit - _USUAL_MISFIT).clip(0)
    causes = {
        Doubt.SMALL if min(face.seen.shape) < _AMPLE_PX else Doubt.BLURRED: _EDGES * edges,
        Doubt.GLARE: np.hypot(_VEIL * veil, _BURNT * burnt),
        Doubt.SHADOW: _MISFIT * 100 * (misfit.ravel() @ near.reshape(-1, 4) / misfit.size + 0.6 * misfit.mean()),
        Doubt.COVERED: np.full(
            4, 100 * (_HIDDEN * (1 - face.seen.mean()) + _FOREIGN * parts.foreign * (veil < _GLARING))
        ),
        Doubt.EDGES: _SLACK * max(slack - _USUAL_SLACK, 0) * np.sqrt(100 * percents + 200),
    }
    total = np.sqrt(_FLOOR**2 + (_OF_THE_SHARE * percents) ** 2 + sum(each**2 for each in causes.values()))
    worst = max(causes, key=lambda doubt: causes[doubt].max())
    if worst in (Doubt.GLARE, Doubt.SHADOW) and min(face.seen.shape) < _FEW_PX:
        causes[Doubt.SMALL] = causes[worst]
        worst = Doubt.SMALL
    return total.clip(0, 100), worst if causes[worst].max() > _WORTH_SAYING else None
