"""Illusion by camera: from the row that is seen to moves."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

from referee.core.calls import Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message
from referee.core.observer import UNSURE, Findings, Hint, Observer
from referee.core.seats import Seat, player_at
from referee.games.illusion import notes, questions
from referee.games.illusion.faces import lies_at
from referee.games.illusion.fronts import Showing
from referee.games.illusion.memory import RoundMemory
from referee.games.illusion.missed import arrow_taker, has_another_arrow, plain_taker
from referee.games.illusion.moves import Challenge, Insert, Measured, ReadBacks, TakeArrow, TurnArrow
from referee.games.illusion.order import Order
from referee.games.illusion.panel import fronts_in_play, row_panel
from referee.games.illusion.reveal import Reveal
from referee.games.illusion.round_tracker import RoundTracker
from referee.games.illusion.row_tracker import RowView
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Measure
from referee.observation.hands import HandPosition
from referee.observation.observation import Need
from referee.observation.table import TableState

_MOST_REACHES = 600  # hand positions kept since the last move; lower forgets who made the next


class IllusionObserver(Observer):
    """Follows the row, and makes moves of what is added to it and turned over.

    It makes each move once, so that an undo stands.
    """

    needs = Need.COLOURS
    lasting = True

    def __init__(self) -> None:
        self.memory = RoundMemory()
        self._round = RoundTracker()
        self._direction = PlayDirection()
        self._reaches: deque[HandPosition] = deque(maxlen=_MOST_REACHES)
        """Since the last move."""
        self._reveal: Reveal | None = None
        self._judged = False
        """Whether `_reveal` is of the open challenge."""

    def take_over(self, last: Self) -> None:
        self._round.end(self.memory)
        self.memory.rounds = None
        self._reveal = None
        self._direction = PlayDirection()

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, Illusion):
            return UNSURE
        self._follow(game)
        if self._remember(table, seats):
            self._round.interrupt(table.time_s)
            self._reaches.clear()
        self._reaches += table.reaches
        findings = self._explain(game)
        if findings.moves:
            self._reaches.clear()
        if findings.questions is None:
            return findings
        return replace(findings, questions=(*findings.questions, *self._direction.questions(game)))

    def on_undo(self) -> None:
        self.memory.stepped = True

    def on_correction(self, was: Game, game: Game) -> None:
        """Keep the present round as it is, though an earlier one gains or loses its verdict."""
        assert isinstance(was, Illusion)
        assert isinstance(game, Illusion)
        if self.memory.rounds == was.rounds and (was.arrow is None) == (game.arrow is None):
            self.memory.rounds = game.rounds

    def accepts_photo(self, table: TableState, game: Game) -> bool:
        assert isinstance(game, Illusion)
        return self._round.accepts_photo(table, game)

    def choose(self, card_id: int, role: str, game: Illusion) -> int:
        """Give a card its role, as `RowTracker.choose` does. Return the row's new length, or raise `Illegal`."""
        if (card := next((each for each in self.table.cards if each.id == card_id), None)) is None:
            raise Illegal(Message("That card has just moved. Tap it again."))
        if game.challenged:
            raise Illegal(Message("Settle the challenge, or undo it, before you change the row."))
        self._round.choose(card, role, self.table, game)
        self.memory.length = 0
        self.memory.begun = False
        return len(self._round.view.faces)

    def revealed(self, game: Illusion) -> Reveal | None:
        """Return the challenged row, until the next challenge. Undoing the challenge hides it again."""
        if (reveal := self._reveal) is None or (game.challenged and not self._judged):
            return None
        return reveal if game.challenged or reveal.taker(game) else None

    def fronts_in_play(self, game: Illusion) -> dict[int, Measure]:
        return fronts_in_play(self._round.view, self.table, game)

    def panel(self, game: Game) -> dict[str, object]:
        assert isinstance(game, Illusion)
        return row_panel(self._round.view, self._fronts, self.revealed(game), self.table, game)

    def hint(self, game: Game) -> Hint | None:
        assert isinstance(game, Illusion)
        reading = self._round.reading(game)
        return Hint(notes.hint(reading, game)) if reading and len(game.row) > 1 and not game.challenged else None

    @property
    def _fronts(self) -> RowView:
        return self._round.fronts.view

    def _explain(self, game: Illusion) -> Findings:
        """Return the moves and the questions that the latest table calls for."""
        if rival := self._round.update(self.table, game):
            return self._catch_up(rival, game) if rival.steady else UNSURE
        view = self._round.view
        if not view.steady:
            return UNSURE if game.arrow else Findings()
        self._round.next_round = None
        if game.arrow is None:
            colour = self._round.begin(self.table, game, self.memory)
            return Findings((TurnArrow(colour),) if colour and game.arrows_left[colour] else ())
        if self._round.fronts.interrupted and self._fronts.faces and not view.faces:
            taker = arrow_taker(self.table, game, self._fronts.table, self.seats)
            return Findings(questions=(questions.who_took_the_arrow(game, taker, needs_a_tap=taker is None),))
        if game.challenged:
            moves = self._judge(view, game) or self._settle_by_arrow(game)
            return Findings(moves, questions=() if moves else tuple(self._who_took_it(game)))
        return self._play_on(view, game)

    def _catch_up(self, rival: RowView, game: Illusion) -> Findings:
        """Ask how the game's round ended, since the table is in another.

        One that never got its second card was none, if its arrow stayed.
        """
        assert rival.row
        noticed = self._round.next_round
        self._round.next_round = rival
        old = self._fronts
        stayed = old.row and has_another_arrow(rival, old) and lies_at(old.row.arrow, rival.table)
        if len(game.row) == 1 and stayed and not noticed:
            return Findings([TakeArrow()])
        starter = player_at(self._last_arm_at(rival), self.seats) if len(rival.faces) <= 2 else None  # I3 and I7
        taker = arrow_taker(self.table, game, (*old.table, rival.row.arrow), self.seats) or starter
        return Findings(questions=(questions.who_took_the_arrow(game, taker, needs_a_tap=False),))

    def _last_arm_at(self, view: RowView) -> float | None:
        """Return the clock position of the last arm that came to a row since the last move."""
        return next((each.clock for each in reversed(self._reaches) if view.row and view.row.reaches(each.at)), None)

    def _follow(self, game: Illusion) -> None:
        """Keep up with rounds that were settled or undone by taps."""
        if self.memory.rounds is None and game.rounds:
            self._direction.settle()
        if game.arrow and not game.challenged:
            self._judged = False
            self.memory.expect_challenge()
            self.memory.begun = True
        rounds = game.rounds if self.memory.rounds is None else self.memory.rounds
        if game.rounds > rounds or (self._round.next_round and game.arrow is None):
            self._round.end(self.memory)
            if self.memory.stepped:
                self.memory.keep_row(challenged=game.challenged)
        elif game.rounds < rounds:  # an undo, perhaps with the backs showing
            self._round.reopen()
            self._judged = self._reveal is not None
            self.memory.keep_row(challenged=game.challenged)
        elif self.memory.stepped:
            self.memory.keep_challenge(is_open=game.challenged)
        self.memory.rounds = game.rounds
        self.memory.stepped = False

    def _play_on(self, view: RowView, game: Illusion) -> Findings:
        """Return the cards that were added, and a challenge if a back shows."""
        places = self._round.newcomers(game, self.memory)
        played = len(game.row) + len(places)
        showing = self._round.fronts.update(view, played, self.table.layout)
        challenged = showing == Showing.A_BACK and not self.memory.called and played > 1
        self.memory.called = challenged or (self.memory.called and showing != Showing.FRONTS)
        if not (places or challenged):
            return Findings(questions=tuple(questions.on_the_row(view, self._fronts, showing, game)))
        moves: list[Move] = []
        for step in range(steps := len(places) + challenged):
            arm = self._last_arm_at(view) if step == steps - 1 else None
            reversal = self._direction.update(game, [arm], self.seats)
            game = game.after(*reversal)
            move = Insert(game.player, places[step]) if step < len(places) else Challenge(game.player)
            moves += [*reversal, move]
            game = game.after(move)
        return Findings(moves)

    def _judge(self, view: RowView, game: Illusion) -> tuple[Move, ...]:
        """Return the measurement that settles a challenge, once."""
        if self._judged or len(view.faces) > len(game.row):
            return ()
        if self._fronts.faces:
            self._round.fronts.update(view, len(game.row), self.table.layout)  # the last card may have been moved along
        if not (reading := self._round.reading(game)):
            return ()
        self._reveal = Reveal(f"{game.rounds}-{self.table.time_s:.2f}", game, reading)
        self._judged = True
        if self.memory.measured or not (reading.row.whole or reading.order == Order.OUT_OF_ORDER):
            return ()
        self.memory.measured = True
        return (Measured(reading.shares),)

    def _settle_by_arrow(self, game: Illusion) -> tuple[Move, ...]:
        """Return the players' own verdict, once, if the arrow has plainly gone to the challenger or the layer."""
        name = plain_taker(self.table, game, self._fronts, self.seats)
        if self.memory.taken or name not in (game.player, game.last_player):
            return ()
        self.memory.taken = True
        return (ReadBacks(in_order=name == game.last_player),)

    def _who_took_it(self, game: Illusion) -> Iterator[Question]:
        """Ask whether the player by whom the arrow now lies won a challenge that the camera could not settle."""
        table = self._fronts.table
        rivals = [seat for seat in self.seats if seat.name in (game.player, game.last_player)]
        if table and len(rivals) == 2 and (name := arrow_taker(self.table, game, table, rivals)):
            yield questions.did_take_the_arrow(game, name)
