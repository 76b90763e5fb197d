"""The rounds that are going on: any number on screens, and one at the table."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from referee.game import Illegal
from referee.registry import DRILLS
from referee.training.drill import Fact, Option
from referee.words import listed
from tabletop.live import LiveTable
from tabletop.refereeing.desk import Desk
from tabletop.training.bench import Bench
from tabletop.training.packs import our_pack
from tabletop.training.profiles import Place
from tabletop.training.roster import Roster
from tabletop.training.rounds import Round

_MOST_ROUNDS = 100


class NoSuchRound(Exception):
    def __init__(self) -> None:
        super().__init__("That round has ended. Every answer was saved: pick a game again.")


@dataclass(eq=False)
class Seat:
    round: Round
    bench: Bench | None = None
    trouble: str | None = None
    """With the camera."""
    lock: threading.Lock = field(default_factory=threading.Lock)
    tried: object = None
    """The table that was last tried for a question."""


class Trainer:
    """For any thread."""

    def __init__(self, table: LiveTable, desk: Desk, now: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._table, self._desk, self.roster = table, desk, Roster(desk.folder, now)
        self._seats: dict[str, Seat] = {}
        self._lock, self.dice = threading.Lock(), random.Random()

    def start(self, child_id: str, drill: str, place: Place) -> str:
        """Returns the round's id. Raises `Illegal`, or as the roster does."""
        if drill not in DRILLS:
            raise Illegal(f'There is no drill "{drill}". Choose {listed(DRILLS, "or")}.')
        seat = Seat(Round(self.roster, child_id, drill, place, random.Random(self.dice.random())))
        with self._lock:
            if place == "table":
                seat.bench = Bench(seat.round.game, self._desk.cupboard)
                if refusal := self._borrow(seat.round):
                    raise Illegal(refusal)
            self._seats = dict([*self._seats.items(), (seat.round.id, seat)][-_MOST_ROUNDS:])
        return seat.round.id

    def stop(self, round_id: str) -> None:
        with self._lock:
            self._seats.pop(round_id, None)
            self._desk.loan.give_back(round_id)

    @contextmanager
    def seat(self, round_id: str) -> Iterator[Seat]:
        """Brought up to date with the clock and the camera. Raises `NoSuchRound`, or as the roster does."""
        if (seat := self._seats.get(round_id)) is None:
            raise NoSuchRound
        with seat.lock:
            self.catch_up(seat)
            yield seat

    def catch_up(self, seat: Seat) -> None:
        current = seat.round
        if seat.bench and not current.over:
            self._watch(seat, seat.bench)
        elif current.asked is None and not current.over:
            current.ask(our_pack(current.game))
        current.keep_time()
        if current.over:
            self._desk.loan.give_back(current.id)

    def _borrow(self, current: Round) -> str | None:
        """Says why not."""
        _, game = self._desk.keeper.playing() or (None, None)
        if game and not game.outcome:
            return "A game is on the table. Finish it or put it away on the Play page, or train on the screen."
        if not self._desk.loan.take(current.id, current.game):
            return "Somebody else is training at the table. Wait a moment, or train on the screen."
        return None

    def _watch(self, seat: Seat, bench: Bench) -> None:
        current, seat.trouble = seat.round, self._borrow(seat.round)
        (_, umpire, source), frame = self._table.state(), self._table.frame
        if seat.trouble or not (umpire and frame) or source["problem"] or source["kind"] == "demo":
            seat.trouble = seat.trouble or "I cannot see the table. Ask a grown-up to set the camera up."
            current.asked, seat.tried = None if current.asking else current.asked, None
            return
        for card in bench.touched(umpire, frame.time_s) if current.asking else ():
            if current.asking and current.asking.question.option(card):
                current.pick(card, again_unpicks=False)
        if (current.asked and not current.asking) or not (steady := bench.steady(umpire)):
            return
        sight, facts = steady
        table = source["token"], len(current.results), frozenset((fact.id, fact.design) for fact in facts)
        if laid := _newcomer(current, facts):
            current.lay(Option(laid.id, laid))
        elif table != seat.tried and not _still_holds(current, facts):
            current.ask(bench.pack(umpire, frame, sight, facts))
        seat.tried = table


def _newcomer(current: Round, facts: tuple[Fact, ...]) -> Fact | None:
    """The one card more, where laying one is an answer. A card that was only moved, or read late, is none."""
    if not (asked := current.asking) or asked.question.laid is None:
        return None
    before = asked.pack.stock.cards
    new = [fact for fact in facts if fact.id not in {each.id for each in before}]
    return new[0] if len(new) == 1 == len(facts) - len(before) and new[0].laid else None


def _still_holds(current: Round, facts: tuple[Fact, ...]) -> bool:
    """Every card of the question is where it was, and sure. Where all cards are in play, there is no other."""
    if not (asked := current.asking):
        return False
    now, then = {(fact.id, fact.design) for fact in facts}, {(card.id, card.design) for card in asked.question.cards}
    return then <= now and asked.question.cue != "pair"
