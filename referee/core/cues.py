"""Named evidence, which a fitted table turns into log odds."""

from collections.abc import Iterable, Mapping

from referee.core.shares import clamped

Cues = dict[str, float]
"""The strength of some cues, each usually from 0 to 1."""


def log_odds(parts: Iterable[Cues], worths: Mapping[str, float]) -> float:
    return sum(worths[cue] * strength for cues in parts for cue, strength in cues.items())


def ramp(value: float, low: float, high: float) -> float:
    """Return a strength that rises from 0 at one value to 1 at another."""
    return clamped((value - low) / (high - low))
