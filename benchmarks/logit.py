"""Fits a conditional logit: in each example, the true rows are to outweigh all others."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Protocol

import numpy as np

_NEGLIGIBLE = 10  # log odds behind the best row
_STEPS = 16


class Example(Protocol):
    """Some rows, of which one is what happened."""

    @property
    def is_true(self) -> np.ndarray: ...

    @property
    def weight(self) -> float: ...

    def odds(self, worths: np.ndarray) -> np.ndarray: ...

    def features(self, rows: np.ndarray) -> np.ndarray: ...


def fit(examples: Sequence[Example], worths: np.ndarray, penalty: np.ndarray, mislabelled: float = 0) -> np.ndarray:
    """Return the worths, by Newton's method from these. An example whose truth is rarer than `mislabelled` fades."""
    for _ in range(_STEPS):
        gradient = penalty @ worths.ravel()
        curvature = penalty.copy()
        for example in examples:
            odds = example.odds(worths)
            true_odds = np.where(example.is_true, odds, -np.inf)
            rows = np.flatnonzero((odds > odds.max() - _NEGLIGIBLE) | (true_odds > true_odds.max() - _NEGLIGIBLE))
            features = example.features(rows)
            believed, true = _softmax(odds[rows]), _softmax(true_odds[rows])
            weight = example.weight / (1 + mislabelled / (believed @ example.is_true[rows] + 1e-12))
            gradient += weight * (believed - true) @ features
            spread = features - believed @ features
            curvature += weight * (spread.T * believed) @ spread
        step = np.linalg.solve(curvature, gradient).reshape(worths.shape)
        worths = worths - step / max(abs(step).max(), 1)
    return worths


def _softmax(odds: np.ndarray) -> np.ndarray:
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum())


def write(module: ModuleType, values: Iterable[object]) -> None:
    """Put these values, in order, into the table of a module."""
    path = Path(str(module.__file__))
    rest = iter(values)
    path.write_text(re.sub(r'(?<=": ).*(?=,\n)', lambda _: str(next(rest)), path.read_text()))
