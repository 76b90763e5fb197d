"""What the screens are shown: the live table, the referee and the game together."""

import threading
from dataclasses import replace
from typing import Any

from referee.layout import Layout
from tabletop.decks.school import School
from tabletop.live import LiveTable
from tabletop.marks import Marker
from tabletop.refereeing.desk import Desk
from tabletop.refereeing.screen import referee_state
from tabletop.refereeing.umpire import Umpire
from tabletop.report import as_json

_NOT_THE_PLAYERS_TABLE = ("demo", "photo")


class Room:
    def __init__(self, table: LiveTable, desk: Desk) -> None:
        self.table, self.desk, self.keeper = table, desk, desk.keeper
        self.school = School(desk.cupboard)
        self._marker, self._marking = Marker(), threading.Lock()

    def state(self) -> dict[str, Any]:
        """The body of `/api/state`. During a game, flagging matches would spoil it."""
        (layout, umpire, source), games = self.table.state(), self.game_state()
        playing = games["game"] is not None and games["game"]["outcome"] is None
        withheld = (playing or self.desk.just_slaps) and source["kind"] not in _NOT_THE_PLAYERS_TABLE
        if withheld or source["kind"] == "demo":
            layout = _hinted(layout, umpire)
        with self._marking:
            marks = [{"colour": mark.colour, "symbol": mark.symbol} for mark in self._marker.mark(layout.groups)]
        referee = umpire and referee_state(umpire)
        return {**as_json(layout), "marks": marks, "source": source, "referee": referee, **games, "withheld": withheld}

    def game_state(self) -> dict[str, Any]:
        return {"game": self.keeper.state(), "journal_problem": self.keeper.problem}


def _hinted(layout: Layout, umpire: Umpire | None) -> Layout:
    """With only the groups that have lain unclaimed for long enough."""
    after_s = umpire.desk.settings.current.hints_after_s if umpire else None
    sitting, game = umpire.sitting() if umpire else (None, None)
    claimable = sitting.claimable if sitting and game else ()
    due = [group for group, age_s in claimable if after_s is not None and age_s >= after_s and group in layout.groups]
    return replace(layout, groups=tuple(due), maybe=())
