"""The owner of the rounds that are going on: any number on screens, and one at the table."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from referee.core.game import Illegal
from referee.core.messages import Message, message_of
from referee.games.registry import RULEBOOKS
from tabletop.capture.source_manager import SourceManager
from tabletop.decks.store import DeckStore
from tabletop.engine.engine import Engine
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.errors import NotFound
from tabletop.storage.database import StoreError
from tabletop.trainer.drill_table import DrillTable
from tabletop.trainer.owned_games import OwnedGamesFile
from tabletop.trainer.packs import Pack, screen_pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.profiles import DrillPlace
from tabletop.trainer.rounds import Round

_MOST_ROUNDS = 100  # more serves a larger class, and holds more that were left
_QUIET_S = 2.0  # a screen that has not polled for so long has gone; the engine takes the camera back some time later


@dataclass
class _LiveRound:
    """The newest state of a round, and what moves it on."""

    round: Round
    table: DrillTable | None
    polled_s: float = field(default_factory=time.monotonic)
    failure: Exception | None = None
    """Why the last tick could not store an answer."""


class Trainer:
    """Changes rounds one at a time, by a command or at a tick of the engine's clock. Any thread may call it.

    It works beside the engine, so that a family's game never waits while a child's answer is stored.
    """

    def __init__(
        self, engine: Engine, sources: SourceManager, profiles: ProfileStore, decks: DeckStore, owned: OwnedGamesFile
    ) -> None:
        self._engine = engine
        self._sources = sources
        self._profiles = profiles
        self._decks = decks
        self.owned = owned
        self._live: dict[str, _LiveRound] = {}
        self._lock = threading.Lock()  # a tap and a tick may both move a round on
        self.rng = Random()

    def games(self) -> list[str]:
        """Return the games that the family has: by its own word, or else because it has played or taught them."""
        used = set(filter(self._decks.is_taught, RULEBOOKS))
        with suppress(StoreError):  # a damaged journal is told of where games are played
            used |= {each["game"] for each in self._engine.score(Scorekeeper.games)}
        return self.owned.games(used)

    def start(self, child_id: str, drill: str, place: DrillPlace) -> Round:
        """Return a new round. Raises `Illegal`, or as the profile store does."""
        current = Round.start(self._profiles, child_id, drill, place, Random(self.rng.random()))
        live = _LiveRound(current, DrillTable(self._sources, self._decks) if place == "table" else None)
        if live.table:
            self._borrow_camera(current)
        self._advance(live)  # outside the lock, since it may have to draw a deck, and nobody else has it yet
        self._live[current.id] = live
        for old in list(self._live)[:-_MOST_ROUNDS]:
            self.stop(old)
        return live.round

    def pack(self, game: str) -> Pack:
        """Return the cards of a game's drills on a screen."""
        return screen_pack(game, self._decks)

    def stop(self, round_id: str) -> None:
        self._live.pop(round_id, None)
        with self._lock:  # or a tick could borrow it again
            self._return_camera(round_id)

    def round(self, round_id: str) -> Round:
        """Return a round as it stands. Raises `NotFound`, or what keeps it from going on."""
        live = self._find(round_id)
        if live.failure:
            raise live.failure
        return live.round

    def keep_alive(self, round_id: str) -> None:
        """Note that a screen still shows the round, so that it goes on, and keeps the camera."""
        self._find(round_id).polled_s = time.monotonic()

    def run(self, round_id: str, command: Callable[[Round], Round]) -> Round:
        """Return the round after a command. Raises `NotFound`, or as the command does."""
        self.keep_alive(round_id)
        live = self._find(round_id)
        with self._lock:
            self._advance(live)
            live.round = command(live.round)
            return self._advance(live)

    def tick(self) -> None:
        """Bring each round up to date with the clock and the camera. One that no screen shows waits."""
        with self._lock:
            for live in list(self._live.values()):
                if time.monotonic() - live.polled_s < _QUIET_S and not live.round.over:
                    try:
                        self._advance(live)
                    except (NotFound, StoreError) as error:
                        live.failure = error

    def _find(self, round_id: str) -> _LiveRound:
        if live := self._live.get(round_id):
            return live
        raise NotFound(Message("That round has ended. Every answer was saved: pick a game again."))

    def _advance(self, live: _LiveRound) -> Round:
        current = live.round
        if live.table and not current.over:
            try:
                self._borrow_camera(current)
                trouble = None
            except Illegal as refusal:
                trouble = message_of(refusal)
            live.round = live.table.update(replace(current, trouble=trouble))
        elif not (live.table or current.asked or current.over):
            live.round = current.ask(self.pack(current.game))
        live.round = live.round.keep_time()
        live.failure = None
        if live.round.over:
            self._return_camera(current.id)
        return live.round

    def _borrow_camera(self, current: Round) -> None:
        self._engine.run(lambda referee: referee.loan.lend(current.id, current.game, referee.scorekeeper.game))

    def _return_camera(self, round_id: str) -> None:
        self._engine.run(lambda referee: referee.loan.take_back(round_id))
