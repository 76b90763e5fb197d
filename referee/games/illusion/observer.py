"""Illusion by camera: from the row that is seen to moves."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self
from zlib import crc32

from referee.core.calls import NO, Choice, Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message
from referee.core.observer import UNSURE, Findings, Hint, Observer
from referee.core.seats import Seat, player_at
from referee.games.illusion import notes
from referee.games.illusion.faces import (
    Likeness,
    are_backs,
    are_many_coloured,
    is_among,
    lies_at,
    place_of_newcomer,
    show_a_back,
)
from referee.games.illusion.fronts import FrontsTracker, Showing
from referee.games.illusion.missed import (
    arrow_taker,
    has_another_arrow,
    is_another_round,
    plain_taker,
    who_took_the_arrow,
)
from referee.games.illusion.moves import Challenge, Insert, Measured, ReadBacks, TakeArrow, TurnArrow
from referee.games.illusion.order import Order
from referee.games.illusion.reading import RowReading
from referee.games.illusion.reveal import Reveal
from referee.games.illusion.row_tracker import RowTracker, RowView
from referee.games.illusion.rules import Illusion
from referee.observation.colours import Measure
from referee.observation.hands import HandPosition
from referee.observation.layout import Doubt
from referee.observation.observation import Need
from referee.observation.table import TableState

_MOST_SPENT = 60  # faces kept of finished rounds; lower takes an old row for a new one
_MOST_REACHES = 600  # hand positions kept since the last move; lower forgets who made the next


@dataclass
class RoundMemory:
    """The observer's `memory`."""

    rounds: int | None = None
    """How many the game had settled."""
    spent: list[Likeness] = field(default_factory=list)
    """The last round's fronts and backs, while any of them is on the table."""
    begun: bool = False
    """Whether the row has been taken for a round."""
    length: int | None = 0
    """The row's when moves were last made of it. None takes it as it next lies."""
    called: bool = False
    """Whether the backs that show have been taken for a challenge."""
    measured: bool = False
    """Whether the open challenge has had its measurement."""
    stepped: bool = False
    """Whether Undo or Redo has come since the last table."""
    taken: bool = False
    """Whether it has been settled by where the arrow went."""

    def spend(self, *faces: Measure) -> None:
        new = (Likeness.of(face) for face in faces if not is_among(face, self.spent))
        self.spent = [*self.spent, *new][-_MOST_SPENT:]


class IllusionObserver(Observer):
    """Follows the row, and makes moves of what is added to it and turned over.

    It makes each move once, so that an undo stands.
    """

    needs = Need.COLOURS
    lasting = True

    def __init__(self) -> None:
        self.memory = RoundMemory()
        self._tracker = RowTracker()
        self._rival_tracker = RowTracker()
        """Follows the likeliest row on the table, whichever the game has."""
        self._next_round: RowView | None = None
        """The row that has taken the place of the game's."""
        self._direction = PlayDirection()
        self._reaches: deque[HandPosition] = deque(maxlen=_MOST_REACHES)
        """Since the last move."""
        self._fronts = FrontsTracker()
        self._last_fronts = FrontsTracker()
        self._reveal: Reveal | None = None
        self._judged = False
        """Whether `_reveal` is of the open challenge."""

    def take_over(self, last: Self) -> None:
        self._end_round()
        self.memory.rounds = None
        self._reveal = None
        self._direction = PlayDirection()

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, Illusion):
            return UNSURE
        self._follow(game)
        if self._remember(table, seats):
            self._fronts.interrupted = True
            self._reaches.clear()
            for tracker in (self._tracker, self._rival_tracker):
                tracker.unsettle(table.time_s)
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
        """An earlier round that gains or loses its verdict leaves the present one as it is."""
        assert isinstance(was, Illusion)
        assert isinstance(game, Illusion)
        if self.memory.rounds == was.rounds and (was.arrow is None) == (game.arrow is None):
            self.memory.rounds = game.rounds

    def accepts_photo(self, table: TableState, game: Game) -> bool:
        """A row may start the game. Later it must have the round's colour and cards, and then gives their fronts."""
        assert isinstance(game, Illusion)
        view = RowTracker().update(table, game.arrow)
        if not (view.starts_a_round and len(view.faces) > 1 and are_many_coloured(view.faces)):
            return False
        if game.arrow is None:
            return not game.rounds
        known = self._fronts.view.faces
        if view.colour != game.arrow or len(view.faces) != len(game.row) or self._fronts.are_replaced_in(view):
            return False
        if not (known or show_a_back(view.faces)):
            self._fronts.update(view, len(game.row), table.layout)
        return True

    def choose(self, card_id: int, role: str, game: Illusion) -> int:
        """Give a card its role, as `RowTracker.choose` does. Return the row's new length, or raise `Illegal`."""
        if (card := next((each for each in self.table.cards if each.id == card_id), None)) is None:
            raise Illegal(Message("That card has just moved. Tap it again."))
        if game.challenged:
            raise Illegal(Message("Settle the challenge, or undo it, before you change the row."))
        self._tracker.choose(card, self.table.measures[card_id], role)
        faces = self._tracker.update(self.table, game.arrow).faces
        self.memory.length = 0
        self.memory.begun = False
        if role == "arrow" and not any(is_among(face, self._fronts.view.faces) for face in faces):
            self._fronts = FrontsTracker()
        return len(faces)

    def revealed(self, game: Illusion) -> Reveal | None:
        """Return the challenged row, until the next challenge. Undoing the challenge hides it again."""
        if (reveal := self._reveal) is None or (game.challenged and not self._judged):
            return None
        return reveal if game.challenged or reveal.taker(game) else None

    def fronts_in_play(self, game: Illusion) -> dict[int, Measure]:
        """Return by card id the fronts that a player judges: the row's, and then the others, such as the deck's top."""
        view = self._tracker.view
        if not (view.row and game.arrow) or game.challenged:
            return {}
        faces = self.table.measures
        ids = dict.fromkeys(card.id for card in (*view.row.cards, *self.table.cards) if card.id in faces)
        return {each: faces[each] for each in ids if not faces[each].arrow and faces[each].doubt != Doubt.BACK}

    def panel(self, game: Game) -> dict[str, object]:
        assert isinstance(game, Illusion)
        view = self._tracker.view
        reveal = self.revealed(game)
        note = None
        row = view.row if view.faces or game.arrow or not view.colour else None  # a won arrow is not marked
        if game.challenged and not reveal:
            note = notes.on_no_verdict(view, game)
        elif game.arrow and not game.challenged:
            note = notes.during_play(view, game, self.table.layout)
        places = {card.id: place for place, card in enumerate(row.cards)} if row else {}
        return {
            "arrow": row and row.arrow.id,
            "row": list(places),
            "fronts": [
                {"id": each, "place": places.get(each), "version": crc32(repr(face.sketch).encode())}
                for each, face in self.fronts_in_play(game).items()
            ],
            "doubts": [face.doubt for face in self._fronts.view.faces] if not game.challenged else [],
            "note": note,
            "reveal": reveal and reveal.panel(game),
        }

    def hint(self, game: Game) -> Hint | None:
        assert isinstance(game, Illusion)
        if game.challenged or len(game.row) < 2 or not (reading := self._reading(game)):
            return None
        if drop := reading.drop:
            return Hint(
                Message(
                    "Challenge! Card {later} has less {colour} than card {earlier}.",
                    later=drop[1] + 1,
                    colour=game.colour_name,
                    earlier=drop[0] + 1,
                )
            )
        if reading.order == Order.IN_ORDER:
            return Hint(Message("The row is in order. Add your card."))
        return Hint(Message("It is too close for me. Trust your own eyes!"))

    def _reading(self, game: Illusion) -> RowReading | None:
        """Return what the fronts say, if as many were seen as the game has in its row."""
        fronts = self._fronts.view
        if game.arrow and fronts.row and len(fronts.faces) == len(game.row):
            return RowReading(fronts.row, game.arrow, fronts.faces)
        return None

    def _explain(self, game: Illusion) -> Findings:
        """Return the moves and the questions that the latest table calls for."""
        view = self._tracker.update(self.table, game.arrow)
        rival = self._rival_tracker.update(self.table, None)
        newly_laid = rival.row and not all(lies_at(card, self._rival_tracker.bystanders) for card in rival.row.cards)
        if game.arrow and newly_laid and is_another_round(rival, view, self._fronts, game):
            return self._catch_up(rival, game) if rival.steady else UNSURE
        if not view.steady:
            return UNSURE if game.arrow else Findings()
        self._next_round = None
        if game.arrow is None:
            return Findings(self._begin(view, game))
        if self._fronts.interrupted and self._fronts.view.faces and not view.faces:
            taker = arrow_taker(self.table, game, self._fronts.view.table, self.seats)
            return Findings(questions=(who_took_the_arrow(game, taker, needs_a_tap=taker is None),))
        if game.challenged:
            moves = self._judge(view, game) or self._settle_by_arrow(game)
            return Findings(moves, questions=() if moves else tuple(self._who_took_it(game)))
        return self._play_on(view, game)

    def _catch_up(self, rival: RowView, game: Illusion) -> Findings:
        """Ask how the game's round ended, since the table is in another.

        One that never got its second card was none, if its arrow stayed.
        """
        assert rival.row
        noticed = self._next_round
        self._next_round = rival
        old = self._fronts.view
        stayed = old.row and has_another_arrow(rival, self._fronts) and lies_at(old.row.arrow, rival.table)
        if len(game.row) == 1 and stayed and not noticed:
            return Findings([TakeArrow()])
        starter = player_at(self._last_arm_at(rival), self.seats) if len(rival.faces) <= 2 else None  # I3 and I7
        taker = arrow_taker(self.table, game, (*old.table, rival.row.arrow), self.seats) or starter
        return Findings(questions=(who_took_the_arrow(game, taker, needs_a_tap=False),))

    def _last_arm_at(self, view: RowView) -> float | None:
        """Return the clock position of the last arm that came to a row since the last move."""
        return next((each.clock for each in reversed(self._reaches) if view.row and view.row.reaches(each.at)), None)

    def _follow(self, game: Illusion) -> None:
        """Keep up with rounds that were settled or undone by taps."""
        if self.memory.rounds is None and game.rounds:
            self._direction.settle()
        if game.arrow and not game.challenged:
            self._judged = False
            self.memory.measured = False
            self.memory.taken = False
            self.memory.begun = True
        rounds = game.rounds if self.memory.rounds is None else self.memory.rounds
        if game.rounds > rounds or (self._next_round and game.arrow is None):
            self._end_round()
            if self.memory.stepped:
                self._take_as_booked(game)
        elif game.rounds < rounds:  # an undo, perhaps with the backs showing
            self._fronts = self._last_fronts
            self._judged = self._reveal is not None
            self._take_as_booked(game)
        elif self.memory.stepped:
            self.memory.called = True
            self.memory.measured = game.challenged
            self.memory.taken = game.challenged
        self.memory.rounds = game.rounds
        self.memory.stepped = False

    def _take_as_booked(self, game: Illusion) -> None:
        """Make no move of the row as it lies, since the game has been stepped into another round."""
        self.memory.begun = True
        self.memory.length = None
        self.memory.called = True
        self.memory.measured = game.challenged
        self.memory.taken = game.challenged

    def _end_round(self) -> None:
        last = self._fronts.view
        following = self._next_round
        self._next_round = None
        self.memory.spend(*last.faces, *(() if following else self._tracker.view.faces))
        played = row.cards if (row := (following or last).row) else ()
        vacated = (last.row.arrow, *last.row.cards) if last.row and len(last.faces) > 1 else ()
        self._last_fronts = self._fronts
        self._fronts = FrontsTracker()
        self.memory.begun = False
        self.memory.length = 0 if following else None
        self.memory.called = False
        self.memory.measured = False
        self.memory.taken = False
        for tracker in (self._tracker, self._rival_tracker):
            tracker.end_round([card for card in last.table if not lies_at(card, (*played, *vacated))])

    def _begin(self, view: RowView, game: Illusion) -> tuple[Move, ...]:
        """Return the move that starts a round, if a new row lies there."""
        if not self.table.busy and not any(is_among(face, self.memory.spent) for face in self.table.measures.values()):
            self.memory.spent = []
        row = view.row
        fresh = [face for face in view.faces if not is_among(face, self.memory.spent)]
        if view.faces and (2 * len(fresh) <= len(view.faces) or are_backs(fresh)):
            self.memory.spend(*fresh)
            self.memory.length = len(view.faces)
            return ()
        if not (row and row.cards):
            self._tracker.bystanders = self.table.cards
            self.memory.begun = False
        self.memory.length = len(view.faces) if self.memory.begun else 0
        if self.memory.begun or game.outcome or not (row and view.colour and view.starts_a_round):
            return ()
        for tracker in (self._tracker, self._rival_tracker):
            tracker.bystanders = [card for card in view.table if card not in row.cards]
        self.memory.begun = True
        self.memory.length = 1
        self.memory.spent = []
        self._fronts = FrontsTracker()
        return (TurnArrow(view.colour),) if game.arrows_left[view.colour] else ()

    def _play_on(self, view: RowView, game: Illusion) -> Findings:
        """Return the cards that were added, and a challenge if a back shows."""
        places = self._newcomers(view, game)
        played = len(game.row) + len(places)
        showing = self._fronts.update(view, played, self.table.layout)
        challenged = showing == Showing.A_BACK and not self.memory.called and played > 1
        self.memory.called = challenged or (self.memory.called and showing != Showing.FRONTS)
        if not (places or challenged):
            return Findings(questions=tuple(self._doubts(view, game, showing)))
        moves: list[Move] = []
        for step in range(steps := len(places) + challenged):
            arm = self._last_arm_at(view) if step == steps - 1 else None
            reversal = self._direction.update(game, [arm], self.seats)
            game = game.after(*reversal)
            move = Insert(game.player, places[step]) if step < len(places) else Challenge(game.player)
            moves += [*reversal, move]
            game = game.after(move)
        return Findings(moves)

    def _newcomers(self, view: RowView, game: Illusion) -> list[int | None]:
        """Return the place of each card that has been added, where that can be told."""
        old = self._fronts.view.faces
        length = len(view.faces)
        count = min(length - len(game.row), game.deck) if self.memory.length not in (None, length) else 0
        self.memory.length = length
        place = place_of_newcomer(old, view.faces) if len(old) == len(game.row) == length - 1 else None
        return [place] * count

    def _doubts(self, view: RowView, game: Illusion, showing: Showing) -> Iterator[Question]:
        """Ask about a row that no move explains."""
        name = game.player
        seen = len(view.faces)
        played = len(game.row)
        fronts = self._fronts.view
        challenge = Choice(Message("Yes, {name} challenges", name=name), Challenge(name)), NO
        if seen > played and game.deck:
            text = Message("I see {seen} cards, and not {played}. Was one added?", seen=seen, played=played)
            add = Choice(Message("Yes, {name} added one", name=name), Insert(name)), NO
            yield Question(f"card {played}", text, add, needs_a_tap=True)
        elif played > 1 and fronts.row and 2 * seen <= played:
            text = Message("The row has gone. Did {name} challenge?", name=name)
            yield Question("row", text, challenge, needs_a_tap=lies_at(fronts.row.arrow, view.table))
        elif played > 1 and seen == len(fronts.faces) and showing == Showing.UNSURE:
            text = Message("A card looks different. Did {name} challenge?", name=name)
            yield Question("turned", text, challenge, needs_a_tap=True)

    def _judge(self, view: RowView, game: Illusion) -> tuple[Move, ...]:
        """Return the measurement that settles a challenge, once."""
        if self._judged or len(view.faces) > len(game.row):
            return ()
        if self._fronts.view.faces:
            self._fronts.update(view, len(game.row), self.table.layout)  # the last card may have been moved along
        if not (reading := self._reading(game)):
            return ()
        self._reveal = Reveal(f"{game.rounds}-{self.table.time_s:.2f}", game, reading)
        self._judged = True
        if self.memory.measured or not (reading.row.whole or reading.order == Order.OUT_OF_ORDER):
            return ()
        self.memory.measured = True
        return (Measured(reading.shares),)

    def _settle_by_arrow(self, game: Illusion) -> tuple[Move, ...]:
        """Return the players' own verdict, once, if the arrow has plainly gone to the challenger or the layer."""
        name = plain_taker(self.table, game, self._fronts.view, self.seats)
        if self.memory.taken or name not in (game.player, game.last_player):
            return ()
        self.memory.taken = True
        return (ReadBacks(in_order=name == game.last_player),)

    def _who_took_it(self, game: Illusion) -> Iterator[Question]:
        """Ask whether the player by whom the arrow now lies won a challenge that the camera could not settle."""
        table = self._fronts.view.table
        rivals = [seat for seat in self.seats if seat.name in (game.player, game.last_player)]
        if table and len(rivals) == 2 and (name := arrow_taker(self.table, game, table, rivals)):
            choices = Choice(Message("Yes"), ReadBacks(in_order=name == game.last_player)), NO
            yield Question(
                "arrow", Message("Did {name} take the {colour} arrow?", name=name, colour=game.colour_name), choices
            )
