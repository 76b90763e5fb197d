"""How the engine speaks to perception. Observations come back through the engine's queue."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from referee.observation.observation import Need
from vision.recognition.namer import Namer
from vision.tracking.designs import DesignMemory
from vision.tracking.evidence import Evidence


@dataclass(frozen=True)
class Task:
    """The work that perception is given."""

    needs: Need = Need.TWINS | Need.SLAPS
    generation: int = 0
    """It goes on each observation."""
    game: str = ""
    """Whose deck names the cards."""


@dataclass(frozen=True)
class CardName:
    """A player says what a card is."""

    card_id: int
    label: str | None
    """None takes a name back."""


@dataclass(eq=False)
class PerceptionLink:
    """The engine's line to one source's perception. It sends corrections first, so a task is never ahead of them."""

    namer_of: Callable[[str], Namer]
    """By game. It may be slow, so it is called on perception's thread."""
    task: Task = field(default_factory=Task)
    corrections: deque[CardName] = field(default_factory=deque)
    evidence: Evidence = field(default_factory=Evidence)
    designs: DesignMemory = field(default_factory=DesignMemory)
    """It outlives the link."""
