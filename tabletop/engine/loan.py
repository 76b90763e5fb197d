"""A child's round of training may borrow the camera while no game is played."""

import time

from referee.core.game import Game, Illegal
from referee.core.messages import Message

_LENT_S = 10.0  # the camera comes back by itself from a child whose screen is quiet for so long


class CameraLoan:
    """Which round has the camera, if any."""

    def __init__(self) -> None:
        self._round_id = ""
        self._game: str | None = None
        self._until_s = 0.0

    @property
    def game(self) -> str | None:
        """The game whose cards are read for the round."""
        return self._game if time.monotonic() < self._until_s else None

    def lend(self, round_id: str, game: str, on_table: Game | None) -> None:
        """Read a game's cards for a round, or go on doing so. Raises `Illegal`."""
        if on_table and not on_table.outcome:
            said = Message("A game is on the table. Finish it or put it away on the Play page, or train on the screen.")
            raise Illegal(said)
        if self.game and self._round_id != round_id:
            raise Illegal(Message("Somebody else is training at the table. Wait a moment, or train on the screen."))
        self._round_id = round_id
        self._game = game
        self._until_s = time.monotonic() + _LENT_S

    def take_back(self, round_id: str) -> None:
        if self._round_id == round_id:
            self._game = None
