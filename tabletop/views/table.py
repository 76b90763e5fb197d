"""What the screens are shown: the source, the cards, the referee and the game, as JSON."""

from dataclasses import dataclass
from typing import Any

from referee.core.messages import Message
from referee.core.observer import Hint
from referee.observation.layout import Layout
from tabletop.capture.source_manager import SourceManager
from tabletop.engine.engine import Engine
from tabletop.engine.snapshot import Snapshot
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.pairings import Pairing
from tabletop.views.layouts import as_json
from tabletop.views.referee import news_state, referee_state
from tabletop.wording import fields_of


@dataclass
class TableView:
    """The state of the table. The game is always the family's, while the cards and rulings may be the demo's."""

    engine: Engine
    sources: SourceManager
    camera: CameraSettingsFile

    def state(self) -> dict[str, Any]:
        """Return the body of `/api/state`."""
        shown, source = self.sources.state()
        return {
            **as_json(shown.layout if shown else Layout(0, 0)),
            "marks": [fields_of(mark, "colour", "symbol") for mark in (shown.marks if shown else ())],
            "not_twins": shown.not_twins if shown else 0,
            "source": source,
            "withheld": self.engine.snapshot.withholds and source["kind"] not in ("demo", "photo"),
            "referee": referee_state(shown) if shown and self.sources.engine else None,
            **game_state(self.engine.snapshot),
            "news": news_state(shown or self.engine.snapshot),
            "set_up": self.camera.current.set_up,
        }

    def remote_state(self, pairing: Pairing | None) -> dict[str, Any]:
        """Return one player's view: nothing that changes with every frame, and a hint that no other screen gets."""
        family = self.engine.snapshot
        shown = engine.snapshot if (engine := self.sources.engine) else None
        player = pairing.player if pairing else None
        in_setup = family.game.setup.each("hints") if family.game else {}
        waits_s = pairing.hints_after_s if pairing else None, in_setup.get(player or "")
        after_s = min((each for each in waits_s if each is not None), default=None)
        return {
            **game_state(family),
            "news": news_state(shown or family),
            "referee": shown and {**referee_state(shown), "hands": []},
            "source": {**self.sources.state()[1], "fps": None},
            "player": player,
            "hints": after_s is not None,
            "hint": None if after_s is None else private_hint(shown or family, player, after_s),
        }


def game_state(snapshot: Snapshot) -> dict[str, Any]:
    return {"game": snapshot.scoresheet, "journal_problem": snapshot.journal_problem}


def private_hint(snapshot: Snapshot, player: str | None, after_s: int) -> Hint | None:
    """Return a match that has lain for so long, or on the player's turn other advice."""
    game = snapshot.game
    if game is None or game.outcome or player not in game.players:
        return None
    if due := [group for group, age_s in snapshot.claimable if age_s >= after_s]:
        return Hint(Message("This card has a twin on the table!"), due[0][:1])
    if player not in game.turn:
        return None
    return snapshot.hint or (Hint(game.advice) if game.advice else None)
