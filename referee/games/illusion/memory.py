"""What the observer has already made moves of. It is stored with the game, so that none is made twice."""

from dataclasses import dataclass, field

from referee.games.illusion.faces import Likeness, is_among
from referee.observation.colours import Measure

_MOST_SPENT = 60  # faces kept of finished rounds; lower takes an old row for a new one


@dataclass
class RoundMemory:
    """The observer's `memory`."""

    rounds: int | None = None
    """How many the game had settled."""
    spent: list[Likeness] = field(default_factory=list)
    """The last round's fronts and backs, while any of them is on the table."""
    begun: bool = False
    """Whether the row has been taken for a round."""
    length: int | None = 0
    """The row's when moves were last made of it. None takes it as it next lies."""
    called: bool = False
    """Whether the backs that show have been taken for a challenge."""
    measured: bool = False
    """Whether the open challenge has had its measurement."""
    stepped: bool = False
    """Whether Undo or Redo has come since the last table."""
    taken: bool = False
    """Whether it has been settled by where the arrow went."""

    def spend(self, *faces: Measure) -> None:
        new = (Likeness.of(face) for face in faces if not is_among(face, self.spent))
        self.spent = [*self.spent, *new][-_MOST_SPENT:]

    def expect_challenge(self) -> None:
        """Let a challenge be measured, and settled by the arrow, afresh."""
        self.measured = False
        self.taken = False

    def keep_challenge(self, *, is_open: bool) -> None:
        """Make no move of the backs that show, nor of a challenge that is open, since Undo or Redo has led here."""
        self.called = True
        self.measured = is_open
        self.taken = is_open

    def keep_row(self, *, challenged: bool) -> None:
        """Make no move of the row as it lies, since the game has been stepped into another round."""
        self.begun = True
        self.length = None
        self.keep_challenge(is_open=challenged)
