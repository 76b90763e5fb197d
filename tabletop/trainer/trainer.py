"""The rounds that are going on: any number on screens, and one at the table."""

import math
import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from referee.core.game import Illegal
from referee.core.words import listed
from referee.drills.drill import Fact
from referee.games.illusion.order import surely_more
from referee.games.registry import DRILLS
from tabletop.capture.source_manager import SourceManager
from tabletop.decks.store import DeckStore
from tabletop.engine.engine import Engine
from tabletop.trainer.drill_table import DrillTable, why_unsure
from tabletop.trainer.packs import our_pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.profiles import Place
from tabletop.trainer.rounds import Round

_MOST_ROUNDS = 100
_MOVED = 0.3  # card widths


class NoSuchRound(Exception):
    def __init__(self) -> None:
        super().__init__("That round has ended. Every answer was saved: pick a game again.")


@dataclass(eq=False)
class DrillSession:
    round: Round
    bench: DrillTable | None = None
    trouble: str | None = None
    """With the camera."""
    advice: str = ""
    """On cards that it is unsure of."""
    lock: threading.Lock = field(default_factory=threading.Lock)
    facts: tuple[Fact, ...] = ()
    """The table as it last lay still."""
    tried: tuple[str, int] | None = None
    """The source's token and the number of answers, when that table was tried for a question."""


class Trainer:
    """For any thread."""

    def __init__(self, engine: Engine, sources: SourceManager, profiles: ProfileStore, decks: DeckStore) -> None:
        self._engine = engine
        self._sources = sources
        self._decks = decks
        self.profile_store = profiles
        self._seats: dict[str, DrillSession] = {}
        self._lock, self.dice = threading.Lock(), random.Random()

    def start(self, child_id: str, drill: str, place: Place) -> str:
        """Returns the round's id. Raises `Illegal`, or as the roster does."""
        if drill not in DRILLS:
            raise Illegal(f'There is no drill "{drill}". Choose {listed(DRILLS, "or")}.')
        seat = DrillSession(Round(self.profile_store, child_id, drill, place, random.Random(self.dice.random())))
        with self._lock:
            if place == "table":
                seat.bench = DrillTable(seat.round.game, self._decks, hurried=seat.round.drill.hunt)
                self._borrow(seat.round)
            self._seats = dict([*self._seats.items(), (seat.round.id, seat)][-_MOST_ROUNDS:])
        return seat.round.id

    def stop(self, round_id: str) -> None:
        with self._lock:
            self._seats.pop(round_id, None)
            self._give_back(round_id)

    @contextmanager
    def seat(self, round_id: str) -> Iterator[DrillSession]:
        """Brought up to date with the clock and the camera. Raises `NoSuchRound`, or as the roster does."""
        if (seat := self._seats.get(round_id)) is None:
            raise NoSuchRound
        with seat.lock:
            self._catch_up(seat)
            yield seat

    def _catch_up(self, seat: DrillSession) -> None:
        current = seat.round
        if seat.bench and not current.over:
            self._watch(seat, seat.bench)
        elif current.asked is None and not current.over:
            current.ask(our_pack(current.game))
        current.keep_time()
        if current.over:
            self._give_back(current.id)

    def _borrow(self, current: Round) -> None:
        """Raises `Illegal`."""
        self._engine.run(lambda referee: referee.loan.lend(current.id, current.game, referee.scorekeeper.game))

    def _give_back(self, round_id: str) -> None:
        self._engine.run(lambda referee: referee.loan.take_back(round_id))

    def _watch(self, seat: DrillSession, bench: DrillTable) -> None:
        current = seat.round
        try:
            self._borrow(current)
            seat.trouble = None
        except Illegal as refusal:
            seat.trouble = str(refusal)
        shown, source = self._sources.state()
        feed = self._sources.feed
        if (
            seat.trouble
            or not (shown and feed and (frame := feed.frame))
            or source["problem"]
            or source["kind"] == "demo"
        ):
            seat.trouble = seat.trouble or "I cannot see the table. Ask a grown-up to set the camera up."
            current.asked, seat.tried = None if current.asking else current.asked, None
            return
        for card in bench.touched(shown.hands, frame.time_s) if current.asking else ():
            if current.asking and current.asking.question.option(card):
                current.pick(card, again_unpicks=False)
        if (current.asked and not current.asking) or not (steady := shown.table and bench.steady(shown.table)):
            return
        (table, facts), moment = steady, (source["token"], len(current.results))
        reach_px = _MOVED * min((card.width_px for card in table.layout.cards), default=0)
        if _take_in(seat, bench, facts, reach_px) or (moment != seat.tried and not current.asked):
            current.ask(bench.pack(feed.evidence.faces, frame, table, facts))
            seat.tried = moment
        seat.advice = why_unsure(table)


def _take_in(seat: DrillSession, bench: DrillTable, facts: tuple[Fact, ...], reach_px: float) -> bool:
    """Notes how the table lies now, and takes one laid card for an answer. Says whether it calls for a new question."""
    current, before = seat.round, seat.facts
    new, asked = _not_among(facts, before, reach_px), current.asking
    changed = bool(new) or len(facts) != len(before)
    if len(new) == 1 == len(facts) - len(before) and new[0].laid and bench.is_playing_card(new[0]):
        current.lay(new[0])
    seat.facts = facts if changed else before
    if asked and asked.right is None:
        return (changed and current.drill.hunt) or bool(_not_among(asked.question.cards, facts, reach_px))
    return not asked and changed


def _not_among(cards: Sequence[Fact], others: Sequence[Fact], reach_px: float) -> list[Fact]:
    """Those that have no card among the others with the same id, face and place."""

    def same(one: Fact, other: Fact) -> bool:
        if (one.id, one.design) != (other.id, other.design) or not (one.at and other.at):
            return False
        shares = ((share, other.shares[colour]) for colour, share in one.shares.items())
        return math.dist(one.at, other.at) <= reach_px and not any(
            surely_more(a, b) or surely_more(b, a) for a, b in shares
        )

    return [card for card in cards if not any(same(card, other) for other in others)]
