"""What the screens are shown: the live table and the game together."""

from dataclasses import dataclass
from typing import Any

from tabletop.games.scorekeeper import Scorekeeper
from tabletop.live import LiveTable

_NOT_THE_PLAYERS_TABLE = ("demo", "photo")


@dataclass(frozen=True)
class Room:
    table: LiveTable
    keeper: Scorekeeper

    def state(self) -> dict[str, Any]:
        """The body of `/api/state`. During a game, flagging matches would spoil it."""
        state = {**self.table.state(), **self.game_state()}
        playing = state["game"] is not None and state["game"]["outcome"] is None
        withheld = playing and state["source"]["kind"] not in _NOT_THE_PLAYERS_TABLE
        return {**state, **({"groups": [], "marks": [], "maybe": []} if withheld else {}), "withheld": withheld}

    def game_state(self) -> dict[str, Any]:
        return {"game": self.keeper.state(), "journal_problem": self.keeper.problem}
