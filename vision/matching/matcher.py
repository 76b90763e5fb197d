"""Says whether two faces show the same design, and where they differ."""

from dataclasses import dataclass, replace
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from vision.core.network import Network, sigmoid
from vision.matching.alignment import shifted_likeness
from vision.matching.faces import FACE_PX, Face
from vision.matching.pairs import pair_as_laid, pair_up, swap_faces

# Verdicts are log odds. Between these two the answer is "unsure".
SAME = 2.0  # higher flags fewer false pairs, and misses more true ones
DIFFERENT = -1.0  # lower asks about more look-alikes, and refuses fewer worn twins
_CLOSE_CALL = (DIFFERENT - 3, SAME + 3)  # judged in four views; wider costs time
# In log odds, for each place that plainly differs. The verdict, pooled by its maximum, misses how much differs.
# It can withhold a yes, but only the network says no.
_AREA_COST = 0.16
LEAST_LIKENESS = 0.35  # of two sketches; lower sends more strangers to the network, which costs time
_LEAST_SHIFTED_LIKENESS = 0.5  # the same, of the finer test that follows
_TURN_SLACK = 0.1  # a nearly symmetrical design fits several turns, and only the network can choose
_HOPELESS = -10.0  # in the likeliest turn; lower tries the other turns of more strangers, which costs time
_NEARER = 1.4  # times wider; lower blurs away a small difference that both faces show
_VEILS = (0.1, 0.7)  # shares of a face's light that glare may explain; higher pairs a pale ink with a strong one
_SAME_VEILED = SAME + 3  # a veil also dims a real difference, so the bar is higher
_VEILED_LIKENESS = 0.7  # glare leaves the pattern alone; lower tries more strangers under it


@dataclass(frozen=True, eq=False)
class Comparison:
    """The verdict on two faces, and where they differ."""

    odds: float
    """The log odds that the two are one design."""
    turn: int
    """The quarter turns anticlockwise that fit the second to the first."""
    differs: np.ndarray
    """(16, 16), over the first: the chance that they differ in each place."""


class Matcher:
    """Judges whether two faces are one design."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)  # one pair is too little work to share
        self._verdicts: WeakKeyDictionary[Face, WeakKeyDictionary[Face, float]] = WeakKeyDictionary()

    def odds(self, first: Face, second: Face) -> float:
        """Return the log odds that two faces are one design. They are remembered while both exist."""
        for one, other in ((first, second), (second, first)):
            if (known := self._verdicts.get(one)) and (odds := known.get(other)) is not None:
                return odds
        turns = np.flatnonzero(second.sketches @ first.sketches[0] > LEAST_LIKENESS).tolist()
        likeness = {turn: shifted_likeness(first, second, turn) for turn in turns}
        alike = max(likeness.values(), default=0) > _LEAST_SHIFTED_LIKENESS
        odds = self._best(first, second, likeness).odds if alike else -np.inf
        # One atomic step, in which a verdict that another thread has stored meanwhile stands.
        return self._verdicts.setdefault(first, WeakKeyDictionary()).setdefault(second, odds)

    def compare(self, first: Face, second: Face) -> Comparison:
        """Return the verdict and the map of differences, in the turn that suits best."""
        return self._best(first, second, {turn: shifted_likeness(first, second, turn) for turn in range(4)})

    def aligned_odds(self, first: Face, second: Face) -> float:
        """Return the log odds for two faces that already lie over each other."""
        return float(self._network(pair_as_laid(first, second)[None])[0][0, 0])

    def _best(self, first: Face, second: Face, likeness: dict[int, float]) -> Comparison:
        """Return the best verdict of the turns that fit about as well as any. A sure answer ends the search."""
        tried = []
        for turn in sorted(likeness, key=likeness.__getitem__, reverse=True):
            if likeness[turn] >= max(likeness.values()) - _TURN_SLACK:
                tried.append(self._judge(pair_up(first, second, turn)[None], turn))
                if tried[-1].odds > _CLOSE_CALL[1] or tried[0].odds < _HOPELESS:
                    break
        best = max(tried, key=lambda each: each.odds)
        if _CLOSE_CALL[0] < best.odds < _CLOSE_CALL[1]:  # the alignment depends on which face moves
            other_way = self._judge(pair_up(second, first, -best.turn % 4)[None], best.turn)
            best = replace(best, odds=(best.odds + other_way.odds) / 2)
        if _HOPELESS < best.odds <= SAME:
            best = max(best, self._at_one_distance(first, second, best.turn) or best, key=lambda each: each.odds)
        if _HOPELESS < best.odds <= SAME:
            best = self._uncovered(first, second, best.turn) or best
        if _HOPELESS < best.odds <= SAME and likeness[best.turn] > _VEILED_LIKENESS:
            return self._under_one_glare(first, second, best.turn) or best
        return best

    def _at_one_distance(self, first: Face, second: Face, turn: int) -> Comparison | None:
        """Return the verdict with the near face blurred like the far one, if a tilted camera sees them so unlike."""
        far_px, near_px = sorted((first.width_px, second.width_px))
        if far_px * _NEARER > min(near_px, _NEARER * FACE_PX):
            return None
        if first.width_px == near_px:
            return self._judge(pair_up(first.blurred_like(second, turn), second, turn)[None], turn)
        return self._judge(pair_up(first, second.blurred_like(first, turn), turn)[None], turn)

    def _uncovered(self, first: Face, second: Face, turn: int) -> Comparison | None:
        """Return the verdict with nothing left out, if that makes them twins: a printed disc can pass for a counter."""
        if not (first.hidden_share or second.hidden_share):
            return None
        faces = [replace(face, hidden=np.zeros_like(face.hidden)) for face in (first, second)]
        comparison = self._judge(pair_up(faces[0], faces[1], turn)[None], turn)
        return comparison if comparison.odds > _CLOSE_CALL[1] else None

    def _under_one_glare(self, first: Face, second: Face, turn: int) -> Comparison | None:
        """Return the verdict with the clearer face veiled like the other, if that makes them twins.

        Taking the veil off the other would stretch its noise.
        """
        lower, higher = sorted((first.contrast, second.contrast))
        if not _VEILS[0] < (veil := 1 - lower / higher) < _VEILS[1]:
            return None
        faces = (first.veiled(veil), second) if first.contrast == higher else (first, second.veiled(veil))
        comparison = self._judge(pair_up(*faces, turn)[None], turn)
        return comparison if comparison.odds > _SAME_VEILED else None

    def _judge(self, pair: np.ndarray, turn: int) -> Comparison:
        """Return the mean verdict of up to four views, mirrored and swapped.

        No single view may say yes, since the network can overlook upright what it sees sideways.
        """
        odds, where = self._network(pair)
        if odds[0, 0] > _CLOSE_CALL[0]:
            swapped = swap_faces(pair)
            odds = np.r_[odds, self._network(swapped[..., ::-1, ::-1].swapaxes(2, 3))[0]]
            if odds.min() < _CLOSE_CALL[1]:
                views = swapped[:, :, ::-1], pair[..., ::-1].swapaxes(2, 3)
                odds = np.r_[odds, self._network(np.concatenate(views))[0]]
        differs = sigmoid(where[0, 0])
        verdict = float(odds.mean())
        doubted = verdict - _AREA_COST * float(np.vdot(differs, differs))
        return Comparison(max(doubted, min(verdict, 0)), turn, differs)
