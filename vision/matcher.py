"""Says whether a face can be read, and whether two faces show the same design."""

from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from referee.layout import Doubt
from vision.faces import Face, pair_up
from vision.network import Network

# Verdicts are log odds. Between these two the answer is "unsure".
SAME = 2.0  # higher flags fewer false pairs, and misses more true ones
DIFFERENT = -1.0
LEAST_LIKENESS = 0.35  # of two sketches; lower sends more strangers to the network, which costs time
_TURN_SLACK = 0.08  # a nearly symmetrical design fits several turns, and only the network can choose
_LEAST_WIDTH_PX = 28
_MOST_HIDDEN = 0.35
_MOST_BLUR = 2.6  # face pixels
_MOST_GLARE = 0.9  # of white, over a tenth of the face
_LEAST_DESIGN = 0.12  # relief below which a face is plain, and pairs with nothing


@dataclass(frozen=True, eq=False)
class Reading:
    face: Face
    doubt: Doubt | None
    flaw: float
    """Of two readings of one card, the one with less is the better."""

    @property
    def comparable(self) -> bool:
        return self.doubt is None and float(self.face.coarse[4:-4, 4:-4].std()) > _LEAST_DESIGN


class Matcher:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)  # one pair is too little work to share
        self._verdicts: WeakKeyDictionary[Face, WeakKeyDictionary[Face, float]] = WeakKeyDictionary()

    def read(self, face: Face) -> Reading:
        blur, glare = np.exp(self._ask(face, face, 0)[1:])
        strains = {
            Doubt.COVERED: face.hidden_share / _MOST_HIDDEN,
            Doubt.SMALL: _LEAST_WIDTH_PX / face.width_px,
            Doubt.GLARE: glare / _MOST_GLARE,
            Doubt.BLURRED: blur / _MOST_BLUR,
        }
        doubt = next((doubt for doubt, strain in strains.items() if strain > 1), None)
        return Reading(face, doubt, float(sum(strains.values())))

    def odds(self, first: Face, second: Face) -> float:
        """The log odds that two faces are one design, in the turn that suits best. Remembered while both exist."""
        for one, other in ((first, second), (second, first)):
            if other in self._verdicts.get(one, ()):
                return self._verdicts[one][other]
        likeness, best = second.sketches @ first.sketches[0], -np.inf
        for turn in np.argsort(-likeness):
            if best < SAME + 2 and likeness[turn] > max(likeness.max() - _TURN_SLACK, LEAST_LIKENESS):
                best = max(best, float(self._ask(first, second, int(turn))[0]))
        self._verdicts.setdefault(first, WeakKeyDictionary())[second] = best
        return best

    def _ask(self, first: Face, second: Face, turn: int) -> np.ndarray:
        answers: np.ndarray = self._network(pair_up(first, second, turn)[None])[0][0]
        return answers
