"""An engine of its own, for a recording or the demo, whose game is no part of the family's journal."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from referee.core.game import Setup
from referee.core.seats import Seat
from tabletop.decks.deck import Deck
from tabletop.decks.store import DeckStore
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.evidence.replays.store import ReplayStore
from tabletop.storage.table_settings import TableSettingsFile


@contextmanager
def scratch_engine(
    setup: Setup | None,
    seats: Sequence[Seat],
    unattended_s: float | None,
    deck: Deck | None = None,
    now: Callable[[], datetime] | None = None,
    on_change: Callable[[], None] = lambda: None,
    *,
    just_slaps: bool = False,
) -> Iterator[Engine]:
    """Yield an engine with that game dealt and its players seated. A `deck` stands in for ours."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        closing(Scorekeeper(Path(name), now)) as scorekeeper,
    ):
        folder = Path(name)
        decks = DeckStore(folder, with_ours=deck is None)
        if deck:
            decks.add(deck)
        if setup:
            scorekeeper.start(decks.with_colours(setup))
        settings = TableSettingsFile(folder)
        settings.update(seats=tuple(seats), seated_game=scorekeeper.game_id, hints_after_s=0)
        referee = CameraReferee(scorekeeper, settings, decks, ReplayStore(folder, None), unattended_s)
        referee.selector.just_slaps = just_slaps
        yield Engine(referee, on_change)
