"""Follows the table from round to round: which row is the game's, when one begins, and what is added to it."""

from referee.games.illusion.faces import (
    are_backs,
    are_many_coloured,
    is_among,
    lies_at,
    place_of_newcomer,
    show_a_back,
)
from referee.games.illusion.fronts import FrontsTracker
from referee.games.illusion.memory import RoundMemory
from referee.games.illusion.missed import is_another_round
from referee.games.illusion.reading import RowReading
from referee.games.illusion.row_tracker import RowTracker, RowView
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Colour
from referee.observation.layout import Card
from referee.observation.table import TableState


class RoundTracker:
    """The row and the fronts of the game's round, and a rival row that may show the table to be in another."""

    def __init__(self) -> None:
        self.fronts = FrontsTracker()
        self.next_round: RowView | None = None
        """The row that has taken the place of the game's."""
        self._row = RowTracker()
        self._rival = RowTracker()
        """Follows the likeliest row on the table, whichever the game has."""
        self._last_fronts = FrontsTracker()

    @property
    def view(self) -> RowView:
        """The game's row, as the last table showed it."""
        return self._row.view

    def update(self, table: TableState, game: Illusion) -> RowView | None:
        """Find the row in a table. Return that of another round, if one has been laid while the game's is open."""
        view = self._row.update(table, game.arrow)
        rival = self._rival.update(table, None)
        newly_laid = rival.row and not all(lies_at(card, self._rival.bystanders) for card in rival.row.cards)
        return rival if game.arrow and newly_laid and is_another_round(rival, view, self.fronts, game) else None

    def interrupt(self, time_s: float) -> None:
        """Note that the table has been out of sight."""
        self.fronts.interrupted = True
        for tracker in (self._row, self._rival):
            tracker.unsettle(time_s)

    def reading(self, game: Illusion) -> RowReading | None:
        """Return what the fronts say, if as many were seen as the game has in its row."""
        fronts = self.fronts.view
        if game.arrow and fronts.row and len(fronts.faces) == len(game.row):
            return RowReading(fronts.row, game.arrow, fronts.faces)
        return None

    def accepts_photo(self, table: TableState, game: Illusion) -> bool:
        """Return whether a photo's row may start the game, or has the round's colour and cards.

        One that has them gives their fronts, if none were seen.
        """
        view = RowTracker().update(table, game.arrow)
        if not (view.starts_a_round and len(view.faces) > 1 and are_many_coloured(view.faces)):
            return False
        if game.arrow is None:
            return not game.rounds
        if view.colour != game.arrow or len(view.faces) != len(game.row) or self.fronts.are_replaced_in(view):
            return False
        if not (self.fronts.view.faces or show_a_back(view.faces)):
            self.fronts.update(view, len(game.row), table.layout)
        return True

    def choose(self, card: Card, role: str, table: TableState, game: Illusion) -> None:
        """Give a card its role, as `RowTracker.choose` does."""
        self._row.choose(card, table.measures[card.id], role)
        faces = self._row.update(table, game.arrow).faces
        if role == "arrow" and not any(is_among(face, self.fronts.view.faces) for face in faces):
            self.fronts = FrontsTracker()

    def begin(self, table: TableState, game: Illusion, memory: RoundMemory) -> Colour | None:
        """Return the colour of a new round, once, if its row lies there."""
        if not table.busy and not any(is_among(face, memory.spent) for face in table.measures.values()):
            memory.spent = []
        view = self.view
        row = view.row
        fresh = [face for face in view.faces if not is_among(face, memory.spent)]
        if view.faces and (2 * len(fresh) <= len(view.faces) or are_backs(fresh)):
            memory.spend(*fresh)
            memory.length = len(view.faces)
            return None
        if not (row and row.cards):
            self._row.bystanders = table.cards
            memory.begun = False
        memory.length = len(view.faces) if memory.begun else 0
        if memory.begun or game.outcome or not (row and view.starts_a_round):
            return None
        for tracker in (self._row, self._rival):
            tracker.bystanders = [card for card in view.table if card not in row.cards]
        memory.begun = True
        memory.length = 1
        memory.spent = []
        self.fronts = FrontsTracker()
        return view.colour

    def newcomers(self, game: Illusion, memory: RoundMemory) -> list[int | None]:
        """Return, once, the place of each card that has been added, where that can be told."""
        old = self.fronts.view.faces
        length = len(self.view.faces)
        count = min(length - len(game.row), game.deck) if memory.length not in (None, length) else 0
        memory.length = length
        place = place_of_newcomer(old, self.view.faces) if len(old) == len(game.row) == length - 1 else None
        return [place] * count

    def end(self, memory: RoundMemory) -> None:
        """Put the round's cards out of play."""
        last = self.fronts.view
        following = self.next_round
        self.next_round = None
        memory.spend(*last.faces, *(() if following else self.view.faces))
        played = row.cards if (row := (following or last).row) else ()
        vacated = (last.row.arrow, *last.row.cards) if last.row and len(last.faces) > 1 else ()
        self._last_fronts = self.fronts
        self.fronts = FrontsTracker()
        memory.begun = False
        memory.length = 0 if following else None
        memory.called = False
        memory.expect_challenge()
        for tracker in (self._row, self._rival):
            tracker.end_round([card for card in last.table if not lies_at(card, (*played, *vacated))])

    def reopen(self) -> None:
        """Go back to the fronts of the round that was ended last."""
        self.fronts = self._last_fronts
