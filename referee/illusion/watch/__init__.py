"""Illusion by camera: from the row that is seen to moves."""

import math
from collections.abc import Sequence

from referee.calls import Choice, ColourWatch, Findings, Question
from referee.game import Game, Illegal, Move
from referee.hands import Sight
from referee.illusion.cards import sure_drop
from referee.illusion.moves import Challenge, Insert, Measured, TurnArrow, Verdict
from referee.illusion.row import Row, gap
from referee.illusion.rules import Illusion
from referee.illusion.watch.looks import is_among, lies_at, place_of_newcomer
from referee.illusion.watch.reveal import Reveal
from referee.illusion.watch.tracing import Tracer, View
from referee.layout import Doubt, Layout
from referee.seats import Seat
from referee.words import counted

_FIRST_GAP = 1.0  # card widths: a card that lies further from an arrow starts no round
_HALF_SEEN = (Doubt.COVERED, Doubt.EDGES)


class RowWatch(ColourWatch):
    """It makes each move once, so that an undo stands."""

    def __init__(self) -> None:
        self._reveal: Reveal | None = None
        self._tracer, self._sight = Tracer(), Sight(0, Layout(0, 0))
        self._round: int | None = None
        self._fronts = View()
        """The last steady view in which no card of this round was turned over."""
        self._spent: list[View] = []
        """Of the last round's row, fronts and backs, for as long as its arrow lies there."""
        self._booked, self._called, self._judged = 0, False, False

    def look(self, sight: Sight, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, Illusion):
            return Findings()
        self._sight = sight
        self._follow(game)
        view = self._tracer.trace(sight, game.arrow)
        if game.outcome or not view.steady:
            return Findings(questions=None if game.arrow else ())
        if game.arrow is None:
            return Findings(self._begin(view, game), questions=())
        if game.challenged:
            return Findings(self._judge(view, game), questions=self._who_took_it(seats))
        return Findings(self._play_on(view, game), questions=self._where_is_it(view, game))

    def choose(self, card_id: int, role: str, game: Illusion) -> int:
        """See `Tracer.choose`. Returns the row's new length, or raises `Illegal`."""
        if (card := next((each for each in self._sight.layout.cards if each.id == card_id), None)) is None:
            raise Illegal("That card has just moved. Tap it again.")
        if game.challenged:
            raise Illegal("Settle the challenge, or undo it, before you change the row.")
        self._tracer.choose(card, self._sight.measures[card_id], role)
        self._fronts, self._booked, self._spent = View(), 0, []
        return len(self._tracer.trace(self._sight, game.arrow).faces)

    def revealed(self, game: Illusion) -> Reveal | None:
        """From the challenge until the next is settled. Undoing the challenge hides it again."""
        if (reveal := self._reveal) is None or (game.challenged and not self._judged):
            return None
        return reveal if game.challenged or reveal.taker(game) else None

    def panel(self, game: Game) -> dict[str, object]:
        assert isinstance(game, Illusion)
        view, reveal = self._tracer.view, self.revealed(game)
        row = view.row if view.row and (view.faces or game.arrow or not view.colour) else None
        return {
            "arrow": row and row.arrow.id,
            "row": [card.id for card in row.cards] if row else [],
            "doubts": [face.doubt for face in self._fronts.faces] if game.arrow and not game.challenged else [],
            "note": self._note(view, game),
            "reveal": reveal and reveal.panel(game),
        }

    def _follow(self, game: Illusion) -> None:
        if not game.challenged:
            self._judged = self._judged and game.arrow is None
        if self._round is not None and game.rounds > self._round:
            self._spent = [self._fronts] if self._fronts.row else [self._tracer.view]
            self._fronts, self._booked, self._called = View(), 0, False
            self._tracer.end_round()
        elif self._round is not None and game.rounds < self._round:  # an undo, perhaps with the backs showing
            self._fronts, self._called = self._spent[0] if self._spent else View(), True
        self._round = game.rounds

    def _begin(self, view: View, game: Illusion) -> tuple[Move, ...]:
        row, old = view.row, self._spent[0] if self._spent else View()
        if old.row and not lies_at(old.row.arrow, self._sight.layout.cards) and not self._sight.busy:
            self._spent, old = [], View()
        if row and old.row and lies_at(row.arrow, [old.row.arrow]) and view.colour == old.colour:
            unknown = [face for face in view.faces if not any(is_among(face, each.faces) for each in self._spent)]
            if not len(view.faces) == len(unknown) == 1:
                self._spent += [view] * bool(unknown)
                return ()
        if not (row and view.colour and _starts_a_round(row)):
            if not (row and row.cards):
                self._tracer.note_bystanders(self._sight)
            self._booked = 0
            return ()
        if self._booked or not game.arrows_left[view.colour]:
            return ()
        self._booked, self._judged = 1, False
        return (TurnArrow(view.colour),)

    def _play_on(self, view: View, game: Illusion) -> tuple[Move, ...]:
        old, new, moves = self._fronts.faces, view.faces, self._inserts(view, game)
        gone = [face for face in old if not is_among(face, new) and face.doubt not in _HALF_SEEN]
        come = [face for face in new if not is_among(face, old)]
        added = max(len(new) - len(old), 0)
        if len(old) > 1 and gone and len(come) > added and not (self._called and added):
            if self._called or sum(face.doubt not in _HALF_SEEN for face in come) <= added:
                return moves  # it may show a back, so it is never measured
            self._called, seat = True, (game.seat + len(moves)) % len(game.players)
            return (*moves, Challenge(game.players[seat]))
        if new and (len(new) >= len(old) or len(new) == len(game.row)):
            self._fronts, self._called = view, False
        return moves

    def _inserts(self, view: View, game: Illusion) -> tuple[Move, ...]:
        old, length = self._fronts.faces, len(view.faces)
        count = min(length - len(game.row), game.deck) if length != self._booked else 0
        self._booked = length
        place = place_of_newcomer(old, view.faces) if len(old) == len(game.row) == length - 1 else None
        return tuple(Insert(game.players[(game.seat + step) % len(game.players)], place) for step in range(count))

    def _judge(self, view: View, game: Illusion) -> tuple[Move, ...]:
        fronts = self._fronts
        if self._judged or len(view.faces) > len(game.row) or len(fronts.faces) != len(game.row):
            return ()
        assert game.arrow
        assert fronts.row
        name = f"{game.rounds}-{self._sight.time_s:.2f}"
        self._reveal, self._judged = Reveal(name, game, game.arrow, fronts.faces, fronts.table), True
        shares = self._reveal.shares
        return (Measured(shares),) if fronts.row.whole or sure_drop(shares) else ()

    def _where_is_it(self, view: View, game: Illusion) -> tuple[Question, ...]:
        if len(game.row) < 2 or not self._fronts.faces or 2 * len(view.faces) > len(game.row):
            return ()
        name = game.turn[0]
        choices = Choice(f"Yes, {name} challenges", Challenge(name)), Choice("No")
        sure = self._fronts.row is not None and not lies_at(self._fronts.row.arrow, self._sight.layout.cards)
        return (Question("row", f"The row has gone. Did {name} challenge?", choices, needs_a_tap=not sure),)

    def _who_took_it(self, seats: Sequence[Seat]) -> tuple[Question, ...]:
        """Where seats are known, the arrow's new place says how a close challenge ended."""
        if not (reveal := self._reveal) or not self._judged:
            return ()
        layout, rivals = self._sight.layout, [s for s in seats if s.name in (reveal.challenger, reveal.layer)]
        for card in layout.cards if len(rivals) == 2 else ():
            arrow = self._sight.measures[card.id].arrow
            if arrow and arrow.colour == reveal.colour and not lies_at(card, reveal.table):
                name = min(rivals, key=lambda seat: math.dist(seat.edge(layout), card.middle)).name
                choices = Choice("Yes", Verdict(in_order=name == reveal.layer)), Choice("No")
                return (Question("arrow", f"Did {name} take the {reveal.colour} arrow?", choices),)
        return ()

    def _note(self, view: View, game: Illusion) -> str | None:
        seen, played = len(view.faces), len(game.row)
        if game.outcome or (game.arrow is None and not (view.steady and view.faces and view.colour)):
            return None
        if game.arrow is None:
            assert view.colour
            return (
                None
                if game.arrows_left[view.colour] or self._spent
                else f"All the {view.colour} arrows have been played."
            )
        if game.challenged:
            if self._judged:
                return None
            if not view.steady:
                return "Hands off the row for a moment, please."
            if seen > played:
                return f"I see {seen} cards, but only {played} were played. Undo the challenge, and I will catch up."
            return "I did not see all the fronts lying still, so the backs must decide."
        if view.row is None:
            return "I cannot see the arrow. Tap Fix the row, and show me." if view.steady else None
        if not view.row.has_room(self._sight.layout):
            return "The row is leaving the picture. Slide it back, or move the camera."
        if view.steady and seen != played:
            return f"I see {counted(seen, 'card')} in the row, but {played} were played. Undo, or tap Fix the row."
        if view.steady and view.colour not in (None, game.arrow):
            return f"That arrow looks {view.colour} to me. If it is, tap Fix the row."
        return (
            "Close the gaps in the row, and keep other cards away from its ends."
            if view.steady and not view.row.whole
            else None
        )


def _starts_a_round(row: Row) -> bool:
    """A won arrow may happen to lie near a pile, but seldom points at it."""
    return bool(row.cards) and gap(row.arrow, row.cards[0]) < _FIRST_GAP and (row.pointed_at or len(row.cards) > 1)
