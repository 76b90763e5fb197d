"""A photo may be of anything, so nothing is booked from one until it is known to show the game on the table."""

from referee.core.calls import NO, Choice, Question
from referee.core.game import Game
from referee.core.messages import Message
from referee.core.observer import Observer
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.engine.rulings import OpenRuling

_QUESTION = Question(
    "photo",
    Message("Is this a photo of your game? I count nothing in it until you say so."),
    (Choice(Message("Yes, count it")), NO),
)


class PhotoCheck:
    """Whether one photo counts for one game."""

    def __init__(self) -> None:
        self.question: OpenRuling | None = None
        self.counts: bool | None = None

    def admits(self, table: TableState, game: Game | None, observer: Observer) -> bool:
        """Return whether the observer may see it, and ask if that is not known. No slap can be seen in a photo."""
        if self.counts is None and game and not game.outcome and Need.SLAPS not in observer.needs:
            if observer.accepts_photo(table, game):
                self.answer(0)
            else:
                self.question = self.question or OpenRuling.of_question(_QUESTION, table.time_s)
        return bool(self.counts)

    def answer(self, choice: int) -> None:
        self.counts = choice == 0
        self.question = None
