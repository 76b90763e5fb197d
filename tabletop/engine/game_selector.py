"""Which game the camera referees, and the observer, rulings and seats that go with it."""

from collections.abc import Callable, Sequence

from msgspec import structs

from referee.core.game import Game
from referee.core.observer import Observer
from referee.core.seats import Seat
from referee.games.registry import RULEBOOKS, SLAPS
from referee.observation.observation import CameraMotion
from referee.slaps.observer import RaceObserver
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.observer_memory import StoredMemory
from tabletop.engine.photo_check import PhotoCheck
from tabletop.engine.ruling_log import RulingLog, stored_rulings
from tabletop.engine.rulings import OpenRuling
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.seating import Seating
from tabletop.storage.table_settings import TableSettingsFile


class GameSelector:
    """Keeps `active` in step with the scorekeeper and the source. With `just_slaps`, it leaves the game aside."""

    active: ActiveGame

    def __init__(self, scorekeeper: Scorekeeper, settings: TableSettingsFile) -> None:
        self.just_slaps = False
        self._scorekeeper = scorekeeper
        self._settings = settings
        self._last_game: ActiveGame | None = None
        self._observers: dict[type[Observer], tuple[str | None, Observer]] = {}
        """The last of each kind, with its game's id."""
        # As of the last command:
        self._game_id_before = scorekeeper.game_id
        self._length_before = scorekeeper.length
        self._game_before: Game | None = None

    @property
    def game(self) -> Game | None:
        """The game that the camera referees."""
        return None if self.just_slaps else self._scorekeeper.game

    @property
    def races(self) -> RaceObserver | None:
        """The keeper of the tally and of the marked place, while only slaps are settled."""
        return self.active.observer if isinstance(self.active.observer, RaceObserver) else None

    @property
    def seats(self) -> Sequence[Seat]:
        """The players' seats. A game that needs none may still have been given some."""
        settings = self._settings.current
        given = self.active.game_id and settings.seated_game == self.active.game_id
        return self.active.seats or (settings.seats if given else ())

    @property
    def on_table(self) -> ActiveGame | None:
        """The game on the table, whose rulings follow the journal even while only slaps are settled."""
        return self._last_game if self._last_game and self._last_game.game_id == self._scorekeeper.game_id else None

    def rulings(self, game_id: str | None) -> Sequence[OpenRuling]:
        """Return the rulings of a game, or with None of free play, as they stand."""
        for game in (self.active, self.on_table):
            if game and game.game_id == game_id:
                return game.rulings.all
        closed = stored_rulings(self._scorekeeper, game_id) if game_id else ()
        return [structs.replace(each, choices=()) for each in closed]

    def change_source(self) -> None:
        """Begin anew, with only those observers that are `lasting`."""
        self._observers = {kind: last for kind, last in self._observers.items() if kind.lasting}
        if self._last_game:
            self._last_game.photo = PhotoCheck()
        self._activate()

    def catch_up(self) -> None:
        """Follow what the last command did to the scorekeeper, or to `just_slaps`."""
        scorekeeper = self._scorekeeper
        if scorekeeper.game_id not in (None, self._game_id_before):
            self.just_slaps = False  # whoever puts a game on the table wants it refereed
        if self._game_id != self.active.game_id:
            self._activate()
        elif self.just_slaps != bool(self.races):
            rulings = self.active.rulings  # the slap that made them ask is still to be shown
            self._activate()
            self.active.rulings = rulings
        elif self._length_before != scorekeeper.length:
            self._heed_last_entry()
        self._game_id_before = scorekeeper.game_id
        self._length_before = scorekeeper.length
        self._game_before = self.game
        if self.active.memory and not self.active.rulings.problem:  # or it would hold moves that the journal lacks
            self.active.memory.save()

    def unseat(self) -> None:
        """Ask for the seats again, since the picture has moved under them. Raises `SettingsError`."""
        if self._last_game and self._last_game.seating:
            self._last_game.seating.ready = False
        self._change_seats(lambda seat: Seat(seat.name, seat.clock), seated_game=None)

    def move_seats(self, motion: CameraMotion) -> None:
        """Carry the seats along with a camera that was knocked. Raises `SettingsError`."""
        self._change_seats(lambda seat: seat.moved(motion.place, motion.turn_deg))

    @property
    def _game_id(self) -> str | None:
        return self._scorekeeper.game_id if self.game else None

    def _activate(self) -> None:
        """Give the game that is on the table its observer, its rulings and its seats."""
        game = self.game
        game_id = self._game_id
        kind = RULEBOOKS[game.setup.game].observer if game else RaceObserver if self.just_slaps else SLAPS
        if not self.just_slaps:
            self._observers.pop(RaceObserver, None)  # the next tally begins at nought
        last_id, last = self._observers.get(kind, (game_id, None))
        observer = last if last and kind.lasting else kind()
        if last and last_id != game_id:
            observer.take_over(last)
        self._observers[kind] = game_id, observer
        if not (game and game_id):
            self.active = ActiveGame(None, observer, RulingLog(None))
        elif (before := self._last_game) and before.game_id == game_id:
            self.active = ActiveGame(game_id, observer, before.rulings, before.seating, photo=before.photo)
        else:
            seating = Seating(self._settings, game_id, game.players) if kind.seated else None
            self.active = self._last_game = ActiveGame(game_id, observer, RulingLog(self._scorekeeper), seating)
        self.active.rulings.carry_over()
        self.active.memory = StoredMemory(self._scorekeeper, game_id, observer) if game_id else None

    def _heed_last_entry(self) -> None:
        action = self._scorekeeper.last_action
        if action in ("undo", "redo"):
            self.active.observer.on_undo()
        elif action == "overrule" and self._game_before and self.game:
            self.active.observer.on_correction(self._game_before, self.game)

    def _change_seats(self, move: Callable[[Seat], Seat], **changes: None) -> None:
        if self._last_game and (seating := self._last_game.seating):
            seating.seats = tuple(map(move, seating.seats))
        self._settings.change(lambda old: structs.replace(old, seats=tuple(map(move, old.seats)), **changes))
