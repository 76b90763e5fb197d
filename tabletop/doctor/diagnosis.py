"""One thing that was examined."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Diagnosis:
    """A finding, and what to do about it. It is a line of `tableref doctor --json`."""

    topic: Literal["camera", "models", "data", "speed"]
    state: Literal["ok", "advice", "broken"]
    finding: str
    cure: str | None = None
    figures: dict[str, float] = field(default_factory=dict)
    """For programs."""
