"""What the screens are shown: the live table, the referee and the game together."""

import threading
from dataclasses import replace
from typing import Any

from msgspec import to_builtins

from referee.observation.layout import Layout
from tabletop.capture.source_manager import SourceManager
from tabletop.decks.teaching import Teaching
from tabletop.deleting import Deleter
from tabletop.engine.desk import Desk
from tabletop.engine.referee import CameraReferee
from tabletop.storage.guests import Guest, Guests
from tabletop.trainer.trainer import Trainer
from tabletop.views.hints import private_hint
from tabletop.views.layouts import as_json
from tabletop.views.marks import Marker
from tabletop.views.referee import referee_state
from tabletop.views.setup import SetupView

_NOT_THE_PLAYERS_TABLE = ("demo", "photo")


class Room:
    def __init__(self, table: SourceManager, desk: Desk) -> None:
        self.table, self.desk, self.scorekeeper = table, desk, desk.scorekeeper
        self.school, self.guide = Teaching(desk.cupboard, desk.camera), SetupView(table, desk.camera)
        self.guests, self.trainer = Guests(desk.folder), Trainer(table, desk)
        self.deleter = Deleter(desk, self.trainer.profile_store, self.guests)
        desk.cupboard.settle()
        self._marker, self._marking = Marker(), threading.Lock()

    def state(self) -> dict[str, Any]:
        """The body of `/api/state`. During a game, flagging matches would spoil it."""
        (layout, umpire, source), games = self.table.state(), self.game_state()
        playing = games["game"] is not None and games["game"]["outcome"] is None
        secret = playing or self.desk.just_slaps or self.desk.loan.game is not None
        withheld = secret and source["kind"] not in _NOT_THE_PLAYERS_TABLE
        if withheld or source["kind"] == "demo":
            layout = _hinted(layout, umpire)
        with self._marking:
            marks = [{"colour": mark.colour, "symbol": mark.symbol} for mark in self._marker.mark(layout.groups)]
        referee = umpire and referee_state(umpire)
        table = {**as_json(layout), "marks": marks, "source": source, "withheld": withheld}
        return {**table, "referee": referee, **games, "set_up": self.desk.camera.current.set_up}

    def game_state(self) -> dict[str, Any]:
        return {"game": self.scorekeeper.state(), "journal_problem": self.scorekeeper.problem}

    def remote_state(self, guest: Guest | None) -> dict[str, Any]:
        """For one player's phone: nothing that changes with every frame, and a hint that no other screen gets."""
        _, umpire, source = self.table.state()
        player, (_, game) = guest.player if guest else None, self.scorekeeper.playing() or (None, None)
        waits_s = guest.hints_after_s if guest else None, game.setup.each("hints").get(player or "") if game else None
        after_s = min((each for each in waits_s if each is not None), default=None)
        return {
            **self.game_state(),
            "referee": umpire and {**referee_state(umpire), "hands": []},
            "source": {**source, "fps": None},
            "player": player,
            "hints": after_s is not None,
            "hint": None if after_s is None else to_builtins(private_hint(player, after_s, umpire, self.scorekeeper)),
        }


def _hinted(layout: Layout, umpire: CameraReferee | None) -> Layout:
    """With only the groups that have lain unclaimed for long enough."""
    after_s = umpire.desk.settings.current.hints_after_s if umpire else None
    sitting, game = umpire.sitting() if umpire else (None, None)
    claimable = sitting.claimable if sitting and game else ()
    due = [group for group, age_s in claimable if after_s is not None and age_s >= after_s and group in layout.groups]
    return replace(layout, groups=tuple(due), maybe=())
