"""Illusion by camera: from the row that is seen to moves."""

import math
from collections.abc import Iterator, Sequence

from referee.calls import Choice, ColourWatch, Findings, Hint, Question
from referee.colours import Measure
from referee.game import Game, Illegal, Move
from referee.hands import Sight
from referee.illusion.cards import Order
from referee.illusion.moves import Challenge, Insert, Measured, TurnArrow, Verdict
from referee.illusion.rules import Illusion
from referee.illusion.watch import notes
from referee.illusion.watch.fronts import Fronts, Showing
from referee.illusion.watch.looks import are_backs, is_among, lies_at, place_of_newcomer
from referee.illusion.watch.reading import Reading
from referee.illusion.watch.reveal import Reveal
from referee.illusion.watch.row import Row, gap
from referee.illusion.watch.tracing import Tracer, View
from referee.layout import Layout
from referee.seats import Seat

_FIRST_GAP = 1.0  # card widths: a card that lies further from an arrow starts no round
_MOST_SPENT = 60


class RowWatch(ColourWatch):
    """It makes each move once, so that an undo stands."""

    def __init__(self) -> None:
        self._tracer, self._sight = Tracer(), Sight(0, Layout(0, 0))
        self._fronts, self._last_fronts = Fronts(), Fronts()
        self._spent: list[Measure] = []
        """The last round's fronts and backs, while any of them is on the table."""
        self._reveal: Reveal | None = None
        self._round: int | None = None
        self._booked, self._called, self._judged = 0, False, False

    def new_game(self) -> None:
        self._end_round()
        self._round, self._reveal = None, None

    def look(self, sight: Sight, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, Illusion):
            return Findings()
        self._sight = sight
        self._follow(game)
        view = self._tracer.trace(sight, game.arrow)
        if not view.steady:
            return Findings(questions=None if game.arrow else ())
        if game.arrow is None:
            return Findings(self._begin(view, game), questions=())
        if game.challenged:
            return Findings(self._judge(view, game), questions=tuple(self._who_took_it(seats)))
        return self._play_on(view, game)

    def choose(self, card_id: int, role: str, game: Illusion) -> int:
        """See `Tracer.choose`. Returns the row's new length, or raises `Illegal`."""
        if (card := next((each for each in self._sight.layout.cards if each.id == card_id), None)) is None:
            raise Illegal("That card has just moved. Tap it again.")
        if game.challenged:
            raise Illegal("Settle the challenge, or undo it, before you change the row.")
        self._tracer.choose(card, self._sight.measures[card_id], role)
        faces, self._booked = self._tracer.trace(self._sight, game.arrow).faces, 0
        if role == "arrow" and not any(is_among(face, self._fronts.view.faces) for face in faces):
            self._fronts = Fronts()
        return len(faces)

    def revealed(self, game: Illusion) -> Reveal | None:
        """From the challenge until the next one. Undoing the challenge hides it again."""
        if (reveal := self._reveal) is None or (game.challenged and not self._judged):
            return None
        return reveal if game.challenged or reveal.taker(game) else None

    def panel(self, game: Game) -> dict[str, object]:
        assert isinstance(game, Illusion)
        view, reveal, note = self._tracer.view, self.revealed(game), None
        row = view.row if view.faces or game.arrow or not view.colour else None  # a won arrow is not marked
        if game.challenged and not reveal:
            note = notes.on_no_verdict(view, game)
        elif game.arrow and not game.challenged:
            note = notes.during_play(view, game, self._sight.layout)
        return {
            "arrow": row and row.arrow.id,
            "row": [card.id for card in row.cards] if row else [],
            "doubts": [face.doubt for face in self._fronts.view.faces] if not game.challenged else [],
            "note": note,
            "reveal": reveal and reveal.panel(game),
        }

    def hint(self, game: Game) -> Hint | None:
        assert isinstance(game, Illusion)
        fronts = self._fronts.view
        if game.challenged or not (game.arrow and fronts.row and 1 < len(fronts.faces) == len(game.row)):
            return None
        reading = Reading.of(fronts.row, game.arrow, fronts.faces)
        if drop := reading.drop:
            return Hint(f"Challenge! Card {drop[1] + 1} has less {game.arrow} than card {drop[0] + 1}.")
        sure = reading.order == Order.IN_ORDER
        return Hint("The row is in order. Add your card." if sure else "It is too close for me. Trust your own eyes!")

    def _follow(self, game: Illusion) -> None:
        if game.arrow and not game.challenged:
            self._judged = False
        if self._round is not None and game.rounds > self._round:
            self._end_round()
        elif self._round is not None and game.rounds < self._round:  # an undo, perhaps with the backs showing
            self._fronts, self._called, self._judged = self._last_fronts, True, self._reveal is not None
        self._round = game.rounds

    def _end_round(self) -> None:
        self._spent = [*self._spent, *self._fronts.view.faces, *self._tracer.view.faces][-_MOST_SPENT:]
        self._last_fronts, self._fronts, self._booked, self._called = self._fronts, Fronts(), 0, False
        self._tracer.end_round()

    def _begin(self, view: View, game: Illusion) -> tuple[Move, ...]:
        if not self._sight.busy and not any(is_among(face, self._spent) for face in self._sight.measures.values()):
            self._spent = []
        row, fresh = view.row, [face for face in view.faces if not is_among(face, self._spent)]
        if view.faces and (2 * len(fresh) <= len(view.faces) or are_backs(fresh)):
            self._spent = [*self._spent, *fresh][-_MOST_SPENT:]
            return ()
        if not (row and row.cards):
            self._tracer.note_bystanders(self._sight.layout.cards)
            self._booked = 0
        if self._booked or game.outcome or not (row and view.colour and _starts_a_round(row)):
            return ()
        self._tracer.note_bystanders([card for card in view.table if card not in row.cards])
        self._booked, self._spent, self._fronts = 1, [], Fronts()
        return (TurnArrow(view.colour),) if game.arrows_left[view.colour] else ()

    def _play_on(self, view: View, game: Illusion) -> Findings:
        inserts = self._inserts(view, game)
        played, name = len(game.row) + len(inserts), game.players[(game.seat + len(inserts)) % len(game.players)]
        showing = self._fronts.note(view, played, self._sight.layout)
        if showing == Showing.A_BACK and not self._called and played > 1:
            self._called = True
            return Findings((*inserts, Challenge(name)), questions=())
        self._called &= showing != Showing.FRONTS
        return Findings(inserts, questions=() if inserts else tuple(self._doubts(view, game, showing)))

    def _inserts(self, view: View, game: Illusion) -> tuple[Move, ...]:
        old, length = self._fronts.view.faces, len(view.faces)
        count = min(length - len(game.row), game.deck) if length != self._booked else 0
        self._booked = length
        place = place_of_newcomer(old, view.faces) if len(old) == len(game.row) == length - 1 else None
        return tuple(Insert(game.players[(game.seat + step) % len(game.players)], place) for step in range(count))

    def _doubts(self, view: View, game: Illusion, showing: Showing) -> Iterator[Question]:
        name, seen, played, fronts = game.turn[0], len(view.faces), len(game.row), self._fronts.view
        challenge = Choice(f"Yes, {name} challenges", Challenge(name)), Choice("No")
        if seen > played and game.deck:
            add = Choice(f"Yes, {name} added one", Insert(name)), Choice("No")
            yield Question(
                f"card {played}", f"I see {seen} cards, and not {played}. Was one added?", add, needs_a_tap=True
            )
        elif played > 1 and fronts.row and 2 * seen <= played:
            arrow_stays = lies_at(fronts.row.arrow, view.table)
            yield Question("row", f"The row has gone. Did {name} challenge?", challenge, needs_a_tap=arrow_stays)
        elif played > 1 and seen == len(fronts.faces) and showing == Showing.UNSURE:
            yield Question("turned", f"A card looks different. Did {name} challenge?", challenge, needs_a_tap=True)

    def _judge(self, view: View, game: Illusion) -> tuple[Move, ...]:
        if self._judged or len(view.faces) > len(game.row):
            return ()
        if self._fronts.view.faces:
            self._fronts.note(view, len(game.row), self._sight.layout)  # the last card may have been moved along
        fronts = self._fronts.view
        if not (game.arrow and fronts.row and len(fronts.faces) == len(game.row)):
            return ()
        reading = Reading.of(fronts.row, game.arrow, fronts.faces)
        self._reveal = Reveal(f"{game.rounds}-{self._sight.time_s:.2f}", game, reading, fronts.faces, fronts.table)
        self._judged = True
        return (Measured(reading.shares),) if fronts.row.whole or reading.order == Order.OUT_OF_ORDER else ()

    def _who_took_it(self, seats: Sequence[Seat]) -> Iterator[Question]:
        """Where seats are known, the arrow's new place says how a close challenge ended."""
        if not (reveal := self._reveal) or not self._judged:
            return
        layout, rivals = self._sight.layout, [s for s in seats if s.name in (reveal.challenger, reveal.layer)]
        for card in layout.cards if len(rivals) == 2 else ():
            arrow = self._sight.measures[card.id].arrow
            if arrow and arrow.colour == reveal.colour and not lies_at(card, reveal.table):
                name = min(rivals, key=lambda seat: math.dist(seat.edge(layout), card.middle)).name
                choices = Choice("Yes", Verdict(in_order=name == reveal.layer)), Choice("No")
                yield Question("arrow", f"Did {name} take the {reveal.colour} arrow?", choices)


def _starts_a_round(row: Row) -> bool:
    """A won arrow may happen to lie near a pile, but seldom points at it."""
    return bool(row.cards) and gap(row.arrow, row.cards[0]) < _FIRST_GAP and (row.pointed_at or len(row.cards) > 1)
