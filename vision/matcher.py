"""Says whether two faces show the same design."""

from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from vision.faces import Face, pair_up
from vision.network import Network

# Verdicts are log odds. Between these two the answer is "unsure".
SAME = 2.0  # higher flags fewer false pairs, and misses more true ones
DIFFERENT = -1.0
LEAST_LIKENESS = 0.35  # of two sketches; lower sends more strangers to the network, which costs time
_TURN_SLACK = 0.08  # a nearly symmetrical design fits several turns, and only the network can choose


class Matcher:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)  # one pair is too little work to share
        self._verdicts: WeakKeyDictionary[Face, WeakKeyDictionary[Face, float]] = WeakKeyDictionary()

    def odds(self, first: Face, second: Face) -> float:
        """The log odds that two faces are one design, in the turn that suits best. Remembered while both exist."""
        for one, other in ((first, second), (second, first)):
            if other in self._verdicts.get(one, ()):
                return self._verdicts[one][other]
        likeness, best = second.sketches @ first.sketches[0], -np.inf
        for turn in np.argsort(-likeness):
            if best < SAME + 2 and likeness[turn] > max(likeness.max() - _TURN_SLACK, LEAST_LIKENESS):
                best = max(best, float(self._network(pair_up(first, second, int(turn))[None])[0][0, 0]))
        self._verdicts.setdefault(first, WeakKeyDictionary())[second] = best
        return best
