"""What the camera remembers of a Twin It! table. A new camera has other names for the designs, so these are counts."""

from dataclasses import dataclass, field


@dataclass
class TableMemory:
    """The observer's `memory`."""

    cards: int | None = None
    """How many lay in view."""
    set_aside: dict[str, list[int]] = field(default_factory=dict)
    """The sizes of the groups that were counted in each scoring area."""
