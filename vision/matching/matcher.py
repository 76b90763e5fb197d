"""Says whether two faces show the same design."""

from pathlib import Path
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.matching.faces import DIFFERENCE, HIDDEN, Face, pair_as_laid, pair_up, swap_faces
from vision.network import Network

# Verdicts are log odds. Between these two the answer is "unsure".
SAME = 2.0  # higher flags fewer false pairs, and misses more true ones
DIFFERENT = -1.0
_BEYOND_DOUBT, _HOPELESS = 5.0, -6.0
_USUAL_RESIDUE = 3.3  # the correction of a typical true pair, so that it adds nothing there
LEAST_LIKENESS = 0.35  # of two sketches; lower sends more strangers to the network, which costs time
_TURN_SLACK = 0.08  # a nearly symmetrical design fits several turns, and only the network can choose


class Matcher:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)  # one pair is too little work to share
        self._verdicts: WeakKeyDictionary[Face, WeakKeyDictionary[Face, float]] = WeakKeyDictionary()

    def odds(self, first: Face, second: Face) -> float:
        """The log odds that two faces are one design, in the turn that suits best. Remembered while both exist."""
        for one, other in ((first, second), (second, first)):
            if (known := self._verdicts.get(one)) and (odds := known.get(other)) is not None:
                return odds
        likeness, best = second.sketches @ first.sketches[0], -np.inf
        for turn in np.argsort(-likeness):
            if best < _BEYOND_DOUBT and likeness[turn] > max(likeness.max() - _TURN_SLACK, LEAST_LIKENESS):
                best = max(best, self._judge(first, pair_up(first, second, int(turn))))
        self._verdicts.setdefault(first, WeakKeyDictionary())[second] = best
        return best

    def part(self, first: Face, second: Face) -> None:
        """A player says that they differ."""
        for one, other in ((first, second), (second, first)):
            self._verdicts.setdefault(one, WeakKeyDictionary())[other] = -np.inf

    def aligned_odds(self, first: Face, second: Face) -> float:
        """The network's own word on two faces that already lie over each other."""
        return float(self._network(pair_as_laid(first, second)[None])[0][0, 0])

    def _judge(self, first: Face, pair: np.ndarray) -> float:
        if (odds := float(self._network(pair[None])[0][0, 0])) < _HOPELESS:
            return odds
        residue = _residue_odds(first, pair)
        if DIFFERENT - 2 < odds + residue < _BEYOND_DOUBT:  # a close call is asked again, mirrored and swapped
            swapped = swap_faces(pair)
            views = np.stack([swapped[:, ::-1], pair[:, :, ::-1].swapaxes(1, 2), swapped[:, ::-1, ::-1].swapaxes(1, 2)])
            odds = (odds + float(self._network(views)[0].sum())) / 4
        return odds + residue


def _residue_odds(first: Face, pair: np.ndarray) -> float:
    """A correction by what is left when one relief is taken from the other, overall and at its worst place.

    The network forgives too much on designs unlike those it was trained on; these plain measures do not.
    """

    def smooth(relief: np.ndarray, sigma_px: float) -> np.ndarray:
        return cv2.GaussianBlur(relief, (0, 0), sigma_px)[3:-3, 3:-3]

    difference = np.ascontiguousarray(pair[DIFFERENCE].transpose(1, 2, 0))
    one = smooth(first.relief * (1 - pair[HIDDEN, ..., None]), 1)
    other = one - smooth(difference, 1)
    correlation = np.vdot(one, other) / np.sqrt(np.vdot(one, one) * np.vdot(other, other) + 1e-6)
    worst = np.sqrt(cv2.transform((smooth(difference, 1.5) - smooth(difference, 5)) ** 2, np.full((1, 3), 1 / 3)).max())
    return float(-1.5 * np.log(1.02 - correlation) - np.log(worst + 1e-2) - _USUAL_RESIDUE)
