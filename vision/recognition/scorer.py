"""Weighs all that is known of a picture that has been laid over a face, to say whether they are one card."""

from math import log, log1p
from pathlib import Path

import numpy as np

from vision.core.network import Network
from vision.matching.matcher import Matcher
from vision.recognition.face_index import FaceFit
from vision.recognition.fine_difference import FineDifference
from vision.recognition.ink_map import InkMap

EVIDENCE = 11
HOPELESS_COST = 6.0  # no such fit is scored; higher is slower


class NameScorer:
    """The network that `models/name_scorer.md` describes."""

    def __init__(self, path: Path, matcher: Matcher) -> None:
        self._network = Network(path, threads=1)
        self._matcher = matcher

    def score(self, face: InkMap, fit: FaceFit) -> float:
        """Return half the log odds that the face is that card, and no look-alike."""
        return float(self._network(name_evidence(face, fit, self._matcher)[None])[0][0, 0]) / 2


def name_evidence(face: InkMap, fit: FaceFit, matcher: Matcher) -> np.ndarray:
    """Return `EVIDENCE` features, each of about unit size."""
    odds = matcher.aligned_odds(face.restored(), fit.laid.restored(under=face))
    fine = FineDifference.between(face, fit.laid)
    shapes = [np.clip(odds, -10, 6) / 4, fit.cost / 2, log(fine.strokes + 0.002) + 3.5, log(fine.grain + 0.001) + 4]
    hues = [
        (min(hue.turn_rad, 2), log(hue.strength + 0.03) + 1.5, min(8 * hue.turn_rad * hue.strength, 4))
        for hue in (fine.vivid_ink, fine.line_ink)
    ]
    return np.array([*shapes, 3 * log1p(fine.fill), *hues[0], *hues[1]], np.float32)
