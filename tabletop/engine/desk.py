"""What the referee keeps whichever source it watches."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from referee.core.calls import ColourWatch, Observer
from referee.core.game import Setup
from referee.core.seats import Seat
from tabletop.decks.deck import Deck
from tabletop.decks.store import DeckStore
from tabletop.engine.loan import Loan
from tabletop.engine.ruling_log import OpenRuling, RulingLog
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.seating import Seating
from tabletop.evidence.replays.cache import ReplayCache
from tabletop.evidence.replays.store import ReplayStore
from tabletop.evidence.reports.clips import RulingClips
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.storage.table_settings import TableSettingsFile


class Desk:
    def __init__(
        self,
        scorekeeper: Scorekeeper,
        folder: Path,
        *,
        unattended_s: float | None = None,
        our_decks: bool = True,
        keeps_replays: bool = True,
    ) -> None:
        self.scorekeeper, self.folder, self.settings, self.camera = (
            scorekeeper,
            folder,
            TableSettingsFile(folder),
            CameraSettingsFile(folder),
        )
        self.archive = ReplayStore(folder, lambda: keeps_replays and self.camera.current.store_pictures)
        self.cupboard, self.unattended_s = DeckStore(folder, with_ours=our_decks), unattended_s
        """Where nobody can tap, what the table suggests is accepted after so long."""
        self.just_slaps, self.shelf, self.loan = False, ReplayCache(), Loan()
        self.exhibits = RulingClips()
        self._kept: tuple[str, RulingLog, Seating] | None = None
        self._lasting: tuple[str, ColourWatch] | None = None

    def observer(self, kind: type[Observer], game_id: str | None) -> Observer:
        """Any but a `ColourWatch` is new, since it counts in its source's seconds and card ids."""
        if not (game_id and issubclass(kind, ColourWatch)):
            return kind()
        last_id, observer = self._lasting if self._lasting and type(self._lasting[1]) is kind else (game_id, kind())
        if last_id != game_id:
            observer.new_game()
        self._lasting = game_id, observer
        return observer

    def papers(self, game_id: str, players: Sequence[str]) -> tuple[RulingLog, Seating]:
        """Of the game on the table. They outlast a camera that is lost and found."""
        if self._kept is None or self._kept[0] != game_id:
            self._kept = game_id, RulingLog(self.scorekeeper), Seating(self.settings, game_id, players)
        return self._kept[1:]

    @property
    def open_questions(self) -> list[OpenRuling]:
        """Those about the table that still stand, in the game that was last watched."""
        return [case for case in self._kept[1].waiting if case.call is None] if self._kept else []

    def unseat(self) -> None:
        """The picture has moved under the seats. Raises `SettingsError`."""
        if self._kept:
            self._kept[2].unseat()
        seats = tuple(Seat(seat.name, seat.clock) for seat in self.settings.current.seats)
        self.settings.change(lambda old: replace(old, seats=seats, seated_game=None))

    def move_seats(self, move: Callable[[Seat], Seat]) -> None:
        """With the camera. Raises `SettingsError`."""
        if self._kept:
            self._kept[2].seats = tuple(map(move, self._kept[2].seats))
        self.settings.change(lambda old: replace(old, seats=tuple(map(move, old.seats))))


@contextmanager
def scratch_desk(
    setup: Setup | None,
    seats: Sequence[Seat],
    unattended_s: float | None,
    deck: Deck | None = None,
    now: Callable[[], datetime] | None = None,
) -> Iterator[Desk]:
    """For a recording or the demo, whose game is no part of the family's journal. A `deck` stands in for ours."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Scorekeeper(Path(folder), now)) as scorekeeper,
    ):
        desk = Desk(scorekeeper, Path(folder), unattended_s=unattended_s, our_decks=deck is None, keeps_replays=False)
        if deck:
            desk.cupboard.add(deck)
        if setup:
            scorekeeper.start(desk.cupboard.completed(setup))
        game_id, _ = scorekeeper.playing() or (None, None)
        desk.settings.change(lambda settings: replace(settings.with_seats(seats, game_id), hints_after_s=0))
        with closing(desk.archive):
            yield desk
