"""Remembers the cards that lay out when play began, since the forbidden ones are among them (T14)."""

from referee.core.game import Game
from referee.core.observer import REREAD_S
from referee.games.twin_it.cards import Place
from referee.games.twin_it.rules import TwinIt
from referee.observation.layout import Card
from referee.observation.table import TableState


class Deal:
    """The table before the first flip, or as a camera first saw it if that was later."""

    def __init__(self) -> None:
        self.cards: tuple[Card, ...] | None = None
        self._first_s: float | None = None

    def update(self, table: TableState, game: Game | None) -> None:
        if self._first_s is None:
            self._first_s = table.time_s
        in_play = isinstance(game, TwinIt) and any(card.place != Place.FORBIDDEN for card in game.table.lying)
        if not in_play or table.time_s < self._first_s + REREAD_S:
            self.cards = table.cards
